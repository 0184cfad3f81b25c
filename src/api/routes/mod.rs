//! The handlers, each beside what it reads. Its arguments describe what it takes, `x-errors` lists the codes peculiar
//! to it, and `openapi::conventions` adds what routes have in common.

mod actions;
mod analysis;
mod create;
mod events;
mod games;
mod lobby;
mod moves;
mod operations;
mod pages;
mod parts;
mod players;

pub use pages::assets;

use super::openapi::{Routes, routes};

pub fn all() -> Routes {
    routes![
        create::create_game,
        lobby::list_games,
        games::get_game,
        games::delete_game,
        moves::play_move,
        moves::list_moves,
        players::join_game,
        events::watch_game,
        games::draw_board,
        analysis::analyse_game,
        actions::resign,
        actions::offer_draw,
        actions::undo_move,
        actions::offer_rematch,
        actions::clear_offer,
        operations::check_health,
        operations::check_readiness,
        operations::get_metrics,
        operations::get_openapi,
        pages::get_docs,
        pages::get_client,
    ]
}
