//! Two fresh fighters set against each other, to try out what each can do to the other.

use super::{
    defending::Parry,
    rating::{BOON_TURNS, Rating},
    repertoire::Way,
};
use crate::{
    fight::{Defence, Plan, Roster, Scene, State, Status, StatusKind, Strike, Terms, Threat, Who},
    odds::Odds,
    rules::{Aspect, Condition, Outcome, Purpose, Whom},
};

/// A boost is reckoned to tell for no more rounds than this.
const LONGEST_FIGHT: f64 = 6.0;
/// And it goes on telling against the next foe.
const OUTLASTS_THE_FOE: f64 = 1.5;

/// One fighter's ways against another, leaving out any that are never legal.
#[derive(Debug)]
pub(super) struct Ratings {
    pub all: Vec<(Way, Rating)>,
    /// What a round of his is worth. Effects are valued in turns, so it comes of damage alone.
    pub turn: f64,
}

impl Ratings {
    pub fn best(&self) -> Option<&Way> {
        let lasting = self.all.iter().filter(|(_, rating)| rating.hits > 0.0);
        lasting.max_by(|one, other| one.1.worth(self.turn).total_cmp(&other.1.worth(self.turn))).map(|(way, _)| way)
    }
}

pub(super) struct Sparring<'a> {
    pub roster: &'a Roster,
    pub state: State,
    pub who: Who,
    pub foe: Who,
}

impl Sparring<'_> {
    pub fn scene(&self) -> Scene<'_> {
        Scene { roster: self.roster, state: &self.state }
    }

    /// None if the way is never legal, with so much AB shifted to DEF.
    pub fn rate(&mut self, way: &Way, shift: u16) -> Option<Rating> {
        let Self { roster, who, foe, .. } = *self;
        let mut plan = Plan { defensive: shift, ..Plan::default() };
        way.add_to(&mut plan, if way.is_hostile(roster.profile(who)) { foe } else { who });
        plan.strikes().take(1).for_each(|strike| self.state.equip(roster, who, strike));
        self.state[who].turn.terms = self.scene().check(who, &plan).ok()?;
        let rating = Rating::of(self.scene(), who, foe, way, &plan);
        self.state[who].turn.terms = Terms::default();
        Some(rating)
    }

    pub fn rate_all(&mut self, ways: &[Way]) -> Ratings {
        let all: Vec<_> = ways.iter().filter_map(|way| Some((way.clone(), self.rate(way, 0)?))).collect();
        Ratings { turn: all.iter().fold(3.0, |most, (_, rating)| rating.damage(0.0).max(most)), all }
    }

    /// What a round of his best way is worth, as things stand. Never quite 0, so that it can divide.
    fn round_of(&mut self, ratings: &Ratings) -> f64 {
        ratings.best().and_then(|way| self.rate(way, 0)).map_or(0.0, |it| it.worth(ratings.turn).max(0.0)) + 0.5
    }

    /// What the foe does in a round to a fighter who has declared on these terms.
    pub fn harm_taken(&mut self, foes_ratings: &Ratings, terms: Terms) -> f64 {
        self.state[self.who].turn.terms = terms;
        (self.who, self.foe) = (self.foe, self.who);
        let harm = self.round_of(foes_ratings);
        (self.who, self.foe) = (self.foe, self.who);
        self.state[self.who].turn.terms = Terms::default();
        harm
    }

    /// What `work` gives while someone has some statuses.
    fn with<T>(&mut self, who: Who, statuses: Vec<Status>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.state[who].statuses = statuses;
        self.state[who].refresh(self.roster, 0);
        let result = work(self);
        self.state[who].statuses.clear();
        self.state[who].refresh(self.roster, 0);
        result
    }

    /// The same, while the foe is on the ground.
    pub fn with_foe_prone<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let prone = Status::new(StatusKind::Condition { condition: Condition::Prone, by: None }, 0, None);
        self.with(self.foe, vec![prone], work)
    }

    /// The same, with something added to his DEF.
    pub fn with_foes_def<T>(&mut self, more: i32, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with(self.foe, vec![Status::new(modifier(Aspect::Def, more), 0, None)], work)
    }

    /// What a spell or power on oneself is worth over the rest of the fight, in turns.
    pub fn turns_gained(&mut self, way: &Way, own: &Ratings, foes: &Ratings) -> f64 {
        let Self { roster, who, foe, .. } = *self;
        let (moment, chance) = way.prospect(self.scene(), who);
        let on_him = way.effects(roster.profile(who)).iter().filter(|it| matches!(it.on, Whom::Target | Whom::Actor));
        let kinds = on_him.flat_map(|effect| &effect.does).filter_map(|outcome| match *outcome {
            Outcome::Condition(condition) => Some(StatusKind::Condition { condition, by: None }),
            Outcome::Modifier { to, by } => Some(modifier(to, by.mean(&moment) as i32)),
            _ => None,
        });
        let statuses: Vec<_> = kinds.map(|kind| Status::new(kind, 0, None)).collect();
        if statuses.is_empty() {
            return 0.0;
        }
        let exchange = |ring: &mut Self| (ring.round_of(own), ring.harm_taken(foes, Terms::default()));
        let ((dealt_with, taken_with), (dealt, taken)) = (self.with(who, statuses, exchange), exchange(self));
        let rounds = (f64::from(self.state[foe].hits) / dealt).min(f64::from(self.state[who].hits) / taken);
        chance
            * (rounds.min(LONGEST_FIGHT) * OUTLASTS_THE_FOE - 0.5).max(0.0)
            * (1.0 - taken_with / taken * dealt / dealt_with)
    }

    /// Against the foe's best attack, which does so much `harm` in a round. The best is first.
    pub fn parries(&mut self, foes: &Ratings, harm: f64, turn: f64) -> Vec<Parry> {
        let Self { roster, who, foe, .. } = *self;
        let (profile, blow) = (roster.profile(who), foes.best().and_then(Way::technique));
        let ab = blow.map_or(0, |technique| self.scene().blow::<i32>(foe, &Strike::new(technique, who)).ab);
        let usage = blow.map(|technique| roster.profile(foe).technique(technique).0.usage);
        let threat = Threat { attacker: foe, target: who, usage, ab, unbalances: false };
        let mut parries = Vec::new();
        for technique in profile.techniques().filter(|&it| profile.technique(it).1.purpose.is_defence()) {
            let (defence, it) = (Defence { technique, toward: None }, profile.technique(technique).1);
            let harm_left =
                self.harm_taken(foes, Terms { def: it.def, forfeits_shield: it.with_shield, ..Terms::default() });
            let scene = self.scene();
            let blocks = it.purpose == Purpose::Block && scene.answers(it, &threat).is_ok();
            let needs = blocks.then(|| scene.block_tn(&threat) - ab - scene.block_bonus::<i32>(&threat, defence));
            let counter = it.counters.then(|| Odds::roughly_of_strike(scene, who, &Strike::new(technique, foe)));
            let counter = counter.map_or(0.0, |odds| odds.mean_damage() + odds.mean_boons * BOON_TURNS * turn);
            parries.push(Parry { defence, needs, harm, harm_left, counter });
        }
        parries.retain(|parry| parry.worth(ab) > 0.0);
        parries.sort_by(|one, other| other.worth(ab).total_cmp(&one.worth(ab)));
        parries
    }
}

fn modifier(to: Aspect, by: i32) -> StatusKind {
    let (label, source, origin) = Default::default();
    StatusKind::Modifier { to, by, label, source, origin, magical: true, skill: None, next_roll_only: false }
}
