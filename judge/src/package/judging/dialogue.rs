//! Who said what in an interactive test: its start and its end.

use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Of each end.
const KEPT_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    Solution,
    Validator,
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
    start: Vec<(Speaker, u8)>,
    end: VecDeque<(Speaker, u8)>,
    has_gap: bool,
    /// The solution's last line has no newline.
    pub is_mid_line: bool,
}

impl Dialogue {
    pub fn add(&mut self, by: Speaker, bytes: &[u8]) {
        if by == Speaker::Solution {
            self.is_mid_line = !bytes.ends_with(b"\n");
        }
        let (first, rest) = bytes.split_at(bytes.len().min(KEPT_BYTES - self.start.len()));
        self.start.extend(first.iter().map(|byte| (by, *byte)));
        self.has_gap |= self.end.len() + rest.len() > KEPT_BYTES;
        let last = &rest[rest.len().saturating_sub(KEPT_BYTES)..];
        self.end.drain(..(self.end.len() + last.len()).saturating_sub(KEPT_BYTES));
        self.end.extend(last.iter().map(|byte| (by, *byte)));
    }

    pub fn lines(mut self) -> Vec<Said> {
        self.start.extend(self.has_gap.then_some((Speaker::Gap, b'\n')));
        self.start.extend(self.end);
        let said = |line: &[(Speaker, u8)]| {
            let bytes = Vec::from_iter(line.iter().map(|(_, byte)| *byte));
            let text = String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(&bytes));
            Said { by: line[0].0, line: text.into() }
        };
        self.start.chunk_by(|one, next| one.0 == next.0 && one.1 != b'\n').map(said).collect()
    }
}
