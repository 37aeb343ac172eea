//! Teams, their tokens and their sessions. Only hashes of the secrets are stored.

use super::database::{Store, parsed};
use crate::contest::token;
use crate::error::Result;
use rusqlite::{Row, params};
use serde_json::json;

pub type AccountId = i64;

pub const JURY_NAME: &str = "jury";
pub const JURY: AccountId = 0;
/// One more sign-in ends the account's oldest session.
const MAX_SESSIONS: u32 = 50;

const SELECT: &str = "SELECT a.id, a.name, a.details, a.standing FROM accounts a";

/// Headings and values, such as a school.
pub type Details = Vec<(String, String)>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Account {
    pub id: AccountId,
    pub name: String,
    pub details: Details,
    pub standing: Standing,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    #[default]
    Ranked,
    /// It takes part, and is on no board.
    Hidden,
    /// It is on no board, and cannot submit.
    Disqualified,
}

#[derive(Clone)]
pub struct Login {
    pub account: AccountId,
    pub name: String,
    pub token: String,
}

impl Account {
    pub fn is_jury(&self) -> bool {
        self.id == JURY
    }

    /// Empty if it has none under that heading.
    pub fn detail(&self, heading: &str) -> &str {
        self.details.iter().find(|(own, _)| own == heading).map_or("", |(_, value)| value)
    }

    fn read(row: &Row) -> rusqlite::Result<Account> {
        let details = serde_json::from_value(parsed(row, 2)?).unwrap_or_default();
        Ok(Account { id: row.get(0)?, name: row.get(1)?, details, standing: parsed(row, 3)? })
    }
}

impl Store {
    pub fn add_account(&self, name: &str, details: &Details) -> Result<Login> {
        let (id, token) = ((name == JURY_NAME).then_some(JURY), token::random()?);
        let sql = "INSERT INTO accounts (id, name, token_hash, details) VALUES (?, ?, ?, ?)";
        let account =
            self.insert(sql, params![id, name, token::hash(&token), json!(details).to_string()])?;
        Ok(Login { account, name: name.to_owned(), token })
    }

    pub fn update_account(&self, Account { id, name, details, standing }: &Account) -> Result<()> {
        let sql = "UPDATE accounts SET name = ?, details = ?, standing = ? WHERE id = ?";
        self.run(sql, params![name, json!(details).to_string(), standing.to_string(), id]).map(drop)
    }

    /// Changes with the account's token, and tells nothing of it.
    pub fn token_mark(&self, account: AccountId) -> Result<String> {
        let sql = "SELECT lower(hex(substr(token_hash, 1, 4))) FROM accounts WHERE id = ?";
        Ok(self.connection.query_one(sql, [account], |row| row.get(0))?)
    }

    /// The old token stops working, and so does every session that it began.
    pub fn reset_token(&self, account: &Account) -> Result<Login> {
        let token = token::random()?;
        self.atomically(|| {
            let sql = "UPDATE accounts SET token_hash = ? WHERE id = ?";
            self.run(sql, params![token::hash(&token), account.id])?;
            self.run("DELETE FROM sessions WHERE account = ?", [account.id])
        })?;
        Ok(Login { account: account.id, name: account.name.clone(), token })
    }

    /// The jury first.
    pub fn accounts(&self) -> Result<Vec<Account>> {
        self.all(&format!("{SELECT} ORDER BY id"), [], Account::read)
    }

    pub fn account(&self, id: AccountId) -> Result<Option<Account>> {
        Ok(self.all(&format!("{SELECT} WHERE id = ?"), [id], Account::read)?.pop())
    }

    pub fn teams(&self) -> Result<Vec<Account>> {
        Ok(self.accounts()?.into_iter().filter(|account| !account.is_jury()).collect())
    }

    pub fn account_with_token(&self, token: &str) -> Result<Option<Account>> {
        let sql = &format!("{SELECT} WHERE token_hash = ?");
        Ok(self.all(sql, [token::hash(token)], Account::read)?.pop())
    }

    pub fn account_with_session(&self, key: &str) -> Result<Option<Account>> {
        let sql = &format!("{SELECT} JOIN sessions s ON a.id = s.account WHERE s.key_hash = ?");
        Ok(self.all(sql, [token::hash(key)], Account::read)?.pop())
    }

    /// Gives the session's key.
    pub fn begin_session(&self, account: AccountId) -> Result<String> {
        let key = token::random()?;
        self.atomically(|| {
            let sql = "INSERT INTO sessions (account, key_hash) VALUES (?, ?)";
            self.insert(sql, params![account, token::hash(&key)])?;
            let sql = "DELETE FROM sessions WHERE id IN
                       (SELECT id FROM sessions WHERE account = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
            self.run(sql, params![account, MAX_SESSIONS])
        })?;
        Ok(key)
    }

    pub fn end_session(&self, key: &str) -> Result<()> {
        self.run("DELETE FROM sessions WHERE key_hash = ?", [token::hash(key)]).map(drop)
    }
}
