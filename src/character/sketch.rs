//! Purchases that are tried out without being written into a file, which would be too slow for thousands of them.

use super::{Character, MAGECRAFT, Problem, Sheet, Shop, Ware, build::Build, ledger::Ledger, problem::Rule};
use crate::{
    rules::{Kind, Rules},
    text::Located,
};

/// More than any purchase needs ranks for.
const MOST_RANKS_FOR_ONE: usize = 20;

/// A character at one level, with some more purchases at that level.
#[derive(Debug, Clone)]
pub(crate) struct Sketch {
    rules: Rules,
    ledger: Ledger,
    level: usize,
    /// In an order in which they can be bought.
    pub wares: Vec<Ware>,
    /// In CP, after any class allowance.
    pub cost: i32,
    /// One of the prices is a stand-in.
    pub price_stands_in: bool,
}

impl Character {
    pub(crate) fn sketch(&self, rules: &Rules, level: usize) -> Sketch {
        let mut ledger = self.ledger.clone();
        ledger.levels.resize_with(self.level(), Located::default);
        let level = level.clamp(1, self.level());
        Sketch { rules: rules.clone(), ledger, level, wares: Vec::new(), cost: 0, price_stands_in: false }
    }

    /// His highest level, and any at which he has bought nothing.
    pub(crate) fn levels_unspent(&self, rules: &Rules) -> Vec<usize> {
        let purchases = Build::to_level(rules, &self.ledger, self.level()).purchases;
        let is_empty = |level: usize| purchases.iter().all(|purchase| purchase.level != level);
        (1..=self.level()).filter(|&level| level == self.level() || is_empty(level)).collect()
    }

    /// The CP that he can spend at a level and leave no later one short.
    pub(crate) fn cp_to_spend(&self, rules: &Rules, level: usize) -> i32 {
        let last = if rules.book().character.cp_carry_over { self.level() } else { level };
        let left_at = |level| {
            let build = Build::to_level(rules, &self.ledger, level);
            build.earned.total() - build.spent().total()
        };
        (level..=last).map(left_at).min().unwrap_or(0)
    }
}

impl Sketch {
    pub fn shop(&self) -> Shop<'_> {
        Shop(Build::to_level(&self.rules, &self.ledger, self.level))
    }

    /// He is unhurt on it.
    pub fn sheet(&self) -> Sheet {
        Sheet::derive(self.shop().0, false)
    }

    /// With one more purchase, unless that breaks a rule.
    pub fn with(&self, ware: &Ware) -> Result<Self, Box<Problem>> {
        match self.shop().0.try_buying(ware) {
            (_, Some(problem)) => Err(problem.into()),
            (price, None) => Ok(self.with_at(ware, price)),
        }
    }

    /// With one more purchase, whatever rule that breaks.
    pub fn with_anyway(&self, ware: &Ware) -> Self {
        self.with_at(ware, self.shop().0.try_buying(ware).0)
    }

    /// With one more purchase, and first any ranks that it needs.
    pub fn with_ranks_for(&self, ware: &Ware) -> Option<Self> {
        let mut sketch = self.clone();
        for _ in 0..MOST_RANKS_FOR_ONE {
            let problem = match sketch.with(ware) {
                Ok(bought) => return Some(bought),
                Err(problem) => problem,
            };
            let needed = match problem.rule {
                Rule::MoveSlots => Ware::rank(&problem.subject),
                Rule::StyleRanks => Ware::rank(&sketch.shop().prerequisite_of(&problem.subject)?),
                Rule::SpellsKnown => Ware::rank(MAGECRAFT),
                _ => return None,
            };
            if needed == *ware {
                return None;
            }
            sketch = sketch.with_ranks_for(&needed)?;
        }
        None
    }

    /// With as many ranks in a skill as this level allows, while all his new purchases cost no more than `budget`.
    pub fn with_most_ranks(&self, skill: &str, budget: i32) -> Self {
        let rank = Ware::rank(skill);
        let one_more = |sketch: &Self| sketch.with_ranks_for(&rank).filter(|more| more.cost <= budget);
        let sketches = std::iter::successors(one_more(self), one_more).take(MOST_RANKS_FOR_ONE);
        sketches.last().unwrap_or_else(|| self.clone())
    }

    fn with_at(&self, ware: &Ware, (price, price_stands_in): (i32, bool)) -> Self {
        let mut sketch = self.clone();
        let level = &mut sketch.ledger.levels[self.level - 1].value;
        let typed = Located { line: 0, value: ware.id.clone() };
        match ware.kind {
            Kind::Skill => {
                let ranks = &mut level.ranks.entry(ware.id.clone()).or_default().value;
                *ranks = ranks.saturating_add(1);
            }
            Kind::Move => level.moves.entry(ware.skill.clone()).or_default().value.push(typed),
            Kind::Spell => level.spells.push(typed),
            Kind::Base => level.bases.push(typed),
            _ => level.talents.push(typed),
        }
        sketch.wares.push(ware.clone());
        sketch.cost += price;
        sketch.price_stands_in |= price_stands_in;
        sketch
    }
}
