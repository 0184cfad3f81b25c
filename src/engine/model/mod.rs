//! The fitted part of the engine: how good a position is, and how likely each move is to be the best.
//!
//! `cargo bench --bench engine -- fit` writes the weights.

mod policy;
#[cfg(test)]
mod tests;
mod value;

use std::sync::LazyLock;

pub use self::policy::POLICY_WEIGHTS;
pub(super) use self::policy::{Policy, Ratings, Situation, rated};
pub(super) use self::value::line_feature;
pub(super) use self::value::{Evaluator, Network};
pub use self::value::{HIDDEN, LINE_FEATURES, NETWORK_WEIGHTS, SUM_SCALE, TRAITS};
use crate::game::Rules;

/// A weight is stored as a whole number of these parts of 1.
pub const WEIGHT_UNIT: f32 = 256.0;
/// Scores and move ratings are in these parts of a natural logarithm of odds.
pub const LOGIT: i32 = 256;

pub struct Model {
    pub(super) network: Network,
    pub(super) policy: Policy,
}

impl Model {
    /// From the network's weights and then the policy's, as whole numbers between spaces or lines.
    pub fn parse(text: &str) -> Option<Model> {
        let weights: Vec<i16> = text.split_ascii_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let (network, policy) = weights.split_at_checked(NETWORK_WEIGHTS)?;
        Some(Model { network: Network::new(network), policy: Policy::new(policy)? })
    }

    /// With short lines even a lone mark is a threat, so those games have weights of their own.
    pub fn built_in(rules: Rules) -> &'static Model {
        fn parse(text: &str) -> Model {
            Model::parse(text).expect("the built-in weights fit the model")
        }
        static SHORT_LINES: LazyLock<Model> = LazyLock::new(|| parse(include_str!("short_lines.txt")));
        static LONG_LINES: LazyLock<Model> = LazyLock::new(|| parse(include_str!("long_lines.txt")));
        if rules.win_length() < 5 { &SHORT_LINES } else { &LONG_LINES }
    }
}
