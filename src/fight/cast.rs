//! Resolving a spell: counterspells, the casting roll, its Boons, and what it does to each target.

use smallvec::SmallVec;

use super::{
    Aim, AimFor, Assault, Blow, Cast, Cause, Decider, Edge, MOST_TARGETS, Offer, Picks, Resolver, Scene, Stage, Tally,
    Threat, Who, Why,
    boons::increments,
    log::{Change, Deed, Rolling, Working},
    resolver::Progress,
};
use crate::{
    character::MAGECRAFT,
    magic::Casting,
    rules::{Condition, Effect, Moment, Outcome, Part, Range, RollKind, STAND_INS, Shape, Whom, boosts, harder_save},
};

impl Scene<'_> {
    /// Whether a fighter could cancel into a counterspell.
    #[inline(always)]
    pub fn can_counter(self, who: Who, caster: Who) -> bool {
        !self.roster.profile(who).spellbook.skills.is_empty()
            && self.roster.are_foes(who, caster)
            && self.can_cancel(who, self.roster.combat.ap.counterspell)
            && self.sees(who, caster)
    }

    /// What a casting roll has earned, with the parts of the spell that Boons could change.
    fn spell_offer(self, who: Who, cast: &Cast, margin: i32) -> Offer {
        let (casting, shape) = (&*cast.casting, cast.casting.shape);
        let offer = Offer {
            target: cast.targets.first().copied(),
            forces_save: casting.save.is_some() || casting.effects.iter().any(|effect| effect.save.is_some()),
            is_told: !casting.affects_fighters(),
            ..Offer::new(self.roster, who, RollKind::Magic, margin)
        };
        if offer.points == 0 || offer.are_snags {
            return offer;
        }
        let reach = self.reach_of(shape.range);
        let farthest = self.state[who].at.map(|_| self.farthest_reach(casting, offer.points));
        let aim = Aim { reach: farthest, ..extra_target(who, cast) };
        let takes_targets = shape.range != Range::Caster && !offer.is_told;
        let mut others = self.state.present().filter(|&other| takes_targets && self.can_aim(&aim, other));
        let has_another_target = others.clone().next().is_some();
        let is_far = |other: Who| self.distance(who, other).is_some_and(|feet| feet > reach);
        let has_a_far_target = farthest.is_some() && others.any(is_far);
        let can_grow = |part: &Part| match part {
            Part::Power => {
                casting.effects.iter().flat_map(|effect| &effect.does).any(|it| matches!(it, Outcome::Heal { .. }))
            }
            Part::Range => has_a_far_target || (offer.is_told && shape.range.feet() > 0),
            Part::Duration => casting.increments.duration.0 > 0,
            // With no positions, the table has already said who stands in the radius.
            Part::Radius => shape.radius > 0 && (offer.is_told || self.state[who].at.is_some()),
            Part::Targets => has_another_target,
        };
        Offer { extends: std::array::from_fn(|index| can_grow(&Part::ALL[index])), ..offer }
    }

    /// How far off an Extra Target could be, if every other Boon Point went on range.
    fn farthest_reach(self, casting: &Casting, points: i32) -> i32 {
        let price = |part| {
            let boons = self.roster.boons.iter().filter(|boon| boon.extends(part));
            boons.map(|boon| boon.cost).min().unwrap_or(i32::MAX)
        };
        let increments = points.saturating_sub(price(Part::Targets)).max(0) / price(Part::Range);
        self.reach_of(casting.extended(Part::Range, increments, casting.shape).range)
    }

    /// The number from which a casting's Boons are counted: the higher of its CTN and its first target's DEF.
    pub fn boon_tn(self, who: Who, casting: &Casting, target: Option<Who>) -> i32 {
        let def = target.filter(|_| casting.damage.is_some()).map(|target| self.def_against::<i32>(who, target));
        def.map_or(casting.ctn.total(), |def| def.max(casting.ctn.total()))
    }
}

impl<T: Decider> Resolver<'_, T> {
    pub(super) fn cast(&mut self, who: Who, cast: &Cast) -> Progress<T> {
        let (roster, casting) = (self.roster, &*cast.casting);
        let fighter = &mut self.state[who];
        fighter.mana.points -= casting.sp;
        fighter.record.spell_points += i64::from(casting.sp);
        if casting.per_day.is_some() {
            fighter.ailments.cast_today.push(casting.counted_as().clone());
        }
        if let Some(supply) = casting.scroll {
            self.use_up(who, supply);
        }
        let mut bonus: T::Tally = self.scene().casting_bonus(who, &casting.skill, casting.scroll.is_none(), cast.fast);
        for other in self.state.everyone() {
            if self.scene().can_counter(other, who)
                && self.decider.counter(Scene { roster, state: self.state }, other, who)?
            {
                let taken = self.counterspell(other, who, casting.sp)?;
                bonus.counterspell(other, -taken);
            }
        }
        let mut dodgers: SmallVec<[(Who, i32); 2]> = SmallVec::new();
        if casting.is_hostile() {
            let unbalances = casting.effects.iter().any(Effect::unbalances);
            for target in self.scene().caught(who, cast, &casting.shape) {
                self.state[target].pressed = Some((self.state.clock, who));
                if casting.damage.is_some() && target != who {
                    let threat = Threat { attacker: who, target, usage: None, ab: bonus.value(), unbalances };
                    let feet = self.defend(&threat, || Assault::Spell(cast.clone()), false)?;
                    dodgers.extend(feet.filter(|&feet| feet > 0).map(|feet| (target, feet)));
                }
            }
        }

        let (ctn, first) = (casting.ctn.total(), cast.targets.first().copied());
        let boon_tn = self.scene().boon_tn(who, casting, first);
        let rolled = self.roll(who, Why::Casting, bonus, Some(boon_tn))?;
        self.state[who].record.attacks += u32::from(casting.damage.is_some());
        let (total, success) = (rolled.total, rolled.total >= ctn);
        let offer = self.scene().spell_offer(who, cast, if success { (total - boon_tn).max(0) } else { total - ctn });
        let sp_left = self.state[who].mana.points;
        self.tell(who, || Rolling::Cast {
            spell: casting.label(),
            target: first,
            roll: rolled.working(),
            ctn: Working::from(&casting.ctn),
            sp: casting.sp,
            sp_left,
            earned: offer.earnings(),
        });
        let picks = if offer.points > 0 { self.choose(&offer, &casting.skill.id)? } else { Picks::new() };
        let moment = Moment { margin: total - ctn, ..self.scene().spell_moment(who, casting) };
        if success {
            self.take_effect(who, cast, total, &picks, moment)?;
        } else if picks
            .iter()
            .any(|pick| roster.snags[usize::from(pick.index)].outcomes().any(|it| *it == Outcome::Misdirect))
        {
            self.misdirect(who, cast, Moment { margin: 0, ..moment })?;
        }
        if success && casting.is_hostile() {
            cast.targets.iter().for_each(|&target| self.lift(target, Condition::Unaware));
        }
        dodgers.into_iter().for_each(|(target, feet)| self.tumble_away(target, who, feet));
        if picks.is_empty() { Ok(()) } else { self.apply_picks(&offer, &picks, moment, None) }
    }

    /// Gives what comes off the caster's roll.
    fn counterspell(&mut self, who: Who, caster: Who, sp: i32) -> Progress<T, i32> {
        let roster = self.roster;
        let (Some(magecraft), Some(skill)) =
            (self.named_skill(who, MAGECRAFT), roster.profile(who).spellbook.strongest())
        else {
            return Ok(0);
        };
        self.cancel(who, Stage::Countered);
        self.tell(who, || Deed::CancelsToCounter { caster });
        let identified = self.skill_roll(who, magecraft, roster.magic.counter_magecraft_tn)? >= 0;
        if identified && self.state[who].mana.points < sp {
            self.tell(who, || Deed::CannotCounter { sp });
            self.state[who].turn.stage = Stage::Undeclared;
            self.state.to_declare.push(who);
            return Ok(0);
        }
        self.state[who].turn.ap -= roster.combat.ap.counterspell;
        if !identified {
            return Ok(0);
        }
        self.state[who].mana.points -= sp;
        self.state[who].record.spell_points += i64::from(sp);
        let (tn, bonus) = (roster.magic.counter_tn + sp, self.scene().casting_bonus(who, skill, true, false));
        let rolled = self.roll(who, Why::Counterspell, bonus, Some(tn))?;
        self.tell(who, || Rolling::Counterspell { caster, roll: rolled.working(), tn, sp });
        Ok((rolled.total - tn).max(0))
    }

    fn take_effect(&mut self, who: Who, cast: &Cast, total: i32, picks: &Picks, moment: Moment) -> Progress<T> {
        let (roster, casting) = (self.roster, &*cast.casting);
        let (mut shape, mut cast) = (casting.shape, std::borrow::Cow::Borrowed(cast));
        let mut cause = Cause::of_spell(who, who, casting, moment);
        if !picks.is_empty() {
            for part in [Part::Range, Part::Duration, Part::Radius] {
                shape = casting.extended(part, increments(roster, picks, part), shape);
            }
            for pick in picks {
                let effects = &roster.boons[usize::from(pick.index)].effects;
                cause.harder_save += harder_save(effects, &Moment { points: pick.points, ..moment });
            }
            (cause.spell, cause.heal_times) = (Some(shape.duration), 1 + increments(roster, picks, Part::Power));
            if cast.is_on_caster() {
                cast.to_mut().targets.push(who);
            }
            for _ in 0..(increments(roster, picks, Part::Targets) as usize).min(MOST_TARGETS - cast.targets.len()) {
                let (reach, scene) = (Some(self.scene().reach_of(shape.range)), Scene { roster, state: self.state });
                let aim = Aim { reach, ..extra_target(who, &cast) };
                cast.to_mut()
                    .targets
                    .extend(self.decider.aim(scene, &aim)?.filter(|&target| scene.can_aim(&aim, target)));
            }
        }
        let caught = self.scene().caught(who, &cast, &shape);
        if !casting.affects_fighters() || caught.is_empty() {
            self.tell(who, || described(casting, shape));
        }
        let base = casting.damage.map(|damage| self.amount(who, Why::Hits, &damage, &moment)).transpose()?;
        for target in caught {
            self.land_spell(casting, base, Some(total), &Cause { target, ..cause })?;
        }
        casting
            .effects
            .iter()
            .filter(|effect| effect.on != Whom::Target)
            .try_for_each(|it| self.apply(std::slice::from_ref(it), &cause))
    }

    /// What a spell does to one fighter. With no `total` it hits, with nothing to spare.
    fn land_spell(
        &mut self,
        casting: &Casting,
        base: Option<i32>,
        total: Option<i32>,
        cause: &Cause<'_>,
    ) -> Progress<T> {
        let (mut cause, who, target) = (*cause, cause.by, cause.target);
        if let Some(base) = base.filter(|_| self.state[target].is_present()) {
            let blow: Blow<T::Tally> = self.scene().spell_blow(who, casting, base, target);
            let (def, total) = (blow.def.value(), total.unwrap_or(blow.def.value()));
            self.tell(who, || Rolling::SpellAttack {
                target,
                spell: casting.name.clone(),
                total,
                def: blow.def.working(),
            });
            if total < def {
                return Ok(());
            }
            let edge = self.roll_boosts(who, Edge::NONE, boosts(&casting.effects), &cause.moment)?;
            let landed = blow.land(total - def, edge);
            self.deal(who, target, &blow, edge, landed);
            cause.moment.damage = landed.damage;
        }
        if let Some(save) = casting.save.filter(|_| self.state[target].is_present()) {
            let is_stand_in = casting.save_origin == STAND_INS;
            match self.forced_save(target, save, is_stand_in, casting.effects.first(), &cause)? {
                0.. => return Ok(()),
                margin => cause.moment.missed = -margin,
            }
            if casting.effects.is_empty() {
                self.tell(target, || described(casting, casting.shape));
            }
        }
        casting
            .effects
            .iter()
            .filter(|effect| effect.on == Whom::Target)
            .try_for_each(|it| self.apply(std::slice::from_ref(it), &cause))
    }

    /// A Snag sends harm to the friend nearest the target, and help to the nearest foe.
    fn misdirect(&mut self, who: Who, cast: &Cast, moment: Moment) -> Progress<T> {
        let (casting, meant) = (&*cast.casting, cast.targets.first().copied().unwrap_or(who));
        let is_wrong = |other: Who| other != meant && self.roster.are_foes(who, other) != casting.is_hostile();
        let Some(target) = self
            .scene()
            .nearest(meant, |other| other != who && is_wrong(other) && self.scene().sees(who, other))
            .or(Some(who).filter(|&it| is_wrong(it)))
        else {
            return Ok(());
        };
        self.tell(target, || Change::CatchesStraySpell(casting.name.clone()));
        let base = casting.damage.map(|damage| self.amount(who, Why::Hits, &damage, &moment)).transpose()?;
        self.land_spell(casting, base, None, &Cause::of_spell(who, target, casting, moment))
    }
}

/// A spell whose result the GM has to tell.
fn described(casting: &Casting, shape: Shape) -> Change {
    Change::Described { source: casting.name.clone(), text: casting.text.to_string(), shape: Some(shape) }
}

/// The choice of one more target for a spell, at any distance.
fn extra_target(who: Who, cast: &Cast) -> Aim {
    let mut taken = cast.targets;
    if cast.is_on_caster() {
        taken.push(who);
    }
    Aim { who, purpose: AimFor::ExtraTarget, reach: None, at_foes: cast.casting.is_hostile(), taken, usual: None }
}
