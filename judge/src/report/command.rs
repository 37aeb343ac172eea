//! Commands that repeat a part of a run, ready to paste into a shell.

use crate::game::findpairs::Known;
use crate::game::{Dealer, GameId, Task};
use crate::run::{Config, DEFAULT_SEED, Outcome, Plan, Report, Settings};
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
    let name = one_line(&outcome.solution);
    let path = if name.starts_with('-') { format!("./{name}") } else { name };
    // Quoted in pieces, so that no `##` is left for a CI runner to take as a command.
    path.split_inclusive('#')
        .filter_map(|piece| shlex::try_quote(piece).ok())
        .collect::<Vec<_>>()
        .join("''")
}

fn options(outcome: &Outcome) -> String {
    let (task, limits) = (outcome.task, outcome.limits);
    let usual = Settings::new(Config::default()).limits(task);
    let options = [
        (task != Task::Memory).then(|| format!(" --task {task}")),
        (limits.cpu_seconds != usual.cpu_seconds)
            .then(|| format!(" --time-limit {}", limits.cpu_seconds)),
        (limits.memory_mib != usual.memory_mib)
            .then(|| format!(" --memory-limit {}", limits.memory_mib)),
    ];
    options.into_iter().flatten().collect()
}
