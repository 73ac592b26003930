//! Coins and items changing hands.

use serde::{Deserialize, Serialize};

use super::reader::Reader;
use crate::{character::Goods, fight::Who, text::list};

/// Someone who can have things.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Holder {
    /// What the party has in common.
    Stash,
    Fighter(Who),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Trade {
    Gift {
        from: Holder,
        to: Holder,
        goods: Goods,
    },
    Purchase {
        buyer: Holder,
        goods: Goods,
        paid: Goods,
        change: Goods,
    },
    Sale {
        seller: Holder,
        goods: Goods,
        price: Goods,
    },
    /// The stash's `coins` are shared out. What would not divide is `left` in it.
    Split {
        coins: Goods,
        heroes: Vec<Who>,
        share: Goods,
        left: Goods,
    },
    /// Treasure, or something that the GM hands out.
    Find {
        finder: Holder,
        goods: Goods,
    },
    /// The gear of the fallen goes to the stash, and off the sheet that it is `from` if it is on one.
    Loot {
        from: Option<Who>,
        goods: Goods,
    },
    Discard {
        owner: Holder,
        goods: Goods,
    },
    /// The GM says what something in the stash really is.
    Identification {
        seemed: Goods,
        goods: Goods,
    },
}

impl Holder {
    pub fn name<'a>(self, reader: Reader<'a>) -> Option<&'a str> {
        match self {
            Self::Stash => Some("The party"),
            Self::Fighter(who) => reader.name(who),
        }
    }
}

impl Trade {
    pub fn losses(&self) -> Vec<(Holder, &Goods)> {
        match self {
            Self::Gift { from, goods, .. } => vec![(*from, goods)],
            Self::Purchase { buyer, paid, .. } => vec![(*buyer, paid)],
            Self::Sale { seller: owner, goods, .. } | Self::Discard { owner, goods } => vec![(*owner, goods)],
            Self::Split { coins, .. } => vec![(Holder::Stash, coins)],
            Self::Loot { from, goods } => from.iter().map(|&who| (Holder::Fighter(who), goods)).collect(),
            Self::Identification { seemed, .. } => vec![(Holder::Stash, seemed)],
            Self::Find { .. } => Vec::new(),
        }
    }

    pub fn gains(&self) -> Vec<(Holder, &Goods)> {
        match self {
            Self::Gift { to, goods, .. } | Self::Find { finder: to, goods } => vec![(*to, goods)],
            Self::Purchase { buyer, goods, change, .. } => vec![(*buyer, goods), (*buyer, change)],
            Self::Sale { seller, price, .. } => vec![(*seller, price)],
            Self::Split { heroes, share, left, .. } => {
                heroes.iter().map(|&who| (Holder::Fighter(who), share)).chain([(Holder::Stash, left)]).collect()
            }
            Self::Loot { goods, .. } | Self::Identification { goods, .. } => vec![(Holder::Stash, goods)],
            Self::Discard { .. } => Vec::new(),
        }
    }

    pub(super) fn words(&self, reader: Reader<'_>) -> Option<String> {
        Some(match self {
            Self::Gift { from: Holder::Stash, to, goods } => {
                format!("{} takes {goods} from the stash.", to.name(reader)?)
            }
            Self::Gift { from, to: Holder::Stash, goods } => {
                format!("{} puts {goods} in the stash.", from.name(reader)?)
            }
            Self::Gift { from, to, goods } => format!("{} gives {goods} to {}.", from.name(reader)?, to.name(reader)?),
            Self::Purchase { buyer, goods, paid, change } => {
                let change = if change.is_empty() { String::new() } else { format!(", and gets {change} in change") };
                format!("{} buys {goods} with {paid}{change}.", buyer.name(reader)?)
            }
            Self::Sale { seller, goods, price } => format!("{} sells {goods} for {price}.", seller.name(reader)?),
            Self::Split { heroes, share, .. } => {
                format!("The coins are split: {share} each, for {}.", names(heroes, reader)?)
            }
            Self::Find { finder: Holder::Stash, goods } => format!("The party finds {goods}."),
            Self::Find { finder, goods } => format!("{} is given {goods}.", finder.name(reader)?),
            Self::Loot { goods, .. } => format!("The party takes {goods} from the fallen."),
            Self::Discard { owner, goods } => format!("{} leaves {goods} behind.", owner.name(reader)?),
            Self::Identification { seemed, goods } => format!("In the stash, {seemed} turns out to be {goods}."),
        })
    }
}

/// Those of them whom the reader knows of; none if that is nobody.
pub(super) fn names(fighters: &[Who], reader: Reader<'_>) -> Option<String> {
    let known: Vec<&str> = fighters.iter().filter_map(|&who| reader.name(who)).collect();
    (!known.is_empty()).then(|| list(known, "and"))
}
