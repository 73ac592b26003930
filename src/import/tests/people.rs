use serde_json::json;

use super::*;

#[test]
fn a_race_a_class_and_the_talent_that_comes_after_them_are_read() {
    let import = read(PEOPLE);
    assert_eq!((ids(&import), &import.skipped[..]), (vec!["fenborn", "ferryman", "marsh-blood"], &[][..]));
    assert_eq!(
        values(PEOPLE, Kind::Race, "fenborn", ["stats", "size", "movement", "max_hits", "talents", "extra_spoken"]),
        json!([{ "con": 2, "dex": 1, "chr": -3 }, "medium", 10, 85, { "darkvision": true, "marsh-blood": true }, 1])
    );
    let favored =
        json!({ "athletics": true, "sanju": true, "lore:rivers": true, "magecraft": true, "perception": true });
    assert_eq!(
        values(
            PEOPLE,
            Kind::Class,
            "ferryman",
            ["favored", "combat_picks", "free_picks", "talents", "move_points", "style", "katas"]
        ),
        json!([favored, 2, 3, { "armor-light": true, "combat-training-i": true }, 4, "sanju", 1])
    );
    assert_eq!(
        values(PEOPLE, Kind::Talent, "marsh-blood", ["cost", "trainable", "gives", "skills"]),
        json!([4, false, { "hits": 3 }, { "survival": 1 }])
    );
}

#[test]
fn wrapping_changes_nothing() {
    let pack = read(PEOPLE).onto(None).unwrap();
    for width in (30..80).step_by(3) {
        assert_eq!(read(&wrapped(PEOPLE, width)).onto(None).unwrap(), pack, "{width}");
    }
}

#[test]
fn a_pasted_class_replaces_our_lists() {
    let text = "Archer\nPrime Stats: Dex, Wis\nFavored Skills: Riding, + any 1\nAbilities: Agile Defense";
    assert_eq!(
        values(text, Kind::Class, "archer", ["favored", "free_picks", "combat_picks", "talents"]),
        json!([{ "riding": true }, 1, 0, { "agile-defense": true }])
    );
}

#[test]
fn what_is_not_understood_in_a_list_is_told_and_takes_nothing_away() {
    let text = "Thief\nPrime Stats: Dex, Spd\nFavored Skills: Riding, Juggling\nAbilities: Sixth Sense";
    let import = read(text);
    assert!(import.needs_finishing() && import.entries[0].notes.len() == 2, "{:?}", import.entries);
    let rules = saved(text);
    let thief = rules.book().classes.get("thief").unwrap();
    assert!(thief.favored.has("riding") && thief.favored.has("stealth") && thief.talents.has("waylaying"));
}

#[test]
fn a_table_of_entries_is_read_with_bars_or_tabs() {
    let table = "| Race | Stat modifiers | Size | Base Movement | Racial Max Base (hits) | Abilities |\n|---|---|---|---|---|---|\n\
        | Elf | Dex +3, Con -2 | Medium | 12'/AP | 66 | Enhanced Senses |\n| Half-Orc | ? | ? | ? | 91 | ? |";
    for text in
        [table.to_owned(), table.replace(" | ", "\t").replace("|---|---|---|---|---|---|\n", "").replace('|', "")]
    {
        assert_eq!(
            values(&text, Kind::Race, "elf", ["stats", "movement", "max_hits"]),
            json!([{ "dex": 3, "con": -2 }, 12, 66])
        );
        assert_eq!(values(&text, Kind::Race, "half-orc", ["max_hits", "extra_spoken"]), json!([91, 1]));
    }
    let talents = "| Talent | CP | Trainable | Effect |\n| Quick Wits | 3 | yes | +2 to initiative |\n| Stout | 2 | no | +4 Hit Points |";
    assert_eq!(values(talents, Kind::Talent, "quick-wits", ["cost", "gives"]), json!([3, { "initiative": 2 }]));
    assert_eq!(values(talents, Kind::Talent, "stout", ["trainable", "gives"]), json!([false, { "hits": 4 }]));
}

#[test]
fn a_new_race_that_lacks_a_figure_is_kept_for_its_form() {
    let text = "Fenborn\nStat Modifiers: Con +2\nSize: Medium";
    assert_refused(text, "needs its Size, Base Movement and Racial Max Base");
    let unread = &read(text).unread[0];
    assert_eq!((&*unread.name, &*unread.text), ("Fenborn", text));
}

#[test]
fn a_race_is_named_by_its_own_heading_and_not_by_one_that_the_rules_know() {
    let figures = "Stat Modifiers: Con +2\nSize: Medium\nBase Movement: 10\nRacial Max Base: 85";
    let text = format!("Dwarf\nSee the next page.\n\nFenborn\nThey wade.\nAppearance\nThey are tall.\n{figures}");
    assert_eq!(ids(&read(&text)), ["fenborn"]);
}

#[test]
fn a_pasted_talent_keeps_nothing_that_we_or_an_earlier_paste_gave_it() {
    let talent = |name: &str, effect: &str| format!("{name}\nCost: 6 Trainable: Yes\nEffect: {effect}");
    let frenzy = values(&talent("Frenzy", "He gains +1 DEF."), Kind::Talent, "frenzy", ["gives", "power"]);
    assert_eq!(frenzy[0], json!({ "def": 1 }));
    assert_eq!(frenzy[1]["effects"][0]["does"], json!([{ "note": "He gains +1 DEF." }]));

    let first = read(&talent("Stout", "+3 Hit Points.")).onto(None).unwrap();
    let second = Import::read(&talent("Stout", "+1 DEF."), &load(&first), None).unwrap().onto(Some(&first)).unwrap();
    assert_eq!(load(&second).book().as_json(Kind::Talent, "stout")["gives"], json!({ "def": 1 }));
}

#[test]
fn a_bonus_with_a_condition_and_a_cost_that_is_not_plain_are_left_to_the_gm() {
    let text = "Wader\nCost: 5/10/15 Trainable: No\nEffect: This holds in a swamp; +3 Hit Points.";
    assert_eq!(values(text, Kind::Talent, "wader", ["gives"]), json!([{}]));
    assert!(read(text).needs_finishing() && read(&text.replace("5/10/15", "?")).needs_finishing());
}

#[test]
fn several_specialisations_may_share_their_brackets() {
    let text = "Ferryman\nPrime Stats: Str\nFavored Skills: Lore (Rivers, Lakes), Riding";
    let favored = json!({ "lore:rivers": true, "lore:lakes": true, "riding": true });
    assert_eq!(values(text, Kind::Class, "ferryman", ["favored"]), json!([favored]));
}
