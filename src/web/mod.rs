//! The reference client and the Swagger UI page, embedded in the binary.

/// The page's frame, followed by each screen's templates.
pub const CLIENT_PAGE: &str = concat!(
    include_str!("index.html"),
    include_str!("account/account.html"),
    include_str!("game/game.html"),
    include_str!("home/home.html"),
    include_str!("ratings/ratings.html"),
    include_str!("review/review.html"),
    include_str!("tournaments/tournaments.html"),
    include_str!("ui/parts.html"),
);
pub const DOCS_PAGE: &str = include_str!("docs.html");

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!($name))),*]
    };
}

/// Names and contents. Each is served at `/web/NAME`, and for the client's page at `/editions/HASH/NAME`.
pub const FILES: &[(&str, &str)] = files![
    "account/account.js",
    "app.js",
    "docs.css",
    "docs.js",
    "game/actions.js",
    "game/game.css",
    "game/game.js",
    "game/invitation.js",
    "game/phrases.js",
    "game/players.js",
    "game/words.js",
    "home/home.css",
    "home/home.js",
    "home/lobby.js",
    "home/new-game.js",
    "home/play-now.js",
    "home/your-games.js",
    "icon.svg",
    "lib/channel.js",
    "lib/pause.js",
    "lib/storage.js",
    "net/clock.js",
    "net/connection.js",
    "net/request.js",
    "net/stream.js",
    "ratings/leaderboard.js",
    "ratings/player.js",
    "review/graph.js",
    "review/review.css",
    "review/review.js",
    "state/account.js",
    "state/changes.js",
    "state/follow.js",
    "state/games.js",
    "state/offers.js",
    "state/outbox.js",
    "state/own-games.js",
    "state/reads.js",
    "state/seats.js",
    "state/seek.js",
    "tournaments/tournament.js",
    "tournaments/tournaments.js",
    "ui/base.css",
    "ui/board.css",
    "ui/board.js",
    "ui/buttons.js",
    "ui/copy.js",
    "ui/dom.js",
    "ui/form.js",
    "ui/frame.css",
    "ui/frame.js",
    "ui/game-list.js",
    "ui/lists.css",
    "ui/pages.js",
    "ui/rules.js",
    "ui/standings.js",
    "ui/words.js",
];
