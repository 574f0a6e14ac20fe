//! What games of mixed levels must show, and how it is read from their levels and steps.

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

/// What the twin alone can tell is named in its calls of `reached`.
pub const MENDS_OF_RULES_3: &str = "\
    mend: circle_that_is_cut slide_beside_a_portal no_slide_back leaves_by_a_blocked_exit
    mend: no_drop_beyond_its_exit no_prey sealed_swap
    mend: plain_bonus star_for_a_win no_star_for_a_loss
    mend: no_coat_under_a_body cover_gets_a_tile cover_that_renews conveyor
    sought: color over_a_color piece mark shell counted over_the_buried over_a_secret coat
    sought: against_a_coat blocker_on_a_way tile_on_a_way source blocker tile
    waiting_for: moves countdown board
    waiting_for_countdown: grant
    waiting_for_board: grant boost
    move: grant_of_countdown grant_of_continues
    stopped: in_the_bonus moves_in_the_bonus
    name: beyond_ascii";
pub const ADDITIONS_OF_RULES_3: &str = "\
    game: with_a_deal with_no_deal
    trait: reactions shields colors pins passes exits path
    hurt: shields colors pins passes exits reactions over_9_layers
    by_chance: body cover floor buried within rows countdown
    fallback: no_room no_board for_secrets
    event: revealed walks grown added
    hits: colors times_hit
    placed: colors
    afar: color piece endless one_of_several all_of_several
    round: 2
    turned_away: bound
    colors: lowest several_at_once
    coat: crossing touching
    spawner: before_its_feeder
    passed: passes pins
    collected: body cover
    drawn: in_its_turn
    put: hit break move quiet_move empty self beside anywhere
    table: hit break move quiet_move empty self beside anywhere
    blast: hit break move quiet_move empty self beside anywhere
    step: hit move quiet_move
    add: hit break move quiet_move empty
    added: moves points
    at_once: hit break
    walked: upstream downstream ahead path random
    cannot_step: on_its_exit pinned covered
    stopped: does_not_stand
    changes_itself: body cover floor tile special
    same: of_the_tile of_the_shape of_nothing
    next: of_the_tile of_the_shape of_nothing
    met: layers combination
    met_count: layers";
pub const REFUSALS_OF_RULES_3: &str = "\
    refusal: no_room
    mend: swap_of_two_drops swap_that_falls_back piece_that_does_not_mind";
/// No random level comes to these.
pub const LIMITS_OF_RULES_3: &str = "\
    stopped: spent blast_when_spent blast_forgotten after_255_cells
    round: 17";

impl Coverage {
    fn note_fields(&mut self, subject: &str, object: &Value) {
        for field in object.as_object().into_iter().flat_map(|fields| fields.keys()) {
            self.note(subject, field);
        }
    }

    pub(super) fn note_mixed_level(&mut self, level: &Value) {
        self.note_text("gravity", &level["gravity"]);
        for kind in list(&level["pieces"]) {
            self.note_fields("trait", kind);
            self.note_fields("leaves", &kind["leaves"]);
            self.note_text("emits", &kind["emits"]["on"]);
            self.note_text("emits", &kind["emits"]["to"]);
            if !kind["name"].as_str().unwrap().is_ascii() {
                self.note("name", "beyond_ascii");
            }
            for item in list(&kind["at"]).iter().filter(|item| item.get("count").is_some()) {
                self.note_text("by_chance", &kind["slot"]);
                for field in ["within", "countdown"].into_iter().filter(|it| item.get(it).is_some())
                {
                    self.note("by_chance", field);
                }
                if item["rows"] != 1 {
                    self.note("by_chance", "rows");
                }
            }
        }
        for entry in list(&level["tables"]).iter().flat_map(|table| list(&table["entries"])) {
            self.note_fields("entry", entry);
        }
        self.kinds = list(&level["pieces"]).to_vec();
    }

    pub(super) fn note_mixed_step(&mut self, step: &Value) {
        self.note_text("phase", &step["phase"]);
        self.note_fields("event", step);
        for hit in list(&step["hits"]) {
            if let Some(kind) = self.kinds.iter().find(|kind| kind["name"] == hit["kind"]).cloned()
            {
                self.note_fields("hurt", &kind);
                self.note_text("hurt", &kind["slot"]);
            }
            if hit["layers_left"].as_u64() > Some(9) {
                self.note("hurt", "over_9_layers");
            }
        }
        for field in ["hits", "placed", "spawns", "falls", "added"] {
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
