//! The part of legality that concerns attacks: weapons in hand, reach, and several attacks in a round.

use super::{
    Bodies, Goal, Location, Pace, Plan, Refusal, Scene, Stage, Strike, Terms, Who,
    legal::{Body, Legal, require},
};
use crate::{
    character::Attack,
    rules::{Condition, Knack, Limit, Move, Need, Purpose, Quality, Usage},
};

impl Scene<'_> {
    /// The limb that an attack is made with.
    #[inline(always)]
    pub(super) fn limb(attack: &Attack, it: &Move, off_hand: bool) -> Location {
        match () {
            () if it.kick => Location::Leg,
            () if off_hand || it.with_shield || attack.is_second_weapon() => Location::OffArm,
            () => Location::Arm,
        }
    }

    #[inline(always)]
    pub(super) fn check_hands(self, who: Who, attack: &Attack, it: &Move, off_hand: bool, body: &Body) -> Legal {
        let (fighter, profile) = (&self.state[who], self.roster.profile(who));
        let is_natural = attack.arm.is_none() && attack.usage != Usage::Unarmed;
        require(it.kick || is_natural || !fighter.totals.lacks(Limit::Arms), "that needs the use of the arms")?;
        require(!self.is_maimed(who, Self::limb(attack, it, off_hand)), "that limb is useless")?;
        let Some(arm) = profile.arsenal.arm_of(attack) else { return Ok(()) };
        let uses_both = arm.two_handed || attack.needs_shield;
        require(!uses_both || !(off_hand || self.is_maimed(who, Location::OffArm)), "that takes both arms")?;
        if attack.combo.is_some() {
            require(!off_hand, "a Two Weapon Combo has its own rule for the off hand")?;
            return require(body.hands == profile.grip_for(attack), "both weapons of the Combo must be in hand");
        }
        let drawn_in_passing = it.loads && arm.launcher.is_none() && fighter.stocks[arm.supply].left > 0;
        require(
            body.hands[usize::from(off_hand)] == attack.arm || drawn_in_passing,
            "that weapon is not in hand: draw it or pick it up first",
        )
    }

    #[inline(always)]
    pub(super) fn check_strike(self, who: Who, strike: &Strike, body: &Body) -> Legal {
        let (attack, it) = self.known(who, strike.technique)?;
        let (profile, target) = (self.roster.profile(who), strike.target);
        require(it.purpose == Purpose::Attack, "that Move is not an attack")?;
        self.check_target(target)?;
        require(target != who, "a fighter cannot attack himself")?;
        self.check_hands(who, attack, it, strike.off_hand, body)?;
        attack.supply.map_or(Ok(()), |supply| self.check_supply(who, supply))?;
        let distance = self.distance_from(body, target, strike.range);
        let waits_for_him = strike.awaits && self.state[who].turn.stage != Stage::Resolved;
        if !waits_for_him {
            self.check_line(body, self.state[target].at)?;
        }
        match (attack.usage, attack.area, it.charge) {
            (_, Some(area), _) => self.within(distance, area.length.into(), body)?,
            (Usage::Ranged, ..) => self.check_missiles(who, attack, it, body)?,
            (_, _, Some(charge)) => {
                self.check_mobile(who, body)?;
                let run = self.speed(who, Pace::Run).saturating_mul(charge.ap.into());
                let run = run.saturating_add(charge.leap.into());
                self.within(distance, run.saturating_add(self.roster.combat.reach.into()), body)?;
                self.check_run_up(who, target, run, body)?;
                // With no positions, the round's blows land together, so only the declaration is held to this.
                let is_fresh = !self.state[target].engaged || self.state[who].turn.stage == Stage::Resolved;
                match distance {
                    Some(distance) if distance < charge.needs.into() => {
                        return Err(Refusal::RunUp { needed: charge.needs.into(), distance });
                    }
                    Some(_) => {}
                    None => require(is_fresh, "that needs a run-up, so a foe who is not yet engaged")?,
                }
            }
            _ if waits_for_him => {}
            _ => self.within(distance, self.roster.combat.reach.into(), body)?,
        }
        if !strike.others.is_empty() {
            self.check_others(who, strike, distance)?;
            strike.others.iter().try_for_each(|&other| self.check_line(body, self.state[other].at))?;
        }
        if !it.needs.is_empty() && it.needs.contains(&Need::OffHandFoe) {
            let foe = &self.state[target];
            let may_yet = foe.can_act() && self.state.to_declare.contains(&target);
            require(
                foe.turn.terms.off_hand || may_yet,
                "that Move only answers a foe who is attacking with his off hand",
            )?;
        }
        require(strike.called.is_none() || attack.area.is_none(), "a breath cannot be a Called Shot")?;
        if strike.waylay {
            let waylay = profile.waylay.as_ref().ok_or(Refusal::Needs("the Waylaying Talent"))?;
            let arm = profile.arsenal.arm_of(attack).filter(|_| attack.usage != Usage::Ranged);
            if !arm.is_some_and(|arm| attack.qualities.has(Quality::Bashing) || arm.size >= waylay.heavy) {
                return Err(Refusal::Needs("a blunt or heavy weapon"));
            }
            let off_guard =
                [Condition::Surprised, Condition::Unaware].iter().any(|&it| self.state[target].totals.has(it));
            require(
                off_guard || strike.sneak || self.is_behind(who, strike),
                "Waylaying is done from behind or with surprise",
            )?;
        }
        Ok(())
    }

    /// On a map, a charge of so many feet has to get there in a straight line.
    fn check_run_up(self, who: Who, target: Who, feet: i32, body: &Body) -> Legal {
        let ends = body.at.zip(self.state[target].at).filter(|_| self.state.map.is_some() && !body.sprinted);
        let Some((here, there)) = ends else { return Ok(()) };
        let stops_at = self.dash(Bodies::Friends, who, (here, body.swung), Goal::Toward(target), feet).end();
        require(stops_at.feet_to(there) <= self.roster.combat.reach.into(), "that needs a clear, straight run")
    }

    #[inline]
    pub(super) fn is_behind(self, who: Who, strike: &Strike) -> bool {
        strike.behind || self.state[who].totals.has(Condition::Behind)
    }

    fn check_missiles(self, who: Who, attack: &Attack, it: &Move, body: &Body) -> Legal {
        let arsenal = &self.roster.profile(who).arsenal;
        let Some((index, arm)) = attack.arm.zip(arsenal.arm_of(attack)).filter(|(_, arm)| arm.launcher.is_some())
        else {
            return Ok(());
        };
        let missiles = it.volley.map_or(1, |volley| volley.missiles);
        require(
            arm.ammunition.is_none_or(|at| self.state[who].stocks[at].left >= missiles),
            "the ammunition has run out",
        )?;
        let advice =
            if missiles > 1 { "the weapon must first be loaded for that Move" } else { "the weapon is not loaded" };
        require(it.loads || self.loaded(who, index, body) >= missiles, advice)
    }

    fn check_others(self, who: Who, strike: &Strike, distance: Option<i32>) -> Legal {
        let (attack, it) = self.roster.profile(who).technique(strike.technique);
        for (index, &other) in strike.others.iter().enumerate() {
            self.check_target(other)?;
            require(
                other != who && other != strike.target && !strike.others[..index].contains(&other),
                "a target is named twice",
            )?;
            match (it.volley, attack.area) {
                (Some(volley), _) if index + 1 < volley.missiles as usize => {
                    let apart = self.distance(strike.target, other).zip(distance);
                    let near = apart.is_none_or(|(apart, range)| {
                        i64::from(apart) * i64::from(volley.per) <= i64::from(range) * i64::from(volley.spread)
                    });
                    require(near, "those targets are too far apart for that range")?;
                }
                (_, Some(_)) => require(
                    self.state[who].at.is_none(),
                    "with positions, a breath catches whoever is in it: name one target",
                )?,
                _ => return Err(Refusal::Rule("that attack does not have so many targets")),
            }
        }
        Ok(())
    }

    /// Adds the price and DEF of a plan's attacks. Gives the skill's ranks, and the AP of movement that come free.
    #[inline]
    pub(super) fn strike_terms(self, who: Who, plan: &Plan, moved: i32, terms: &mut Terms) -> Legal<(i32, i32)> {
        let (profile, combat) = (self.roster.profile(who), &self.roster.combat);
        for strike in plan.strikes() {
            let (attack, it) = profile.technique(strike.technique);
            for need in &it.needs {
                require(
                    *need != Need::Commitment || plan.defensive == 0,
                    "that Move cannot be made while Fighting Defensively",
                )?;
                require(*need != Need::Stillness || moved == 0, "that Move allows no movement in the round")?;
            }
            terms.off_hand |= strike.off_hand || attack.is_second_weapon();
            terms.forfeits_shield |=
                profile.arsenal.forfeits_shield(attack, it) || (strike.off_hand && attack.arm.is_some());
        }
        let mut strikes = plan.strikes();
        let Some(first) = strikes.next() else { return Ok((0, 0)) };
        let (attack, it) = profile.technique(first.technique);
        let (mut ap, mut free_moves) = (it.ap.given(attack.bma), 0);
        terms.def = it.def;
        match (strikes.next(), attack.combo) {
            (None, combo) => {
                if let Some(on_the_move) = it.on_the_move {
                    free_moves = moved.min(on_the_move.ap.into());
                    terms.moving = free_moves * on_the_move.ab_per_ap;
                }
                if plan.guard {
                    terms.guard = combo
                        .filter(|it| !it.is_second)
                        .ok_or(Refusal::Needs("an attack with a Two Weapon Combo's primary weapon"))?
                        .guard;
                }
            }
            (Some(second), Some(combo)) => {
                let is_pair = !combo.is_second && second.technique.attack == combo.partner && strikes.next().is_none();
                require(is_pair, "a Two Weapon Combo makes two attacks: the primary weapon's, then the second's")?;
                let (other, other_move) = profile.technique(second.technique);
                require(other_move.charge.is_none(), "only the first attack can be a charge")?;
                ap = combat.ap.several_attacks
                    + (ap - attack.bma).max(0)
                    + (other_move.ap.given(other.bma) - other.bma).max(0);
                terms.def = it.def.max(other_move.def);
            }
            (Some(_), None) => {
                ap = combat.ap.several_attacks;
                self.share_bonus(who, plan, attack, terms)?;
            }
        }
        terms.ap += ap - free_moves;
        Ok((attack.ranks, free_moves))
    }

    /// Several attacks from high skill.
    fn share_bonus(self, who: Who, plan: &Plan, attack: &Attack, terms: &mut Terms) -> Legal {
        let (profile, combat) = (self.roster.profile(who), &self.roster.combat);
        require(attack.usage != Usage::Ranged, "several attacks from high skill are for melee")?;
        let (mut attacks, mut foes) = (0, 0);
        for (index, strike) in plan.strikes().enumerate() {
            let (own, it) = profile.technique(strike.technique);
            require(std::ptr::eq(own, attack), "several attacks from high skill all use one weapon and skill")?;
            require(
                it.ap.given(own.bma) <= own.bma && it.charge.is_none(),
                "a Move slower than the basic attack cannot be one of several",
            )?;
            terms.def = terms.def.min(it.def);
            attacks += 1;
            foes += i32::from(plan.strikes().take(index).all(|earlier| earlier.target != strike.target));
        }
        let whole = attack.ab.total() - i32::from(plan.defensive);
        let remaining = whole + (attacks - 1) * combat.further_attack + (foes - 1) * combat.further_foe;
        let share = if profile.knacks.contains(&Knack::WholeBonus) { remaining } else { remaining.div_euclid(attacks) };
        terms.sharing = share - whole;
        if share < combat.least_share { Err(Refusal::Share { share, least: combat.least_share }) } else { Ok(()) }
    }
}
