//! The rules read as plain English, with figures that follow the packs.

use super::guide::GUIDES;
use crate::{
    Pack, RuleEntry, Rules,
    rules::{Kind, Subject},
};

fn house(pack: &str) -> Rules {
    Rules::with_packs(&[Pack::new("house.toml", format!("format = 1\n{pack}"))]).unwrap()
}

/// All that an entry shows, on one line.
fn words_of(entry: &RuleEntry) -> String {
    let details = entry.description.details.iter().map(|line| format!("{}: {}", line.label, line.value));
    let parts = [entry.description.figures_without(&[]), entry.description.prose()];
    parts.into_iter().chain(details).collect::<Vec<_>>().join(" | ")
}

#[track_caller]
fn assert_says(rules: &Rules, query: &str, expected: &[&str]) {
    let words = words_of(&rules.search(query)[0]);
    for expected in expected {
        assert!(words.contains(expected), "no `{expected}` in `{words}`");
    }
}

#[test]
fn every_entry_has_a_sentence_and_none_reads_as_data() {
    let rules = Rules::built_in().unwrap();
    let ids: Vec<&str> =
        Kind::ALL.iter().flat_map(|&kind| rules.book().ids(kind)).filter(|id| id.contains('-')).collect();
    for entry in rules.search("").iter().filter(|entry| entry.kind() != "rule") {
        let (prose, words) = (entry.description.prose(), words_of(entry));
        assert!(prose.starts_with(|first: char| first.is_uppercase() || first.is_numeric()), "{}: {prose}", entry.id());
        assert!(prose.ends_with('.'), "{}: {prose}", entry.id());
        for raw in [
            "_", "{", "[", "`", "BMA", "  .", "..", "/3", "/5", "/2", "d10!", "*points", "*sp", "+ str", "+ stat",
            "+ ranks",
        ] {
            assert!(!words.contains(raw), "{} has `{raw}`: {words}", entry.id());
        }
        let is_an_id = |word: &&str| ids.contains(word) && !["off-hand", "open-ended"].contains(word);
        assert_eq!(words.split([' ', ',', '.', '*', '(', ')']).find(is_an_id), None, "{}: {words}", entry.id());
    }
}

#[test]
fn the_text_of_a_built_in_entry_repeats_none_of_its_figures() {
    let rules = Rules::built_in().unwrap();
    let has_data = |entry: &&RuleEntry| {
        matches!(
            entry.subject,
            Subject::Entry(Kind::Move | Kind::Talent | Kind::Boon | Kind::Snag | Kind::Condition, _)
        ) && !entry.description.sentences.is_empty()
    };
    for entry in rules.search("").iter().filter(has_data) {
        assert!(!entry.description.text.contains(char::is_numeric), "{}", entry.id());
    }
}

#[test]
fn entries_give_the_figures_of_the_rules() {
    let rules = Rules::built_in().unwrap();
    assert_says(
        &rules,
        "stunning kick",
        &["Con Save (TN 20 + your Str bonus)", "1 round, plus 1 for every 3 points by which the Save failed"],
    );
    assert_says(&rules, "dancing dodge", &["Acrobatics (TN 15)", "every 3 points", "5 feet"]);
    assert_says(
        &rules,
        "two weapon combo",
        &["cannot pass", "the second at -3", "better of the two DEF", "Combat Skill -3"],
    );
    assert_says(&rules, "backlash", &["your Will bonus times the spell's SP"]);
    assert_says(&rules, "leather bracers", &["AR +1", "Imp. +1", "AR 4 against a Called Shot to an arm"]);
    assert_says(&rules, "orc", &["Hits 65", "Falchion: AB +16, Base Damage 10", "Str 17 (+2)"]);
    assert_says(&rules, "iron skin", &["+4* to AR"]);
    assert_says(&rules, "crystal lance", &["Base Damage 5*"]);
    let lance = serde_json::json!(rules.search("crystal lance")[0]);
    assert_eq!((&lance["damage"], &lance["power"]), (&"5".into(), &0.into()));
}

#[test]
fn a_pack_changes_the_sentence_with_the_figure() {
    let rules = house(
        "moves.iron-fist.extra_boons = 3\ntalents.combat-training-i.ranks_per_move = 2
        combat = { block_tn = 12, flat_def = 9, ap.per_round = 6 }\ncharacter = { moves_per_skill = true }",
    );
    assert_says(&rules, "iron fist", &["3 more Boon Points"]);
    assert_says(&rules, "combat training i", &["every 2 ranks"]);
    assert_says(&rules, "basic block", &["against 12 +"]);
    assert_says(&rules, "prone", &["DEF is 9 "]);
    assert_says(&rules, "the round and AP", &["You have 6 Action Points"]);
    assert_says(&rules, "styles and moves", &["only the skill that it was bought under"]);
}

#[test]
fn each_figure_is_marked_by_its_own_origin() {
    let rules = Rules::built_in().unwrap();
    assert_says(&rules, "word of slumber", &["CTN 27*", "SP 4*", "(TN 15*)", "7* CP (Non-Adept)", "CTN +6*, SP +2*"]);
    assert_says(&rules, "blessing", &["CTN 24 ", "CTN +6, SP +2.", "CTN +4, SP +2.", "CTN +3*, SP +1*."]);
    assert_says(&rules, "halfling", &["Dex +2 ·", "Str -4 ·", "Will +2*"]);
    assert_says(&rules, "combat training i", &["Cost 10* CP", "+1 to DEF", "+5 hits"]);
    assert_says(&rules, "choke hold", &["Con Save (TN 15 + ", "Breaking free is a Str Save (TN 15* + "]);
    assert!(!rules.search("arcane bolt")[0].is_marked());
    assert!(rules.search("word of slumber")[0].stand_ins().contains(&"ctn".into()));

    let confirmed = house("moves.feint.ab = 2\nspells.word-of-slumber.ctn = 27");
    assert_says(&confirmed, "feint", &["AB +2 ·", "DEF +1*"]);
    assert_says(&confirmed, "word of slumber", &["CTN 27 ·", "SP 4 ·", "7 CP (Non-Adept)", "(TN 15*)"]);
}

#[test]
fn the_guide_is_sound_and_search_finds_its_terms() {
    let _: indexmap::IndexMap<String, super::guide::Guide> = toml::from_str(include_str!("guide.toml")).unwrap();
    assert_eq!(GUIDES.len(), 10);
    let rules = Rules::built_in().unwrap();
    for (query, id) in
        [("DEF", "def"), ("ctn", "ctn"), ("AP", "action-points"), ("dying", "dying"), ("Imp.", "armor-penalties")]
    {
        assert!(rules.search(query).iter().take(3).any(|entry| entry.kind() == "term" && entry.id() == id), "{query}");
    }
    for (id, term) in GUIDES.values().flat_map(|guide| &guide.terms) {
        let found = rules.glossary().find(&term.name);
        assert_eq!(found[0].1, &Subject::Term(id.clone()));
    }
}

#[test]
fn an_effect_that_could_do_nothing_is_pointed_out_and_one_that_works_is_not() {
    for (pack, cause) in [
        ("moves.jab.effects = [{ does = { extend = 'range' } }]", "`extend` is only for"),
        ("moves.body-shift.effects = [{ does = 'slay' }]", "makes no attack"),
        ("remedies.healing.power.effects = [{ does = { add_damage = 2 } }]", "changes the damage of a hit"),
        ("spells.blessing.effects = [{ if_hurt = true, does = 'slay' }]", "`if_hurt`"),
        ("snags.fumble.effects = [{ does = { harder_save = 2 } }]", "needs a Save"),
        ("moves.jab.effects = [{ save = { stat = 'con', tn = 9 }, does = 'halve_armor' }]", "cannot wait for"),
    ] {
        let idle: Vec<String> = house(pack).idle_effects().iter().map(ToString::to_string).collect();
        assert!(matches!(&idle[..], [only] if only.starts_with("house.toml:2:") && only.contains(cause)), "{idle:?}");
    }
    let working = "moves.jab.effects = [{ does = [{ add_damage = 2 }, { extra_attack = -2 }] }]";
    assert!(house(working).idle_effects().is_empty());
    // The built-in packs are exempt, so they are put to the test as a user's.
    for text in [include_str!("../../../packs/core/boons.toml"), include_str!("../../../packs/core/moves.toml")] {
        assert!(Rules::with_packs(&[Pack::new("copy.toml", text)]).unwrap().idle_effects().is_empty());
    }
}
