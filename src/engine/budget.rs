use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::tuning::{NODES_PER_CLOCK_READING, NODES_PER_MILLISECOND};

/// How much work a search may do: until a deadline in play, or a count of nodes where it must be repeatable.
#[derive(Debug)]
pub(super) struct Budget {
    deadline: Option<Instant>,
    nodes: u64,
    nodes_left: u64,
    /// The nodes that a [`Meter`]'s budgets have used.
    used: Option<Rc<Cell<u64>>>,
}

/// The budget ran out before the question was answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spent;

impl Budget {
    pub(super) fn time(think: Duration) -> Budget {
        Budget::within(u64::MAX, think)
    }

    pub(super) fn nodes(nodes: u64) -> Budget {
        Budget::within(nodes, Duration::MAX)
    }

    /// Whichever runs out first.
    pub(super) fn within(nodes: u64, think: Duration) -> Budget {
        Budget { deadline: Instant::now().checked_add(think), nodes, nodes_left: nodes, used: None }
    }

    pub(super) fn unlimited() -> Budget {
        Budget::nodes(u64::MAX)
    }

    /// A budget for one stage of the work. Time that the stage leaves unused stays with `self`.
    pub(super) fn share(&self, percent: u32) -> Budget {
        let (now, nodes) = (Instant::now(), self.nodes_left / 100 * u64::from(percent));
        let shared = |end: Instant| now + end.saturating_duration_since(now) / 100 * percent;
        let deadline = if self.used.is_some() { self.deadline } else { self.deadline.map(shared) };
        Budget { deadline, nodes, nodes_left: nodes, used: self.used.clone() }
    }

    /// A rough count of the nodes that remain, for sizing tables.
    pub(super) fn expected_nodes(&self) -> usize {
        let in_time = self.deadline.filter(|_| self.used.is_none()).map_or(u128::MAX, |end| {
            end.saturating_duration_since(Instant::now()).as_millis() * u128::from(NODES_PER_MILLISECOND)
        });
        usize::try_from(in_time.min(self.nodes_left.into())).unwrap_or(usize::MAX)
    }

    /// Pays for one node. Once it has failed, it always fails.
    #[inline]
    pub(super) fn spend(&mut self) -> Result<(), Spent> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Spent)?;
        if self.nodes_left.is_multiple_of(NODES_PER_CLOCK_READING) && has_passed(self.deadline) {
            self.nodes_left = 0;
        }
        Ok(())
    }
}

impl Drop for Budget {
    fn drop(&mut self) {
        if let Some(used) = &self.used {
            used.set(used.get() + self.nodes - self.nodes_left);
        }
    }
}

/// Counts the nodes of many searches. Until its deadline, the clock has no effect on them.
pub(super) struct Meter {
    deadline: Option<Instant>,
    used: Rc<Cell<u64>>,
}

impl Meter {
    pub(super) fn new(think: Duration) -> Meter {
        Meter { deadline: Instant::now().checked_add(think), used: Rc::default() }
    }

    pub(super) fn budget(&self, nodes: u64) -> Budget {
        Budget { deadline: self.deadline, nodes, nodes_left: nodes, used: Some(self.used.clone()) }
    }

    pub(super) fn used(&self) -> u64 {
        self.used.get()
    }

    pub(super) fn is_late(&self) -> bool {
        has_passed(self.deadline)
    }
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|end| Instant::now() >= end)
}
