//! The pages that `--html` writes. Each is one file, drawn by the same scripts as the server's page.

use std::collections::BTreeMap;
use std::path::PathBuf;

use base64::prelude::*;

use crate::server::http::Web;
use crate::wire::json;

/// `--html *.json` must not write over a level.
pub fn file(name: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(name);
    if name == "-" || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) {
        return Err("must be the file to write, such as report.html");
    }
    Ok(path)
}

/// `script` and `styles` are paths in `web`. The script finds `data`, which is JSON, in the element of that name.
pub fn write(title: &str, script: &str, styles: &[&str], data: &str) -> String {
    let mut modules = BTreeMap::new();
    add_module(script, &mut modules);
    text("report/page.html")
        .replace("/* title */", title)
        .replace("/* styles */", &String::from_iter(styles.iter().map(|path| text(path))))
        .replace("/* modules */", &json::write(&modules))
        .replace("/* script */", script)
        // A file's name could otherwise end the element.
        .replace("/* data */", &data.replace('<', "\\u003c"))
}

fn text(path: &str) -> String {
    String::from_utf8_lossy(&Web::get(path).expect("the pages name only our own files").data).into()
}

/// Adds a module and all that it imports, each as a data URL under its path. Imports then go by those paths.
fn add_module(path: &str, modules: &mut BTreeMap<String, String>) {
    if modules.contains_key(path) {
        return;
    }
    modules.insert(path.into(), String::new());
    let folder = path.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
    let mut line =
        |line: &str| match line.split_once(" from \"").filter(|_| line.starts_with("import ")) {
            Some((head, tail)) => {
                let relative = tail.split('"').next().unwrap_or(tail);
                let imported = relative
                    .strip_prefix("../")
                    .map_or_else(|| relative.replacen("./", &folder, 1), String::from);
                add_module(&imported, modules);
                format!("{head} from \"{imported}\";\n")
            }
            None => format!("{line}\n"),
        };
    let source = String::from_iter(text(path).lines().map(&mut line));
    modules.insert(
        path.into(),
        format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(source)),
    );
}
