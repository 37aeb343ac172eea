//! `judge play`.

use super::{Listener, OPTIMAL, Running, assert_says, command, command_in};
use crate::package::{CURRENT, Package, higher};
use crate::support::{BINARY, Scratch, checkout, outcome, process, stderr_of};
use std::path::Path;
use std::process::{Command, Stdio};

/// The status, the replies and the account.
fn play(mut command: assert_cmd::Command, typed: &str) -> (i32, String, String) {
    let output = command.write_stdin(typed).output().unwrap();
    let [replies, account] =
        [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), replies, account)
}

/// `judge play --pipes pipes`, once it is waiting, and what it will say.
fn waiting(scratch: &Scratch, options: &[&str]) -> (Running, Listener, Listener) {
    let mut judge = process();
    judge.current_dir(scratch.path()).args(["play", "--pipes", "pipes"]).args(options);
    let mut judge = Running(judge.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let (account, notes) = (
        Listener::to(judge.0.stdout.take().unwrap()),
        Listener::to(judge.0.stderr.take().unwrap()),
    );
    assert_says(&notes.until("Waiting"), "`run <pipes/in >pipes/out`");
    (judge, account, notes)
}

/// Runs the program under gdb, which holds it at a breakpoint for `seconds`.
fn debug(scratch: &Scratch, source: &Path, stop_at: &str, seconds: f64) -> String {
    let mut gcc = Command::new("gcc");
    assert!(
        gcc.current_dir(scratch.path())
            .args(["-g", "-o", "bot"])
            .arg(source)
            .status()
            .unwrap()
            .success()
    );
    let steps = [
        &format!("tbreak {stop_at}"),
        "run <pipes/in >pipes/out",
        &format!("shell sleep {seconds}"),
        "continue",
    ];
    let mut gdb = assert_cmd::Command::new("gdb");
    gdb.current_dir(scratch.path()).timeout(super::PATIENCE).args(["-batch", "-nx", "./bot"]);
    gdb.args(steps.iter().flat_map(|step| ["-ex", step]));
    String::from_utf8_lossy(&gdb.assert().success().get_output().stdout).into()
}

#[test]
fn it_referees_its_own_input_and_ends_with_the_flips_and_par() {
    let moves = "faceup 1\nfaceup 2\nfaceup 1\nfaceup 3\nfaceup 1\nfaceup 4\nmatched 1 4\nfaceup 2\nfaceup 3\nmatched 2 3\n";
    let (status, replies, account) = play(command("play --deck ABBA"), moves);
    assert_eq!((status, &*replies), (0, "2\n1\n2\n1\n2\n1\n1\n2\n2\n"));
    assert_eq!(account, "✓ accepted in deck-2-0: 2 pairs, 8 flips, par 6, 2 wasted\n");
    for (options, typed, cause) in [
        ("--pairs 3", "faceup 1\nfaceup 1\n", "illegal-move in shuffle-3-0: 3 pairs, 1 flip"),
        ("", "faceup 1\n", "Its output ended with 25 pairs left."),
        ("--task ioi2010", "matched 1 2\n", "protocol-error"),
        ("--case AB----", "1\n", "It answered 1 to AB----."),
    ] {
        let (status, _, account) = play(command(&format!("play {options}")), typed);
        assert_eq!(status, 1);
        assert_says(&account, cause);
    }
    assert_eq!(
        play(command("play --case AB----"), "0\n"),
        (0, "AB----\n".into(), "✓ accepted in 1 case: 1 right\n".into())
    );
}

#[test]
fn a_person_at_a_terminal_sees_the_board_and_may_slip() {
    let mut terminal = assert_cmd::Command::new("script");
    terminal
        .args(["-qec", &format!("{BINARY} play --deck ABBA"), "/dev/null"])
        .env("NO_COLOR", "1");
    terminal.timeout(super::PATIENCE);
    let (status, screen, _) =
        play(terminal, "1\n1\nwhat\n2\n3 2\nfaceup 4\nfaceup 1\nmatched 4 1\n");
    assert_eq!(status, 0, "{screen}");
    for words in [
        "card 1 shows 1 1 2 3 4 [1] · · · 1 flip, 2 pairs left",
        "card 1 is already face up",
        "✓ pair 1 2 3 4 1 ✓ ✓ · 4 flips, 1 pair left",
        "✓ accepted in deck-2-0: 2 pairs, 6 flips, par 6, none wasted",
    ] {
        assert_says(&screen, words);
    }
}

#[test]
fn a_program_under_gdb_plays_through_the_pipes_the_game_that_run_deals() {
    let (scratch, game) = (Scratch::new(), ["--game", "shuffle-25-7", "--seed", "9"]);
    let (mut judge, account, _notes) = waiting(&scratch, &game);
    let session = debug(&scratch, &checkout(OPTIMAL), "fflush", 0.5);
    assert!(
        session.contains("Temporary breakpoint 1, ") && session.contains("exited normally"),
        "{session}"
    );
    let flips = &outcome(OPTIMAL, &game)["games"][0]["flips"];
    assert_says(
        &account.until("accepted"),
        &format!("25 pairs, {flips} flips, par {flips}, none wasted"),
    );
    assert!(judge.0.wait().unwrap().success());
}

#[test]
fn a_packages_validator_waits_for_a_debugger_past_all_its_limits() {
    let package = Package::bare(
        "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.1, validation_time: 1}\n",
    );
    package.test("secret/1", "731", "");
    package.file(
        "output_validator/referee.c",
        std::fs::read(higher().join("output_validator/referee.c")).unwrap(),
    );
    let (mut judge, account, _notes) = waiting(&package.scratch, &["--task", "sum"]);
    debug(&package.scratch, &higher().join("submissions/accepted/halve.c"), "fflush", 2.0);
    assert_says(&account.until("accepted"), "✓ accepted in secret/1");
    assert!(judge.0.wait().unwrap().success());
    let (status, replies, account) = play(package.judge("play --task sum"), "500\n5000\n");
    assert_eq!((status, &*replies), (1, "higher\n"));
    assert_says(&account, "the guess is out of range");
}

#[test]
fn a_batch_test_is_given_whole_and_its_output_judged() {
    let package = Package::sum(CURRENT);
    assert_eq!(
        play(package.judge("play --task sum"), "3\n"),
        (0, "1 2\n".into(), "✓ accepted in sample/1\n".into())
    );
    assert_eq!(play(package.judge("play --task sum --game secret/3"), "3\n").0, 1);
    let scored = Package::template("scored", 1);
    let (status, input, account) = play(scored.judge("play --task sum --game seeded/4"), "1\n1\n");
    assert_eq!((status, input.lines().count()), (0, 41));
    assert_says(&account, "points. Its packing has");
}

#[test]
fn each_pass_takes_the_pipes_anew_in_either_order() {
    let package = Package::bare(&format!("{CURRENT}type: multi-pass\n"));
    package.test("secret/1", "first", "");
    package.validator("said = input()\nif said == 'first': tell('nextpass.in', 'second\\n')\nsys.exit(42 if said == given.strip() else 43)");
    assert_says(&stderr_of(&mut package.judge("play --task sum"), 2), "needs --pipes");
    let (mut judge, account, notes) = waiting(&package.scratch, &["--task", "sum"]);
    let echo = |joined: &str| {
        let mut shell = assert_cmd::Command::new("sh");
        shell.current_dir(package.scratch.path()).timeout(super::PATIENCE);
        shell.args(["-c", &format!("cat {joined}")]).assert().success();
    };
    echo("<pipes/in >pipes/out");
    notes.until("Pass 2: start the program again.");
    echo(">pipes/out <pipes/in");
    account.until("✓ accepted in secret/1");
    assert!(judge.0.wait().unwrap().success());
}

#[test]
fn a_file_is_never_replaced_by_a_pipe() {
    let scratch = Scratch::new();
    let file = scratch.file("pipes/out", "mine");
    assert_says(
        &stderr_of(&mut command_in(&scratch, "play --pipes pipes"), 2),
        "pipes/out is there already",
    );
    assert_eq!(std::fs::read_to_string(file).unwrap(), "mine");
}
