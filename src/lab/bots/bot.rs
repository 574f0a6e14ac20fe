//! The `Bot` trait, the random bot, and what all bots share.

use crate::engine::{Bitboard, Damage, Level, Opening, State, Stream, Swap, on_board};
use crate::game::view::View;
use crate::wire::moves::Move;

/// A player. It sees what a person would, and never the game's stream.
///
/// ```
/// use match3::{Bot, Level, Move, View, simulate};
///
/// struct Lowest;
///
/// impl Bot for Lowest {
///     fn choose(&mut self, game: View<'_>) -> Option<Move> {
///         game.hints().into_iter().max_by_key(|swap| swap.to.row).map(Move::from)
///     }
/// }
///
/// let summary = simulate(&Level::from_json(r#"{"move_limit": 5}"#)?, 10, "0", |_| Lowest);
/// assert_eq!(summary.turns, 50);
/// # Ok::<(), match3::Error>(())
/// ```
pub trait Bot {
    /// Chooses the next move. `None`, or a move that is refused, gives the game up.
    fn choose(&mut self, game: View<'_>) -> Option<Move>;
}

/// Plays any legal swap or tap. [`simulate`](crate::simulate) has an example.
#[derive(Clone)]
pub struct RandomBot(Stream);

impl RandomBot {
    /// `seed` is for the bot's own dice.
    pub fn new(seed: &str) -> Self {
        Self(Stream::new(seed))
    }
}

impl Bot for RandomBot {
    #[inline]
    fn choose(&mut self, game: View<'_>) -> Option<Move> {
        on_board!(&game.state.board, board => {
            let (swaps, taps) = (board.swaps.count(), board.taps());
            let moves = swaps + if taps.is_empty() { 0 } else { taps.count() };
            let index = (moves > 0).then(|| self.0.draw(moves))?;
            match index.checked_sub(swaps) {
                None => board.swaps.nth(index).map(|swap| either_way(swap, &mut self.0)),
                Some(index) => taps.nth(index).map(Move::tap),
            }
        })
    }
}

/// Drags a swap in a random direction. A combination centres on `to`, so a fixed direction would
/// favour one side of the board.
#[inline]
fn either_way(swap: Swap, dice: &mut Stream) -> Move {
    if dice.draw(2) == 1 { Swap { from: swap.to, to: swap.from } } else { swap }.into()
}

/// The move that makes a swap or a tap. Bots use no other opening.
#[inline]
pub fn move_of(opening: Opening, dice: &mut Stream) -> Option<Move> {
    match opening {
        Opening::Swap(swap) => Some(either_way(swap, dice)),
        Opening::Tap(at) => Some(Move::tap(at)),
        Opening::Booster(..) | Opening::Finale => None,
    }
}

/// What it cost to work out a move's first step, in cells stepped.
#[inline]
pub(super) fn work_of_a_look<B: Bitboard>(damage: &Damage<B>) -> u64 {
    u64::from(B::SIDE).pow(2) + damage.work()
}

/// Plays a legal move as if there were no move limit. Returns how many moves its pieces gave.
pub(super) fn play_freely(state: &mut State, level: &Level, played: &Move) -> u32 {
    state.moves_left = Some(2);
    state.play(level, &played.0, None).expect("our bots' moves are legal");
    state.moves_left.map_or(0, |left| left.saturating_sub(1))
}
