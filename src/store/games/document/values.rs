//! Checking the plain values of a stored game.

use std::error::Error;

use crate::game::{Moment, Seat, Word};

pub type Checked<T> = Result<T, Box<dyn Error>>;

pub fn word<W: Word>(text: &str) -> Checked<W> {
    Ok(W::from_word(text).ok_or_else(|| format!("{text:?} is not a known value"))?)
}

pub fn seat(number: u8) -> Checked<Seat> {
    Ok(Seat::from_number(number.into()).ok_or("a player's number must be 1 or 2")?)
}

pub fn moment(micros: i64) -> Checked<Moment> {
    let in_range = (Moment::EPOCH..=Moment::LATEST).contains(&Moment(micros));
    Ok(in_range.then_some(Moment(micros)).ok_or("a time is out of range")?)
}
