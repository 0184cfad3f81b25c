use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use crate::api::app::App;
use crate::api::code::Code;
use crate::api::input::{self, Fields, Value};
use crate::api::openapi::{Describe, Operation};
use crate::api::problem::Problem;

/// The query's parameters. Unknown names are ignored.
pub struct Query<F: Fields>(pub F::Output);

impl<F: Fields> FromRequestParts<App> for Query<F> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        let entries = input::declared_in_query(parts.uri.query().unwrap_or_default(), F::SHAPE);
        input::read::<F>(&Value::Object(entries), |_| true).map(Query)
    }
}

impl<F: Fields> Describe for Query<F> {
    fn describe(operation: &mut Operation) {
        operation.parameters.extend(F::SHAPE.parameters(operation.schemas));
        operation.errors.push(Code::InvalidField);
    }
}
