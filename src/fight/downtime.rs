//! What happens outside the round: time passing, a lost focus, falls and traps.

use serde::{Deserialize, Serialize};

use super::{
    Assault, Blow, Cause, Decider, Edge, Fighter, Refusal, Refused, Resolver, Scene, Tally, Threat, Who, Why,
    legal::require,
    log::{Change, Deed, Harm, Hazard, Rolling},
    resolver::Progress,
};
use crate::{
    character::MAGECRAFT,
    magic::Focus,
    rules::{Activity, ArmorCounts, Aspect, Condition, Effect, Moment, Qualities, Stat, Time, Usage},
    text::{Id, list},
};

/// A trap or poison, as the GM gives it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trap {
    /// Its AB and Base Damage, if it attacks.
    pub attack: Option<(i32, i32)>,
    /// What follows a hit, or follows outright if it does not attack.
    pub effects: Vec<Effect>,
    pub unaware: bool,
}

impl Fighter {
    #[inline]
    pub(super) fn break_rest(&mut self) {
        if let Some(ailments) = self.ailments.if_any_mut() {
            (ailments.rested, ailments.bedridden) = (0, 0);
        }
    }
}

impl Scene<'_> {
    pub fn can_pass_time(self) -> Result<(), Refusal> {
        require(!self.state.is_fighting, "time passes by rounds in a fight; `end` it first")?;
        require(self.bleeders().next().is_none(), "someone would bleed to death: stop the bleeding first")
    }

    /// The same test, with a reason that names whoever is bleeding.
    pub fn check_time_can_pass(self) -> Result<(), Refused> {
        let bleeding: Vec<&str> = self.bleeders().map(|who| self.roster.name(who)).collect();
        if self.state.is_fighting || bleeding.is_empty() {
            return Ok(self.can_pass_time()?);
        }
        let advice = "give First Aid, or have the GM set the bleeding to 0";
        Err(format!("{} would bleed to death: {advice}", list(bleeding, "and")).into())
    }

    /// Whether nobody on the party's side is on his feet.
    pub fn is_party_beaten(self) -> bool {
        self.state.present().all(|who| self.roster.opposes_party(who) || !self.state[who].is_standing())
    }

    /// Whether any of it is on his feet who did not run from a lost fight, or give it up.
    pub fn does_party_hold_the_field(self) -> bool {
        let has_lost = self.state.winner.is_some_and(|side| side != self.roster.party_side());
        let holds_it =
            |who: Who| self.state[who].is_standing() && !(has_lost && self.state[who].record.gave_up_last_fight);
        self.state.present().any(|who| !self.roster.opposes_party(who) && holds_it(who))
    }

    /// Those whose bleeding has to be seen to before time can pass. A beaten foe is left to his.
    pub fn bleeders(self) -> impl Iterator<Item = Who> {
        let is_beaten_foe = move |who: Who| self.roster.opposes_party(who) && !self.state[who].is_standing();
        self.state.present().filter(move |&who| self.state[who].bleeding > 0 && !is_beaten_foe(who))
    }
}

impl<T: Decider> Resolver<'_, T> {
    /// Passes time for everyone. `activity` says what each is doing.
    pub fn pass_time(&mut self, time: Time, activity: impl Fn(Who) -> Activity) {
        let new_day = (self.state.clock % Time::DAY.0).saturating_add(time.0) >= Time::DAY.0;
        self.tick(time.0);
        for who in self.state.present().collect::<Vec<_>>() {
            if self.state[who].bleeding > 0 {
                self.bleed_out(who, time);
            }
            if !self.state[who].is_present() {
                continue;
            }
            self.let_go(who);
            self.ease(who, time.0);
            self.regenerate(who, time.0);
            self.recover_mana(who, time, activity(who));
            self.rest(who, time, activity(who));
            if self.state[who].can_act() {
                self.lift(who, Condition::Prone);
                self.gather(who);
            }
            let (fighter, supplies) = (&mut self.state[who], &self.roster.profile(who).arsenal.supplies);
            if new_day {
                fighter.ailments.cast_today.clear();
                fighter
                    .stocks
                    .iter_mut()
                    .zip(supplies)
                    .filter(|(_, it)| it.daily)
                    .for_each(|(stock, it)| stock.left = it.count);
            }
        }
    }

    fn bleed_out(&mut self, who: Who, time: Time) {
        let fighter = &self.state[who];
        let fatal = fighter.hits - self.roster.combat.death_below + 1;
        let lost = fighter.bleeding.saturating_mul(time.0).min(fatal);
        self.hurt(None, who, lost, Qualities::default(), || Harm::Bleeding);
    }

    fn recover_mana(&mut self, who: Who, time: Time, activity: Activity) {
        let full = self.roster.profile(who).spell_points;
        let mana = &mut self.state[who].mana;
        let before = mana.points;
        mana.recover(&self.roster.magic.recovery, activity, time, full);
        let now = mana.points;
        if now > before {
            self.tell(who, || Change::RecoversSp { points: now - before, now, full });
        }
    }

    fn rest(&mut self, who: Who, time: Time, activity: Activity) {
        let combat = &self.roster.combat;
        let fighter = &mut self.state[who];
        if activity == Activity::Active && fighter.hits > 0 {
            return fighter.break_rest();
        }
        let periods = |so_far: &mut i32, length: Time| {
            let total = *so_far + time.0;
            *so_far = total % length.0;
            total / length.0
        };
        let (nights, days) = (
            periods(&mut fighter.ailments.rested, combat.rest),
            periods(&mut fighter.ailments.bedridden, combat.stat_rest),
        );
        let drained = fighter.ailments.drained;
        fighter.ailments.regain_stats(days);
        let (full, con) = (self.scene().full_hits(who), self.scene().bonuses(who)[Stat::Con as usize]);
        let fighter = &mut self.state[who];
        let each = (combat.rest_hits + con).max(0);
        let tended = if nights > 0 { std::mem::take(&mut fighter.ailments.tended) } else { 0 };
        if nights > 0 && fighter.hits < full {
            self.heal(who, nights.saturating_mul(each).saturating_add(tended), None, "rest");
        }
        for (&stat, lost) in Stat::ALL.iter().zip(drained).filter(|(_, lost)| *lost > 0 && days > 0) {
            self.tell(who, || Change::RegainsStat { stat, points: lost.min(days) });
        }
    }

    /// Replaces a lost focus in the way that the caster's School does.
    pub fn regain_focus(&mut self, who: Who) -> Progress<T, Result<(), Refusal>> {
        let scene = self.scene();
        let Some(school) = &self.roster.profile(who).spellbook.school else {
            return Ok(Err(Refusal::Rule("a caster with no School needs no focus")));
        };
        let takes_time = school.regain.time.is_some() || school.regain.magecraft_tn.is_some();
        let allowed = require(
            self.state[who].focus != Focus::Held
                || self.state[who].dropped_focus.is_some()
                || school.regain.magecraft_tn.is_some(),
            "the focus is not lost",
        )
        .and(require(!takes_time || !self.state.is_fighting, "that cannot be done in a fight"))
        .and(school.regain.time.map_or(Ok(()), |_| scene.can_pass_time()));
        if allowed.is_err() {
            return Ok(allowed);
        }
        if let Some(time) = school.regain.time {
            self.tell(who, || Deed::SeeksFocus(time));
            self.pass_time(time, |_| Activity::Active);
        }
        if let Some((tn, magecraft)) = school.regain.magecraft_tn.zip(self.named_skill(who, MAGECRAFT)) {
            if !self.check(who, magecraft, tn)? {
                return Ok(Ok(()));
            }
            self.tell(who, || Change::OldFocusDestroyed(school.focus.as_str().into()));
        }
        (self.state[who].focus, self.state[who].dropped_focus) = (Focus::Held, None);
        self.tell(who, || Change::NewFocus(school.focus.as_str().into()));
        Ok(Ok(()))
    }

    /// A fall, which Acrobatics shortens if the faller has any.
    pub fn fall(&mut self, who: Who, mut feet: i32) -> Progress<T> {
        let (roster, combat, profile) = (self.roster, &self.roster.combat, self.roster.profile(who));
        if let Some(skill) =
            self.named_skill(who, "acrobatics").filter(|skill| skill.ranks > 0 && self.state[who].can_act())
            && self.skill_roll(who, skill, roster.rolls.average_tn)? >= 0
        {
            feet = feet.saturating_sub(skill.ranks.saturating_mul(combat.tumble_feet_per_rank)).clamp(0, 10_000);
        }
        let steps = feet / combat.fall_feet;
        if steps == 0 {
            self.tell(who, || Change::LandsUnhurt);
            return Ok(());
        }
        let mut blow = Blow::<T::Tally> { multiply_base: 1, ..Blow::default() };
        blow.ab.plain(format_args!("for {feet}'"), steps);
        blow.base.plain(format_args!("for {feet}'"), steps);
        blow.def.term("base", combat.fall_def, || roster.origin("combat.fall_def"));
        blow.def.plain("Spd", self.scene().bonuses(who)[Stat::Spd as usize]);
        blow.def.plain("magic", profile.protection.magic_def + self.state[who].totals.magic_def);
        if self.hazard(who, blow, Hazard::Fall, combat.fall_boon_damage)?.is_some() && self.state[who].is_present() {
            self.inflict(who, Condition::Prone, None, self.span(who, None));
        }
        Ok(())
    }

    /// An attack with no attacker. Gives the damage of a hit.
    fn hazard(
        &mut self,
        who: Who,
        mut blow: Blow<T::Tally>,
        hazard: Hazard,
        per_boon: i32,
    ) -> Progress<T, Option<i32>> {
        let rolled = self.throw(who, Why::Hazard, std::mem::take(&mut blow.ab))?;
        let margin = rolled.total - blow.def.value();
        let boons = self.roster.rolls.boons(margin);
        self.tell(who, || Rolling::Hazard { hazard, roll: rolled.working(), def: blow.def.working(), boons });
        let edge = Edge { damage: boons.saturating_mul(per_boon).min(1_000_000), ..Edge::NONE };
        let landed = (margin >= 0).then(|| blow.land(margin, edge));
        landed.into_iter().for_each(|landed| self.deal(None, who, &blow, edge, landed));
        Ok(landed.map(|landed| landed.damage))
    }

    /// A trap goes off. A fighter who beats its initiative may first cancel into a defence.
    pub fn spring(&mut self, who: Who, trap: &Trap) -> Progress<T> {
        let (roster, mut bonus) = (self.roster, T::Tally::default());
        let its = self.throw(who, Why::Hazard, T::Tally::default())?;
        bonus.include(&roster.profile(who).initiative);
        bonus.plain(
            "unaware",
            if trap.unaware { roster.condition_modifier(Condition::Surprised, Aspect::Initiative) } else { 0 },
        );
        let own = self.roll(who, Why::Initiative, bonus, None)?;
        let in_time = own.total > its.total;
        self.tell(who, || Rolling::TrapInitiative { own: own.working(), trap: its.working() });
        let idle = self.state[who].turn.clone();
        if in_time {
            if !self.state.is_fighting {
                (self.state[who].turn.stage, self.state[who].turn.ap) =
                    (super::Stage::Declared, roster.combat.ap.per_round);
            }
            let (ab, unbalances) = (trap.attack.map_or(0, |(ab, _)| ab), trap.effects.iter().any(Effect::unbalances));
            let threat = Threat { attacker: who, target: who, usage: Some(Usage::Ranged), ab, unbalances };
            if self.defend(&threat, || Assault::Trap { has_attack: trap.attack.is_some() }, true)?.is_none() {
                self.state[who].turn = if self.state.is_fighting { self.state[who].turn.clone() } else { idle };
                return Ok(());
            }
        }
        let mut damage = Some(0);
        if let Some((ab, base)) = trap.attack {
            let (def, ar) = (self.scene().def(who), self.scene().armor(who, None, ArmorCounts::Whole));
            let mut blow = Blow::<T::Tally> { def, ar, multiply_base: 1, ..Blow::default() };
            blow.ab.plain("trap", ab);
            blow.base.plain("trap", base);
            damage = self.hazard(who, blow, Hazard::Trap, 0)?;
        }
        if let Some(damage) = damage {
            self.afflict(who, &trap.effects, "the trap", damage)?;
        }
        if !self.state.is_fighting {
            self.state[who].turn = idle;
        }
        Ok(())
    }

    /// Applies effects that come from the GM and no fighter, such as a poison's.
    pub fn afflict(&mut self, who: Who, effects: &[Effect], name: &str, damage: i32) -> Progress<T> {
        self.apply(effects, &Cause::new(who, who, &Id::new(name), name, Moment { damage, ..Moment::default() }))
    }
}
