use super::*;
use crate::model::Tally;

pub async fn finishes_that_are_counted_together_add_up(store: &dyn Store) {
    let (adam, ali, eve) = (account(store, "Adam").await, account(store, "Ali").await, account(store, "Eve").await);
    let mut games = Vec::new();
    // The first seat resigns each.
    for (accounts, time) in [[adam, ali], [ali, adam], [ali, adam], [eve, ali]].into_iter().zip(2..) {
        let terms = Terms { rated: true, ..Terms::CASUAL };
        let mut rated = record(Setup { terms, clock: per_turn(60), ..setup(Access::Private) }, 1);
        Seat::BOTH.into_iter().zip(accounts).for_each(|(seat, account)| rated.game.seat_account(seat, account));
        [1, 2].into_iter().for_each(|cell| rated.game.play(None, Target::Numbered(cell), at(1)).unwrap());
        let old = insert(store, rated).await;
        replace(store, &old, &resigned(&old, time), None).await;
        games.push(old.id);
    }
    let due = finishes::up_to(store, games.clone()).await.unwrap();
    let changes = run(store, finishes::count(&due, at(9))).await;
    assert_eq!(changes[&games[0]], [-162, 162]);
    assert_eq!(run(store, finishes::count(&due, at(9))).await, changes);

    assert_eq!(ratings::versus(store, [adam, ali]).await.unwrap(), Tally { won: 2, drawn: 0, lost: 1 });
    assert_eq!(ratings::versus(store, [ali, eve]).await.unwrap(), Tally { won: 1, drawn: 0, lost: 0 });
    let (_, rating) = ratings::of_account(store, ali).await.unwrap()[0];
    let gained: i32 = games.iter().zip([1, 0, 0, 1]).map(|(game, seat)| changes[game][seat]).sum();
    assert_eq!((rating.points(), rating.tally), (1500 + gained, Tally { won: 2, drawn: 0, lost: 2 }));
}
