//! The dashboard and the alerts in `examples/monitoring`, against a real `/metrics`.

use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, KEYS, Server};

fn expressions(value: &Value) -> Vec<&str> {
    let inner = value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_object().into_iter().flat_map(|fields| fields.values()));
    inner.flat_map(expressions).chain(value["expr"].as_str()).collect()
}

/// What an expression names that no series has: a metric, a label, or a label's value.
fn unknown(expression: &str, metrics: &str) -> Vec<String> {
    let (mut missing, mut named) = (Vec::new(), Vec::new());
    for (at, _) in expression.match_indices("match3_") {
        let rest = &expression[at..];
        let (name, rest) = rest.split_at(
            rest.find(|next: char| !next.is_ascii_lowercase() && !"3_".contains(next))
                .unwrap_or(rest.len()),
        );
        let is_of_it =
            |line: &&str| line.strip_prefix(name).is_some_and(|rest| rest.starts_with([' ', '{']));
        let series = Vec::from_iter(metrics.lines().filter(is_of_it)).concat();
        missing.extend(series.is_empty().then(|| name.to_owned()));
        let selector =
            rest.strip_prefix('{').map_or("", |rest| &rest[..=rest.find("\"}").unwrap()]);
        for (label, values) in selector.split(", ").filter_map(|matcher| matcher.split_once('=')) {
            let wanted = values
                .trim_matches(['~', '"'])
                .split('|')
                .map(|value| format!("{label}=\"{value}\""));
            missing.extend(wanted.filter(|pair| !series.contains(pair)));
        }
        named.push(series);
    }
    let grouped = expression
        .split("by (")
        .skip(1)
        .flat_map(|rest| rest.split(')').next().unwrap().split(", "));
    // Prometheus adds `instance` itself.
    let absent = grouped
        .filter(|&label| label != "instance" && !named.concat().contains(&format!("{label}=")));
    missing.extend(absent.map(String::from));
    missing
}

#[tokio::test]
async fn the_dashboard_and_the_alerts_name_only_metrics_and_labels_that_a_node_serves() {
    let server = Server::with(KEYS);
    server.using(API_KEY).play_through(&json!({}), 1).await;
    let metrics = server.using(API_KEY).get("/metrics").await.text;
    let mistaken = r#"sum by (rout) (match3_refusals_total{code=~"internal|oops"}) / match3_swaps"#;
    assert_eq!(unknown(mistaken, &metrics), [r#"code="oops""#, "match3_swaps", "rout"]);

    let dashboard: Value =
        serde_json::from_str(include_str!("../../examples/monitoring/dashboard.json")).unwrap();
    let alerts: Value =
        yaml_serde::from_str(include_str!("../../examples/monitoring/alerts.yaml")).unwrap();
    assert_eq!(expressions(&alerts).len(), list(&alerts["groups"][0]["rules"]).len());
    assert!(list(&dashboard["panels"]).iter().all(|panel| !expressions(panel).is_empty()));
    for expression in [expressions(&dashboard), expressions(&alerts)].concat() {
        assert_eq!(unknown(expression, &metrics), [""; 0], "{expression}");
    }
}
