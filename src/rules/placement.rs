//! Every place in the rules that holds effects, and what can come about in each.

use super::{Book, Boon, Boost, Deals, Effect, Gear, Role, RollKind, STAND_INS, layers::Layers};
use crate::text::ReadError;

/// What can come about where some effects are written.
#[derive(Debug, Clone, Copy, Default)]
struct Place {
    /// Nothing here is ever applied, as on a Dodge.
    is_dead: bool,
    /// There is a hit that does damage, so `if_hurt` can hold and the damage can be changed.
    has_blow: bool,
    /// The hit does only Scaled Damage.
    lacks_base: bool,
    /// There is a weapon or natural attack to make another attack with.
    has_attack: bool,
    /// There is a Save whose TN can be raised.
    has_save: bool,
    is_casting_boon: bool,
    is_casting_snag: bool,
}

impl Place {
    fn of_attack(effects: &[Effect], deals: Deals) -> Self {
        Self {
            has_blow: deals != Deals::Nothing,
            lacks_base: deals == Deals::ScaledOnly,
            has_attack: true,
            ..Self::of_power(effects)
        }
    }

    fn of_power(effects: &[Effect]) -> Self {
        Self { has_save: effects.iter().any(|effect| effect.save.is_some()), ..Self::default() }
    }

    fn of_spell(effects: &[Effect], has_blow: bool, has_save: bool) -> Self {
        Self { has_blow, has_save: has_save || Self::of_power(effects).has_save, ..Self::default() }
    }

    fn of_boon(boon: &Boon, is_snag: bool) -> Self {
        let has_attack = boon.rolls.contains(&RollKind::Combat);
        let is_casting = boon.rolls.contains(&RollKind::Magic);
        Self {
            has_blow: has_attack && !is_snag,
            has_attack,
            has_save: is_casting && !is_snag,
            is_casting_boon: is_casting && !is_snag,
            is_casting_snag: is_casting && is_snag,
            ..Self::default()
        }
    }

    /// Why an effect, or a part of it, would do nothing here.
    fn fault(self, effect: &Effect) -> Option<&'static str> {
        if self.is_dead {
            return Some("effects follow a hit, and this Move makes no attack");
        }
        if effect.if_hurt && !self.has_blow {
            return Some("`if_hurt` waits for a hit that does damage, and there is none here");
        }
        let has_condition = effect.if_hurt || effect.save.is_some();
        effect.does.iter().find_map(|outcome| match outcome.role() {
            Role::Fighter => None,
            Role::Blow(_) if !self.has_blow => Some("it changes the damage of a hit, and there is none here"),
            Role::Blow(Boost::Base(_) | Boost::Times(_)) if self.lacks_base => {
                Some("it changes Base Damage, and this attack does none")
            }
            Role::HarderSave(_) if !self.has_save => Some("`harder_save` needs a Save, and there is none here"),
            Role::FurtherAttack if !self.has_attack => Some("a further attack must follow an attack"),
            Role::Spell if !self.is_casting_boon => Some("`extend` is only for the Boons of a casting roll"),
            Role::StraySpell if !self.is_casting_snag => Some("`misdirect` is only for the Snags of a casting roll"),
            Role::HarderSave(_) => None,
            Role::Blow(_) | Role::FurtherAttack | Role::Spell | Role::StraySpell => has_condition
                .then_some("what changes the attack or the spell itself cannot wait for `save` or `if_hurt`"),
        })
    }
}

/// One list of effects, with the path of the table that holds it.
struct Placed<'a> {
    holder: String,
    place: Place,
    effects: &'a mut [Effect],
}

impl Book {
    fn placed_effects(&mut self) -> Vec<Placed<'_>> {
        let mut all = Vec::new();
        let mut add = |holder, place, effects| all.push(Placed { holder, place, effects });
        for (id, it) in &mut self.moves.entries {
            add(
                format!("moves.{id}"),
                Place { is_dead: !it.strikes(), ..Place::of_attack(&it.effects, it.deals) },
                &mut it.effects[..],
            );
        }
        for (table, is_snag, boons) in [("boons", false, &mut self.boons), ("snags", true, &mut self.snags)] {
            for (id, boon) in &mut boons.entries {
                add(format!("{table}.{id}"), Place::of_boon(boon, is_snag), &mut boon.effects);
            }
        }
        for (id, spell) in &mut self.spells.entries {
            let base = spell.base.as_ref().and_then(|base| self.bases.get(base));
            let form = base.zip(spell.form.as_ref()).and_then(|(base, form)| base.forms.get(form));
            let has_blow = spell.damage.or(form.and_then(|form| form.damage)).is_some();
            let has_save = spell.save.or(form.and_then(|form| form.save)).is_some();
            if let Some(effects) = &mut spell.effects {
                add(format!("spells.{id}"), Place::of_spell(effects, has_blow, has_save), effects);
            }
        }
        for (base_id, base) in &mut self.bases.entries {
            for (id, form) in &mut base.forms {
                let place = Place::of_spell(&form.effects, form.damage.is_some(), form.save.is_some());
                add(format!("bases.{base_id}.forms.{id}"), place, &mut form.effects);
            }
        }
        for (table, items) in [("gear", &mut self.gear), ("remedies", &mut self.remedies)] {
            for (id, Gear { power, .. }) in &mut items.entries {
                if let Some(power) = power {
                    add(format!("{table}.{id}.power"), Place::of_power(&power.effects), &mut power.effects);
                }
            }
        }
        for (id, talent) in &mut self.talents.entries {
            if let Some(power) = &mut talent.power {
                add(format!("talents.{id}.power"), Place::of_power(&power.effects), &mut power.effects);
            }
        }
        for (creature_id, creature) in &mut self.creatures.entries {
            for (id, attack) in &mut creature.attacks {
                add(
                    format!("creatures.{creature_id}.attacks.{id}"),
                    Place::of_attack(&attack.effects, attack.deals),
                    &mut attack.effects,
                );
            }
            for (id, power) in &mut creature.powers {
                add(
                    format!("creatures.{creature_id}.powers.{id}"),
                    Place::of_power(&power.effects),
                    &mut power.effects,
                );
            }
        }
        all.retain(|placed| !placed.effects.is_empty());
        all
    }

    /// Marks the effects that are stand-ins, so that they stay marked wherever they are copied to.
    pub(super) fn mark_effects(&mut self, layers: &Layers) {
        for (id, talent) in &mut self.talents.entries {
            if let Some(waylay) = &mut talent.waylay {
                waylay.stand_in |= layers.origin(&format!("talents.{id}.waylay.tn")) == STAND_INS;
            }
        }
        for Placed { holder, effects, .. } in self.placed_effects() {
            let is_stand_in = layers.origin(&format!("{holder}.effects")) == STAND_INS;
            effects.iter_mut().for_each(|effect| effect.stand_in |= is_stand_in);
        }
    }

    /// An error for each list of effects that holds something which could never come about.
    pub(super) fn idle_effects(&mut self, layers: &Layers) -> Vec<ReadError> {
        let mut idle = Vec::new();
        for Placed { holder, place, effects } in self.placed_effects() {
            let path = format!("{holder}.effects");
            // A pack that takes a Move's attack away has not written the effects that this leaves idle.
            if Layers::is_built_in(layers.tree.nearest(&path).place) {
                continue;
            }
            let cause = effects.iter().find_map(|effect| place.fault(effect));
            idle.extend(cause.map(|cause| layers.fault(&path, cause)));
        }
        idle
    }
}
