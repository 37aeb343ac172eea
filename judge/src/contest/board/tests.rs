use super::*;
use crate::contest::clock::Phase;
use crate::contest::reveal::Reveal;
use crate::contest::time::MINUTE;
use proptest::prelude::*;

const FREEZE: Millis = 80;

/// A team, a task, a time, and points unless it is still waiting.
type Try = (AccountId, usize, Millis, Option<i64>);

fn board(tries: &[Try], audience: Audience) -> Board {
    board_by("points", tries, audience)
}

/// By ICPC rules, 100 points are accepted, 0 is a compile error and the rest are wrong.
fn board_by(ranking: &str, tries: &[Try], audience: Audience) -> Board {
    let config: ContestConfig = toml::from_str(&format!("ranking = '{ranking}'")).unwrap();
    let unit = if ranking == "icpc" { MINUTE } else { 1 };
    let entry = |&(account, task, time, points): &Try| SubmissionInfo {
        id: time,
        kind: Kind::Contest,
        account,
        team: String::new(),
        task: config.tasks[task].to_string(),
        name: String::new(),
        language: String::new(),
        time: time * unit,
        waiting: points.is_none(),
        has_own_input: false,
        set_aside: false,
        judgement: points.map(|points| Judgement {
            id: 0,
            time,
            verdict: if points == 0 { Verdict::CompileError } else { Verdict::Accepted },
            score: Score(points * 100),
        }),
    };
    let schedule = Schedule {
        phase: Phase::Running,
        start: 0,
        counts_from: 0,
        end: Some(100 * unit),
        freezes: None,
        frozen: Some(FREEZE * unit),
        thawed: None,
        is_practice: false,
    };
    let teams = (1..=4)
        .map(|id| Account { id, name: format!("team {id}"), ..Account::default() })
        .collect();
    let mut board = Board::empty(&config, schedule);
    board.replace(teams, tries.iter().map(entry).collect(), audience);
    board
}

#[test]
fn the_best_score_counts_and_the_first_to_reach_a_total_leads() {
    let tries = [
        (1, 0, 10, Some(60)),
        (1, 0, 30, Some(100)),
        (2, 0, 15, Some(50)),
        (2, 1, 20, Some(50)),
        (2, 1, 40, Some(50)),
        (2, 0, 50, Some(0)),
        (3, 0, 5, Some(0)),
        (4, 0, -1, Some(100)),
        (4, 0, 100, Some(100)),
    ];
    let rows = board(&tries, Audience::Jury).rows;
    let seen: Vec<_> =
        rows.iter().map(|row| (row.rank, row.team.id, row.total().0, row.reached())).collect();
    assert_eq!(
        seen,
        [(1, 2, 10_000, Some(20)), (2, 1, 10_000, Some(30)), (3, 3, 0, None), (3, 4, 0, None)]
    );
}

#[test]
fn by_icpc_rules_solved_comes_first_then_penalty_then_the_last_solve() {
    #[rustfmt::skip]
    let tries = [
        (1, 0, 5, Some(60)), (1, 0, 6, Some(0)), (1, 0, 10, Some(100)), (1, 0, 11, Some(1)), (1, 1, 12, Some(1)),
        (2, 1, 30, Some(100)),
        (3, 0, 70, Some(100)), (3, 2, 90, Some(100)),
        (4, 0, 85, Some(0)),
    ];
    let seen = |audience| {
        let rows = board_by("icpc", &tries, audience).rows.into_iter();
        let pending = |row: &TeamRow| row.cells.iter().map(|cell| cell.pending).sum::<u32>();
        Vec::from_iter(
            rows.map(|row| (row.rank, row.team.id, row.penalty_minutes(), pending(&row))),
        )
    };
    assert_eq!(seen(Audience::Jury), [(1, 3, 160, 0), (2, 1, 30, 0), (3, 2, 30, 0), (4, 4, 0, 0)]);
    assert_eq!(seen(Audience::Public), [(1, 1, 30, 0), (2, 2, 30, 0), (3, 3, 70, 1), (4, 4, 0, 1)]);
    let firsts = board_by("icpc", &tries, Audience::Public).first_solves();
    assert_eq!(firsts, [Some(10 * MINUTE), Some(30 * MINUTE), None]);
}

fn tries(times: std::ops::Range<Millis>) -> impl Strategy<Value = Vec<Try>> {
    prop::collection::vec(
        (1..=4i64, 0..3usize, times, prop::option::of(prop_oneof![0..=100i64, Just(100), Just(0)])),
        0..30,
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_public_board_is_the_same_whatever_follows_the_freeze(early in tries(0..FREEZE), late in tries(FREEZE..100)) {
        prop_assert_eq!(board(&[&early[..], &late].concat(), Audience::Public), board(&early, Audience::Public));
        let cells = |audience| board(&early, audience).rows.into_iter().map(|row| (row.rank, row.team, row.cells, row.history));
        prop_assert!(cells(Audience::Public).eq(cells(Audience::Jury)));
    }

    #[test]
    fn by_icpc_rules_it_shows_that_a_team_submitted_and_nothing_of_the_result(early in tries(0..FREEZE), late in tries(FREEZE..100)) {
        let unjudged = late.iter().map(|&(team, task, time, _)| (team, task, time, None));
        let public = |late: Vec<Try>| board_by("icpc", &[early.clone(), late].concat(), Audience::Public);
        prop_assert_eq!(public(unjudged.collect()), public(late.clone()));
    }

    #[test]
    fn a_reveal_goes_from_the_bottom_up_and_ends_in_the_jurys_board(all in tries(0..100), is_icpc: bool) {
        let of = |audience| board_by(if is_icpc { "icpc" } else { "points" }, &all, audience);
        let standings = |board: &Board| Vec::from_iter(board.rows.iter().map(|row| (row.rank, row.team.id, row.cells.clone())));
        let (whole, mut reveal) = (standings(&of(Audience::Jury)), Reveal::new(of(Audience::Ceremony), of(Audience::Jury)));
        while reveal.advance() {
            prop_assert_eq!(&standings(&reveal.board)[reveal.unsettled..], &whole[reveal.unsettled..]);
        }
        prop_assert_eq!(standings(&reveal.board), whole);
    }

    #[test]
    fn a_total_is_the_sum_of_the_best_scores(all in tries(0..100)) {
        for row in board(&all, Audience::Jury).rows {
            let best = |task| all.iter().filter(|it| (it.0, it.1) == (row.team.id, task)).filter_map(|it| it.3).max();
            prop_assert_eq!(row.total(), Score((0..3).filter_map(best).sum::<i64>() * 100));
        }
    }
}
