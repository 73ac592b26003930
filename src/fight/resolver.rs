//! The resolver, and the rolls that everything else is made of.

use super::{
    Decider, Location, Offer, Roster, Scene, State, Status, StatusKind, Tally, Who, Why,
    log::{Fact, LogEntry, News, RollWorking, Rolling},
    profile::Skill,
};
use crate::{
    dice::{Die, Roll, Throw, open_ended},
    rules::{Amount, Aspect, Condition, Effect, Moment, Purpose, RollKind, Stat},
};

pub(crate) struct Resolver<'a, T> {
    pub roster: &'a Roster,
    pub state: &'a mut State,
    pub decider: &'a mut T,
}

/// The end of a step, or the question that it is waiting on.
pub(super) type Progress<T, Value = ()> = Result<Value, <T as Decider>::Wait>;

/// A 2d10 roll with its bonus.
pub(super) struct Rolled<K> {
    pub total: i32,
    bonus: K,
    throw: Throw,
}

impl<K: Tally> Rolled<K> {
    pub fn working(&self) -> RollWorking {
        let Throw { faces, typed, .. } = self.throw.clone();
        RollWorking { total: self.total, faces, typed, bonus: self.bonus.working() }
    }
}

/// What a Save is rolled against.
pub(super) struct SaveCall<'a> {
    pub stat: Stat,
    pub tn: i32,
    pub against: &'a str,
    /// Where the TN came from, if it is not a plain number.
    pub formula: Option<Amount>,
    /// What Boons added to that formula.
    pub harder: i32,
    pub stand_in: bool,
}

impl<'a> SaveCall<'a> {
    pub fn new(stat: Stat, tn: i32, against: &'a str) -> Self {
        Self { stat, tn, against, formula: None, harder: 0, stand_in: false }
    }
}

impl Scene<'_> {
    /// The bonus to a Save, against an effect if one forces it.
    #[inline]
    pub fn save_bonus<K: Tally>(self, who: Who, stat: Stat, against: Option<&Effect>) -> K {
        let (profile, fighter, mut bonus) = (self.roster.profile(who), &self.state[who], K::default());
        bonus.include(&profile.saves[stat as usize]);
        self.add_modifiers(&mut bonus, who, Aspect::Saves);
        self.add_stat_damage(&mut bonus, who, [stat]);
        if against.is_some_and(|effect| effect.inflicts(Condition::Stunned)) {
            bonus.term("helm", profile.protection.stun_save, || crate::rules::STAND_INS);
        }
        if let Some(defence) =
            fighter.turn.defence.filter(|_| against.is_some_and(Effect::unbalances) && fighter.can_act())
        {
            let (_, it) = profile.technique(defence.technique);
            bonus.plain(&it.name, if it.purpose == Purpose::Resist { it.save_bonus } else { 0 });
        }
        bonus
    }

    pub fn skill_bonus<K: Tally>(self, who: Who, skill: &Skill) -> K {
        let mut bonus = K::default();
        bonus.include(&skill.bonus);
        self.add_stat_damage(&mut bonus, who, skill.stat);
        self.add_action_modifiers(&mut bonus, who, Aspect::Skills, &skill.id);
        if ["acrobatics", "athletics"].contains(&&*skill.id) {
            self.add_wound(&mut bonus, who, Location::Leg);
        }
        bonus
    }

    #[inline]
    pub(super) fn add_wound<K: Tally>(self, bonus: &mut K, who: Who, limb: Location) {
        let blows = self.state[who].ailments.wounds[limb as usize].blows;
        bonus.term(format_args!("hurt {}", limb.words()), blows * self.roster.combat.limb_hit, || {
            self.roster.origin("combat.limb_hit")
        });
    }
}

impl<'a, T: Decider> Resolver<'a, T> {
    #[inline]
    pub fn scene(&self) -> Scene<'_> {
        Scene { roster: self.roster, state: self.state }
    }

    /// Logs something about a fighter. The fact is not even made if nobody keeps a log.
    #[inline]
    pub fn tell<F: Into<Fact>>(&mut self, who: Who, fact: impl FnOnce() -> F) {
        self.tell_from_scene(who, |_| fact());
    }

    #[inline]
    pub(super) fn tell_from_scene<F: Into<Fact>>(&mut self, who: Who, fact: impl FnOnce(Scene<'_>) -> F) {
        if T::Tally::SHOWN {
            self.announce(News::About(who, fact(self.scene()).into()));
        }
    }

    #[inline]
    pub fn announce(&mut self, news: News) {
        if T::Tally::SHOWN {
            self.decider.record(LogEntry { round: self.state.round, news });
        }
    }

    pub(super) fn refresh(&mut self, who: Who) {
        let clock = self.state.clock;
        self.state[who].refresh(self.roster, clock);
    }

    /// Rolls 2d10 with nobody's luck in it.
    #[inline(always)]
    pub(super) fn throw(&mut self, who: Who, why: Why, bonus: T::Tally) -> Progress<T, Rolled<T::Tally>> {
        let mut faces = Vec::new();
        let roll = Roll::from_faces(|die| {
            let face = self.decider.face(who, why, die)?;
            if T::Tally::SHOWN {
                faces.push(face);
            }
            Ok(face)
        })?;
        let throw = Throw { roll, faces, typed: self.decider.was_typed() };
        Ok(Rolled { total: roll.total() + bonus.value(), bonus, throw })
    }

    /// A fighter's own roll: a Nova earns a Fate Point, and one may be spent once the dice are seen.
    #[inline(always)]
    pub(super) fn roll(
        &mut self,
        who: Who,
        why: Why,
        bonus: T::Tally,
        tn: Option<i32>,
    ) -> Progress<T, Rolled<T::Tally>> {
        let roster = self.roster;
        let mut rolled = self.throw(who, why, bonus)?;
        if rolled.throw.roll.is_nova() {
            self.state[who].fate += rolled.throw.roll.fate_points();
            self.tell(who, || Rolling::Nova);
        }
        if let Some(tn) = tn
            && self.state[who].fate > 0
            && self.decider.fate(Scene { roster, state: self.state }, who, why, rolled.total, tn)?
        {
            self.state[who].fate -= 1;
            rolled.bonus.term("Fate Point", roster.rolls.fate_bonus, || roster.origin("rolls.fate_bonus"));
            rolled.total += roster.rolls.fate_bonus;
            let left = self.state[who].fate;
            self.tell(who, || Rolling::SpendsFate { left });
        }
        if self.state[who].totals.has_next_roll && why != Why::Initiative {
            self.use_up_next_roll(who, why);
        }
        Ok(rolled)
    }

    fn use_up_next_roll(&mut self, who: Who, why: Why) {
        let bears_on_it = |to: Aspect| match to {
            Aspect::Actions => !matches!(why, Why::Save(_)),
            Aspect::Saves => matches!(why, Why::Save(_)),
            Aspect::Skills => why == Why::Skill,
            Aspect::Attack | Aspect::FirstAttack => matches!(why, Why::Attack | Why::Block),
            Aspect::Casting => matches!(why, Why::Casting | Why::Counterspell),
            _ => true,
        };
        let once = |status: &Status| match &status.kind {
            StatusKind::Modifier { to, source, next_roll_only: true, .. } => Some((*to, source.clone())),
            _ => None,
        };
        // One source may give several modifiers for the one roll, and they go together.
        let statuses = &mut self.state[who].statuses;
        let spent: Vec<_> = statuses.iter().filter_map(once).filter(|(to, _)| bears_on_it(*to)).collect();
        statuses.retain(|status| once(status).is_none_or(|(_, source)| spent.iter().all(|it| it.1 != source)));
        self.refresh(who);
    }

    pub(super) fn amount(&mut self, who: Who, why: Why, amount: &Amount, moment: &Moment) -> Progress<T, i32> {
        let mut total = amount.fixed(moment);
        if let Some(dice) = amount.dice() {
            let mut faces = Vec::new();
            for _ in 0..dice.count {
                let mut face = || {
                    let face = self.decider.face(who, why, Die::Plain(dice.sides))?;
                    faces.extend(T::Tally::SHOWN.then_some(face));
                    Ok(face)
                };
                total += if dice.explodes { open_ended(dice.sides, face)? } else { face()?.into() };
            }
            let typed = self.decider.was_typed();
            self.tell(who, || Rolling::Amount { why, formula: amount.settled(moment), faces, typed, total });
        }
        Ok(total)
    }

    /// Rolls a Save, and gives the margin: below 0 if it fails.
    pub fn save(&mut self, who: Who, stat: Stat, tn: i32, bonus: T::Tally, against: &str) -> Progress<T, i32> {
        self.roll_save(who, bonus, SaveCall::new(stat, tn, against))
    }

    pub(super) fn roll_save(&mut self, who: Who, bonus: T::Tally, call: SaveCall<'_>) -> Progress<T, i32> {
        let SaveCall { stat, tn, against, formula, harder, stand_in } = call;
        let rolled = self.roll(who, Why::Save(stat), bonus, Some(tn))?;
        self.tell(who, || Rolling::Save {
            stat,
            against: against.into(),
            roll: rolled.working(),
            tn,
            formula,
            harder,
            stand_in,
        });
        Ok(rolled.total - tn)
    }

    /// Rolls a skill that earns no Boons or Snags, and gives the margin.
    pub(super) fn skill_roll(&mut self, who: Who, skill: &Skill, tn: i32) -> Progress<T, i32> {
        let bonus = self.scene().skill_bonus(who, skill);
        let rolled = self.roll(who, Why::Skill, bonus, Some(tn))?;
        self.tell(who, || Rolling::Skill { skill: skill.name.clone(), roll: rolled.working(), tn });
        Ok(rolled.total - tn)
    }

    /// Rolls a skill and spends what it earns. Gives whether it succeeded.
    pub fn check(&mut self, who: Who, skill: &Skill, tn: i32) -> Progress<T, bool> {
        let margin = self.skill_roll(who, skill, tn)?;
        if let Some(offer) = Offer::earned(self.roster, who, RollKind::Skill, margin) {
            let picks = self.choose(&offer, &skill.id)?;
            let moment = Moment { bonuses: self.scene().bonuses(who), ranks: skill.ranks, margin, ..Moment::default() };
            self.apply_picks(&offer, &picks, moment, Some(&skill.id))?;
        }
        Ok(margin >= 0)
    }

    /// One of the skills that the rules name, which every pack must keep.
    pub(super) fn named_skill(&self, who: Who, id: &str) -> Option<&'a Skill> {
        self.roster.profile(who).skill(id)
    }
}
