//! Lets the pages of `MATCH3_CORS_ORIGINS` call the server.

use std::time::Duration;

use axum::Router;
use axum::http::HeaderValue;
use axum::http::header::{
    AUTHORIZATION, CONTENT_TYPE, ETAG, IF_MATCH, IF_NONE_MATCH, LOCATION, RETRY_AFTER,
};
use tower_http::cors::{AllowMethods, AllowOrigin, CorsLayer};

use crate::server::http::{IDEMPOTENCY_KEY, IDEMPOTENT_REPLAYED, REQUEST_ID};

pub fn allow(router: Router, origins: &[HeaderValue]) -> Router {
    if origins.is_empty() {
        return router;
    }
    let any = origins.iter().any(|origin| origin == "*");
    let sent = [AUTHORIZATION, CONTENT_TYPE, IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, REQUEST_ID];
    let cors = CorsLayer::new()
        .allow_origin(if any { AllowOrigin::any() } else { AllowOrigin::list(origins.to_vec()) })
        // The gate refuses a method that a route lacks, with an answer that a page can read.
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(sent)
        .expose_headers([ETAG, LOCATION, RETRY_AFTER, IDEMPOTENT_REPLAYED, REQUEST_ID])
        .max_age(Duration::from_hours(2));
    router.layer(cors)
}
