//! The package's two validators. The platform runs the solution, and judges its limits and its exit.

use super::game_test::GameTest;
use crate::error::{Blame, Result};
use crate::file::{read_just_past, write_whole};
use crate::memory::game::findpairs::Known;
use crate::memory::game::{Rules, Task};
use crate::memory::{Case, dialogue::Dialogue, questions::Questions};
use crate::problem::{Fault, Verdict, hold_to_the_end};
use crate::sandbox::Lines;
use crate::text::{self, counted, path_name};
use rustix::event::Timespec;
use std::fmt::Write;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::Path;

/// Room for a deck of the largest size.
const MAX_INPUT_BYTES: u64 = 16 << 20;
/// How long a solution may stay silent after the game before its output counts as ended. Kattis
/// holds its input open until the referee exits, so one that reads to the end would wait for ever.
const LAST_WORDS: Timespec = Timespec { tv_sec: 0, tv_nsec: 200_000_000 };

/// Says why the test on standard input is not valid, if it is not. Stray white space counts.
pub fn check_input(task: Task) -> Result<Result<(), String>> {
    let bytes =
        read_just_past(MAX_INPUT_BYTES, io::stdin()).blame_host("cannot read standard input")?;
    let input = text::decode(&bytes);
    let exact = match task.rules() {
        Some(rules) => GameTest::parse(&input, rules).map(|test| test.to_string()),
        None => input.trim().parse::<Known>().map(|known| format!("{known}\n")),
    };
    Ok(exact.and_then(|exact| match exact.as_bytes() == bytes {
        true => Ok(()),
        false => Err(format!("it must be written exactly as:\n{exact}")),
    }))
}

struct Ruling {
    /// The points, or the cause of a rejection, which a team may see.
    outcome: Result<Option<f64>, Fault>,
    /// For the jury alone.
    details: String,
}

/// Judges the solution on standard input and output, writes the feedback files, and says
/// whether it is accepted.
pub fn judge_output(task: Task, input: &Path, feedback: &Path) -> Result<bool> {
    let (name, input) = (path_name(input), text::read(input, MAX_INPUT_BYTES)?);
    let mut lines = join(task.rules().is_some()).blame_host("cannot talk to the solution")?;
    let Ruling { outcome, details } = match task.rules() {
        Some(rules) => play(rules, &GameTest::parse(&input, rules).blame_input(name)?, &mut lines)?,
        None => ask(input.trim().parse::<Known>().blame_input(name)?.into(), &mut lines)?,
    };
    let leave =
        |file, text: &str| write_whole(&feedback.join(file), |out| out.write_all(text.as_bytes()));
    let mut summary = String::new();
    match &outcome {
        Ok(None) => {}
        Ok(Some(points)) => leave("score.txt", &format!("{points}\n"))?,
        Err(Fault { verdict, message, .. }) => {
            summary = format!("{verdict}: {message}\n");
            leave("teammessage.txt", &summary)?;
        }
    }
    leave("judgemessage.txt", &(summary + &details))?;
    // Only the exit closes the pipes: a platform blames whoever stops first.
    std::mem::forget(lines);
    Ok(outcome.is_ok())
}

fn play(rules: Rules, test: &GameTest, lines: &mut Lines) -> Result<Ruling> {
    let mut dialogue = Dialogue::new(rules, test.deal());
    let heard = hold_to_the_end(&mut dialogue, lines)?;
    let game = dialogue.referee();
    let mut details =
        format!("{} with {}", counted(game.flips(), "flip"), counted(game.pairs(), "pair"));
    details.extend(game.par().map(|par| format!(", par {par}")));
    for exchange in dialogue.last_moves().into_iter().filter(|_| heard.is_err()) {
        let _ = write!(details, "\n> {}", exchange.said);
        details.extend(exchange.reply.map(|reply| format!("\n< {reply}")));
    }
    let too_many = |message| Verdict::FlipLimit.because(message);
    Ok(Ruling {
        outcome: heard.and_then(|()| test.assess(game).map_err(too_many)),
        details: details + "\n",
    })
}

fn ask(case: Case, lines: &mut Lines) -> Result<Ruling> {
    let mut question = Questions::new(std::slice::from_ref(&case));
    let mut heard = hold_to_the_end(&mut question, lines)?;
    let mut details = format!("the answer to {} is {}\n", case.known, case.answer);
    if let Some(given) = question.answers().first().filter(|given| **given != case.answer) {
        heard = Err(Verdict::WrongAnswer.because(format!("it answered {given}")));
        let _ = writeln!(details, "{}", case.known.class().explain());
    }
    Ok(Ruling { outcome: heard.map(|()| None), details })
}

/// The referee's standard input and output, which the platform joins to the solution.
fn join(is_interactive: bool) -> io::Result<Lines> {
    let replies = is_interactive.then(|| io::stdout().as_fd().try_clone_to_owned()).transpose()?;
    rustix::stdio::dup2_stdout(File::options().write(true).open("/dev/null")?)?;
    let mut lines = Lines::new(replies, io::stdin().as_fd().try_clone_to_owned()?)?;
    lines.patience = is_interactive.then_some(LAST_WORDS);
    Ok(lines)
}
