//! Questions to the jury, and announcements from it.

use super::{accounts::AccountId, database::Store};
use crate::contest::time::Millis;
use crate::error::Result;
use rusqlite::{Params, params};

pub struct Question {
    pub id: i64,
    pub team: String,
    pub time: Millis,
    pub text: String,
    pub answer: Option<String>,
}

pub struct Announcement {
    pub time: Millis,
    pub text: String,
}

impl Store {
    pub fn ask(&self, account: AccountId, time: Millis, text: &str) -> Result<()> {
        let sql = "INSERT INTO questions (account, time, text) VALUES (?, ?, ?)";
        self.insert(sql, params![account, time, text]).map(drop)
    }

    pub fn answer(&self, question: i64, text: &str) -> Result<()> {
        self.run("UPDATE questions SET answer = ? WHERE id = ?", params![text, question]).map(drop)
    }

    pub fn question(&self, id: i64) -> Result<Option<Question>> {
        Ok(self.questions("WHERE q.id = ?", [id])?.pop())
    }

    /// Newest first.
    pub fn questions_of(&self, account: AccountId) -> Result<Vec<Question>> {
        self.questions("WHERE q.account = ? ORDER BY q.id DESC", [account])
    }

    /// Those that wait for an answer, oldest first, and then the others, newest first.
    pub fn questions_for_jury(&self, most: u32) -> Result<Vec<Question>> {
        self.questions(
            "ORDER BY answer IS NOT NULL, iif(answer IS NULL, q.id, -q.id) LIMIT ?",
            [most],
        )
    }

    pub fn count_unanswered(&self) -> Result<u32> {
        self.count("SELECT count(*) FROM questions WHERE answer IS NULL", [])
    }

    pub fn count_answered(&self, account: AccountId) -> Result<u32> {
        self.count("SELECT count(answer) FROM questions WHERE account = ?", [account])
    }

    fn questions(&self, choice: &str, values: impl Params) -> Result<Vec<Question>> {
        let sql = format!(
            "SELECT q.id, a.name, q.time, q.text, q.answer
             FROM questions q JOIN accounts a ON a.id = q.account {choice}"
        );
        self.all(&sql, values, |row| {
            let (id, team, time, text, answer) = row.try_into()?;
            Ok(Question { id, team, time, text, answer })
        })
    }

    pub fn announce(&self, time: Millis, text: &str) -> Result<()> {
        self.insert("INSERT INTO announcements (time, text) VALUES (?, ?)", params![time, text])
            .map(drop)
    }

    /// Newest first.
    pub fn announcements(&self, most: Option<u32>) -> Result<Vec<Announcement>> {
        let sql = "SELECT time, text FROM announcements ORDER BY id DESC LIMIT ?";
        self.all(sql, [most.map_or(-1, i64::from)], |row| {
            Ok(Announcement { time: row.get(0)?, text: row.get(1)? })
        })
    }
}
