//! One student, from attempts and decisions to a grade.

use super::archive::Archive;
use super::attempts::{Attempt, Attempts};
use super::decisions::Decision;
use super::lateness::{Lateness, When};
use super::marking::{Marked, Marker};
use super::record::{Grade, Mark, Standing};
use super::roster::Student;
use super::unpack::unpack;
use crate::error::{Result, contained};
use crate::problem::round_down;
use crate::report::points;
use crate::run::LatePolicy;
use crate::text::{counted, one_line};

/// Beside the latest.
const MAX_EARLIER_ATTEMPTS: usize = 50;

/// Which of a student's attempts counts.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Keep {
    Last,
    Best,
}

pub struct Grader<'a> {
    pub download: &'a Archive,
    pub marker: Marker<'a>,
    pub attempts: &'a Attempts,
    pub policy: LatePolicy,
    pub keep: Keep,
    pub max_score: f64,
}

struct Assessed {
    marked: Marked,
    lateness: Lateness,
}

impl Grader<'_> {
    /// Also gives what the grade rests on. Whatever goes wrong stays with this student.
    pub fn grade(&self, student: &Student, decision: Decision, page: String) -> (Grade, Marked) {
        let extension = decision.due.or(student.extension);
        let lateness = |when| Lateness::of(when, extension, &self.policy);
        let chosen = contained(|| self.choose(student, &decision, &lateness));
        let Assessed { mut marked, lateness } = chosen.unwrap_or_else(|error| Assessed {
            marked: self.marker.failed(&error),
            lateness: lateness(student.when),
        });
        let judge_score = marked.score();
        let late_loss = self.loss(judge_score.filter(|_| decision.points.is_none()), &lateness);
        let score = decision.points.or(judge_score.map(|score| score - late_loss));
        let with_bonus =
            |score: f64| decision.bonus.map_or(score, |bonus| (score + bonus).max(0.0));
        let grade = Grade {
            id: one_line(&student.id),
            name: student.name.clone(),
            score: score.map(with_bonus).map(round_down),
            verdict: Standing::overall(&marked.marks),
            lateness,
            judge_score,
            late_loss,
            decision,
            tasks: std::mem::take(&mut marked.marks),
            notes: super::abridged(
                student.notes.iter().cloned().chain(marked.notes.drain(..)).collect(),
            ),
            feedback: page,
        };
        (grade, marked)
    }

    fn choose(
        &self,
        student: &Student,
        decision: &Decision,
        lateness: &dyn Fn(When) -> Lateness,
    ) -> Result<Assessed> {
        let unpack = |uploads| unpack(self.download, uploads, self.marker.languages);
        let work = unpack(&student.uploads)?;
        let last = self.attempts.record(&student.id, &work, student.when)?;
        let when = When { submitted: decision.submitted.or(last.when.submitted), ..last.when };
        let mut latest = Assessed { marked: self.marker.mark(work), lateness: lateness(when) };
        if self.keep == Keep::Last && !latest.lateness.past_cut_off {
            latest.marked.notes.splice(..0, student.passed_over.clone());
            return Ok(latest);
        }
        for (when, uploads) in student.earlier.iter().rev().take(MAX_EARLIER_ATTEMPTS) {
            self.attempts.record(&student.id, &unpack(uploads)?, *when)?;
        }
        let mut earlier = self.attempts.before(&student.id, &last);
        let is_retimed = |one: &Attempt| decision.submitted.is_some() && one.digest == last.digest;
        earlier.retain(|one| !lateness(one.when).past_cut_off && !is_retimed(one));
        earlier.truncate(if self.keep == Keep::Last { 1 } else { MAX_EARLIER_ATTEMPTS });
        let assess = |one: &Attempt| {
            Ok(Assessed {
                marked: self.marker.mark(self.attempts.work(one)?),
                lateness: lateness(one.when),
            })
        };
        Ok(self.best_of(latest, earlier.iter().map(assess).collect::<Result<_>>()?))
    }

    /// Of equals, the later.
    fn best_of(&self, mut latest: Assessed, mut earlier: Vec<Assessed>) -> Assessed {
        let sign = if self.marker.tasks.iter().any(|task| task.minimises()) { -1.0 } else { 1.0 };
        let merit = |one: &Assessed| match one.marked.score() {
            _ if one.lateness.past_cut_off => f64::NEG_INFINITY,
            Some(score) => sign * (score - self.loss(Some(score), &one.lateness)),
            // What could not be judged might be better than all but full marks.
            None if self.is_in_doubt(one, &latest) => self.max_score.next_down(),
            None => f64::MIN,
        };
        let merits = Vec::from_iter([&latest].into_iter().chain(&earlier).map(merit));
        let best = (0..merits.len()).rev().max_by(|&a, &b| merits[a].total_cmp(&merits[b]));
        let (count, is_cut_off) = (counted(merits.len(), "attempt"), latest.lateness.past_cut_off);
        let Some(place) = best.and_then(|best| best.checked_sub(1)) else {
            let note = format!("the latest of {count} is the best, and counts");
            latest.marked.notes.splice(..0, (merits.len() > 1).then_some(note));
            return latest;
        };
        let mut chosen = earlier.swap_remove(place);
        let note = match latest.marked.score() {
            _ if is_cut_off => {
                "an earlier attempt counts, as the latest came after the cut-off".into()
            }
            score => {
                let net =
                    score.map(|score| points(score - self.loss(Some(score), &latest.lateness)));
                format!(
                    "an earlier attempt counts, as the best of {count}; the latest earns {}",
                    net.unwrap_or("no score".into())
                )
            }
        };
        chosen.marked.notes.insert(0, note);
        chosen.marked.programs.extend(latest.marked.programs);
        chosen
    }

    /// An earlier hand-in that could not be opened has been answered by the later one.
    fn is_in_doubt(&self, one: &Assessed, latest: &Assessed) -> bool {
        let is_open = |mark: &Mark| {
            mark.fault.is_some()
                || (mark.verdict == Standing::NotGraded && std::ptr::eq(one, latest))
        };
        one.marked.marks.iter().any(is_open)
    }

    fn loss(&self, score: Option<f64>, lateness: &Lateness) -> f64 {
        score.map_or(0.0, |score| lateness.loss(score, self.max_score, &self.policy))
    }
}
