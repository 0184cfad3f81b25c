//! `name=value&name=value`, as forms and query strings are written.

use compact_str::CompactString;
use encoding_rs::{Encoding, UTF_8};

use super::likeness::letters;
use super::shape::Shape;
use super::value::{Entries, Value};

/// Bounds the work that a query full of unknown names can cause.
const MOST_COMPARED: usize = 16;

/// Whether a body sent under the form type is a form, and not the JSON of a bare `curl -d`.
pub fn is_form(text: &str) -> bool {
    text.split_once('=')
        .is_some_and(|(name, _)| !name.contains(['{', '"', '\'']) && !name.trim_start().starts_with('['))
}

pub fn parse(text: &str, encoding: &'static Encoding, shape: &Shape) -> Entries {
    let mut entries = Entries::new();
    for pair in text.trim().split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let mut name = CompactString::from(unescape(name, encoding).as_deref().unwrap_or(name).trim());
        let value = unescape(value, encoding).map_or(Value::Garbled, Value::Text);
        let keyed = name.strip_suffix(']').and_then(|name| name.split_once('['));
        let keyed = keyed.filter(|(_, key)| !key.contains("]["));
        if let Some((name, key)) = keyed.filter(|(name, _)| shape.find(name).is_some_and(|field| field.has_keys)) {
            match entries.iter_mut().find(|(earlier, _)| earlier == name) {
                Some((_, Value::Object(others))) => others.push((key.into(), value)),
                _ => entries.push((name.into(), Value::Object(vec![(key.into(), value)]))),
            }
            continue;
        }
        // axios and jQuery write a list as `name[]=a&name[]=b`.
        let list = shape.find(name.strip_suffix("[]").unwrap_or(&name)).filter(|field| field.may_repeat);
        let may_repeat = list.inspect(|field| name = field.name.into()).is_some();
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

/// All but the names that defeat a cache.
pub fn whole_query(query: &str, shape: &Shape) -> Entries {
    let mut entries = parse(query, UTF_8, shape);
    entries.retain(|(name, _)| !name.starts_with('_'));
    entries
}

/// Also keeps near misses, to be refused: `acess=private` must not make an open game.
pub fn meant_for_body(query: &str, shape: &Shape) -> Entries {
    let (mut entries, mut compared) = (parse(query, UTF_8, shape), 0);
    entries.retain(|(name, _)| {
        shape.find(name).is_some() || {
            compared += 1;
            compared <= MOST_COMPARED && shape.all().iter().any(|field| is_near_miss(name, field.name))
        }
    });
    entries
}

/// The same letters, or one slip away from a name too long for that to be chance.
fn is_near_miss(given: &str, known: &str) -> bool {
    let (given, slips) = (given.split(['[', '.']).next().unwrap_or(given), usize::from(known.len() >= 6));
    given.len() <= 2 * known.len() && strsim::osa_distance(&letters(given), &letters(known)) <= slips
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
