//! What a character speaks and writes.

use crate::characters::{broken, built};

#[test]
fn two_languages_are_spoken_and_one_written_with_a_third_for_half_races_and_more_by_talent() {
    let three = "'Common', 'Elvish', 'Orcish'";
    for (race, spoken, written, talents, rule) in [
        ("human", "'Common', 'Low Dwarvish'", "'Dwarvish'", "", ""),
        ("human", three, "'Common'", "", "languages"),
        ("half-elf", three, "'Common'", "", ""),
        ("half-orc", three, "'Orcish'", "", ""),
        ("human", three, "'Common', 'Sleesh'", "'spoken-language', 'written-language'", ""),
        ("human", "'Common', 'Elvish'", "'Common', 'Elvish'", "", "languages"),
        ("human", "'Common', 'Elvish'", "'Goblinoid'", "", "languages"),
        ("human", "'Halfling', 'High Elvish'", "'Halfling'", "", "languages"),
    ] {
        let top = format!("race = '{race}'\nlanguages = {{ spoken = [{spoken}], written = [{written}] }}");
        assert_eq!(broken(&built(&top, &[&format!("talents = [{talents}]")])), rule, "{top}");
    }
}

#[test]
fn thieves_cant_needs_the_gms_leave() {
    let top = "class = 'thief'\nlanguages.spoken = ['Common', 'Thieves’ Cant']";
    assert_eq!(broken(&built(top, &[""])), "languages");
    assert_eq!(
        broken(&built(&format!("{top}\nwaiver = [{{ rule = 'languages', for = \"Thieves' Cant\" }}]"), &[""])),
        ""
    );
}

#[test]
fn every_sample_language_and_dialect_can_be_spoken() {
    for language in
        ["Low Dwarvish", "High Dwarvish", "Elvish", "High Elvish", "Halfling", "Goblinoid", "Orcish", "Sleesh"]
    {
        assert_eq!(broken(&built(&format!("languages.spoken = ['Common', '{language}']"), &[""])), "");
    }
}
