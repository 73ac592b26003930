//! What a fighter expects of his target in this round.
//!
//! The slower declare first and act last. So a foe who has declared is still where he stands when the fighter acts,
//! and one who has not will by then have moved, to where the same tactics would take him.

use super::{
    Mind, Tactics, approach::Approach, closing::Ways, matchup::Matchup, mood::Pressure, repertoire::Repertoire,
};
use crate::{
    fight::{Action, Fighter, Goal, Pace, Plan, Point, Scene, Stage, Stride, Terms, Who},
    rules::{Aspect, Temper},
};

/// He guesses at his foe's plan, and at what that foe guesses of his own target's, but no further.
const DEEPEST_GUESS: u8 = 2;
/// In feet. Nobody who is farther off can come within reach in one round.
const FARTHEST_GUESSED: i32 = 120;

/// Where a foe will be once he has had his turn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Forecast {
    pub at: Point,
    /// He has declared it, or he has good reason to: it brings him to a blow at this fighter.
    pub is_firm: bool,
}

pub(super) struct Outlook {
    pub who: Who,
    pub target: Who,
    /// None unless the fight is on a map.
    pub ways: Option<Ways>,
    /// There are positions, and the foe is making for this fighter.
    pub foe_comes: bool,
    /// The nearest foe who would rather be in melee.
    pub menace: Option<Who>,
    pub pressure: Pressure,
    /// None if he is not expected to move.
    pub forecast: Option<Forecast>,
    /// He is quicker, and is after someone else who has yet to declare and may back off.
    pub may_give_chase: bool,
    /// He stepped out of the way of this fighter's last blow, and could do it again.
    pub is_elusive: bool,
}

impl Outlook {
    #[inline(always)]
    pub fn approach<'a>(&'a self, scene: Scene<'a>, matchup: &Matchup, repertoire: &Repertoire) -> Approach<'a> {
        let Self { who, target, .. } = *self;
        let wades_in = matchup.closes || scene.roster.profile(who).temper != Temper::Cunning;
        let distance = scene.distance(who, target);
        Approach { scene, who, target, distance, outlook: self, wades_in, reserve: repertoire.reserve }
    }
}

impl Tactics {
    #[inline(always)]
    pub(super) fn outlook(&mut self, scene: Scene<'_>, who: Who, target: Who) -> Outlook {
        let pressure = self.pressure_on(scene, who, target);
        let plain = Outlook {
            who,
            target,
            ways: None,
            foe_comes: false,
            menace: None,
            pressure,
            forecast: None,
            may_give_chase: false,
            is_elusive: false,
        };
        match scene.distance(who, target) {
            None => plain,
            Some(distance) => self.look_over_the_ground(scene, plain, distance),
        }
    }

    fn look_over_the_ground(&mut self, scene: Scene<'_>, plain: Outlook, distance: i32) -> Outlook {
        let Outlook { who, target, .. } = plain;
        let is_quicker = scene.is_quicker(target, who);
        let was_left_behind = self.minds[who.index()].lunged_at == Some((target, scene.state[who].record.attacks));
        let is_elusive = is_quicker && was_left_behind && distance > scene.roster.combat.reach.into();
        let (matchup, repertoire) = self.lore.recall(scene.roster, who, target);
        let (closes, has_magic) = (matchup.closes, repertoire.has_magic);
        // A missile flies any distance, so an archer need care only if there are walls.
        let matters = closes || has_magic || scene.state.map.is_some() || distance <= scene.roster.combat.reach.into();
        let forecast = match () {
            () if !matters || distance > FARTHEST_GUESSED => None,
            () if is_quicker => self.guess_move(scene, who, target),
            () => closes.then(|| declared_move(scene, who, target)).flatten(),
        };
        let is_faced = scene.state[target].can_act() && self.minds[target.index()].target.is_none_or(|it| it == who);
        Outlook {
            ways: scene.state.map.is_some().then(|| Ways::new(who, target, self.sight.sees(scene, who, target))),
            foe_comes: is_faced && self.lore.matchup(scene.roster, target, who).closes,
            menace: if closes { None } else { self.nearest_menace(scene, who) },
            forecast,
            may_give_chase: is_quicker && !is_faced && self.is_after_a_skirmisher(scene, target),
            is_elusive,
            ..plain
        }
    }

    /// It goes by how many have him for their target, or may be about to.
    #[inline(always)]
    fn pressure_on(&self, scene: Scene<'_>, who: Who, target: Who) -> Pressure {
        let is_undecided = self.minds[target.index()].target.is_none() && scene.state[target].can_act();
        let mut danger = if is_undecided { Pressure::WHOLE_FOE } else { 0 };
        if self.minds[who.index()].crowd > 0 {
            let is_on_him = |(mind, _): &(&Mind, &Fighter)| mind.target == Some(who) && !mind.is_hidden;
            let attackers = self.minds.iter().zip(&scene.state.fighters).filter(is_on_him);
            danger += attackers.map(|(_, attacker)| danger_of(attacker)).sum::<i32>();
        }
        Pressure::of(danger)
    }

    /// Whether his target acts before he does, and would rather keep out of melee.
    fn is_after_a_skirmisher(&mut self, scene: Scene<'_>, who: Who) -> bool {
        let prey = self.minds[who.index()].target.filter(|&it| scene.state[it].can_act() && scene.is_quicker(it, who));
        scene.state[who].can_act() && prey.is_some_and(|prey| !self.lore.matchup(scene.roster, prey, who).closes)
    }

    fn nearest_menace(&mut self, scene: Scene<'_>, who: Who) -> Option<Who> {
        let mut nearest: Option<(i32, Who)> = None;
        for foe in scene.state.everyone().filter(|&it| scene.roster.are_foes(who, it) && scene.state[it].can_act()) {
            let feet = scene.distance(who, foe)?;
            let is_nearer = nearest.is_none_or(|(least, _)| feet < least);
            if is_nearer && self.lore.matchup(scene.roster, foe, who).closes && self.sees(scene, who, foe) {
                nearest = Some((feet, foe));
            }
        }
        nearest.map(|(_, foe)| foe)
    }

    fn guess_move(&mut self, scene: Scene<'_>, who: Who, foe: Who) -> Option<Forecast> {
        let fighter = &scene.state[foe];
        if self.guesses >= DEEPEST_GUESS || fighter.totals.is_rooted || !scene.state.to_declare.contains(&foe) {
            return None;
        }
        let mut plan = Plan::default();
        self.guesses += 1;
        self.plan_round(scene, foe, &mut plan);
        self.guesses -= 1;
        // One who holds his action will not have moved.
        if plan.hold.is_some() {
            return None;
        }
        Some(Forecast { at: end_of(scene, foe, &plan)?, is_firm: plan.strikes().any(|strike| strike.target == who) })
    }
}

/// How much of [`Pressure::WHOLE_FOE`] an attacker has left, once what he has declared is allowed for.
#[inline]
fn danger_of(attacker: &Fighter) -> i32 {
    let Terms { shifted, running, sharing, moving, .. } = attacker.turn.terms;
    match attacker.turn.stage {
        _ if !attacker.can_act() => 0,
        Stage::Declared if attacker.turn.plan.actions.iter().any(Action::is_hostile) => {
            let conditions = attacker.totals.modifier(Aspect::Actions) + attacker.totals.modifier(Aspect::Attack);
            (Pressure::WHOLE_FOE + running + sharing + moving + conditions - shifted).max(0)
        }
        Stage::Declared => 0,
        _ => Pressure::WHOLE_FOE,
    }
}

/// Left out is a move toward a third fighter, who may not stay where he is.
fn declared_move(scene: Scene<'_>, who: Who, foe: Who) -> Option<Forecast> {
    let turn = &scene.state[foe].turn;
    let stays = |other: Who| {
        let turn = &scene.state[other].turn;
        other == who || (turn.stage != Stage::Undeclared && !turn.plan.actions.iter().any(is_a_move))
    };
    let is_known =
        |action: &Action| !matches!(*action, Action::Move(Stride { goal: Goal::Toward(it), .. }) if !stays(it));
    let is_sure = turn.stage == Stage::Declared && turn.plan.actions.iter().all(is_known);
    Some(Forecast { at: is_sure.then(|| end_of(scene, foe, &turn.plan))??, is_firm: true })
}

fn is_a_move(action: &Action) -> bool {
    matches!(action, Action::Move(_) | Action::Flee { .. })
}

/// None if the plan leaves him where he is.
pub(super) fn end_of(scene: Scene<'_>, who: Who, plan: &Plan) -> Option<Point> {
    let here = scene.state[who].at?;
    let end = match plan.actions.iter().rfind(|action| is_a_move(action) || matches!(action, Action::Strike(_)))? {
        Action::Flee { ap } => {
            let from = scene.nearest(who, |other| scene.roster.are_foes(who, other))?;
            here.away(scene.state[from].at?, scene.speed(who, Pace::Run) * i32::from(*ap))
        }
        Action::Strike(strike) if scene.roster.profile(who).technique(strike.technique).1.charge.is_some() => {
            here.toward(scene.state[strike.target].at?, i32::MAX, scene.roster.combat.reach.into())
        }
        _ => plan.actions.iter().any(is_a_move).then(|| scene.after(who, plan).at)??,
    };
    (end != here).then_some(end)
}
