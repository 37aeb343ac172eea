//! What grading ends in. Saved as `results.json`, so a field once released keeps its meaning.

use super::changes::Change;
use super::decisions::Decision;
use super::lateness::Lateness;
use super::layout::Layout;
use crate::catalog::Task;
use crate::error::Error;
use crate::problem::{Feedback, Group, Outcome, Verdict};
use crate::report::points;
use serde::Serialize;
use serde_with::{DisplayFromStr, SerializeDisplay, serde_as};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The version of the format of `results.json`.
pub const SCHEMA: u32 = 1;

#[serde_as]
#[derive(Serialize)]
pub struct Results {
    pub schema: u32,
    pub input: String,
    pub layout: Layout,
    #[serde_as(as = "DisplayFromStr")]
    pub seed: u64,
    pub sandbox: String,
    pub feedback: Feedback,
    pub tasks: Vec<Task>,
    pub max_score: f64,
    pub students: Vec<Grade>,
    /// Since the last run.
    pub changes: Vec<Change>,
    /// The decisions that this run's sheet took back.
    pub withdrawn: Vec<String>,
    /// What concerns no one student.
    pub notes: Vec<String>,
    pub gradebook: Option<Filled>,
    /// What the search for copies found, in a few words.
    #[serde(skip)]
    pub similar: String,
    /// By id, for those who are in one.
    #[serde(skip)]
    pub clusters: BTreeMap<String, usize>,
}

#[derive(Serialize)]
pub struct Grade {
    pub id: String,
    pub name: String,
    /// After lateness and the teacher's decisions.
    pub score: Option<f64>,
    pub verdict: Standing,
    #[serde(flatten)]
    pub lateness: Lateness,
    /// `None` if any task is not graded.
    pub judge_score: Option<f64>,
    pub late_loss: f64,
    pub decision: Decision,
    pub tasks: Vec<Mark>,
    pub notes: Vec<String>,
    /// The student's page, relative to the folder of results.
    pub feedback: String,
}

/// One student's result in one task, without the tests.
#[derive(Serialize)]
pub struct Mark {
    pub task: Task,
    pub verdict: Standing,
    pub message: String,
    pub score: Option<f64>,
    pub max_score: f64,
    pub file: Option<String>,
    pub language: Option<String>,
    pub groups: Vec<Group>,
    #[serde(rename = "flips")]
    pub measure: u64,
    pub wasted: u64,
    /// Why the first points were lost.
    pub waste: Option<String>,
    /// The host's or the problem's, in full, for the teacher alone.
    #[serde(skip)]
    pub fault: Option<Error>,
}

#[derive(Clone, Copy, PartialEq, Eq, SerializeDisplay, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Standing {
    #[strum(transparent)]
    Judged(Verdict),
    NoSubmission,
    /// The host or the problem failed, or some of the work could not be opened or tried.
    NotGraded,
}

/// What became of the teacher's gradebook.
#[derive(Default, Serialize)]
pub struct Filled {
    pub column: String,
    /// What full marks are in the sheet, if it says.
    pub out_of: Option<f64>,
    pub filled: usize,
    pub only_in_gradebook: Vec<String>,
    pub only_in_download: Vec<String>,
    /// Cells that held another grade, with the old and the new.
    pub replaced: Vec<String>,
    /// Cells that were left alone: someone else's grades, and entries such as Canvas's `EX`.
    pub kept: Vec<String>,
    /// Rows whose grade Moodle lets nobody change.
    pub locked: Vec<String>,
    /// Work that could not be matched to its rows for certain, and why.
    pub unclear: Vec<String>,
    /// Those whose feedback comment is someone else's.
    pub comments_kept: Vec<String>,
    /// Grades above what Moodle takes.
    pub capped: Vec<String>,
}

impl Mark {
    pub fn of(task: Task, outcome: &Outcome) -> Mark {
        let without_cases = |group: &Group| Group { cases: None, ..group.clone() };
        Mark {
            task,
            verdict: Standing::Judged(outcome.verdict),
            message: outcome.message.clone(),
            score: outcome.score.filter(|_| outcome.merit().is_finite()),
            max_score: outcome.max_score,
            file: Some(outcome.solution.clone()),
            language: Some(outcome.language.clone()),
            groups: outcome.groups.iter().map(without_cases).collect(),
            measure: outcome.measure(),
            wasted: outcome.wasted(),
            waste: outcome.details.as_ref().and_then(|details| details.advice()),
            fault: None,
        }
    }

    pub fn unjudged(task: Task, max_score: f64, verdict: Standing, message: String) -> Mark {
        Mark {
            task,
            verdict,
            message,
            score: (verdict == Standing::NoSubmission && !task.minimises()).then_some(0.0),
            max_score,
            file: None,
            language: None,
            groups: Vec::new(),
            measure: 0,
            wasted: 0,
            waste: None,
            fault: None,
        }
    }
}

impl Standing {
    pub const ACCEPTED: Standing = Standing::Judged(Verdict::Accepted);

    /// The one that most needs saying, and of equals the first.
    pub fn overall(marks: &[Mark]) -> Standing {
        let urgency = |standing: &Standing| match *standing {
            Standing::NotGraded => 0,
            Standing::ACCEPTED => 3,
            Standing::Judged(_) => 1,
            Standing::NoSubmission => 2,
        };
        marks.iter().map(|mark| mark.verdict).min_by_key(urgency).unwrap_or(Standing::NoSubmission)
    }
}

impl Grade {
    /// `Jo Roe (17)`, which tells namesakes apart.
    pub fn who(&self) -> String {
        who(&self.name, &self.id)
    }

    /// What the tasks say, each after its name if there are several.
    pub fn joined(&self, field: impl Fn(&Mark) -> Option<&str>) -> String {
        let said = self.tasks.iter().filter_map(|mark| {
            let text = field(mark).filter(|text| !text.is_empty())?;
            Some(if self.tasks.len() > 1 { format!("{}: {text}", mark.task) } else { text.into() })
        });
        said.collect::<Vec<_>>().join("; ")
    }

    pub fn files(&self) -> String {
        self.joined(|mark| mark.file.as_deref())
    }
}

pub fn who(name: &str, id: &str) -> String {
    if name == id { name.to_owned() } else { format!("{name} ({id})") }
}

impl Results {
    /// The rows of `grades.csv`, the header first.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let score = |score: Option<f64>| score.map(points).unwrap_or_default();
        let apart = if self.tasks.len() > 1 { self.tasks.len() } else { 0 };
        let mut header = ["id", "name", "score", "max_score", "verdict"].map(String::from).to_vec();
        for task in &self.tasks[..apart] {
            header.extend([format!("{task}_score"), format!("{task}_verdict")]);
        }
        header.extend(["late", "file", "language", "message", "notes", "feedback"].map(Into::into));
        header.extend(
            ["judge_score", "late_by", "late_loss", "points", "bonus", "due", "comment"]
                .map(Into::into),
        );
        let row = |grade: &Grade| {
            let mut cells = vec![grade.id.clone(), grade.name.clone(), score(grade.score)];
            cells.extend([
                Some(self.max_score).filter(|it| it.is_finite()).map(points).unwrap_or_default(),
                grade.verdict.to_string(),
            ]);
            for mark in &grade.tasks[..apart] {
                cells.extend([score(mark.score), mark.verdict.to_string()]);
            }
            cells.extend([
                grade.lateness.late.map_or("", |late| if late { "yes" } else { "no" }).to_owned(),
                grade.files(),
                grade.joined(|mark| mark.language.as_deref()),
                grade.joined(|mark| Some(&mark.message)),
                grade.notes.join("; "),
                grade.feedback.clone(),
                score(grade.judge_score),
                grade.lateness.amount().unwrap_or_default(),
                score(Some(grade.late_loss).filter(|loss| *loss > 0.0)),
            ]);
            let [points, bonus, due, _, comment] = grade.decision.cells();
            cells.extend([points, bonus, due, comment]);
            cells
        };
        std::iter::once(header).chain(self.students.iter().map(row)).collect()
    }

    /// The scores that there are, lowest first.
    pub fn scores(&self) -> Vec<f64> {
        let mut scores: Vec<f64> = self.students.iter().filter_map(|grade| grade.score).collect();
        scores.sort_by(f64::total_cmp);
        scores
    }

    /// The mean and the median.
    pub fn averages(&self) -> Option<(f64, f64)> {
        let scores = self.scores();
        let middle = scores.get(scores.len() / 2)? + scores[(scores.len() - 1) / 2];
        Some((scores.iter().sum::<f64>() / scores.len() as f64, middle / 2.0))
    }

    /// How many students have each verdict, the commonest first.
    pub fn tally(&self) -> Vec<(String, usize)> {
        let mut counts = BTreeMap::<String, usize>::new();
        for grade in &self.students {
            *counts.entry(grade.verdict.to_string()).or_default() += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| Reverse(*count));
        counts
    }

    /// Those who have no score until the teacher has looked at their work, each with the reason.
    pub fn left_to_the_teacher(&self) -> Vec<String> {
        let reason = |grade: &Grade| {
            let mut marks = grade.tasks.iter();
            let mark =
                marks.find(|one| one.verdict == Standing::NotGraded && one.fault.is_none())?;
            Some(format!("{}: {}", grade.who(), mark.message))
        };
        self.students.iter().filter(|grade| grade.score.is_none()).filter_map(reason).collect()
    }

    pub fn has_host_fault(&self) -> bool {
        let mut faults =
            self.students.iter().flat_map(|grade| &grade.tasks).flat_map(|mark| &mark.fault);
        faults.any(|fault| !matches!(fault, Error::Problem { .. }))
    }

    /// Each fault of the host or of a problem, with the students that it left without a score.
    pub fn faults(&self) -> Vec<(String, Vec<String>)> {
        let mut faults = BTreeMap::<String, Vec<String>>::new();
        for grade in self.students.iter().filter(|grade| grade.score.is_none()) {
            for fault in grade.tasks.iter().flat_map(|mark| &mark.fault) {
                faults.entry(fault.to_string()).or_default().push(grade.who());
            }
        }
        faults.values_mut().for_each(Vec::dedup);
        faults.into_iter().collect()
    }
}

impl Filled {
    /// The lists that are not empty, each under its heading.
    pub fn lists(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let lists = [
            ("Only in the gradebook, and left as they were", &self.only_in_gradebook[..]),
            ("Only in the download", &self.only_in_download),
            ("Earlier grades replaced", &self.replaced),
            ("Earlier grades kept; --replace-grades replaces numbers", &self.kept),
            ("Locked in Moodle, and not filled", &self.locked),
            ("Not filled, as it is unclear whose they are", &self.unclear),
            ("Feedback comments kept, as the judge did not write them", &self.comments_kept),
            ("Given full marks, as Moodle takes no more", &self.capped),
        ];
        lists.into_iter().filter(|(_, people)| !people.is_empty())
    }

    pub fn summary(&self) -> String {
        let scale = self.out_of.map(|most| format!(", out of {}", points(most)));
        let grades = crate::text::counted(self.filled, "grade");
        format!("{grades} in the column `{}`{}", self.column, scale.unwrap_or_default())
    }
}
