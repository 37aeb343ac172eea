//! Where a player that the judge did not start sits: a person, or a program under a debugger.

use super::{Conversation, Fault, hold_to_the_end};
use crate::error::{Blame, Result};
use crate::sandbox::Lines;
use crate::text::path_name;
use rustix::event::Timespec;
use rustix::fs::{CWD, Mode, mkfifoat};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

const FAILED: &str = "cannot talk to the player";
/// How long a player that owes nothing more is listened to.
const LAST_WORDS: Timespec = Timespec { tv_sec: 0, tv_nsec: 200_000_000 };
/// How long the judge's last lines wait for a player that does not read.
const DELIVERY: Duration = Duration::from_secs(1);

pub enum Seat {
    /// At the judge's own standard input and output.
    Standard,
    /// Named as the player sees them.
    Pipes { input: PathBuf, output: PathBuf },
}

/// How one test went.
pub struct Ruling {
    pub test: String,
    pub fault: Option<Fault>,
    /// What was measured or earned; may be empty.
    pub summary: String,
}

/// One sitting. Both ends are the judge's own, whatever the player's are.
pub struct Link {
    pub from_player: OwnedFd,
    pub to_player: OwnedFd,
    pub delivery: Delivery,
}

/// When it is dropped, it gives what was said last the time to arrive.
pub struct Delivery(Receiver<()>);

impl Drop for Delivery {
    fn drop(&mut self) {
        let _ = self.0.recv_timeout(DELIVERY);
    }
}

impl Seat {
    /// Makes the pipes `in` and `out` in `folder`, or uses those that are there.
    pub fn pipes_in(folder: &Path) -> Result<Seat> {
        let cannot = |path: &Path| format!("cannot make {}", path_name(path));
        fs::create_dir_all(folder).blame_input(cannot(folder))?;
        let [input, output] = ["in", "out"].map(|name| folder.join(name));
        for path in [&input, &output] {
            if path.symlink_metadata().is_ok_and(|found| !found.file_type().is_fifo()) {
                return refuse!("{} is there already, and is no named pipe", path_name(path));
            }
        }
        for path in [&input, &output].into_iter().filter(|path| !path.exists()) {
            mkfifoat(CWD, path, Mode::RUSR | Mode::WUSR).blame_input(cannot(path))?;
        }
        Ok(Seat::Pipes { input, output })
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Seat::Standard) && io::stdin().is_terminal()
    }

    /// Only pipes can be taken again.
    pub fn take(&self) -> Result<Link> {
        self.connect().blame_host(FAILED)
    }

    /// With no limit on time. Gives the player's fault, if it has one.
    pub fn hold(&self, talk: &mut impl Conversation) -> Result<Option<Fault>> {
        let Link { from_player, to_player, delivery: _delivery } = self.take()?;
        let mut lines = Lines::new(Some(to_player), from_player).blame_host(FAILED)?;
        lines.patience = Some(LAST_WORDS);
        hold_to_the_end(talk, &mut lines).map(Result::err)
    }

    /// Not `io::copy`, whose `splice` can keep one pipe locked while it waits for the other.
    pub fn copy(from: &mut impl Read, to: &mut impl Write) -> io::Result<()> {
        let mut buffer = [0; 16 << 10];
        while let count @ 1.. = from.read(&mut buffer)? {
            to.write_all(&buffer[..count])?;
        }
        Ok(())
    }

    /// Threads open the pipes, so that the player may open them in either order.
    fn connect(&self) -> io::Result<Link> {
        let (said, to_player) = io::pipe()?;
        let (from_player, delivered) = match self {
            Seat::Standard => {
                let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
                // The player sees the end of its input only once no copy is open.
                rustix::stdio::dup2_stdout(File::options().write(true).open("/dev/null")?)?;
                (io::stdin().as_fd().try_clone_to_owned()?, pass_on(|| Ok((said, output)))?)
            }
            Seat::Pipes { input, output } => {
                let (input, output, (heard, hearing)) =
                    (input.clone(), output.clone(), io::pipe()?);
                pass_on(|| Ok((File::open(output)?, hearing)))?;
                (heard.into(), pass_on(|| Ok((said, File::options().write(true).open(input)?)))?)
            }
        };
        Ok(Link { from_player, to_player: to_player.into(), delivery: Delivery(delivered) })
    }
}

/// Copies on a thread of its own. What it gives hangs up when that has ended.
fn pass_on<From: Read, To: Write>(
    open: impl FnOnce() -> io::Result<(From, To)> + Send + 'static,
) -> io::Result<Receiver<()>> {
    let (copying, has_ended) = channel();
    thread::Builder::new().spawn(move || {
        let (_copying, (mut from, mut to)) = (copying, open()?);
        Seat::copy(&mut from, &mut to)
    })?;
    Ok(has_ended)
}
