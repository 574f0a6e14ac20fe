//! Blocking work, kept off the async threads.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Runs a fixed number of jobs at once. Each kind of work has a lane, so that none holds up another.
pub struct Lane(Arc<Semaphore>);

impl Lane {
    pub fn new(width: usize) -> Self {
        Self(Arc::new(Semaphore::new(width)))
    }

    /// Waits its turn, in order. The queue is as long as the requests that have been admitted.
    pub async fn enter(&self) -> Place {
        Place(Arc::clone(&self.0).acquire_owned().await.expect("a lane is never closed"))
    }

    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        self.enter().await.run(job).await
    }
}

/// The right to run one job.
pub struct Place(OwnedSemaphorePermit);

impl Place {
    pub async fn run<T: Send + 'static>(self, job: impl FnOnce() -> T + Send + 'static) -> T {
        // The job keeps its place even if its caller hangs up, since it cannot be stopped.
        joined(tokio::task::spawn_blocking(move || (job(), drop(self.0)).0)).await
    }
}

/// The result of a task, or its panic.
pub async fn joined<T>(task: tokio::task::JoinHandle<T>) -> T {
    match task.await.map_err(tokio::task::JoinError::try_into_panic) {
        Ok(result) => result,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // Only the runtime's shutdown cancels our tasks, and it is about to drop this one too.
        Err(Err(_)) => std::future::pending().await,
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
