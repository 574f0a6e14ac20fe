//! A casual player's habits: it notices only a few moves, and takes the best of those.

use super::bot::move_of;
use super::effects::Effects;
use super::least_squares::dot;
use super::lesson::Lesson;
use super::study::lesson_of;
use crate::engine::{Bitboard, Board, Context, Opening, Pos, Stream, on_board};
use crate::game::view::View;
use crate::wire::moves::Move;

const MOVES_NOTICED: usize = 3;
// How much likelier a move is to be noticed, against 1 for any.
const NEAR_THE_LAST_MOVE: u32 = 2;
const IN_THE_LOWER_HALF: u32 = 1;
const WITH_A_SPECIAL: u32 = 4;
/// The distance that counts as near the last move: rows plus columns.
const NEAR: i32 = 2;

#[derive(Clone, Default)]
pub struct Casual {
    last: Option<Pos>,
    /// What its choices have cost, in cells stepped.
    pub work: u64,
}

impl Casual {
    pub fn choose(&mut self, game: View<'_>, dice: &mut Stream) -> Option<Move> {
        let context = game.state.context(game.level.compiled());
        let lesson = lesson_of(game.level);
        let best =
            on_board!(&game.state.board, board => self.best_noticed(board, context, lesson, dice))?;
        move_of(best, dice)
    }

    fn best_noticed<B: Bitboard>(
        &mut self,
        board: &Board<B>,
        context: Context<'_>,
        lesson: &Lesson,
        dice: &mut Stream,
    ) -> Option<Opening> {
        let (effects, worths) =
            (Effects::on(&lesson.scene, board, context), lesson.worths(board, context));
        let mut amounts = vec![0.0; worths.len()];
        let mut unseen = Vec::new();
        board.swaps.for_each(|swap| unseen.push((Opening::Swap(swap), [swap.from, swap.to])));
        board.taps().for_each(|at| unseen.push((Opening::Tap(at), [at, at])));
        let mut best = None::<(f32, Opening, Pos)>;
        for _ in 0..MOVES_NOTICED {
            let chances = unseen.iter().map(|&(_, cells)| self.catches_the_eye(board, cells));
            let Some(noticed) = dice.weighted(chances) else { break };
            let (opening, [at, _]) = unseen.swap_remove(noticed);
            self.work += effects.measure(opening, &mut amounts);
            let worth = dot(&worths, &amounts);
            if best.is_none_or(|(most, ..)| worth > most) {
                best = Some((worth, opening, at));
            }
        }
        let (_, opening, at) = best?;
        self.last = Some(at);
        Some(opening)
    }

    fn catches_the_eye<B: Bitboard>(&self, board: &Board<B>, [from, to]: [Pos; 2]) -> u32 {
        let is_near = |last: Pos| (last.row - from.row).abs() + (last.col - from.col).abs() <= NEAR;
        1 + NEAR_THE_LAST_MOVE * u32::from(self.last.is_some_and(is_near))
            + IN_THE_LOWER_HALF * u32::from(2 * to.row >= board.size.rows.into())
            + WITH_A_SPECIAL * u32::from(board.specials().meets(B::of([from, to])))
    }
}
