//! One solution's result. Saved as JSON, so a field once released keeps its name and meaning.

use super::{Details, Limits, TestResults, Verdict};
use crate::compile::{Finding, Variables};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;
use std::sync::Arc;
use strum::{Display, EnumString, VariantNames};

/// The marks of [`Group::cases`].
pub const RIGHT: char = '+';
pub const FAILED: char = 'x';
pub const NOT_REACHED: char = '?';

/// How a solution meets the judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Form {
    /// A whole program that speaks on standard input and output.
    Protocol,
    Function,
    Class,
}

/// How much of a loss is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Feedback {
    /// Points, and faults of building, protocol or limits.
    Verdict,
    /// Also the failing input and the replay.
    Case,
    /// Also why, which gives the strategy away.
    Full,
}

/// All text that came from the solution is free of control characters.
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// The solution as the user named it.
    pub solution: String,
    /// The saved report that it was taken from, as a part of a history.
    pub saved_in: Option<String>,
    pub task: String,
    /// Of the problem. The first release did not record it.
    pub digest: Option<String>,
    pub language: String,
    pub form: Form,
    #[serde(default, skip_serializing_if = "is_default")]
    pub given: Given,
    pub verdict: Verdict,
    /// The cause in plain words; empty when accepted. Once concealed, it tells of no secret test.
    pub message: String,
    /// `None` when the user chose the tests.
    #[serialize_always]
    pub score: Option<f64>,
    #[serde(deserialize_with = "infinite_if_null")]
    pub max_score: f64,
    /// A lower score is better, and only an accepted solution has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minimises: bool,
    pub groups: Vec<Group>,
    /// Those that were reached, in order.
    #[serde(default, skip_serializing_if = "TestResults::is_empty")]
    pub tests: TestResults,
    pub failure: Option<Failure>,
    /// Only of a run on an input of the author's own.
    pub printed: Option<Printed>,
    /// `None` where the problem has none, or is not at hand.
    #[serde(flatten, skip_deserializing)]
    pub details: Option<Arc<dyn Details>>,
    pub limits: Limits,
    pub timing: Timing,
}

/// The options without which the solution would be judged otherwise, for a command that repeats it.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Given {
    pub task: Option<String>,
    pub form: Option<Form>,
    pub config: Option<String>,
    pub command: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub allow_read: Vec<String>,
    #[serde(skip_serializing_if = "Variables::is_empty")]
    pub env: Variables,
    #[serde(skip_serializing_if = "is_default")]
    pub sanitize: bool,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub score: f64,
    #[serde(deserialize_with = "infinite_if_null")]
    pub max_score: f64,
    /// What earned or lost the points, in a few words.
    pub note: String,
    pub passed: Option<usize>,
    pub total: Option<usize>,
    /// A mark for each of its tests.
    pub cases: Option<String>,
}

/// The details behind a verdict other than `accepted`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Failure {
    /// The compiler's messages.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub diagnostics: String,
    #[serde(rename = "game")]
    pub test: Option<String>,
    /// The end of the dialogue. If a line was at fault, it is the last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub last_moves: Vec<Exchange>,
    pub case: Option<FailedCase>,
    /// The part of the message that was read from standard error, such as an exception and its line.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub culprit: String,
    /// The part of the message that a sanitizer found.
    pub sanitizer: Option<Finding>,
    /// The start and end of the solution's standard error.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Printed {
    pub output: String,
    pub stderr: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exchange {
    pub said: String,
    pub reply: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedCase {
    #[serde(rename = "known")]
    pub input: String,
    pub expected: Value,
    pub answered: Option<Value>,
    pub reasoning: Option<String>,
}

/// The measurements: the only part of a report that two runs may disagree on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub build_seconds: f64,
    pub play_seconds: f64,
    /// The most that any one process used.
    pub cpu_seconds: f64,
    pub peak_memory_mib: f64,
    /// Of all processes together.
    #[serde(default)]
    pub total_cpu_seconds: f64,
    #[serde(default)]
    pub total_sleep_seconds: f64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn infinite_if_null<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or(f64::INFINITY))
}

impl Outcome {
    /// The tests, if they have a measure. A run of those ends at its first failure.
    pub fn measured(&self) -> TestResults {
        let has_measure = self.tests.get(0).is_some_and(|test| test.measure.is_some());
        if has_measure { self.tests.clone() } else { TestResults::default() }
    }

    /// The solution, told apart from its other versions in a history.
    pub fn title(&self) -> String {
        let source = self.saved_in.as_ref().map(|report| format!(" in {report}"));
        self.solution.clone() + &source.unwrap_or_default()
    }

    pub fn measure(&self) -> u64 {
        self.tests.iter().filter_map(|test| test.measure).fold(0, u64::saturating_add)
    }

    pub fn wasted(&self) -> u64 {
        self.tests.iter().filter_map(|test| test.wasted()).fold(0, u64::saturating_add)
    }

    /// Fills in the tests that the details imply.
    pub fn with_tests(mut self) -> Outcome {
        let implied = self.details.as_ref().and_then(|details| details.tests(&self));
        self.tests = implied.unwrap_or(self.tests);
        self
    }

    /// JSON without what can be worked out again when it is read.
    pub fn to_stored(&self) -> serde_json::Result<String> {
        let is_implied = self.details.as_ref().is_some_and(|details| details.tests(self).is_some());
        let tests = if is_implied { TestResults::default() } else { self.tests.clone() };
        serde_json::to_string(&Outcome { tests, ..self.clone() })
    }

    /// What decides between two outcomes of one task. More is better.
    pub fn merit(&self) -> f64 {
        match self.score.unwrap_or(0.0) {
            _ if self.minimises && self.verdict != Verdict::Accepted => f64::NEG_INFINITY,
            score if self.minimises => -score,
            score => score,
        }
    }

    /// Removes what no student or team may see, at any level of feedback.
    pub fn conceal(&mut self) {
        if let Some(details) = self.details.clone() {
            details.conceal(self);
        }
    }

    /// As [`Feedback::Verdict`] allows, but with a failure on a public test. Gives the level to show.
    pub fn restrict_to_public(&mut self) -> Feedback {
        self.conceal();
        let Some(public) = self.details.as_ref().and_then(|it| it.of_public_failure(self)) else {
            self.restrict_to(Feedback::Verdict);
            return Feedback::Verdict;
        };
        (self.details, self.tests) = (Some(public), TestResults::default());
        self.groups.iter_mut().for_each(|group| group.cases = None);
        Feedback::Case
    }

    /// Removes what `feedback` does not allow, so that no format can show it.
    pub fn restrict_to(&mut self, feedback: Feedback) {
        if feedback < Feedback::Full {
            self.conceal();
            self.details = self.details.as_ref().map(|details| details.restricted(feedback));
            let case = self.failure.as_mut().and_then(|failure| failure.case.as_mut());
            case.into_iter().for_each(|case| case.reasoning = None);
        }
        if feedback < Feedback::Case {
            // Which tests failed tells of their inputs.
            if self.groups.iter().any(|group| group.cases.is_some()) {
                self.tests = TestResults::default();
            }
            self.groups.iter_mut().for_each(|group| group.cases = None);
            // Standard error goes too: a solution can print its input there.
            if let Some(failure) =
                self.failure.as_ref().filter(|failure| !failure.culprit.is_empty())
            {
                self.message = self.message.replacen(&format!(": {}", failure.culprit), "", 1);
            }
            if let Some(finding) = self.failure.as_ref().and_then(|it| it.sanitizer.as_ref()) {
                self.message = self.message.replacen(&format!(". {finding}"), "", 1);
            }
            let diagnostics = self.failure.take().unwrap_or_default().diagnostics;
            self.failure =
                (!diagnostics.is_empty()).then(|| Failure { diagnostics, ..Failure::default() });
        }
    }
}
