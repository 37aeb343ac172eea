//! Questions to the jury, and announcements from it.

use super::{accounts::AccountId, database::Store, database::parsed};
use crate::contest::time::Millis;
use crate::error::Result;
use rusqlite::{Params, params};

/// Rises with each change to a message.
pub type Revision = i64;

pub struct Question {
    pub id: i64,
    pub team: String,
    pub time: Millis,
    pub text: String,
    pub answer: Option<String>,
    pub revision: Revision,
    /// Its answer is announced.
    pub is_public: bool,
}

pub struct Announcement {
    pub id: i64,
    pub time: Millis,
    pub text: String,
    pub revision: Revision,
    pub state: AnnouncementState,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum AnnouncementState {
    New,
    Corrected,
    Withdrawn,
}

/// What has changed for a team since it last read its messages.
#[derive(Default)]
pub struct Unread {
    pub since: Revision,
    /// Each with its revision, a label and its text. Newest first.
    pub news: Vec<(Revision, &'static str, String)>,
}

impl Unread {
    pub fn latest(&self) -> Revision {
        self.news.first().map_or(self.since, |(revision, ..)| *revision)
    }
}

impl Store {
    pub fn ask(&self, account: AccountId, time: Millis, text: &str) -> Result<()> {
        let sql = "INSERT INTO questions (account, time, text) VALUES (?, ?, ?)";
        self.insert(sql, params![account, time, text]).map(drop)
    }

    /// An answer that has been announced stays so, and its announcement follows it.
    pub fn answer(
        &self,
        question: &Question,
        time: Millis,
        text: &str,
        is_public: bool,
    ) -> Result<()> {
        self.atomically(|| {
            let revision = self.next_revision()?;
            let sql = "UPDATE questions SET answer = ?, revision = ? WHERE id = ?";
            self.run(sql, params![text, revision, question.id])?;
            let text = format!("Question: {}\nAnswer: {text}", question.text);
            if question.is_public {
                let sql = "UPDATE announcements SET text = ?, revision = ?, state = 'corrected'
                           WHERE question = ? AND state != 'withdrawn'";
                self.run(sql, params![text, revision, question.id])?;
            } else if is_public {
                let sql = "INSERT INTO announcements (time, text, revision, question) VALUES (?, ?, ?, ?)";
                self.insert(sql, params![time, text, revision, question.id])?;
            }
            Ok(())
        })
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

    fn questions(&self, choice: &str, values: impl Params) -> Result<Vec<Question>> {
        let sql = format!(
            "SELECT q.id, a.name, q.time, q.text, q.answer, q.revision, EXISTS (
                 SELECT 1 FROM announcements WHERE question = q.id AND state != 'withdrawn')
             FROM questions q JOIN accounts a ON a.id = q.account {choice}"
        );
        self.all(&sql, values, |row| {
            let (id, team, time, text, answer, revision, is_public) = row.try_into()?;
            Ok(Question { id, team, time, text, answer, revision, is_public })
        })
    }

    pub fn announce(&self, time: Millis, text: &str) -> Result<()> {
        let sql = "INSERT INTO announcements (time, text, revision) VALUES (?, ?, ?)";
        self.atomically(|| self.insert(sql, params![time, text, self.next_revision()?]).map(drop))
    }

    /// No text withdraws it. Gives whether there is such an announcement.
    pub fn change_announcement(&self, id: i64, text: Option<&str>) -> Result<bool> {
        let state = if text.is_some() {
            AnnouncementState::Corrected
        } else {
            AnnouncementState::Withdrawn
        };
        let sql = "UPDATE announcements SET text = coalesce(?, text), state = ?, revision = ? WHERE id = ?";
        self.atomically(|| {
            Ok(self.run(sql, params![text, state.to_string(), self.next_revision()?, id])? > 0)
        })
    }

    /// Those that changed after `since`, newest first.
    pub fn announcements(&self, since: Revision) -> Result<Vec<Announcement>> {
        let sql = "SELECT id, time, text, revision, state FROM announcements WHERE revision > ? ORDER BY id DESC";
        self.all(sql, [since], |row| {
            let (id, time, text, revision) = (row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?);
            Ok(Announcement { id, time, text, revision, state: parsed(row, 4)? })
        })
    }

    pub fn unread(&self, account: AccountId) -> Result<Unread> {
        let since =
            self.count("SELECT read_revision FROM accounts WHERE id = ?", [account])?.into();
        let announced = self.announcements(since)?.into_iter().map(|it| match it.state {
            AnnouncementState::New => (it.revision, "Announcement", it.text),
            AnnouncementState::Corrected => (it.revision, "Correction", it.text),
            AnnouncementState::Withdrawn => {
                (it.revision, "Announcement", "One has been withdrawn.".into())
            }
        });
        let own = self.questions("WHERE q.account = ? AND q.revision > ?", [account, since])?;
        let own = own.into_iter().filter(|it| !it.is_public);
        let mut news = Vec::from_iter(
            announced.chain(own.filter_map(|it| Some((it.revision, "Answer", it.answer?)))),
        );
        news.sort_by_key(|(revision, ..)| -revision);
        Ok(Unread { since, news })
    }

    pub fn mark_read(&self, account: AccountId, revision: Revision) -> Result<()> {
        let sql = "UPDATE accounts SET read_revision = min(?1, (SELECT revision FROM contest))
                   WHERE id = ?2 AND read_revision < ?1";
        self.run(sql, [revision, account]).map(drop)
    }

    fn next_revision(&self) -> Result<Revision> {
        self.count("UPDATE contest SET revision = revision + 1 RETURNING revision", [])
            .map(Revision::from)
    }
}
