//! A row of the table of weapons, or of armor. A blank cell may have a dash in it, or be missing.

use super::{
    Context,
    block::Block,
    patch::Patch,
    tables::{Table, is_name},
    words::{cell, cells},
};
use crate::{
    rules::{Book, Kind, Launcher, Price, Quality, Size, Slot, Weapon},
    text::Id,
};

pub(super) struct WeaponRow {
    name: String,
    price: Option<Price>,
    weight: f64,
    size: Size,
    dr: u16,
    damage: Vec<Quality>,
    reach: Reach,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Melee,
    /// So many times the thrower's Str Value.
    Thrown(u16),
    /// Its range increment.
    Shot(u16),
}

fn weight(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|pounds| (0.0..=10_000.0).contains(pounds))
}

impl WeaponRow {
    pub fn read(text: &str) -> Option<Self> {
        let cells: Vec<&str> = cells(text).collect();
        let coin = cells.iter().position(|cell| format!("1 {cell}").parse::<Price>().is_ok())?;
        let (name, price) = match cells[..coin].split_last()? {
            (number, name) if cell(number).is_some() => (name, Some(format!("{number} {}", cells[coin]).parse().ok()?)),
            (&"?", name) => (name, None),
            _ => (&cells[..coin], None),
        };
        let types = cells.iter().rposition(|cell| damage_types(cell).is_some())?;
        let [_length, .., pounds, size, dr] = cells.get(coin + 1..types)? else { return None };
        let reach = match cells[types + 1..] {
            [] | ["-"] => Reach::Melee,
            ["th"] => Reach::Thrown(1),
            [times, "th"] => Reach::Thrown(cell(times.strip_suffix(['x', '×'])?).filter(|&times| times > 0)?),
            [feet] => Reach::Shot(cell(feet.trim_end_matches('\'')).filter(|&feet| feet > 0)?),
            _ => return None,
        };
        let size = *Size::ALL.iter().find(|it| it.id()[..1].eq_ignore_ascii_case(size))?;
        let (weight, dr, damage) = (weight(pounds)?, cell(dr)?, damage_types(cells[types])?);
        is_name(name).then(|| Self { name: name.join(" "), price, weight, size, dr, damage, reach })
    }

    /// The weapon of the rules that is most like it.
    fn model<'a>(&self, book: &'a Book) -> Option<&'a Weapon> {
        let name = self.name.to_lowercase();
        let launcher = [Launcher::Crossbow, Launcher::Sling].into_iter().find(|it| name.contains(it.id()));
        let launcher = matches!(self.reach, Reach::Shot(_)).then(|| launcher.unwrap_or(Launcher::Bow));
        let last_word = name.rsplit(' ').next().unwrap_or_default();
        let unlikeness = |weapon: &&Weapon| {
            let other_damage = self.damage.iter().any(|&quality| !weapon.damage.has(quality));
            let other_name = !weapon.name.to_lowercase().ends_with(last_word);
            (other_name, other_damage, weapon.size != self.size, weapon.dr.abs_diff(self.dr.into()))
        };
        book.weapons.iter().filter(|weapon| weapon.launcher == launcher).min_by_key(unlikeness)
    }
}

/// "S/P"
fn damage_types(cell: &str) -> Option<Vec<Quality>> {
    let quality = |letter| match letter {
        "B" => Some(Quality::Bashing),
        "P" => Some(Quality::Piercing),
        "S" => Some(Quality::Slashing),
        _ => None,
    };
    cell.split('/').map(quality).collect()
}

pub(super) fn read_weapon<'a>(block: &mut Block<'_>, context: &'a Context<'a>) -> Result<Patch<'a>, String> {
    let row = block.take_row().and_then(|row| WeaponRow::read(&row.text));
    let row = row.ok_or("its cells cannot be read as Cost, Length, Weight, Size, DR, Type and RI")?;
    let book = context.rules.book();
    let known = book.weapons.named(&row.name);
    let mut patch = Patch::new(context, Kind::Weapon, block.line, &row.name, known.map(|it| &it.id))?;
    match row.price {
        Some(price) => patch.set("price", price),
        None if known.is_none() => return Err("its Cost has no number".into()),
        None => {}
    }
    patch.set_weight(row.weight);
    patch.set("size", row.size);
    patch.set("dr", row.dr);
    patch.set("damage", &row.damage);
    patch.put("thrown", if let Reach::Thrown(times) = row.reach { Some(times) } else { None });

    let shoots = matches!(row.reach, Reach::Shot(_));
    if known.is_none_or(|known| shoots && known.launcher.is_none()) {
        let model = row.model(book).ok_or("the rules have no weapon like it, to take its Combat Skill from")?;
        patch.set("group", &model.group);
        patch.put("two_handed", model.two_handed.then_some(true));
        patch.put("launcher", model.launcher);
        patch.put("load_ap", model.load_ap);
        patch.put("ammunition", model.ammunition.as_ref());
        patch.note(format!("The table gives no Combat Skill, so it is used as a {} is.", model.name));
    }
    if let Reach::Shot(feet) = row.reach {
        patch.set("range_increment", feet);
    }
    Ok(patch)
}

pub(super) struct ArmorRow {
    /// The words before its figures. The first may say where it is worn.
    name: String,
    figures: Vec<i32>,
    /// None for "varies".
    price_and_weight: Option<(Price, f64)>,
}

const ARMOR_KEYS: [&str; 5] = ["def", "ar", "called_ar", "pen", "imp"];

impl ArmorRow {
    pub fn read(text: &str) -> Option<Self> {
        let cells: Vec<&str> = cells(text).collect();
        let (cells, price_and_weight) = match &cells[..] {
            [cells @ .., "varies" | "Varies", "varies" | "Varies"] => (cells, None),
            [cells @ .., number, coin, pounds] => {
                (cells, Some((format!("{number} {coin}").parse().ok()?, weight(pounds)?)))
            }
            _ => return None,
        };
        let figure = |cell: &&str| if *cell == "-" { Some(0) } else { cell.parse::<i8>().ok().map(i32::from) };
        let (name, figures) = cells.split_at(cells.iter().position(|cell| figure(cell).is_some())?);
        let figures: Vec<i32> = figures.iter().map(figure).collect::<Option<_>>()?;
        let is_a_row = is_name(name) && figures.len() <= ARMOR_KEYS.len();
        is_a_row.then(|| Self { name: name.join(" "), figures, price_and_weight })
    }

    /// Takes the first word off its name, if that says where it is worn.
    fn take_slot(&mut self) -> Option<Slot> {
        let (first_word, name) = self.name.split_once(' ')?;
        let slot = first_word.parse().ok()?;
        self.name = name.to_owned();
        Some(slot)
    }

    /// Where blanks are missing, the figures are placed by what armor of that slot has.
    fn figures_by_key(&self, slot: Slot) -> Option<Vec<(&'static str, i32)>> {
        let keys: &[&str] = match (slot, self.figures.len()) {
            (_, 5) => &ARMOR_KEYS,
            (Slot::Shield, 1) => &["def"],
            (Slot::Torso, 3) => &["ar", "pen", "imp"],
            (Slot::Helm | Slot::Bracers | Slot::Greaves, 3) => &["ar", "called_ar", "imp"],
            (Slot::Helm | Slot::Bracers | Slot::Greaves, 4) => &ARMOR_KEYS[1..],
            _ => return None,
        };
        Some(keys.iter().copied().zip(self.figures.iter().copied()).collect())
    }
}

pub(super) fn read_armor<'a>(block: &mut Block<'_>, context: &'a Context<'a>) -> Result<Patch<'a>, String> {
    let line = block.take_row();
    let row = line.and_then(|line| ArmorRow::read(&line.text));
    let mut row = row.ok_or("its cells cannot be read as DEF, AR, Called Shot AR, Pen., Imp., Cost and Weight")?;
    let has_slots = line.is_some_and(|line| line.table == Some(Table::Armor { has_slots: true }));
    // Under a heading, "Shield Boss" is a name.
    let own_slot = if has_slots || block.slot.is_none() { row.take_slot() } else { None };
    let armor = &context.rules.book().armor;
    let in_name = || row.name.rsplit(' ').next()?.parse::<Slot>().ok();
    let slot = own_slot.or_else(in_name).or(block.slot).or_else(|| Some(armor.named(&row.name)?.slot));
    let slot =
        slot.ok_or("it does not say where it is worn; start its row with Torso, Helm, Bracers, Greaves or Shield")?;
    // The table calls Leather Bracers just "Leather".
    let is_anothers_name = armor.named(&row.name).is_some_and(|known| known.slot != slot);
    let needs_its_slot = (is_anothers_name || matches!(slot, Slot::Bracers | Slot::Greaves)) && in_name().is_none();
    let name = if needs_its_slot { format!("{} {}", row.name, Id::title(slot.id())) } else { row.name.clone() };

    let mut patch = Patch::new(context, Kind::Armor, block.line, &name, armor.named(&name).map(|it| &it.id))?;
    patch.set("slot", slot);
    let unplaced = "its figures cannot be placed; check that each is a number, and put a dash in each blank cell";
    for (key, figure) in row.figures_by_key(slot).ok_or(unplaced)? {
        if figure != 0 || patch.current(key).is_some() {
            patch.set(key, figure);
        }
    }
    if let Some((price, pounds)) = row.price_and_weight {
        patch.set("price", price);
        patch.set_weight(pounds);
    }
    if patch.entry.new && slot == Slot::Torso {
        patch.note("The table does not say what training it needs, so it needs none.");
    }
    Ok(patch)
}
