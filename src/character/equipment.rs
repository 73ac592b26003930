//! What a character wears and carries.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{attack::Supply, build::Build, ledger::Item, problem::Rule};
use crate::{
    magic::KnownSpell,
    rules::{Armor, Benefit, CORE, Kind, Price, Slot, Spell, Sum, Weapon, weaker},
    text::{Id, name},
};

/// What comes before the spell in a scroll's id.
pub(super) const SCROLL: &str = "scroll";

/// The spell that is named, if this is the name of a scroll.
pub(super) fn scroll_spell(typed: &str) -> Option<&str> {
    let (head, spell) = typed.split_once(':')?;
    Some(spell).filter(|spell| &*Id::new(head) == SCROLL && !Id::new(spell).is_empty())
}

/// What stands between a fighter and a blow.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Protection {
    pub def: Sum,
    /// The part of the DEF that is the shield's, and can be forfeit.
    pub shield: i32,
    /// The part that is magic, and stays when prone.
    pub magic_def: i32,
    pub ar: Sum,
    /// The AR against a Called Shot to the head, an arm and a leg.
    pub called_ar: [i32; 3],
    pub stun_save: i32,
}

impl Protection {
    /// Takes in what a piece of armor does for the part that it covers.
    pub fn cover(&mut self, piece: &Armor, bonus: i32) {
        self.stun_save += piece.stun_save;
        if let Some(index) = [Slot::Helm, Slot::Bracers, Slot::Greaves].iter().position(|&slot| slot == piece.slot) {
            self.called_ar[index] = piece.called_ar + bonus;
        }
    }
}

/// Armor as it is worn.
#[derive(Debug, Default)]
pub(super) struct Worn<'a> {
    pub pieces: Vec<&'a Armor>,
    pub protection: Protection,
    pub shield: Sum,
    pub magic: Sum,
    /// To Dex-based skills, and if `untrained` to initiative and Spd Saves too.
    pub penalty: Sum,
    pub untrained: bool,
    pub impedance: Sum,
    pub perception: Sum,
}

/// A line of the equipment list.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Carried {
    pub kind: Kind,
    pub id: Id,
    pub name: String,
    pub count: i32,
    /// Armor that is worn weighs nothing against its wearer.
    pub weight: f64,
    /// In copper pieces.
    pub worth: i64,
}

#[derive(Debug, Default)]
pub(super) struct Kit<'a> {
    pub worn: Worn<'a>,
    /// Each with its place among the supplies.
    pub weapons: Vec<(&'a Weapon, Item, usize)>,
    pub supplies: Vec<Supply>,
    pub scrolls: Vec<(KnownSpell, usize)>,
    pub carried: Vec<Carried>,
}

impl Item {
    pub fn is_magic(&self) -> bool {
        self.magic || self.bonus != 0 || self.damage != 0 || self.def != 0
    }

    pub fn title(&self, plain: &str) -> String {
        let silver = if self.silver { "Silvered " } else { "" };
        let bonus = if self.bonus == 0 { String::new() } else { format!(" {:+}", self.bonus) };
        name::tidy(&self.name.clone().unwrap_or_else(|| format!("{silver}{plain}{bonus}")))
    }
}

impl Kit<'_> {
    /// Adds to a supply, and gives its place.
    fn stock(&mut self, supply: Supply) -> usize {
        let index = self.supplies.iter().position(|other| other.is_same_as(&supply));
        let index = index.unwrap_or_else(|| {
            self.supplies.push(Supply { count: 0, ..supply.clone() });
            self.supplies.len() - 1
        });
        self.supplies[index].count += supply.count;
        index
    }
}

impl<'a> Build<'a> {
    pub fn kit(&mut self) -> Kit<'a> {
        let mut kit = Kit::default();
        self.carry_weapons(&mut kit);
        self.wear_armor(&mut kit);
        self.carry_gear(&mut kit);
        let equipment = &self.ledger.equipment;
        for item in equipment.weapons.iter().chain(&equipment.armor).chain(&equipment.gear) {
            kit.worn.magic.add(format!("magic of {}", item.title(&item.id)), item.def, CORE);
        }
        // A missile weapon comes with its ammunition, unless the file says how much is left.
        for id in kit.weapons.clone().into_iter().filter_map(|(weapon, ..)| weapon.ammunition.as_ref()) {
            if kit.supplies.iter().all(|supply| supply.id != *id) {
                self.carry(&mut kit, &Item { id: id.to_string(), ..Item::default() }, 1);
            }
        }
        self.make_room_for_products(&mut kit);
        kit
    }

    fn list(
        &self,
        kit: &mut Kit<'_>,
        (kind, id, name): (Kind, &Id, String),
        count: i32,
        each: (Option<Price>, f64, u16),
    ) {
        let (price, weight, bundle) = each;
        let worth = price.map_or(0, |price| self.rules.book().character.in_copper(price)) * i64::from(count)
            / i64::from(bundle);
        kit.carried.push(Carried {
            kind,
            id: id.clone(),
            name,
            count,
            weight: weight * f64::from(count) / f64::from(bundle),
            worth,
        });
    }

    /// What his spells can make needs a place among his supplies, though he has none of it yet.
    fn make_room_for_products(&self, kit: &mut Kit<'_>) {
        let known = self.spells.iter().map(|(known, _)| &known.spell);
        let on_scrolls = kit.scrolls.iter().map(|(known, _)| &known.spell);
        let of_bases = self.bases.iter().flat_map(|base| self.rules.listed_spells(base));
        let products: Vec<Id> = known.chain(on_scrolls).chain(of_bases).flat_map(Spell::products).cloned().collect();
        for (_, gear) in products.iter().filter_map(|id| self.rules.book().find_gear(id).ok()) {
            kit.stock(Supply::of_gear(gear, &gear.name, 0));
        }
    }

    fn carry_weapons(&mut self, kit: &mut Kit<'a>) {
        for item in &self.ledger.equipment.weapons {
            let Some(weapon) = self.or_unknown(self.rules.book().weapons.find(&item.id), &item.id, item.line) else {
                continue;
            };
            let (name, count) = (item.title(&weapon.name), item.count.unwrap_or(1).into());
            let supply = kit.stock(Supply::of(&weapon.id, &name, count));
            if kit.weapons.iter().all(|(.., other)| *other != supply) {
                kit.weapons.push((weapon, item.value.clone(), supply));
            }
            self.list(kit, (Kind::Weapon, &weapon.id, name), count, (Some(weapon.price), weapon.weight, 1));
        }
    }

    fn wear_armor(&mut self, kit: &mut Kit<'a>) {
        for item in &self.ledger.equipment.armor {
            let Some(piece) = self.or_unknown(self.rules.book().armor.find(&item.id), &item.id, item.line) else {
                continue;
            };
            let weight = if piece.slot == Slot::Shield { piece.weight } else { 0.0 };
            self.list(kit, (Kind::Armor, &piece.id, item.title(&piece.name)), 1, (piece.price, weight, 1));
            match kit.worn.pieces.iter().find(|other| other.slot == piece.slot) {
                Some(other) => {
                    let message = format!(
                        "{} and {} are both {} armor, and only one can be worn",
                        other.name, piece.name, piece.slot
                    );
                    self.flag(Rule::ArmorSlot, &piece.id, item.line, message);
                }
                None => self.wear(&mut kit.worn, piece, item),
            }
        }
    }

    fn wear(&mut self, worn: &mut Worn<'a>, piece: &'a Armor, item: &Item) {
        let (rules, name) = (self.rules, piece.name.as_str());
        let origin = |key| rules.origin_of(Kind::Armor, &piece.id, key);
        worn.pieces.push(piece);
        worn.protection.cover(piece, item.bonus);
        worn.protection.ar.add(name, piece.ar, origin("ar"));
        if piece.slot == Slot::Shield {
            worn.shield.push(name, piece.def, origin("def"));
            worn.shield.extend(&self.benefit(Benefit::ShieldDef));
            worn.magic.add(format!("magic of {name}"), item.bonus, CORE);
        } else {
            worn.protection.ar.add(format!("magic of {name}"), item.bonus, CORE);
        }
        worn.penalty.add(name, piece.pen, weaker(origin("pen"), rules.origin("character.armor_pen_stat")));
        let more_ctn = rules.book().character.ctn_for_imp(piece.imp);
        worn.impedance.add(name, more_ctn, weaker(origin("imp"), rules.origin("character.ctn_per_imp")));
        worn.perception.add(name, piece.perception, origin("perception"));
        if piece.training > self.in_force().filter_map(|held| held.talent.trains).max() {
            worn.untrained = true;
            worn.penalty.add(
                "untrained",
                rules.book().character.untrained_armor,
                rules.origin("character.untrained_armor"),
            );
            self.warnings.push(format!(
                "{name} is worn untrained, so its penalty is worse and reaches initiative and Spd Saves"
            ));
        }
    }

    fn carry_gear(&mut self, kit: &mut Kit<'a>) {
        for item in &self.ledger.equipment.gear {
            self.carry(kit, item, item.line);
        }
    }

    fn carry(&mut self, kit: &mut Kit<'a>, item: &Item, line: u32) {
        let (rules, id) = (self.rules, Id::new(&item.id));
        let count = |bundle| i32::from(item.count.unwrap_or(bundle));
        match (scroll_spell(&item.id), &item.name) {
            (None, Some(own)) if id.split().0.is_empty() => {
                let name = name::tidy(own);
                self.list(kit, (Kind::Gear, &Id::new(&name), name), count(1), (None, 0.0, 1))
            }
            (Some(spell), _) => {
                let Some(spell) = self.or_unknown(rules.spells().find(spell), &item.id, line) else { return };
                let name = item.title(&format!("Scroll of {}", spell.name));
                let supply = kit.stock(Supply::of(&id, &name, count(1)));
                kit.scrolls.push((KnownSpell::from_pack(rules, spell), supply));
                self.list(kit, (Kind::Gear, &id, name), count(1), (None, 0.0, 1));
            }
            _ => {
                let own = "; list gear of your own as { name = \"...\" }";
                let found = rules.book().find_gear_or_advise(&item.id, own);
                let Some((kind, gear)) = self.or_unknown(found, &item.id, line) else { return };
                let (name, bundle) = (item.title(&gear.name), gear.bundle.unwrap_or(1));
                if gear.power.is_some() || gear.bundle.is_some() {
                    kit.stock(Supply::of_gear(gear, &name, count(bundle)));
                }
                self.list(kit, (kind, &gear.id, name), count(bundle), (gear.price, gear.weight, bundle));
            }
        }
    }
}
