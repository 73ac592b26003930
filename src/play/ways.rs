//! Going somewhere that has been pointed at on the map: the path, its price, and the best attack from there.

use serde::{Deserialize, Serialize};

use super::{Choice, Command, Directive, Draft, Fight, Viewer, choices::next_actions_among};
use crate::{
    field::{Allowance, DoorId, Swung, Walk},
    fight::{Action, Bodies, Goal, Pace, Plan, Point, Refusal, Refused, Scene, Stride, Who},
};

/// The best attack from a spot is sought among so many of the foes nearest to it.
const FOES_WEIGHED: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Destination {
    Spot(Point),
    /// Within reach of him.
    Fighter(Who),
    /// Within reach of it, to open or close it.
    Door(DoorId),
}

/// What going somewhere would come to.
#[derive(Debug, Clone)]
pub(crate) struct Way {
    pub walk: Walk,
    pub pace: Pace,
    /// None between fights, when nobody counts them.
    pub ap: Option<i32>,
    /// The round is too short for him to get there.
    pub falls_short: bool,
    /// That he could still make in this round.
    pub best_attack: Option<Choice>,
    /// What takes him there.
    pub command: Command,
}

impl Scene<'_> {
    fn goal_for(self, who: Who, (from, swung): (Point, Swung), destination: Destination) -> Result<Goal, Refusal> {
        let door = match destination {
            Destination::Spot(spot) => return Ok(Goal::To(spot)),
            Destination::Fighter(other) => return Ok(Goal::Toward(other)),
            Destination::Door(door) => door,
        };
        let terrain = self.terrain().ok_or(Refusal::Rule("there is no such door"))?.after(swung);
        let (speed, reach) = (self.speed(who, Pace::Walk), self.roster.combat.reach.into());
        let spot = terrain.spot_by_door(from, door, (speed, reach), |spot| self.is_free(who, spot, Bodies::Friends));
        spot.map(Goal::To).ok_or(Refusal::NoWay)
    }

    /// All the way to a destination, between fights.
    pub(super) fn stroll(self, who: Who, destination: Destination) -> Result<(Goal, Walk), Refusal> {
        let start = (self.state[who].at.ok_or(Refusal::Rule("there are no positions here"))?, Swung::default());
        let goal = self.goal_for(who, start, destination)?;
        self.check(who, &Plan::of(Action::Move(Stride { pace: Pace::Walk, ap: 1, goal })))?;
        Ok((goal, self.whole_walk(who, start, Pace::Walk, goal).ok_or(Refusal::NoWay)?))
    }
}

impl Fight {
    /// His draft without the moves and doors that end it, which a new move replaces. If he is prone, he rises.
    pub(crate) fn draft_to_move_from(&self, who: Who) -> Draft {
        let mut draft = self.draft(who);
        let carried = self.scene().plan_so_far(who).actions.len();
        let is_a_way = |action: &Action| matches!(action, Action::Move(_) | Action::Door { .. });
        while draft.plan.actions.len() > carried && draft.plan.actions.last().is_some_and(is_a_way) {
            draft.plan.actions.pop();
        }
        let risen = draft.with(None, Action::Stand).ok().filter(|risen| self.scene().check(who, &risen.plan).is_ok());
        risen.unwrap_or(draft)
    }

    /// `target` is the foe whom he has in mind, if any.
    pub(crate) fn way_to(
        &self,
        who: Who,
        destination: Destination,
        target: Option<Who>,
        viewer: &Viewer,
    ) -> Result<Way, Refused> {
        self.permit_playing(who, viewer)?;
        self.permit_going(destination, viewer)?;
        let mut known = self.state_known_to(viewer).into_owned();
        if !self.is_fighting() {
            known.rise(&self.roster, who);
            let (_, walk) = Scene { state: &known, ..self.scene() }.stroll(who, destination)?;
            let command = Command::Direct(Directive::Walk(who, destination));
            return Ok(Way { walk, pace: Pace::Walk, ap: None, falls_short: false, best_attack: None, command });
        }
        self.check_is_declaring(who)?;
        let planner = Planner { fight: self, scene: Scene { state: &known, ..self.scene() }, who, target, viewer };
        if let Some(staying) = planner.shot_from_here(destination) {
            return Ok(staying);
        }
        let destination = planner.drawn_to_a_foe(destination);
        let walking = planner.way(destination, Pace::Walk)?;
        if !walking.falls_short && walking.best_attack.is_some() {
            return Ok(walking);
        }
        // Running spoils the round's rolls, so it is only for getting there, or for leaving the AP to attack.
        let running = planner.way(destination, Pace::Run).ok();
        Ok(running.filter(|running| walking.falls_short || running.best_attack.is_some()).unwrap_or(walking))
    }

    /// The attacks and hostile spells that could follow a draft in this round, best first.
    pub(crate) fn attacks_after(&self, who: Who, draft: &Draft, targets: &[Who], viewer: &Viewer) -> Vec<Choice> {
        let mut candidates = next_actions_among(self.scene(), who, &draft.plan, targets);
        let is_armed = self.scene().state[who].hands.iter().any(Option::is_some);
        candidates.retain(|(_, action)| match action {
            Action::Strike(strike) => {
                let (attack, with) = self.roster.profile(who).technique(strike.technique);
                // A punch fits where a sword does not, and is seldom worth the risk of a Snag.
                let is_a_makeshift = is_armed && attack.arm.is_none() && with.is_basic();
                !attack.is_second_weapon() && !is_a_makeshift
            }
            Action::Cast(cast) => cast.casting.is_hostile() && !cast.targets.is_empty(),
            _ => false,
        });
        let mut attacks = self.choices_of(who, draft, candidates, viewer, true);
        let spares_friends = |it: &Choice| it.caught.iter().all(|&other| self.roster.are_foes(who, other));
        attacks.retain(|attack| !attack.carries_over && spares_friends(attack));
        let damage = |attack: &Choice| attack.odds.map_or(0.0, |odds| odds.mean_damage);
        attacks.sort_by(|one, other| damage(other).total_cmp(&damage(one)));
        attacks
    }

    /// His target, and the foes who are nearest to a spot and in sight of it.
    pub(crate) fn foes_to_weigh(&self, who: Who, from: Point, target: Option<Who>, viewer: &Viewer) -> Vec<Who> {
        let scene = self.scene();
        let mut foes = self.foes_of(who, viewer);
        foes.retain(|&foe| scene.state[foe].is_standing() && scene.is_in_sight(Some(from), scene.state[foe].at));
        foes.sort_by_key(|&foe| (Some(foe) != target, scene.state[foe].at.map(|at| at.feet_to(from))));
        foes.truncate(FOES_WEIGHED + usize::from(foes.first().copied() == target));
        foes
    }
}

/// One fighter who is declaring, and the fight as his player knows it.
struct Planner<'a> {
    fight: &'a Fight,
    scene: Scene<'a>,
    who: Who,
    target: Option<Who>,
    viewer: &'a Viewer,
}

impl Planner<'_> {
    /// An archer who is dropped on a foe means to shoot him, and gains nothing by walking up to him.
    fn shot_from_here(&self, destination: Destination) -> Option<Way> {
        let Self { fight, scene, who, viewer, .. } = *self;
        let Destination::Fighter(foe) = destination else { return None };
        let is_launcher = |arm: &u8| scene.roster.profile(who).arsenal.arms[usize::from(*arm)].launcher.is_some();
        if !scene.roster.are_foes(who, foe) || !scene.state[who].hands.iter().flatten().any(is_launcher) {
            return None;
        }
        let draft = fight.draft_to_move_from(who);
        let shot = fight.attacks_after(who, &draft, &[foe], viewer).into_iter().next()?;
        let here = scene.after(who, &draft.plan).at?;
        let (walk, command) = (Walk::straight(here, here), Command::Draft(who, draft));
        Some(Way { walk, pace: Pace::Walk, ap: Some(0), falls_short: false, best_attack: Some(shot), command })
    }

    /// The square that is corner to corner with a foe's is out of reach, which nobody who chooses it expects.
    fn drawn_to_a_foe(&self, destination: Destination) -> Destination {
        let Destination::Spot(spot) = destination else { return destination };
        let reach = i32::from(self.scene.roster.combat.reach);
        let foes = self.fight.foes_of(self.who, self.viewer).into_iter().filter_map(|foe| self.scene.state[foe].at);
        let nearest = foes.filter(|&at| self.scene.is_in_sight(Some(spot), Some(at))).min_by_key(|at| at.feet_to(spot));
        let is_just_out_of_reach = |at: &Point| (reach + 1..=reach * 3 / 2).contains(&at.feet_to(spot));
        Destination::Spot(nearest.filter(is_just_out_of_reach).map_or(spot, |at| spot.toward(at, reach, reach)))
    }

    fn way(&self, destination: Destination, pace: Pace) -> Result<Way, Refused> {
        let Self { fight, scene, who, viewer, .. } = *self;
        let mut draft = fight.draft_to_move_from(who);
        let stance = scene.after(who, &draft.plan);
        let start = (stance.at.ok_or("there are no positions here")?, stance.swung);
        let goal = scene.goal_for(who, start, destination)?;
        let speed = scene.speed(who, pace);
        let needed = scene.whole_walk(who, start, pace, goal).ok_or(Refusal::NoWay)?.ap(speed);
        let left = scene.ap_left(who, &draft.plan);
        if left <= 0 {
            return Err("no AP are left in this round".into());
        }
        let stride = Stride { pace, ap: needed.min(left).min(scene.roster.combat.ap.per_round) as u8, goal };
        let mut ap = i32::from(stride.ap);
        let walk = scene.walk(who, start, goal, Allowance { speed, ap }).ok_or(Refusal::NoWay)?;
        draft.plan.actions.extend((ap > 0).then_some(Action::Move(stride)));

        let mut falls_short = needed > ap;
        if let Some(action) = destination.door_action(scene, stance.swung) {
            let price = scene.price(who, &action);
            falls_short |= ap + price > left;
            if !falls_short {
                ap += price;
                draft.plan.actions.push(action);
            }
        }
        scene.check(who, &draft.plan)?;

        let targets = match destination {
            Destination::Fighter(foe) if scene.roster.are_foes(who, foe) => vec![foe],
            _ => fight.foes_to_weigh(who, walk.end(), self.target, viewer),
        };
        let best_attack = fight.attacks_after(who, &draft, &targets, viewer).into_iter().next();
        Ok(Way { walk, pace, ap: Some(ap), falls_short, best_attack, command: Command::Draft(who, draft) })
    }
}
