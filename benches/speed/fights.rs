//! The simulator, on the sample orc raid: four ready-made level 5 characters against four orcs.

use std::{num::NonZeroUsize, path::Path};

use novus::{Character, Encounter, Rules, Simulation};

use crate::{
    Result, floor,
    measure::{alone, pairs, timed, verdict},
};

pub const TWO: NonZeroUsize = NonZeroUsize::MIN.saturating_add(1);

pub fn sample(file: &str) -> Result<String> {
    Ok(std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(file))?)
}

pub fn encounter(text: &str, rules: &Rules) -> Result<Encounter> {
    Ok(Encounter::parse(text, rules, |file| Ok(sample(file)?.parse::<Character>()?))?)
}

/// The raid with each fighter in it so many times.
pub fn raid_text(times: usize) -> Result<String> {
    let mut raid: toml::Table = sample("orc-raid.toml")?.parse()?;
    for side in raid["side"].as_array_mut().ok_or("the raid has no sides")? {
        let members = side["members"].as_array_mut().ok_or("a side has no members")?;
        *members = std::iter::repeat_n(members.clone(), times).flatten().collect();
    }
    Ok(raid.to_string())
}

fn raid_of(times: usize) -> Result<Encounter> {
    encounter(&raid_text(times)?, &Rules::built_in()?)
}

/// The whole run is timed: seating the fighters, ranking their Moves, initiative and the report.
fn seconds_per_attack(encounter: &Encounter, fights: u64) -> f64 {
    let (report, seconds) = timed(|| Simulation::new(fights).run(encounter));
    seconds / report.attacks() as f64
}

pub fn attack() -> Result {
    let raid = raid_of(1)?;
    let [own, floor, ratio] = pairs(|| seconds_per_attack(&raid, 40_000), floor::seconds_per_attack);
    let (own, floor, verdict) = (own * 1e9, floor * 1e9, verdict(ratio <= 40.0));
    println!("attack: {own:.0} ns an attack roll, bare loop {floor:.1} ns: {ratio:.1} times (at most 40: {verdict})");
    Ok(())
}

pub fn threads() -> Result {
    const FIGHTS: u64 = 60_000;
    let raid = raid_of(1)?;
    let rate = |threads| FIGHTS as f64 / timed(|| Simulation::new(FIGHTS).threads(threads).run(&raid)).1;
    let [two, one, ratio] = pairs(|| rate(TWO), || rate(NonZeroUsize::MIN));
    let verdict = verdict(ratio >= 1.7);
    println!("threads: {two:.0} fights a second on 2, {one:.0} on 1: {ratio:.2} times (at least 1.7: {verdict})");
    Ok(())
}

pub fn crowd() -> Result {
    let (large, small) = (raid_of(10)?, raid_of(1)?);
    let [large, small, ratio] = pairs(|| seconds_per_attack(&large, 3_000), || seconds_per_attack(&small, 30_000));
    let (large, small, verdict) = (large * 1e9, small * 1e9, verdict(ratio <= 2.5));
    println!("crowd: {large:.0} ns an attack at 40 a side, {small:.0} at 4: {ratio:.2} times (at most 2.5: {verdict})");
    Ok(())
}

pub fn memory() -> Result {
    let ((_, many), (_, few)) = (alone("duel", 10_000_000)?, alone("duel", 100_000)?);
    let verdict = verdict(many < 50.0 && many < few * 1.1);
    println!("memory: {many:.1} MB for 10 million fights, {few:.1} MB for 100,000 (the same, under 50: {verdict})");
    Ok(())
}

/// Short fights, so that 10 million are soon over.
pub fn duel(fights: usize) -> Result<f64> {
    let text = "format = 1\nside = [{ name = 'A', members = ['fighter-5.toml'] }, { name = 'B', members = ['orc'] }]";
    let duel = encounter(text, &Rules::built_in()?)?;
    Ok(timed(|| Simulation::new(fights as u64).threads(TWO).run(&duel)).1)
}

pub fn raid(fights: usize) -> Result<f64> {
    let raid = raid_of(1)?;
    let (report, seconds) = timed(|| Simulation::new(fights as u64).run(&raid));
    println!("{} attack rolls", report.attacks());
    Ok(seconds)
}
