//! What changes during a fight.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Battlefield, Defence, Full, MOST_FIGHTERS, Morale, Plan, Point, Profile, Roster, Status, Technique, Terms, Unseen,
    Who, ailments::LazyAilments, grip::Grip, hands::DroppedFocus, morale::Shock, status::Totals,
};
use crate::{
    character::Attack,
    magic::{Focus, Mana},
    rules::{Limit, Move},
    text::is_default,
};

/// Declares a stored struct whose fields are left out when they are at their defaults, to keep each step small.
macro_rules! stored {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $kind:ty),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub(crate) struct $name {
            $($(#[$field_meta])* #[serde(skip_serializing_if = "is_default")] pub $field: $kind,)+
        }

        // A derived `clone_from` would free and allocate each list again, for every fight of a simulation.
        impl Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}
pub(super) use stored;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Presence {
    #[default]
    Here,
    Dead,
    Left,
    /// He has got away from the fight.
    Fled,
}

/// How far a fighter's round has got.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stage {
    /// Also how everyone stands outside a fight.
    #[default]
    Undeclared,
    Declared,
    /// The action was cancelled into a counterspell, and may be again.
    Countered,
    Resolved,
}

stored!(Turn {
    stage: Stage,
    /// This round's initiative, with its modifiers or as held.
    ip: i32,
    is_holding: bool,
    ap: i32,
    /// Boxed, so that declaring swaps a pointer and copies nothing.
    plan: Box<Plan>,
    terms: Terms,
    /// A Block, Dodge or Resist that waits for an attack.
    defence: Option<Defence>,
    /// Its roll has been made.
    defence_used: bool,
    /// From a Dancing Dodge's roll.
    tumbled: i32,
    attacks_made: u8,
    /// He has made this round's Save against choking.
    has_gasped: bool,
});

impl Turn {
    /// Clears it in place, since a new one would allocate.
    #[inline(always)]
    pub fn begin(&mut self, initiative: i32, round_ap: i32) {
        let Self { stage, ip, is_holding, ap, plan, terms, defence, defence_used, tumbled, attacks_made, has_gasped } =
            self;
        plan.clear();
        (*stage, *ip, *ap, *terms) = (Stage::Undeclared, initiative, round_ap, Terms::default());
        (*defence, *tumbled, *attacks_made) = (None, 0, 0);
        (*is_holding, *defence_used, *has_gasped) = (false, false, false);
    }
}

stored!(
    /// What is left of one of a fighter's supplies.
    Stock {
        left: i32,
        ready_at: i32,
        /// The missiles in it, for a weapon that is loaded.
        loaded: i32,
    }
);

stored!(Record {
    damage: i64,
    spell_points: i64,
    attacks: u32,
    dropped: bool,
    fled: bool,
    surrendered: bool,
    gave_up_last_fight: bool,
});

stored!(Fighter {
    presence: Presence,
    hits: i32,
    bleeding: i32,
    mana: Mana,
    fate: i32,
    focus: Focus,
    at: Option<Point>,
    /// Rolled once for the fight.
    ip: Option<i32>,
    turn: Turn,
    /// An action that is still being paid for.
    carried: Option<Box<Plan>>,
    /// The penalty from a whole round of running, owed by the first round after stopping.
    winded: i32,
    /// The weapon in the main hand and in the off hand.
    hands: [Option<u8>; 2],
    stocks: SmallVec<[Stock; 4]>,
    /// Weapons on the ground.
    dropped: Vec<(u8, Option<Point>)>,
    dropped_focus: Option<DroppedFocus>,
    statuses: Vec<Status>,
    grips: Vec<Grip>,
    holds: Option<Who>,
    /// A Choke Hold's penalty, and how much of it goes each round once released.
    choke: i32,
    easing: i32,
    /// The tick in which he last stopped counting for his side.
    fell_at: i32,
    /// Has traded blows in this fight, so there is no room for a run-up.
    engaged: bool,
    /// The last tick in which someone attacked this fighter, and who.
    pressed: Option<(i32, Who)>,
    morale: Morale,
    /// Which shocks he has made his Save for in this fight.
    has_faced: [bool; Shock::ALL.len()],
    record: Record,
    #[serde(flatten)]
    ailments: LazyAilments,
    #[serde(skip)]
    totals: Totals,
});

impl Fighter {
    pub fn new(profile: &Profile, at: Option<Point>, clock: i32) -> Self {
        let arsenal = &profile.arsenal;
        let mut fighter = Self {
            fate: profile.fate_points,
            at,
            stocks: arsenal.supplies.iter().map(|supply| Stock { left: supply.count, ..Stock::default() }).collect(),
            ..Self::default()
        };
        fighter.take_on(profile, &profile.current, clock);
        let full = profile.current.full_hits(profile.unhurt());
        fighter.hits = profile.current.hits.map_or(full, |hits| hits.min(full));
        for arm in arsenal.arms.iter().filter(|arm| arm.launcher.is_some()) {
            let has_missile = arm.ammunition.is_none_or(|index| fighter.stocks[index].left > 0);
            fighter.stocks[arm.supply].loaded = has_missile.into();
        }
        // He starts with his first weapon in hand, and with its partner if he has learned to pair it.
        let usable = |it: &&Attack| arsenal.arm_of(it).is_some_and(|arm| fighter.stocks[arm.supply].left > 0);
        let first = arsenal.attacks.iter().find(usable);
        let paired =
            arsenal.attacks.iter().find(|it| it.combo.is_some() && it.arm == first.and_then(|first| first.arm));
        if let Some(attack) = paired.or(first) {
            fighter.hands = profile.grip_for(attack);
        }
        fighter
    }

    #[inline]
    pub fn is_present(&self) -> bool {
        self.presence == Presence::Here
    }

    /// Whether he still counts for his side.
    #[inline]
    pub fn is_standing(&self) -> bool {
        !self.totals.lacks(Limit::Fight)
    }

    #[inline]
    pub fn can_act(&self) -> bool {
        !self.totals.lacks(Limit::Action) && !self.totals.lacks(Limit::Nerve)
    }
}

impl Profile {
    /// What the hands must hold for an attack.
    #[inline]
    pub fn grip_for(&self, attack: &Attack) -> [Option<u8>; 2] {
        let partner = attack.combo.and_then(|combo| self.arsenal.attacks.get(usize::from(combo.partner))?.arm);
        if attack.is_second_weapon() { [partner, attack.arm] } else { [attack.arm, partner] }
    }

    /// Only for a technique that a legal plan or a listing gave.
    #[inline]
    pub fn technique(&self, technique: Technique) -> (&Attack, &Move) {
        (&self.arsenal.attacks[usize::from(technique.attack)], &self.arsenal.moves[usize::from(technique.with)])
    }

    pub fn techniques(&self) -> impl Iterator<Item = Technique> + Clone {
        let of = |(index, attack): (usize, &'_ Attack)| {
            attack.moves.clone().into_iter().map(move |with| Technique { attack: index as u8, with })
        };
        self.arsenal.attacks.iter().enumerate().flat_map(of)
    }

    /// An attack's plain Move.
    pub fn plain(&self, attack: u8) -> Technique {
        Technique { attack, with: self.arsenal.attacks[usize::from(attack)].moves[0] }
    }
}

stored!(State {
    fighters: Vec<Fighter>,
    is_fighting: bool,
    /// Of this fight, or of the one just ended.
    round: i32,
    /// Game time, in rounds.
    clock: i32,
    /// The side left standing by the last fight.
    winner: Option<usize>,
    /// Everyone with an initiative, highest first.
    order: Vec<Who>,
    /// Those still to come in each part of the round. The next one is the last.
    to_roll: Vec<Who>,
    to_declare: Vec<Who>,
    to_resolve: Vec<Who>,
    to_follow_up: Vec<Who>,
    /// The step now being taken may have ended the fight.
    someone_fell: bool,
    /// The step now being taken has hurt someone who may lose heart.
    someone_is_shaken: bool,
    /// The order of joining is taken in reverse, so that a simulation's ties favour no side.
    last_joins_first: bool,
    map: Option<Battlefield>,
    /// Only a table keeps this up.
    unseen: Unseen,
});

impl State {
    pub fn everyone(&self) -> impl DoubleEndedIterator<Item = Who> + Clone + use<> {
        (0..self.fighters.len() as u16).map(Who)
    }

    /// A copy of all but the fighters.
    pub fn without_fighters(&self) -> Self {
        Self {
            fighters: Vec::new(),
            order: self.order.clone(),
            to_roll: self.to_roll.clone(),
            to_declare: self.to_declare.clone(),
            to_resolve: self.to_resolve.clone(),
            to_follow_up: self.to_follow_up.clone(),
            map: self.map.clone(),
            unseen: self.unseen.clone(),
            ..*self
        }
    }

    /// Takes out the conditions, modifiers and stat damage that the players have not been told of.
    pub fn forget_secrets(&mut self, roster: &Roster) {
        for fighter in &mut self.fighters {
            fighter.statuses.retain(|status| !status.secret);
            if let Some(ailments) = fighter.ailments.if_any_mut() {
                for (lost, secret) in ailments.drained.iter_mut().zip(std::mem::take(&mut ailments.secretly_drained)) {
                    *lost -= secret;
                }
            }
            fighter.refresh(roster, self.clock);
        }
    }

    pub fn has_secrets(&self) -> bool {
        let has_secret =
            |it: &Fighter| it.ailments.secretly_drained != [0; 8] || it.statuses.iter().any(|status| status.secret);
        self.fighters.iter().any(has_secret)
    }

    /// Refuses if so many more would be too many for one fight.
    pub fn check_room_for(&self, newcomers: usize) -> Result<(), Full> {
        if self.present().count() + newcomers > MOST_FIGHTERS { Err(Full::Fighters) } else { Ok(()) }
    }

    /// Everyone who is neither dead nor gone.
    pub fn present(&self) -> impl Iterator<Item = Who> + Clone {
        self.everyone().filter(|&who| self[who].is_present())
    }

    /// Adds the fighter of the next seat, as yet with no position.
    pub fn admit(&mut self, roster: &Roster) -> Who {
        let who = Who(self.fighters.len() as u16);
        let mut fighter = Fighter::new(roster.profile(who), None, self.clock);
        if fighter.hits < roster.combat.death_below {
            fighter.presence = Presence::Dead;
        }
        fighter.refresh(roster, self.clock);
        self.fighters.push(fighter);
        if self.is_fighting {
            self.to_roll.insert(0, who);
        }
        who
    }
}

impl Index<Who> for State {
    type Output = Fighter;

    #[inline]
    fn index(&self, who: Who) -> &Fighter {
        &self.fighters[who.index()]
    }
}

impl IndexMut<Who> for State {
    #[inline]
    fn index_mut(&mut self, who: Who) -> &mut Fighter {
        &mut self.fighters[who.index()]
    }
}

/// A fight as it stands, to read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub roster: &'a Roster,
    pub state: &'a State,
}

impl Scene<'_> {
    /// The nearest to `from` among those who are standing; with no positions, the first.
    pub fn nearest(self, from: Who, among: impl Fn(Who) -> bool) -> Option<Who> {
        let standing = self.state.everyone().filter(|&who| self.state[who].is_standing() && among(who));
        standing.min_by_key(|&who| self.distance(from, who))
    }

    /// Whether his side has not lost him: he is standing, or is only out cold and will soon wake.
    #[inline]
    pub fn is_in_the_fight(self, who: Who) -> bool {
        let fighter = &self.state[who];
        fighter.is_standing() || (fighter.hits > 0 && fighter.is_present() && self.will_wake(who))
    }

    /// Those on the board who are out of the fight for good, but for any of the party who may yet be saved.
    pub fn fallen(self) -> impl Iterator<Item = Who> {
        let is_on_the_board = move |who: Who| self.state[who].presence != Presence::Left;
        let is_companion = move |who: Who| self.state[who].is_present() && !self.roster.opposes_party(who);
        let has_fallen = move |who: Who| !self.is_in_the_fight(who) && !self.roster.is_hero(who) && !is_companion(who);
        self.state.everyone().filter(move |&who| is_on_the_board(who) && has_fallen(who))
    }

    #[cold]
    fn will_wake(self, who: Who) -> bool {
        let ends_soon = |until: i32| self.rounds_left(who, until) <= self.roster.combat.wakes_within.into();
        self.statuses_taking(who, Limit::Fight).all(|status| status.until.is_some_and(ends_soon))
    }

    /// How many of his turns there are up to a tick of the clock. This round's counts if he has yet to act in it.
    pub fn rounds_left(self, who: Who, until: i32) -> i32 {
        let has_acted = self.state.is_fighting && self.state[who].turn.stage == Stage::Resolved;
        until - self.state.clock + i32::from(!has_acted)
    }

    /// Whether Called Shots have made a limb useless.
    #[inline]
    pub fn is_maimed(self, who: Who, limb: super::Location) -> bool {
        let damage = self.state[who].ailments.if_any().map_or(0, |ailments| ailments.wounds[limb as usize].damage);
        damage > 0 && damage > self.roster.profile(who).values[crate::rules::Stat::Con as usize]
    }

    /// Feet for one AP at a pace. A sprint goes at least as far as a run.
    #[inline]
    pub fn speed(self, who: Who, pace: super::Pace) -> i32 {
        let walk = self.roster.profile(who).movement / if self.is_maimed(who, super::Location::Leg) { 2 } else { 1 };
        if pace == super::Pace::Walk { walk } else { (walk * i32::from(self.roster.combat.run_multiple)).min(10_000) }
    }
}
