//! The reference client and the Swagger UI page, embedded in the binary.

pub const CLIENT_PAGE: &str = include_str!("index.html");
pub const DOCS_PAGE: &str = include_str!("docs.html");

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!($name))),*]
    };
}

/// Names and contents. Each is served at `/web/NAME`.
pub const FILES: &[(&str, &str)] = files![
    "actions.js",
    "api.js",
    "app.js",
    "base.css",
    "board.js",
    "clock.js",
    "docs.js",
    "dom.js",
    "follow.js",
    "form.js",
    "game.css",
    "game.js",
    "home.css",
    "home.js",
    "icon.svg",
    "invitation.js",
    "lobby.js",
    "players.js",
    "request.js",
    "seats.js",
    "words.js",
];
