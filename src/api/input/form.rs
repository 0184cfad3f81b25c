//! `name=value&name=value`, as forms and query strings are written.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::value::Value;
use crate::api::Problem;
use crate::api::problem::quote;

/// Whether a body sent under the form type is a form, and not the JSON of a bare `curl -d`.
pub fn is_form(text: &str) -> bool {
    text.split_once('=')
        .is_some_and(|(name, _)| !name.contains(['{', '"', '\'']) && !name.trim_start().starts_with('['))
}

pub fn parse(text: &str) -> Result<Value, Problem> {
    let entry = |(name, value): (&str, &str)| match decode(name).zip(decode(value)) {
        Some((name, value)) => Ok((name.trim().into(), Value::Text(value.into()))),
        None => Err(Problem::invalid(format!("/{}", quote(name)), "Must be percent-encoded UTF-8.")),
    };
    pairs(text.trim()).map(entry).collect::<Result<_, _>>().map(Value::Object)
}

/// Names and values, still encoded.
pub fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split('&').filter(|pair| !pair.is_empty()).map(|pair| pair.split_once('=').unwrap_or((pair, "")))
}

/// `None` rather than a guess, if the bytes are not UTF-8.
pub fn decode(text: &str) -> Option<Cow<'_, str>> {
    if !text.contains(['%', '+']) {
        return Some(text.into());
    }
    Some(percent_decode_str(&text.replace('+', " ")).decode_utf8().ok()?.into_owned().into())
}
