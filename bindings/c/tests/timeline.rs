//! Applies timelines as a renderer does, on seeded levels that mix every field, and on the examples.

#![allow(dead_code)]

#[path = "../src/failure.rs"]
mod failure;
#[path = "../src/json.rs"]
mod json;
mod support;
#[path = "../src/timeline/mod.rs"]
mod timeline;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fastrand::Rng;
use match3::{Game, Level, Move, Pos, Snapshot};
use serde_json::{Value, json};

use support::engine::list;
use support::twin;

/// What a renderer has drawn, and all that it has been told.
#[derive(Clone, Default)]
struct Screen {
    things: BTreeMap<u64, Value>,
    used_ids: BTreeSet<u64>,
    /// The thing in each slot of each cell.
    taken: BTreeMap<(String, (i64, i64)), u64>,
    cells: BTreeSet<(i64, i64)>,
    seen: BTreeSet<String>,
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn cell(at: &Value) -> (i64, i64) {
    (number(&at["row"]), number(&at["col"]))
}

impl Screen {
    fn of(scene: &Value) -> Self {
        let things: BTreeMap<_, _> = list(&scene["things"])
            .iter()
            .map(|it| (number(&it["id"]) as u64, it.clone()))
            .collect();
        let ids = BTreeSet::from_iter(things.keys().copied());
        let cells = list(&scene["cells"]).iter().map(|ground| cell(&ground["at"])).collect();
        let mut screen = Self { used_ids: ids.clone(), things, cells, ..Self::default() };
        screen.check_room(&ids);
        screen
    }

    /// Each event takes effect when it ends.
    fn apply(&mut self, timeline: &Value) {
        let (events, scene) = (list(&timeline["events"]), &timeline["scene"]);
        let end = |event: &Value| number(&event["time"]) + number(&event["duration"]);
        assert!(events.is_sorted_by_key(|event| number(&event["time"])));
        assert_eq!(events.iter().map(end).max().unwrap_or(0), timeline["duration"]);
        let mut free_at = BTreeMap::new();
        for event in
            events.iter().filter(|event| event["type"] != "fire" && event["type"] != "score")
        {
            let before = free_at.insert(number(&event["id"]), end(event)).unwrap_or(0);
            assert!(before <= number(&event["time"]), "{event} overlaps another of its thing's");
        }
        let mut by_end = Vec::from_iter(events);
        by_end.sort_by_cached_key(|event| end(event));
        for together in by_end.chunk_by(|first, second| end(first) == end(second)) {
            together.iter().for_each(|event| self.take(event, events, scene));
            let moved = together.iter().filter_map(|event| event["id"].as_u64());
            self.check_room(&moved.collect());
        }
        assert_eq!(self.things, Self::of(scene).things);
    }

    fn take(&mut self, event: &Value, all: &[Value], scene: &Value) {
        let (kind, id) = (event["type"].as_str().unwrap(), event["id"].as_u64().unwrap_or(0));
        let detail = event["how"].as_str().or(event["cause"].as_str()).unwrap_or("");
        self.seen.insert(format!("{kind}:{detail}"));
        match kind {
            "appear" => {
                assert!(self.used_ids.insert(id), "{event} reuses an id");
                assert!(detail != "spawn" || event["from"].is_object(), "{event}");
                self.things.insert(id, event["thing"].clone());
            }
            "move" => {
                let at = &mut self.things.get_mut(&id).unwrap()["at"];
                assert_eq!(*at, event["from"]);
                *at = event["to"].clone();
                let ((row, col), to) = (cell(&event["from"]), cell(&event["to"]));
                let on_belt = |belt: &Value| list(&belt["cells"]).iter().any(|at| cell(at) == to);
                let holds = match detail {
                    "slide" => {
                        scene["gravity"] == "slide"
                            && (row.abs_diff(to.0), col.abs_diff(to.1)) == (1, 1)
                    }
                    "belt" => list(&scene["conveyors"]).iter().any(on_belt),
                    "portal" => !list(&scene["portals"]).is_empty(),
                    _ => true,
                };
                assert!(holds, "{event}");
            }
            "hit" | "transform" => assert_eq!(
                self.things.insert(id, event["thing"].clone()).unwrap()["at"],
                event["thing"]["at"]
            ),
            "burst" | "collect" => {
                assert_eq!(self.things.remove(&id).as_ref(), Some(&event["thing"]))
            }
            "fire" if detail == "blast" => {
                let parent = all.iter().find(|other| other["blast"] == event["by"]).unwrap();
                assert!(
                    list(&parent["cells"]).contains(&event["at"])
                        && number(&parent["time"]) <= number(&event["time"])
                );
            }
            _ => assert!(kind == "fire" || kind == "score", "{event}"),
        }
    }

    /// Moves these things to their new cells, all at once.
    fn check_room(&mut self, moved: &BTreeSet<u64>) {
        self.taken.retain(|_, id| !moved.contains(id));
        for (&id, thing) in moved.iter().filter_map(|id| self.things.get_key_value(id)) {
            let layer = thing["slot"].as_str().unwrap().replace("body", "tile");
            for at in cells_of(thing) {
                let other = self.taken.insert((layer.clone(), at), id);
                assert!(self.cells.contains(&at) && other.is_none(), "{thing} has no room");
            }
        }
    }

    /// Compares with the board's own JSON, of which a timeline reads nothing.
    fn assert_shows(&self, game: &Game) {
        let letter = |name: &Value| {
            let names = ["red", "green", "blue", "yellow", "purple", "orange", "white", "brown"];
            twin::COLORS[names.iter().position(|known| name == known).unwrap()]
        };
        let wanted = json!(game.board());
        let (mut drawn, mut specials, mut pieces) = (wanted.clone(), Vec::new(), Vec::new());
        for grid in ["tiles", "jelly", "locks", "crates"] {
            for row in drawn.get_mut(grid).and_then(Value::as_array_mut).into_iter().flatten() {
                let blank = if grid == "tiles" { "_" } else { "0" };
                let is_used = |sign| !"._0".contains(sign);
                *row = row.as_str().unwrap().replace(is_used, blank).into();
            }
        }
        let mut put = |grid: &str, (row, col): (i64, i64), sign: char| {
            let mut signs = Vec::from_iter(drawn[grid][row as usize].as_str().unwrap().chars());
            signs[col as usize] = sign;
            drawn[grid][row as usize] = String::from_iter(signs).into();
        };
        for thing in self.things.values() {
            let (at, name) = (cell(&thing["at"]), thing["name"].as_str().unwrap());
            let layers = char::from_digit(thing["layers"].as_u64().unwrap_or(0) as u32, 10);
            match (thing["slot"].as_str().unwrap(), name) {
                ("tile", "tile") => put("tiles", at, letter(&thing["color"])),
                ("tile", "drop") => put("tiles", at, '@'),
                ("tile", _) => {
                    put("tiles", at, if thing["special"] == "rainbow" { '*' } else { '!' })
                }
                (_, "jelly") => put("jelly", at, layers.unwrap()),
                (_, "lock") => put("locks", at, layers.unwrap()),
                (_, "crate") => _ = (put("crates", at, layers.unwrap()), put("tiles", at, '=')),
                (slot, _) => {
                    let mut piece = thing.as_object().unwrap().clone();
                    piece.retain(|field, _| field != "id" && field != "at");
                    piece.extend([("row".into(), at.0.into()), ("col".into(), at.1.into())]);
                    if let Some(colors) = piece.get_mut("colors") {
                        *colors = list(colors).iter().map(|it| letter(it).to_string()).collect();
                    }
                    pieces.push(Value::from(piece));
                    cells_of(thing).filter(|_| slot == "body").for_each(|at| put("tiles", at, '&'));
                }
            }
            if thing["special"].is_string() {
                specials.push(json!({"row": at.0, "col": at.1, "kind": thing["special"]}));
            }
        }
        for grid in ["tiles", "jelly", "locks", "crates"] {
            assert_eq!(drawn[grid], wanted[grid]);
        }
        let sorted = |all: &[Value]| BTreeSet::from_iter(all.iter().map(Value::to_string));
        assert_eq!(sorted(&specials), sorted(list(&wanted["specials"])));
        assert_eq!(sorted(&pieces), sorted(list(&wanted["pieces"])));
    }
}

fn cells_of(thing: &Value) -> impl Iterator<Item = (i64, i64)> {
    let (top, left) = cell(&thing["at"]);
    let [rows, cols] = ["rows", "cols"].map(|side| thing[side].as_i64().unwrap_or(1));
    (top..top + rows).flat_map(move |row| (left..left + cols).map(move |col| (row, col)))
}

/// As a session makes it: from the game's JSON, with no seed.
fn scene_of(game: &Game) -> Value {
    let snapshot = Snapshot::from_json(game.view().level(), game.to_json()).unwrap();
    json!(timeline::Scene::of(snapshot.view()).ok().unwrap())
}

fn parse(text: String) -> Value {
    serde_json::from_str(&text).unwrap()
}

fn any_move(rng: &mut Rng, game: &Game) -> Option<Move> {
    let at =
        Pos::new(rng.i32(0..game.board().rows() as i32), rng.i32(0..game.board().cols() as i32));
    let grant = json!({"kind": "grant", "grant_id": "gift", "specials": ["bomb", "rainbow"], "boosters": {"hammer": 2, "row": 2, "shuffle": 2}});
    match rng.u32(..14) {
        0 | 1 => Move::from_json(grant.to_string()).ok(),
        2 => Some(Move::hammer(at)),
        3 => Some(Move::row(at)),
        4 => Some(Move::shuffle()),
        _ => rng.choice(game.view().moves()),
    }
}

/// Plays a game, and gives the kinds of event that it had.
fn play(rng: &mut Rng, level: &Level, moves: usize) -> BTreeSet<String> {
    let mut game = Game::new(level, &rng.u64(..).to_string()).unwrap();
    let mut scene = scene_of(&game);
    let mut screen = Screen::of(&scene);
    screen.assert_shows(&game);
    for _ in 0..moves {
        let Some((played, Ok(preview))) =
            any_move(rng, &game).map(|it| (it.clone(), game.preview(it)))
        else {
            continue;
        };
        let mut request =
            json!({"scene": scene, "move": played, "preview": parse(preview.to_json())});
        let ask = |request: &Value| {
            let read =
                json::parse(&request.to_string()).unwrap_or_else(|it| panic!("{}", it.detail));
            json!(timeline::timeline(read))
        };
        let mut predicted = screen.clone();
        predicted.apply(&ask(&request));
        request["target"] = scene.clone();
        let mut refused = predicted.clone();
        refused.apply(&ask(&request));
        refused.assert_shows(&game);

        let Ok(turn) = game.play(played) else { continue };
        let turns = json!([parse(turn.to_json())]);
        let context = Context(format!("{}\n{turns}", level.to_json()));
        let whole = ask(&json!({"scene": scene, "turns": turns}));
        screen.apply(&whole);
        screen.assert_shows(&game);
        (request["turns"], request["target"]) = (turns, scene_of(&game));
        let rest = ask(&request);
        predicted.apply(&rest);
        predicted.assert_shows(&game);
        // Only a secret can make a turn begin otherwise than its preview, and so need new ids.
        assert!(!preview.is_settled() || rest["scene"] == whole["scene"]);
        drop(context);
        scene = whole["scene"].clone();
    }
    screen.seen
}

/// Names the level and the turn of a failure.
struct Context(String);

impl Drop for Context {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.0);
        }
    }
}

#[test]
fn events_give_the_turns_board_with_fresh_ids_and_no_shared_cell() {
    let (mut rng, mut seen, mut games) = (Rng::with_seed(24), BTreeSet::new(), 0);
    while games < 200 {
        let rules = if games % 4 == 0 { 2 } else { 3 };
        if let Ok(level) = Level::from_json(support::mixed::any(&mut rng, rules).to_string()) {
            seen.extend(play(&mut rng, &level, 6));
            games += 1;
        }
    }
    let wanted = "appear:spawn appear:match appear:placed appear:revealed move:swap move:fall move:slide move:portal move:belt \
        move:walk move:shuffle hit: transform: collect: score: burst:match burst:blast burst:hit burst:replaced fire:match \
        fire:blast fire:swap fire:tap fire:booster fire:piece fire:bonus";
    assert_eq!(seen, wanted.split_whitespace().map(String::from).collect());
}

#[test]
fn they_do_on_every_example_level_and_under_rules_1() {
    let mut rng = Rng::with_seed(1);
    let files = fs::read_dir("../../examples/levels").unwrap().map(|file| file.unwrap().path());
    let mut levels = Vec::from_iter(
        BTreeSet::from_iter(files)
            .iter()
            .map(|path| Level::from_json(fs::read(path).unwrap()).unwrap()),
    );
    let golden = fs::read_to_string("../../tests/data/golden/mechanics.jsonl").unwrap();
    levels.extend(
        golden
            .lines()
            .step_by(3)
            .map(|line| match3::Record::from_json(line).unwrap().level().clone()),
    );
    let played =
        levels.iter().filter(|level| play(&mut rng, level, 5).contains("move:swap")).count();
    assert!(played > 25, "{played}");
}
