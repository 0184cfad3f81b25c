use super::*;
use crate::game::{Access, Moment};
use crate::store::tests::setup;

#[test]
fn a_document_that_the_rules_could_not_have_made_is_refused() {
    let sound = encode(&Record::new(Game::new(setup(Access::Link), Moment(1)).unwrap(), Moment(1)));
    assert!(decode(Uuid::nil(), &sound).is_ok());
    for (from, to, cause) in [
        (r#""format":1"#, r#""format":3"#, "format is 3"),
        (r#""format":1"#, r#""format":1,"extra":1"#, "unknown field"),
        (r#""rows":3"#, r#""rows":20"#, "sides"),
        (r#""moves":[]"#, r#""moves":[10]"#, "off the board"),
        (r#""moves":[]"#, r#""moves":[1,4,2,5,3,6]"#, "over"),
        (r#""moves":[]"#, r#""moves":[1,4,2,5,3],"stoppage":"timeout""#, "ended twice"),
        (r#""moves":[]"#, r#""moves":[],"deadline":5"#, "deadline"),
        (r#""symbol":"O""#, r#""symbol":"X""#, "one symbol"),
        (r#""symbol":"X""#, r#""symbol":"X","computer":"easy""#, "computer's turn"),
        ("Player 1", r"\u001b", "control"),
        (r#""created_at":"#, r#""created_at":-"#, "out of range"),
    ] {
        let error = decode(Uuid::nil(), &sound.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{to}: {error}");
    }
}
