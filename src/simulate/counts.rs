//! What a run of fights comes to, in whole numbers, so that the order in which threads add them up cannot matter.

use smallvec::SmallVec;

use crate::{
    fight::{Fighter, Presence, Roster, Scene, State, Who},
    text::Id,
};

/// The sides and fighters of some encounters in a row. The party is there once, and so is each side of one name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Cast {
    pub sides: Vec<String>,
    /// The place of the party among them.
    pub party: usize,
    pub fighters: Vec<Role>,
    scenes: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Role {
    pub name: String,
    pub side: usize,
    /// The first encounter that he is in.
    pub scene: usize,
}

/// Where one encounter's sides and fighters are in the cast.
pub(super) struct Places {
    sides: Vec<usize>,
    fighters: Vec<usize>,
    pub party: Vec<Who>,
}

impl Cast {
    pub(super) fn add(&mut self, roster: &Roster) -> Places {
        let is_first = self.scenes == 0;
        let mut sides = Vec::new();
        for (own_place, name) in roster.sides.iter().enumerate() {
            let is_party = own_place == roster.party_side();
            let namesake = self.sides.iter().position(|side| Id::new(side) == Id::new(name));
            let known = if is_party && !is_first { Some(self.party) } else { namesake };
            sides.push(known.filter(|&place| is_party || place != self.party).unwrap_or_else(|| {
                self.sides.push(if namesake.is_some() { format!("{name} {}", self.scenes + 1) } else { name.clone() });
                self.sides.len() - 1
            }));
        }
        self.party = sides[roster.party_side()];

        let mut heroes: Vec<usize> =
            (0..self.fighters.len()).filter(|&it| self.fighters[it].side == self.party).rev().collect();
        let mut fighters = Vec::new();
        for who in roster.everyone() {
            let known = if roster.opposes_party(who) { None } else { heroes.pop() };
            fighters.push(known.unwrap_or_else(|| {
                self.fighters.push(Role {
                    name: roster.name(who).into(),
                    side: sides[roster.side_of(who)],
                    scene: self.scenes,
                });
                self.fighters.len() - 1
            }));
        }
        self.scenes += 1;
        Places { sides, fighters, party: roster.everyone().filter(|&who| !roster.opposes_party(who)).collect() }
    }
}

/// Declares a struct of totals, which adds up field by field.
macro_rules! totals {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        pub(crate) struct $name {
            $($(#[$field_meta])* pub $field: u64,)+
        }

        impl std::ops::AddAssign for $name {
            fn add_assign(&mut self, more: Self) {
                $(self.$field += more.$field;)+
            }
        }
    };
}

totals!(FighterCounts { dropped, died, fled, surrendered, damage, spell_points });

totals!(
    /// For one of several encounters in a row.
    SceneCounts {
        reached,
        won,
        rounds,
        /// The runs in which one of the party is dead by the end of it, and of the rest that follows.
        deaths,
        /// What the party has as it comes in.
        hits,
        spell_points,
        remedies,
        missiles,
    }
);

impl FighterCounts {
    fn of(fighter: &Fighter) -> Self {
        let record = &fighter.record;
        Self {
            dropped: record.dropped.into(),
            died: (fighter.presence == Presence::Dead).into(),
            fled: record.fled.into(),
            surrendered: record.surrendered.into(),
            damage: record.damage as u64,
            spell_points: record.spell_points as u64,
        }
    }
}

fn is_any_dead(state: &State, party: &[Who]) -> bool {
    party.iter().any(|&who| state[who].presence == Presence::Dead)
}

impl SceneCounts {
    pub(super) fn add_arrival(&mut self, scene: Scene<'_>, party: &[Who]) {
        let count = |number: i32| u64::from(number.max(0).unsigned_abs());
        for &who in party.iter().filter(|&&who| scene.state[who].is_present()) {
            let (fighter, arsenal) = (&scene.state[who], &scene.roster.profile(who).arsenal);
            self.hits += count(fighter.hits);
            self.spell_points += count(fighter.mana.points);
            for (place, (supply, stock)) in arsenal.supplies.iter().zip(&fighter.stocks).enumerate() {
                if supply.power.is_some() && !supply.daily {
                    self.remedies += count(stock.left);
                } else if arsenal.arms.iter().any(|arm| arm.ammunition == Some(place)) {
                    self.missiles += count(stock.left);
                }
            }
        }
    }

    #[inline]
    pub(super) fn add_result(&mut self, Scene { roster, state }: Scene<'_>, party: &[Who]) {
        self.reached += 1;
        self.won += u64::from(state.winner == Some(roster.party_side()));
        self.rounds += state.round as u64;
        self.deaths += u64::from(is_any_dead(state, party));
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Counts {
    /// With encounters in a row, this and the rest count runs through them all.
    pub fights: u64,
    pub attacks: u64,
    pub wins: Vec<u64>,
    /// The fights in which one of the party died.
    pub deaths: u64,
    /// The fights that lasted each number of rounds.
    pub rounds: Vec<u64>,
    /// For each side, the fights in which it ended each tenth of its hits down; the last is all of them.
    pub losses: Vec<[u64; 11]>,
    pub fighters: Vec<FighterCounts>,
    pub scenes: Vec<SceneCounts>,
}

impl Counts {
    pub(super) fn new(cast: &Cast, scenes: usize, most_rounds: usize) -> Self {
        Self {
            fights: 0,
            attacks: 0,
            wins: vec![0; cast.sides.len()],
            deaths: 0,
            rounds: vec![0; most_rounds + 2],
            losses: vec![[0; 11]; cast.sides.len()],
            fighters: vec![FighterCounts::default(); cast.fighters.len()],
            scenes: vec![SceneCounts::default(); scenes],
        }
    }

    /// Adds one run, from how each encounter that it reached has ended.
    pub(super) fn add<'a>(&mut self, played: impl DoubleEndedIterator<Item = (Scene<'a>, &'a Places)>) {
        // For each side, the hits that it has lost and those that it had.
        let mut hits = SmallVec::<[(i64, i64); 4]>::from_elem((0, 0), self.wins.len());
        let mut rounds = 0;
        for (from_the_end, (Scene { roster, state }, places)) in played.rev().enumerate() {
            let is_last = from_the_end == 0;
            rounds += state.round as usize;
            if is_last {
                state.winner.into_iter().for_each(|side| self.wins[places.sides[side]] += 1);
                self.deaths += u64::from(is_any_dead(state, &places.party));
            }
            // The party's records have come along with it to the last.
            for who in state.everyone().filter(|&who| is_last || roster.opposes_party(who)) {
                let (fighter, full) = (&state[who], roster.profile(who).hits);
                self.fighters[places.fighters[who.index()]] += FighterCounts::of(fighter);
                self.attacks += u64::from(fighter.record.attacks);
                let (lost, had) = &mut hits[places.sides[roster.side_of(who)]];
                *lost += i64::from(full - fighter.hits.clamp(0, full));
                *had += i64::from(full);
            }
        }
        self.fights += 1;
        let longest = self.rounds.len() - 1;
        self.rounds[rounds.min(longest)] += 1;
        for (tenths, (lost, had)) in self.losses.iter_mut().zip(hits) {
            tenths[(lost * 10 / had.max(1)) as usize] += 1;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        fn add<T: Copy + std::ops::AddAssign>(own: &mut [T], more: &[T]) {
            own.iter_mut().zip(more).for_each(|(own, more)| *own += *more);
        }
        self.fights += other.fights;
        self.attacks += other.attacks;
        self.deaths += other.deaths;
        add(&mut self.wins, &other.wins);
        add(&mut self.rounds, &other.rounds);
        add(self.losses.as_flattened_mut(), other.losses.as_flattened());
        add(&mut self.fighters, &other.fighters);
        add(&mut self.scenes, &other.scenes);
    }
}
