//! The contest's time, which never goes back and does not follow a brief jump of the system clock.

use super::time::{self, MINUTE, Millis, SECOND};
use rustix::time::{ClockId, clock_gettime};

/// The system clock is followed once it has been ahead for this long.
const LASTING: Millis = 5 * MINUTE;
/// A smaller difference is no news.
const NOTICEABLE: Millis = 2 * SECOND;

pub struct Timekeeper {
    /// The contest's time when the host was booted.
    origin: Millis,
    /// Since when the system clock has been ahead, and by how much at the least.
    lead: Option<(Millis, Millis)>,
}

impl Timekeeper {
    pub fn starting_at(now: Millis) -> Timekeeper {
        Timekeeper { origin: now - since_boot(), lead: None }
    }

    pub fn now(&self) -> Millis {
        self.origin + since_boot()
    }

    /// Reads the system clock, and says how it differs, if it does.
    pub fn compare(&mut self, system_clock: impl FnOnce() -> Millis) -> Option<String> {
        let (before, system, after) = (self.now(), system_clock(), self.now());
        let lead = system - system.clamp(before, after);
        self.observe(after, lead);
        let by = time::briefly((lead.abs() + SECOND / 2) / SECOND * SECOND);
        let sequel = match lead {
            NOTICEABLE.. => format!(
                "ahead of the contest's, which follows it if that lasts for {}",
                time::briefly(LASTING)
            ),
            _ if lead <= -NOTICEABLE => {
                "behind the contest's, which goes back only with a restart".to_owned()
            }
            _ => return None,
        };
        Some(format!("The server's clock is {by} {sequel}."))
    }

    fn observe(&mut self, now: Millis, lead: Millis) {
        let (since, least) = self.lead.map_or((now, lead), |(since, old)| (since, old.min(lead)));
        self.lead = (lead >= NOTICEABLE).then_some((since, least));
        if self.lead.take_if(|_| now - since >= LASTING).is_some() {
            self.origin += least;
        }
    }
}

/// Unlike an `Instant`, this goes on while a laptop is suspended.
fn since_boot() -> Millis {
    let time = clock_gettime(ClockId::Boottime);
    time.tv_sec * SECOND + time.tv_nsec / 1_000_000
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::time::HOUR;

    /// How far the contest's time has jumped after the system clock had these leads, one a minute.
    fn followed(leads: &[Millis]) -> Millis {
        let mut keeper = Timekeeper { origin: 0, lead: None };
        for (minute, lead) in (0..).zip(leads) {
            keeper.observe(minute * MINUTE + keeper.origin, lead - keeper.origin);
        }
        keeper.origin
    }

    #[test]
    fn a_jump_is_told_and_moves_nothing() {
        let mut keeper = Timekeeper::starting_at(0);
        for (system, words) in [(99 * HOUR, " ahead of "), (-99 * HOUR, " behind ")] {
            assert!(keeper.compare(|| system).unwrap().contains(words));
            assert!((0..HOUR).contains(&keeper.now()));
        }
        let origin = keeper.origin;
        assert_eq!(keeper.compare(|| origin + since_boot()), None);
    }

    #[test]
    fn only_a_lead_that_lasts_is_followed() {
        assert_eq!(followed(&[HOUR, HOUR, HOUR, HOUR, 0, HOUR, HOUR, HOUR, HOUR, 0]), 0);
        assert_eq!(followed(&[-HOUR; 20]), 0);
        assert_eq!(followed(&[HOUR; 20]), HOUR);
        assert_eq!(followed(&[MINUTE, MINUTE, MINUTE, MINUTE, MINUTE, HOUR, MINUTE]), MINUTE);
    }
}
