use super::*;
use crate::rules::{Creature, Deals, Stat, Time};

fn creature(text: &str, id: &str) -> Creature {
    saved(text).book().creatures.get(id).unwrap().clone()
}

fn attacks(it: &Creature) -> Vec<(&str, i32, i32)> {
    it.attacks.values().map(|attack| (attack.name.as_str(), attack.ab, attack.damage)).collect()
}

#[test]
fn the_sample_creature_has_its_figures() {
    let it = creature(CREATURE, "bog-lurker");
    assert_eq!((it.level, it.hits, it.movement, it.def, it.ar), (3, 52, 5, 17, 0));
    assert_eq!(attacks(&it), [("Bite", 11, 7), ("Tail Slap", 9, 4)]);
    assert_eq!(it.stats.values().copied().collect::<Vec<_>>(), [6, 17, 9, 3, 13, 16, 10, 12]);
    assert_eq!((it.skills["perception"], it.skills["stealth"], it.skills["tracking"]), (8, 12, 4));
    assert_eq!((it.regenerates.unwrap().every, it.encountered.as_str()), (Time(12), "1-4"));
    assert_eq!(it.notes, ["*Tail Slap: only against a foe standing in water"]);
}

#[test]
fn printed_figures_stand_even_off_the_formula() {
    let text =
        CREATURE.replace("12(0)/5", "12(3)/8").replace("AR:", "AR: 6 (shell)").replace("5’\nDEF", "5’ (Fly 20’)\nDEF");
    let it =
        creature(&text.replace("Bite", "Short Bow").replace("minute)", "minute, but not in sunlight)"), "bog-lurker");
    assert_eq!((it.bonuses[&Stat::Wis], it.ar, it.flight, it.regenerates), (3, 6, Some(20), None));
    assert_eq!(it.attacks[0].weapon.as_deref(), Some("short-bow"));
    assert_eq!(it.notes[..2], ["AR: 6 (shell)", "Regenerates (1 hit per minute, but not in sunlight)"]);
}

#[test]
fn a_stand_in_creature_is_replaced_and_a_printed_one_updated() {
    let rules = saved(&CREATURE.replace("Bog Lurker", "Goblin"));
    assert_eq!(attacks(rules.book().creatures.get("goblin").unwrap()), [("Bite", 11, 7), ("Tail Slap", 9, 4)]);
    assert_eq!(rules.search("goblin")[0].stand_ins(), [""; 0]);

    let spawn = creature(&CREATURE.replace("Bog Lurker", "Vampire Spawn"), "vampire-spawn");
    let bite = &spawn.attacks["bite"];
    assert_eq!((spawn.hits, bite.ab, bite.damage, bite.deals, bite.effects.len()), (52, 11, 7, Deals::Both, 1));
    assert!(spawn.unholy && spawn.powers.contains_key("hypnotic-gaze"));
}

#[test]
fn a_creature_that_cannot_be_read_is_left_out_with_its_reason() {
    assert_refused(&CREATURE.replace("Hits: 52", "Hits: 0"), "`Hits:` cannot be read");
    assert_refused(&CREATURE.replace("Int: 3(-3)/2; ", ""), "no `Int:`");
    assert_refused(&CREATURE.replace("11 Bite", "Bite"), "the attack `Bite (7)`");
}
