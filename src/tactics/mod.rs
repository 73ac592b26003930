//! Choosing for a fighter.
//!
//! What each attack and spell is worth against each kind of foe is worked out once, from the exact odds, and kept as
//! [`Lore`]. In the round, a fighter keeps his target and takes the best of that list that is legal.

mod aim;
mod approach;
mod closing;
mod declare;
mod matchup;
mod memory;
mod picks;
mod repertoire;
mod routine;
mod seeking;
mod sightlines;
mod sparring;
mod worth;

pub(crate) use self::memory::Memory;
use self::{
    matchup::Matchup,
    picks::Habit,
    repertoire::Repertoire,
    routine::{Memo, Routine},
    seeking::Lead,
    sightlines::Sightlines,
};
use crate::fight::{Defence, Fighter, Offer, Order, Picks, Roster, Scene, State, Threat, Who, Why};

#[derive(Debug, Clone, Copy, Default)]
struct Mind {
    target: Option<Who>,
    /// How many have this fighter as their target.
    crowd: u16,
    /// What the declared action is worth, to weigh against cancelling it.
    worth: f64,
    /// Only others who are hidden know that he is there.
    is_hidden: bool,
}

/// What is worked out once. It comes from the fighters as they were before the fight and never from the live state,
/// so that a simulation's result cannot depend on which fights a thread has seen.
#[derive(Debug)]
struct Lore {
    fresh: State,
    /// By profile.
    repertoires: Vec<Repertoire>,
    /// By the fighter's profile, then the other's. A row is empty until it is needed, as a table may have had many.
    pairs: Vec<Vec<Pair>>,
}

/// What one kind of fighter knows about another.
#[derive(Debug, Default)]
struct Pair {
    matchup: Option<Box<Matchup>>,
    habit: Memo<Habit>,
    routine: Memo<Routine>,
}

impl Pair {
    #[inline(always)]
    fn among<'a>(pairs: &'a mut [Vec<Self>], roster: &Roster, who: Who, other: Who) -> &'a mut Self {
        let row = &mut pairs[roster.seats[who.index()].profile];
        if row.is_empty() {
            row.resize_with(roster.profiles.len(), Self::default);
        }
        &mut row[roster.seats[other.index()].profile]
    }
}

impl Lore {
    fn new(roster: &Roster) -> Self {
        let mut fresh = State::default();
        let mut repertoires = vec![None; roster.profiles.len()];
        for seat in &roster.seats {
            let who = fresh.admit(roster);
            fresh[who] = Fighter::unhurt(roster, who);
            repertoires[seat.profile].get_or_insert_with(|| Repertoire::new(Scene { roster, state: &fresh }, who));
        }
        Self {
            fresh,
            repertoires: repertoires.into_iter().map(Option::unwrap_or_default).collect(),
            pairs: roster.profiles.iter().map(|_| Vec::new()).collect(),
        }
    }

    #[inline(always)]
    fn recall(&mut self, roster: &Roster, who: Who, foe: Who) -> (&Matchup, &Repertoire, &mut Memo<Routine>) {
        let Pair { matchup, routine, .. } = Pair::among(&mut self.pairs, roster, who, foe);
        let matchup = matchup.get_or_insert_with(|| Matchup::new(roster, &self.fresh, &self.repertoires, who, foe));
        (matchup, &self.repertoires[roster.seats[who.index()].profile], routine)
    }

    #[inline(always)]
    fn matchup(&mut self, roster: &Roster, who: Who, foe: Who) -> &Matchup {
        self.recall(roster, who, foe).0
    }
}

#[derive(Debug)]
pub(crate) struct Tactics {
    orders: Vec<Order>,
    lore: Lore,
    sides: Vec<Vec<Who>>,
    minds: Vec<Mind>,
    /// Each side's common target, under an order to focus fire.
    marks: Vec<Option<Who>>,
    /// Where each side believes each fighter to be. It is empty unless the fight is on a map.
    leads: Vec<Option<Lead>>,
    sight: Sightlines,
}

impl Tactics {
    pub fn new(roster: &Roster, orders: &[Order]) -> Self {
        let lore = Lore::new(roster);
        let mut sides = vec![Vec::new(); roster.sides.len()];
        lore.fresh.everyone().for_each(|who| sides[roster.side_of(who)].push(who));
        Self {
            orders: (0..sides.len()).map(|side| orders.get(side).copied().unwrap_or_default()).collect(),
            minds: vec![Mind::default(); roster.seats.len()],
            marks: vec![None; sides.len()],
            leads: Vec::new(),
            sight: Sightlines::default(),
            lore,
            sides,
        }
    }

    /// Forgets the last fight's targets.
    pub fn reset(&mut self) {
        self.minds.fill(Mind::default());
        self.marks.fill(None);
        self.leads.clear();
    }

    /// Says of each fighter whether the GM has hidden him.
    pub fn hide(&mut self, hidden: impl Iterator<Item = bool>) {
        self.minds.iter_mut().zip(hidden).for_each(|(mind, is_hidden)| mind.is_hidden = is_hidden);
    }

    #[inline]
    fn is_basic(&self, roster: &Roster, who: Who) -> bool {
        self.orders[roster.side_of(who)] == Order::BasicOnly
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
        let matchup = self.lore.matchup(scene.roster, who, threat.attacker);
        let friends =
            || self.sides[scene.roster.side_of(who)].iter().filter(|&&it| it != who && scene.state[it].can_act());
        // One blow from falling, with a friend at the attacker's throat, it pays to play for time.
        let is_desperate = scene.state[who].hits <= matchup.foe_blow
            && friends().any(|it| self.minds[it.index()].target == Some(threat.attacker));
        let worth = self.minds[who.index()].worth * if is_desperate { 0.3 } else { 1.0 };
        // Alone, a defence that does not strike back only puts the end off.
        let gains =
            |it: &Defence| scene.roster.profile(who).technique(it.technique).1.counters || friends().next().is_some();
        let better = matchup.defences.iter().take_while(|(_, saves)| *saves > worth);
        better.map(|(defence, _)| *defence).find(|it| gains(it) && scene.check_reaction(threat, *it).is_ok())
    }

    /// Counters when the caster's spell is worth well more than one's own action, and one's skill is up to it.
    pub fn counter(&mut self, scene: Scene<'_>, who: Who, caster: Who) -> bool {
        let skill = |it: Who| scene.roster.profile(it).spellbook.strongest().map_or(0, |skill| skill.bonus.total());
        let able = !self.is_basic(scene.roster, who)
            && scene.state[who].mana.points >= 4
            && skill(who) >= scene.roster.magic.counter_tn - 6;
        able && self.minds[caster.index()].worth > 3.0 * self.minds[who.index()].worth
    }

    #[inline]
    pub fn spend(&mut self, scene: Scene<'_>, offer: &Offer) -> Picks {
        let pair = Pair::among(&mut self.lore.pairs, scene.roster, offer.who, offer.target.unwrap_or(offer.who));
        picks::spend(&mut pair.habit, &mut self.lore.fresh, scene, offer)
    }
}
