//! Alpha-beta over one yes-or-no question: can the attacker force a line within so many moves?
//!
//! The root's free cells are numbered from 0, and a position is just the lines that still matter.

use std::ops::Range;

use super::MAX_CELLS;
use super::blocking::can_all_be_blocked;
use super::choices::{Outlook, betters, most_promising, playable, winning_cells};
use super::keys::Images;
use crate::engine::analysis::Verdict;
use crate::engine::budget::{Budget, Spent};
use crate::engine::lines::for_each_live_line;
use crate::engine::potential::weight;
use crate::engine::table::Table;
use crate::game::Position;

/// As many moves as a player can ever have left.
pub(super) const UNHURRIED: u8 = MAX_CELLS as u8 / 2;

pub(super) struct Solver {
    /// The live lines of every node from the root to the current one.
    lines: Vec<u64>,
    scratch: Vec<u64>,
    root: Node,
    cell_images: Vec<Images>,
    table: Table<Bounds>,
    budget: Budget,
}

#[derive(Clone)]
struct Node {
    /// Where the mover's lines are in [`Solver::lines`]. The waiter's come straight after.
    mover: Range<usize>,
    waiter: Range<usize>,
    images: Images,
    attacker_to_move: bool,
    /// The attacker must have won after this many more marks by both players.
    plies: u8,
}

impl Node {
    fn attacker_lines(&self) -> Range<usize> {
        if self.attacker_to_move { self.mover.clone() } else { self.waiter.clone() }
    }
}

/// The attacker wins given `enough` plies or more, and does not given `too_few` or fewer.
#[derive(Clone, Copy)]
struct Bounds {
    too_few: u8,
    enough: u8,
}

impl Solver {
    pub(super) fn new(position: &Position, budget: Budget) -> Solver {
        let free: Vec<usize> = position.legal_moves().map(|cell| position.rules().index(cell)).collect();
        let bit = |cell: &usize| 1u64 << free.partition_point(|other| other < cell);
        let mut lines = Vec::new();
        let [mover, waiter] = [position.to_move(), position.to_move().other()].map(|seat| {
            let start = lines.len();
            for_each_live_line(position, seat, |lacking| lines.push(lacking.iter().map(bit).sum()));
            start..lines.len()
        });
        let root = Node { mover, waiter, images: Images::default(), attacker_to_move: true, plies: free.len() as u8 };
        let table = Table::new(free.len(), budget.expected_nodes());
        Solver { lines, scratch: Vec::new(), root, cell_images: Images::of_free_cells(position), table, budget }
    }

    /// A guess at how good a root move is.
    pub(super) fn promise(&self, choice: usize) -> u32 {
        let through = self.lines[..self.root.waiter.end].iter().filter(|&&line| line >> choice & 1 == 1);
        through.map(|line| weight(line.count_ones())).sum()
    }

    /// Whether a root move leads to that win or loss with the winner making at most `moves` further moves.
    pub(super) fn leads_to(&mut self, choice: usize, verdict: Verdict, moves: u8) -> Result<bool, Spent> {
        let attacker_to_move = verdict == Verdict::Win;
        if winning_cells(&self.lines[self.root.mover.clone()]) >> choice & 1 == 1 {
            return Ok(attacker_to_move);
        }
        let odd = u8::from(attacker_to_move);
        let moves = moves.min((self.root.plies - odd) / 2);
        let root = Node { attacker_to_move, plies: 2 * moves + odd, ..self.root.clone() };
        Ok(moves > 0 && self.attacker_wins_after(&root, choice)?)
    }

    fn attacker_wins_after(&mut self, node: &Node, cell: usize) -> Result<bool, Spent> {
        let (bit, plies) = (1 << cell, node.plies - 1);
        let start = self.lines.len();
        let mover = self.keep(node.waiter.clone(), plies.div_ceil(2), |line| (line & bit == 0).then_some(line));
        let waiter = self.keep(node.mover.clone(), plies / 2, |line| Some(line & !bit));
        let images = node.images.with_mark(&self.cell_images[cell], node.attacker_to_move);
        let wins = self.attacker_wins(&Node { mover, waiter, images, attacker_to_move: !node.attacker_to_move, plies });
        self.lines.truncate(start);
        wins
    }

    /// Copies the lines that survive a move and can still be completed in `moves`.
    fn keep(&mut self, lines: Range<usize>, moves: u8, after_move: impl Fn(u64) -> Option<u64>) -> Range<usize> {
        let start = self.lines.len();
        for index in lines {
            if let Some(line) = after_move(self.lines[index]).filter(|line| line.count_ones() <= moves.into()) {
                self.lines.push(line);
            }
        }
        start..self.lines.len()
    }

    fn attacker_wins(&mut self, node: &Node) -> Result<bool, Spent> {
        self.budget.spend()?;
        if node.attacker_lines().is_empty() {
            return Ok(false);
        }
        if winning_cells(&self.lines[node.mover.clone()]) != 0 {
            return Ok(node.attacker_to_move);
        }
        match winning_cells(&self.lines[node.waiter.clone()]) {
            0 => self.recall_or_search(node),
            block if block.is_power_of_two() => self.attacker_wins_after(node, block.trailing_zeros() as usize),
            _ => Ok(!node.attacker_to_move),
        }
    }

    fn recall_or_search(&mut self, node: &Node) -> Result<bool, Spent> {
        let key = node.images.key(node.attacker_to_move);
        let known = self.table.get(key).unwrap_or(Bounds { too_few: 0, enough: u8::MAX });
        if node.plies <= known.too_few || node.plies >= known.enough {
            return Ok(node.plies >= known.enough);
        }
        let wins = self.search(node)?;
        let learnt =
            if wins { Bounds { enough: node.plies, ..known } } else { Bounds { too_few: node.plies, ..known } };
        self.table.set(key, learnt);
        Ok(wins)
    }

    fn search(&mut self, node: &Node) -> Result<bool, Spent> {
        self.scratch.clear();
        self.scratch.extend(&self.lines[node.attacker_lines()]);
        if can_all_be_blocked(&mut self.scratch, node.attacker_to_move) {
            return Ok(false);
        }
        let mover = Outlook::of(&self.lines[node.mover.clone()]);
        if mover.forks != 0 {
            return Ok(node.attacker_to_move);
        }
        let waiter = Outlook::of(&self.lines[node.waiter.clone()]);
        let betters = betters(&self.lines[node.mover.start..node.waiter.end]);
        let (mut untried, mut failed) = (playable(&mover, &waiter), 0);
        while let Some(cell) = most_promising(untried, &mover, &waiter, node.attacker_to_move) {
            if betters[cell] & failed == 0 && self.attacker_wins_after(node, cell)? == node.attacker_to_move {
                return Ok(node.attacker_to_move);
            }
            untried &= !(1 << cell);
            failed |= 1 << cell;
        }
        Ok(!node.attacker_to_move)
    }
}
