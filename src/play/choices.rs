//! What can be chosen at the prompt: each legal action or answer, with its label and its odds.

use serde::Serialize;

use super::{Answer, Draft, Fight, Prompt, Question, Viewer};
use crate::{
    fight::{
        Action, Assault, Cast, Defence, Footprint, Goal, Offer, Pace, Pick, Picks, Plan, Scene, Stride, Strike, Threat,
        Who,
    },
    odds::{Danger, Odds, TWO_D10},
    rules::{Known, Purpose, Range, STAND_INS, Sum, Usage, Wording, mark},
    text::keywords,
};

const FLIGHT: &str = "You run. You are out of the fight once no foe can see you, or none could run up and strike you.";

keywords! {
    pub(crate) enum Group {
        Answer = "answers",
        Attack = "attacks",
        Spell = "spells",
        Defence = "defences",
        Movement = "movement",
        Other = "other",
    }
}

/// What taking a choice does.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) enum Response {
    /// Adds an action to the declaration, after loading the weapon or closing in if need be.
    Act {
        first: Option<Action>,
        action: Action,
    },
    Answer(Answer),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Choice {
    pub group: Group,
    pub response: Response,
    /// What is done, without the target.
    pub label: String,
    pub target: Option<Who>,
    /// Its price, or what it does.
    pub note: String,
    /// Only where the viewer may know the figures.
    pub odds: Option<Prospect>,
    /// It takes more AP than are left, so it comes off in a later round.
    pub carries_over: bool,
    /// Where it would fall, if it has an area, and on whom of those that the viewer can see.
    pub area: Vec<Footprint>,
    pub caught: Vec<Who>,
}

/// How an attack or a spell is likely to go.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Prospect {
    pub chance: f64,
    pub mean_damage: f64,
}

impl Choice {
    fn answer(answer: Answer, label: &str) -> Self {
        Self {
            group: Group::Answer,
            response: Response::Answer(answer),
            label: label.into(),
            target: None,
            note: String::new(),
            odds: None,
            carries_over: false,
            area: Vec::new(),
            caught: Vec::new(),
        }
    }

    /// An action's choice, as yet with no price or odds.
    fn act(scene: Scene<'_>, who: Who, first: Option<Action>, action: Action) -> Self {
        let label = label_of(scene, who, &action);
        Self {
            group: group_of(&action),
            label: match first {
                None => label,
                Some(Action::Move(stride)) if stride.pace == Pace::Walk => format!("Close in, then {label}"),
                Some(Action::Move(_)) => format!("Run up, then {label}"),
                Some(_) => format!("Load, then {label}"),
            },
            target: action.named().first().copied(),
            note: String::new(),
            odds: None,
            carries_over: false,
            area: Vec::new(),
            caught: Vec::new(),
            response: Response::Act { first, action },
        }
    }

    pub fn action(&self) -> Option<&Action> {
        match &self.response {
            Response::Act { action, .. } => Some(action),
            Response::Answer(_) => None,
        }
    }

    /// Whether it is worth a button: the rules allow a blow at a friend or at the fallen, but few want one.
    pub fn is_usual(&self, scene: Scene<'_>, who: Who) -> bool {
        let Some((action, target)) = self.action().zip(self.target) else { return true };
        let is_foe = scene.roster.are_foes(who, target);
        let is_standing_foe = is_foe && scene.is_in_the_fight(target);
        match action {
            Action::Cast(cast) if !cast.casting.is_hostile() => !is_foe,
            Action::Strike(_) | Action::Cast(_) => is_standing_foe,
            Action::Move(stride) => is_standing_foe && scene.state[who].at.is_some() && stride.pace != Pace::Sprint,
            Action::FirstAid { .. } => !is_foe,
            _ => true,
        }
    }
}

fn group_of(action: &Action) -> Group {
    match action {
        Action::Strike(_) | Action::KeepHold => Group::Attack,
        Action::Defend(_) | Action::BreakFree(_) => Group::Defence,
        Action::Cast(_) => Group::Spell,
        Action::Move(_) | Action::Flee { .. } | Action::Stand | Action::Door { .. } => Group::Movement,
        Action::Surrender
        | Action::Use { .. }
        | Action::Draw { .. }
        | Action::PickUp { .. }
        | Action::PickUpFocus
        | Action::Load { .. }
        | Action::FirstAid { .. }
        | Action::Skill { .. }
        | Action::Other { .. } => Group::Other,
    }
}

fn label_of(scene: Scene<'_>, who: Who, action: &Action) -> String {
    match action {
        Action::Strike(strike) => scene.describe_strike(who, strike),
        Action::Cast(cast) => cast.casting.label(),
        Action::Use { supply, .. } => {
            format!("use {}", scene.roster.profile(who).arsenal.supplies[usize::from(*supply)].name)
        }
        Action::Move(stride) if matches!(stride.goal, Goal::Away(_)) => format!("{} away from", stride.pace),
        Action::Move(stride) => format!("{} toward", stride.pace),
        Action::FirstAid { care, .. } => format!("First Aid ({care})"),
        _ => scene.describe(who, action),
    }
}

/// The figures that tell an action from others of its kind. `trial` is the scene as it will be when it resolves.
fn figures_of(now: Scene<'_>, trial: Scene<'_>, who: Who, action: &Action) -> Vec<String> {
    let def = trial.def::<i32>(who) - now.def::<i32>(who);
    let def_figure = || format!("DEF {def:+}{}", mark(def != 0 && trial.origin_of_move_def(who) == STAND_INS));
    match action {
        Action::Strike(strike) => {
            let ab = trial.blow::<Sum>(who, strike).ab;
            let mut figures = vec![format!("AB {:+}{}", ab.total(), ab.mark())];
            figures.extend((def != 0).then(def_figure));
            figures.extend(cover_figure(trial, who, strike.target));
            figures
        }
        Action::Defend(_) | Action::BreakFree(Some(_)) => vec![def_figure()],
        Action::Cast(cast) => {
            let ctn = &cast.casting.ctn;
            let mut figures = vec![
                format!("CTN {}{}", ctn.total(), ctn.mark()),
                format!("{}{} SP", cast.casting.sp, mark(cast.casting.has_stand_in_price)),
            ];
            let against_def = cast.targets.first().filter(|_| cast.casting.damage.is_some());
            figures.extend(against_def.and_then(|&target| cover_figure(trial, who, target)));
            figures
        }
        _ => Vec::new(),
    }
}

/// The feet to the fighter whom a plan's last action moves by. On a map, dragging the token shows that.
fn gap_after(scene: Scene<'_>, who: Who, plan: &Plan) -> Option<i32> {
    let &Action::Move(Stride { goal: Goal::Toward(other) | Goal::Away(other), .. }) = plan.actions.last()? else {
        return None;
    };
    let there = scene.state[other].at.filter(|_| scene.state.map.is_none())?;
    Some(scene.after(who, plan).at?.feet_to(there))
}

fn cover_figure(scene: Scene<'_>, attacker: Who, target: Who) -> Option<String> {
    let cover = scene.cover_that_counts(attacker, target)?;
    let is_stand_in = scene.roster.origin(&format!("conditions.{}.modifiers.def", cover.condition())) == STAND_INS;
    let name = scene.roster.condition_name(cover.condition()).to_lowercase();
    Some(format!("{name} gives him {:+}{}", scene.def_from(cover), mark(is_stand_in)))
}

pub(super) fn odds_of(scene: Scene<'_>, who: Who, action: &Action) -> Option<Prospect> {
    let odds = match action {
        Action::Strike(strike) => {
            let volley = scene.roster.profile(who).technique(strike.technique).1.volley;
            let missiles = volley.map_or(1, |volley| volley.missiles) - strike.others.len() as i32;
            Odds::of_strike(scene, who, strike).repeated(missiles)
        }
        Action::Cast(cast) => Odds::of_cast(scene, who, cast),
        &Action::FirstAid { target, care } => {
            let chance = TWO_D10.at_least(scene.first_aid_needs(who, target, care)?);
            return Some(Prospect { chance, mean_damage: 0.0 });
        }
        _ => return None,
    };
    Some(Prospect { chance: odds.hit(), mean_damage: odds.mean_damage() })
}

/// An action, with what has to be done first.
pub(super) type Candidate = (Option<Action>, Action);

/// Each action that could be added to a plan. An archer's usual round is to load and shoot, so that is one choice.
pub(super) fn next_actions(scene: Scene<'_>, who: Who, plan: &Plan) -> Vec<Candidate> {
    next_actions_among(scene, who, plan, &scene.state.present().collect::<Vec<_>>())
}

/// The same, leaving out what is aimed at anyone but these.
pub(super) fn next_actions_among(scene: Scene<'_>, who: Who, plan: &Plan, targets: &[Who]) -> Vec<Candidate> {
    let legal_after = |plan: &Plan| scene.legal_actions(who, plan, targets.iter().copied());
    let single = legal_after(plan);
    let is_shot = |action: &Action| {
        matches!(action, Action::Strike(strike)
            if scene.roster.profile(who).technique(strike.technique).0.usage == Usage::Ranged)
    };
    let mut actions = Vec::new();
    for load in single.iter().filter(|action| matches!(action, Action::Load { .. })) {
        let mut loaded = plan.clone();
        loaded.actions.push(load.clone());
        let is_new = |shot: &Action| !single.contains(shot) && actions.iter().all(|(_, other)| other != shot);
        let shots = legal_after(&loaded).into_iter().filter(|action| is_shot(action) && is_new(action));
        let shots: Vec<_> = shots.map(|shot| (Some(load.clone()), shot)).collect();
        actions.splice(0..0, shots);
    }
    actions.extend(single.into_iter().map(|action| (None, action)));
    actions
}

impl Fight {
    /// What the prompt offers, if it is the viewer's to answer.
    pub(crate) fn choices_for(&self, viewer: &Viewer, with_odds: bool) -> Vec<Choice> {
        match self.waits_for() {
            Prompt::Ask(question) if viewer.plays(question.who()) => self.answers(question, viewer),
            Prompt::Declare(who) if viewer.plays(who) => {
                self.actions_after(who, &self.scene().plan_so_far(who), viewer, with_odds)
            }
            _ => Vec::new(),
        }
    }

    /// Each action that could be added to a plan.
    pub(crate) fn actions_after(&self, who: Who, plan: &Plan, viewer: &Viewer, with_odds: bool) -> Vec<Choice> {
        let draft = Draft { plan: plan.clone(), ..Draft::default() };
        self.choices_of(who, &draft, next_actions(self.scene(), who, plan), viewer, with_odds)
    }

    /// Those of some actions that could be added to a draft, each with its price, as the draft's manner would make it.
    pub(super) fn choices_of(
        &self,
        who: Who,
        draft: &Draft,
        candidates: Vec<Candidate>,
        viewer: &Viewer,
        with_odds: bool,
    ) -> Vec<Choice> {
        let scene = self.scene();
        let Ok(so_far) = scene.check(who, &draft.plan) else { return Vec::new() };
        let known = self.state_known_to(viewer);
        let known = Scene { state: &known, ..scene };
        // The figures depend on the whole plan, which is tried out on a copy.
        let mut trial = known.state.clone();
        let mut choices = Vec::new();
        for (first, action) in candidates {
            if action.named().into_iter().any(|target| !self.is_seen(target, viewer)) {
                continue;
            }
            let Ok(longer) = draft.with(first.clone(), action.clone()) else { continue };
            let longer = if matches!(action, Action::Strike(_)) { longer.finished() } else { longer.plan };
            let (Ok(terms), Some(added)) = (scene.check(who, &longer), longer.actions.last()) else { continue };

            let mut choice = Choice::act(scene, who, first, action);
            choice.carries_over = terms.ap > scene.budget(who);
            let late = if choice.carries_over { " (carries over: not this round)" } else { "" };
            known.rehearse(&mut trial, who, (&longer, terms), longer.actions.len() - 1);
            let trial = Scene { state: &trial, ..scene };
            let mut figures = vec![format!("{} AP{late}", terms.ap - so_far.ap)];
            figures.extend(figures_of(known, trial, who, added));
            if with_odds && let Some(feet) = gap_after(known, who, &longer) {
                figures.push(format!("ends {feet}' away"));
            }
            let is_main_action = matches!(choice.group, Group::Attack | Group::Spell | Group::Defence);
            if is_main_action && scene.lets_go(who, &longer) {
                figures.push("lets go of the hold".into());
            }
            choice.note = figures.join(", ");
            self.add_area(&mut choice, trial, who, added, viewer);
            if with_odds {
                choice.odds = self.known_odds(trial, who, added, viewer);
            }
            choices.push(choice);
        }
        choices
    }

    /// Each attack and spell of a legal plan, as it would be with all that has been chosen for it.
    pub(crate) fn prospects(&self, who: Who, plan: &Plan, viewer: &Viewer) -> Vec<Choice> {
        let known = self.state_known_to(viewer);
        let known = Scene { state: &known, ..self.scene() };
        let terms = self.scene().check(who, plan).unwrap_or_default();
        let mut trial = known.state.clone();
        let rate = |(place, action): (usize, &Action)| {
            known.rehearse(&mut trial, who, (plan, terms), place);
            let trial = Scene { state: &trial, ..known };
            let mut choice = Choice::act(known, who, None, action.clone());
            self.add_area(&mut choice, trial, who, action, viewer);
            let note = figures_of(known, trial, who, action).join(", ");
            Choice { odds: self.known_odds(trial, who, action, viewer), note, ..choice }
        };
        let is_rolled = |(_, action): &(usize, &Action)| matches!(action, Action::Strike(_) | Action::Cast(_));
        plan.actions.iter().enumerate().filter(is_rolled).map(rate).collect()
    }

    /// What an action does besides its figures, in the fighter's own numbers; empty if there is nothing to add.
    pub(crate) fn explain(&self, who: Who, action: &Action, viewer: &Viewer) -> String {
        let state = self.state_known_to(viewer);
        let known = Known::of(Scene { state: &state, ..self.scene() }.bonuses(who));
        let profile = self.roster.profile(who);
        let wording = Wording { known, book: Some(self.rules.book()), ..Wording::default() };
        let sentences = match action {
            Action::Strike(Strike { technique, .. })
            | Action::Defend(Defence { technique, .. })
            | Action::BreakFree(Some(technique)) => {
                let (attack, with) = profile.technique(*technique);
                let known = known.with_skill(attack.ranks, attack.stat_bonus);
                let mut sentences = self.rules.describe_move(with, &known).sentences;
                sentences.extend(Wording { known, on_hit: true, ..wording }.all(&attack.effects));
                sentences
            }
            Action::Flee { .. } => return FLIGHT.into(),
            Action::Surrender => return "You are out of this fight, and at your foes' mercy if they win it.".into(),
            Action::Cast(Cast { casting, .. }) => return casting.describe(&self.rules, known).gist(),
            Action::Use { supply, .. } => {
                let power = profile.arsenal.supplies[usize::from(*supply)].power.as_ref();
                power
                    .map(|it| Wording { is_on_self: it.range == Range::Caster, ..wording }.all(&it.effects))
                    .unwrap_or_default()
            }
            _ => Vec::new(),
        };
        sentences.join(" ")
    }

    fn add_area(&self, choice: &mut Choice, scene: Scene<'_>, who: Who, action: &Action, viewer: &Viewer) {
        (choice.area, choice.caught) = scene.area_of(who, action).unwrap_or_default();
        choice.caught.retain(|&other| self.is_seen(other, viewer));
    }

    fn known_odds(&self, scene: Scene<'_>, who: Who, action: &Action, viewer: &Viewer) -> Option<Prospect> {
        if action.named().first().is_some_and(|&target| !self.are_figures_seen(target, viewer)) {
            return None;
        }
        odds_of(scene, who, action)
    }

    /// What the attack that someone is being asked about is likely to do, after this answer.
    pub(crate) fn danger_after(&self, answer: &Answer, viewer: &Viewer) -> Option<Danger> {
        let waiting = self.waiting.as_ref()?;
        let (Question::React(threat), Some(assault)) = (waiting.question, &waiting.assault) else { return None };
        if !self.are_figures_seen(threat.attacker, viewer) {
            return None;
        }
        let known = self.state_known_to(viewer);
        let known = Scene { state: &known, ..self.scene() };
        let secret_bonus = self.secret_bonus(&threat, assault, known);
        let threat = Threat { ab: threat.ab - secret_bonus, ..threat };
        match answer {
            Answer::Defend(defence) => Danger::after(known, &threat, assault, *defence),
            _ => Danger::of(known, &threat, assault),
        }
    }

    /// How much of a threat's bonus comes of what is not in the scene that the viewer knows.
    fn secret_bonus(&self, threat: &Threat, assault: &Assault, known: Scene<'_>) -> i32 {
        let bonus_in = |scene: Scene<'_>| match assault {
            Assault::Strike(strike) => scene.blow::<i32>(threat.attacker, strike).ab,
            Assault::Spell(cast) => {
                scene.casting_bonus(threat.attacker, &cast.casting.skill, cast.casting.scroll.is_none(), cast.fast)
            }
            Assault::Trap { .. } => 0,
        };
        bonus_in(self.scene()) - bonus_in(known)
    }

    fn answers(&self, question: Question, viewer: &Viewer) -> Vec<Choice> {
        let scene = self.scene();
        let (mut choices, refusal): (Vec<Choice>, &str) = match question {
            Question::Die { .. } => return vec![Choice::answer(Answer::Auto, "Roll it for me")],
            Question::Fate { .. } | Question::Counter { .. } => (vec![Choice::answer(Answer::Yes, "Yes")], "No"),
            Question::React(threat) => {
                let defences = scene.legal_reactions(&threat).into_iter();
                (defences.map(|defence| self.reaction(&threat, defence, viewer)).collect(), "Keep my action")
            }
            Question::Aim(aim) => {
                let targets = self.seen_by(viewer).filter(|&target| scene.can_aim(&aim, target));
                (targets.map(|it| Choice::answer(Answer::Target(it), self.roster.name(it))).collect(), "Nobody")
            }
            Question::Spend(offer) => (self.purchases(&offer), "None"),
        };
        if viewer.may_decline(question) {
            choices.push(Choice::answer(Answer::No, refusal));
        }
        choices
    }

    fn reaction(&self, threat: &Threat, defence: Defence, viewer: &Viewer) -> Choice {
        let known = self.state_known_to(viewer);
        let scene = Scene { state: &known, ..self.scene() };
        let profile = self.roster.profile(threat.target);
        let (attack, with) = profile.technique(defence.technique);
        let shield = if profile.arsenal.forfeits_shield(attack, with) { profile.protection.shield } else { 0 };
        let is_stand_in = self.roster.origin(&format!("moves.{}.def", with.id)) == STAND_INS;
        let mut note = format!("DEF {:+}{}", with.def - shield, mark(is_stand_in));
        if with.purpose == Purpose::Block && self.are_figures_seen(threat.attacker, viewer) {
            let chance = TWO_D10.at_least(scene.block_tn(threat) - scene.block_bonus::<i32>(threat, defence));
            note += &format!(", stops it {:.0}% of the time", chance * 100.0);
        }
        Choice { note, ..Choice::answer(Answer::Defend(defence), &with.name) }
    }

    /// Each Boon or Snag that can be had, on its own and at its price.
    fn purchases(&self, offer: &Offer) -> Vec<Choice> {
        let scene = self.scene();
        let mut choices = vec![Choice::answer(Answer::Auto, "Pick the best for me")];
        for (index, boon) in scene.affordable(offer) {
            let picks = Picks::from_iter([Pick { index, points: boon.cost }]);
            let or_more = if boon.scales { "+" } else { "" };
            let note = format!("{}{or_more}: {}", boon.cost, scene.describe_boon(offer, boon));
            choices.push(Choice { note, ..Choice::answer(Answer::Picks(picks), &boon.name) });
        }
        choices
    }
}
