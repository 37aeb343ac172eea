//! Ends a run's processes from another thread.

use parking_lot::Mutex;
use rustix::net::{Shutdown, shutdown};
use std::os::fd::OwnedFd;
use std::sync::{Arc, Weak};

/// Hangs up on helpers, which end their children as they would if the judge had died. Whatever
/// was using such a sandbox then fails with an error, and so reaches no verdict.
#[derive(Debug, Default)]
pub struct Cancel(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    is_cancelled: bool,
    helpers: Vec<Weak<OwnedFd>>,
}

impl Cancel {
    pub fn cancel(&self) {
        let mut state = self.0.lock();
        state.is_cancelled = true;
        state.helpers.drain(..).filter_map(|helper| helper.upgrade()).for_each(|one| hang_up(&one));
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.lock().is_cancelled
    }

    pub(super) fn cover(&self, helper: &Arc<OwnedFd>) {
        let mut state = self.0.lock();
        state.helpers.retain(|earlier| earlier.strong_count() > 0);
        if state.is_cancelled {
            hang_up(helper)
        } else {
            state.helpers.push(Arc::downgrade(helper))
        }
    }
}

pub(super) fn hang_up(socket: &OwnedFd) {
    let _ = shutdown(socket, Shutdown::Both);
}
