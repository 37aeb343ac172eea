//! What only an outcome's own problem understands, and how that is shown.

use super::{Failure, Feedback, Outcome, Plan, TestResults};
use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

/// In JSON, its fields stand beside those of the outcome.
pub trait Details: erased_serde::Serialize + Any + Debug + Send + Sync {
    /// The tests, where these details imply them, so that they need not be stored twice.
    fn tests(&self, outcome: &Outcome) -> Option<TestResults>;
    /// Says why no run could have ended in this saved outcome, if none could.
    fn check(&self, outcome: &Outcome, plan: &Plan) -> Result<(), String>;
    /// Without what `feedback`, which is less than full, does not allow.
    fn restricted(&self, feedback: Feedback) -> Arc<dyn Details>;
    /// Takes from the outcome all that tells of tests which only the problem's owner may see.
    fn conceal(&self, _outcome: &mut Outcome) {}
    /// Only the test that decided the verdict, if that is known to be public.
    fn of_public_failure(&self, _outcome: &Outcome) -> Option<Arc<dyn Details>> {
        None
    }
    /// Why the first points were lost, in an outcome that is accepted.
    fn advice(&self) -> Option<String>;
    fn lessons(&self, view: View) -> Vec<Lesson>;
    /// The tests that were kept step by step, the likeliest to be wanted first.
    fn kept(&self) -> Vec<String>;
    /// The last line that the replay of one of those shows of what the solution wrote for debugging.
    fn last_print(&self, test: &str) -> Option<&str>;
    /// One of those: a summary, and the whole of it drawn.
    fn replay(&self, test: &str, view: View) -> Option<(String, String)>;
}

erased_serde::serialize_trait_object!(Details);

/// An outcome that is safe to show, with no more than `feedback` allows.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub outcome: &'a Outcome,
    pub feedback: Feedback,
    pub medium: Medium,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    Page,
}

/// One part of a result's account. Each field may be empty.
#[derive(Default)]
pub struct Lesson {
    pub title: String,
    /// Labels and values.
    pub facts: Vec<(String, String)>,
    /// Lines of a [`crate::sheet::Sheet`], or HTML. It alone is not made safe again.
    pub drawing: String,
    pub why: Option<String>,
    /// What the solution and its compiler wrote goes here.
    pub shows_failure: bool,
    /// It says nothing on paper.
    pub is_for_screens: bool,
    /// A purpose, and the selector of a test to judge again.
    pub repeat: Option<(&'static str, String)>,
    /// Purposes and command lines.
    pub commands: Vec<(&'static str, String)>,
}

impl Lesson {
    pub fn of_failure(failure: &Failure) -> Lesson {
        let mut lesson = Lesson { shows_failure: true, ..Lesson::default() };
        if let Some(test) = &failure.test {
            lesson.title = format!("Failing test: {test}");
        }
        if let Some(case) = &failure.case {
            let answered = case.answered.as_ref().map_or("nothing".into(), ToString::to_string);
            let (input, expected) = (case.input.clone(), case.expected.to_string());
            let facts = [("input", input), ("expected", expected), ("answered", answered)];
            lesson.facts = facts.map(|(label, value)| (label.to_owned(), value)).into();
            lesson.why.clone_from(&case.reasoning);
        }
        lesson
    }
}
