//! Pauses or stops one run from another thread.

use crate::problem::Progress;
use crate::sandbox::Cancel;
use parking_lot::{Condvar, Mutex};

#[derive(Default)]
pub struct Control {
    pace: Mutex<Pace>,
    resumed: Condvar,
    cancel: Cancel,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pace {
    #[default]
    Going,
    /// It cannot pause within a build or a test.
    Pausing,
    Paused,
}

impl Control {
    pub fn let_go(&self, may_go: bool) {
        let mut pace = self.pace.lock();
        if may_go || self.is_stopped() {
            *pace = Pace::Going;
            self.resumed.notify_all();
        } else if *pace == Pace::Going {
            *pace = Pace::Pausing;
        }
    }

    /// The run is between two tests. Gives whether it must wait there.
    pub fn pause_if_asked(&self) -> bool {
        let mut pace = self.pace.lock();
        if *pace == Pace::Pausing {
            *pace = Pace::Paused;
        }
        *pace == Pace::Paused
    }

    pub fn is_paused(&self) -> bool {
        *self.pace.lock() == Pace::Paused
    }

    pub fn stop(&self) {
        self.cancel.cancel();
        self.let_go(true);
    }

    pub fn is_stopped(&self) -> bool {
        self.cancel.is_cancelled()
    }
}

impl Progress for Control {
    fn await_turn(&self) {
        while self.pause_if_asked() {
            self.resumed.wait_while(&mut self.pace.lock(), |pace| *pace == Pace::Paused);
        }
    }

    fn cancel(&self) -> Option<&Cancel> {
        Some(&self.cancel)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::thread;

    #[test]
    fn a_paused_run_waits_until_it_is_let_go_or_stopped() {
        for wake in [|control: &Control| control.let_go(true), Control::stop] {
            let control = Control::default();
            control.let_go(false);
            thread::scope(|scope| {
                let run = scope.spawn(|| control.await_turn());
                while !control.is_paused() {
                    thread::yield_now();
                }
                assert!(!run.is_finished());
                wake(&control);
            });
            control.let_go(false);
            assert_eq!(control.pause_if_asked(), !control.is_stopped());
        }
    }
}
