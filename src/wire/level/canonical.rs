//! The one spelling of a level, which is what is hashed.

use super::fields::LevelJson;
use super::kind_parts::{
    Addition, Coat, Coats, HitBy, KindJson, Placement, ReactionJson, Way, WayJson, Whom, WithinJson,
};
use super::parts::{Conveyor, Deal, EndBonusJson, EntryJson, Link, SpawnerJson, TableJson};
use crate::engine::{
    CoatFrom, Color, Counted, Effect, Entry, Form, Gravity, Kind, KindId, Options, Piece, Pin, Pos,
    Reach, Reaction, Setup, Size, SpecialFamily, Stroke, Swap, Switch, Tile, Within, sort_by_rank,
};
use crate::wire::board::{PlacedSpecial, letters_of};
use crate::wire::boosters::Boosters;
use crate::wire::goal::GoalJson;
use crate::wire::json::given;
use crate::wire::notation::ARROWS;
use crate::wire::position::LevelPosition;
use crate::wire::rows::Rows;

fn list<T>(items: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    given(Some(Vec::from_iter(items)))
}

fn number(value: impl Into<i64>) -> Option<i64> {
    given(Some(value.into()))
}

fn flag(value: bool) -> Option<bool> {
    value.then_some(true)
}

fn positions(cells: &[Pos]) -> Vec<LevelPosition> {
    cells.iter().map(|&pos| pos.into()).collect()
}

pub(super) fn of(setup: &Setup<'_>) -> LevelJson {
    let Setup { options, size, .. } = *setup;
    let Options { course, kinds, tables, .. } = options;
    let table_name = |index: u8| tables[usize::from(index)].name.clone();
    let link = |&Swap { from, to }: &Swap| Link { from: from.into(), to: to.into() };
    let arrow = |&direction| {
        ARROWS.iter().find(|(_, known)| *known == direction).map(|&(arrow, _)| arrow as u8)
    };
    let in_shape = |(_, tile, _)| match tile {
        Tile::Colored(_) | Tile::Hole | Tile::Empty => tile.character() as u8,
        _ => Tile::Undealt.character() as u8,
    };
    let special = |(Pos { row, col }, _, kind): (_, _, Option<_>)| {
        Some(PlacedSpecial { row, col, kind: kind? })
    };
    let layers = |kind| grid(size, setup.pieces.iter().filter(|piece| piece.kind == kind));
    LevelJson {
        schema: None,
        meta: None,
        allow_specials: list(
            SpecialFamily::ALL.iter().copied().filter(|&family| options.allowed.has(family)),
        ),
        boosters: Boosters::unless_empty(options.boosters),
        colors: number(options.colors),
        cols: None,
        continues: number(options.continues),
        conveyors: list(course.conveyors.iter().map(|cells| Conveyor { cells: positions(cells) })),
        crates: layers(KindId::CRATE),
        deals: list(
            options
                .deals
                .iter()
                .map(|(table, cells)| Deal { cells: positions(cells), table: table_name(*table) }),
        ),
        directions: (!course.directions.is_empty()).then(|| {
            Rows::written(size, |out| out.extend(course.directions.iter().filter_map(arrow)))
        }),
        drops: list(
            setup.cells().filter(|&(_, tile, _)| tile == Tile::Drop).map(|(pos, ..)| pos.into()),
        ),
        end_bonus: options.end_bonus.map(|bonus| EndBonusJson {
            fire: flag(bonus.fire),
            points: number(bonus.points as i64),
        }),
        exits: list(positions(&course.exits)),
        goals: list(options.goals.iter().map(|&goal| GoalJson::of(goal, kinds))),
        gravity: Some(course.gravity).filter(|&gravity| gravity != Gravity::Through),
        holes_stop: flag(course.holes_stop),
        jelly: layers(KindId::JELLY),
        locks: layers(KindId::LOCK),
        move_limit: options.move_limit.map(i64::from),
        pace_ms: options.pace_ms.map(i64::from),
        pieces: list(
            KindId::all()
                .zip(&**kinds)
                .skip(Kind::BUILT_IN.len())
                .map(|(id, kind)| declaration(id, kind, setup)),
        ),
        play_to_limit: flag(options.play_to_limit),
        portals: list(course.portals.iter().map(link)),
        power_ups: flag(options.power_ups),
        refills: given(Some(options.refills.iter().map(|color| color.letter()).collect())),
        rows: None,
        rules: options.rules.has(Switch::CanonicalFormNamesRules).then_some(options.rules as i64),
        shape: Some(Rows::written(size, |out| out.extend(setup.cells().map(in_shape)))),
        spawners: list(course.spawners.iter().map(|spawner| SpawnerJson {
            col: spawner.at.col,
            first: flag(spawner.is_first),
            row: spawner.at.row,
            table: spawner.table.map(table_name),
        })),
        specials: list(setup.cells().filter_map(special)),
        stars: list(options.stars.iter().map(|&score| score as i64)),
        tables: list(tables.iter().map(|table| {
            let weighted =
                |one: &Entry| EntryJson { weight: Some(one.weight.into()), ..entry(one, kinds) };
            TableJson {
                entries: table.entries.iter().map(weighted).collect(),
                name: table.name.clone(),
            }
        })),
        time_limit: options.time_limit.map(i64::from),
        walls: list(course.walls.iter().map(link)),
        weights: options.weights.map(|weights| {
            weights.0[..options.colors.into()].iter().map(|&weight| weight.into()).collect()
        }),
    }
}

/// The layers of some pieces of one cell, unless there are none.
fn grid<'a>(size: Size, pieces: impl Iterator<Item = &'a Piece>) -> Option<Rows> {
    let mut pieces = pieces.peekable();
    pieces.peek()?;
    Some(Rows::written(size, |out| {
        out.resize(size.area(), b'0');
        pieces.for_each(|piece| out[size.index(piece.corner)] += piece.layers as u8);
    }))
}

fn declaration(id: KindId, kind: &Kind, setup: &Setup<'_>) -> KindJson {
    let (traits, options) = (kind.traits, setup.options);
    let own_countdown =
        |piece: &Piece| piece.countdown.filter(|&countdown| countdown != kind.countdown);
    let is_simple = |piece: &&Piece| {
        (piece.size == Size::ONE && own_countdown(piece).is_none())
            && piece.layers <= Piece::MAX_LAYERS_IN_A_GRID
    };
    let (simple, mut others): (Vec<&Piece>, Vec<&Piece>) =
        setup.pieces.iter().filter(|piece| piece.kind == id).partition(is_simple);
    sort_by_rank(&mut others, |piece| piece.corner.rank());
    let placement = |piece: &Piece| Placement {
        col: Some(piece.corner.col),
        cols: number(piece.size.cols),
        count: None,
        countdown: own_countdown(piece).map(i64::from),
        layers: number(piece.layers),
        row: Some(piece.corner.row),
        rows: number(piece.size.rows),
        within: None,
    };
    let by_chance = setup.scatters.iter().filter(|it| it.piece.kind == id).map(|scatter| {
        let within = match &scatter.within {
            Within::Anywhere => None,
            Within::Floor(floor) => Some(WithinJson::Short(name_of(*floor, &options.kinds))),
            Within::Cells(cells) => Some(WithinJson::Long(positions(cells))),
        };
        Placement {
            col: None,
            row: None,
            count: number(scatter.count),
            within,
            ..placement(&scatter.piece)
        }
    });
    let written_as = |form| kind.reactions.iter().filter(move |reaction| reaction.form == form);
    let pins = [(Pin::Swap, traits.pins_swap), (Pin::Fall, traits.pins_fall)];
    KindJson {
        at: list(others.into_iter().map(placement).chain(by_chance)),
        coats: traits.coats.then_some(match traits.coats_from {
            CoatFrom::Start => Coats::Short(true),
            from => Coats::Long(Coat { from }),
        }),
        color: traits.color.map(|color| color.letter().into()),
        colors: letters_of(traits.colors),
        countdown: number(kind.countdown),
        emits: written_as(Form::Emits).next().map(|emits| EntryJson {
            on: Some(emits.on),
            every: number(emits.every),
            count: number(emits.count),
            to: Some(emits.to),
            ..put(emits.effect, options).unwrap_or_default()
        }),
        endless: flag(traits.endless),
        exits: list(positions(&kind.exits)),
        falls: flag(traits.falls && !traits.is_mark),
        hides: flag(traits.hides),
        hit_by: list(ways(kind, &options.kinds)).filter(|_| !traits.is_mark),
        layers: grid(setup.size, simple.into_iter()),
        leaves: written_as(Form::Leaves).next().and_then(|leaves| match leaves.effect {
            Effect::Blast(blast) => Some(EntryJson { blast: Some(blast), ..EntryJson::default() }),
            effect => put(effect, options),
        }),
        name: kind.name.to_string(),
        passes: flag(traits.passes),
        path: list(positions(&kind.path)),
        pins: list(pins.into_iter().filter_map(|(pin, is_set)| is_set.then_some(pin))),
        reactions: list(written_as(Form::Long).map(|long| reaction(long, options))),
        shields: traits.is_mark.then_some(false),
        slot: traits.slot,
        spreads: flag(traits.spreads),
        stops_blasts: flag(traits.stops_blasts),
        swaps: flag(traits.swaps && !traits.is_mark),
    }
}

fn name_of(kind: KindId, kinds: &[Kind]) -> String {
    kinds[kind.index()].name.to_string()
}

fn ways(kind: &Kind, kinds: &[Kind]) -> Vec<HitBy> {
    let mut ways = Vec::new();
    let in_color = |by, color: Color| WayJson {
        by,
        color: Some(color.letter().into()),
        piece: None,
        to: None,
    };
    for (&stroke, &by) in Stroke::ALL.iter().zip(Way::ALL) {
        match kind.traits.bound[stroke as usize] {
            0 => ways.extend(kind.traits.hit_by.has(stroke).then_some(HitBy::Short(by))),
            bound => {
                ways.extend(Color::all_in(bound).map(|color| HitBy::Long(in_color(by, color))))
            }
        }
    }
    for way in &kind.from_afar {
        let (by, to) = (Way::Cleared, way.hurts_one.then_some(Whom::One));
        ways.push(HitBy::Long(match way.counts {
            Counted::Tiles(color) => WayJson { to, ..in_color(by, color) },
            Counted::Pieces(id) => WayJson { by, color: None, piece: Some(name_of(id, kinds)), to },
        }));
    }
    ways
}

fn reaction(
    &Reaction { on, every, effect, to, count, .. }: &Reaction,
    options: &Options,
) -> ReactionJson {
    let (mut add, mut blast, mut step) = (None, None, None);
    match effect {
        Effect::Add { moves, points } => {
            add = Some(Addition { moves: number(moves), points: number(points) })
        }
        Effect::Blast(kind) => blast = Some(kind),
        Effect::Step(heading) => step = Some(heading),
        Effect::Put(_) | Effect::Draw(_) => {}
    }
    let [count, every] =
        [count.into(), every.into()].map(|number| Some(number).filter(|&it| it > 1));
    let (put, to) = (put(effect, options), Some(to).filter(|&to| to != Reach::Own));
    ReactionJson { add, blast, count, every, on, put, step, to }
}

/// What an effect puts, if it does.
fn put(effect: Effect, options: &Options) -> Option<EntryJson> {
    match effect {
        Effect::Draw(table) => {
            let table = Some(options.tables[usize::from(table)].name.clone());
            Some(EntryJson { table, ..EntryJson::default() })
        }
        Effect::Put(one) => Some(match entry(&one, &options.kinds) {
            // An entry with no field at all would be read as absent.
            json @ EntryJson { tile: None, special: None, piece: None, .. } => {
                EntryJson { tile: Some("#".into()), ..json }
            }
            json => json,
        }),
        _ => None,
    }
}

fn entry(
    &Entry { tile, relative, special, piece, limits, .. }: &Entry,
    kinds: &[Kind],
) -> EntryJson {
    let fixed = (tile != Tile::Undealt).then(|| tile.character().into());
    EntryJson {
        every: number(limits.every),
        first: number(limits.first),
        layers: piece.map(|(_, layers)| layers.into()),
        least_on_board: number(limits.least_on_board),
        most_on_board: number(limits.most_on_board),
        once_in: number(limits.once_in),
        piece: piece.map(|(kind, _)| name_of(kind, kinds)),
        special,
        tile: fixed.or(relative.map(|relative| relative.name().into())),
        total: number(limits.total),
        ..EntryJson::default()
    }
}
