//! The sandbox's promises. Each test aims only at decoys that it made, and also shows that the
//! attack works once its guard is switched off, so that it cannot pass by accident.

mod decoys;
mod escapes;
mod host_faults;
mod limits;
mod mishaps;
