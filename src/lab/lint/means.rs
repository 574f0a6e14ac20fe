//! What a level gives a player to meet its goals with. A server refuses what is proved here, so each
//! count is an upper bound, and whatever is in doubt is taken to be possible.

use crate::engine::{
    Bitboard, BlastKind, Board, Booster, Color, Counted, Effect, Entry, Goal, KindId, Level,
    Limits, Slot, Special, Stroke, Tile,
};
use crate::lab::reach::{Ways, stays};

/// An advice's code, and its detail.
type Fault = (&'static str, String);

const NO_END: u32 = u32::MAX;

pub struct Means<'a, B> {
    board: &'a Board<B>,
    level: &'a Level,
    /// The cells that never hold a tile that can move.
    closed: B,
    /// The entries that a game can come to use.
    entries: Vec<&'a Entry>,
    /// Whether the level's own colours keep coming, and not only those of tables.
    draws_its_colors: bool,
}

impl<'a, B: Bitboard> Means<'a, B> {
    pub fn of(board: &'a Board<B>, level: &'a Level, ways: &Ways<'_, B>) -> Self {
        let options = &level.options;
        let kinds = KindId::all().zip(&*options.kinds).filter(|&(id, _)| level.can_have(id));
        let mut drawn: Vec<_> = ways.spawners().into_iter().map(|(_, table)| table).collect();
        let mut entries = Vec::new();
        for reaction in kinds.flat_map(|(_, kind)| &kind.reactions) {
            match &reaction.effect {
                Effect::Put(entry) => entries.push(entry),
                Effect::Draw(table) => drawn.push(Some(*table)),
                _ => {}
            }
        }
        let tables = (0..)
            .zip(&options.tables)
            .filter(|(index, _)| drawn.contains(&Some(*index)))
            .map(|(_, table)| &table.entries);
        let can_come = |entry: &&Entry| entry.weight > 0 || entry.limits.least_on_board > 0;
        entries.extend(tables.clone().flatten().filter(can_come));

        let slot = |entry: &Entry| entry.kind().map(|kind| options.kinds[kind.index()].traits.slot);
        let has_a_tile = |entry: &Entry| matches!(slot(entry), None | Some(Slot::Cover));
        let always_there = |entry: &Entry| {
            entry.weight > 0 && entry.limits == Limits::NONE && entry.tile.color().is_some()
        };
        let draws_its_colors = drawn.contains(&None)
            || tables.clone().any(|table| !table.iter().any(always_there))
            || entries.iter().any(|entry| entry.tile == Tile::Undealt && has_a_tile(entry));
        Self { board, level, closed: ways.closed, entries, draws_its_colors }
    }

    pub fn fault_in(&self, goal: Goal) -> Option<Fault> {
        let impossible = |detail: String| Some(("goal_cannot_be_met", detail));
        if let Goal::Pieces(kind, count) | Goal::Layers(kind, count) = goal
            && let Some(obstacle) = self.obstacle_to(kind, count.is_none())
        {
            return impossible(obstacle);
        }
        let needed = match goal {
            Goal::Coat(_) => Some(1),
            _ => goal.count(),
        };
        let supply = self.supply(goal);
        if let Some(needed) = needed.filter(|&needed| supply < needed) {
            return impossible(format!("it takes {needed}, and the level makes only {supply}"));
        }
        // Beside another goal, it may mean "and leave none of those that come".
        let goals = &self.level.options.goals;
        let is_idle = supply == 0 || goals.iter().all(|&goal| self.is_met_at_start(goal));
        let detail = "the board starts with none, so it is met already; add some, or a count";
        (is_idle && self.is_met_at_start(goal)).then(|| ("goal_met_at_start", detail.into()))
    }

    /// Advises on a goal that needs more than there is at first, if only pieces that can break make more as time goes by.
    pub fn fragile_source_of(&self, goal: Goal) -> Option<String> {
        let options = &self.level.options;
        let is_a_thing = matches!(goal, Goal::Pieces(..) | Goal::Layers(..) | Goal::Drops(_));
        let needed = goal.count().filter(|&needed| is_a_thing && needed > self.at_start(goal))?;
        let brings = |entry: &Entry| goal.is_brought_by(entry);
        let mut source = None;
        for (id, kind) in
            KindId::all().zip(&*options.kinds).filter(|&(id, _)| self.level.can_have(id))
        {
            for reaction in kind.reactions.iter().filter(|it| options.put_by(it).iter().any(brings))
            {
                let is_spawned = options
                    .tables
                    .iter()
                    .flat_map(|it| &it.entries)
                    .any(|it| it.kind() == Some(id));
                if reaction.answers_harm() || kind.traits.lasts() || is_spawned {
                    return None;
                }
                source = Some(&kind.name);
            }
        }
        let is_drawn = options.tables.iter().flat_map(|table| &table.entries).any(brings);
        let source = source.filter(|_| !is_drawn)?;
        Some(format!(
            "it takes {needed}, and no more come once the last {source} is gone; add a source that lasts"
        ))
    }

    fn never_breaks(&self, kind: KindId) -> bool {
        self.level.options.kinds[kind.index()].traits.never_breaks()
    }

    fn is_met_at_start(&self, goal: Goal) -> bool {
        match goal {
            Goal::Pieces(_, None) | Goal::Layers(_, None) | Goal::Drops(None) => {
                self.at_start(goal) == 0
            }
            Goal::Coat(kind) => self.board.uncoated(kind).is_empty(),
            _ => false,
        }
    }

    /// How many of the pieces, layers or drops that a goal counts each game starts with.
    pub fn at_start(&self, goal: Goal) -> u32 {
        let (Goal::Pieces(kind, _) | Goal::Layers(kind, _) | Goal::Coat(kind)) = goal else {
            return self.board.drops().count();
        };
        let stack = self.board.pieces.as_ref().map(|pieces| pieces.stack(kind));
        let placed = stack.into_iter().flat_map(|stack| stack.pieces(stack.cells));
        let by_chance = self.level.scattered.iter().chain(&self.level.secrets).map(|it| it.piece);
        let all = placed.chain(by_chance.filter(|piece| piece.kind == kind));
        all.map(|piece| if let Goal::Layers(..) = goal { piece.layers.into() } else { 1 }).sum()
    }

    /// The most that a game can have of what a goal counts.
    pub fn supply(&self, goal: Goal) -> u32 {
        match goal {
            Goal::Score(_) => NO_END,
            Goal::Color(color, _) => {
                let most = self.with_what_comes(self.tiles_without_entries(color), goal);
                let is_copied = self.entries.iter().any(|entry| entry.relative.is_some());
                if is_copied && most > 0 { NO_END } else { most }
            }
            Goal::Special(fired, _) => {
                let most = self.specials(&|special| fired.includes(special));
                // A rainbow turns a whole colour into the special that it is combined with.
                let converts = !fired.includes(Special::Rainbow)
                    && self.specials(&|special| special == Special::Rainbow) > 0;
                if converts && most > 0 { NO_END } else { most }
            }
            Goal::Combination(kind, _) => {
                let of = |family| self.specials(&|special| special.family().name() == family);
                match kind.map(BlastKind::name).and_then(|name| name.split_once('_')) {
                    Some((one, other)) if one != other => of(one).min(of(other)),
                    Some((both, _)) => of(both) / 2,
                    None => self.specials(&|_| true) / 2,
                }
            }
            Goal::Pieces(kind, Some(_)) if self.never_breaks(kind) && self.level.can_have(kind) => {
                NO_END
            }
            _ => self.with_what_comes(self.at_start(goal), goal),
        }
    }

    fn specials(&self, wanted: &dyn Fn(Special) -> bool) -> u32 {
        let of_one = |special: Special| {
            if self.level.options.allowed.has(special.family()) {
                return NO_END;
            }
            let placed = self.board.among_pieces(|pieces| pieces.with_special(special)).count();
            let entries = self.entries.iter().filter(|entry| entry.makes() == Some(special));
            entries.map(|entry| times(entry)).fold(placed, u32::saturating_add)
        };
        let specials = Special::ALL.iter().copied().filter(|&special| wanted(special));
        specials.map(of_one).fold(0, u32::saturating_add)
    }

    fn with_what_comes(&self, at_start: u32, goal: Goal) -> u32 {
        let each = |entry: &Entry| match (goal, entry.piece) {
            (Goal::Layers(..), Some((_, layers))) => u32::from(layers.max(self.colors_of(entry))),
            _ => 1,
        };
        let entries = self.entries.iter().filter(|entry| goal.is_brought_by(entry));
        let totals = entries.map(|entry| times(entry).saturating_mul(each(entry)));
        totals.fold(at_start, u32::saturating_add)
    }

    fn colors_of(&self, entry: &Entry) -> u16 {
        let kinds = &self.level.options.kinds;
        entry.kind().map_or(0, |kind| kinds[kind.index()].traits.colors.count_ones() as u16)
    }

    /// The most tiles of a colour that can be dealt, scripted or drawn, tables aside.
    fn tiles_without_entries(&self, color: Color) -> u32 {
        let (board, options) = (self.board, &self.level.options);
        let is_its_own =
            options.weights.map_or(color.index() < options.colors, |weights| weights.of(color) > 0);
        if is_its_own && self.draws_its_colors {
            return NO_END;
        }
        let dealt =
            if self.level.dealing.has(color) { self.level.undealt(board) } else { B::EMPTY };
        let scripted = options.refills.iter().filter(|&&refill| refill == color).count() as u32;
        (dealt | board.colors.holding(color.index(), board.colored)).count() + scripted
    }

    fn has_blasts(&self) -> bool {
        let options = &self.level.options;
        self.specials(&|_| true) > 0
            || [Booster::Hammer, Booster::Row, Booster::Column]
                .iter()
                .any(|&booster| options.boosters[booster] > 0)
            || options.kinds.iter().any(|kind| kind.blasts())
    }

    fn ever_comes(&self, counted: Counted) -> bool {
        0 < self.supply(match counted {
            Counted::Tiles(color) => Goal::Color(color, 1),
            Counted::Pieces(kind) => Goal::Pieces(kind, None),
        })
    }

    /// Says why no piece of a kind can break or, with `every_one`, why at least one cannot.
    fn obstacle_to(&self, id: KindId, every_one: bool) -> Option<String> {
        let (board, options) = (self.board, &self.level.options);
        let (kind, pieces) = (&options.kinds[id.index()], board.pieces.as_ref()?);
        let traits = kind.traits;
        let changes_itself = traits.lasts() && !stays(kind, options);
        if traits.has_exits || (every_one && changes_itself) {
            return None;
        }
        let blasted = traits.hit_by.has(Stroke::Blast) && self.has_blasts();
        let is_struck = traits.hit_by.has(Stroke::Match) || traits.hit_by.has(Stroke::Beside);
        let stacks = || pieces.stacks.iter().zip(&*options.kinds);
        let stuck = match traits.slot {
            Slot::Buried => stacks()
                .filter(|(_, over)| over.traits.slot == Slot::Floor && stays(over, options))
                .fold(B::EMPTY, |cells, (stack, _)| cells | stack.cells),
            _ if !traits.can_be_hurt() => {
                return Some("nothing hurts this piece; choose what does".into());
            }
            _ if traits.endless && every_one => {
                return Some("an endless piece never goes; give the goal a count".into());
            }
            _ if kind.from_afar.iter().any(|way| self.ever_comes(way.counts)) => B::EMPTY,
            _ if traits.hit_by.is_empty() => {
                return Some(
                    "the level has none of what must be cleared to hurt this piece".into(),
                );
            }
            _ if every_one && !kind.reactions.is_empty() && (blasted || is_struck) => B::EMPTY,
            Slot::Floor if blasted => self.closed,
            _ if blasted => B::EMPTY,
            _ if !is_struck => {
                return Some(
                    "only a blast hits this piece, and the level has no specials or hammers".into(),
                );
            }
            _ if traits.color.is_some_and(|color| !self.ever_comes(Counted::Tiles(color))) => {
                return Some("no tile has the colour that hurts this piece".into());
            }
            _ if traits.falls || traits.swaps || !options.course.conveyors.is_empty() => B::EMPTY,
            // A rainbow strikes beside any tile that it takes, and a square needs no line of three.
            _ if self.has_blasts() => B::EMPTY,
            _ => {
                let open = board.cells - (self.closed & pieces.masks.bodies);
                let matchable = open.in_a_line_of_three();
                let reach = if traits.hit_by.has(Stroke::Beside) {
                    matchable.with_neighbours()
                } else {
                    matchable
                };
                board.cells - pieces.stack(id).whole(reach)
            }
        };
        let free = pieces.stack(id).whole(board.cells - stuck);
        let stuck = if traits.slot == Slot::Buried { stuck } else { stuck - free };
        let at = (board.cells_of(id) & stuck).first().filter(|_| every_one)?;
        Some(format!("nothing can reach the one at {at}"))
    }
}

/// How often an entry can be put.
fn times(entry: &Entry) -> u32 {
    if entry.limits.total == 0 { NO_END } else { entry.limits.total }
}
