//! Reading bodies and queries: forgiving about form, strict about meaning.

mod declare;
mod decode;
mod field;
mod form;
mod json;
mod kinds;
mod likeness;
mod shape;
mod value;

pub(super) use declare::fields;
pub use declare::{Fields, Kind, read};
pub use decode::decode_body;
pub use field::{Field, Object};
pub use form::{declared_in_query, meant_for_body, whole_query};
pub use kinds::{Commas, Required};
pub use likeness::slips;
pub use shape::{Declared, Schemas, Shape, with_keywords};
pub use value::Value;
