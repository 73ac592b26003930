//! Spending fights where they can change the answer: on the purchases that might be among the best.

use super::gauntlet::{Gain, Gauntlet, Version};

/// Every purchase gets so many, which sorts out the few that matter much.
pub(super) const FIRST_FIGHTS: u64 = 128;
/// A gain that is known to within so much needs no more fights.
const FINE_ENOUGH: f64 = 0.004;

/// A version of the hero, and what it takes to become him.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entrant {
    pub version: Version,
    /// Gains are compared for each unit of this.
    pub price: f64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Contest {
    /// What gains are measured from.
    pub start: Version,
    /// How many of the best have to be found.
    pub places: usize,
    /// About how many may be played after the first ones.
    pub fights: u64,
}

impl Contest {
    /// Gives each entrant's gain. At each turn, those who are still in doubt have their fights doubled.
    pub fn run(self, gauntlet: &mut Gauntlet<'_>, entrants: &[Entrant]) -> Vec<Gain> {
        let mut playing: Vec<Version> = entrants.iter().map(|entrant| entrant.version).collect();
        let (mut fights_each, mut fights_left) = (FIRST_FIGHTS, self.fights);
        loop {
            playing.insert(0, self.start);
            gauntlet.play(&playing, fights_each);
            let gains: Vec<Gain> = entrants.iter().map(|entrant| gauntlet.gain(self.start, entrant.version)).collect();

            // The start has to keep up with them, and takes its fights first.
            fights_left = fights_left.saturating_sub(fights_each);
            fights_each *= 2;
            playing.clear();
            for place in self.in_doubt(entrants, &gains) {
                let (version, needed) = (entrants[place].version, fights_each.saturating_sub(gains[place].fights));
                if needed <= fights_left && !playing.contains(&version) {
                    fights_left -= needed;
                    playing.push(version);
                }
            }
            if playing.is_empty() {
                return gains;
            }
        }
    }

    /// The places of those whom more fights could move in or out of the best, the most promising first.
    fn in_doubt(self, entrants: &[Entrant], gains: &[Gain]) -> Vec<usize> {
        let at_best = |place: usize| gains[place].high() / entrants[place].price;
        let likely = |place: usize| (gains[place].mean + gains[place].error) / entrants[place].price;
        let mut at_worst: Vec<f64> = gains.iter().zip(entrants).map(|(gain, it)| gain.low() / it.price).collect();
        at_worst.sort_by(|one, other| other.total_cmp(one));
        let bar = at_worst.get(self.places - 1).map_or(0.0, |low| low.max(0.0));

        let mut contenders: Vec<usize> = (0..entrants.len()).filter(|&place| at_best(place) > bar).collect();
        let has_winner = self.places == 1 && matches!(contenders[..], [only] if gains[only].is_clear());
        contenders.retain(|&place| !has_winner && gains[place].margin() > FINE_ENOUGH);
        contenders.sort_by(|&one, &other| likely(other).total_cmp(&likely(one)));
        contenders
    }
}
