//! The validators, called as a platform calls them.

use super::{export, strand, succeed};
use crate::support::{Scratch, judge, process};
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

const GAME: &str = "dealt = \"by-position\"\ncards = \"1 2 1 2\"\n";
/// Six flips, which is par for this order.
const BEST: &str =
    "faceup 1\nfaceup 2\nfaceup 3\nfaceup 1\nmatched 3 1\nfaceup 4\nfaceup 2\nmatched 2 4";
const MISS: &str = "faceup 1\nfaceup 2\n";

/// The exit status, and the score or else the message to the team.
fn ruling(task: &str, test: &str, output: impl Into<Vec<u8>>) -> (i32, String) {
    let scratch = Scratch::new();
    let mut command = judge();
    command.args(["referee", task]).arg(scratch.file("1.in", test)).arg(scratch.path());
    let status = command.write_stdin(output).output().unwrap().status.code().unwrap();
    let read = |name| fs::read_to_string(scratch.path().join(name)).unwrap_or_default();
    (status, (read("score.txt") + &read("teammessage.txt")).trim_end().to_owned())
}

#[test]
fn a_finished_game_meets_its_goal_and_gets_its_award() {
    for (required, award, misses, expected) in [
        ("finish", "for-finishing = 30.0", 2, (42, "30")),
        ("finish", "within-bound = 20.0", 1, (42, "20")),
        ("finish", "within-bound = 20.0", 2, (42, "0")),
        ("finish", "per-flip-saved = 0.25", 0, (42, "0.5")),
        ("finish", "per-flip-saved = 0.25", 2, (42, "-0.5")),
        ("bound", "for-finishing = 1.0", 1, (42, "1")),
        (
            "bound",
            "for-finishing = 1.0",
            2,
            (43, "flip-limit: it took 10 flips, and this game allows 8"),
        ),
        ("par", "for-finishing = 1.0", 0, (42, "1")),
        (
            "par",
            "for-finishing = 1.0",
            1,
            (43, "flip-limit: it took 8 flips, and this game allows 6"),
        ),
    ] {
        let test = format!("{GAME}required = \"{required}\"\n[award]\n{award}\n");
        let (status, said) = ruling("memory", &test, MISS.repeat(misses) + BEST);
        assert_eq!((status, said.as_str()), expected, "{test}");
    }
}

#[test]
fn a_fault_is_named_as_judge_run_names_it() {
    let game = format!("{GAME}required = \"finish\"\n");
    for (task, test, output, verdict) in [
        ("memory", game.as_str(), BEST.to_uppercase().replace('\n', " \r\n\n"), ""),
        ("memory", &game, format!("{BEST}\nbye"), "protocol-error"),
        ("memory", &game, "faceup 1\nfaceup 1\n".into(), "illegal-move"),
        ("memory", &game, MISS.into(), "unfinished"),
        ("memory", &game, MISS.repeat(1000), "flip-limit"),
        ("memory", &game, " ".repeat(70_000), "output-limit"),
        ("findpairs", "A--A\n", " 2\r\n".into(), ""),
        ("findpairs", "A--A\n", "1\nbye\n".into(), "wrong-answer"),
        ("findpairs", "A--A\n", "2\n2\n".into(), "protocol-error"),
        ("findpairs", "A--A\n", String::new(), "unfinished"),
    ] {
        let (status, said) = ruling(task, test, output);
        assert_eq!(
            (status, said.split(':').next().unwrap()),
            (if verdict.is_empty() { 42 } else { 43 }, verdict)
        );
        assert!(!said.contains("A--A"), "{said}");
    }
}

#[test]
fn a_broken_test_is_never_a_verdict() {
    assert_eq!(ruling("memory", "cards = 3", BEST), (2, String::new()));
    assert_eq!(ruling("findpairs", "AAA-", "1"), (2, String::new()));
}

#[test]
fn the_input_validator_is_strict() {
    let game = format!("{GAME}required = \"finish\"\n");
    for (task, test, status) in [
        ("memory", game.clone(), 42),
        ("memory", game.replace("1 2 1 2", "1 2 1 1"), 43),
        ("memory", game.replace("1 2 1 2", "1 2 1 02"), 43),
        ("memory", format!("{game}\n[award]\nwithin-bound = nan\n"), 43),
        ("ioi2010", game, 43),
        ("findpairs", "A--A\n".into(), 42),
        ("findpairs", "A--A \n".into(), 43),
        ("findpairs", "ABC-\n".into(), 43),
    ] {
        judge().args(["referee", task]).write_stdin(test).assert().code(status);
    }
}

#[test]
fn a_solution_may_print_more_than_a_pipe_holds_before_it_reads() {
    let scratch = Scratch::new();
    let cards: Vec<String> = (2..40_002).map(|card| (card / 2).to_string()).collect();
    let test =
        format!("dealt = \"by-position\"\ncards = \"{}\"\nrequired = \"par\"\n", cards.join(" "));
    let mut command = process();
    command.args(["referee", "memory"]).arg(scratch.file("1.in", test)).arg(scratch.path());
    let mut referee = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let turn =
        |pair: u32| format!("faceup {0}\nfaceup {1}\nmatched {0} {1}\n", 2 * pair - 1, 2 * pair);
    let moves: String = (1..=20_000).map(turn).collect();
    referee.stdin.as_mut().unwrap().write_all(moves.as_bytes()).unwrap();
    let replies = std::io::read_to_string(referee.stdout.take().unwrap()).unwrap();
    assert_eq!(replies, format!("20000\n{}\n", cards.join("\n")));
    assert_eq!(referee.wait().unwrap().code(), Some(42));
}

#[test]
fn the_validator_starts_with_another_c_library_and_without_its_modes() {
    let scratch = Scratch::new();
    let package = export(&scratch, "a problem", "icpc --task findpairs --tests-per-group 2");
    let folder = package.join("input_validators/referee");
    strand(&folder.join("judge"));
    for name in ["judge", "ld.so"] {
        fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o644)).unwrap();
    }
    succeed(&mut Command::new(folder.join("build")));
    assert_cmd::Command::new(folder.join("run")).write_stdin("A--A\n").assert().code(42);

    fs::write(folder.join("judge"), "for another processor").unwrap();
    let failed = Command::new(folder.join("build")).output().unwrap();
    assert!(
        !failed.status.success() && String::from_utf8_lossy(&failed.stderr).contains("--binary")
    );
}
