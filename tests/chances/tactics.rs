//! What fighters do when they are left to themselves.

use novus::{Dice, Encounter, Fight, Simulation};
use serde_json::json;

use crate::{encounter, encounter_with, sample, sides};

/// The narration of a few fights, each as its lines.
pub fn stories(encounter: &Encounter, fights: u64) -> Vec<Vec<String>> {
    let story = |seed| {
        let mut fight = Fight::new(encounter, Dice::seeded(seed));
        fight.finish().unwrap();
        fight.events().map(|event| json!(event)["text"].as_str().unwrap().to_owned()).collect()
    };
    (0..fights).map(story).collect()
}

pub fn lines(encounter: &Encounter, fights: u64, starting: &str) -> Vec<String> {
    let lines: Vec<_> = stories(encounter, fights).concat().into_iter().filter(|it| it.starts_with(starting)).collect();
    assert!(!lines.is_empty(), "no line starts with `{starting}`");
    lines
}

fn beats_basic_attacks(class: &str) {
    let members = format!("members = ['{class}-5.toml']");
    let report = Simulation::new(1_000).run(&encounter(&sides(&members, &format!("{members}\norder = 'basic-only'"))));
    let (decided, least) = (1_000 - report.draws(), report.interval(report.wins("A").unwrap()).0);
    assert!(least * 1_000.0 > decided as f64 / 2.0, "{class} won {:?} of {decided}", report.wins("A"));
}

#[test]
fn every_ready_made_veteran_beats_a_twin_who_makes_only_basic_attacks() {
    ["archer", "classic-mage", "dual-mage", "fighter", "martial-artist", "minstrel", "scout", "thief"]
        .into_iter()
        .for_each(beats_basic_attacks);
}

#[test]
fn a_feint_is_not_made_round_after_round() {
    let own = sample("minstrel-5.toml").replace("killing-strike", "feint");
    let fight = encounter_with(&sides("members = ['own.toml']", "members = ['own.toml']\norder = 'basic-only'"), &own);
    let report = Simulation::new(4_000).run(&fight);
    // She should do no worse than her twin; the margin is four standard errors.
    assert!(report.wins("A") > Some(2_000 - 126), "she won {:?}", report.wins("A"));
}

#[test]
fn the_last_of_a_side_fights_and_does_not_dodge() {
    let fight = encounter(&sides("members = ['raglin.toml', 'ysolde.toml']", "members = ['zombie']"));
    assert!(!lines(&fight, 10, "Zombie").iter().any(|it| it.contains("cancels")));
}

#[test]
fn nobody_hits_a_zombie_with_a_mace_while_carrying_a_sword() {
    let own = "format = 1\nname = 'Wat'\nrace = 'human'\nclass = 'fighter'\nequipment.weapons = ['mace', 'broadsword']
        level = [{ ranks = { bludgeons = 5, heavy-blades = 1 } }]";
    let fight = encounter_with(&sides("members = ['own.toml']", "members = ['zombie']"), own);
    let declared = lines(&fight, 4, "Wat declares");
    assert_eq!(declared[0], "Wat declares: draw Broadsword, Broadsword on Zombie.");
    assert!(!declared.iter().any(|it| it.contains("Mace")), "{declared:#?}");
}

#[test]
fn knock_prone_is_not_bought_against_the_prone_or_the_falling() {
    let mut bought = 0;
    for story in stories(&encounter(&sample("orc-raid.toml")), 6) {
        let mut prone = Vec::new();
        for (index, line) in story.iter().enumerate() {
            if line.contains("Knock Prone (") {
                let (target, left) = story[index + 1].split_once(" takes ").unwrap_or_default();
                assert!(!prone.contains(&target), "{line} But {target} is prone.");
                let may_add_damage = line.contains(" and ");
                assert!(
                    may_add_damage || !(left.contains("at -") || left.contains("at 0 ")),
                    "{line} {target} takes {left}"
                );
                bought += 1;
            }
            prone.extend(line.strip_suffix(" is prone."));
            prone.retain(|&name| line.strip_suffix(" is no longer prone.") != Some(name));
        }
    }
    assert!(bought > 10, "it was bought only {bought} times");
}

#[test]
fn a_healer_brings_a_fallen_friend_round_with_the_points_that_he_kept_back() {
    let fallen = sample("fighter-5.toml").replace("[equipment]", "[current]\nhits = -2\n[equipment]");
    let fight = encounter_with(&sides("members = ['own.toml', 'dual-mage-5.toml']", "members = ['goblin']"), &fallen);
    let first = &lines(&fight, 1, "Brother Odo declares")[0];
    assert!(first.contains("Healing") && first.ends_with("on Dagna Orrum."), "{first}");

    // Faith Healing takes 2 SP, as does Call Lightning.
    let drained = sample("dual-mage-5.toml").replace("[equipment]", "[current]\nspell_points = 3\n[equipment]");
    let fight = encounter_with(&sides("members = ['own.toml']", "members = ['goblin']"), &drained);
    let declared = lines(&fight, 3, "Brother Odo declares");
    assert!(declared.iter().all(|it| !it.contains("cast") || it.contains("Healing")), "{declared:#?}");
}

#[test]
fn a_remedy_goes_to_a_fallen_friend() {
    let fallen = sample("fighter-1.toml").replace("[equipment]", "[current]\nhits = 0\n[equipment]");
    let carrier = sample("scout-1.toml").replace("\"standard-pack\"", "\"healing\"");
    let text = sides("members = ['fallen.toml', 'carrier.toml']", "members = ['goblin']");
    let read = |file: &str| Ok(if file == "fallen.toml" { &fallen } else { &carrier }.parse()?);
    let fight = Encounter::parse(&text, &crate::RULES, read).unwrap();
    assert_eq!(lines(&fight, 1, "Torvald Reed declares")[0], "Torvald Reed declares: use Healing on Dagna Orrum.");
}

#[test]
fn an_archer_backs_away_and_shoots() {
    let fight = encounter(&sides("members = ['archer-1.toml']\nat = [0, 0]", "members = ['zombie']\nat = [15, 0]"));
    let declared = lines(&fight, 2, "Ilweth Sarn declares");
    assert!(declared[0].contains("move away from Zombie") && declared[0].contains("Long Bow"), "{declared:#?}");
    assert!(!declared.iter().any(|it| it.contains("toward")), "{declared:#?}");
}

#[test]
fn a_fireball_is_for_a_crowd_with_no_friend_in_it() {
    let (mage, zombies) =
        ("{ who = 'classic-mage-5.toml', at = [0, 0] }", "members = [{ who = 'zombie', count = 3 }]\nat = [45, 0]");
    let first = |friends: &str| {
        let fight = encounter(&sides(&format!("members = [{mage}, {friends}]"), zombies));
        lines(&fight, 1, "Vesper Quill declares").swap_remove(0)
    };
    assert!(first("").contains("Elemental Ball"), "{}", first(""));
    assert!(!first("{ who = 'raglin.toml', at = [40, 5] }").contains("Elemental Ball"));
}

#[test]
fn orders_say_how_a_side_shares_out_its_foes() {
    let targets = |order: &str| {
        let ogres = format!("members = [{{ who = 'ogre', count = 4 }}]\norder = '{order}'");
        let declared = lines(&encounter(&sides(&ogres, "members = [{ who = 'wolf', count = 4 }]")), 1, "Ogre");
        let first_round = declared.iter().filter(|it| it.contains("declares")).take(4);
        first_round.map(|it| it.split_once(" on ").unwrap().1).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!(["focus-fire", "usual", "spread-out"].map(targets), [1, 2, 4]);
}
