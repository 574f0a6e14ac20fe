//! The examples are real, and cover every operation and error.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::files::{assert_current, operations, served};

/// Replaces what differs from run to run.
fn fix(value: &mut Value) {
    for item in value.as_array_mut().into_iter().flatten() {
        fix(item);
    }
    for (key, field) in value.as_object_mut().into_iter().flatten() {
        match key.as_str() {
            "game" if field.is_object() => fix(field),
            "id" | "game" => *field = "3f2b8c1e-7a4d-4e6b-9c05-d81f6a27b390".into(),
            "token" => *field = "an-opaque-token".into(),
            "secret" => *field = "5d".repeat(32).into(),
            "expires_at" => *field = "2026-02-14T12:00:00.000Z".into(),
            "created_at" | "pushed_at" => *field = "2026-01-15T12:00:00.000Z".into(),
            "played_at" | "paid_at" => *field = "2026-01-15T12:00:05.000Z".into(),
            "ended_at" => *field = "2026-01-15T12:01:00.000Z".into(),
            "ends_at" => *field = "2026-01-15T12:01:00.000Z".into(),
            "retry_after_ms" => *field = 420.into(),
            // After its position, a cursor of the feed has a time.
            "next_cursor" => {
                *field = field.as_str().unwrap().chars().take(17).collect::<String>().into()
            }
            _ => fix(field),
        }
    }
}

fn keys(object: &Value) -> impl Iterator<Item = &str> {
    object.as_object().into_iter().flatten().map(|(key, _)| key.as_str())
}

#[tokio::test]
async fn every_operation_and_error_has_the_example_that_a_server_gives() {
    let mut examples = json!({
        "operations": crate::operations::examples().await,
        "errors": crate::errors::examples().await,
    });
    fix(&mut examples);

    let document = served().await;
    let (mut names, mut codes) = (BTreeSet::new(), BTreeSet::new());
    for (_, operation) in operations(&document) {
        names.insert(operation["operationId"].as_str().unwrap());
        for answer in operation["responses"].as_object().unwrap().values() {
            codes.extend(keys(&answer["content"]["application/problem+json"]["examples"]));
        }
    }
    assert_eq!(keys(&examples["operations"]).collect::<BTreeSet<_>>(), names);
    assert_eq!(keys(&examples["errors"]).collect::<BTreeSet<_>>(), codes);
    assert_current("src/server/http/docs/examples.json", &format!("{examples:#}\n"));
}
