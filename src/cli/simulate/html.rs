//! The report as one page. The editor's own code draws its charts.

use std::path::PathBuf;

use super::Report;
use crate::wire::json;

const PAGE: &str = include_str!("../../../web/report/report.html");
const STYLES: [&str; 2] = [
    include_str!("../../../web/report/report.css"),
    include_str!("../../../web/shared/charts.css"),
];
/// Each comes after those that it imports.
const MODULES: [&str; 3] = [
    include_str!("../../../web/shared/dom.js"),
    include_str!("../../../web/shared/charts.js"),
    include_str!("../../../web/report/report.js"),
];

/// `--html *.json` must not write over a level.
pub fn file(name: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(name);
    if name == "-" || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) {
        return Err("must be the file to write, such as report.html");
    }
    Ok(path)
}

pub fn page(reports: &[Report]) -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script = String::from_iter(lines.filter(|line| !line.starts_with("import ")));
    // A file's name could otherwise end the element.
    let data = json::write(&reports).replace('<', "\\u003c");
    PAGE.replace("/* styles */", &STYLES.concat())
        .replace("/* script */", &script)
        .replace("/* data */", &data)
}
