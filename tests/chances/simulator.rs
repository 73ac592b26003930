//! What a run of fights promises.

use std::num::NonZeroUsize;

use novus::Simulation;
use serde_json::json;

use crate::{assert_near, encounter, sample, sides};

#[test]
fn the_same_seed_gives_the_same_report_on_any_number_of_threads() {
    for file in ["orc-raid.toml", "old-mine.toml"] {
        let encounter = encounter(&sample(file));
        let run = |seed, threads| {
            Simulation::new(330).seed(seed).threads(NonZeroUsize::new(threads).unwrap()).run(&encounter)
        };
        let alone = run(7, 1);
        assert_eq!(alone.fights(), 330);
        assert_eq!([run(7, 2), run(7, 5)], [alone.clone(), alone.clone()], "{file}");
        assert_ne!(run(8, 1).attacks(), alone.attacks(), "{file}");
    }
}

#[test]
fn a_mirror_match_comes_out_even() {
    let party = "members = ['fighter-1.toml', 'archer-1.toml', 'dual-mage-1.toml']";
    let (left, right) = (format!("{party}\nat = [-30, 0]"), format!("{party}\nat = [30, 0]"));
    let garun = "members = ['garun@60']";
    // In the last, the first blow nearly always settles it, so whoever wins a tie in initiative would show.
    for (a, b, fights) in [(party, party, 1_000), (&left, &right, 1_000), (garun, garun, 20_000)] {
        let report = Simulation::new(fights).run(&encounter(&sides(a, b)));
        let decided = (fights - report.draws()) as f64;
        assert_near(report.wins("A").unwrap() as f64 / decided, 0.5, 3.0 * 0.5 / decided.sqrt());
    }
}

#[test]
fn a_fight_that_nobody_can_win_ends_as_a_draw() {
    // Over five miles apart, they cannot meet in 100 rounds.
    let far_apart =
        encounter(&sides("members = ['wolf']\nat = [-10000, -10000]", "members = ['wolf']\nat = [10000, 10000]"));
    let report = Simulation::new(20).run(&far_apart);
    assert_eq!((report.draws(), report.mean_rounds(), report.attacks()), (20, 100.0, 0));
    assert!(json!(report)["stand_ins"].as_array().unwrap().contains(&json!("combat.draw_after")));
}

#[test]
fn intervals_are_wilsons() {
    let report = Simulation::new(100).run(&encounter(&sides("members = ['ogre']", "members = ['goblin']")));
    // With z = 1.96: z² / (n + z²) for none seen, and 0.5 ± z / 2√(n + z²) for half.
    for (count, low, high) in [(0, 0.0, 0.037), (50, 0.4038, 0.5962), (100, 0.963, 1.0)] {
        assert_near(report.interval(count).0, low, 1e-4);
        assert_near(report.interval(count).1, high, 1e-4);
    }
}

#[test]
fn a_run_stops_when_told_and_reports_the_fights_played() {
    let encounter = encounter(&sample("ambush.toml"));
    let stopped = Simulation::new(u64::MAX).run_while(&encounter, |done| done < 100);
    assert!((100..200).contains(&stopped.fights()));
    assert_eq!(stopped, Simulation::new(stopped.fights()).run(&encounter));
}

#[test]
fn the_stand_ins_named_are_those_of_what_was_used() {
    let named = |order: &str| {
        let text = sides(&format!("members = ['scout-5.toml']\norder = '{order}'"), "members = ['garun']");
        let report = json!(Simulation::new(200).run(&encounter(&text)));
        serde_json::from_value::<Vec<String>>(report["stand_ins"].clone()).unwrap()
    };
    let (usual, basic) = (named("usual"), named("basic-attacks-only"));
    assert!(usual.iter().any(|it| ["moves.thrust", "moves.power-strike"].contains(&&**it)), "{usual:?}");
    assert!(
        !basic.iter().any(|it| ["moves.thrust", "moves.power-strike", "moves.parry"].contains(&&**it)),
        "{basic:?}"
    );
    for (path, is_named) in
        [("talents.weapon-focus", true), ("talents.adaptability", false), ("moves.basic-throw", false)]
    {
        assert_eq!(usual.iter().any(|it| it == path), is_named, "{path} in {usual:?}");
    }
}
