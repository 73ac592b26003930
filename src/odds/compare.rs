//! Choices side by side: every Move against one foe, and every Casting Option of one spell.

use serde::Serialize;

use super::Odds;
use crate::{
    fight::{AttackChoice, Duel},
    magic::{Request, Source},
    rules::{Condition, Need, Purpose},
    text::Id,
};

#[derive(Debug, Clone, Serialize)]
pub(crate) struct MoveOdds {
    #[serde(rename = "move")]
    pub id: Id,
    pub name: String,
    pub skill: Id,
    pub ap: i32,
    /// What loading for it takes besides. `damage_per_ap` counts both.
    pub load_ap: i32,
    pub def: i32,
    pub hit: f64,
    pub mean_damage: f64,
    pub damage_per_ap: f64,
    pub mean_attacks_to_drop: Option<f64>,
    pub conditions: indexmap::IndexMap<Condition, f64>,
    /// It can be made only against an off-hand attack.
    pub needs_off_hand_foe: bool,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct OptionOdds {
    pub id: Id,
    pub name: String,
    pub ctn: i32,
    pub sp: i32,
    pub success: f64,
    /// In chance, against the spell as asked for.
    pub costs: f64,
    pub mean_damage: f64,
}

impl Duel {
    /// Each attack Move that the actor could use in the manner of `choice`, the most damage for its AP first.
    pub fn compare_moves(&self, choice: &AttackChoice) -> Vec<MoveOdds> {
        let profile = self.roster.profile(Self::ACTOR);
        let allowed = profile.techniques_for(&AttackChoice { with: None, ..choice.clone() }, None).unwrap_or_default();
        let techniques = profile.techniques().filter(|it| allowed.iter().any(|plain| plain.attack == it.attack));
        let rate = |technique| {
            let (mut duel, (attack, it)) = (self.clone(), profile.technique(technique));
            let choice = AttackChoice { foe_off_hand: true, ..choice.clone() };
            let strike = duel.ready_with(technique, &choice).ok().filter(|_| it.purpose == Purpose::Attack)?;
            let (odds, terms) =
                (Odds::of_strike(duel.scene(), Self::ACTOR, &strike), duel.state[Self::ACTOR].turn.terms);
            let odds = odds.repeated(it.volley.map_or(1, |volley| volley.missiles));
            let (mean_damage, load_ap) = (odds.mean_damage(), profile.arsenal.loading_ap(attack, it));
            Some(MoveOdds {
                id: it.id.clone(),
                name: duel.scene().describe_strike(Self::ACTOR, &strike),
                skill: attack.skill.clone(),
                ap: terms.ap,
                load_ap,
                def: terms.def,
                hit: odds.hit(),
                mean_damage,
                damage_per_ap: mean_damage / f64::from((terms.ap + load_ap).max(1)),
                mean_attacks_to_drop: odds.mean_attacks_to_drop(),
                conditions: odds.conditions().collect(),
                needs_off_hand_foe: it.needs.contains(&Need::OffHandFoe),
            })
        };
        let mut rows: Vec<MoveOdds> = techniques.filter_map(rate).collect();
        rows.sort_by(|a, b| b.damage_per_ap.total_cmp(&a.damage_per_ap).then(b.hit.total_cmp(&a.hit)));
        // The same Move and weapon with a worse skill is no choice.
        let mut seen = std::collections::HashSet::new();
        rows.retain(|row| seen.insert(row.name.clone()));
        rows
    }

    /// The spell as asked for with each Casting Option added once, where that is legal.
    pub fn compare_options(&self, request: &Request, fast: bool) -> Vec<OptionOdds> {
        let rate = |request: &Request| {
            self.ready_cast(request, fast)
                .ok()
                .map(|cast| (Odds::of_cast(self.scene(), Self::ACTOR, &cast), cast.casting))
        };
        let Some((plain, casting)) = rate(request).filter(|_| matches!(request.source, Source::Known(_))) else {
            return Vec::new();
        };
        let spells =
            self.roster.profile(Self::ACTOR).spellbook.spells.iter().filter(|known| known.spell.id == casting.id);
        let rows = spells.flat_map(|known| &known.spell.options).filter_map(|(id, option)| {
            let mut request = request.clone();
            request.options.extend(option.needs.iter().chain([id]).map(|id| (id.to_string(), 1)));
            let (odds, casting) = rate(&request)?;
            let success = odds.success?;
            let (id, name, costs) = (id.clone(), option.label(), plain.success? - success);
            Some(OptionOdds {
                id,
                name,
                ctn: casting.ctn.total(),
                sp: casting.sp,
                success,
                costs,
                mean_damage: odds.mean_damage(),
            })
        });
        rows.collect()
    }
}
