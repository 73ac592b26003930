//! Spending one level's CP: on what gains the most for its CP until nothing does, and then on life outside fights.

use std::collections::{HashMap, HashSet};

use super::{
    Adviser, Changes, Chooser, Gauntlet, Leaning, Opposition, Reason,
    bundles::{bundle_for, style_bundles, summary},
    calling::calling,
    contest::{Contest, Entrant, FIRST_FIGHTS},
    essentials::essentials,
    gauntlet::{Gain, Version},
    life::{everyday_ranks, everyday_spell},
    ranking::is_foregone,
};
use crate::{
    character::{Character, Edit, Sheet, Sketch, Ware},
    dice::Dice,
    rules::{Kind, SPELLCASTING},
    text::{Id, list},
};

/// Each choice of a bundle gets this part of the fights that one ranking would.
const CHOICES_TO_A_RANKING: u64 = 10;
/// After a level's first bundle, only so many of the best are tried again, with any that are new.
const SHORTLIST: usize = 10;
/// When he has come to win so often, the foes are made stronger and every bundle is tried afresh.
const OUTGROWN: f64 = 0.7;
/// A gain of the kind that he leans to counts so many times.
const WEIGHT_OF_A_LEANING: f64 = 1.6;

/// One level's spending.
pub(super) struct Spender<'a, 'r> {
    adviser: &'a Adviser,
    chooser: &'a mut Chooser<'r>,
    level: usize,
    main_skill: Option<Id>,
    /// What a later level has turned out to forbid, such as a Move that is bought there.
    ruled_out: HashSet<Lead>,
}

/// What a bundle is known by from one turn to the next.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Lead {
    Ware(Ware),
    Style(Id),
}

struct Bundle {
    lead: Lead,
    sketch: Sketch,
    entrant: Entrant,
}

/// What the fights so far have shown.
struct Findings<'a> {
    gauntlet: Gauntlet<'a>,
    /// The most that each bundle might gain for its price, when it was last tried.
    promise: HashMap<Lead, f64>,
}

impl<'a, 'r> Spender<'a, 'r> {
    pub fn new(adviser: &'a Adviser, chooser: &'a mut Chooser<'r>, level: usize) -> Self {
        let main_skill = calling(&chooser.character, &adviser.rules);
        Self { adviser, chooser, level, main_skill, ruled_out: HashSet::new() }
    }

    fn now(&self) -> Sketch {
        self.chooser.character.sketch(&self.adviser.rules, self.level)
    }

    fn cp(&self) -> i32 {
        self.chooser.character.cp_to_spend(&self.adviser.rules, self.level)
    }

    fn is_a_caster(&self) -> bool {
        self.main_skill.as_ref().is_some_and(|skill| skill.split().0 == SPELLCASTING)
    }

    fn buy_main_ranks(&mut self, budget: i32, why: &str) {
        if let Some(ranks) = self.main_skill.as_ref().map(|skill| self.now().with_most_ranks(skill, budget)) {
            self.buy(&ranks, why);
        }
    }

    pub fn spend(&mut self, combat: f64) {
        let for_life = (f64::from(self.cp().max(0)) * (1.0 - combat)).round() as i32;
        let for_fights = self.cp() - for_life;
        let purchases = self.now().sheet().purchases;
        let is_untrained = purchases.iter().all(|purchase| Some(&purchase.id) != self.main_skill.as_ref());
        match self.level {
            // An untrained hero loses to anyone, so fights could not yet tell what he needs.
            1 if is_untrained => self.buy_main_ranks(for_fights, "It is his main skill, which all else builds on."),
            // Spells pay late, and a caster who went only by this level's fights would take up the staff.
            _ if self.is_a_caster() => self.buy_main_ranks(for_fights / 2, "A caster's spells all rest on it."),
            _ => {}
        }
        let fitted = Adviser { opposition: Opposition::Spread, ..self.adviser.clone() };
        self.spend_on_fights(&fitted, for_life);
        if self.adviser.is_stopped() {
            self.buy_main_ranks(
                self.cp() - for_life,
                "It is his main skill. There was no time to try the rest in fights.",
            );
        }

        if let Some(spell) = everyday_spell(&self.now(), self.cp()) {
            self.buy(&spell, "Magic is a part of his class's life.");
        }
        let mut ranks = everyday_ranks(&self.now(), self.cp()).wares;
        ranks.sort_by(|one, other| one.id.cmp(&other.id));
        for ranks in ranks.chunk_by(PartialEq::eq) {
            let sketch = ranks.iter().fold(self.now(), |sketch, rank| sketch.with_anyway(rank));
            self.buy(&sketch, "For his life outside fights.");
        }
    }

    /// Leaves `kept` CP unspent. `fitted` is for when the adviser's own foes are too weak or too strong to learn from.
    fn spend_on_fights(&mut self, fitted: &Adviser, kept: i32) {
        let mut findings: Option<Findings<'_>> = None;
        loop {
            let (now, budget) = (self.now(), self.cp() - kept);
            let has_allowance = now.shop().allowance_left() > 0;
            if (budget <= 0 || self.adviser.is_stopped()) && !has_allowance {
                return;
            }
            let known = match &mut findings {
                Some(known) => known,
                None => findings.insert(self.set_up(fitted, &now)),
            };
            let start = known.gauntlet.enter(&now.sheet());
            // The class's own Moves and a caster's first spell are taken even if no gain shows.
            let mut bundles =
                if has_allowance { self.class_moves(known, &now) } else { self.first_spells(known, &now, budget) };
            let is_allowed = |bundle: &Bundle| !self.ruled_out.contains(&bundle.lead);
            bundles.retain(is_allowed);
            let is_forced = !bundles.is_empty();
            if !is_forced {
                bundles = self.bundles(known, &now, start, budget).into_iter().filter(is_allowed).collect();
            }
            let is_worth_having = |(_, gain): &(Bundle, Gain)| is_forced || gain.mean > gain.error;
            let Some((best, gain)) = self.best(known, start, bundles).filter(is_worth_having) else { return };
            let is_by_other_foes = known.gauntlet.is_fitted() && !self.adviser.opposition.is_fitted();
            let caveat =
                if is_by_other_foes { " That is against the usual foes, as yours were too one-sided." } else { "" };
            if !self.buy(&best.sketch, &(why(gain) + caveat)) {
                self.ruled_out.insert(best.lead);
                continue;
            }
            let is_outgrown = |chance| if known.gauntlet.is_fitted() { chance > OUTGROWN } else { is_foregone(chance) };
            if known.gauntlet.chance(best.entrant.version).is_some_and(is_outgrown) {
                findings = None;
            }
        }
    }

    fn set_up<'g>(&self, fitted: &'g Adviser, now: &Sketch) -> Findings<'g>
    where
        'a: 'g,
    {
        let hero = now.sheet();
        let mut gauntlet = Gauntlet::new(self.adviser, &hero);
        gauntlet.play(&[Gauntlet::FIRST], FIRST_FIGHTS);
        if !gauntlet.is_fitted() && gauntlet.chance(Gauntlet::FIRST).is_some_and(is_foregone) {
            gauntlet = Gauntlet::new(fitted, &hero);
        }
        Findings { gauntlet, promise: HashMap::new() }
    }

    /// The Moves that the class would pay for.
    fn class_moves(&self, known: &mut Findings<'_>, now: &Sketch) -> Vec<Bundle> {
        let (shop, before) = (now.shop(), now.sheet());
        let wares = shop.class_style().map(|style| shop.moves(style)).unwrap_or_default();
        let bundles = wares.into_iter().filter_map(|offer| {
            let sketch = bundle_for(now, &before, &offer.ware, self.cp())?;
            let allowance_used = shop.allowance_left() - sketch.shop().allowance_left();
            let version = known.gauntlet.enter(&sketch.sheet());
            let entrant = Entrant { version, price: f64::from(sketch.cost + allowance_used) };
            (allowance_used > 0).then_some(Bundle { lead: Lead::Ware(offer.ware), sketch, entrant })
        });
        bundles.collect()
    }

    /// The spells that would give a caster his first to cast at a foe.
    fn first_spells(&self, known: &mut Findings<'_>, now: &Sketch, budget: i32) -> Vec<Bundle> {
        let before = now.sheet();
        let does_damage = |sheet: &Sheet| essentials(sheet).spellbook.spells.iter().any(|it| it.spell.damage.is_some());
        if !self.is_a_caster() || does_damage(&before) {
            return Vec::new();
        }
        let bundles = before.rules.spells().ids().filter_map(|id| {
            let ware = Ware::new(Kind::Spell, id);
            let sketch = bundle_for(now, &before, &ware, budget)?;
            let after = Some(sketch.sheet()).filter(does_damage)?;
            let entrant = Entrant { version: known.gauntlet.enter(&after), price: sketch.cost.max(1).into() };
            Some(Bundle { lead: Lead::Ware(ware), sketch, entrant })
        });
        bundles.collect()
    }

    /// Those that are worth playing: any that are new, and the most promising of the rest.
    fn bundles(&self, known: &mut Findings<'_>, now: &Sketch, start: Version, budget: i32) -> Vec<Bundle> {
        let (before, is_first_turn) = (now.sheet(), known.promise.is_empty());
        let mut sketches: Vec<(Lead, Sketch)> = Vec::new();
        let mut tried: Vec<(f64, Ware)> = Vec::new();
        for ware in now.shop().wares() {
            match known.promise.get(&Lead::Ware(ware.clone())) {
                Some(&promise) => tried.extend((promise > 0.0).then_some((promise, ware))),
                None => sketches.extend(bundle_for(now, &before, &ware, budget).map(|it| (Lead::Ware(ware), it))),
            }
        }
        tried.sort_by(|one, other| other.0.total_cmp(&one.0));
        let again = tried.into_iter().filter_map(|(_, ware)| Some((bundle_for(now, &before, &ware, budget)?, ware)));
        sketches.extend(again.take(SHORTLIST).map(|(sketch, ware)| (Lead::Ware(ware), sketch)));
        if is_first_turn && !self.is_a_caster() {
            let bundles = style_bundles(&mut known.gauntlet, now, budget);
            sketches.extend(bundles.into_iter().map(|(style, sketch)| (Lead::Style(style), sketch)));
        }

        let mut bundles = Vec::new();
        for (lead, sketch) in sketches {
            let after = sketch.sheet();
            let version = known.gauntlet.enter(&after);
            if version == start {
                // A rank that does nothing now may do much once he has a spell or a Move for it.
                let may_yet_tell = matches!(&lead, Lead::Ware(ware) if ware.kind == Kind::Skill);
                known.promise.extend((!may_yet_tell).then_some((lead, 0.0)));
                continue;
            }
            if self.is_a_caster() && is_for_arms(&before, &after) {
                known.promise.insert(lead, 0.0);
                continue;
            }
            let changes = Changes::between(&before, &after, &sketch.wares);
            let is_leaned_to = match self.chooser.leaning {
                Leaning::Sturdy => changes.protects,
                Leaning::Deadly => changes.harms,
                Leaning::Balanced | Leaning::Skilled => false,
            };
            let price = f64::from(sketch.cost.max(1)) / if is_leaned_to { WEIGHT_OF_A_LEANING } else { 1.0 };
            bundles.push(Bundle { lead, sketch, entrant: Entrant { version, price } });
        }
        bundles
    }

    /// The bundle that gains the most for its price, with a standard error taken off for luck.
    fn best(&self, known: &mut Findings<'_>, start: Version, bundles: Vec<Bundle>) -> Option<(Bundle, Gain)> {
        let entrants: Vec<Entrant> = bundles.iter().map(|bundle| bundle.entrant).collect();
        let contest = Contest { start, places: 1, fights: self.adviser.fights / CHOICES_TO_A_RANKING };
        let gains = contest.run(&mut known.gauntlet, &entrants);
        for (bundle, gain) in bundles.iter().zip(&gains) {
            known.promise.insert(bundle.lead.clone(), (gain.mean + gain.error) / bundle.entrant.price);
        }
        let worth = |(bundle, gain): &(Bundle, Gain)| (gain.mean - gain.error) / bundle.entrant.price;
        bundles.into_iter().zip(gains).max_by(|one, other| worth(one).total_cmp(&worth(other)))
    }

    /// Writes a sketch's purchases into the file. Says whether it did: a later level may rule them out.
    fn buy(&mut self, sketch: &Sketch, why: &str) -> bool {
        let (rules, level) = (&self.adviser.rules, self.level);
        let buy_one = |character: Character, ware: &Ware| character.edit(rules, &Edit::Buy(level, ware.clone()));
        let bought = sketch.wares.iter().try_fold(self.chooser.character.clone(), buy_one);
        let Some(bought) = bought.ok().filter(|_| !sketch.wares.is_empty()) else { return false };

        // A Talent may bring a choice with it, and is not bought if he could not make that choice.
        let mut chooser = Chooser::new(rules, &bought, self.chooser.leaning, Dice::seeded(self.adviser.seed));
        if sketch.wares.iter().any(|ware| ware.kind == Kind::Talent) {
            let open = |character: &Character| character.sheet(rules).open_choices.len();
            if chooser.choose_all().is_err() || open(&chooser.character) > open(&self.chooser.character) {
                return false;
            }
        }

        let after = sketch.sheet();
        let changes = Changes::between(&self.now().sheet(), &after, &sketch.wares).to_string();
        let what = list(summary(&after, &sketch.wares), "and");
        self.chooser.reasons.push(Reason { level, what, cost: sketch.cost, why: why.into(), changes });
        self.chooser.reasons.extend(chooser.reasons);
        self.chooser.character = chooser.character;
        true
    }
}

/// Whether a purchase is of use with weapons or fists. One that gives hits too is for anyone.
fn is_for_arms(before: &Sheet, after: &Sheet) -> bool {
    before.arsenal != after.arsenal && before.hits == after.hits
}

fn why(gain: Gain) -> String {
    // The fights that picked the winner flatter him a little, so the figure is a round one.
    let wins = (gain.mean * 100.0).max(1.0);
    match () {
        () if gain.fights == 0 => "There was no time to try it in fights.".into(),
        () if gain.is_clear() => format!("It wins about {wins:.0} more fights in 100, which was the best buy."),
        () => "It did best of what was left, though by too little to be sure of.".into(),
    }
}
