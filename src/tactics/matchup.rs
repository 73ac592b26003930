//! What one kind of fighter can do about another.

use super::{
    defending::Parry,
    mood::Mood,
    ranking::{Workings, rank},
    rating::Rating,
    repertoire::Way,
    sparring::{Ratings, Sparring},
};
use crate::{
    fight::{Scene, Terms, Who},
    rules::{Temper, Usage},
};

#[derive(Debug, Clone)]
pub(super) struct Choice {
    pub way: Way,
    /// The AB that is shifted to DEF.
    pub shift: u16,
    pub ap: i32,
    pub on_self: bool,
    pub is_melee: bool,
    /// It flies any distance, at a penalty.
    pub is_missile: bool,
    /// It is rated for a weapon that is already loaded.
    pub if_loaded: bool,
    /// The feet from which it can be used well.
    pub reach: i32,
    /// For each round that it takes.
    pub worth: f64,
    /// Its rank's measure, in the mood of the list that it is in.
    pub score: f64,
}

/// A spell or power that costs the foe his turns.
#[derive(Debug)]
pub(super) struct Hindrance {
    pub choice: Choice,
    /// How many, on average.
    pub turns: f64,
    /// Its damage, less what its Spell Points are worth.
    pub besides: f64,
    pub ends_when_hurt: bool,
    /// The chance that it wins the fight, if he is the last foe.
    pub knocks_out: f64,
}

#[derive(Debug, Default)]
pub(super) struct Matchup {
    /// His attacks and hostile spells when nothing is out of the ordinary. Every list has the best first.
    pub usual: Vec<Choice>,
    pub basics: Vec<Choice>,
    /// Those that catch everyone in an area, and those on oneself.
    pub areas: Vec<Choice>,
    pub boosts: Vec<Choice>,
    /// Those of his defences that are of some use against the foe's best attack.
    pub parries: Vec<Parry>,
    /// Most turns first.
    pub hindrances: Vec<Hindrance>,
    /// What his best way is worth in a round, and the feet from which it can be used.
    pub worth: f64,
    pub reach: i32,
    /// What a round of his takes off the foe, who may have no defence; and what one of the foe's takes off him.
    pub damage: f64,
    pub damage_when_open: f64,
    pub threat: f64,
    pub can_hurt: bool,
    /// The fighter would rather be in melee.
    pub closes: bool,
    /// What one of the foe's blows does when it lands.
    pub foe_blow: i32,
}

impl Choice {
    pub fn new(scene: Scene<'_>, who: Who, way: &Way, rating: &Rating, worth: f64) -> Self {
        let profile = scene.roster.profile(who);
        let (technique, on_self) = (way.technique().map(|it| profile.technique(it)), !way.is_hostile(profile));
        let is_melee = technique.is_some_and(|(attack, _)| attack.usage != Usage::Ranged);
        Self {
            way: way.clone(),
            shift: rating.terms.shifted as u16,
            ap: rating.terms.ap,
            on_self,
            is_melee,
            is_missile: technique.is_some_and(|(attack, _)| !is_melee && attack.area.is_none()),
            if_loaded: false,
            reach: if on_self { i32::MAX } else { way.reach(scene, profile) },
            worth,
            score: 0.0,
        }
    }

    /// It does its own running.
    pub fn is_a_charge(&self) -> bool {
        self.is_melee && self.reach == i32::MAX
    }

    /// Adds it to a list, and again as it is with the weapon loaded, if that makes it better.
    pub fn enter(&self, list: &mut Vec<Self>, score: f64, when_loaded: f64) {
        if score > 0.0 {
            list.push(Self { score, ..self.clone() });
        }
        if score > 0.0 && when_loaded > 1.0 {
            list.push(Self {
                score: score * when_loaded,
                worth: self.worth * when_loaded,
                if_loaded: true,
                ..self.clone()
            });
        }
    }

    pub fn sort(list: &mut [Self]) {
        list.sort_by(|one, other| other.score.total_cmp(&one.score).then(one.ap.cmp(&other.ap)));
    }
}

impl Matchup {
    /// `own` are the fighter's ratings against the foe, and `foes` the foe's against him.
    #[cold]
    pub fn new(ring: &mut Sparring<'_>, own: &Ratings, foes: &Ratings) -> Self {
        let usual = rank(ring, [own, foes], Mood::default(), &mut Workings::default());
        let attacks = usual.iter().filter(|it| !it.if_loaded && !it.is_a_charge());
        let (worth, closes) = attacks.clone().next().map_or((0.0, false), |best| (best.worth, best.is_melee));
        // A caster whose best spell is a touch has others for a distance.
        let reach = attacks.filter(|it| it.is_melee == closes).map(|it| it.reach).max().unwrap_or(0);
        let damage = own.all.iter().fold(0.5, |most, (_, rating)| rating.damage(0.0).max(most));
        let when_prone = own.best().and_then(|way| ring.with_foe_prone(|ring| ring.rate(way, 0)));
        let threat = ring.harm_taken(foes, Terms::default());
        let profile = ring.roster.profile(ring.who);
        let is_heedless = matches!(profile.temper, Temper::Mindless | Temper::Brute);
        let mut matchup = Self {
            worth,
            reach,
            closes,
            damage,
            damage_when_open: when_prone.map_or(damage, |it| it.damage(0.0).max(damage)),
            threat,
            can_hurt: own.all.iter().any(|(_, rating)| rating.hits > 0.0),
            foe_blow: foes.turn as i32,
            parries: if is_heedless { Vec::new() } else { ring.parries(foes, threat, own.turn) },
            usual,
            ..Self::default()
        };
        for (way, rating) in &own.all {
            let rating =
                if way.is_hostile(profile) { *rating } else { rating.gaining(ring.turns_gained(way, own, foes)) };
            matchup.sort_in(ring.scene(), ring.who, way, &rating, own.turn);
        }
        [&mut matchup.basics, &mut matchup.areas, &mut matchup.boosts].into_iter().for_each(|list| Choice::sort(list));
        matchup.hindrances.sort_by(|one, other| other.turns.total_cmp(&one.turns));
        matchup
    }

    /// Puts a way in each of the special lists that it belongs in.
    fn sort_in(&mut self, scene: Scene<'_>, who: Who, way: &Way, rating: &Rating, turn: f64) {
        let (profile, choice) = (scene.roster.profile(who), Choice::new(scene, who, way, rating, rating.worth(turn)));
        if choice.on_self {
            return choice.enter(&mut self.boosts, choice.worth, 1.0);
        }
        if way.technique().is_none() && rating.turns > 0.0 {
            self.hindrances.push(Hindrance {
                choice: choice.clone(),
                turns: rating.turns,
                besides: rating.hits - rating.price,
                ends_when_hurt: way.puts_to_sleep(profile),
                knocks_out: rating.knocks_out,
            });
        }
        match way {
            Way::Spell { casting, .. } if casting.shape.radius > 0 => choice.enter(&mut self.areas, choice.worth, 1.0),
            Way::Strikes(technique, 1) if profile.technique(*technique).1.is_basic() => {
                choice.enter(&mut self.basics, rating.damage(turn), rating.when_loaded());
                if profile.technique(*technique).0.area.is_some() {
                    choice.enter(&mut self.areas, choice.worth, 1.0);
                }
            }
            _ => {}
        }
    }

    /// What the best attack that so many Spell Points will pay for is worth.
    #[inline]
    pub fn worth_with(&self, spell_points: i32) -> f64 {
        self.usual.iter().find(|it| !it.if_loaded && it.way.sp() <= spell_points).map_or(0.0, |it| it.worth)
    }
}
