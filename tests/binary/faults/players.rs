//! Players who see each change through before the next, so that a game's every version is known.

use super::caller::{Call, Caller};
use super::history::{Cell, Change, text};
use crate::support::*;

/// With the resignation, as many as a game remembers the keys of. Too few to make a line of five.
const STEPS: usize = 7;
const SIZE: u64 = 5;

struct Table<'a> {
    caller: &'a Caller,
    game: String,
    /// Empty in a `link` game.
    tokens: Vec<String>,
    version: u64,
    moves: Vec<Cell>,
}

pub async fn play(caller: Caller) {
    while caller.goes_on() {
        play_one(&caller).await;
    }
}

async fn play_one(caller: &Caller) -> Option<()> {
    let mut table = Table::open(caller).await?;
    for _ in 0..STEPS {
        caller.pause(0..100).await;
        match caller.draw(0..4) {
            0 => table.race().await?,
            // Unlike a move, an undo would be accepted twice.
            1 if table.tokens.is_empty() && !table.moves.is_empty() => table.change(Change::Undo).await?,
            _ => table.change(Change::Move(table.free_cell())).await?,
        }
    }
    table.change(Change::Resign).await
}

impl<'a> Table<'a> {
    async fn open(caller: &'a Caller) -> Option<Table<'a>> {
        let (name, is_link) = (new_key(), caller.draw(0..2) == 0);
        let (access, players) = match is_link {
            true => ("link", json!([{"name": name}, {}])),
            false => ("public", json!([{"name": name}])),
        };
        let setup = json!({"size": SIZE, "win_length": SIZE, "access": access, "players": players});
        let created = send(caller, &Call::post("/games", setup), 201).await?;
        let mut table = Table { caller, game: text(&created["id"]), tokens: Vec::new(), version: 1, moves: Vec::new() };
        caller.recorder.note_creation(&table.game, name);
        if !is_link {
            let joined = send(caller, &table.call(Change::Join), 200).await?;
            table.note(Change::Join);
            table.tokens = [created, joined].map(|game| text(&game["tokens"][0]["token"])).into();
        }
        Some(table)
    }

    async fn change(&mut self, change: Change) -> Option<()> {
        send(self.caller, &self.call(change), 200).await?;
        self.note(change);
        Some(())
    }

    /// Two moves for the same version. Each that is told it won is recorded, so the checker sees if both were.
    async fn race(&mut self) -> Option<()> {
        let rivals = [self.free_cell(), self.free_cell()].map(Change::Move);
        let calls = rivals.map(|change| self.call(change).at_version(self.version));
        let replies = join_all(calls.iter().map(|call| self.caller.insist(call, &[200, 412]))).await;
        for (change, reply) in rivals.into_iter().zip(replies) {
            if reply?.status == 200 {
                self.note(change);
            }
        }
        Some(())
    }

    fn call(&self, change: Change) -> Call {
        let (route, body) = match change {
            Change::Join => ("players", json!({})),
            Change::Move((row, column)) => ("moves", json!({"row": row, "column": column})),
            Change::Undo => ("undo", json!({})),
            Change::Resign => ("resign", json!({})),
        };
        let call = Call::post(format!("/games/{}/{route}", self.game), body);
        match self.tokens.get(self.moves.len() % 2) {
            Some(token) => call.bearer(token),
            None => call,
        }
    }

    fn note(&mut self, change: Change) {
        self.caller.recorder.note_change(&self.game, change);
        self.version += 1;
        change.apply(&mut self.moves);
    }

    fn free_cell(&self) -> Cell {
        let cells = (1..=SIZE).flat_map(|row| (1..=SIZE).map(move |column| (row, column)));
        self.caller.pick(cells.filter(|cell| !self.moves.contains(cell)).collect()).unwrap()
    }
}

/// Sometimes twice at once, as an impatient client would.
async fn send(caller: &Caller, call: &Call, status: u16) -> Option<Value> {
    let copies = if caller.draw(0..5) == 0 { 2 } else { 1 };
    let answers = join_all((0..copies).map(|_| caller.expect(call, status))).await;
    let mut answers: Vec<_> = answers.into_iter().collect::<Option<_>>()?;
    if answers.iter().any(|answer| answer["tokens"] != answers[0]["tokens"]) {
        caller.recorder.note_surprise(format!("one key got different tokens: {answers:?}"));
    }
    answers.pop()
}
