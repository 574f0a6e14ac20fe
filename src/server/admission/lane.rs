//! Blocking work, kept off the async threads.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

/// What a job counts for before it has run, so that many at once queue behind each other.
const LEAST_COST: Duration = Duration::from_micros(100);
/// Past this many callers, the lane forgets how much time each has used.
const MAX_REMEMBERED: usize = 8192;

/// Runs a fixed number of jobs at once, and shares its time equally between callers: of those who
/// wait, whoever has had least goes next (start-time fair queueing).
pub struct Lane<Caller>(Arc<Mutex<Queue<Caller>>>);

struct Queue<Caller> {
    width: usize,
    running: usize,
    /// Where the latest job to start stood in the order. A newcomer starts from here.
    clock: Duration,
    /// Where each caller's next job will stand.
    used: HashMap<Caller, Duration>,
    /// The jobs that wait, by start time and then by arrival. Only admitted requests add to it.
    waiting: BTreeMap<(Duration, u64), oneshot::Sender<Seat<Caller>>>,
    arrivals: u64,
}

/// The right to run one job. Dropping it passes it on.
struct Seat<Caller>(Option<Arc<Mutex<Queue<Caller>>>>);

impl<Caller: Copy + Eq + Hash + Send + 'static> Lane<Caller> {
    pub fn new(width: usize) -> Self {
        let (clock, used, waiting) = Default::default();
        Self(Arc::new(Mutex::new(Queue { width, running: 0, clock, used, waiting, arrivals: 0 })))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        caller: Caller,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let (give, result) = oneshot::channel();
        // The job is boxed, or the runtime's machinery would be compiled again for each one.
        self.run_boxed(caller, Box::new(move || drop(give.send(job())))).await;
        result.await.expect("the job has run")
    }

    async fn run_boxed(&self, caller: Caller, job: Box<dyn FnOnce() + Send>) {
        let seat = self.join(caller).await.expect("a lane outlives those who wait for it");
        let queue = Arc::clone(&self.0);
        // The job keeps its seat even if its caller hangs up, since it cannot be stopped.
        joined(tokio::task::spawn_blocking(move || {
            let (_seat, began) = (seat, Instant::now());
            job();
            *lock(&queue).used.entry(caller).or_default() += began.elapsed();
        }))
        .await
    }

    fn join(&self, caller: Caller) -> oneshot::Receiver<Seat<Caller>> {
        let (offer, seat) = oneshot::channel();
        let mut queue = lock(&self.0);
        if queue.running == 0 || queue.used.len() >= MAX_REMEMBERED {
            queue.used.clear();
        }
        let start = queue.clock.max(queue.used.get(&caller).copied().unwrap_or_default());
        queue.used.insert(caller, start + LEAST_COST);
        if queue.running < queue.width {
            (queue.running, queue.clock) = (queue.running + 1, start);
            drop(queue);
            // The send cannot fail, since the receiver is still here.
            let _ = offer.send(Seat(Some(Arc::clone(&self.0))));
        } else {
            queue.arrivals += 1;
            let order = (start, queue.arrivals);
            queue.waiting.insert(order, offer);
        }
        seat
    }
}

impl<Caller> Drop for Seat<Caller> {
    fn drop(&mut self) {
        while let Some(lane) = self.0.take() {
            let mut queue = lock(&lane);
            let Some(((start, _), next)) = queue.waiting.pop_first() else {
                queue.running -= 1;
                return;
            };
            queue.clock = start;
            drop(queue);
            // The seat comes back if that caller has hung up.
            self.0 = next.send(Self(Some(lane))).err().and_then(|mut seat| seat.0.take());
        }
    }
}

/// Locks a mutex and ignores poisoning. Use it where nothing can panic halfway through a change.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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

#[test]
fn a_newcomer_goes_ahead_of_a_caller_with_a_backlog_and_those_who_left_are_passed_over() {
    let lane = Lane::new(1);
    let running = lane.join("greedy").try_recv().unwrap();
    let mut backlog = Vec::from_iter((0..100).map(|_| lane.join("greedy")));
    let mut newcomer = lane.join("modest");
    drop(running);
    let running = newcomer.try_recv().unwrap();
    let mut last = backlog.pop().unwrap();
    drop(backlog);
    assert!(last.try_recv().is_err());
    drop(running);
    drop(last.try_recv().unwrap());
    assert!(lane.join("modest").try_recv().is_ok());
}
