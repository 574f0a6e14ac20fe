//! The layout that `docs/architecture.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only from those before it.
const MODULES: [&str; 9] =
    ["engine", "wire", "game", "verify", "lab", "anticheat", "server", "cli", "internal"];
const ENGINE: [&str; 9] =
    ["grid", "pieces", "action", "status", "board", "deal", "level", "turn", "state"];

/// The text of every file of a module, without its comments.
fn source(module: &Path) -> String {
    let file = module.with_extension("rs");
    if file.is_file() {
        let text = fs::read_to_string(file).unwrap();
        return text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n");
    }
    let entries = fs::read_dir(module).unwrap().map(|entry| entry.unwrap().path());
    entries
        .filter(|path| path.is_dir() || path.extension().is_some_and(|ending| ending == "rs"))
        .map(|path| source(&path))
        .collect()
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn imports_point_one_way() {
    for (folder, order, roots) in [
        (src(), &MODULES[..], &["crate"][..]),
        (src().join("engine"), &ENGINE, &["crate::engine", "super"]),
    ] {
        for (index, module) in order.iter().enumerate() {
            let text = source(&folder.join(module));
            assert!(!text.is_empty());
            for import in order[index + 1..]
                .iter()
                .flat_map(|later| roots.iter().map(move |root| format!("{root}::{later}::")))
            {
                assert!(!text.contains(&import), "{module} uses {import}");
            }
        }
    }
}

#[test]
fn the_engine_has_no_feature_flag_wire_format_clock_or_io() {
    let engine = source(&src().join("engine"));
    for word in ["feature =", "serde", "utoipa", "std::time", "std::io", "std::fs"] {
        assert!(!engine.contains(word), "{word}");
    }
}
