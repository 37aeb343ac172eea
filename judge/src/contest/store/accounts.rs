//! Teams, their tokens and their sessions. Only hashes of the secrets are stored.

use super::database::Store;
use crate::contest::token;
use crate::error::Result;
use rusqlite::{Row, params};

pub type AccountId = i64;

pub const JURY_NAME: &str = "jury";
const JURY: AccountId = 0;
/// One more sign-in ends the account's oldest session.
const MAX_SESSIONS: u32 = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub id: AccountId,
    pub name: String,
}

pub struct Login {
    pub account: AccountId,
    pub name: String,
    pub token: String,
}

impl Account {
    pub fn is_jury(&self) -> bool {
        self.id == JURY
    }

    fn read(row: &Row) -> rusqlite::Result<Account> {
        Ok(Account { id: row.get(0)?, name: row.get(1)? })
    }
}

impl Store {
    pub fn add_account(&self, name: &str) -> Result<Login> {
        let (id, token) = ((name == JURY_NAME).then_some(JURY), token::random()?);
        let sql = "INSERT INTO accounts (id, name, token_hash) VALUES (?, ?, ?)";
        let account = self.insert(sql, params![id, name, token::hash(&token)])?;
        Ok(Login { account, name: name.to_owned(), token })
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
        self.all("SELECT id, name FROM accounts ORDER BY id", [], Account::read)
    }

    pub fn teams(&self) -> Result<Vec<Account>> {
        Ok(self.accounts()?.into_iter().filter(|account| !account.is_jury()).collect())
    }

    pub fn account_with_token(&self, token: &str) -> Result<Option<Account>> {
        let sql = "SELECT id, name FROM accounts WHERE token_hash = ?";
        Ok(self.all(sql, [token::hash(token)], Account::read)?.pop())
    }

    pub fn account_with_session(&self, key: &str) -> Result<Option<Account>> {
        let sql = "SELECT a.id, a.name FROM sessions s JOIN accounts a ON a.id = s.account
                   WHERE s.key_hash = ?";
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
