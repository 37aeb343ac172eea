//! Parallel work whose result does not depend on the number of jobs.

use crate::error::Result;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Does items `0..count` on up to `jobs` threads, each with a worker of its own. Gives the
/// results in order, up to and including the first that breaks, or else the first error.
pub fn in_order<Worker, T: Send>(
    jobs: usize,
    count: usize,
    new_worker: impl Fn() -> Result<Worker> + Sync,
    work: impl Fn(&mut Worker, usize) -> Result<ControlFlow<T, T>> + Sync,
) -> Result<Vec<T>> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let take_items = || {
        let mut done = Vec::new();
        let mut worker = new_worker();
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) {
                return done;
            }
            let worker = worker.as_mut().map_err(|error| error.clone());
            let result = worker.and_then(|worker| work(worker, index));
            if !matches!(result, Ok(ControlFlow::Continue(_))) {
                end.fetch_min(index + 1, Relaxed);
            }
            let item = result.map(|(ControlFlow::Continue(item) | ControlFlow::Break(item))| item);
            done.push((index, item));
        }
    };
    let mut done = thread::scope(|scope| {
        // On a host that is short of threads, fewer do the work.
        let start = |_| thread::Builder::new().spawn_scoped(scope, take_items);
        let others: Vec<_> = (1..jobs.min(count)).flat_map(start).collect();
        let mut done = if count > 0 { take_items() } else { Vec::new() };
        for other in others {
            done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_unstable_by_key(|(index, _)| *index);
    done.truncate(end.into_inner());
    done.into_iter().map(|(_, result)| result).collect()
}
