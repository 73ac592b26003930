//! Keeps `docs/rule-map.md` true.

use crate::table::RULES;

/// Every `module::test` that the page names.
fn named() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../docs/rule-map.md").split('`').skip(1).step_by(2).filter_map(|code| code.split_once("::"))
}

#[test]
fn every_test_that_the_rule_map_names_exists() {
    for (module, test) in named() {
        let file = match module {
            "magic" => "src/magic/tests.rs".into(),
            "packs" => "tests/packs.rs".into(),
            module => format!("tests/game/{module}.rs"),
        };
        let source = std::fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(source.contains(&format!("fn {test}()")), "{module}::{test}");
    }
}

#[test]
fn the_rule_map_names_a_test_for_every_move() {
    for it in RULES.search("").iter().filter(|entry| entry.kind() == "move") {
        assert!(named().any(|(_, test)| test == it.id().replace('-', "_")), "{}", it.id());
    }
}
