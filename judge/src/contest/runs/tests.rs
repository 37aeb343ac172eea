//! On a simulated host, whose cores are shared evenly among the runs that are not paused.

use super::*;
use crate::contest::time::{HOUR, MINUTE};
use proptest::prelude::*;

const TICK: Millis = 100;

/// When it is submitted, how many tests it has, and the CPU time of each.
type Job = (Millis, Millis, Millis);

/// How long each job took. Each is another team's.
fn simulate(workers: usize, jobs: &[Job]) -> Vec<Millis> {
    let (mut runs, mut next) = (Runs::new(workers), 0);
    let (mut used, mut taken) = (vec![0; jobs.len()], vec![0; jobs.len()]);
    for now in (0..24 * HOUR).step_by(TICK as usize) {
        runs.share_workers(now);
        let submitted = jobs.partition_point(|job| job.0 <= now);
        while next < submitted && runs.has_room() && !runs.is_overloaded_by(submitted - next) {
            runs.begin(next as i64, next as i64);
            next += 1;
        }
        let going = runs.line.iter().filter(|run| !run.control.is_paused());
        let going: Vec<_> = going.map(|run| (run.id as usize, run.control.clone())).collect();
        assert!(going.len() <= (MOST_GOING_PER_WORKER + 1) * workers);
        assert!(going.len() >= workers.min(runs.count()), "a worker is idle");
        assert!(runs.count() <= MOST_BEGUN_PER_WORKER * workers);
        for &(index, ref control) in &going {
            let ((submitted, tests, each), before) = (jobs[index], used[index]);
            used[index] += TICK.min(TICK * workers as Millis / going.len() as Millis);
            if used[index] >= tests * each {
                runs.remove(index as i64);
                taken[index] = now + TICK - submitted;
            } else if used[index] / each > before / each {
                control.pause_if_asked();
            }
        }
        if next == jobs.len() && runs.count() == 0 {
            return taken;
        }
    }
    panic!("a run never ended");
}

#[test]
fn a_quick_run_passes_four_slow_ones_for_each_worker_however_long_their_tests() {
    for (workers, slow) in [(1, 4), (2, 2), (2, 8), (8, 32)] {
        for each in [100, 2 * SECOND, 10 * SECOND] {
            for submitted in [0, 5 * SECOND, 30 * SECOND, 100 * SECOND] {
                let mut jobs = vec![(0, 2 * MINUTE / each, each); slow];
                jobs.push((submitted, 100, 5));
                let taken = simulate(workers, &jobs)[slow];
                assert!(taken <= 10 * SECOND, "{taken} ms on {workers} workers for {jobs:?}");
            }
        }
    }
}

#[test]
fn a_middling_run_does_not_wait_for_slow_ones_to_end() {
    let taken = simulate(1, &[(0, 120, SECOND), (0, 120, SECOND), (0, 20, SECOND)]);
    assert!(taken[2] < 90 * SECOND, "{taken:?}");
}

#[test]
fn a_slow_run_ends_before_a_flood_of_quick_ones() {
    let mut jobs = vec![(0, 100, 8); 1000];
    jobs[0] = (0, 30, SECOND);
    let taken = simulate(2, &jobs);
    assert!(taken[0] < 3 * MINUTE && taken[999] > 6 * MINUTE, "{} {}", taken[0], taken[999]);
}

#[test]
fn a_long_queue_of_slow_builds_does_not_put_off_the_first_verdict() {
    assert!(simulate(2, &[(0, 1, 4 * SECOND); 100])[0] < 8 * SECOND);
}

#[test]
fn a_team_has_a_second_run_only_beside_a_slow_one_and_never_a_third() {
    let mut runs = Runs::new(4);
    for (id, has_room_later) in [(1, true), (2, false)] {
        runs.begin(id, 7);
        assert!(!runs.has_room_for(7) && runs.has_room_for(8));
        runs.share_workers(id * TURN);
        assert_eq!(runs.has_room_for(7), has_room_later);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn every_run_ends_within_the_bounds_and_with_no_worker_idle(
        workers in 1..4usize,
        mut jobs in prop::collection::vec((0..MINUTE, 1..6i64, 1..10 * SECOND), 1..50),
    ) {
        jobs.sort();
        simulate(workers, &jobs);
    }
}
