//! Replays the traces in tests/conformance through c-tests/replay.c. The README there gives the rules of comparison.

mod support;

use std::collections::HashMap;
use std::fs::File;
use std::path::PathBuf;
use std::sync::LazyLock;

/// Times the largest value expected in the case, taken as at least 1.
const TOLERANCE: f64 = 5e-5;

static RUNNER: LazyLock<PathBuf> =
    LazyLock::new(|| support::compile(&support::project_path("c-tests/replay.c"), &["-pedantic"]));

/// An `=` line.
struct State<'a> {
    cells: Vec<f64>,
    events: Vec<&'a str>,
}

impl<'a> State<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (cells, events) = line.strip_prefix('=')?.split_once('|')?;
        let cells = cells.split_whitespace().map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
        Some(Self { cells, events: events.split_whitespace().collect() })
    }
}

struct Expected<'a> {
    line_number: usize,
    after: &'a str,
    text: &'a str,
    state: State<'a>,
}

#[derive(Default)]
struct Case<'a> {
    name: &'a str,
    exact: bool,
    ordered: bool,
    script: Vec<&'a str>,
    parents: HashMap<&'a str, &'a str>,
    expected: Vec<Expected<'a>>,
}

impl Case<'_> {
    /// Whose events this one is ordered with: its root's, or only its own animation's.
    fn stream<'a>(&'a self, event: &'a str) -> &'a str {
        let mut animation = event.split_once(':').map_or(event, |(animation, _)| animation);
        while let Some(parent) = self.parents.get(animation).filter(|_| self.ordered) {
            animation = parent;
        }
        animation
    }

    fn by_stream<'a>(&self, state: &State<'a>) -> Vec<&'a str> {
        let mut events = state.events.clone();
        events.sort_by(|a, b| self.stream(a).cmp(self.stream(b)));
        events
    }

    fn compare(&self, want: &State, printed: &str, tolerance: f64) -> Result<(), String> {
        let got = State::parse(printed).ok_or("the line is malformed")?;
        if got.cells.len() != want.cells.len() {
            return Err("the number of cells differs".into());
        }
        for (cell, (&want, &got)) in want.cells.iter().zip(&got.cells).enumerate() {
            let close = if self.exact { want as f32 == got as f32 } else { (want - got).abs() <= tolerance };
            if !(got.is_finite() && close) {
                return Err(format!("cell {cell} differs"));
            }
        }
        if self.by_stream(&got) == self.by_stream(want) { Ok(()) } else { Err("the events differ".into()) }
    }

    fn check(&self, printed: Option<&Vec<&str>>) -> Result<(), String> {
        let printed = printed.ok_or("the runner did not echo this case")?;
        let scale =
            self.expected.iter().flat_map(|line| &line.state.cells).fold(1.0, |most, cell| cell.abs().max(most));
        for (Expected { line_number, after, text, state }, got) in self.expected.iter().zip(printed) {
            self.compare(state, got, TOLERANCE * scale).map_err(|problem| {
                format!("line {line_number}, after `{after}`: {problem}\n    expected {text}\n    got      {got}")
            })?;
        }
        if printed.len() != self.expected.len() {
            return Err(format!("expected {} lines, got {}", self.expected.len(), printed.len()));
        }
        Ok(())
    }
}

fn parse_cases(trace: &str) -> Vec<Case<'_>> {
    let mut cases: Vec<Case> = Vec::new();
    for (line_number, line) in (1..).zip(trace.lines()) {
        let words: Vec<_> = line.split_whitespace().collect();
        if words.first().is_none_or(|word| word.starts_with('#')) {
            continue;
        }
        if let ["case", name, flags @ ..] = &words[..] {
            let (exact, ordered) = (flags.contains(&"exact"), flags.contains(&"ordered"));
            cases.push(Case { name, exact, ordered, ..Case::default() });
        }
        let case = cases.last_mut().expect("a trace opens with a case");
        if words[0] == "=" {
            let state = State::parse(line).expect("an expected line is well formed");
            case.expected.push(Expected { line_number, after: case.script[case.script.len() - 1], text: line, state });
            continue;
        }
        case.script.push(line);
        if let ["append" | "join" | "at", timeline, child, ..] = words[..] {
            case.parents.insert(child, timeline);
        }
    }
    assert!(cases.iter().all(|case| !case.expected.is_empty()), "a case expects nothing");
    cases
}

fn lines_by_case(output: &str) -> HashMap<&str, Vec<&str>> {
    let mut printed: HashMap<_, Vec<_>> = HashMap::new();
    let mut current = "";
    for line in output.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["case", name, ..] => current = name,
            _ => printed.entry(current).or_default().push(line),
        }
    }
    printed
}

fn replay(name: &str, case_count: usize) {
    let trace = support::read(&support::project_path("tests/conformance").join(name));
    let cases = parse_cases(&trace);
    assert_eq!(cases.len(), case_count);

    let script: String = cases.iter().flat_map(|case| &case.script).flat_map(|line| [line, "\n"]).collect();
    let script = File::open(support::write_source(name, &script)).expect("the script was just written");
    let output = support::output_of(support::command(&RUNNER).stdin(script));
    let printed = lines_by_case(&output);

    let failure = |case: &Case| case.check(printed.get(case.name)).err().map(|why| format!("{}: {why}", case.name));
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}\n{} of {case_count} cases in {name} failed", failures.join("\n"), failures.len());
}

#[test]
fn matches_universal_tween_engine() {
    replay("ute.trace", 317);
}

#[test]
fn matches_lumina() {
    replay("lumina.trace", 102);
}

#[test]
fn matches_gsap() {
    replay("gsap.trace", 154);
}

#[test]
fn matches_the_model() {
    replay("spec.trace", 147);
}

#[test]
fn the_comparison_notices_differences() {
    let passes = |flags: &str, printed: &str| {
        let trace = format!("case sample {flags}\nappend 1 2\nupdate 1\n= 100 | 1:START 2:START 2:END");
        parse_cases(&trace)[0].check(Some(&printed.lines().collect())).is_ok()
    };
    assert!(passes("", "= 100.004 | 2:START 1:START 2:END"));
    assert!(passes("exact ordered", "= 100 | 1:START 2:START 2:END"));
    assert!(!passes("", "= 100.006 | 1:START 2:START 2:END"));
    assert!(!passes("", "= NaN | 1:START 2:START 2:END"));
    assert!(!passes("", "= 100 | 1:START 2:END 2:START"));
    assert!(!passes("", ""));
    assert!(!passes("exact", "= 100.004 | 1:START 2:START 2:END"));
    assert!(!passes("ordered", "= 100 | 2:START 1:START 2:END"));
}
