//! The manual is true: its commands run, and its links lead somewhere.

use std::path::{Path, PathBuf};

use crate::server::novus;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = [root.to_owned(), root.join("docs")]
        .into_iter()
        .flat_map(|folder| folder.read_dir().unwrap())
        .map(|it| it.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

/// Each page's examples run in order, in a folder of the samples. A fenced block that starts `# FILE` is written there
/// first; in a `console` block, each line under a `$ novus` one must be printed by it, `...` aside.
#[test]
fn every_command_example_runs_and_prints_what_is_shown() {
    let mut ran = 0;
    for (path, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        let run = |words: &[&str]| {
            novus(&folder.path().join("data")).current_dir(folder.path()).args(words).output().unwrap()
        };
        assert!(run(&["samples", "."]).status.success());
        for (kind, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            if let Some(name) = block
                .lines()
                .next()
                .and_then(|it| it.strip_prefix("# "))
                .filter(|it| !it.contains(' ') && it.contains('.'))
            {
                std::fs::write(
                    folder.path().join(name),
                    if kind == "text" { block.split_once('\n').unwrap().1 } else { block },
                )
                .unwrap();
            }
            for example in format!("\n{block}").split("\n$ novus ").skip(1).filter(|_| kind == "console") {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let quoted = command.split(" #").next().unwrap().split('"').enumerate();
                let words: Vec<_> = quoted
                    .flat_map(|(nth, part)| if nth % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
                    .collect();
                let output = run(&words);
                let printed = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it)).concat();
                assert!(output.status.success(), "{}: novus {command}\n{printed}", path.display());
                for line in shown.lines().map(str::trim).filter(|line| *line != "...") {
                    assert!(
                        printed.contains(line),
                        "{}: novus {command}\ndoes not print: {line}\n{printed}",
                        path.display()
                    );
                }
                ran += 1;
            }
        }
    }
    assert!(ran >= 20, "only {ran} examples were found");
}

#[test]
fn every_link_between_pages_leads_to_a_file() {
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|it| !it.is_empty() && !it.starts_with("http")) {
            assert!(path.with_file_name(target).exists(), "{}: {target}", path.display());
        }
    }
}
