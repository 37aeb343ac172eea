//! What the text and the pages both say, worked out once.

mod history;
mod safe;
mod standings;

pub use history::{History, latest};
pub use safe::{lessons, safe_copy, safe_for_replay, safe_results};
pub use standings::Standings;

use crate::compile::Variables;
use crate::problem::{Failure, Group, Outcome, Verdict, round_down};
use crate::run::Report;
use crate::sheet::Tone;
use crate::text::{one_line, shortened};

/// A score with at most two decimals, rounded down: `100`, `87.5`, `99.99`.
pub fn points(score: f64) -> String {
    if score.is_finite() { round_down(score).to_string() } else { "?".into() }
}

impl Tone {
    pub fn of_verdict(outcome: &Outcome) -> Tone {
        if outcome.verdict == Verdict::Accepted { Tone::Good } else { Tone::Bad }
    }

    pub fn of_score(outcome: &Outcome) -> Tone {
        match (Tone::of_verdict(outcome), outcome.score) {
            (Tone::Good, Some(score))
                if score < outcome.max_score && outcome.max_score.is_finite() =>
            {
                Tone::Fair
            }
            (tone, _) => tone,
        }
    }

    pub fn of_group(group: &Group) -> Tone {
        let is_unbounded = group.max_score.is_infinite() && group.total.is_some();
        if (group.score >= group.max_score || is_unbounded) && group.passed == group.total {
            Tone::Good
        } else if group.score > 0.0 {
            Tone::Fair
        } else {
            Tone::Bad
        }
    }
}

/// `12.5 / 40`, or `12.5 / ?` where no maximum is known.
pub fn out_of(score: f64, max_score: f64) -> String {
    format!("{} / {}", points(score), points(max_score))
}

/// `task · cpp · function form · K=3`.
pub fn kind(outcome: &Outcome) -> String {
    const LONGEST: usize = 400;
    let Outcome { task, language, form, given, .. } = outcome;
    let mut parts = vec![task.clone(), language.clone(), format!("{form} form")];
    parts.extend(given.sanitize.then(|| "with sanitizers".into()));
    parts.extend((!given.env.is_empty()).then(|| shortened(&assignments(&given.env), LONGEST)));
    parts.join(" · ")
}

/// `K=3 P=0.5`.
pub fn assignments(variables: &Variables) -> String {
    let each = variables.iter().map(|(name, value)| format!("{name}={value}"));
    one_line(Vec::from_iter(each).join(" "))
}

/// The time taken, and the most that was used of each limit.
pub fn usage(outcome: &Outcome) -> [String; 2] {
    let (timing, limits) = (outcome.timing, outcome.limits);
    // The total is worth a mention only when it is in sight.
    let total = limits.total_cpu_seconds.filter(|limit| timing.total_cpu_seconds > limit / 4.0);
    let total =
        total.map(|limit| format!(" In all: {:.2} s of {limit} s.", timing.total_cpu_seconds));
    let (total, cpu, cpu_seconds) =
        (total.unwrap_or_default(), timing.cpu_seconds, limits.cpu_seconds);
    let memory = format!("{:.1} MiB of {} MiB", timing.peak_memory_mib, limits.memory_mib);
    [
        format!("Built in {:.2} s, ran in {:.2} s.", timing.build_seconds, timing.play_seconds),
        format!("Peak use: {cpu:.2} s of {cpu_seconds} s CPU time, {memory}.{total}"),
    ]
}

/// What the compiler and the solution wrote, each under its title.
pub fn outputs(failure: &Failure) -> impl Iterator<Item = (&str, &String)> {
    let both = [("Compiler messages", &failure.diagnostics), ("Standard error", &failure.stderr)];
    both.into_iter().filter(|(_, output)| !output.is_empty())
}

/// The seed and the protection in force.
pub fn conditions(report: &Report) -> String {
    format!("Seed {}. Sandbox: {}.", report.seed, one_line(&report.sandbox))
}
