//! Imports run one way, as ARCHITECTURE.md says they do.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

use std::path::{Path, PathBuf};

fn source_files(path: &Path) -> Vec<PathBuf> {
    let single = path.with_extension("rs");
    if single.is_file() {
        return vec![single];
    }
    path.read_dir().unwrap().flat_map(|entry| source_files(&entry.unwrap().path())).collect()
}

/// The code of a file, without its comments and its tests.
fn code(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn uses(code: &str, module: &str) -> bool {
    let path = format!("{module}::");
    let mut mentions = code.match_indices(&path);
    mentions.any(|(at, _)| !code[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_'))
}

/// No file of a layer uses a module of a later layer, or another module of its own layer.
fn assert_one_way(folder: &str, layers: &[&[&str]]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    for (depth, layer) in layers.iter().enumerate() {
        for &module in *layer {
            let out_of_reach: Vec<&str> = layers[depth..].concat().into_iter().filter(|&it| it != module).collect();
            for file in source_files(&folder.join(module)) {
                let code = code(&file);
                let used: Vec<_> = out_of_reach.iter().filter(|other| uses(&code, other)).collect();
                assert!(used.is_empty(), "{} uses {used:?}", file.display());
            }
        }
    }
}

#[test]
fn the_web_app_is_in_layers() {
    assert_one_way("src/app/web", &[&["services"], &["request"], &["api", "pages"], &["server"]]);
}

#[test]
fn pages_share_only_their_parts() {
    assert_one_way("src/app/web/pages", &[&["parts"], &["heroes", "records", "prepare", "table", "book", "settings"]]);
}
