//! The page at `/` and the API reference at `/docs`, built into the binary.

use std::borrow::Cow;
use std::sync::Arc;

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::IntoResponse;
use rust_embed::Embed;
use serde::Serialize;
use serde_json::value::RawValue;

use super::problem::{Code, Problem};
use super::reply::{self, Reply};
use crate::wire::hash::Hash;

#[derive(Embed)]
#[folder = "web"]
struct Page;

#[derive(Embed)]
#[folder = "src/http/docs"]
struct Docs;

#[derive(Embed)]
#[folder = "examples/levels"]
struct Levels;

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
/// Swagger UI's stylesheet has its icons inline.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const SWAGGER_FILES: [&str; 2] = ["swagger-ui-bundle.js", "swagger-ui.css"];

pub async fn page(uri: Uri, headers: HeaderMap) -> Reply {
    let name = uri.path().strip_prefix("/page/").unwrap_or("index.html");
    file(name, Page::get(name).map(|file| file.data), PAGE_POLICY, &headers)
}

pub async fn docs(uri: Uri, headers: HeaderMap) -> Reply {
    let name = uri.path().strip_prefix("/docs/").unwrap_or("index.html");
    let content = if SWAGGER_FILES.contains(&name) {
        utoipa_swagger_ui::serve(name, Arc::default()).ok().flatten().map(|file| file.bytes)
    } else {
        Docs::get(name).map(|file| file.data)
    };
    file(name, content, DOCS_POLICY, &headers)
}

/// The example levels, for the page's menu.
pub async fn levels() -> Reply {
    #[derive(Serialize)]
    struct Named {
        name: String,
        level: Box<RawValue>,
    }
    #[derive(Serialize)]
    struct List {
        levels: Vec<Named>,
    }
    let named = |file: Cow<'_, str>| {
        let level = serde_json::from_slice(&Levels::get(&file)?.data).ok()?;
        Some(Named { name: file.strip_suffix(".json")?.to_owned(), level })
    };
    Ok(reply::json(&List { levels: Levels::iter().filter_map(named).collect() }))
}

fn file(
    name: &str,
    content: Option<Cow<'static, [u8]>>,
    policy: &'static str,
    request: &HeaderMap,
) -> Reply {
    let content_type = match name.rsplit('.').next() {
        Some("html") => Some("text/html; charset=utf-8"),
        Some("js") => Some("text/javascript; charset=utf-8"),
        Some("css") => Some("text/css; charset=utf-8"),
        Some("svg") => Some("image/svg+xml"),
        _ => None,
    };
    let (content, content_type) = content
        .zip(content_type)
        .ok_or_else(|| Problem::new(Code::NotFound, "there is no such file"))?;
    // Weak, since compression changes the bytes.
    let tag = format!("W/\"{}\"", Hash::of(&content));
    let unchanged = request.get(header::IF_NONE_MATCH).is_some_and(|known| known == &tag);
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, &tag),
    ];
    Ok(if unchanged {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, content).into_response()
    })
}
