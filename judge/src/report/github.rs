//! Workflow commands for GitHub Actions.

use super::view::out_of;
use super::{Gate, account, verdict_line};
use crate::problem::Verdict;
use crate::run::Report;
use crate::sheet::Tone;
use crate::text::{defused, printable};
use std::path::Path;

/// An error for each failed solution and gate, and a warning for lost points.
///
/// `file_of` gives a solution's path in the repository, if it has one.
pub fn annotations(
    report: &Report,
    gates: &[Gate],
    file_of: impl Fn(&str) -> Option<String>,
) -> String {
    let mut commands = String::new();
    for (index, outcome) in report.results.iter().enumerate() {
        let file = file_of(&outcome.solution);
        let mut annotate = |level, title: &str, message: &str, line: Option<u32>| {
            let properties = [
                file.as_deref().map(|file| format!("file={}", property(file))),
                line.map(|line| format!("line={line}")),
                Some(format!("title={}", property(&format!("{}: {title}", outcome.solution)))),
            ];
            let properties: Vec<String> = properties.into_iter().flatten().collect();
            commands +=
                &format!("::{level} {}::{}\n", properties.join(","), data(message.trim_end()));
        };
        if outcome.verdict != Verdict::Accepted {
            let diagnostics = outcome.failure.as_ref().map(|failure| failure.diagnostics.as_str());
            let line =
                file.as_deref().zip(diagnostics).and_then(|(file, text)| line_of_error(file, text));
            let finding = outcome.failure.as_ref().and_then(|failure| failure.sanitizer.as_ref());
            let is_here =
                |name: &str| file.as_ref().is_some_and(|it| Path::new(it).ends_with(name));
            let line = line.or(finding.filter(|it| is_here(&it.file)).map(|it| it.line));
            let message = format!("{}\n\n{}", verdict_line(outcome), account(report, outcome));
            annotate("error", &outcome.verdict.to_string(), &message, line);
        } else if let Some(score) = outcome.score.filter(|_| Tone::of_score(outcome) == Tone::Fair)
        {
            let lost = outcome.groups.iter().filter(|group| group.score < group.max_score);
            let notes: Vec<String> =
                lost.map(|group| format!("{}: {}", group.name, group.note)).collect();
            let title = format!("{} points", out_of(score, outcome.max_score));
            annotate("warning", &title, &notes.join("\n"), None);
        }
        for gate in gates.iter().filter(|gate| gate.result == index && !gate.passed) {
            annotate("error", gate.name, &gate.account(), None);
        }
    }
    commands
}

/// A page for the log. The runner obeys nothing between the two comments, which a browser skips.
pub fn inert_page(page: &str) -> String {
    // No page can hold its own hash.
    let token = blake3::hash(page.as_bytes());
    format!("<!--\n::stop-commands::{token}\n-->\n{page}\n<!--\n::{token}::\n-->\n")
}

/// The line of the first error, from a compiler that writes `bot.c:12:5: error`.
fn line_of_error(file: &str, diagnostics: &str) -> Option<u32> {
    let prefix = format!("{}:", Path::new(file).file_name()?.to_str()?);
    let errors =
        diagnostics.lines().filter(|line| !line.contains("warning:") && !line.contains("note:"));
    errors.filter_map(|line| line.split_once(&prefix)?.1.split(':').next()?.parse().ok()).next()
}

fn data(text: &str) -> String {
    defused(&printable(text)).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
