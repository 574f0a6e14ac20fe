//! Finding a star that no game earns.

use super::Advice;
use crate::engine::{Level, State, Status, Stream};
use crate::lab::bots::{Lesson, move_of};

/// A star is out of reach if none of so many games earns it, and no more than one in `SELDOM` scores half of it.
const GAMES: usize = 200;
const SELDOM: usize = 20;
/// What they may cost, in cells stepped. If fewer than `LEAST_GAMES` fit, they show too little.
const MOST_WORK: u64 = 1 << 26;
const LEAST_GAMES: usize = 30;

/// The bot goes for tiles, pieces and specials, and ignores the goals, as a player who wants points would.
pub fn advice_on(level: &Level) -> Option<Advice> {
    let stars = &level.options.stars;
    let top = *stars.last()?;
    let (lesson, mut dice) = (Lesson::untaught(level), Stream::new("lint/dice"));
    let (mut scores, mut work, mut near) = (Vec::new(), 0, 0);
    'games: while scores.len() < GAMES {
        let mut state = State::deal(level, &format!("lint/{}", scores.len()));
        while state.status == Status::Playing {
            let (opening, cost) = lesson.best(level, &state, &mut dice);
            state.play(level, &move_of(opening?, &mut dice)?.0, None).ok()?;
            work += cost;
            if state.score() >= top {
                return None;
            } else if work + state.work() > MOST_WORK {
                break 'games;
            }
        }
        (work, near) = (work + state.work(), near + usize::from(2 * state.score() >= top));
        scores.push(state.score());
        if near > GAMES / SELDOM {
            return None;
        }
    }
    scores.sort_unstable_by(|a, b| b.cmp(a));
    let good = *scores.get(scores.len() / SELDOM).filter(|_| scores.len() >= LEAST_GAMES)?;
    let (games, best) = (scores.len(), scores[0]);
    let index = stars.iter().position(|&star| star > best.max(2 * good))?;
    let detail = format!(
        "it takes {}, and the best of {games} trial games ended on {best}; lower it, or let a game score more, as with play_to_limit or an end_bonus",
        stars[index]
    );
    Some(Advice { code: "star_out_of_reach", field: format!("stars[{index}]"), at: None, detail })
}
