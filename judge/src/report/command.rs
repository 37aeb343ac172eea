//! Commands that repeat a part of a run, ready to paste into a shell.

use crate::catalog;
use crate::compile::Variables;
use crate::problem::{Given, Limits, Outcome};
use crate::run::Report;
use crate::text::{one_line, shell_word};

/// The command that judges one test of `report` again, if its problem is at hand.
pub fn repeat_command(report: &Report, outcome: &Outcome, selector: &str) -> Option<String> {
    let task = catalog::of(outcome)?;
    let (verb, test) = task.repeat(&report.plan, report.seed, selector)?;
    Some(format!("judge {verb} {} {test}{}", solution(outcome), options(outcome, task.limits())))
}

/// The command that judges the same solution on its standard plan.
pub fn run_command(outcome: &Outcome) -> Option<String> {
    let usual = catalog::of(outcome)?.limits();
    Some(format!("judge run {}{}", solution(outcome), options(outcome, usual)))
}

fn solution(outcome: &Outcome) -> String {
    let Given { command, allow_read, .. } = &outcome.given;
    let Some(command) = command else { return path(&outcome.solution) };
    let readable = allow_read.iter().map(|name| format!(" --allow-read {}", path(name)));
    format!("--command={}{}", shell_word(command), readable.collect::<String>())
}

fn options(outcome: &Outcome, usual: Limits) -> String {
    let (given, limits) = (&outcome.given, outcome.limits);
    let options = [
        given.task.as_ref().map(|task| format!(" --task {}", path(task))),
        given.form.map(|form| format!(" --form {form}")),
        given.config.as_ref().map(|file| format!(" --config {}", path(file))),
        (limits.cpu_seconds != usual.cpu_seconds)
            .then(|| format!(" --time-limit {}", limits.cpu_seconds)),
        (limits.memory_mib != usual.memory_mib)
            .then(|| format!(" --memory-limit {}", limits.memory_mib)),
        given.sanitize.then(|| " --sanitize".into()),
    ];
    options.into_iter().flatten().collect::<String>() + &env_options(&given.env)
}

fn env_options(variables: &Variables) -> String {
    let option = |(name, value): (&String, &String)| {
        let is_plain =
            |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
        match is_plain(name) && is_plain(value) {
            true => format!(" --env {name}={value}"),
            false => format!(" --env {}", shell_word(&format!("{name}={value}"))),
        }
    };
    variables.iter().map(option).collect()
}

fn path(name: &str) -> String {
    let name = one_line(name);
    shell_word(&if name.starts_with('-') { format!("./{name}") } else { name })
}
