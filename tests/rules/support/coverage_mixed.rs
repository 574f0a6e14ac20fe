//! What games of rules 2 must show, and how it is read from their levels and steps.

use serde_json::Value;

use super::coverage::Coverage;
use super::engine::list;
use crate::twin::pos_from_json;

pub const FIELDS: &str = "\
    level: rules gravity holes_stop directions portals walls spawners exits conveyors weights
    level: tables deals pieces power_ups end_bonus refills jelly locks crates drops specials
    gravity: stop slide
    trait: hit_by color falls swaps hides stops_blasts endless spreads coats countdown leaves emits
    trait: layers at
    entry: tile special piece layers weight total most_on_board least_on_board every
    leaves: blast tile special piece
    emits: hit move beside anywhere";
pub const EVENTS: &str = "\
    move: swap tap hammer shuffle row column free_swap grant grant_of_specials continue
    phase: after_move bonus
    event: blasts converted hits collected created placed countdowns goals shuffle
    blast: row column bomb seeker rainbow hammer line_line line_bomb bomb_bomb line_seeker
    blast: bomb_seeker seeker_seeker line_rainbow bomb_rainbow seeker_rainbow rainbow_rainbow
    hurt: body cover floor buried color falls swaps hides stops_blasts endless spreads coats
    hurt: countdown leaves emits
    placed: body cover floor special countdown from ! * @
    spawns: body cover special countdown path ticks ! * @
    falls: path ticks diagonal upward sideways round_trip
    board: several_cells _ & !
    met: score color piece jelly locks crates drops coat special
    met_count: piece jelly locks crates drops
    status: playing out_of_moves finished won lost
    end: goals_met move_limit no_moves countdown player";
pub const DEALS: &str = "\
    deal: FreshColors Search
    shuffle: SameTiles FreshColors Search Failed";
pub const REFUSALS: &str = "\
    refusal: game_over out_of_moves off_board not_adjacent hole immovable no_match
    refusal: no_booster no_power_up no_effect invalid_request circle
    refused_tap: off_board hole no_power_up immovable
    refused_free_swap: not_adjacent immovable no_booster no_effect
    refused_hammer: no_effect
    refused_shuffle: no_effect
    refused_grant: no_effect";

impl Coverage {
    fn note_fields(&mut self, subject: &str, object: &Value) {
        for field in object.as_object().into_iter().flat_map(|fields| fields.keys()) {
            self.note(subject, field);
        }
    }

    pub(super) fn note_level_of_rules_2(&mut self, level: &Value) {
        self.note_text("gravity", &level["gravity"]);
        for kind in list(&level["pieces"]) {
            self.note_fields("trait", kind);
            self.note_fields("leaves", &kind["leaves"]);
            self.note_text("emits", &kind["emits"]["on"]);
            self.note_text("emits", &kind["emits"]["to"]);
        }
        for entry in list(&level["tables"]).iter().flat_map(|table| list(&table["entries"])) {
            self.note_fields("entry", entry);
        }
        self.kinds = list(&level["pieces"]).to_vec();
    }

    pub(super) fn note_step_of_rules_2(&mut self, step: &Value) {
        self.note_text("phase", &step["phase"]);
        self.note_fields("event", step);
        for hit in list(&step["hits"]) {
            if let Some(kind) = self.kinds.iter().find(|kind| kind["name"] == hit["kind"]).cloned()
            {
                self.note_fields("hurt", &kind);
                self.note_text("hurt", &kind["slot"]);
            }
        }
        for field in ["placed", "spawns", "falls"] {
            for event in list(&step[field]) {
                self.note_fields(field, event);
                self.note_text(field, &event["slot"]);
                self.note_text(field, &event["tile"]);
            }
        }
        for fall in list(&step["falls"]) {
            self.note_fall(fall);
        }
        let board = &step["board"];
        if list(&board["pieces"]).iter().any(|piece| piece.get("rows").is_some()) {
            self.note("board", "several_cells");
        }
        let tiles = board["tiles"].to_string();
        for tile in ["_", "&", "!"].into_iter().filter(|tile| tiles.contains(tile)) {
            self.note("board", tile);
        }
    }

    fn note_fall(&mut self, fall: &Value) {
        let (from, to) = (pos_from_json(&fall["from"]), pos_from_json(&fall["to"]));
        match (to.0 - from.0, to.1 - from.1) {
            (0, 0) => self.note("falls", "round_trip"),
            (0, _) => self.note("falls", "sideways"),
            (..0, 0) => self.note("falls", "upward"),
            (1, 1 | -1) => self.note("falls", "diagonal"),
            _ => {}
        }
    }
}
