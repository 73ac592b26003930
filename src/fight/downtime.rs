//! What happens outside the round: time passing, a lost focus, falls and traps.

use serde::{Deserialize, Serialize};

use super::{
    Blow, Detail, Edge, Event, EventKind, Refusal, Resolver, Scene, Table, Tally, Threat, Who, Why,
    attack::explained,
    effects::Cause,
    legal::require,
    resolver::{Step, tell},
};
use crate::{
    magic::Focus,
    rules::{Activity, ArmorCounts, Aspect, Condition, Effect, Moment, Stat, Time, Usage},
    text::Id,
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

impl Scene<'_> {
    pub fn can_pass_time(self) -> Result<(), Refusal> {
        require(!self.state.is_fighting, "time passes by rounds in a fight; `end` it first")?;
        require(
            self.state.present().all(|who| self.state[who].bleeding == 0),
            "someone would bleed to death: stop the bleeding first",
        )
    }
}

impl<T: Table> Resolver<'_, T> {
    /// Passes time for everyone. `activity` says what each is doing.
    pub fn pass_time(&mut self, time: Time, activity: impl Fn(Who) -> Activity) {
        let new_day = (self.state.clock % Time::DAY.0).saturating_add(time.0) >= Time::DAY.0;
        self.tick(time.0);
        for who in self.state.present().collect::<Vec<_>>() {
            self.let_go(who);
            self.ease(who, time.0);
            self.regenerate(who, time.0);
            self.recover_mana(who, time, activity(who));
            self.rest(who, time, activity(who));
            if self.state[who].can_act() {
                self.lift(who, Condition::Prone);
            }
            let (fighter, supplies) = (&mut self.state[who], &self.roster.profile(who).arsenal.supplies);
            if new_day {
                fighter.cast_today.clear();
                fighter
                    .stocks
                    .iter_mut()
                    .zip(supplies)
                    .filter(|(_, it)| it.daily)
                    .for_each(|(stock, it)| stock.left = it.count);
            }
        }
    }

    fn recover_mana(&mut self, who: Who, time: Time, activity: Activity) {
        let (full, name, mana) = (self.roster.profile(who).spell_points, self.name(who), &mut self.state[who].mana);
        let before = mana.points;
        mana.recover(&self.roster.magic.recovery, activity, time, full);
        let points = mana.points;
        if points > before {
            tell!(self, Heal, who, "{name} recovers {} SP, and has {points} of {full}.", points - before);
        }
    }

    fn rest(&mut self, who: Who, time: Time, activity: Activity) {
        let (profile, combat, name) = (self.roster.profile(who), &self.roster.combat, self.name(who));
        let fighter = &mut self.state[who];
        if activity == Activity::Active && fighter.hits > 0 {
            (fighter.rested, fighter.bedridden) = (0, 0);
            return;
        }
        let periods = |so_far: &mut i32, length: Time| {
            let total = *so_far + time.0;
            *so_far = total % length.0;
            total / length.0
        };
        let (nights, days) =
            (periods(&mut fighter.rested, combat.rest), periods(&mut fighter.bedridden, combat.stat_rest));
        let drained = fighter.drained;
        fighter.drained = drained.map(|lost| (lost - days).max(0));
        let each = (combat.rest_hits + profile.bonuses[Stat::Con as usize]).max(0);
        let tended = if nights > 0 { std::mem::take(&mut fighter.tended) } else { 0 };
        if nights > 0 && fighter.hits < profile.hits {
            self.heal(who, nights.saturating_mul(each).saturating_add(tended), None, "rest");
        }
        for (stat, lost) in Stat::ALL.iter().zip(drained).filter(|(_, lost)| *lost > 0 && days > 0) {
            tell!(self, Heal, who, "{name} regains {} {}.", lost.min(days), stat.short());
        }
    }

    /// Replaces a lost focus in the way that the caster's School does.
    pub fn regain_focus(&mut self, who: Who) -> Step<T, Result<(), Refusal>> {
        let (scene, name) = (self.scene(), self.name(who));
        let Some(school) = &self.roster.profile(who).spellbook.school else {
            return Ok(Err(Refusal::Rule("a caster with no School needs no focus")));
        };
        let takes_time = school.regain.time.is_some() || school.regain.magecraft_tn.is_some();
        let allowed = require(
            self.state[who].focus != Focus::Held || school.regain.magecraft_tn.is_some(),
            "the focus is not lost",
        )
        .and(require(!takes_time || !self.state.is_fighting, "that cannot be done in a fight"))
        .and(school.regain.time.map_or(Ok(()), |_| scene.can_pass_time()));
        if allowed.is_err() {
            return Ok(allowed);
        }
        if let Some(time) = school.regain.time {
            tell!(self, Time, who, "{name} spends {time} on it.");
            self.pass_time(time, |_| Activity::Active);
        }
        if let Some((tn, magecraft)) = school.regain.magecraft_tn.zip(self.named_skill(who, "magecraft")) {
            if !self.check(who, magecraft, tn)? {
                return Ok(Ok(()));
            }
            tell!(self, Note, who, "Any {} that {name} had attuned before is destroyed.", school.focus);
        }
        self.state[who].focus = Focus::Held;
        tell!(self, Condition, who, "{name} has a new {}.", school.focus);
        Ok(Ok(()))
    }

    /// A fall, which Acrobatics shortens if the faller has any.
    pub fn fall(&mut self, who: Who, mut feet: i32) -> Step<T> {
        let (roster, combat, profile) = (self.roster, &self.roster.combat, self.roster.profile(who));
        if let Some(skill) =
            self.named_skill(who, "acrobatics").filter(|skill| skill.ranks > 0 && self.state[who].can_act())
            && self.skill_roll(who, skill, roster.rolls.average_tn)? >= 0
        {
            feet = feet.saturating_sub(skill.ranks.saturating_mul(combat.tumble_feet_per_rank)).clamp(0, 10_000);
        }
        let (steps, name) = (feet / combat.fall_feet, self.name(who));
        if steps == 0 {
            tell!(self, Note, who, "{name} lands unhurt.");
            return Ok(());
        }
        let mut blow = Blow::<T::Tally> { multiply_base: 1, ..Blow::default() };
        blow.ab.plain(format_args!("for {feet}'"), steps);
        blow.base.plain(format_args!("for {feet}'"), steps);
        blow.def.term("base", combat.fall_def, || roster.origin("combat.fall_def"));
        blow.def.plain("Spd", profile.bonuses[Stat::Spd as usize]);
        blow.def.plain("magic", profile.protection.magic_def + self.state[who].totals.magic_def);
        if self.hazard(who, blow, "The fall", combat.fall_boon_damage)?.is_some() && self.state[who].is_present() {
            self.inflict(who, Condition::Prone, None, self.span(who, None));
        }
        Ok(())
    }

    /// An attack with no attacker. Gives the damage of a hit.
    fn hazard(&mut self, who: Who, mut blow: Blow<T::Tally>, what: &str, per_boon: i32) -> Step<T, Option<i32>> {
        let (rolled, def, name) =
            (self.throw(who, Why::Hazard, std::mem::take(&mut blow.ab))?, blow.def.value(), self.name(who));
        let (total, hit, boons) = (rolled.total, rolled.total >= def, self.roster.rolls.boons(rolled.total - def));
        self.tell(|_| {
            Event::new(EventKind::Attack, who, format!("{what} {} {name}.", if hit { "hurts" } else { "spares" }))
                .worked(format!("{rolled}, against DEF {}", explained(&blow.def)))
                .detailed(Detail::Attack { total, def, hit, boons, snags: 0 })
        });
        let edge = Edge { damage: boons.saturating_mul(per_boon).min(1_000_000), ..Edge::NONE };
        let landed = hit.then(|| blow.land(total - def, edge));
        landed.into_iter().for_each(|landed| self.deal(None, who, &blow, edge, landed));
        Ok(landed.map(|landed| landed.damage))
    }

    /// A trap goes off. A fighter who beats its initiative may first cancel into a defence.
    pub fn spring(&mut self, who: Who, trap: &Trap) -> Step<T> {
        let (roster, name, mut bonus) = (self.roster, self.name(who), T::Tally::default());
        let its = self.throw(who, Why::Hazard, T::Tally::default())?;
        bonus.include(&roster.profile(who).initiative);
        bonus.plain(
            "unaware",
            if trap.unaware { roster.condition_modifier(Condition::Surprised, Aspect::Initiative) } else { 0 },
        );
        let own = self.roll(who, Why::Initiative, bonus, None)?;
        let in_time = own.total > its.total;
        self.tell(|_| {
            let text = format!("{name} {} the trap.", if in_time { "reacts before" } else { "is slower than" });
            Event::new(EventKind::Initiative, who, text).worked(format!("{own}, against {its}"))
        });
        let idle = self.state[who].turn.clone();
        if in_time {
            if !self.state.is_fighting {
                (self.state[who].turn.stage, self.state[who].turn.ap) =
                    (super::Stage::Declared, roster.combat.ap.per_round);
            }
            let (ab, unbalances) = (trap.attack.map_or(0, |(ab, _)| ab), trap.effects.iter().any(Effect::unbalances));
            if self
                .defend(&Threat { attacker: who, target: who, usage: Some(Usage::Ranged), ab, unbalances }, true)?
                .is_none()
            {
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
            damage = self.hazard(who, blow, "The trap", 0)?;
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
    pub fn afflict(&mut self, who: Who, effects: &[Effect], name: &str, damage: i32) -> Step<T> {
        self.apply(effects, &Cause::new(who, who, &Id::new(name), name, Moment { damage, ..Moment::default() }, ""))
    }
}
