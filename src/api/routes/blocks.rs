use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::parts::Nothing;
use crate::api::app::App;
use crate::api::code::Code;
use crate::api::extract::{NamedAccount, StrictQuery};
use crate::api::format::Format;
use crate::api::reply::{self, Reply};
use crate::api::view::Time;
use crate::service::Caller;

#[derive(Serialize, ToSchema)]
struct BlockList<'a> {
    /// Newest first.
    blocks: Vec<Block<'a>>,
}

#[derive(Serialize, ToSchema)]
struct Block<'a> {
    account: Uuid,
    name: &'a str,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
}

/// List whom you have blocked
#[utoipa::path(
    get, path = "/me/blocks", tag = "accounts", security(("accountKey" = [])),
    responses((status = 200, description = "All of them, which is at most 1,000.", body = BlockList)),
)]
pub async fn list_blocks(State(app): State<App>, format: Format, _: StrictQuery<Nothing>, caller: Caller) -> Reply {
    let found = app.service.accounts.blocks(&caller).await?;
    let blocks = found.iter().map(|block| Block {
        account: block.account,
        name: block.name.as_str(),
        created_at: Time(block.created_at),
    });
    Ok(reply::private(reply::negotiated(
        format,
        BlockList { blocks: blocks.collect() },
        |list| match &list.blocks[..] {
            [] => "No blocks.\n".into(),
            blocks => blocks.iter().map(|Block { account, name, .. }| format!("{account} {name}\n")).collect(),
        },
    )))
}

/// Block an account
///
/// The two of you are then never paired, and cannot challenge, join or rematch each other. A challenge between you ends,
/// and a game that is under way goes on. Tournaments and the admin's games ignore blocks.
#[utoipa::path(
    put, path = "/me/blocks/{account}", tag = "accounts", security(("accountKey" = [])),
    responses((status = 204, description = "It is blocked, now or already.")),
    extensions(("x-errors" = json!([Code::TooMany, Code::InvalidField, Code::AtCapacity]))),
)]
pub async fn block_account(State(app): State<App>, NamedAccount(other): NamedAccount, caller: Caller) -> Reply {
    app.service.accounts.block(other, &caller).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Unblock an account
#[utoipa::path(
    delete, path = "/me/blocks/{account}", tag = "accounts", security(("accountKey" = [])),
    responses((status = 204, description = "You do not block it.")),
)]
pub async fn unblock_account(State(app): State<App>, NamedAccount(other): NamedAccount, caller: Caller) -> Reply {
    app.service.accounts.unblock(other, &caller).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
