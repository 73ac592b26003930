use super::*;
use crate::rules::{Change, Range, Spell, Time};

fn entry(name: &str, versus: &str, rest: &str) -> String {
    format!(
        "{name}\nCost: (Mj 3/Mn 4/N 5)\nCTN: 20 SP Cost: 2\nVs: {versus} Range: 20'\nDuration:\nDescription: {rest}"
    )
}

fn spell(text: &str, id: &str) -> Spell {
    saved(text).spells().get(id).unwrap().clone()
}

#[test]
fn the_sample_spells_have_their_figures() {
    let [dart, limbs, boots] = ["ember-dart", "leaden-limbs", "dry-boots"].map(|id| spell(SPELLS, id));
    assert_eq!((dart.cost, dart.ctn, dart.sp, dart.shape.range), (5, 19, 2, Range::Feet(50)));
    assert_eq!((dart.damage, dart.base.as_deref()), ("5".parse().ok(), Some("attack")));
    let options = |spell: &Spell| {
        spell.options.values().map(|it| (it.per.clone(), it.to.clone(), it.ctn, it.sp)).collect::<Vec<_>>()
    };
    assert_eq!(options(&dart), [(Some(Change::Power(1)), None, 4, 2), (None, Some(Change::Range(100)), 5, 2)]);
    assert_eq!(
        options(&limbs),
        [(None, Some(Change::Duration(Time(60))), 4, 2), (None, Some(Change::Radius(5)), 4, 2)]
    );
    assert_eq!((limbs.save.unwrap().to_string().as_str(), limbs.shape.duration), ("Will Save, TN 17", Time(12)));
    assert!(limbs.text.ends_with("heavy. A second paragraph says what happens under water."));
    assert_eq!((boots.shape.range, boots.shape.duration, boots.save), (Range::Touch, Time::DAY, None));
}

#[test]
fn a_spell_waits_in_universal_until_its_school_is_given() {
    assert!(read(SPELLS).entries[0].notes[0].starts_with("No School was given"));
    let mut pack = read(SPELLS).onto(None).unwrap();
    for (school, schools) in [("High Magic", r#"["high"]"#), ("black", r#"["high", "black"]"#)] {
        pack = Import::read(SPELLS, &load(&pack), Some(school)).unwrap().onto(Some(&pack)).unwrap();
        assert_eq!(load(&pack).value_at("spells.dry-boots.schools").unwrap(), schools);
    }
}

#[test]
fn a_stand_in_spell_keeps_nothing_of_what_it_did() {
    let bolt = spell(
        &entry("Infernal Bolt", "Con (TN 15)", "If the Save fails, the target is blind for 2 rounds. (Base: Attack)"),
        "infernal-bolt",
    );
    assert_eq!((bolt.damage, bolt.form, bolt.shape.power), (None, None, 0));
    assert!(bolt.elements.is_empty() && bolt.options.is_empty());
    assert_eq!(bolt.effects.iter().map(ToString::to_string).collect::<Vec<_>>(), ["The target is blind for 2 rounds."]);
}

#[test]
fn known_options_keep_their_ids_and_stand_in_ones_go() {
    let table = "It does a Base Damage of 4 + caster's Int Bonus. (Base: Attack)\nCasting Options CTN SP\n\
        Elemental Ball (big) +9 +3\nIncreased Range (to 100') +5 +2";
    let bolt = spell(&entry("Elemental Bolt", "DEF", table), "elemental-bolt");
    assert_eq!(bolt.options.keys().map(|id| &**id).collect::<Vec<_>>(), ["elemental-ball", "increased-range"]);
    assert_eq!(bolt.options[0].to, Some(Change::Other(Id::new("elemental-ball"))));
    assert_eq!((&bolt.options[1].per, &bolt.options[1].to), (&None, &Some(Change::Range(100))));

    let table = "Tidies. (Base: Transform)\nCasting Options CTN SP\nIncreased Range (to 20') +5 +2\nIncreased Range (to 90') +12 +4";
    let clean = spell(&entry("Clean", "", table), "clean");
    assert_eq!(
        (clean.options["range-20"].ctn, clean.options["increased-range-to-90"].ctn, clean.options.len()),
        (5, 12, 4)
    );
}

#[test]
fn what_is_not_understood_is_said() {
    let text = entry("Gloom", "Special", "The target is stunned for 1 round. (Base: Shadow)\nCasting Options CTN SP\nDeeper ? ?\nColder (per degree) +1 +1")
        .replace("Mj 3", "Mj 1")
        .replace("Duration:", "Duration: Until dawn");
    let import = read(&text);
    let notes = import.entries[0].notes.join("\n");
    for said in ["Mj 1", "`Until dawn`", "no Spell Base `Shadow`", "Vs: Special", "is stunned", "`Colder (per degree)`"]
    {
        assert!(notes.contains(said), "{said} in {notes}");
    }
    assert_eq!((&import.entries[0].automated, skipped_lines(&import)), (&vec![], vec![8]));
}

#[test]
fn damage_is_taken_only_when_there_is_one_plain_figure() {
    for text in [
        "It does a Base Damage of 2 per rank.",
        "It does a Base Damage of 2d10.",
        "A Base Damage of 2, or a Base Damage of 6 at night.",
    ] {
        assert_eq!(spell(&entry("Sting", "DEF", text), "sting").damage, None, "{text}");
    }
    assert_refused(&entry("Sting", "DEF", "").replace("CTN: 20", "CTN: high"), "`CTN:` cannot be read from `high`");
}

#[test]
fn the_base_need_not_end_the_description() {
    let it = spell(&entry("Sting", "", "It stings. (Base: Attack) Twice."), "sting");
    assert_eq!((it.text.as_str(), it.base.as_deref()), ("It stings. Twice.", Some("attack")));
}
