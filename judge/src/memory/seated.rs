//! Referees a player that the judge did not start.

use super::by_hand;
use super::choice::Choice;
use super::dialogue::Dialogue;
use super::game::Rules;
use super::games::planned;
use super::questions::Questions;
use crate::error::Result;
use crate::problem::{Progress, Ruling, Seat, Verdict};
use crate::text::{counted, number};

pub fn play(
    rules: Rules,
    choice: &Choice,
    seed: u64,
    seat: &Seat,
    progress: &dyn Progress,
) -> Result<Ruling> {
    let id = planned(rules, choice)[0];
    let mut dialogue = Dialogue::new(rules, choice.deal(id, seed)?);
    let fault = match seat.is_person() {
        true => by_hand::play(&mut dialogue, progress)?,
        false => seat.hold(&mut dialogue)?,
    };
    let game = dialogue.referee();
    let result = match game.par() {
        Some(par) if par >= game.flips() => format!(", par {}, none wasted", number(par)),
        Some(par) => format!(", par {}, {} wasted", number(par), number(game.flips() - par)),
        None => String::new(),
    };
    let (pairs, flips) = (counted(game.pairs(), "pair"), counted(game.flips(), "flip"));
    Ok(Ruling { test: id.to_string(), fault, summary: format!("{pairs}, {flips}{result}") })
}

pub fn ask(choice: &Choice, seat: &Seat, progress: &dyn Progress) -> Result<Ruling> {
    let Choice::Cases { cases } = choice else {
        return refuse!("findpairs has cases, not games: choose them with --testdata or --case");
    };
    if seat.is_person() {
        progress.note("Type the answer to each case, one on a line. Ctrl-D gives up.");
    }
    let mut questions = Questions::new(cases);
    let fault = seat.hold(&mut questions)?;
    let answered = || cases.iter().zip(questions.answers());
    let wrong = answered().find(|(case, given)| case.answer != **given).map(|(case, given)| {
        let why = case.known.class().explain();
        Verdict::WrongAnswer.because(format!("it answered {given} to {}. {why}", case.known))
    });
    let right = answered().filter(|(case, given)| case.answer == **given).count();
    let (test, summary) = (counted(cases.len(), "case"), format!("{} right", number(right)));
    Ok(Ruling { test, fault: wrong.or(fault), summary })
}
