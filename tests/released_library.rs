//! A program that uses every public item of the library as version 0.1.0 released it.
//!
//! Each value has its type written out, so a changed signature fails to compile. Add to this file, but change nothing
//! in it: whatever breaks here also breaks someone's program.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

use std::{
    error::Error,
    fmt::{Debug, Display},
    num::NonZeroUsize,
    panic::{RefUnwindSafe, UnwindSafe},
    str::FromStr,
    sync::LazyLock,
};

use novus::{
    AttackChoice, Character, CheckOdds, Combatant, Dice, DiceError, Encounter, Event, Fight, Odds, Pack, Problem,
    ReadError, Refused, Reply, Report, Roll, RuleEntry, Rules, Sheet, Simulation, Sum, Term, Throw,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

const RAGLIN: &str = include_str!("fixtures/cases/raglin.toml");
const YSOLDE: &str = include_str!("fixtures/cases/ysolde.toml");
const DUEL: &str = "format = 1
name = 'A duel'
side = [{ name = 'Party', members = ['raglin.toml'] }, { name = 'Foes', members = ['goblin'] }]";

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let built_in: Result<Rules, ReadError> = Rules::built_in();
    built_in.unwrap()
});

/// Fails to compile unless each of the types has the bounds.
macro_rules! assert_bounds {
    ([$($bounds:tt)+]: $($kind:ty),+ $(,)?) => {
        const _: fn() = || {
            fn has_bounds<T: $($bounds)+>() {}
            $(has_bounds::<$kind>();)+
        };
    };
}

assert_bounds!([Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static]:
    AttackChoice, Character, CheckOdds, Combatant, Dice, DiceError, Encounter, Event, Fight, Odds, Pack, Problem,
    ReadError, Refused, Reply, Report, Roll, RuleEntry, Rules, Sheet, Simulation, Sum, Term, Throw,
);
assert_bounds!([Clone]:
    AttackChoice, Character, CheckOdds, Combatant, DiceError, Encounter, Event, Odds, Pack, Problem, ReadError,
    Refused, Reply, Report, Roll, RuleEntry, Rules, Sheet, Simulation, Sum, Term, Throw,
);
assert_bounds!([Copy]: CheckOdds, Roll, Simulation);
assert_bounds!([Default]: AttackChoice, Odds, Reply, Sum);
assert_bounds!([PartialEq]: CheckOdds, Odds);
assert_bounds!([Eq]: AttackChoice, DiceError, Event, Problem, ReadError, Refused, Report, Roll, Sum, Term, Throw);
assert_bounds!([Display]: DiceError, Event, ReadError, Refused, Sum, Throw);
assert_bounds!([Error]: DiceError, ReadError, Refused);
assert_bounds!([Serialize]: CheckOdds, Event, Fight, Odds, Problem, Report, RuleEntry, Sheet, Sum, Term);
assert_bounds!([DeserializeOwned]: Event, Sum, Term);
assert_bounds!([FromStr<Err = ReadError>]: Character);

#[cfg(feature = "app")]
const _: fn() -> std::process::ExitCode = novus::main;

fn as_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

#[track_caller]
fn assert_has_keys(value: &impl Serialize, keys: &str) {
    let object = as_json(value);
    for key in keys.split(' ') {
        assert!(object.get(key).is_some(), "`{key}` is missing from {object}");
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

fn sheet_of(text: &str) -> Sheet {
    let character: Character = text.parse().unwrap();
    character.sheet(&RULES)
}

fn duel() -> Encounter {
    let mut asked_for: Vec<String> = Vec::new();
    let load = |file: &str| -> Result<Character, Box<dyn Error>> {
        asked_for.push(file.to_owned());
        Ok(RAGLIN.parse()?)
    };
    let parsed: Result<Encounter, ReadError> = Encounter::parse(DUEL, &RULES, load);
    assert_eq!(asked_for, ["raglin.toml"]);
    parsed.unwrap()
}

#[test]
fn a_pack_is_laid_over_the_rules_and_searched() {
    let pack: Pack = Pack::new("house.toml", String::from("format = 1\n[creatures.goblin]\nname = 'Gremlin'"));
    let layered: Result<Rules, ReadError> = Rules::with_packs(&[pack]);
    assert_eq!(Combatant::creature(&layered.unwrap(), "goblin").unwrap().name(), "Gremlin");

    let entries: Vec<RuleEntry> = RULES.search("zombie");
    let zombie: &RuleEntry = &entries[0];
    let described: [&str; 4] = [zombie.kind(), zombie.id(), zombie.name(), zombie.origin()];
    assert_eq!(described, ["creature", "zombie", "Zombie", "core"]);
    assert_has_keys(zombie, "kind id name origin stand_ins");

    let holy_oil: RuleEntry = RULES.search("holy-oil").remove(0);
    let stand_ins: &[String] = holy_oil.stand_ins();
    assert!(stand_ins.iter().any(|key| key.contains("price")), "{stand_ins:?}");
}

#[test]
fn a_read_error_says_where_and_why() {
    let parsed: Result<Character, ReadError> = Character::from_str("format = 1\nnmae = 'Ana'");
    let unplaced: ReadError = parsed.unwrap_err();
    assert_eq!(unplaced.file(), None);

    let error: ReadError = unplaced.in_file("ana.toml");
    let file: Option<&str> = error.file();
    let line: Option<u32> = error.line();
    let cause: &str = error.cause();
    assert_eq!((file, line), (Some("ana.toml"), Some(2)));
    assert!(cause.contains("nmae"));
    assert!(error.to_string().contains("ana.toml") && error.to_string().contains(cause));
}

#[test]
fn typed_dice_are_rolled_in_order_until_they_run_out() {
    let mut dice: Dice = Dice::typed([10_u8, 4, 3, 7]);
    let rolled: Result<Throw, DiceError> = dice.roll();
    let throw: Throw = rolled.unwrap();
    let faces: &[u8] = throw.faces();
    assert_eq!(faces, [10, 4, 3]);
    assert!(throw.to_string().contains("10"));

    let roll: Roll = throw.roll();
    let total: i32 = Roll::total(roll);
    let is_nova: bool = Roll::is_nova(roll);
    assert_eq!((total, is_nova), (17, false));

    let left_over: Vec<u8> = dice.left_over();
    assert_eq!(left_over, [7]);
    let error: DiceError = dice.roll().unwrap_err();
    assert!(!error.to_string().is_empty());
}

#[test]
fn seeded_dice_repeat_and_random_dice_show_real_faces() {
    let seeded: fn(u64) -> Dice = Dice::seeded;
    assert_eq!(seeded(7).roll(), seeded(7).roll());

    let mut random: Dice = Dice::random();
    assert!(random.roll().unwrap().faces().iter().all(|face| (1..=10).contains(face)));
}

#[test]
fn a_character_gives_a_sheet_at_each_level() {
    let ysolde: Character = YSOLDE.parse().unwrap();
    let name: &str = ysolde.name();
    let level: usize = ysolde.level();
    let text: &str = ysolde.text();
    assert_eq!((name, level, text), ("Ysolde", 2, YSOLDE));

    let first: Option<Sheet> = ysolde.sheet_at(&RULES, 1_usize);
    let first_level: usize = first.unwrap().level();
    assert_eq!(first_level, 1);
    assert!(ysolde.sheet_at(&RULES, 3).is_none());
}

#[test]
fn a_sheet_gives_its_figures() {
    let sheet: Sheet = sheet_of(RAGLIN);
    let name: &str = sheet.name();
    let cp_left: i32 = sheet.cp_left();
    let cp = |key: &str| as_json(&sheet)["cp"][key].as_i64().unwrap();
    assert_eq!((name, i64::from(cp_left)), ("Raglin", cp("earned") - cp("spent")));

    let figures: [&Sum; 5] = [sheet.hits(), sheet.def(), sheet.ar(), sheet.initiative(), sheet.spell_points()];
    assert_eq!(figures.map(Sum::total), [63, 23, 6 + 1, 1 + 1, 0]);

    let skill: Option<&Sum> = sheet.skill("heavy-blades");
    let save: Option<&Sum> = sheet.save("con");
    assert_eq!((skill.map(Sum::total), save.map(Sum::total)), (Some(12), Some(7)));
    assert_eq!((sheet.skill("no-such-skill"), sheet.save("luck")), (None, None));
}

#[test]
fn a_sheet_lists_the_rules_that_it_breaks() {
    let text = RAGLIN.replace("heavy-blades = 5", "heavy-blades = 6");
    let sheet: Sheet = sheet_of(&text);
    let problems: &[Problem] = sheet.problems();
    let rule: &str = problems[0].rule();
    let message: &str = problems[0].message();
    let line: u32 = problems[0].line();
    assert_eq!(rule, "ranks-per-level");
    assert!(text.lines().nth(line as usize - 1).unwrap().contains("heavy-blades = 6"));
    assert_eq!(as_json(&problems[0])["message"], message);
    assert_has_keys(&problems[0], "rule message line");
}

#[test]
fn a_sum_is_its_terms() {
    let hits: Sum = sheet_of(RAGLIN).hits().clone();
    let terms: &[Term] = hits.terms();
    let total: i32 = hits.total();
    assert_eq!(terms.iter().map(Term::value).sum::<i32>(), total);

    let label: &str = terms[0].label();
    let value: i32 = terms[0].value();
    let origin: &str = terms[0].origin();
    assert_eq!(as_json(&terms[0]), json!({ "label": label, "value": value, "origin": origin }));
    assert!(hits.to_string().contains(label));

    let listed: Vec<Term> = hits.clone().into();
    assert_eq!(Sum::from(listed), hits);
    assert_eq!(Sum::default().total(), 0);
}

#[test]
fn a_sum_that_was_serialised_is_read_back() {
    let stored = json!([{ "label": "guess", "value": 3, "origin": "stand-ins" }]);
    let sum: Sum = serde_json::from_value(stored.clone()).unwrap();
    let term: Term = serde_json::from_value(stored[0].clone()).unwrap();
    let rests_on_stand_in: bool = sum.rests_on_stand_in();
    assert!(rests_on_stand_in);
    assert_eq!(sum.terms(), [term]);
    assert_eq!(as_json(&sum), stored);
}

#[test]
fn a_check_has_exact_odds() {
    let new: fn(&Rules, i32, i32) -> CheckOdds = CheckOdds::new;
    let odds: CheckOdds = new(&RULES, 4, 15);
    let [success, boon, snag, error_bound]: [f64; 4] = [odds.success(), odds.boon(), odds.snag(), odds.error_bound()];
    assert_near(success, 0.55);
    assert!(0.0 < boon && boon < success);
    assert!(0.0 < snag && snag < 1.0 - success);
    assert!(error_bound < 1e-9);
    assert_has_keys(&odds, "success boon snag error_bound");
}

#[test]
fn an_attack_has_exact_odds() {
    let raglin: Combatant = Combatant::from(&sheet_of(RAGLIN));
    let name: &str = raglin.name();
    assert_eq!(name, "Raglin");

    // His +12 against his own DEF of 23 needs 11.
    let found: Result<Odds, Refused> = Odds::of_attack(&raglin, &raglin, &AttackChoice::default());
    let odds: Odds = found.unwrap();
    let hit: f64 = odds.hit();
    assert_near(hit, 0.55);

    let chances: &[f64] = odds.damage();
    let mean_damage: f64 = odds.mean_damage();
    let attacks_to_drop: Option<f64> = odds.mean_attacks_to_drop();
    let weighted: f64 = chances.iter().enumerate().map(|(damage, chance)| damage as f64 * chance).sum();
    assert!((weighted - mean_damage).abs() < 1e-6);
    assert!(attacks_to_drop.unwrap() > 1.0);
    assert_ne!(odds, Odds::default());
    assert_has_keys(&odds, "success hit mean_damage mean_attacks_to_drop damage conditions error_bound");
}

#[test]
fn an_attack_is_chosen_by_skill_weapon_move_and_range() {
    let found: Result<Combatant, ReadError> = Combatant::creature(&RULES, "zombie");
    let zombie: Combatant = found.unwrap();
    let raglin: Combatant = (&sheet_of(RAGLIN)).into();
    let odds = |choice: AttackChoice| Odds::of_attack(&raglin, &zombie, &choice);
    let usual: Odds = odds(AttackChoice::default()).unwrap();

    let by_skill: AttackChoice = AttackChoice::default().skill("heavy-blades");
    let by_weapon: AttackChoice = AttackChoice::default().weapon("broadsword");
    let by_move: AttackChoice = AttackChoice::default().with_move("all-out-attack");
    assert_eq!(odds(by_skill).unwrap(), usual);
    assert_eq!(odds(by_weapon).unwrap(), usual);
    assert_ne!(odds(by_move).unwrap(), usual);
    assert!(odds(AttackChoice::default().skill("bows")).is_err());
    assert!(odds(AttackChoice::default().weapon("long-bow")).is_err());

    let too_far: AttackChoice = AttackChoice::default().weapon("broadsword").range(500_u16);
    assert!(odds(too_far).is_err());
    assert!(Combatant::creature(&RULES, "no-such-creature").is_err());
}

#[test]
fn a_refusal_is_made_from_its_reason() {
    let borrowed: Refused = Refused::from("not now");
    let owned: Refused = Refused::from(String::from("not now"));
    assert_eq!(borrowed, owned);
    assert_eq!(owned.to_string(), "not now");
}

#[test]
fn a_command_gives_events_or_text_or_is_refused() {
    let mut fight: Fight = Fight::new(&duel(), Dice::typed([4, 3]));
    let answered: Result<Reply, Refused> = fight.command("check raglin con 14");
    let reply: Reply = answered.unwrap();
    let events: &[Event] = reply.events();
    let kind: &str = events[0].kind();
    let round: i32 = events[0].round();
    let text: &str = events[0].text();
    let working: &str = events[0].working();
    assert_eq!((kind, round), ("save", 0));
    assert!(text.contains("Raglin") && working.contains("14"));
    assert!(events[0].to_string().contains(text) && events[0].to_string().contains(working));

    let status: Reply = fight.command("status").unwrap();
    let shown: &str = status.text();
    assert!(shown.contains("Goblin") && status.events().is_empty());
    assert!(Reply::default().text().is_empty());
    assert!(fight.command("damage dragon 3").is_err());
}

#[test]
fn an_event_that_was_serialised_is_read_back() {
    let stored = json!({
        "kind": "save", "round": 2, "actor": 0, "other": 1, "text": "Ana saves.", "working": "14 against 12",
        "detail": { "save": { "stat": "con", "tn": 12, "total": 14, "success": true } },
    });
    let old: Event = serde_json::from_value(stored).unwrap();
    assert_eq!((old.kind(), old.round(), old.text(), old.working()), ("save", 2, "Ana saves.", "14 against 12"));

    let mut fight: Fight = Fight::new(&duel(), Dice::typed([4, 3]));
    let new: Event = fight.command("check raglin con 14").unwrap().events()[0].clone();
    assert_has_keys(&new, "kind round actor text working detail");
    assert_eq!(serde_json::from_value::<Event>(as_json(&new)).unwrap(), new);
}

#[test]
fn a_fight_is_played_saved_opened_and_finished() {
    let encounter: Encounter = duel();
    let name: &str = encounter.name();
    assert_eq!(name, "A duel");

    let mut fight: Fight = Fight::new(&encounter, Dice::seeded(1));
    fight.command("auto foes").unwrap();
    fight.command("go").unwrap();
    let is_fighting: bool = fight.is_fighting();
    let round: i32 = fight.round();
    let prompt: String = fight.prompt();
    assert_eq!((is_fighting, round), (true, 1));
    assert!(prompt.contains("Raglin"));

    let choices: Vec<String> = fight.choices();
    fight.command(&choices[0]).unwrap();

    let saved: String = fight.save();
    let opened: Result<Fight, ReadError> = Fight::open(&saved, &RULES, Dice::seeded(2));
    let mut resumed: Fight = opened.unwrap();
    assert_eq!(as_json(&resumed), as_json(&fight));
    assert_has_keys(&resumed, "name fighting winner rounds prompt fighters events");

    let finished: Result<Reply, Refused> = resumed.finish();
    finished.unwrap();
    let winner: Option<&str> = resumed.winner();
    let log: Vec<&Event> = resumed.events().collect();
    assert!(winner.is_some());
    assert_eq!(log.last().unwrap().kind(), "end");
}

#[test]
fn a_simulation_reports_its_fights() {
    let encounter: Encounter = duel();
    let unseeded: Simulation = Simulation::new(40_u64);
    let simulation: Simulation = unseeded.seed(5_u64).threads(NonZeroUsize::MIN);
    let report: Report = Simulation::run(simulation, &encounter);

    let fights: u64 = report.fights();
    let wins: Option<u64> = report.wins("Party");
    let draws: u64 = report.draws();
    assert_eq!((fights, report.wins("Nobody")), (40, None));
    assert_eq!(wins.unwrap() + report.wins("Foes").unwrap() + draws, fights);

    let attacks: u64 = report.attacks();
    let mean_rounds: f64 = report.mean_rounds();
    let (low, high): (f64, f64) = report.interval(20_u64);
    assert!(attacks >= fights && mean_rounds >= 1.0);
    assert!(low < 0.5 && 0.5 < high);
    assert_has_keys(&report, "fights wins draws mean_rounds attacks fighters");

    let unstopped: Report = Simulation::run_while(simulation, &encounter, |_played: u64| true);
    let stopped: Report = Simulation::new(1_000_000).run_while(&encounter, |_played: u64| false);
    assert_eq!(unstopped, report);
    assert!(stopped.fights() < 1_000_000);
}
