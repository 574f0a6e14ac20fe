//! The one spelling of a level, which is what is hashed.

use super::fields::LevelJson;
use super::parts::{
    Conveyor, Deal, EndBonusJson, EntryJson, KindJson, Link, Placement, Spawner, TableJson,
};
use crate::engine::sort_by_rank;
use crate::engine::{
    Entry, Gravity, Kind, KindId, Leaves, Options, Piece, Pos, Rules, Setup, Size, SpecialFamily,
    Stroke, Swap, Tile,
};
use crate::wire::board::PlacedSpecial;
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
        rules: (options.rules != Rules::One).then_some(options.rules as i64),
        shape: Some(Rows::written(size, |out| out.extend(setup.cells().map(in_shape)))),
        spawners: list(course.spawners.iter().map(|&(Pos { row, col }, table)| Spawner {
            col,
            row,
            table: table.map(table_name),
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

/// Nothing, if there are no pieces.
fn grid<'a>(size: Size, pieces: impl Iterator<Item = &'a Piece>) -> Option<Rows> {
    let mut pieces = pieces.peekable();
    pieces.peek()?;
    Some(Rows::written(size, |out| {
        out.resize(size.area(), b'0');
        pieces.for_each(|piece| out[size.index(piece.corner)] += piece.layers);
    }))
}

fn declaration(id: KindId, kind: &Kind, setup: &Setup<'_>) -> KindJson {
    let (traits, kinds) = (kind.traits, &*setup.options.kinds);
    let own_countdown =
        |piece: &Piece| piece.countdown.filter(|&countdown| countdown != kind.countdown);
    let (simple, mut others): (Vec<&Piece>, Vec<&Piece>) =
        (setup.pieces.iter().filter(|piece| piece.kind == id))
            .partition(|piece| piece.size == Size::ONE && own_countdown(piece).is_none());
    sort_by_rank(&mut others, |piece| piece.corner.rank());
    // An entry with no field at all would be read as absent.
    let alone = |one: &Entry| match entry(one, kinds) {
        json @ EntryJson { tile: None, special: None, piece: None, .. } => {
            EntryJson { tile: Some("#".into()), ..json }
        }
        json => json,
    };
    KindJson {
        at: list(others.into_iter().map(|piece| Placement {
            col: piece.corner.col,
            cols: number(piece.size.cols),
            countdown: own_countdown(piece).map(i64::from),
            layers: number(piece.layers),
            row: piece.corner.row,
            rows: number(piece.size.rows),
        })),
        coats: flag(traits.coats),
        color: traits.color.map(|color| color.letter().into()),
        countdown: number(kind.countdown),
        emits: kind.emits.map(|emits| EntryJson {
            on: Some(emits.on),
            every: number(emits.every),
            count: number(emits.count),
            to: Some(emits.to),
            ..alone(&emits.entry)
        }),
        endless: flag(traits.endless),
        falls: flag(traits.falls),
        hides: flag(traits.hides),
        hit_by: list(Stroke::ALL.iter().copied().filter(|&stroke| traits.hit_by.has(stroke))),
        layers: grid(setup.size, simple.into_iter()),
        leaves: kind.leaves.map(|leaves| match leaves {
            Leaves::Entry(left) => alone(&left),
            Leaves::Blast(blast) => EntryJson { blast: Some(blast), ..EntryJson::default() },
        }),
        name: kind.name.to_string(),
        slot: traits.slot,
        spreads: flag(traits.spreads),
        stops_blasts: flag(traits.stops_blasts),
        swaps: flag(traits.swaps),
    }
}

fn entry(&Entry { tile, special, piece, limits, .. }: &Entry, kinds: &[Kind]) -> EntryJson {
    EntryJson {
        every: number(limits.every),
        layers: piece.map(|(_, layers)| layers.into()),
        least_on_board: number(limits.least_on_board),
        most_on_board: number(limits.most_on_board),
        piece: piece.map(|(kind, _)| kinds[kind.index()].name.to_string()),
        special,
        tile: (tile != Tile::Undealt).then(|| tile.character().into()),
        total: number(limits.total),
        ..EntryJson::default()
    }
}
