//! The benchmarks of docs/performance.md, which has the method. Each section makes one of its tables.
//!
//! ```sh
//! cargo bench                          # every section
//! cargo bench -- kinds heap            # these sections
//! cargo bench -- kinds/spring          # the rows of one whose names contain "spring"
//! cargo bench -- scaling --rows        # also every case behind a summary
//! TWEEN_BLESS=1 cargo bench -- kinds   # also rewrites the section's table in the docs
//! TWEEN_LIBRARY=path cargo bench       # measures another libtween.so
//! ```
#![allow(unsafe_code)]

#[macro_use]
mod library;

mod against_peers;
mod budgets;
mod clips;
mod counts;
mod kinds;
mod ours;
mod peer;
mod report;
mod scaling;
mod scene;
mod selection;
mod stopwatch;
#[path = "../../tests/support/mod.rs"]
mod support;
mod tweeny;

use std::env;
use std::process::ExitCode;
use std::time::Instant;

use report::Report;
use selection::Rows;
use stopwatch::Stopwatch;

type Section = fn(&mut Stopwatch, &Rows) -> Report;

/// A section's name is also its marker in the docs.
const SECTIONS: [(&str, Section); 7] = [
    ("peers", against_peers::run),
    ("kinds", kinds::run),
    ("counts", counts::run),
    ("scaling", scaling::run),
    ("heap", scaling::heap::run),
    ("clips", clips::run),
    ("budgets", budgets::run),
];

fn main() -> ExitCode {
    let chosen = match selection::from_arguments(&SECTIONS.map(|(name, _)| name)) {
        Ok(chosen) => chosen,
        Err(message) => {
            eprintln!("{message}");
            return ExitCode::FAILURE;
        }
    };
    let (mut watch, mut summary, mut failed) = (Stopwatch::new(), String::new(), false);
    for (index, rows) in chosen {
        let ((name, run), start) = (SECTIONS[index], Instant::now());
        let report = run(&mut watch, &rows);
        // Some of a table's rows must not replace all of them.
        if env::var_os("TWEEN_BLESS").is_some() && rows.is_whole() {
            report.write_to_docs(name);
        }
        summary += &format!("\n{name}, in {:.0?}\n\n{}", start.elapsed(), report.table);
        summary.extend(report.failures.iter().map(|failure| format!("FAILED {failure}\n")));
        failed |= !report.failures.is_empty();
    }
    print!("{summary}");
    ExitCode::from(u8::from(failed))
}
