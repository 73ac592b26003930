//! Pairs what a character carries with the skills and Moves that can use it.

use std::cmp::Reverse;

use super::{
    attack::{Arm, Arsenal, Attack, Combo, Supply},
    build::Build,
    equipment::Kit,
    moves::LearnedMove,
    skill::SkillInfo,
};
use crate::{
    rules::{Benefit, CORE, KATA, Kind, Knack, Quality, Stat, StyleChoice, Sum, Usage, weaker},
    text::Id,
};

/// Attacks are named by one byte in a fight.
const MOST_ATTACKS: usize = 200;

impl<'a> Build<'a> {
    pub fn arsenal(&mut self, kit: &Kit<'a>) -> Arsenal {
        let book = self.rules.book();
        let bonus_of = |stat| {
            let mut sum = Sum::default();
            self.add_bonus(&mut sum, stat, CORE);
            sum
        };
        let mut arsenal = Arsenal {
            arms: kit.weapons.iter().map(|(weapon, _, supply)| Arm::new(weapon, *supply, &kit.supplies)).collect(),
            supplies: kit.supplies.clone(),
            shield: Some(kit.worn.shield.clone()).filter(|shield| !shield.terms().is_empty()),
            shield_training: self.has(Knack::ShieldTraining),
            ..Arsenal::default()
        };
        arsenal.shield.iter_mut().for_each(|shield| shield.extend(&bonus_of(Stat::Str)));
        let powers = self
            .in_force()
            .filter_map(|held| Some(Supply::of_power(&held.id, &held.name, held.talent.power.as_ref()?)));
        arsenal.supplies.extend(powers);

        let mut attacks: Vec<Attack> =
            (0..kit.weapons.len()).flat_map(|index| self.attacks_with(kit, &arsenal, index)).collect();
        let mut unarmed: Vec<Attack> = self.trained(Usage::Unarmed).map(|skill| self.unarmed(skill, kit)).collect();
        unarmed.sort_by_key(|attack| Reverse(attack.ab.total()));
        if unarmed.is_empty() {
            unarmed.push(Attack::brawling(book, &bonus_of(Stat::Str), &bonus_of(Stat::Dex)));
        }
        attacks.append(&mut unarmed);
        attacks.truncate(MOST_ATTACKS);
        for index in 0..attacks.len() {
            let is_partner = |other: &Attack| {
                other.skill == attacks[index].skill && other.is_second_weapon() != attacks[index].is_second_weapon()
            };
            let partner = attacks.iter().position(is_partner);
            attacks[index].combo =
                attacks[index].combo.zip(partner).map(|(combo, at)| Combo { partner: at as u8, ..combo });
        }
        for attack in attacks {
            let (basics, skill, ranks) = (attack.ranks > 0 || attack.arm.is_none(), attack.skill.clone(), attack.ranks);
            let is_usable = |known: &&LearnedMove| known.skill == skill || self.moves_travel_from(&known.skill);
            let known = self.moves.iter().filter(|_| ranks > 0).filter(is_usable);
            arsenal.add(book, attack, basics, known.map(|known| &known.id));
        }
        // A Move that suits nothing carried is kept too, so that a refusal can say what it needs.
        for it in self.moves.iter().filter_map(|known| book.moves.get(&known.id)) {
            arsenal.learn(it);
        }
        let unusable =
            self.skills.values().filter(|skill| !skill.info.weapons.is_empty() && skill.info.fault.is_none());
        let unusable = unusable.filter(|skill| arsenal.attacks.iter().all(|attack| attack.skill != skill.info.id));
        let warnings: Vec<_> =
            unusable.map(|skill| format!("{} cannot be used with the equipment carried", skill.info.name)).collect();
        self.warnings.extend(warnings);
        arsenal
    }

    fn trained(&self, usage: Usage) -> impl Iterator<Item = &SkillInfo<'a>> {
        self.skills
            .values()
            .filter(move |skill| skill.info.combat == Some(usage) && skill.ranks.total() > 0)
            .map(|skill| &skill.info)
    }

    fn with_skill(&self, mut attack: Attack, skill: &SkillInfo<'_>, kit: &Kit<'_>) -> Attack {
        (attack.skill, attack.skill_name) = (skill.id.clone(), skill.name.clone());
        (attack.ranks, attack.stat_bonus) = (self.ranks(&skill.id), self.stat_bonus(skill.stat));
        attack.stat = Some(skill.stat);
        attack.ab = self.skill_bonus(skill, &kit.worn);
        attack.needs_shield = skill.style.is_some_and(|style| style.needs_shield);
        self.add_bonus(&mut attack.damage, skill.stat, skill.stat_origin);
        attack
    }

    fn unarmed(&self, skill: &SkillInfo<'_>, kit: &Kit<'_>) -> Attack {
        Attack {
            dr: Some(0),
            ..self.with_skill(Attack::bare(self.rules.book(), "unarmed", "Unarmed", Usage::Unarmed), skill, kit)
        }
    }

    fn armed(&self, kit: &Kit<'_>, arsenal: &Arsenal, index: usize, skill: &SkillInfo<'_>, usage: Usage) -> Attack {
        let (book, (weapon, item, _)) = (self.rules.book(), &kit.weapons[index]);
        let mut attack =
            Attack::armed(book, weapon, (index, &arsenal.arms[index]), usage, self.stats[Stat::Str as usize].total());
        attack.damage.push("DR", weapon.dr, self.rules.origin_of(Kind::Weapon, &weapon.id, "dr"));
        if item.halfling_sized {
            attack.damage.add(
                "Halfling-sized",
                book.combat.small_weapon_dr.max(1 - weapon.dr),
                self.rules.origin("combat.small_weapon_dr"),
            );
        }
        let is_kata = skill.combat == Some(Usage::Unarmed);
        attack.dr = (!is_kata).then_some(attack.damage.total());
        attack = self.with_skill(attack, skill, kit);
        if is_kata {
            let (more, key) = if usage == Usage::Ranged {
                (book.combat.thrown_kata_damage, "thrown_kata_damage")
            } else {
                (book.combat.kata_damage, "kata_damage")
            };
            attack.damage.add("Weapon Kata", more, self.rules.origin(&format!("combat.{key}")));
        }
        attack.ab.extend(&self.benefit_for(Benefit::WeaponAttack, Some(&weapon.id)));
        attack.damage.extend(&self.benefit_for(Benefit::WeaponDamage, Some(&weapon.id)));
        attack.ab.add("magic", item.bonus, CORE);
        attack.damage.add("magic", item.damage, CORE);
        for (quality, _) in
            [(Quality::Magic, item.is_magic()), (Quality::Silver, item.silver)].into_iter().filter(|it| it.1)
        {
            attack.qualities = attack.qualities.with(quality);
        }
        attack
    }

    /// Every way to use one weapon: its own way before throwing, and the best skill first.
    fn attacks_with(&self, kit: &Kit<'a>, arsenal: &Arsenal, index: usize) -> Vec<Attack> {
        let (book, weapon) = (self.rules.book(), kit.weapons[index].0);
        let armed = |skill: &SkillInfo<'_>, usage| self.armed(kit, arsenal, index, skill, usage);
        let Some((group, usage)) =
            self.skill(&weapon.group).ok().and_then(|group| Some((group.clone(), group.combat?)))
        else {
            return Vec::new();
        };
        let mut attacks = vec![armed(&group, usage)];
        if weapon.thrown.is_some() && usage == Usage::Melee {
            attacks.extend(self.skill(&book.combat.thrown_skill).ok().map(|thrown| armed(&thrown, Usage::Ranged)));
        }
        for skill in self.trained(usage) {
            let Some(style) = skill.style.filter(|style| !style.needs_shield || arsenal.shield.is_some()) else {
                continue;
            };
            let is_first = kit.weapons.iter().position(|it| it.0.id == weapon.id) == Some(index);
            match (style.choose, &skill.weapons[..]) {
                (Some(StyleChoice::Pair), [first, second]) if is_first && self.carries_pair(kit, skill) => {
                    let guard = (self.ranks(&first.group) + book.combat.guard).max(0);
                    for (is_second, _) in
                        [(false, first), (true, second)].into_iter().filter(|(_, it)| it.id == weapon.id)
                    {
                        let mut attack =
                            Attack { combo: Some(Combo { is_second, partner: 0, guard }), ..armed(skill, usage) };
                        let penalty = if is_second { book.combat.second_weapon } else { 0 };
                        attack.ab.add(
                            "second weapon",
                            penalty,
                            weaker(CORE, self.rules.origin("combat.second_weapon")),
                        );
                        attacks.push(attack);
                    }
                }
                (Some(StyleChoice::Weapon), [chosen]) if chosen.id == weapon.id => attacks.push(armed(skill, usage)),
                (None, _) if skill.prerequisite.as_ref().is_none_or(|needed| *needed == weapon.group) => {
                    attacks.push(armed(skill, usage))
                }
                _ => {}
            }
        }
        let kata = Id::new(KATA).specialised(&weapon.id);
        for skill in self
            .trained(Usage::Unarmed)
            .filter(|skill| self.moves.iter().any(|it| it.id == kata && it.skill == skill.id))
        {
            attacks.extend((usage == Usage::Melee).then(|| armed(skill, Usage::Unarmed)));
            attacks.extend(weapon.thrown.map(|_| armed(skill, Usage::Ranged)));
        }
        attacks.sort_by_key(|it| (it.usage == Usage::Ranged, Reverse(it.ab.total())));
        attacks
    }

    fn carries_pair(&self, kit: &Kit<'_>, skill: &SkillInfo<'_>) -> bool {
        skill.weapons.iter().all(|wanted| {
            let needed = skill.weapons.iter().filter(|it| it.id == wanted.id).count() as i32;
            kit.weapons.iter().find(|it| it.0.id == wanted.id).is_some_and(|it| kit.supplies[it.2].count >= needed)
        })
    }
}
