//! A fighter's rolls, and the points that they earn.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{
    event::{Detail, Event, EventKind},
    reader::Reader,
    working::{RollWorking, Working},
};
use crate::{
    dice::{Face, Faces},
    fight::{Tally, Who, Why},
    rules::{Amount, Stat, mark},
    text::{count, is_default, list},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Rolling {
    Initiative(RollWorking),
    TrapInitiative {
        own: RollWorking,
        trap: RollWorking,
    },
    Attack {
        target: Who,
        with: String,
        roll: RollWorking,
        def: Working,
        earned: Earned,
    },
    /// A casting roll, set against one target's DEF.
    SpellAttack {
        target: Who,
        spell: SmolStr,
        total: i32,
        def: Working,
    },
    /// An attack on him that has no attacker.
    Hazard {
        hazard: Hazard,
        roll: RollWorking,
        def: Working,
        boons: i32,
    },
    Block {
        attacker: Who,
        with: SmolStr,
        roll: RollWorking,
        base_tn: i32,
        attack_bonus: i32,
    },
    Cast {
        spell: String,
        target: Option<Who>,
        roll: RollWorking,
        ctn: Working,
        sp: i32,
        sp_left: i32,
        earned: Earned,
    },
    Counterspell {
        caster: Who,
        roll: RollWorking,
        tn: i32,
        sp: i32,
    },
    /// `harder` is what Boons or other effects added to the TN's formula.
    Save {
        stat: Stat,
        against: SmolStr,
        roll: RollWorking,
        tn: i32,
        formula: Option<Amount>,
        harder: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        stand_in: bool,
    },
    Skill {
        skill: SmolStr,
        roll: RollWorking,
        tn: i32,
    },
    Opposed {
        own: RollWorking,
        other: Who,
        resisting: RollWorking,
    },
    Sprint {
        roll: RollWorking,
        feet: i32,
    },
    /// The dice of a duration, a distance or some hits.
    Amount {
        why: Why,
        formula: Amount,
        faces: Vec<u8>,
        typed: bool,
        total: i32,
    },
    Nova,
    SpendsFate {
        left: i32,
    },
    Boons(Vec<Picked>),
    Snags(Vec<Picked>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Hazard {
    Fall,
    Trap,
}

/// The points that a roll has earned.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Earned {
    #[serde(skip_serializing_if = "is_default")]
    pub boons: i32,
    /// The further Boon Points of a head hit.
    #[serde(skip_serializing_if = "is_default")]
    pub head: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub snags: i32,
}

impl Earned {
    /// As in ": 2 Boon Points". They would tell the total, so they go with his figures.
    fn words(self, reader: Reader<'_>) -> String {
        match self {
            _ if !reader.knows_figures => String::new(),
            Self { snags: 1.., .. } => format!(": {}", count(self.snags, "Snag Point")),
            Self { head: 1.., .. } => format!(": {} and {} for the head", count(self.boons, "Boon Point"), self.head),
            Self { boons: 1.., .. } => format!(": {}", count(self.boons, "Boon Point")),
            _ => String::new(),
        }
    }
}

/// A Boon or Snag that was taken.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Picked {
    pub name: SmolStr,
    pub is_stand_in: bool,
    pub points: i32,
}

fn picks_in_words(picks: &[Picked]) -> String {
    let words = |pick: &Picked| format!("{}{} ({})", pick.name, mark(pick.is_stand_in), pick.points);
    list(picks.iter().map(words), "and")
}

fn hits_or_misses(hit: bool) -> &'static str {
    if hit { "hits" } else { "misses" }
}

impl Rolling {
    pub(super) fn event(&self, name: &str, reader: Reader<'_>) -> Option<Event> {
        use EventKind::{Attack, Boon, Cast, Check, Fate, Initiative, Note, Save, Snag};
        Some(match self {
            Self::Initiative(roll) => {
                Event::new(Initiative, format!("{name} has initiative {}.", roll.total)).worked(roll.words(reader))
            }
            Self::TrapInitiative { own, trap } => {
                let result = if own.total > trap.total { "reacts before" } else { "is slower than" };
                Event::new(Initiative, format!("{name} {result} the trap.")).worked(format!(
                    "{}, against {}",
                    own.words(reader),
                    trap.words(reader)
                ))
            }
            Self::Attack { target, with, roll, def, earned } => {
                let hit = roll.total >= def.value();
                let victim = reader.name(*target)?;
                let text = format!("{name} {} {victim} with {with}{}.", hits_or_misses(hit), earned.words(reader));
                let boons = earned.boons + earned.head;
                Event::new(Attack, text)
                    .with(*target)
                    .worked(format!("{}, against DEF {}", roll.words(reader), def.explained(reader)))
                    .detailed(Detail::Attack { total: roll.total, def: def.value(), hit, boons, snags: earned.snags })
            }
            Self::SpellAttack { target, spell, total, def } => {
                let hit = *total >= def.value();
                Event::new(Attack, format!("{spell} {} {}.", hits_or_misses(hit), reader.name(*target)?))
                    .with(*target)
                    .worked(format!("{total}, against DEF {}", def.explained(reader)))
                    .detailed(Detail::Attack { total: *total, def: def.value(), hit, boons: 0, snags: 0 })
            }
            Self::Hazard { hazard, roll, def, boons } => {
                let hit = roll.total >= def.value();
                let what = if *hazard == Hazard::Fall { "The fall" } else { "The trap" };
                Event::new(Attack, format!("{what} {} {name}.", if hit { "hurts" } else { "spares" }))
                    .worked(format!("{}, against DEF {}", roll.words(reader), def.explained(reader)))
                    .detailed(Detail::Attack { total: roll.total, def: def.value(), hit, boons: *boons, snags: 0 })
            }
            Self::Block { attacker, with, roll, base_tn, attack_bonus } => {
                let tn = base_tn + attack_bonus;
                let result = if roll.total >= tn { "stops" } else { "fails to stop" };
                Event::new(Check, format!("{name} {result} {}'s attack with {with}.", reader.name(*attacker)?))
                    .with(*attacker)
                    .worked(format!("{}, TN {tn} = {base_tn} + {attack_bonus} AB", roll.words(reader)))
            }
            Self::Cast { spell, target, roll, ctn, sp, sp_left, earned } => {
                let success = roll.total >= ctn.value();
                let verb = if success { "casts" } else { "fails to cast" };
                let against = format!("against CTN {}; {sp} SP, {sp_left} left", ctn.explained(reader));
                let Earned { boons, snags, .. } = *earned;
                Event::new(Cast, format!("{name} {verb} {spell}{}.", earned.words(reader)))
                    .with(*target)
                    .worked(format!("{}, {against}", roll.words(reader)))
                    .detailed(Detail::Cast { ctn: ctn.value(), sp: *sp, total: roll.total, success, boons, snags })
            }
            Self::Counterspell { caster, roll, tn, sp } => {
                let text = match roll.total - tn {
                    taken @ 1.. => format!("{name} takes {taken} off the casting."),
                    _ => format!("{name} fails to weaken the spell."),
                };
                Event::new(Check, text).with(*caster).worked(format!("{}, TN {tn}; {sp} SP", roll.words(reader)))
            }
            Self::Save { stat, against, roll, tn, formula, harder, stand_in } => {
                let success = roll.total >= *tn;
                let mut working = format!("{}, TN {tn}{}", roll.words(reader), mark(*stand_in));
                working.extend(formula.map(|formula| format!(" = {}", formula.in_words("the attacker's"))));
                working.extend((*harder != 0).then(|| format!(" + {harder} for a harder Save")));
                working.extend((!success).then(|| format!("; missed by {}", tn - roll.total)));
                let result = if success { "makes" } else { "fails" };
                Event::new(Save, format!("{name} {result} the {} Save against {against}.", stat.short()))
                    .worked(working)
                    .detailed(Detail::Save { stat: *stat, tn: *tn, total: roll.total, success })
            }
            Self::Skill { skill, roll, tn } => {
                let result = if roll.total >= *tn { "succeeds" } else { "fails" };
                Event::new(Check, format!("{name} {result} at {skill}."))
                    .worked(format!("{}, TN {tn}", roll.words(reader)))
            }
            Self::Opposed { own, other, resisting } => {
                let rival = reader.name(*other)?;
                let (winner, loser) = if own.total > resisting.total { (name, rival) } else { (rival, name) };
                Event::new(Check, format!("{winner} wins the opposed roll against {loser}."))
                    .with(*other)
                    .worked(format!("{}, against {}", own.words(reader), resisting.words(reader)))
            }
            Self::Sprint { roll, feet } => {
                Event::new(Check, format!("{name} sprints {feet}' an AP.")).worked(roll.words(reader))
            }
            Self::Amount { why, formula, faces, typed, total } => {
                let faces: Vec<String> = faces.iter().map(u8::to_string).collect();
                let source = if *typed { ", typed" } else { "" };
                Event::new(Note, format!("{name} rolls {total} for the {why}."))
                    .worked(format!("{formula}, with dice ({}{source})", faces.join("+")))
            }
            Self::Nova => {
                let text =
                    format!("{name} rolls a Nova: a Fate Point, and the result comes about in some strange way.");
                Event::new(Fate, text)
            }
            Self::SpendsFate { left } => Event::new(Fate, format!("{name} spends a Fate Point, and has {left} left.")),
            Self::Boons(picks) => Event::new(Boon, format!("{name} takes the Boon {}.", picks_in_words(picks))),
            Self::Snags(picks) => Event::new(Snag, format!("{name} takes the Snag {}.", picks_in_words(picks))),
        })
    }

    /// The dice that he rolled, or that were rolled against him.
    pub(super) fn faces(&self) -> Option<Faces> {
        match self {
            Self::Initiative(roll)
            | Self::TrapInitiative { own: roll, .. }
            | Self::Opposed { own: roll, .. }
            | Self::Attack { roll, .. }
            | Self::Hazard { roll, .. }
            | Self::Block { roll, .. }
            | Self::Cast { roll, .. }
            | Self::Counterspell { roll, .. }
            | Self::Save { roll, .. }
            | Self::Skill { roll, .. }
            | Self::Sprint { roll, .. } => Some(Faces::of_2d10(&roll.faces, Some(roll.total))),
            Self::Amount { formula, faces, total, .. } => {
                let sides = formula.dice()?.sides;
                Some(Faces {
                    dice: faces.iter().map(|&shows| Face::plain(sides, shows)).collect(),
                    total: Some(*total),
                })
            }
            Self::SpellAttack { .. } | Self::Nova | Self::SpendsFate { .. } | Self::Boons(_) | Self::Snags(_) => None,
        }
    }

    pub(super) fn has_secret_term(&self) -> bool {
        match self {
            Self::Attack { roll, def, .. } | Self::Hazard { roll, def, .. } => roll.bonus.has_secret || def.has_secret,
            Self::SpellAttack { def, .. } => def.has_secret,
            Self::Opposed { own, resisting, .. } => own.bonus.has_secret || resisting.bonus.has_secret,
            Self::Initiative(roll)
            | Self::TrapInitiative { own: roll, .. }
            | Self::Block { roll, .. }
            | Self::Cast { roll, .. }
            | Self::Counterspell { roll, .. }
            | Self::Save { roll, .. }
            | Self::Skill { roll, .. }
            | Self::Sprint { roll, .. } => roll.bonus.has_secret,
            Self::Amount { .. } | Self::Nova | Self::SpendsFate { .. } | Self::Boons(_) | Self::Snags(_) => false,
        }
    }
}
