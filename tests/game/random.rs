//! Seeded random fights. `NOVUS_FUZZ=500` plays that many of each kind.

use std::collections::{BTreeMap, BTreeSet};

use novus::{Dice, Fight};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::table::{RAGLIN, RULES, Table, YSOLDE, encounter, fighter};

pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    /// One for each seed of a run.
    pub fn runs(usual: u64) -> impl Iterator<Item = (u64, Self)> {
        let runs = std::env::var("NOVUS_FUZZ").map_or(usual, |runs| runs.parse().unwrap());
        (0..runs).map(|seed| (seed, Self(Xoshiro256PlusPlus::seed_from_u64(seed))))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, from: &'a [T]) -> &'a T {
        &from[self.below(from.len())]
    }
}

/// Two against two, placed for odd seeds.
fn muster(seed: u64, chance: &mut Chance) -> Table {
    let caster = YSOLDE.replace("\"alarum\"", "'word-of-halting', 'word-of-force', 'deflect'");
    let caster = caster.replace("magecraft = 2", "'spellcasting:black' = 5");
    let pool = [
        fighter("Ana", "", ""),
        fighter("Bo", "weapons = ['broadsword', 'dagger']\narmor = ['small-shield']\ngear = ['healing']", ""),
        fighter("Cy", "weapons = ['long-bow', 'javelin']", ""),
        fighter("Di", "weapons = ['short-sword', 'dagger']", "ranks = { 'two-weapon-combo:short-sword+dagger' = 5 }"),
        RAGLIN.into(),
        caster.replace("Ysolde", "Eve"),
        caster,
    ];
    let creatures = ["bandit", "giant-ant", "skeleton-warrior", "vampire-spawn"];
    let hero = |nth: usize| &*pool[(seed as usize + 2 * nth) % pool.len()];
    let mut table = Table {
        fight: Fight::new(
            &encounter(&RULES, &[hero(0), hero(1)], &[hero(3), chance.pick::<&str>(&creatures)]),
            Dice::seeded(seed),
        ),
    };
    if seed % 2 == 1 {
        table.say(&format!("place us 0,0 | place them {},0", chance.below(20)));
    }
    table
}

/// A line that the prompt lists, or a die's face.
fn legal_line(fight: &Fight, chance: &mut Chance) -> String {
    let mut choices = fight.choices();
    // Tactics remember their targets, which an undo does not take back.
    choices.retain(|line| line != "best");
    let aimless = |line: &str| ["move", "run", "sprint", "draw"].iter().any(|verb| line.starts_with(verb));
    match chance.pick(&choices).clone() {
        line if line == "roll" => (1 + chance.below(if fight.prompt().contains("d5") { 5 } else { 10 })).to_string(),
        line if aimless(&line) => chance.pick(&choices).clone(),
        line => line,
    }
}

fn undo_to(table: &mut Table, events: usize) {
    while table.fight.events().count() > events {
        table.say("undo");
    }
}

#[test]
fn random_fights_overspend_nothing_and_replay_alike_after_undo_and_restart() {
    for (seed, mut chance) in Chance::runs(4) {
        let mut table = muster(seed, &mut chance);
        table.say("dice all typed | go");
        for _ in 0..4 {
            while table.fight.is_fighting() && !table.fight.prompt().contains("declares") {
                table.say(&legal_line(&table.fight, &mut chance));
            }
            let (before, events, mut lines) = (table.json(), table.fight.events().count(), Vec::new());
            while lines.len() < 25 && table.fight.is_fighting() {
                lines.push(legal_line(&table.fight, &mut chance));
                let status = table.say(&lines[lines.len() - 1]).json();
                for row in status["fighters"].as_array().unwrap() {
                    let figure = |key: &str| row[key].as_i64().unwrap();
                    assert!((0..=5).contains(&figure("ap")) && figure("spell_points") >= 0, "{seed}: {row}");
                    assert!(figure("hits") <= figure("full_hits") && figure("fate_points") >= 0, "{seed}: {row}");
                }
            }
            if lines.is_empty() {
                break;
            }
            let after = table.json();
            assert_eq!(table.restart().json(), after, "{seed}");
            undo_to(&mut table, events);
            assert_eq!(table.json(), before, "{seed}");
            assert_eq!(table.say(&lines.join("|")).json(), after, "{seed}");
        }
    }
}

#[test]
fn the_listed_actions_are_exactly_the_accepted_ones() {
    for (seed, mut chance) in Chance::runs(2) {
        let mut table = muster(seed, &mut chance);
        let mut ever_listed = BTreeMap::<String, BTreeSet<String>>::new();
        table.say("dice all typed | go");
        for _ in 0..80 {
            let (prompt, events) = (table.fight.prompt(), table.fight.events().count());
            if let Some((name, _)) = prompt.split_once(" declares") {
                let (listed, known) = (table.fight.choices(), ever_listed.entry(name.into()).or_default());
                // These are also accepted where they only mean `attack` or `wait`.
                let synonyms = ["shoot", "continue", "abandon", "wait"];
                known.extend(listed.iter().filter(|line| !synonyms.iter().any(|it| line.starts_with(it))).cloned());
                let before = table.json();
                for line in known.iter().filter(|line| !listed.contains(line)) {
                    assert!(table.fight.command(line).is_err(), "{seed}: `{line}` is not listed\n{}", table.log());
                }
                assert_eq!(table.json(), before, "{seed}");
                for _ in 0..4 {
                    undo_to(table.say(chance.pick::<String>(&listed)), events);
                }
            }
            if table.fight.is_fighting() {
                table.say(&legal_line(&table.fight, &mut chance));
            }
        }
    }
}

/// `@` is any fighter and `#` any number.
const COMMANDS: &str = "go|next|undo #|end @|look @|log #|status|actions|note ☃|auto|auto @|manual all|tactics @|\
    order @ spread-out|dice @ typed|dice all rolled|ask @ fate always|ask all boons auto|pace turns|pace choices|hide @|\
    show all|secret check @ perception #|add # goblin|add ogre@# to Beasts at #,# as @|add wolf|remove @|hits @ #|sp @ #|\
    fate @ #|ap @ #|init @ #|bleed @ #|damage @ # fire|heal @ #|condition @ stunned for #|condition @ prone|\
    condition @ held|condition @ afraid for # days|condition @ choked|lift @ held|lift @ mods|mod @ # once|\
    mod @ # damage for #|mod @ 40 attack|mod @ -40|place @ #,#|focus @ regain|focus @ missing|check all con #|\
    oppose @ str against @ str|identify @ #|attune @ #|fall @ #|trap @ attack # # save spd # hits #d# prone|\
    poison @ save con # drain con # poisoned for # hours|pass # days sleeping|pass # rounds except @ resting|\
    encounters # days camp +#|treasure #|@: attack @ head|@: hold #|@: cast arcane-bolt @|@: hold @|attack @ leg; attack @|\
    attack @ arm behind; defensive #|attack @; second @|attack @; guard|all-out-attack @|double-shot @ and @|\
    load for double-shot|sprint # #,#; attack @|keep|keep; jab @|choke-hold @|hold @|reversal|dancing-dodge to #,#|\
    other #|hold #; attack @|skill stealth #|cast arcane-bolt @ with increased-base-damage=# fast|\
    cast elemental-bolt at #,# with elemental-ball|cast cause-fear @ with area-effect|improvise attack bolt power=# @|\
    throw @ range #|bleeder #|# #|#|";

#[test]
fn mangled_commands_never_panic_and_a_refused_one_changes_nothing() {
    let commands: Vec<_> = COMMANDS.split('|').collect();
    let numbers = ["0", "1", "2", "3", "5", "10", "-1", "100", "10000", "-10000", "2147483647", "nan", "1e9", "½"];
    let junk = ["", ";", ":", "and", "for", "with", "=", "@", "all", "\u{1b}[2J", "美咲", ",", "'", "-", "\0"];
    for (seed, mut chance) in Chance::runs(4) {
        let mut table = muster(seed, &mut chance);
        table.say("go");
        for _ in 0..120 {
            let listed = table.fight.choices();
            let is_listed = !listed.is_empty() && chance.below(2) == 0;
            let template = if is_listed { chance.pick(&listed).as_str() } else { chance.pick(&commands) };
            let (before, mut line) = (table.json(), String::new());
            let fighters = before["fighters"].as_array().unwrap();
            for letter in template.chars() {
                match letter {
                    '@' if !line.ends_with("ogre") => line += chance.pick(fighters)["id"].as_str().unwrap(),
                    '#' => line += *chance.pick(&numbers),
                    _ if chance.below(120) == 0 => line += *chance.pick(&junk),
                    letter => line.push(letter),
                }
            }
            // A crowd would only slow the run.
            let line = line.replace("add 100 ", "add 2 ").replace("add 10 ", "add 2 ");
            if let Err(refused) = table.fight.command(&line) {
                assert!(!is_listed || line != template, "{seed}: `{line}` is listed: {refused}\n{}", table.log());
                assert_eq!(table.json(), before, "{seed}: {line}");
            }
        }
        let played = table.json();
        assert_eq!(table.restart().json(), played, "{seed}");
    }
}
