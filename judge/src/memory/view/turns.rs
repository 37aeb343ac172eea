//! A game turn by turn.

use super::board::{self, Board};
use super::playback::{Playback, Print, Step};
use crate::sheet::{BOLD, DIM, Sheet, Tone, colour, paint};
use crate::text::counted;

/// A longer game is shown by its two ends and its first wasted turns.
const LONGEST_WHOLE: usize = 200;
const TURNS_AT_EACH_END: usize = 20;
const WASTED_TURNS: usize = 20;

pub fn write_start(sheet: &mut Sheet, game: &Playback) {
    sheet.line(game.summary());
    board::write_deck(sheet, game);
    sheet.gap();
}

pub fn whole(game: &Playback) -> String {
    let (sheet, mut board) = (&mut Sheet::default(), Board::of(game));
    write_start(sheet, game);
    if board.is_some() && !game.steps.is_empty() {
        sheet.line(paint(DIM, board::LEGEND));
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
    sheet.finish()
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
    write_prints(sheet, &step.prints);
    if let Some(board) = board {
        board.write(sheet, step);
    }
    if let Some(reason) = &step.reason {
        sheet.remark(Tone::Fair, reason);
    }
}

fn write_prints(sheet: &mut Sheet, prints: &[Print]) {
    let width = prints.iter().map(|print| print.when.len()).max().unwrap_or(0);
    for Print { when, text, .. } in prints {
        for (number, line) in text.lines().enumerate() {
            let label = if number == 0 { when } else { "" };
            sheet.line(format_args!("{} {line}", paint(DIM, format_args!("{label:>width$} │"))));
        }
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
    write_prints(sheet, game.last_print.as_slice());
    sheet.gap();
    game.cut_short().into_iter().chain(game.why_unmarked()).for_each(|note| sheet.line(note));
    if game.fault.is_none() {
        let tone = if game.par == Some(game.flips) { Tone::Good } else { Tone::Fair };
        sheet.margin_line(paint(
            colour(tone).bold(),
            format_args!("{} {}", tone.mark(), game.summary()),
        ));
    }
}
