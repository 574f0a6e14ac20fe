//! `match3 analyze`

use serde_json::json;

use crate::run::{Folder, piped, utf16};
use crate::support::Server;

const BOARD: &str = "RRGR\nB..Y\nGGGB\n";

#[test]
fn the_drawing_marks_matches_and_swaps() {
    let ran = Folder::new().with("board.txt", "RRGR\nB.RY\nYYYB\n").run("analyze board.txt").ok();
    let expected = [
        "    0   1   2   3",
        " 0  R   R   G ↔ R",
        "            ↕",
        " 1  B   .   R   Y",
        "                ↕",
        " 2 [Y]↔[Y]↔[Y]  B",
        "",
        "Cells are (row, col).",
        "Matches: 1",
        "  3 x Y: (2, 0) (2, 1) (2, 2)",
        "Legal swaps: 5",
        "  (0, 2) with (1, 2)",
        "  (0, 2) with (0, 3)",
        "  (1, 3) with (2, 3)",
        // A swap is legal when a match then includes one of its tiles, even a match that stood before.
        "  (2, 0) with (2, 1)",
        "  (2, 1) with (2, 2)",
    ];
    assert_eq!(ran.out.lines().collect::<Vec<_>>(), expected);
    assert_eq!(ran.err, "");
}

#[tokio::test]
async fn the_json_is_the_answer_of_the_api() {
    let server = Server::start();
    let answer = server.post("/analyze", &json!({"tiles": BOARD})).await.ok();
    assert_eq!(piped("analyze --json -", BOARD).ok().json_lines(), [answer]);

    let layered =
        json!({"tiles": ["RRGR", "RR*Y"], "locks": ["...1", "...."], "allow_specials": ["seeker"]});
    let answer = server.post("/analyze", &layered).await.ok();
    assert_eq!(piped("analyze --json -", format!("{layered:#}")).ok().json_lines(), [answer]);
}

#[test]
fn a_board_reads_the_same_however_it_was_typed_or_saved() {
    let expected = piped("analyze -", BOARD).ok().out;
    for form in [
        format!("\u{FEFF}{}", BOARD.replace('\n', "\r\n")).into_bytes(),
        utf16(BOARD),
        format!("\n\n{}\n\n", BOARD.to_lowercase()).into_bytes(),
        "R,R,G,R\nB,.,.,Y\nG,G,G,B".into(),
        "  R R G R\n  B . . Y\n  G G G B".into(),
        "🟥🟥🟩🟥\n🟦⬛⬛🟨\n🟩🟩🟩🟦".into(),
    ] {
        assert_eq!(piped("analyze -", &form).ok().out, expected, "{}", form.escape_ascii());
    }
}

#[test]
fn a_bad_board_is_refused_with_its_file_and_cause() {
    let (wide, huge) = ("R".repeat(33), "R".repeat(2 << 20));
    for (board, cause) in [
        (&b""[..], "has no rows"),
        (b"RRGR\nRGX.", "row 1, col 2: 'X' is not allowed"),
        (b"RR#R", "row 0, col 2: '#' is not allowed"),
        (b"RRGR\nRG", "row 1 has 2 cells, and row 0 has 4"),
        (b"R,,G", "the cell is empty"),
        (b"RRG\xFF", "not UTF-8"),
        (br#"{"tiles": ["RRGR"], "tile": 1}"#, "unknown field `tile`"),
        (wide.as_bytes(), "the limit is 32 x 32"),
        (huge.as_bytes(), "over the limit of 1048576 bytes"),
    ] {
        let message = Folder::new().with("b.txt", board).run("analyze b.txt").failure();
        assert!(message.starts_with("error: b.txt: ") && message.contains(cause), "{message}");
    }
    assert!(Folder::new().run("analyze b.txt").failure().starts_with("error: b.txt: "));
}
