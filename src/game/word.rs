/// An enum whose values have names. Clients and stored games hold these names, so they never change.
pub(crate) trait Word: Copy + PartialEq + 'static {
    const WORDS: &'static [(Self, &'static str)];

    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(value, _)| *value == self).expect("every value is listed").1
    }

    /// Ignores letter case.
    fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|(value, _)| *value)
    }

    fn words() -> impl Iterator<Item = &'static str> {
        Self::WORDS.iter().map(|(_, name)| *name)
    }
}
