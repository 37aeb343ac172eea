//! `--games` on a package with a generator.

use super::{CURRENT, Package, SMALL_SUM, SUM};
use crate::support::{json_of, stderr_of, stdout_of};
use serde_json::Value;

const TWO_NUMBERS: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) { int seed = atoi(words[1]); printf("%d %d\n", seed % 60, seed / 60 % 60); }"#;
const SCORE_AS_TOLD: &str = "tell('score.txt', input()); sys.exit(42)";

fn sums() -> Package {
    let package = Package::sum(CURRENT);
    package.file("generators/seeded.c", TWO_NUMBERS).file("submissions/accepted/sum.py", SUM);
    package
}

/// A solution prints its own score, so that a test can choose any.
fn scored(yaml: &str) -> Package {
    let package = Package::bare(yaml);
    package
        .test("secret/1", "1", "")
        .file("generators/seeded.py", "import sys; print(sys.argv[1])");
    package
}

/// Its score is noise of its own, with `shift` added in one test of ten.
fn noisy(package: &Package, name: &str, noise: u32, shift: f64) {
    let source = format!(
        "import random\nseed = int(input())\nprint(10 + random.Random(seed * 100 + {noise}).random() / 100 + (seed % 10 == 0) * {shift})"
    );
    package.scratch.file(name, source);
}

fn comparison(package: &Package, line: &str) -> Value {
    json_of(package.judge(line).args(["--format", "json"]))["comparisons"][0].take()
}

#[test]
fn the_tests_depend_on_the_seed_and_not_on_the_jobs_and_each_can_be_repeated() {
    let package = sums();
    package.scratch.file("small.py", SMALL_SUM);
    let outcome = |options: &str| {
        let line = format!("run small.py --task sum --games 60 --format json {options}");
        let mut outcome = json_of(&mut package.judge(&line))["results"][0].take();
        outcome["timing"].take();
        outcome
    };
    let one = outcome("--seed 5 --jobs 1");
    assert_eq!(one, outcome("--seed 5 --jobs 4"));
    assert_ne!(one["tests"], outcome("--seed 6")["tests"]);
    assert!(one["score"].is_null() && one["tests"].as_array().unwrap().len() == 60);
    let shown = stdout_of(&mut package.judge("run small.py --task sum --games 60 --seed 5"), 1);
    let repeat = shown.lines().find_map(|line| line.trim().strip_prefix("judge ")).unwrap();
    let input = one["package"]["shown"][0]["input"]["text"].as_str().unwrap();
    assert!(stdout_of(&mut package.judge(repeat), 1).contains(input), "{repeat}");
}

#[test]
fn a_run_ends_at_its_first_time_limit_with_any_number_of_jobs() {
    let package = sums();
    let slow = "a, b = map(int, input().split())\nwhile a % 5 == 0: pass\nprint(a + b)";
    let tests = |jobs: &str| {
        let mut command = package.command("run", "slow.py", slow);
        command.args("--games 500 --time-limit 0.2 --format json --jobs".split(' ')).arg(jobs);
        super::tests_of(&json_of(&mut command)["results"][0])
    };
    let reached = tests("1");
    assert!(reached.len() < 50 && reached.last().unwrap().ends_with("time-limit"), "{reached:?}");
    assert_eq!(reached, tests("6"));
}

#[test]
fn what_keeps_tests_from_being_made_is_named_and_is_no_verdict() {
    let package = Package::sum(CURRENT);
    let refusal =
        |games: &str| stderr_of(package.command("run", "a.py", SUM).args(["--games", games]), 2);
    assert!(refusal("3").contains("has no program generators/seeded"));
    package
        .file("generators/seeded.py", "import os; print(int.from_bytes(os.urandom(7), 'big'), 1)");
    assert!(refusal("3").contains("no accepted submission"));
    assert!(refusal("100001").contains("up to 100,000 tests"));
    package.file("submissions/accepted/sum.py", SUM);
    assert!(refusal("3").contains("prints another input each time"));
    package.file("generators/seeded.py", "print('x')");
    assert!(refusal("3").contains("submissions/accepted/sum.py exited with status 1"));
    package.file("generators/seeded.c", TWO_NUMBERS);
    assert!(refusal("3").contains("keep one"));
}

#[test]
fn a_small_loss_of_score_is_caught_and_equal_noise_is_not() {
    let package = scored(&format!("{CURRENT}type: scoring"));
    package.validator(SCORE_AS_TOLD);
    noisy(&package, "old.py", 3, 0.0);
    noisy(&package, "equal.py", 4, 0.0);
    noisy(&package, "worse.py", 4, -0.05);
    let conclusion = |line| comparison(&package, line)["conclusion"].take();
    package.judge("run old.py --task sum --games 200 --output old.json").assert().success();
    assert_eq!(conclusion("compare old.json equal.py"), "no-worse");
    assert_eq!(conclusion("run worse.py --baseline old.json"), "worse-score");
    assert_eq!(conclusion("compare old.json worse.py --tolerance 0.01"), "no-worse");
    assert_eq!(conclusion("compare worse.py old.py --task sum --games 200"), "better");
    let shown = stdout_of(&mut package.judge("compare old.json worse.py"), 1);
    assert!(
        shown.contains("points a test") && shown.contains("replay worse.py --game seeded/"),
        "{shown}"
    );

    package.file("generators/seeded.py", "import sys; print(int(sys.argv[1]) + 1)");
    assert!(
        stderr_of(&mut package.judge("compare old.json equal.py"), 2)
            .contains("different versions")
    );
}

#[test]
fn where_a_lower_score_is_better_a_rise_is_the_loss() {
    let yaml = "type: scoring\nvalidation: custom score\ngrading: {objective: min}\nlimits: {time_limit: 2}";
    let package = scored(yaml);
    package.validator(SCORE_AS_TOLD);
    noisy(&package, "old.py", 1, 0.0);
    noisy(&package, "new.py", 1, 1.0);
    let found = comparison(&package, "compare old.py new.py --task sum --games 150");
    assert!(
        found["conclusion"] == "worse-score" && found["scores"]["mean"].as_f64() > Some(0.0),
        "{found}"
    );
}
