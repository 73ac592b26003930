//! Spending Boon Points for the most, and Snag Points for the least.

use super::worth::Judge;
use crate::{
    fight::{Blow, Edge, Offer, Pick, Picks, Scene},
    odds::{Odds, TWO_D10},
    rules::{Boon, Moment, Outcome, Part},
};

/// Only the best few are worth trying in combination.
const SHORTLIST: usize = 8;

pub(super) fn best(scene: Scene<'_>, offer: &Offer) -> Picks {
    let (who, target) = (offer.who, offer.target.unwrap_or(offer.who));
    let blow = offer.strike.map(|strike| (strike, scene.blow::<i32>(who, &strike)));
    let margin = offer.points * scene.roster.rolls.boon_step + 3;
    let moment = match &blow {
        Some((strike, blow)) => scene.attack_moment(who, strike, blow, margin),
        None => Moment { bonuses: scene.roster.profile(who).bonuses, sp: 3, ..Moment::default() },
    };
    let turn = blow.as_ref().map_or(10.0, |(strike, _)| Odds::of_strike(scene, who, strike).mean_damage().max(3.0));
    let mut candidates: Vec<(Pick, &Boon, f64)> = Vec::new();
    for (index, boon) in scene.affordable(offer) {
        let most = if boon.scales { offer.points.min(boon.most.unwrap_or(i32::MAX)).max(boon.cost) } else { boon.cost };
        for points in [boon.cost].into_iter().chain((most > boon.cost).then_some(most)) {
            let judge = Judge { scene, target, turn, moment: Moment { points, ..moment } };
            // A Snag Point has to be spent, so getting rid of one outweighs any harm.
            let owed = if offer.are_snags { 1e4 * f64::from(points) } else { 0.0 };
            candidates.push((
                Pick { index, points },
                boon,
                owed + worth(judge, boon, blow.as_ref().map(|it| &it.1), margin),
            ));
        }
    }
    candidates.retain(|it| it.2 > 0.0);
    candidates.sort_by(|a, b| b.2.total_cmp(&a.2));
    let cheapest_first = |keep: usize| {
        let mut by_point = candidates.clone();
        by_point.sort_by(|a, b| (b.2 / f64::from(b.0.points)).total_cmp(&(a.2 / f64::from(a.0.points))));
        by_point.into_iter().take(keep)
    };
    let mut shortlist: Vec<_> =
        candidates.iter().copied().take(SHORTLIST / 2).chain(cheapest_first(SHORTLIST / 2 + 1)).collect();
    shortlist.sort_by_key(|it| (it.0.index, it.0.points));
    shortlist.dedup_by_key(|it| it.0);
    let mut best = (0.0, Picks::new());
    search(scene, offer, &shortlist, &mut (0.0, Picks::new()), &mut best);
    best.1
}

fn search(
    scene: Scene<'_>,
    offer: &Offer,
    rest: &[(Pick, &Boon, f64)],
    taken: &mut (f64, Picks),
    best: &mut (f64, Picks),
) {
    if taken.0 > best.0 {
        *best = taken.clone();
    }
    let left = offer.points + offer.head_points - taken.1.iter().map(|pick| pick.points).sum::<i32>();
    for (position, &(pick, _, worth)) in rest.iter().enumerate().filter(|(_, it)| it.0.points <= left) {
        taken.1.push(pick);
        if scene.check_picks(offer, &taken.1).is_ok() {
            let before = taken.0;
            taken.0 += worth;
            search(scene, offer, &rest[position + 1..], taken, best);
            taken.0 = before;
        }
        taken.1.pop();
    }
}

fn worth(judge: Judge<'_>, boon: &Boon, blow: Option<&Blow>, margin: i32) -> f64 {
    let (moment, mut edge, mut worth) = (&judge.moment, Edge::NONE, 0.0);
    for outcome in boon.outcomes() {
        match outcome {
            Outcome::AddBase(more) => edge.base += more.mean(moment) as i32,
            Outcome::AddDamage(more) => edge.damage += more.mean(moment) as i32,
            Outcome::MultiplyBase(times) => edge.multiply_base = (*times).into(),
            Outcome::HalveArmor => edge.halves_armor = true,
            Outcome::ExtraAttack(ab) if blow.is_some() && moment.range == 0 => {
                worth += judge.turn * (1.0 + 0.1 * f64::from(*ab)).max(0.1)
            }
            Outcome::Harm { hits, .. } => worth -= hits.mean(moment),
            Outcome::HarderSave(more) => worth += more.mean(moment),
            Outcome::Extend(Part::Power | Part::Targets) => worth += 5.0 * f64::from(moment.points),
            Outcome::Extend(Part::Duration) => worth += 0.5,
            // What only a GM can judge would cost nothing here, so it is the last resort.
            Outcome::Note(_) if boon.outcomes().count() == 1 => worth -= 100.0,
            _ => {}
        }
    }
    let damage = |edge| blow.map_or(0, |blow| blow.land(margin, edge).damage);
    for effect in boon.effects.iter().filter(|effect| !effect.if_hurt || damage(Edge::NONE) > 0) {
        let saves = |save: crate::rules::Save| {
            TWO_D10
                .at_least(save.tn.fixed(moment) - judge.scene.save_bonus::<i32>(judge.target, save.stat, Some(effect)))
        };
        worth += (1.0 - effect.save.map_or(0.0, saves)) * judge.effect(effect, None);
    }
    worth + f64::from(damage(edge) - damage(Edge::NONE))
}
