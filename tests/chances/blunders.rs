//! Kinds of blunder that tactics must not make, and creatures that fight in character.

use novus::{Dice, Encounter, Fight, Simulation};

use crate::{
    case, encounter, encounter_with, sample, sides,
    tactics::{lines, stories},
};

/// What someone declares first, once the GM has set the fight up with some commands.
fn first_declaration(encounter: &Encounter, commands: &[&str], name: &str) -> String {
    let mut fight = Fight::new(encounter, Dice::seeded(1));
    commands.iter().for_each(|command| drop(fight.command(command).unwrap()));
    fight.finish().unwrap();
    let mut lines = fight.events().map(|event| event.text());
    lines.find(|line| line.starts_with(&format!("{name} declares"))).unwrap().to_owned()
}

fn count(lines: &[String], words: &str) -> usize {
    lines.iter().filter(|line| line.contains(words)).count()
}

#[test]
fn under_one_declaration_in_a_hundred_is_lost_to_reach() {
    for name in ["chase", "crossbows", "boss"] {
        let lines = stories(&case(name), 20).concat();
        let (lost, declared) = (count(&lines, "away, and that reaches"), count(&lines, " declares: "));
        assert!(lost * 100 < declared, "{name}: {lost} of {declared}");
    }
}

#[test]
fn a_chaser_allows_for_a_quicker_foe_who_backs_off() {
    // She steps back 10' and casts, which a run of 20' makes up and a walk from 10' away would not.
    let mut fight = Fight::new(&case("chase"), Dice::seeded(1));
    for command in ["place bandit 10,0", "mod vesper by +50 initiative", "auto all", "go"] {
        fight.command(command).unwrap();
    }
    let first = fight.events().find(|event| event.text().starts_with("Bandit declares")).unwrap().text();
    assert!(first.contains("run toward Vesper Quill for 1 AP, Broadsword"), "{first}");
}

#[test]
fn one_who_was_left_behind_does_not_lunge_again_but_shoots() {
    let mut fight = Fight::new(&case("chase"), Dice::seeded(1));
    for command in ["place bandit 5,0", "mod vesper by +50 initiative", "ask all fate never", "auto bandit", "go"] {
        fight.command(command).unwrap();
    }
    fight.command("move 2 away from bandit; run 1 away from bandit").unwrap();
    let declared: Vec<_> = fight.events().map(|it| it.text()).filter(|it| it.starts_with("Bandit declares")).collect();
    assert!(declared[0].contains("Broadsword on") && declared[1].contains("Light Crossbow on"), "{declared:#?}");
}

#[test]
fn a_loaded_crossbow_is_shot_before_the_swords_meet() {
    let fight = encounter(&sides("members = ['bandit']\nat = [0, 0]", "members = ['zombie']\nat = [100, 0]"));
    let declared = first_declaration(&fight, &[], "Bandit");
    assert!(declared.ends_with("Light Crossbow on Zombie, draw Broadsword."), "{declared}");
}

#[test]
fn orcs_go_for_the_healer_and_not_for_the_wall_of_shield() {
    let fight = encounter(&sides("members = ['fighter-5.toml', 'dual-mage-5.toml']", "members = ['orc']"));
    assert!(first_declaration(&fight, &[], "Orc").contains("on Brother Odo"));
}

#[test]
fn a_disarmed_orc_picks_up_his_falchion_and_draws_no_bow() {
    let fight = encounter(&sides("members = ['fighter-1.toml']", "members = ['orc']"));
    let declared = first_declaration(&fight, &["condition orc disarmed"], "Orc");
    assert!(declared.contains("pick up Falchion") && declared.contains(" on Dagna"), "{declared}");
    assert_eq!(count(&lines(&encounter(&sample("orc-raid.toml")), 20, "Orc"), "Long Bow"), 0);
}

#[test]
fn a_caster_picks_up_her_focus() {
    let own = sample("classic-mage-1.toml").replace("weapons = [\"quarterstaff\", \"dagger\"]", "");
    let fight = encounter_with(&sides("members = ['own.toml']", "members = ['goblin']"), &own);
    let declared = first_declaration(&fight, &["condition vesper disarmed"], "Vesper Quill");
    assert!(declared.contains("pick up the wand"), "{declared}");
}

#[test]
fn a_potion_is_drunk_when_it_is_needed_and_not_before() {
    let declared = |hits: &str| first_declaration(&case("potions"), &[hits], "Dagna Orrum").contains("use Healing");
    assert_eq!(["hits dagna 10", "hits dagna 50"].map(declared), [true, false]);
}

#[test]
fn a_friend_who_is_bleeding_to_death_gets_first_aid_but_not_from_a_wolf() {
    let helps = |helper: &str, name: &str| {
        let fight = encounter(&sides(&format!("members = ['thief-1.toml', '{helper}']"), "members = ['zombie']"));
        first_declaration(&fight, &["hits pim -8", "bleed pim 1"], name).contains("First Aid")
    };
    assert_eq!([helps("fighter-1.toml", "Dagna Orrum"), helps("wolf", "Wolf")], [true, false]);
}

#[test]
fn a_mage_puts_her_last_foe_to_sleep() {
    // A minute's sleep outlasts the 10 rounds that a fight waits. She gets about 3 tries, each at about 1 in 3.
    let fight = encounter(&sides("members = ['classic-mage-5.toml']", "members = ['orc']"));
    assert!(first_declaration(&fight, &[], "Vesper Quill").contains("Word of Slumber"));
    assert!(Simulation::new(500).run(&fight).wins("A") > Some(200));
}

#[test]
fn the_witch_hinders_and_the_ogre_never_backs_off() {
    let declared = stories(&case("boss"), 30).concat();
    let by = |name: &str| Vec::from_iter(declared.iter().filter(|it| it.starts_with(name)).cloned());
    assert!(count(&by("Witch declares"), "Word of") > 0);
    assert_eq!(count(&by("Ogre declares"), "away from"), 0);
}

#[test]
fn each_temper_picks_its_own_prey() {
    // The fighter is nearest, the thief is hurt, and the healer is the one to fear.
    let party = "members = [
        { who = 'fighter-1.toml', at = [5, 0] }, { who = 'thief-1.toml', at = [0, 15] },
        { who = 'dual-mage-5.toml', at = [-15, 0] },
    ]";
    let prey = |creature: &str| {
        let fight =
            encounter(&sides(party, &format!("members = [{{ who = '{creature}', name = 'It' }}]\nat = [0, 0]")));
        let declared = first_declaration(&fight, &["mod it by +50 initiative", "hits pim 25"], "It");
        ["Dagna", "Pim", "Brother Odo"]
            .into_iter()
            .find(|name| declared.contains(&format!(" on {name}")))
            .unwrap_or_default()
    };
    assert_eq!(["zombie", "ogre", "wolf", "orc"].map(prey), ["Dagna", "Dagna", "Pim", "Brother Odo"]);
}

#[test]
fn a_beast_only_bites_and_the_mindless_never_defend() {
    let fight =
        encounter(&sides("members = ['fighter-5.toml', 'thief-5.toml']", "members = ['wolf', 'zombie', 'zombie']"));
    let wolfs_attacks: Vec<_> =
        lines(&fight, 10, "Wolf declares").into_iter().filter(|it| it.contains(" on ")).collect();
    assert_eq!(count(&wolfs_attacks, "Bite"), wolfs_attacks.len());
    assert_eq!(count(&lines(&fight, 10, "Zombie"), "cancels"), 0);
}

#[test]
fn surprise_tells_where_the_first_blow_does() {
    // It costs only the first round's initiative, and one blow settles a duel of these two.
    let duel = |surprised| {
        encounter(&sides(&format!("members = ['garun@60']\nsurprised = {surprised}"), "members = ['garun@60']"))
    };
    let [ready, surprised] = [false, true].map(|it| Simulation::new(2_000).run(&duel(it)).wins("A").unwrap());
    assert!(surprised + 200 < ready, "{surprised} against {ready}");
}

/// The first declaration of a hero under tactics, once a slower foe has declared as he is told.
fn answer_to(encounter: &Encounter, commands: &[&str], name: &str) -> String {
    let mut fight = Fight::new(encounter, Dice::seeded(1));
    for command in [&format!("mod {name} by +50 initiative"), &format!("auto {name}")[..]].iter().chain(commands) {
        fight.command(command).unwrap();
    }
    let mut lines = fight.events().map(|event| event.text());
    lines.find(|line| line.to_lowercase().starts_with(name) && line.contains(" declares")).unwrap().to_owned()
}

#[test]
fn a_second_blow_is_not_planned_on_a_foe_who_will_have_left() {
    let party = "members = [{ who = 'thief-1.toml', at = [0, 0] }, { who = 'fighter-1.toml', at = [60, 0] }]";
    let fight = encounter(&sides(party, "members = ['ogre']\nat = [5, 0]"));
    let blows = |ogres_plan| {
        let commands = ["auto dagna", "mod dagna by +30 initiative", "go", ogres_plan];
        answer_to(&fight, &commands, "pim").matches(" on Ogre").count()
    };
    assert_eq!(["wait", "move 1 to 4,0", "move 2 toward dagna"].map(blows), [2, 2, 1]);
}

#[test]
fn of_two_like_foes_the_one_with_his_guard_down_is_struck() {
    let fight = encounter(&sides("members = ['fighter-1.toml']", "members = [{ who = 'orc', count = 2 }]"));
    let struck = |first: &str, second: &str| {
        let commands = ["mod orc-1 by -50 initiative", "go", first, second];
        answer_to(&fight, &commands, "dagna")
    };
    assert!(struck("attack dagna; defensive 4", "attack dagna").contains("on Orc 2"));
    assert!(struck("attack dagna", "attack dagna; defensive 4").contains("on Orc 1"));
}

#[test]
fn a_foe_who_is_stunned_for_long_is_not_stunned_again() {
    let fight = encounter(&sides("members = ['martial-artist-5.toml']", "members = ['martial-artist-5.toml']"));
    let stuns = |commands: &[&str]| first_declaration(&fight, commands, "Kesh Tamur 1").contains("Stunning Kick");
    assert_eq!([stuns(&[]), stuns(&["condition kesh-tamur-2 stunned for 5 rounds"])], [true, false]);
}

#[test]
fn a_healer_dodges_a_wolf_on_his_feet_but_does_not_give_up_rising_to_block() {
    let fight = encounter(&sides("members = ['dual-mage-1.toml', 'fighter-1.toml']", "members = ['wolf']"));
    let cancels = |condition: &[&str]| {
        let mut fight = Fight::new(&fight, Dice::seeded(1));
        let setting_up = ["hits odo 12", "mod wolf by +50 initiative", "auto odo", "auto dagna"];
        for command in setting_up.iter().chain(condition).chain(&["go", "attack odo"]) {
            fight.command(command).unwrap();
        }
        fight.events().any(|event| event.text().starts_with("Brother Odo cancels"))
    };
    assert_eq!([cancels(&[]), cancels(&["condition odo prone"])], [true, false]);
}

#[test]
fn a_foe_who_only_blocks_gives_a_mage_the_time_for_a_ward() {
    let fight = encounter(&sides("members = ['classic-mage-1.toml']", "members = ['fighter-1.toml']"));
    assert!(answer_to(&fight, &["go", "block"], "vesper").contains("Warding Rune"));
}

#[test]
fn a_creature_that_lies_bleeding_is_not_said_to_wait() {
    let fight = encounter(&sides("members = ['fighter-1.toml']", "members = ['ogre', 'zombie']"));
    let mut fight = Fight::new(&fight, Dice::seeded(1));
    for command in ["hits ogre 0", "bleed ogre 1"] {
        fight.command(command).unwrap();
    }
    fight.finish().unwrap();
    assert!(fight.events().all(|event| !event.text().starts_with("Ogre declares")));
}
