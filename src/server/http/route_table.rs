//! One registration gives a route its handler, its access rule and its place in `openapi.yaml`.

use std::sync::Arc;

use axum::Router;
use axum::http::Method;
use axum::routing::MethodRouter;
use utoipa::openapi::path::{Operation, PathItem};
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};

use super::App;
use super::access::Rule;
use super::problem::Code;
use super::query::Parameters;

pub struct Entry {
    pub method: &'static str,
    pub path: &'static str,
    pub rule: Rule,
    /// The route's own errors, besides those that any such route can give.
    pub errors: &'static [Code],
    /// None for a page, whose script reads the query.
    pub parameters: Option<Parameters>,
}

pub struct RouteTable {
    pub entries: Vec<Entry>,
    pub spec: utoipa::openapi::OpenApi,
}

impl RouteTable {
    /// The entries for a path as it was registered.
    pub fn at<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Entry> {
        self.entries.iter().filter(move |entry| entry.path == path)
    }
}

impl Entry {
    pub fn serves(&self, method: &Method) -> bool {
        self.method == method.as_str() || (self.method == "GET" && method == Method::HEAD)
    }
}

fn operations(item: &PathItem) -> impl Iterator<Item = (&'static str, &Operation)> {
    let usual = [
        ("GET", &item.get),
        ("HEAD", &item.head),
        ("POST", &item.post),
        ("PUT", &item.put),
        ("PATCH", &item.patch),
        ("DELETE", &item.delete),
        ("OPTIONS", &item.options),
        ("TRACE", &item.trace),
        ("QUERY", &item.query),
    ];
    let others = item.additional_operations.iter().map(|(name, it)| (&*name.clone().leak(), it));
    usual.into_iter().filter_map(|(name, it)| Some((name, it.as_ref()?))).chain(others)
}

pub struct Routes {
    router: OpenApiRouter<Arc<App>>,
    entries: Vec<Entry>,
}

impl Routes {
    pub fn new() -> Self {
        Self { router: OpenApiRouter::new(), entries: Vec::new() }
    }

    pub fn operation(
        mut self,
        route: UtoipaMethodRouter<Arc<App>>,
        rule: Rule,
        errors: &[&[Code]],
    ) -> Self {
        let errors = &*errors.concat().leak();
        for (path, item) in &route.1.paths {
            // The path is a label in the metrics for as long as the process lives.
            let path = &*path.clone().leak();
            for (method, operation) in operations(item) {
                let parameters = Some(Parameters::of(operation));
                self.entries.push(Entry { method, path, rule, errors, parameters });
            }
        }
        self.router = self.router.routes(route);
        self
    }

    /// Adds a file for a browser, which is no part of the API.
    pub fn asset(mut self, path: &'static str, handler: MethodRouter<Arc<App>>) -> Self {
        self.entries.push(Entry {
            method: "GET",
            path,
            rule: Rule::Public,
            errors: &[],
            parameters: None,
        });
        self.router = self.router.route(path, handler);
        self
    }

    pub fn into_parts(self) -> (Router<Arc<App>>, RouteTable) {
        let (router, spec) = self.router.split_for_parts();
        (router, RouteTable { entries: self.entries, spec })
    }
}

#[test]
fn a_route_gets_its_rule_whatever_its_method() {
    #[utoipa::path(method(put, patch), path = "/thing")]
    async fn replace() {}

    let (_, table) =
        Routes::new().operation(utoipa_axum::routes!(replace), Rule::Play, &[]).into_parts();
    assert_eq!(Vec::from_iter(table.at("/thing").map(|entry| entry.method)), ["PUT", "PATCH"]);
}
