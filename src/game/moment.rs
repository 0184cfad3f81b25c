use std::time::Duration;

/// A time, in microseconds since 1970 in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(pub i64);

impl Moment {
    pub const EPOCH: Moment = Moment(0);
    /// The start of the year 9999: later times cannot be written as RFC 3339.
    pub const LATEST: Moment = Moment(253_370_764_800_000_000);

    pub fn plus(self, span: Duration) -> Moment {
        Moment(self.0.saturating_add(micros(span)))
    }

    /// Zero if `later` is not.
    pub fn until(self, later: Moment) -> Duration {
        Duration::from_micros(later.0.saturating_sub(self.0).try_into().unwrap_or(0))
    }

    pub fn minus(self, span: Duration) -> Moment {
        Moment(self.0.saturating_sub(micros(span)))
    }
}

fn micros(span: Duration) -> i64 {
    span.as_micros().try_into().unwrap_or(i64::MAX)
}
