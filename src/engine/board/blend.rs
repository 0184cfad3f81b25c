//! What one player's four shapes in a cell add up to.

use std::sync::LazyLock;

use super::shape::Shape;
use super::threat::Threat;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(2))]
pub(in crate::engine) struct Blend {
    pub(in crate::engine) threat: Threat,
    /// Numbers the three strongest shapes, whatever their directions.
    pub(in crate::engine) kind: u8,
}

/// Indexed by four shapes of four bits each, in any order.
pub(super) type Blends = [Blend; 1 << 16];

pub(super) static BLENDS: LazyLock<Box<Blends>> = LazyLock::new(|| {
    let mut blends: Box<Blends> = vec![Blend::default(); 1 << 16].try_into().expect("the length is right");
    for (a, b) in pairs_of_shapes() {
        for (c, d) in pairs_of_shapes() {
            let index = (a as usize) << 12 | (b as usize) << 8 | (c as usize) << 4 | d as usize;
            blends[index] = Blend::of([a, b, c, d]);
        }
    }
    blends
});

fn pairs_of_shapes() -> impl Iterator<Item = (Shape, Shape)> {
    Shape::ALL.into_iter().flat_map(|first| Shape::ALL.map(|second| (first, second)))
}

impl Blend {
    fn of(mut shapes: [Shape; 4]) -> Blend {
        shapes.sort_unstable();
        // With the weakest two shapes taken as one and the strongest three as one, the kinds fit a byte.
        let [_, low, middle, high] = shapes.map(|shape| shape.clamp(Shape::One, Shape::Four) as usize - 1);
        let kind = high * (high + 1) * (high + 2) / 6 + middle * (middle + 1) / 2 + low;
        Blend { threat: Threat::of(shapes), kind: kind as u8 }
    }
}
