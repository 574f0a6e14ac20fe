//! The layout that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// In each of these folders, a module may import only from those before it.
const LAYERS: [(&str, &str); 3] = [
    ("", "engine wire game verify lab anticheat server cli internal"),
    ("engine", "grid pieces action status board deal level turn state"),
    ("server", "metrics admission store error answer page catalogue games reports upkeep http"),
];

/// Such as `["server", "store", "rows"]`.
type Module = Vec<String>;
/// Each module's code, without its comments.
type Sources = BTreeMap<Module, String>;

fn sources() -> Sources {
    fn read(path: &Path, mut module: Module, all: &mut Sources) {
        let name = path.file_stem().unwrap().to_string_lossy();
        if !["src", "lib", "mod"].contains(&&*name) {
            module.push(name.into());
        }
        if path.is_dir() {
            fs::read_dir(path)
                .unwrap()
                .for_each(|file| read(&file.unwrap().path(), module.clone(), all));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            all.insert(module, Vec::from_iter(code).join("\n"));
        }
    }
    let mut all = Sources::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Module::new(), &mut all);
    all
}

/// Every path in some code that has a `::`, with `a::{b, c}` as `a::b` and `a::c`.
fn paths(code: &str) -> Vec<Module> {
    let spaced = ["::", "{", "}"]
        .iter()
        .fold(code.to_owned(), |text, sign| text.replace(sign, &format!(" {sign} ")));
    let is_part = |letter: char| letter.is_alphanumeric() || "_:{}".contains(letter);
    let (mut found, mut groups, mut path, mut joined) =
        (Vec::new(), vec![Module::new()], Module::new(), false);
    for word in spaced.split(|letter| !is_part(letter)).filter(|word| !word.is_empty()) {
        if word != "::" && !joined {
            found.push(std::mem::take(&mut path));
            path = groups.last().cloned().unwrap_or_default();
        }
        match word {
            "::" => {}
            "{" => groups.push(if joined { std::mem::take(&mut path) } else { Module::new() }),
            "}" => (_, path) = (groups.pop(), Module::new()),
            name => path.push(name.into()),
        }
        joined = word == "::";
    }
    found.retain(|path| path.len() > 1);
    found
}

/// The module that defines what a path in `module` names, following re-exports. Nothing if it is in another crate.
fn resolve(sources: &Sources, module: &Module, path: &[String]) -> Option<Module> {
    let mut at = module.clone();
    for (index, name) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            _ if sources.contains_key(&child) => at = child,
            _ if index == 0 => return None,
            _ if at == *module => break,
            _ => {
                let uses =
                    sources[&at].split(';').filter_map(|item| Some(item.split_once("use ")?.1));
                let mut paths = uses.flat_map(|tree| paths(&format!("{tree} end")));
                let from = paths.find(|path| path.last() == Some(name));
                return from.and_then(|path| resolve(sources, &at, &path)).or(Some(at));
            }
        }
    }
    Some(at)
}

/// For each folder, which of its modules import from which.
fn imports(sources: &Sources) -> BTreeMap<String, BTreeSet<(String, String)>> {
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, code) in sources {
        for target in paths(code).iter().filter_map(|path| resolve(sources, module, path)) {
            if let Some(depth) = module.iter().zip(&target).position(|(ours, its)| ours != its) {
                let import = (module[depth].clone(), target[depth].clone());
                imports.entry(module[..depth].join("/")).or_default().insert(import);
            }
        }
    }
    imports
}

/// The imports that run upward, or are part of a circle.
fn faults(sources: &Sources) -> Vec<String> {
    let mut faults = Vec::new();
    for (folder, mut left) in imports(sources) {
        let layers =
            LAYERS.iter().find(|(layered, _)| *layered == folder).map_or("", |(_, order)| order);
        let layer = |module: &str| layers.split(' ').position(|name| name == module);
        let upward =
            left.iter().filter(|(from, to)| layer(from).is_some() && layer(to) > layer(from));
        faults
            .extend(upward.map(|(from, to)| format!("{folder}: {from} imports upward from {to}")));
        // An import is in no circle unless another leads to it and another leads on from it.
        while let Some(end) = left.iter().find(|(from, to)| {
            !left.iter().any(|(_, other)| other == from)
                || !left.iter().any(|(other, _)| other == to)
        }) {
            left.remove(&end.clone());
        }
        faults.extend(
            left.iter().map(|(from, to)| format!("{folder}: {from} imports {to} in a circle")),
        );
    }
    faults
}

#[test]
fn no_import_runs_upward_or_in_a_circle() {
    assert_eq!(faults(&sources()), [""; 0]);
}

#[test]
fn an_import_that_does_is_found_even_through_a_re_export() {
    for (module, import, fault) in [
        ("wire hash", "use crate::{Game, Level};", ": wire imports upward from game"),
        (
            "server store time",
            "use super::{Store, Head};",
            "server/store: time imports rows in a circle",
        ),
    ] {
        let mut sources = sources();
        let module = Vec::from_iter(module.split(' ').map(String::from));
        sources.get_mut(&module).unwrap().insert_str(0, import);
        assert!(faults(&sources).contains(&fault.into()), "{fault}");
    }
}

#[test]
fn the_engine_has_no_feature_flag_wire_format_clock_or_io() {
    for (module, code) in
        sources().iter().filter(|(module, _)| module.first().is_some_and(|top| top == "engine"))
    {
        for word in ["feature =", "serde", "utoipa", "std::time", "std::io", "std::fs"] {
            assert!(!code.contains(word), "{module:?} has {word}");
        }
    }
}
