use crate::support::*;

/// Pipes in a line for each word, and returns what a game that ended properly printed.
async fn play(flags: &[&str], words: &str) -> String {
    let played = finish(noughts(&["play"]).args(flags), words.replace(' ', "\n")).await;
    assert_eq!((played.status, played.stderr.as_str()), (Some(0), ""), "{}", played.stdout);
    played.stdout
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {rest}")).1);
}

#[tokio::test]
async fn the_sample_game_ends_on_its_last_move() {
    let moves = "1 1 2 2 3 3 4 4 2 2 2 1 1 2 1 3 1 4 2 4 2 3 3 2 3 1 4 1 4 2 3 4";
    let output = play(&["--size", "4"], &format!("Adam Ali x o {moves}")).await;
    let questions = ["Player 1's name", "Player 2's name", "Player 1's symbol", "Player 2's symbol"];
    let opening =
        ["\n_ _ _ _\n_ _ _ _\n_ _ _ _\n_ _ _ _\n", "Adam's turn (x)", "Row (1-4)", "Column (1-4)", "Ali's turn (o)"];
    assert_in_order(&output, &[&questions[..], &opening, &["Row 2, column 2 is taken by Ali (o)"]].concat());
    assert!(output.ends_with("\nx o x o\nx o o x\no x x x\nx o _ o\n\nAdam wins (x)\n"), "{output}");
    assert_eq!(output.matches("'s turn").count(), 15);
}

#[tokio::test]
async fn the_classic_game_is_played_by_numbers() {
    let output = play(&[], "\u{FEFF}1\r 1 0 10 99999999999999999999 x  2 3 5 4 6 8 9 7").await;
    let reasons =
        ["taken by Player 1 (X)", "out of range", "out of range", "out of range", "not a number", "not a number"];
    assert_in_order(&output, &[&[" 1 | 2 | 3\n---+---+---\n 4 | 5 | 6\n", " X | 2 | 3\n"], &reasons[..]].concat());
    assert!(output.ends_with(" X | X | O\n\nPlayer 1 wins (X)\n"), "{output}");
    assert!(play(&[], "1 2 3 5 4 6 8 7 9").await.ends_with("It's a draw\n"));
}

#[tokio::test]
async fn bad_names_symbols_and_coordinates_are_asked_for_again() {
    let flags = ["--rows=3", "--columns=5", "--first-player=2"];
    let output = play(&flags, " A\u{1B}[2J Ann Bo xo _ x X o 4 1 6 1 2 1 1 2 2 2 1 3").await;
    let reasons = ["empty", "U+001B", "one character", "empty cell", "x is taken", "1 to 3", "1 to 5", "Bo wins (o)"];
    assert_in_order(&output, &reasons);
    assert!(!output.contains('\u{1B}'));
}

#[tokio::test]
async fn input_that_ends_early_gives_a_message_and_status_1() {
    for (flags, input) in [(&["play"][..], &b""[..]), (&["play"], b"1\n\xFF\n"), (&["play", "--size=4"], b"Adam\n")] {
        let played = finish(&mut noughts(flags), input).await;
        assert_eq!((played.status, played.complaint()), (Some(1), "noughts: the input ended before the game did\n"));
    }
}

#[tokio::test]
async fn the_computer_plays_the_second_seat() {
    let output = play(&["--computer", "hard"], "1 2 3 4 5 6 7 8 9").await;
    assert!(
        output.contains("The computer plays row 2, column 2.") && output.ends_with("Computer wins (O)\n"),
        "{output}"
    );
    let every_cell = Vec::from_iter((0..16).map(|index| format!("{} {}", index / 4 + 1, index % 4 + 1))).join(" ");
    let output = play(&["--computer=HARD", "--size=4", "--first-player=2"], &format!("Ann o {every_cell}")).await;
    assert!(output.ends_with("Computer wins (X)\n"), "{output}");
}

#[tokio::test]
async fn the_review_names_the_move_that_lost() {
    let output = play(&["--review"], "5 2 1 9 7 3 4").await;
    let blunder = "2. Player 2 (O), row 1, column 2: blunder, lost. Best was row 1, column 1.\n";
    assert_in_order(&output, &["Player 1 wins (X)", "1. Player 1 (X), row 2, column 2: best, drawn.\n", blunder]);
    assert!(output.ends_with("7. Player 1 (X), row 2, column 1: best, won.\n"), "{output}");
}
