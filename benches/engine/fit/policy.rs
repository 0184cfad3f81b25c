//! Fits the move ratings so that their softmax foretells the search's choice.

use super::descent::Learner;
use super::self_play::Lesson;

pub struct Policy;

impl Learner for Policy {
    const RATE: f32 = 0.02;

    fn learn<'a>(weights: &[f32], lessons: impl Iterator<Item = &'a Lesson>, gradient: &mut [f32]) -> f32 {
        let mut odds = Vec::new();
        let learn_one = |lesson: &Lesson| {
            let Some(chosen) = lesson.chosen else { return 0.0 };
            let features = || lesson.move_features.iter().map(|feature| feature.map(usize::from));
            odds.clear();
            odds.resize(lesson.moves, 0.0f32);
            features().for_each(|[place, weight]| odds[place] += weights[weight]);
            odds.iter_mut().for_each(|rating| *rating = rating.exp());
            let total: f32 = odds.iter().sum();
            let loss = (total / odds[chosen]).ln();
            odds[chosen] -= total;
            features().for_each(|[place, weight]| gradient[weight] += odds[place] * total.recip());
            loss
        };
        lessons.map(learn_one).sum()
    }
}
