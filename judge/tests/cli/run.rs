//! `judge run`: suites, chosen games, the JSON report and exit statuses.

use crate::support::*;
use serde_json::{Value, json};
use std::fs;

const OPTIMAL: &str = "solutions/memory/accepted/optimal.c";
const TWO_PASS: &str = "solutions/memory/accepted/two_pass.cpp";

fn column(result: &Value, field: &str) -> Vec<Value> {
    result["games"].as_array().unwrap().iter().map(|game| game[field].clone()).collect()
}

#[test]
fn json_report() {
    let mut report = json_of(judge().args([
        "run",
        TWO_PASS,
        "--format",
        "json",
        "--deck",
        "1 2 2 1",
        "--seed",
        "18446744073709551615",
    ]));
    assert!(report["sandbox"].take().as_str().unwrap().contains("seccomp"));
    assert!(report["results"][0]["timing"].take()["peak_memory_mib"].as_f64().unwrap() > 0.0);
    insta::assert_snapshot!(format!("{report:#}"));
}

#[test]
fn the_report_is_the_same_for_any_number_of_jobs() {
    let solutions = [
        OPTIMAL,
        "solutions/memory/accepted/bounded_memory.c",
        "solutions/memory/illegal-move/flips_a_won_card.py",
        "solutions/findpairs/wrong-answer/misses_last_pair.py",
    ];
    let reports = ["1", "2", "7"].map(|jobs| {
        let mut report = json_of(
            judge()
                .args(["run", "--format", "json", "--seed", "5", "--jobs", jobs])
                .args(solutions),
        );
        report["results"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|result| drop(result["timing"].take()));
        report
    });
    assert_eq!(reports[0]["results"].as_array().unwrap().len(), solutions.len());
    assert!(reports[0] == reports[1] && reports[0] == reports[2]);
}

#[test]
fn every_solution_meets_the_same_par() {
    let others = [
        TWO_PASS,
        "solutions/memory/accepted/optimal_random_order.cpp",
        "solutions/memory/accepted/optimal_backwards.py",
    ];
    let optimal = outcome(OPTIMAL, &[]);
    assert_eq!(column(&optimal, "id").len(), 124 + 100 + 3 + 1);
    assert_eq!(column(&optimal, "flips"), column(&optimal, "par"));
    for solution in others {
        assert_eq!(column(&outcome(solution, &[]), "par"), column(&optimal, "par"), "{solution}");
    }
    assert_ne!(column(&outcome(OPTIMAL, &["--seed", "2"]), "par"), column(&optimal, "par"));
}

#[test]
fn chosen_games_replace_the_suite_and_give_no_score() {
    let adversary = outcome(OPTIMAL, &["--dealer", "adversary"]);
    assert_eq!((column(&adversary, "flips"), &adversary["score"]), (vec![json!(98)], &Value::Null));
    assert_eq!(
        column(&outcome(OPTIMAL, &["--pairs", "3", "--games", "2"]), "id"),
        ["shuffle-3-0", "shuffle-3-1"]
    );
    assert_eq!(
        column(&outcome(OPTIMAL, &["--dealer", "exhaustive", "--pairs", "3"]), "id").len(),
        15
    );
    for deck in ["1 1 2 2", "1,1,2,2", "aabb"] {
        assert_eq!(column(&outcome(OPTIMAL, &["--deck", deck]), "flips"), [4]);
    }
}

#[test]
fn a_dealt_game_can_be_played_again_by_position() {
    let backwards = "solutions/memory/accepted/optimal_backwards.py";
    let dealt = outcome(backwards, &["--game", "shuffle-9-4"])["replays"][0].take();
    let laid_out =
        outcome(backwards, &["--deck", dealt["deck"].as_str().unwrap()])["replays"][0].take();
    assert_eq!(dealt["moves"], laid_out["moves"]);
}

#[test]
fn a_failure_at_scale_sets_the_verdict_and_keeps_the_other_points() {
    let source = fs::read_to_string(checkout("solutions/memory/accepted/optimal.py")).unwrap();
    let guard = "import sys\nif len(sys.stdin.buffer.peek()) > 4:\n    sys.exit(9)\n";
    let scratch = Scratch::new();
    let result = outcome(scratch.file("small.py", format!("{guard}{source}")), &[]);
    assert_eq!((&result["verdict"], &result["score"]), (&json!("runtime-error"), &json!(90.0)));
    assert_eq!(column(&result, "par").last(), Some(&Value::Null));
}

#[test]
fn the_exit_status_tells_the_verdict() {
    judge().args(["run", TWO_PASS, "--games", "1"]).assert().code(0);
    judge()
        .args(["run", TWO_PASS, "solutions/memory/illegal-move/same_card_twice.py", "--games", "1"])
        .assert()
        .code(1);
}

#[test]
fn a_missing_compiler_is_the_hosts_fault() {
    let message = stderr_of(judge().args(["run", OPTIMAL]).env("PATH", "/nowhere"), 3);
    assert!(message.contains("gcc"), "{message}");
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let refusals: &[(&[&str], &str)] = &[
        (&["no-such-file.cpp"], "no-such-file.cpp"),
        (&[OPTIMAL, "--pairs", "0"], "1..=1000000"),
        (&[OPTIMAL, "--pairs", "1000001"], "1..=1000000"),
        (&[OPTIMAL, "--games", "1000001"], "1..=1000000"),
        (&[OPTIMAL, "--dealer", "exhaustive", "--pairs", "25"], "at most 7 pairs"),
        (&[OPTIMAL, "--deck", "1 2 2"], "even number"),
        (&[OPTIMAL, "--deck", "1 1 1 1"], "more than twice"),
        (&[OPTIMAL, "--deck", "1 3 3 1"], "1 to 2, not 3"),
        (&[OPTIMAL, "--deck", "1 1", "--pairs", "1"], "cannot be used with"),
        (&[OPTIMAL, "--game", "exhaustive-2-3"], "exhaustive-2-2"),
        (&[OPTIMAL, "--game", "deck-2-0"], "--deck"),
        (&[OPTIMAL, "--time-limit", "NaN"], "0.01 to 3600"),
        (&[OPTIMAL, "--memory-limit", "0"], "16 to 65536"),
        (&[OPTIMAL, "--task", "ioi2010", "--pairs", "3"], "always has 25"),
        (&[OPTIMAL, "--task", "findpairs", "--games", "3"], "cases, not games"),
        (&[OPTIMAL, "--output", "no/such/folder/report.txt"], "folder does not exist"),
    ];
    for (arguments, cause) in refusals {
        let message = stderr_of(judge().arg("run").args(*arguments), 2);
        assert!(message.contains(cause), "{arguments:?}: {message}");
    }
}

#[test]
fn a_report_never_replaces_the_solution() {
    let scratch = Scratch::new();
    let solution = scratch.file("bot.py", "print('faceup 1')\n");
    judge().arg("run").arg(&solution).arg("--output").arg(&solution).assert().code(2);
    assert_eq!(fs::read_to_string(solution).unwrap(), "print('faceup 1')\n");
}

#[test]
fn completions_name_the_commands() {
    assert!(stdout_of(judge().args(["completions", "bash"]), 0).contains("replay"));
}

#[test]
fn doctor_tries_each_language_and_says_what_is_missing() {
    let healthy = stdout_of(judge().arg("doctor"), 0);
    assert!(
        healthy.starts_with("Sandbox: ") && healthy.matches(" works ").count() == 9,
        "{healthy}"
    );
    let bare = stdout_of(judge().arg("doctor").env("PATH", "/nowhere"), 0);
    assert!(bare.matches(" missing ").count() == 9 && bare.contains("install"), "{bare}");
}

#[test]
fn new_writes_a_starter_and_the_command_that_judges_it() {
    for task in ["memory", "ioi2010", "findpairs"] {
        let scratch = Scratch::new();
        let said = stdout_of(
            judge().current_dir(scratch.path()).args(["new", "Python", "--task", task]),
            0,
        );
        let command = said.split("    judge ").nth(1).unwrap().split_whitespace();
        let report =
            json_of(judge().current_dir(scratch.path()).args(command).args(["--format", "json"]));
        assert_eq!(report["results"][0]["task"], task);
        let again = stderr_of(
            judge().current_dir(scratch.path()).args(["new", "python", "--task", task]),
            2,
        );
        assert!(again.contains("already exists"), "{again}");
    }
    assert!(stderr_of(judge().args(["new", "cobol"]), 2).contains("python"));
}
