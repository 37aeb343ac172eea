//! The standings. A board is made only from the submissions that its reader may know of.

use super::clock::Schedule;
use super::config::ContestConfig;
use super::roster::name_key;
use super::store::{Account, AccountId, Filter, Judgement, Score, Store, SubmissionInfo};
use super::time::Millis;
use crate::catalog::Task;
use crate::error::Result;
use crate::problem::{Verdict, round_down};
use crate::run::Settings;
use crate::text::counted;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const RELATIVE_POINTS: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Public,
    /// Sees through the freeze.
    Jury,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub schedule: Schedule,
    /// With the most that each can earn.
    pub tasks: Vec<(Task, Score)>,
    /// For each task with no maximum, the best score, which earns [`RELATIVE_POINTS`].
    pub records: Vec<Option<Score>>,
    pub rows: Vec<TeamRow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamRow {
    pub rank: usize,
    pub team: Account,
    pub cells: Vec<Cell>,
    /// Each rise of the total, and when it came, counted from the start.
    pub history: Vec<(Millis, Score)>,
    /// For the jury: how many submissions wait to be judged, or to be judged again.
    pub unjudged: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub best: Score,
    /// When a best above 0 was first submitted, counted from the start.
    pub reached: Option<Millis>,
    /// Up to the first with full marks.
    pub judged: u32,
    pub pending: u32,
}

impl Board {
    pub fn load(
        store: &Store,
        config: &ContestConfig,
        schedule: Schedule,
        audience: Audience,
    ) -> Result<Board> {
        let mut board = Board::empty(config, schedule);
        let entries = store.entries(Filter::default(), None)?;
        board.replace(store.teams()?, entries, audience);
        Ok(board)
    }

    /// The public board after a change to one team, whose row alone is read again.
    pub fn updated(&self, store: &Store, team: Account) -> Result<Board> {
        let mut board = self.clone();
        if self.tasks.iter().any(|(task, _)| is_relative(*task)) {
            // One team's record changes the points of all.
            board.records.fill(None);
            board.replace(
                store.teams()?,
                store.entries(Filter::default(), None)?,
                Audience::Public,
            );
        } else {
            let entries = store.entries_of(team.id)?;
            board.replace(vec![team], entries, Audience::Public);
        }
        Ok(board)
    }

    pub fn empty(config: &ContestConfig, schedule: Schedule) -> Board {
        let settings = Settings::new(config.judging.clone());
        let most =
            |task| if is_relative(task) { RELATIVE_POINTS } else { settings.max_score(task) };
        let tasks = config.tasks.iter().map(|&task| (task, Score::of(most(task)))).collect();
        Board { schedule, tasks, records: vec![None; config.tasks.len()], rows: Vec::new() }
    }

    /// Makes the rows of `teams` afresh, and ranks all rows.
    pub fn replace(
        &mut self,
        teams: Vec<Account>,
        mut entries: Vec<SubmissionInfo>,
        audience: Audience,
    ) {
        let blank = |team: Account| {
            let cells = vec![Cell::default(); self.tasks.len()];
            (team.id, TeamRow { rank: 0, team, cells, history: Vec::new(), unjudged: 0 })
        };
        let mut rows: BTreeMap<AccountId, TeamRow> = teams.into_iter().map(blank).collect();
        let hidden_from = self.schedule.frozen.filter(|_| audience == Audience::Public);
        entries.retain(|entry| !entry.set_aside && self.schedule.contains(entry.time));
        entries.retain(|entry| hidden_from.is_none_or(|freeze| entry.time < freeze));
        entries.sort_by_key(|entry| (entry.time, entry.id));
        for (&(task, _), record) in
            self.tasks.iter().zip(&mut self.records).filter(|(it, _)| is_relative(it.0))
        {
            let own =
                entries.iter().filter(|it| it.task == task.id() && rows.contains_key(&it.account));
            let scores = own.filter_map(|entry| own_score(task, entry.judgement?)).chain(*record);
            *record = if task.minimises() { scores.min() } else { scores.max() };
        }
        for entry in &entries {
            let column = self.tasks.iter().position(|(task, _)| task.id() == entry.task);
            if let (Some(row), Some(column)) = (rows.get_mut(&entry.account), column) {
                row.unjudged += u32::from(entry.waiting && audience == Audience::Jury);
                let score = entry.judgement.map(|judgement| self.points(column, judgement));
                row.add(column, entry.time - self.schedule.start, score, self.tasks[column].1);
            }
        }
        self.rows.retain(|row| !rows.contains_key(&row.team.id));
        self.rows.extend(rows.into_values());
        self.rows.sort_by_cached_key(|row| (row.rank_key(), name_key(&row.team.name), row.team.id));
        let mut above = None;
        for (index, row) in self.rows.iter_mut().enumerate() {
            row.rank = above
                .filter(|&(rank_key, _)| rank_key == row.rank_key())
                .map_or(index + 1, |(_, rank)| rank);
            above = Some((row.rank_key(), row.rank));
        }
    }

    fn points(&self, column: usize, judgement: Judgement) -> Score {
        let task = self.tasks[column].0;
        let Some((own, record)) = own_score(task, judgement).zip(self.records[column]) else {
            return if is_relative(task) { Score(0) } else { judgement.score };
        };
        let (own, record) = (own.points(), record.points());
        let share = match task.minimises() {
            true if record > 0.0 => record / own,
            false if record > 0.0 => own.max(0.0) / record,
            false if own == 0.0 && record == 0.0 => 0.0,
            // No ratio fits a record of 0 or less.
            _ => 1.0 / (1.0 + (own - record).abs()),
        };
        Score::of(round_down(RELATIVE_POINTS * share))
    }

    /// Why the jury's board is not yet one to publish.
    pub fn notes(&self) -> Vec<String> {
        self.notes_on(&self.rows)
    }

    /// The same for some of its rows.
    pub fn notes_on(&self, rows: &[TeamRow]) -> Vec<String> {
        let frozen = self.schedule.frozen.map(|freeze| {
            let freeze = self.schedule.elapsed(&freeze);
            format!("Still frozen: the public does not see the results from {freeze} on.")
        });
        let unjudged: u32 = rows.iter().map(|row| row.unjudged).sum();
        let unjudged =
            (unjudged > 0).then(|| format!("Not yet judged: {}.", counted(unjudged, "submission")));
        frozen.into_iter().chain(unjudged).collect()
    }

    pub fn max_total(&self) -> Score {
        Score(self.tasks.iter().map(|(_, most)| most.0).sum())
    }
}

fn is_relative(task: Task) -> bool {
    task.groups().iter().any(|(_, most)| most.is_infinite())
}

/// Where a lower score is better, a rejected submission's 0 is none.
fn own_score(task: Task, judgement: Judgement) -> Option<Score> {
    (judgement.verdict == Verdict::Accepted || !task.minimises()).then_some(judgement.score)
}

impl TeamRow {
    fn add(&mut self, column: usize, time: Millis, score: Option<Score>, most: Score) {
        let (total, cell) = (self.total(), &mut self.cells[column]);
        let Some(score) = score else { return cell.pending += 1 };
        cell.judged += u32::from(cell.best < most);
        if score > cell.best {
            self.history.push((time, Score(total.0 + score.0 - cell.best.0)));
            (cell.best, cell.reached) = (score, Some(time));
        }
    }

    pub fn total(&self) -> Score {
        self.history.last().map_or(Score(0), |&(_, total)| total)
    }

    /// When the total was reached.
    pub fn reached(&self) -> Option<Millis> {
        self.history.last().map(|&(time, _)| time)
    }

    /// Less is better.
    fn rank_key(&self) -> (Reverse<Score>, Option<Millis>) {
        (Reverse(self.total()), self.reached())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::clock::Phase;
    use proptest::prelude::*;

    const FREEZE: Millis = 80;

    /// A team, a task, a time, and points unless it is still waiting.
    type Try = (AccountId, usize, Millis, Option<i64>);

    fn board(tries: &[Try], audience: Audience) -> Board {
        let config = ContestConfig::default();
        let entry = |&(account, task, time, points): &Try| SubmissionInfo {
            id: time,
            account,
            team: String::new(),
            task: config.tasks[task].to_string(),
            name: String::new(),
            language: String::new(),
            time,
            waiting: points.is_none(),
            set_aside: false,
            judgement: points.map(|points| Judgement {
                id: 0,
                time,
                verdict: Verdict::Accepted,
                score: Score(points * 100),
            }),
        };
        let schedule = Schedule {
            phase: Phase::Running,
            start: 0,
            counts_from: 0,
            end: Some(100),
            freezes: None,
            frozen: Some(FREEZE),
            thawed: None,
        };
        let teams = (1..=4).map(|id| Account { id, name: format!("team {id}") }).collect();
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

    fn tries(times: std::ops::Range<Millis>) -> impl Strategy<Value = Vec<Try>> {
        prop::collection::vec((1..=4i64, 0..3usize, times, prop::option::of(0..=100i64)), 0..30)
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
        fn a_total_is_the_sum_of_the_best_scores(all in tries(0..100)) {
            for row in board(&all, Audience::Jury).rows {
                let best = |task| all.iter().filter(|it| (it.0, it.1) == (row.team.id, task)).filter_map(|it| it.3).max();
                prop_assert_eq!(row.total(), Score((0..3).filter_map(best).sum::<i64>() * 100));
            }
        }
    }
}
