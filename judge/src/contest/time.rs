//! Moments and lengths of time, as hosts write them and as pages show them.

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

/// Milliseconds: a length of time, or a moment counted from 1970.
pub type Millis = i64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;
pub const LONGEST_CONTEST: Millis = 366 * 24 * HOUR;

/// By the system clock, which may jump.
pub fn now() -> Millis {
    Timestamp::now().as_millisecond()
}

/// A date and time, in the host's time zone unless it names another.
pub fn parse_moment(text: &str) -> Result<Millis, String> {
    let text = text.trim();
    if let Ok(moment) =
        text.parse().or_else(|_| text.parse().map(|at: ZonedDateTime| at.timestamp()))
    {
        return Ok(moment.as_millisecond());
    }
    let is_bare_date = text.parse::<Date>().is_ok() && !text.contains(':');
    let local = text.parse::<DateTime>().ok().filter(|_| !is_bare_date && !text.contains('['));
    let local = local.ok_or("write a date and a time, such as \"2030-03-01 10:00\"")?;
    let moment = TimeZone::system().to_ambiguous_timestamp(local).unambiguous();
    moment.map(|moment| moment.as_millisecond()).map_err(|_| {
        "the clocks change at this time, so add an offset, as in \"2030-10-27 02:30+02:00\"".into()
    })
}

/// `90m`, `1h 30m`, `2 days` or `1:30:00`.
pub fn parse_length(text: &str) -> Result<Millis, String> {
    let length = crate::run::parse_length(text);
    let millis = length.ok().and_then(|length| Millis::try_from(length.as_millis()).ok());
    millis.filter(|millis| (0..=LONGEST_CONTEST).contains(millis)).ok_or_else(|| {
        "write a length of at most 366 days with its unit, such as \"3h\" or \"1h 30m\"".into()
    })
}

fn timestamp(moment: Millis) -> Timestamp {
    Timestamp::from_millisecond(moment).unwrap_or(Timestamp::MAX)
}

/// `2030-03-01T09:00:00.000Z`.
pub fn iso(moment: Millis) -> String {
    format!("{:.3}", timestamp(moment))
}

/// `2030-03-01 10:00 CET`.
pub fn local(moment: Millis) -> String {
    timestamp(moment).to_zoned_datetime(TimeZone::system()).strftime("%F %R %Z").to_string()
}

/// `1:02:03`.
pub fn elapsed(length: Millis) -> String {
    let (sign, seconds) = (if length < 0 { "-" } else { "" }, length.abs() / SECOND);
    format!("{sign}{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// `1:02:03.456`.
pub fn elapsed_exactly(length: Millis) -> String {
    format!("{}.{:03}", elapsed(length), length.abs() % SECOND)
}

/// `1h 30m`.
pub fn briefly(length: Millis) -> String {
    format!("{:#}", SignedDuration::from_millis(length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_need_a_unit() {
        for text in ["90m", "1h 30m", "1H30M", "1.5h", "90 minutes", "01:30:00", "PT1H30M"] {
            assert_eq!(parse_length(text), Ok(90 * MINUTE), "{text}");
        }
        for text in ["90", "1:30", "-1h", "2 years", "367d", ""] {
            assert!(parse_length(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_start_needs_a_date_and_a_time() {
        for text in ["2030-03-01T09:00:00Z", "2030-03-01 10:00+01:00"] {
            assert_eq!(parse_moment(text).map(iso).as_deref(), Ok("2030-03-01T09:00:00.000Z"));
        }
        for text in ["2030-03-01", "10:00", "01/03/2030 10:00", "2030-03-01 10:00[No/Where]"] {
            assert!(parse_moment(text).is_err(), "{text}");
        }
    }
}
