//! What is kept of a test to show why it failed.

use super::Said;
use crate::package::tokens::Difference;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::fs::File;
use std::io::{self, Read};

const KEPT_BYTES: usize = 8 << 10;

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// Counted from 1, in a multi-pass problem.
    pub pass: Option<u32>,
    pub input: Option<Excerpt>,
    pub answer: Option<Excerpt>,
    pub output: Option<Excerpt>,
    pub difference: Option<Difference>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dialogue: Vec<Said>,
    pub stderr: Option<String>,
    pub team_message: Option<String>,
    pub judge_message: Option<String>,
}

/// The start of a text, and the size of the whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpt {
    pub text: String,
    pub bytes: u64,
}

impl Excerpt {
    pub fn of_file(file: &File) -> io::Result<Excerpt> {
        let mut start = Tap::new(file, KEPT_BYTES as u64);
        io::copy(&mut start, &mut io::sink())?;
        Ok(Excerpt { bytes: file.metadata()?.len(), ..start.excerpt() })
    }
}

/// Reads one byte past a limit at the most, and keeps the start.
pub struct Tap<R> {
    reader: io::Take<R>,
    start: Vec<u8>,
    pub bytes: u64,
}

impl<R: Read> Tap<R> {
    pub fn new(reader: R, limit: u64) -> Tap<R> {
        Tap { reader: reader.take(limit + 1), start: Vec::new(), bytes: 0 }
    }

    pub fn is_past_limit(&self) -> bool {
        self.reader.limit() == 0
    }

    pub fn excerpt(&self) -> Excerpt {
        Excerpt { text: String::from_utf8_lossy(&self.start).into(), bytes: self.bytes }
    }
}

impl<R: Read> Read for Tap<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.start.extend(&buffer[..count.min(KEPT_BYTES - self.start.len())]);
        self.bytes += count as u64;
        Ok(count)
    }
}
