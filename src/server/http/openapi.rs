//! `openapi.yaml`: what utoipa derives from the routes, reshaped so that client generators take it.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use utoipa::OpenApi;

use super::access::Rule;
use super::problem::{self, Code};
use super::route_table::{Entry, RouteTable};

/// Real requests and answers. A test makes them again, and fails when they differ.
const EXAMPLES: &str = include_str!("docs/examples.json");

#[derive(OpenApi)]
#[openapi(
    info(
        title = "match3",
        version = "1",
        description = "An authoritative match-3 game server.\n\n\
            A body is read as JSON whatever its `Content-Type`, and an unknown field or query parameter is refused. \
            Answers never hold `null`, and later releases may add fields, kinds, codes and statuses. \
            A 2xx answer to a change means that it is on disk.",
        license(name = "MIT OR Apache-2.0", identifier = "MIT OR Apache-2.0"),
    ),
    tags(
        (name = "games", description = "Create and play."),
        (name = "passes", description = "New games with no signal."),
        (name = "levels", description = "Levels by name, and how players fare on them."),
        (name = "verify", description = "Prove what happened in a game."),
        (name = "service", description = "Probes, metrics and this document."),
    ),
    components(schemas(problem::Document)),
)]
struct Base;

pub fn yaml(table: &RouteTable) -> String {
    let mut spec = serde_json::to_value(Base::openapi().merge_from(table.spec.clone()))
        .expect("utoipa writes JSON");
    let examples: Value = serde_json::from_str(EXAMPLES).expect("the examples are JSON");
    drop_what_generators_trip_on(&mut spec);
    flatten_schemas(&mut spec);
    untype_unions(&mut spec);
    spec["components"]["securitySchemes"] = json!({"bearer": {
        "type": "http",
        "scheme": "bearer",
        "description": "An API key, an audit key, a designer's key, or the token of a game or a pass. A server with no keys needs none.",
    }});
    for code in Code::ALL {
        if let Some(example) = examples["errors"].get(code.name()) {
            spec["components"]["examples"][code.name()] =
                json!({"summary": code.name(), "value": example});
        }
    }
    for entry in &table.entries {
        let operation = spec["paths"]
            .get_mut(entry.path)
            .and_then(|item| item.get_mut(entry.method.to_lowercase()));
        if let Some(operation) = operation {
            complete(operation, entry, &examples);
        }
    }
    link_operations(&mut spec["paths"]);
    drop_unused_schemas(&mut spec);
    // A reader of YAML 1.1 would take this key for `true`.
    yaml_serde::to_string(&InReadingOrder(&spec))
        .expect("JSON is YAML")
        .replace(" on:\n", " 'on':\n")
        .replace("- on\n", "- 'on'\n")
}

/// Writes objects with the keys that a reader looks for first, and the rest in alphabetical order.
struct InReadingOrder<'a>(&'a Value);

impl Serialize for InReadingOrder<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        const FIRST: [&str; 11] = [
            "openapi",
            "info",
            "tags",
            "paths",
            "operationId",
            "name",
            "title",
            "summary",
            "description",
            "type",
            "row",
        ];
        match self.0 {
            Value::Array(items) => output.collect_seq(items.iter().map(InReadingOrder)),
            Value::Object(object) => {
                let mut entries: Vec<_> =
                    object.iter().map(|(key, value)| (key, InReadingOrder(value))).collect();
                entries.sort_by_key(|&(key, _)| {
                    (FIRST.iter().position(|first| first == key).unwrap_or(FIRST.len()), key)
                });
                output.collect_map(entries)
            }
            plain => plain.serialize(output),
        }
    }
}

/// Adds what the table knows: the game's id, who may call, every error, and the examples.
fn complete(operation: &mut Value, entry: &Entry, examples: &Value) {
    let description = format!(
        "{}\n\n{}",
        operation["description"].as_str().unwrap_or_default(),
        entry.rule.who()
    );
    operation["description"] = description.trim().into();
    operation["security"] = match entry.rule {
        Rule::Probe | Rule::Public => json!([]),
        rule if rule.needs_keys() => json!([{"bearer": []}]),
        _ => json!([{"bearer": []}, {}]),
    };
    let in_path = if entry.path.contains("{id}") {
        let whose =
            if entry.path.starts_with("/passes") { "The pass's id." } else { "The game's id." };
        Some(("id", whose, json!({"type": "string", "format": "uuid"})))
    } else {
        let schema = json!({"type": "string", "pattern": "^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$"});
        entry.path.contains("{name}").then_some(("name", "The level's name.", schema))
    };
    if let Some((name, description, schema)) = in_path {
        let first = json!({"name": name, "in": "path", "description": description, "required": true, "schema": schema});
        let others = operation["parameters"].as_array().cloned().unwrap_or_default();
        operation["parameters"] = [first].into_iter().chain(others).collect();
    }

    let example = &examples["operations"][operation["operationId"].as_str().unwrap_or_default()];
    if let Some(request) = example.get("request") {
        operation["requestBody"]["content"]["application/json"]["example"] = request.clone();
    }
    let successes = operation["responses"].as_object_mut().into_iter().flat_map(Map::values_mut);
    for content in successes.filter_map(|success| success.get_mut("content")?.as_object_mut()) {
        for (media, answer) in content.values_mut().zip(example.get("answer")) {
            media["example"] = answer.clone();
        }
    }

    for (status, codes) in errors(entry) {
        operation["responses"][status.to_string()] = problem_response(&codes);
    }
}

/// Says which answers feed which requests, so that a tool can walk through a game unaided.
fn link_operations(paths: &mut Value) {
    let of_a_game =
        paths.as_object().into_iter().flatten().filter(|(path, _)| path.starts_with("/games/"));
    let links: Value = of_a_game
        .filter_map(|(_, item)| item.as_object())
        .flat_map(Map::values)
        .filter_map(|operation| operation["operationId"].as_str())
        .map(|name| {
            (name, json!({"operationId": name, "parameters": {"id": "$response.body#/id"}}))
        })
        .collect();
    paths["/games"]["post"]["responses"]["201"]["links"] = links;
    paths["/games/{id}/record"]["get"]["responses"]["200"]["links"] =
        json!({"replay": {"operationId": "replay", "requestBody": "$response.body"}});
}

/// Every code that the route can answer with, by status.
fn errors(entry: &Entry) -> BTreeMap<u16, Vec<Code>> {
    use Code::*;
    let groups: [(bool, &[Code]); 7] = [
        (true, &[Forbidden, InvalidRequest, Overloaded]),
        (!entry.rule.is_probe(), &[RateLimited]),
        (entry.rule.needs_credential(), &[Unauthorized]),
        (entry.method != "GET", &[MalformedJson, RequestTimeout, TooLarge]),
        (entry.path.starts_with("/games/"), &[GameNotFound, GameDamaged, StorageUnavailable]),
        (entry.path.contains("{name}"), &[StorageUnavailable]),
        (true, entry.errors),
    ];
    let mut by_status = BTreeMap::<_, Vec<_>>::new();
    for &code in Code::ALL
        .iter()
        .filter(|code| groups.iter().any(|(applies, codes)| *applies && codes.contains(code)))
    {
        by_status.entry(code.status().as_u16()).or_default().push(code);
    }
    by_status
}

fn problem_response(codes: &[Code]) -> Value {
    let names: Vec<_> = codes.iter().map(|code| format!("`{}`", code.name())).collect();
    let example = |code: &Code| {
        (code.name(), json!({"$ref": format!("#/components/examples/{}", code.name())}))
    };
    let mut response = json!({
        "description": names.join(", "),
        "content": {problem::CONTENT_TYPE: {
            "schema": {"$ref": "#/components/schemas/Problem"},
            "examples": codes.iter().map(example).collect::<Value>(),
        }},
    });
    if codes.iter().any(|code| code.is_retryable()) {
        response["headers"] = json!({"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}});
    }
    response
}

/// utoipa spells an optional field as a union with `null`, which we never send and Swift's generator
/// skips. And a closed object would make a generated client fail on a field that a later release adds.
/// A level's `$schema` is for files, and is no name in most languages.
fn drop_what_generators_trip_on(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_what_generators_trip_on),
        Value::Object(object) => {
            object.retain(|key, value| {
                !matches!(
                    (key.as_str(), value),
                    ("additionalProperties", Value::Bool(false))
                        | ("default", Value::Null)
                        | ("$schema", _)
                )
            });
            if let Some(Value::Array(types)) = object.get_mut("type") {
                types.retain(|name| name != "null");
                if let [only] = &types[..] {
                    object["type"] = only.clone();
                }
            }
            if let Some(Value::Array(options)) = object.get_mut("oneOf") {
                options.retain(|option| option["type"] != "null");
                if let [Value::Object(only)] = &options[..] {
                    let only = only.clone();
                    object.remove("oneOf");
                    object.extend(only);
                }
            }
            object.values_mut().for_each(drop_what_generators_trip_on);
        }
        _ => {}
    }
}

/// Turns the `allOf` of a flattened struct into the flat object that it is on the wire.
fn flatten_schemas(spec: &mut Value) {
    let originals = spec["components"]["schemas"].clone();
    let Some(schemas) = spec["components"]["schemas"].as_object_mut() else { return };
    for schema in schemas.values_mut() {
        let Some(Value::Array(mut parts)) =
            schema.as_object_mut().and_then(|schema| schema.remove("allOf"))
        else {
            continue;
        };
        let (mut properties, mut required) = (Map::new(), Vec::new());
        parts.reverse();
        while let Some(part) = &parts.pop() {
            let name = part["$ref"].as_str().and_then(|path| path.rsplit('/').next());
            let part = name.map_or(part, |name| &originals[name]);
            parts.extend(part["allOf"].as_array().into_iter().flatten().rev().cloned());
            properties.extend(part["properties"].as_object().cloned().unwrap_or_default());
            required.extend(part["required"].as_array().cloned().unwrap_or_default());
        }
        (schema["type"], schema["properties"], schema["required"]) =
            ("object".into(), properties.into(), required.into());
    }
}

/// Several generators cannot read a union, so a level's field that has a short form and a long one gets no
/// type here. `/level.schema.json` has both forms.
fn untype_unions(spec: &mut Value) {
    fn untype(value: &mut Value, unions: &Map<String, Value>) {
        let name = value["$ref"].as_str().and_then(|path| path.rsplit('/').next());
        if let Some(union) = name.and_then(|name| unions.get(name)) {
            let about =
                [&*value, union].map(|schema| schema["description"].as_str().unwrap_or_default());
            *value = json!({"description": format!("{} See `/level.schema.json`.", about.join(" ").trim())});
        }
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| untype(item, unions)),
            Value::Object(fields) => fields.values_mut().for_each(|field| untype(field, unions)),
            _ => {}
        }
    }
    let mut unions = spec["components"]["schemas"].as_object().cloned().unwrap_or_default();
    unions.retain(|_, schema| schema.get("oneOf").is_some());
    untype(spec, &unions);
    if let Some(schemas) = spec["components"]["schemas"].as_object_mut() {
        schemas.retain(|name, _| !unions.contains_key(name));
    }
}

/// Drops the schemas that flattening and untyping have left unused.
fn drop_unused_schemas(spec: &mut Value) {
    let text = spec.to_string();
    if let Some(schemas) = spec["components"]["schemas"].as_object_mut() {
        schemas.retain(|name, _| text.contains(&format!("/schemas/{name}\"")));
    }
}

#[test]
fn only_null_is_dropped_from_a_union() {
    let [none, text, list] = ["null", "string", "array"].map(|name| json!({"type": name}));
    let mut schemas = json!([
        {"oneOf": [none, text]},
        {"oneOf": [text, none, list]},
        {"type": ["string", "null"]},
        {"type": ["string", "integer", "null"]},
    ]);
    drop_what_generators_trip_on(&mut schemas);
    let either = json!({"type": ["string", "integer"]});
    assert_eq!(schemas, json!([text, {"oneOf": [text, list]}, text, either]));
}
