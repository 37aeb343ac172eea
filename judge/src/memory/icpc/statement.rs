//! The task's statement, in LaTeX for Kattis and as plain text for DOMjudge.

use super::{Bundle, Export};
use crate::memory::game::Task;
use crate::memory::statement::{description, statement};
use std::fmt::Write;

const WIDTH: usize = 80;

struct Section {
    heading: Option<&'static str>,
    paragraphs: Vec<String>,
}

/// `examples` is for the plain text: a platform adds the samples to LaTeX by itself.
pub(super) fn add(export: &Export, examples: &str, bundle: &mut Bundle) {
    let title = &description(export.task).title;
    let (mut tex, mut plain) = (format!("\\problemname{{{title}}}\n"), format!("{title}\n"));
    for Section { heading, paragraphs } in sections(export) {
        if let Some(heading) = heading {
            let _ = write!(tex, "\n\\section*{{{heading}}}\n");
            let _ = write!(plain, "\n{heading}\n{}\n", "-".repeat(heading.len()));
        }
        for paragraph in paragraphs {
            let _ = write!(tex, "\n{}\n", textwrap::fill(&latex(&paragraph), WIDTH));
            let _ = write!(plain, "\n{}\n", textwrap::fill(&paragraph, WIDTH));
        }
    }
    bundle.text("problem_statement/problem.en.tex", tex);
    bundle.text("problem_statement/problem.txt", format!("{plain}\nSamples\n-------\n{examples}"));
}

/// The task's own story and protocol. The platform has its own samples and ways to score.
fn sections(export: &Export) -> [Section; 3] {
    let mut parts = statement(export.task).split("\n## ");
    let paragraphs =
        |text: &str| text.trim().split("\n\n").map(|lines| lines.replace('\n', " ")).collect();
    let story = parts.next().unwrap_or_default();
    let (heading, protocol) = parts.next().and_then(|it| it.split_once('\n')).unwrap_or_default();
    [
        Section { heading: None, paragraphs: paragraphs(story) },
        Section { heading: Some(heading), paragraphs: paragraphs(protocol) },
        Section { heading: Some("Scoring"), paragraphs: scoring(export) },
    ]
}

fn scoring(export: &Export) -> Vec<String> {
    let unwrapped = statement(export.task).replace("\n  ", " ");
    let groups = unwrapped.lines().filter_map(|line| line.strip_prefix("- `")?.split_once("`: "));
    if !export.is_scored() {
        let needed = |(index, (group, _)): &(usize, (&str, _))| {
            *index == 0 || export.task == Task::FindPairs || export.requires(group)
        };
        let conditions =
            groups.enumerate().filter(needed).map(|(_, (group, condition))| match group {
                "efficiency" => "Never take more flips than the best play needs.",
                _ => condition,
            });
        return vec![format!(
            "To be accepted, do all of this. {}",
            Vec::from_iter(conditions).join(" ")
        )];
    }
    let rule = match (export.task, export.gives_partial_credit()) {
        (Task::FindPairs, true) => "Each group stands alone.",
        (Task::FindPairs, false) => "A program that fails any test is rejected.",
        (_, true) => "Without `finish` there are no points.",
        (_, false) => "A program that fails to finish any game that it plays is rejected.",
    };
    let line =
        |(group, condition)| format!("`{group}`, {} points: {condition}", export.points(group));
    groups.map(line).chain([rule.to_owned()]).collect()
}

/// Text in backticks is what a program reads or prints.
fn latex(text: &str) -> String {
    let parts = text.split('`').enumerate();
    let escaped = parts.map(|(index, part)| {
        let part = ["#", "$", "%", "&", "_"]
            .iter()
            .fold(part.to_owned(), |part, sign| part.replace(sign, &format!("\\{sign}")));
        if index % 2 == 1 { format!("\\texttt{{{part}}}") } else { part.replace('²', "$^2$") }
    });
    escaped.collect()
}
