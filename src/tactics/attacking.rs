//! Choosing among a fighter's attacks and spells for one foe.

use super::{
    approach::{Approach, Attempt},
    declare::Rated,
    defending::Parry,
    footwork::Footing,
    matchup::{Choice, Matchup},
    repertoire::Way,
    routine::Routine,
};
use crate::fight::{Action, Pace, Plan, StatusKind, Stride, Terms, Who};

/// The most that a fighter gives up a better attack for.
const AP_FOR_COVER: i32 = 2;
/// In feet. A quicker foe who is this near could strike one who comes up to him.
const WARY_WITHIN: i32 = 90;

impl Approach<'_> {
    #[cold]
    pub fn routine(self, choices: &[Choice]) -> Routine {
        let mut plan = Plan::default();
        Routine { rated: self.best_of(choices, &[], &[], &mut plan), plan }
    }

    /// The best choice that can be made in this round, unless getting ready for a better one is worth the round.
    pub fn best_of(self, choices: &[Choice], boosts: &[Choice], parries: &[Parry], plan: &mut Plan) -> Option<Rated> {
        let (mut later, mut least) = (None, 0.0);
        for choice in choices {
            if choice.score < least {
                break;
            }
            if !self.is_sensible(choice) {
                continue;
            }
            match self.attempt(choice, later.is_none(), plan) {
                Attempt::Now(terms) => return Some((terms, choice.worth)),
                Attempt::Later if later.is_none() => {
                    (later, least) = (Some(choice), choice.score * self.worth_not_waiting(plan));
                }
                _ => {}
            }
            plan.clear();
        }
        let choice = later?;
        for boost in boosts.iter().filter(|boost| self.outlook.foe_comes && self.is_sensible(boost)) {
            if let Attempt::Now(terms) = self.attempt(boost, false, plan) {
                return Some((terms, boost.worth));
            }
            plan.clear();
        }
        let terms = self.get_ready(choice, plan)?;
        let fuller = self.add_a_blow(choices, terms, plan).or_else(|| self.add_a_defence(parries, plan));
        Some((fuller.unwrap_or(terms), choice.worth / 2.0))
    }

    /// One who is going up to a foe that could strike him as he comes walks, and keeps the AP for a defence.
    fn add_a_defence(self, parries: &[Parry], plan: &mut Plan) -> Option<Terms> {
        let Self { scene, who, target, .. } = self;
        let &[Action::Move(stride)] = &plan.actions[..] else { return None };
        let is_wary = self.outlook.foe_comes && scene.is_quicker(target, who) && self.distance? <= WARY_WITHIN;
        parries.iter().filter(|_| is_wary).find_map(|&Parry { defence, .. }| {
            let ap = scene.state[who].turn.ap - scene.price(who, &Action::Defend(defence));
            let mut wary = Plan::default();
            wary.actions.push(Action::Move(Stride {
                ap: u8::try_from(ap).ok()?.min(stride.ap),
                pace: Pace::Walk,
                ..stride
            }));
            self.add_if_legal(Action::Defend(defence), &mut wary).inspect(|_| *plan = wary)
        })
    }

    /// An attack is made now if it is worth this share of one that he could take these steps toward.
    fn worth_not_waiting(self, steps: &Plan) -> f64 {
        let arms = &self.scene.roster.profile(self.who).arsenal.arms;
        let is_loaded = |arm: u8| self.scene.state[self.who].stocks[arms[usize::from(arm)].supply].loaded > 0;
        match steps.actions[..] {
            // The round would go only on rising, or on waiting for the foe.
            [Action::Stand] => 0.25,
            _ if self.outlook.foe_comes || self.outlook.is_elusive => 0.25,
            // Its rating has allowed for the loading.
            [.., Action::Load { arm, .. }] if !is_loaded(arm) => 0.85,
            _ => 0.6,
        }
    }

    /// Puts the AP that getting ready has left to the best blow that they will pay for, such as a punch.
    fn add_a_blow(self, choices: &[Choice], terms: Terms, plan: &mut Plan) -> Option<Terms> {
        let spare = self.scene.state[self.who].turn.ap - terms.ap;
        let moves = plan.actions.iter().any(|action| matches!(action, Action::Move(_)));
        choices.iter().filter(|it| !moves && it.is_melee && it.ap <= spare).find_map(|choice| {
            let mut longer = plan.clone();
            self.footwork(choice, 0, &mut longer).filter(|&footing| footing == Footing::Near)?;
            choice.way.add_to(&mut longer, self.target);
            longer.defensive = choice.shift;
            self.scene.check(self.who, &longer).ok().inspect(|_| *plan = longer)
        })
    }

    /// Cover lasts, so against a foe who keeps his distance it is worth a lesser shot that leaves the AP for it.
    #[inline]
    pub fn shot_from_cover(self, choices: &[Choice], plan: &mut Plan) -> Option<Rated> {
        let Self { scene, who, target, .. } = self;
        let best =
            choices.first().filter(|_| self.outlook.ways.is_some() && !self.wades_in && !self.outlook.foe_comes)?;
        self.step_into_cover(AP_FOR_COVER)?;
        let (terrain, there) = scene.terrain().zip(scene.state[target].at)?;
        let shots = choices.iter().take_while(|it| it.score * 2.0 >= best.score).filter(|it| !it.is_melee);
        for choice in shots.filter(|choice| self.is_sensible(choice)) {
            if let Attempt::Now(terms) = self.attempt(choice, false, plan)
                && scene.after(who, plan).at.is_some_and(|end| terrain.cover(there, end).is_some())
            {
                return Some((terms, choice.worth));
            }
            plan.clear();
        }
        None
    }

    /// An area attack, when it catches enough foes to be the better one.
    pub fn sweep(self, matchup: &Matchup, to_beat: f64, plan: &mut Plan) -> Option<Rated> {
        for choice in matchup.areas.iter().filter(|choice| self.is_sensible(choice)) {
            let foes = self.caught(choice).filter(|&it| self.scene.state[it].is_standing()).count();
            let worth = choice.worth * foes as f64;
            if worth > to_beat
                && let Attempt::Now(terms) = self.attempt(choice, false, plan)
            {
                return Some((terms, worth));
            }
            plan.clear();
        }
        None
    }

    /// Whoever is in a choice's area, if it has one and there are positions.
    fn caught(self, choice: &Choice) -> impl Iterator<Item = Who> {
        let Self { scene, who, target, .. } = self;
        let area = choice.way.technique().and_then(|it| scene.roster.profile(who).technique(it).0.area);
        let radius = if let Way::Spell { casting, .. } = &choice.way { casting.shape.radius } else { 0 };
        let centre = if choice.on_self { who } else { target };
        let aim = scene.state[centre].at;
        let in_breath = area.zip(aim).map(|(area, aim)| scene.within_breath(who, area, aim));
        let in_radius = aim.filter(|_| radius > 0).map(|aim| scene.within_radius(aim, radius));
        in_breath.into_iter().flatten().chain(in_radius.into_iter().flatten())
    }

    /// Leaves out what would hurt a friend, what is already in force, and what would waste Spell Points.
    #[inline]
    pub fn is_sensible(self, choice: &Choice) -> bool {
        let is_sensible = choice.way.technique().is_some() || self.is_sensible_magic(choice);
        let friendly = |other| !self.scene.roster.are_foes(self.who, other);
        is_sensible && (self.distance.is_none() || choice.on_self || !self.caught(choice).any(friendly))
    }

    fn is_sensible_magic(self, choice: &Choice) -> bool {
        let Self { scene, who, target, .. } = self;
        let (profile, mana) = (scene.roster.profile(who), scene.state[who].mana.points);
        let source = match &choice.way {
            Way::Spell { casting, .. } => {
                // Options are for when points are plentiful, and no caster walks into melee to deliver a touch.
                let can_spare =
                    casting.sp + self.reserve <= mana && (casting.extras.is_empty() || casting.sp * 4 <= mana);
                let is_far = self.distance.is_some_and(|feet| feet > choice.reach);
                if !can_spare || (is_far && choice.reach <= scene.roster.combat.reach.into()) {
                    return false;
                }
                &casting.id
            }
            Way::Power(supply) => &profile.arsenal.supplies[usize::from(*supply)].id,
            _ => return true,
        };
        let is_late = |it: Who| scene.state[it].hits * 2 < scene.roster.profile(it).hits;
        if choice.on_self && (is_late(who) || is_late(target)) {
            return false;
        }
        let effects = choice.way.effects(profile);
        !scene.state[if choice.on_self { who } else { target }].statuses.iter().any(|status| match &status.kind {
            StatusKind::Modifier { source: own, .. } => own == source,
            StatusKind::Condition { condition, .. } => effects.iter().any(|it| it.inflicts(*condition)),
            StatusKind::Anointed { .. } => false,
        })
    }
}
