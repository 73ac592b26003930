//! What a map draws of a round: where each plan leads and whom it is aimed at, and how far a fighter can get.

use super::{Fight, Viewer};
use crate::{
    field::{Allowance, Rect, Walk},
    fight::{Action, Goal, Pace, Plan, Point, Stride, Who},
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Arrow {
    Move(Vec<Point>),
    /// An attack, a spell or some help, from where he will then be.
    Aim {
        from: Point,
        to: Point,
        is_hostile: bool,
    },
}

/// Where a fighter can get to at one pace.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Range {
    Circle { centre: Point, radius: i32 },
    Squares(Vec<Rect>),
}

impl Fight {
    /// None of them points at someone whom the viewer cannot see, or goes far into the fog.
    pub(crate) fn arrows(&self, who: Who, plan: &Plan, viewer: &Viewer) -> Vec<Arrow> {
        let scene = self.scene();
        let mut arrows = Vec::new();
        let mut so_far = Plan::default();
        for action in &plan.actions {
            let stance = scene.after(who, &so_far);
            let named = action.named();
            let Some(from) = stance.at.filter(|_| named.iter().all(|&it| self.is_seen(it, viewer))) else { break };
            if let Action::Move(stride) = action {
                let allowance = Allowance { speed: scene.speed(who, stride.pace), ap: stride.ap.into() };
                let walk = scene.walk(who, (from, stance.swung), stride.goal, allowance).unwrap_or_default();
                arrows.extend((walk.feet() > 0).then(|| Arrow::Move(self.known_part(&walk, viewer))));
            } else {
                let spot = if let Action::Cast(cast) = action { cast.at } else { None };
                let is_hostile = action.is_hostile();
                let aims = named.iter().filter(|&&it| it != who).filter_map(|&it| scene.state[it].at).chain(spot);
                arrows.extend(aims.map(|to| Arrow::Aim { from, to, is_hostile }));
            }
            so_far.actions.push(action.clone());
        }
        arrows
    }

    /// The corners of a path, up to where it goes into the fog.
    pub(crate) fn known_part(&self, walk: &Walk, viewer: &Viewer) -> Vec<Point> {
        let onward = walk.path.iter().skip(1).take_while(|&&corner| self.is_explored(corner, viewer));
        walk.path.first().into_iter().chain(onward).copied().collect()
    }

    /// For the fighter who is declaring. None if he cannot move at that pace.
    pub(crate) fn range(&self, who: Who, pace: Pace, viewer: &Viewer) -> Option<Range> {
        let scene = self.scene();
        let plan = self.draft_to_move_from(who).plan;
        let (stance, speed) = (scene.after(who, &plan), scene.speed(who, pace));
        let centre = stance.at?;
        let mut one_step = plan.clone();
        one_step.actions.push(Action::Move(Stride { pace, ap: 1, goal: Goal::To(centre) }));
        scene.check(who, &one_step).ok()?;
        let ap = scene.ap_left(who, &plan).min(self.roster.combat.ap.per_round);
        Some(match scene.terrain().map(|terrain| terrain.after(stance.swung)) {
            None => Range::Circle { centre, radius: speed * ap },
            Some(terrain) => Range::Squares(terrain.within_reach(centre, speed, ap, |it| self.is_explored(it, viewer))),
        })
    }
}
