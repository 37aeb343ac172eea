//! One student, from files to marks.

use super::archive::Archive;
use super::candidate::{Candidate, candidates};
use super::choice::contenders;
use super::listed;
use super::memo::Memo;
use super::record::{Mark, Standing};
use super::roster::Student;
use super::unpack::unpack;
use crate::build::Languages;
use crate::error::{Result, contained};
use crate::game::Task;
use crate::report::points;
use crate::run::{Outcome, Settings, Verdict};
use crate::text::{counted, excerpt, one_line};

/// How many of one student's programs are tried for one task.
const MAX_CONTENDERS: usize = 8;

pub struct Marker<'a> {
    pub download: &'a Archive,
    pub languages: &'a Languages,
    pub settings: &'a Settings,
    pub memo: &'a Memo<'a>,
    pub tasks: &'a [Task],
}

#[derive(Default)]
pub struct Marked {
    /// One for each task.
    pub marks: Vec<Mark>,
    /// For the tasks that were judged.
    pub outcomes: Vec<Outcome>,
    pub notes: Vec<String>,
}

impl Marker<'_> {
    /// Whatever goes wrong stays with this student.
    pub fn mark(&self, student: &Student) -> Marked {
        contained(|| self.try_to_mark(student)).unwrap_or_else(|error| {
            let mark = |&task| self.unjudged(task, Standing::NotGraded, &error.to_string());
            Marked { marks: self.tasks.iter().map(mark).collect(), ..Marked::default() }
        })
    }

    fn try_to_mark(&self, student: &Student) -> Result<Marked> {
        let mut unpacked = unpack(self.download, student, self.languages)?;
        let programs = candidates(&mut unpacked, self.languages);
        let mut marked = Marked::default();
        let mut considered = Vec::new();
        for &task in self.tasks {
            let contenders = contenders(&programs, task, self.tasks);
            considered.extend(contenders.iter().map(|one| one.submission.digest()));
            let mark = match self.best_of(&contenders, task, &mut marked.notes) {
                Ok(Some(outcome)) => {
                    let mark = Mark::of(&outcome);
                    marked.outcomes.push(outcome);
                    mark
                }
                Ok(None) => {
                    let read = unpacked.files.iter().map(|file| excerpt(&file.path));
                    let found: Vec<_> = read.chain(unpacked.others.iter().cloned()).collect();
                    let message = match &found[..] {
                        [] => "there is no source file".to_owned(),
                        _ => format!("there is no solution among {}", listed(&found, 5)),
                    };
                    self.unjudged(task, Standing::NoSubmission, &message)
                }
                Err(error) => self.unjudged(task, Standing::NotGraded, &error.to_string()),
            };
            marked.marks.push(mark);
        }
        let is_passed_over =
            |one: &&Candidate| !one.is_test && !considered.contains(&one.submission.digest());
        let passed_over: Vec<_> = programs.iter().filter(is_passed_over).map(name).collect();
        if !passed_over.is_empty() {
            marked.notes.push(format!("not judged: {}", listed(&passed_over, 5)));
        }
        marked.notes.extend(unpacked.notes);
        Ok(marked)
    }

    /// Where the choice is open, each is judged, the best counts, and a note gives every score.
    fn best_of(
        &self,
        contenders: &[&Candidate],
        task: Task,
        notes: &mut Vec<String>,
    ) -> Result<Option<Outcome>> {
        let tried = contenders.iter().take(MAX_CONTENDERS);
        let outcomes = tried.map(|one| self.memo.outcome(one, task)).collect::<Result<Vec<_>>>()?;
        let score = |outcome: &Outcome| outcome.score.unwrap_or(0.0);
        if contenders.len() > 1 {
            let scored = |one: &Outcome| format!("{} scores {}", one.solution, points(score(one)));
            let mut scores: Vec<_> = outcomes.iter().map(scored).collect();
            let untried = contenders.len() - outcomes.len();
            scores.extend((untried > 0).then(|| format!("{untried} more not tried")));
            let (count, scores) = (counted(contenders.len(), "file"), scores.join(", "));
            notes.push(format!(
                "ambiguous: {count} could be for {task}, and the best counts ({scores})"
            ));
        }
        let merit =
            |one: &Outcome| ((score(one) * 100.0).round() as u64, one.verdict == Verdict::Accepted);
        Ok(outcomes.into_iter().rev().max_by_key(merit))
    }

    fn unjudged(&self, task: Task, standing: Standing, message: &str) -> Mark {
        Mark::unjudged(task, self.settings.max_score(task), standing, one_line(message))
    }
}

fn name(candidate: &Candidate) -> String {
    excerpt(candidate.submission.name())
}
