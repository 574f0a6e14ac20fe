//! The served document, and the committed files that are made from a running server.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::Server;

pub async fn served_text() -> String {
    let answer = Server::start().get("/openapi.yaml").await;
    assert_eq!(answer.status, 200);
    answer.text
}

pub async fn served() -> Value {
    yaml_serde::from_str(&served_text().await).unwrap()
}

/// Every operation, with its path.
pub fn operations(document: &Value) -> impl Iterator<Item = (&str, &Value)> {
    document["paths"].as_object().unwrap().iter().flat_map(|(path, item)| {
        item.as_object().unwrap().values().map(move |operation| (path.as_str(), operation))
    })
}

/// Fails unless the file holds `fresh`. With `MATCH3_BLESS=1`, writes it there instead.
pub fn assert_current(file: &str, fresh: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let committed = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    if committed == fresh {
        return;
    }
    if std::env::var("MATCH3_BLESS").is_ok_and(|value| value == "1") {
        return fs::write(path, fresh).unwrap();
    }
    let same = committed.lines().zip(fresh.lines()).take_while(|(old, new)| old == new).count();
    panic!(
        "{file} is out of date from line {}; run MATCH3_BLESS=1 cargo test --test spec\n  file: {:?}\nserver: {:?}",
        same + 1,
        committed.lines().nth(same),
        fresh.lines().nth(same),
    );
}
