//! Solutions as people write them: functions, classes, mocks, harnesses and folders.

use crate::support::{Scratch, checkout, judge, outcome, stderr_of};
use serde_json::Value;
use std::fs;

const ONE_PAIR: &[&str] = &["--pairs", "1", "--games", "1"];

/// Each fixture is filed under the task and the form that must be recognised with no flag.
fn accepts_all(task: &str, form: &str, options: &[&str]) {
    let folder = checkout(&format!("judge/tests/fixtures/forms/{task}/{form}"));
    let fixtures: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!fixtures.is_empty());
    for fixture in fixtures {
        let result = outcome(&fixture, options);
        let found = ["task", "form", "verdict"].map(|field| result[field].as_str().unwrap());
        assert_eq!(found, [task, form, "accepted"], "{result:#}");
    }
}

#[test]
fn functions_for_memory() {
    accepts_all("memory", "function", &["--pairs", "5", "--games", "2"]);
}

#[test]
fn programs_and_folders_for_memory() {
    accepts_all("memory", "protocol", &["--pairs", "5", "--games", "2"]);
}

#[test]
fn functions_for_ioi2010() {
    accepts_all("ioi2010", "function", &["--games", "2"]);
}

/// Each of these leaves state behind that would spoil the next case.
#[test]
fn classes_start_each_case_afresh() {
    let scratch = Scratch::new();
    let cases = scratch.file("cases.tsv", "AA--BB--\t2\nCC------\t1\nD-E-F-\t3\n------\t0\n");
    accepts_all("findpairs", "class", &["--testdata", cases.to_str().unwrap()]);
}

fn judge_source(name: &str, source: &str, options: &[&str]) -> Value {
    outcome(Scratch::new().file(name, source), options)
}

#[test]
fn a_flag_overrides_the_form() {
    let source =
        "def play(n):\n    faceup(7)\n\nprint('FACEUP 1', 'FACEUP 2', 'MATCHED 1 2', sep='\\n')\n";
    for (form, verdict) in [("protocol", "accepted"), ("function", "illegal-move")] {
        let result = judge_source("bot.py", source, &[ONE_PAIR, &["--form", form]].concat());
        assert_eq!(result["verdict"], verdict, "{result:#}");
    }
    let rust = checkout("judge/tests/fixtures/two_pass/memory.rs");
    let refusal = stderr_of(judge().args(["run", "--form", "function"]).arg(rust), 2);
    assert!(refusal.contains("memory has no function form for rust"), "{refusal}");
}

#[test]
fn a_crash_does_not_hide_the_move_before_it() {
    let source = "void play(int n) { faceup(1); matched(1, -2); *(volatile int *)0 = 0; }";
    let result = judge_source("bot.c", source, ONE_PAIR);
    assert_eq!(result["verdict"], "illegal-move", "{result:#}");
    assert!(result["message"].as_str().unwrap().contains("matched 1 -2"), "{result:#}");
}

#[test]
fn messages_show_the_authors_names_and_lines_and_no_adapter() {
    let caret_under_the_argument = format!("faceup(\"a\"); }} }}\n{:>46}\n", "^");
    #[rustfmt::skip]
    let cases: &[(&str, &str, &[&str])] = &[
        ("mý bot.CPP", "int faceup(int) { return y; }\nvoid play(int) {\n faceup(z); }", &["faceup(int)", "mý bot.CPP:1:26", "mý bot.CPP:3:9"]),
        ("bot.c", "int missing();\nvoid play(int n) { faceup(missing()); }", &["undefined reference", "missing"]),
        ("bot.cpp", "void play(int, int) { faceup(1); }", &["too few arguments", "bot.cpp:1:6"]),
        ("Bot-1.java", "class Bot { static void play(int n) { faceup(\"a\"); } }", &["Bot-1.java:1: error", &caret_under_the_argument]),
        ("Bot-2.java", "public class Bot {\n void play(int n) { faceup(n / 0); } }", &["at Bot.play(Bot-2.java:2)"]),
        ("my bot.py", "def play(n):\n    faceup(1\n", &["\"my bot.py\", line", "SyntaxError"]),
        ("-é.PY", "def play(n):\n    faceup(n / 0)\n", &["File \"-é.PY\", line 2, in play\n    faceup(n / 0)"]),
    ];
    for (name, source, expected) in cases {
        let result = judge_source(name, source, ONE_PAIR);
        let failure = &result["failure"];
        let shown = failure["diagnostics"].as_str().or(failure["stderr"].as_str()).unwrap();
        for words in *expected {
            assert!(shown.contains(words), "no `{words}` in:\n{shown}");
        }
        for ours in ["judge_", "judge-", "faceu_", "__wrap", "reflect", "/cache/"] {
            assert!(!shown.contains(ours), "`{ours}` in:\n{shown}");
        }
    }
}

#[test]
fn a_folder_with_two_solutions_names_both() {
    let scratch = Scratch::new();
    let source = "void play(int n) { faceup(1); }";
    scratch.file("first.c", source);
    scratch.file("second.c", source);
    let result = outcome(scratch.path(), ONE_PAIR);
    assert_eq!(result["verdict"], "compile-error");
    assert!(result["message"].as_str().unwrap().contains("first.c, second.c"), "{result:#}");

    scratch.file("third.py", "def play(n): faceup(1)");
    let refusal = stderr_of(judge().arg("run").arg(scratch.path()), 2);
    assert!(refusal.contains("several languages (c, python)"), "{refusal}");
}

#[test]
fn a_program_whose_play_does_not_fit_the_task_is_never_taken_for_a_function() {
    let source = r#"#include <stdio.h>
        void faceup(int card) { printf("faceup %d\n", card); }
        void play(void) { puts("thinking"), faceup(1), faceup(2), puts("matched 1 2"); }
        int main(void) { play(); }"#;
    let result = judge_source("bot.c", source, ONE_PAIR);
    assert_eq!([&result["form"], &result["verdict"]], ["protocol", "protocol-error"], "{result:#}");
}

#[test]
fn a_solution_that_was_taken_for_something_else_is_told_why() {
    let scratch = Scratch::new();
    for (name, source, advice) in [
        ("method.py", "class Bot:\n    def play(self, n): faceup(1)", "only as a free function"),
        ("play.js", "function play(n) { faceup(1); }", "only as a free function"),
        ("bare.py", "def findPairs(known): return 0", "only in a class `OptimalMemoryGame`"),
        ("bare.cpp", "int findPairs(char *known) { return 0; }", "only in a class"),
        ("answers.py", "print(len(input()) // 2)", "If it is an answer to findpairs"),
    ] {
        let result = outcome(scratch.file(name, source), &[]);
        assert!(result["message"].as_str().unwrap().contains(advice), "{result:#}");
    }
}
