//! Checks a query against the parameters that its route declares in `openapi.yaml`.

use serde_json::json;
use utoipa::openapi::path::Operation;

use crate::wire::Error;
use crate::wire::json::{parse, shortened};

pub struct Parameters(Vec<Parameter>);

struct Parameter {
    name: String,
    is_integer: bool,
}

impl Parameters {
    pub fn of(operation: &Operation) -> Self {
        let all = operation.parameters.iter().flatten().map(|parameter| json!(parameter));
        let in_query =
            all.filter(|parameter| parameter["in"] == "query").map(|parameter| Parameter {
                name: parameter["name"].as_str().unwrap_or_default().into(),
                // The type is a list if the parameter is optional.
                is_integer: parameter["schema"]["type"].to_string().contains("integer"),
            });
        Self(in_query.collect())
    }

    /// Refuses an unknown parameter, drops empty ones, and writes `1.0` as `1` where an integer is wanted.
    /// Ignoring `?since=` would give the wrong figures, and ignoring `?expected_turn=` an unsafe retry.
    pub fn clean(&self, query: &str) -> Result<String, Error> {
        let mut clean = form_urlencoded::Serializer::new(String::new());
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            let known = self.0.iter().find(|known| known.name == name);
            let is_integer = known.ok_or_else(|| self.unknown(&name))?.is_integer;
            let whole = is_integer.then(|| parse::<i64>(value.as_bytes()).ok()).flatten();
            // An empty `reference` stays: a variable that was not set must not list everyone's games.
            if !value.is_empty() || name == "reference" {
                clean.append_pair(&name, &whole.map_or(value, |whole| whole.to_string().into()));
            }
        }
        Ok(clean.finish())
    }

    fn unknown(&self, name: &str) -> Error {
        let names = Vec::from_iter(self.0.iter().map(|known| &*known.name)).join(", ");
        let taken = if names.is_empty() { "none in its URL" } else { &names };
        let field = if name.is_empty() { "query".into() } else { shortened(name) };
        Error::request(&field, format!("unknown query parameter; this route takes {taken}"))
    }
}
