//! What an effect comes to before any fighter is in view: its figures, and the point at which it acts.
//!
//! Each match here names every kind of outcome, so a new kind does not compile until it has been placed.

#![deny(clippy::wildcard_enum_match_arm)]

use serde::{Deserialize, Serialize};

use super::{Amount, Effect, Known, Lasts, Moment, Outcome, Shape};

/// The point at which an outcome acts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role<'a> {
    /// On a fighter, once the roll and any Save are made.
    Fighter,
    /// On the damage of the attack, before it is dealt.
    Blow(Boost<'a>),
    /// On the TN of every Save that goes with it.
    HarderSave(&'a Amount),
    /// As another attack, once the first is over.
    FurtherAttack,
    /// On the range, duration or other part of the spell that earned it.
    Spell,
    /// On a spell that has failed.
    StraySpell,
}

/// One change to the damage of an attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Boost<'a> {
    Base(&'a Amount),
    Damage(&'a Amount),
    Times(u16),
    HalfArmor,
}

impl Boost<'_> {
    /// The formula whose value [`Edge::with`] needs.
    pub fn amount(self) -> Amount {
        match self {
            Self::Base(amount) | Self::Damage(amount) => *amount,
            Self::Times(_) | Self::HalfArmor => Amount::flat(0),
        }
    }
}

/// All that effects add to the damage of one attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Edge {
    pub base: i32,
    pub multiply_base: i32,
    pub damage: i32,
    pub halves_armor: bool,
}

impl Default for Edge {
    fn default() -> Self {
        Self::NONE
    }
}

impl Edge {
    pub const NONE: Self = Self { base: 0, multiply_base: 1, damage: 0, halves_armor: false };

    /// With one more boost, whose formula came to `value`. Of two multipliers the greater stands.
    pub fn with(self, boost: Boost<'_>, value: i32) -> Self {
        let add = |sum: i32| (sum + value).clamp(-1_000_000, 1_000_000);
        match boost {
            Boost::Base(_) => Self { base: add(self.base), ..self },
            Boost::Damage(_) => Self { damage: add(self.damage), ..self },
            Boost::Times(times) => Self { multiply_base: self.multiply_base.max(times.into()), ..self },
            Boost::HalfArmor => Self { halves_armor: true, ..self },
        }
    }

    /// The Base Damage that comes of an attack's own.
    #[inline(always)]
    pub fn base_damage(self, own: i32, least: i32) -> i32 {
        (own + self.base).max(least).saturating_mul(self.multiply_base)
    }
}

impl Outcome {
    pub fn role(&self) -> Role<'_> {
        match self {
            Self::AddBase(more) => Role::Blow(Boost::Base(more)),
            Self::AddDamage(more) => Role::Blow(Boost::Damage(more)),
            Self::MultiplyBase(times) => Role::Blow(Boost::Times(*times)),
            Self::HalveArmor => Role::Blow(Boost::HalfArmor),
            Self::HarderSave(more) => Role::HarderSave(more),
            Self::ExtraAttack(_) | Self::AttackAlly => Role::FurtherAttack,
            Self::Extend(_) => Role::Spell,
            Self::Misdirect => Role::StraySpell,
            Self::Condition(_)
            | Self::Cure(_)
            | Self::Modifier { .. }
            | Self::Choke { .. }
            | Self::Push(_)
            | Self::Shuffle(_)
            | Self::Disarm(_)
            | Self::Heal { .. }
            | Self::Harm { .. }
            | Self::Bleed(_)
            | Self::StopBleeding
            | Self::Drain { .. }
            | Self::Anoint { .. }
            | Self::Make { .. }
            | Self::Slay
            | Self::Reload
            | Self::BreakWeapon
            | Self::Figure { .. }
            | Self::Note(_) => Role::Fighter,
        }
    }

    /// Its formula, if it has one that is worked out when it comes about.
    fn formula(&mut self) -> Option<&mut Amount> {
        match self {
            Self::Modifier { by: amount, .. }
            | Self::Push(amount)
            | Self::Shuffle(amount)
            | Self::Disarm(amount)
            | Self::Heal { hits: amount, .. }
            | Self::Harm { hits: amount, .. }
            | Self::Bleed(amount)
            | Self::Drain { by: amount, .. }
            | Self::Make { amount, .. }
            | Self::AddBase(amount)
            | Self::AddDamage(amount)
            | Self::HarderSave(amount)
            | Self::Figure { amount, .. } => Some(amount),
            Self::Choke { escape_tn, .. } => escape_tn.as_mut(),
            // Holy damage is worked out with each blow.
            Self::Anoint { .. }
            | Self::Condition(_)
            | Self::Cure(_)
            | Self::StopBleeding
            | Self::Slay
            | Self::Reload
            | Self::ExtraAttack(_)
            | Self::AttackAlly
            | Self::BreakWeapon
            | Self::MultiplyBase(_)
            | Self::HalveArmor
            | Self::Extend(_)
            | Self::Misdirect
            | Self::Note(_) => None,
        }
    }

    /// Whether it holds for the time that its effect `lasts`.
    pub fn is_timed(&self) -> bool {
        matches!(self, Self::Condition(_) | Self::Modifier { .. } | Self::Anoint { .. })
    }
}

impl Effect {
    /// With every formula worked out as far as what is known allows.
    pub fn given(&self, known: &Known) -> Self {
        let mut effect = self.clone();
        if let Some(save) = &mut effect.save {
            save.tn = save.tn.given(known);
        }
        if let Some(Lasts::For(amount, _)) = &mut effect.lasts {
            *amount = amount.given(known);
        }
        for amount in effect.does.iter_mut().filter_map(Outcome::formula) {
            *amount = amount.given(known);
        }
        effect
    }

    /// Whether it does anything to a fighter. One that does not calls for no Save.
    pub fn befalls_a_fighter(&self) -> bool {
        self.does.iter().any(|outcome| outcome.role() == Role::Fighter)
    }
}

fn roles(effects: &[Effect]) -> impl Iterator<Item = Role<'_>> {
    effects.iter().flat_map(|effect| &effect.does).map(Outcome::role)
}

/// What some effects do to the damage of the attack that they go with.
pub(crate) fn boosts(effects: &[Effect]) -> impl Iterator<Item = Boost<'_>> {
    roles(effects).filter_map(|role| if let Role::Blow(boost) = role { Some(boost) } else { None })
}

/// What some effects add to the TN of the Saves that go with them.
pub(crate) fn harder_save(effects: &[Effect], moment: &Moment) -> i32 {
    roles(effects).map(|role| if let Role::HarderSave(more) = role { more.fixed(moment) } else { 0 }).sum()
}

/// Moves a spell's power into its main number: its Base Damage, or else what it heals, harms, modifies or makes.
pub(crate) fn empower(shape: &mut Shape, damage: &mut Option<Amount>, effects: &mut [Effect]) {
    let power = std::mem::take(&mut shape.power);
    if let Some(damage) = damage {
        *damage = damage.plus(power);
        return;
    }
    for outcome in effects.iter_mut().flat_map(|effect| &mut effect.does) {
        if let Outcome::Heal { hits: amount, .. } | Outcome::Harm { hits: amount, .. } | Outcome::Make { amount, .. } =
            outcome
        {
            *amount = amount.plus(power);
        } else if let Outcome::Modifier { by, .. } = outcome {
            let is_penalty = by.fixed(&Moment::default()) < 0;
            *by = by.plus(if is_penalty { -power } else { power });
        }
    }
}
