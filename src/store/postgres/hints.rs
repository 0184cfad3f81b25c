//! Telling other replicas what has changed, by `NOTIFY`. A lost hint costs only time.

use uuid::Uuid;

/// Ids, each with the version it has reached.
pub type Hints = Vec<(Uuid, u64)>;

/// A hint takes at most 54 bytes, and a payload must stay under 8,000.
const HINTS_PER_PAYLOAD: usize = 140;

pub fn payloads(hints: &[(Uuid, u64)]) -> Vec<String> {
    hints.chunks(HINTS_PER_PAYLOAD).map(encode).collect()
}

fn encode(hints: &[(Uuid, u64)]) -> String {
    hints.iter().map(|(id, version)| format!("{}:{version} ", id.simple())).collect()
}

pub fn decode(payload: &str) -> Hints {
    let hint = |text: &str| text.split_once(':').and_then(|(id, version)| id.parse().ok().zip(version.parse().ok()));
    payload.split(' ').filter_map(hint).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_payload_fits_and_reads_back() {
        let hints = vec![(Uuid::new_v4(), u64::MAX); HINTS_PER_PAYLOAD];
        assert!(encode(&hints).len() < 8000);
        assert_eq!(decode(&encode(&hints)), hints);
    }
}
