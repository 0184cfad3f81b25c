//! How a handler's arguments describe its operation.

use axum::extract::State;
use axum::handler::Handler;
use serde_json::{Value, json};

use crate::api::app::App;
use crate::api::code::Code;
use crate::api::input::Schemas;

/// What an operation takes, and the errors that come with that.
pub struct Operation<'a> {
    pub schemas: &'a mut Schemas,
    pub parameters: Vec<Value>,
    pub body: Option<Value>,
    pub errors: Vec<Code>,
    pub has_text_form: bool,
}

/// Every extractor has it. By default it adds nothing.
pub trait Describe {
    fn describe(_: &mut Operation) {}
}

pub type Describer = fn(&mut Operation);

pub fn describer<Arguments: Describe>(_: impl Handler<Arguments, App>) -> Describer {
    Arguments::describe
}

impl Operation<'_> {
    /// An optional header, a bad value of which is refused.
    pub fn header(&mut self, name: &str, description: &str, schema: Value) {
        self.parameters.push(json!({"name": name, "in": "header", "description": description, "schema": schema}));
        self.errors.push(Code::InvalidField);
    }
}

impl Describe for State<App> {}

/// axum names a handler's arguments by a tuple that starts with a marker.
macro_rules! describe_arguments {
    () => {
        impl<Marker> Describe for (Marker,) {}
    };
    ($first:ident $($rest:ident)*) => {
        impl<Marker, $first: Describe, $($rest: Describe),*> Describe for (Marker, $first, $($rest),*) {
            fn describe(operation: &mut Operation) {
                $first::describe(operation);
                $($rest::describe(operation);)*
            }
        }

        describe_arguments!($($rest)*);
    };
}

describe_arguments!(A B C D E F G H);
