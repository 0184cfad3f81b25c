//! Gradient descent by Adam, with a rate that falls to nothing.

use fastrand::Rng;

use super::self_play::Lesson;

const BATCH: usize = 256;
/// Keeps the weights of rare features small.
const DECAY: f32 = 0.01;

/// Something to fit.
pub trait Learner {
    const RATE: f32;

    /// Adds the lessons' gradient, and gives their total loss.
    fn learn<'a>(weights: &[f32], lessons: impl Iterator<Item = &'a Lesson>, gradient: &mut [f32]) -> f32;

    /// Brings the weights back to what the engine can use.
    fn constrain(_weights: &mut [f32]) {}
}

/// Takes about `visits` lessons at random.
pub fn descend<L: Learner>(weights: &mut [f32], lessons: &[Lesson], visits: usize, rng: &mut Rng) {
    let mut gradient = vec![0.0; weights.len()];
    let mut moments = vec![(0.0f32, 0.0f32); weights.len()];
    let steps = visits / BATCH;
    for step in 0..steps {
        L::learn(weights, (0..BATCH).map(|_| &lessons[rng.usize(..lessons.len())]), &mut gradient);
        let rate = L::RATE * (1.0 - step as f32 / steps as f32) * (step as f32 / 200.0).min(1.0);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(&mut gradient).zip(&mut moments) {
            // The tiny addition keeps the moments from decaying into denormal numbers, which are slow.
            let slope = std::mem::take(slope) + 1e-12;
            *mean += 0.1 * (slope - *mean);
            *square += 0.005 * (slope * slope - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-3) + DECAY * *weight);
        }
        L::constrain(weights);
    }
}

pub fn mean_loss<L: Learner>(weights: &[f32], lessons: &[Lesson]) -> f32 {
    let gradient = &mut vec![0.0; weights.len()];
    let sample = lessons.iter().step_by(4);
    L::learn(weights, sample.clone(), gradient) / sample.len() as f32
}
