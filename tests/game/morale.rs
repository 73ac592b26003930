//! Losing heart, fleeing and surrendering.

use novus::Encounter;

use crate::table::{RULES, SWORD, Table, ana, bo};

/// Ana against foes whose Will Saves are +5, in round 1.
fn against(foes: &[&str], morale: &str) -> Table {
    let mut table = Table::new(&[&ana(SWORD)], foes);
    table.say(&format!("morale them {morale}"));
    table.started()
}

#[test]
fn a_fighter_saves_once_when_first_under_a_quarter_of_his_hits() {
    let mut table = against(&[&bo()], "normal");
    // A quarter of 46 is 11.5.
    table.say("damage bo 34").asks("Bo declares");
    table.say("damage bo 1").asks("Will Save").say("5 5");
    assert_eq!((table.save(), table.conditions("Bo")), ([15, 15], String::new()));
    table.say("heal bo 10 | damage bo 12").asks("Bo declares");
}

#[test]
fn the_wavering_save_at_twenty_and_the_steadfast_never() {
    let mut table = against(&[&bo()], "wavering");
    table.say("damage bo 40 | 7 7").told("Bo is fleeing");
    assert_eq!(table.save(), [19, 20]);
    against(&[&bo()], "steadfast").say("damage bo 40").asks("Bo declares");
}

#[test]
fn wounds_from_before_the_fight_call_for_no_save() {
    let mut table = Table::new(&[&ana(SWORD)], &[&bo()]);
    table.say("morale bo normal | damage bo 40");
    table.started().say("damage bo 1").asks("Bo declares");
}

#[test]
fn a_side_saves_when_its_strongest_drops_and_when_half_are_down() {
    let mut table = against(&["orc", "bandit", "bandit", "bandit"], "normal");
    table.say("damage orc 70 | 9 9 | 9 9 | 9 9").told("the side's strongest is down");
    assert_eq!(table.actors("save"), ["Bandit 1", "Bandit 2", "Bandit 3"]);
    table.say("damage bandit-1 50 | 9 9 | 9 9").told("so many are down");
    assert_eq!(table.say("damage bandit-2 50").actors("save").len(), 5);
}

#[test]
fn one_of_several_equals_is_not_the_strongest() {
    let mut table = against(&["bandit", "bandit", "bandit"], "normal");
    assert!(table.say("damage bandit-1 50").asks("declares").actors("save").is_empty());
}

#[test]
fn the_mindless_and_the_undead_never_lose_heart() {
    let mut table = against(&["orc", "giant-ant", "vampire-spawn@1", "zombie"], "wavering");
    assert!(table.say("damage orc 70 | damage zombie 39").asks("declares").actors("save").is_empty());
}

#[test]
fn a_foe_who_loses_heart_runs_and_the_fight_is_won() {
    let mut table = against(&[&bo()], "normal");
    table.say("damage bo 40 | 2 2").told("Bo declares: flee").say("wait").told("Bo gets away");
    assert_eq!((table.fight.winner(), table.conditions("Bo")), (Some("Us"), "fled".into()));
    table.restart().say("undo 2");
    assert_eq!((table.fight.winner(), table.conditions("Bo")), (None, "fleeing".into()));
}

#[test]
fn one_who_cannot_run_surrenders() {
    let mut table = against(&[&bo()], "normal");
    table.say("condition bo entangled | damage bo 40 | 2 2").told("Bo declares: surrender").say("wait");
    assert_eq!((table.fight.winner(), table.conditions("Bo")), (Some("Us"), "entangled; surrendered".into()));
}

#[test]
fn he_has_left_only_when_no_foe_could_run_up_and_strike() {
    // An orc runs 20' for each of the 2 AP that a punch leaves, and reaches 5'. Bo runs 20' for the 1 AP that he has.
    let left_from = |feet| {
        let mut table = Table::duel("orc", &bo());
        table.say(&format!("place orc 0,0 | place bo {feet},0 | other 4; flee | wait")).fight.winner().is_some()
    };
    assert_eq!([25, 26].map(left_from), [false, true]);
}

fn in_a_room(door: &str) -> Table {
    let text = format!(
        "format = 1
        side = [
            {{ name = 'Us', at = [5, 10], members = ['orc'] }},
            {{ name = 'Them', at = [15, 10], morale = 'normal', members = ['bandit'] }},
        ]
        [ground]
        size = [60, 20]
        walls = ['0,0 60,0 60,20 0,20 0,0', '20,0 20,8', '20,12 20,20']
        doors = [{{ from = [20, 8], to = [20, 12], state = '{door}' }}]"
    );
    Table::of(&Encounter::parse(&text, &RULES, |_| Err("none".into())).unwrap()).started()
}

#[test]
fn one_who_is_cornered_surrenders_and_one_with_a_door_behind_him_gets_away() {
    let end = |door| in_a_room(door).say("damage bandit 40 | 2 2 | wait").conditions("Bandit");
    assert_eq!(["locked", "closed"].map(end), ["surrendered", "fled"]);
}

#[test]
fn a_hero_who_gave_up_is_back_once_the_fight_is_lost() {
    for way in ["flee", "surrender"] {
        let mut table = Table::duel(&ana(SWORD), &bo());
        table.say(&format!("bleed ana 1 | wait | {way}"));
        assert_eq!((table.fight.winner(), table.conditions("Ana")), (Some("Them"), "bleeding 1".into()));
    }
}

#[test]
fn giving_up_is_for_a_fight_and_goes_with_nothing_more() {
    Table::new(&[&ana(SWORD)], &[&bo()]).refuses("ana: flee", "no fight").refuses("ana: surrender", "no fight");
    let mut table = Table::duel(&ana(SWORD), &bo());
    table.refuses("attack; surrender", "does nothing else").refuses("flee; attack", "the last thing");
}

#[test]
fn one_who_joins_has_the_morale_of_his_side() {
    let mut table = against(&["orc"], "normal");
    table.say("add bandit | 2 3 | damage bandit 40").asks("Will Save");
}

#[test]
fn a_hidden_foe_does_not_keep_anyone_from_getting_away() {
    let mut table = Table::new(&[&ana(SWORD)], &[&bo(), "ogre"]);
    table.say("place ana 0,0 | place bo 200,0 | place ogre -5,0 | mod ana by +99 initiative");
    table.started().say("hide ogre | wait | flee").told("Ana gets away");
}
