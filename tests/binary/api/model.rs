//! Random commands from both players and a stranger, checked against a model written from the contract.

use std::collections::BTreeSet;

use crate::support::*;

on_every_store!(the_server_agrees_with_a_simple_model);

const LINES: [[i64; 3]; 8] = [[1, 2, 3], [4, 5, 6], [7, 8, 9], [1, 4, 7], [2, 5, 8], [3, 6, 9], [1, 5, 9], [3, 5, 7]];
const COMMANDS: [&str; 7] = ["players", "resign", "draw", "undo", "rematch", "offer", "delete"];

#[derive(Default)]
struct Model {
    has_tokens: bool,
    version: u64,
    joined: bool,
    /// Players and cells.
    moves: Vec<(usize, i64)>,
    /// The reason, and any winner.
    end: Option<(&'static str, Option<usize>)>,
    offer: Option<(&'static str, usize)>,
    offers_made: Vec<(&'static str, usize)>,
    has_rematch: bool,
    deleted: bool,
}

type Verdict = Result<(), &'static str>;

fn unless(failed: bool, code: &'static str) -> Verdict {
    if failed { Err(code) } else { Ok(()) }
}

impl Model {
    fn turn(&self) -> usize {
        self.moves.len() % 2 + 1
    }

    /// `who` is 1, 2, or 3 for the stranger, who in a link game just names no player.
    fn apply(&mut self, who: usize, command: &'static str, cell: i64, is_stale: bool) -> Verdict {
        unless(self.deleted, "game_not_found")?;
        if self.has_tokens && command != "players" {
            unless(who == 3 || who == 2 && !self.joined, "invalid_token")?;
            unless(command == "delete" && self.joined, "forbidden")?;
        }
        unless(is_stale, "version_mismatch")?;
        let who = if who < 3 {
            who
        } else if command == "undo" {
            3 - self.turn()
        } else {
            self.turn()
        };
        if matches!(command, "moves" | "resign" | "draw" | "undo") {
            unless(!self.joined, "game_not_started")?;
            unless(self.end.is_some(), "game_over")?;
        }
        match command {
            "delete" => self.deleted = true,
            "players" => unless(std::mem::replace(&mut self.joined, true), "game_full")?,
            "moves" => self.play(who, cell)?,
            "resign" => self.finish("resignation", Some(3 - who)),
            "offer" if self.offer.is_none() => return Ok(()),
            "offer" => self.offer = None,
            "rematch" if self.has_rematch => return Ok(()),
            _ if self.offer == Some((command, who)) => return Ok(()),
            _ => self.ask(command, who)?,
        }
        self.version += 1;
        Ok(())
    }

    fn play(&mut self, who: usize, cell: i64) -> Verdict {
        unless(who != self.turn(), "not_your_turn")?;
        unless(!(1..=9).contains(&cell), "off_board")?;
        unless(self.moves.iter().any(|played| played.1 == cell), "cell_occupied")?;
        self.moves.push((who, cell));
        self.forget_offers();
        if LINES.iter().any(|line| line.iter().all(|&cell| self.moves.contains(&(who, cell)))) {
            self.finish("line", Some(who));
        } else if self.moves.len() == 9 {
            self.finish("full_board", None);
        }
        Ok(())
    }

    fn ask(&mut self, kind: &'static str, who: usize) -> Verdict {
        let is_accepting = self.offer == Some((kind, 3 - who));
        let asker = if is_accepting { 3 - who } else { who };
        let askers_last = self.moves.iter().rposition(|played| played.0 == asker);
        unless(kind == "rematch" && self.end.is_none(), "game_not_over")?;
        unless(kind == "undo" && askers_last.is_none(), "nothing_to_undo")?;
        if self.has_tokens && !is_accepting {
            unless(self.offers_made.contains(&(kind, who)), "offer_declined")?;
            self.offer = Some((kind, who));
            self.offers_made.push((kind, who));
            return Ok(());
        }
        match kind {
            "draw" => self.finish("agreement", None),
            "undo" => self.moves.truncate(askers_last.unwrap()),
            _ => self.has_rematch = true,
        }
        self.forget_offers();
        Ok(())
    }

    fn finish(&mut self, reason: &'static str, winner: Option<usize>) {
        self.end = Some((reason, winner));
        self.forget_offers();
    }

    fn forget_offers(&mut self) {
        (self.offer, self.offers_made) = (None, Vec::new());
    }

    fn check(&self, game: &Value) {
        let played = |&(player, cell): &(usize, i64)| json!({"player": player, "row": (cell + 2) / 3, "column": (cell - 1) % 3 + 1});
        let expected = json!([
            self.version,
            Vec::from_iter(self.moves.iter().map(played)),
            (self.joined && self.end.is_none()).then(|| self.turn()),
            self.end.map(|end| end.0),
            self.end.and_then(|end| end.1),
            self.offer.map(|(kind, player)| json!({"kind": kind, "player": player})),
            self.has_rematch,
        ]);
        let (turn, winner, has_rematch) =
            (&game["turn"]["number"], &game["winner"]["number"], game["rematch_id"].is_string());
        assert_eq!(
            json!([game["version"], game["moves"], turn, game["end_reason"], winner, game["offer"], has_rematch]),
            expected
        );
    }
}

fn request(game: &Game, model: &Model, who: usize, command: &str, cell: i64) -> Request {
    let player = (who < 3 && !model.has_tokens).then_some(who);
    let request = match command {
        "delete" => game.delete(""),
        "offer" => game.delete("/offer"),
        "players" => game.post("/players"),
        "moves" => game.post("/moves").json(json!({"cell": cell, "player": player})),
        action => game.post(&format!("/{action}")).json(json!({"player": player})),
    };
    request.bearer(game.tokens.get(who - 1).and_then(Option::as_deref).unwrap_or("a stranger's guess"))
}

async fn the_server_agrees_with_a_simple_model(backend: Backend) {
    let server = Server::start_with(backend, &["--rate-limit=0"]).await;
    let mut seen = BTreeSet::new();
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut model = Model { has_tokens: seed % 3 > 0, version: 1, ..Model::default() };
        let mut game =
            server.create(json!({"players": [{}], "access": if model.has_tokens { "private" } else { "link" }})).await;
        for step in 0..80 {
            // Commands that end a game are held back, so that most games are played out.
            let is_due = |command: &&str| step > seed * 3 || !["resign", "delete", "draw"].contains(command);
            let command =
                random.choice(COMMANDS).filter(is_due).filter(|_| step < 9 || random.bool()).unwrap_or("moves");
            let (who, cell, is_stale, key) = (random.usize(1..=3), random.i64(0..=9), random.u8(..12) == 0, new_key());
            let tag = (model.version - u64::from(is_stale)).to_string();
            let [first, repeat] =
                [(); 2].map(|()| request(&game, &model, who, command, cell).header("if-match", &tag).key(&key));

            let (reply, verdict) = (first.await, model.apply(who, command, cell, is_stale));
            assert_eq!(reply.json["code"].as_str(), verdict.err(), "seed {seed}, step {step}: {who} {command} {cell}");
            seen.extend([verdict.err().unwrap_or(command)].into_iter().chain(model.end.map(|end| end.0)));
            game.keep_tokens(&reply.json);
            if reply.status == 200 && command != "offer" {
                model.check(&repeat.await.ok());
            } else if !model.deleted {
                model.check(&game.read().await);
            }
        }
    }
    // Eight commands, thirteen refusals, and the four ends that need no clock.
    assert_eq!(seen.len(), 25, "{seen:?}");
}
