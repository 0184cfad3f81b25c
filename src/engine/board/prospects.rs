//! What one player could make in each free cell, with the sums that the evaluation needs.

use super::cell_set::CellSet;
use super::shape::Shape;
use super::threat::Threat;
use crate::engine::tuning::{SHAPE_PULL, SHAPE_WORTH, THREAT_PULL, THREAT_WORTH, THREATS_COUNTED};

/// A taken cell has the default: dead in every direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Prospect {
    pub(super) shapes: [Shape; 4],
    threat: Threat,
    /// How much the cell deserves a look.
    pub(super) pull: i16,
}

pub(super) struct Prospects {
    cells: Vec<Prospect>,
    by_threat: [CellSet; Threat::COUNT],
    counts: [u16; Threat::COUNT],
    /// The worth of all shapes, for a player to move and for one who waits.
    shape_worth: [i32; 2],
    /// What each change replaced, oldest first.
    trail: Vec<(u16, Prospect)>,
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    trail: usize,
    shape_worth: [i32; 2],
}

impl Prospects {
    pub(super) fn new(cell_count: usize) -> Prospects {
        let mut prospects = Prospects {
            cells: vec![Prospect::default(); cell_count],
            by_threat: Default::default(),
            counts: Default::default(),
            shape_worth: [0; 2],
            trail: Vec::new(),
        };
        prospects.by_threat[Threat::Quiet as usize] = (0..cell_count).collect();
        prospects.counts[Threat::Quiet as usize] = cell_count as u16;
        prospects
    }

    pub(super) fn at(&self, cell: usize) -> &Prospect {
        &self.cells[cell]
    }

    pub(super) fn threat(&self, cell: usize) -> Threat {
        self.cells[cell].threat
    }

    pub(super) fn count(&self, threat: Threat) -> u16 {
        self.counts[threat as usize]
    }

    pub(super) fn between(&self, weakest: Threat, strongest: Threat) -> CellSet {
        self.by_threat[weakest as usize..=strongest as usize].iter().fold(CellSet::default(), |all, &set| all | set)
    }

    pub(super) fn worth(&self, waiting: bool) -> i32 {
        let role = usize::from(waiting);
        let threats = self.counts.iter().zip(THREAT_WORTH);
        self.shape_worth[role]
            + threats.map(|(&count, worth)| i32::from(count.min(THREATS_COUNTED)) * worth[role]).sum::<i32>()
    }

    #[inline]
    pub(super) fn set_shape(&mut self, cell: usize, direction: usize, shape: Shape) {
        let old = self.cells[cell];
        if old.shapes[direction] == shape {
            return;
        }
        for (role, total) in self.shape_worth.iter_mut().enumerate() {
            *total += SHAPE_WORTH[shape as usize][role] - SHAPE_WORTH[old.shapes[direction] as usize][role];
        }
        let mut shapes = old.shapes;
        shapes[direction] = shape;
        let threat = Threat::of(shapes);
        let pull = THREAT_PULL[threat as usize] + shapes.iter().map(|&shape| SHAPE_PULL[shape as usize]).sum::<i16>();
        self.trail.push((cell as u16, old));
        self.replace(cell, Prospect { shapes, threat, pull });
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { trail: self.trail.len(), shape_worth: self.shape_worth }
    }

    pub(super) fn restore(&mut self, checkpoint: Checkpoint) {
        for change in (checkpoint.trail..self.trail.len()).rev() {
            let (cell, old) = self.trail[change];
            self.replace(cell.into(), old);
        }
        self.trail.truncate(checkpoint.trail);
        self.shape_worth = checkpoint.shape_worth;
    }

    #[inline]
    fn replace(&mut self, cell: usize, new: Prospect) {
        let old = std::mem::replace(&mut self.cells[cell], new);
        if old.threat != new.threat {
            self.by_threat[old.threat as usize].remove(cell);
            self.counts[old.threat as usize] -= 1;
            self.by_threat[new.threat as usize].insert(cell);
            self.counts[new.threat as usize] += 1;
        }
    }
}
