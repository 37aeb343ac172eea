//! Points, by the rules of each version.

use super::{CURRENT, Package, SMALL_SUM, SUM, VALIDATOR, result, tests_of};
use crate::support::{json_of, stdout_of};
use proptest::prelude::*;

const LEGACY: &str = "type: scoring\nlimits: {time_limit: 2}\n";
const ECHO: &str = "print(input())";

/// `small` has one test that [`SMALL_SUM`] passes, and `large` one that it fails and one that it passes.
fn in_groups(yaml: &str, file: &str, [root, secret, small, large]: [&str; 4]) -> Package {
    let package = Package::bare(yaml);
    package.test("sample/1", "1 2", "3").test("secret/a-small/1", "20 30", "50");
    package.test("secret/b-large/1", "90 90", "180").test("secret/b-large/2", "4 4", "8");
    for (folder, settings) in
        [("", root), ("secret", secret), ("secret/a-small", small), ("secret/b-large", large)]
    {
        package.file(&format!("data/{folder}/{file}"), settings);
    }
    package
}

fn current(settings: [&str; 4]) -> Package {
    in_groups(&format!("{CURRENT}type: scoring"), "test_group.yaml", settings)
}

#[test]
fn the_default_grader_follows_its_flags_and_inherits_them() {
    let root = "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 75";
    let (small, large) = (
        "accept_score: 25\ngrader_flags: min",
        "accept_score: 50\ngrader_flags: min\non_reject: break",
    );
    for (secret, large, most, expected) in [
        ("grader_flags: first_error accept_if_any_accepted", large, 75.0, result("accepted", 25.0)),
        ("grader_flags: sum", large, 75.0, result("wrong-answer", 0.0)),
        (
            "grader_flags: always_accept",
            "accept_score: 20\nreject_score: 1",
            65.0,
            result("accepted", 46.0),
        ),
        ("grader_flags: always_accept avg", "accept_score: 70", 47.5, result("accepted", 30.0)),
        ("grader_flags: min max always_accept", large, 50.0, result("accepted", 25.0)),
    ] {
        let package = in_groups(LEGACY, "testdata.yaml", [root, secret, small, large]);
        assert_eq!(package.result(SMALL_SUM), expected, "{secret}");
        let best = package.outcome("best.py", SUM);
        assert_eq!((&best["score"], &best["max_score"]), (&most.into(), &most.into()), "{secret}");
    }
}

#[test]
fn the_worst_error_need_not_be_the_first() {
    let source = "a, b = map(int, input().split())\nprint(0 if a == 20 else (a + b) // (a != 90))";
    for (flags, verdict) in [("", "runtime-error"), ("first_error", "wrong-answer")] {
        let root = format!("on_reject: continue\ngrader_flags: '{flags}'");
        assert_eq!(
            in_groups(LEGACY, "testdata.yaml", [&root, "", "", ""]).result(source),
            result(verdict, 0.0)
        );
    }
}

#[test]
fn a_custom_grader_gets_each_result_and_its_flags() {
    let package = in_groups(
        LEGACY,
        "testdata.yaml",
        [
            "grader_flags: ignore_sample",
            "grading: custom\ngrader_flags: '7'\non_reject: continue",
            "",
            "",
        ],
    );
    package.refuses("needs exactly one program in graders/");
    package.file("graders/times.py", "import sys\nprint('AC', int(sys.argv[1]) * sum(float(line.split()[1]) for line in sys.stdin))");
    assert_eq!(
        (package.result(SUM).1, package.result(SMALL_SUM).1),
        (7.0 * (7.0 + 14.0), 7.0 * (7.0 + 7.0))
    );
    package
        .file("graders/times.py", "print('fine')")
        .refuses("printed `fine`, not a verdict and a score");
}

#[test]
fn a_lower_score_can_be_the_better_one() {
    let package =
        Package::bare(&format!("{LEGACY}validation: custom score\ngrading: {{objective: min}}"));
    package.test("secret/1", "5", "").test("secret/2", "6", "");
    let body = "cost = int(input())\nif cost < int(given): sys.exit(43)\ntell('score.txt', cost); sys.exit(42)";
    package.file("output_validators/cost.py", [VALIDATOR, body].concat());
    package.scratch.file("dear.py", "print(9)");
    package.scratch.file("wrong.py", "print(0)");
    let shown =
        stdout_of(package.command("run", "cheap.py", ECHO).args(["wrong.py", "dear.py"]), 1);
    let ranking =
        shown.split("\n\n").next().unwrap().split_whitespace().filter(|word| word.ends_with(".py"));
    assert_eq!(Vec::from_iter(ranking), ["cheap.py", "dear.py", "wrong.py"]);
    let outcome = package.outcome("cheap.py", ECHO);
    assert_eq!(
        (&outcome["score"], outcome["max_score"].is_null(), &outcome["minimises"]),
        (&11.0.into(), true, &true.into())
    );
    package.command("compare", "cheap.py", ECHO).arg("dear.py").assert().code(1);
    package.command("compare", "dear.py", "print(9)").arg("cheap.py").assert().code(0);
}

#[test]
fn groups_are_added_up_as_the_current_version_says() {
    for ([secret, small, large], score) in [
        (["", "max_score: 30", "max_score: 70"], 30.0),
        (["", "max_score: 30", "max_score: 70\nscore_aggregation: sum"], 65.0),
        (["", "max_score: 30", "max_score: 70\nscore_aggregation: min"], 30.0),
        (
            ["score_aggregation: min", "max_score: 100", "max_score: 100\nscore_aggregation: sum"],
            50.0,
        ),
        (["score_aggregation: pass-fail", "", ""], 0.0),
    ] {
        let package = current(["", secret, small, large]);
        assert_eq!(package.result(SMALL_SUM), result("wrong-answer", score), "{large}");
        assert_eq!(package.result(SUM), result("accepted", 100.0));
    }
}

#[test]
fn the_draft_keeps_its_points_under_scoring() {
    let yaml = "problem_format_version: 2023-07-draft\ntype: scoring\nlimits: {time_limit: 2}";
    let package = in_groups(
        yaml,
        "testdata.yaml",
        ["", "", "scoring: {score: 10, aggregation: min}", "scoring: {aggregation: sum}"],
    );
    assert_eq!(package.result(SMALL_SUM).1, 10.0 + 45.0);
}

#[test]
fn a_group_is_not_run_unless_those_that_it_requires_pass() {
    let package =
        current(["", "", "max_score: 30", "max_score: 70\nrequire_pass: [sample, secret/a-small]"]);
    let outcome =
        package.outcome("a.py", "a, b = map(int, input().split()); print(a + b + (a == 20))");
    assert_eq!(
        (tests_of(&outcome), &outcome["score"]),
        (vec!["sample/1 accepted".into(), "secret/a-small/1 wrong-answer".into()], &0.0.into())
    );
    current(["", "", "max_score: 30\nrequire_pass: secret/b-large", "max_score: 70"])
        .refuses("is no earlier group");
    current(["", "", "max_score: 30", ""]).refuses("needs a `max_score`");
}

#[test]
fn a_validator_gives_a_score_or_a_multiplier_within_the_rules() {
    let package = current([
        "",
        "",
        "max_score: 30\nscore_aggregation: min",
        "max_score: 70\nscore_aggregation: sum",
    ]);
    let scores = |body: &str| {
        let outcome = package.validator(&format!("{body}\nsys.exit(42)")).outcome("a.py", SUM);
        let tests = outcome["tests"].as_array().unwrap().iter().map(|test| test["score"].as_f64());
        (Vec::from_iter(tests), outcome["score"].as_f64().unwrap())
    };
    assert_eq!(
        scores("tell('score_multiplier.txt', 0.5)"),
        (vec![None, Some(15.0), Some(17.5), Some(17.5)], 50.0)
    );
    assert_eq!(
        scores("tell('score.txt', '2.5e0\\n')"),
        (vec![None, Some(2.5), Some(2.5), Some(2.5)], 7.5)
    );
    for (body, words) in [
        ("tell('score.txt', 31); sys.exit(42)", "gave 31, which is outside 0 to 30"),
        ("tell('score_multiplier.txt', 1.5); sys.exit(42)", "outside 0 to 1"),
        ("tell('score.txt', 'nan'); sys.exit(42)", "wrote no number"),
        ("tell('score.txt', 1); tell('score_multiplier.txt', 1); sys.exit(42)", "wrote both"),
        ("tell('score.txt', 1); sys.exit(43)", "an output that it rejected"),
    ] {
        package.validator(body).refuses(words);
    }
    package.file("data/secret/test_group.yaml", "max_score: unbounded");
    package.file("data/secret/b-large/test_group.yaml", "score_aggregation: sum");
    package.validator("sys.exit(42)").refuses("wrote no score.txt");
}

#[test]
fn a_teacher_can_change_what_a_group_is_worth() {
    let package = current(["", "", "max_score: 30", "max_score: 70\nscore_aggregation: sum"]);
    package.scratch.file("judge.toml", "[tasks.sum]\npoints = { 'secret/b-large' = 10 }");
    let mut command = package.command("run", "a.py", SMALL_SUM);
    let outcome =
        json_of(command.args(["--config", "judge.toml", "--format", "json"]))["results"][0].take();
    assert_eq!((&outcome["score"], &outcome["max_score"]), (&35.0.into(), &40.0.into()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn running_ahead_on_more_jobs_changes_no_result(
        rights in prop::collection::vec(prop::bool::weighted(0.7), 12),
        settings in prop::collection::vec((any::<bool>(), 0..4_usize), 5),
    ) {
        let package = Package::bare(LEGACY);
        for (index, is_right) in rights.iter().enumerate() {
            let name = format!("secret/{}/{}/{index:02}", index / 6, index / 3);
            package.test(&name, &index.to_string(), &if *is_right { index.to_string() } else { "no".into() });
        }
        for (folder, (stops, flags)) in ["", "/0", "/0/1", "/1", "/1/2"].iter().zip(settings) {
            let (mode, flags) = (if stops { "break" } else { "continue" }, ["sum", "min", "always_accept", "accept_if_any_accepted"][flags]);
            package.file(&format!("data/secret{folder}/testdata.yaml"), format!("on_reject: {mode}\ngrader_flags: {flags}"));
        }
        let echo = "#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }";
        let [one, many] = ["1", "7"].map(|jobs| {
            let mut report = json_of(package.command("run", "echo.c", echo).args(["--format", "json", "--jobs", jobs]));
            report["results"][0]["timing"].take();
            report
        });
        prop_assert_eq!(one, many);
    }
}
