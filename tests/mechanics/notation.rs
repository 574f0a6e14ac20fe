//! The ways in which a board may be typed.

use match3::Level;
use serde_json::{Value, json};

use crate::catalogue::placed;
use crate::table::{accepted, refused};

fn hash(shape: Value) -> String {
    accepted(&json!({"shape": shape})).hash()
}

#[test]
fn every_spelling_of_a_shape_has_one_hash() {
    let plain = hash(json!(["RGBY", "POWN", "#..#", "####"]));
    let spellings = [
        "RGBY\nPOWN\n#..#\n####",
        "rgby\npown\n#..#\n####",
        "RGBY\nPOWN\n1001\n1111",
        "🟥🟩🟦🟨\n🟪🟧⬜🟫\n#⬛⬛#\n####",
        "🟥🟩🟦🟨\n🟪🟧⬜\u{FE0F}🟫\n#⬛\u{FE0F}⬛\u{FE0E}#\n####",
        "\u{FEFF}RGBY\r\nPOWN\r\n#..#\r\n####\r\n",
        "\n  \nRGBY  \nPOWN\n#..# \n####\n\n",
        "    RGBY\n    POWN\n    #..#\n    ####",
        "\tRGBY\n\tPOWN\n\t#..#\n\t####",
        "R G B Y\nP O W N\n# . . #\n# # # #",
        "R\tG\tB\tY\nP\tO\tW\tN\n#\t.\t.\t#\n#\t#\t#\t#",
        "R,G,B,Y\nP, O, W, N\n1 ,0 , 0,  1\n#,#,#,#",
        "R;G;B;Y\nP; O; W; N\n#;.;.;#\n#;#;#;#",
        // As Tiled and LDtk write a layer.
        "\nR,G,B,Y,\nP,O,W,N,\n1,0,0,1,\n1,1,1,1\n",
        "R,G,B,Y,\r\nP,O,W,N,\r\n1,0,0,1,\r\n1,1,1,1,\r\n",
        "R; G; B; Y;\nP; O; W; N; \n#;.;.;#;\n#;#;#;#",
        "R\tG\tB\tY\t\nP\tO\tW\tN\t\n#\t.\t.\t#\t\n#\t#\t#\t#\t\n\t\t\t\t",
    ];
    for spelling in spellings {
        assert_eq!(hash(json!(spelling)), plain, "{spelling:?}");
        assert_eq!(hash(json!(Vec::from_iter(spelling.lines()))), plain, "{spelling:?} as rows");
    }
}

#[test]
fn a_shape_that_could_be_read_two_ways_is_refused_with_its_place() {
    let cases = [
        ("####\n## #\n####", "row 1, col 2"),
        ("# # # #\n# #   #", "row 1, col 2"),
        ("#  #  #  #\n#  #  #  #", "row 0, col 1"),
        ("# # # #\n####", "row 1, col 1"),
        ("#,#,#,#\n#;#;#;#", "row 1, col 1"),
        ("#,#,#,#\n#,,#,#", "row 1, col 1"),
        ("#,#,#,#\n,#,#,#", "row 1, col 0"),
        ("#,#,#,#\n#,#,#,", "row 1, col 3"),
        ("#,#,#,#,\n#,#,#,,", "row 1, col 3"),
        // A spreadsheet's blank first row or column may be holes, or no part of the board.
        ("\t\t\t\t\n\t#\t#\t#\t#\n\t#\t#\t#\t#", "row 0, col 0"),
        ("\t#\t#\t#\t#\n\t#\t#\t#\t#", "row 0, col 0"),
        ("\t\t\t\n#\t#\t#\t#\n#\t#\t#\t#", "row 0, col 0"),
        (",,,\n#,#,#,#\n#,#,#,#", "row 0, col 0"),
        (";#;#;#;#\n;#;#;#;#", "row 0, col 0"),
        ("####\n ###\n####", "row 1, col 0"),
        (" ####\n####", "row 1, col 0"),
        ("####\n\n####", "row 1"),
        ("####\n####\n###", "row 2, col 3"),
        ("####\n#####", "row 1, col 4"),
        ("####\n##X#", "row 1, col 2"),
        ("####\n#x##", "row 1, col 1"),
        ("####\n###2", "row 1, col 3"),
    ];
    for (shape, place) in cases {
        let error = refused(&json!({"shape": shape}));
        assert_eq!((error.code(), error.field()), ("invalid_board", Some("shape")), "{shape:?}");
        assert!(error.to_string().contains(place), "{shape:?}: {error}");
        assert!(error.cells()[0].to_string().starts_with(place), "{shape:?}: {error:?}");
    }
}

#[test]
fn layers_and_refills_take_the_same_liberties() {
    let hash = |jelly, refills| {
        accepted(&json!({"rows": 2, "cols": 4, "jelly": jelly, "refills": refills})).hash()
    };
    let plain = hash(json!(["0120", "9000"]), "RGB");
    assert_eq!(hash(json!(".12.\n9..."), "rgb"), plain);
    assert_eq!(hash(json!(["0, 1, 2, 0", "9, 0, 0, 0"]), "🟥 🟩, 🟦"), plain);
}

#[test]
fn a_level_may_have_comments_and_trailing_commas() {
    let typed = r#"{
        // A narrow board.
        "shape": ["RRGR", /* the floor */ "BYBY",],
    }"#;
    assert_eq!(Level::from_json(typed).unwrap().hash(), hash(json!(["RRGR", "BYBY"])));
}

#[test]
fn a_shape_may_show_bodies_and_power_ups_as_a_board_does() {
    let level = |row| {
        let bomb = json!({"row": 1, "col": 2, "kind": "bomb"});
        let pieces = [placed("gift", (1, 1))];
        json!({"shape": ["####", row], "pieces": pieces, "specials": [bomb], "power_ups": true})
    };
    assert_eq!(accepted(&level("_&!#")).hash(), accepted(&level("_###")).hash());
    assert_ne!(accepted(&level("_###")).hash(), accepted(&level("####")).hash());
}
