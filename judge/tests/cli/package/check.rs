//! `judge check`.

use super::{CURRENT, Package, SMALL_SUM, SUM, higher};
use crate::support::{checkout, judge, stdout_of};

const TWO_NUMBERS: &str =
    "import re, sys\nsys.exit(42 if re.fullmatch(r'\\d+ \\d+\\n', sys.stdin.read()) else 43)";

fn sound(yaml: &str) -> Package {
    let package = Package::sum(yaml);
    package.file("input_validators/shape.py", TWO_NUMBERS).file("statement/problem.en.md", "Add.");
    package
        .file("submissions/accepted/sum.py", SUM)
        .file("submissions/wrong_answer/small.py", SMALL_SUM);
    package
}

#[track_caller]
fn check(package: &Package, status: i32) -> String {
    let tools =
        format!("{}:{}", std::env::var("PATH").unwrap(), checkout("target/venv/bin").display());
    stdout_of(judge().arg("check").arg(&package.path).env("PATH", tools), status)
}

#[test]
fn it_shows_submissions_by_groups_and_the_margins_of_the_time_limit() {
    let shown = stdout_of(judge().arg("check").arg(higher()), 0);
    let filters = vec![
        (r"\d+\.\d\d+ s", "… s"),
        (r"is \d+\.\d times", "is … times"),
        (r"\(\S+ on \S+\)", "(…)"),
    ];
    insta::with_settings!({ filters => filters }, { insta::assert_snapshot!(shown) });
}

#[test]
fn each_kind_of_mistake_fails_it() {
    for (files, words) in [
        (&[("data/secret/1.in", "20  30\n")][..], "input_validators/shape.py rejects secret/1"),
        (
            &[("data/invalid_input/fine.in", "1 1\n")],
            "no input validator that ran rejects invalid_input/fine",
        ),
        (&[("input_validators/more.c", "oops")], "input_validators/more.c does not build"),
        (
            &[("input_validators/small.ctd", "INT(0, 99) SPACE INT(0, 99) NEWLINE")],
            "small.ctd rejects secret/2",
        ),
        (
            &[("submissions/accepted/small.py", SMALL_SUM)],
            "accepted/small.py gets wrong-answer on secret/2",
        ),
        (&[("submissions/accepted/bad.c", "oops")], "accepted/bad.c does not build"),
        (&[("submissions/time_limit_exceeded/sum.py", SUM)], "must get TLE on some test"),
        (
            &[("submissions/wrong_answer/late.py", "a = input(); print(0 // (a != '90 90'))")],
            "runtime-error on secret/3",
        ),
        (
            &[("submissions/submissions.yaml", "'*/small.py': {'secret/{2,3}': {required: [AC]}}")],
            "must get AC on some test in secret/{2,3}",
        ),
        (
            &[("submissions/submissions.yaml", "accepted: {score: [10, 20]}")],
            "scores 100, and must score from 10 to 20",
        ),
        (
            &[("submissions/submissions.yaml", "wrong_answer/*: {message: overflow}")],
            "must be told `overflow`",
        ),
        (&[("submissions/submissions.yaml", "accepted: {permited: [AC]}")], "no key `permited`"),
        (
            &[
                ("data/invalid_output/1.in", "1 1\n"),
                ("data/invalid_output/1.ans", "2"),
                ("data/invalid_output/1.out", " 2 "),
            ],
            "accepts invalid_output/1",
        ),
        (
            &[
                ("data/valid_output/1.in", "1 1\n"),
                ("data/valid_output/1.ans", "2"),
                ("data/valid_output/1.out", "02"),
            ],
            "rejects the right output of valid_output/1",
        ),
        (&[("output_validator/v.py", "pass")], "exited with status 0"),
        (&[("problem.yaml", "type: [")], "problem.yaml"),
    ] {
        let package = sound(CURRENT);
        for (name, content) in files {
            package.file(name, content);
        }
        let shown = check(&package, 1);
        assert!(
            shown.split("  Wrong\n").nth(1).unwrap().contains(words),
            "no `{words}` in {shown}"
        );
    }
}

#[test]
fn what_is_missing_or_optional_is_listed_and_is_no_failure() {
    let package = sound(CURRENT);
    package
        .file("submissions/accepted/sum.hs", "")
        .file("submissions/accepted/old.py", "#!/usr/bin/python2\nprint 1");
    package.file("submissions/accepted/.gitkeep", "").file("input_validators/form.viva", "");
    package.file("output_visualizer/draw.py", "").file("data/invalid_input/windows.in", "1 1\r\n");
    let shown = check(&package, 0);
    for words in [
        "sum.hs: there is no language",
        "old.py: Python 2",
        "form.viva: there is no",
        "output_visualizer/ is not run",
        "reject 1 invalid input",
    ] {
        assert!(shown.contains(words), "no `{words}` in {shown}");
    }
}

#[test]
fn a_legacy_folder_is_about_the_overall_verdict() {
    let package = sound("limits: {time_limit: 0.2}");
    package.file("submissions/wrong_answer/late.py", "a = input(); print(0 // (a != '90 90'))");
    package.file(
        "submissions/time_limit_exceeded/also_wrong.py",
        "a = input()\nwhile a == '90 90': pass",
    );
    check(&package, 0);
}

#[test]
fn no_time_limit_fits_where_the_right_and_the_slow_are_too_close() {
    let package = sound(
        "problem_format_version: 2025-09\nlimits: {time_resolution: 0.3, time_multipliers: {time_limit_to_tle: 3}}",
    );
    package.file(
        "submissions/time_limit_exceeded/near.py",
        format!("import time\nwhile time.process_time() < 0.5: pass\n{SUM}"),
    );
    let shown = check(&package, 1);
    assert!(
        shown.contains("Time limit: 0.3 s, worked out")
            && shown.contains("✗ one that must be too slow needs only 1."),
        "{shown}"
    );
}

#[test]
fn a_second_run_redoes_only_what_changed() {
    let package = Package::bare(&format!("{CURRENT}type: scoring"));
    package.file("data/secret/test_group.yaml", "max_score: unbounded");
    for group in ["a", "b"] {
        package.test(&format!("secret/{group}/1"), group, "");
        package.file(&format!("data/secret/{group}/test_group.yaml"), "score_aggregation: sum");
    }
    // Each run scores otherwise, so an equal score was not run again.
    let dice = |name: &str| {
        format!("import random; print(random.randrange(1, 10**9)) # {name} {:?}", package.path)
    };
    package.validator("tell('score.txt', input()); sys.exit(42)");
    package
        .file("submissions/accepted/one.py", dice("one"))
        .file("submissions/accepted/two.py", dice("two"));
    let mut last = Vec::new();
    let mut redone = || {
        let shown = check(&package, 0);
        let rows = shown.lines().filter(|line| line.starts_with("  ✓ accepted/"));
        let now = Vec::from_iter(
            rows.flat_map(|row| row.split_whitespace().skip(3).take(2).map(str::to_owned)),
        );
        let before = std::mem::replace(&mut last, now);
        Vec::from_iter(before.iter().zip(&last).map(|(old, new)| old != new))
    };
    redone();
    assert_eq!(redone(), [false; 4]);
    package.file("submissions/accepted/two.py", dice("changed"));
    assert_eq!(redone(), [false, false, true, true]);
    package.test("secret/b/1", "changed", "");
    assert_eq!(redone(), [false, true, false, true]);
    package.validator("tell('score.txt', input()); sys.exit(42) # changed");
    assert_eq!(redone(), [true; 4]);
}
