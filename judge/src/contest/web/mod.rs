//! The pages and the API. This is the only async part of the judge.

mod access;
mod accounts;
mod api;
mod app;
mod ceremony;
mod frame;
mod guard;
mod jury;
mod limiter;
mod listed;
mod messages;
mod problems;
mod public;
mod reply;
mod routes;
mod server;
mod submission;
mod tasks;
mod team;
mod upload;

pub use server::Server;
