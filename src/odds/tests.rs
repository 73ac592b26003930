//! The odds against the resolver itself: played once for every total of the dice, and played at random.

use std::collections::BTreeMap;

use rand::SeedableRng;

use super::Odds;
use crate::{
    character::Character,
    dice::{Die, Roll, Seeded, face_of},
    fight::{
        Action, Aim, Assault, AttackChoice, Combatant, Decider, Defence, Duel, Location, LogEntry, Offer, Picks, Plan,
        Resolver, Scene, Status, StatusKind, Strike, Threat, Who, Why,
    },
    magic::Request,
    rules::{Condition, Pack, Purpose, Rules},
};

/// Targets with so many hits that no roll kills them, since the dead take no conditions.
const TARGETS: &str = "format = 1
    [creatures]
    orc.hits = 5000
    skeleton-warrior.hits = 5000
    wolf = { hits = 5000, immune = ['prone'] }";

/// Effects in places where no printed entry has them.
const HOMEBREW: &str = "format = 1
    [moves]
    haymaker.effects = [{ does = [{ add_damage = '1d4' }, { add_base = 'str' }, { multiply_base = 2 }, 'halve_armor'] }]
    hook.effects = [{ does = { harder_save = 4 } }, { save = { stat = 'con', tn = 15 }, does = { condition = 'dazed' } }]
    jab.effects = [{ save = { stat = 'con', tn = 20 }, does = [{ harm = { hits = 'missed' } }, { harm = { hits = 9 } }] }]
    [moves.hold]
    effects = [{ save = { stat = 'con', tn = 20 }, does = [
        { condition = 'dazed' }, { choke = { step = -2, limit = -10, out_for = '1 round' } },
    ] }]
    [spells]
    arcane-bolt.effects = [{ does = { add_damage = 3 } }]";

/// Someone who knows every Move and spell, whatever that would cost.
pub(crate) fn polymath(rules: &Rules) -> Character {
    let learned = rules.book().moves.iter().filter(|it| !it.is_basic());
    let usable = |usage| Vec::from_iter(learned.clone().filter(|it| it.with.contains(&usage)).map(|it| &*it.id));
    let [armed, unarmed, shots] = {
        use crate::rules::Usage::{Melee, Ranged, Unarmed};
        [Melee, Unarmed, Ranged].map(usable)
    };
    let spells: Vec<&str> = rules.book().spells.iter().map(|it| &*it.id).collect();
    let text = format!(
        "format = 1\nname = 'Ana'\nrace = 'human'\nclass = 'classic-mage'\nschools = ['wizardry']
        stats = {{ str = 16, dex = 13, int = 19, wis = 16 }}
        equipment = {{ weapons = ['broadsword', 'long-bow', 'mace'], armor = ['small-shield'] }}
        [[level]]
        talents = ['shield-training', 'waylaying']
        ranks = {{ basic-martial-arts = 9, heavy-blades = 9, bows = 9, bludgeons = 9, 'spellcasting:wizardry' = 9, \
                   'spellcasting:black' = 9, 'spellcasting:divine' = 9, 'spellcasting:high' = 9, \
                   'spellcasting:mysticism' = 9, 'spellcasting:natural' = 9 }}
        moves = {{ heavy-blades = {armed:?}, basic-martial-arts = {unarmed:?}, bows = {shots:?} }}
        spells = {spells:?}"
    );
    text.parse().unwrap()
}

fn duel(attacker: Option<&str>, target: &str) -> Duel {
    duel_under("format = 1", attacker, target)
}

fn duel_under(pack: &str, attacker: Option<&str>, target: &str) -> Duel {
    let rules = Rules::with_packs(&[Pack::new("targets.toml", TARGETS), Pack::new("house.toml", pack)]).unwrap();
    let creature = |id| Combatant::creature(&rules, id).unwrap();
    Duel::new(
        &attacker.map_or_else(|| Combatant::from(&polymath(&rules).sheet(&rules)), creature),
        Some(&creature(target)),
    )
}

/// Nothing is spent and nobody defends. `F` gives each face, or stops the action.
struct Bare<F>(F);

impl<F: FnMut(Die) -> Result<u8, Die>> Decider for Bare<F> {
    type Wait = Die;
    type Tally = i32;

    fn face(&mut self, _: Who, why: Why, die: Die) -> Result<u8, Die> {
        if why == Why::Duration { Ok(1) } else { self.0(die) }
    }

    fn fate(&mut self, _: Scene<'_>, _: Who, _: Why, _: i32, _: i32) -> Result<bool, Die> {
        Ok(false)
    }

    fn react(&mut self, _: Scene<'_>, _: &Threat, _: impl FnOnce() -> Assault) -> Result<Option<Defence>, Die> {
        Ok(None)
    }

    fn counter(&mut self, _: Scene<'_>, _: Who, _: Who) -> Result<bool, Die> {
        Ok(false)
    }

    fn spend(&mut self, _: Scene<'_>, _: &Offer) -> Result<Picks, Die> {
        Ok(Picks::new())
    }

    fn aim(&mut self, _: Scene<'_>, _: &Aim) -> Result<Option<Who>, Die> {
        Ok(None)
    }

    fn record(&mut self, _: LogEntry) {}
}

/// The chance of each number of hits lost, and of each condition.
#[derive(Default)]
struct Seen {
    damage: BTreeMap<i32, f64>,
    conditions: BTreeMap<Condition, f64>,
}

impl Seen {
    fn play(&mut self, duel: &Duel, plan: &Plan, chance: f64, face: impl FnMut(Die) -> Result<u8, Die>) -> Option<Die> {
        let mut state = duel.state.clone();
        let mut resolver = Resolver { roster: &duel.roster, state: &mut state, decider: &mut Bare(face) };
        match resolver.act(Duel::ACTOR, plan) {
            Ok(legal) => legal.unwrap(),
            Err(wanted) => return Some(wanted),
        }
        let (before, after) = (&duel.state[Duel::TARGET], &state[Duel::TARGET]);
        *self.damage.entry(before.hits - after.hits).or_default() += chance;
        let gained = after.statuses.iter().filter_map(|it| it.condition()).filter(|&it| !before.totals.has(it));
        let grips = after.grips.iter().map(|it| it.condition);
        for condition in gained.chain(grips).chain((!after.dropped.is_empty()).then_some(Condition::Disarmed)) {
            *self.conditions.entry(condition).or_default() += chance;
        }
        None
    }

    /// `allowed` gives how far from an exact chance the one seen may be.
    fn assert_fits(&self, odds: &Odds, what: &str, allowed: impl Fn(f64) -> f64) {
        let mut pairs = Vec::new();
        // Running totals, since a sample says little about any one value of the damage.
        for most in 0..odds.damage().len() {
            let seen = self.damage.range(..=most as i32).map(|it| it.1).sum();
            pairs.push((format!("{most} hits or fewer"), odds.damage()[..=most].iter().sum(), seen));
        }
        let exact: BTreeMap<_, _> = odds.conditions().collect();
        for it in exact.keys().chain(self.conditions.keys()) {
            let [exact, seen] = [&exact, &self.conditions].map(|chances| chances.get(it).copied().unwrap_or(0.0));
            pairs.push((it.to_string(), exact, seen));
        }
        for (outcome, exact, seen) in pairs {
            assert!((exact - seen).abs() <= allowed(exact), "{what}, {outcome}: {exact} by the odds, {seen} in play");
        }
    }
}

/// For each total of 2d10: faces that make it, and its chance.
static ROLLS: std::sync::LazyLock<Vec<(Vec<u8>, f64)>> = std::sync::LazyLock::new(|| {
    let (mut totals, mut unfinished) = (BTreeMap::new(), vec![Vec::new()]);
    while let Some(faces) = unfinished.pop() {
        let (mut next, chance) = (faces.iter().copied(), 0.1_f64.powi(faces.len() as i32));
        match Roll::from_faces(|_| next.next().ok_or(())) {
            Ok(roll) => totals.entry(roll.total()).or_insert((faces, 0.0)).1 += chance,
            Err(()) if faces.len() < 11 => unfinished.extend((1..=10).map(|face| [&faces[..], &[face]].concat())),
            Err(()) => {}
        }
    }
    totals.into_values().collect()
});

fn assert_agrees(duel: &Duel, action: Action, odds: &Odds) {
    let (what, plan) = (duel.scene().describe(Duel::ACTOR, &action), Plan::of(action));

    let (mut every, mut unfinished) = (Seen::default(), vec![(Vec::new(), 1.0)]);
    while let Some((faces, chance)) = unfinished.pop() {
        let mut next = faces.iter().copied();
        let more = match every.play(duel, &plan, chance, |die| next.next().ok_or(die)) {
            None => continue,
            Some(Die::Plain(sides)) => (1..=sides).map(|face| (vec![face], 1.0 / f64::from(sides))).collect(),
            Some(_) => ROLLS.clone(),
        };
        let likely = more.into_iter().filter(|(_, share)| chance * share > 1e-8);
        unfinished.extend(likely.map(|(more, share)| ([&faces[..], &more].concat(), chance * share)));
    }
    let left_out = 1.0 - every.damage.values().sum::<f64>();
    assert!(left_out < 1e-4, "{what}: {left_out} was not played");
    every.assert_fits(odds, &what, |_| left_out + 1e-12);

    const SAMPLES: u32 = 2_000;
    let (mut sample, mut dice) = (Seen::default(), Seeded::seed_from_u64(1));
    for _ in 0..SAMPLES {
        sample.play(duel, &plan, 1.0 / f64::from(SAMPLES), |die| Ok(face_of(&mut dice, die.sides())));
    }
    // Four standard errors, and two fights more for outcomes too rare to be normal.
    let samples = f64::from(SAMPLES);
    sample.assert_fits(odds, &what, |chance| 4.0 * (chance * (1.0 - chance) / samples).abs().sqrt() + 2.0 / samples);
}

fn assert_attack_agrees(duel: &Duel, choice: AttackChoice) {
    let mut duel = duel.clone();
    let strike = duel.ready(&AttackChoice { foe_off_hand: true, ..choice }).unwrap();
    let missiles = duel.roster.profile(Duel::ACTOR).technique(strike.technique).1.volley.map_or(1, |it| it.missiles);
    assert_agrees(
        &duel,
        Action::Strike(strike),
        &Odds::of_strike(duel.scene(), Duel::ACTOR, &strike).repeated(missiles),
    );
}

#[test]
fn every_attack_move() {
    let duel = duel(None, "orc");
    let moves = &duel.roster.profile(Duel::ACTOR).arsenal.moves;
    let attacks: Vec<_> = moves.iter().filter(|it| it.purpose == Purpose::Attack).collect();
    assert!(attacks.len() > 45, "only {} Moves are known", attacks.len());
    attacks.iter().for_each(|it| assert_attack_agrees(&duel, AttackChoice::default().with_move(&it.id)));
}

#[test]
fn range_called_shots_waylaying_and_the_state_of_the_target() {
    let (duel, plain) = (duel(None, "orc"), AttackChoice::default);
    for with in ["basic-shot", "brace", "far-shot", "ranged-disarm"] {
        assert_attack_agrees(&duel, plain().with_move(with).range(150));
    }
    for condition in [Condition::Prone, Condition::HalfCover, Condition::Stunned, Condition::Unaware] {
        assert_attack_agrees(&duel, AttackChoice { foe_conditions: vec![condition], ..plain() });
    }
    let manner = |manner| AttackChoice { manner, ..plain().weapon("mace") };
    assert_attack_agrees(&duel, manner(Strike { called: Some(Location::Head), ..Strike::default() }));
    assert_attack_agrees(&duel, manner(Strike { behind: true, waylay: true, ..Strike::default() }));
}

#[test]
fn resistances_and_the_attacks_of_creatures() {
    assert_attack_agrees(&duel(None, "skeleton-warrior"), AttackChoice::default());
    for (creature, attack) in [("giant-ant", "sting"), ("werewolf", "bite"), ("ancient-dragon", "breath")] {
        assert_attack_agrees(&duel(Some(creature), "orc"), AttackChoice::default().weapon(attack));
    }
}

#[test]
fn spells_with_and_without_options() {
    let cases: [(&str, &str, &[&str], bool); 8] = [
        ("orc", "arcane-bolt", &[], false),
        ("orc", "arcane-bolt", &["increased-base-damage=2", "increased-range"], false),
        ("orc", "elemental-bolt", &["elemental-ball"], true),
        ("orc", "cause-fear", &["duration-5-minutes"], false),
        ("orc", "wither", &[], false),
        ("orc", "word-of-force", &[], false),
        ("orc", "smite-the-unholy", &[], false),
        ("skeleton-warrior", "smite-the-unholy", &[], false),
    ];
    let duels = BTreeMap::from(["orc", "skeleton-warrior"].map(|target| (target, duel(None, target))));
    for (target, spell, options, fast) in cases {
        let (duel, mut request) = (&duels[target], Request::known(spell));
        options.iter().for_each(|option| request.add_option(option).unwrap());
        let cast = duel.ready_cast(&request, fast).unwrap();
        assert_agrees(duel, Action::Cast(cast.clone()), &Odds::of_cast(duel.scene(), Duel::ACTOR, &cast));
    }
}

fn assert_spell_agrees(duel: &Duel, spell: &str) {
    let cast = duel.ready_cast(&Request::known(spell), false).unwrap();
    assert_agrees(duel, Action::Cast(cast.clone()), &Odds::of_cast(duel.scene(), Duel::ACTOR, &cast));
}

fn give(duel: &mut Duel, who: Who, kind: StatusKind) {
    duel.state[who].statuses.push(Status::new(kind, 0, None));
    duel.state[who].refresh(&duel.roster, 0);
}

#[test]
fn every_spell_that_is_cast_at_foes_with_statuses_on_both_sides() {
    let mut duel = duel(None, "orc");
    give(&mut duel, Duel::ACTOR, StatusKind::Condition { condition: Condition::Poisoned, by: None });
    give(&mut duel, Duel::TARGET, StatusKind::Condition { condition: Condition::HalfCover, by: None });
    duel.state[Duel::ACTOR].ailments.drained[crate::rules::Stat::Int as usize] = 4;
    let spells = duel.roster.profile(Duel::ACTOR).spellbook.spells.iter().map(|known| &known.spell);
    let hostile: Vec<_> = spells.filter(|it| crate::rules::is_hostile(it.damage, it.save, &it.effects)).collect();
    assert!(hostile.len() > 20, "only {} spells are hostile", hostile.len());
    hostile.iter().for_each(|spell| assert_spell_agrees(&duel, &spell.id));
}

#[test]
fn holy_oil_on_the_weapon() {
    let mut duel = duel(None, "skeleton-warrior");
    give(&mut duel, Duel::ACTOR, StatusKind::Anointed { damage: "5 + 1d10".parse().unwrap(), blows: Some(3) });
    assert_attack_agrees(&duel, AttackChoice::default());
}

#[test]
fn a_foe_who_is_immune_to_one_condition_of_an_effect_or_holds_nothing() {
    let pack = "format = 1\n[moves.iron-palm]\neffects = [{ save = { stat = 'spd', tn = 20 }, does = [
        { condition = 'prone' }, { condition = 'dazed' }, { harm = { hits = 9 } },
    ] }]";
    let duel = duel_under(pack, None, "wolf");
    for with in ["iron-palm", "takedown", "basic-disarm"] {
        assert_attack_agrees(&duel, AttackChoice::default().with_move(with));
    }
}

#[test]
fn effects_that_a_pack_puts_in_unusual_places() {
    let duel = duel_under(HOMEBREW, None, "orc");
    for with in ["haymaker", "hook", "jab", "hold"] {
        assert_attack_agrees(&duel, AttackChoice::default().with_move(with));
    }
    assert_spell_agrees(&duel, "arcane-bolt");
}
