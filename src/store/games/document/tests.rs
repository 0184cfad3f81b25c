use super::*;
use crate::game::{Access, Action, Moment, Phrase, Seat};
use crate::store::tests::setup;

fn decode(id: Uuid, document: &str, ending: Option<&str>) -> Found<Arc<Record>> {
    super::decode(id, &Stored { document: document.into(), ending: ending.map(String::from), additions: None })
}

#[test]
fn a_document_that_the_rules_could_not_have_made_is_refused() {
    let sound = encode(&Record::new(Game::new(setup(Access::Link), Moment(1)).unwrap(), Moment(1)));
    assert!(decode(Uuid::nil(), &sound, None).is_ok());
    for (from, to, cause) in [
        (r#""format":1"#, r#""format":3"#, "format is 3"),
        (r#""format":1"#, r#""format":1,"extra":1"#, "unknown field"),
        (r#""rows":3"#, r#""rows":21"#, "sides"),
        (r#""moves":[]"#, r#""moves":[10]"#, "off the board"),
        (r#""moves":[]"#, r#""moves":[1,4,2,5,3,6]"#, "over"),
        (r#""moves":[]"#, r#""moves":[1,4,2,5,3],"stoppage":"timeout""#, "ended twice"),
        (r#""moves":[]"#, r#""moves":[],"deadline":5"#, "deadline"),
        (r#""symbol":"O""#, r#""symbol":"X""#, "one symbol"),
        (r#""symbol":"X""#, r#""symbol":"X","computer":"easy""#, "computer's turn"),
        ("Player 1", r"\u001b", "control"),
        (r#""created_at":"#, r#""created_at":-"#, "out of range"),
    ] {
        let error = decode(Uuid::nil(), &sound.replace(from, to), None).unwrap_err().to_string();
        assert!(error.contains(cause), "{to}: {error}");
    }
}

#[test]
fn the_end_of_a_game_from_an_earlier_release_is_dated_only_if_nothing_came_after() {
    let mut record = Record::new(Game::new(setup(Access::Private), Moment(1)).unwrap(), Moment(1));
    let mut dates = Vec::new();
    for (time, action) in [(2, Action::Say(Phrase::Hello)), (3, Action::Abort), (4, Action::Say(Phrase::Oops))] {
        let mut game = record.game.clone();
        game.act(Some(Seat::Two), action, Moment(time)).unwrap();
        record = record.next(game, Moment(time));
        let from_a_later_release = ending::encode(&record).map(|ending| ending.replace('{', r#"{"new":1,"#));
        assert_eq!(*decode(record.id, &encode(&record), from_a_later_release.as_deref()).unwrap(), record);
        dates.push(decode(record.id, &encode(&record), None).unwrap().finished_at);
    }
    assert_eq!((dates, record.finished_at), (vec![None, Some(Moment(3)), None], Some(Moment(3))));
}
