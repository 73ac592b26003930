//! The odds against a second working of the dice, which shares no code with the engine.

use std::collections::BTreeMap;

use novus::{AttackChoice, Character, CheckOdds, Combatant, Dice, Odds};

use crate::{RULES, assert_near, sample};

/// What one die comes to, with its chance: a 10 adds further dice, and a 1 takes them off.
fn die(face: i32) -> Vec<(i32, f64)> {
    let sign = match face {
        10 => 1,
        1 => -1,
        _ => return vec![(face, 0.1)],
    };
    let chain = |repeats: i32| {
        let lasts = (1..=10).filter(move |&last| last != face);
        lasts.map(move |last| (face + sign * (face * repeats + last), 0.1_f64.powi(repeats + 2)))
    };
    (0..18).flat_map(chain).collect()
}

fn two_d10() -> BTreeMap<i32, f64> {
    let mut totals = BTreeMap::from([(11, 0.02)]);
    let faces = (1..=10).flat_map(|first| (1..=10).map(move |second| (first, second)));
    for (first, second) in faces.filter(|faces| ![(1, 10), (10, 1)].contains(faces)) {
        for (one, p) in die(first) {
            die(second).into_iter().for_each(|(other, q)| *totals.entry(one + other).or_default() += p * q);
        }
    }
    totals
}

#[test]
fn the_chances_of_reaching_a_total_are_the_known_ones() {
    for (tn, chance) in [(11, 0.55), (15, 0.264), (20, 0.114), (30, 0.0168)] {
        assert_near(CheckOdds::new(&RULES, 0, tn).success(), chance, 1e-12);
    }
    // The mean of a whole number is the sum of its tails.
    let mean = (-199..=250).map(|tn| CheckOdds::new(&RULES, 0, tn).success()).sum::<f64>() - 200.0;
    assert_near(mean, 11.0, 1e-9);
}

#[test]
fn checks_agree_with_enumeration_to_within_the_bound_that_they_report() {
    let totals = two_d10();
    let at_least = |least: i32| totals.range(least..).map(|it| it.1).sum::<f64>();
    for (bonus, tn) in [-30, -3, 0, 7, 25].into_iter().flat_map(|bonus| (0..90).map(move |tn| (bonus, tn))) {
        let odds = CheckOdds::new(&RULES, bonus, tn);
        assert!(odds.error_bound() < 1e-12);
        let within = odds.error_bound() + 1e-14;
        assert_near(odds.success(), at_least(tn - bonus), within);
        assert_near(odds.boon(), at_least(tn + 10 - bonus), within);
        assert_near(odds.snag(), 1.0 - at_least(tn - 9 - bonus), within);
    }
}

#[test]
fn checks_agree_with_the_dice_as_they_are_rolled() {
    let mut dice = Dice::seeded(1);
    let totals: Vec<i32> = (0..40_000).map(|_| dice.roll().unwrap().roll().total()).collect();
    for tn in [0, 5, 11, 15, 20, 30] {
        let seen = totals.iter().filter(|&&total| total + 3 >= tn).count() as f64 / 40_000.0;
        // Four standard errors at their widest.
        assert_near(CheckOdds::new(&RULES, 3, tn).success(), seen, 0.01);
    }
}

#[test]
fn figures_at_the_ends_of_their_range_are_certain_or_hopeless() {
    assert_near(CheckOdds::new(&RULES, i32::MAX, i32::MIN).success(), 1.0, 1e-12);
    assert_eq!(CheckOdds::new(&RULES, i32::MIN, i32::MAX).success(), 0.0);
}

/// An orc has AB +16 and Base Damage 10. Raglin has DEF 23, AR 7 and 63 hits.
#[test]
fn damage_and_attacks_to_drop_agree_with_enumeration() {
    let raglin = Combatant::from(&sample("raglin.toml").parse::<Character>().unwrap().sheet(&RULES));
    let orc = Combatant::creature(&RULES, "orc").unwrap();
    let odds = Odds::of_attack(&orc, &raglin, &AttackChoice::default()).unwrap();

    let mut damage = vec![0.0; 400];
    for (total, chance) in two_d10() {
        let margin = total + 16 - 23;
        damage[if margin < 0 { 0 } else { 10 + margin - 7 } as usize] += chance;
    }
    assert_near(odds.hit(), 1.0 - damage[0], 1e-12);
    for (hits, &chance) in damage.iter().enumerate() {
        assert_near(odds.damage().get(hits).copied().unwrap_or(0.0), chance, 1e-12);
    }
    assert_near(odds.mean_damage(), (0..).zip(&damage).map(|(hits, chance)| f64::from(hits) * chance).sum(), 1e-10);

    // The mean number of attacks is the sum, over attacks, of the chance that he is still up to face each.
    let (mut standing, mut attacks) = ([0.0; 63], 0.0);
    standing[0] = 1.0;
    for _ in 0..300 {
        attacks += standing.iter().sum::<f64>();
        standing = std::array::from_fn(|lost| (0..=lost).map(|before| standing[before] * damage[lost - before]).sum());
    }
    assert_near(odds.mean_attacks_to_drop().unwrap(), attacks, 1e-9);
}
