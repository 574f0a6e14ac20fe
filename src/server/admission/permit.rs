//! A request's turn to be worked on, and its way into the lanes.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::{Busy, Charge, Resource, Share, Topic};

/// Behind a caller's other requests for the same game. While storage stalls they would never end.
const MAX_WAIT: Duration = Duration::from_secs(10);
/// How long work that can pause keeps its seat in a lane.
const SLICE: Duration = Duration::from_millis(2);

/// Whatever works for a request holds a copy, so a caller gains no turn by hanging up.
#[derive(Clone)]
pub struct Permit(Arc<Admitted>);

/// Holds one of its share's turns, and its place in a queue.
struct Admitted(Charge);

impl Drop for Admitted {
    fn drop(&mut self) {
        self.0.share.turns.add_permits(1);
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
    /// Waits for this caller's earlier requests, with this as its place in the queue.
    pub async fn wait_for_turn(self) -> Result<Permit, Busy> {
        let turn = self.share.turns.acquire();
        let turn = match self.share.topic() {
            Topic::Game(_) => timeout(MAX_WAIT, turn).await.map_err(|_| Busy::Node)?,
            Topic::Upkeep | Topic::Lists | Topic::Checks => turn.await,
        };
        turn.expect("a share is never closed").forget();
        let permit = Permit(Arc::new(Admitted(self)));
        // Only now, since the requests ahead have added their answers.
        permit.share().check_share(Resource::Unsent)?;
        Ok(permit)
    }
}

impl Permit {
    pub fn share(&self) -> &Arc<Share> {
        &self.0.0.share
    }

    /// Runs `job` off the async threads, when it is this caller's turn.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        let (share, permit) = (self.share(), self.clone());
        let node = &share.node;
        let lane =
            if share.topic() == Topic::Checks { &node.checks_lane } else { &node.games_lane };
        lane.run(share.owner, move || (job(), drop(permit)).0).await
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
    let share = super::Shares::new(64).of(super::Client::Token(game), Topic::Game(game));
    let permit = share.admit(Resource::Play).await.unwrap();
    let (running, mut steps) = tokio::sync::watch::channel(());
    let endless = move || running.send(()).err();
    let work = tokio::spawn(async move { permit.run_in_slices(endless).await });
    steps.changed().await.unwrap();
    assert!(share.admit(Resource::Play).now_or_never().is_none());
    work.abort();
    assert!(share.admit(Resource::Play).await.is_ok());
}
