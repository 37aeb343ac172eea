//! One attempt, from files to marks.

use super::candidate::{Candidate, candidates};
use super::choice::{Contenders, contenders};
use super::listed;
use super::memo::Memo;
use super::record::{Mark, Standing};
use super::work::{Matters, Work};
use crate::catalog::Task;
use crate::compile::{Languages, Submission};
use crate::error::Error;
use crate::problem::{Outcome, Verdict, round_down};
use crate::report::points;
use crate::run::Settings;
use crate::text::{counted, excerpt, one_line};

/// How many of one student's programs are tried for one task.
const MAX_CONTENDERS: usize = 8;

pub struct Marker<'a> {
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
    /// All but the student's own tests.
    pub programs: Vec<Submission>,
}

impl Marked {
    /// `None` if any task is not graded.
    pub fn score(&self) -> Option<f64> {
        self.marks.iter().map(|mark| mark.score).sum::<Option<f64>>().map(round_down)
    }
}

/// What came of one student's programs for one task.
#[derive(Default)]
struct Tried {
    outcomes: Vec<Outcome>,
    /// Why some could not be judged, through no fault of the host.
    doubts: Vec<String>,
    fault: Option<Error>,
}

impl Marker<'_> {
    /// No grade in any task.
    pub fn failed(&self, error: &Error) -> Marked {
        let mark = |&task| self.at_fault(task, error);
        Marked { marks: self.tasks.iter().map(mark).collect(), ..Marked::default() }
    }

    pub fn mark(&self, mut work: Work) -> Marked {
        let programs = candidates(&mut work, self.languages);
        work.omissions.retain(|one| programs.is_empty() || one.matters < Matters::WithNoProgram);
        let mut marked = Marked::default();
        let mut considered = Vec::new();
        for &task in self.tasks {
            let Contenders { mut likeliest, reserves } = contenders(&programs, task, self.tasks);
            let mut tried = self.try_each(&likeliest, task);
            if tried.best().is_none_or(|best| score(best) == 0.0) && !reserves.is_empty() {
                let second = self.try_each(&reserves, task);
                considered.extend(reserves.iter().map(|one| one.submission.digest()));
                if second.best().is_some_and(|best| score(best) > 0.0) {
                    likeliest.extend(reserves);
                    tried.outcomes.extend(second.outcomes);
                }
                tried.doubts.extend(second.doubts);
                tried.fault = tried.fault.or(second.fault);
            }
            considered.extend(likeliest.iter().map(|one| one.submission.digest()));
            marked.notes.extend(tried.ambiguity(likeliest.len(), task));
            marked.marks.push(match (self.unsure(&tried, &work, task), tried.best()) {
                (Some(no_score), _) => no_score,
                (None, Some(best)) => {
                    marked.outcomes.push(best.clone());
                    Mark::of(task, best)
                }
                (None, None) => self.unjudged(task, Standing::NoSubmission, &nothing_among(&work)),
            });
        }
        let is_passed_over =
            |one: &&Candidate| !one.is_test && !considered.contains(&one.submission.digest());
        let passed_over: Vec<_> = programs.iter().filter(is_passed_over).map(name).collect();
        if !passed_over.is_empty() {
            marked.notes.push(format!("not judged: {}", listed(&passed_over, 5)));
        }
        marked.notes.extend(work.omissions.into_iter().map(|omission| omission.note));
        let is_judged =
            |one: &Candidate| marked.outcomes.iter().any(|it| it.solution == one.submission.name());
        let (mut own, others): (Vec<_>, Vec<_>) = programs.into_iter().partition(is_judged);
        own.extend(others.into_iter().filter(|one| !one.is_test).take(MAX_CONTENDERS));
        marked.programs = own.into_iter().map(|one| one.submission).collect();
        marked
    }

    fn try_each(&self, contenders: &[&Candidate], task: Task) -> Tried {
        let mut tried = Tried::default();
        for one in contenders.iter().take(MAX_CONTENDERS) {
            match self.memo.outcome(one, task) {
                Ok(outcome) if one.is_guessed && outcome.verdict == Verdict::CompileError => {
                    let (name, language) = (name(one), &outcome.language);
                    tried.doubts.push(format!("what `{name}` holds does not build as {language}"));
                }
                Ok(outcome) => tried.outcomes.push(outcome),
                Err(error) => tried.fault = tried.fault.or(Some(error)),
            }
        }
        if contenders.len() > MAX_CONTENDERS {
            let count = counted(contenders.len(), "file");
            tried
                .doubts
                .push(format!("{count} could be for {task}, and {MAX_CONTENDERS} are tried"));
        }
        tried
    }

    /// No score, if what was not judged could have earned more than what was.
    fn unsure(&self, tried: &Tried, work: &Work, task: Task) -> Option<Mark> {
        let standing = match tried.best() {
            Some(best) if score(best) >= best.max_score => return None,
            Some(best) if score(best) > 0.0 => Matters::BelowFullMarks,
            Some(_) => Matters::AtZero,
            None => Matters::WithNoProgram,
        };
        if let Some(fault) = &tried.fault {
            return Some(self.at_fault(task, fault));
        }
        let gravest = work.omissions.iter().min_by_key(|omission| omission.matters);
        let omitted = gravest.filter(|omission| omission.matters <= standing);
        let doubt = tried.doubts.first().or(omitted.map(|omission| &omission.note))?;
        let so_far = tried.best().map(|best| format!("; of the rest, {}", scored(best)));
        let message = format!("{doubt}{}", so_far.unwrap_or_default());
        Some(self.unjudged(task, Standing::NotGraded, &message))
    }

    fn at_fault(&self, task: Task, fault: &Error) -> Mark {
        Mark {
            fault: Some(fault.clone()),
            ..self.unjudged(task, Standing::NotGraded, &fault.in_public())
        }
    }

    fn unjudged(&self, task: Task, standing: Standing, message: &str) -> Mark {
        Mark::unjudged(task, self.settings.max_score(task), standing, one_line(message))
    }
}

impl Tried {
    /// Of equals, the first.
    fn best(&self) -> Option<&Outcome> {
        let merit = |one: &&Outcome| {
            ((one.merit() * 100.0).round() as i64, one.verdict == Verdict::Accepted)
        };
        self.outcomes.iter().rev().max_by_key(merit)
    }

    /// Where the choice was open, a note gives every score.
    fn ambiguity(&self, contenders: usize, task: Task) -> Option<String> {
        let mut scores: Vec<_> = self.outcomes.iter().map(scored).collect();
        let untried = contenders - self.outcomes.len();
        scores.extend((untried > 0).then(|| format!("{untried} more not judged")));
        let (count, scores) = (counted(contenders, "file"), scores.join(", "));
        (contenders > 1).then(|| {
            format!("ambiguous: {count} could be for {task}, and the best counts ({scores})")
        })
    }
}

fn score(outcome: &Outcome) -> f64 {
    outcome.score.unwrap_or(0.0)
}

fn scored(outcome: &Outcome) -> String {
    format!("{} scores {}", outcome.solution, points(score(outcome)))
}

fn nothing_among(work: &Work) -> String {
    let read = work.files.iter().map(|file| excerpt(&file.path));
    let found: Vec<_> = read.chain(work.documents.iter().cloned()).collect();
    match &found[..] {
        [] => "there is no source file".to_owned(),
        _ => format!("there is no solution among {}", listed(&found, 5)),
    }
}

fn name(candidate: &Candidate) -> String {
    excerpt(candidate.submission.name())
}
