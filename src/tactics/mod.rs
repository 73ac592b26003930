//! Choosing for a fighter.
//!
//! What each attack and spell is worth against each kind of foe is worked out once, from the exact odds, and kept as
//! [`Lore`]. In the round, a fighter chooses a target and takes the best of that list that will come off. Those are the
//! quick tactics. Under the order `careful`, he first plays their plan and several others out.

mod aid;
mod aim;
mod appeal;
mod approach;
mod attacking;
mod autopilot;
mod candidates;
mod careful;
mod closing;
mod declare;
mod defending;
mod footwork;
mod hindering;
mod lore;
mod matchup;
mod memory;
mod mood;
mod outlook;
mod picks;
mod quarry;
mod ranking;
mod rating;
mod recovery;
mod repertoire;
mod routine;
mod seeking;
mod sightlines;
mod sparring;
mod worth;

use self::{appeal::Appeals, lore::Lore, seeking::Lead, sightlines::Sightlines};
pub(crate) use self::{
    autopilot::{Autopilot, Witness},
    candidates::Candidate,
    careful::{COST_OF_A_ROUND, LARGEST_FIGHT_WEIGHED, Weighed},
    memory::Memory,
};
use crate::fight::{Offer, Order, Picks, Roster, Scene, Technique, Who, Why};

#[derive(Debug, Clone, Copy, Default)]
struct Mind {
    target: Option<Who>,
    /// How many have this fighter as their target.
    crowd: u16,
    /// What the declared action is worth, to weigh against cancelling it.
    worth: f64,
    /// The quicker foe on whom he last declared a blow, and how many attacks he had made by then.
    lunged_at: Option<(Who, u32)>,
    /// Only others who are hidden know that he is there.
    is_hidden: bool,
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
    appeals: Appeals,
    /// A fight is being played out in someone's head, in which nobody stops to do the same.
    is_rehearsing: bool,
    /// How many guesses at a foe's plan are under way, one inside another.
    guesses: u8,
}

impl Tactics {
    pub fn new(roster: &Roster, orders: &[Order]) -> Self {
        let lore = Lore::new(roster);
        let mut sides = vec![Vec::new(); roster.sides.len()];
        roster.everyone().for_each(|who| sides[roster.side_of(who)].push(who));
        Self {
            orders: (0..sides.len()).map(|side| orders.get(side).copied().unwrap_or_default()).collect(),
            minds: vec![Mind::default(); roster.seats.len()],
            marks: vec![None; sides.len()],
            leads: Vec::new(),
            sight: Sightlines::default(),
            is_rehearsing: false,
            guesses: 0,
            appeals: Appeals::default(),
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

    /// Takes in that a seat now has another profile.
    pub fn reseat(&mut self, roster: &Roster, who: Who) {
        self.lore.reseat(roster, who);
        self.appeals = Appeals::default();
    }

    /// The attacks that a fighter would make on a foe, the best first.
    pub fn preferred_attacks(&mut self, roster: &Roster, who: Who, foe: Who) -> Vec<Technique> {
        self.lore.matchup(roster, who, foe).usual.iter().filter_map(|choice| choice.way.technique()).collect()
    }

    /// Says of each fighter whether the GM has hidden him.
    pub fn hide(&mut self, hidden: impl Iterator<Item = bool>) {
        self.minds.iter_mut().zip(hidden).for_each(|(mind, is_hidden)| mind.is_hidden = is_hidden);
    }

    /// Those of a fighter's side, himself among them.
    #[inline]
    fn allies(&self, roster: &Roster, who: Who) -> &[Who] {
        &self.sides[roster.side_of(who)]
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
        let (habits, fresh) = self.lore.habits(scene.roster, offer.who, offer.target.unwrap_or(offer.who));
        picks::spend(habits, fresh, scene, offer)
    }
}
