//! How often things may be done. Only wrong tokens are counted by address: a room may share one.

use super::reply::{Refusal, Reply};
use crate::contest::config::ContestConfig;
use crate::contest::store::AccountId;
use crate::text::counted;
use axum::http::StatusCode;
use parking_lot::Mutex;
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::net::IpAddr;
use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(60);
const WRONG_TOKENS: u32 = 30;
const SIGN_INS: u32 = 60;
const QUESTIONS: u32 = 10;

pub struct RateLimits {
    pub wrong_tokens: Limiter<IpAddr>,
    pub sign_ins: Limiter<AccountId>,
    pub submissions: Limiter<AccountId>,
    pub tries: Limiter<AccountId>,
    pub questions: Limiter<AccountId>,
}

impl RateLimits {
    pub fn new(config: &ContestConfig) -> RateLimits {
        RateLimits {
            wrong_tokens: Limiter::new(WRONG_TOKENS, "wrong token"),
            sign_ins: Limiter::new(SIGN_INS, "sign-in"),
            submissions: Limiter::new(config.submissions_per_minute, "submission"),
            tries: Limiter::new(config.submissions_per_minute, "test run"),
            questions: Limiter::new(QUESTIONS, "question"),
        }
    }
}

/// Allows each key so many events in any minute.
pub struct Limiter<Key> {
    most: u32,
    noun: &'static str,
    recent: Mutex<HashMap<Key, VecDeque<Instant>>>,
}

impl<Key: Eq + Hash> Limiter<Key> {
    fn new(most: u32, noun: &'static str) -> Self {
        Limiter { most, noun, recent: Mutex::default() }
    }

    pub fn admit(&self, key: Key) -> Reply<()> {
        self.admit_at(key, Instant::now()).map_err(|wait| {
            let seconds = wait.as_secs() + 1;
            let (limit, wait) = (counted(self.most, self.noun), counted(seconds, "second"));
            let message = format!("The limit is {limit} a minute. Try again in {wait}.");
            Refusal {
                retry_seconds: Some(seconds),
                ..Refusal::new(StatusCode::TOO_MANY_REQUESTS, message)
            }
        })
    }

    /// The error is how long to wait.
    fn admit_at(&self, key: Key, now: Instant) -> Result<(), Duration> {
        let is_recent = |event: &Instant| now - *event < WINDOW;
        let mut recent = self.recent.lock();
        if recent.len() == recent.capacity() {
            recent.retain(|_, events| events.back().is_some_and(is_recent));
        }
        let events = recent.entry(key).or_default();
        events.drain(..events.partition_point(|event| !is_recent(event)));
        if events.len() >= self.most as usize {
            return Err(WINDOW - (now - events[0]));
        }
        events.push_back(now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_event_frees_its_place_after_a_minute() {
        let (limiter, start) = (Limiter::new(2, "try"), Instant::now());
        let wait = |(key, second)| {
            limiter
                .admit_at(key, start + Duration::from_secs(second))
                .err()
                .map(|wait| wait.as_secs())
        };
        let tries = [('a', 0), ('a', 20), ('a', 45), ('b', 45), ('a', 60), ('a', 61)];
        assert_eq!(tries.map(wait), [None, None, Some(15), None, None, Some(19)]);
    }
}
