//! The package's two validators. The platform runs the solution, and judges its limits and its exit.

use super::game_test::GameTest;
use super::pipes::Pipes;
use crate::error::{Blame, Result};
use crate::file::write_whole;
use crate::game::findpairs::Known;
use crate::game::{Rules, Task};
use crate::run::{Case, Conversation, Dialogue, Fault, Questions, Verdict};
use crate::sandbox::MAX_LINE_BYTES;
use crate::text::{self, counted, path_name};
use std::fmt::Write;
use std::io::{self, Read};
use std::path::Path;

/// Room for a deck of the largest size.
const MAX_INPUT_BYTES: u64 = 16 << 20;

/// Says why the test on standard input is not valid, if it is not. Stray white space counts.
pub fn check_input(task: Task) -> Result<Result<(), String>> {
    let mut bytes = Vec::new();
    let read = io::stdin().take(MAX_INPUT_BYTES).read_to_end(&mut bytes);
    read.blame_host("cannot read standard input")?;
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
    let ruling = match task.rules() {
        Some(rules) => play(rules, &GameTest::parse(&input, rules).blame_input(name)?),
        None => ask(input.trim().parse::<Known>().blame_input(name)?.into()),
    };
    let Ruling { outcome, details } = ruling.blame_host("cannot talk to the solution")?;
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
    Ok(outcome.is_ok())
}

fn play(rules: Rules, test: &GameTest) -> io::Result<Ruling> {
    let mut dialogue = Dialogue::new(rules, test.deal());
    let heard = hold(&mut dialogue, Pipes::interactive()?)?;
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

fn ask(case: Case) -> io::Result<Ruling> {
    let mut question = Questions::new(std::slice::from_ref(&case));
    let mut heard = hold(&mut question, Pipes::read_only())?;
    let mut details = format!("the answer to {} is {}\n", case.known, case.answer);
    if let Some(given) = question.answers().first().filter(|given| **given != case.answer) {
        heard = Err(Verdict::WrongAnswer.because(format!("it answered {given}")));
        let _ = writeln!(details, "{}", case.known.class().explain());
    }
    Ok(Ruling { outcome: heard.map(|()| None), details })
}

/// Returns at the first fault with both pipes open: a platform blames whoever stops first.
fn hold(talk: &mut impl Conversation, mut pipes: Pipes) -> io::Result<Result<(), Fault>> {
    pipes.say(&talk.opening());
    while let Some(line) = pipes.hear()? {
        if line.len() > MAX_LINE_BYTES {
            return Ok(Err(Fault::line_too_long()));
        }
        match talk.hear(line) {
            Ok(Some(reply)) => pipes.say(reply),
            Ok(None) => {}
            Err(fault) => return Ok(Err(fault)),
        }
        if talk.is_over() {
            pipes.close();
        }
    }
    let unfinished = |owed| Verdict::Unfinished.because(format!("its output ended with {owed}"));
    Ok(talk.owed().map(unfinished).map_or(Ok(()), Err))
}
