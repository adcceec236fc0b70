//! Which sections and rows the command line asks for.

pub struct Rows {
    filter: String,
    /// Whether to print the cases that a table only sums up.
    pub in_full: bool,
}

impl Rows {
    pub fn wants(&self, name: &str) -> bool {
        name.contains(&self.filter)
    }

    pub fn is_whole(&self) -> bool {
        self.filter.is_empty()
    }
}

/// The index of each chosen section, with its rows.
pub fn from_arguments(sections: &[&str]) -> Result<Vec<(usize, Rows)>, String> {
    // Cargo adds `--bench` by itself.
    let mut arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let in_full = arguments.extract_if(.., |argument| argument == "--rows").count() > 0;
    if arguments.is_empty() {
        arguments.extend(sections.iter().map(|name| name.to_string()));
    }
    let choose = |argument: &String| {
        let (name, filter) = argument.split_once('/').unwrap_or((argument, ""));
        let index = sections.iter().position(|section| *section == name).ok_or_else(|| {
            format!("usage: cargo bench -- [SECTION[/TEXT]]... [--rows]\nsections: {}", sections.join(", "))
        })?;
        Ok((index, Rows { filter: filter.into(), in_full: in_full || !filter.is_empty() }))
    };
    arguments.iter().map(choose).collect()
}
