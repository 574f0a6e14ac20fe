//! The page at `/` and the API reference at `/docs`, built into the binary.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use rust_embed::Embed;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;
use zip::ZipArchive;

use super::encoding::{GZIP, accepts_gzip};
use super::problem::{Code, Problem};
use super::reply::Reply;
use crate::server::gzip::gzip;
use crate::wire::hash::Hash;
use crate::wire::json;

#[derive(Embed)]
#[folder = "web"]
pub struct Web;

#[derive(Embed)]
#[folder = "src/server/http/docs"]
struct Docs;

#[derive(Embed)]
#[folder = "examples/levels"]
struct Levels;

#[derive(Embed)]
#[folder = "examples/pieces"]
struct Pieces;

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
/// Swagger UI's stylesheet has its icons inline.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const SWAGGER_FILES: [&str; 2] = ["swagger-ui-bundle.js", "swagger-ui.css"];

/// Hashed and compressed once. Anyone may ask for it, so asking must cost next to nothing.
pub struct Asset {
    content_type: &'static str,
    plain: Bytes,
    gzipped: Bytes,
    tag: String,
}

impl Asset {
    pub fn new(content_type: &'static str, content: Cow<'static, [u8]>) -> Self {
        let gzipped = gzip(&content);
        // Weak, since compression changes the bytes.
        let tag = format!("W/\"{}\"", Hash::of(&content));
        Self { content_type, plain: Bytes::from_owner(content), gzipped: gzipped.into(), tag }
    }

    pub fn answer(&self, request: &HeaderMap) -> Response {
        let headers = [
            (header::CONTENT_TYPE, self.content_type),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "accept-encoding"),
            (header::ETAG, &self.tag),
        ];
        if request.get(header::IF_NONE_MATCH).is_some_and(|known| known == &self.tag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if accepts_gzip(request) {
            (headers, [(header::CONTENT_ENCODING, GZIP)], self.gzipped.clone()).into_response()
        } else {
            (headers, self.plain.clone()).into_response()
        }
    }
}

type Files = HashMap<Cow<'static, str>, Asset>;

pub async fn page(uri: Uri, headers: HeaderMap) -> Reply {
    static FILES: LazyLock<Files> = LazyLock::new(embedded::<Web>);
    file(&FILES, uri.path().strip_prefix("/page/"), PAGE_POLICY, &headers)
}

pub async fn docs(uri: Uri, headers: HeaderMap) -> Reply {
    static FILES: LazyLock<Files> = LazyLock::new(|| {
        let swagger = SWAGGER_FILES
            .into_iter()
            .filter_map(|name| prepared(name.into(), swagger_file(name)?.into()));
        swagger.chain(embedded::<Docs>()).collect()
    });
    file(&FILES, uri.path().strip_prefix("/docs/"), DOCS_POLICY, &headers)
}

/// Reads a file out of Swagger UI's release archive.
fn swagger_file(name: &str) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(SWAGGER_UI_VENDORED)).ok()?;
    let path = archive.root_dir(|_| true).ok()??.join("dist").join(name);
    let mut content = Vec::new();
    archive.by_path(path).ok()?.read_to_end(&mut content).ok()?;
    Some(content)
}

/// The reference's links are relative to `/docs`. So is this one, which keeps a proxy's prefix.
pub async fn to_docs() -> Redirect {
    Redirect::permanent("../docs")
}

/// The example levels, for the page's menu.
pub async fn levels(headers: HeaderMap) -> Response {
    static LIST: LazyLock<Asset> =
        LazyLock::new(|| Asset::new("application/json", list_of_levels().into_bytes().into()));
    LIST.answer(&headers)
}

fn list_of_levels() -> String {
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
    json::write(&List { levels: Levels::iter().filter_map(named).collect() }) + "\n"
}

/// The catalogue of pieces, for the editor's brushes.
pub async fn pieces(headers: HeaderMap) -> Response {
    static LIST: LazyLock<Asset> =
        LazyLock::new(|| Asset::new("application/json", list_of_pieces().into_bytes().into()));
    LIST.answer(&headers)
}

fn list_of_pieces() -> String {
    #[derive(Serialize)]
    struct List {
        pieces: Vec<Box<RawValue>>,
    }
    let files = Pieces::iter().filter(|file| file.ends_with(".json"));
    let pieces = files.filter_map(|file| serde_json::from_slice(&Pieces::get(&file)?.data).ok());
    json::write(&List { pieces: pieces.collect() }) + "\n"
}

fn embedded<Folder: Embed>() -> Files {
    Folder::iter().filter_map(|name| prepared(name.clone(), Folder::get(&name)?.data)).collect()
}

fn prepared(
    name: Cow<'static, str>,
    content: Cow<'static, [u8]>,
) -> Option<(Cow<'static, str>, Asset)> {
    let content_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((name, Asset::new(content_type, content)))
}

fn file(files: &Files, name: Option<&str>, policy: &'static str, request: &HeaderMap) -> Reply {
    let asset = files
        .get(name.unwrap_or("index.html"))
        .ok_or_else(|| Problem::new(Code::NotFound, "there is no such file"))?;
    let rules =
        [(header::CONTENT_SECURITY_POLICY, policy), (header::REFERRER_POLICY, "no-referrer")];
    Ok((rules, asset.answer(request)).into_response())
}
