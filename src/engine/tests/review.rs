use fastrand::Rng;

use super::minimax::Minimax;
use super::{after, empty, no_time, played, random_position};
use crate::engine::budget::Budget;
use crate::engine::{Judgement, ReviewedMove, assess, review, survey};
use crate::game::Position;

fn review_within(game: &Position, nodes: u64) -> Vec<ReviewedMove> {
    review::review(game, Budget::nodes(nodes), &mut Rng::with_seed(0))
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
        assert_eq!(review(&game, no_time(0)), expected);
    }
}

#[test]
fn a_large_board_review_finds_the_wasted_move_and_the_missed_win() {
    let moves = [(8, 8), (7, 8), (8, 9), (1, 1), (8, 7), (1, 15), (8, 6), (8, 5), (15, 15), (8, 10)];
    let reviewed = review_within(&played(empty(15, 15, 5), &moves), 20_000);
    assert!(reviewed[0].judgement <= Judgement::Good && !reviewed[0].proved, "{:?}", reviewed[0]);
    assert!(reviewed[3].chance < reviewed[1].chance && reviewed[3].judgement > Judgement::Best, "{reviewed:?}");
    assert_eq!((reviewed[5].chance, reviewed[5].proved), (0.0, true));
    assert_eq!((reviewed[6].judgement, reviewed[6].chance), (Judgement::Best, 1.0));
    assert!(reviewed[8].judgement > Judgement::Best && reviewed[8].best == reviewed[9].cell, "{:?}", reviewed[8]);
}

#[test]
fn a_review_with_no_budget_still_covers_every_move() {
    let game = random_position(empty(9, 9, 6).rules(), 80, &mut Rng::with_seed(11));
    let reviewed = review_within(&game, 0);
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
