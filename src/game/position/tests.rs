use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn played(size: i64, moves: &[(i64, i64)]) -> Position {
    let rules = Rules::new(size, size, Some(3)).unwrap();
    let mut position = Position::new(rules, Seat::One);
    for &(row, column) in moves {
        position.play(rules.cell(row, column).unwrap()).unwrap();
    }
    position
}

fn line(position: &Position) -> Vec<(u8, u8)> {
    position.winning_line().unwrap().iter().map(|cell| (cell.row(), cell.column())).collect()
}

#[test]
fn the_classic_game_tree_has_the_published_counts() {
    fn walk(position: &mut Position, seen: &mut HashSet<Box<[Option<Seat>]>>, games: &mut [u32; 3]) {
        seen.insert(position.marks.clone());
        match position.outcome() {
            Some(Outcome::Line(seat)) => games[seat.index()] += 1,
            Some(Outcome::FullBoard) => games[2] += 1,
            None => {}
        }
        let depth = position.moves().len();
        for cell in position.legal_moves().collect::<Vec<_>>() {
            position.play(cell).unwrap();
            walk(position, seen, games);
            position.rewind(depth);
        }
    }
    let (mut seen, mut games) = (HashSet::new(), [0; 3]);
    walk(&mut played(3, &[]), &mut seen, &mut games);
    assert_eq!(seen.len(), 5_478);
    assert_eq!(games, [131_184, 77_904, 46_080]);
    assert_eq!(games.iter().sum::<u32>(), 255_168);
}

#[test]
fn a_line_on_the_last_free_cell_is_a_win() {
    let mut position = played(3, &[]);
    for number in [1, 2, 3, 5, 4, 6, 8, 9, 7] {
        position.play(position.rules().numbered_cell(number).unwrap()).unwrap();
    }
    assert_eq!(position.outcome(), Some(Outcome::Line(Seat::One)));
}

#[test]
fn a_short_diagonal_wins() {
    assert_eq!(line(&played(4, &[(1, 2), (4, 1), (2, 3), (4, 4), (3, 4)])), [(1, 2), (2, 3), (3, 4)]);
}

#[test]
fn a_line_does_not_wrap_round_the_edge() {
    assert_eq!(played(4, &[(1, 3), (4, 1), (1, 4), (4, 4), (2, 1)]).outcome(), None);
}

#[test]
fn the_winning_line_is_the_whole_run_in_reading_order() {
    let position = played(4, &[(4, 1), (1, 1), (3, 2), (4, 4), (1, 4), (1, 2), (2, 3)]);
    assert_eq!(line(&position), [(1, 4), (2, 3), (3, 2), (4, 1)]);
}

#[test]
fn of_two_lines_the_horizontal_is_reported() {
    let position = played(3, &[(1, 2), (2, 2), (1, 3), (2, 3), (2, 1), (3, 2), (3, 1), (3, 3), (1, 1)]);
    assert_eq!(line(&position), [(1, 1), (1, 2), (1, 3)]);
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut position = played(3, &[(2, 2)]);
    let before = position.clone();
    let foreign = Rules::new(4, 4, None).unwrap().cell(1, 4).unwrap();
    assert_eq!(position.play(before.moves()[0]), Err(IllegalMove::Occupied(Seat::One)));
    assert_eq!(position.play(foreign), Err(IllegalMove::OffBoard));
    assert_eq!(position, before);
}

fn outcome_by_full_scan(grid: &[Vec<Option<Seat>>], length: i64) -> Option<Outcome> {
    let at = |row: i64, column: i64| *grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)?;
    for row in 0..grid.len() as i64 {
        for column in 0..grid[0].len() as i64 {
            let Some(seat) = at(row, column) else { continue };
            for (down, right) in [(0, 1), (1, 0), (1, 1), (-1, 1)] {
                if (0..length).all(|n| at(row + n * down, column + n * right) == Some(seat)) {
                    return Some(Outcome::Line(seat));
                }
            }
        }
    }
    grid.iter().flatten().all(Option::is_some).then_some(Outcome::FullBoard)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_outcome_agrees_with_a_full_scan(rows in 3..=19i64, columns in 3..=19i64, length in 3..=9i64, seed: u64) {
        let length = length.min(rows.max(columns));
        let rules = Rules::new(rows, columns, Some(length)).unwrap();
        let mut cells: Vec<_> = rules.cells().collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut cells);
        let mut position = Position::new(rules, Seat::Two);
        let mut grid = vec![vec![None; columns as usize]; rows as usize];
        for (cell, seat) in cells.into_iter().zip([Seat::Two, Seat::One].into_iter().cycle()) {
            position.play(cell).unwrap();
            grid[cell.row() as usize - 1][cell.column() as usize - 1] = Some(seat);
            prop_assert_eq!(position.outcome(), outcome_by_full_scan(&grid, length));
            if position.outcome().is_some() {
                break;
            }
        }
        prop_assert!(position.outcome().is_some());
    }
}
