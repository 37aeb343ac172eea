//! The default output validator: compares two streams token by token, in constant memory.

use crate::text::excerpt;
use serde::{Deserialize, Serialize};
use std::io::{self, Read};

const BUFFER_BYTES: usize = 128 << 10;
/// A longer token is compared in pieces, as text.
const LONGEST_NUMBER: usize = 4096;
/// What is shown on each side of a difference.
const CONTEXT_BYTES: usize = 120;
const CONTEXT_LINES: usize = 2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    case_sensitive: bool,
    space_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

/// Where an output first parts from the answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Difference {
    pub cause: String,
    pub output: Place,
    pub answer: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    /// Counted from 1.
    pub line: u64,
    pub before: String,
    pub token: String,
    pub after: String,
}

impl Flags {
    pub fn parse(words: &[String]) -> Result<Flags, String> {
        let (mut flags, mut words) = (Flags::default(), words.iter());
        while let Some(word) = words.next() {
            let mut tolerance = || {
                let value = words.next().and_then(|value| number(value.as_bytes()));
                let needed = || format!("`{word}` must be followed by a number from 0 up");
                value.filter(|value| *value >= 0.0).map(Some).ok_or_else(needed)
            };
            match word.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_sensitive = true,
                "float_absolute_tolerance" => flags.absolute = tolerance()?,
                "float_relative_tolerance" => flags.relative = tolerance()?,
                "float_tolerance" => [flags.absolute, flags.relative] = [tolerance()?; 2],
                _ => return Err(format!("the default validator has no flag `{}`", excerpt(word))),
            }
        }
        Ok(flags)
    }

    fn same_text(&self, found: &[u8], expected: &[u8]) -> bool {
        if self.case_sensitive { found == expected } else { found.eq_ignore_ascii_case(expected) }
    }

    /// What the answer's token is as a number, if it is compared as one.
    fn as_number(&self, expected: &[u8]) -> Option<f64> {
        self.absolute.or(self.relative).and_then(|_| number(expected))
    }

    fn accepts(&self, found: &[u8], expected: &[u8]) -> bool {
        let Some(expected) = self.as_number(expected) else {
            return self.same_text(found, expected);
        };
        number(found).map(|found| (found - expected).abs()).is_some_and(|error| {
            self.absolute.is_some_and(|most| error <= most)
                || self.relative.is_some_and(|most| error <= most * expected.abs())
        })
    }

    fn explain(&self, found: &[u8], expected: &[u8], line: u64) -> String {
        let (shown, wanted) = (excerpt(found), excerpt(expected));
        let why = match (number(found), self.as_number(expected)) {
            _ if found.is_empty() => {
                return format!("its output ends where `{wanted}` should follow");
            }
            _ if expected.is_empty() => {
                return format!("on line {line} it printed `{shown}` after the end of the answer");
            }
            (Some(found), Some(expected)) => {
                let relative = self.relative.map(|share| share * expected.abs());
                let allowed = self.absolute.into_iter().chain(relative).fold(0.0, f64::max);
                format!(
                    ": it is off by {:.1e}, and {allowed:.1e} is allowed",
                    (found - expected).abs()
                )
            }
            _ if found.eq_ignore_ascii_case(expected) => ": letter case counts here".into(),
            (Some(found), None) if number(expected) == Some(found) => {
                ": a number must be written just as in the answer".into()
            }
            _ => String::new(),
        };
        format!("on line {line} it printed `{shown}` where `{wanted}` is expected{why}")
    }
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Reads neither stream much past a difference.
pub fn compare(
    output: impl Read,
    answer: impl Read,
    flags: Flags,
) -> io::Result<Option<Difference>> {
    let (mut output, mut answer) = (Stream::new(output), Stream::new(answer));
    loop {
        // Equal bytes are right under any flags, so whole tokens of them need no look.
        let equal = common_length(output.rest(), answer.rest());
        let whole = output.rest()[..equal].iter().rposition(is_space).map_or(0, |last| last + 1);
        (output.start, answer.start) = (output.start + whole, answer.start + whole);
        if flags.space_sensitive {
            let (found, expected) = (output.space()?, answer.space()?);
            if found != expected {
                let (output, answer) =
                    (output.place(found.iter().len())?, answer.place(expected.iter().len())?);
                let cause = format!(
                    "on line {} its white space is not the answer's, which counts here",
                    output.line
                );
                return Ok(Some(Difference { cause, output, answer }));
            } else if found.is_some() {
                (output.start, answer.start) = (output.start + 1, answer.start + 1);
                continue;
            }
        }
        output.skip_spaces()?;
        answer.skip_spaces()?;
        let mut is_first_piece = true;
        loop {
            let (length, wanted) = (output.token_length()?, answer.token_length()?);
            let (found, expected) = (&output.rest()[..length], &answer.rest()[..wanted]);
            let is_last_piece = length.max(wanted) < LONGEST_NUMBER;
            let is_right = match is_first_piece && is_last_piece {
                true if length + wanted == 0 => return Ok(None),
                true => flags.accepts(found, expected),
                false => flags.same_text(found, expected),
            };
            if !is_right {
                return difference(output, answer, flags, (length, wanted)).map(Some);
            }
            (output.start, answer.start) = (output.start + length, answer.start + wanted);
            is_first_piece = false;
            if is_last_piece {
                break;
            }
        }
    }
}

fn difference(
    mut output: Stream<impl Read>,
    mut answer: Stream<impl Read>,
    flags: Flags,
    (length, wanted): (usize, usize),
) -> io::Result<Difference> {
    let (found, expected) = (&output.rest()[..length], &answer.rest()[..wanted]);
    // In long tokens, the place to show is where they part.
    let alike = found.chunks(1).zip(expected.chunks(1));
    let alike = alike.take_while(|(one, other)| flags.same_text(one, other)).count();
    let skipped = if alike > CONTEXT_BYTES / 3 { alike - 10 } else { 0 };
    let cause = flags.explain(&found[skipped..], &expected[skipped..], output.line());
    (output.start, answer.start) = (output.start + skipped, answer.start + skipped);
    let (output, answer) = (output.place(length - skipped)?, answer.place(wanted - skipped)?);
    Ok(Difference { cause, output, answer })
}

fn common_length(one: &[u8], other: &[u8]) -> usize {
    const STEP: usize = 32;
    let steps = one.as_chunks::<STEP>().0.iter().zip(other.as_chunks::<STEP>().0);
    let start = STEP * steps.take_while(|(one, other)| one == other).count();
    start + one[start..].iter().zip(&other[start..]).take_while(|(one, other)| one == other).count()
}

struct Stream<R> {
    reader: R,
    /// Grows with the stream, so that a small test does not pay for a large buffer.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_ended: bool,
    /// In what has left the buffer.
    newlines: u64,
}

impl<R: Read> Stream<R> {
    fn new(reader: R) -> Self {
        Stream { reader, buffer: Vec::new(), start: 0, end: 0, has_ended: false, newlines: 0 }
    }

    fn rest(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Gives whether there was more.
    #[cold]
    fn read_more(&mut self) -> io::Result<bool> {
        if self.end == self.buffer.len() {
            let gone = self.start.saturating_sub(CONTEXT_BYTES + 1);
            self.newlines += memchr::memchr_iter(b'\n', &self.buffer[..gone]).count() as u64;
            self.buffer.copy_within(gone.., 0);
            (self.start, self.end) = (self.start - gone, self.end - gone);
            self.buffer.resize((4 * self.buffer.len()).clamp(2048, BUFFER_BYTES), 0);
        }
        if !self.has_ended {
            let count = self.reader.read(&mut self.buffer[self.end..])?;
            (self.end, self.has_ended) = (self.end + count, count == 0);
        }
        Ok(!self.has_ended)
    }

    fn space(&mut self) -> io::Result<Option<u8>> {
        if self.rest().is_empty() {
            self.read_more()?;
        }
        Ok(self.rest().first().copied().filter(is_space))
    }

    fn skip_spaces(&mut self) -> io::Result<()> {
        while self.space()?.is_some() {
            self.start += 1;
        }
        Ok(())
    }

    /// Up to [`LONGEST_NUMBER`].
    fn token_length(&mut self) -> io::Result<usize> {
        loop {
            let seen = &self.rest()[..self.rest().len().min(LONGEST_NUMBER)];
            let (space, length) = (seen.iter().position(is_space), seen.len());
            if space.is_some() || length == LONGEST_NUMBER || !self.read_more()? {
                return Ok(space.unwrap_or(length));
            }
        }
    }

    fn line(&self) -> u64 {
        1 + self.newlines + memchr::memchr_iter(b'\n', &self.buffer[..self.start]).count() as u64
    }

    fn place(&mut self, length: usize) -> io::Result<Place> {
        let length = length.min(CONTEXT_BYTES / 2);
        while self.rest().len() <= length + CONTEXT_BYTES && self.read_more()? {}
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (before, (token, after)) = (&self.buffer[..self.start], self.rest().split_at(length));
        let from = memchr::memrchr_iter(b'\n', before).nth(CONTEXT_LINES).map_or(0, |at| at + 1);
        let to = memchr::memchr_iter(b'\n', after).nth(CONTEXT_LINES).unwrap_or(after.len());
        let before = match before.len() - from > CONTEXT_BYTES {
            true => format!("…{}", text(&before[before.len() - CONTEXT_BYTES..])),
            false => text(&before[from..]),
        };
        let after =
            text(&after[..to.min(CONTEXT_BYTES)]) + if to > CONTEXT_BYTES { "…" } else { "" };
        Ok(Place { line: self.line(), before, token: text(token), after })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Gives a few bytes at a time, as a pipe may.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let most = buffer.len().min(self.1);
            self.0.read(&mut buffer[..most])
        }
    }

    fn plainly(output: &[u8], answer: &[u8], flags: Flags) -> bool {
        let runs = |text: &[u8]| -> Vec<Vec<u8>> {
            let runs = text.chunk_by(|one, other| is_space(one) == is_space(other));
            runs.filter(|run| flags.space_sensitive || !is_space(&run[0])).map(Vec::from).collect()
        };
        let (output, answer) = (runs(output), runs(answer));
        output.len() == answer.len() && output.iter().zip(&answer).all(|(a, b)| flags.accepts(a, b))
    }

    fn pieces() -> impl Strategy<Value = (String, String)> {
        let long = |count: usize, last: &str| "x".repeat(count) + last;
        let mut all = ["1", "1.0", "1.04", "-0", "a", "A", "nan", " ", "\n", "\r\n", "\x0b", ""]
            .map(String::from)
            .to_vec();
        all.extend([long(4095, ""), long(4096, ""), long(4096, "X"), long(9000, "y")]);
        let piece = prop::sample::select(all);
        prop_oneof![9 => piece.clone().prop_map(|it| (it.clone(), it)), 1 => (piece.clone(), piece)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn streaming_agrees_with_splitting_the_whole(
            pieces in prop::collection::vec(pieces(), 0..20),
            (case_sensitive, space_sensitive, has_tolerance) in any::<(bool, bool, bool)>(),
            step in prop::sample::select(vec![97, 4096, 1 << 20]),
        ) {
            let (output, answer): (String, String) = pieces.into_iter().unzip();
            let (output, answer) = (output.as_bytes(), answer.as_bytes());
            let flags = Flags { case_sensitive, space_sensitive, absolute: has_tolerance.then_some(0.1), relative: None };
            let found = compare(Trickle(output, step), answer, flags).unwrap();
            prop_assert_eq!(found.is_none(), plainly(output, answer, flags));
        }
    }
}
