//! The contest's database. A call that returns has reached the disk.

mod accounts;
mod database;
mod messages;
mod submissions;

pub use accounts::{Account, AccountId, Details, JURY, JURY_NAME, Login, Standing};
pub use database::Store;
pub use messages::{Announcement, AnnouncementState, Question, Revision, Unread};
pub use submissions::{
    Filter, Judged, Judgement, Kind, NewSubmission, Score, SubmissionId, SubmissionInfo,
};
