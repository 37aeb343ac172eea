//! `judge tune`. `scripts/soak tune` has the checks over 20 seeds.

use super::{FORGETFUL, Listener, OPTIMAL, Running, assert_says, command, command_in};
use crate::browser::Browser;
use crate::package::{CURRENT, Package};
use crate::support::{Scratch, checkout, json_of, process, stderr_of, stdout_of};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use std::process::Stdio;

const ENDLESS: &str = "--param K=1..8 --param P=1..8 --games 1000000 --format json";

fn tuning(options: &str) -> Value {
    json_of(&mut command(&format!("tune {FORGETFUL} {options} --format json")))
}

#[test]
fn it_finds_the_best_of_a_grid_with_a_quarter_of_the_games_and_plots_each_parameter() {
    let scratch = Scratch::new();
    let line = "tune --param K=-1..20:3 --param P=0,3,6,9,12,15,18,21 --games 128 \
        --also json=all.json --also html=all.html --also csv=all.csv";
    let output =
        command_in(&scratch, line).arg(checkout(FORGETFUL)).assert().success().get_output().clone();
    let [text, progress] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(
        text.starts_with("✓ K=5 P=3 wins\n") && progress.starts_with("Round 1: "),
        "{text}{progress}"
    );
    assert_says(&text, "On 128 fresh games, which had no part in its choice");
    assert_says(&text, "forgetful.c --env K=5 --env P=3");
    let read = |name| std::fs::read_to_string(scratch.path().join(name)).unwrap();
    let all: Value = serde_json::from_str(&read("all.json")).unwrap();
    assert_eq!((&all["best"], &all["winner"]), (&json!({"K": "5", "P": "3"}), &json!(true)));
    assert!(all["games"].as_u64().unwrap() <= 64 * 128 / 4);
    assert_ne!(all["figure"]["mean"], all["settings"][0]["mean"]);
    assert!(read("all.csv").lines().count() == 65 && read("all.csv").contains("\n5,3,best,"));

    let browser = Browser::start();
    browser.open_file(&scratch.path().join("all.html"));
    assert_eq!(
        [".chart", ".chart .mark", ".chart .mark.good", "tbody tr"].map(|it| browser.count(it)),
        [2, 128, 2, 64]
    );
    browser.resize(360, 700);
    assert!(browser.fits_width() && browser.complaints().is_empty());
}

#[test]
fn a_seed_gives_one_result_for_any_number_of_jobs_and_a_vast_space_is_sampled() {
    let with = |options: &str| {
        let mut found = tuning(&format!(
            "--param K=1..9 --param P=1..5 --param X=0..999999999 --settings 6 --games 24 {options}"
        ));
        found["seconds"].take();
        found
    };
    let alone = with("--jobs 1");
    assert_eq!(
        (alone["settings"].as_array().unwrap().len(), &alone["space"]),
        (6, &json!(45_000_000_000_u64))
    );
    assert_eq!(alone, with("--jobs 5"));
    assert_ne!(alone["settings"], with("--seed 2")["settings"]);
}

#[test]
fn equals_have_no_winner_and_a_parameter_that_is_never_read_is_named() {
    for seed in 1..=3 {
        let found = tuning(&format!("--param K=1..4 --env ALIKE=1 --games 32 --seed {seed}"));
        assert_eq!(
            (&found["conclusion"], &found["without_effect"]),
            (&json!("no-clear-winner"), &json!([]))
        );
    }
    let found = tuning("--param K=1,5 --param TYPO=1,2 --games 16");
    assert_eq!((&found["winner"], &found["without_effect"]), (&json!(false), &json!(["TYPO"])));
}

#[test]
fn a_setting_that_fails_is_dropped_with_a_command_that_shows_why() {
    let scratch = Scratch::new();
    let source = "import os\ndef play(n):\n    where = {}\n    for card in range(1, 2 * n + 1):\n        \
        where.setdefault(faceup(card), []).append(card)\n    for a, b in list(where.values())[:int(os.environ['K'])]:\n        \
        faceup(a), faceup(b), matched(a, b)\n";
    scratch.file("bot.py", source);
    let found = json_of(&mut command_in(
        &scratch,
        "tune bot.py --param K=2..3 --pairs 3 --games 8 --format json",
    ));
    assert_eq!((&found["best"]["K"], &found["conclusion"]), (&json!("3"), &json!("only-one")));
    let repeat =
        found["settings"][1]["failure"]["repeat"].as_str().unwrap().strip_prefix("judge ").unwrap();
    assert_says(&stdout_of(&mut command_in(&scratch, repeat), 1), "It exited with 1 pair left");
    assert_says(
        &stdout_of(&mut command_in(&scratch, "tune bot.py --param K=1,2"), 1),
        "No setting has passed",
    );
    scratch.file("bot.py", "def play(n:");
    assert_says(
        &stderr_of(&mut command_in(&scratch, "tune bot.py --param K=1,2"), 1),
        "compile-error",
    );
}

#[test]
fn the_solution_is_built_once() {
    let scratch = Scratch::new();
    // Each build stamps its own program, which then fails and tells its stamp.
    let build = r#"["/bin/sh", "-c", "printf 'read n; echo %s' $(date +%N) >stamped"]"#;
    let row = format!(
        "[languages.x]\nextensions = [\"x\"]\ncompile = [{build}]\nrun = [\"/bin/sh\", \"stamped\"]"
    );
    scratch.file("judge.toml", row);
    scratch.file("bot.x", scratch.path().to_str().unwrap());
    let found = json_of(&mut command_in(
        &scratch,
        "tune bot.x --config judge.toml --param K=1..6 --jobs 4 --format json",
    ));
    let messages = Vec::from_iter(
        found["settings"].as_array().unwrap().iter().map(|it| &it["failure"]["message"]),
    );
    assert_says(messages[0].as_str().unwrap(), "is not a move");
    assert_eq!(messages, [messages[0]; 6]);
}

#[test]
fn it_tunes_on_a_packages_seeded_tests() {
    let package = Package::template("scored", 1);
    let packer = std::fs::read_to_string(checkout("judge/tests/fixtures/tune/packer.c")).unwrap();
    let packer = packer.replace("    qsort(", "    if (p > 4) *(volatile int *)0 = 1;\n    qsort(");
    let mut tune = package.command("tune", "packer.c", &packer);
    let found =
        json_of(tune.args("--param P=0,4,5,6 --env K=0 --games 16 --format json".split(' ')));
    // A crash is played again while the other settings are still reading the same tests.
    assert_says(found["settings"][3]["failure"]["message"].as_str().unwrap(), "At `packer.c:28`");
    assert_eq!(
        (&found["best"]["P"], &found["winner"], &found["yardstick"]),
        (&json!("4"), &json!(true), &json!("score"))
    );
}

#[test]
fn without_a_generator_half_of_the_tests_are_held_back_and_a_cost_is_lowered() {
    let package = Package::bare(
        "limits: {time_limit: 2}\ntype: scoring\nvalidation: custom score\ngrading: {objective: min}",
    );
    (10..26).for_each(|cost| _ = package.test(&format!("secret/{cost}"), &cost.to_string(), ""));
    let validator =
        [crate::package::VALIDATOR, "tell('score.txt', input()); sys.exit(42)"].concat();
    package.file("output_validators/cost.py", validator);
    let source = "import os\nprint(int(input()) + abs(int(os.environ['K']) - 2))";
    let found = json_of(
        package.command("tune", "bot.py", source).args(["--param=K=1..3", "--format=json"]),
    );
    assert_eq!(
        (&found["best"]["K"], &found["held_back"], &found["winner"]),
        (&json!("2"), &json!(true), &json!(true))
    );
    assert_eq!(
        (&found["settings"][0]["mean"], &found["figure"]["mean"]),
        (&json!(17.0), &json!(18.0))
    );

    let sum = Package::sum(CURRENT);
    let source = "import os\nprint(sum(map(int, input().split())) % int(os.environ['M']))";
    let text = stdout_of(sum.command("tune", "bot.py", source).arg("--param=M=100,1000000000"), 0);
    assert_says(&text, "M=1000000000 is the only setting that passed");
}

#[test]
fn the_budget_or_ctrl_c_ends_it_with_the_best_so_far() {
    let mut judge = process();
    judge.args([
        "tune",
        FORGETFUL,
        "--param=K=1..3",
        "--env=ALIKE=1",
        "--games=1000",
        "--format=json",
    ]);
    let mut judge = Running(judge.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let notes = Listener::to(judge.0.stderr.take().unwrap());
    notes.until("Round 1: ");
    kill_process(Pid::from_child(&judge.0), Signal::INT).unwrap();
    let found: Value = serde_json::from_reader(judge.0.stdout.take().unwrap()).unwrap();
    assert!(judge.0.wait().unwrap().success() && found["best"]["K"].is_string());
    assert_eq!(
        (&found["stopped"], &found["conclusion"], &found["figure"]),
        (&json!("interrupt"), &json!("unconfirmed"), &json!(null))
    );

    // This would take hours if nothing stopped it.
    let found = json_of(&mut command(&format!("tune {FORGETFUL} {ENDLESS} --budget 3s")));
    assert_eq!(found["stopped"], "budget");
}

#[test]
fn bad_options_are_refused_before_any_game() {
    for (options, cause) in [
        ("--param K=5..1", "write the lower end first"),
        ("--param K=1,2 --param K=3", "--param K is given twice"),
        ("--param K=1,2 --env K=3", "both --param and --env"),
        ("--param K=1,2 --budget soon", "such as 90s"),
        ("--param K=1,2 --format junit", "text, json, html and csv"),
    ] {
        assert_says(&stderr_of(&mut command(&format!("tune {OPTIMAL} {options}")), 2), cause);
    }
}
