//! The referee's standard input and output, which the platform joins to a solution.

use crate::sandbox::MAX_LINE_BYTES;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};
use rustix::io::{Errno, retry_on_intr};
use rustix::stdio::{dup2_stdout, stdin, stdout};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

/// How long a solution may stay silent after the game before its output counts as ended. Kattis
/// holds its input open until the referee exits, so one that reads to the end would wait for ever.
const LAST_WORDS: Timespec = Timespec { tv_sec: 0, tv_nsec: 200_000_000 };

/// Replies wait in a queue, so a solution that prints ahead of its reading cannot block the referee.
pub(super) struct Pipes {
    reader: BufReader<Exchange>,
    line: Vec<u8>,
}

struct Exchange {
    unsent: VecDeque<u8>,
    sending: Sending,
}

#[derive(PartialEq)]
enum Sending {
    Open,
    Closing,
    Closed,
    Never,
}

impl Pipes {
    pub fn interactive() -> io::Result<Pipes> {
        fcntl_setfl(stdout(), fcntl_getfl(stdout())? | OFlags::NONBLOCK)?;
        Ok(Pipes::new(Sending::Open))
    }

    /// For output that a solution has already written.
    pub fn read_only() -> Pipes {
        Pipes::new(Sending::Never)
    }

    fn new(sending: Sending) -> Pipes {
        Pipes {
            reader: BufReader::new(Exchange { unsent: VecDeque::new(), sending }),
            line: Vec::new(),
        }
    }

    pub fn say(&mut self, line: &str) {
        let exchange = self.reader.get_mut();
        if exchange.sending == Sending::Open {
            exchange.unsent.extend(line.bytes().chain([b'\n']));
        }
    }

    /// Ends the solution's input once all that was said is sent.
    pub fn close(&mut self) {
        let sending = &mut self.reader.get_mut().sending;
        if *sending == Sending::Open {
            *sending = Sending::Closing;
        }
    }

    /// The next line without its newline, cut just past [`MAX_LINE_BYTES`]; `None` at the end.
    pub fn hear(&mut self) -> io::Result<Option<&[u8]>> {
        self.line.clear();
        let read =
            (&mut self.reader).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut self.line)?;
        Ok((read > 0).then(|| self.line.strip_suffix(b"\n").unwrap_or(&self.line)))
    }
}

impl Exchange {
    fn send(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            match retry_on_intr(|| rustix::io::write(stdout(), self.unsent.as_slices().0)) {
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(Errno::AGAIN) => return Ok(()),
                // The solution has gone, and what it wrote before is still to be judged.
                Err(Errno::PIPE) => self.unsent.clear(),
                Err(cause) => return Err(cause.into()),
            }
        }
        if self.sending == Sending::Closing {
            self.sending = Sending::Closed;
            dup2_stdout(File::options().write(true).open("/dev/null")?)?;
        }
        Ok(())
    }
}

impl Read for Exchange {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.send()?;
        while !self.unsent.is_empty() {
            let mut ends = [(stdin(), PollFlags::IN), (stdout(), PollFlags::OUT)]
                .map(|(end, event)| PollFd::from_borrowed_fd(end, event));
            retry_on_intr(|| poll(&mut ends, None))?;
            self.send()?;
            if !ends[0].revents().is_empty() {
                break;
            }
        }
        let mut output = [PollFd::from_borrowed_fd(stdin(), PollFlags::IN)];
        if self.sending == Sending::Closed
            && retry_on_intr(|| poll(&mut output, Some(&LAST_WORDS)))? == 0
        {
            return Ok(0);
        }
        Ok(rustix::io::read(stdin(), buffer)?)
    }
}
