//! What an editor is sent, so that it needs no rule of its own: a refusal's reason and cells, and a level's flow.

use match3::Level;
use serde_json::{Value, json};

use crate::scene::{link, positions};
use crate::table::{Table, parse, refused, swap};

#[test]
fn a_refusal_has_a_reason_and_every_cell_at_fault() {
    let body = |at| json!({"pieces": [{"name": "x", "slot": "body", "falls": true, "at": [at]}]});
    let cases: [(Value, &str, &[_]); 10] = [
        (json!({"colour": 4}), "unknown_field", &[]),
        (json!({"colors": 9}), "out_of_range", &[]),
        (json!({"colors": "five"}), "wrong_type", &[]),
        (json!({"shape": ["####", "#RRR"]}), "fixed_match", &[(1, 1), (1, 2), (1, 3)]),
        (json!({"shape": ["####", "##.#"], "jelly": ["0000", "0010"]}), "hole", &[(1, 2)]),
        (json!({"drops": [{"row": 8, "col": 0}]}), "off_board", &[(8, 0)]),
        (json!({"rows": 2, "portals": [link((1, 3), (0, 3))]}), "circle", &[(0, 3), (1, 3)]),
        (json!({"walls": [link((1, 1), (0, 0))]}), "not_adjacent", &[(0, 0), (1, 1)]),
        (body(json!({"row": 2, "col": 1, "layers": -1})), "out_of_range", &[(2, 1)]),
        (body(json!({"row": 2, "col": 1, "cols": 2})), "cannot_move", &[(2, 1), (2, 2)]),
    ];
    for (level, reason, cells) in cases {
        let error = refused(&level);
        assert_eq!((error.reason(), json!(error.cells())), (Some(reason), positions(cells)));
    }
}

#[test]
fn the_flow_of_a_draft_shows_falls_slides_and_dry_cells() {
    // No swap is legal on it.
    let flow = |gravity| {
        let draft = json!({"shape": ["=#", "##"], "gravity": gravity});
        parse(&Level::flow_json(draft.to_string()).unwrap())
    };
    let expected = json!({
        "spawners": positions(&[(0, 0), (0, 1)]), "exits": positions(&[(1, 0), (1, 1)]),
        "falls": [link((0, 1), (1, 1))], "slides": [link((0, 1), (1, 0))], "dry": [],
    });
    assert_eq!(flow("slide"), expected);
    assert_eq!(
        (&flow("stop")["slides"], &flow("stop")["dry"]),
        (&json!([]), &positions(&[(1, 0)]))
    );
    assert_eq!(flow("through")["falls"], json!([link((0, 0), (1, 0)), link((0, 1), (1, 1))]));
}

#[test]
fn a_fall_through_a_portal_has_its_path_under_any_gravity() {
    let level = json!({"shape": ["RRGR.B"], "portals": [link((0, 5), (0, 0))]});
    let step = Table::new(&level).steps(swap((0, 3), (0, 2))).remove(0);
    assert_eq!(step["falls"][0]["path"], positions(&[(0, 5), (0, 0)]));
}
