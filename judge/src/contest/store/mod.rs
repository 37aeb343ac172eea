//! The contest's database. A call that returns has reached the disk.

mod accounts;
mod database;
mod messages;
mod submissions;

pub use accounts::{Account, AccountId, JURY_NAME, Login};
pub use database::Store;
pub use messages::{Announcement, Question};
pub use submissions::{Filter, Judgement, NewSubmission, Score, SubmissionId, SubmissionInfo};
