//! Commands that repeat a part of a run, ready to paste into a shell.

use crate::game::findpairs::Known;
use crate::game::{Dealer, GameId};
use crate::run::{Config, DEFAULT_SEED, Given, Outcome, Plan, Report, Settings};
use crate::text::one_line;

/// The command that plays one game of `report` again and shows it turn by turn.
pub fn repeat_command(report: &Report, outcome: &Outcome, game: GameId) -> String {
    let (solution, options) = (solution(outcome), options(outcome));
    match &report.plan {
        Plan::Deck { deck } if game.dealer == Dealer::Deck => {
            format!("judge replay {solution} --deck \"{deck}\"{options}")
        }
        _ if report.seed == DEFAULT_SEED => {
            format!("judge replay {solution} --game {game}{options}")
        }
        _ => format!("judge replay {solution} --game {game} --seed {}{options}", report.seed),
    }
}

/// The command that runs one findPairs case again.
pub fn case_command(outcome: &Outcome, known: &Known) -> String {
    format!("judge run {} --case={known}{}", solution(outcome), options(outcome))
}

/// The command that gives the reasoning for a findPairs answer.
pub(super) fn explain_command(known: &Known) -> String {
    let end_of_options = if known.as_str().starts_with('-') { "-- " } else { "" };
    format!("judge solve --explain {end_of_options}{known}")
}

fn solution(outcome: &Outcome) -> String {
    let Given { command, allow_read, .. } = &outcome.given;
    let Some(command) = command else { return path(&outcome.solution) };
    let readable = allow_read.iter().map(|name| format!(" --allow-read {}", path(name)));
    format!("--command={}{}", quoted(command), readable.collect::<String>())
}

fn options(outcome: &Outcome) -> String {
    let (given, limits) = (&outcome.given, outcome.limits);
    let usual = Settings::new(Config::default()).limits(outcome.task);
    let options = [
        given.task.map(|task| format!(" --task {task}")),
        given.form.map(|form| format!(" --form {form}")),
        given.config.as_ref().map(|file| format!(" --config {}", path(file))),
        (limits.cpu_seconds != usual.cpu_seconds)
            .then(|| format!(" --time-limit {}", limits.cpu_seconds)),
        (limits.memory_mib != usual.memory_mib)
            .then(|| format!(" --memory-limit {}", limits.memory_mib)),
    ];
    options.into_iter().flatten().collect()
}

fn path(name: &str) -> String {
    let name = one_line(name);
    quoted(&if name.starts_with('-') { format!("./{name}") } else { name })
}

/// In pieces, so that no `##` is left for a CI runner to take as a command.
fn quoted(word: &str) -> String {
    let word = one_line(word);
    let pieces = word.split_inclusive('#').filter_map(|piece| shlex::try_quote(piece).ok());
    pieces.collect::<Vec<_>>().join("''")
}
