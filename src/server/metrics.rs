//! What the server tells its operator: counts for Prometheus, and games' ids in the log.

use std::fmt;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, prometheus_text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use uuid::Uuid;

pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

/// Set on a server with keys. On any other, whoever has a game's id may do anything to it.
pub static LOGS_WHOLE_IDS: AtomicBool = AtomicBool::new(false);

/// A game's id as the log shows it: whole, or else its first eight digits.
pub struct LoggedId(pub Uuid);

impl fmt::Display for LoggedId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if LOGS_WHOLE_IDS.load(Ordering::Relaxed) {
            self.0.fmt(f)
        } else {
            write!(f, "{:08x}", self.0.as_fields().0)
        }
    }
}

/// Labels are static text, so no client can add a series or put a secret in one.
type Label = [(&'static str, &'static str); 1];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct Route {
    pub method: &'static str,
    pub route: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answer {
    method: &'static str,
    route: &'static str,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<Answer, Counter>,
    request_seconds: Family<Route, Histogram, fn() -> Histogram>,
    refusals: Family<Label, Counter>,
    verdicts: Family<Label, Counter>,
    commit_seconds: Histogram,
    commit_changes: Histogram,
    pub cascade_steps: Histogram,
    pub live_games: Gauge,
    pub cache_bytes: Gauge,
    pub loads: Counter,
    pub replayed_turns: Counter,
    pub packed_games: Counter,
    pub packing_backlog_seconds: Gauge,
    pub waiting: Gauge,
    pub connections: Gauge,
    pub replay_bytes: Gauge,
    pub unsent_bytes: Gauge,
}

/// From 0.25 ms to 8 s.
fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.000_25, 2.0, 16))
}

impl Metrics {
    fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("match3");
        let to = &mut registry;
        let steps = Histogram::new([1.0, 2.0, 3.0, 4.0, 6.0, 10.0, 20.0, 50.0, 100.0]);
        Self {
            requests: add(to, "requests", "Requests answered", Family::default()),
            request_seconds: add(
                to,
                "request_seconds",
                "Time to answer",
                Family::new_with_constructor(seconds as fn() -> _),
            ),
            refusals: add(to, "refusals", "Errors sent, by code", Family::default()),
            verdicts: add(to, "verdicts", "Records replayed, by result", Family::default()),
            commit_seconds: add(to, "commit_seconds", "Time to write and sync a batch", seconds()),
            commit_changes: add(
                to,
                "commit_changes",
                "Changes in a batch",
                Histogram::new(exponential_buckets(1.0, 2.0, 10)),
            ),
            cascade_steps: add(to, "cascade_steps", "Steps in a turn", steps),
            live_games: add(to, "live_games", "Games in this node's memory", Gauge::default()),
            cache_bytes: add(to, "cache_bytes", "Memory that live games take", Gauge::default()),
            loads: add(to, "loads", "Games loaded from storage into memory", Counter::default()),
            replayed_turns: add(
                to,
                "replayed_turns",
                "Stored turns played again",
                Counter::default(),
            ),
            packed_games: add(to, "packed_games", "Ended games packed", Counter::default()),
            packing_backlog_seconds: add(
                to,
                "packing_backlog_seconds",
                "How long the next game to be packed has been due",
                Gauge::default(),
            ),
            waiting: add(to, "waiting", "Requests that wait for news", Gauge::default()),
            connections: add(to, "connections", "Open client connections", Gauge::default()),
            replay_bytes: add(to, "replay_bytes", "The queue of replays", Gauge::default()),
            unsent_bytes: add(to, "unsent_bytes", "Long answers not yet sent", Gauge::default()),
            registry,
        }
    }

    /// `increase()` misses the first count of a series that it has not seen at 0.
    pub fn start_at_zero(
        &self,
        codes: impl Iterator<Item = &'static str>,
        results: impl Iterator<Item = &'static str>,
    ) {
        codes.for_each(|code| drop(self.refusals.get_or_create(&[("code", code)])));
        results.for_each(|result| drop(self.verdicts.get_or_create(&[("result", result)])));
    }

    pub fn answered(&self, route: Route, status: u16, took: Duration) {
        self.requests
            .get_or_create(&Answer { method: route.method, route: route.route, status })
            .inc();
        self.request_seconds.get_or_create(&route).observe(took.as_secs_f64());
    }

    pub fn refused(&self, code: &'static str) {
        self.refusals.get_or_create(&[("code", code)]).inc();
    }

    pub fn judged(&self, result: &'static str) {
        self.verdicts.get_or_create(&[("result", result)]).inc();
    }

    pub fn committed(&self, took: Duration, changes: usize) {
        self.commit_seconds.observe(took.as_secs_f64());
        self.commit_changes.observe(changes as f64);
    }

    /// In the Prometheus text format.
    pub fn text(&self) -> String {
        let mut out = String::new();
        prometheus_text::encode(&mut out, &self.registry).expect("writing to a string cannot fail");
        out
    }
}
