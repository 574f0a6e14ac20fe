//! `?wait=`: a request that has nothing to tell yet stays, holding only its connection.

use std::time::Duration;

use serde::Serialize;
use tokio::time::{Instant, timeout_at};

use super::App;
use super::context::RequestContext;
use super::problem::Problem;
use super::reply::{self, Reply};
use crate::server::admission::{Permit, Resource};
use crate::server::games::Subject;
use crate::wire::json::within;

const MAX_ASKED_SECONDS: u64 = 60;
/// Proxies give up after a minute by default, and nginx then takes the node for a dead one.
const MAX_WAITED_SECONDS: u64 = 55;

/// Marks an answer that waited for news, so that the log does not take it for a slow one.
#[derive(Clone)]
pub struct Waited;

/// Answers with the first page that has news, or with the last once the time is up or the node stops.
///
/// With a page that has no news, `read` gives what it saw of `subject`.
pub async fn for_news<Page, Reading>(
    app: &App,
    context: &RequestContext,
    subject: Subject,
    seconds: Option<i64>,
    read: impl Fn(Permit) -> Reading,
) -> Reply
where
    Page: Serialize + Send + 'static,
    Reading: Future<Output = Result<(Page, Option<i64>), Problem>>,
{
    let seconds = within("wait", seconds.unwrap_or(0), 0..=MAX_ASKED_SECONDS)?;
    let deadline = Instant::now() + Duration::from_secs(seconds.min(MAX_WAITED_SECONDS));
    // A request that may wait is counted once, as a wait. Its reads then need no place in the queue,
    // which could not hold all who are woken by one turn.
    let mut place = context.share.charge(Resource::History);
    let mut wait = context.share.charge(Resource::Waits);
    if seconds == 0 { &mut place } else { &mut wait }.widen(1)?;
    let mut watch = (seconds > 0).then(|| app.games.notifier.watch(subject));
    let read = &read;
    // Boxed, so that those who wait do not each keep room for the read's state.
    let read_page = || {
        Box::pin(async move {
            let permit = context.share.charge(Resource::History).wait_for_turn().await?;
            let (page, seen) = read(permit.clone()).await?;
            Ok::<_, Problem>((reply::long_json(&permit, page).await, seen))
        })
    };

    let (mut answer, mut seen) = read_page().await?;
    while let (Some(watch), Some(known)) = (&mut watch, seen.take()) {
        let next = timeout_at(deadline, async {
            context.slot.set_idle();
            watch.change_from(known).await;
            context.slot.set_busy();
            read_page().await
        });
        if let Some(Ok(page)) = app.stopping.run_until_cancelled(next).await {
            (answer, seen) = page?;
        }
        answer.extensions_mut().insert(Waited);
    }
    Ok(answer)
}
