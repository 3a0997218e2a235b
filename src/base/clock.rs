//! The time, which is passed in so that tests can set it.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant, SystemTime};

#[derive(Debug, Clone, Copy)]
pub struct Now {
    pub instant: Instant,
    pub unix_seconds: u64,
}

impl Now {
    pub fn after(self, time: Duration) -> Self {
        Self { instant: self.instant + time, unix_seconds: self.unix_seconds + time.as_secs() }
    }

    pub fn read_clock() -> Self {
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self { instant: Instant::now(), unix_seconds: since_1970.as_secs() }
    }
}

/// A moment as it is stored: milliseconds on a clock that stands still while the server is down.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Uptime(pub i64);

/// Converts to and from [`Uptime`], by one moment that is known on both clocks.
#[derive(Debug, Clone, Copy)]
pub struct UptimeClock(pub Instant, pub Uptime);

impl UptimeClock {
    pub fn stamp(self, moment: Instant) -> Uptime {
        let Self(start, Uptime(then)) = self;
        let ahead = (moment - start).as_millis() as i64 - (start - moment).as_millis() as i64;
        Uptime(then.saturating_add(ahead))
    }

    pub fn instant(self, Uptime(stamp): Uptime) -> Instant {
        let Self(start, Uptime(then)) = self;
        let apart = Duration::from_millis(stamp.abs_diff(then));
        if stamp < then { start - apart } else { start + apart }
    }
}

/// A date, as days since 1 January 1970.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Day(pub u64);

const FIRST_DAY: Date = Date::constant(1970, 1, 1);

impl Day {
    pub fn at(unix_seconds: u64, zone: &TimeZone) -> Self {
        let moment = Timestamp::from_second(unix_seconds as i64).unwrap_or_default();
        Self((zone.to_datetime(moment).date() - FIRST_DAY).get_days().max(0) as u64)
    }

    pub fn date(self) -> Date {
        FIRST_DAY.saturating_add(Span::new().days(self.0 as i64))
    }

    /// Of a date such as 2027-01-15.
    pub fn parse(text: &str) -> Option<Self> {
        let date = Date::strptime("%Y-%m-%d", text.trim()).ok()?;
        (date - FIRST_DAY).get_days().try_into().ok().map(Self)
    }

    /// That begins its week.
    pub fn monday(self) -> Self {
        Self(self.0.saturating_sub(self.date().weekday().to_monday_zero_offset() as u64))
    }

    /// In Unix seconds.
    pub fn end(self, zone: &TimeZone) -> u64 {
        let midnight = Self(self.0 + 1).date().to_zoned_datetime(zone.clone());
        midnight.map_or(0, |it| it.timestamp().as_second() as u64)
    }
}
