use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250};
use fastrand::Rng;

use super::*;
use crate::game::{Applicant, EndReason, Moment, Move, Name, Position, Rules, Seat, Stoppage};

const FORMATS: [RecordFormat; 2] = [RecordFormat::Sgf, RecordFormat::Psq];
const NAMES: [&str; 8] = ["Ann", r"A]d\am 李", "8,8,0", "-1", "homo-2", r"\", "(;B[aa])", "calc.exe"];
const FIVE: &str = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]";

fn load(file: impl AsRef<[u8]>) -> Result<Game, Unplayable> {
    load_with(file, Choices::default())
}

fn load_with(file: impl AsRef<[u8]>, choices: Choices) -> Result<Game, Unplayable> {
    read(file.as_ref(), choices).map(|setup| Game::new(setup, Moment::EPOCH).unwrap())
}

fn cells(game: &Game) -> String {
    game.position().moves().iter().map(|&cell| game.position().rules().cell_name(cell)).collect()
}

fn names(game: &Game) -> [&str; 2] {
    Seat::BOTH.map(|seat| game.seated(seat).name.as_str())
}

fn random_game(first: Seat, rng: &mut Rng) -> Game {
    let [rows, columns] = [(); 2].map(|()| rng.i64(Rules::SIDES));
    let rules = Rules::new(rows, columns, Some(rng.i64(3..=rows.max(columns).min(7)))).unwrap();
    let mut position = Position::new(rules, first);
    for _ in 0..rng.usize(..80) {
        rng.choice(Vec::from_iter(position.legal_moves())).map(|cell| position.play(cell));
    }
    let moves = position.moves().iter().map(|&cell| Move { target: cell.into(), player: None }).collect();
    let resignations = Seat::BOTH.map(|loser| Some(Stoppage::Resignation { loser }));
    let stoppage =
        rng.choice([&resignations[..], &[None, Some(Stoppage::Timeout), Some(Stoppage::Agreement)]].concat());
    let [host, guest] =
        [(); 2].map(|()| Applicant { name: Name::new(rng.choice(NAMES).unwrap()).ok(), ..Applicant::default() });
    let setup = Setup { first, host, guest: Some(guest), moves, stoppage: stoppage.unwrap(), ..Setup::on(rules) };
    Game::new(setup, Moment::EPOCH).unwrap()
}

#[test]
fn any_game_comes_back_as_it_was_however_its_file_is_saved() {
    let rng = &mut Rng::with_seed(1);
    for format in FORMATS.repeat(150) {
        let game = random_game(if format == RecordFormat::Psq { Seat::BOTH[rng.usize(..2)] } else { Seat::One }, rng);
        let text = write(&game, format).replace("\r\n", "\n");
        let marked = format!("\u{feff}{text}");
        for ends in ["\n", "\r\n", "\r", " \n\n"] {
            assert_eq!(load(format!("{ends}{}", text.replace('\n', ends))).as_ref(), Ok(&game), "{text}");
        }
        for file in [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()] {
            assert_eq!(load(file).as_ref(), Ok(&game), "{text}");
        }
        for recased in [text.to_lowercase(), text.to_uppercase()].map(|text| load(text).unwrap()) {
            assert_eq!(
                (recased.position(), recased.parts().stoppage),
                (game.position(), game.parts().stoppage),
                "{text}"
            );
        }
    }
}

#[test]
fn the_starter_is_black_in_sgf() {
    let rng = &mut Rng::with_seed(2);
    for game in (0..20).map(|_| random_game(Seat::Two, rng)) {
        let loaded = load(write(&game, RecordFormat::Sgf)).unwrap();
        assert_eq!((cells(&loaded), loaded.winner()), (cells(&game), game.winner().map(Seat::other)));
        assert_eq!(names(&loaded), [names(&game)[1], names(&game)[0]]);
    }
}

#[test]
fn a_spoilt_file_is_read_or_refused_and_a_cut_sgf_is_always_refused() {
    let (rng, mut refused) = (&mut Rng::with_seed(3), 0);
    for format in FORMATS.repeat(1000) {
        let mut file = write(&random_game(Seat::One, rng), format).into_bytes();
        if format == RecordFormat::Sgf {
            assert!(load(&file[..rng.usize(..file.len() - 2)]).is_err());
        }
        for _ in 0..rng.usize(1..4) {
            let (at, noise) = (rng.usize(..file.len()), [rng.u8(..), *rng.choice(b"[]();\\,:-0189tBW\n").unwrap()]);
            file.splice(at..at + rng.usize(..2), rng.choice(noise));
        }
        refused += usize::from(load(file).is_err());
    }
    assert!((500..1900).contains(&refused), "{refused}");
}

#[test]
fn sgf_is_read_along_its_main_line_from_the_top_left() {
    for file in [
        "(;B[hh];W[ig];B[ao])",
        "From: a friend (of mine)\n(;\nGM[5]FF[4]PB[ ]C[a \\] and (;B[aa\\])];B[hh]LB[ih:x][ig:y];W[ig]\n;B[ao]\n;)",
        "(;GaMe[1]SiZe[15];Black[hh](;White[ig](;B[ao])(;B[bb];W[cc]))(;W[aa]AB[dd]))\n\u{1a}",
    ] {
        let game = load(file).unwrap();
        assert_eq!((cells(&game).as_str(), names(&game), game.is_over()), ("h8i9a1", ["Player 1", "Player 2"], false));
    }
    assert_eq!(cells(&load("(;SZ[20];B[tt])").unwrap()), "t1");
    assert_eq!(load("(;SZ[9:7];W[ag])").unwrap().position().rules().identity(), [7, 9, 5]);
}

#[test]
fn each_game_has_its_own_charset_in_which_a_bracket_may_be_half_a_character() {
    let chinese = GBK.encode("(;CA[gb2312]PB[乚]PW[李];B[hh])").0;
    let japanese = SHIFT_JIS.encode("(;CA[Shift_JIS]PB[表]PW[ゾ];B[aa])").0;
    let file = [&chinese[..], &japanese, "(;PB[王];B[oo])".as_bytes()].concat();
    for (game, expected) in (1..).zip([(["乚", "李"], "h8"), (["表", "ゾ"], "a15"), (["王", "Player 2"], "o1")]) {
        let game = load_with(&file, Choices { game: Some(game), ..Choices::default() }).unwrap();
        assert_eq!((names(&game), cells(&game).as_str()), expected);
    }
    for game in [None, Some(0), Some(4)] {
        assert_eq!(load_with(&file, Choices { game, ..Choices::default() }).unwrap_err().setting, Some("game"));
    }
    let czech = WINDOWS_1250.encode("Piskvorky 20x20, 7:7, 0\n1,1,0\nJiří\nBo\n-1").0;
    assert_eq!(load(&czech).unwrap_err().setting, Some("player1"));
    assert_eq!(
        names(&load_with(&czech, Choices { charset: Some(WINDOWS_1250), ..Choices::default() }).unwrap())[0],
        "Jiří"
    );
    assert!(load(b"(;CA[UTF-8]C[\xcc\xec];B[hh])").is_ok());
}

#[test]
fn a_result_that_the_board_does_not_show_ends_the_game() {
    use EndReason::*;
    let psq = |ending: &str| format!("Piskvorky 15x15, 11:11, 0\n8,8,0\nA.zip\nB.zip\n-1\n{ending}");
    for (file, reason, winner) in [
        ("(;RE[B+R];B[hh])".into(), Some(Resignation), Some(Seat::One)),
        ("(;RE[W+1];B[hh])".into(), Some(Resignation), Some(Seat::Two)),
        ("(;RE[B+Time];B[hh])".into(), Some(Timeout), Some(Seat::One)),
        ("(;RE[B+1]TE[Black win by time forfeit];B[hh])".into(), Some(Timeout), Some(Seat::One)),
        ("(;RE[W+T];B[hh])".into(), Some(Resignation), Some(Seat::Two)),
        ("(;RE[Draw];B[hh])".into(), Some(Agreement), None),
        ("(;RE[?];B[hh])".into(), None, None),
        (format!("(;RE[黑胜]{FIVE})"), Some(Line), Some(Seat::One)),
        (psq(""), None, None),
        (psq("2,Freestyle15_1"), Some(Resignation), Some(Seat::One)),
        (psq("0,Fastgame"), Some(Agreement), None),
    ] {
        let game = load(&file).unwrap();
        assert_eq!((game.end_reason(), game.winner()), (reason, winner), "{file}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_the_move_and_the_reason() {
    let psq = |rest: &str| format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{rest}");
    for (file, reason) in [
        (String::new(), "empty"),
        ("(;B[aa])\n&player1=Ann".into(), "in the query"),
        (psq("h8\ni9"), "Move 2"),
        (
            "(;RU[Renju];B[aa];W[ac];B[ba];W[cc];B[ca];W[ec];B[ea];W[gc];B[fa];W[ic];B[da])".into(),
            "Move 11 makes a longer",
        ),
        ("8,8\n9,9".into(), "neither SGF"),
        ("(;GM[3];B[aa])".into(), "another game"),
        ("(;SZ[21])".into(), "21×21"),
        ("(;SZ[big])".into(), "not a size"),
        ("(;B[hh];W[hh])".into(), "Move 2, h8, is in a cell that is taken"),
        ("(;B[hh];B[ii])".into(), "Move 2 is by the same player"),
        ("(;B[hh];W[])".into(), "Move 2 is a pass"),
        ("(;B[hh];W[tt])".into(), "Move 2 is a pass"),
        ("(;B[h8])".into(), "Move 1 is \"h8\""),
        ("(;B[pa])".into(), "column 16, is off the 15×15 board"),
        ("(;AB[hh];W[ii])".into(), "AB places"),
        ("(;B[hh];W;B[aa])".into(), "W with no value"),
        ("(;RE[黑胜];B[hh])".into(), "黑胜"),
        (format!("(;PB[{}])", "a".repeat(65)), "at most 64"),
        (format!("({FIVE};W[eb])"), "Move 10, e14, comes after a line of 5"),
        (format!("(;RE[W+R]{FIVE})"), "Move 9 makes a line"),
        ("(;".repeat(1001), "over 1000 deep"),
        ("(;)".repeat(10_001), "over 10000 games"),
        (psq("9,9,0").replace('\n', ""), "--data-binary"),
        (psq("9,x,0\n7,7,0\n-1"), "Move 2, \"9,x,0\""),
        (psq("9,"), "Move 2, \"9,\""),
        (psq("9;9;0\n-1"), "Move 2"),
        ("(;GM[\u{1b}c])".into(), "GM[?c]"),
        (psq("0,3,0"), "off the 15×15 board"),
        (psq("A\nB\n-1\n2,Renju"), "renju"),
        (psq("A\nB\n9,9,0"), "After the names"),
    ] {
        let why = load(&file).unwrap_err().why;
        assert!(why.contains(reason), "{why}");
    }
}
