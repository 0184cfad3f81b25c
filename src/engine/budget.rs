use std::time::{Duration, Instant};

use super::tuning::{NODES_PER_CLOCK_READING, NODES_PER_MILLISECOND};

/// How much work a search may do: until a deadline in play, or a count of nodes where it must be repeatable.
#[derive(Debug)]
pub(super) struct Budget {
    deadline: Option<Instant>,
    nodes_left: u64,
}

/// The budget ran out before the question was answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spent;

impl Budget {
    pub(super) fn time(think: Duration) -> Budget {
        Budget { deadline: Instant::now().checked_add(think), nodes_left: u64::MAX }
    }

    pub(super) fn nodes(nodes: u64) -> Budget {
        Budget { deadline: None, nodes_left: nodes }
    }

    pub(super) fn unlimited() -> Budget {
        Budget::nodes(u64::MAX)
    }

    /// A budget for one stage of the work. Time that the stage leaves unused stays with `self`.
    pub(super) fn share(&self, percent: u32) -> Budget {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + end.saturating_duration_since(now) / 100 * percent);
        Budget { deadline, nodes_left: self.nodes_left / 100 * u64::from(percent) }
    }

    /// One of `parts` equal parts of what is left.
    pub(super) fn split_off(&mut self, parts: usize) -> Budget {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + end.saturating_duration_since(now) / parts as u32);
        let nodes_left = self.nodes_left / parts as u64;
        self.nodes_left -= nodes_left;
        Budget { deadline, nodes_left }
    }

    /// A rough count of the nodes that remain, for sizing tables.
    pub(super) fn expected_nodes(&self) -> usize {
        let in_time = self.deadline.map_or(u128::MAX, |end| {
            end.saturating_duration_since(Instant::now()).as_millis() * u128::from(NODES_PER_MILLISECOND)
        });
        usize::try_from(in_time.min(self.nodes_left.into())).unwrap_or(usize::MAX)
    }

    /// Pays for one node. Once it has failed, it always fails.
    #[inline]
    pub(super) fn spend(&mut self) -> Result<(), Spent> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Spent)?;
        if self.nodes_left.is_multiple_of(NODES_PER_CLOCK_READING)
            && self.deadline.is_some_and(|end| Instant::now() >= end)
        {
            self.nodes_left = 0;
        }
        Ok(())
    }
}
