use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, MatchedPath, Request};
use axum::http::Method;
use axum::http::request::Parts;
use serde_json::json;

use super::arrival::Arrival;
use super::headers::idempotency_key;
use super::query::StrictQuery;
use crate::api::app::App;
use crate::api::code::Code;
use crate::api::input::{self, Fields, Shape, Value};
use crate::api::openapi::{Describe, Operation};
use crate::api::problem::Problem;
use crate::service::{Caller, Keyed};

/// A request with a body, whose fields may also be in the query. It is a handler's last argument.
pub struct Submission<F: Fields> {
    pub body: F::Output,
    pub caller: Caller,
}

/// The same without its caller, for the one route that may take a key that has ended.
pub struct Unidentified<F: Fields> {
    body: F::Output,
    pub keyed: Option<Keyed>,
}

/// A request whose body is a file, of any type, and whose fields are all in the query. It is a handler's last argument.
pub struct Upload<F: Fields> {
    pub file: Bytes,
    pub query: F::Output,
    pub caller: Caller,
}

impl<F: Fields<Output: Send>> FromRequest<App> for Upload<F> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let (mut parts, _) = request.into_parts();
        let file = Arrival::of(&parts).body.clone()?;
        let fields = Value::Object(input::whole_query(parts.uri.query().unwrap_or_default(), F::SHAPE));
        let (query, keyed) = (input::read::<F>(&fields, |_| true)?, keyed(&parts, &fields, &file)?);
        Ok(Upload { file, query, caller: Caller::from_request_parts(&mut parts, app).await?.with_key(keyed) })
    }
}

impl<F: Fields<Output: Send>> FromRequest<App> for Submission<F> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let (mut parts, _) = request.into_parts();
        let Unidentified::<F> { body, keyed } = Unidentified::of(&parts)?;
        Ok(Submission { body, caller: Caller::from_request_parts(&mut parts, app).await?.with_key(keyed) })
    }
}

impl<F: Fields> FromRequest<App> for Unidentified<F> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &App) -> Result<Self, Problem> {
        Unidentified::of(&request.into_parts().0)
    }
}

impl<F: Fields> Unidentified<F> {
    fn of(parts: &Parts) -> Result<Self, Problem> {
        let bytes = Arrival::of(parts).body.as_ref().map_err(Problem::clone)?;
        let mut value = input::decode_body(&parts.headers, bytes, F::SHAPE)?;
        let added = value.fill_from(input::meant_for_body(parts.uri.query().unwrap_or_default(), F::SHAPE));
        let body = input::read::<F>(&value, |name| added.iter().any(|added| added == name))?;
        Ok(Unidentified { body, keyed: keyed(parts, &value, &[])? })
    }
}

/// Stored hashes depend on what goes in here: the route's last word, the canonical fields and any file.
fn keyed(parts: &Parts, fields: &Value, file: &[u8]) -> Result<Option<Keyed>, Problem> {
    if parts.method != Method::POST {
        return Ok(None);
    }
    Ok(idempotency_key(&parts.headers)?.map(|key| {
        let route = parts.extensions.get::<MatchedPath>().and_then(|path| path.as_str().rsplit('/').next());
        let mut body = fields.canonical();
        body.extend(file);
        Keyed::new(key, route.unwrap_or_default(), &body)
    }))
}

impl<F: Fields> Describe for Submission<F> {
    fn describe(operation: &mut Operation) {
        Unidentified::<F>::describe(operation);
        Caller::describe(operation);
    }
}

impl<F: Fields> Describe for Upload<F> {
    fn describe(operation: &mut Operation) {
        let schema = json!({"type": "string", "format": "binary"});
        operation.body = Some(json!({"content": {"application/octet-stream": {"schema": schema}}, "required": true}));
        operation.errors.extend([Code::MalformedRequest, Code::RequestTimeout, Code::BodyTooLarge]);
        StrictQuery::<F>::describe(operation);
        Caller::describe(operation);
    }
}

impl<F: Fields> Describe for Unidentified<F> {
    fn describe(operation: &mut Operation) {
        describe_body(operation, F::SHAPE, input::read::<F>(&Value::Object(Vec::new()), |_| false).is_err());
    }
}

fn describe_body(operation: &mut Operation, shape: &'static Shape, is_required: bool) {
    use Code::*;
    let schema = shape.reference(operation.schemas);
    operation.body = Some(json!({"content": {"application/json": {"schema": schema}}, "required": is_required}));
    operation.errors.extend([MalformedRequest, RequestTimeout, BodyTooLarge, UnsupportedMediaType, InvalidField]);
}
