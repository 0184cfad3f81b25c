//! The kinds of field that are not peculiar to one route.

use std::any::type_name;
use std::marker::PhantomData;

use serde_json::{Value as Json, json};
use uuid::Uuid;

use super::declare::Kind;
use super::field::Field;
use super::shape::Schemas;
use crate::api::fault::Fault;
use crate::game::{Metadata, Moment, Name, Symbol, Word};
use crate::model::ExternalId;

/// A field that must be given.
pub struct Required<K>(PhantomData<K>);

/// A list that may also be written `a,b`, or by repeating its name in a form or a query.
pub struct Commas<K>(PhantomData<K>);

macro_rules! plain_kinds {
    ($($kind:ty, $schema:tt, $read:expr;)*) => {$(
        impl Kind for $kind {
            type Output = $kind;

            fn read(field: Field) -> Option<$kind> {
                let read: fn(Field) -> Option<$kind> = $read;
                read(field)
            }

            fn schema(_: &mut Schemas) -> Json {
                json!($schema)
            }
        }
    )*};
}

plain_kinds! {
    i64, {"type": "integer", "format": "int32"}, |field| field.integer();
    u8, {"type": "integer", "format": "int32", "minimum": 0}, |field| count(&field);
    u32, {"type": "integer", "format": "int32", "minimum": 0}, |field| count(&field);
    u64, {"type": "integer", "format": "int64", "minimum": 0}, |field| count(&field);
    usize, {"type": "integer", "format": "int32", "minimum": 0}, |field| count(&field);
    bool, {"type": "boolean"}, |field| field.boolean();
    String, {"type": "string"}, |field| field.any_text().map(String::from);
    Name, {"type": "string", "minLength": 1, "maxLength": Name::MOST_CHARACTERS}, |field| field.text(Name::new);
    Symbol, {"type": "string", "minLength": 1, "maxLength": Symbol::MOST_BYTES}, |field| field.text(Symbol::new);
    ExternalId, {"type": "string", "minLength": 1, "maxLength": ExternalId::MOST_CHARACTERS}, |field| external_id(&field);
    Moment, {"type": "string", "format": "date-time"}, |field| {
        // A form or a query turns the offset's plus into a space.
        let read = |text: &str| text.parse::<jiff::Timestamp>().ok();
        let time = |text: &str| read(text).or_else(|| read(&text.rsplit_once(' ').map(|(time, offset)| format!("{time}+{offset}")).filter(|_| text.contains('T'))?));
        field.parsed("a time with its offset from UTC, such as 2027-01-31T18:00:00Z or 2027-01-31T19:00+01:00", time).map(|time| Moment(time.as_microsecond()))
    };
    Uuid, {"type": "string", "format": "uuid"}, |field| {
        field.parsed("an id, which is a UUID", |text| Uuid::try_parse(text).ok())
    };
}

/// Many sites number their users. A number too large for JSON to carry exactly must be given as text.
fn external_id(field: &Field) -> Option<ExternalId> {
    let number = field.as_integer().filter(|number| field.as_text().is_none() && number.unsigned_abs() < 1 << 53);
    let text = number.map(|number| number.to_string()).or_else(|| field.any_text().map(|text| text.trim().into()))?;
    ExternalId::new(&text).map_or_else(|complaint| field.reject(Fault::Value, complaint), Some)
}

impl Kind for Metadata {
    type Output = Metadata;
    const HAS_KEYS: bool = true;

    fn read(field: Field) -> Option<Metadata> {
        if field.as_text().is_some() {
            return field
                .reject(Fault::Type, r#"must be an object, such as {"room": "7"}. In a form, give metadata[room]=7"#);
        }
        let metadata = Metadata::new(field.map(|name, value| match name {
            "" => value.reject(Fault::Value, "needs a name"),
            _ => String::read(value),
        })?);
        let (most_entries, most_bytes) = (Metadata::MOST_ENTRIES, Metadata::MOST_BYTES);
        let complaint = match (metadata.entries().len(), metadata.bytes()) {
            (count, _) if count > most_entries => format!("must have at most {most_entries} entries, not {count}"),
            (_, bytes) if bytes > most_bytes => {
                format!("must have at most {most_bytes} bytes of names and values, not {bytes}")
            }
            _ => return Some(metadata),
        };
        field.reject(Fault::Range, complaint)
    }

    fn schema(_: &mut Schemas) -> Json {
        json!({"type": "object", "additionalProperties": {"type": ["string", "null"]}, "maxProperties": Metadata::MOST_ENTRIES,
            "description": "Your own strings by name, 1 KiB in all. Whoever can read this sees them."})
    }
}

fn count<N: TryFrom<i64>>(field: &Field) -> Option<N> {
    let number = field.integer()?;
    let complaint = if number < 0 { "must be 0 or more" } else { "is too large" };
    number.try_into().ok().or_else(|| field.reject(Fault::Range, complaint))
}

/// Its schema has the name of its type.
impl<W: Word> Kind for W {
    type Output = W;

    fn read(field: Field) -> Option<W> {
        field.word()
    }

    fn schema(schemas: &mut Schemas) -> Json {
        let name = type_name::<W>().rsplit("::").next().unwrap_or_default();
        schemas.entry(name).or_insert_with(|| json!({"type": "string", "enum": Vec::from_iter(W::words())}));
        json!({"$ref": format!("#/components/schemas/{name}")})
    }
}

impl<K: Kind> Kind for Commas<K> {
    type Output = Vec<K::Output>;
    const MAY_REPEAT: bool = true;

    fn read(field: Field) -> Option<Self::Output> {
        field.written_list(|text| text.split(',').collect(), K::read)
    }

    fn schema(schemas: &mut Schemas) -> Json {
        json!({"type": "array", "items": K::schema(schemas)})
    }
}

impl<K: Kind> Kind for Required<K> {
    type Output = K::Output;
    const IS_REQUIRED: bool = true;
    const MAY_REPEAT: bool = K::MAY_REPEAT;

    fn read(field: Field) -> Option<K::Output> {
        K::read(field)
    }

    fn schema(schemas: &mut Schemas) -> Json {
        K::schema(schemas)
    }
}
