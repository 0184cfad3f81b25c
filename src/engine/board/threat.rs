use super::shape::Shape;

/// What a mark in a free cell would make in all directions together, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) enum Threat {
    #[default]
    Quiet,
    TwoTwos,
    /// A closed three, and at least an open two. `Plus` means the same below.
    ThreePlus,
    OpenThree,
    OpenThreePlus,
    TwoOpenThrees,
    Four,
    FourPlus,
    FourAndOpenThree,
    /// Two cells would complete a line, and only one can be blocked.
    Fork,
    Five,
}

impl Threat {
    /// From the shapes in rising order.
    pub(super) fn of([_, _, second, best]: [Shape; 4]) -> Threat {
        if second < Shape::OpenTwo && best < Shape::OpenThree {
            return Threat::Quiet;
        }
        match best {
            Shape::Five => Threat::Five,
            Shape::OpenFour => Threat::Fork,
            Shape::Four if second == Shape::Four => Threat::Fork,
            Shape::Four if second >= Shape::OpenThree => Threat::FourAndOpenThree,
            Shape::Four if second >= Shape::OpenTwo => Threat::FourPlus,
            Shape::Four => Threat::Four,
            _ if second >= Shape::OpenThree => Threat::TwoOpenThrees,
            Shape::OpenThree | Shape::WideThree if second >= Shape::OpenTwo => Threat::OpenThreePlus,
            Shape::OpenThree | Shape::WideThree => Threat::OpenThree,
            Shape::Three => Threat::ThreePlus,
            _ => Threat::TwoTwos,
        }
    }
}
