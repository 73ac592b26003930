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
