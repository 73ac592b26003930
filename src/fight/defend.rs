//! Cancelling into a defence, and the defences that roll.

use super::{
    Action, Assault, Bodies, Decider, Defence, Goal, Profile, Resolver, Scene, Stage, Strike, Tally, Terms, Threat,
    Who, Why,
    legal::{Legal, Refusal, require},
    log::{Deed, Rolling},
    resolver::Progress,
    state::Turn,
};
use crate::{
    field::Swung,
    rules::{Condition, Limit, Move, Purpose, Usage},
};

impl Scene<'_> {
    /// Whether a fighter has an unresolved action to cancel, and `ap` to pay with.
    #[inline(always)]
    pub fn can_cancel(self, who: Who, ap: i32) -> bool {
        let (fighter, turn) = (&self.state[who], &self.state[who].turn);
        matches!(turn.stage, Stage::Declared | Stage::Countered)
            && turn.ap >= ap
            && turn.defence.is_none()
            && fighter.can_act()
            && !fighter.totals.has(Condition::Unaware)
    }

    /// Whether a defence could do anything about a threat.
    pub fn answers(self, it: &Move, threat: &Threat) -> Legal {
        match (it.purpose, threat.usage) {
            (Purpose::Block, None) => Err(Refusal::Rule("that cannot be blocked")),
            (Purpose::Block, Some(usage)) => require(
                usage != Usage::Ranged || it.stops_missiles,
                "that Block does not stop missiles, by a ruling of our own",
            ),
            (Purpose::Resist, _) => require(threat.unbalances, "there is no push or fall to resist"),
            _ => require(
                !self.state[threat.target].totals.lacks(Limit::Defense),
                "a Move adds nothing to DEF while prone",
            ),
        }
    }

    /// Whether the target of a threat may cancel into a defence.
    pub fn check_reaction(self, threat: &Threat, defence: Defence) -> Legal {
        let (who, action) = (threat.target, Action::Defend(defence));
        require(self.can_cancel(who, 0), "there is no action left to cancel")?;
        self.check_action(who, &action, &mut self.body(who))?;
        let (needed, left) = (self.price(who, &action), self.state[who].turn.ap);
        if needed > left {
            return Err(Refusal::Ap { needed, left });
        }
        self.answers(self.roster.profile(who).technique(defence.technique).1, threat)
    }

    /// Whether he is free to step away, as a Dancing Dodge does.
    pub fn can_step_away(self, who: Who) -> bool {
        self.check_mobile(who, &self.body(who)).is_ok()
    }

    pub fn block_tn(self, threat: &Threat) -> i32 {
        self.roster.combat.block_tn + threat.ab
    }

    /// A Block's bonus, as it will be once the declared action is cancelled.
    pub fn block_bonus<K: Tally>(self, threat: &Threat, defence: Defence) -> K {
        let mut bonus: K = self.attack_bonus(threat.target, &Strike::new(defence.technique, threat.attacker), 0);
        let terms = &self.state[threat.target].turn.terms;
        if !K::SHOWN && self.state[threat.target].turn.defence.is_none() {
            bonus.plain("", self.state[threat.target].winded - terms.sharing - terms.moving - terms.running);
        }
        bonus
    }
}

impl Turn {
    /// Spends the rest of the round on a defence, whose DEF replaces that of the action which was declared.
    #[inline]
    pub fn take_up(&mut self, profile: &Profile, defence: Defence) {
        let (attack, with) = profile.technique(defence.technique);
        (self.ap, self.defence) = (0, Some(defence));
        self.terms.def = with.def;
        self.terms.guard = 0;
        self.terms.forfeits_shield = profile.arsenal.forfeits_shield(attack, with);
    }
}

impl<T: Decider> Resolver<'_, T> {
    /// Gives up the declared action. AB that was shifted stays shifted.
    pub(super) fn cancel(&mut self, who: Who, stage: Stage) {
        let fighter = &mut self.state[who];
        let Terms { shifted, off_hand, .. } = fighter.turn.terms;
        fighter.turn.terms = Terms {
            shifted,
            off_hand: off_hand && stage != Stage::Resolved,
            running: fighter.winded,
            ..Terms::default()
        };
        fighter.turn.plan.clear();
        (fighter.carried, fighter.turn.stage) = (None, stage);
        self.let_go(who);
    }

    /// Lets the target meet an attack. Gives none if it is stopped, or else the feet he steps away after it.
    pub(super) fn defend(
        &mut self,
        threat: &Threat,
        assault: impl FnOnce() -> Assault,
        is_granted: bool,
    ) -> Progress<T, Option<i32>> {
        let (roster, who) = (self.roster, threat.target);
        let (profile, scene) = (roster.profile(who), Scene { roster, state: self.state });
        if scene.can_cancel(who, 1)
            && let Some(defence) = self.decider.react(scene, threat, assault)?
            && scene.check_reaction(threat, defence).is_ok()
        {
            self.cancel(who, Stage::Resolved);
            self.state[who].turn.take_up(profile, defence);
            self.tell(who, || Deed::CancelsInto(profile.technique(defence.technique).1.name.clone()));
        }
        let (scene, fighter) = (self.scene(), &self.state[who]);
        let Some(defence) = fighter.turn.defence.filter(|_| !fighter.turn.defence_used) else { return Ok(Some(0)) };
        let (_, it) = profile.technique(defence.technique);
        if scene
            .answers(it, threat)
            .and(scene.check_action(who, &Action::Defend(defence), &mut scene.body(who)))
            .is_err()
        {
            return Ok(Some(0));
        }
        if it.purpose == Purpose::Block {
            return Ok((!self.block(threat, defence, is_granted)?).then_some(0));
        }
        self.tumble(who, it).map(Some)
    }

    /// Rolls for a Dancing Dodge, if that is the Move and he can move. Gives the feet that he may step.
    fn tumble(&mut self, who: Who, it: &Move) -> Progress<T, i32> {
        let (profile, scene) = (self.roster.profile(who), self.scene());
        let Some((tumble, skill)) = it.tumble.as_ref().and_then(|it| Some((it, profile.skill(&it.skill)?))) else {
            return Ok(0);
        };
        if !scene.can_step_away(who) {
            return Ok(0);
        }
        self.state[who].turn.defence_used = true;
        let steps = tumble.steps(self.skill_roll(who, skill, tumble.tn)?);
        self.state[who].turn.tumbled = steps;
        Ok(steps * i32::from(tumble.feet))
    }

    /// A Dancing Dodge that no attack has called on by his turn is danced then.
    pub(super) fn dance(&mut self, who: Who, defence: Defence) -> Progress<T> {
        if self.state[who].turn.defence_used {
            return Ok(());
        }
        let feet = self.tumble(who, self.roster.profile(who).technique(defence.technique).1)?;
        if feet > 0 {
            let nearest_foe = self.scene().nearest(who, |other| self.roster.are_foes(who, other));
            self.tumble_away(who, nearest_foe.unwrap_or(who), feet);
        }
        Ok(())
    }

    fn block(&mut self, threat: &Threat, defence: Defence, is_granted: bool) -> Progress<T, bool> {
        let (roster, who, attacker) = (self.roster, threat.target, threat.attacker);
        let (_, it) = roster.profile(who).technique(defence.technique);
        self.state[who].turn.defence_used = true;
        let (tn, bonus) = (self.scene().block_tn(threat), self.scene().block_bonus(threat, defence));
        let rolled = self.roll(who, Why::Block, bonus, Some(tn))?;
        let stopped = rolled.total >= tn;
        self.tell(who, || Rolling::Block {
            attacker,
            with: it.name.clone(),
            roll: rolled.working(),
            base_tn: roster.combat.block_tn,
            attack_bonus: threat.ab,
        });
        let in_reach = self.scene().distance(who, attacker).is_none_or(|feet| feet <= roster.combat.reach.into());
        if stopped && it.counters && in_reach && !is_granted {
            self.attack(who, &Strike::new(defence.technique, attacker), true)?;
        }
        Ok(stopped)
    }

    /// A Dancing Dodge's step, which comes after the attack.
    pub(super) fn tumble_away(&mut self, who: Who, attacker: Who, feet: i32) {
        let scene = self.scene();
        if !self.state[who].can_act() || !scene.can_step_away(who) {
            return;
        }
        let goal =
            self.state[who].turn.defence.and_then(|defence| defence.toward).map_or(Goal::Away(attacker), Goal::To);
        let step = self.state[who].at.map(|from| scene.dash(Bodies::All, who, (from, Swung::default()), goal, feet));
        // A wall may have cut it short.
        let feet = step.as_ref().filter(|_| self.state.map.is_some()).map_or(feet, |step| step.feet());
        let to = step.map(|step| step.end());
        self.tell(who, || Deed::Dances { feet, to });
        to.into_iter().for_each(|to| self.move_to(who, to));
    }
}
