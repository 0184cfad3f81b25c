//! Reads typed values out of a body. A reader that finds a fault notes it and gives `None`, so one
//! answer can name everything that is wrong.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use compact_str::CompactString;

use super::likeness::slips;
use super::shape::Shape;
use super::value::Value;
use crate::api::fault::Fault;
use crate::api::problem::{FieldError, quote};
use crate::game::{InvalidText, Word};

const MAX_FAULTS: usize = 10;

pub type Faults = RefCell<Vec<FieldError>>;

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

impl<'a> Field<'a> {
    pub(super) fn root(value: &'a Value, faults: &'a Faults) -> Field<'a> {
        Field { value, pointer: CompactString::default(), faults }
    }

    /// `complaint` may be a phrase: it is made into a sentence. Only a field's first fault is kept.
    pub fn reject<T>(&self, fault: Fault, complaint: impl Display) -> Option<T> {
        self.note(fault, &complaint);
        None
    }

    fn note(&self, fault: Fault, complaint: &dyn Display) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MAX_FAULTS && !faults.iter().any(|noted| noted.pointer == self.pointer) {
            let mut detail = format!("{complaint}.");
            detail[..1].make_ascii_uppercase();
            faults.push(FieldError::new(self.pointer.as_str(), fault, detail));
        }
    }

    pub fn mistyped<T>(&self, wanted: impl Display) -> Option<T> {
        self.must_be(Fault::Type, wanted)
    }

    fn must_be<T>(&self, fault: Fault, wanted: impl Display) -> Option<T> {
        match self.value {
            Value::Text(text) => self.reject(fault, format_args!("must be {wanted}, not the text \"{}\"", quote(text))),
            value => self.reject(fault, format_args!("must be {wanted}, not {}", value.kind())),
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        self.value.integer()
    }

    pub fn as_text(&self) -> Option<&'a str> {
        if let Value::Text(text) = self.value { Some(text) } else { None }
    }

    pub fn is_null(&self) -> bool {
        *self.value == Value::Null
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    /// Also takes what forms and shells send for a tick.
    pub fn boolean(&self) -> Option<bool> {
        let is_any = |text: &str, words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
        match (self.value, self.as_integer()) {
            (Value::Boolean(truth), _) => Some(*truth),
            (_, Some(number @ (0 | 1))) => Some(number == 1),
            (Value::Text(text), _) if is_any(text, ["true", "yes", "on"]) => Some(true),
            (Value::Text(text), _) if is_any(text, ["false", "no", "off"]) => Some(false),
            _ => self.mistyped("true or false"),
        }
    }

    pub fn integer(&self) -> Option<i64> {
        self.as_integer().or_else(|| self.mistyped("a whole number"))
    }

    pub fn integer_in(&self, range: RangeInclusive<i64>) -> Option<i64> {
        let in_range = Some(self.integer()?).filter(|number| range.contains(number));
        in_range
            .or_else(|| self.reject(Fault::Range, format_args!("must be from {} to {}", range.start(), range.end())))
    }

    pub fn any_text(&self) -> Option<&'a str> {
        self.as_text().or_else(|| self.mistyped("text in double quotes"))
    }

    /// Text that `check` accepts.
    pub fn text<T>(&self, check: impl FnOnce(&str) -> Result<T, InvalidText>) -> Option<T> {
        check(self.any_text()?).map_or_else(|invalid| self.reject(Fault::from(&invalid), invalid), Some)
    }

    /// Text in a set form, such as an id or a cursor.
    pub fn parsed<T>(&self, wanted: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        parse(self.any_text()?.trim()).or_else(|| self.reject(Fault::Value, format_args!("must be {wanted}")))
    }

    pub fn word<W: Word>(&self) -> Option<W> {
        let word = self.as_text().and_then(|text| W::from_word(text.trim()));
        let fault = if self.as_text().is_some() { Fault::Value } else { Fault::Type };
        word.or_else(|| self.must_be(fault, format_args!("one of {}", W::words().collect::<Vec<_>>().join(", "))))
    }

    /// Reads every item, even after a bad one.
    pub fn list<T>(&self, read_item: impl Fn(Field) -> Option<T>) -> Option<Vec<T>> {
        let Value::List(items) = self.value else { return self.mistyped("a list in [ ]") };
        let read = items.iter().enumerate().map(|(index, item)| read_item(self.child(&index.to_string(), item)));
        read.collect::<Vec<_>>().into_iter().collect()
    }

    /// A list, or text that `split` makes into one.
    pub fn written_list<T>(
        &self,
        split: fn(&str) -> Vec<&str>,
        read_item: impl Fn(Field) -> Option<T>,
    ) -> Option<Vec<T>> {
        let Some(text) = self.as_text() else { return self.list(read_item) };
        let text = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
        let items = Value::List(split(text).into_iter().map(|item| Value::Text(item.trim().into())).collect());
        Field { value: &items, pointer: self.pointer.clone(), faults: self.faults }.list(read_item)
    }

    /// An object with names of the sender's choice. Reads every entry that is not null, even after a bad one.
    pub fn map<T>(&self, read_entry: impl Fn(&str, Field) -> Option<T>) -> Option<BTreeMap<String, T>> {
        let Value::Object(entries) = self.value else { return self.mistyped("an object in { }") };
        let (mut read, mut is_whole) = (BTreeMap::new(), true);
        for (name, value) in entries.iter().filter(|(_, value)| *value != Value::Null) {
            let entry = match self.foreign_child(name, value) {
                field if read.contains_key(name.as_str()) => field.reject(Fault::Repeated, "is given more than once"),
                field => read_entry(name, field),
            };
            is_whole &= entry.map(|entry| read.insert(name.to_string(), entry)).is_some();
        }
        is_whole.then_some(read)
    }

    pub fn object(self, shape: &Shape) -> Option<Object<'a>> {
        let Value::Object(entries) = self.value else { return self.mistyped("an object in { }") };
        let mut seen = Vec::with_capacity(4);
        for (name, value) in entries {
            match shape.find(name) {
                Some(known) if !seen.contains(&known.name) => seen.push(known.name),
                Some(_) => _ = self.child(name, value).reject::<()>(Fault::Repeated, "is given more than once"),
                None => {
                    _ = self
                        .foreign_child(name, value)
                        .reject::<()>(Fault::Unknown, Unknown { name: &quote(name), shape })
                }
            }
        }
        let object = Object { entries, field: self };
        object.require(shape);
        Some(object)
    }

    /// For a name that may hold anything.
    fn foreign_child(&self, name: &str, value: &'a Value) -> Field<'a> {
        self.child(&quote(name).replace('~', "~0").replace('/', "~1"), value)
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

    /// Whether it was given, rightly or not.
    pub fn has(&self, name: &str) -> bool {
        self.entries.iter().any(|(given, value)| given == name && *value != Value::Null)
    }

    /// The first of those fields that was given.
    pub fn any_of(&self, shape: &Shape) -> Option<&'static str> {
        let own = shape.fields.iter().map(|field| field.name).find(|name| self.has(name));
        own.or_else(|| shape.parts.iter().find_map(|part| self.any_of(part)))
    }

    fn require(&self, shape: &Shape) {
        for field in shape.fields.iter().filter(|field| field.is_required && !self.has(field.name)) {
            self.reject::<()>(field.name, Fault::Missing, "is missing");
        }
        shape.parts.iter().for_each(|part| self.require(part));
    }

    /// Notes a fault with a field, whether or not it is there.
    pub fn reject<T>(&self, name: &str, fault: Fault, complaint: impl Display) -> Option<T> {
        self.field.child(name, &Value::Null).reject(fault, complaint)
    }
}

/// The complaint about an unknown name. It is worked out only if it is shown.
struct Unknown<'a> {
    name: &'a str,
    shape: &'a Shape,
}

impl Display for Unknown<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Vec::from_iter(self.shape.all().iter().map(|field| field.name));
        let nearest =
            names.iter().filter_map(|known| Some((slips(self.name, known)?, known))).min_by_key(|near| near.0);
        write!(out, "is not a known field. ")?;
        match (nearest, (self.shape.keywords)()["examples"].get(0)) {
            (Some((_, nearest)), _) => write!(out, "Did you mean {nearest}? ")?,
            (_, Some(example)) => write!(out, "An example is {example}. ")?,
            _ if names.is_empty() => return write!(out, "None is taken here"),
            _ => {}
        }
        write!(out, "The fields here are: {}", names.join(", "))
    }
}
