//! SGF's brackets, read as bytes, since each game in a file names its own charset.

use encoding_rs::{Encoding, UTF_8};

pub const MOST_GAMES: usize = 10_000;
pub const DEEPEST: usize = 1_000;

/// The properties along a game's first variation, in order.
pub struct MainLine<'a> {
    pub charset: &'static Encoding,
    /// Each name, in capitals, with one of its values as it was written.
    pub properties: Vec<(String, &'a [u8])>,
}

/// At least one. Text before and between the games is skipped. A `charset` overrules their own.
pub fn games<'a>(file: &'a [u8], charset: Option<&'static Encoding>) -> Result<Vec<MainLine<'a>>, String> {
    let (mut games, mut rest) = (Vec::new(), file);
    while let Some(start) = (0..rest.len()).find(|&at| starts_game(&rest[at..])) {
        if games.len() == MOST_GAMES {
            return Err(format!("The file holds over {MOST_GAMES} games."));
        }
        rest = &rest[start..];
        games
            .push(read_game(&mut rest, charset).map_err(|why| format!("Game {} of the file {why}.", games.len() + 1))?);
    }
    match games.is_empty() {
        true if file.trim_ascii().is_empty() => Err("The file is empty.".into()),
        false if rest.trim_ascii_start().starts_with(b"&") => {
            Err("A form's fields follow the record. Give them in the query.".into())
        }
        true => Err("This is neither SGF, which begins with \"(;\", nor PSQ, which begins with \"Piskvorky\". \
            With curl, send a file by --data-binary @FILE."
            .into()),
        false => Ok(games),
    }
}

fn starts_game(bytes: &[u8]) -> bool {
    bytes.strip_prefix(b"(").is_some_and(|rest| rest.trim_ascii_start().starts_with(b";"))
}

fn read_game<'a>(rest: &mut &'a [u8], charset: Option<&'static Encoding>) -> Result<MainLine<'a>, String> {
    let mut game = MainLine { charset: charset.unwrap_or(UTF_8), properties: Vec::new() };
    let (mut depth, mut is_main, mut name) = (0, true, String::new());
    loop {
        let letters = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        if let Some(word) = rest.split_off(..letters).filter(|word| !word.is_empty()) {
            name = property_name(word);
            if !rest.trim_ascii_start().is_empty() && !rest.trim_ascii_start().starts_with(b"[") {
                return Err(format!("has {name} with no value in [ ]"));
            }
        }
        match *rest.split_off_first().ok_or("breaks off before its last \")\"")? {
            b'(' if depth == DEEPEST => return Err(format!("has variations over {DEEPEST} deep")),
            b'(' => depth += 1,
            b')' if depth == 1 => return Ok(game),
            b')' => (depth, is_main) = (depth - 1, false),
            b';' => name.clear(),
            b'[' if !name.is_empty() => {
                let value =
                    take_value(rest, game.charset).ok_or_else(|| format!("has no \"]\" to end its last {name}"))?;
                if name == "CA" && charset.is_none() {
                    game.charset =
                        Encoding::for_label(value).filter(|named| named.is_ascii_compatible()).unwrap_or(UTF_8);
                }
                game.properties.extend(is_main.then(|| (name.clone(), value)));
            }
            space if space.is_ascii_whitespace() => {}
            stray => return Err(format!("has \"{}\" where a property should be", stray.escape_ascii())),
        }
    }
}

/// Old programs write `PlayerBlack` for `PB`, and some write `pb`.
fn property_name(word: &[u8]) -> String {
    let is_long = word.len() > 2 && word.iter().any(u8::is_ascii_uppercase);
    let letters = word.iter().filter(|letter| !is_long || letter.is_ascii_uppercase());
    letters.take(8).map(|letter| char::from(letter.to_ascii_uppercase())).collect()
}

/// In GBK, Big5 and Shift JIS, the bytes of `]` and `\` are also halves of other characters.
fn take_value<'a>(rest: &mut &'a [u8], charset: &'static Encoding) -> Option<&'a [u8]> {
    let mut length = 0;
    for piece in rest.split_inclusive(|&byte| byte == b']') {
        length += piece.len();
        let text = charset.decode_without_bom_handling(piece).0;
        let is_end = |before: &str| (before.len() - before.trim_end_matches('\\').len()).is_multiple_of(2);
        if text.strip_suffix(']').is_some_and(is_end) {
            return rest.split_off(..length)?.strip_suffix(b"]");
        }
    }
    None
}

impl MainLine<'_> {
    /// A value as one line, without its escapes.
    pub fn text(&self, value: &[u8]) -> String {
        let written = self.charset.decode_without_bom_handling(value).0.replace("\r\n", "\n");
        let (mut text, mut characters) = (String::new(), written.trim().chars());
        while let Some(character) = characters.next() {
            let meant = if character == '\\' {
                characters.next().filter(|next| !"\r\n".contains(*next))
            } else {
                Some(character)
            };
            text.extend(meant.map(|meant| if meant.is_ascii_whitespace() { ' ' } else { meant }));
        }
        text
    }

    pub fn first(&self, name: &str) -> Option<String> {
        self.properties.iter().find(|(given, _)| given == name).map(|(_, value)| self.text(value))
    }
}

pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
