//! How well the quick tactics play: against a mirror image that looks ahead, and by the actions that they lose.

use std::collections::BTreeSet;

use novus::{Dice, Encounter, Event, Fight, Rules, Simulation};

use crate::{
    Result,
    fights::{TWO, encounter},
    measure::verdict,
};

/// Two rooms with a door and an archway between them. Turned half round, it is the same map.
pub const MAP: &str = "[ground]
size = [80, 50]
walls = ['40,0 40,5', '40,15 40,35', '40,45 40,50', '18,13 22,13 22,17 18,17 18,13', '58,33 62,33 62,37 58,37 58,33']
obstacles = ['25,30 25,40', '55,10 55,20']";

#[derive(Debug, Clone, Copy)]
pub enum Footing {
    NoPositions,
    OpenGround,
    Map,
}

/// Each side's ready-made characters.
pub const MIRRORS: [(Footing, &[&str]); 18] = [
    (Footing::NoPositions, &["fighter-5"]),
    (Footing::NoPositions, &["thief-5"]),
    (Footing::NoPositions, &["martial-artist-5"]),
    (Footing::NoPositions, &["classic-mage-5"]),
    (Footing::NoPositions, &["fighter-1", "thief-1", "dual-mage-1"]),
    (Footing::NoPositions, &["scout-5", "minstrel-5", "classic-mage-5"]),
    (Footing::OpenGround, &["archer-5"]),
    (Footing::OpenGround, &["scout-1"]),
    (Footing::OpenGround, &["minstrel-5"]),
    (Footing::OpenGround, &["dual-mage-5"]),
    (Footing::OpenGround, &["fighter-5", "archer-5", "dual-mage-5"]),
    (Footing::OpenGround, &["martial-artist-1", "thief-1", "classic-mage-1"]),
    (Footing::Map, &["fighter-1"]),
    (Footing::Map, &["archer-1"]),
    (Footing::Map, &["classic-mage-1"]),
    (Footing::Map, &["martial-artist-5"]),
    (Footing::Map, &["scout-5", "classic-mage-5"]),
    (Footing::Map, &["minstrel-1", "thief-1", "archer-1"]),
];

/// The side `A` has the order that is given.
pub fn mirror(footing: Footing, heroes: &[&str], order: &str, rules: &Rules) -> Result<Encounter> {
    let members: Vec<String> = heroes.iter().map(|hero| format!("{hero}.toml")).collect();
    let (west, east, ground) = match footing {
        Footing::NoPositions => ("", "", ""),
        Footing::OpenGround => ("at = [0, 0]", "at = [40, 0]", ""),
        Footing::Map => ("at = [10, 25]", "at = [70, 25]", MAP),
    };
    let sides = format!(
        "[[side]]\nname = 'A'\norder = '{order}'\nmembers = {members:?}\n{west}\n\
         [[side]]\nname = 'B'\nmembers = {members:?}\n{east}"
    );
    encounter(&format!("format = 1\n{sides}\n{ground}"), rules)
}

/// The first side's share of so many fights, with a draw as half.
pub fn share_won(encounter: &Encounter, fights: u64) -> f64 {
    let report = Simulation::new(fights).threads(TWO).run(encounter);
    (report.wins("A").unwrap_or(0) as f64 + report.draws() as f64 / 2.0) / fights as f64
}

/// Both orders play each mirror on the same dice.
pub fn careful() -> Result {
    let rules = Rules::built_in()?;
    let (mut total, mut worse) = (0.0, 0);
    for (footing, heroes) in MIRRORS {
        let fights = if heroes.len() == 1 { 1_000 } else { 300 };
        let quick = share_won(&mirror(footing, heroes, "usual", &rules)?, fights);
        let careful = share_won(&mirror(footing, heroes, "careful", &rules)?, fights);
        let [careful_wins, quick_wins] = [careful, quick].map(|share| share * 100.0);
        println!("careful: {careful_wins:.1}% of {fights}, quick {quick_wins:.1}%: {footing:?}, {}", heroes.join(", "));
        total += careful_wins;
        worse += usize::from(careful < quick);
    }
    let mean = total / MIRRORS.len() as f64;
    println!("careful: does worse in {worse} (none: {})", verdict(worse == 0));
    println!("careful: {mean:.1}% on average (at most 62: {})", verdict(mean <= 62.0));
    Ok(())
}

/// Of so many fights: the declarations, and those in which an action's target was out of reach or behind a wall.
pub fn lost_to_reach(encounter: &Encounter, fights: u64) -> Result<[usize; 2]> {
    let (mut declared, mut lost) = (0, 0);
    for seed in 1..=fights {
        let mut fight = Fight::new(encounter, Dice::seeded(seed));
        fight.finish()?;
        declared += fight.events().filter(|event| event.kind() == "declare").count();
        let loser = |event: &Event| {
            let line = event.text();
            let (name, reason) = line.split_once(" cannot carry out ")?;
            (reason.contains("the target is") || reason.contains("a wall")).then(|| (event.round(), name.to_owned()))
        };
        lost += fight.events().filter_map(loser).collect::<BTreeSet<_>>().len();
    }
    Ok([declared, lost])
}

pub fn reach() -> Result {
    let rules = Rules::built_in()?;
    let (mut declared, mut lost) = (0, 0);
    for (footing, heroes) in MIRRORS.into_iter().filter(|(footing, _)| !matches!(footing, Footing::NoPositions)) {
        let [declared_here, lost_here] = lost_to_reach(&mirror(footing, heroes, "usual", &rules)?, 200)?;
        println!("reach: {lost_here} of {declared_here}: {footing:?}, {}", heroes.join(", "));
        declared += declared_here;
        lost += lost_here;
    }
    let percent = lost as f64 * 100.0 / declared as f64;
    println!("reach: {percent:.2} in 100 declarations with positions are lost (under 1: {})", verdict(percent < 1.0));
    Ok(())
}
