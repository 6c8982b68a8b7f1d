//! The commands in the manual, run as they are written.

#![cfg(unix)]

use crate::sandbox::*;

/// The bodies of a page's code blocks in one language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(in_project(page)).unwrap();
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

/// Runs each `$` line of the page's `console` blocks, and compares the lines under it, if any.
fn follow(sandbox: &Sandbox, page: &str) {
    let text = format!("\n{}", blocks(page, "console").concat());
    assert!(text.matches("\n$ ").count() > 2, "{page}");
    for step in text.split("\n$ ").skip(1) {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        let out = sandbox.shell(command).exits(0).out;
        assert!(
            expected.is_empty() || out.trim_end() == expected.trim_end(),
            "{command} gave {out}"
        );
    }
}

#[test]
fn the_readme_does_what_it_says() {
    let sandbox = Sandbox::new();
    sandbox.copy("inputs", "inputs");
    let first = blocks("README.md", "sh").concat();
    let arguments =
        first.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    sandbox.shell(&format!("slidesolve {arguments}")).exits(0);
    assert_eq!(sandbox.visible("outputs").len(), sandbox.visible("inputs").len());
    follow(&sandbox, "README.md");
    assert_eq!(
        sandbox.read("klotski.svg"),
        std::fs::read_to_string(in_project("docs/klotski.svg")).unwrap()
    );
}

#[test]
fn the_test_suite_page_makes_400_graded_pairs() {
    let sandbox = Sandbox::new();
    follow(&sandbox, "docs/test-suite.md");
    let names = sandbox.visible("data");
    assert_eq!(
        [".in", ".ans"].map(|ending| names.iter().filter(|name| name.ends_with(ending)).count()),
        [400, 400]
    );
    for name in names.iter().filter(|name| name.ends_with(".ans")) {
        assert_eq!(
            sandbox.read(&format!("data/{name}")).lines().count(),
            name[..2].parse::<usize>().unwrap()
        );
    }
}

#[test]
fn the_other_pages_do_what_they_say() {
    for page in ["docs/data-sets.md", "docs/levels.md", "docs/formats.md", "docs/browser.md"] {
        let sandbox = Sandbox::new();
        sandbox.copy("inputs", "inputs");
        follow(&sandbox, page);
    }
}
