//! The time of day. It is the database's, so that all nodes agree on it whatever their own clocks say.

use std::fmt;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde::{Serialize, Serializer};

use super::value::{Row, unreadable};
use super::{Store, StoreError};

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

    /// RFC 3339, or a date alone. A space may stand for the `+` of an offset, as it does in a URL.
    pub fn parse(text: &str) -> Option<Self> {
        let text =
            if text.len() == "2026-01-15".len() { &format!("{text}T00:00:00Z") } else { text };
        let (time, ahead_minutes) =
            match text.split_at_checked(text.len().checked_sub("+01:00".len())?)? {
                (time, offset)
                    if offset.starts_with(['+', ' ', '-']) && offset.get(3..4) == Some(":") =>
                {
                    let [hours, minutes] = [&offset[1..3], &offset[4..]]
                        .map(|part| part.parse::<u8>().ok().map(i64::from));
                    (
                        format!("{time}Z"),
                        (hours? * 60 + minutes?) * if offset.starts_with('-') { -1 } else { 1 },
                    )
                }
                _ => (text.to_owned(), 0),
            };
        let since = humantime::parse_rfc3339(&time).ok()?.duration_since(UNIX_EPOCH).ok()?;
        Some(Self(since.as_nanos().div_ceil(1_000_000) as i64 - ahead_minutes * 60_000))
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

/// Runs on between looks at another machine's clock.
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
    ] {
        assert_eq!(Time::parse(text), Some(Time(1_768_435_200_000)), "{text}");
    }
    for text in [
        "",
        "today",
        "1768435200",
        "2026-02-30",
        "2026-01-15T00:00:00",
        "2026-01-15T00:00:00+é:00",
        "ééééé",
    ] {
        assert_eq!(Time::parse(text), None, "{text}");
    }
}
