//! An attack as a pure function of its roll. The resolver rolls once; the odds sum over every total.

use serde::{Deserialize, Serialize};

use super::{Cover, Edge, Location, Scene, StatusKind, Strike, Tally, Who};
use crate::{
    magic::Casting,
    rules::{ArmorCounts, Aspect, Condition, Deals, Knack, Limit, Moment, Qualities, Quality, Stat, Takes},
};

/// Everything about an attack but its dice.
#[derive(Debug, Clone, Default)]
pub(crate) struct Blow<K = i32> {
    pub ab: K,
    pub def: K,
    pub base: K,
    pub ar: K,
    pub deals: Deals,
    pub multiply_base: i32,
    pub least_base: i32,
    pub extra_scaled: i32,
    pub takes: Option<Takes>,
    pub qualities: Qualities,
    /// Boon Points that come with any hit.
    pub extra_boons: i32,
    pub range_penalty: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Landed {
    pub base: i32,
    pub scaled: i32,
    pub ar: i32,
    /// The hits lost.
    pub damage: i32,
}

impl<K: Tally> Blow<K> {
    /// The damage of a hit that beat the DEF by `margin`.
    #[inline(always)]
    pub fn land(&self, margin: i32, edge: Edge) -> Landed {
        let has_base = matches!(self.deals, Deals::Both | Deals::BaseOnly);
        let has_scaled = matches!(self.deals, Deals::Both | Deals::ScaledOnly);
        let base = edge.base_damage(self.base.value(), self.least_base).saturating_mul(self.multiply_base);
        let base = if has_base { base.min(10_000_000) } else { 0 };
        let scaled = if has_scaled { margin + self.extra_scaled } else { 0 };
        let ar = self.ar.value().max(0) / if edge.halves_armor { 2 } else { 1 };
        let dealt = match self.takes {
            _ if self.deals == Deals::Nothing => 0,
            None => base + scaled + edge.damage,
            Some(Takes::Half) => (base + scaled + edge.damage) / 2,
            Some(Takes::Nothing) => 0,
        };
        Landed { base, scaled, ar, damage: (dealt - ar).max(0) }
    }
}

impl Scene<'_> {
    /// A fighter's DEF at this moment, with no cover but what the GM has given him.
    #[inline(always)]
    pub fn def<K: Tally>(self, who: Who) -> K {
        self.def_behind(who, None)
    }

    /// A target's DEF, with the cover that he has from this attacker.
    #[inline(always)]
    pub fn def_against<K: Tally>(self, attacker: Who, target: Who) -> K {
        let cover = if self.state.map.is_some() { self.cover_that_counts(attacker, target) } else { None };
        self.def_behind(target, cover)
    }

    /// The cover that the ground gives, unless he can make no use of it, or what the GM has given him is as good.
    #[inline]
    pub fn cover_that_counts(self, attacker: Who, target: Who) -> Option<Cover> {
        let counts = |&cover: &Cover| self.def_from(cover) > self.def_from_given_cover(target);
        self.cover(attacker, target).filter(counts).filter(|_| !self.state[target].totals.lacks(Limit::Defense))
    }

    pub fn def_from(self, cover: Cover) -> i32 {
        self.roster.condition_modifier(cover.condition(), Aspect::Def)
    }

    fn def_from_given_cover(self, who: Who) -> i32 {
        let given = Cover::ALL.iter().filter(|cover| self.state[who].totals.has(cover.condition()));
        given.map(|&cover| self.def_from(cover)).sum()
    }

    #[inline(always)]
    fn def_behind<K: Tally>(self, who: Who, cover: Option<Cover>) -> K {
        let (roster, fighter, mut def) = (self.roster, &self.state[who], K::default());
        let (protection, terms) = (&roster.profile(who).protection, &fighter.turn.terms);
        if fighter.totals.lacks(Limit::Defense) {
            def.term("defenseless", roster.combat.flat_def, || roster.origin("combat.flat_def"));
            def.plain("magic", protection.magic_def + fighter.totals.magic_def);
            return def;
        }
        def.include(&protection.def);
        self.add_stat_damage(&mut def, who, Stat::IN_DEF);
        if terms.forfeits_shield || self.is_maimed(who, Location::OffArm) {
            def.plain("shield not in use", -protection.shield);
        }
        if !fighter.totals.lacks(Limit::Stance) {
            def.term("Move", terms.def, || self.origin_of_move_def(who));
            def.term("second weapon on guard", terms.guard, || roster.origin("combat.guard"));
            def.term("Fighting Defensively", terms.shifted * roster.combat.def_per_shifted_ab, || {
                roster.origin("combat.def_per_shifted_ab")
            });
            def.plain("Acrobatics", fighter.turn.tumbled);
        }
        match cover {
            None => self.add_modifiers(&mut def, who, Aspect::Def),
            Some(cover) => self.add_modifiers_behind(&mut def, who, cover),
        }
        def
    }

    /// The ground's cover takes the place of any that the GM has given him.
    #[cold]
    fn add_modifiers_behind<K: Tally>(self, def: &mut K, who: Who, cover: Cover) {
        if !K::SHOWN {
            let others = self.state[who].totals.modifier(Aspect::Def) - self.def_from_given_cover(who);
            return def.plain("", others + self.def_from(cover));
        }
        let is_cover = |condition: &Condition| Cover::ALL.iter().any(|it| it.condition() == *condition);
        let others = self.state[who].totals.conditions().filter(|condition| !is_cover(condition));
        self.name_modifiers(def, who, Aspect::Def, others.chain([cover.condition()]));
    }

    /// The pack that gives the DEF of the Move that he is using.
    pub fn origin_of_move_def(&self, who: Who) -> &str {
        let (turn, profile) = (&self.state[who].turn, self.roster.profile(who));
        let techniques =
            turn.defence.map(|it| it.technique).into_iter().chain(turn.plan.strikes().map(|it| it.technique));
        let giver = techniques.map(|technique| profile.technique(technique).1).find(|it| it.def == turn.terms.def);
        giver.map_or(crate::rules::CORE, |it| self.roster.origin(&format!("moves.{}.def", it.id)))
    }

    /// The AR that a blow meets.
    #[inline(always)]
    pub fn armor<K: Tally>(self, who: Who, called: Option<Location>, counts: ArmorCounts) -> K {
        let (protection, mut ar) = (&self.roster.profile(who).protection, K::default());
        match called {
            None => ar.include(&protection.ar),
            Some(location) => ar.plain(
                format_args!("on the {}", location.words()),
                protection.called_ar[[0, 1, 1, 2][location as usize]],
            ),
        }
        self.add_modifiers(&mut ar, who, Aspect::Armor);
        match counts {
            ArmorCounts::Whole => {}
            ArmorCounts::Half => ar.plain("halved", ar.value() / 2 - ar.value()),
            ArmorCounts::Ignored => ar = K::default(),
        }
        ar
    }

    /// The bonus of an attack or a Block, without what has been shifted to DEF.
    #[inline(always)]
    pub fn attack_bonus<K: Tally>(self, who: Who, strike: &Strike, range_penalty: i32) -> K {
        let (roster, fighter, mut ab) = (self.roster, &self.state[who], K::default());
        let (profile, combat, terms) = (roster.profile(who), &roster.combat, &fighter.turn.terms);
        let (attack, it) = profile.technique(strike.technique);
        if K::SHOWN && !attack.skill_name.is_empty() {
            let second_weapon = if attack.is_second_weapon() { combat.second_weapon } else { 0 };
            ab.term(&attack.skill_name, attack.ab.total() - second_weapon, || attack.ab.origin());
            ab.term("second weapon", second_weapon, || roster.origin("combat.second_weapon"));
        } else {
            ab.include(&attack.ab);
        }
        self.add_stat_damage(&mut ab, who, attack.stats_in_ab());
        ab.term(&it.name, if it.steadies { it.ab.min(-range_penalty) } else { it.ab }, || {
            roster.origin(&format!("moves.{}.ab", it.id))
        });
        ab.term("range", range_penalty, || roster.origin("combat.range_penalty"));
        ab.plain("shifted to DEF", -terms.shifted);
        ab.term("several attacks", terms.sharing, || roster.origin("combat.further_attack"));
        ab.plain("moving", terms.moving);
        if strike.off_hand && !profile.knacks.contains(&Knack::EitherHand) {
            ab.term("off hand", combat.off_hand, || roster.origin("combat.off_hand"));
        }
        match strike.called {
            None => {}
            Some(Location::Head) => ab.term("Called Shot", combat.called_head, || roster.origin("combat.called_head")),
            Some(_) => ab.term("Called Shot", combat.called_limb, || roster.origin("combat.called_limb")),
        }
        if self.is_behind(who, strike) && !it.purpose.is_defence() {
            ab.term("from behind", combat.from_behind, || roster.origin("combat.from_behind"));
        }
        self.add_wound(&mut ab, who, Self::limb(attack, it, strike.off_hand));
        self.add_action_modifiers(&mut ab, who, Aspect::Attack, &attack.skill);
        if fighter.turn.attacks_made == 0 && !it.purpose.is_defence() {
            self.add_modifiers(&mut ab, who, Aspect::FirstAttack);
        }
        ab
    }

    /// An attack on its target, as things stand.
    #[inline(always)]
    pub fn blow<K: Tally>(self, who: Who, strike: &Strike) -> Blow<K> {
        let (roster, target) = (self.roster, strike.target);
        let (profile, combat, victim) = (roster.profile(who), &roster.combat, roster.profile(target));
        let (attack, it) = profile.technique(strike.technique);
        let range_penalty = attack.range_increment.map_or(0, |increment| {
            let distance = self.distance(who, target).or(strike.range.map(i32::from)).unwrap_or(0);
            combat.range_penalty * (distance / (increment + i32::from(it.range))).min(100)
        });
        let (own, more) = profile.arsenal.base_damage(attack, it);
        let mut base = K::default();
        base.term(&it.name, more, || {
            roster.origin(&format!("moves.{}.{}", it.id, if it.dr.is_some() { "dr" } else { "extra_base" }))
        });
        base.include(own);
        self.add_stat_damage(&mut base, who, if it.with_shield { Some(Stat::Str) } else { attack.stat });
        self.add_modifiers(&mut base, who, Aspect::Damage);
        let mut qualities = attack.qualities_with(it);
        if victim.unholy && attack.arm.is_some() && self.anointment(who).is_some() {
            qualities = qualities.with(Quality::Magic);
        }
        let waylay = profile.waylay.as_ref().filter(|_| strike.waylay);
        let unnoticed = (strike.sneak || self.state[target].totals.has(Condition::Unaware)) && range_penalty == 0;
        Blow {
            ab: self.attack_bonus(who, strike, range_penalty),
            def: self.def_against(who, target),
            base,
            ar: self.armor(target, strike.called, it.armor),
            deals: match (attack.deals, it.deals) {
                (Deals::Both, Deals::Both) if waylay.is_some() => Deals::BaseOnly,
                (Deals::Both, deals) | (deals, _) => deals,
            },
            multiply_base: waylay.map_or(1, |waylay| waylay.multiply_base.into()),
            least_base: combat.least_base_damage,
            extra_scaled: it.extra_scaled,
            takes: victim.takes(qualities),
            qualities,
            extra_boons: i32::from(it.extra_boons) + if unnoticed { combat.sneak_boons.into() } else { 0 },
            range_penalty,
        }
    }

    /// Where among a fighter's statuses the holy oil or water on his weapon is.
    pub(super) fn anointment(self, who: Who) -> Option<usize> {
        self.state[who].statuses.iter().position(|status| matches!(status.kind, StatusKind::Anointed { .. }))
    }

    /// The bonus of a casting roll.
    pub fn casting_bonus<K: Tally>(
        self,
        who: Who,
        skill: &crate::magic::CastingSkill,
        needs_focus: bool,
        fast: bool,
    ) -> K {
        let (roster, focus, mut bonus) = (self.roster, self.focus(who), K::default());
        bonus.term(&skill.name, skill.bonus.total(), || skill.bonus.origin());
        self.add_stat_damage(&mut bonus, who, skill.stat);
        if needs_focus {
            bonus.plain(format_args!("{focus} focus"), roster.profile(who).spellbook.focus_penalty(focus));
        }
        bonus.term("Fast Cast", if fast { roster.magic.fast_cast } else { 0 }, || roster.origin("magic.fast_cast"));
        self.add_action_modifiers(&mut bonus, who, Aspect::Casting, &skill.id);
        bonus
    }

    /// The values that a spell's formulas may name.
    pub fn spell_moment(self, who: Who, casting: &Casting) -> Moment {
        let skill = &casting.skill;
        let stat = skill.stat_bonus + skill.stat.map_or(0, |stat| self.bonus_lost(who, stat));
        Moment { bonuses: self.bonuses(who), ranks: skill.ranks, stat, sp: casting.sp, ..Moment::default() }
    }

    /// A spell against DEF, with the Base Damage that its formula came to. The casting roll is its attack.
    pub fn spell_blow<K: Tally>(self, who: Who, casting: &Casting, base_damage: i32, target: Who) -> Blow<K> {
        let mut base = K::default();
        base.term(&casting.name, base_damage, || &casting.damage_origin);
        Blow {
            def: self.def_against(who, target),
            base,
            ar: self.armor(target, None, ArmorCounts::Whole),
            multiply_base: 1,
            least_base: self.roster.combat.least_base_damage,
            takes: self.roster.profile(target).takes(casting.qualities),
            qualities: casting.qualities,
            ..Blow::default()
        }
    }

    /// The values that an attack's formulas may name.
    #[inline(always)]
    pub fn attack_moment<K: Tally>(self, who: Who, strike: &Strike, blow: &Blow<K>, margin: i32) -> Moment {
        let profile = self.roster.profile(who);
        let (attack, _) = profile.technique(strike.technique);
        let (base, range) = (blow.base.value().max(blow.least_base), -blow.range_penalty);
        Moment {
            bonuses: self.bonuses(who),
            ranks: attack.ranks,
            stat: attack.stat_bonus + attack.stat.map_or(0, |stat| self.bonus_lost(who, stat)),
            margin,
            range,
            base,
            ..Moment::default()
        }
    }
}
