//! The findPairs protocol for one process: cases in, one integer for each out.

use super::choice::Case;
use super::game::moves::parse_integer;
use crate::problem::{Allowance, Conversation, Fault, Verdict};
use crate::text::{counted, excerpt};

#[derive(Clone)]
pub struct Questions<'a> {
    cases: &'a [Case],
    answers: Vec<i64>,
    allowance: Allowance,
}

impl<'a> Questions<'a> {
    pub fn new(cases: &'a [Case]) -> Self {
        Questions { cases, answers: Vec::new(), allowance: Allowance::default() }
    }

    /// The answers so far, in the order of the cases.
    pub fn answers(&self) -> &[i64] {
        &self.answers
    }
}

impl Conversation for Questions<'_> {
    fn opening(&self) -> String {
        self.cases.iter().map(|case| case.known.as_str()).collect::<Vec<_>>().join("\n")
    }

    fn hear(&mut self, line: &[u8]) -> Result<Option<&str>, Fault> {
        self.allowance.spend(line)?;
        let word = line.trim_ascii();
        if word.is_empty() {
            return Ok(None);
        }
        let problem = match parse_integer(word) {
            _ if self.owed().is_none() => {
                format!("it printed `{}` after its answer", excerpt(word))
            }
            None => format!(
                "`{}` is not an integer. Debugging output belongs on standard error",
                excerpt(word)
            ),
            Some(answer) => {
                self.allowance.earn();
                self.answers.push(answer);
                return Ok(None);
            }
        };
        Err(Verdict::ProtocolError.because(problem))
    }

    /// Every case is in the opening, so a solution may read to the end before it answers.
    fn is_over(&self) -> bool {
        true
    }

    fn owed(&self) -> Option<String> {
        let left = self.cases.len() - self.answers.len();
        (left > 0).then(|| format!("{} owed", counted(left, "answer")))
    }

    fn explain_silence(&self) -> Fault {
        Verdict::Idle.because("it is waiting for more input, but its input has ended")
    }
}
