//! Reads typed values out of a body. A reader that finds a fault notes it and gives `None`, so one
//! answer can name everything that is wrong.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use compact_str::CompactString;

use super::value::Value;
use crate::api::Problem;
use crate::api::problem::{FieldError, quote};
use crate::game::Word;

const MAX_FAULTS: usize = 10;

type Faults = RefCell<Vec<FieldError>>;

/// A value, and where in the body it is.
pub struct Field<'a> {
    value: &'a Value,
    pointer: CompactString,
    faults: &'a Faults,
}

/// An object with no unknown or repeated names.
pub struct Object<'a> {
    entries: &'a [(CompactString, Value)],
    field: Field<'a>,
}

pub fn read<T>(body: &Value, names: &[&str], reader: impl FnOnce(Object) -> Option<T>) -> Result<T, Problem> {
    let faults = Faults::default();
    let read = Field { value: body, pointer: CompactString::default(), faults: &faults }.object(names).and_then(reader);
    match (read, faults.into_inner()) {
        (Some(read), faults) if faults.is_empty() => Ok(read),
        (_, faults) => Err(Problem::invalid_fields(faults)),
    }
}

impl<'a> Field<'a> {
    /// `complaint` may be a phrase: it is made into a sentence.
    pub fn reject<T>(&self, complaint: impl Display) -> Option<T> {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MAX_FAULTS {
            let mut detail = format!("{complaint}.");
            detail[..1].make_ascii_uppercase();
            faults.push(FieldError { pointer: self.pointer.to_string(), detail });
        }
        None
    }

    fn mistyped<T>(&self, wanted: impl Display) -> Option<T> {
        match self.value {
            Value::Text(text) => self.reject(format_args!("must be {wanted}, not the text \"{}\"", quote(text))),
            value => self.reject(format_args!("must be {wanted}, not {}", value.kind())),
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        self.value.integer()
    }

    pub fn as_text(&self) -> Option<&'a str> {
        if let Value::Text(text) = self.value { Some(text) } else { None }
    }

    pub fn integer(&self) -> Option<i64> {
        self.as_integer().or_else(|| self.mistyped("a whole number"))
    }

    pub fn integer_in(&self, range: RangeInclusive<i64>) -> Option<i64> {
        let in_range = Some(self.integer()?).filter(|number| range.contains(number));
        in_range.or_else(|| self.reject(format_args!("must be from {} to {}", range.start(), range.end())))
    }

    /// Text that `check` accepts.
    pub fn text<T, E: Display>(&self, check: impl FnOnce(&str) -> Result<T, E>) -> Option<T> {
        let text = self.as_text().or_else(|| self.mistyped("text in double quotes"))?;
        check(text).map_or_else(|complaint| self.reject(complaint), Some)
    }

    pub fn word<W: Word>(&self) -> Option<W> {
        let word = self.as_text().and_then(|text| W::from_word(text.trim()));
        word.or_else(|| self.mistyped(format_args!("one of {}", W::words().collect::<Vec<_>>().join(", "))))
    }

    /// Reads every item, even after a bad one.
    pub fn list<T>(&self, read_item: impl Fn(Field<'a>) -> Option<T>) -> Option<Vec<T>> {
        let Value::List(items) = self.value else { return self.mistyped("a list in [ ]") };
        let read = items.iter().enumerate().map(|(index, item)| read_item(self.child(&index.to_string(), item)));
        read.collect::<Vec<_>>().into_iter().collect()
    }

    pub fn object(self, names: &[&str]) -> Option<Object<'a>> {
        let Value::Object(entries) = self.value else { return self.mistyped("an object in { }") };
        let mut seen = 0_u32;
        for (name, value) in entries {
            match names.iter().position(|known| known == name) {
                Some(index) if seen & (1 << index) == 0 => seen |= 1 << index,
                Some(_) => _ = self.child(name, value).reject::<()>("is given more than once"),
                None => {
                    let field = self.child(&quote(name).replace('~', "~0").replace('/', "~1"), value);
                    field.reject::<()>(format_args!("is not a known field. The fields here are: {}", names.join(", ")));
                }
            }
        }
        Some(Object { entries, field: self })
    }

    fn child(&self, step: &str, value: &'a Value) -> Field<'a> {
        let mut pointer = self.pointer.clone();
        pointer.push('/');
        pointer.push_str(step);
        Field { value, pointer, faults: self.faults }
    }
}

impl<'a> Object<'a> {
    /// `None` if it is absent or null.
    pub fn get(&self, name: &str) -> Option<Field<'a>> {
        let (_, value) = self.entries.iter().find(|(given, value)| given == name && *value != Value::Null)?;
        Some(self.field.child(name, value))
    }

    /// Notes a fault with a field, whether or not it is there.
    pub fn reject<T>(&self, name: &str, complaint: impl Display) -> Option<T> {
        self.field.child(name, &Value::Null).reject(complaint)
    }
}
