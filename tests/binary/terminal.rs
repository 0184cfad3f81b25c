use crate::support::*;

/// Pipes in a line for each word, in which `+` is a space, and returns what a game that ended properly printed.
async fn play(flags: &[&str], words: &str) -> String {
    let played = finish(noughts(&["play"]).args(flags), words.replace(' ', "\n").replace('+', " ")).await;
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
    assert_in_order(
        &output,
        &["Player 1 wins (X)", "turned at move 2.", "1. Player 1 (X), row 2, column 2: best, drawn.\n", blunder],
    );
    assert!(output.ends_with("7. Player 1 (X), row 2, column 1: best, won.\n"), "{output}");
}

#[tokio::test]
async fn a_large_board_shows_its_coordinates_and_takes_a_move_in_any_form() {
    let output = play(&["--size=15"], "Ann Bo x o 8+8 1,2 A1 3 4 p1 16+1 undo 15+,+15 quit").await;
    let blank = |cells: usize| " _ ".repeat(cells);
    let parts = [
        "\n    1  2  3  4  5  6  7  8  9 10 11 12 13 14 15\n",
        "\n    a  b  c  d  e  f  g  h  i  j  k  l  m  n  o\n",
        &format!("\n 8 {0}[x]{0}  8\n", blank(7)),
        &format!("\n 1  _ [o]{} 15\n", blank(13)),
        &format!("\n15 [x]{}  1\n", blank(14)),
        &format!("\n 3 {}[o]", blank(3)),
        "from a1 to o15",
        "a row from 1 to 15",
        &format!("\n 3 {} 13\n", blank(15)),
        &format!("\n15  x {}[o]  1\n", blank(13)),
    ];
    assert_in_order(&output, &parts);
}

#[tokio::test]
async fn undo_takes_back_the_computers_reply_too_and_a_hint_changes_nothing() {
    let output = play(&["--strength=9"], "undo 1 undo b2 hint quit").await;
    assert_in_order(
        &output,
        &["no move by Player 1", " X | 2 | 3", " 1 | 2 | 3\n---+---+---\n 4 | 5 | 6", "| X |", "Try row"],
    );
    assert!(play(&[], "1 4 2 5 hint 3").await.contains("Try row 1, column 3.\nCell (1-9)"));
}

#[tokio::test]
async fn a_saved_game_is_reviewed_from_its_file_and_no_file_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let [sgf, psq] = ["a.sgf", "b.PSQ"].map(|name| folder.path().join(name).display().to_string());
    let output = play(&["--save", &sgf], &format!("5 2 save+x.txt save+{psq} save+{sgf} 1 9 7 3 4")).await;
    assert_in_order(&output, &["must end in .sgf or .psq", "Saved to", "it exists"]);
    assert!(finish(&mut noughts(&["play", "--save", &psq]), "").await.complaint().contains("it exists"));

    let whole = finish(&mut noughts(&["review", &psq]), "").await.stdout;
    assert_in_order(&whole, &["Player 1 wins (X)", "turned at move 2.", "2. Player 2 (O), row 1, column 2: blunder"]);
    let begun = finish(&mut noughts(&["review", "-"]), std::fs::read(sgf).unwrap()).await.stdout;
    assert!(begun.contains("Player 1's turn") && begun.ends_with("Best was row 1, column 1.\n"), "{begun}");
    assert!(finish(&mut noughts(&["review", "-"]), "(;)(;)").await.complaint().ends_with("1 to 2. (--game)\n"));
}

#[tokio::test]
async fn the_brain_speaks_piskvork_and_says_what_it_cannot_play() {
    let dialogue = [
        ("BEGIN", "ERROR START must"),
        ("START 21", "ERROR the size"),
        ("INFO timeout_turn 0\nINFO folder x\nRECTSTART 20,10", "OK"),
        ("BOARD\n19,0,1\n19,1,1\n19,2,1\n\n0,0,2\nDONE", ","),
        ("RESTART", "OK"),
        ("board\n16,9,2\n17,9,2\n18,9,2\n19,9,2\ndone", "15,9"),
        ("TURN 15,9", "ERROR 15,9 is taken"),
        ("TAKEBACK 15,9", "OK"),
        ("TURN 15,9", "ERROR the game is over"),
        ("BOARD\n1,1,3\n2,2,1\nDONE", "ERROR a continuous game"),
        ("SWAP2BOARD\n7,7\nDONE", "ERROR the swap2"),
        ("START 15", "OK"),
        ("INFO rule 4\nBEGIN", "ERROR renju is not played"),
        ("INFO rule 0\nINFO max_memory 1000000\nBEGIN", "ERROR max_memory"),
        ("INFO max_memory 0\nRECTSTART 5,3", "OK"),
        ("BOARD\n0,2,1\n1,2,1\n2,2,1\n3,2,1\nDONE", "4,2"),
        ("RESTART", "OK"),
        ("BEGIN", ","),
        ("YXBOARD", "UNKNOWN"),
        ("ABOUT\nEND\nABOUT", "name=\"noughts\""),
    ];
    let input = dialogue.map(|(said, _)| format!("{said}\n")).concat().replace('\n', "\r\n");
    let answered = finish(&mut noughts(&["piskvork"]), input).await;
    assert_eq!((answered.status, answered.stdout.lines().count()), (Some(0), dialogue.len()), "{}", answered.stdout);
    for ((said, expected), answer) in dialogue.into_iter().zip(answered.stdout.lines()) {
        assert!(answer.contains(expected), "{said}: {answer}");
    }
    assert!(finish(noughts(&[]).arg0("/x/pbrain-noughts"), "ABOUT\n").await.stdout.starts_with("name="));
}
