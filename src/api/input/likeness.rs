//! Whether one name is close enough to another to have been meant for it.

/// A start this long says enough.
const TELLING_START: usize = 4;

/// How far apart they are, if they are close: by a slip or two, or because one begins with the other.
pub fn slips(given: &str, known: &str) -> Option<usize> {
    let (given, known) = (letters(given), letters(known));
    let (distance, shorter) = (strsim::osa_distance(&given, &known), given.len().min(known.len()));
    let is_start = shorter >= TELLING_START && (given.starts_with(&known) || known.starts_with(&given));
    (distance <= usize::from(shorter >= 3) + usize::from(shorter >= 7) || is_start).then_some(distance)
}

/// Without case, or what parts its words.
pub(super) fn letters(name: &str) -> String {
    name.replace(['_', '-'], "").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::slips;

    #[test]
    fn only_what_is_close_is_suggested() {
        for (given, known) in
            [("winLength", "win_length"), ("mvoes", "moves"), ("colum", "column"), ("board", "board.svg")]
        {
            assert!(slips(given, known).is_some(), "{given}");
        }
        for (given, known) in
            [("stats", "start"), ("rounds", "rows"), ("x", "at"), ("seat", "seeks"), ("mode", "moves")]
        {
            assert_eq!(slips(given, known), None, "{given}");
        }
    }
}
