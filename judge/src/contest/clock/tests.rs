use super::*;
use proptest::prelude::*;

fn plan(start: Option<Millis>, length: Millis) -> ContestConfig {
    let mut config = ContestConfig::default();
    (config.start, config.length, config.freeze) = (start, Some(length), Some(20));
    config
}

fn clock() -> Clock {
    Clock::new(&plan(Some(100), 100), Decisions::default(), 0)
}

#[test]
fn it_follows_the_plan_to_the_millisecond() {
    let seen = [99, 100, 179, 180, 199, 200].map(|now| clock().at(now));
    let (before, running, ended) = (Phase::Before, Phase::Running, Phase::Ended);
    assert_eq!(seen.map(|at| at.phase), [before, running, running, running, running, ended]);
    assert_eq!(seen.map(|at| at.frozen), [None, None, None, Some(180), Some(180), Some(180)]);
}

#[test]
fn more_time_moves_a_freeze_only_before_it_begins() {
    let early = clock().changed(Change::Extend(50), 150).unwrap();
    assert_eq!((early.at(229).frozen, early.at(230).frozen), (None, Some(230)));
    let late = clock().changed(Change::Extend(50), 190).unwrap().at(191);
    assert_eq!((late.frozen, late.end), (Some(180), Some(250)));
    let edited = Clock::new(&plan(Some(100), 500), clock().decisions, 191);
    assert_eq!(edited.at(191).frozen, Some(180));
}

#[test]
fn more_time_after_the_end_counts_from_now() {
    assert_eq!(clock().changed(Change::Extend(50), 900).unwrap().at(900).end, Some(950));
}

#[test]
fn an_early_end_cancels_the_freeze() {
    assert!(clock().changed(Change::End, 150).unwrap().at(999).is_final());
}

#[test]
fn a_new_start_forgets_a_rehearsal() {
    let rehearsal = Clock::new(&plan(None, 100), Decisions::default(), 5);
    let decisions = rehearsal.changed(Change::End, 90).unwrap().decisions;
    assert_eq!(Clock::new(&plan(None, 100), decisions, 95).at(95).start, 5);
    let real = Clock::new(&plan(Some(1000), 100), decisions, 95).at(1000);
    assert_eq!((real.phase, real.end, real.frozen), (Phase::Running, Some(1100), None));
}

fn after(steps: &[(Millis, Change)]) -> Clock {
    steps.iter().fold(clock(), |clock, &(now, change)| clock.changed(change, now).unwrap())
}

#[test]
fn reopening_freezes_no_earlier_than_that_moment() {
    let briefly = after(&[(130, Change::End), (135, Change::Extend(5))]);
    assert_eq!(briefly.at(135).frozen, Some(135));
    let for_long = after(&[(130, Change::End), (190, Change::Extend(50))]).at(190);
    assert_eq!((for_long.frozen, for_long.freezes), (None, Some(220)));
}

#[test]
fn the_planned_freeze_comes_once() {
    let extended = after(&[(185, Change::Unfreeze), (190, Change::Extend(50))]);
    assert!(extended.at(999).is_final());
    let again = after(&[(185, Change::Unfreeze), (190, Change::Freeze)]);
    assert_eq!(again.at(190).frozen, Some(190));
    let tried_out = after(&[(110, Change::Freeze), (120, Change::Unfreeze)]);
    assert_eq!((tried_out.at(120).freezes, tried_out.at(180).frozen), (Some(180), Some(180)));
}

#[test]
fn a_start_that_has_just_passed_forgets_a_rehearsal_too() {
    let rehearsal = after(&[(110, Change::Freeze), (120, Change::End)]).decisions;
    for (start, counts_from) in [(125, 125), (115, 120), (90, 120)] {
        let real = Clock::new(&plan(Some(start), 100), rehearsal, 130).at(130);
        assert_eq!((real.phase, real.end, real.frozen), (Phase::Running, Some(start + 100), None));
        assert_eq!(real.counts_from, counts_from);
    }
}

#[test]
fn a_corrected_start_keeps_the_freeze_and_the_end() {
    let running = Clock::new(&plan(Some(105), 100), clock().decisions, 190).at(190);
    assert_eq!((running.start, running.end, running.frozen), (105, Some(205), Some(180)));
    let over = Clock::new(&plan(Some(105), 100), clock().decisions, 900).at(900);
    assert_eq!((over.phase, over.end, over.frozen), (Phase::Ended, Some(200), Some(180)));
}

#[test]
fn a_mistyped_length_ends_the_contest_now_and_can_be_put_back() {
    let mistyped = Clock::new(&plan(Some(100), 25), clock().decisions, 150);
    assert_eq!((mistyped.at(150).end, mistyped.at(150).frozen), (Some(150), None));
    assert_eq!(Clock::new(&plan(Some(100), 100), mistyped.decisions, 160).at(160), clock().at(160));
}

#[test]
fn a_restart_during_a_jump_of_the_system_clock_leaves_no_trace() {
    let jumped = Clock::new(&plan(Some(100), 100), clock().decisions, 99_999);
    assert_eq!(jumped.decisions, clock().decisions);
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Jury(Change),
    Restart,
    /// A restart with another length and freeze.
    Edit(Option<(Millis, Millis)>),
}

fn length_and_freeze() -> impl Strategy<Value = Option<(Millis, Millis)>> {
    prop::option::weighted(0.8, (1..200i64).prop_flat_map(|length| (Just(length), 0..=length)))
}

fn step() -> impl Strategy<Value = Step> {
    let plain = vec![Change::Start, Change::End, Change::Freeze, Change::Unfreeze];
    prop_oneof![
        6 => prop::sample::select(plain).prop_map(Step::Jury),
        3 => (1..60i64).prop_map(|more| Step::Jury(Change::Extend(more))),
        1 => Just(Step::Restart),
        1 => length_and_freeze().prop_map(Step::Edit),
    ]
}

/// What must hold between the schedule just before a step and just after it.
fn check_step(step: Step, old: Schedule, new: Schedule, now: Millis) {
    assert!(old.phase == Phase::Before || new.start == old.start, "the start moved");
    assert!(new.end == old.end || new.end.is_none_or(|end| end >= now), "it ended in the past");
    match step {
        Step::Restart => assert_eq!(new, old),
        Step::Jury(Change::Unfreeze) => assert_eq!(new.frozen, None),
        Step::Jury(Change::Freeze) => assert_eq!(new.frozen, Some(now)),
        // A freeze that would begin with the end hides nothing.
        _ if old.frozen == Some(now) && new.end == Some(now) => {}
        _ if old.frozen.is_some() => assert_eq!(new.frozen, old.frozen),
        _ => assert!(new.frozen.is_none_or(|at| at == now), "it froze in the past"),
    }
    if let Step::Jury(Change::Extend(more)) = step {
        assert_eq!(new.end, old.end.map(|end| end.max(now) + more));
        let was_shown_final =
            old.thawed.zip(old.end).is_some_and(|((_, thawed), end)| thawed >= end);
        if old.phase != Phase::Ended || was_shown_final {
            assert_eq!(
                (new.frozen, new.freezes),
                (old.frozen, old.freezes.map(|at| new.freezes.unwrap().max(at)))
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    /// A team submits just before each step.
    #[test]
    fn no_sequence_of_decisions_rewrites_the_past(
        start in prop::option::of(0..50i64),
        first_plan in length_and_freeze(),
        steps in prop::collection::vec((2..40i64, step()), 1..25),
    ) {
        let mut config = plan(start, 0);
        (config.length, config.freeze) = first_plan.unzip();
        let (mut clock, mut now) = (Clock::new(&config, Decisions::default(), 0), 0);
        let (mut accepted, mut shown) = (Vec::new(), 0);
        for (wait, step) in steps {
            let earlier = clock.at(now);
            now += wait;
            let old = clock.at(now);
            let announced = earlier.freezes.filter(|&at| at <= now);
            prop_assert_eq!(old.frozen, earlier.frozen.or(announced), "only as announced");
            accepted.extend((clock.at(now - 1).phase == Phase::Running).then_some(now - 1));
            let is_public = |at: Schedule, time| at.frozen.is_none_or(|frozen| time < frozen);
            let count_public = |at| accepted.iter().filter(|&&time| is_public(at, time)).count();
            prop_assert!(count_public(old) >= shown, "a public score vanished with time");

            if let Step::Edit(plan) = step {
                (config.length, config.freeze) = plan.unzip();
            }
            clock = match step {
                Step::Jury(change) => match clock.changed(change, now) {
                    Ok(changed) => changed,
                    Err(_) => continue,
                },
                _ => Clock::new(&config, clock.decisions, now),
            };
            let new = clock.at(now);
            check_step(step, old, new, now);
            shown = count_public(new);
            prop_assert!(shown >= count_public(old), "a public score vanished");
            prop_assert!(accepted.iter().all(|&time| new.contains(time)), "one no longer counts");
        }
    }
}
