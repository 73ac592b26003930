//! One fighter in full, for the GM.

use super::{Fight, Viewer};
use crate::{
    fight::{Profile, Scene, Who},
    rules::{ArmorCounts, Known, Resistance, Stat, Sum},
};

/// Text that is built a line at a time.
#[derive(Default)]
struct Lines(String);

impl Lines {
    fn add(&mut self, line: &str) {
        self.0 += line;
        self.0.push('\n');
    }

    /// A title and its items, or nothing if there are none.
    fn add_list(&mut self, title: &str, items: impl IntoIterator<Item = String>) {
        let items: Vec<String> = items.into_iter().collect();
        if !items.is_empty() {
            self.add(&format!("{title}: {}", items.join(", ")));
        }
    }

    fn add_attacks(&mut self, scene: Scene<'_>, who: Who) {
        let arsenal = &scene.roster.profile(who).arsenal;
        let known = Known::of(scene.bonuses(who));
        for attack in &arsenal.attacks {
            let ab_lost: i32 = attack.stats_in_ab().map(|stat| scene.bonus_lost(who, stat)).sum();
            let damage_lost = attack.stat.map_or(0, |stat| scene.bonus_lost(who, stat));
            let mut items = vec![
                format!("AB {:+}", attack.ab.total() + ab_lost),
                format!("Base Damage {}", attack.damage.total() + damage_lost),
                format!("{} AP", attack.bma),
            ];
            let moves = attack.moves.iter().map(|&with| &arsenal.moves[usize::from(with)]);
            items.extend(moves.filter(|with| !with.is_basic()).map(|with| with.name.to_string()));
            items.extend(attack.effects.iter().map(|effect| effect.given(&known).to_string()));
            self.add_list(&attack.label(), items);
        }
    }

    fn add_spells(&mut self, profile: &Profile) {
        for spell in profile.spellbook.spells.iter().map(|known| &known.spell) {
            let mut items =
                vec![format!("CTN {}", spell.ctn + profile.spellbook.impedance.total()), format!("{} SP", spell.sp)];
            items.extend(spell.options.values().map(crate::rules::CastingOption::label));
            self.add_list(&spell.name, items);
        }
    }
}

impl Fight {
    pub(super) fn look(&self, who: Who) -> String {
        let scene = self.scene();
        let name = self.roster.name(who);
        let fighter = &scene.state[who];
        let profile = self.roster.profile(who);
        let mut lines = Lines::default();

        let Profile { level, movement, .. } = profile;
        let full = scene.full_hits(who);
        lines.add(&format!("{name}, level {level}: {} of {full} hits, moves {movement}' an AP", fighter.hits));
        let def = scene.def::<Sum>(who);
        let ar = scene.armor::<i32>(who, None, ArmorCounts::Whole);
        lines.add(&format!("DEF {} = {def}; AR {ar}", def.total()));
        let save = |&stat: &Stat| format!("{} {:+}", stat.short(), scene.save_bonus::<i32>(who, stat, None));
        lines.add_list("Saves", Stat::ALL.iter().map(save));

        let in_hand = fighter.hands.iter().flatten();
        lines.add_list("In hand", in_hand.map(|&arm| profile.arsenal.arms[usize::from(arm)].name.to_string()));
        lines.add_attacks(scene, who);
        lines.add_list("Supplies", self.supplies_left(who));
        lines.add_spells(profile);
        lines.add_list("Resists", profile.resists.iter().map(Resistance::words));
        lines.add_list("Conditions", self.marks(who, &Viewer::Gm).iter().map(ToString::to_string));

        let distance = |other: Who| Some(format!("{} {}'", self.roster.name(other), scene.distance(who, other)?));
        lines.add_list("Distances", scene.state.present().filter(|&other| other != who).filter_map(distance));
        profile.notes.iter().for_each(|note| lines.add(note));
        lines.0
    }

    /// Those that can be used up.
    fn supplies_left(&self, who: Who) -> Vec<String> {
        let supplies = &self.roster.profile(who).arsenal.supplies;
        let mut left = Vec::new();
        for (supply, stock) in supplies.iter().zip(&self.scene().state[who].stocks) {
            if supply.count == i32::MAX {
                left.push(supply.name.to_string());
            } else if (supply.power.is_some() && supply.count + stock.left > 0) || supply.count > 1 || supply.daily {
                left.push(format!("{} {}", supply.name, stock.left));
            }
        }
        left
    }
}
