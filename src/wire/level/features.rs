//! Which rules a level needs, and for what.

use crate::engine::{Goal, Gravity, KindId, Options, Rules};
use crate::wire::json::given;
use crate::wire::{Code, Error, Reason};

type IsUsed = fn(&Options) -> bool;

/// All that rules 1 lacks, each under the field that turns it on.
const FEATURES: [(&str, IsUsed); 18] = [
    ("boosters", |level| level.boosters.needs_rules_2()),
    ("conveyors", |level| !level.course.conveyors.is_empty()),
    ("deals", |level| !level.deals.is_empty()),
    ("directions", |level| !level.course.directions.is_empty()),
    ("end_bonus", |level| level.end_bonus.is_some()),
    ("exits", |level| !level.course.exits.is_empty()),
    ("goals", |level| !level.goals.iter().all(is_of_rules_1)),
    ("gravity", |level| level.course.gravity != Gravity::Through),
    ("holes_stop", |level| level.course.holes_stop),
    ("pace_ms", |level| level.pace_ms.is_some()),
    ("pieces", |level| !level.declared().is_empty()),
    ("portals", |level| !level.course.portals.is_empty()),
    ("power_ups", |level| level.power_ups),
    ("spawners", |level| !level.course.spawners.is_empty()),
    ("tables", |level| !level.tables.is_empty()),
    ("time_limit", |level| level.time_limit.is_some()),
    ("walls", |level| !level.course.walls.is_empty()),
    ("weights", |level| level.weights.is_some()),
];

fn is_of_rules_1(goal: &Goal) -> bool {
    matches!(
        goal,
        Goal::Score(_)
            | Goal::Color(..)
            | Goal::Pieces(KindId::JELLY | KindId::CRATE, None)
            | Goal::Drops(None)
    )
}

pub(super) fn used_by(options: &Options) -> impl Iterator<Item = &'static str> {
    FEATURES.iter().filter(|(_, is_used)| is_used(options)).map(|&(name, _)| name)
}

/// The version that was asked for, if any.
pub fn check_rules(rules: Option<i64>) -> Result<Option<Rules>, Error> {
    match given(rules) {
        None => Ok(None),
        Some(1) => Ok(Some(Rules::One)),
        Some(2) => Ok(Some(Rules::Two)),
        Some(other) => {
            let detail = format!(
                "this release knows rules 1 and 2, not {other}; send a version that it knows"
            );
            Err(Error {
                names_the_unknown: true,
                ..Error::new(Code::UnknownRules, detail)
                    .because(Reason::UnknownName)
                    .in_field("rules")
            })
        }
    }
}

pub(super) fn choose_rules(
    asked: Option<Rules>,
    options: &Options,
    has_empty_cells: bool,
) -> Result<Rules, Error> {
    match (asked, used_by(options).next().or(has_empty_cells.then_some("shape"))) {
        (Some(Rules::One), Some(field)) => Err(Reason::NeedsLaterRules.of_field(
            field,
            "has something that only rules 2 has; leave rules out, or set it to 2",
        )),
        (_, Some(_)) => Ok(Rules::Two),
        (asked, None) => Ok(asked.unwrap_or(Rules::One)),
    }
}
