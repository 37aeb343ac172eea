//! `judge.toml`.

use crate::support::*;
use serde_json::json;

const TWO_PASS: &str = "solutions/memory/accepted/two_pass.cpp";

#[test]
fn it_sets_the_seed_points_limits_and_feedback() {
    let scratch = Scratch::new();
    let config = "\u{feff}seed = \"18446744073709551615\"\r\nfeedback = \"Verdict\"\r\ntime-limit = 5\r\nmemory_limit = 100\r\n\
        [tasks.memory]\r\ntime-limit = 1.5\r\npoints = { finish = 0.1, bound = 0.7, scale = 0 }\r\n";
    let config = scratch.file("judge.toml", config);
    let report =
        json_of(judge().args(["run", TWO_PASS, "--format", "json", "--config"]).arg(&config));
    let result = &report["results"][0];
    assert_eq!(report["seed"], "18446744073709551615");
    assert_eq!((&result["score"], &result["max_score"]), (&json!(0.8), &json!(40.8)));
    assert_eq!(
        result["limits"],
        json!({"cpu_seconds": 1.5, "memory_mib": 100, "total_cpu_seconds": 120.0})
    );
    assert!(result["replays"].is_null() && result["waste"].is_null());

    let options =
        ["--games", "1", "--seed", "3", "--time-limit", "4", "--feedback", "full", "--config"];
    let report =
        json_of(judge().args(["run", TWO_PASS, "--format", "json"]).args(options).arg(&config));
    assert_eq!(
        (&report["seed"], &report["results"][0]["limits"]["cpu_seconds"]),
        (&json!("3"), &json!(4.0))
    );
    assert!(report["results"][0]["waste"]["reason"].is_string());
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let mistakes = [
        ("seed = 1\nsede = 2", "line 2: unknown field `sede`"),
        ("\n\nseed = -1", "line 3: a seed is a whole number"),
        ("time-limit = 0", "line 1: a time limit is from"),
        ("feedback = \"all\"", "line 1: unknown variant `all`"),
        ("seed = 1\n[tasks.chess]", "line 2: there is no task `chess`"),
        ("[tasks.memory.points]\nfinnish = 3", "memory has no group `finnish`"),
        ("[tasks.memory.points]\nfinish = -3", "points are from 0"),
        ("seed = 1\nseed", "line 2"),
    ];
    let scratch = Scratch::new();
    for (config, cause) in mistakes {
        let message = stderr_of(
            judge().args(["run", TWO_PASS, "--config"]).arg(scratch.file("judge.toml", config)),
            2,
        );
        assert!(message.contains("judge.toml") && message.contains(cause), "{config}: {message}");
    }
}

#[test]
fn it_is_never_read_from_a_submission() {
    let scratch = Scratch::new();
    scratch.file("judge.toml", "[tasks.memory.points]\nfinish = 1000");
    scratch.file("bot.cpp", std::fs::read(checkout(TWO_PASS)).unwrap());
    let report =
        json_of(judge().current_dir(scratch.path()).args(["run", ".", "--format", "json"]));
    assert_eq!(report["results"][0]["score"], 60.0);
}
