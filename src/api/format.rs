use axum::http::HeaderMap;
use axum::http::header::ACCEPT;
use mediatype::{MediaTypeList, ReadParams, names};

use crate::game::Labels;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    /// With any board drawn so.
    Text(Labels),
}

impl Format {
    /// Text only when `Accept` ranks it strictly above JSON: browsers' libraries list both.
    pub fn wanted(headers: &HeaderMap) -> Format {
        if headers.get_all(ACCEPT).iter().all(|line| line == "*/*" || line == "application/json") {
            return Format::Json;
        }
        let text = quality(headers, [("text", "plain"), ("text", "*"), ("*", "*")]);
        if text > 0.0 && text > quality(headers, [("application", "json"), ("application", "*"), ("*", "*")]) {
            Format::Text(Labels::Without)
        } else {
            Format::Json
        }
    }
}

/// The weight given to the first of `types` that is listed: the most specific counts (RFC 9110, 12.5.1).
fn quality(headers: &HeaderMap, types: [(&str, &str); 3]) -> f32 {
    let ranges = headers.get_all(ACCEPT).iter().filter_map(|line| line.to_str().ok()).flat_map(MediaTypeList::new);
    let weighed = ranges.flatten().filter_map(|range| {
        let rank = types.iter().position(|&(kind, subtype)| range.ty == kind && range.subty == subtype)?;
        Some((rank, range.get_param(names::Q).and_then(|weight| weight.as_str().parse().ok()).unwrap_or(1.0)))
    });
    weighed.min_by_key(|&(rank, _)| rank).map_or(0.0, |(_, weight)| weight)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wanted(accept: &str) -> Format {
        Format::wanted(&HeaderMap::from_iter([(ACCEPT, accept.parse().unwrap())]))
    }

    #[test]
    fn text_must_rank_strictly_above_json() {
        for accept in
            ["text/plain", "TEXT/Plain; charset=utf-8", "text/*", "text/plain, */*;q=0.9", "*/*, application/json;q=0"]
        {
            assert_eq!(wanted(accept), Format::Text(Labels::Without), "{accept}");
        }
        for accept in ["", "*/*", "application/json, text/plain, */*", "text/plain, */*", "text/plain;q=0", "text/html"]
        {
            assert_eq!(wanted(accept), Format::Json, "{accept}");
        }
    }
}
