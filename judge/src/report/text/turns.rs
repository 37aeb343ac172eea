//! A game turn by turn.

use super::board::{self, Board};
use super::sheet::{BOLD, DIM, Sheet, colour, paint};
use crate::report::view::{self, Playback, Step, Tone};
use crate::run::Failure;
use crate::text::counted;

/// A longer game is shown by its two ends and its first wasted turns.
const LONGEST_WHOLE: usize = 200;
const TURNS_AT_EACH_END: usize = 20;
const WASTED_TURNS: usize = 20;

pub fn write(sheet: &mut Sheet, game: &Playback) {
    let mut board = Board::of(game);
    sheet.line(game.summary());
    board::write_deck(sheet, game);
    sheet.gap();
    if board.is_some() && !game.steps.is_empty() {
        sheet.line(paint(DIM, board::LEGEND));
    }
    if game.steps.iter().any(|step| step.known.is_some()) {
        sheet.line(paint(
            DIM,
            "knew: the cards in play before the turn, A for value 1 and - for never seen",
        ));
    }
    let is_shown = choice(&game.steps);
    for run in game.steps.chunk_by(|a, b| is_shown(a) == is_shown(b)) {
        if !is_shown(&run[0]) {
            write_omission(sheet, run);
        }
        for step in run {
            if is_shown(step) {
                write_turn(sheet, game, step, board.as_ref());
            }
            board.iter_mut().for_each(|board| board.play(step));
        }
    }
    write_ending(sheet, game);
}

fn choice(steps: &[Step]) -> impl Fn(&Step) -> bool {
    let wasted = steps.iter().filter(|step| step.waste > 0).take(WASTED_TURNS);
    let wasted: Vec<usize> = wasted.map(|step| step.number).collect();
    move |step| {
        steps.len() <= LONGEST_WHOLE
            || step.number <= TURNS_AT_EACH_END
            || step.number > steps.len() - TURNS_AT_EACH_END
            || wasted.contains(&step.number)
    }
}

fn write_omission(sheet: &mut Sheet, steps: &[Step]) {
    let wasted: u64 = steps.iter().map(|step| step.waste).sum();
    let (turns, flips) = (counted(steps.len(), "turn"), counted(wasted, "flip"));
    let waste = if wasted > 0 { format!(", {flips} wasted") } else { String::new() };
    sheet.gap();
    sheet.line(paint(DIM, format_args!("… {turns} left out{waste}; --format html shows them all")));
    sheet.gap();
}

fn write_turn(sheet: &mut Sheet, game: &Playback, step: &Step, board: Option<&Board>) {
    if board.is_some() {
        sheet.gap();
    }
    write_step(sheet, game, step);
    if let Some(board) = board {
        board.write(sheet, step);
    }
    if let Some(known) = &step.known {
        let answer = step.answer.map(|answer| format!(", findPairs = {answer}"));
        sheet.line(paint(DIM, format_args!("knew {known}{}", answer.unwrap_or_default())));
    }
    if let Some(reason) = &step.reason {
        sheet.remark(Tone::Fair, reason);
    }
}

/// A turn on one line.
pub fn write_step(sheet: &mut Sheet, game: &Playback, step: &Step) {
    let digits = game.steps.len().to_string().len();
    let title = paint(BOLD, format_args!("Turn {:<digits$}", step.number));
    let mut line = format!("{title}  {}", game.describe(step));
    if step.won {
        line += &paint(colour(Tone::Good), "  ✓ pair");
    }
    if step.waste > 0 {
        line += &paint(
            colour(Tone::Fair).bold(),
            format_args!("  ← {} wasted", counted(step.waste, "flip")),
        );
    }
    sheet.line(line);
}

fn write_ending(sheet: &mut Sheet, game: &Playback) {
    sheet.gap();
    if let Some(note) = game.cut_short() {
        sheet.line(note);
    }
    if let Some(fault) = &game.fault {
        write_evidence(sheet, fault.details);
        sheet.gap();
        sheet.margin_line(paint(
            colour(Tone::Bad).bold(),
            format_args!("{} {}", Tone::Bad.mark(), fault.verdict),
        ));
        sheet.remark(Tone::Bad, &fault.cause);
    } else {
        let tone = if game.par == Some(game.flips) { Tone::Good } else { Tone::Fair };
        sheet.margin_line(paint(
            colour(tone).bold(),
            format_args!("{} {}", tone.mark(), game.summary()),
        ));
    }
}

/// What the solution and its compiler wrote.
pub fn write_evidence(sheet: &mut Sheet, failure: &Failure) {
    if !failure.last_moves.is_empty() {
        let rows = failure.last_moves.iter().map(|exchange| {
            let reply = exchange.reply.as_ref().map(|reply| paint(DIM, format_args!("→ {reply}")));
            vec![format!("{} {}", paint(DIM, "│"), exchange.said), reply.unwrap_or_default()]
        });
        sheet.heading("Last moves");
        sheet.table("<<", &rows.collect::<Vec<_>>());
    }
    view::outputs(failure).for_each(|(title, output)| sheet.quote(title, output));
}
