//! Problem packages under problemtools. `scripts/soak export` does the same at full size.

use super::{export, succeed};
use crate::support::{Scratch, checkout, outcome};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Everything but the statement, which needs LaTeX.
fn verify(package: &Path, submissions: &str) -> String {
    let mut command = Command::new(checkout("target/venv/bin/verifyproblem"));
    command.env("XDG_CONFIG_HOME", checkout("judge/tests/cli/export")).arg(package);
    command.args(["--fixed_timelim", "5"]);
    let said = succeed(command.args([
        "-s",
        submissions,
        "-p",
        "config",
        "validators",
        "graders",
        "data",
        "submissions",
    ]));
    assert!(said.contains("tested: 0 errors"), "{said}");
    said
}

fn assert_says(said: &str, submission: &str, result: &str) {
    let is_it = |line: &str| line.contains(submission) && line.contains(&format!("OK: {result}"));
    assert!(said.lines().any(is_it), "{submission} did not get {result}: {said}");
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    all.map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension() == Some(extension.as_ref()))
        .collect()
}

/// `optimal.c` with one change, as a submission of the package.
fn add_variant(package: &Path, name: &str, from: &str, to: &str) {
    let source = fs::read_to_string(checkout("solutions/memory/accepted/optimal.c")).unwrap();
    assert!(source.contains(from));
    fs::write(package.join("submissions").join(name), source.replace(from, to)).unwrap();
}

const CRASH_AT_SCALE: (&str, &str) = ("return 0;", "return pairs > 26;");

#[test]
fn memory_keeps_its_points_and_verdicts() {
    let scratch = Scratch::new();
    let package = export(&scratch, "memory", "icpc --seed 5 --tests-per-group 3");
    add_variant(
        &package,
        "accepted/reads_to_the_end.c",
        "return 0;",
        "fflush(0); while (getchar() != EOF);",
    );
    add_variant(&package, "run_time_error/small_only.c", CRASH_AT_SCALE.0, CRASH_AT_SCALE.1);
    let said =
        verify(&package, "optimal.py|reads_to|small_only|two_pass|random|wrong_answer|index_error");
    assert!(said.contains("0 warnings"), "{said}");
    for (submission, result) in [
        ("optimal.py", "AC (100)"),
        ("reads_to_the_end.c", "AC (100)"),
        ("two_pass.cpp", "AC (60)"),
        ("random.c", "AC (30)"),
        ("small_only.c", "RTE"),
        ("index_error.py", "RTE"),
        ("stops_one_short.py", "WA"),
    ] {
        assert_says(&said, submission, result);
    }
}

#[test]
fn partial_credit_keeps_what_was_earned_before_a_failure() {
    let scratch = Scratch::new();
    let config = scratch.file("judge.toml", "[tasks.memory.points]\nfinish = 2\nscale = 7\n");
    let options =
        format!("icpc --partial-credit --tests-per-group 2 --config {}", config.display());
    let package = export(&scratch, "memory", &options);
    add_variant(&package, "partially_accepted/small_only.c", CRASH_AT_SCALE.0, CRASH_AT_SCALE.1);
    let said = verify(&package, "optimal.c$|small_only|counts_from_zero");
    assert_says(&said, "optimal.c", "AC (69)");
    assert_says(&said, "small_only.c", "AC (62)");
    assert_says(&said, "counts_from_zero.py", "WA");
}

#[test]
fn ioi2010_scores_or_requires_the_bound() {
    let scratch = Scratch::new();
    let said = verify(&export(&scratch, "scored", "icpc --task ioi2010 --tests-per-group 2"), "");
    assert_says(&said, "two_pass_protocol.py", "AC (100)");
    assert_says(&said, "every_two.c", "AC (50)");
    let strict = export(
        &scratch,
        "strict",
        "icpc --task ioi2010 --tests-per-group 2 --pass-fail --require bound",
    );
    assert_says(&verify(&strict, ""), "every_two.c", "WA");
}

#[test]
fn findpairs_accepts_a_solution_that_answers_one_line() {
    let scratch = Scratch::new();
    let package = export(&scratch, "findpairs", "icpc --task findpairs --tests-per-group 3");
    let said = verify(&package, r"\.py|single_line");
    assert_says(&said, "single_line.c", "AC (100)");
    assert_says(&said, "labels_its_answer.py", "WA");
}

#[test]
fn the_secret_games_are_those_of_judge_run() {
    let scratch = Scratch::new();
    let package = export(&scratch, "memory", "icpc --seed 77 --pass-fail --require scale");
    let tests = files(&package.join("data/secret"), "in");
    let played = outcome("solutions/memory/accepted/optimal.c", &["--seed", "77"]);
    let games = played["games"].as_array().unwrap();
    assert_eq!(tests.len(), games.len());
    for (test, game) in tests.iter().zip(games) {
        assert!(test.to_str().unwrap().ends_with(&format!("-{}.in", game["id"].as_str().unwrap())));
        let table: toml::Table = fs::read_to_string(test).unwrap().parse().unwrap();
        let deck: judge::game::Deck = table["cards"].as_str().unwrap().parse().unwrap();
        assert_eq!(game["par"], judge::game::par::par(deck.values()), "{test:?}");
    }
}

#[test]
fn the_pass_fail_zip_is_what_domjudge_imports() {
    let scratch = Scratch::new();
    let zip = export(&scratch, "memory.zip", "icpc --pass-fail --time-limit 3 --memory-limit 512");
    let package = scratch.path().join("unpacked");
    succeed(Command::new("unzip").arg("-q").arg(zip).arg("-d").arg(&package));
    let read = |name| fs::read_to_string(package.join(name)).unwrap();
    assert!(
        read("problem.yaml")
            .ends_with("\nvalidation: custom interactive\nlimits:\n  memory: 512\n")
    );
    assert_eq!(read(".timelimit"), "3\n");
    assert!(read("problem_statement/problem.txt").contains("\n>matched 3 2\n"));
    let inputs = files(&package, "in");
    assert_eq!(inputs.len(), 1 + 227);
    assert!(inputs.iter().all(|input| input.with_extension("ans").is_file()));
    succeed(&mut Command::new(package.join("output_validators/referee/build")));
}

#[test]
fn statements_describe_the_package_and_only_the_protocol() {
    let scratch = Scratch::new();
    let statements = [
        "icpc --task memory",
        "icpc --task ioi2010 --pass-fail",
        "icpc --task findpairs --partial-credit --tests-per-group 2",
    ];
    for (index, options) in statements.into_iter().enumerate() {
        let package = export(&scratch, &format!("task{index}"), options);
        let tex = fs::read_to_string(package.join("problem_statement/problem.en.tex")).unwrap();
        let words = tex.replace('\n', " ");
        assert!(
            words.contains("cards lie face down")
                && words.contains("standard input and output: read"),
            "{tex}"
        );
        assert!(
            !["As a ", "Task:", "play(", "OptimalMemoryGame"]
                .iter()
                .any(|word| words.contains(word)),
            "{tex}"
        );
        assert_eq!(words.contains("points"), !options.contains("--pass-fail"), "{tex}");
    }
}

/// `scripts/soak export-back` does this with every sample, at full size.
#[test]
fn an_exported_package_reads_back_in_though_it_has_a_built_in_tasks_name() {
    let scratch = Scratch::new();
    let package = export(&scratch, "memory", "icpc --seed 5 --tests-per-group 3");
    let options = ["--task", package.to_str().unwrap()];
    for (sample, verdict, score) in
        [("optimal.c", "accepted", 100.0), ("two_pass.cpp", "accepted", 60.0)]
    {
        let read_back = outcome(format!("solutions/memory/accepted/{sample}"), &options);
        assert_eq!((&read_back["verdict"], &read_back["score"]), (&verdict.into(), &score.into()));
        assert_eq!(read_back["package"]["kind"], "scoring, interactive");
    }
    crate::support::judge().arg("check").arg(&package).assert().success();
}
