//! Resolving a spell: counterspells, the casting roll, its Boons, and what it does to each target.

use smallvec::SmallVec;

use super::{
    Aim, AimFor, Blow, Cast, Detail, Edge, Event, EventKind, MOST_TARGETS, Offer, Picks, Resolver, Scene, Stage, Table,
    Tally, Threat, Who, Why,
    attack::explained,
    boons::increments,
    effects::Cause,
    resolver::{Step, tell},
};
use crate::{
    magic::Casting,
    rules::{Condition, Effect, Moment, Outcome, Part, Range, RollKind, Shape, Whom},
};

type Caught = SmallVec<[Who; 16]>;

impl Scene<'_> {
    /// Everyone a spell lands on: its targets and, with positions, whoever is in its radius.
    fn caught(self, who: Who, cast: &Cast, shape: &Shape) -> Caught {
        let mut caught: Caught = cast.targets.iter().copied().collect();
        let centres = cast.targets.iter().filter_map(|&target| self.state[target].at).chain(cast.at);
        for centre in centres.filter(|_| shape.radius > 0 && cast.casting.affects_fighters()) {
            let inside = |other: &Who| self.state[*other].at.is_some_and(|at| at.feet_to(centre) <= shape.radius);
            let more: Caught = self.state.present().filter(|other| inside(other) && !caught.contains(other)).collect();
            caught.extend(more);
        }
        if caught.is_empty() && cast.at.is_none() && !cast.casting.is_hostile() {
            caught.push(who);
        }
        caught
    }

    /// Whether a fighter could cancel into a counterspell.
    #[inline]
    pub fn can_counter(self, who: Who, caster: Who) -> bool {
        !self.roster.profile(who).spellbook.skills.is_empty()
            && self.roster.are_foes(who, caster)
            && self.can_cancel(who, self.roster.combat.ap.counterspell)
    }

    /// The number from which a casting's Boons are counted: the higher of its CTN and its first target's DEF.
    pub fn boon_tn(self, casting: &Casting, target: Option<Who>) -> i32 {
        let def = target.filter(|_| casting.damage.is_some()).map(|target| self.def::<i32>(target));
        def.map_or(casting.ctn.total(), |def| def.max(casting.ctn.total()))
    }
}

impl<T: Table> Resolver<'_, T> {
    pub(super) fn cast(&mut self, who: Who, cast: &Cast) -> Step<T> {
        let (roster, casting, name) = (self.roster, &*cast.casting, self.name(who));
        let fighter = &mut self.state[who];
        fighter.mana.points -= casting.sp;
        fighter.record.spell_points += i64::from(casting.sp);
        fighter.cast_today.extend(casting.per_day.map(|_| casting.id.clone()));
        if let Some(supply) = casting.scroll {
            self.use_up(who, supply);
        }
        let mut bonus: T::Tally = self.scene().casting_bonus(who, &casting.skill, casting.scroll.is_none(), cast.fast);
        for other in self.state.everyone() {
            if self.scene().can_counter(other, who)
                && self.table.counter(Scene { roster, state: self.state }, other, who)?
            {
                bonus.plain(
                    format_args!("countered by {}", self.name(other)),
                    -self.counterspell(other, who, casting.sp)?,
                );
            }
        }
        let mut dodgers: SmallVec<[(Who, i32); 2]> = SmallVec::new();
        if casting.is_hostile() {
            let unbalances = casting.effects.iter().any(Effect::unbalances);
            for target in self.scene().caught(who, cast, &casting.shape) {
                self.state[target].pressed = Some((self.state.clock, who));
                if casting.damage.is_some() && target != who {
                    let feet = self
                        .defend(&Threat { attacker: who, target, usage: None, ab: bonus.value(), unbalances }, false)?;
                    dodgers.extend(feet.filter(|&feet| feet > 0).map(|feet| (target, feet)));
                }
            }
        }

        let (ctn, first) = (casting.ctn.total(), cast.targets.first().copied());
        let boon_tn = self.scene().boon_tn(casting, first);
        let rolled = self.roll(who, Why::Casting, bonus, Some(boon_tn))?;
        self.state[who].record.attacks += u32::from(casting.damage.is_some());
        let (total, success) = (rolled.total, rolled.total >= ctn);
        let offer = self.spell_offer(who, cast, if success { (total - boon_tn).max(0) } else { total - ctn });
        self.tell(|scene| {
            let (boons, snags) = if success { (offer.points, 0) } else { (0, offer.points) };
            let (verb, left) = (if success { "casts" } else { "fails to cast" }, scene.state[who].mana.points);
            (Event::new(EventKind::Cast, who, format!("{name} {verb} {}{}.", casting.label(), offer.earnings()))
                .with(first))
            .worked(format!("{rolled}, against CTN {}; {} SP, {left} left", explained(&casting.ctn), casting.sp))
            .detailed(Detail::Cast { ctn, sp: casting.sp, total, success, boons, snags })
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

    fn spell_offer(&self, who: Who, cast: &Cast, margin: i32) -> Offer {
        let (casting, base) = (&cast.casting, cast.casting.increments);
        let heals = casting.effects.iter().flat_map(|effect| &effect.does).any(|it| matches!(it, Outcome::Heal { .. }));
        Offer {
            target: cast.targets.first().copied(),
            forces_save: casting.save.is_some() || casting.effects.iter().any(|effect| effect.save.is_some()),
            extends: [
                heals,
                casting.shape.range.feet() > 0,
                base.duration.0 > 0,
                casting.shape.radius > 0,
                base.range != Range::Caster && casting.affects_fighters(),
            ],
            ..Offer::new(self.roster, who, RollKind::Magic, margin)
        }
    }

    /// Gives what comes off the caster's roll.
    fn counterspell(&mut self, who: Who, caster: Who, sp: i32) -> Step<T, i32> {
        let (roster, name) = (self.roster, self.name(who));
        let (Some(magecraft), Some(skill)) =
            (self.named_skill(who, "magecraft"), roster.profile(who).spellbook.strongest())
        else {
            return Ok(0);
        };
        self.cancel(who, Stage::Countered);
        self.tell(|_| {
            Event::new(EventKind::Cancel, who, format!("{name} cancels to counter {}'s spell.", roster.name(caster)))
                .with(caster)
        });
        let identified = self.skill_roll(who, magecraft, roster.magic.counter_magecraft_tn)? >= 0;
        if identified && self.state[who].mana.points < sp {
            tell!(self, Lapse, who, "{name} lacks the {sp} SP to counter it, and may do something else.");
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
        let taken = (rolled.total - tn).max(0);
        self.tell(|_| {
            let text = if taken > 0 {
                format!("{name} takes {taken} off the casting.")
            } else {
                format!("{name} fails to weaken the spell.")
            };
            Event::new(EventKind::Check, who, text).with(caster).worked(format!("{rolled}, TN {tn}; {sp} SP"))
        });
        Ok(taken)
    }

    fn take_effect(&mut self, who: Who, cast: &Cast, total: i32, picks: &Picks, moment: Moment) -> Step<T> {
        let (roster, casting) = (self.roster, &*cast.casting);
        let (mut shape, mut cast) = (casting.shape, std::borrow::Cow::Borrowed(cast));
        let mut cause = self.spell_cause(who, casting, moment);
        if !picks.is_empty() {
            for part in [Part::Range, Part::Duration, Part::Radius] {
                let increment = Some(casting.increments.get(part)).filter(|&base| base > 0).unwrap_or(shape.get(part));
                shape.set(
                    part,
                    i64::from(shape.get(part)) + i64::from(increment) * i64::from(increments(roster, picks, part)),
                );
            }
            for pick in picks {
                let harder = roster.boons[usize::from(pick.index)]
                    .outcomes()
                    .filter_map(|it| if let Outcome::HarderSave(by) = it { Some(by) } else { None });
                cause.harder_save += harder.map(|by| by.fixed(&Moment { points: pick.points, ..moment })).sum::<i32>();
            }
            (cause.spell, cause.heal_times) = (Some(shape.duration), 1 + increments(roster, picks, Part::Power));
            if cast.targets.is_empty() && cast.at.is_none() && !casting.is_hostile() {
                cast.to_mut().targets.push(who);
            }
            for _ in 0..(increments(roster, picks, Part::Targets) as usize).min(MOST_TARGETS - cast.targets.len()) {
                let (reach, scene) = (Some(self.scene().reach_of(shape.range)), Scene { roster, state: self.state });
                let aim = Aim {
                    who,
                    purpose: AimFor::ExtraTarget,
                    reach,
                    at_foes: casting.is_hostile(),
                    taken: cast.targets,
                    usual: None,
                };
                cast.to_mut()
                    .targets
                    .extend(self.table.aim(scene, &aim)?.filter(|&target| scene.can_aim(&aim, target)));
            }
        }
        let caught = self.scene().caught(who, &cast, &shape);
        if !casting.affects_fighters() || caught.is_empty() {
            tell!(self, Note, who, "{}: {}{}", casting.name, casting.text, describe(&shape));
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

    fn spell_cause<'c>(&self, who: Who, casting: &'c Casting, moment: Moment) -> Cause<'c> {
        let origin = casting.ctn.terms().first().map(crate::rules::Term::origin);
        Cause {
            spell: Some(casting.shape.duration),
            origin,
            ..Cause::new(who, who, &casting.id, &casting.name, moment, "spells")
        }
    }

    /// What a spell does to one fighter. With no `total` it hits, with nothing to spare.
    fn land_spell(&mut self, casting: &Casting, base: Option<i32>, total: Option<i32>, cause: &Cause<'_>) -> Step<T> {
        let (roster, mut cause, who, target) = (self.roster, *cause, cause.by, cause.target);
        if let Some(base) = base.filter(|_| self.state[target].is_present()) {
            let blow: Blow<T::Tally> = self.scene().spell_blow(casting, base, target);
            let (def, total) = (blow.def.value(), total.unwrap_or(blow.def.value()));
            let hit = total >= def;
            self.tell(|_| {
                let text = format!("{} {} {}.", casting.name, if hit { "hits" } else { "misses" }, roster.name(target));
                (Event::new(EventKind::Attack, who, text).with(target))
                    .worked(format!("{total}, against DEF {}", explained(&blow.def)))
                    .detailed(Detail::Attack { total, def, hit, boons: 0, snags: 0 })
            });
            if !hit {
                return Ok(());
            }
            let landed = blow.land(total - def, Edge::NONE);
            self.deal(who, target, &blow, Edge::NONE, landed);
            cause.moment.damage = landed.damage;
        }
        if let Some(save) = casting.save.filter(|_| self.state[target].is_present()) {
            let bonus = self.scene().save_bonus(target, save.stat, casting.effects.first());
            match self.forced_save(target, save, bonus, &cause)? {
                0.. => return Ok(()),
                margin => cause.moment.missed = -margin,
            }
            if casting.effects.is_empty() {
                tell!(self, Note, target, "{}: {}{}", casting.name, casting.text, describe(&casting.shape));
            }
        }
        casting
            .effects
            .iter()
            .filter(|effect| effect.on == Whom::Target)
            .try_for_each(|it| self.apply(std::slice::from_ref(it), &cause))
    }

    /// A Snag sends harm to the friend nearest the target, and help to the nearest foe.
    fn misdirect(&mut self, who: Who, cast: &Cast, moment: Moment) -> Step<T> {
        let (casting, meant) = (&*cast.casting, cast.targets.first().copied().unwrap_or(who));
        let is_wrong = |other: Who| other != meant && self.roster.are_foes(who, other) != casting.is_hostile();
        let Some(target) = self
            .scene()
            .nearest(meant, |other| other != who && is_wrong(other))
            .or(Some(who).filter(|&it| is_wrong(it)))
        else {
            return Ok(());
        };
        let name = self.name(target);
        tell!(self, Note, target, "{} lands on {name} instead.", casting.name);
        let base = casting.damage.map(|damage| self.amount(who, Why::Hits, &damage, &moment)).transpose()?;
        self.land_spell(casting, base, None, &Cause { target, ..self.spell_cause(who, casting, moment) })
    }
}

/// The figures that the GM needs to tell a spell's result.
fn describe(shape: &Shape) -> String {
    let duration = (shape.duration.0 > 0).then(|| format!("lasts {}", shape.duration));
    let radius = (shape.radius > 0).then(|| format!("radius {}'", shape.radius));
    let figures: Vec<String> = [format!("range {}", shape.range)].into_iter().chain(radius).chain(duration).collect();
    format!(" ({})", figures.join(", "))
}
