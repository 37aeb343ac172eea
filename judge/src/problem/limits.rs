//! What a solution may use.

use crate::sandbox::TimeLimit;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The most tests that one run may have.
pub const MAX_TESTS: u32 = 1_000_000;
pub const MAX_TOTAL_SECONDS: f64 = 1e9;

/// For each test, but for the total.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_seconds: f64,
    pub memory_mib: u64,
    /// For all of a solution's processes together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total_cpu_seconds: Option<f64>,
}

impl Limits {
    pub fn cpu(self) -> Duration {
        Duration::from_secs_f64(self.cpu_seconds)
    }

    /// A solution has no reason to sleep, so it may do so for only a tenth as long as it may compute.
    pub fn total(self) -> TimeLimit {
        let cpu = self.total_cpu_seconds.map_or(Duration::MAX, Duration::from_secs_f64);
        TimeLimit { cpu, sleep: cpu / 10 }
    }

    /// With room for a sanitizer's own work and memory.
    pub fn under_sanitizers(self) -> Limits {
        const SLOWER: f64 = 5.0;
        Limits {
            cpu_seconds: SLOWER * self.cpu_seconds,
            memory_mib: 2 * self.memory_mib + 256,
            total_cpu_seconds: self.total_cpu_seconds.map(|total| SLOWER * total),
        }
    }

    pub fn check_total_seconds(seconds: f64) -> Result<f64, String> {
        let allowed = (0.01..=MAX_TOTAL_SECONDS).contains(&seconds);
        allowed.then_some(seconds).ok_or_else(|| {
            format!("a total time limit is from 0.01 to {MAX_TOTAL_SECONDS} seconds, not {seconds}")
        })
    }

    pub fn memory_bytes(self) -> u64 {
        self.memory_mib << 20
    }

    pub fn check_seconds(seconds: f64) -> Result<f64, String> {
        let allowed = (0.01..=3600.0).contains(&seconds);
        allowed
            .then_some(seconds)
            .ok_or_else(|| format!("a time limit is from 0.01 to 3600 seconds, not {seconds}"))
    }

    pub fn check_mib(mib: u64) -> Result<u64, String> {
        let allowed = (16..=65_536).contains(&mib);
        allowed
            .then_some(mib)
            .ok_or_else(|| format!("a memory limit is from 16 to 65536 MiB, not {mib}"))
    }
}
