use serde_json::json;

use super::*;

#[test]
fn the_tables_of_weapons_armor_and_rank_prices_are_read() {
    assert_eq!(read(TABLES).skipped, []);
    let weapon =
        |id| values(TABLES, Kind::Weapon, id, ["price", "weight", "size", "dr", "thrown", "group", "range_increment"]);
    assert_eq!(weapon("eel-spear"), json!(["14 bp", 5.5, "large", 9, 2, "pole-arms", null]));
    assert_eq!(weapon("reed-knife"), json!(["2 sp", 0.5, "tiny", 3, null, "light-blades", null]));
    assert_eq!(weapon("marsh-crossbow"), json!(["19 sp", 6.0, "medium", 9, null, "crossbows", 60]));
    let armor = |id| values(TABLES, Kind::Armor, id, ["slot", "def", "ar", "called_ar", "pen", "imp"]);
    assert_eq!(armor("wicker-shield"), json!(["shield", 1, 0, 0, 0, 0]));
    assert_eq!(armor("eelskin"), json!(["torso", 0, 5, 0, -1, 2]));
    assert_eq!(armor("horn-bracers"), json!(["bracers", 0, 1, 3, 0, 1]));
    let prices: Vec<_> =
        saved(TABLES).book().character.rank_prices.iter().map(|it| (it.from, it.favored, it.standard)).collect();
    assert_eq!(prices, [(1, 1, 3), (6, 2, 4), (9, 4, 6)]);
}

#[test]
fn a_table_may_come_with_a_line_for_each_cell() {
    let rows =
        "Weapon|Cost|Length|Weight|Size|DR|Type|RI\nEel Spear|14 bp|6-8|5.5|L|9|P|2x th\nReed Knife|2 sp|1|0.5|T|3|S/P";
    for text in [
        rows,
        "Quay Brawling\nIt takes ranks in the Basic Martial Arts skill.\nCombat Move|Cost\nJab|2\nHook|1\nShove|2\nLegsweep|2\nCross|3",
    ] {
        assert!(!read(text).entries.is_empty());
        assert_eq!(read(&text.replace('|', "\n\n")).onto(None).unwrap(), read(text).onto(None).unwrap());
    }
}

#[test]
fn a_row_that_says_what_the_rules_do_changes_nothing() {
    let rows = "| Slot | Item | DEF | AR | Called Shot AR | Pen. | Imp. | Cost | Weight |\n| Shield | Full Shield | 4 | - | - | - | - | 7 sp | 11 |\n\
        | Torso | Normal Clothing | - | 0 | - | 0 | 0 | varies | varies |\n| Greaves | Metal | - | +1 | 6 | -1 | 2 | 6 sp | 3 |";
    let import = read(rows);
    assert_eq!(ids(&import), ["full-shield", "normal-clothing", "metal-greaves"]);
    let changes = import.entries.iter().flat_map(|entry| &entry.changes);
    assert!(changes.clone().all(|change| change.from == change.to), "{:?}", changes.collect::<Vec<_>>());
}

#[test]
fn a_row_that_cannot_be_read_is_left_out_alone() {
    let import = read(&TABLES.replace("0.5 T 3", "light T 3"));
    assert_eq!(ids(&import)[..2], ["eel-spear", "marsh-crossbow"]);
    assert_eq!((&*import.unread[0].name, import.unread[0].line), ("Reed Knife", 3));
    assert!(read("Rank Favored Standard\n4th 1 2\n6th 2 3").unread[0].cause.contains("start at the 1st rank"));
}

const ARMOR_HEAD: &str = "Item DEF AR Called Shot AR Pen. Imp. Cost Weight";

#[test]
fn a_helm_is_not_taken_for_the_body_armor_of_its_name() {
    let text = format!("{ARMOR_HEAD}\nHelms\nChain 1 4 1 2 sp 2\nShields\nShield Boss 1 2 sp 2");
    assert_eq!(ids(&read(&text)), ["chain-helm", "shield-boss"]);
}

#[test]
fn a_dash_clears_a_figure() {
    let text = format!("{ARMOR_HEAD}\nChain - 8 - - - 60 sp 22");
    assert_eq!(values(&text, Kind::Armor, "chain", ["ar", "pen", "imp"]), json!([8, 0, 0]));
}

#[test]
fn rank_prices_whose_last_row_cannot_be_read_are_refused_whole() {
    let import = read("Rank Favored Standard\n1st-5th 1 2\n6th-10th 2 3\nThe rest 3 5");
    assert!(import.entries.is_empty() && import.unread[0].cause.contains("`The rest 3 5` cannot be read"));
}

#[test]
fn a_damaged_last_row_is_refused_and_does_not_join_the_entry_above() {
    let talent = "Stout\nCost: 2 Trainable: No\nEffect: He is stout.\n";
    let weapons = "Weapon Cost Length Weight Size DR Type RI\nEel Spear 14 bp 6-8 5.5 L g P\n";
    let text = format!("{talent}{weapons}\nRank Favored Standard\n1st-5th 1 3\n6th and up Z 4");
    assert_eq!((ids(&read(&text)), read(&text).unread.len()), (vec!["stout"], 2));
    assert_eq!(values(&text, Kind::Talent, "stout", ["text"]), json!(["He is stout."]));
}
