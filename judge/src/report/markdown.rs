//! Markdown, for a step summary or a comment on a pull request.
//!
//! Other people's text stands only in code spans and blocks, where it cannot become a link, an
//! image or a mention.

use super::view::{out_of, safe_results};
use super::{Gate, account, text};
use crate::catalog::{self, Task};
use crate::problem::{Outcome, Terms, Verdict};
use crate::run::Report;
use crate::sheet::Tone;
use crate::text::{capitalised, counted, defused, number, one_line};

/// Any ranking, a table of the results, then each gate and each solution's report.
pub fn render(report: &Report, gates: &[Gate]) -> String {
    render_within(report, gates, usize::MAX)
}

/// [`render`], with whole parts left out from the end to stay within `most_bytes`.
pub fn render_within(report: &Report, gates: &[Gate], most_bytes: usize) -> String {
    const ROOM_FOR_THE_NOTE: usize = 100;
    let own = report.results.first().and_then(catalog::of).filter(|task| task.path().is_some());
    let title = own.map_or(format!("{} judge", Task::default().title()), |task| span(task.title()));
    let Terms { test, unit, .. } = Task::default().terms();
    let tests = capitalised(test);
    let header = format!(
        "| | Solution | Task | Verdict | Score | {tests}s | Wasted {unit}s |\n|---|---|---|---|--:|--:|--:|\n"
    );
    let rows = report.results.iter().enumerate().map(|(index, outcome)| {
        row(outcome, gates.iter().all(|gate| gate.result != index || gate.passed))
    });
    let gates = gates.iter().map(|gate| format!("\n{}", block(&gate.account())));
    let accounts = report.results.iter().map(|outcome| details(report, outcome));
    let overview =
        (report.results.len() > 1).then(|| text::overview(&safe_results(report)).finish());
    let overview = overview.filter(|text| !text.is_empty() && text.len() < most_bytes / 2);
    let overview =
        overview.map(|text| block(&anstream::adapter::strip_str(&text).to_string()) + "\n");
    let top = format!("## {title}\n\n{}{header}", overview.unwrap_or_default());
    let mut parts = [top].into_iter().chain(rows).chain(gates).chain(accounts);
    let mut page = String::new();
    while let Some(part) = parts.next() {
        if page.len() + part.len() + ROOM_FOR_THE_NOTE > most_bytes {
            let note = format!(
                "\n{} left out for lack of room.\n",
                counted(parts.count() + 1, "more part")
            );
            return if page.is_empty() { page } else { page + &note };
        }
        page += &part;
    }
    page
}

fn row(outcome: &Outcome, gates_hold: bool) -> String {
    let if_measured = |amount: String| catalog::terms(outcome).is_measured.then_some(amount);
    let cells = [
        Some(if gates_hold { Tone::of_score(outcome) } else { Tone::Bad }.mark().to_owned()),
        Some(span(&outcome.solution).replace('|', r"\|")),
        Some(outcome.task.to_string()),
        Some(outcome.verdict.to_string()),
        outcome.score.map(|score| out_of(score, outcome.max_score)),
        if_measured(number(outcome.tests.len())),
        if_measured(number(outcome.wasted())),
    ];
    format!("| {} |\n", cells.map(|cell| cell.unwrap_or("–".to_owned())).join(" | "))
}

fn details(report: &Report, outcome: &Outcome) -> String {
    let open = if outcome.verdict == Verdict::Accepted { "" } else { " open" };
    let (name, text) = (span(&outcome.solution), block(&account(report, outcome)));
    format!(
        "\n### Report on {name}\n\n<details{open}><summary>{}</summary>\n\n{text}\n</details>\n",
        outcome.verdict
    )
}

/// More backticks than `text` has in a row, and at least `fewest`.
fn fence(text: &str, fewest: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}

fn span(text: &str) -> String {
    let (text, fence) = (defused(&one_line(text)), fence(&one_line(text), 1));
    let padding = if text.contains('`') { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

fn block(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}text\n{}\n{fence}\n", text.trim_end())
}
