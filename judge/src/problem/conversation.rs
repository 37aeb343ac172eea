//! A protocol in lines, and the loop that holds it.

use super::{Fault, Verdict};
use crate::error::Result;
use crate::sandbox::{Heard, Lines, MAX_LINE_BYTES, Overheard};

/// The judge's side of a protocol.
pub trait Conversation: Clone {
    /// What the judge says first, without the last newline.
    fn opening(&self) -> String;
    /// Judges one line, and gives the reply if it has one.
    fn hear(&mut self, line: &[u8]) -> Result<Option<&str>, Fault>;
    /// What the solution wrote for debugging since the last reply, if that is being kept.
    fn overhear(&mut self, _printed: Vec<u8>) {}
    /// The judge has no more to say, and closes the solution's input.
    fn is_over(&self) -> bool;
    /// What would be missing if the solution stopped now, such as "3 answers owed".
    fn owed(&self) -> Option<String>;
    /// What to say of a solution that waits for input.
    fn explain_silence(&self) -> Fault;
}

/// How much more a solution may print. Only useful lines add to it.
#[derive(Clone)]
pub struct Allowance(usize);

impl Default for Allowance {
    fn default() -> Self {
        Allowance(1 << 20)
    }
}

impl Allowance {
    const BYTES_PER_USEFUL_LINE: usize = 256;

    pub fn spend(&mut self, line: &[u8]) -> Result<(), Fault> {
        let left = self.0.checked_sub(line.len() + 1);
        self.0 = left.ok_or_else(|| {
            Verdict::OutputLimit.because("it printed far more white space than its lines need")
        })?;
        Ok(())
    }

    pub fn earn(&mut self) {
        self.0 = (self.0 + Self::BYTES_PER_USEFUL_LINE).min(Allowance::default().0);
    }
}

/// Goes on to the first fault, or else to the end of the output. Also says if any line was heard.
pub fn converse(
    talk: &mut impl Conversation,
    lines: &mut Lines,
    overheard: Option<&Overheard>,
) -> Result<(Option<Fault>, bool)> {
    lines.say(&talk.opening());
    let (mut has_printed, kib) = (false, MAX_LINE_BYTES >> 10);
    let flood = |cause: &str| Err(Verdict::OutputLimit.because(cause));
    let patience = lines.patience.take();
    loop {
        if talk.is_over() {
            lines.close_input();
            lines.patience = patience.filter(|_| talk.owed().is_none());
        }
        let heard = match lines.hear()? {
            Heard::Line(line) => talk.hear(line),
            Heard::End => return Ok((None, has_printed)),
            Heard::LineTooLong => flood(&format!("it printed a line of more than {kib} KiB")),
            Heard::InputIgnored => flood("it keeps printing and never reads the replies"),
        };
        has_printed = true;
        match heard {
            Ok(None) => {}
            Ok(Some(reply)) => {
                // The reply is only queued, so the solution is still waiting for it.
                lines.say(reply);
                overheard.inspect(|prints| talk.overhear(prints.take()));
            }
            Err(fault) => return Ok((Some(fault), true)),
        }
    }
}

/// [`converse`] with a solution whose process is someone else's, so that only its output is judged.
pub fn hold_to_the_end(
    talk: &mut impl Conversation,
    lines: &mut Lines,
) -> Result<Result<(), Fault>> {
    let fault = converse(talk, lines, None)?.0.or_else(|| talk.hear(lines.last_words()).err());
    let unfinished = |owed| Verdict::Unfinished.because(format!("its output ended with {owed}"));
    Ok(fault.or(talk.owed().map(unfinished)).map_or(Ok(()), Err))
}
