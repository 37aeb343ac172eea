//! The task's statement, in LaTeX for Kattis and as plain text for DOMjudge.

use super::{Bundle, Problem};
use crate::build::statement;
use crate::game::Task;
use std::fmt::Write;

const WIDTH: usize = 80;
const PROGRAM: &str = "As a program: ";

struct Section {
    heading: Option<&'static str>,
    paragraphs: Vec<String>,
}

pub(super) fn title(task: Task) -> &'static str {
    match task {
        Task::Memory => "Memory",
        Task::Ioi2010 => "Memory (IOI 2010)",
        Task::FindPairs => "Find Pairs",
    }
}

/// `examples` is for the plain text: a platform adds the samples to LaTeX by itself.
pub(super) fn add(problem: &Problem, examples: &str, bundle: &mut Bundle) {
    let title = title(problem.task);
    let (mut tex, mut plain) = (format!("\\problemname{{{title}}}\n"), format!("{title}\n"));
    for Section { heading, paragraphs } in sections(problem) {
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

/// The starters' statement, less what does not hold here: the other forms, and the standard points.
fn sections(problem: &Problem) -> [Section; 3] {
    let (mut story, mut protocol) = (Vec::new(), Vec::new());
    for paragraph in statement(problem.task).trim().split("\n\n").skip(1) {
        let paragraph = paragraph.replace('\n', " ");
        if let Some(steps) = paragraph.strip_prefix(PROGRAM) {
            protocol.push(format!("Use standard input and output: {steps}"));
        } else if !paragraph.starts_with("As a ") {
            story.push(
                paragraph
                    .split_inclusive(". ")
                    .filter(|sentence| !sentence.contains("points"))
                    .collect(),
            );
        }
    }
    let (heading, details) = match problem.task {
        Task::FindPairs => ("Input and output", "Each test has one string."),
        Task::Memory | Task::Ioi2010 => (
            "Interaction",
            "Each run is one game. An illegal move, a line that is no move, or more than \
             100N^2 + 1000 flips in a game of N pairs is a wrong answer.",
        ),
    };
    protocol.push(details.into());
    [
        Section { heading: None, paragraphs: story },
        Section { heading: Some(heading), paragraphs: protocol },
        Section { heading: Some("Scoring"), paragraphs: scoring(problem) },
    ]
}

fn scoring(problem: &Problem) -> Vec<String> {
    let condition = |group| format!("{}.", condition(problem.task, group));
    let groups = problem.group_names().into_iter();
    if !problem.is_scored() {
        let needed = |(index, group): &(usize, &str)| {
            *index == 0 || problem.task == Task::FindPairs || problem.requires(group)
        };
        let conditions = groups.enumerate().filter(needed).map(|(_, group)| match group {
            "efficiency" => "Never take more flips than the best play needs.".to_owned(),
            _ => condition(group),
        });
        return vec![format!(
            "To be accepted, do all of this. {}",
            Vec::from_iter(conditions).join(" ")
        )];
    }
    let rule = match (problem.task, problem.gives_partial_credit()) {
        (Task::FindPairs, true) => "Each group stands alone.",
        (Task::FindPairs, false) => "A program that fails any test is rejected.",
        (_, true) => "Without `finish` there are no points.",
        (_, false) => "A program that fails to finish any game that it plays is rejected.",
    };
    let line = |group| format!("`{group}`, {} points: {}", problem.points(group), condition(group));
    groups.map(line).chain([rule.to_owned()]).collect()
}

fn condition(task: Task, group: &str) -> &'static str {
    match (task, group) {
        (Task::Memory, "finish") => "Finish games of up to 26 pairs",
        (Task::Memory, "bound") => "Take at most 4N flips in each of them",
        (Task::Memory, "efficiency") => {
            "Earned in proportion as your total over those games falls from 4N flips a game to \
             what the best play needs"
        }
        (Task::Memory, _) => {
            "Finish one game of 10,000 pairs within 4N flips; it is played only if you kept to 4N \
             in the small games"
        }
        (Task::Ioi2010, "finish") => "Win all 25 letters in every game",
        (Task::Ioi2010, _) => "Take at most 100 flips in each game",
        (Task::FindPairs, "examples") => "Answer a fixed set of examples",
        (Task::FindPairs, "common") => {
            "Answer the cases in which no symbol, or more than one, has never been seen"
        }
        (Task::FindPairs, _) => "Answer the cases in which exactly one symbol has never been seen",
    }
}

/// Text in backticks or double quotes is what a program reads or prints.
fn latex(text: &str) -> String {
    let parts = text.split(['`', '"']).enumerate();
    let escaped = parts.map(|(index, part)| {
        let part = ["#", "$", "%", "&", "_"]
            .iter()
            .fold(part.to_owned(), |part, sign| part.replace(sign, &format!("\\{sign}")));
        if index % 2 == 1 { format!("\\texttt{{{part}}}") } else { part.replace("^2", "$^2$") }
    });
    escaped.collect()
}
