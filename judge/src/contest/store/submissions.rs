//! Submissions and their results. Nothing here is ever deleted or overwritten.

use super::accounts::AccountId;
use super::database::{Store, parsed};
use crate::catalog::{self, Task};
use crate::contest::time::Millis;
use crate::error::{Blame, Error, Result};
use crate::file::Files;
use crate::problem::{Outcome, Verdict};
use crate::run::SCHEMA;
use rusqlite::{Params, Row, params};
use std::fmt;

pub type SubmissionId = i64;

/// In hundredths of a point, so that sums and ties are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i64);

impl Score {
    pub fn of(points: f64) -> Score {
        Score((points * 100.0).round() as i64)
    }

    pub fn points(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.points().fmt(out)
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// The only one that counts.
    Contest,
    Practice,
    /// On the public tests, or on an input of the team's own.
    Try,
}

/// A submission's outcome, and that on the public tests if it fails there too.
#[derive(Clone)]
pub struct Judged {
    pub outcome: Outcome,
    pub public: Option<Outcome>,
}

pub struct NewSubmission {
    pub kind: Kind,
    pub input: Option<Vec<u8>>,
    /// Equal for a request that was sent again.
    pub receipt: Option<[u8; 32]>,
    pub task: Task,
    pub name: String,
    pub language: String,
    pub files: Files,
}

/// A submission without its source and its report.
#[derive(Clone, Debug)]
pub struct SubmissionInfo {
    pub id: SubmissionId,
    pub kind: Kind,
    pub account: AccountId,
    pub team: String,
    /// It may be one that this contest, or this judge, no longer has.
    pub task: String,
    pub name: String,
    pub language: String,
    pub time: Millis,
    pub waiting: bool,
    pub set_aside: bool,
    pub has_own_input: bool,
    /// The latest. It stands while the submission waits to be judged again.
    pub judgement: Option<Judgement>,
}

#[derive(Clone, Copy, Debug)]
pub struct Judgement {
    pub id: i64,
    pub time: Millis,
    pub verdict: Verdict,
    pub score: Score,
}

/// `None` is any.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    pub account: Option<AccountId>,
    pub task: Option<Task>,
    pub before: Option<SubmissionId>,
}

impl SubmissionInfo {
    /// Whether it uses up one of the team's submissions to `task`.
    pub fn is_counted_for(&self, task: Task) -> bool {
        self.kind == Kind::Contest && self.task == task.id() && !self.set_aside
    }
}

impl Judgement {
    /// From a row's first four columns.
    fn read(row: &Row) -> rusqlite::Result<Judgement> {
        let (verdict, score) = (parsed(row, 2)?, Score(row.get(3)?));
        Ok(Judgement { id: row.get(0)?, time: row.get(1)?, verdict, score })
    }
}

impl Store {
    pub fn submit(
        &self,
        account: AccountId,
        time: Millis,
        new: &NewSubmission,
    ) -> Result<SubmissionId> {
        self.atomically(|| {
            let sql = "INSERT INTO submissions (account, task, name, language, time, kind, input, receipt)
                       VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
            let NewSubmission { task, name, language, kind, input, receipt, .. } = new;
            let (task, kind) = (task.to_string(), kind.to_string());
            let id = self.insert(sql, params![account, task, name, language, time, kind, input, receipt])?;
            for (name, content) in &new.files {
                let sql = "INSERT INTO files (submission, name, content) VALUES (?, ?, ?)";
                self.insert(sql, params![id, name, content])?;
            }
            Ok(id)
        })
    }

    pub fn with_receipt(
        &self,
        account: AccountId,
        receipt: [u8; 32],
    ) -> Result<Option<SubmissionId>> {
        let sql = "SELECT id FROM submissions WHERE account = ? AND receipt = ?";
        Ok(self.all(sql, params![account, receipt], |row| row.get(0))?.pop())
    }

    /// Stores a result and takes the submission off the queue, in one step.
    pub fn record(
        &self,
        submission: SubmissionId,
        time: Millis,
        Judged { outcome, public }: &Judged,
    ) -> Result<()> {
        let stored = |outcome: &Outcome| outcome.to_stored().blame_host("cannot store a result");
        let (json, public) = (stored(outcome)?, public.as_ref().map(stored).transpose()?);
        let (verdict, score) =
            (outcome.verdict.to_string(), Score::of(outcome.score.unwrap_or_default()));
        self.atomically(|| {
            let sql = "INSERT INTO judgements (submission, time, verdict, hundredths, digest) VALUES (?, ?, ?, ?, ?)";
            let id = self.insert(sql, params![submission, time, verdict, score.0, outcome.digest])?;
            let sql = "INSERT INTO outcomes (judgement, version, json, public_json) VALUES (?, ?, ?, ?)";
            self.insert(sql, params![id, SCHEMA, json, public])?;
            let sql = "UPDATE submissions SET waiting = 0, judgement = ? WHERE id = ?";
            self.run(sql, [id, submission]).map(drop)
        })
    }

    pub fn rejudge(&self, submissions: &[SubmissionInfo]) -> Result<()> {
        let sql = "UPDATE submissions SET waiting = 1 WHERE id = ?";
        self.atomically(|| {
            submissions.iter().try_for_each(|entry| self.run(sql, [entry.id]).map(drop))
        })
    }

    pub fn set_aside(&self, submission: SubmissionId, aside: bool) -> Result<()> {
        self.run("UPDATE submissions SET set_aside = ? WHERE id = ?", params![aside, submission])
            .map(drop)
    }

    pub fn entry(&self, id: SubmissionId) -> Result<Option<SubmissionInfo>> {
        Ok(self.select("WHERE s.id = ?", [id])?.pop())
    }

    /// Newest first.
    pub fn entries(&self, filter: Filter, most: Option<u32>) -> Result<Vec<SubmissionInfo>> {
        // Spelt out, so that a team's own page is read through the index.
        let whose = if filter.account.is_some() { "s.account = ?1" } else { "?1 IS NULL" };
        let choice = format!(
            "WHERE {whose} AND s.task = coalesce(?2, s.task) AND s.id < ?3 ORDER BY s.id DESC LIMIT ?4"
        );
        let (task, before) =
            (filter.task.map(|task| task.to_string()), filter.before.unwrap_or(i64::MAX));
        self.select(&choice, params![filter.account, task, before, most.map_or(-1, i64::from)])
    }

    pub fn entries_of(&self, account: AccountId) -> Result<Vec<SubmissionInfo>> {
        self.entries(Filter { account: Some(account), ..Filter::default() }, None)
    }

    /// What is still to be judged, oldest first.
    pub fn waiting(&self) -> Result<Vec<SubmissionInfo>> {
        self.select("WHERE s.waiting AND NOT s.set_aside ORDER BY s.id", [])
    }

    fn select(&self, choice: &str, values: impl Params) -> Result<Vec<SubmissionInfo>> {
        let sql = format!(
            "SELECT j.id, j.time, j.verdict, j.hundredths,
                    s.id, s.account, a.name, s.task, s.name, s.language, s.time, s.waiting, s.set_aside, s.kind,
                    s.input IS NOT NULL
             FROM submissions s JOIN accounts a ON a.id = s.account
             LEFT JOIN judgements j ON j.id = s.judgement {choice}"
        );
        self.all(&sql, values, |row| {
            Ok(SubmissionInfo {
                judgement: row
                    .get::<_, Option<i64>>(0)?
                    .map(|_| Judgement::read(row))
                    .transpose()?,
                id: row.get(4)?,
                account: row.get(5)?,
                team: row.get(6)?,
                task: row.get(7)?,
                name: row.get(8)?,
                language: row.get(9)?,
                time: row.get(10)?,
                waiting: row.get(11)?,
                set_aside: row.get(12)?,
                kind: parsed(row, 13)?,
                has_own_input: row.get(14)?,
            })
        })
    }

    pub fn files(&self, submission: SubmissionId) -> Result<Files> {
        let sql = "SELECT name, content FROM files WHERE submission = ? ORDER BY name";
        self.all(sql, [submission], |row| row.try_into())
    }

    pub fn input(&self, submission: SubmissionId) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT input FROM submissions WHERE id = ?";
        Ok(self.connection.query_one(sql, [submission], |row| row.get(0))?)
    }

    /// Newest first.
    pub fn judgements(&self, submission: SubmissionId) -> Result<Vec<Judgement>> {
        let sql = "SELECT id, time, verdict, hundredths FROM judgements WHERE submission = ? ORDER BY id DESC";
        self.all(sql, [submission], Judgement::read)
    }

    pub fn judged(&self, judgement: &Judgement) -> Result<Judged> {
        let sql = "SELECT version, json, public_json FROM outcomes WHERE judgement = ?";
        let (version, json, public): (u32, String, Option<String>) =
            self.connection.query_one(sql, [judgement.id], |row| row.try_into())?;
        if version != SCHEMA {
            return Err(Error::Host("a newer release of judge stored this result".into()));
        }
        let read =
            |json: &str| catalog::read_outcome(json).blame_host("a stored result is damaged");
        Ok(Judged { outcome: read(&json)?, public: public.as_deref().map(read).transpose()? })
    }
}
