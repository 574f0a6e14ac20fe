//! The document as a whole.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::files::{assert_current, operations, served, served_text};

/// Every value in the document, with its JSON pointer.
async fn nodes() -> Vec<(String, Value)> {
    fn walk(at: String, value: &Value, found: &mut Vec<(String, Value)>) {
        for (key, inner) in value.as_object().into_iter().flatten() {
            walk(format!("{at}/{}", key.replace('/', "~1")), inner, found);
        }
        for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
            walk(format!("{at}/{index}"), inner, found);
        }
        found.push((at, value.clone()));
    }
    let mut found = Vec::new();
    walk(String::new(), &served().await, &mut found);
    found
}

#[tokio::test]
async fn the_committed_document_is_the_served_one() {
    assert_current("openapi.yaml", &served_text().await);
}

#[tokio::test]
async fn every_reference_resolves_and_every_schema_is_used() {
    let (document, nodes) = (served().await, nodes().await);
    let targets: BTreeSet<_> = nodes.iter().filter_map(|(_, node)| node["$ref"].as_str()).collect();
    for target in &targets {
        assert!(document.pointer(target.strip_prefix('#').unwrap()).is_some(), "{target}");
    }
    for name in document["components"]["schemas"].as_object().unwrap().keys() {
        assert!(targets.contains(&*format!("#/components/schemas/{name}")), "{name} is unused");
    }
}

#[tokio::test]
async fn nothing_is_null_a_union_or_a_closed_list() {
    for (at, node) in nodes().await {
        assert!(!node.is_null() && node != "null", "{at}");
        assert!(!node["type"].is_array(), "{at}");
        for keyword in ["oneOf", "anyOf", "allOf", "nullable", "prefixItems", "enum"] {
            assert_eq!(node.get(keyword), None, "{at}/{keyword}");
        }
        assert_ne!(node["additionalProperties"], false, "{at}");
    }
}

#[tokio::test]
async fn no_array_holds_arrays_and_every_named_schema_is_an_object() {
    for (at, node) in nodes().await {
        assert_ne!(node["items"]["type"], "array", "{at}");
        assert!(!node[0].is_array(), "{at}");
    }
    for (name, schema) in served().await["components"]["schemas"].as_object().unwrap() {
        assert_eq!(schema["type"], "object", "{name}");
    }
}

/// A generator would call such a field `true` or `false`.
#[tokio::test]
async fn no_key_is_a_boolean_to_a_reader_of_yaml_1_1() {
    for line in served_text().await.lines() {
        let key = line.trim_start_matches([' ', '-']).split(':').next().unwrap();
        assert!(!["on", "off", "yes", "no"].contains(&key), "{line}");
    }
}

#[tokio::test]
async fn scores_are_int64() {
    let document = served().await;
    let schemas = &document["components"]["schemas"];
    let mut scores = vec![
        &schemas["Game"]["properties"]["score"],
        &schemas["Goal"]["properties"]["count"],
        &schemas["GoalProgress"]["properties"]["remaining"],
        &schemas["Level"]["properties"]["stars"]["items"],
        &schemas["NewGame"]["properties"]["stars"]["items"],
    ];
    // A move's evidence has its points as an `Earned`.
    scores.extend(
        ["real", "low", "usual", "high"].map(|name| &schemas["Earned"]["properties"][name]),
    );
    // A simulation has its scores as `Scores`.
    scores.extend(["p10", "p50", "p99"].map(|name| &schemas["Scores"]["properties"][name]));
    let is_plain = |name: &str| !["MoveEvidence", "Simulation"].contains(&name);
    for (_, schema) in schemas.as_object().unwrap().iter().filter(|(name, _)| is_plain(name)) {
        scores.extend(["score", "points"].iter().filter_map(|name| schema["properties"].get(name)));
    }
    for score in scores {
        assert_eq!([&score["type"], &score["format"]], ["integer", "int64"], "{score}");
    }
}

#[tokio::test]
async fn a_new_game_links_to_every_operation_on_a_game() {
    let document = served().await;
    let links = &document["paths"]["/games"]["post"]["responses"]["201"]["links"];
    let linked: BTreeSet<_> =
        links.as_object().unwrap().values().map(|link| link["operationId"].as_str()).collect();
    let on_a_game = operations(&document).filter(|(path, _)| path.starts_with("/games/"));
    assert_eq!(linked, on_a_game.map(|(_, operation)| operation["operationId"].as_str()).collect());
}

#[tokio::test]
async fn every_body_has_an_example() {
    for (path, operation) in operations(&served().await) {
        let answers = operation["responses"].as_object().unwrap().values();
        for body in answers.chain(operation.get("requestBody")) {
            for media in body["content"].as_object().into_iter().flat_map(|types| types.values()) {
                assert!(media.get("example").or(media.get("examples")).is_some(), "{path}: {body}");
            }
        }
    }
}
