//! `--brief` shrinks every part, to show that it runs. Its figures mean nothing.

use std::sync::LazyLock;

pub const BRIEF: &str = "--brief";

static IS_BRIEF: LazyLock<bool> = LazyLock::new(|| std::env::args().any(|argument| argument == BRIEF));

pub fn scaled(count: usize) -> usize {
    if *IS_BRIEF { count.div_ceil(50) } else { count }
}

pub fn runs() -> usize {
    scaled(3)
}
