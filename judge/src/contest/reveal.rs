//! Resolves a frozen board from the bottom up, one step at a time.

use super::board::{Board, Cell};
use super::store::AccountId;
use std::collections::HashMap;

pub struct Reveal {
    /// As far as it has been resolved.
    pub board: Board,
    last_cells: HashMap<AccountId, Vec<Cell>>,
    last_ranks: Vec<usize>,
    /// The rows from here down are in their last places.
    pub unsettled: usize,
    /// The team and the column that the latest step resolved.
    pub latest: Option<(AccountId, usize)>,
}

impl Reveal {
    pub fn new(frozen: Board, whole: Board) -> Reveal {
        let last_ranks = whole.rows.iter().map(|row| row.rank).collect();
        let last_cells = whole.rows.into_iter().map(|row| (row.team.id, row.cells)).collect();
        let mut reveal = Reveal {
            unsettled: frozen.rows.len(),
            board: frozen,
            last_cells,
            last_ranks,
            latest: None,
        };
        // Another team's record can lower a score, which must not happen to a row that is passed.
        for row in &mut reveal.board.rows {
            for (cell, last) in row.cells.iter_mut().zip(&reveal.last_cells[&row.team.id]) {
                cell.best = cell.best.min(last.best);
                cell.reached = cell
                    .reached
                    .filter(|_| cell.best.0 > 0)
                    .max(last.reached.filter(|_| cell.best == last.best));
            }
        }
        reveal.board.rank();
        reveal
    }

    /// The lowest row that may still move.
    pub fn current(&self) -> Option<AccountId> {
        Some(self.board.rows[self.unsettled.checked_sub(1)?].team.id)
    }

    /// Resolves the current row's next cell, or else passes that row. Gives false at the end.
    pub fn advance(&mut self) -> bool {
        let Some(team) = self.current() else { return false };
        let (cells, last) =
            (&mut self.board.rows[self.unsettled - 1].cells, &self.last_cells[&team]);
        self.latest =
            (0..cells.len()).find(|&it| cells[it] != last[it]).map(|column| (team, column));
        match self.latest {
            Some((_, column)) => {
                let may_move = (cells[column].best, cells[column].reached)
                    != (last[column].best, last[column].reached)
                    || cells[column].cost != last[column].cost;
                cells[column] = last[column];
                if may_move {
                    self.board.rank();
                }
            }
            None => self.unsettled -= 1,
        }
        // A row that is passed must not share a rank with one that is yet to rise.
        let passed = self.board.rows.iter_mut().zip(&self.last_ranks).skip(self.unsettled);
        passed.for_each(|(row, rank)| row.rank = *rank);
        true
    }
}
