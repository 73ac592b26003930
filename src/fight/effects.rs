//! Applying the vocabulary of effects to fighters.

use smol_str::SmolStr;

use super::{
    Cause, Decider, Edge, Impact, Resolver, Stage, Status, StatusKind, Tally, Who, Why,
    evaluate::origin_of,
    grip::Escape,
    log::{Change, Deed, Lasting, Onset},
    resolver::{Progress, SaveCall},
};
use crate::{
    rules::{Amount, Aspect, Boost, Condition, Effect, Lasts, Moment, Outcome, Save, Time, Whom, mark},
    text::Id,
};

/// When something starts and ends.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Span {
    from: i32,
    until: Option<i32>,
    rounds: Option<i32>,
    next_roll_only: bool,
    stand_in: bool,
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
        let applies = |effect: &&Effect| effect.befalls_a_fighter() && (!effect.if_hurt || cause.moment.damage > 0);
        for effect in effects.iter().filter(applies) {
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
        let mut cause = *cause;
        if let Some(save) = effect.save {
            let choke = effect.does.iter().find(|outcome| matches!(outcome, Outcome::Choke { .. }));
            let margin = match choke.map(|choke| self.scene().evaluate::<T::Tally>(who, choke, effect, &cause)) {
                Some(Impact::Choke { choke, escape }) => self.start_choke(cause.by, who, choke, escape)?,
                _ => self.forced_save(who, save, effect.stand_in, Some(effect), &cause)?,
            };
            if margin >= 0 {
                return Ok(());
            }
            cause.moment.missed = -margin;
        }
        let span = match effect.lasts.filter(|_| effect.does.iter().any(Outcome::is_timed)) {
            Some(lasts) => self.roll_span(cause.by, who, lasts, &cause.moment)?,
            None => self.span(who, cause.spell.filter(|time| time.0 > 0).map(|time| time.0)),
        };
        for outcome in &effect.does {
            let impact = self.scene().evaluate(who, outcome, effect, &cause);
            self.bring_about(who, impact, effect, Span { stand_in: effect.stand_in, ..span }, &cause)?;
        }
        Ok(())
    }

    /// Rolls what some boosts add to the damage of an attack, on top of `edge`.
    #[inline]
    pub(super) fn roll_boosts<'b>(
        &mut self,
        who: Who,
        mut edge: Edge,
        boosts: impl Iterator<Item = Boost<'b>>,
        moment: &Moment,
    ) -> Progress<T, Edge> {
        for boost in boosts {
            edge = edge.with(boost, self.amount(who, Why::Hits, &boost.amount(), moment)?);
        }
        Ok(edge)
    }

    /// Rolls a Save whose TN is a formula, and perhaps a stand-in. Gives the margin.
    pub(super) fn forced_save(
        &mut self,
        who: Who,
        save: Save,
        stand_in: bool,
        effect: Option<&Effect>,
        cause: &Cause<'_>,
    ) -> Progress<T, i32> {
        let bonus = self.scene().save_against(who, save, effect, cause);
        let (tn, harder) = (cause.tn_of(save), cause.harder_save);
        let is_plain_number = harder == 0 && save.tn == Amount::flat(tn);
        let formula = (!is_plain_number).then_some(save.tn);
        self.roll_save(who, bonus, SaveCall { stat: save.stat, tn, against: cause.name, formula, harder, stand_in })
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
            stand_in: false,
        }
    }

    pub(super) fn roll_span(&mut self, by: Who, who: Who, lasts: Lasts, moment: &Moment) -> Progress<T, Span> {
        let next = self.state.clock + 1;
        Ok(match lasts {
            Lasts::For(amount, unit) => {
                let units = self.amount(by, Why::Duration, &amount, moment)?.max(1);
                self.span(who, Some(Time::of(i64::from(units) * i64::from(unit.rounds())).0))
            }
            Lasts::NextRound => Span { from: next, until: Some(next), rounds: Some(1), ..self.span(who, None) },
            Lasts::NextRoll => Span { next_roll_only: true, ..self.span(who, None) },
            Lasts::UntilSnag => self.span(who, None),
        })
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn bring_about(
        &mut self,
        who: Who,
        impact: Impact<'_, T::Tally>,
        effect: &Effect,
        span: Span,
        cause: &Cause<'_>,
    ) -> Progress<T> {
        let by = cause.by;
        let source = || format!("{}{}", cause.name, mark(effect.stand_in));
        match impact {
            // A choke takes hold before its Save is rolled.
            Impact::Elsewhere | Impact::Choke { .. } => {}
            Impact::Immune(condition) => self.tell(who, || Change::IsImmune(condition)),
            Impact::NothingToDrop => self.tell(who, || Change::HasNothingToDrop),
            // Lying down lasts until one gets up, however long the spell does.
            Impact::Suffer(Condition::Prone) => self.inflict(who, Condition::Prone, Some(by), self.span(who, None)),
            Impact::Suffer(condition) => self.inflict(who, condition, Some(by), span),
            Impact::Grip(condition) => {
                let tn = effect.save.map_or(self.roster.rolls.average_tn, |save| cause.tn_of(save));
                self.seize(by, who, condition, Escape { tn, stand_in: effect.stand_in }, None);
            }
            Impact::Cure(condition) => self.lift(who, condition),
            Impact::Modifier { to, by: amount } => {
                let kind = StatusKind::Modifier {
                    to,
                    by: self.roll_settled(by, amount)?,
                    label: cause.name.into(),
                    source: cause.source.clone(),
                    origin: SmolStr::new_static(origin_of(effect)),
                    magical: cause.spell.is_some(),
                    skill: cause.skill.filter(|_| to == Aspect::SameSkill).cloned(),
                    next_roll_only: span.next_roll_only,
                };
                self.modify(who, kind, span);
            }
            Impact::Anoint { damage, blows } => {
                self.state[who].statuses.retain(|status| !matches!(status.kind, StatusKind::Anointed { .. }));
                self.modify(who, StatusKind::Anointed { damage, blows }, span);
            }
            Impact::Push { feet, is_followed } => self.shift(by, who, feet, is_followed)?,
            Impact::Disarm { feet } => self.disarm(by, who, feet)?,
            Impact::Heal { hits, only } => {
                let rolled = self.roll_settled(by, hits)?.max(0).saturating_mul(cause.heal_times);
                self.heal(who, rolled, only, &if T::Tally::SHOWN { source() } else { String::new() });
            }
            Impact::Harm { hits, mut blow } => {
                blow.base.term(cause.name, self.roll_settled(by, hits)?, || origin_of(effect));
                self.deal(by, who, &blow, Edge::NONE, blow.land(0, Edge::NONE));
            }
            Impact::Bleed(hits) => {
                let bleeding = (self.state[who].bleeding + self.roll_settled(by, hits)?.max(0)).min(10_000);
                self.state[who].bleeding = bleeding;
                self.tell(who, || Change::Bleeds(bleeding));
            }
            Impact::StopBleeding => self.stop_bleeding(who),
            Impact::Drain { stat, by: points } => {
                let points = self.roll_settled(by, points)?;
                self.drain(who, stat, points);
            }
            Impact::Make { item, amount } => {
                let amount = self.roll_settled(by, amount)?;
                self.make(who, item, amount);
            }
            Impact::Slay => self.kill(who),
            Impact::Reload => self.reload(who),
            Impact::BreakHeld => self.break_held(who, cause),
            Impact::Figure { label, amount } => {
                let figure = self.roll_settled(by, amount)?;
                self.tell(who, || Change::Figure { source: source().into(), label: label.into(), figure });
            }
            Impact::Note(note) => {
                self.tell(who, || Change::Described { source: cause.name.into(), text: note.into(), shape: None })
            }
        }
        Ok(())
    }

    /// Rolls the dice of an amount whose other terms have been worked out.
    fn roll_settled(&mut self, by: Who, amount: Amount) -> Progress<T, i32> {
        self.amount(by, Why::Hits, &amount, &Moment::default())
    }

    /// Adds to a fighter's supply of an item, where he has a place for it. Otherwise it is left to the table.
    fn make(&mut self, who: Who, item: &Id, amount: i32) {
        let supplies = &self.roster.profile(who).arsenal.supplies;
        let place = supplies.iter().position(|supply| supply.id == *item);
        let count = amount.max(0) / place.and_then(|place| supplies[place].holds).map_or(1, i32::from);
        if let Some(place) = place {
            let left = &mut self.state[who].stocks[place].left;
            *left = left.saturating_add(count);
        }
        let name = || place.map_or_else(|| Id::title(item).into(), |place| supplies[place].name.clone());
        self.tell(who, || Change::Makes { item: name(), count });
    }

    /// Puts a condition on. Of the same one twice, the longer stands.
    pub fn inflict(&mut self, who: Who, condition: Condition, by: Option<Who>, span: Span) {
        if self.roster.profile(who).immune.contains(&condition) {
            return self.tell(who, || Change::IsImmune(condition));
        }
        let (statuses, kind) = (&mut self.state[who].statuses, StatusKind::Condition { condition, by });
        let mut longer = None;
        match statuses.iter_mut().find(|status| status.condition() == Some(condition)) {
            Some(old) => {
                let until = old.until.zip(span.until).map(|(old, new)| old.max(new));
                longer = (until != span.until).then_some(until);
                (old.secret, old.from, old.until) = (false, old.from.min(span.from), until);
            }
            None => statuses.push(Status::new(kind, span.from, span.until)),
        }
        let onset = match longer {
            None if span.stand_in => Onset::TimedByStandIn(span.lasting(self.state.clock)),
            None => Onset::Timed(span.lasting(self.state.clock)),
            Some(until) => Onset::Outlasted(
                until.map_or(Lasting::UntilLifted, |until| Lasting::Rounds(self.scene().rounds_left(who, until))),
            ),
        };
        self.report(who, condition, by, || onset);
        self.hinder(who);
    }

    pub(super) fn report(&mut self, who: Who, condition: Condition, by: Option<Who>, onset: impl FnOnce() -> Onset) {
        self.tell(who, || Change::Suffers { condition, by: by.filter(|&by| by != who), onset: onset() });
    }

    pub(super) fn note_fall(&mut self, who: Who) {
        (self.state[who].fell_at, self.state.someone_fell) = (self.state.clock, true);
    }

    /// Works the totals out again and, if the fighter can no longer act, takes his action and his hold.
    pub(super) fn hinder(&mut self, who: Who) {
        let was_standing = self.state[who].is_standing();
        self.refresh(who);
        if was_standing && !self.state[who].is_standing() {
            self.note_fall(who);
        }
        // One who was out already may now be out for too long.
        self.state.someone_fell |= !self.state[who].is_standing();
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

    /// Pushes a fighter straight back, perhaps with the pusher following. With no positions, nothing is rolled.
    fn shift(&mut self, by: Who, who: Who, feet: Amount, is_followed: bool) -> Progress<T> {
        let (Some(from), Some(at)) = (self.state[by].at, self.state[who].at) else {
            self.tell(who, || Change::Pushed { is_followed, feet, to: None });
            return Ok(());
        };
        let feet = self.amount(by, Why::Distance, &feet, &Moment::default())?;
        let to = self.scene().pushed(who, at, at.away(from, feet));
        let feet = if self.state.map.is_some() { at.feet_to(to) } else { feet };
        self.tell(who, || Change::Pushed { is_followed, feet: Amount::flat(feet), to: Some(to) });
        self.move_to(who, to);
        if is_followed {
            self.move_to(by, self.scene().pushed(by, from, from.toward(to, feet, 0)));
        }
        self.part_grips(who);
        if is_followed {
            self.part_grips(by);
        }
        Ok(())
    }
}
