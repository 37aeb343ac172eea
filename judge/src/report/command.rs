//! Commands that repeat a part of a run, ready to paste into a shell.

use crate::catalog;
use crate::problem::{Given, Limits, Outcome};
use crate::run::Report;
use crate::text::one_line;

/// The command that judges one test of `report` again, if its problem is at hand.
pub fn repeat_command(report: &Report, outcome: &Outcome, selector: &str) -> Option<String> {
    let task = catalog::find(&outcome.task)?;
    let (verb, test) = task.repeat(&report.plan, report.seed, selector)?;
    Some(format!("judge {verb} {} {test}{}", solution(outcome), options(outcome, task.limits())))
}

fn solution(outcome: &Outcome) -> String {
    let Given { command, allow_read, .. } = &outcome.given;
    let Some(command) = command else { return path(&outcome.solution) };
    let readable = allow_read.iter().map(|name| format!(" --allow-read {}", path(name)));
    format!("--command={}{}", quoted(command), readable.collect::<String>())
}

fn options(outcome: &Outcome, usual: Limits) -> String {
    let (given, limits) = (&outcome.given, outcome.limits);
    let options = [
        given.task.as_ref().map(|task| format!(" --task {}", quoted(task))),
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
