//! Keeps the referee and its solution on one core, where an exchange costs a fraction of the time.

use super::claim::Claim;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const RETRY_AFTER: Duration = Duration::from_millis(50);

/// The cores that this process may use, read before any thread is pinned.
pub static ALLOWED: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let set = sched_getaffinity(None).unwrap_or_else(|_| CpuSet::new());
    (0..CpuSet::MAX_CPU).filter(|core| set.is_set(*core)).collect()
});

/// Pinning is only for speed, so a refusal is no error.
pub fn confine_to(process: Option<rustix::process::Pid>, cores: &[usize]) {
    let mut set = CpuSet::new();
    cores.iter().for_each(|core| set.set(*core));
    let _ = sched_setaffinity(process, &set);
}

thread_local! {
    static HOLD: RefCell<Weak<RefCell<Hold>>> = RefCell::default();
}

/// A share in the calling thread's hold on a core that no other judge has.
pub struct Pin(Rc<RefCell<Hold>>);

impl Pin {
    pub fn of_thread() -> Pin {
        HOLD.with_borrow_mut(|known| {
            let hold = known.upgrade().unwrap_or_default();
            *known = Rc::downgrade(&hold);
            Pin(hold)
        })
    }

    /// The core, once one is free. Until then the thread goes where the kernel puts it.
    pub fn core(&self) -> Option<usize> {
        self.0.borrow_mut().core()
    }
}

#[derive(Default)]
struct Hold {
    held: Option<(usize, Claim)>,
    last_try: Option<Instant>,
}

impl Hold {
    fn core(&mut self) -> Option<usize> {
        if self.held.is_none() && self.last_try.is_none_or(|at| at.elapsed() > RETRY_AFTER) {
            self.last_try = Some(Instant::now());
            // The kernel chose the present core because it had room, so the search starts there.
            let here = sched_getcpu();
            let (before, after) = ALLOWED.split_at(ALLOWED.partition_point(|core| *core < here));
            self.held = after
                .iter()
                .chain(before)
                .find_map(|&core| Some((core, Claim::take("core", core)?)));
            if let Some((core, _)) = self.held {
                confine_to(None, &[core]);
            }
        }
        self.held.as_ref().map(|(core, _)| *core)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if self.held.is_some() {
            confine_to(None, &ALLOWED);
        }
    }
}
