//! The standings. A board is made only from the submissions that its reader may know of.

mod row;
#[cfg(test)]
mod tests;

pub use row::{Cell, TeamRow};

use super::clock::Schedule;
use super::config::{ContestConfig, Ranking};
use super::marks::Mark;
use super::store::{
    Account, AccountId, Filter, Judgement, Kind, Score, Standing, Store, SubmissionInfo,
};
use super::time::Millis;
use crate::catalog::Task;
use crate::error::Result;
use crate::problem::{Verdict, round_down};
use crate::run::Settings;
use crate::text::counted;
use std::collections::BTreeMap;

const RELATIVE_POINTS: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Public,
    /// Sees through the freeze.
    Jury,
    /// Sees the board as it froze, with all that came later as pending, also after it is unfrozen.
    Ceremony,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub schedule: Schedule,
    pub ranking: Ranking,
    pub penalty: Millis,
    pub columns: Vec<Column>,
    pub rows: Vec<TeamRow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub task: Task,
    pub mark: Mark,
    /// The most that it can earn.
    pub most: Score,
    /// For a task with no maximum, the best score, which earns [`RELATIVE_POINTS`].
    pub record: Option<Score>,
}

impl Board {
    pub fn load(
        store: &Store,
        config: &ContestConfig,
        schedule: Schedule,
        audience: Audience,
    ) -> Result<Board> {
        let mut board = Board::empty(config, schedule);
        board.reload(store, audience).map(|()| board)
    }

    fn reload(&mut self, store: &Store, audience: Audience) -> Result<()> {
        self.rows.clear();
        self.columns.iter_mut().for_each(|column| column.record = None);
        let teams = store.teams()?.into_iter().filter(|team| team.standing == Standing::Ranked);
        self.replace(teams.collect(), store.entries(Filter::default(), None)?, audience);
        Ok(())
    }

    /// The public board after a change to one team, whose row alone is read again.
    pub fn updated(&self, store: &Store, team: AccountId) -> Result<Board> {
        let mut board = self.clone();
        // One team's record changes the points of all.
        let is_apart = !self.columns.iter().any(|column| is_relative(column.task));
        match store.account(team)?.filter(|it| is_apart && it.standing == Standing::Ranked) {
            Some(account) => {
                board.replace(vec![account], store.entries_of(team)?, Audience::Public)
            }
            None => board.reload(store, Audience::Public)?,
        }
        Ok(board)
    }

    pub fn empty(config: &ContestConfig, schedule: Schedule) -> Board {
        let settings = Settings::new(config.judging.clone());
        let column = |&task: &Task| {
            let most = if is_relative(task) { RELATIVE_POINTS } else { settings.max_score(task) };
            Column { task, mark: config.mark(task), most: Score::of(most), record: None }
        };
        let (ranking, penalty, columns) =
            (config.ranking(), config.penalty(), config.tasks.iter().map(column).collect());
        Board { schedule, ranking, penalty, columns, rows: Vec::new() }
    }

    pub fn is_icpc(&self) -> bool {
        self.ranking == Ranking::Icpc
    }

    /// The column that a submission counts in, if it counts.
    pub fn column_of(&self, entry: &SubmissionInfo) -> Option<usize> {
        let counts =
            entry.kind == Kind::Contest && !entry.set_aside && self.schedule.contains(entry.time);
        self.columns.iter().position(|column| counts && column.task.id() == entry.task)
    }

    /// Makes the rows of `teams` afresh, and ranks all rows.
    pub fn replace(
        &mut self,
        teams: Vec<Account>,
        mut entries: Vec<SubmissionInfo>,
        audience: Audience,
    ) {
        let blank = |team: Account| (team.id, TeamRow::new(team, self.columns.len()));
        let mut rows: BTreeMap<AccountId, TeamRow> = teams.into_iter().map(blank).collect();
        let freeze = match audience {
            Audience::Public => self.schedule.frozen,
            Audience::Ceremony => self.schedule.last_freeze(),
            Audience::Jury => None,
        };
        // By ICPC rules the public learns that a team has submitted, and nothing of the result.
        let shows_pending = self.is_icpc() || audience == Audience::Ceremony;
        entries.retain_mut(|entry| {
            let is_hidden = freeze.is_some_and(|freeze| entry.time >= freeze);
            entry.judgement.take_if(|_| is_hidden);
            (shows_pending || !is_hidden) && rows.contains_key(&entry.account)
        });
        entries.sort_by_key(|entry| (entry.time, entry.id));
        let counted =
            Vec::from_iter(entries.iter().filter_map(|it| Some((it, self.column_of(it)?))));
        for &(entry, column) in &counted {
            self.columns[column].note_record(entry.judgement);
        }
        for (entry, column) in counted {
            let row = rows.get_mut(&entry.account).expect("the others are gone");
            row.unjudged += u32::from(entry.waiting && audience == Audience::Jury);
            row.add(self, column, entry);
        }
        self.rows.retain(|row| !rows.contains_key(&row.team.id));
        self.rows.extend(rows.into_values());
        self.rank();
    }

    pub fn rank(&mut self) {
        let ranking = self.ranking;
        self.rows.sort_by_cached_key(|row| (row.rank_key(ranking), row.order.clone(), row.team.id));
        let mut above = None;
        for (index, row) in self.rows.iter_mut().enumerate() {
            let key = row.rank_key(ranking);
            row.rank = above.filter(|&(other, _)| other == key).map_or(index + 1, |(_, rank)| rank);
            above = Some((key, row.rank));
        }
    }

    /// For each column, when it was first solved.
    pub fn first_solves(&self) -> Vec<Option<Millis>> {
        let first =
            |column: usize| self.rows.iter().filter_map(|row| row.cells[column].solved_at()).min();
        (0..self.columns.len()).map(first).collect()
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
        Score(self.columns.iter().map(|column| column.most.0).sum())
    }
}

impl Column {
    /// What a contest for points calls it, unless it has a label.
    pub fn heading(&self) -> &str {
        if self.mark.is_shown { &self.mark.label } else { self.task.id() }
    }

    /// With no maximum to reach, any accepted submission does.
    pub fn is_solved_by(&self, judgement: Judgement) -> bool {
        judgement.verdict == Verdict::Accepted
            && (is_relative(self.task) || judgement.score >= self.most)
    }

    fn note_record(&mut self, judgement: Option<Judgement>) {
        if is_relative(self.task) {
            let scores =
                judgement.and_then(|it| own_score(self.task, it)).into_iter().chain(self.record);
            self.record = if self.task.minimises() { scores.min() } else { scores.max() };
        }
    }

    pub fn points(&self, judgement: Judgement) -> Score {
        let task = self.task;
        let Some((own, record)) = own_score(task, judgement).zip(self.record) else {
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
}

fn is_relative(task: Task) -> bool {
    task.groups().iter().any(|(_, most)| most.is_infinite())
}

/// Where a lower score is better, a rejected submission's 0 is none.
fn own_score(task: Task, judgement: Judgement) -> Option<Score> {
    (judgement.verdict == Verdict::Accepted || !task.minimises()).then_some(judgement.score)
}
