//! One fighter's ways of dealing with one kind of foe, ranked.

use std::collections::HashMap;

use super::{
    repertoire::{Repertoire, Way},
    sparring::{Rating, Sparring},
};
use crate::{
    fight::{Defence, Roster, Scene, State, Terms, Who},
    rules::Usage,
};

#[derive(Debug, Clone)]
pub(super) struct Choice {
    pub way: Way,
    pub ap: i32,
    pub on_self: bool,
    pub is_melee: bool,
    /// It is rated for a weapon that is already loaded.
    pub if_loaded: bool,
    /// The feet from which it can be used well.
    pub reach: i32,
    /// For each round that it takes.
    pub worth: f64,
    /// Its rank's measure, in the mood of the list that it is in.
    pub score: f64,
}

/// The circumstances that change which way is best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Mood {
    /// Under attack, so DEF counts.
    pub pressed: bool,
    /// The foe is already floored, off his guard, helpless or nearly done, so only damage counts.
    pub finishing: bool,
}

#[derive(Debug)]
pub(super) struct Matchup {
    /// By mood, best first.
    choices: [[Vec<Choice>; 2]; 2],
    pub basics: Vec<Choice>,
    /// Those that catch everyone in an area, and those on oneself.
    pub areas: Vec<Choice>,
    pub boosts: Vec<Choice>,
    /// With the harm that each saves, best first.
    pub defences: Vec<(Defence, f64)>,
    pub can_hurt: bool,
    /// The fighter would rather be in melee.
    pub closes: bool,
    /// The hits that a round of the fighter's takes off, and that one of the foe's blows does when it lands.
    pub turn: i32,
    pub foe_blow: i32,
}

impl Choice {
    fn new(scene: Scene<'_>, who: Who, way: &Way, rating: Rating) -> Self {
        let profile = scene.roster.profile(who);
        let (technique, on_self) = (way.technique().map(|it| profile.technique(it)), !way.is_hostile(profile));
        let reach = if on_self { i32::MAX } else { way.reach(scene, profile) };
        let is_melee = technique.is_some_and(|(attack, _)| attack.usage != Usage::Ranged);
        Self {
            way: way.clone(),
            ap: rating.terms.ap,
            on_self,
            is_melee,
            if_loaded: false,
            reach,
            worth: rating.worth,
            score: 0.0,
        }
    }
}

impl Matchup {
    #[cold]
    pub fn new(roster: &Roster, fresh: &State, repertoires: &[Repertoire], who: Who, foe: Who) -> Box<Self> {
        let mut ring = Sparring { roster, repertoires, state: fresh.clone(), who, foe };
        let (profile, ways, usual) = (roster.profile(who), ring.ways(who), ring.harm_taken(Terms::default()));
        // Effects are valued in turns, so the best damage has to be known before them.
        let rated: Vec<_> = ways.iter().filter_map(|way| Some((way, ring.rate(way, 0.0)?))).collect();
        let turn = rated.iter().fold(3.0, |most, (_, rating)| rating.damage.max(most));
        let foe_blow = ring.best_plain(foe, who).map_or(0.0, |(_, odds)| odds.mean_damage() / odds.hit().max(0.05));
        let mut matchup = Self {
            choices: Default::default(),
            basics: Vec::new(),
            areas: Vec::new(),
            boosts: Vec::new(),
            defences: ring.defences(usual),
            can_hurt: rated.iter().any(|(_, rating)| rating.damage > 0.0),
            closes: false,
            turn: turn as i32,
            foe_blow: foe_blow as i32,
        };
        let mut harms = HashMap::new();
        for (way, _) in rated {
            let Some(rating @ Rating { terms, damage, worth, when_loaded }) = ring.rate(way, turn) else { continue };
            let stance = (terms.def + terms.guard, terms.forfeits_shield);
            let safety = (usual / *harms.entry(stance).or_insert_with(|| ring.harm_taken(terms))).powf(0.9);
            let choice = Choice::new(ring.scene(), who, way, rating);
            let add = |list: &mut Vec<Choice>, score: f64| {
                list.extend((score > 0.0).then(|| Choice { score, ..choice.clone() }));
                let loaded = || Choice {
                    score: score * when_loaded,
                    worth: worth * when_loaded,
                    if_loaded: true,
                    ..choice.clone()
                };
                list.extend((score > 0.0 && when_loaded > 1.0).then(loaded));
            };
            let [[free, finishing], [pressed, pressed_finishing]] = &mut matchup.choices;
            add(free, worth);
            add(finishing, damage);
            add(pressed, worth * safety);
            add(pressed_finishing, damage * safety);
            match way {
                _ if choice.on_self => add(&mut matchup.boosts, worth),
                Way::Spell { casting, .. } if casting.shape.radius > 0 => add(&mut matchup.areas, worth),
                Way::Strikes(technique, 1) if profile.technique(*technique).1.is_basic() => {
                    add(&mut matchup.basics, damage);
                    add(&mut matchup.areas, profile.technique(*technique).0.area.map_or(0.0, |_| worth));
                }
                _ => {}
            }
        }
        let lists = matchup.choices.as_flattened_mut().iter_mut();
        for list in lists.chain([&mut matchup.basics, &mut matchup.areas, &mut matchup.boosts]) {
            list.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.ap.cmp(&b.ap)));
        }
        matchup.closes = matchup.choices[0][1].iter().find(|it| !it.if_loaded).is_some_and(|best| best.is_melee);
        Box::new(matchup)
    }

    #[inline]
    pub fn choices(&self, mood: Mood) -> &[Choice] {
        &self.choices[usize::from(mood.pressed)][usize::from(mood.finishing)]
    }
}
