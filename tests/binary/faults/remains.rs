//! What is stored when the run is over.

use std::collections::BTreeMap;

use futures_util::{StreamExt, stream};

use super::caller::{Call, Caller};
use super::history::text;
use crate::support::*;

#[derive(Default)]
pub struct Remains {
    /// By id.
    pub games: BTreeMap<String, Value>,
}

impl Remains {
    pub async fn gather(auditor: &Caller) -> Remains {
        let listed = auditor.list("/games", ADMIN_KEY).await.expect("the games are listed");
        let read = async |listed: &Value| {
            let id = text(&listed["id"]);
            let game = auditor.expect(&Call::get(format!("/games/{id}")), 200).await;
            (id, game.expect("a listed game is read"))
        };
        Remains { games: stream::iter(&listed).map(read).buffer_unordered(4).collect().await }
    }
}
