//! Reading the rest of an entry that has a figure which cannot be read.

use super::{Imported, block::Block};
use crate::rules::Kind::{self, Creature, Move, Race, Spell, Talent};

/// A figure that an entry is refused without: its label, a value that can be read, and the key that it gives.
type MadeUp = (Kind, &'static str, &'static str, &'static str);

const FIGURES: [MadeUp; 27] = [
    (Move, "AB", "+0", "ab"),
    (Move, "DEF", "+0", "def"),
    (Move, "AP", "3", "ap"),
    (Move, "Rng", "+0", "range"),
    (Spell, "Cost", "(Mj 3/Mn 4/N 5)", "cost"),
    (Spell, "CTN", "20", "ctn"),
    (Spell, "SP Cost", "2", "sp"),
    (Race, "Stat Modifiers", "none", "stats"),
    (Race, "Size", "Medium", "size"),
    (Race, "Base Movement", "10", "movement"),
    (Race, "Racial Max Base", "80", "max_hits"),
    (Talent, "Cost", "1", "cost"),
    (Talent, "Trainable", "no", "trainable"),
    (Creature, "Lvl", "1", "level"),
    (Creature, "Hits", "1", "hits"),
    (Creature, "Move", "10'", "movement"),
    (Creature, "DEF", "15", "def"),
    (Creature, "AR", "0", "ar"),
    (Creature, "Attacks", "1 Blow (1)", "attacks"),
    (Creature, "Chr", "10(0)/5", "stats.chr"),
    (Creature, "Con", "10(0)/5", "stats.con"),
    (Creature, "Dex", "10(0)/5", "stats.dex"),
    (Creature, "Int", "10(0)/5", "stats.int"),
    (Creature, "Spd", "10(0)/5", "stats.spd"),
    (Creature, "Str", "10(0)/5", "stats.str"),
    (Creature, "Will", "10(0)/5", "stats.will"),
    (Creature, "Wis", "10(0)/5", "stats.wis"),
];

#[derive(Debug, Clone)]
pub(crate) struct Salvage {
    /// With made-up values under the `doubted` keys. It is only ever the start of a form.
    pub entry: Imported,
    pub doubted: Vec<&'static str>,
}

/// Makes up every figure, and then gives back each of the block's own that it can be read with.
pub(super) fn salvage(block: &Block<'_>, read: impl Fn(&mut Block<'_>) -> Option<Imported>) -> Option<Salvage> {
    let read_with = |made_up: &[MadeUp]| {
        let mut block = block.clone();
        block.made_up = made_up.iter().map(|&(_, label, value, _)| (label, value)).collect();
        read(&mut block)
    };
    let figures = FIGURES.into_iter().filter(|(kind, ..)| block.sort.entry() == Some(*kind));
    let mut made_up: Vec<MadeUp> = figures.clone().collect();
    let mut entry = read_with(&made_up)?;
    for figure in figures {
        let others: Vec<MadeUp> = made_up.iter().copied().filter(|other| *other != figure).collect();
        if let Some(truer) = read_with(&others) {
            (entry, made_up) = (truer, others);
        }
    }
    Some(Salvage { entry, doubted: made_up.into_iter().map(|(.., key)| key).collect() })
}
