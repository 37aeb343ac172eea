//! Who said what in an interactive test: its start and its end.

use crate::compile::Program;
use crate::sandbox::Overheard;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Of each end, and the same for a replay.
const KEPT_BYTES: usize = 8 << 10;
const REPLAYED_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    Solution,
    Validator,
    /// The solution's standard error.
    Debug,
    /// Stands for what is left out.
    Gap,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Said {
    pub by: Speaker,
    pub line: String,
}

#[derive(Default)]
pub struct Dialogue {
    overheard: Option<Overheard>,
    start: Vec<(Speaker, u8)>,
    end: VecDeque<(Speaker, u8)>,
    has_gap: bool,
    /// The solution's last line has no newline.
    pub is_mid_line: bool,
}

impl Dialogue {
    pub fn new(overheard: Option<Overheard>) -> Dialogue {
        Dialogue { overheard, ..Dialogue::default() }
    }

    pub fn add(&mut self, by: Speaker, bytes: &[u8]) {
        if by == Speaker::Solution {
            if !self.is_mid_line {
                self.add_prints();
            }
            self.is_mid_line = !bytes.ends_with(b"\n");
        }
        let kept = if self.overheard.is_some() { REPLAYED_BYTES } else { KEPT_BYTES };
        let (first, rest) = bytes.split_at(bytes.len().min(kept - self.start.len()));
        self.start.extend(first.iter().map(|byte| (by, *byte)));
        self.has_gap |= self.end.len() + rest.len() > kept;
        let last = &rest[rest.len().saturating_sub(kept)..];
        self.end.drain(..(self.end.len() + last.len()).saturating_sub(kept));
        self.end.extend(last.iter().map(|byte| (by, *byte)));
    }

    fn add_prints(&mut self) {
        if let Some(printed) = self.overheard.as_ref().map(Overheard::take) {
            self.add(Speaker::Debug, &printed);
        }
    }

    pub fn lines(mut self, solution: &Program) -> Vec<Said> {
        self.add_prints();
        self.start.extend(self.has_gap.then_some((Speaker::Gap, b'\n')));
        self.start.extend(self.end);
        let said = |line: &[(Speaker, u8)]| {
            let bytes = Vec::from_iter(line.iter().map(|(_, byte)| *byte));
            let (by, bytes) = (line[0].0, bytes.strip_suffix(b"\n").unwrap_or(&bytes));
            match by {
                Speaker::Debug => Said { by, line: solution.tidy(bytes) },
                _ => Said { by, line: String::from_utf8_lossy(bytes).into() },
            }
        };
        let lines = self.start.chunk_by(|one, next| one.0 == next.0 && one.1 != b'\n').map(said);
        lines.filter(|said| said.by != Speaker::Debug || !said.line.is_empty()).collect()
    }
}
