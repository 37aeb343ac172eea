//! `judge compare`, baselines, and the same test in-process.

mod failures;

use crate::support::{BINARY, Scratch, checkout, json_of, judge, outcome, stderr_of, stdout_of};
use assert_cmd::Command;
use judge::strategy::{Failed, Games, Illegal, Table};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

pub const OPTIMAL: &str = "solutions/memory/accepted/optimal.c";
pub const TWO_PASS: &str = "solutions/memory/accepted/two_pass.cpp";
const ILLEGAL: &str = "solutions/memory/illegal-move/same_card_twice.py";
const STORED: &str = "judge/tests/fixtures/reports/schema-1.json";

/// Best play, except that it repeats its first miss if the first card's value is at most `SLIPS`.
const SLIPPING: &str = r#"
static int seen_at[10001];
void play(int pairs) {
    for (int next = 1; next <= 2 * pairs;) {
        int first = next++, value = faceup(first);
        int second = seen_at[value] ? seen_at[value] : next++, other = faceup(second);
        seen_at[value] = first;
        if (other == value) {
            matched(first, second);
        } else if (seen_at[other]) {
            faceup(second), faceup(seen_at[other]), matched(second, seen_at[other]);
        } else {
            seen_at[other] = second;
            if (first == 1 && value <= SLIPS) faceup(1), faceup(2);
        }
    }
}"#;

/// Wastes one turn in about 4% of games for each of `slips`.
fn slipping(scratch: &Scratch, slips: u32) -> PathBuf {
    scratch.file(&format!("slips{slips}.c"), SLIPPING.replace("SLIPS", &slips.to_string()))
}

fn compare(old: impl AsRef<OsStr>, new: impl AsRef<OsStr>, options: &[&str]) -> Command {
    let mut command = judge();
    command.arg("compare").arg(old).arg(new).args(options);
    command
}

/// The comparison in the JSON report, once it is seen to agree with the exit status.
fn comparison(command: &mut Command, status: i32) -> Value {
    let mut report: Value =
        serde_json::from_str(&stdout_of(command.args(["--format", "json"]), status)).unwrap();
    assert_eq!(report["comparisons"][0]["worse"], status == 1);
    report["comparisons"][0].take()
}

fn save(scratch: &Scratch, name: &str, solution: impl AsRef<OsStr>, options: &[&str]) -> PathBuf {
    let path = scratch.path().join(name);
    judge().arg("run").arg(solution).args(options).arg("--output").arg(&path).output().unwrap();
    path
}

fn against(baseline: &Path, solution: impl AsRef<OsStr>, options: &[&str]) -> Command {
    let mut command = judge();
    command.arg("run").arg(solution).arg("--baseline").arg(baseline).args(options);
    command
}

#[test]
fn one_wasted_turn_in_4_percent_of_games_fails_and_its_replay_command_shows_it() {
    let scratch = Scratch::new();
    slipping(&scratch, 1);
    scratch.file("optimal.c", fs::read(checkout(OPTIMAL)).unwrap());
    let text = stdout_of(
        compare("optimal.c", "slips1.c", &["--games", "400"]).current_dir(scratch.path()),
        1,
    );
    assert!(text.starts_with("✗ slips1.c is worse than optimal.c: it wastes 0.100 more"), "{text}");
    assert!(text.contains("400 games would show a loss of 0.012 flips a game"), "{text}");
    let line = text.lines().find_map(|line| line.trim().strip_prefix("judge ")).unwrap();
    let replay = stdout_of(judge().args(line.split(' ')).current_dir(scratch.path()), 0);
    assert!(replay.contains("2 wasted"), "{replay}");
}

#[test]
fn an_optimal_rewrite_in_random_order_passes_the_standard_suite_and_1000_shuffles() {
    let rewrite = "solutions/memory/accepted/optimal_random_order.cpp";
    let found = comparison(&mut compare(OPTIMAL, rewrite, &[]), 0);
    assert_eq!((&found["conclusion"], &found["new"]["score"]), (&json!("no-worse"), &json!(100.0)));
    assert_eq!(
        (&found["change"]["games"], &found["change"]["new_wasted"]),
        (&json!(1128), &json!(0))
    );
}

#[test]
fn against_a_wasteful_baseline_the_test_and_the_tolerance_decide() {
    let scratch = Scratch::new();
    let [little, much] = [1, 8].map(|slips| {
        save(&scratch, &format!("{slips}.json"), slipping(&scratch, slips), &["--games", "200"])
    });
    let change = &comparison(&mut compare(&little, &much, &[]), 1)["change"];
    let [low, high] = [0, 1].map(|end| change["interval"][end].as_f64().unwrap());
    let truth = 2.0 * (7.0 / 25.0) * (48.0 / 49.0);
    assert!(0.0 < low && low < truth && truth < high, "{change}");
    comparison(&mut compare(&little, &much, &["--tolerance", "0.2"]), 1);
    comparison(&mut compare(&little, &much, &["--tolerance", "0.7"]), 0);
    assert_eq!(comparison(&mut compare(&much, &little, &[]), 0)["conclusion"], "better");
    assert_eq!(comparison(&mut compare(&much, &much, &[]), 0)["conclusion"], "no-worse");
}

#[test]
fn a_worse_verdict_fails_and_a_better_one_passes() {
    let broken = "solutions/memory/compile-error/missing_semicolon.c";
    let table = [
        (OPTIMAL, ILLEGAL, 1, "worse-verdict"),
        (ILLEGAL, TWO_PASS, 0, "better"),
        (ILLEGAL, ILLEGAL, 0, "no-worse"),
        (ILLEGAL, broken, 1, "worse-verdict"),
        (broken, broken, 1, "worse-verdict"),
    ];
    for (old, new, status, conclusion) in table {
        assert_eq!(
            comparison(&mut compare(old, new, &["--games", "5"]), status)["conclusion"],
            conclusion,
            "{old} {new}"
        );
    }
}

#[test]
fn any_lost_findpairs_case_is_a_regression_even_if_more_are_gained() {
    let [old, new] = ["any", "misses"]
        .map(|name| format!("solutions/findpairs/wrong-answer/{name}_last_pair.py"));
    let scratch = Scratch::new();
    let baseline = save(&scratch, "old.json", &old, &[]);
    let cases = &comparison(&mut compare(&baseline, &new, &[]), 1)["cases"];
    assert_eq!(
        (&cases["lost"], &cases["gained"], &cases["shortest_lost"][0]),
        (&json!(39), &json!(339), &json!("--"))
    );

    let terse = stdout_of(&mut compare(&baseline, &new, &["--feedback", "verdict"]), 1);
    assert!(terse.contains("it loses 39 cases") && !terse.contains("--case"), "{terse}");
    let unmarked = save(&scratch, "unmarked.json", &old, &["--feedback", "verdict"]);
    assert!(
        stderr_of(&mut compare(&unmarked, &baseline, &[]), 2)
            .contains("does not say which cases were right")
    );
}

#[test]
fn a_baseline_brings_its_seed_games_task_and_limits() {
    let scratch = Scratch::new();
    let solution = "solutions/ioi2010/accepted/two_pass_protocol.py";
    let options = [
        "--task",
        "ioi2010",
        "--seed",
        "18446744073709551615",
        "--games",
        "3",
        "--time-limit",
        "7",
    ];
    let baseline = save(&scratch, "base.json", solution, &options);
    let saved: Value = serde_json::from_slice(&fs::read(&baseline).unwrap()).unwrap();
    let report = json_of(&mut against(&baseline, solution, &["--format", "json"]));
    for field in ["/seed", "/plan", "/results/0/task", "/results/0/limits", "/results/0/games"] {
        assert_eq!(report.pointer(field).unwrap(), saved.pointer(field).unwrap(), "{field}");
    }
    assert_eq!(report["gates"][0]["passed"], true);
}

#[test]
fn a_baseline_of_other_games_is_refused_with_the_reason() {
    let scratch = Scratch::new();
    let baseline = save(&scratch, "base.json", OPTIMAL, &["--games", "4"]);
    let other = save(&scratch, "other.json", OPTIMAL, &["--games", "4", "--seed", "2"]);
    let findpairs = "solutions/findpairs/accepted/class_formula.py";
    let refusals = [
        (against(&baseline, OPTIMAL, &["--seed", "2"]), "it has the seed 1, not 2"),
        (
            against(&baseline, OPTIMAL, &["--games", "5"]),
            "4 shuffle games of 25 pairs, not 5 shuffle games",
        ),
        (against(&baseline, findpairs, &[]), "it is for the task memory, not findpairs"),
        (
            against(&baseline, OPTIMAL, &["--min-score", "1"]),
            "--min-score needs the standard suite",
        ),
        (
            against(&baseline, OPTIMAL, &["-o", baseline.to_str().unwrap()]),
            "one of this command's inputs",
        ),
        (
            compare(&baseline, &other, &[]),
            "other.json was made on other games: it has the seed 2, not 1",
        ),
    ];
    for (mut command, reason) in refusals {
        let message = stderr_of(&mut command, 2);
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_damaged_baseline_is_refused_with_the_reason() {
    let scratch = Scratch::new();
    let text = fs::read_to_string(save(&scratch, "base.json", OPTIMAL, &["--games", "4"])).unwrap();
    let with = |field: &str, value: Value| {
        let mut report: Value = serde_json::from_str(&text).unwrap();
        *report.pointer_mut(field).unwrap() = value;
        report.to_string()
    };
    let damages = [
        (text[..text.len() / 2].to_owned(), "EOF while parsing"),
        (String::new(), "is damaged"),
        ("[".repeat(100_000), "is damaged"),
        (with("/schema", json!(2)), "has schema 2"),
        (with("/results", json!([])), "holds no result"),
        (with("/seed", json!("9")), "had other cards"),
        (with("/plan/games", json!(5)), "it lists 4 games of 5"),
        (with("/plan/pairs", json!(0)), "a run has 1 to"),
        (with("/results/0/games/1/id", json!("shuffle-25-9")), "one played shuffle-25-9"),
        (with("/results/0/games/1/flips", json!(2)), "fewer than its par"),
        (with("/results/0/games/1/flips", json!(u64::MAX)), "cannot have taken"),
        (with("/results/0/games/1/par", Value::Null), "has no par"),
        (with("/results/0/verdict", json!("idle")), "do not bear out the verdict"),
        (with("/results/0/limits/cpu_seconds", json!(-1)), "a time limit is from"),
    ];
    for (content, reason) in damages {
        let message = stderr_of(&mut against(&scratch.file("bad.json", content), OPTIMAL, &[]), 2);
        assert!(message.contains("bad.json") && message.contains(reason), "{reason}: {message}");
    }
    let as_powershell_saves = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let bytes: Vec<u8> = as_powershell_saves.encode_utf16().flat_map(u16::to_le_bytes).collect();
    against(&scratch.file("windows.JSON", bytes), OPTIMAL, &[]).assert().success();
}

/// Never write this file again: it stands for the reports that users have stored.
#[test]
fn a_stored_report_of_schema_1_still_opens() {
    let stored = checkout(STORED);
    assert_eq!(comparison(&mut against(&stored, TWO_PASS, &[]), 0)["conclusion"], "no-worse");
    assert_eq!(
        comparison(&mut compare(&stored, ILLEGAL, &[]), 0)["old"]["verdict"],
        "illegal-move"
    );
    let findpairs = "solutions/findpairs/wrong-answer/misses_last_pair.py";
    assert_eq!(comparison(&mut compare(&stored, findpairs, &[]), 0)["cases"]["gained"], 0);
    let message = stderr_of(&mut against(&stored, OPTIMAL, &[]), 2);
    assert!(message.contains("has no result for"), "{message}");
}

/// Best play, except that it makes each miss again with the chance `1 / odds`.
fn dithering(table: &mut Table, random: &mut ChaCha8Rng, odds: u32) -> Result<(), Illegal> {
    let mut seen_at = vec![None; table.pairs() + 1];
    let mut unseen = 1..=2 * table.pairs();
    while let Some(first) = unseen.next() {
        let value = table.faceup(first)?;
        let second = seen_at[value].replace(first).or_else(|| unseen.next()).unwrap();
        let other = table.faceup(second)?;
        if other == value {
            table.matched(first, second)?;
            continue;
        }
        while random.next_u32().is_multiple_of(odds) {
            table.faceup(first).and(table.faceup(second))?;
        }
        if let Some(mate) = seen_at[other].replace(second) {
            table.take(second, mate)?;
        }
    }
    Ok(())
}

#[test]
fn a_random_strategy_against_itself_raises_at_most_12_alarms_in_500_seeds() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut alarms = |seeds: u64, new_odds: u32| {
        let is_alarm = |seed: &u64| {
            let games = Games::shuffles(25, 60).seed(*seed);
            let [old, new] = [10, new_odds]
                .map(|odds| games.play(|table| dithering(table, &mut random, odds)).unwrap());
            new.change_from(&old).is_worse()
        };
        (0..seeds).filter(is_alarm).count()
    };
    let (against_itself, against_a_worse_one) = (alarms(500, 10), alarms(20, 5));
    println!("{against_itself} false alarms");
    assert!(
        against_itself <= 12 && against_a_worse_one == 20,
        "{against_itself}, {against_a_worse_one}"
    );
}

#[test]
fn in_process_games_are_those_of_the_command_line() {
    let two_pass = |table: &mut Table| {
        let mut places = vec![Vec::new(); table.pairs()];
        for card in 1..=2 * table.pairs() {
            places[table.faceup(card)? - 1].push(card);
        }
        places.iter().try_for_each(|pair| table.take(pair[0], pair[1]))
    };
    let played = Games::shuffles(9, 20).seed(5).play(two_pass).unwrap();
    let judged = outcome(TWO_PASS, &["--pairs", "9", "--games", "20", "--seed", "5"]);
    assert_eq!(json!(played.games()), judged["games"]);
    assert_eq!(Games::ioi2010().play(two_pass).unwrap().mean_flips(), 100.0);

    let games = Games::shuffles(3, 1);
    assert!(matches!(games.play(|_| Ok(())), Err(Failed::Unfinished { pairs_left: 3, .. })));
    let ignoring_a_fault =
        games.play(|table| table.faceup(0).map(drop).or_else(|_| two_pass(table)));
    assert!(matches!(
        ignoring_a_fault,
        Err(Failed::Illegal { cause: Illegal::NoSuchCard { .. }, .. })
    ));
}

#[test]
fn the_long_check_of_memory_passes_on_a_few_games() {
    let mut check = Command::new(checkout("scripts/soak.d/many-games"));
    check.arg("200").env("JUDGE", BINARY).env_remove("GITHUB_ACTIONS").assert().success();
}
