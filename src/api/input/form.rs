//! `name=value&name=value`, as forms and query strings are written.

use compact_str::CompactString;
use encoding_rs::{Encoding, UTF_8};

use super::shape::Shape;
use super::value::{Entries, Value};

/// Whether a body sent under the form type is a form, and not the JSON of a bare `curl -d`.
pub fn is_form(text: &str) -> bool {
    text.split_once('=')
        .is_some_and(|(name, _)| !name.contains(['{', '"', '\'']) && !name.trim_start().starts_with('['))
}

pub fn parse(text: &str, encoding: &'static Encoding, shape: &Shape) -> Entries {
    let mut entries = Entries::new();
    for pair in text.trim().split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let name = CompactString::from(unescape(name, encoding).as_deref().unwrap_or(name).trim());
        let value = unescape(value, encoding).map_or(Value::Garbled, Value::Text);
        let may_repeat = shape.find(&name).is_some_and(|field| field.may_repeat);
        let earlier = if may_repeat { entries.iter_mut().rfind(|(earlier, _)| *earlier == name) } else { None };
        match (earlier, value) {
            (Some((_, Value::Text(list))), Value::Text(item)) => list.extend([",", &item]),
            (_, value) => entries.push((name, value)),
        }
    }
    entries
}

/// Other names are ignored: tools add their own, such as one that defeats a cache.
pub fn declared_in_query(query: &str, shape: &Shape) -> Entries {
    let mut entries = parse(query, UTF_8, shape);
    entries.retain(|(name, _)| shape.find(name).is_some());
    entries
}

/// `None` rather than a guess. `form_urlencoded` would replace bad bytes in silence, and reads only UTF-8.
fn unescape(text: &str, encoding: &'static Encoding) -> Option<CompactString> {
    if !text.contains(['%', '+']) {
        return Some(text.into());
    }
    let (encoding, spaced) = (encoding.output_encoding(), text.replace('+', " "));
    let bytes = Vec::from_iter(percent_encoding::percent_decode(&encoding.encode(&spaced).0));
    encoding.decode_without_bom_handling_and_without_replacement(&bytes).map(CompactString::from)
}
