//! One declaration gives a body's or a query's reader, and its schema.

use serde_json::Value as Json;

use super::field::{Faults, Field, Object};
use super::shape::{Schemas, Shape};
use super::value::Value;
use crate::api::problem::{FieldError, Problem};

/// What one field can hold.
pub trait Kind {
    type Output;
    const IS_REQUIRED: bool = false;
    /// Whether a form or a query may give it several times.
    const MAY_REPEAT: bool = false;
    /// Whether a form or a query gives it as `name[key]=value`.
    const HAS_KEYS: bool = false;

    /// Notes a fault whenever it gives `None`.
    fn read(field: Field) -> Option<Self::Output>;

    fn schema(schemas: &mut Schemas) -> Json;
}

/// A set of fields, made by [`fields!`]. It can be a body, a query, a part of either, or one field's value.
pub trait Fields {
    type Output;
    const SHAPE: &'static Shape;

    fn read(object: &Object) -> Option<Self::Output>;
}

/// `is_in_query` tells the fields whose faults are named as parameters, and not by a pointer.
pub fn read<F: Fields>(value: &Value, is_in_query: impl Fn(&str) -> bool) -> Result<F::Output, Problem> {
    let faults = Faults::default();
    let read = Field::root(value, &faults).object(F::SHAPE).and_then(|object| F::read(&object));
    match (read, faults.into_inner()) {
        (Some(read), faults) if faults.is_empty() => Ok(read),
        (_, faults) => Err(refusal(faults, &is_in_query)),
    }
}

fn refusal(mut faults: Vec<FieldError>, is_in_query: &dyn Fn(&str) -> bool) -> Problem {
    for fault in &mut faults {
        if let Some(name) = fault.pointer.split('/').nth(1).filter(|name| is_in_query(name)) {
            fault.pointer = name.into();
        }
    }
    Problem::invalid_fields(faults)
}

/// Declares a struct of [`Fields`], for the whole crate.
///
/// ```text
/// fields! {
///     /// Comments become descriptions.
///     struct NewThing -> Thing {
///         name: Name,                              // any `Kind`
///         size: u8 = 1..=9,                        // a range that is checked and documented
///         row: i64 => {"maximum": 9},              // keywords that are only documented
///         ..board: Board,                          // other `Fields`, which stand beside these
///     }
///     {"examples": [{"size": 4}]}
/// }
/// ```
///
/// Each field of the struct is an `Option`: `None` if it is absent, null or at fault. With `-> Thing`, the reader
/// ends by calling `fn finish(self, &Object) -> Option<Thing>`, even after a fault, so that it can add its own. A
/// set that has no faults of its own to add ends instead with `=> Thing { name: name?, size }`, made from its fields.
macro_rules! fields {
    (
        $(#[doc = $doc:literal])*
        struct $name:ident $(-> $output:ty)? {
            $($(#[doc = $field_doc:literal])* $field:ident: $kind:ty $(= $range:expr)? $(=> $keywords:tt)?,)*
            $(..$part:ident: $part_type:ty,)*
        }
        $({$($shape_keywords:tt)*})?
        $(=> $made:expr)?
    ) => {
        $(#[doc = $doc])*
        pub(crate) struct $name {
            $($(#[doc = $field_doc])* pub $field: Option<<$kind as $crate::api::input::Kind>::Output>,)*
            $(pub $part: Option<<$part_type as $crate::api::input::Fields>::Output>,)*
        }

        const _: () = {
            use serde_json::json;
            use $crate::api::input::{self, Fields, Kind};

            impl Fields for $name {
                type Output = input::fields!(@output $name $($output)?);

                const SHAPE: &'static input::Shape = &input::Shape {
                    name: stringify!($name),
                    description: concat!($($doc),*),
                    fields: &[$(input::Declared {
                        name: stringify!($field),
                        description: concat!($($field_doc),*),
                        is_required: <$kind as Kind>::IS_REQUIRED,
                        may_repeat: <$kind as Kind>::MAY_REPEAT,
                        has_keys: <$kind as Kind>::HAS_KEYS,
                        schema: |schemas| {
                            let keywords = [
                                $(json!({"minimum": $range.start(), "maximum": $range.end()}),)?
                                $(json!($keywords),)?
                            ];
                            keywords.into_iter().fold(<$kind as Kind>::schema(schemas), input::with_keywords)
                        },
                    }),*],
                    parts: &[$(<$part_type as Fields>::SHAPE),*],
                    keywords: || json!({$($($shape_keywords)*)?}),
                };

                fn read(object: &input::Object) -> Option<<Self as Fields>::Output> {
                    let given = $name {
                        $($field: object
                            .get(stringify!($field))
                            $(.filter(|field| field.integer_in($range).is_some()))?
                            .and_then(<$kind as Kind>::read),)*
                        $($part: <$part_type as Fields>::read(object),)*
                    };
                    input::fields!(@finish given object [$($field)* $($part)*] $($output)? $(=> $made)?)
                }
            }

            impl Kind for $name {
                type Output = <Self as Fields>::Output;

                fn read(field: input::Field) -> Option<<Self as Kind>::Output> {
                    <Self as Fields>::read(&field.object(Self::SHAPE)?)
                }

                fn schema(schemas: &mut input::Schemas) -> serde_json::Value {
                    Self::SHAPE.reference(schemas)
                }
            }
        };
    };
    (@output $name:ident) => { $name };
    (@output $name:ident $output:ty) => { $output };
    (@finish $given:ident $object:ident $names:tt) => {{ let _: &input::Object = $object; Some($given) }};
    (@finish $given:ident $object:ident $names:tt $output:ty) => { $given.finish($object) };
    (@finish $given:ident $object:ident [$($name:ident)*] $output:ty => $made:expr) => {{
        let Self { $($name),* } = $given;
        Some($made)
    }};
}

pub(in crate::api) use fields;
