//! Every subcommand, flag and `--json` key of the release is still there. `tests/released/cli.toml` lists them.

use std::{collections::BTreeMap, path::Path, process::Output};

use serde::Deserialize;

use crate::{
    promises::{Keys, assert_has_keys},
    server::novus,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Released {
    common_flags: String,
    /// By subcommand.
    flags: BTreeMap<String, String>,
    /// The files that the runs read besides the samples, by name.
    files: BTreeMap<String, String>,
    run: Vec<Run>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Run {
    line: String,
    #[serde(default)]
    status: i32,
    /// Words in what it prints, for a run whose output is not JSON.
    prints: Option<String>,
    #[serde(default)]
    keys: Keys,
}

fn released() -> Released {
    toml::from_str(include_str!("../released/cli.toml")).unwrap()
}

fn run_in(folder: &Path, line: &str) -> Output {
    novus(&folder.join("data")).current_dir(folder).args(line.split_whitespace()).output().unwrap()
}

#[test]
fn each_subcommand_offers_its_flags() {
    let released = released();
    let folder = tempfile::tempdir().unwrap();
    for (subcommand, flags) in &released.flags {
        let output = run_in(folder.path(), &format!("{subcommand} --help"));
        assert!(output.status.success(), "`novus {subcommand}` is gone");

        let help = String::from_utf8(output.stdout).unwrap();
        let offered: Vec<&str> = help.split([' ', '\n', ',', ']']).collect();
        for flag in flags.split_whitespace().chain(released.common_flags.split_whitespace()) {
            assert!(offered.contains(&flag), "`novus {subcommand}` has no {flag}");
        }
    }
}

#[test]
fn each_run_ends_as_it_did_and_prints_its_keys() {
    let released = released();
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in &released.files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for Run { line, status, prints, keys } in &released.run {
        let output = run_in(folder.path(), line);
        let printed = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(*status), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        if let Some(words) = prints {
            assert!(printed.contains(words), "{line}: {printed}");
        }
        if !keys.is_empty() {
            assert_has_keys(&serde_json::from_str(&printed).unwrap(), keys, line);
        }
    }
}
