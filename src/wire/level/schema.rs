//! A level's JSON Schema, with which a text editor completes and checks a level.
//!
//! It is the API's own schema of a level, with the names that each field takes. The API leaves those lists open, so
//! that a generated client survives a later release; a level's file is checked against one release.

use serde_json::{Value, json};
use utoipa::{PartialSchema, ToSchema};

use super::fields::LevelJson;
use super::kind_parts::{Way, Whom};
use crate::engine::{
    BlastKind, CoatFrom, Gravity, Heading, Pin, Reach, Rules, Slot, Special, SpecialFamily, Stroke,
    Trigger,
};
use crate::wire::goal::GoalKind;

pub fn level_schema() -> Value {
    let mut parts = Vec::new();
    LevelJson::schemas(&mut parts);
    let mut schema = json!(LevelJson::schema());
    schema["$defs"] = parts.into_iter().map(|(name, part)| (name, json!(part))).collect();
    let text = schema.to_string().replace("#/components/schemas/", "#/$defs/");
    let mut schema: Value = serde_json::from_str(&text).expect("it was JSON a moment ago");

    let blasts = BlastKind::OF_PIECES.map(BlastKind::name);
    let names: [(&str, &[&str]); 19] = [
        ("/properties/allow_specials/items", SpecialFamily::NAMES),
        ("/properties/gravity", Gravity::NAMES),
        ("/$defs/Coat/properties/from", CoatFrom::NAMES),
        ("/$defs/Entry/properties/blast", &blasts),
        ("/$defs/Entry/properties/on", &[Trigger::Hit.name(), Trigger::Move.name()]),
        ("/$defs/Entry/properties/special", Special::NAMES),
        ("/$defs/Entry/properties/to", &[Reach::Beside.name(), Reach::Anywhere.name()]),
        ("/$defs/Goal/properties/kind", GoalKind::NAMES),
        (
            "/$defs/Goal/properties/special",
            &[&[SpecialFamily::Line.name()], Special::NAMES].concat(),
        ),
        ("/$defs/HitBy/oneOf/0", Stroke::NAMES),
        ("/$defs/PieceKind/properties/pins/items", Pin::NAMES),
        ("/$defs/PieceKind/properties/slot", Slot::NAMES),
        ("/$defs/PlacedSpecial/properties/kind", Special::NAMES),
        ("/$defs/Reaction/properties/blast", &blasts),
        ("/$defs/Reaction/properties/on", Trigger::NAMES),
        ("/$defs/Reaction/properties/step", Heading::NAMES),
        ("/$defs/Reaction/properties/to", Reach::NAMES),
        ("/$defs/Way/properties/by", Way::NAMES),
        ("/$defs/Way/properties/to", Whom::NAMES),
    ];
    let mut set = |field: &str, key: &str, value| {
        schema.pointer_mut(field).expect("the level has this field")[key] = value;
    };
    for (field, names) in names {
        set(field, "enum", json!(names));
    }
    for grid in ["crates", "directions", "jelly", "locks", "shape"] {
        set(&format!("/properties/{grid}"), "type", json!(["array", "string", "null"]));
    }
    set("/$defs/PieceKind/properties/layers", "type", json!(["array", "string", "null"]));
    set("/properties/rules", "enum", json!(Rules::ALL.map(|rules| rules as u8)));
    let text = |about| json!({"type": "string", "description": about});
    let meta = json!({
        "title": text("The level's name, as a player sees it."),
        "notes": text("For its designers."),
        "win_rate": {"type": "number", "minimum": 0, "maximum": 1, "description": "The share of games that should be won."},
        "help": {"type": "object", "additionalProperties": text("How to clear the piece of this name.")},
    });
    set("/properties/meta", "properties", meta);
    set("", "$schema", json!("https://json-schema.org/draft/2020-12/schema"));
    set("", "title", json!("A match3 level"));
    schema
}
