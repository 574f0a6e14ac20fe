//! Changes that run to their end. A client that hangs up drops its handler at any `await`, and the
//! cache would then miss a commit.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use tokio_util::task::TaskTracker;

use super::Games;
use crate::server::admission::Permit;

impl Games {
    /// Runs a change, which keeps its permit and holds up shutdown until it has ended.
    pub(super) fn uncancelled<T, F>(
        self: &Arc<Self>,
        permit: &Permit,
        change: impl FnOnce(Arc<Self>, Permit) -> F,
    ) -> Uncancelled<'_, T>
    where
        F: Future<Output = T> + Send + 'static,
    {
        let held = (permit.clone(), self.changes.token());
        // The future is boxed, or its kilobytes would be copied into each one that wraps it.
        let change = Box::pin(change(Arc::clone(self), permit.clone()));
        let change = Box::pin(async move { (change.await, drop(held)).0 });
        Uncancelled { change: Some(change), tasks: &self.changes }
    }
}

type Change<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// Runs in its caller's task, and gets a task of its own only if it is dropped unfinished.
pub struct Uncancelled<'a, T: 'static> {
    change: Option<Change<T>>,
    tasks: &'a TaskTracker,
}

impl<T> Future for Uncancelled<'_, T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        // The change is taken out, so that one which panics is not run again.
        let mut change = self.change.take().expect("a change is not polled after its end");
        let poll = change.as_mut().poll(context);
        self.change = poll.is_pending().then_some(change);
        poll
    }
}

impl<T> Drop for Uncancelled<'_, T> {
    fn drop(&mut self) {
        if let Some(change) = self.change.take() {
            let rest: Change<()> = Box::pin(async move { drop(change.await) });
            self.tasks.spawn(rest);
        }
    }
}

#[tokio::test]
async fn a_change_whose_caller_hangs_up_still_runs_to_its_end() {
    use futures_util::FutureExt;
    use tokio::sync::oneshot;

    let (tasks, (commit, committed), (publish, published)) =
        (TaskTracker::new(), oneshot::channel(), oneshot::channel());
    let change: Change<_> = Box::pin(async { publish.send(committed.await) });
    assert!(Uncancelled { change: Some(change), tasks: &tasks }.now_or_never().is_none());
    commit.send(7).unwrap();
    assert_eq!(published.await, Ok(Ok(7)));
}
