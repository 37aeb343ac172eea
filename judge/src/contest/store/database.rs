//! The connection, and the one row that holds the seed and the clock.

use crate::contest::clock::Decisions;
use crate::contest::time::{self, Millis};
use crate::error::{Blame, Error, Result};
use crate::run::Seed;
use crate::text::path_name;
use rusqlite::types::Type;
use rusqlite::{Connection, OpenFlags, Params, Row, TransactionBehavior, params};
use rusqlite_migration::{M, Migrations, SchemaVersion};
use std::path::Path;
use std::str::FromStr;

const MIGRATIONS: &[M] = &[
    M::up(asset!("migrations/01-contest.sql")),
    M::up(asset!("migrations/02-clock.sql")),
    M::up(asset!("migrations/03-digest.sql")),
    M::up(asset!("migrations/04-hosting.sql")),
];

pub struct Store {
    pub(super) connection: Connection,
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Error {
        Error::Host(format!("the contest's database failed: {cause}"))
    }
}

impl Store {
    /// Lays out a new database in an empty file.
    pub fn create(path: &Path) -> Result<Store> {
        Store::connect(path, true)
    }

    /// Opens a contest's database, and brings it to this release's schema.
    pub fn open(path: &Path) -> Result<Store> {
        Store::connect(path, false)
    }

    fn connect(path: &Path, is_new: bool) -> Result<Store> {
        let context = format!("cannot open {}", path_name(path));
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        // SQLite takes a relative path that starts with `file:` for a URI.
        let path = std::path::absolute(path).blame_input(&context)?;
        let mut connection = Connection::open_with_flags(path, flags).blame_input(&context)?;
        let migrations = Migrations::from_slice(MIGRATIONS);
        match migrations.current_version(&connection).blame_input(&context)? {
            SchemaVersion::Outside(_) => Err("a newer release of judge wrote it"),
            SchemaVersion::NoneSet if !is_new => Err("it holds no contest"),
            _ => Ok(()),
        }
        .blame_input(&context)?;
        let durable =
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON";
        connection.execute_batch(durable).blame_host(&context)?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        migrations.to_latest(&mut connection).blame_host(&context)?;
        Ok(Store { connection })
    }

    /// Keeps all of what `work` writes, or none of it. It cannot be nested.
    pub fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = self.connection.unchecked_transaction()?;
        let value = work()?;
        transaction.commit()?;
        Ok(value)
    }

    /// From now on it sees the database as it is, whatever a server writes.
    pub fn begin_reading(&self) -> Result<()> {
        Ok(self.connection.execute_batch("BEGIN DEFERRED")?)
    }

    /// Writes a consistent copy, also while a server is using the original.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        let path = std::path::absolute(path).blame_input(path_name(path))?;
        self.run("VACUUM INTO CAST(? AS TEXT)", [path.as_os_str().as_encoded_bytes()]).map(drop)
    }

    /// Moves the log into the main file, so that a plain copy of that is complete.
    pub fn checkpoint(&self) -> Result<()> {
        Ok(self.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
    }

    pub fn seed(&self) -> Result<Seed> {
        Ok(self
            .connection
            .query_one("SELECT seed FROM contest", [], |row| parsed(row, 0).map(Seed))?)
    }

    pub fn set_seed(&self, seed: Seed) -> Result<()> {
        let sql =
            "INSERT INTO contest (id, seed) VALUES (1, ?1) ON CONFLICT DO UPDATE SET seed = ?1";
        self.run(sql, [seed.0.to_string()]).map(drop)
    }

    pub fn decisions(&self) -> Result<Decisions> {
        Ok(self.connection.query_one("SELECT * FROM contest", [], |row| {
            Ok(Decisions {
                planned_start: row.get("planned_start")?,
                planned_end: row.get("planned_end")?,
                planned_freeze: row.get("planned_freeze")?,
                started: row.get("started")?,
                extension: row.get("extension")?,
                ended: row.get("ended")?,
                frozen: row.get("frozen")?,
                thawed: row.get("thawed")?,
                decided: row.get("decided")?,
                rehearsal_end: row.get("rehearsal_end")?,
                practice: row.get("practice")?,
            })
        })?)
    }

    pub fn set_decisions(&self, new: Decisions) -> Result<()> {
        let sql = "UPDATE contest SET planned_start = ?, planned_end = ?, planned_freeze = ?,
                   started = ?, extension = ?, ended = ?, frozen = ?, thawed = ?, decided = ?,
                   rehearsal_end = ?, practice = ?";
        let values = params![
            new.planned_start,
            new.planned_end,
            new.planned_freeze,
            new.started,
            new.extension,
            new.ended,
            new.frozen,
            new.thawed,
            new.decided,
            new.rehearsal_end,
            new.practice,
        ];
        self.run(sql, values).map(drop)
    }

    /// The system's time, unless that is no later than a submission, start, freeze or end.
    pub fn now(&self) -> Result<Millis> {
        let Decisions { started, ended, frozen, thawed, decided, .. } = self.decisions()?;
        // An end that reopening gave may still be ahead.
        let ended = ended.min(decided);
        let sql = "SELECT max(time) FROM submissions";
        let submitted = self.connection.query_one(sql, [], |row| row.get(0))?;
        let past = [started, ended, frozen, thawed, submitted].into_iter().flatten();
        Ok(past.map(|moment| moment + 1).fold(time::now(), Millis::max))
    }

    /// Gives the number of rows changed.
    pub(super) fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(values)?)
    }

    /// Gives the new row's id.
    pub(super) fn insert(&self, sql: &str, values: impl Params) -> Result<i64> {
        Ok(self.connection.prepare_cached(sql)?.insert(values)?)
    }

    pub(super) fn all<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        Ok(statement.query_map(values, read)?.collect::<Result<_, _>>()?)
    }

    pub(super) fn count(&self, sql: &str, values: impl Params) -> Result<u32> {
        Ok(self.connection.prepare_cached(sql)?.query_one(values, |row| row.get(0))?)
    }
}

pub fn parsed<T>(row: &Row, column: usize) -> rusqlite::Result<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static>,
{
    let text: String = row.get(column)?;
    text.parse().map_err(|cause| {
        rusqlite::Error::FromSqlConversionFailure(column, Type::Text, Box::new(cause))
    })
}
