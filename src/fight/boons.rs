//! Choosing and applying Boons and Snags.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Cause, Decider, Impact, Resolver, Roster, Scene, StatusKind, Strike, Who,
    log::{Earned, Picked, Rolling},
    resolver::Progress,
};
use crate::{
    magic::Focus,
    rules::{Boon, Boost, Condition, Effect, Known, Moment, Need, Outcome, Part, Role, RollKind, Usage, Whom, Wording},
    text::{Id, count, is_default},
};

/// What a further attack lacks after a shot or a throw, unless another Boon reloads.
const SPENT_MISSILE: &str = "a weapon that is loaded and in hand";

/// Points that a roll has earned, and what is needed to say what they can buy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub who: Who,
    pub roll: RollKind,
    pub are_snags: bool,
    pub points: i32,
    /// From a head hit: they buy only what impairs the mind.
    pub head_points: i32,
    pub target: Option<Who>,
    pub strike: Option<Strike>,
    pub does_damage: bool,
    /// The hits that the attack takes off before any Boon.
    #[serde(default)]
    pub damage: i32,
    pub is_granted: bool,
    /// Of a spell: whether it forces a Save, and which of its parts can grow, in the order of [`Part::ALL`].
    pub forces_save: bool,
    pub extends: [bool; 5],
    /// A player called for the roll and set its TN, so its Boons may not reach anyone else.
    #[serde(default)]
    pub is_self_called: bool,
    /// It is a spell whose result the GM tells.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_told: bool,
}

/// One Boon or Snag, as its place in the roster's list, with the points spent on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pick {
    pub index: u8,
    pub points: i32,
}

pub(crate) type Picks = SmallVec<[Pick; 3]>;

impl Offer {
    #[inline]
    pub fn new(roster: &Roster, who: Who, roll: RollKind, margin: i32) -> Self {
        Self {
            who,
            roll,
            are_snags: margin < 0,
            points: roster.rolls.boons(margin) + roster.rolls.snags(margin),
            head_points: 0,
            target: None,
            strike: None,
            does_damage: false,
            damage: 0,
            is_granted: false,
            forces_save: false,
            extends: [false; 5],
            is_self_called: false,
            is_told: false,
        }
    }

    pub fn earned(roster: &Roster, who: Who, roll: RollKind, margin: i32) -> Option<Self> {
        Some(Self::new(roster, who, roll, margin)).filter(|offer| offer.points > 0)
    }

    pub fn noun(&self) -> &'static str {
        if self.are_snags { "Snag" } else { "Boon" }
    }

    pub fn earnings(&self) -> Earned {
        if self.are_snags {
            Earned { snags: self.points, ..Earned::default() }
        } else {
            Earned { boons: self.points, head: self.head_points, snags: 0 }
        }
    }

    /// The Boons, or the Snags, that there are to pick from.
    #[inline]
    pub fn list<'a>(&self, roster: &'a Roster) -> &'a [Boon] {
        if self.are_snags { &roster.snags } else { &roster.boons }
    }
}

impl<'a> Scene<'a> {
    /// Why a Boon or Snag does not suit the roll, if it does not.
    pub fn misfit(self, offer: &Offer, boon: &Boon) -> Option<&'static str> {
        if !boon.rolls.contains(&offer.roll) {
            return Some("another kind of roll");
        }
        let reaches_others = || boon.effects.iter().any(|effect| matches!(effect.on, Whom::Allies | Whom::Foes));
        // In a fight such a roll costs nothing, so he could go on rolling until he had them all.
        if offer.is_self_called && !offer.are_snags && (self.state.is_fighting || reaches_others()) {
            return Some("a roll that is an action, or that the GM has called for");
        }
        let (fighter, profile) = (&self.state[offer.who], self.roster.profile(offer.who));
        let technique = offer.strike.map(|strike| profile.technique(strike.technique));
        let attack = technique.map(|(attack, _)| attack);
        let holds_something = match (offer.roll, attack) {
            (RollKind::Magic, _) => profile.spellbook.school.is_some() && self.focus(offer.who) != Focus::Missing,
            (_, Some(attack)) => attack.arm.is_some() && fighter.hands.contains(&attack.arm),
            (_, None) => true,
        };
        let lacking = technique
            .and_then(|(attack, it)| boon.needs.iter().find_map(|&need| profile.arsenal.lacks(attack, it, need)));
        let is_untold = boon.needs.contains(&Need::Told) && !offer.is_told;
        lacking.or(is_untold.then(|| Need::Told.words())).or_else(|| {
            boon.outcomes().find_map(|outcome| match outcome {
                Outcome::AddBase(_)
                | Outcome::AddDamage(_)
                | Outcome::MultiplyBase(_)
                | Outcome::HalveArmor
                | Outcome::Bleed(_) => (!offer.does_damage).then_some("an attack that does damage"),
                Outcome::ExtraAttack(_) | Outcome::AttackAlly if offer.is_granted => {
                    Some("an attack that was not itself granted")
                }
                Outcome::ExtraAttack(_) if attack.is_none_or(|it| it.supply.is_some()) => {
                    Some("a weapon that is ready again")
                }
                Outcome::ExtraAttack(_) => {
                    attack.is_some_and(|it| it.usage == Usage::Ranged && it.arm.is_some()).then_some(SPENT_MISSILE)
                }
                Outcome::Disarm(_) => {
                    offer.target.is_none_or(|it| !self.can_be_disarmed(it)).then_some("a foe with a weapon in hand")
                }
                Outcome::Shuffle(_) => attack.is_some_and(|it| it.usage == Usage::Ranged).then_some("a foe in melee"),
                Outcome::BreakWeapon => (!holds_something).then_some("something in hand"),
                Outcome::HarderSave(_) => (!offer.forces_save).then_some("a spell with a Save"),
                Outcome::Extend(part) => {
                    (!offer.extends[*part as usize]).then_some("a spell that has that to increase")
                }
                _ => None,
            })
        })
    }

    /// What is known of the one who rolled, for putting a Boon or Snag in his own numbers.
    pub fn known_of(self, offer: &Offer) -> Known {
        let known = Known::of(self.bonuses(offer.who));
        let Some(strike) = &offer.strike else { return known };
        let moment = self.attack_moment(offer.who, strike, &self.blow::<i32>(offer.who, strike), 0);
        Known { base: Some(moment.base), ..known.with_skill(moment.ranks, moment.stat) }
    }

    /// What a Boon or Snag would do, in the numbers of the one who rolled.
    pub fn describe_boon(self, offer: &Offer, boon: &Boon) -> String {
        let sentences = Wording { known: self.known_of(offer), ..Wording::default() }.all(&boon.effects);
        format!("{} {}", boon.text, sentences.join(" ")).trim().to_owned()
    }

    /// Whether a Boon would change nothing, as things stand.
    fn is_idle(self, offer: &Offer, boon: &Boon) -> bool {
        let is_idle = |effect: &Effect| effect.does.iter().all(|outcome| self.changes_nothing(offer, effect, outcome));
        !offer.are_snags && !boon.effects.is_empty() && boon.effects.iter().all(is_idle)
    }

    fn changes_nothing(self, offer: &Offer, effect: &Effect, outcome: &Outcome) -> bool {
        let (who, roster) = (offer.who, self.roster);
        match outcome.role() {
            Role::Blow(Boost::Base(more) | Boost::Damage(more)) => {
                more.given(&self.known_of(offer)).as_number().is_some_and(|more| more <= 0)
            }
            Role::Blow(Boost::HalfArmor) => offer.strike.is_some_and(|strike| self.blow::<i32>(who, &strike).ar <= 0),
            Role::Fighter if effect.on == Whom::Allies => {
                self.state.present().all(|it| it == who || roster.are_foes(who, it))
            }
            Role::Fighter if effect.on == Whom::Target => offer.target.is_some_and(|target| {
                let source = Id::default();
                match self.evaluate::<i32>(
                    target,
                    outcome,
                    effect,
                    &Cause::new(who, target, &source, "", Moment::default()),
                ) {
                    Impact::Suffer(Condition::Prone) => self.state[target].totals.has(Condition::Prone),
                    impact => matches!(impact, Impact::Immune(_)),
                }
            }),
            _ => false,
        }
    }

    /// Whether the points that some picks leave could buy anything more.
    pub fn can_add_to(self, offer: &Offer, picks: &[Pick]) -> bool {
        self.affordable(offer).any(|(index, boon)| {
            let mut more = Picks::from_slice(picks);
            match more.iter_mut().find(|pick| pick.index == index) {
                Some(pick) => pick.points += 1,
                None => more.push(Pick { index, points: boon.cost }),
            }
            self.check_picks(offer, &more).is_ok()
        })
    }

    /// The Boons or Snags that an offer can afford, that suit it, and that would change something.
    pub fn affordable(self, offer: &Offer) -> impl Iterator<Item = (u8, &'a Boon)> {
        let fits = move |boon: &Boon| {
            boon.cost <= offer.points + if boon.head { offer.head_points } else { 0 }
                && self.misfit(offer, boon).is_none()
                && !self.is_idle(offer, boon)
        };
        (0..).zip(offer.list(self.roster)).filter(move |(_, boon)| fits(boon))
    }

    pub fn check_picks(self, offer: &Offer, picks: &[Pick]) -> Result<(), String> {
        let list = offer.list(self.roster);
        let chosen = || picks.iter().filter_map(|pick| list.get(usize::from(pick.index)));
        let reloads = || chosen().flat_map(Boon::outcomes).any(|it| *it == Outcome::Reload);
        let (mut spent, mut on_head) = (0_i32, 0_i32);
        for (position, pick) in picks.iter().enumerate() {
            let boon = list.get(usize::from(pick.index)).ok_or("there is no such Boon")?;
            let Boon { name, cost, .. } = boon;
            if let Some(need) = self.misfit(offer, boon).filter(|&need| need != SPENT_MISSILE || !reloads()) {
                return Err(format!("{name} is for {need}"));
            }
            let most = if boon.scales { boon.most.unwrap_or(i32::MAX) } else { *cost };
            if !(*cost..=most).contains(&pick.points) {
                return Err(format!(
                    "{name} takes {}, not {}",
                    count(if pick.points < *cost { *cost } else { most }, "point"),
                    pick.points
                ));
            }
            for earlier in picks[..position].iter().map(|earlier| &list[usize::from(earlier.index)]) {
                if earlier.id == boon.id || (boon.group.is_some() && earlier.group == boon.group) {
                    return Err(format!("{name} cannot be taken along with {}", earlier.name));
                }
            }
            spent = spent.saturating_add(pick.points);
            on_head = on_head.saturating_add(if boon.head { pick.points } else { 0 });
        }
        let extends = |part| chosen().find(|boon| boon.extends(part));
        if let Some(boon) = extends(Part::Range).filter(|_| !offer.is_told && extends(Part::Targets).is_none()) {
            return Err(format!("{} is for reaching an Extra Target, so take that too", boon.name));
        }
        let has = offer.points + on_head.min(offer.head_points);
        if spent > has {
            Err(format!("that takes {}, and the roll earned {has}", count(spent, &format!("{} Point", offer.noun()))))
        } else {
            Ok(())
        }
    }
}

impl<T: Decider> Resolver<'_, T> {
    /// Asks the one who rolled how the points are spent.
    #[inline(always)]
    pub(super) fn choose(&mut self, offer: &Offer, skill: &Id) -> Progress<T, Picks> {
        let (roster, who) = (self.roster, offer.who);
        if offer.are_snags && !self.state[who].statuses.is_empty() {
            self.state[who]
                .statuses
                .retain(|it| !matches!(&it.kind, StatusKind::Modifier { skill: Some(own), .. } if own == skill));
            self.refresh(who);
        }
        let picks = self.decider.spend(Scene { roster, state: self.state }, offer)?;
        debug_assert_eq!(self.scene().check_picks(offer, &picks), Ok(()));
        if !picks.is_empty() {
            let picked = |pick: &Pick| {
                let boon = &offer.list(roster)[usize::from(pick.index)];
                let is_stand_in = boon.effects.iter().any(|effect| effect.stand_in);
                Picked { name: boon.name.clone(), is_stand_in, points: pick.points }
            };
            let taken = if offer.are_snags { Rolling::Snags } else { Rolling::Boons };
            self.tell(who, || taken(picks.iter().map(picked).collect()));
        }
        Ok(picks)
    }

    /// Applies all of the picks but what they add to damage or to a spell. Further attacks come last.
    pub(super) fn apply_picks(
        &mut self,
        offer: &Offer,
        picks: &Picks,
        moment: Moment,
        skill: Option<&Id>,
    ) -> Progress<T> {
        let (list, who) = (offer.list(self.roster), offer.who);
        for pick in picks {
            let boon = &list[usize::from(pick.index)];

            if let Some(group) = boon.group.as_ref().filter(|_| offer.roll == RollKind::Skill) {
                self.state[who]
                    .statuses
                    .retain(|it| !matches!(&it.kind, StatusKind::Modifier { source, .. } if source == group));
                self.refresh(who);
            }
            let (source, moment) = (boon.group.as_ref().unwrap_or(&boon.id), Moment { points: pick.points, ..moment });
            let cause = Cause::new(who, offer.target.unwrap_or(who), source, &boon.name, moment);
            self.apply(
                &boon.effects,
                &Cause { skill, strike: offer.strike.as_ref(), roll: Some(offer.roll), ..cause },
            )?;
        }
        let Some(strike) = &offer.strike else { return Ok(()) };
        picks.iter().try_for_each(|pick| self.further_attacks(who, strike, &list[usize::from(pick.index)].effects))
    }
}

/// How many more of a part's increments the picks buy.
pub(super) fn increments(roster: &Roster, picks: &Picks, part: Part) -> i32 {
    let bought = |pick: &Pick| {
        let boon = &roster.boons[usize::from(pick.index)];
        boon.extends(part).then_some(pick.points / boon.cost)
    };
    picks.iter().filter_map(bought).sum()
}
