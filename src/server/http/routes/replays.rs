//! Verifying records that a client sends. Nothing is stored.

use axum::body::Body;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::anticheat::{Batch, Screening};
use crate::server::admission::{Charge, Permit, Resource, Topic};
use crate::server::http::context::RequestContext;
use crate::server::http::extract::{Query, read_body};
use crate::server::http::problem::Problem;
use crate::server::http::reply::{self, Reply};
use crate::server::http::{App, Shared};
use crate::server::metrics::METRICS;
use crate::server::page::PAGE_WORK;
use crate::verify::verdict::{Judgement, VerdictJson};
use crate::verify::{Budget, check, unverifiable};
use crate::wire::json::{self, strict_object};
use crate::wire::record::RecordJson;
use crate::wire::{Code, Error};

const MAX_BODY_BYTES: usize = 8 << 20;
const MAX_RECORDS: usize = 1000;
const MAX_STEP_BYTES: usize = 32 << 20;
/// The least that a whole body counts for, which bounds the number that wait.
const MIN_CHARGE: usize = 256 << 10;

/// Waits for a check's turn. `charge` holds the request's body.
pub async fn admit_check(mut charge: Charge) -> Result<Permit, Problem> {
    charge.widen(MIN_CHARGE)?;
    Ok(charge.wait_for_turn().await?)
}

/// Takes a record and its verdict.
type Found<'a> = &'a mut dyn FnMut(&[u8], VerdictJson);

/// Reads the body, has `verify` give each record in it a verdict, and screens them if the query asks.
async fn judged<T: Serialize + 'static>(
    app: &App,
    context: RequestContext,
    (query, body): (ReplayQuery, Body),
    verify: impl FnOnce(&[u8], &ReplayQuery, Found<'_>) -> Result<(), Error> + Send + 'static,
    answer: fn(Vec<VerdictJson>) -> T,
) -> Reply {
    let screening = query.screening()?;
    let topic = if screening.is_some() { Topic::Screenings } else { Topic::Checks };
    let mut charge = context.share.about(topic).charge(Resource::Checks);
    let body = read_body(body, MAX_BODY_BYTES, app.settings.client_timeout, &mut charge).await?;
    let permit = admit_check(charge).await?;
    let reply = move |verdicts: Vec<VerdictJson>| {
        verdicts.iter().for_each(|verdict| METRICS.judged(verdict.result.name()));
        reply::json(&answer(verdicts))
    };
    let Some(screening) = screening else {
        let check = move || {
            let mut verdicts = Vec::new();
            verify(&body, &query, &mut |_, verdict| verdicts.push(verdict))?;
            Ok(reply(verdicts))
        };
        return permit.run(check).await;
    };

    let check = move || {
        let mut records = Vec::new();
        verify(&body, &query, &mut |record, verdict| records.push((record.to_vec(), verdict)))?;
        Ok::<_, Error>(records)
    };
    let mut batch = Batch::new(screening, permit.run(check).await?);
    let verdicts = permit.run_in_slices(move || batch.advance()).await;
    Ok(permit.run(move || reply(verdicts)).await)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ReplayQuery {
    /// Adds `first_board` and `turns` to each verdict, up to about 32 MiB in all.
    steps: Option<bool>,
    /// Adds `screen` to each valid verdict: the evidence that its player looked ahead.
    screen: Option<bool>,
    /// With `screen`: also look two moves deep, for players who plan.
    thorough: Option<bool>,
    /// With `screen`: the most often that an honest game may be flagged. The default is 0.001.
    #[param(exclusive_minimum = 0, exclusive_maximum = 1)]
    false_alarms: Option<f64>,
    /// With `screen`: decides the made-up streams, so keep it from players. By default each request has its own.
    screen_seed: Option<String>,
}

impl ReplayQuery {
    fn screening(&self) -> Result<Option<Screening>, Error> {
        if self.screen != Some(true) {
            let given = [
                ("thorough", self.thorough == Some(true)),
                ("false_alarms", self.false_alarms.is_some()),
                ("screen_seed", self.screen_seed.is_some()),
            ];
            let stray = given.iter().find(|(_, given)| *given);
            return stray
                .map_or(Ok(None), |(name, _)| Err(Error::request(name, "needs screen=true")));
        }
        let random_seed = || Uuid::new_v4().simple().to_string();
        Screening::new(&self.screen_seed.clone().unwrap_or_else(random_seed))
            .thorough(self.thorough == Some(true))
            .every_move(self.steps == Some(true))
            .false_alarms(self.false_alarms.unwrap_or(Screening::USUAL_FALSE_ALARMS))
            .map(Some)
    }

    /// The rules bound the work of one record, so only several need a budget for it.
    fn budget(&self, records: usize) -> Budget {
        let step_bytes = (self.steps == Some(true)).then_some(MAX_STEP_BYTES);
        Budget { work: if records > 1 { PAGE_WORK } else { u64::MAX }, step_bytes, exceeded: false }
    }
}

/// Verify a record
///
/// A record that can be read gets a verdict, honest or not. `valid` means that it agrees with itself:
/// still compare `level_hash`, `commitment` and `granted` with what you issued.
#[utoipa::path(
    post, path = "/replays", tag = "verify", params(ReplayQuery), request_body = RecordJson,
    responses((status = 200, description = "The verdict.", body = VerdictJson)),
)]
pub async fn replay(
    State(app): Shared,
    context: RequestContext,
    Query(query): Query<ReplayQuery>,
    body: Body,
) -> Reply {
    let verify = |record: &[u8], query: &ReplayQuery, found: Found<'_>| {
        let verdict = check(record, &mut query.budget(1));
        found(record, verdict.inspect_err(|_| METRICS.judged(Judgement::Unverifiable.name()))?);
        Ok(())
    };
    judged(&app, context, (query, body), verify, |mut verdicts| verdicts.remove(0)).await
}

strict_object! {
    #[schema(as = Batch)]
    pub struct RecordBatch {
        /// Each is read on its own, so that one bad record spoils no other.
        #[schema(value_type = Vec<RecordJson>, max_items = 1000)]
        #[serde(deserialize_with = "json::first_entries::<{ MAX_RECORDS + 1 }, _, _>")]
        records: Vec<Box<RawValue>>,
        /// Ignored, so that a page of the feed can be sent as it is.
        next_cursor: Option<String>,
        /// Ignored likewise.
        has_more: Option<bool>,
    }
}

#[derive(Serialize, ToSchema)]
struct Verdicts {
    verdicts: Vec<VerdictJson>,
}

/// Verify up to 1,000 records
///
/// Any page of the feed is a batch, as it is served.
#[utoipa::path(
    post, path = "/replays/batch", tag = "verify", params(ReplayQuery), request_body = RecordBatch,
    responses((status = 200, description = "A verdict for each record, in order.", body = Verdicts)),
)]
pub async fn replay_batch(
    State(app): Shared,
    context: RequestContext,
    Query(query): Query<ReplayQuery>,
    body: Body,
) -> Reply {
    let verify = |body: &[u8], query: &ReplayQuery, found: Found<'_>| {
        let RecordBatch { records, .. } = json::parse(body)?;
        if records.len() > MAX_RECORDS {
            let detail = format!("has more than the limit of {MAX_RECORDS} records");
            return Err(Error::new(Code::TooLarge, detail).in_field("records"));
        }
        let mut budget = query.budget(records.len());
        for record in records.iter().map(|record| record.get().as_bytes()) {
            let verdict = match check(record, &mut budget) {
                Err(error) if !budget.exceeded => unverifiable(record, error),
                verdict => verdict?,
            };
            found(record, verdict);
        }
        Ok(())
    };
    judged(&app, context, (query, body), verify, |verdicts| Verdicts { verdicts }).await
}
