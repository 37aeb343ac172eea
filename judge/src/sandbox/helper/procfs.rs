//! Reads what `/proc` says of a process. One that has just gone gives `None` or nothing.

use rustix::process::Pid;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// `/proc` counts 100 ticks a second, whatever the kernel's own timer does.
const MILLISECONDS_PER_TICK: u64 = 10;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident, swapped out and page-table bytes.
    pub memory: u64,
    pub threads: u64,
}

/// A process or one of its threads.
pub struct ProcEntry(PathBuf);

impl ProcEntry {
    pub fn process(pid: Pid) -> ProcEntry {
        ProcEntry(format!("/proc/{}", pid.as_raw_nonzero()).into())
    }

    pub fn thread(pid: u32, tid: u32) -> ProcEntry {
        ProcEntry(format!("/proc/{pid}/task/{tid}").into())
    }

    pub fn group(leader: Pid) -> Vec<ProcEntry> {
        let pids = children_of(Path::new("/proc"))
            .filter_map(|path| Pid::from_raw(path.file_name()?.to_str()?.parse().ok()?));
        // SAFETY: the call takes no pointer. `rustix` cannot express a kernel thread's group 0.
        let is_member =
            |pid: &Pid| unsafe { libc::getpgid(pid.as_raw_pid()) } == leader.as_raw_pid();
        pids.filter(is_member).map(ProcEntry::process).collect()
    }

    pub fn threads(&self) -> impl Iterator<Item = ProcEntry> + use<> {
        children_of(&self.0.join("task")).map(ProcEntry)
    }

    pub fn usage(&self) -> Option<Usage> {
        let stat = self.stat()?;
        // Once the main thread has exited, only the others report the memory.
        let memory = self.memory().or_else(|| self.threads().find_map(|thread| thread.memory()));
        Some(Usage {
            cpu: cpu_in(&stat, 14..=17)?,
            memory: memory.unwrap_or(0),
            threads: number_in(&stat, 20)?,
        })
    }

    /// Without that of its children.
    pub fn own_cpu(&self) -> Option<Duration> {
        cpu_in(&self.stat()?, 14..=15)
    }

    /// The most bytes that have been resident at once.
    pub fn peak_memory(&self) -> Option<u64> {
        Some(field(&self.read("status")?, "VmHWM:")?.parse::<u64>().ok()? << 10)
    }

    /// `R` running or ready, `D` waiting for a disk, `S` asleep, `T` stopped, `Z` ended.
    pub fn state(&self) -> Option<char> {
        self.stat()?.first()?.chars().next()
    }

    /// How often the thread has gone to sleep, if it is asleep now.
    pub fn naps_if_asleep(&self) -> Option<u64> {
        let status = self.read("status")?;
        field(&status, "State:").filter(|state| *state == "S")?;
        field(&status, "voluntary_ctxt_switches:")?.parse().ok()
    }

    /// The number and arguments of the system call that the thread is blocked in.
    pub fn system_call(&self) -> Option<(libc::c_long, Vec<u64>)> {
        let line = self.read("syscall")?;
        let mut words = line.split_whitespace();
        let number = words.next()?.parse().ok()?;
        let arguments: Vec<u64> = words
            .filter_map(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok())
            .collect();
        (arguments.len() >= 6).then_some((number, arguments))
    }

    /// The inode behind a descriptor, if it is a pipe.
    pub fn pipe(&self, descriptor: u64) -> Option<u64> {
        pipe_inode(&self.0.join(format!("fd/{descriptor}")))
    }

    pub fn pipes(&self) -> impl Iterator<Item = u64> + use<> {
        children_of(&self.0.join("fd")).filter_map(|link| pipe_inode(&link))
    }

    /// The descriptors that an epoll instance watches.
    pub fn watched_by(&self, epoll: u64) -> Vec<u64> {
        let info = self.read(&format!("fdinfo/{epoll}")).unwrap_or_default();
        info.lines().filter_map(|line| field(line, "tfd:")?.parse().ok()).collect()
    }

    fn memory(&self) -> Option<u64> {
        let status = self.read("status")?;
        let kibibytes = |name| field(&status, name)?.parse::<u64>().ok();
        let others = ["VmSwap:", "VmPTE:"].into_iter().filter_map(&kibibytes);
        Some((kibibytes("VmRSS:")? + others.sum::<u64>()) << 10)
    }

    /// The fields from the third on. The second is a name that the program chooses.
    fn stat(&self) -> Option<Vec<String>> {
        Some(self.read("stat")?.rsplit_once(')')?.1.split_whitespace().map(str::to_owned).collect())
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read(self.0.join(name)).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }
}

fn number_in(stat: &[String], field: usize) -> Option<u64> {
    stat.get(field - 3)?.parse().ok()
}

fn cpu_in(stat: &[String], fields: RangeInclusive<usize>) -> Option<Duration> {
    let ticks = fields.map(|field| number_in(stat, field)).sum::<Option<u64>>()?;
    Some(Duration::from_millis(ticks * MILLISECONDS_PER_TICK))
}

fn children_of(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()
}

fn pipe_inode(link: &Path) -> Option<u64> {
    fs::read_link(link).ok()?.to_str()?.strip_prefix("pipe:[")?.strip_suffix(']')?.parse().ok()
}
