//! `?wait=`: a request that has nothing to tell yet stays, holding only its connection.

use std::time::Duration;

use serde::Serialize;
use tokio::time::{Instant, timeout_at};

use super::App;
use super::gate::RequestContext;
use super::problem::Problem;
use super::reply::{self, Reply};
use crate::server::admission::{Permit, Resource};
use crate::server::games::Subject;
use crate::wire::json::within;

/// Proxies often give up after a minute.
const MAX_SECONDS: u64 = 60;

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
    let patience = Duration::from_secs(within("wait", seconds.unwrap_or(0), 0..=MAX_SECONDS)?);
    let deadline = Instant::now() + patience;
    let mut watch = (!patience.is_zero()).then(|| app.games.notifier.watch(subject));
    loop {
        let permit = context.admit(Resource::History).await?;
        // Boxed, so that those who wait do not each keep room for it.
        let (page, seen) = Box::pin(read(permit.clone())).await?;
        let answer = reply::long_json(&permit, page).await;
        drop(permit);
        let (Some(watch), Some(seen)) = (&mut watch, seen) else { return Ok(answer) };
        let news = app.stopping.run_until_cancelled(timeout_at(deadline, watch.change_from(seen)));
        if !matches!(context.connection.idle_during(news).await, Some(Ok(())))
            || Instant::now() >= deadline
        {
            return Ok(answer);
        }
    }
}
