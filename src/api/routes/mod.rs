//! The handlers, each beside what it reads. Its arguments describe what it takes, `x-errors` lists the codes peculiar
//! to it, and `openapi::conventions` adds what routes have in common.

mod account_lists;
mod accounts;
mod actions;
mod analysis;
mod blocks;
mod capabilities;
mod create;
mod events;
mod feed;
mod games;
mod lists;
mod moderation;
mod moves;
mod operations;
mod pages;
mod parts;
mod players;
mod position;
mod presence;
mod ratings;
mod records;
mod review;
mod seeks;
mod tournaments;

pub use pages::assets;

use self::tournaments::{export, running};
use super::openapi::{Routes, routes};

pub fn all() -> Routes {
    routes![
        create::create_game,
        records::import_game,
        lists::list_games,
        games::get_game,
        games::delete_game,
        moves::play_move,
        moves::list_moves,
        players::join_game,
        players::rename_player,
        events::watch_game,
        events::watch_games,
        presence::get_presence,
        games::draw_board,
        records::export_sgf,
        records::export_psq,
        analysis::analyse_game,
        review::review_game,
        analysis::analyse_position,
        actions::resign,
        actions::offer_draw,
        actions::undo_move,
        actions::offer_rematch,
        actions::clear_offer,
        actions::abort_game,
        actions::say_phrase,
        accounts::create_account,
        account_lists::find_accounts,
        accounts::get_account,
        accounts::delete_account,
        moderation::change_account,
        moderation::replace_account_key,
        moderation::void_game,
        accounts::get_me,
        accounts::rename_me,
        accounts::delete_me,
        accounts::replace_my_key,
        lists::list_my_games,
        events::watch_my_games,
        blocks::list_blocks,
        blocks::block_account,
        blocks::unblock_account,
        seeks::seek_game,
        seeks::list_seeks,
        ratings::get_leaderboard,
        ratings::list_leaderboards,
        ratings::get_versus,
        tournaments::create_tournament,
        tournaments::get_tournament,
        tournaments::delete_tournament,
        tournaments::list_tournaments,
        tournaments::list_my_tournaments,
        running::enter_tournament,
        running::leave_tournament,
        running::take_player_out,
        running::start_tournament,
        running::finish_tournament,
        running::correct_result,
        export::export_standings,
        export::export_games,
        lists::list_tournament_games,
        feed::read_feed,
        feed::test_webhook,
        capabilities::get_capabilities,
        operations::check_health,
        operations::check_readiness,
        operations::check_read_readiness,
        operations::get_metrics,
        operations::get_openapi,
        pages::get_docs,
        pages::get_client,
    ]
}
