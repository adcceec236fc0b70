//! The tables and the chart of docs/performance.md.

use std::fmt::{self, Display};
use std::fs;

use crate::support;

pub fn time(seconds: f64) -> String {
    let units = [(1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or(units[2]);
    format!("{} {unit}", rounded(seconds / size))
}

pub fn ratio(factor: f64) -> String {
    format!("{}x", rounded(factor))
}

/// With commas between the thousands.
pub fn count(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

fn rounded(number: f64) -> String {
    format!("{number:.*}", if number < 2.0 { 2 } else { usize::from(number < 20.0) })
}

pub struct Table(String);

impl Table {
    pub fn new(headings: &[&str]) -> Self {
        Self(format!("| {} |\n|{}\n", headings.join(" | "), "---|".repeat(headings.len())))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0 += &format!("| {} |\n", Vec::from_iter(cells).join(" | "));
    }
}

impl Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// What one section found.
pub struct Report {
    pub table: Table,
    /// Labels and ratios for the chart, which only one section has.
    pub bars: Vec<(String, f64)>,
    /// The cases that broke a stated bound.
    pub failures: Vec<String>,
}

impl Report {
    pub fn new(table: Table) -> Self {
        Self { table, bars: Vec::new(), failures: Vec::new() }
    }

    /// Puts the table between `<!-- section -->` and the next comment.
    pub fn write_to_docs(&self, section: &str) {
        let path = support::project_path("docs/performance.md");
        let (mut doc, marker) = (support::read(&path), format!("<!-- {section} -->\n"));
        let start = doc.find(&marker).expect("the doc has a place for each table") + marker.len();
        let length = doc[start..].find("<!--").expect("a comment ends the place");
        doc.replace_range(start..start + length, &self.table.0);
        fs::write(path, doc).expect("the doc is writable");
        if !self.bars.is_empty() {
            let path = support::project_path("docs/images/performance.svg");
            fs::write(path, self.chart()).expect("the chart is writable");
        }
    }

    /// Bars from the peer's speed, which is 1. One that is off the scale is cut short.
    fn chart(&self) -> String {
        let (left, unit, most, height) = (390.0, 36.0, 10.0, 56 + 30 * self.bars.len());
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='830' height='{height}' \
             font-family='sans-serif' font-size='13'>\n\
             <rect width='100%' height='100%' fill='white'/>\n\
             <text x='{left}' y='22' font-weight='bold'>How many times as fast as the peer</text>\n"
        );
        for (index, (label, speed_up)) in self.bars.iter().enumerate() {
            let (y, width) = (38 + 30 * index, (speed_up.min(most) * unit).round());
            let (baseline, colour) = (y + 15, if *speed_up >= 1.0 { "#2a7ab0" } else { "#c8642d" });
            svg += &format!(
                "<text x='{}' y='{baseline}' text-anchor='end'>{label}</text>\n\
                 <rect x='{left}' y='{y}' width='{width}' height='20' fill='{colour}'/>\n\
                 <text x='{}' y='{baseline}'>{}</text>\n",
                left - 8.0,
                left + width.max(unit) + 6.0,
                ratio(*speed_up),
            );
        }
        svg + &format!("<path d='M{} 32V{}' stroke='black' stroke-dasharray='3'/>\n</svg>\n", left + unit, height - 14)
    }
}
