//! Debugging one game, comparing many solutions, and tuning parameters.

mod env;
mod guide;
mod play;
mod prints;
mod ranking;
mod sanitizers;
mod tune;
mod watch;

use crate::support::{Scratch, judge};
use assert_cmd::Command;
use std::io::{BufRead, BufReader, Read};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const OPTIMAL: &str = "solutions/memory/accepted/optimal.c";
const FORGETFUL: &str = "judge/tests/fixtures/tune/forgetful.c";
/// Only so that a test that hangs ends.
const PATIENCE: Duration = Duration::from_secs(240);

/// A line as a shell would split it, run in the checkout.
fn command(line: &str) -> Command {
    let mut command = judge();
    command.args(shlex::split(line).unwrap());
    command
}

/// The same, run in `scratch`.
fn command_in(scratch: &Scratch, line: &str) -> Command {
    let mut command = command(line);
    command.current_dir(scratch.path());
    command
}

/// Text as one line, without the gutters and the breaks of a terminal's report.
fn unwrapped(text: &str) -> String {
    Vec::from_iter(text.split_whitespace().filter(|word| *word != "│")).join(" ")
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(unwrapped(text).contains(words), "no `{words}` in:\n{text}");
}

/// A process that is ended when the test is, however that ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The lines of a running process's output.
struct Listener(Receiver<String>);

impl Listener {
    fn to(output: impl Read + Send + 'static) -> Listener {
        let (sender, lines) = channel();
        let mut heard = BufReader::new(output).lines().map_while(Result::ok);
        std::thread::spawn(move || heard.try_for_each(|line| sender.send(line)));
        Listener(lines)
    }

    /// All up to and including the line that has these words.
    #[track_caller]
    fn until(&self, words: &str) -> String {
        let mut text = String::new();
        while !text.contains(words) {
            let line = self.0.recv_timeout(PATIENCE);
            text += &(line.unwrap_or_else(|_| panic!("no `{words}` in:\n{text}")) + "\n");
        }
        text
    }
}
