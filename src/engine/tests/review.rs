use std::time::Duration;

use fastrand::Rng;

use super::minimax::Minimax;
use super::{after, empty, no_time, played, random_position};
use crate::engine::budget::{Budget, Meter};
use crate::engine::{Judgement, Review, ReviewedMove, assess, review, survey};
use crate::game::{Outcome, Position};

fn review_within(game: &Position, nodes: u64) -> Review {
    review::review(game, 0, nodes, &Meter::new(Duration::MAX))
}

#[test]
fn reviews_and_chances_on_3x3_agree_with_minimax() {
    let (rng, mut minimax) = (&mut Rng::with_seed(10), Minimax::default());
    for length in (0..=9).cycle().take(100) {
        let mut game = empty(3, 3, 3);
        let mut expected = Vec::new();
        while let Some(cell) = rng.choice(game.legal_moves().collect::<Vec<_>>()).filter(|_| expected.len() < length) {
            let values = minimax.moves(&game);
            let (best, value) = (values[0], *values.iter().find(|value| value.cell == cell).unwrap());
            assert_eq!(assess(&game, no_time(0)).map(|assessment| assessment.chance), best.verdict.score());
            let (judgement, best) = match value {
                _ if value.verdict != best.verdict => (Judgement::Blunder, best.cell),
                _ if value.plies != best.plies => (Judgement::Good, best.cell),
                _ => (Judgement::Best, cell),
            };
            let chance = value.verdict.score().unwrap();
            expected.push(ReviewedMove { player: game.to_move(), cell, best, chance, judgement, proved: true });
            game = after(&game, cell);
        }
        let losers_blunder = |one: &ReviewedMove| {
            one.judgement == Judgement::Blunder
                && one.chance == 0.0
                && game.outcome() == Some(Outcome::Line(one.player.other()))
        };
        let turning_point = expected.iter().rposition(losers_blunder);
        assert_eq!(review(&game, 0, Duration::ZERO), Review { moves: expected, turning_point, is_partial: false });
    }
}

#[test]
fn a_large_board_review_finds_the_wasted_move_and_the_missed_win() {
    let moves = [(8, 8), (7, 8), (8, 9), (1, 1), (8, 7), (1, 15), (8, 6), (8, 5), (15, 15), (8, 10)];
    let reviewed = review_within(&played(empty(15, 15, 5), &moves), 20_000).moves;
    assert!(reviewed[0].judgement <= Judgement::Good && !reviewed[0].proved, "{:?}", reviewed[0]);
    assert!(reviewed[3].chance < reviewed[1].chance && reviewed[3].judgement > Judgement::Best, "{reviewed:?}");
    assert_eq!((reviewed[5].chance, reviewed[5].proved), (0.0, true));
    assert_eq!((reviewed[6].judgement, reviewed[6].chance), (Judgement::Best, 1.0));
    assert!(reviewed[8].judgement > Judgement::Best && reviewed[8].best == reviewed[9].cell, "{:?}", reviewed[8]);
}

fn lost_game() -> Position {
    let numbers = [
        111, 143, 113, 141, 112, 114, 110, 109, 125, 142, 140, 95, 155, 170, 128, 126, 144, 96, 160, 176, 97, 83, 139,
        153, 81, 129, 65, 49, 171, 123, 187, 203, 151, 138, 67, 108, 82, 93,
    ];
    let start = empty(15, 15, 5);
    numbers.into_iter().fold(start, |game, number| after(&game, game.rules().numbered_cell(number).unwrap()))
}

#[test]
fn a_review_repeats_and_marks_each_move_that_is_proved_to_lose_when_another_is_not() {
    let (game, meter) = (lost_game(), Meter::new(Duration::from_secs(3600)));
    let reviewed = review::review(&game, 0, 40_000, &meter);
    assert!((20_000..60_000).contains(&meter.used()), "{}", meter.used());
    assert_eq!(reviewed, review_within(&game, 40_000));
    let turned = reviewed.moves[reviewed.turning_point.unwrap()];
    assert!(turned.judgement >= Judgement::Mistake && game.outcome() == Some(Outcome::Line(turned.player.other())));
    assert!(reviewed.moves[34].proved && reviewed.moves[34].chance == 0.0);
    assert!(reviewed.moves[34].judgement >= Judgement::Mistake, "{:?}", reviewed.moves[34]);
    assert!(review(&game, 0, Duration::ZERO).is_partial);
}

#[test]
fn marks_that_the_server_placed_are_not_blamed() {
    let game = played(empty(3, 3, 3), &[(2, 2), (1, 2), (1, 1), (3, 3), (3, 1), (1, 3), (2, 1)]);
    let [chosen, placed] = [0, 2].map(|placed| review(&game, placed, Duration::ZERO));
    assert_eq!((chosen.turning_point, chosen.moves[1].judgement), (Some(1), Judgement::Blunder));
    assert_eq!((placed.turning_point, placed.moves[1].judgement), (None, Judgement::Best));
    assert_eq!(placed.moves[2..], chosen.moves[2..]);
}

#[test]
fn a_player_who_was_always_lost_has_no_turning_point() {
    let game = played(empty(4, 4, 3), &[(2, 2), (1, 1), (2, 3), (2, 1), (2, 4)]);
    assert_eq!(review(&game, 0, Duration::ZERO).turning_point, None);
}

#[test]
fn a_review_with_no_budget_still_covers_every_move() {
    let game = random_position(empty(9, 9, 6).rules(), 80, &mut Rng::with_seed(11));
    let reviewed = review_within(&game, 0).moves;
    assert!(reviewed.iter().map(|reviewed| &reviewed.cell).eq(game.moves()));
    for ReviewedMove { cell, best, chance, judgement, proved, .. } in reviewed {
        assert_eq!(cell == best, judgement == Judgement::Best);
        assert!(if proved { [0.0, 0.5, 1.0].contains(&chance) } else { 0.0 < chance && chance < 1.0 });
    }
}

#[test]
fn an_unproved_chance_favours_the_player_with_the_centre() {
    let chance =
        |moves| survey::assess(&played(empty(15, 15, 5), moves), Budget::nodes(2_000), &mut Rng::with_seed(0)).chance;
    assert!((0.6..1.0).contains(&chance(&[(8, 8), (1, 1)])));
    assert!((0.001..0.4).contains(&chance(&[(8, 8), (1, 1), (8, 9)])));
}
