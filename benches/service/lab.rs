//! What tuning and the editor's first estimate cost, against a default run of `simulate`.

use std::time::Instant;

use super::Node;
use super::load::{Exchange, Plan, Talk};
use super::shared::Target::AtMost;
use super::shared::*;

const EDITOR: &str = include_str!("../../web/editor/lab.js");
/// Both are 9 x 9.
const LEVELS: [(&str, &str); 2] = [
    ("09-vault.json", include_str!("../../examples/levels/09-vault.json")),
    ("19-cellar.json", include_str!("../../examples/levels/19-cellar.json")),
];

fn seconds(work: impl FnOnce() -> String) -> f64 {
    let began = Instant::now();
    assert!(work().contains("\"win_rate\":0."));
    began.elapsed().as_secs_f64()
}

pub fn tuning_and_estimates(_: &[Plan]) {
    let games = EDITOR.split("{ first: ").nth(1).unwrap().split(',').next().unwrap();
    let (node, folder) = (Node::start(&[]), scratch());
    for (name, level) in LEVELS {
        let file = folder.path().join(name);
        std::fs::write(&file, level).unwrap();
        let command =
            |words: &[&str]| seconds(|| output(match3().args(words).arg("--json").arg(&file)));
        let request = format!(r#"{{"level": {level}, "skill": 0.5, "games": {games}}}"#);
        let request = Exchange::new("POST /simulations", &request, "");
        let [simulate, tune, estimate] = medians(5, || {
            [
                command(&["simulate"]),
                command(&["tune", "--win-rate", "0.7"]),
                seconds(|| Talk::send(node.address, &request).answer()),
            ]
        });
        let against =
            |own: f64| format!("{:.0} ms; `simulate` {:.0} ms", own * 1e3, simulate * 1e3);
        row(&format!("`tune` `{name}` to 70%"), &against(tune), tune / simulate, AtMost(3.0));
        let work = format!("The editor's first estimate of `{name}`");
        row(&work, &against(estimate), estimate / simulate, AtMost(0.1));
    }
}
