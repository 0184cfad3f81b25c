//! The handlers, each with its wire types and its own OpenAPI notes. `x-errors` lists the codes peculiar to
//! a route; `openapi::conventions` adds what routes have in common.

mod actions;
mod analysis;
mod create;
mod events;
mod games;
mod lobby;
mod moves;
mod operations;
mod players;

use axum::response::Response;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{App, Problem, pages};

type Reply = Result<Response, Problem>;

pub fn all() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(create::create_game, lobby::list_games))
        .routes(routes!(games::get_game, games::delete_game))
        .routes(routes!(moves::play_move, moves::list_moves))
        .routes(routes!(players::join_game))
        .routes(routes!(events::watch_game))
        .routes(routes!(games::draw_board))
        .routes(routes!(analysis::analyse_game))
        .routes(routes!(actions::resign))
        .routes(routes!(actions::offer_draw))
        .routes(routes!(actions::undo_move))
        .routes(routes!(actions::offer_rematch))
        .routes(routes!(actions::clear_offer))
        .routes(routes!(operations::check_health))
        .routes(routes!(operations::check_readiness))
        .routes(routes!(operations::get_metrics))
        .routes(routes!(operations::get_openapi))
        .routes(routes!(pages::get_docs))
        .routes(routes!(pages::get_client))
}
