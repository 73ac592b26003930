//! Everything that one fighter might do with a round, whoever the foe is.

use std::sync::Arc;

use super::routine::PLENTY;
use crate::{
    character::Attack,
    fight::{Action, Cast, Plan, Profile, Scene, Strike, Technique, Who},
    magic::{Casting, Recipe, Request, Source},
    odds::Odds,
    rules::{Change, Condition, Effect, Moment, Move, Need, Outcome, Part, Purpose, Temper, Time, Usage},
};

/// A spell that lasts longer than this outlasts the fight anyway, so nobody pays to lengthen it.
const LONGEST_THAT_TELLS: Time = Time(5);

#[derive(Debug, Clone)]
pub(super) enum Way {
    /// So many attacks with one technique.
    Strikes(Technique, u8),
    /// A Two Weapon Combo: both attacks, or the first and a guard.
    Pair(Technique, Option<Technique>),
    Spell {
        casting: Arc<Casting>,
        fast: bool,
    },
    /// A Talent's or a creature's power, or a remedy, as its place among the supplies.
    Power(u16),
}

impl Way {
    #[inline]
    pub fn technique(&self) -> Option<Technique> {
        match *self {
            Self::Strikes(technique, _) | Self::Pair(technique, _) => Some(technique),
            _ => None,
        }
    }

    #[inline]
    pub fn sp(&self) -> i32 {
        if let Self::Spell { casting, .. } = self { casting.sp } else { 0 }
    }

    /// The attack rolls that it makes.
    pub fn blows(&self) -> u8 {
        match *self {
            Self::Strikes(_, times) => times,
            Self::Pair(_, Some(_)) => 2,
            _ => 1,
        }
    }

    /// Whether the two are one Move, spell or power, however it is varied.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Spell { casting, fast }, Self::Spell { casting: other, fast: other_is_fast }) => {
                casting.id == other.id && fast == other_is_fast
            }
            (Self::Power(supply), Self::Power(other)) => supply == other,
            (Self::Strikes(one, times), Self::Strikes(other, other_times)) => {
                one.with == other.with && times == other_times
            }
            (Self::Pair(one, second), Self::Pair(other, other_second)) => {
                one == other && second.is_some() == other_second.is_some()
            }
            _ => false,
        }
    }

    /// Those of a spell or a power.
    pub fn effects<'a>(&'a self, profile: &'a Profile) -> &'a [Effect] {
        match self {
            Self::Spell { casting, .. } => &casting.effects,
            Self::Power(at) => profile.arsenal.supplies[usize::from(*at)].power.as_ref().map_or(&[], |it| &it.effects),
            _ => &[],
        }
    }

    pub fn is_hostile(&self, profile: &Profile) -> bool {
        let harms = |it: &Effect| it.save.is_some() || it.does.iter().any(|it| matches!(it, Outcome::Harm { .. }));
        match self {
            Self::Spell { casting, .. } => casting.is_hostile(),
            Self::Power(_) => self.effects(profile).iter().any(harms),
            _ => true,
        }
    }

    pub fn puts_to_sleep(&self, profile: &Profile) -> bool {
        self.effects(profile).iter().any(|effect| effect.inflicts(Condition::Asleep))
    }

    /// The feet from which it can be used well.
    pub fn reach(&self, scene: Scene<'_>, profile: &Profile) -> i32 {
        match *self {
            Self::Spell { ref casting, .. } => scene.reach_of(casting.shape.range),
            Self::Power(at) => {
                profile.arsenal.supplies[usize::from(at)].power.as_ref().map_or(0, |it| scene.reach_of(it.range))
            }
            Self::Strikes(technique, _) | Self::Pair(technique, _) => {
                let (attack, it) = profile.technique(technique);
                match (attack.area, attack.range_increment) {
                    // A charge does its own running.
                    _ if it.charge.is_some() => i32::MAX,
                    (Some(area), _) => area.length.into(),
                    (_, Some(increment)) => increment.saturating_add(it.range.into()).saturating_mul(2) - 1,
                    _ => scene.roster.combat.reach.into(),
                }
            }
        }
    }

    /// The values for a spell's or a power's formulas, and the chance that it goes off.
    pub fn prospect(&self, scene: Scene<'_>, who: Who) -> (Moment, f64) {
        match self {
            Self::Spell { casting, fast } => {
                let cast = Cast { fast: *fast, ..Cast::new(casting.clone(), None) };
                (scene.spell_moment(who, casting), Odds::roughly_of_cast(scene, who, &cast).hit())
            }
            _ => (Moment { bonuses: scene.roster.profile(who).bonuses, ..Moment::default() }, 1.0),
        }
    }

    /// Adds its actions to a plan.
    #[inline]
    pub fn add_to(&self, plan: &mut Plan, target: Who) {
        let strike = |technique| Action::Strike(Strike::new(technique, target));
        match self {
            Self::Strikes(technique, times) => (0..*times).for_each(|_| plan.actions.push(strike(*technique))),
            Self::Pair(first, second) => {
                plan.actions.push(strike(*first));
                second.iter().for_each(|&second| plan.actions.push(strike(second)));
                plan.guard = second.is_none();
            }
            Self::Spell { casting, fast } => {
                plan.actions.push(Action::Cast(Cast { fast: *fast, ..Cast::new(casting.clone(), Some(target)) }));
            }
            Self::Power(supply) => plan.actions.push(Action::Use { supply: *supply, target }),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Repertoire {
    pub ways: Vec<Way>,
    /// With the hits that each gives on average, best first.
    pub heals: Vec<(Way, f64)>,
    /// The Spell Points that are kept back for one healing.
    pub reserve: i32,
    /// It has spells or powers that do more than heal.
    pub has_magic: bool,
    /// Its attacks hold nothing that a [`Routine`](super::routine::Routine) cannot keep.
    pub is_routine: bool,
}

impl Repertoire {
    pub fn new(scene: Scene<'_>, who: Who) -> Self {
        let profile = scene.roster.profile(who);
        let powers = (0..=u16::MAX).zip(&profile.arsenal.supplies).filter(|(_, it)| it.power.is_some());
        let mut ways = strikes(profile);
        ways.extend(spells(scene, profile).into_iter().chain(powers.map(|(at, _)| Way::Power(at))));
        let mut heals: Vec<_> = ways.iter().filter_map(|way| Some((way.clone(), healing(scene, who, way)?))).collect();
        heals.sort_by(|a, b| b.1.total_cmp(&a.1));
        let reserve = heals.iter().map(|(way, _)| way.sp()).filter(|&sp| sp > 0).min().unwrap_or(0);
        let is_plain = |(attack, it): (&Attack, &Move)| {
            attack.supply.is_none() && it.volley.is_none_or(|it| it.missiles <= PLENTY)
        };
        ways.retain(|way| way.is_hostile(profile) || healing(scene, who, way).is_none());
        let has_magic = ways.iter().any(|way| way.technique().is_none());
        let is_routine = !has_magic && profile.techniques().all(|it| is_plain(profile.technique(it)));
        Self { ways, heals, reserve, has_magic, is_routine }
    }
}

fn strikes(profile: &Profile) -> Vec<Way> {
    let has_only_fists = profile.arsenal.attacks.iter().all(|attack| attack.usage == Usage::Unarmed);
    let knows_tricks = has_only_fists || !matches!(profile.temper, Temper::Mindless | Temper::Beast);
    // A declaration is made before the foe's is known, so a Move that needs his off hand is too much of a gamble.
    let attacks = profile.techniques().filter(|&it| {
        let (attack, with) = profile.technique(it);
        let is_by_nature = attack.usage != Usage::Unarmed && (it == profile.plain(it.attack) || with.cost > 0);
        with.purpose == Purpose::Attack && !with.needs.contains(&Need::OffHandFoe) && (knows_tricks || is_by_nature)
    });
    let mut ways = Vec::new();
    for technique in attacks.clone() {
        match profile.technique(technique).0.combo {
            Some(combo) if combo.is_second => {}
            Some(combo) => {
                let seconds = attacks.clone().filter(|it| it.attack == combo.partner).map(Some);
                ways.extend(seconds.chain([None]).map(|second| Way::Pair(technique, second)));
                ways.push(Way::Strikes(technique, 1));
            }
            None => ways.extend((1..=4).map(|times| Way::Strikes(technique, times))),
        }
    }
    ways
}

/// Each known spell, plain, Fast Cast, and with each change that tells in a fight; and each form of a known Base.
fn spells(scene: Scene<'_>, profile: &Profile) -> Vec<Way> {
    let (book, mut requests) = (&profile.spellbook, Vec::new());
    for spell in book.spells.iter().map(|known| &known.spell).filter(|spell| spell.casting_time.is_none()) {
        let plain = || Request::known(&spell.id);
        requests.extend([(plain(), false), (plain(), true)]);
        requests.extend(spell.elements.iter().skip(1).map(|&it| (Request { element: Some(it), ..plain() }, false)));
        for (id, option) in &spell.options {
            let most = match option.per.as_ref().or(option.to.as_ref()) {
                Some(Change::Power(_)) => 3,
                Some(Change::Range(_) | Change::Radius(_)) => 1,
                Some(Change::Duration(time)) if *time <= LONGEST_THAT_TELLS => 1,
                _ => 0,
            };
            let with = |times| (Request { options: vec![(id.to_string(), times)], ..plain() }, false);
            requests.extend((1..=most).map(with));
        }
        if !book.bases.is_empty() {
            requests.extend((1..=3).map(|by| (Request { altered: vec![(Part::Power, by)], ..plain() }, false)));
        }
    }
    for base in book.bases.iter().map(|known| &known.base) {
        let recipes =
            base.forms.keys().map(|it| Recipe { base: base.id.clone(), form: it.clone(), ..Recipe::default() });
        requests.extend(recipes.map(|recipe| (Request::new(Source::Improvised(recipe)), false)));
    }
    let prepare = |(request, fast): &(Request, bool)| {
        let casting = book.prepare(request, &scene.roster.magic).ok().filter(Casting::affects_fighters)?;
        Some(Way::Spell { casting: Arc::new(casting), fast: *fast })
    };
    requests.iter().filter_map(prepare).collect()
}

/// The hits that a way gives back on average, if it does.
fn healing(scene: Scene<'_>, who: Who, way: &Way) -> Option<f64> {
    let outcomes = way.effects(scene.roster.profile(who)).iter().flat_map(|effect| &effect.does);
    let heals: Vec<_> =
        outcomes.filter_map(|it| if let Outcome::Heal { hits, only: None } = it { Some(hits) } else { None }).collect();
    let (moment, chance) = (!heals.is_empty()).then(|| way.prospect(scene, who))?;
    Some(chance * heals.iter().map(|hits| hits.mean(&moment)).sum::<f64>())
}
