//! The stand-ins that a run's result rests on: those of what the fighters really used.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    fight::{Action, Morale, Offer, Picks, Plan, Profile, Roster, Scene, Technique, Terms, Who},
    magic::Casting,
    rules::{Condition, Effect, Outcome, STAND_INS, Sum},
    tactics::Witness,
};

/// What a Talent may give that tells in any fight.
const FIGHTING_GIFTS: [&str; 6] = ["hits", "def", "save", "-combat", "weapon-attack", "weapon-damage"];

/// What one kind of fighter has been seen to use.
#[derive(Debug, Clone, Default)]
struct Kit {
    attacks: Vec<bool>,
    moves: Vec<bool>,
    supplies: Vec<bool>,
    spells: Vec<Arc<Casting>>,
}

#[derive(Debug)]
pub(super) struct Used {
    /// By profile.
    kits: Vec<Kit>,
    /// The Boons, then the Snags.
    picks: [[bool; 256]; 2],
    fate: bool,
    several_attacks: bool,
    picked_up: bool,
}

impl Used {
    pub fn new(roster: &Roster) -> Self {
        let kit = |Profile { arsenal, .. }: &Profile| Kit {
            attacks: vec![false; arsenal.attacks.len()],
            moves: vec![false; arsenal.moves.len()],
            supplies: vec![false; arsenal.supplies.len()],
            spells: Vec::new(),
        };
        let kits = roster.profiles.iter().map(kit).collect();
        Self { kits, picks: [[false; 256]; 2], fate: false, several_attacks: false, picked_up: false }
    }

    #[inline]
    fn kit(&mut self, roster: &Roster, who: Who) -> &mut Kit {
        &mut self.kits[roster.seats[who.index()].profile]
    }

    #[inline]
    fn technique(&mut self, roster: &Roster, who: Who, technique: Technique) {
        let kit = self.kit(roster, who);
        (kit.attacks[usize::from(technique.attack)], kit.moves[usize::from(technique.with)]) = (true, true);
    }
}

impl Witness for Used {
    #[inline]
    fn plan(&mut self, roster: &Roster, who: Who, plan: &Plan, terms: Terms) {
        self.several_attacks |= terms.sharing != 0;
        for action in &plan.actions {
            match action {
                Action::Strike(strike) => self.technique(roster, who, strike.technique),
                Action::BreakFree(Some(technique)) => self.technique(roster, who, *technique),
                Action::Use { supply, .. } => self.kit(roster, who).supplies[usize::from(*supply)] = true,
                Action::PickUp { .. } | Action::PickUpFocus => self.picked_up = true,
                Action::Cast(cast) => {
                    let spells = &mut self.kit(roster, who).spells;
                    if !spells.iter().any(|it| Arc::ptr_eq(it, &cast.casting)) {
                        spells.push(cast.casting.clone());
                    }
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn picks(&mut self, offer: &Offer, picks: &Picks) {
        picks.iter().for_each(|pick| self.picks[usize::from(offer.are_snags)][usize::from(pick.index)] = true);
    }

    #[inline]
    fn defence(&mut self, roster: &Roster, who: Who, technique: Technique) {
        self.technique(roster, who, technique);
    }

    fn fate(&mut self) {
        self.fate = true;
    }
}

impl Used {
    /// Each as its table and id, such as `moves.slash`. The scene is that before a fight.
    pub fn stand_ins(&self, Scene { roster, state }: Scene<'_>, has_draws: bool) -> BTreeSet<String> {
        let has_positions = state.fighters.iter().any(|fighter| fighter.at.is_some());
        let has_morale = |morale| state.fighters.iter().any(|fighter| fighter.morale == morale);
        let mut found = Found { roster, paths: BTreeSet::new() };
        let settings = [
            ("combat.death_below", true),
            ("combat.reach", has_positions),
            ("combat.draw_after", has_draws),
            ("combat.morale.normal_tn", has_morale(Morale::Normal)),
            ("combat.morale.wavering_tn", has_morale(Morale::Wavering)),
            ("combat.further_attack", self.several_attacks),
            ("combat.ap.pick_up", self.picked_up),
            ("rolls.fate_bonus", self.fate),
            ("rolls.snag_step", self.picks[1].contains(&true)),
        ];
        let stand_ins = settings.iter().filter(|(path, used)| *used && roster.origin(path) == STAND_INS);
        found.paths.extend(stand_ins.map(|(path, _)| (*path).to_owned()));
        if !roster.grounds.is_empty() {
            found.entry(&roster.origins, "conditions", Condition::HalfCover.id(), &[]);
            found.entry(&roster.origins, "conditions", Condition::FullCover.id(), &[]);
            found.paths.extend(keys(&roster.origins, "map").map(|key| format!("map.{key}")));
        }
        for ((table, boons), taken) in [("boons", &roster.boons), ("snags", &roster.snags)].into_iter().zip(&self.picks)
        {
            marked(boons, taken).for_each(|boon| found.entry(&roster.origins, table, &boon.id, &boon.effects));
        }
        roster.profiles.iter().zip(&self.kits).for_each(|(profile, kit)| found.fighter(profile, kit));
        found.paths
    }
}

fn marked<'a, T>(all: &'a [T], marks: &'a [bool]) -> impl Iterator<Item = &'a T> + Clone {
    all.iter().zip(marks).filter_map(|(it, &mark)| mark.then_some(it))
}

type Origins = std::collections::BTreeMap<String, smol_str::SmolStr>;

/// The keys under an entry whose values are stand-ins.
fn keys<'a>(origins: &'a Origins, entry: &'a str) -> impl Iterator<Item = &'a str> {
    let stand_ins = origins.iter().filter(|(_, origin)| *origin == STAND_INS);
    stand_ins.filter_map(move |(path, _)| path.strip_prefix(entry)?.strip_prefix('.'))
}

struct Found<'a> {
    roster: &'a Roster,
    paths: BTreeSet<String>,
}

impl Found<'_> {
    /// An entry, if more than its price or wording is ours, and likewise the conditions that it brings about.
    fn entry(&mut self, origins: &Origins, table: &str, id: &str, effects: &[Effect]) {
        let entry = format!("{table}.{id}");
        if keys(origins, &entry).any(|key| !["cost", "text", "name"].contains(&key)) {
            self.paths.insert(entry);
        }
        self.conditions(effects);
    }

    fn conditions(&mut self, effects: &[Effect]) {
        for outcome in effects.iter().flat_map(|effect| &effect.does) {
            if let Outcome::Condition(condition) = outcome {
                self.entry(&self.roster.origins, "conditions", condition.id(), &[]);
            }
        }
    }

    fn fighter(&mut self, profile: &Profile, kit: &Kit) {
        let (origins, arsenal) = (&profile.origins, &profile.arsenal);
        let attacks = marked(&arsenal.attacks, &kit.attacks);
        marked(&arsenal.moves, &kit.moves).for_each(|it| self.entry(origins, "moves", &it.id, &it.effects));
        attacks.clone().for_each(|attack| self.conditions(&attack.effects));
        for supply in marked(&arsenal.supplies, &kit.supplies) {
            self.entry(origins, "talents", &supply.id, supply.power.as_ref().map_or(&[], |power| &power.effects));
        }
        for casting in &kit.spells {
            let own_ctn = casting.ctn.terms().first().is_some_and(|term| term.origin() == STAND_INS);
            self.paths
                .extend((own_ctn || casting.damage_origin == STAND_INS).then(|| format!("spells.{}", casting.id)));
            self.conditions(&casting.effects);
        }
        let fighting = keys(origins, "talents").filter_map(|key| key.split_once(".gives."));
        let fighting = fighting.filter(|(_, gift)| FIGHTING_GIFTS.iter().any(|it| gift.ends_with(it)));
        self.paths.extend(fighting.map(|(id, _)| format!("talents.{id}")));
        profile.creature.iter().for_each(|id| self.entry(origins, "creatures", id, &[]));

        let is_ours = Sum::rests_on_stand_in;
        let figures = [
            ("AB", attacks.clone().any(|it| is_ours(&it.ab))),
            ("damage", attacks.clone().any(|it| is_ours(&it.damage))),
            ("casting", kit.spells.iter().any(|it| is_ours(&it.skill.bonus))),
            ("DEF", is_ours(&profile.protection.def)),
            ("AR", is_ours(&profile.protection.ar)),
        ];
        self.paths.extend(figures.iter().filter(|it| it.1).map(|(it, _)| format!("figures.{}'s {it}", profile.name)));
    }
}
