//! The ways a fighter can attack. The sheet shows these and the resolver uses them, so the two cannot differ.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{
    rules::{
        Area, Book, Deals, Effect, Gear, Launcher, Move, Need, Power, Qualities, Quality, Size, Stat, Sum, Time, Usage,
        Weapon,
    },
    text::Id,
};

/// Something that runs out: arrows, doses, daggers to throw, a breath's uses for the day.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Supply {
    pub id: Id,
    pub name: SmolStr,
    pub count: i32,
    /// It is back to its full count each day.
    pub daily: bool,
    pub recharge: Option<Time>,
    /// What using one does, if that is an action of its own.
    pub power: Option<Power>,
    /// How much of what a spell makes goes into one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holds: Option<u16>,
}

impl Supply {
    pub fn of(id: &Id, name: &str, count: i32) -> Self {
        Self { id: id.clone(), name: name.into(), count, daily: false, recharge: None, power: None, holds: None }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.id == other.id && self.name == other.name
    }

    pub fn of_gear(gear: &Gear, name: &str, count: i32) -> Self {
        Self { power: gear.power.clone(), holds: gear.holds, ..Self::of(&gear.id, name, count) }
    }

    /// A natural or trained ability, limited by the day or by a wait or not at all.
    pub fn innate(id: &Id, name: &str, per_day: Option<u16>, recharge: Option<Time>) -> Self {
        Self { daily: true, recharge, ..Self::of(id, name, per_day.map_or(i32::MAX, i32::from)) }
    }

    pub fn of_power(id: &Id, name: &str, power: &Power) -> Self {
        Self { power: Some(power.clone()), ..Self::innate(id, name, power.per_day, power.recharge) }
    }
}

/// A weapon that is carried.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arm {
    pub id: Id,
    pub name: SmolStr,
    /// Its printed name and any other that finds it.
    pub aliases: Vec<Id>,
    pub size: Size,
    pub launcher: Option<Launcher>,
    pub load_ap: i32,
    pub two_handed: bool,
    /// The supply that counts these weapons.
    pub supply: usize,
    pub ammunition: Option<usize>,
}

impl Arm {
    pub fn is(&self, id: &Id) -> bool {
        self.id == *id || self.aliases.contains(id)
    }

    pub fn new(weapon: &Weapon, supply: usize, supplies: &[Supply]) -> Self {
        Self {
            id: weapon.id.clone(),
            name: supplies[supply].name.clone(),
            aliases: weapon
                .aliases
                .iter()
                .map(String::as_str)
                .chain([&*weapon.name, &supplies[supply].name])
                .map(Id::new)
                .collect(),
            size: weapon.size,
            launcher: weapon.launcher,
            load_ap: weapon.load_ap.unwrap_or(0),
            two_handed: weapon.two_handed,
            supply,
            ammunition: supplies.iter().position(|supply| Some(&supply.id) == weapon.ammunition.as_ref()),
        }
    }
}

/// One half of a Two Weapon Combo.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Combo {
    pub is_second: bool,
    /// The attack with the other weapon.
    pub partner: u8,
    /// The DEF for giving up the second attack.
    pub guard: i32,
}

/// A weapon, or none, used with one skill.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attack {
    /// The weapon's or natural attack's id; `unarmed` for bare hands.
    pub id: Id,
    pub name: SmolStr,
    pub skill: Id,
    pub skill_name: SmolStr,
    pub usage: Usage,
    pub arm: Option<u8>,
    pub combo: Option<Combo>,
    pub ab: Sum,
    /// Base Damage, less any Damage Rating that is left to the Move.
    pub damage: Sum,
    /// The Damage Rating in `damage`, where a Move's own would replace it.
    pub dr: Option<i32>,
    pub ranks: i32,
    /// The stat whose bonus is in its AB and its damage.
    #[serde(default)]
    pub stat: Option<Stat>,
    /// One whose bonus is in its AB alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub further_stat: Option<Stat>,
    pub stat_bonus: i32,
    pub qualities: Qualities,
    /// The AP of its basic attack.
    pub bma: i32,
    pub range_increment: Option<i32>,
    pub needs_shield: bool,
    pub deals: Deals,
    pub area: Option<Area>,
    /// Used up by each attack.
    pub supply: Option<usize>,
    pub effects: Vec<Effect>,
    /// Places in the arsenal's Moves, the plain attack first.
    pub moves: Vec<u16>,
}

impl Attack {
    /// An attack with no weapon and no figures yet.
    pub fn bare(book: &Book, id: &str, name: &str, usage: Usage) -> Self {
        Self {
            id: Id::new(id),
            name: name.into(),
            skill: Id::default(),
            skill_name: SmolStr::default(),
            usage,
            arm: None,
            combo: None,
            ab: Sum::default(),
            damage: Sum::default(),
            dr: None,
            ranks: 0,
            stat: None,
            further_stat: None,
            stat_bonus: 0,
            qualities: Qualities::of(Quality::Bashing),
            bma: if usage == Usage::Ranged { book.combat.ap.missile } else { book.combat.ap.unarmed },
            range_increment: None,
            needs_shield: false,
            deals: Deals::Both,
            area: None,
            supply: None,
            effects: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// An attack with a weapon, thrown or shot if `usage` is ranged.
    pub fn armed(book: &Book, weapon: &Weapon, (index, arm): (usize, &Arm), usage: Usage, strength: i32) -> Self {
        let mut attack = Self::bare(book, &weapon.id, &arm.name, usage);
        attack.arm = Some(index as u8);
        attack.qualities = weapon.damage;
        match usage {
            Usage::Melee => attack.bma = book.combat.ap.melee.get(&weapon.size).copied().unwrap_or(attack.bma),
            Usage::Ranged if weapon.launcher.is_some() => attack.range_increment = weapon.range_increment,
            Usage::Ranged => {
                attack.name = format!("{} (thrown)", arm.name).into();
                attack.range_increment = Some(weapon.thrown.unwrap_or(1).saturating_mul(strength).max(1));
            }
            Usage::Unarmed => {}
        }
        attack
    }

    /// Untrained fists: any Basic unarmed Move, at no Damage Rating.
    pub fn brawling(book: &Book, strength: &Sum, dexterity: &Sum) -> Self {
        let mut attack = Self::bare(book, "unarmed", "Unarmed", Usage::Unarmed);
        (attack.skill, attack.skill_name) = (Id::new("brawling"), "Brawling".into());
        (attack.ab, attack.damage, attack.stat_bonus) = (strength.clone(), strength.clone(), strength.total());
        attack.ab.extend(dexterity);
        (attack.stat, attack.further_stat) = (Some(Stat::Str), Some(Stat::Dex));
        attack
    }

    pub fn is_second_weapon(&self) -> bool {
        self.combo.is_some_and(|combo| combo.is_second)
    }

    pub fn label(&self) -> String {
        let second = if self.is_second_weapon() { ", second weapon" } else { "" };
        if self.skill_name.is_empty() {
            self.name.to_string()
        } else {
            format!("{} ({}{second})", self.name, self.skill_name)
        }
    }

    /// The stats whose bonuses are a part of its AB.
    #[inline]
    pub fn stats_in_ab(&self) -> impl Iterator<Item = Stat> + use<> {
        self.stat.into_iter().chain(self.further_stat)
    }

    /// What kind of damage it does with a Move. A blow with the shield has none of the weapon's qualities.
    #[inline]
    pub fn qualities_with(&self, it: &Move) -> Qualities {
        if it.with_shield { Qualities::of(Quality::Bashing) } else { self.qualities }
    }
}

/// A fighter's weapons, attacks, Moves and supplies.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arsenal {
    pub arms: Vec<Arm>,
    pub attacks: Vec<Attack>,
    pub moves: Vec<Move>,
    pub supplies: Vec<Supply>,
    /// The Base Damage of a blow with the shield, if one is carried.
    pub shield: Option<Sum>,
    pub shield_training: bool,
}

impl Arsenal {
    /// The AP of loading for one use of a Move, besides its own.
    pub fn loading_ap(&self, attack: &Attack, it: &Move) -> i32 {
        let launcher = self.arm_of(attack).filter(|arm| arm.launcher.is_some() && attack.usage == Usage::Ranged);
        launcher.filter(|_| !it.loads).map_or(0, |arm| it.volley.map_or(arm.load_ap, |volley| volley.load_ap))
    }

    pub fn arm_of(&self, attack: &Attack) -> Option<&Arm> {
        self.arms.get(usize::from(attack.arm?))
    }

    /// Why an attack cannot meet a need, where the weapon and kit alone decide that.
    pub fn lacks(&self, attack: &Attack, it: &Move, need: Need) -> Option<&'static str> {
        let launcher = self.arm_of(attack).and_then(|arm| arm.launcher);
        let has = |quality| attack.qualities_with(it).has(quality);
        let is_lacking = match need {
            Need::Slashing => !has(Quality::Slashing),
            Need::Piercing => !has(Quality::Piercing),
            Need::Sharp => !has(Quality::Slashing) && !has(Quality::Piercing),
            Need::Bow => launcher != Some(Launcher::Bow),
            Need::NoCrossbow => launcher == Some(Launcher::Crossbow),
            Need::Shield => self.shield.is_none() || attack.combo.is_some(),
            Need::ShieldTraining => !self.shield_training,
            Need::OffHandFoe | Need::Commitment | Need::Stillness | Need::Told => false,
        };
        is_lacking.then(|| need.words())
    }

    /// Whether an attack leaves no hand for the shield's DEF in that round.
    #[inline]
    pub fn forfeits_shield(&self, attack: &Attack, it: &Move) -> bool {
        let fills_hands = attack.combo.is_some() || self.arm_of(attack).is_some_and(|arm| arm.two_handed);
        it.with_shield || (fills_hands && it.purpose == crate::rules::Purpose::Attack)
    }

    /// What a Move needs that an attack lacks.
    pub fn unfit(&self, attack: &Attack, it: &Move) -> Option<&'static str> {
        match it.with.first() {
            _ if it.with.contains(&attack.usage) => {}
            Some(Usage::Melee) => return Some("a melee weapon"),
            Some(Usage::Ranged) => return Some("a missile weapon"),
            _ => return Some("an unarmed skill"),
        }
        let kicks_with_weapon = it.kick && attack.arm.is_some();
        it.needs
            .iter()
            .find_map(|&need| self.lacks(attack, it, need))
            .or(kicks_with_weapon.then_some("a foot, not a weapon"))
    }

    /// A Move's place in the list, which it joins if it is new.
    pub fn learn(&mut self, it: &Move) -> u16 {
        self.moves.iter().position(|other| other.id == it.id).unwrap_or_else(|| {
            self.moves.push(it.clone());
            self.moves.len() - 1
        }) as u16
    }

    /// Adds an attack with its plain Move, the Basic Moves if it has earned them, and the `known` Moves that fit.
    pub fn add<'a>(
        &mut self,
        book: &'a Book,
        mut attack: Attack,
        basics: bool,
        known: impl IntoIterator<Item = &'a Id>,
    ) {
        let plain = book.combat.plain_moves.get(&attack.usage).and_then(|id| book.moves.get(id));
        // Anyone can step aside, with or without a rank.
        let free = |it: &&Move| it.is_basic() && (basics || it.purpose == crate::rules::Purpose::Dodge);
        let known = known.into_iter().filter_map(|id| book.moves.get(id));
        let others: Vec<_> =
            known.chain(book.moves.iter().filter(free)).filter(|it| self.unfit(&attack, it).is_none()).collect();
        for it in plain.into_iter().chain(others).take(250) {
            let index = self.learn(it);
            if !attack.moves.contains(&index) {
                attack.moves.push(index);
            }
        }
        if !attack.moves.is_empty() {
            self.attacks.push(attack);
        }
    }

    /// The Base Damage of an attack with a Move, before any minimum: the attack's own, and what the Move adds.
    #[inline]
    pub fn base_damage<'a>(&'a self, attack: &'a Attack, it: &Move) -> (&'a Sum, i32) {
        match (&self.shield, it.dr.zip(attack.dr)) {
            (Some(shield), _) if it.with_shield => (shield, it.extra_base),
            (_, Some((own, replaced))) => (&attack.damage, own - replaced + it.extra_base),
            _ => (&attack.damage, it.extra_base),
        }
    }
}
