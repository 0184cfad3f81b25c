use jiff::fmt::temporal::DateTimePrinter;
use serde::{Serialize, Serializer};

use crate::game::Moment;

const PRINTER: DateTimePrinter = DateTimePrinter::new().precision(Some(3));

/// Written as RFC 3339, to the millisecond.
pub struct Time(pub Moment);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let time = jiff::Timestamp::from_microsecond(self.0.0).map_err(serde::ser::Error::custom)?;
        serializer.serialize_str(&PRINTER.timestamp_to_string(&time))
    }
}
