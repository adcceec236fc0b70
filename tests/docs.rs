//! Compiles every `c` and `cpp` block in the README and docs, and runs the header's walkthrough.
//!
//! A block with `int main` is a whole program, and is run. Any other is a fragment: its directives, types and
//! functions are hoisted, and the rest becomes the body of a function that has `TweenManager manager` (C) or
//! `tween::Manager tweens` (C++) in scope. C fragments that assert something are run too.

mod support;

use std::path::PathBuf;

const C_PRELUDE: &str = "#include <assert.h>\n#include <math.h>\n#include <stdio.h>\n#include <tween.h>\n";
const CPP_PRELUDE: &str = "#include <cassert>\n#include <cstdio>\n#include <memory>\n#include <string>\n\
                           #include <vector>\n#include <tween.hpp>\n";

/// Runs a C fragment, and fails if the manager logs anything.
const C_MAIN: &str = r#"
static void count_log(TweenStatus status, const char *message, void *count) {
    printf("%s: %s\n", tween_status_name(status), message);
    ++*(int *)count;
}
int main(void) {
    int logged = 0;
    TweenManagerOptions options = {.size = sizeof options, .log = count_log, .user = &logged};
    fragment(tween_manager_create(&options));
    return logged;
}
"#;

/// A fragment may declare something only to show it.
const UNUSED_IS_FINE: [&str; 2] = ["-Wno-unused", "-Wno-unused-parameter"];

struct Block {
    page: String,
    /// The number of the first line of code.
    line: usize,
    language: String,
    code: String,
}

impl Block {
    fn place(&self) -> String {
        format!("{}:{}", self.page, self.line)
    }

    fn is_program(&self) -> bool {
        self.code.contains("int main")
    }

    fn standard(&self) -> &'static str {
        match self.language.as_str() {
            "c" => "-std=c99",
            _ if self.code.contains("co_await") => "-std=c++20",
            _ => "-std=c++17",
        }
    }

    fn write(&self, text: &str) -> PathBuf {
        support::write_source(&format!("{}_{}.{}", self.page.replace('/', "_"), self.line, self.language), text)
    }

    /// Sorts the lines by where they must go, each marked with its place so that diagnostics point at the page.
    fn split(&self) -> Fragment {
        let mut fragment = Fragment::default();
        let (mut depth, mut in_item, mut at_start) = (0, false, true);
        for (number, line) in (self.line..).zip(self.code.lines()) {
            let code = line.split_once("//").map_or(line, |(code, _)| code).trim();
            let is_directive = code.starts_with('#');
            if at_start {
                in_item = starts_item(code);
            }
            let part = match (is_directive, in_item) {
                (true, _) => &mut fragment.directives,
                (_, true) => &mut fragment.items,
                _ => &mut fragment.body,
            };
            *part += &format!("#line {number} \"{}\"\n{line}\n", self.page);
            depth += code.matches(['{', '(']).count() as isize - code.matches(['}', ')']).count() as isize;
            if !code.is_empty() && !is_directive {
                at_start = depth == 0 && (code.ends_with([';', '}']) || code.ends_with("*/"));
            }
        }
        fragment
    }

    fn as_c_function(&self) -> String {
        let Fragment { directives, items, body } = self.split();
        // The inner braces let a fragment declare a manager of its own.
        format!("{C_PRELUDE}{directives}{items}void fragment(TweenManager manager) {{ {{\n{body}}} }}\n")
    }
}

#[derive(Default)]
struct Fragment {
    directives: String,
    items: String,
    body: String,
}

/// Whether a line at the top of a fragment opens a type or a function, which cannot be inside a function.
fn starts_item(code: &str) -> bool {
    let first_word = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
    match first_word {
        "static" | "inline" | "extern" | "typedef" | "using" | "template" | "namespace" | "class" | "enum" => true,
        "struct" => !code.split('{').next().unwrap_or_default().contains('='),
        "if" | "else" | "for" | "while" | "do" | "switch" | "return" | "" => false,
        // A function has a type and a name before its parameters, and a body right after them.
        _ => code.split_once('(').is_some_and(|(head, rest)| {
            let has_body = rest.split_once(") {").is_some_and(|(parameters, _)| !parameters.contains('['));
            head.contains(' ') && !head.contains(['=', '.', '{']) && (has_body || rest.ends_with(','))
        }),
    }
}

fn blocks_of(page: &str, text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = (1..).zip(text.lines());
    while let Some((number, line)) = lines.next() {
        let Some(language) = line.trim().strip_prefix("```") else { continue };
        let code = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
        let code = code.flat_map(|line| [line, "\n"]).collect();
        if ["c", "cpp"].contains(&language) {
            blocks.push(Block { page: page.into(), line: number + 1, language: language.into(), code });
        }
    }
    blocks
}

fn blocks(wanted: impl Fn(&Block) -> bool) -> Vec<Block> {
    let pages = [support::files_in("", "md"), support::files_in("docs", "md")].concat();
    let on_page = |page: &PathBuf| {
        let name = page.strip_prefix(support::project_path("")).expect("pages are in the repository");
        blocks_of(&name.display().to_string().replace('\\', "/"), &support::read(page))
    };
    pages.iter().flat_map(on_page).filter(wanted).collect()
}

fn check_syntax(block: &Block, text: &str) {
    let mut compiler = support::compiler(&block.write(text));
    support::output_of(compiler.args(UNUSED_IS_FINE).args([block.standard(), "-fsyntax-only"]));
}

fn run_c_fragment(block: &Block) {
    support::compile_and_run(&block.write(&(block.as_c_function() + C_MAIN)), &UNUSED_IS_FINE);
}

#[test]
fn whole_programs_run() {
    support::check_all(&blocks(Block::is_program), Block::place, |block| {
        let text = format!("#line {} \"{}\"\n{}", block.line, block.page, block.code);
        support::compile_and_run(&block.write(&text), &[block.standard(), "-O0"]);
    });
}

#[test]
fn c_fragments_compile_and_those_with_assertions_run() {
    let fragments = blocks(|block| block.language == "c" && !block.is_program());
    assert!(!fragments.is_empty());
    support::check_all(&fragments, Block::place, |block| {
        if block.page == "docs/guide.md" || block.code.contains("assert(") {
            run_c_fragment(block)
        } else {
            check_syntax(block, &block.as_c_function())
        }
    });
}

/// The wrapper's headers take longer to parse than any fragment, so fragments share a file, in a namespace each.
#[test]
fn cpp_fragments_compile() {
    let mut fragments = blocks(|block| block.language == "cpp" && !block.is_program());
    fragments.sort_by_key(Block::standard);
    for group in fragments.chunk_by(|a, b| a.standard() == b.standard()) {
        let mut text = CPP_PRELUDE.to_string();
        for (index, block) in group.iter().enumerate() {
            let Fragment { directives, items, body } = block.split();
            text += &format!("{directives}namespace fragment_{index} {{\n{items}");
            text += &format!("void fragment(tween::Manager &tweens) {{ {{\n{body}}} }}\n}}\n");
        }
        check_syntax(&group[0], &text);
    }
}

#[test]
fn the_headers_walkthrough_runs() {
    let header = support::read(&support::project_path("include/tween.h"));
    let lines: Vec<_> = header.lines().map(|line| line.trim_start_matches(" *")).collect();
    let title = lines.iter().position(|line| line.trim() == "A walkthrough").expect("the header has a walkthrough");
    let code = lines[title + 1..].iter().take_while(|line| line.is_empty() || line.starts_with("    "));
    let code: String = code.flat_map(|line| [line, "\n"]).collect();
    assert!(code.contains("tween_manager_update"));
    run_c_fragment(&Block { page: "include/tween.h".into(), line: title + 2, language: "c".into(), code });
}

#[test]
fn only_types_and_functions_are_hoisted() {
    for item in
        ["struct Card { float x; };", "void deal(Card &card) {", "tween::Task intro(Door &door,", "static int n;"]
    {
        assert!(starts_item(item), "{item}");
    }
    for statement in
        ["struct Card card = {0};", "for (int i = 0; i < 3; i++) {", "tweens.call([&](int n) {", "Card c(1);"]
    {
        assert!(!starts_item(statement), "{statement}");
    }
}
