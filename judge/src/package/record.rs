//! What an outcome keeps of a package's tests, and how much of that a student may see.

use super::judging::{Evidence, Speaker};
use super::view;
use crate::problem::{
    Details, Failure, Feedback, Lesson, Outcome, Plan, TestResults, Verdict, View,
};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::sync::Arc;

/// It is whole without the package, so a saved report shows anywhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub package: Kept,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kept {
    /// Such as `scoring, interactive`.
    pub kind: String,
    /// The one that decided the verdict comes first.
    pub shown: Vec<Shown>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shown {
    pub name: String,
    pub verdict: Verdict,
    /// The cause in plain words; empty when nothing was lost.
    pub message: String,
    pub public: bool,
    /// Its input and answer are the validator's alone.
    pub private_files: bool,
    /// All that is not for students has been removed.
    pub concealed: bool,
    pub hint: Option<String>,
    pub description: Option<String>,
    #[serde(flatten)]
    pub evidence: Evidence,
}

impl Shown {
    pub fn last_print(&self) -> Option<&str> {
        self.evidence.dialogue.iter().rfind(|said| said.by == Speaker::Debug).map(|it| &*it.line)
    }

    fn concealed(&self) -> Shown {
        let Evidence { team_message, pass, .. } = self.evidence.clone();
        let mut copy = Shown { concealed: true, description: None, ..self.clone() };
        if !self.public {
            copy.message = secret_cause(self.verdict, &self.message);
            copy.evidence = Evidence { team_message, pass, ..Evidence::default() };
        } else if self.private_files {
            (copy.evidence.input, copy.evidence.answer) = (None, None);
        }
        copy
    }
}

/// A solution chooses its output, its exit status and its exception, so each could spell out an input.
fn secret_cause(verdict: Verdict, message: &str) -> String {
    match verdict {
        Verdict::WrongAnswer => "its output is wrong".into(),
        Verdict::RuntimeError => "it crashed, or exited with a status other than 0".into(),
        _ => message.to_owned(),
    }
}

/// How an outcome's message begins.
pub fn on_test(name: &str, cause: &str) -> String {
    format!("on {name}, {cause}")
}

impl Record {
    pub fn find(&self, name: &str) -> Option<&Shown> {
        self.package.shown.iter().find(|test| test.name == name)
    }

    fn concealed(&self) -> Record {
        let shown = self.package.shown.iter().map(Shown::concealed).collect();
        Record { package: Kept { kind: self.package.kind.clone(), shown } }
    }
}

impl Details for Record {
    fn tests(&self, _: &Outcome) -> Option<TestResults> {
        None
    }

    fn check(&self, outcome: &Outcome, _: &Plan) -> Result<(), String> {
        let blamed = outcome.failure.as_ref().and_then(|failure| failure.test.as_deref());
        match blamed
            .is_some_and(|name| self.find(name).is_none_or(|it| it.verdict != outcome.verdict))
        {
            true => Err(format!("its tests do not bear out the verdict {}", outcome.verdict)),
            false => Ok(()),
        }
    }

    fn restricted(&self, _: Feedback) -> Arc<dyn Details> {
        Arc::new(self.concealed())
    }

    fn conceal(&self, outcome: &mut Outcome) {
        let record = self.concealed();
        let blamed =
            outcome.failure.as_ref().and_then(|failure| record.find(failure.test.as_ref()?));
        if let Some(test) = blamed.filter(|test| !test.public) {
            if matches!(test.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
                outcome.message = on_test(&test.name, &test.message);
            }
            outcome.failure = Some(Failure { test: Some(test.name.clone()), ..Failure::default() });
        }
        outcome.details = Some(Arc::new(record));
    }

    fn of_public_failure(&self, outcome: &Outcome) -> Option<Arc<dyn Details>> {
        let test = self.find(outcome.failure.as_ref()?.test.as_ref()?).filter(|it| it.public)?;
        let package = Kept { kind: self.package.kind.clone(), shown: vec![test.clone()] };
        Some(Arc::new(Record { package }))
    }

    fn advice(&self) -> Option<String> {
        let lost = self.package.shown.iter().find(|test| !test.message.is_empty())?;
        Some(match lost.verdict {
            Verdict::Accepted => format!("points lost on {}", lost.name),
            failure => format!("{failure} on {}", lost.name),
        })
    }

    fn lessons(&self, view: View) -> Vec<Lesson> {
        view::lessons(self, view)
    }

    fn kept(&self) -> Vec<String> {
        self.package.shown.iter().map(|test| test.name.clone()).collect()
    }

    fn last_print(&self, test: &str) -> Option<&str> {
        self.find(test)?.last_print()
    }

    fn replay(&self, test: &str, view: View) -> Option<(String, String)> {
        self.find(test).map(|test| view::replay(test, view))
    }
}
