//! The CI guide's way from a failed gate to the line runs, and prints what it shows.

use super::{Listener, PATIENCE, Running};
use crate::readme::pattern;
use crate::support::{Scratch, checkout, process};
use std::fs;
use std::process::{Command, Stdio};

#[test]
fn its_commands_lead_to_the_turn_and_the_line() {
    let scratch = Scratch::new();
    let new = fs::read_to_string(checkout("judge/tests/fixtures/guide/new.c")).unwrap();
    scratch.file("old.c", new.replace("mate > 1", "mate > 0"));
    scratch.file("crash.c", new.replace("seen_at[10001]", "*seen_at"));
    scratch.file("new.c", new);
    let guide = fs::read_to_string(checkout("docs/ci.md")).unwrap();
    let blocks = guide.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let steps = Vec::from_iter(blocks.flat_map(|block| block.split("\n$ ").skip(1)));
    assert_eq!(steps.len(), 6);

    let mut in_background = Vec::new();
    for step in steps {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let words = shlex::split(line.trim_end_matches('&')).unwrap();
        let mut command = if words[0] == "judge" { process() } else { Command::new(&words[0]) };
        command.args(&words[1..]).current_dir(scratch.path());
        let printed = if line.ends_with('&') {
            let mut judge =
                Running(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
            let said = Listener::to(judge.0.stderr.take().unwrap()).until("\n");
            in_background.push(judge);
            said
        } else {
            let output = assert_cmd::Command::from_std(command).timeout(PATIENCE).output().unwrap();
            String::from_utf8(output.stdout).unwrap()
        };
        assert!(pattern(shown).is_match(&printed), "{line} printed\n{printed}");
    }
}
