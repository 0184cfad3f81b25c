use axum::http::HeaderMap;
use axum::http::header::ACCEPT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
}

impl Format {
    /// Text only when `Accept` ranks it strictly above JSON: browsers' libraries list both.
    pub fn wanted(headers: &HeaderMap) -> Format {
        if headers.get_all(ACCEPT).iter().all(|line| line == "*/*" || line == "application/json") {
            return Format::Json;
        }
        let text = quality(headers, ["text/plain", "text/*", "*/*"]);
        if text > 0.0 && text > quality(headers, ["application/json", "application/*", "*/*"]) {
            Format::Text
        } else {
            Format::Json
        }
    }
}

/// The weight given to the first of `names` that is listed: the most specific counts (RFC 9110, 12.5.1).
fn quality(headers: &HeaderMap, names: [&str; 3]) -> f32 {
    let ranges = headers.get_all(ACCEPT).iter().filter_map(|line| line.to_str().ok()).flat_map(|line| line.split(','));
    let weighed = ranges.filter_map(|range| {
        let mut parts = range.split(';').map(str::trim);
        let name = parts.next()?;
        let rank = names.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        let weight = parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok());
        Some((rank, weight.unwrap_or(1.0)))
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
            assert_eq!(wanted(accept), Format::Text, "{accept}");
        }
        for accept in ["", "*/*", "application/json, text/plain, */*", "text/plain, */*", "text/plain;q=0", "text/html"]
        {
            assert_eq!(wanted(accept), Format::Json, "{accept}");
        }
    }
}
