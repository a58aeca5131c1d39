//! No modules of the library or the command import each other, directly or round a circle.
//!
//! The children of each module are compared with each other. An import counts for the child that
//! holds the item, also when it goes through a re-export. A module may use what its ancestors define:
//! it is a part of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names from the root of a crate down to a module or an item.
type Names = Vec<String>;
/// For each module, the paths that its file names, from the root on.
type Imports = BTreeMap<Names, Vec<Names>>;

#[test]
fn no_modules_import_each_other() {
    for root in ["src/lib.rs", "src/bin/warpath/main.rs"] {
        let mut sources = BTreeMap::new();
        read_module(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root), Names::new(), &mut sources);
        assert!(sources.len() > 10, "only {} modules were found", sources.len());
        assert_eq!(circles(&sources), [""; 0]);
    }
}

#[test]
fn a_circle_is_found_through_braces_re_exports_and_paths_in_code() {
    let crate_with = |leaf: &str| {
        let files = [
            ("", "mod high; mod low; pub use high::Tower;"),
            ("high", "use crate::{low::{self, Base}}; pub struct Tower;"),
            ("low", "mod leaf; pub struct Base;"),
            ("low leaf", leaf),
        ];
        files.map(|(module, text)| (module.split_whitespace().map(str::to_owned).collect(), text.to_owned())).into()
    };
    assert_eq!(circles(&crate_with("use super::Base; // crate::Tower")), [""; 0]);
    for leaf in ["use crate::Tower;", "fn build() { super::super::high::raise() }"] {
        assert_eq!(circles(&crate_with(leaf)), ["high -> low -> high"]);
    }
}

/// Adds a module's text, without its inline tests, and those of all modules that it declares.
fn read_module(file: &Path, module: Names, sources: &mut BTreeMap<Names, String>) {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let text = text.split("#[cfg(test)]\nmod tests").next().unwrap_or_default();
    let owns_folder = module.is_empty() || file.ends_with("mod.rs");
    let folder = if owns_folder { file.with_file_name("") } else { file.with_extension("") };
    for declaration in tokens(text).windows(3) {
        if let ["mod", name, ";"] = *declaration {
            let plain = folder.join(name).with_extension("rs");
            let child = if plain.exists() { plain } else { folder.join(name).join("mod.rs") };
            read_module(&child, [&module[..], &[name.to_owned()]].concat(), sources);
        }
    }
    sources.insert(module, text.to_owned());
}

/// Words and single signs, without comments.
fn tokens(text: &str) -> Vec<&str> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for mut rest in text.lines().filter_map(|line| line.split("//").next()) {
        while let Some(first) = rest.chars().next() {
            let length = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()).max(first.len_utf8());
            tokens.extend((!first.is_whitespace()).then_some(&rest[..length]));
            rest = &rest[length..];
        }
    }
    tokens
}

/// The paths in a module's text that begin with `crate`, `super` or one of its children.
fn paths_in(module: &Names, sources: &BTreeMap<Names, String>) -> Vec<Names> {
    let (tokens, mut paths) = (tokens(&sources[module]), Vec::new());
    let mut rest = &tokens[..];
    while let [first, after @ ..] = rest {
        let is_child = sources.contains_key(&[&module[..], &[(*first).to_owned()]].concat());
        let begins_path = (is_child || ["crate", "super"].contains(first)) && after.starts_with(&[":", ":"]);
        rest = if begins_path { expand(rest, module.clone(), &mut paths) } else { after };
    }
    paths
}

/// Adds each path of a tree such as `a::{b, c::d}`, and gives the tokens after it.
fn expand<'a>(tokens: &'a [&'a str], mut path: Names, paths: &mut Vec<Names>) -> &'a [&'a str] {
    let mut rest = &tokens[1..];
    match tokens[0] {
        "{" => {
            while rest[0] != "}" {
                rest = if rest[0] == "," { &rest[1..] } else { expand(rest, path.clone(), paths) };
            }
            return &rest[1..];
        }
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        "self" => {}
        name => path.push(name.to_owned()),
    }
    match rest {
        [":", ":", after @ ..] => return expand(after, path, paths),
        ["as", _, after @ ..] => rest = after,
        _ => {}
    }
    paths.push(path);
    rest
}

/// The module that defines what a path names.
fn home_of(path: &[String], imports: &Imports) -> Names {
    let depth = (0..=path.len()).rfind(|&depth| imports.contains_key(&path[..depth])).unwrap_or(0);
    let (module, item) = (&path[..depth], path.get(depth));
    let is_re_export = |from: &&Names| from.last() == item && from.len() > depth + 1 && from.starts_with(module);
    imports[module].iter().find(is_re_export).map_or(module.to_vec(), |from| home_of(from, imports))
}

/// At least one circle for each group of modules that import each other.
fn circles(sources: &BTreeMap<Names, String>) -> Vec<String> {
    let imports: Imports = sources.keys().map(|module| (module.clone(), paths_in(module, sources))).collect();
    let mut uses = BTreeMap::<String, BTreeSet<String>>::new();
    for (module, paths) in &imports {
        for home in paths.iter().map(|path| home_of(path, &imports)) {
            if let Some(fork) = module.iter().zip(&home).position(|(own, other)| own != other) {
                uses.entry(module[..=fork].join("::")).or_default().insert(home[..=fork].join("::"));
            }
        }
    }
    let (mut circles, mut seen) = (Vec::new(), BTreeSet::new());
    for module in uses.keys() {
        visit(&mut vec![module], &uses, &mut seen, &mut circles);
    }
    circles
}

/// A depth-first search from the last module of `trail`, which notes each way back into the trail.
fn visit<'a>(
    trail: &mut Vec<&'a str>,
    uses: &'a BTreeMap<String, BTreeSet<String>>,
    seen: &mut BTreeSet<&'a str>,
    circles: &mut Vec<String>,
) {
    let (&module, before) = trail.split_last().unwrap();
    if let Some(first) = before.iter().position(|&earlier| earlier == module) {
        circles.push(trail[first..].join(" -> "));
    } else if seen.insert(module) {
        for next in uses.get(module).into_iter().flatten() {
            trail.push(next);
            visit(trail, uses, seen, circles);
            trail.pop();
        }
    }
}
