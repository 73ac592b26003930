//! One fighter's ways of dealing with one kind of foe, ranked for one mood.

use rustc_hash::FxHashMap;

use super::{
    matchup::Choice,
    mood::{Mood, Prey},
    rating::Rating,
    repertoire::Way,
    sparring::{Ratings, Sparring},
};
use crate::{fight::Terms, rules::Temper};

/// So many of his best attacks are also rated with AB shifted to DEF.
const MOST_SHIFTED: usize = 4;
/// However safe it makes him, he shifts no AB that leaves an attack less than this share of its worth. Two who did
/// would be at it all day.
const LEAST_LEFT: f64 = 0.3;
/// The power to which his safety counts beside his damage, for each foe who is on him.
const DANGER_OF_A_FOE: f64 = 0.94;
/// It counts for less while there is an opening to be made the most of.
const CARE_WHEN_AHEAD: f64 = 0.8;
/// About how often a Block that has been declared stops a blow.
const CHANCE_OF_A_BLOCK: f64 = 0.5;
/// He shifts none against a foe whom he can drop for less than this share of his own hits.
const SMALL_PRICE: f64 = 0.33;

/// What has been worked out for one mood, and may do for another.
#[derive(Debug, Default)]
pub(super) struct Workings {
    /// By the way's place, what is added to the foe's DEF, and the AB that is shifted.
    ratings: FxHashMap<(usize, i32, u16), Option<Rating>>,
    /// What the foe does in a round, by the DEF that the fighter has declared and whether he has his shield.
    harms: FxHashMap<(i32, bool), f64>,
}

struct Ranking<'a, 'r> {
    ring: &'a mut Sparring<'r>,
    own: &'a Ratings,
    foes: &'a Ratings,
    mood: Mood,
    workings: &'a mut Workings,
    choices: Vec<Choice>,
}

/// His attacks and hostile spells, best first. `own` are his ratings against the foe, and `foes` the foe's against him.
#[cold]
pub(super) fn rank(
    ring: &mut Sparring<'_>,
    [own, foes]: [&Ratings; 2],
    mood: Mood,
    workings: &mut Workings,
) -> Vec<Choice> {
    ring.with_foes_def(mood.more_def(), |ring| {
        let profile = ring.roster.profile(ring.who);
        let mut ranking = Ranking { ring, own, foes, mood, workings, choices: Vec::new() };
        let mut attacks = Vec::new();
        for (place, (way, _)) in own.all.iter().enumerate() {
            // One who put a foe to sleep in order to attack him would only wake him.
            if way.is_hostile(profile)
                && !way.puts_to_sleep(profile)
                && let Some(rating) = ranking.rate(place, 0)
            {
                let score = ranking.enter(way, &rating);
                attacks.extend(way.technique().map(|_| Attack { place, rating, score }));
            }
        }
        if profile.temper == Temper::Cunning && ranking.is_in_danger() {
            ranking.enter_shifted(attacks);
        }
        Choice::sort(&mut ranking.choices);
        ranking.choices
    })
}

/// One that could be made Fighting Defensively.
struct Attack {
    place: usize,
    rating: Rating,
    score: f64,
}

impl Ranking<'_, '_> {
    fn rate(&mut self, place: usize, shift: u16) -> Option<Rating> {
        let (way, usual) = &self.own.all[place];
        if (self.mood.more_def(), shift) == (0, 0) {
            return Some(*usual);
        }
        *self.workings.ratings.entry((place, self.mood.more_def(), shift)).or_insert_with(|| self.ring.rate(way, shift))
    }

    fn is_in_danger(&mut self) -> bool {
        let [own_hits, foes_hits] =
            [self.ring.who, self.ring.foe].map(|it| f64::from(self.ring.roster.profile(it).hits));
        // Several foes strike more often, and take longer to drop.
        let foes = self.mood.pressure.foes();
        self.harm(Terms::default()) * foes * (foes * foes_hits / self.own.turn) > SMALL_PRICE * own_hits
    }

    fn harm(&mut self, terms: Terms) -> f64 {
        let stance = (terms.declared_def(&self.ring.roster.combat), terms.forfeits_shield);
        *self.workings.harms.entry(stance).or_insert_with(|| self.ring.harm_taken(self.foes, terms))
    }

    /// Gives its score. In a race to drop each other, what counts is how much he deals for each hit that he takes.
    fn enter(&mut self, way: &Way, rating: &Rating) -> f64 {
        let worth = rating.worth(self.own.turn);
        let choice = Choice::new(self.ring.scene(), self.ring.who, way, rating, worth);
        let (deals, care) = match self.mood.prey {
            Prey::Blocking if choice.is_melee => (worth * (1.0 - CHANCE_OF_A_BLOCK / f64::from(way.blows())), 1.0),
            Prey::Whole | Prey::Blocking => (worth, 1.0),
            Prey::Hindered => (rating.lasting_damage(self.own.turn), CARE_WHEN_AHEAD),
            Prey::NearlyDone => (rating.finishing(), CARE_WHEN_AHEAD),
        };
        let danger = DANGER_OF_A_FOE * self.mood.pressure.foes();
        let safety = if danger > 0.0 { self.harm(Terms::default()) / self.harm(rating.terms) } else { 1.0 };
        let score = deals * safety.powf(danger * care);
        choice.enter(&mut self.choices, score, rating.when_loaded());
        score
    }

    /// Adds the best few attacks, and the best that leaves time to stand up, with some and all of his ranks shifted.
    fn enter_shifted(&mut self, mut attacks: Vec<Attack>) {
        let (ap, profile, own) = (&self.ring.roster.combat.ap, self.ring.roster.profile(self.ring.who), self.own);
        attacks.sort_by(|one, other| other.score.total_cmp(&one.score));
        let quick = attacks.iter().skip(MOST_SHIFTED).find(|it| it.rating.terms.ap <= ap.per_round - ap.stand);
        for attack in attacks.iter().take(MOST_SHIFTED).chain(quick) {
            let (way, least) = (&own.all[attack.place].0, LEAST_LEFT * attack.rating.worth(own.turn));
            let ranks = way.technique().map_or(0, |it| profile.technique(it).0.ranks.clamp(0, 100) as u16);
            for shift in [ranks / 4, ranks / 2, ranks * 3 / 4, ranks].into_iter().filter(|&shift| shift > 1) {
                if let Some(rating) = self.rate(attack.place, shift).filter(|it| it.worth(own.turn) >= least) {
                    self.enter(way, &rating);
                }
            }
        }
    }
}
