//! A character's Moves as his sheet gives them: with each attack, and in one list.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use smol_str::SmolStr;

use super::{Attack, Sheet};
use crate::{
    rules::{Ap, Deals, Description, Edge, Kind, Known, Move, Purpose, STAND_INS, boosts, mark},
    text::{Id, list},
};

/// A Move as it works out with one attack.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct MoveLine {
    pub id: Id,
    pub name: SmolStr,
    pub basic: bool,
    pub ab: Option<i32>,
    /// The Move's own modifier.
    pub def: i32,
    /// The character's DEF in a round in which he uses it, without any shield that it leaves no hand for.
    pub total_def: i32,
    pub ap: i32,
    pub damage: Option<i32>,
    pub text: String,
    pub stand_in: bool,
    #[serde(skip)]
    pub marks: MoveMarks,
}

/// For each figure of a [`MoveLine`], whether it rests on a stand-in.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct MoveMarks {
    pub ab: bool,
    pub def: bool,
    pub ap: bool,
    pub damage: bool,
}

/// A Move across all the attacks that can use it.
#[derive(Debug, Clone)]
pub(crate) struct MoveSummary {
    pub id: Id,
    pub name: SmolStr,
    pub basic: bool,
    /// Its AP and DEF, and its Base Damage where no row of attacks gives that.
    pub figures: String,
    pub description: Description,
}

impl Sheet {
    fn known_with(&self, attack: &Attack) -> Known {
        Known::of(self.bonuses()).with_skill(attack.ranks, attack.stat_bonus)
    }

    /// A Move by its id, if he can make it with this attack.
    pub(crate) fn move_line_of(&self, attack: &Attack, id: &str) -> Option<MoveLine> {
        let mut moves = attack.moves.iter().map(|&place| &self.arsenal.moves[usize::from(place)]);
        Some(self.move_line(attack, moves.find(|it| &*it.id == id)?))
    }

    fn move_line(&self, attack: &Attack, it: &Move) -> MoveLine {
        let known = self.known_with(attack);
        let description = self.rules.describe_move(it, &known);
        let is_ours = |key: &str| self.rules.origin_of(Kind::Move, &it.id, key) == STAND_INS;
        let (base, more) = self.arsenal.base_damage(attack, it);
        // What has dice in it, or waits for the roll, is left to the Move's words.
        let sure = boosts(&it.effects).filter_map(|boost| Some((boost, boost.amount().given(&known).as_number()?)));
        let edge = sure.fold(Edge::NONE, |edge, (boost, value)| edge.with(boost, value));
        let damage = edge.base_damage(base.total() + more, self.rules.book().combat.least_base_damage);
        let shield = if self.arsenal.forfeits_shield(attack, it) { self.protection.shield } else { 0 };
        MoveLine {
            id: it.id.clone(),
            name: it.name.clone(),
            basic: it.is_basic(),
            ab: (it.strikes() || it.purpose == Purpose::Block)
                .then(|| attack.ab.total() + if it.steadies { it.ab.min(0) } else { it.ab }),
            def: it.def,
            total_def: self.def().total() + it.def - shield,
            ap: it.ap.given(attack.bma),
            damage: (it.strikes() && matches!(it.deals, Deals::Both | Deals::BaseOnly)).then_some(damage),
            text: description.prose(),
            stand_in: description.has_stand_in(),
            marks: MoveMarks {
                ab: attack.ab.rests_on_stand_in() || is_ours("ab"),
                def: self.def().rests_on_stand_in() || is_ours("def"),
                ap: is_ours("ap"),
                damage: base.rests_on_stand_in() || is_ours("dr") || is_ours("extra_base"),
            },
        }
    }

    /// The attack's plain Move comes first.
    pub(crate) fn move_lines(&self, attack: &Attack) -> impl Iterator<Item = MoveLine> {
        attack.moves.iter().map(|&index| self.move_line(attack, &self.arsenal.moves[usize::from(index)]))
    }

    /// His DEF with the weapon that he starts a fight with, which may leave no hand for his shield.
    pub(crate) fn def_as_armed(&self) -> i32 {
        let first = self.arsenal.attacks.first().and_then(|attack| self.arsenal.arm_of(attack));
        self.def().total() - if first.is_some_and(|arm| arm.two_handed) { self.protection.shield } else { 0 }
    }

    /// What else there is to know of an attack: its range, its hands, and its part in a Combo.
    pub(crate) fn attack_notes(&self, attack: &Attack) -> Vec<String> {
        let arm = self.arsenal.arm_of(attack);
        let mut notes = Vec::from_iter(attack.range_increment.map(|feet| format!("{feet}' increments")));
        notes.extend(arm.filter(|arm| arm.launcher.is_some()).map(|arm| format!("{} AP to load", arm.load_ap)));
        match attack.combo {
            Some(combo) if combo.is_second => {
                notes.push(self.rules.fill("second weapon, with its {+combat.second_weapon} counted in"))
            }
            Some(combo) => {
                let both = self.rules.fill("{combat.ap.several_attacks} AP for both attacks, with only the better DEF");
                notes.push(format!("{both}; or guard for {:+} DEF", combo.guard));
            }
            None => {}
        }
        let no_shield = if self.protection.shield == 0 { "" } else { ", so no shield" };
        if attack.combo.is_some_and(|combo| !combo.is_second) || arm.is_some_and(|arm| arm.two_handed) {
            notes.push(format!("both hands{no_shield}"));
        }
        notes
    }

    /// Every Move that he can use, those that he has learned first.
    pub(crate) fn move_summaries(&self) -> Vec<MoveSummary> {
        let mut users: IndexMap<u16, Vec<&Attack>> = IndexMap::new();
        for attack in &self.arsenal.attacks {
            attack.moves.iter().for_each(|&index| users.entry(index).or_default().push(attack));
        }
        let summary = |(index, attacks): (u16, Vec<&Attack>)| {
            self.move_summary(&self.arsenal.moves[usize::from(index)], &attacks)
        };
        let mut summaries: Vec<MoveSummary> = users
            .into_iter()
            .filter(|(index, attacks)| attacks.iter().any(|it| it.moves[0] != *index))
            .map(summary)
            .collect();
        summaries.sort_by_key(|summary| summary.basic);
        summaries
    }

    fn move_summary(&self, it: &Move, attacks: &[&Attack]) -> MoveSummary {
        let is_ours = |key: &str| mark(self.rules.origin_of(Kind::Move, &it.id, key) == STAND_INS);
        let mut by_ap: IndexMap<i32, indexmap::IndexSet<&str>> = IndexMap::new();
        for attack in attacks {
            by_ap.entry(it.ap.given(attack.bma)).or_default().insert(&attack.name);
        }
        let ap = |(ap, names): (&i32, &indexmap::IndexSet<&str>)| match it.ap {
            Ap::Basic(_) if by_ap.len() > 1 => format!("{ap}{} AP with {}", is_ours("ap"), list(names, "or")),
            _ => format!("{ap}{} AP", is_ours("ap")),
        };
        let mut figures: Vec<String> = by_ap.iter().map(ap).collect();
        if it.def != 0 && it.purpose != Purpose::Dodge {
            figures.push(format!("DEF {:+}{}", it.def, is_ours("def")));
        }
        let best = attacks.iter().max_by_key(|attack| attack.ab.total()).filter(|_| it.is_basic() && it.dr.is_some());
        if let Some(MoveLine { ab: Some(ab), damage: Some(damage), marks, .. }) =
            best.map(|attack| self.move_line(attack, it))
        {
            figures.push(format!("AB {ab:+}{}, Base Damage {damage}{}", mark(marks.ab), mark(marks.damage)));
        }
        // Where the attacks differ in their ranks, a formula that names those is left as one.
        let mut each_known = attacks.iter().map(|attack| self.known_with(attack));
        let shared = each_known.next().filter(|first| each_known.all(|other| other == *first));
        MoveSummary {
            id: it.id.clone(),
            name: it.name.clone(),
            basic: it.is_basic(),
            figures: figures.join(", "),
            description: self.rules.describe_move(it, &shared.unwrap_or(Known::of(self.bonuses()))),
        }
    }
}
