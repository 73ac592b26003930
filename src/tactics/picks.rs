//! Spending Boon Points for the most, and Snag Points for the least.

use super::{
    routine::{Memo, with_flags},
    worth::{Judge, Plight},
};
use crate::{
    fight::{Blow, Edge, Offer, Pick, Picks, Scene, State, Strike},
    magic::Focus,
    odds::{Odds, TWO_D10},
    rules::{Boon, Moment, Outcome, Part, Save, boosts},
};

/// Only the best few are worth trying in combination.
const SHORTLIST: usize = 8;
/// More than any table of Boons has a use for.
const MOST_POINTS: i32 = 511;
/// A turn earns Boons too, so it is worth this many times its plain damage.
const TURN_WITH_BOONS: f64 = 1.4;

/// How one offer is spent.
#[derive(Debug)]
pub(super) struct Habit {
    usual: Picks,
    /// The picks that add the most damage, and about how much.
    hardest: (Picks, i32),
}

/// Spends an offer as this kind of fighter has before, against this kind of target.
#[inline]
pub(super) fn spend(habits: &mut Memo<Habit>, fresh: &mut State, scene: Scene<'_>, offer: &Offer) -> Picks {
    let victim = &scene.state[offer.target.unwrap_or(offer.who)];
    let left = victim.hits - offer.damage;
    let plight = match offer.strike {
        Some(_) if offer.are_snags => Plight::default(),
        Some(_) if left <= 0 => Plight { falling: true, unarmed: true, ..Plight::default() },
        Some(_) => Plight::of(scene, offer.target.unwrap_or(offer.who)),
        None => Plight::default(),
    };
    let habit = habits.entry(key(offer, plight)).or_insert_with(|| learn(fresh, scene, offer, plight));
    let picks = if (1..=habit.hardest.1).contains(&left) { &habit.hardest.0 } else { &habit.usual };
    // A habit is learned with weapon and focus in hand, which matters only for what a Snag can break.
    let is_sure = !offer.are_snags && offer.strike.is_some();
    if is_sure || scene.check_picks(offer, picks).is_ok() {
        Picks::from_slice(picks)
    } else {
        best(scene, offer, plight).usual
    }
}

/// Everything that [`learn`] reads of an offer.
#[inline]
fn key(offer: &Offer, plight: Plight) -> u64 {
    let technique =
        offer.strike.map_or(0, |it| 1 << 24 | u64::from(it.technique.attack) << 16 | u64::from(it.technique.with));
    let points = |points: i32| points.clamp(0, MOST_POINTS) as u64;
    let key = technique << 20 | points(offer.points) << 11 | points(offer.head_points) << 2 | offer.roll as u64;
    let flags = [
        offer.are_snags,
        offer.is_granted,
        offer.does_damage,
        offer.forces_save,
        offer.target.is_some(),
        offer.is_told,
    ];
    with_flags(with_flags(with_flags(key, flags), offer.extends), plight.bits())
}

#[cold]
fn learn(fresh: &mut State, scene: Scene<'_>, offer: &Offer, plight: Plight) -> Habit {
    let (roster, who, target) = (scene.roster, offer.who, offer.target.unwrap_or(offer.who));
    let before = [who, target].map(|it| fresh[it].clone());
    let strike = offer.strike.map(|strike| Strike::new(strike.technique, target));
    if let Some(strike) = &strike {
        fresh[target].hands = if plight.unarmed { [None; 2] } else { [Some(0), None] };
        fresh[target].focus = Focus::Missing;
        fresh.equip(roster, who, strike);
    }
    let [points, head_points] = [offer.points, offer.head_points].map(|points| points.min(MOST_POINTS));
    let habit = best(Scene { roster, state: fresh }, &Offer { strike, points, head_points, ..*offer }, plight);
    [who, target].into_iter().zip(before).for_each(|(it, fighter)| fresh[it] = fighter);
    habit
}

/// A Boon with so many points on it.
#[derive(Clone, Copy)]
struct Candidate {
    pick: Pick,
    worth: f64,
}

#[cold]
fn best(scene: Scene<'_>, offer: &Offer, plight: Plight) -> Habit {
    let (who, target) = (offer.who, offer.target.unwrap_or(offer.who));
    let blow = offer.strike.map(|strike| (strike, scene.blow::<i32>(who, &strike)));
    let margin = offer.points * scene.roster.rolls.boon_step + 3;
    let moment = match &blow {
        Some((strike, blow)) => scene.attack_moment(who, strike, blow, margin),
        None => Moment { bonuses: scene.roster.profile(who).bonuses, sp: 3, ..Moment::default() },
    };
    let damage =
        blow.as_ref().map_or(10.0, |(strike, _)| Odds::roughly_of_strike(scene, who, strike).mean_damage().max(3.0));
    let turn = damage * TURN_WITH_BOONS;
    let (mut usual, mut hardest, blow) = (Vec::new(), Vec::new(), blow.as_ref().map(|it| &it.1));
    for (index, boon) in (0..=u8::MAX).zip(offer.list(scene.roster)) {
        // A further shot is out of the question alone, but not along with a reload.
        let may_yet_fit = || boon.outcomes().any(|it| matches!(it, Outcome::ExtraAttack(_)));
        if boon.cost > offer.points + offer.head_points || (scene.misfit(offer, boon).is_some() && !may_yet_fit()) {
            continue;
        }
        let most = if boon.scales { offer.points.min(boon.most.unwrap_or(i32::MAX)).max(boon.cost) } else { boon.cost };
        for points in [boon.cost].into_iter().chain((most > boon.cost).then_some(most)) {
            let judge = Judge { scene, target, plight, turn, moment: Moment { points, ..moment } };
            let damage = blow.filter(|_| !plight.falling).map_or(0, |it| damage_added(boon, it, margin, &judge.moment));
            // A Snag Point has to be spent, so getting rid of one outweighs any harm.
            let owed = if offer.are_snags { 1e4 * f64::from(points) } else { 0.0 };
            let pick = Pick { index, points };
            usual.push(Candidate { pick, worth: owed + f64::from(damage) + worth(judge, boon, blow, margin) });
            hardest.push(Candidate { pick, worth: if offer.are_snags { 0.0 } else { damage.into() } });
        }
    }
    let (adds, hardest) = combine(scene, offer, hardest);
    Habit { usual: combine(scene, offer, usual).1, hardest: (hardest, adds as i32) }
}

/// The legal set of candidates that is worth the most.
fn combine(scene: Scene<'_>, offer: &Offer, mut candidates: Vec<Candidate>) -> (f64, Picks) {
    let by_point = |it: &Candidate| it.worth / f64::from(it.pick.points);
    candidates.retain(|it| it.worth > 0.0);
    candidates.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    if let Some(rest) = candidates.get_mut(SHORTLIST / 2..) {
        rest.sort_by(|a, b| by_point(b).total_cmp(&by_point(a)));
    }
    // A reload is always tried, and first, since it is what lets a further shot in.
    let reloads = |it: &Candidate| {
        offer.list(scene.roster)[usize::from(it.pick.index)].outcomes().any(|it| *it == Outcome::Reload)
    };
    let mut shortlist: Vec<_> =
        (0..).zip(candidates).filter(|(nth, it)| *nth < SHORTLIST || reloads(it)).map(|it| it.1).collect();
    shortlist.sort_by_key(|it| (!reloads(it), it.pick.index, it.pick.points));
    let mut best = (0.0, Picks::new());
    search(scene, offer, &shortlist, &mut (0.0, Picks::new()), &mut best);
    best
}

fn search(scene: Scene<'_>, offer: &Offer, rest: &[Candidate], taken: &mut (f64, Picks), best: &mut (f64, Picks)) {
    if taken.0 > best.0 {
        *best = taken.clone();
    }
    let left = offer.points + offer.head_points - taken.1.iter().map(|pick| pick.points).sum::<i32>();
    for (position, candidate) in rest.iter().enumerate().filter(|(_, it)| it.pick.points <= left) {
        taken.1.push(candidate.pick);
        if scene.check_picks(offer, &taken.1).is_ok() {
            let before = taken.0;
            taken.0 += candidate.worth;
            search(scene, offer, &rest[position + 1..], taken, best);
            taken.0 = before;
        }
        taken.1.pop();
    }
}

fn damage_added(boon: &Boon, blow: &Blow, margin: i32, moment: &Moment) -> i32 {
    let edge =
        boosts(&boon.effects).fold(Edge::NONE, |edge, boost| edge.with(boost, boost.amount().mean(moment) as i32));
    blow.land(margin, edge).damage - blow.land(margin, Edge::NONE).damage
}

/// What a Boon is worth besides the damage that it adds to the blow.
fn worth(judge: Judge<'_>, boon: &Boon, blow: Option<&Blow>, margin: i32) -> f64 {
    let moment = &judge.moment;
    let direct = boon.outcomes().map(|outcome| match outcome {
        Outcome::ExtraAttack(ab) => judge.turn * (1.0 + 0.1 * f64::from(*ab)).max(0.1),
        Outcome::Harm { hits, .. } => -hits.mean(moment),
        Outcome::HarderSave(more) => more.mean(moment),
        Outcome::Extend(Part::Power) => 10.0 * f64::from(moment.points),
        Outcome::Extend(Part::Targets) => 5.0 * f64::from(moment.points),
        Outcome::Extend(Part::Duration) => 0.5,
        // What only a GM can judge would cost nothing here, so it is the last resort.
        Outcome::Note(_) => -100.0,
        _ => 0.0,
    });
    let hurts = blow.is_some_and(|blow| blow.land(margin, Edge::NONE).damage > 0);
    let effects = boon.effects.iter().filter(|effect| !effect.if_hurt || hurts).map(|effect| {
        let bonus = |save: Save| judge.scene.save_bonus::<i32>(judge.target, save.stat, Some(effect));
        let saves = effect.save.map_or(0.0, |save| TWO_D10.at_least(save.tn.fixed(moment) - bonus(save)));
        (1.0 - saves) * judge.effect(effect, None)
    });
    direct.chain(effects).sum()
}
