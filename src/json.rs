//! Writes the same JSON as serde_json, for the types that are written on every move.
//!
//! serde_json scans each field's name for escapes, which was a quarter of a move's instructions. Here the
//! names of structs' fields, being ours, are copied as they are. Anything unusual goes to serde_json.

use serde::ser::{Error as _, Impossible, SerializeSeq, SerializeStruct, SerializeTuple};
use serde::{Serialize, Serializer};
use serde_json::{Error, Result};

/// Panics on a map, or an enum variant with several fields. No wire type or stored type has one.
pub fn write(out: &mut Vec<u8>, value: &impl Serialize) {
    value.serialize(Writer(out)).expect("the type can be written as JSON");
}

struct Writer<'a>(&'a mut Vec<u8>);

/// An open list or object. Each item is followed by a comma, and the last comma gives way to the bracket.
struct Items<'a>(&'a mut Vec<u8>);

macro_rules! delegate {
    ($($method:ident($($name:ident: $type:ty),*))*) => {$(
        #[inline]
        fn $method(self, $($name: $type),*) -> Result<()> {
            serde_json::Serializer::new(self.0).$method($($name),*)
        }
    )*};
}

macro_rules! refuse {
    ($($method:ident($($type:ty),*))*) => {$(
        fn $method(self, $(_: $type),*) -> Result<Impossible<(), Error>> {
            Err(Error::custom(concat!(stringify!($method), " is not supported")))
        }
    )*};
}

impl<'a> Serializer for Writer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Items<'a>;
    type SerializeStruct = Items<'a>;
    type SerializeMap = Impossible<(), Error>;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    delegate! {
        serialize_bool(value: bool) serialize_char(value: char) serialize_bytes(value: &[u8])
        serialize_i8(value: i8) serialize_i16(value: i16) serialize_i32(value: i32) serialize_i64(value: i64)
        serialize_u16(value: u16) serialize_u32(value: u32) serialize_u64(value: u64)
        serialize_f32(value: f32) serialize_f64(value: f64)
        serialize_none() serialize_unit() serialize_unit_struct(name: &'static str)
        serialize_unit_variant(name: &'static str, index: u32, variant: &'static str)
    }

    refuse! {
        serialize_map(Option<usize>) serialize_tuple_struct(&'static str, usize)
        serialize_tuple_variant(&'static str, u32, &'static str, usize)
        serialize_struct_variant(&'static str, u32, &'static str, usize)
    }

    #[inline]
    fn serialize_u8(self, value: u8) -> Result<()> {
        if value > 9 {
            return self.serialize_u64(value.into());
        }
        self.0.push(b'0' + value);
        Ok(())
    }

    fn serialize_str(self, text: &str) -> Result<()> {
        // Not `any`: with no early exit, the compiler tests many bytes at once.
        if text.bytes().fold(false, |found, byte| found | (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
            return serde_json::Serializer::new(self.0).serialize_str(text);
        }
        self.0.push(b'"');
        self.0.extend_from_slice(text.as_bytes());
        self.0.push(b'"');
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<()>
    where
        T: Serialize + ?Sized,
    {
        serde_json::Serializer::new(self.0).serialize_newtype_variant(name, index, variant, value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items<'a>> {
        self.0.push(b'[');
        Ok(Items(self.0))
    }

    fn serialize_tuple(self, _: usize) -> Result<Items<'a>> {
        self.serialize_seq(None)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Items<'a>> {
        self.0.push(b'{');
        Ok(Items(self.0))
    }
}

impl Items<'_> {
    #[inline]
    fn add<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(Writer(self.0)).map(|()| self.0.push(b','))
    }

    fn close(self, bracket: u8) -> Result<()> {
        self.0.pop_if(|last| *last == b',');
        self.0.push(bracket);
        Ok(())
    }
}

impl SerializeStruct for Items<'_> {
    type Ok = ();
    type Error = Error;

    // Inlined, the name's length is a constant, and copying it is a few instructions.
    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
        self.0.push(b'"');
        self.0.extend_from_slice(name.as_bytes());
        self.0.extend_from_slice(b"\":");
        self.add(value)
    }

    fn end(self) -> Result<()> {
        self.close(b'}')
    }
}

macro_rules! list {
    ($($kind:ident),*) => {$(
        impl $kind for Items<'_> {
            type Ok = ();
            type Error = Error;

            fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                self.add(value)
            }

            fn end(self) -> Result<()> {
                self.close(b']')
            }
        }
    )*};
}

list!(SerializeSeq, SerializeTuple);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde::Serialize;

    #[derive(Serialize)]
    struct Sample {
        rows: Vec<Vec<Option<String>>>,
        numbers: (u8, u16, i64, bool),
        choices: [Choice; 2],
        nothing: Empty,
    }

    #[derive(Serialize)]
    enum Choice {
        Plain,
        With(u8),
    }

    #[derive(Serialize)]
    struct Empty {}

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_writes_what_serde_json_writes(
            rows in prop::collection::vec(prop::collection::vec(prop::option::of("(?s).{0,40}|[\\x00-\\x22,\\\\]{0,2}"), 0..3), 0..3),
            numbers: (u8, u16, i64, bool),
        ) {
            let sample = Sample { rows, numbers, choices: [Choice::Plain, Choice::With(numbers.0)], nothing: Empty {} };
            let mut written = Vec::new();
            super::write(&mut written, &sample);
            prop_assert_eq!(String::from_utf8(written).unwrap(), serde_json::to_string(&sample).unwrap());
        }
    }
}
