//! Applying the vocabulary of effects to fighters.

use super::{
    Decider, Resolver, Stage, Status, StatusKind, Strike, Tally, Who, Why,
    log::{Change, Deed, Landing, Lasting, Onset},
    resolver::{Progress, SaveCall},
};
use crate::{
    dice::Die,
    magic::Focus,
    rules::{Amount, ArmorCounts, Aspect, CORE, Condition, Effect, Lasts, Moment, Outcome, RollKind, Save, Time, Whom},
    text::Id,
};

/// What brings effects about, and on whom.
#[derive(Clone, Copy)]
pub(super) struct Cause<'a> {
    pub by: Who,
    pub target: Who,
    pub source: &'a Id,
    pub name: &'a str,
    pub moment: Moment,
    /// The section of the rules that the source is in.
    pub section: &'static str,
    /// A spell's duration.
    pub spell: Option<Time>,
    pub harder_save: i32,
    pub heal_times: i32,
    /// A condition that can be a grip is one, kept on by whoever caused it.
    pub takes_hold: bool,
    pub helm_counts: bool,
    pub skill: Option<&'a Id>,
    pub strike: Option<&'a Strike>,
    pub roll: Option<RollKind>,
    pub origin: Option<&'a str>,
}

impl<'a> Cause<'a> {
    #[inline]
    pub fn new(by: Who, target: Who, source: &'a Id, name: &'a str, moment: Moment, section: &'static str) -> Self {
        Self {
            by,
            target,
            source,
            name,
            moment,
            section,
            spell: None,
            harder_save: 0,
            heal_times: 1,
            takes_hold: false,
            helm_counts: false,
            skill: None,
            strike: None,
            roll: None,
            origin: None,
        }
    }

    fn tn_of(&self, save: Save) -> i32 {
        save.tn.fixed(&self.moment) + self.harder_save
    }
}

/// When something starts and ends.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Span {
    from: i32,
    until: Option<i32>,
    rounds: Option<i32>,
    next_roll_only: bool,
}

impl Span {
    fn lasting(self, clock: i32) -> Lasting {
        match self.rounds {
            _ if self.next_roll_only => Lasting::NextRoll,
            _ if self.from > clock => Lasting::NextRound,
            Some(rounds) => Lasting::Rounds(rounds),
            None => Lasting::UntilLifted,
        }
    }
}

impl<T: Decider> Resolver<'_, T> {
    #[inline(always)]
    pub(super) fn apply(&mut self, effects: &[Effect], cause: &Cause<'_>) -> Progress<T> {
        for effect in effects.iter().filter(|effect| !effect.if_hurt || cause.moment.damage > 0) {
            match effect.on {
                Whom::Target => self.apply_to(cause.target, effect, cause)?,
                Whom::Actor => self.apply_to(cause.by, effect, cause)?,
                Whom::Allies | Whom::Foes => {
                    for who in self.state.everyone().filter(|&who| who != cause.by) {
                        if self.roster.are_foes(who, cause.by) == (effect.on == Whom::Foes) {
                            self.apply_to(who, effect, cause)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn apply_to(&mut self, who: Who, effect: &Effect, cause: &Cause<'_>) -> Progress<T> {
        if !self.state[who].is_present() {
            return Ok(());
        }
        let (mut moment, mut tn) = (cause.moment, self.roster.rolls.average_tn);
        if let Some(save) = effect.save {
            tn = cause.tn_of(save);
            if let Some(choke @ Outcome::Choke { .. }) = effect.does.first() {
                return self.start_choke(cause.by, who, (save.stat, tn), choke, &moment);
            }
            let mut bonus: T::Tally = self.scene().save_bonus(who, save.stat, Some(effect));
            if cause.helm_counts {
                bonus.term("helm", self.roster.profile(who).protection.stun_save, || crate::rules::STAND_INS);
            }
            match self.forced_save(who, save, bonus, cause)? {
                0.. => return Ok(()),
                margin => moment.missed = -margin,
            }
        }
        let is_timed =
            |it: &Outcome| matches!(it, Outcome::Condition(_) | Outcome::Modifier { .. } | Outcome::Anoint { .. });
        let span = match effect.lasts.filter(|_| effect.does.iter().any(is_timed)) {
            Some(lasts) => self.roll_span(cause.by, who, lasts, &moment)?,
            None => self.span(who, cause.spell.filter(|time| time.0 > 0).map(|time| time.0)),
        };
        for outcome in &effect.does {
            match outcome {
                Outcome::Condition(condition) if condition.is_grip() && cause.takes_hold && who != cause.by => {
                    self.seize(cause.by, who, *condition, tn, None);
                }
                outcome => self.bring_about(who, outcome, span, cause, &moment)?,
            }
        }
        Ok(())
    }

    /// Rolls a Save whose TN is a formula, and gives the margin.
    pub(super) fn forced_save(&mut self, who: Who, save: Save, bonus: T::Tally, cause: &Cause<'_>) -> Progress<T, i32> {
        let tn = cause.tn_of(save);
        let harder = cause.harder_save;
        let is_plain_number = harder == 0 && save.tn == Amount::flat(tn);
        let formula = (!is_plain_number).then_some(save.tn);
        self.roll_save(who, bonus, SaveCall { stat: save.stat, tn, against: cause.name, formula, harder })
    }

    /// So many of a fighter's turns, from now. This round counts only if he has yet to resolve.
    pub fn span(&self, who: Who, rounds: Option<i32>) -> Span {
        let (clock, is_spent) =
            (self.state.clock, self.state[who].turn.stage == Stage::Resolved && self.state.is_fighting);
        Span {
            from: clock,
            until: rounds.map(|rounds| clock.saturating_add(rounds) - i32::from(!is_spent)),
            rounds,
            next_roll_only: false,
        }
    }

    pub(super) fn roll_span(&mut self, by: Who, who: Who, lasts: Lasts, moment: &Moment) -> Progress<T, Span> {
        let next = self.state.clock + 1;
        Ok(match lasts {
            Lasts::For(amount, unit) => {
                let units = self.amount(by, Why::Duration, &amount, moment)?.max(1);
                self.span(who, Some(Time::of(i64::from(units) * i64::from(unit.rounds())).0))
            }
            Lasts::NextRound => Span { from: next, until: Some(next), rounds: Some(1), next_roll_only: false },
            Lasts::NextRoll => Span { next_roll_only: true, ..self.span(who, None) },
            Lasts::UntilSnag => self.span(who, None),
        })
    }

    fn bring_about(
        &mut self,
        who: Who,
        outcome: &Outcome,
        span: Span,
        cause: &Cause<'_>,
        moment: &Moment,
    ) -> Progress<T> {
        let (roster, by) = (self.roster, cause.by);
        match outcome {
            // Lying down lasts until one gets up, however long the spell does.
            Outcome::Condition(Condition::Prone) => self.inflict(who, Condition::Prone, Some(by), self.span(who, None)),
            Outcome::Condition(Condition::Disarmed) => self.disarm(by, who, &Amount::flat(0), moment)?,
            Outcome::Condition(condition) => self.inflict(who, *condition, Some(by), span),
            Outcome::Cure(condition) => self.lift(who, *condition),
            Outcome::Modifier { to, by: amount } => {
                let by = self.amount(by, Why::Hits, amount, moment)?;
                let of_section = || {
                    if T::Tally::SHOWN {
                        roster.origin(&format!("{}.{}.effects", cause.section, cause.source))
                    } else {
                        CORE
                    }
                };
                let kind = StatusKind::Modifier {
                    to: *to,
                    by,
                    label: cause.name.into(),
                    source: cause.source.clone(),
                    origin: cause.origin.unwrap_or_else(of_section).into(),
                    magical: cause.spell.is_some(),
                    skill: cause.skill.filter(|_| *to == Aspect::SameSkill).cloned(),
                    next_roll_only: span.next_roll_only,
                };
                self.modify(who, kind, span);
            }
            Outcome::Anoint { damage, blows } => {
                self.state[who].statuses.retain(|status| !matches!(status.kind, StatusKind::Anointed { .. }));
                self.modify(who, StatusKind::Anointed { damage: *damage, blows: *blows }, span);
            }
            Outcome::Push(feet) => self.shift(by, who, feet, moment, false)?,
            Outcome::Shuffle(feet) => self.shift(by, who, feet, moment, true)?,
            Outcome::Disarm(feet) => self.disarm(by, who, feet, moment)?,
            Outcome::Heal { hits, only } => {
                let rolled = self.amount(by, Why::Hits, hits, moment)?.max(0).saturating_mul(cause.heal_times);
                self.heal(who, rolled, *only, cause.name);
            }
            Outcome::Harm { hits, kind, ignores_armor } => {
                let mut blow = super::Blow::<T::Tally> {
                    ar: self.scene().armor(
                        who,
                        None,
                        if *ignores_armor { ArmorCounts::Ignored } else { ArmorCounts::Whole },
                    ),
                    deals: crate::rules::Deals::BaseOnly,
                    multiply_base: 1,
                    takes: roster.profile(who).takes(*kind),
                    qualities: *kind,
                    ..Default::default()
                };
                blow.base.plain(format_args!("from {hits}"), self.amount(by, Why::Hits, hits, moment)?);
                self.deal(by, who, &blow, super::Edge::NONE, blow.land(0, super::Edge::NONE));
            }
            Outcome::Bleed(hits) => {
                let bleeding =
                    (self.state[who].bleeding + self.amount(by, Why::Hits, hits, moment)?.max(0)).min(10_000);
                self.state[who].bleeding = bleeding;
                self.tell(who, || Change::Bleeds(bleeding));
            }
            Outcome::StopBleeding => self.stop_bleeding(who),
            Outcome::Drain { stat, by: points } => {
                let points = self.amount(by, Why::Hits, points, moment)?;
                self.drain(who, *stat, points);
            }
            Outcome::Slay => self.kill(who),
            Outcome::Reload => self.reload(who),
            Outcome::BreakWeapon => self.break_held(who, cause),
            Outcome::Figure { label, amount } => {
                let figure = self.amount(by, Why::Hits, amount, moment)?;
                self.tell(who, || Change::Figure { source: cause.name.into(), label: label.to_string(), figure });
            }
            Outcome::Note(note) => {
                self.tell(who, || Change::Described { source: cause.name.into(), text: note.to_string(), shape: None })
            }
            // These shape the attack or the spell that earned them, and were dealt with there.
            Outcome::Choke { .. }
            | Outcome::ExtraAttack(_)
            | Outcome::AttackAlly
            | Outcome::AddBase(_)
            | Outcome::AddDamage(_)
            | Outcome::MultiplyBase(_)
            | Outcome::HalveArmor
            | Outcome::HarderSave(_)
            | Outcome::Extend(_)
            | Outcome::Misdirect => {}
        }
        Ok(())
    }

    /// Puts a condition on. Of the same one twice, the longer stands.
    pub fn inflict(&mut self, who: Who, condition: Condition, by: Option<Who>, span: Span) {
        if self.roster.profile(who).immune.contains(&condition) {
            return self.tell(who, || Change::IsImmune(condition));
        }
        let (statuses, kind) = (&mut self.state[who].statuses, StatusKind::Condition { condition, by });
        match statuses.iter_mut().find(|status| status.condition() == Some(condition)) {
            Some(old) => {
                old.secret = false;
                (old.from, old.until) =
                    (old.from.min(span.from), old.until.zip(span.until).map(|(old, new)| old.max(new)))
            }
            None => statuses.push(Status::new(kind, span.from, span.until)),
        }
        let lasting = span.lasting(self.state.clock);
        self.report(who, condition, by, || Onset::Timed(lasting));
        self.hinder(who);
    }

    pub(super) fn report(&mut self, who: Who, condition: Condition, by: Option<Who>, onset: impl FnOnce() -> Onset) {
        self.tell(who, || Change::Suffers { condition, by: by.filter(|&by| by != who), onset: onset() });
    }

    /// Works the totals out again and, if the fighter can no longer act, takes his action and his hold.
    pub(super) fn hinder(&mut self, who: Who) {
        let was_standing = self.state[who].is_standing();
        self.refresh(who);
        if was_standing && !self.state[who].is_standing() {
            (self.state[who].fell_at, self.state.someone_fell) = (self.state.clock, true);
        }
        if self.state[who].can_act() {
            return;
        }
        // Breaking free, fleeing and stabilizing are declared by those who can do nothing else, so they may stand.
        let (scene, actions) = (self.scene(), &self.state[who].turn.plan.actions);
        if !actions.iter().all(|action| scene.check_helpless(who, action).is_ok()) {
            let fighter = &mut self.state[who];
            fighter.turn.plan.actions.clear();
            if fighter.turn.stage != Stage::Resolved {
                fighter.turn.terms.runs_flat_out = false;
                if fighter.is_standing() {
                    self.tell(who, || Deed::LosesAction);
                }
            }
        }
        let fighter = &mut self.state[who];
        (fighter.carried, fighter.turn.defence, fighter.turn.terms.off_hand) = (None, None, false);
        self.let_go(who);
    }

    pub fn lift(&mut self, who: Who, condition: Condition) {
        let fighter = &mut self.state[who];
        let was_secret = T::Tally::SHOWN && fighter.has_secretly(condition);
        let before = fighter.statuses.len();
        fighter.statuses.retain(|status| status.condition() != Some(condition));
        if fighter.statuses.len() < before {
            self.refresh(who);
            self.tell(who, || Change::Cured(condition).secret_if(was_secret));
        }
        while let Some(grip) = self.state[who].grips.iter().find(|grip| grip.condition == condition) {
            self.let_go(grip.holder);
        }
    }

    /// Puts a modifier on. Of two to one thing from one source, the stronger stands, and then the later.
    pub fn modify(&mut self, who: Who, kind: StatusKind, span: Span) {
        let lasting = span.lasting(self.state.clock);
        let strength = |other: &StatusKind| match (&kind, other) {
            (StatusKind::Modifier { to, source, .. }, StatusKind::Modifier { to: own, source: from, by, .. }) => {
                (to == own && source == from).then_some(by.abs())
            }
            _ => None,
        };
        let statuses = &mut self.state[who].statuses;
        // One that starts next round does not displace one that ends with this.
        let rivals =
            |status: &Status| strength(&status.kind).filter(|_| status.until.is_none_or(|until| until >= span.from));
        if statuses.iter().filter_map(rivals).any(|rival| Some(rival) > strength(&kind)) {
            return self.tell(who, || Change::HasStronger);
        }
        statuses.retain(|status| rivals(status).is_none());
        let status = Status::new(kind, span.from, span.until);
        self.tell(who, || Change::Gains(status.label(), lasting));
        self.state[who].statuses.push(status);
        self.refresh(who);
    }

    /// Pushes a fighter straight back, with the pusher following if `together`. With no positions, nothing is rolled.
    fn shift(&mut self, by: Who, who: Who, feet: &Amount, moment: &Moment, together: bool) -> Progress<T> {
        let (Some(from), Some(at)) = (self.state[by].at, self.state[who].at) else {
            let feet = if feet.dice().is_some() { *feet } else { Amount::flat(feet.fixed(moment)) };
            self.tell(who, || Change::Pushed { is_followed: together, feet, to: None });
            return Ok(());
        };
        let feet = self.amount(by, Why::Distance, feet, moment)?;
        let to = at.away(from, feet);
        self.state[who].at = Some(to);
        if together {
            self.state[by].at = Some(from.toward(to, feet, 0));
        }
        self.tell(who, || Change::Pushed { is_followed: together, feet: Amount::flat(feet), to: Some(to) });
        self.part_grips(who);
        if together {
            self.part_grips(by);
        }
        Ok(())
    }

    pub(super) fn disarm(&mut self, by: Who, who: Who, feet: &Amount, moment: &Moment) -> Progress<T> {
        let arsenal = &self.roster.profile(who).arsenal;
        let Some(index) = self.state[who].hands.iter_mut().find_map(Option::take) else {
            self.tell(who, || Change::HasNothingToDrop);
            return Ok(());
        };
        let (arm, mut lands_at) = (&arsenal.arms[usize::from(index)], self.state[who].at);
        if let Some(at) = lands_at.filter(|_| *feet != Amount::flat(0)) {
            let feet = self.amount(by, Why::Distance, feet, moment)?;
            lands_at = Some(at.scattered(self.decider.face(by, Why::Direction, Die::Plain(10))?, feet));
        }
        let fighter = &mut self.state[who];
        (fighter.stocks[arm.supply].left, fighter.stocks[arm.supply].loaded) = (fighter.stocks[arm.supply].left - 1, 0);
        fighter.dropped.push((index, lands_at));
        let landing = match lands_at {
            Some(at) => Landing::At(at),
            None if *feet == Amount::flat(0) => Landing::Underfoot,
            None => Landing::FeetAway(*feet),
        };
        self.report(who, Condition::Disarmed, Some(by), || Onset::Disarmed { weapon: arm.name.clone(), landing });
        Ok(())
    }

    fn reload(&mut self, who: Who) {
        let (arsenal, fighter) = (&self.roster.profile(who).arsenal, &mut self.state[who]);
        let Some(arm) = fighter.hands[0].map(|index| &arsenal.arms[usize::from(index)]) else { return };
        if arm.launcher.is_some() && arm.ammunition.is_none_or(|supply| fighter.stocks[supply].left > 0) {
            fighter.stocks[arm.supply].loaded = 1;
            self.tell(who, || Deed::Reloads);
        }
    }

    fn break_held(&mut self, who: Who, cause: &Cause<'_>) {
        let (profile, fighter) = (self.roster.profile(who), &mut self.state[who]);
        let used = cause.strike.and_then(|strike| profile.technique(strike.technique).0.arm);
        match (
            cause.roll,
            fighter.hands.iter_mut().find(|hand| hand.is_some() && **hand == used).and_then(Option::take),
        ) {
            (Some(RollKind::Magic), _) => {
                fighter.focus = Focus::Missing;
                self.tell(who, || Change::FocusBreaks);
            }
            (_, Some(index)) => {
                let arm = &profile.arsenal.arms[usize::from(index)];
                fighter.stocks[arm.supply].left -= 1;
                self.tell(who, || Change::WeaponBreaks(arm.name.clone()));
            }
            (_, None) => self.tell(who, || Change::HeldThingBreaks),
        }
    }
}
