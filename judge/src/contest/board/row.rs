//! One team on the board, and what its submissions add up to.

use super::Board;
use crate::contest::config::Ranking;
use crate::contest::roster::sort_key;
use crate::contest::store::{Account, Score, SubmissionInfo};
use crate::contest::time::{MINUTE, Millis};
use crate::problem::Verdict;
use std::cmp::Reverse;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamRow {
    pub rank: usize,
    /// Shared, as the whole board is copied for each change.
    pub team: Arc<Account>,
    /// Its place among those of equal rank.
    pub(super) order: Arc<[u8]>,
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
    /// By ICPC rules, once it is solved: the whole minutes until then, and the failures' penalty.
    pub cost: Option<Millis>,
}

impl Cell {
    pub fn solved_at(&self) -> Option<Millis> {
        self.cost.and(self.reached)
    }

    pub fn minute(&self) -> Millis {
        self.reached.unwrap_or(0) / MINUTE
    }
}

impl TeamRow {
    pub(super) fn new(team: Account, columns: usize) -> TeamRow {
        let (order, cells) = (sort_key(&team.name).into(), vec![Cell::default(); columns]);
        TeamRow { rank: 0, team: team.into(), order, cells, history: Vec::new(), unjudged: 0 }
    }

    /// Takes the team's next submission in order of time.
    pub(super) fn add(&mut self, board: &Board, place: usize, entry: &SubmissionInfo) {
        let (total, cell, column) = (self.total(), &mut self.cells[place], &board.columns[place]);
        let time = entry.time - board.schedule.start;
        if cell.cost.is_some() {
            return;
        }
        let Some(judgement) = entry.judgement else { return cell.pending += 1 };
        if board.is_icpc() {
            if column.is_solved_by(judgement) {
                cell.cost =
                    Some(time / MINUTE * MINUTE + Millis::from(cell.judged) * board.penalty);
                (cell.best, cell.reached) = (column.most, Some(time));
            }
            cell.judged += u32::from(judgement.verdict != Verdict::CompileError);
            return;
        }
        let score = column.points(judgement);
        cell.judged += u32::from(cell.best < column.most);
        if score > cell.best {
            self.history.push((time, Score(total.0 + score.0 - cell.best.0)));
            (cell.best, cell.reached) = (score, Some(time));
        }
    }

    pub fn total(&self) -> Score {
        Score(self.cells.iter().map(|cell| cell.best.0).sum())
    }

    /// When the total was reached.
    pub fn reached(&self) -> Option<Millis> {
        self.cells.iter().filter_map(|cell| cell.reached).max()
    }

    pub fn solved(&self) -> usize {
        self.cells.iter().filter(|cell| cell.cost.is_some()).count()
    }

    pub fn penalty_minutes(&self) -> Millis {
        self.cells.iter().filter_map(|cell| cell.cost).sum::<Millis>() / MINUTE
    }

    /// Less is better.
    pub(super) fn rank_key(&self, ranking: Ranking) -> (Reverse<i64>, Millis, Option<Millis>) {
        match ranking {
            Ranking::Points => (Reverse(self.total().0), 0, self.reached()),
            Ranking::Icpc => {
                let last = self.reached().map(|time| time / MINUTE);
                (Reverse(self.solved() as i64), self.penalty_minutes(), last)
            }
        }
    }
}
