//! An event's JSON. Its `data` is stored as it is sent, so these may only gain fields.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::model::{Event, Time};

/// Where an account's external id belongs. No text can hold it, since there its quotes would be escaped.
const GAP: &str = r#""external_id":null"#;

/// It holds ids, and never names or secrets.
#[derive(Serialize, ToSchema)]
#[schema(as = FeedEvent)]
pub struct EventView {
    pub id: Uuid,
    /// `webhooks` lists them, each with its `data`. Later releases may add more.
    pub r#type: String,
    #[schema(value_type = String, format = DateTime)]
    pub timestamp: Time,
    #[schema(value_type = Object)]
    pub data: Box<RawValue>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = GameEventData)]
pub struct GameResult<'a> {
    pub game: Uuid,
    pub status: &'a str,
    /// A player's number.
    #[schema(required)]
    pub winner: Option<u8>,
    #[schema(required)]
    pub end_reason: Option<&'a str>,
    #[schema(required)]
    pub end_detail: Option<&'a str>,
    pub rated: bool,
    #[schema(required)]
    pub tournament_id: Option<Uuid>,
    pub metadata: &'a BTreeMap<String, String>,
    pub players: Vec<Player>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = EventPlayer)]
pub struct Player {
    pub number: u8,
    #[serde(flatten)]
    #[schema(inline)]
    pub who: Who,
    /// Not in `game.finished`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i32>)]
    pub rating_change: Option<Option<i32>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = TurnEventData)]
pub struct Turn<'a> {
    pub game: Uuid,
    #[serde(flatten)]
    #[schema(inline)]
    pub who: Who,
    /// When its time runs out, or the challenge lapses.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub deadline: Option<Time>,
    pub metadata: &'a BTreeMap<String, String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = TournamentEventData)]
pub struct Round<'a> {
    pub tournament: Uuid,
    pub round: usize,
    pub metadata: &'a BTreeMap<String, String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = EventAccount)]
pub struct Who {
    #[schema(required)]
    account: Option<Uuid>,
    #[schema(required)]
    external_id: Option<String>,
}

impl Who {
    /// Its external id is filled in when the event is shown.
    pub fn new(account: Option<Uuid>) -> Who {
        Who { account, external_id: None }
    }
}

impl EventView {
    /// Spoilt `data` is shown as null, so that it holds up no other event.
    pub fn of(event: &Event) -> EventView {
        let (mut data, mut ids) = (String::with_capacity(2 * event.data.len()), event.external_ids.iter());
        for part in event.data.split_inclusive(GAP) {
            match part.strip_suffix("null").zip(ids.next().and_then(Option::as_ref)) {
                Some((before, id)) => data.extend([before, &json!(id.as_str()).to_string()]),
                None => data.push_str(part),
            }
        }
        let data = RawValue::from_string(data).unwrap_or_default();
        EventView { id: event.id, r#type: event.kind.clone(), timestamp: Time(event.at), data }
    }
}
