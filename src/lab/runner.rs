//! Who plays a job's runs, and within what budget.
//!
//! A job of many runs is an `async fn`, so that a server can pause it after any game. It never waits for anything
//! else, and so needs no runtime: whoever wants its result polls it until it has one.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::bots::{Skill, lesson_of};
use super::run::{Counts, Run};

/// The work that one game and one request may cost, in cells stepped. A server cannot pause within a game.
const WORK_A_GAME: u64 = 1 << 29;
const WORK_A_REQUEST: u64 = 1 << 33;

/// Not even one game fitted in the budget.
#[derive(Debug)]
pub struct OverBudget;

/// Work that is done a step at a time.
pub struct Job<'a, T>(Pin<Box<dyn Future<Output = T> + Send + 'a>>);

impl<'a, T> Job<'a, T> {
    /// Does nothing until it is advanced.
    pub fn new(work: impl Future<Output = T> + Send + 'a) -> Self {
        Self(Box::pin(work))
    }

    /// Works up to the next pause. Call it until it has the result.
    pub fn advance(&mut self) -> Option<T> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// Works with no pause.
    pub fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.advance() {
                return result;
            }
        }
    }
}

impl<T> Future for Job<'_, T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        self.0.as_mut().poll(context)
    }
}

/// Lets whoever advances the job do something else first.
pub async fn pause() {
    let mut has_paused = false;
    poll_fn(
        |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
    )
    .await
}

pub trait Runner: Send {
    /// Plays a run's games, or as many as fit in the budget.
    fn play<'a>(&'a mut self, run: &'a Run) -> Job<'a, Result<Counts, OverBudget>>;

    /// Charges for work other than games, in cells stepped.
    fn charge(&mut self, _work: u64) -> Result<(), OverBudget> {
        Ok(())
    }
}

/// A server's runner. It pauses after each game, and has one budget for all runs.
pub struct Metered {
    /// The work that is left, in cells stepped.
    pub left: u64,
    /// Whether each run leaves half of what is left, for any that follow.
    pub saves_half: bool,
    /// Whether some run has been cut short.
    pub has_run_out: bool,
}

impl Metered {
    pub const FOR_A_REQUEST: Self =
        Self { left: WORK_A_REQUEST, saves_half: false, has_run_out: false };
}

impl Runner for Metered {
    fn play<'a>(&'a mut self, run: &'a Run) -> Job<'a, Result<Counts, OverBudget>> {
        Job::new(async move {
            if run.skill != Skill::RANDOM && !run.level.has_memo() {
                self.charge(lesson_of(&run.level).work)?;
            }
            let (mut counts, saved) =
                (Counts::default(), self.left / 2 * u64::from(self.saves_half));
            for number in 0..run.games {
                pause().await;
                let allowed = WORK_A_GAME.min(self.left - saved);
                let Some((game, work)) = run.play_within(number, allowed) else {
                    (self.has_run_out, self.left) = (true, self.left - allowed);
                    return if number == 0 { Err(OverBudget) } else { Ok(counts) };
                };
                (counts, self.left) = (counts.merge(game), self.left - work);
            }
            Ok(counts)
        })
    }

    fn charge(&mut self, work: u64) -> Result<(), OverBudget> {
        self.has_run_out |= work > self.left;
        self.left = self.left.checked_sub(work).ok_or(OverBudget)?;
        Ok(())
    }
}
