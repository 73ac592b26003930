//! Resolving an attack: the defence, the roll, Boons, damage and what follows.

use super::{
    Aim, AimFor, Assault, Blow, Bodies, Decider, Edge, Goal, Location, Offer, Picks, Resolver, Scene, StatusKind,
    Strike, Tally, Targets, Threat, Who, Why,
    blow::Landed,
    evaluate::origin_of,
    log::{BlowWorking, Deed, Harm, Rolling},
    resolver::Progress,
};
use crate::{
    field::Swung,
    rules::{
        Amount, CORE, Condition, Deals, Effect, Moment, Outcome, Qualities, Quality, Role, RollKind, Stat, Usage,
        boosts,
    },
};

/// The terms of an attack that an effect or a counter gave.
#[derive(Clone, Copy)]
struct Granted {
    ab: i32,
    origin: &'static str,
}

impl Granted {
    const PLAIN: Self = Self { ab: 0, origin: CORE };
}

impl Scene<'_> {
    /// How far an attack reaches, in feet; none for a missile.
    pub fn reach(self, who: Who, strike: &Strike) -> Option<i32> {
        let (attack, _) = self.roster.profile(who).technique(strike.technique);
        attack
            .area
            .map(|area| area.length.into())
            .or((attack.usage != Usage::Ranged).then_some(self.roster.combat.reach.into()))
    }
}

impl<T: Decider> Resolver<'_, T> {
    /// Makes an attack that has passed the test of legality. One that is `granted` grants no other.
    #[inline(always)]
    pub(super) fn strike(&mut self, who: Who, strike: &Strike, granted: bool) -> Progress<T> {
        let profile = self.roster.profile(who);
        let (attack, it) = profile.technique(strike.technique);
        if let Some(supply) = attack.supply {
            self.use_up(who, supply);
        }
        if let (Some(from), Some(_)) = (self.state[who].at, it.charge) {
            let run =
                self.scene().dash(Bodies::All, who, (from, Swung::default()), Goal::Toward(strike.target), i32::MAX);
            self.tell(who, || Deed::Charges { feet: run.feet(), to: run.end() });
            self.move_to(who, run.end());
        }
        if attack.usage != Usage::Ranged {
            (self.state[who].engaged, self.state[strike.target].engaged) = (true, true);
            return self.attack(who, strike, granted);
        }
        self.shoot(who, strike, granted)
    }

    /// A missile, a volley or a breath.
    fn shoot(&mut self, who: Who, strike: &Strike, granted: bool) -> Progress<T> {
        let (attack, it) = self.roster.profile(who).technique(strike.technique);
        let missiles = it.volley.map_or(1, |volley| volley.missiles);
        self.loose(who, strike, missiles);
        if missiles == 1 && attack.area.is_none() {
            return self.attack(who, strike, granted);
        }
        let mut targets: smallvec::SmallVec<[Who; 16]> = [strike.target].into_iter().chain(strike.others).collect();
        if let Some((area, aim)) = attack.area.zip(self.state[strike.target].at) {
            targets = self.scene().within_breath(who, area, aim).collect();
        }
        // The arrows of a volley that have no target of their own go to the first.
        targets.resize(targets.len().max(missiles.min(16) as usize), strike.target);
        for target in targets {
            if self.state[target].is_present() {
                self.attack(who, &Strike { target, ..*strike }, granted)?;
            }
        }
        Ok(())
    }

    pub(super) fn use_up(&mut self, who: Who, supply: usize) {
        let (clock, recharge) = (self.state.clock, self.roster.profile(who).arsenal.supplies[supply].recharge);
        let stock = &mut self.state[who].stocks[supply];
        stock.left -= 1;
        stock.ready_at = recharge.map_or(0, |time| clock.saturating_add(time.0));
    }

    /// Spends the missiles of a shot, or lets go of a thrown weapon.
    fn loose(&mut self, who: Who, strike: &Strike, missiles: i32) {
        let profile = self.roster.profile(who);
        let (attack, _) = profile.technique(strike.technique);
        let Some((index, arm)) = attack.arm.zip(profile.arsenal.arm_of(attack)) else { return };
        let lands_at = self.state[strike.target].at;
        let fighter = &mut self.state[who];
        if arm.launcher.is_some() {
            fighter.stocks[arm.supply].loaded = 0;
            arm.ammunition.into_iter().for_each(|supply| fighter.stocks[supply].left -= missiles);
        } else {
            fighter.stocks[arm.supply].left -= 1;
            fighter.dropped.push((index, lands_at));
            let hands = if strike.off_hand { [1, 0] } else { [0, 1] };
            if let Some(hand) = hands.into_iter().find(|&hand| fighter.hands[hand] == Some(index)) {
                fighter.hands[hand] = None;
            }
        }
    }

    /// One attack roll against one target.
    pub(super) fn attack(&mut self, who: Who, strike: &Strike, granted: bool) -> Progress<T> {
        self.attack_at(who, strike, granted.then_some(Granted::PLAIN))
    }

    fn attack_at(&mut self, who: Who, strike: &Strike, granted: Option<Granted>) -> Progress<T> {
        let (roster, target) = (self.roster, strike.target);
        let (attack, it) = roster.profile(who).technique(strike.technique);
        let mut blow: Blow<T::Tally> = self.scene().blow(who, strike);
        if let Some(Granted { ab, origin }) = granted {
            blow.ab.term("extra attack", ab, || origin);
        }
        self.state[who].turn.attacks_made = self.state[who].turn.attacks_made.saturating_add(1);
        self.state[target].pressed = Some((self.state.clock, who));

        let may_defend = self.state[target].turn.defence.is_some() || self.scene().can_cancel(target, 1);
        let mut step_back = 0;
        if may_defend {
            let (usage, unbalances) =
                (attack.area.is_none().then_some(attack.usage), it.effects.iter().any(Effect::unbalances));
            let threat = Threat { attacker: who, target, usage, ab: blow.ab.value(), unbalances };
            match self.defend(&threat, || Assault::Strike(*strike), granted.is_some())? {
                Some(feet) => step_back = feet,
                None => return Ok(()),
            }
            blow.def = self.scene().def_against(who, target);
        }

        let def = blow.def.value();
        let rolled = self.roll(who, Why::Attack, std::mem::take(&mut blow.ab), Some(def))?;
        self.state[who].record.attacks += 1;
        let margin = rolled.total - def;
        let hit = margin >= 0;
        let mut offer = Offer {
            target: Some(target),
            strike: Some(*strike),
            does_damage: blow.deals != Deals::Nothing,
            is_granted: granted.is_some(),
            ..Offer::new(roster, who, RollKind::Combat, margin)
        };
        if hit {
            offer.points += blow.extra_boons;
            offer.damage = blow.land(margin, Edge::NONE).damage;
            offer.head_points = self.head_points(strike, offer.damage);
        }
        self.tell_from_scene(who, |scene| Rolling::Attack {
            target,
            with: scene.describe_strike(who, strike),
            roll: rolled.working(),
            def: blow.def.working(),
            earned: offer.earnings(),
        });
        let picks =
            if offer.points + offer.head_points > 0 { self.choose(&offer, &attack.skill)? } else { Picks::new() };
        if hit {
            self.land(who, strike, &blow, margin, &offer, &picks)?;
        } else if !picks.is_empty() {
            self.apply_picks(&offer, &picks, self.scene().attack_moment(who, strike, &blow, margin), None)?;
        }
        if self.state[target].totals.has(Condition::Unaware) {
            self.lift(target, Condition::Unaware);
        }
        if step_back > 0 {
            self.tumble_away(target, who, step_back);
        }
        Ok(())
    }

    /// The further Boon Points of a head hit: one for each multiple that all the head's damage exceeds.
    fn head_points(&self, strike: &Strike, damage: i32) -> i32 {
        if strike.called != Some(Location::Head) {
            return 0;
        }
        let step = (self.scene().bonuses(strike.target)[Stat::Con as usize] + self.roster.combat.head_step).max(1);
        let before = self.state[strike.target].ailments.wounds[Location::Head as usize].damage;
        if damage > 0 { (before + damage - 1) / step } else { 0 }
    }

    #[inline(always)]
    fn land(
        &mut self,
        who: Who,
        strike: &Strike,
        blow: &Blow<T::Tally>,
        margin: i32,
        offer: &Offer,
        picks: &Picks,
    ) -> Progress<T> {
        let (roster, target) = (self.roster, strike.target);
        let mut moment = self.scene().attack_moment(who, strike, blow, margin);
        let mut edge = self.roll_boosts(who, Edge::NONE, roster.own_boosts(who, strike), &moment)?;
        for pick in picks {
            let boon = &offer.list(roster)[usize::from(pick.index)];
            edge = self.roll_boosts(who, edge, boosts(&boon.effects), &Moment { points: pick.points, ..moment })?;
        }
        let landed = blow.land(margin, edge);
        if blow.deals != Deals::Nothing {
            self.deal(who, target, blow, edge, landed);
        }
        moment.damage = landed.damage;
        if let Some(location) = strike.called.filter(|_| landed.damage > 0) {
            self.wound(target, location, landed.damage)?;
        }
        if let Some(damage) = self.scene().holy_damage(who, strike, blow.deals) {
            self.burn_unholy(who, target, damage.settled(&moment))?;
        }
        if !roster.has_riders(who, strike) {
            return if picks.is_empty() { Ok(()) } else { self.apply_picks(offer, picks, moment, None) };
        }
        self.ride_on(strike, moment, offer, picks)
    }

    /// What follows a hit with a Move or an attack that has effects of its own. Further attacks come last.
    fn ride_on(&mut self, strike: &Strike, moment: Moment, offer: &Offer, picks: &Picks) -> Progress<T> {
        let who = offer.who;
        let riders = self.roster.riders(who, strike, moment);
        for (effects, cause) in &riders {
            self.apply(effects, cause)?;
        }
        self.apply_picks(offer, picks, moment, None)?;
        if !offer.is_granted {
            for (effects, _) in &riders {
                self.further_attacks(who, strike, effects)?;
            }
        }
        Ok(())
    }

    /// Takes a landed blow's hits off, and tells the sum.
    #[inline(always)]
    pub(super) fn deal(
        &mut self,
        by: impl Into<Option<Who>>,
        target: Who,
        blow: &Blow<T::Tally>,
        edge: Edge,
        landed: Landed,
    ) {
        let working = || BlowWorking {
            landed,
            base: blow.base.working(),
            deals: blow.deals,
            multiply_base: blow.multiply_base,
            least_base: blow.least_base,
            extra_scaled: blow.extra_scaled,
            takes: blow.takes,
            edge,
        };
        self.hurt(by.into(), target, landed.damage, blow.qualities, || Harm::Blow(Box::new(working())));
    }

    /// Holy oil on the weapon adds its own damage, for so many blows.
    fn burn_unholy(&mut self, who: Who, target: Who, damage: Amount) -> Progress<T> {
        let Some(index) = self.scene().anointment(who) else { return Ok(()) };
        if let StatusKind::Anointed { blows: Some(blows), .. } = &mut self.state[who].statuses[index].kind {
            *blows = blows.saturating_sub(1);
            if *blows == 0 {
                self.state[who].statuses.remove(index);
            }
        }
        if let hits @ 1.. = self.amount(who, Why::Hits, &damage, &Moment::default())? {
            self.hurt(Some(who), target, hits, Qualities::of(Quality::Holy), || Harm::Holy(damage));
        }
        Ok(())
    }

    /// Makes each further attack that some effects give, while he can still act.
    #[inline(always)]
    pub(super) fn further_attacks(&mut self, who: Who, strike: &Strike, effects: &[Effect]) -> Progress<T> {
        for effect in effects {
            for outcome in effect.does.iter().filter(|outcome| outcome.role() == Role::FurtherAttack) {
                if self.state[who].can_act() {
                    self.granted_attack(who, strike, outcome, origin_of(effect))?;
                }
            }
        }
        Ok(())
    }

    /// A plain attack with the weapon of `strike`, given by an effect.
    #[inline(never)]
    fn granted_attack(&mut self, who: Who, strike: &Strike, outcome: &Outcome, origin: &'static str) -> Progress<T> {
        let roster = self.roster;
        let plain = Strike {
            range: strike.range,
            off_hand: strike.off_hand,
            ..Strike::new(roster.profile(who).plain(strike.technique.attack), who)
        };
        let aim = Aim {
            who,
            purpose: AimFor::ExtraAttack,
            reach: self.scene().reach(who, &plain),
            at_foes: *outcome != Outcome::AttackAlly,
            taken: Targets::from_iter([who]),
            usual: Some(strike.target),
        };
        let scene = Scene { roster, state: self.state };
        let target = match outcome {
            Outcome::AttackAlly => scene.nearest(who, |other| scene.can_aim(&aim, other)),
            _ => self.decider.aim(scene, &aim)?.filter(|&target| scene.can_aim(&aim, target)),
        };
        let Some(target) = target else {
            self.tell(who, || Deed::HasNobodyInReach);
            return Ok(());
        };
        let strike = Strike { target, ..plain };
        // A stray shot is the missile that has just been loosed, so it needs no other.
        if let Outcome::ExtraAttack(ab) = *outcome {
            if let Err(refusal) =
                self.scene().check_action(who, &super::Action::Strike(strike), &mut self.scene().body(who))
            {
                self.tell(who, || Deed::CannotAttackAgain { reason: refusal.to_string() });
                return Ok(());
            }
            if roster.profile(who).technique(strike.technique).0.usage == Usage::Ranged {
                self.loose(who, &strike, 1);
            }
            return self.attack_at(who, &strike, Some(Granted { ab, origin }));
        }
        self.attack_at(who, &strike, Some(Granted::PLAIN))
    }
}
