//! Buying Combat Moves and Weapon Katas.

use std::collections::HashMap;

use super::{
    build::Build,
    ledger::Typed,
    problem::{Choice, OpenChoice, Rule},
    skill::SkillInfo,
};
use crate::{
    rules::{Benefit, KATA, Kind, Knack, Need, Size, Usage, Weapon, split_specialisation, weaker},
    text::{Id, count},
};

#[derive(Debug, Clone)]
pub(super) struct LearnedMove {
    /// A Move's id, or `weapon-kata:` and a weapon's.
    pub id: Id,
    /// The skill that it was bought under.
    pub skill: Id,
    pub takes_slot: bool,
    pub line: u32,
}

impl<'a> Build<'a> {
    /// Settles which Style the class's free Moves and Katas are in, and grants the Katas.
    pub fn open_allowance(&mut self) {
        let (choices, class) = (&self.ledger.choices, self.class);
        let bought_under = || {
            self.ledger.levels.iter().flat_map(|level| level.moves.keys()).filter_map(|typed| self.skill(typed).ok())
        };
        let usual = class.and_then(|class| class.style.clone());
        let by_default =
            bought_under().filter(|skill| skill.style.is_some()).min_by_key(|skill| Some(&skill.id) != usual.as_ref());
        let mut style = by_default.or_else(|| self.skill(usual.as_ref()?).ok());
        if let Some(typed) = &choices.class_style {
            style = self.named_skill(typed, typed.line);
            if let Some(skill) = style.take_if(|skill| skill.style.is_none()) {
                self.flag(Rule::MoveSkill, &skill.id, typed.line, format!("{} is not a Combat Style", skill.name));
            }
        }
        self.allowance =
            (class.map_or(0, |class| class.move_points.into()), style.as_ref().map(|style| style.id.clone()));

        // A Kata belongs to an unarmed skill, even when the free Moves went to an armed Style.
        let skill = style
            .filter(|style| style.combat == Some(Usage::Unarmed))
            .map(|style| style.id)
            .or(usual)
            .unwrap_or_default();
        let given = class.map_or(0, |class| usize::from(class.katas));
        for (index, typed) in choices.katas.iter().enumerate() {
            let found = self.rules.book().weapons.find(kata_weapon(typed).unwrap_or(typed));
            let Some(weapon) = self.or_unknown(found, typed, typed.line) else { continue };
            let id = Id::new(KATA).specialised(&weapon.id);
            let fault = match () {
                () if index >= given => {
                    Some(format!("the class gives {}, so {} is one too many", count(given as i64, "Kata"), weapon.name))
                }
                () if !suits_class_kata(weapon) => {
                    Some(format!("a class's Katas are for Tiny weapons, and {} is {}", weapon.name, weapon.size))
                }
                () => self
                    .moves
                    .iter()
                    .any(|known| known.id == id)
                    .then(|| format!("the Kata for {} is named twice", weapon.name)),
            };
            if let Some(message) = fault {
                self.flag(Rule::Kata, &id, typed.line, message);
            }
            self.moves.push(LearnedMove { id, skill: skill.clone(), takes_slot: false, line: typed.line });
        }
        if let Some(left @ 1..) = given.checked_sub(choices.katas.len()) {
            let task = format!("name {} for Weapon Katas", count(left as i64, "Tiny weapon"));
            self.leave_open(Choice::Katas, task, " in `choices.katas`");
        }
    }

    pub fn buy_moves(&mut self, skill: &Typed, moves: &[Typed]) {
        let Some(skill) = self.named_skill(skill, skill.line) else { return };
        moves.iter().for_each(|typed| self.buy_move(&skill, typed));
    }

    pub fn buy_move(&mut self, skill: &SkillInfo<'a>, typed: &Typed) {
        let (book, line) = (self.rules.book(), typed.line);
        let (id, name, price_origin, unfit) = match kata_weapon(typed) {
            Some(weapon) => {
                let Some(weapon) = self.or_unknown(book.weapons.find(weapon), typed, line) else { return };
                let id = Id::new(KATA).specialised(&weapon.id);
                let origin = self.rules.origin(&format!("character.kata_prices.{}", weapon.size));
                let unfit = kata_fault(skill, weapon, &id).map(|message| (Rule::Kata, message));
                (id, format!("Weapon Kata: {}", weapon.name), origin, unfit)
            }
            None => {
                let Some(it) = self.find(&book.moves, typed) else { return };
                let suits = skill.combat.is_some_and(|usage| it.with.contains(&usage));
                let unfit =
                    (!suits).then(|| (Rule::MoveSkill, format!("{} is not a Move for {}", it.name, skill.name)));
                if it.needs.contains(&Need::ShieldTraining) && !self.has(Knack::ShieldTraining) {
                    self.warnings.push(format!("{} cannot be used without Shield Training", it.name));
                }
                (it.id.clone(), it.name.to_string(), self.rules.origin_of(Kind::Move, &it.id, "cost"), unfit)
            }
        };
        if let Some((rule, message)) = unfit {
            self.flag(rule, &id, line, message);
        }
        if self.moves.iter().any(|known| known.id == id && known.skill == skill.id) {
            self.flag(Rule::MoveKnown, &id, line, format!("{name} is already known with {}; remove one", skill.name));
        }
        let full = book.base_price(&id).unwrap_or(0);
        let training = self.benefit(Benefit::MoveDiscount);
        let cost = (full - skill.style.map_or(0, |style| book.discount(style, &id)) - training.total()).max(0);
        let covered = if self.allowance.1.as_ref() == Some(&skill.id) { cost.min(self.allowance.0) } else { 0 };
        self.allowance.0 -= covered;
        if full > 0 && self.ranks(&skill.id) == 0 && covered > 0 {
            self.flag(
                Rule::MoveSlots,
                &skill.id,
                line,
                format!("the class's Moves need at least 1 rank in {}", skill.name),
            );
        }
        let purchase = self.pay(Kind::Move, &id, &name, cost, weaker(price_origin, training.origin()));
        purchase.skill = Some(skill.id.clone());
        purchase.allowance = Some(covered).filter(|&covered| covered > 0);
        self.moves.push(LearnedMove { id, skill: skill.id.clone(), takes_slot: full > 0 && covered == 0, line });
    }

    /// Whether the Moves that are bought under a skill work with others too.
    pub fn moves_travel_from(&self, skill: &Id) -> bool {
        let book = self.rules.book();
        !book.character.moves_per_skill && book.styles.get(skill.split().0).is_none_or(|style| !style.keeps_moves)
    }

    pub fn ranks_per_move(&self) -> i32 {
        let trained = self.in_force().filter_map(|held| held.talent.ranks_per_move);
        trained.fold(self.rules.book().character.ranks_per_move, i32::min)
    }

    pub fn check_move_slots(&mut self) {
        let per = self.ranks_per_move();
        let mut bought: HashMap<Id, i32> = HashMap::new();
        for LearnedMove { id, skill, line, .. } in self.moves.clone().into_iter().filter(|known| known.takes_slot) {
            let (ranks, nth) =
                (self.ranks(&skill), *bought.entry(skill.clone()).and_modify(|nth| *nth += 1).or_insert(1));
            if nth > ranks / per {
                let name = self.skill(&skill).map(|skill| skill.name).unwrap_or_default();
                let (needs, title) = (nth * per, self.move_name(&id));
                let message =
                    format!("{title} needs {needs} ranks of {name}, not {ranks}, since each Move takes {per}");
                self.flag_level(Rule::MoveSlots, &skill, line, message);
            }
        }
    }

    fn move_name(&self, id: &Id) -> String {
        let bought = self.purchases.iter().find(|purchase| purchase.kind == Kind::Move && purchase.id == *id);
        bought.map_or_else(|| Id::title(id), |purchase| purchase.name.clone())
    }

    pub fn check_allowance(&mut self) {
        if let (left @ 1.., Some(style)) = self.allowance.clone() {
            let points = count(left, "point");
            let name = self.skill(&style).map(|skill| skill.name).unwrap_or_default();
            self.open_choices.push(OpenChoice {
                choice: Choice::ClassMoves,
                task: format!("spend the class's {points} on Moves under {name}"),
                message: format!("spend the class's {points} on Moves under `{style}`"),
            });
        }
    }
}

/// Whether a Kata that the class gives may be for this weapon.
pub(super) fn suits_class_kata(weapon: &Weapon) -> bool {
    weapon.size == Size::Tiny
}

/// The weapon that is named, if this is the name of a Kata.
pub(super) fn kata_weapon(typed: &str) -> Option<&str> {
    let (head, weapon) = split_specialisation(typed);
    weapon.filter(|_| matches!(&*Id::new(head), KATA | "kata"))
}

fn kata_fault(skill: &SkillInfo<'_>, weapon: &Weapon, id: &Id) -> Option<String> {
    let offered = skill.style.is_some_and(|style| style.moves.has(id) || (style.any_kata && weapon.launcher.is_none()));
    (!offered).then(|| format!("{} has no Weapon Kata for {}", skill.name, weapon.name))
}
