//! What effects come to for the fighters in a scene. The resolver rolls what is left, and the odds sum over it.
//!
//! The match on outcomes names every kind, so a new kind does not compile until it has been given a meaning.

#![deny(clippy::wildcard_enum_match_arm)]

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{
    Blow, Roster, Scene, StatusKind, Strike, Tally, Who,
    grip::{Choke, Escape},
};
use crate::{
    magic::Casting,
    rules::{
        Amount, ArmorCounts, Aspect, Boost, CORE, Condition, Deals, Effect, Moment, Outcome, Quality, RollKind,
        STAND_INS, Save, Stat, Time, boosts, harder_save,
    },
    text::Id,
};

/// What brings effects about, and on whom.
#[derive(Clone, Copy)]
pub(crate) struct Cause<'a> {
    pub by: Who,
    pub target: Who,
    pub source: &'a Id,
    pub name: &'a str,
    pub moment: Moment,
    /// A spell's duration.
    pub spell: Option<Time>,
    pub harder_save: i32,
    pub heal_times: i32,
    /// A condition that can be a grip is one, kept on by whoever caused it.
    pub takes_hold: bool,
    /// The TN to break a Move's choke.
    pub escape_tn: Option<Amount>,
    pub helm_counts: bool,
    pub skill: Option<&'a Id>,
    pub strike: Option<&'a Strike>,
    pub roll: Option<RollKind>,
}

impl<'a> Cause<'a> {
    #[inline]
    pub fn new(by: Who, target: Who, source: &'a Id, name: &'a str, moment: Moment) -> Self {
        Self {
            by,
            target,
            source,
            name,
            moment,
            spell: None,
            harder_save: 0,
            heal_times: 1,
            takes_hold: false,
            escape_tn: None,
            helm_counts: false,
            skill: None,
            strike: None,
            roll: None,
        }
    }

    pub fn of_spell(by: Who, target: Who, casting: &'a Casting, moment: Moment) -> Self {
        Self {
            spell: Some(casting.shape.duration),
            harder_save: harder_save(&casting.effects, &moment),
            ..Self::new(by, target, &casting.id, &casting.name, moment)
        }
    }

    /// For effects that need no roll of their own, as a power's or a remedy's.
    pub fn of_power(by: Who, target: Who, source: &'a Id, name: &'a str, effects: &[Effect], moment: Moment) -> Self {
        Self { harder_save: harder_save(effects, &moment), ..Self::new(by, target, source, name, moment) }
    }

    pub fn tn_of(&self, save: Save) -> i32 {
        save.tn.fixed(&self.moment) + self.harder_save
    }
}

/// The pack that a figure of an effect is put down to.
pub(super) fn origin_of(effect: &Effect) -> &'static str {
    if effect.stand_in { STAND_INS } else { CORE }
}

/// Some effects that follow a hit, with their cause.
pub(crate) type Rider<'a> = (Cow<'a, [Effect]>, Cause<'a>);

impl Roster {
    /// What the Move's effects and the attack's own do to its damage.
    #[inline]
    pub fn own_boosts<'a>(&'a self, who: Who, strike: &Strike) -> impl Iterator<Item = Boost<'a>> + use<'a> {
        let (attack, it) = self.profile(who).technique(strike.technique);
        boosts(&it.effects).chain(boosts(&attack.effects))
    }

    /// False only if [`Self::riders`] would give none.
    #[inline(always)]
    pub fn has_riders(&self, who: Who, strike: &Strike) -> bool {
        let (attack, it) = self.profile(who).technique(strike.technique);
        !it.effects.is_empty() || !attack.effects.is_empty() || strike.waylay
    }

    /// All that follows a hit, in order: the Move's effects, the attack's own, and Waylaying.
    #[inline]
    pub fn riders(&self, who: Who, strike: &Strike, moment: Moment) -> SmallVec<[Rider<'_>; 1]> {
        let profile = self.profile(who);
        let (attack, it) = profile.technique(strike.technique);
        let cause = |source, name| Cause {
            takes_hold: true,
            harder_save: harder_save(&it.effects, &moment) + harder_save(&attack.effects, &moment),
            ..Cause::new(who, strike.target, source, name, moment)
        };
        let mut riders = SmallVec::new();
        if !it.effects.is_empty() {
            riders.push((Cow::Borrowed(&it.effects[..]), Cause { escape_tn: it.escape_tn, ..cause(&it.id, &it.name) }));
        }
        if !attack.effects.is_empty() {
            riders.push((Cow::Borrowed(&attack.effects[..]), cause(&attack.id, &attack.name)));
        }
        if let Some(waylay) = profile.waylay.as_ref().filter(|_| strike.waylay) {
            riders.push((
                Cow::Owned(vec![waylay.effect()]),
                Cause { helm_counts: true, ..cause(&attack.id, "Waylaying") },
            ));
        }
        riders
    }
}

/// What one outcome does to one fighter. Only its dice are left to roll.
pub(crate) enum Impact<'a, K> {
    /// It shapes the attack or the spell that it goes with, and so has been dealt with there.
    Elsewhere,
    Immune(Condition),
    NothingToDrop,
    Suffer(Condition),
    /// A condition that is kept on by a holder.
    Grip(Condition),
    /// A grip that takes whatever the Save, and is tightened by each one that fails.
    Choke {
        choke: Choke,
        escape: Escape,
    },
    Cure(Condition),
    Modifier {
        to: Aspect,
        by: Amount,
    },
    Anoint {
        damage: Amount,
        blows: Option<u16>,
    },
    Push {
        feet: Amount,
        is_followed: bool,
    },
    Disarm {
        feet: Amount,
    },
    Heal {
        hits: Amount,
        only: Option<Quality>,
    },
    /// The blow lacks only its Base Damage, which is the hits.
    Harm {
        hits: Amount,
        blow: Blow<K>,
    },
    Bleed(Amount),
    StopBleeding,
    Drain {
        stat: Stat,
        by: Amount,
    },
    Make {
        item: &'a Id,
        amount: Amount,
    },
    Slay,
    Reload,
    BreakHeld,
    Figure {
        label: &'a str,
        amount: Amount,
    },
    Note(&'a str),
}

impl Scene<'_> {
    /// The bonus of the Save that an effect forces.
    #[inline]
    pub fn save_against<K: Tally>(self, who: Who, save: Save, effect: Option<&Effect>, cause: &Cause<'_>) -> K {
        let mut bonus: K = self.save_bonus(who, save.stat, effect);
        if cause.helm_counts {
            bonus.term("helm", self.roster.profile(who).protection.stun_save, || STAND_INS);
        }
        bonus
    }

    /// The holy damage that oil on the weapon adds to a hit, if there is oil and it counts.
    #[inline(always)]
    pub fn holy_damage(self, who: Who, strike: &Strike, deals: Deals) -> Option<Amount> {
        let (attack, _) = self.roster.profile(who).technique(strike.technique);
        let counts = self.roster.profile(strike.target).unholy && attack.arm.is_some() && deals != Deals::Nothing;
        let status = &self.state[who].statuses[counts.then(|| self.anointment(who))??];
        if let StatusKind::Anointed { damage, .. } = status.kind { Some(damage) } else { None }
    }

    /// What one of an effect's outcomes does to a fighter.
    pub fn evaluate<'e, K: Tally>(
        self,
        who: Who,
        outcome: &'e Outcome,
        effect: &Effect,
        cause: &Cause<'_>,
    ) -> Impact<'e, K> {
        let profile = self.roster.profile(who);
        let settled = |amount: &Amount| amount.settled(&cause.moment);
        let disarm = |feet: Amount| match self.can_be_disarmed(who) {
            _ if profile.immune.contains(&Condition::Disarmed) => Impact::Immune(Condition::Disarmed),
            true => Impact::Disarm { feet },
            false => Impact::NothingToDrop,
        };
        match outcome {
            Outcome::Condition(Condition::Disarmed) => disarm(Amount::flat(0)),
            Outcome::Disarm(feet) => disarm(settled(feet)),
            Outcome::Condition(condition) if profile.immune.contains(condition) => Impact::Immune(*condition),
            Outcome::Condition(grip) if grip.is_grip() && cause.takes_hold && who != cause.by => Impact::Grip(*grip),
            Outcome::Condition(condition) => Impact::Suffer(*condition),
            Outcome::Choke { .. } if profile.immune.contains(&Condition::Choked) => Impact::Immune(Condition::Choked),
            &Outcome::Choke { step, limit, escape_tn, out_for } => {
                // A pack whose choke has no Save is refused.
                let Some(save) = effect.save else { return Impact::Elsewhere };
                let tn = cause.tn_of(save);
                let is_the_moves = escape_tn.is_none() && cause.escape_tn.is_some();
                let of_move = || self.roster.origin(&format!("moves.{}.escape_tn", cause.source)) == STAND_INS;
                Impact::Choke {
                    choke: Choke { stat: save.stat, tn, step, limit, out_for, stand_in: effect.stand_in },
                    escape: Escape {
                        tn: escape_tn.or(cause.escape_tn).map_or(tn, |formula| formula.fixed(&cause.moment)),
                        stand_in: if is_the_moves { K::SHOWN && of_move() } else { effect.stand_in },
                    },
                }
            }
            Outcome::Cure(condition) => Impact::Cure(*condition),
            Outcome::Modifier { to, by } => Impact::Modifier { to: *to, by: settled(by) },
            &Outcome::Anoint { damage, blows } => Impact::Anoint { damage, blows },
            Outcome::Push(feet) => Impact::Push { feet: settled(feet), is_followed: false },
            Outcome::Shuffle(feet) => Impact::Push { feet: settled(feet), is_followed: true },
            Outcome::Heal { hits, only } => Impact::Heal { hits: settled(hits), only: *only },
            Outcome::Harm { hits, kind, ignores_armor } => {
                let counts = if *ignores_armor { ArmorCounts::Ignored } else { ArmorCounts::Whole };
                let blow = Blow {
                    ar: self.armor(who, None, counts),
                    deals: Deals::BaseOnly,
                    multiply_base: 1,
                    takes: profile.takes(*kind),
                    qualities: *kind,
                    ..Blow::default()
                };
                Impact::Harm { hits: settled(hits), blow }
            }
            Outcome::Bleed(hits) => Impact::Bleed(settled(hits)),
            Outcome::StopBleeding => Impact::StopBleeding,
            Outcome::Drain { stat, by } => Impact::Drain { stat: *stat, by: settled(by) },
            Outcome::Make { item, amount } => Impact::Make { item, amount: settled(amount) },
            Outcome::Slay => Impact::Slay,
            Outcome::Reload => Impact::Reload,
            Outcome::BreakWeapon => Impact::BreakHeld,
            Outcome::Figure { label, amount } => Impact::Figure { label, amount: settled(amount) },
            Outcome::Note(note) => Impact::Note(note),
            Outcome::ExtraAttack(_)
            | Outcome::AttackAlly
            | Outcome::AddBase(_)
            | Outcome::AddDamage(_)
            | Outcome::MultiplyBase(_)
            | Outcome::HalveArmor
            | Outcome::HarderSave(_)
            | Outcome::Extend(_)
            | Outcome::Misdirect => Impact::Elsewhere,
        }
    }
}
