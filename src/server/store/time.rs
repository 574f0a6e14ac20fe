//! The time of day. It is the database's, so that all nodes agree on it whatever their own clocks say.

use std::fmt;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde::{Serialize, Serializer};

use super::value::{Row, unreadable};
use super::{Store, StoreError};
use crate::wire::Error;

/// Milliseconds since 1970, shown in RFC 3339.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

impl Time {
    /// The end of the year 9999, which is the last that RFC 3339 can show.
    const LATEST: i64 = 253_402_300_799_999;

    fn of_this_machine() -> Self {
        Self(
            SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .map_or(0, |since| since.as_millis() as i64),
        )
    }

    /// Reads a time with its offset, or a date alone. Errors name `field`.
    pub fn parse(field: &str, text: &str) -> Result<Self, Error> {
        const DATE: usize = "2026-01-15".len();
        let text = match text.rsplit_once(' ') {
            _ if text.len() == DATE => format!("{text}T00:00Z"),
            // In a URL, a space is what the `+` of an offset has become.
            Some((time, offset)) if time.len() > DATE => format!("{time}+{offset}"),
            _ => text.to_owned(),
        };
        let detail =
            "must be a date, or a time with its offset, such as 2026-01-15 or 2026-01-15T12:00:00Z";
        let time: jiff::Timestamp = text.parse().map_err(|_| Error::request(field, detail))?;
        Ok(Self(time.as_millisecond() + i64::from(time.subsec_nanosecond() % 1_000_000 > 0)))
    }

    pub fn before(self, span: Duration) -> Self {
        Self(self.0.saturating_sub(span.as_millis().try_into().unwrap_or(i64::MAX)))
    }

    pub fn after_ms(self, milliseconds: i64) -> Self {
        Self(self.0.saturating_add(milliseconds))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let since = Duration::from_millis(self.0.clamp(0, Self::LATEST) as u64);
        humantime::format_rfc3339_millis(UNIX_EPOCH + since).fmt(f)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(&self.to_string())
    }
}

/// Keeps the database's time between readings of its clock.
pub(super) struct Stopwatch {
    since: Instant,
    /// What that clock showed then, in microseconds since 1970.
    showed: AtomicI64,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { since: Instant::now(), showed: AtomicI64::new(Time::of_this_machine().0 * 1000) }
    }

    fn microseconds(&self) -> i64 {
        self.since.elapsed().as_micros() as i64
    }
}

impl Store {
    pub fn now(&self) -> Time {
        if !self.is_shared() {
            return Time::of_this_machine();
        }
        Time((self.stopwatch.showed.load(Relaxed) + self.stopwatch.microseconds()) / 1000)
    }

    /// Corrects [`Self::now`] by the least that agrees with the database, so a slow answer moves it nowhere.
    pub async fn check_the_time(&self) -> Result<(), StoreError> {
        const SQL: &str = "SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint";
        if self.is_shared() {
            let Stopwatch { showed, .. } = &self.stopwatch;
            let asked = self.stopwatch.microseconds();
            let shows: i64 = self.one(SQL, Vec::new(), Row::take).await?.ok_or_else(unreadable)?;
            let answered = self.stopwatch.microseconds();
            showed.store(showed.load(Relaxed).clamp(shows - answered, shows - asked), Relaxed);
        }
        Ok(())
    }
}

#[test]
fn a_time_is_read_with_any_offset_and_nothing_else_is() {
    for text in [
        "2026-01-15",
        "2026-01-15T00:00:00.000Z",
        "2026-01-15T05:30:00+05:30",
        "2026-01-15T01:00:00 01:00",
        "2026-01-14T16:00:00-08:00",
        "2026-01-15T00:00Z",
        "2026-01-15T01:00+01:00[Europe/Paris]",
    ] {
        assert_eq!(Time::parse("since", text).ok(), Some(Time(1_768_435_200_000)), "{text}");
    }
    for text in [
        "",
        "today",
        "1768435200",
        "2026-02-30",
        "2026-01-15T00:00:00",
        "2026-01-15T00:00:00+é:00",
        "2026-01-15T00:00:00+99:99",
        "ééééé",
    ] {
        assert_eq!(Time::parse("since", text).ok(), None, "{text}");
    }
}
