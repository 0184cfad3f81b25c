use super::Word;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl Word for Level {
    const WORDS: &[(Self, &str)] = &[(Self::Easy, "easy"), (Self::Medium, "medium"), (Self::Hard, "hard")];
}
