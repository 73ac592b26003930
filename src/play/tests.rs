//! Seeded fights among fighters whose names are meant to be mistaken for commands, groups and each other.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Chance;

use super::{Command, Directive, Fight, Prompt, Response, Setting, Viewer, verb::Verb};
use crate::{
    Character, Dice, Encounter, Rules,
    fight::{Combatant, Who},
    play::{Joining, SideChoice},
};

const SEEDS: u64 = 12;
const PROMPTS: usize = 8;

const HOSTILE_NAMES: &[&str] = &[
    "Foes+",
    "Foes",
    "Party",
    "All",
    "everyone",
    "Bob",
    "Bobs",
    "Bobs+",
    "bob",
    "Bob 2",
    "Bob/1",
    "Orc",
    "Orc Chief",
    "Orc with Axe",
    "Head",
    "Behind",
    "Self",
    "Fire",
    "and",
    "the",
    "No",
    "Auto",
    "Wait",
    "Dodge",
    "Parry",
    "Dagger",
    "Hold",
    "7",
    "-3",
    "5,5",
    "a=b",
    "Bob: wait",
    "Bob; wait",
    "\"Bob\"",
    "!!!",
    "Zoë",
    "Zoe",
    "美咲",
    "Hidden Blade",
];

const HEROES: [&str; 3] = [
    include_str!("../../samples/raglin.toml"),
    include_str!("../../samples/ysolde.toml"),
    include_str!("../../samples/archer-5.toml"),
];

/// The player has the first seat, and the last is hidden.
const OWN: Who = Who(0);
const HIDDEN: Who = Who(5);

fn hostile_fight(rules: &Rules, seed: u64, chance: &mut Chance) -> Fight {
    let empty = Encounter::of_sides(rules, "", Vec::new());
    let mut fight = Fight::new(&empty, Dice::seeded(seed));
    let heroes = HEROES.map(|text| Combatant::from(&text.parse::<Character>().unwrap().sheet(rules)));
    let mut party: Vec<Joining> = heroes.map(Joining::of).into();
    party.rotate_left(seed as usize % HEROES.len());
    let foes = ["orc", "goblin", "bandit"].map(|id| Joining::of(Combatant::creature(rules, id).unwrap()));
    for joining in party.into_iter().chain(foes) {
        let name = HOSTILE_NAMES.choose(chance).map(|&name| name.to_owned());
        fight.obey(Command::Join(Joining { name, side: SideChoice::Usual, ..joining }), &Viewer::Gm).unwrap();
    }
    fight.obey(Command::set(HIDDEN, Setting::Hidden(true)), &Viewer::Gm).unwrap();
    fight
}

/// Calls `check` at each prompt of many fights, and plays on by tactics.
fn at_each_prompt(mut check: impl FnMut(&mut Fight, &mut Chance)) {
    let rules = Rules::built_in().unwrap();
    for seed in 0..SEEDS {
        let mut chance = Chance::seed_from_u64(seed);
        let mut fight = hostile_fight(&rules, seed, &mut chance);
        check(&mut fight, &mut chance);
        fight.obey(Command::Go, &Viewer::Gm).unwrap();
        for _ in 0..PROMPTS {
            check(&mut fight, &mut chance);
            if fight.waits_for().who().is_some() {
                fight.command("auto").unwrap();
            }
        }
    }
}

fn names(fight: &Fight) -> Vec<&str> {
    fight.roster.everyone().map(|who| fight.roster.name(who)).collect()
}

/// What a command would do, in the terms of a choice.
fn is_same(command: &Command, asked: Who, response: &Response) -> bool {
    match (command, response) {
        (Command::Answer(who, given), Response::Answer(offered)) => *who == asked && given == offered,
        (Command::Direct(Directive::Declare(who, plan)), Response::Act { first, action }) => {
            let offered: Vec<_> = first.iter().chain([action]).cloned().collect();
            *who == asked && plan.actions.ends_with(&offered)
        }
        _ => false,
    }
}

#[test]
fn every_choice_that_is_offered_in_words_reads_back_as_itself() {
    let mut choices_tried = 0;
    at_each_prompt(|fight, _| {
        let Some(asked) = fight.waits_for().who() else { return };
        for viewer in [Viewer::Gm, Viewer::Player(vec![OWN])] {
            for (choice, line) in fight.choices_for(&viewer, false).iter().zip(fight.choice_lines(&viewer)) {
                let read = fight.read(&line, &viewer);
                let is_right = read.as_ref().is_ok_and(|command| is_same(command, asked, &choice.response));
                assert!(is_right, "`{line}` among {:?} is {read:?}, not {:?}", names(fight), choice.response);
                choices_tried += 1;
            }
        }
    });
    assert!(choices_tried > 1_000);
}

#[test]
fn every_action_that_is_offered_is_declared_at_the_target_that_it_shows() {
    at_each_prompt(|fight, chance| {
        let Prompt::Declare(who) = fight.waits_for() else { return };
        let choices = fight.choices_for(&Viewer::Gm, false);
        let Some(choice) = choices.choose(chance) else { return };
        let Response::Act { first, action } = choice.response.clone() else { return };
        let mut plan = fight.scene().plan_so_far(who);
        plan.actions.extend(first.into_iter().chain([action]));

        let reply = fight.obey(Command::Direct(Directive::Declare(who, plan)), &Viewer::Gm).unwrap();
        let declared = reply.events()[0].text();
        let deed = declared.strip_prefix(fight.roster.name(who)).unwrap();
        assert!(choice.target.is_none_or(|target| deed.contains(fight.roster.name(target))), "{declared}");
    });
}

/// A command for some fighter, as a player who means harm might type it.
fn mischief(fight: &Fight, chance: &mut Chance) -> String {
    const ENDINGS: [&str; 9] = ["", "-50", "typed", "fate always", "con 40", "missing", "prone", "0,0", "and all"];
    let verbs: Vec<&str> = Verb::words().filter(|&verb| verb != "auto").collect();
    let (verb, ending) = (verbs.choose(chance).unwrap(), ENDINGS.choose(chance).unwrap());
    let name = *names(fight).choose(chance).unwrap();
    match chance.random_range(0..5) {
        0 => format!("{name}: {verb} {ending}"),
        1 => format!("{verb} {name}/all {ending}"),
        2 => format!("secret {verb} {name} {ending}"),
        _ => format!("{verb} {name} {ending}"),
    }
}

#[test]
fn nothing_that_a_player_sends_out_of_turn_changes_anyone_else() {
    let player = Viewer::Player(vec![OWN]);
    // A roll of his may be asked about ahead of a step that is half done, so only finished steps are compared.
    let others = |fight: &Fight| {
        let others = fight.roster.everyone().filter(|&who| who != OWN);
        serde_json::json!(others.map(|who| (&fight.settled_scene().state[who], fight.control(who))).collect::<Vec<_>>())
    };
    let mut obeyed = 0;
    at_each_prompt(|fight, chance| {
        for _ in 0..60 {
            let line = mischief(fight, chance);
            let Ok(command) = fight.read(&line, &player) else { continue };
            // In his own turn, or outside a fight, the rules let him act on others.
            if fight.waits_for().who() == Some(OWN) || matches!(command, Command::Direct(Directive::Declare(OWN, _))) {
                continue;
            }
            let (before, prompt) = (others(fight), fight.prompt());
            obeyed += usize::from(fight.obey(command, &player).is_ok());
            assert_eq!(others(fight), before, "`{line}` at `{prompt}`, among {:?}", names(fight));
        }
    });
    assert!(obeyed > 100);
}
