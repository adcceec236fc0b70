//! Judges cases against their expected growth, and sums them up by group.

use crate::report::{self, Report, Table};

#[derive(Clone, Copy, PartialEq)]
pub enum Growth {
    Constant,
    Linear,
}

impl Growth {
    /// Whether the times at N and 10N fit. Three times the ideal ratio leaves room for caches and noise.
    /// A few cache misses could triple a very short call, so half a microsecond more always fits.
    pub fn allows(self, [small, large]: [f64; 2]) -> bool {
        large - small < 0.5e-6 || large / small <= if self == Self::Constant { 3.0 } else { 30.0 }
    }

    fn name(self) -> &'static str {
        if self == Self::Constant { "constant" } else { "linear" }
    }
}

pub struct Case {
    pub function: &'static str,
    pub name: String,
    pub growth: Growth,
    /// At N and at 10N.
    pub times: [f64; 2],
}

impl Case {
    fn ratio(&self) -> f64 {
        self.times[1] / self.times[0]
    }
}

pub struct Tally {
    summary: Report,
    every_case: Table,
}

impl Tally {
    pub fn new() -> Self {
        let headings = ["from N to 10N", "N", "cases", "worst that should be 1x", "worst that may be 10x", "failed"];
        let every_case = Table::new(&["case", "expected", "at N", "at 10N", "ratio"]);
        Self { summary: Report::new(Table::new(&headings)), every_case }
    }

    pub fn add_group(&mut self, name: &str, n: usize, cases: &[Case]) {
        if cases.is_empty() {
            return;
        }
        let failures = &mut self.summary.failures;
        let earlier = failures.len();
        for case in cases {
            let ([small, large], ratio) = (case.times.map(report::time), report::ratio(case.ratio()));
            if !case.growth.allows(case.times) {
                failures.push(format!("{}: {small} to {large}, {ratio}, is not {}", case.name, case.growth.name()));
            }
            self.every_case.row([case.name.clone(), case.growth.name().into(), small, large, ratio]);
        }
        let [constant, linear] = [Growth::Constant, Growth::Linear].map(|growth| {
            let worst =
                cases.iter().filter(|case| case.growth == growth).max_by(|a, b| a.ratio().total_cmp(&b.ratio()));
            worst.map_or(String::new(), |case| format!("{} `{}`", report::ratio(case.ratio()), case.function))
        });
        let [n, count, failed] = [n, cases.len(), failures.len() - earlier].map(report::count);
        self.summary.table.row([name.into(), n, count, constant, linear, failed]);
    }

    pub fn finish(self, in_full: bool) -> Report {
        if in_full {
            println!("\n{}", self.every_case);
        }
        self.summary
    }
}
