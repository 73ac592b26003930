//! Choosing for a fighter.
//!
//! What each attack and spell is worth against each kind of foe is worked out once, from the exact odds, and kept in a
//! [`Matchup`]. In the round, a fighter keeps his target and takes the best of that list that is legal.

mod declare;
mod matchup;
mod picks;
mod worth;

use std::sync::Arc;

use self::matchup::Matchup;
use crate::{
    fight::{Aim, AimFor, Defence, Offer, Order, Picks, Roster, Scene, State, Threat, Who, Why},
    magic::Casting,
};

#[derive(Debug, Clone, Copy, Default)]
struct Mind {
    target: Option<Who>,
    /// How many have this fighter as their target.
    crowd: u8,
    /// What the declared action is worth, to weigh against cancelling it.
    worth: f64,
}

#[derive(Debug)]
pub(crate) struct Tactics {
    orders: Vec<Order>,
    /// Everyone as they were before the fight. Whatever is kept is worked out from this and never from the live
    /// state, so that a simulation's result cannot depend on which fights a thread has seen.
    fresh: State,
    /// By attacker's profile, then target's.
    matchups: Vec<Option<Box<Matchup>>>,
    heals: Vec<Vec<(Arc<Casting>, f64)>>,
    sides: Vec<Vec<Who>>,
    minds: Vec<Mind>,
    /// Each side's common target, under an order to focus fire.
    marks: Vec<Option<Who>>,
}

impl Tactics {
    pub fn new(roster: &Roster, orders: &[Order]) -> Self {
        let mut fresh = State::default();
        let mut sides = vec![Vec::new(); roster.sides.len()];
        for seat in &roster.seats {
            let who = fresh.admit(roster, None);
            let (fighter, profile) = (&mut fresh[who], roster.profile(who));
            (fighter.hits, fighter.mana.points, fighter.presence) =
                (profile.hits, profile.spell_points, Default::default());
            fighter.refresh(roster, 0);
            sides[seat.side].push(who);
        }
        Self {
            orders: (0..sides.len()).map(|side| orders.get(side).copied().unwrap_or_default()).collect(),
            matchups: std::iter::repeat_with(|| None).take(roster.profiles.len().pow(2)).collect(),
            heals: fresh.everyone().map(|who| worth::heals(Scene { roster, state: &fresh }, who)).collect(),
            minds: vec![Mind::default(); roster.seats.len()],
            marks: vec![None; sides.len()],
            fresh,
            sides,
        }
    }

    /// Forgets the last fight's targets.
    pub fn reset(&mut self) {
        self.minds.fill(Mind::default());
        self.marks.fill(None);
    }

    #[inline]
    fn is_basic(&self, roster: &Roster, who: Who) -> bool {
        self.orders[roster.side_of(who)] == Order::BasicOnly
    }

    #[inline]
    fn slot(roster: &Roster, who: Who, target: Who) -> usize {
        roster.seats[who.index()].profile * roster.profiles.len() + roster.seats[target.index()].profile
    }

    #[inline]
    fn matchup(&mut self, roster: &Roster, who: Who, target: Who) -> &mut Matchup {
        self.matchups[Self::slot(roster, who, target)]
            .get_or_insert_with(|| Matchup::new(roster, &self.fresh, who, target))
    }

    /// The foe to go for: the one already chosen while he stands, or else the best by the side's order.
    #[inline]
    fn target(&mut self, scene: Scene<'_>, who: Who) -> Option<Who> {
        let (side, held) = (scene.roster.side_of(who), self.minds[who.index()].target);
        let stands = |target: &Who| scene.state[*target].is_standing();
        let kept = if self.orders[side] == Order::FocusFire { self.marks[side] } else { held };
        // With positions, one who is far off is dropped for whoever has come closer.
        let is_near = |target: &Who| {
            self.orders[side] == Order::FocusFire || scene.distance(who, *target).is_none_or(|feet| feet <= 10)
        };
        let target = match kept.filter(stands).filter(is_near) {
            Some(target) if Some(target) == held => return held,
            Some(target) if self.matchup(scene.roster, who, target).can_hurt => Some(target),
            _ => self.choose(scene, who, |_| true),
        };
        self.marks[side] = self.marks[side].filter(stands).or(target);
        self.lock_on(who, target);
        target
    }

    fn lock_on(&mut self, who: Who, target: Option<Who>) {
        if let Some(old) = std::mem::replace(&mut self.minds[who.index()].target, target) {
            self.minds[old.index()].crowd -= 1;
        }
        target.into_iter().for_each(|new| self.minds[new.index()].crowd += 1);
    }

    fn choose(&mut self, scene: Scene<'_>, who: Who, allowed: impl Fn(Who) -> bool) -> Option<Who> {
        let (roster, side, held) = (scene.roster, scene.roster.side_of(who), self.minds[who.index()].target);
        let mut best: Option<(u64, Who)> = None;
        for other_side in (0..self.sides.len()).filter(|&other| other != side) {
            for index in 0..self.sides[other_side].len() {
                let foe = self.sides[other_side][index];
                if !scene.state[foe].is_standing() || !allowed(foe) {
                    continue;
                }
                let crowd = self.minds[foe.index()].crowd - u8::from(held == Some(foe));
                let (steps, hits) = (
                    scene.distance(who, foe).map_or(0, |feet| (feet + 4) / 10).min(0xffff) as u64,
                    scene.state[foe].hits as u64,
                );
                let key = match self.orders[side] {
                    Order::FocusFire => hits << 16 | steps,
                    Order::SpreadOut => u64::from(crowd) << 48 | steps << 24 | hits,
                    Order::Usual | Order::BasicOnly => steps << 40 | u64::from(crowd / 2) << 24 | hits,
                };
                if best.is_none_or(|(least, _)| key < least) {
                    let key = key | u64::from(!self.matchup(roster, who, foe).can_hurt) << 63;
                    best = best.filter(|&(least, _)| least <= key).or(Some((key, foe)));
                }
            }
        }
        best.map(|(_, foe)| foe)
    }

    /// A Fate Point goes on a roll that it turns from failure to success.
    #[inline]
    pub fn fate(scene: Scene<'_>, why: Why, total: i32, tn: i32) -> bool {
        total < tn && total + scene.roster.rolls.fate_bonus >= tn && why != Why::Skill
    }

    /// Cancels into a defence when the harm that it saves is worth more than the declared action.
    #[inline]
    pub fn react(&mut self, scene: Scene<'_>, threat: &Threat) -> Option<Defence> {
        let who = threat.target;
        if self.is_basic(scene.roster, who) {
            return None;
        }
        let worth = self.minds[who.index()].worth;
        let defences = self.matchup(scene.roster, who, threat.attacker).defences.iter();
        defences
            .take_while(|(_, saves)| *saves > worth)
            .map(|(defence, _)| *defence)
            .find(|&it| scene.check_reaction(threat, it).is_ok())
    }

    /// Counters when the caster's best spell is worth well more than one's own action, and one's skill is up to it.
    pub fn counter(&mut self, scene: Scene<'_>, who: Who, caster: Who) -> bool {
        let skill = |it: Who| scene.roster.profile(it).spellbook.strongest().map_or(0, |skill| skill.bonus.total());
        let able = !self.is_basic(scene.roster, who)
            && scene.state[who].mana.points >= 4
            && skill(who) >= scene.roster.magic.counter_tn - 6;
        able && self.minds[caster.index()].worth > 3.0 * self.minds[who.index()].worth
    }

    pub fn aim(&mut self, scene: Scene<'_>, aim: &Aim) -> Option<Who> {
        if !aim.at_foes {
            let lost = |who: Who| scene.roster.profile(who).hits - scene.state[who].hits;
            return scene.state.everyone().filter(|&it| scene.can_aim(aim, it)).max_by_key(|&it| lost(it));
        }
        let side = scene.roster.side_of(aim.who);
        let mark = self.marks[side].filter(|_| self.orders[side] == Order::FocusFire);
        let usual = aim.usual.into_iter().chain(mark).find(|&it| scene.can_aim(aim, it));
        let target = usual.or_else(|| self.choose(scene, aim.who, |foe| scene.can_aim(aim, foe)));
        if aim.purpose == AimFor::Replacement {
            self.lock_on(aim.who, target);
            self.marks[side] = mark.filter(|&it| scene.state[it].is_standing()).or(target);
        }
        target
    }

    #[inline]
    pub fn spend(&mut self, scene: Scene<'_>, offer: &Offer) -> Picks {
        let (Some(target), Some(strike), 0) = (offer.target, offer.strike, offer.head_points) else {
            return picks::best(scene, offer);
        };
        let matchup = self.matchups[Self::slot(scene.roster, offer.who, target)]
            .get_or_insert_with(|| Matchup::new(scene.roster, &self.fresh, offer.who, target));
        let key = (strike.technique, offer.points, offer.are_snags, offer.is_granted);
        let index = matchup.picks.iter().position(|(kept, _)| *kept == key).unwrap_or_else(|| {
            let (mut state, strike) = (self.fresh.clone(), crate::fight::Strike::new(strike.technique, target));
            state.equip(scene.roster, offer.who, &strike);
            matchup.picks.push((
                key,
                picks::best(Scene { roster: scene.roster, state: &state }, &Offer { strike: Some(strike), ..*offer }),
            ));
            matchup.picks.len() - 1
        });
        let kept = &matchup.picks[index].1;
        let fits =
            kept.iter().all(|pick| scene.misfit(offer, &offer.table(scene.roster)[usize::from(pick.index)]).is_none());
        if fits { kept.clone() } else { picks::best(scene, offer) }
    }
}
