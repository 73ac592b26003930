//! Exact odds against icepool, on one problem: an orc's falchion against Raglin.

use std::{hint::black_box, process::Command};

use novus::{AttackChoice, Character, Combatant, Odds, Rules};

use crate::{
    Result,
    fights::sample,
    measure::{median, timed, verdict},
};

/// The orc's AB, Raglin's DEF, the Base Damage, and Raglin's AR and hits.
const FIGURES: [&str; 5] = ["16", "23", "10", "7", "63"];
const CALLS: u32 = 2_000;

#[derive(serde::Deserialize)]
struct Icepool {
    version: String,
    damage: Vec<f64>,
    attacks: f64,
    seconds: f64,
}

pub fn against_icepool() -> Result {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/icepool_odds.py");
    let output = Command::new("python3").arg(script).args(FIGURES).output()?;
    let failed = |_| format!("this needs `pip install icepool`: {}", String::from_utf8_lossy(&output.stderr));
    let theirs: Icepool = serde_json::from_slice(&output.stdout).map_err(failed)?;

    let rules = Rules::built_in()?;
    let raglin = Combatant::from(&sample("raglin.toml")?.parse::<Character>()?.sheet(&rules));
    let (orc, choice) = (Combatant::creature(&rules, "orc")?, AttackChoice::default());
    let solve = || Odds::of_attack(black_box(&orc), &raglin, &choice).map(|it| (it.mean_attacks_to_drop(), it));
    let (attacks, odds) = solve()?;
    let batch = |_| timed(|| (0..CALLS).for_each(|_| drop(black_box(solve())))).1 / f64::from(CALLS);
    let seconds = median((0..11).map(batch));

    let at = |chances: &[f64], hits: usize| chances.get(hits).copied().unwrap_or(0.0);
    let gaps =
        (0..odds.damage().len().max(theirs.damage.len())).map(|it| at(odds.damage(), it) - at(&theirs.damage, it));
    let gap = gaps.map(f64::abs).fold((attacks.unwrap_or(0.0) - theirs.attacks).abs(), f64::max);
    let ratio = theirs.seconds / seconds;
    println!(
        "odds: {:.1} µs, icepool {} {:.1} ms: {ratio:.0} times faster, answers {gap:.0e} apart (1,000 and 1e-9: {})",
        seconds * 1e6,
        theirs.version,
        theirs.seconds * 1e3,
        verdict(ratio >= 1_000.0 && gap <= 1e-9)
    );
    Ok(())
}
