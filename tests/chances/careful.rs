//! Looking ahead: the order `careful`, and hints.

use std::num::NonZeroUsize;

use novus::{Dice, Fight, Simulation};

use crate::{encounter, sides};

const ARCHER: &str = "members = ['archer-5.toml']";

#[test]
fn the_careful_beat_their_twins_and_a_seed_repeats() {
    let mirror = |order: &str| {
        encounter(&sides(&format!("{ARCHER}\nat = [0, 0]\norder = '{order}'"), &format!("{ARCHER}\nat = [40, 0]")))
    };
    let run = |order, threads| Simulation::new(24).threads(NonZeroUsize::new(threads).unwrap()).run(&mirror(order));
    let careful = run("careful", 2);
    assert!(careful.wins("A") >= run("usual", 2).wins("A"));
    assert_eq!(careful, run("careful", 3));
}

/// The mage is to declare against an orc, who has.
fn mage_to_declare(more_foes: &str, commands: &[&str]) -> Fight {
    let text = sides("members = ['classic-mage-5.toml']", &format!("members = ['orc', {more_foes}]"));
    let mut fight = Fight::new(&encounter(&text), Dice::seeded(1));
    for command in ["mod vesper by +50 initiative", "auto orc"].iter().chain(commands).chain(&["go"]) {
        fight.command(command).unwrap();
    }
    assert!(fight.prompt().starts_with("Vesper Quill declares"), "{}", fight.prompt());
    fight
}

fn hint(fight: &mut Fight) -> String {
    fight.command("hint").unwrap().text().to_owned()
}

#[test]
fn a_hint_ranks_plans_by_the_chance_of_winning_and_changes_nothing() {
    let (mut asked, mut unasked) = (mage_to_declare("", &[]), mage_to_declare("", &[]));
    let hint = hint(&mut asked);
    let best = hint.lines().next().unwrap();
    assert!(
        best.contains("% to win: cast Word of Slumber on Orc (the best") && hint.contains("points worse"),
        "{hint}"
    );
    [&mut asked, &mut unasked].into_iter().for_each(|fight| drop(fight.finish().unwrap()));
    assert_eq!(asked.save(), unasked.save());
    assert!(asked.command("hint").unwrap_err().to_string().contains("your turn"));
}

#[test]
fn a_hint_knows_nothing_of_hidden_foes_or_secret_effects() {
    let plain = hint(&mut mage_to_declare("", &[]));
    assert_eq!(hint(&mut mage_to_declare("{ who = 'ancient-dragon', hidden = true }", &[])), plain);
    assert_eq!(hint(&mut mage_to_declare("", &["secret mod orc +30 saves"])), plain);
    assert_ne!(hint(&mut mage_to_declare("", &["mod orc +30 saves"])), plain);
}
