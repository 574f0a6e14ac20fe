//! That the lab's figures can be trusted.

use match3::{GreedyBot, RandomBot, SkilledBot, Summary, simulate};
use serde_json::{Value, json};

use crate::catalogue::{piece, placed};
use crate::drawing::{list, number, text};
use crate::scene::positions;
use crate::table::{accepted, parse};

const GAMES: u32 = 150;
const MIRROR_GAMES: u32 = 2000;
const CLEAR_LEAD: f64 = 0.15;

fn interval(summary: &Summary) -> (f64, f64) {
    (summary.win_rate_low, summary.win_rate_high)
}

/// Specials are off unless they are the goal, so that the bot's taste for them cannot pass for an eye on it.
#[track_caller]
fn assert_greedy_beats_random(mut level: Value, goal: Value) {
    (level["rows"], level["cols"], level["move_limit"]) = (json!(7), json!(7), json!(10));
    (level["goals"], level["gravity"]) = (json!([goal]), json!("slide"));
    let level = accepted(&level);
    let greedy = interval(&simulate(&level, GAMES, "0", GreedyBot::new));
    let random = interval(&simulate(&level, GAMES, "0", RandomBot::new));
    assert!(greedy.0 > random.1 + CLEAR_LEAD, "{greedy:?} against {random:?}");
}

fn scattered(name: &str, cells: &[(i32, i32)]) -> Value {
    let mut kind = piece(name);
    kind["at"] = positions(cells);
    kind
}

#[test]
fn the_greedy_bot_sees_a_piece_goal() {
    let pieces = json!([scattered("sand", &[(0, 1), (1, 5), (3, 3), (4, 1)])]);
    assert_greedy_beats_random(json!({"pieces": pieces}), json!({"kind": "piece", "name": "sand"}));
}

#[test]
fn the_greedy_bot_sees_a_count_of_hits() {
    let goal = json!({"kind": "piece", "name": "mailbox", "count": 4});
    assert_greedy_beats_random(json!({"pieces": [placed("mailbox", (4, 3))]}), goal);
}

#[test]
fn the_greedy_bot_sees_what_is_buried() {
    let pieces = json!([piece("fossil"), scattered("sand", &[(3, 3), (3, 4)])]);
    let mut level = json!({"pieces": pieces});
    level["pieces"][1]["at"][0]["layers"] = json!(3);
    assert_greedy_beats_random(level, json!({"kind": "piece", "name": "fossil"}));
}

#[test]
fn the_greedy_bot_sees_locks() {
    let mut locks = ["0000000"; 7];
    (locks[1], locks[3]) = ("0100010", "0001000");
    assert_greedy_beats_random(json!({"locks": locks}), json!({"kind": "locks"}));
}

#[test]
fn the_greedy_bot_sees_a_coat() {
    let mut syrup = piece("syrup");
    syrup["layers"] =
        json!(["1111111", "1011101", "1101011", "1110111", "1101011", "1111111", "1111111"]);
    assert_greedy_beats_random(
        json!({"pieces": [syrup]}),
        json!({"kind": "coat", "name": "syrup"}),
    );
}

#[test]
fn the_greedy_bot_sees_specials_to_fire() {
    let goal = json!({"kind": "special", "special": "line", "count": 2});
    assert_greedy_beats_random(json!({"allow_specials": ["line"]}), goal);
}

#[test]
fn the_greedy_bot_sees_drops_that_keep_coming() {
    let entries = json!([{"tile": "@", "weight": 0, "least_on_board": 2}]);
    let level = json!({
        "tables": [{"name": "default", "entries": entries}],
        "exits": positions(&Vec::from_iter((0..7).map(|col| (4, col)))),
    });
    assert_greedy_beats_random(level, json!({"kind": "drops", "count": 2}));
}

#[test]
fn the_greedy_bot_puts_out_fuses_and_the_lab_counts_the_games_that_they_end() {
    let mut fuse = scattered("fuse", &[(2, 2), (3, 5)]);
    fuse["countdown"] = json!(6);
    let level = accepted(&json!({"move_limit": 7, "pieces": [fuse]}));
    let greedy = simulate(&level, GAMES, "0", GreedyBot::new).countdown_rate.unwrap();
    let random = simulate(&level, GAMES, "0", RandomBot::new).countdown_rate.unwrap();
    assert!(greedy + 0.3 < random, "{greedy} against {random}");
}

fn mirrored(level: &Value) -> Value {
    let mut mirror = level.clone();
    for grid in ["shape", "jelly"] {
        let reversed = |row| String::from_iter(text(row).chars().rev());
        mirror[grid] = list(&level[grid]).iter().map(reversed).collect();
    }
    let last_col = text(&level["shape"][0]).len() as i64 - 1;
    for field in ["spawners", "specials"] {
        for one in mirror[field].as_array_mut().unwrap() {
            one["col"] = json!(last_col - number(&one["col"]));
        }
    }
    mirror
}

#[test]
fn a_lopsided_level_and_its_mirror_image_are_equally_hard() {
    let level = parse(include_str!("lopsided.json"));
    let [one, other] = [mirrored(&level), level]
        .map(|level| simulate(&accepted(&level), MIRROR_GAMES, "0", GreedyBot::new));
    assert_ne!(one.steps, other.steps);
    // Near an even chance, a bias shows most.
    assert!((0.3..0.7).contains(&one.win_rate), "{}", one.win_rate);
    let (one, other) = (interval(&one), interval(&other));
    assert!(one.0 < other.1 && other.0 < one.1, "{one:?} against {other:?}");
}

#[test]
fn the_bots_play_alike_under_every_version_of_the_rules() {
    // With no specials, this level behaves the same under each.
    let mut level = parse(include_str!("../../examples/levels/12-castle.json"));
    (level["specials"], level["allow_specials"]) = (json!([]), json!([]));
    let [first, second] = [1, 2].map(|rules| {
        level["rules"] = json!(rules);
        let summary = simulate(&accepted(&level), 40, "0", GreedyBot::new);
        (summary.steps, summary.score.mean)
    });
    assert_eq!(first, second);
}

#[test]
fn the_greedy_bot_sees_the_keys_of_a_chest() {
    let key = json!({"name": "key", "slot": "cover", "shields": false, "at": [{"count": 4}]});
    let chest = json!({
        "name": "chest", "slot": "body", "hit_by": [{"by": "cleared", "piece": "key"}],
        "at": [{"row": 6, "col": 0, "layers": 4}],
    });
    assert_greedy_beats_random(
        json!({"pieces": [key, chest]}),
        json!({"kind": "piece", "name": "chest"}),
    );
}

#[test]
fn the_chart_holds_for_a_level_that_gives_moves_and_only_wins_earn_stars() {
    let clover = json!({
        "name": "clover", "slot": "cover", "shields": false, "at": [{"count": 6}],
        "reactions": [{"on": "break", "add": {"moves": 2}}],
    });
    let goals = json!([{"kind": "color", "color": "R", "count": 42}]);
    let with = |limit: u32| {
        let level = json!({"move_limit": limit, "pieces": [clover], "goals": goals, "stars": [1]});
        simulate(&accepted(&level), GAMES, "0", GreedyBot::new)
    };
    let summary = with(10);
    assert!((0.1..0.9).contains(&summary.win_rate), "{}", summary.win_rate);
    assert_eq!(summary.stars[1], summary.win_rate);
    for limit in [6, 10, 15] {
        assert_eq!(
            summary.win_rate_by_move_limit[limit as usize - 1].win_rate,
            with(limit).win_rate
        );
    }
}

/// A level on which the obvious move is often wrong.
pub fn puzzling(name: &str) -> Value {
    parse(include_str!("puzzling.json"))[name].take()
}

#[test]
fn on_puzzling_levels_no_skill_wins_less_than_a_lower_one() {
    for (name, least) in [
        ("shell", 0.8),
        ("spreader", 0.9),
        ("side exits", 0.35),
        ("dead end", 0.7),
        ("fragile nest", 0.8),
        ("eggs that hatch rocks", 0.7),
        ("mines", 0.5),
    ] {
        let level = accepted(&puzzling(name));
        let ladder = [(0.0, 300), (0.25, 300), (0.5, 300), (1.0, 20)].map(|(skill, games)| {
            simulate(&level, games, "0", |seed| SkilledBot::new(skill, seed))
        });
        let rates = ladder.each_ref().map(|rung| rung.win_rate);
        for (index, rung) in ladder.iter().enumerate() {
            let is_beaten =
                ladder[..index].iter().any(|lower| lower.win_rate_low > rung.win_rate_high);
            assert!(!is_beaten, "{name}: {rates:?}");
        }
        assert!(rates[2] >= rates[0] && rates[3] >= least, "{name}: {rates:?}");
    }
}
