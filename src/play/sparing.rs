//! Whether a question is worth stopping the table for.

use super::choices::odds_of;
use crate::{
    fight::{Action, Assault, Scene, Threat, Who, Why},
    odds::Danger,
    rules::Purpose,
};

/// A defence that takes so much off his chance of falling is always offered.
const LESS_CHANCE_OF_FALLING: f64 = 0.1;
/// An action that deals no damage, such as a spell of healing, counts as worth so many hits.
const WORTH_OF_ANOTHER_ACTION: f64 = 4.0;
/// Even one who has declared nothing is not asked for less.
const LEAST_WORTH: f64 = 0.5;

/// Whether some defence may well keep him standing, or saves him as many hits as his own action would deal.
pub(super) fn is_cancel_worth_asking(scene: Scene<'_>, threat: &Threat, assault: &Assault) -> bool {
    let defences = scene.legal_reactions(threat);
    let Some(kept) = Danger::of(scene, threat, assault) else {
        let profile = scene.roster.profile(threat.target);
        let can_resist = defences.iter().any(|it| profile.technique(it.technique).1.purpose == Purpose::Resist);
        return can_resist || matches!(assault, Assault::Trap { has_attack: true });
    };
    let given_up = worth_of_plan(scene, threat.target).max(LEAST_WORTH);
    let mut defended = defences.into_iter().filter_map(|defence| Danger::after(scene, threat, assault, defence));
    defended.any(|danger| {
        kept.fall - danger.fall >= LESS_CHANCE_OF_FALLING || kept.mean_damage - danger.mean_damage >= given_up
    })
}

/// In hits.
fn worth_of_plan(scene: Scene<'_>, who: Who) -> f64 {
    let worth = |action: &Action| match (action, odds_of(scene, who, action)) {
        (Action::Move(_) | Action::Load { .. } | Action::Draw { .. }, _) => 0.0,
        (_, Some(odds)) if odds.mean_damage > 0.0 => odds.mean_damage,
        _ => WORTH_OF_ANOTHER_ACTION,
    };
    scene.state[who].turn.plan.actions.iter().map(worth).sum()
}

/// Fate Points are few, and one attack in four misses by little. So they are offered for one only when the fight is
/// going badly: he is down to a third of his hits, or a friend has fallen.
pub(super) fn is_fate_worth_offering(scene: Scene<'_>, who: Who, why: Why) -> bool {
    let is_in_danger = is_near_falling(scene.state[who].hits, scene.full_hits(who));
    let mut friends = scene.state.present().filter(|&it| !scene.roster.are_foes(who, it));
    why != Why::Attack || is_in_danger || friends.any(|it| !scene.state[it].is_standing())
}

/// A bar of hits turns red at the same point.
pub(crate) fn is_near_falling(hits: i32, full_hits: i32) -> bool {
    hits <= full_hits / 3
}
