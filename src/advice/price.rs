//! Whether a Move, spell or Talent costs about what others do that give as much.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Adviser, Market,
    market::{Comparison, Worth},
};
use crate::{
    fight::Refused,
    rules::{Kind, Rules},
    text::{Id, did_you_mean, keywords, list},
};

const PRICED: [Kind; 3] = [Kind::Move, Kind::Spell, Kind::Talent];
/// An entry may give so many times what the best of the others does for each CP. One of them has to be the best.
const LEEWAY: f64 = 1.5;
/// The best rate is never taken to be under this strength for each CP, which is 2.5 wins in 100 even fights. Without
/// it, any use at all would seem priceless beside entries that tactics never use.
const LEAST_RATE: f64 = 0.1;
/// A price is far off when it is under the fair range, or over it, by this factor.
const FAR: i32 = 2;

keywords! {
    /// How a price stands to the fair ones.
    #[non_exhaustive]
    pub enum Verdict {
        /// It gives much more than others of its price.
        Cheap = "cheap",
        /// Its price is in the range.
        Fair = "fair",
        /// Others that give no more cost less.
        Dear = "dear",
    }
}

/// What another entry gives the same hero.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Peer {
    pub id: Id,
    pub name: String,
    /// In CP, as he would pay.
    pub cost: i32,
    pub gain: f64,
}

/// The judgement of one entry's price. It serialises as `novus price --json` prints it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Appraisal {
    pub(crate) id: Id,
    pub(crate) kind: Kind,
    pub(crate) name: String,
    /// In CP, before any discount.
    pub(crate) cost: i32,
    /// The least and the most CP that would be fair.
    pub(crate) fair: (i32, i32),
    pub(crate) verdict: Verdict,
    /// The price is off by a factor of two or more.
    pub(crate) far_off: bool,
    /// The plain hero who gets the most from it. Null for an entry that no fight shows, which is called fair.
    pub(crate) best_for: Option<String>,
    /// The change in his chance of winning.
    pub(crate) gain: f64,
    /// Half the width of that figure's 95% interval.
    pub(crate) margin: f64,
    /// What the built-in entries of its kind give him, the most first.
    pub(crate) peers: Vec<Peer>,
    /// Some of those are stand-ins.
    pub(crate) stand_in: bool,
}

impl Appraisal {
    /// In CP, before any discount.
    pub fn cost(&self) -> i32 {
        self.cost
    }

    /// The CP that would be fair.
    pub fn fair(&self) -> RangeInclusive<i32> {
        self.fair.0..=self.fair.1
    }

    /// How its price stands to that range.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }
}

impl Adviser {
    /// Judges the price of a Move, spell or Talent, by its id or name. `spell:NAME` and the like say which is meant.
    ///
    /// # Errors
    /// There is no such entry, or several, or it cannot be bought.
    pub fn price(&self, entry: &str) -> Result<Appraisal, Refused> {
        let (kind, id) = find(&self.rules, entry)?;
        Market::new(self).appraise(kind, &id)
    }
}

fn find(rules: &Rules, typed: &str) -> Result<(Kind, Id), String> {
    let said = typed.split_once(':').and_then(|(kind, name)| Some((kind.parse::<Kind>().ok()?, name)));
    let name = said.map_or(typed, |(_, name)| name);
    let named = |kind| match kind {
        Kind::Move => rules.book().moves.named(name).map(|it| it.id.clone()),
        Kind::Spell => rules.spells().named(name).map(|it| it.id.clone()),
        _ => rules.book().talents.named(name).map(|it| it.id.clone()),
    };
    let kinds = PRICED.into_iter().filter(|&kind| said.is_none_or(|(said, _)| said == kind));
    let mut found: Vec<(Kind, Id)> = kinds.filter_map(|kind| Some((kind, named(kind)?))).collect();
    if found.len() > 1 {
        let meant = found.iter().map(|(kind, id)| format!("`{kind}:{id}`"));
        return Err(format!("`{typed}` could be {}", list(meant, "or")));
    }
    let known = || PRICED.into_iter().flat_map(|kind| rules.book().ids(kind));
    found.pop().ok_or_else(|| format!("there is no Move, spell or Talent `{name}`{}", did_you_mean(name, known())))
}

/// Its name and its price, if CP can buy it.
fn listing(rules: &Rules, kind: Kind, id: &str) -> Option<(String, i32)> {
    match kind {
        Kind::Move => {
            rules.book().moves.get(id).filter(|it| !it.is_basic()).map(|it| (it.name.to_string(), it.cost.into()))
        }
        Kind::Spell => rules.spells().get(id).map(|it| (it.name.to_string(), it.cost)),
        _ => rules.book().talents.get(id).and_then(|it| Some((it.name.to_string(), it.cost?.into()))),
    }
}

/// Every Move, spell and Talent that costs CP.
pub(crate) fn priced_entries(rules: &Rules) -> impl Iterator<Item = (Kind, Id)> {
    let entries = PRICED.into_iter().flat_map(|kind| rules.book().ids(kind).into_iter().map(move |id| (kind, id)));
    entries.filter(|&(kind, id)| listing(rules, kind, id).is_some()).map(|(kind, id)| (kind, Id::new(id)))
}

impl Market<'_> {
    pub fn appraise(&mut self, kind: Kind, id: &Id) -> Result<Appraisal, Refused> {
        let rules = &self.adviser.rules;
        let (name, cost) =
            listing(rules, kind, id).ok_or_else(|| format!("`{id}` is not bought, so it has no price"))?;
        let comparisons = self.compare(kind, id);
        if self.adviser.is_stopped() {
            return Err(format!("there was no time to try {name} in enough fights").into());
        }
        // A price has to be fair for whoever gains the most. With no fight to go by, nothing speaks against it.
        let least_for = |comparison: &Comparison| *fair_range(comparison, cost).start();
        let most = comparisons.iter().map(|it| *fair_range(it, cost).end()).max().unwrap_or(cost);
        let by_gain = |one: &Comparison, other: &Comparison| one.own.gain.mean.total_cmp(&other.own.gain.mean);
        let comparison = comparisons
            .into_iter()
            .max_by(|one, other| least_for(one).cmp(&least_for(other)).then(by_gain(one, other)));
        let least = comparison.as_ref().map_or(cost, least_for);
        let verdict = match cost {
            _ if cost < least => Verdict::Cheap,
            _ if cost > most => Verdict::Dear,
            _ => Verdict::Fair,
        };
        let others = comparison.iter().flat_map(|it| &it.others);
        let mut peers: Vec<Peer> = others
            .map(|it| Peer { id: it.id.clone(), name: it.name.clone(), cost: it.paid, gain: it.gain.mean })
            .collect();
        peers.sort_by(|one, other| other.gain.total_cmp(&one.gain));
        Ok(Appraisal {
            id: id.clone(),
            kind,
            name,
            cost,
            fair: (least, most),
            verdict,
            far_off: verdict != Verdict::Fair && (cost * FAR <= least || most * FAR <= cost),
            gain: comparison.as_ref().map_or(0.0, |it| it.own.gain.mean),
            margin: comparison.as_ref().map_or(0.0, |it| it.own.gain.margin()),
            best_for: comparison.map(|it| it.hero),
            stand_in: self.peers(kind, id).iter().any(|peer| rules.has_stand_in(kind, peer)),
            peers,
        })
    }
}

/// The range is what its strength would cost at the best rate that another gives, with some leeway each way. It reaches
/// at least as high as three in four of those that give no more, since much is of use only at times.
fn fair_range(Comparison { own, others, .. }: &Comparison, listed_cost: i32) -> RangeInclusive<i32> {
    // The best of many is likely to have been lucky, so a standard error is taken off each.
    let rate = |it: &Worth| (it.strength - it.margin / 2.0) / f64::from(it.paid.max(1));
    let best_rate = others.iter().map(rate).fold(LEAST_RATE, f64::max);
    let least = ((own.strength - own.margin) / (best_rate * LEEWAY)).round().max(1.0) as i32;
    let by_rate = ((own.strength + own.margin) * LEEWAY / best_rate).round() as i32;

    let gives_no_more = |it: &&Worth| it.strength - it.margin <= own.strength.max(0.0) + own.margin;
    let mut alike: Vec<i32> = others.iter().filter(gives_no_more).map(|it| it.paid).collect();
    alike.sort_unstable();
    let most = by_rate.max(least).max(alike.get(alike.len() * 3 / 4).copied().unwrap_or(1));

    let discount = listed_cost - own.paid;
    let least = if least > 1 { least + discount } else { 1 };
    least..=most + discount
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::advice::gauntlet::Gain;

    #[test]
    fn the_fair_range_comes_of_the_best_rate_and_of_those_that_give_no_more() {
        let worth = |paid, strength| Worth {
            id: Id::new("x"),
            name: String::new(),
            paid,
            gain: Gain::NONE,
            strength,
            margin: 0.0,
        };
        let range = |paid, strength| {
            let others = vec![worth(4, 0.8), worth(5, 0.5), worth(3, 0.0)];
            fair_range(&Comparison { hero: String::new(), own: worth(paid, strength), others }, paid)
        };
        // The best rate is 0.2 for each CP, so 3.0 is worth 15 CP, or 10 to 22.5 with the leeway.
        assert_eq!(*range(1, 3.0).start(), 10);
        assert!((22..=23).contains(range(1, 3.0).end()));
        assert_eq!(range(5, 0.6), 2..=5);
        assert_eq!(range(9, 0.0), 1..=3);
    }
}
