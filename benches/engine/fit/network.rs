//! Fits the evaluation by cross-entropy. This is the engine's network in floating point, with its gradient.

use std::array;

use fastrand::Rng;
use multiversion::multiversion;
use noughts::engine::lab::{HIDDEN, LINE_FEATURES, NETWORK_WEIGHTS, SUM_SCALE, TRAITS};

use super::descent::Learner;
use super::self_play::Lesson;

const SHAPES: usize = LINE_FEATURES.isqrt();
/// The thresholds follow the lines' rows, and the hidden layer follows them.
const THRESHOLDS: usize = LINE_FEATURES;
const FIRST_LAYER: usize = (THRESHOLDS + 1) * TRAITS;
const BIASES: usize = 2 * TRAITS;
const OUTPUT: usize = BIASES + 1;

/// The mover's traits, and then those of the player who waits.
type Traits = [f32; 2 * TRAITS];
type Row = [f32; HIDDEN];

pub struct Network;

impl Network {
    pub fn random(rng: &mut Rng) -> Vec<f32> {
        let mut weights: Vec<f32> = (0..NETWORK_WEIGHTS).map(|_| 0.25 * (rng.f32() - 0.5)).collect();
        Network::constrain(&mut weights);
        weights
    }
}

impl Learner for Network {
    const RATE: f32 = 0.004;

    fn learn<'a>(weights: &[f32], lessons: impl Iterator<Item = &'a Lesson>, gradient: &mut [f32]) -> f32 {
        learn(weights, &Vec::from_iter(lessons), gradient)
    }

    /// A cell with no features must have no traits.
    fn constrain(weights: &mut [f32]) {
        weights[THRESHOLDS * TRAITS..FIRST_LAYER].iter_mut().for_each(|threshold| *threshold = threshold.max(0.0));
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn learn(weights: &[f32], lessons: &[&Lesson], gradient: &mut [f32]) -> f32 {
    let (mut first, mut slopes) = (Box::new(FirstLayer::ZERO), Box::new(FirstLayer::ZERO));
    first.visit(|value, index| *value = weights[index]);
    let (upper, upper_slopes) = (weights[FIRST_LAYER..].as_chunks().0, gradient[FIRST_LAYER..].as_chunks_mut().0);
    let (mut cells, mut total_loss) = (Vec::new(), 0.0);
    for lesson in lessons {
        let mut sums = [0.0; 2 * TRAITS];
        cells.clear();
        for &(lines, count) in &lesson.cells {
            let traits = first.traits(lines);
            add(&mut sums, &traits, SUM_SCALE * f32::from(count));
            cells.push(traits);
        }
        let (loss, sum_errors) = learn_upper(upper, &sums, lesson.value, upper_slopes);
        for (traits, &(lines, count)) in cells.iter().zip(&lesson.cells) {
            slopes.blame(lines, traits, &sum_errors, SUM_SCALE * f32::from(count));
        }
        total_loss += loss;
    }
    slopes.visit(|slope, index| gradient[index] += *slope);
    total_loss
}

/// The first layer's weights or their slopes, for both players at once.
#[repr(align(64))]
struct FirstLayer {
    /// The rows past the line features stand for no weight.
    lines: [Traits; 256],
    thresholds: Traits,
}

impl FirstLayer {
    const ZERO: FirstLayer = FirstLayer { lines: [[0.0; 2 * TRAITS]; 256], thresholds: [0.0; 2 * TRAITS] };

    /// Gives each value with the index of its weight. The player who waits sees each line with its shapes swapped.
    fn visit(&mut self, mut visit: impl FnMut(&mut f32, usize)) {
        let lines = self.lines[..LINE_FEATURES].iter_mut().enumerate();
        let lines = lines.map(|(line, values)| (values, [line, line % SHAPES * SHAPES + line / SHAPES]));
        for (values, rows) in lines.chain([(&mut self.thresholds, [THRESHOLDS; 2])]) {
            for (slot, value) in values.iter_mut().enumerate() {
                visit(value, rows[slot / TRAITS] * TRAITS + slot % TRAITS);
            }
        }
    }

    #[inline(always)]
    fn traits(&self, lines: [u8; 4]) -> Traits {
        let row = |line: usize| &self.lines[usize::from(lines[line])];
        let (a, b, c, d) = (row(0), row(1), row(2), row(3));
        let mut traits = [0.0; 2 * TRAITS];
        for slot in 0..2 * TRAITS {
            let total = a[slot] + b[slot] + c[slot] + d[slot] - self.thresholds[slot];
            traits[slot] = if total > 0.0 { total } else { 0.0 };
        }
        traits
    }

    /// Passes the errors of the sums on to the weights of a cell's active traits.
    #[inline(always)]
    fn blame(&mut self, lines: [u8; 4], traits: &Traits, sum_errors: &Traits, share: f32) {
        let mut errors = [0.0; 2 * TRAITS];
        for slot in 0..2 * TRAITS {
            let error = sum_errors[slot] * share;
            errors[slot] = if traits[slot] > 0.0 { error } else { 0.0 };
        }
        for line in lines {
            add(&mut self.lines[usize::from(line)], &errors, 1.0);
        }
        add(&mut self.thresholds, &errors, -1.0);
    }
}

/// Adds the slopes of the layers above the sums. Gives the loss, and the slope of each sum.
#[inline(always)]
fn learn_upper(upper: &[Row], sums: &Traits, value: f32, slopes: &mut [Row]) -> (f32, Traits) {
    let mut units = upper[BIASES];
    for (&sum, row) in sums.iter().zip(upper) {
        add(&mut units, row, sum);
    }
    let units = units.map(|unit| unit.max(0.0));
    let chance = 1.0 / (1.0 + (-dot(&units, &upper[OUTPUT])).exp());
    let error = chance - value;
    let unit_errors: Row = array::from_fn(|unit| if units[unit] > 0.0 { error * upper[OUTPUT][unit] } else { 0.0 });
    add(&mut slopes[OUTPUT], &units, error);
    add(&mut slopes[BIASES], &unit_errors, 1.0);
    let mut sum_errors = [0.0; 2 * TRAITS];
    for slot in 0..2 * TRAITS {
        add(&mut slopes[slot], &unit_errors, sums[slot]);
        sum_errors[slot] = dot(&unit_errors, &upper[slot]);
    }
    let loss = -(value * chance.max(1e-6).ln() + (1.0 - value) * (1.0 - chance).max(1e-6).ln());
    (loss, sum_errors)
}

#[inline(always)]
fn add<const N: usize>(total: &mut [f32; N], values: &[f32; N], times: f32) {
    // The copy shows the compiler that the two do not overlap, so it can work on several slots at once.
    let values = *values;
    for slot in 0..N {
        total[slot] += values[slot] * times;
    }
}

#[inline(always)]
fn dot(left: &Row, right: &Row) -> f32 {
    let mut totals = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for slot in 0..8 {
            totals[slot] += left[slot] * right[slot];
        }
    }
    totals.iter().sum()
}
