//! The pages and the API. This is the only async part of the judge.

mod access;
mod api;
mod app;
mod frame;
mod guard;
mod jury;
mod limiter;
mod messages;
mod public;
mod reply;
mod routes;
mod server;
mod submission;
mod team;
mod upload;

pub use server::Server;
