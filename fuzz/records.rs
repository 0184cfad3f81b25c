//! Any file is refused with a reason, or gives a game whose own records give it again.

#![no_main]

// Only these two are compiled, which is quick and leaves them private to the library.
#[allow(dead_code, unused_imports)]
#[path = "../src/game/mod.rs"]
mod game;
#[path = "../src/records/mod.rs"]
mod records;

use game::{Game, Moment};
use records::{Choices, RecordFormat, Unplayable};

fn load(file: &[u8]) -> Result<Game, Unplayable> {
    records::read(file, Choices::default()).map(|setup| Game::new(setup, Moment::EPOCH).expect("it has been checked"))
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| match load(file) {
    Ok(game) => {
        assert_eq!(load(records::write(&game, RecordFormat::Psq).as_bytes()).as_ref(), Ok(&game));
        let again = load(records::write(&game, RecordFormat::Sgf).as_bytes()).expect("it is our own");
        assert_eq!((again.position().moves(), again.end_reason()), (game.position().moves(), game.end_reason()));
    }
    Err(refusal) => assert!(refusal.why.ends_with('.') && refusal.why.len() < 1000, "{}", refusal.why),
});
