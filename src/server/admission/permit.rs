//! A request's turn to be worked on, and its way into the lanes.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::lane::lock;
use super::{Busy, Charge, MAX_UNCOUNTED_BYTES, Resource, Share};

/// How long a request for a game waits for its turn. While storage stalls, those ahead would never end.
const MAX_WAIT: Duration = Duration::from_secs(10);
/// How long work that can pause keeps its seat in a lane.
const SLICE: Duration = Duration::from_millis(2);

/// A request's turn. Whatever works for the request holds a copy, so a caller gains none by hanging up.
#[derive(Clone)]
pub struct Permit(Arc<Admitted>);

struct Admitted {
    place: Charge,
    /// The memory of the answer that is being made.
    answer: Mutex<Charge>,
}

impl Drop for Admitted {
    fn drop(&mut self) {
        self.place.turns().for_each(|turns| turns.add_permits(1));
    }
}

impl Share {
    /// Takes a place in `queue`, and waits for this caller's earlier requests.
    pub async fn admit(self: &Arc<Self>, queue: Resource) -> Result<Permit, Busy> {
        let mut place = self.charge(queue);
        place.widen(1)?;
        place.wait_for_turn().await
    }
}

impl Charge {
    /// The semaphores from which a request in this queue needs a turn.
    fn turns(&self) -> impl Iterator<Item = &Semaphore> {
        let share = &self.share;
        let (own, whole) = match self.resource {
            Resource::History => (&share.history_turns, share.whole.as_ref()),
            _ => (&share.turns, None),
        };
        std::iter::once(own).chain(whole.map(|whole| &whole.history_turns))
    }

    /// Waits for this caller's earlier requests, with this charge as its place in the queue.
    pub async fn wait_for_turn(self) -> Result<Permit, Busy> {
        let wait = async {
            let mut taken = [None, None];
            for (turn, turns) in taken.iter_mut().zip(self.turns()) {
                *turn = turns.acquire().await.ok();
            }
            taken.into_iter().flatten().for_each(|turn| turn.forget());
        };
        if self.share.is_of_a_game() {
            timeout(MAX_WAIT, wait).await.map_err(|_| Busy::Node)?;
        } else {
            wait.await;
        }
        let answer = Mutex::new(self.share.charge(Resource::Unsent));
        let permit = Permit(Arc::new(Admitted { place: self, answer }));
        // Checked only now, when the requests that were ahead have added their answers.
        permit.share().check(Resource::Unsent)?;
        Ok(permit)
    }

    /// Runs `job` off the async threads, when it is this caller's turn in the lane.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        let (node, is_check) = (&self.share.node, self.resource == Resource::Checks);
        let lane = if is_check { &node.checks_lane } else { &node.games_lane };
        lane.run((self.share.client(), self.resource), job).await
    }
}

impl Permit {
    pub fn share(&self) -> &Arc<Share> {
        &self.0.place.share
    }

    /// Charges for an answer that has grown to `bytes`, or fails if there is no room for it.
    pub fn hold(&self, bytes: usize) -> Result<(), Busy> {
        if bytes <= MAX_UNCOUNTED_BYTES { Ok(()) } else { lock(&self.0.answer).widen(bytes) }
    }

    /// Runs `job` off the async threads. The request keeps its turn until the job has ended.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        let permit = self.clone();
        self.0.place.run(move || (job(), drop(permit)).0).await
    }

    /// Calls `step` until it has a result. Between slices, others get their turn in the lane, and
    /// the work stops if nobody waits for it.
    pub async fn run_in_slices<T: Send + 'static>(
        &self,
        mut step: impl FnMut() -> Option<T> + Send + 'static,
    ) -> T {
        loop {
            let slice = self.run(move || {
                let began = Instant::now();
                while began.elapsed() < SLICE {
                    if let Some(result) = step() {
                        return ControlFlow::Break(result);
                    }
                }
                ControlFlow::Continue(step)
            });
            match slice.await {
                ControlFlow::Break(result) => return result,
                ControlFlow::Continue(unfinished) => step = unfinished,
            }
        }
    }
}

#[tokio::test]
async fn work_in_slices_holds_its_callers_turn_and_stops_once_nobody_waits() {
    use futures_util::FutureExt;

    let game = uuid::Uuid::nil();
    let share = super::Shares::new(64).of(super::Client::Token(game), super::Topic::Game(game));
    let permit = share.admit(Resource::Play).await.unwrap();
    let (running, mut steps) = tokio::sync::watch::channel(());
    let endless = move || running.send(()).err();
    let work = tokio::spawn(async move { permit.run_in_slices(endless).await });
    steps.changed().await.unwrap();
    assert!(share.admit(Resource::Play).now_or_never().is_none());
    work.abort();
    assert!(share.admit(Resource::Play).await.is_ok());
}
