//! Starts, confines, limits, measures and ends processes. It knows no problem.
//!
//! A [`Sandbox`] is a small helper process that is confined once and then starts
//! any number of fresh copies of one program. The helper also watches each copy,
//! so the judge's side of a [`Process`] is plain blocking reads and writes.

#![allow(unsafe_code)]

mod cancel;
mod claim;
mod client;
mod cores;
mod ends;
mod facts;
mod folder;
mod helper;
mod lines;
mod overheard;
mod pair;
mod policy;
mod process;
mod protection;
mod wire;

pub use cancel::Cancel;
pub use client::{Sandbox, Start};
pub use facts::{Ending, Exit, Idle, Stop};
pub use folder::{Folder, bytes_in};
pub use helper::{HELPER_ARGUMENT, serve_as_helper};
pub use lines::{Heard, Lines, MAX_LINE_BYTES};
pub use overheard::Overheard;
pub use pair::{Pair, Side, Stance};
pub use policy::{MAX_THREADS, Policy, Quota, Role, SYSTEM_PATH, TimeLimit};
pub use process::Process;
pub use protection::{Protection, is_inside_sandbox, report_oversized_files};
