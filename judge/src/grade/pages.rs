//! The page for each student, and the one for the teacher.

use super::decisions::{COLUMNS as DECISION_COLUMNS, Decision};
use super::layout::Layout;
use super::marking::Marked;
use super::mistakes::{Mistake, mistakes};
use super::record::{Grade, Mark, Results, Standing};
use super::roster::Student;
use crate::compile::{Code, Finding, Source};
use crate::markup::{LISTING_STYLE, Listing, prose};
use crate::problem::{Feedback, Outcome, Verdict};
use crate::report::{html, points};
use crate::text::{counted, shortened};
use askama::Template;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::collections::HashMap;

const STYLE: &str = asset!("pages/grade/grade.css");
const SCRIPT: &str = asset!("pages/grade/class.js");
const MAX_STEM_CHARACTERS: usize = 40;

#[derive(Template)]
#[template(path = "grade/student.html", config = ".config/askama.toml")]
struct StudentBody<'a> {
    grade: &'a Grade,
    max_score: f64,
    /// Each task, with its section and its source if it was judged.
    tasks: Vec<(&'a Mark, Option<Judged>)>,
}

struct Judged {
    section: String,
    sources: Vec<Listing>,
}

#[derive(Template)]
#[template(path = "grade/class.html", config = ".config/askama.toml")]
struct ClassBody<'a> {
    results: &'a Results,
    bars: Vec<(String, usize)>,
    tallest: usize,
    mistakes: Vec<Mistake<'a>>,
}

pub fn student_page(grade: &Grade, marked: &Marked, feedback: Feedback) -> String {
    let section = |mark: &Mark| {
        let outcome = marked.outcomes.iter().find(|outcome| outcome.task == mark.task.id())?;
        let program = marked.programs.iter().find(|program| program.name() == outcome.solution);
        let sources =
            program.and_then(|it| it.code()).map(|code| listings(code, outcome, feedback));
        Some(Judged {
            section: html::section(outcome, feedback),
            sources: sources.unwrap_or_default(),
        })
    };
    let body = StudentBody {
        grade,
        max_score: grade.tasks.iter().map(|mark| mark.max_score).sum(),
        tasks: grade.tasks.iter().map(|mark| (mark, section(mark))).collect(),
    };
    html::page(
        &format!("Feedback for {}", grade.name),
        &body.to_string(),
        &[STYLE, LISTING_STYLE].concat(),
        "",
    )
}

/// A line is marked only if the message names it, as far as `feedback` lets that be seen.
fn listings(code: &Code, outcome: &Outcome, feedback: Feedback) -> Vec<Listing> {
    let mut shown = outcome.clone();
    shown.restrict_to(feedback);
    let found = shown.failure.and_then(|failure| failure.sanitizer).and_then(
        |Finding { file, line, .. }| {
            Some((code.sources.iter().find(|source| source.name == file)?, line as usize))
        },
    );
    // The line that a validator names is one of the output.
    let named = || code.place_in(&shown.message).filter(|_| shown.verdict != Verdict::WrongAnswer);
    let place = found.or_else(named);
    let listing = |source: &Source| {
        let mut listing = Listing::new(&source.name, &source.text);
        let line = place
            .filter(|(named, _)| named.name == source.name)
            .and_then(|(_, line)| line.checked_sub(1));
        if let Some(line) = line.and_then(|line| listing.lines.get_mut(line)) {
            (line.class, line.label) = ("bad".into(), format!("← {}", outcome.verdict));
        }
        listing
    };
    code.sources.iter().map(listing).collect()
}

/// Whether Moodle can tell whose page has this name. Its default group has no number.
pub fn is_for_moodle(name: &str) -> bool {
    regex!(r"^[^_]*_\d+_assignsubmission_file_").is_match(name)
}

pub fn class_page(results: &Results) -> String {
    let scores = results.scores();
    let highest = || scores.iter().copied().fold(1.0, f64::max);
    let bars = histogram(
        &scores,
        Some(results.max_score).filter(|it| it.is_finite()).unwrap_or_else(highest),
    );
    let tallest = bars.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    let body = ClassBody { results, bars, tallest, mistakes: mistakes(results) };
    html::page(&format!("Grades for {}", results.input), &body.to_string(), STYLE, SCRIPT)
}

/// Tenths of the points, from the top, with full marks apart.
fn histogram(scores: &[f64], most: f64) -> Vec<(String, usize)> {
    let tenth_of = |score: f64| if score >= most { 10 } else { (score * 10.0 / most + 1e-9) as u8 };
    let edge = |tenth: u8| points(most * f64::from(tenth) / 10.0);
    let bar = |tenth: u8| {
        let label =
            if tenth == 10 { edge(10) } else { format!("{} to <{}", edge(tenth), edge(tenth + 1)) };
        (label, scores.iter().filter(|&&score| tenth_of(score) == tenth).count())
    };
    (0..=10).rev().map(bar).collect()
}

/// Where each student's page goes. No two differ only in letter case, for systems that ignore it.
pub fn page_paths(students: &[Student]) -> Vec<String> {
    let safe = |text: &str| -> String {
        let keep = |c: char| if c.is_alphanumeric() || "-._".contains(c) { c } else { '-' };
        let kept: String = text.chars().map(keep).take(MAX_STEM_CHARACTERS).collect();
        kept.trim_matches(['-', '.']).to_owned()
    };
    let stem = |student: &Student| match student.layout {
        // Named so, the pages can go back to Moodle in one zip.
        Layout::Moodle => {
            let name = safe(&student.name).replace('_', "-");
            let number = student.id.parse::<u64>().map(|id| format!("_{id}")).unwrap_or_default();
            format!("{name}{number}_assignsubmission_file_feedback")
        }
        _ => safe(&student.id),
    };
    let stems: Vec<String> = students.iter().map(stem).collect();
    let mut uses: HashMap<String, usize> = HashMap::new();
    stems.iter().for_each(|stem| *uses.entry(stem.to_lowercase()).or_default() += 1);
    let path = |(place, stem): (usize, &String)| match uses[&stem.to_lowercase()] {
        1 if !stem.is_empty() => format!("feedback/{stem}.html"),
        _ => format!("feedback/{stem}+{}.html", place + 1),
    };
    stems.iter().enumerate().map(path).collect()
}

fn link(grade: &Grade) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');
    utf8_percent_encode(&grade.feedback, ESCAPED).to_string()
}

fn shown(score: &Option<f64>) -> String {
    score.map_or("–".to_owned(), points)
}

/// The class of `base.css` that colours a result.
fn tone(marks: &[Mark]) -> &'static str {
    match Standing::overall(marks) {
        Standing::NotGraded => "",
        Standing::ACCEPTED
            if marks
                .iter()
                .all(|mark| mark.score == Some(mark.max_score) || mark.max_score.is_infinite()) =>
        {
            "good"
        }
        Standing::ACCEPTED => "fair",
        _ => "bad",
    }
}

impl ClassBody<'_> {
    /// It has a note, no score, nothing that earns any, lateness, a decision, or work like another's.
    fn needs_attention(&self, grade: &Grade) -> bool {
        !grade.notes.is_empty()
            || grade
                .tasks
                .iter()
                .any(|mark| mark.verdict != Standing::ACCEPTED && mark.score <= Some(0.0))
            || grade.lateness.late == Some(true)
            || grade.decision != Decision::default()
            || self.results.clusters.contains_key(&grade.id)
    }

    fn count(&self, test: impl Fn(&Grade) -> bool) -> usize {
        self.results.students.iter().filter(|grade| test(grade)).count()
    }

    /// The figures at the top, each with its label.
    fn figures(&self) -> Vec<(&'static str, String)> {
        let (mean, median) = self.results.averages().unzip();
        let mut figures = vec![
            ("students", self.results.students.len().to_string()),
            ("mean", shown(&mean)),
            ("median", shown(&median)),
        ];
        let has_maximum = self.results.max_score.is_finite();
        figures.extend(has_maximum.then(|| ("full marks", self.bars[0].1.to_string())));
        figures.push(("with notes", self.count(|grade| self.needs_attention(grade)).to_string()));
        let late = self.count(|grade| grade.lateness.late == Some(true));
        figures.extend((late > 0).then(|| ("late", late.to_string())));
        figures
    }
}

/// The teacher's decisions in a few words each.
fn decided(decision: &Decision) -> Vec<String> {
    let both = DECISION_COLUMNS.iter().zip(decision.cells()).filter(|(_, cell)| !cell.is_empty());
    both.map(|(name, cell)| format!("{name}: {}", shortened(&cell, 80))).collect()
}
