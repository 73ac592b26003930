//! What can be said at the prompt: each legal action or answer, with the words that give it.

use indexmap::IndexMap;

use super::{Fight, Prompt, Question, Voice, declare::Declaration, words::Sight};
use crate::{
    fight::{Action, Defence, Goal, Plan, Scene, Technique, Threat, Who},
    odds::{Odds, TWO_D10},
    rules::{Purpose, Usage},
    text::{Id, keywords},
};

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

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Choice {
    pub group: Group,
    pub command: String,
    /// What is done, without the target.
    pub label: String,
    pub target: Option<Who>,
    /// Its price, or what it does.
    pub note: String,
    /// The chance that it works, and the mean damage; only where the speaker may know the figures.
    pub odds: Option<(f64, f64)>,
    /// It takes more AP than are left, so it comes off in a later round.
    pub carries_over: bool,
    /// The action, for one that is part of a declaration.
    pub action: Option<Action>,
}

impl Choice {
    fn answer(command: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            group: Group::Answer,
            command: command.into(),
            label: label.into(),
            target: None,
            note: String::new(),
            odds: None,
            carries_over: false,
            action: None,
        }
    }
}

impl Fight {
    /// Every line that the prompt would accept now, in its simplest form; commands such as `undo` are not listed.
    pub fn choices(&self) -> Vec<String> {
        let actions = self.choices_for(&Voice::Gm, false).into_iter().map(|choice| choice.command);
        actions.chain(self.ways_to_add_nothing(&Voice::Gm).iter().map(|&word| word.into())).collect()
    }

    /// The declarations that hold no new action.
    fn ways_to_add_nothing(&self, voice: &Voice) -> &'static [&'static str] {
        match self.waits_for() {
            Prompt::Declare(who) if !voice.speaks_for(who) => &[],
            Prompt::Declare(who) if self.state[who].carried.is_some() => &["continue", "abandon"],
            Prompt::Declare(_) => &["wait"],
            _ => &[],
        }
    }

    pub(crate) fn choices_for(&self, voice: &Voice, with_odds: bool) -> Vec<Choice> {
        match self.waits_for() {
            prompt if !prompt.who().is_some_and(|who| voice.speaks_for(who)) => Vec::new(),
            Prompt::Ask(question) => self.sight(voice).answers(question),
            Prompt::Declare(who) => {
                self.actions_after(voice, who, "", with_odds).map(|(_, actions)| actions).unwrap_or_default()
            }
            Prompt::Idle | Prompt::Paused => Vec::new(),
        }
    }

    /// The plan that some words declare, and each action that could be added to it.
    pub(crate) fn actions_after(
        &self,
        voice: &Voice,
        who: Who,
        so_far: &str,
        with_odds: bool,
    ) -> Result<(Plan, Vec<Choice>), String> {
        let (sight, scene) = (self.sight(voice), self.scene());
        let plan = Declaration::read(sight, who, so_far)?;
        let spent = scene.check(who, &plan).map_err(|refusal| refusal.to_string())?.ap;
        let mut state = scene.state.clone();
        let mut actions: Vec<_> = scene.legal_actions(who, &plan).into_iter().map(|action| (None, action)).collect();
        // An archer's usual round is to load and shoot, so that is offered as one choice.
        for load in actions.clone().into_iter().map(|(_, action)| action).filter(|it| matches!(it, Action::Load { .. }))
        {
            let mut loaded = plan.clone();
            loaded.actions.push(load.clone());
            let is_shot = |it: &Action| matches!(it, Action::Strike(strike) if scene.roster.profile(who).technique(strike.technique).0.usage == Usage::Ranged);
            let shots: Vec<_> = scene
                .legal_actions(who, &loaded)
                .into_iter()
                .filter(|it| is_shot(it) && actions.iter().all(|(_, other)| other != it))
                .collect();
            actions.splice(0..0, shots.into_iter().map(|shot| (Some(load.clone()), shot)));
        }
        let choice = |(load, action): (Option<Action>, Action)| {
            let mut choice = sight.choice(who, &action, load.is_some());
            let mut longer = plan.clone();
            longer.actions.extend(load.into_iter().chain([action.clone()]));
            let terms = scene
                .check(who, &longer)
                .ok()
                .filter(|_| choice.target.is_none_or(|it| voice.sees(sight.controls, it)))?;
            choice.carries_over = terms.ap > scene.budget(who);
            let late = if choice.carries_over { " (carries over: not this round)" } else { "" };
            choice.note = format!("{} AP{late}{}", terms.ap - spent, choice.note);
            if with_odds && choice.target.is_none_or(|it| voice.sees_figures(sight.controls, it)) {
                state[who].turn.terms = terms;
                choice.odds = odds_of(Scene { state: &state, ..scene }, who, &action);
            }
            Some(choice)
        };
        let choices = actions.into_iter().filter_map(choice).collect();
        Ok((plan, choices))
    }

    /// Each attack and spell of a legal plan, as it would be with all that has been chosen for it.
    pub(crate) fn prospects(&self, voice: &Voice, who: Who, plan: &Plan) -> Vec<Choice> {
        let (sight, mut state) = (self.sight(voice), self.scene().state.clone());
        state[who].turn.terms = self.scene().check(who, plan).unwrap_or_default();
        let rate = |action| {
            let choice = sight.choice(who, action, false);
            let is_known = choice.target.is_none_or(|it| voice.sees_figures(sight.controls, it));
            Choice { odds: odds_of(Scene { state: &state, ..sight.scene }, who, action).filter(|_| is_known), ..choice }
        };
        plan.actions.iter().filter(|it| matches!(it, Action::Strike(_) | Action::Cast(_))).map(rate).collect()
    }

    /// The choices for people to read: one line for each thing to do, with its targets.
    pub(super) fn list_choices(&self, voice: &Voice) -> String {
        let (scene, actor) = (self.scene(), self.waits_for().who());
        let mut choices = self.choices_for(voice, true);
        choices.retain(|choice| actor.is_none_or(|who| choice.is_usual(scene, who)));
        choices.sort_by_key(|choice| choice.group);
        let mut lines: IndexMap<(&str, &str), Vec<&Choice>> = IndexMap::new();
        choices.iter().for_each(|choice| lines.entry((&choice.label, &choice.note)).or_default().push(choice));
        let line = |((_, note), alike): (&(&str, &str), &Vec<&Choice>)| {
            let first = alike[0];
            let odds = first.odds.map(|(hit, damage)| {
                format!(
                    "  {:.0}%{}",
                    hit * 100.0,
                    if damage > 0.0 { format!(", {damage:.1} damage") } else { String::new() }
                )
            });
            let others = alike[1..]
                .iter()
                .filter(|it| it.target != first.target)
                .filter_map(|it| it.target)
                .map(|who| self.roster.name(who));
            let others = crate::text::list(others.collect::<indexmap::IndexSet<_>>(), "or");
            let others = if others.is_empty() { others } else { format!("  (or {others})") };
            format!("  {:38}  {note}{}{others}", self.shortest(voice, first), odds.unwrap_or_default())
                .trim_end()
                .to_owned()
                + "\n"
        };
        lines.iter().map(line).chain(self.ways_to_add_nothing(voice).iter().map(|word| format!("  {word}\n"))).collect()
    }

    /// A choice's command, without the weapon and skill where they go without saying.
    fn shortest<'a>(&self, voice: &Voice, choice: &'a Choice) -> &'a str {
        let Prompt::Declare(who) = self.waits_for() else { return &choice.command };
        let means = |line: &str| Declaration::read(self.sight(voice), who, line).ok();
        let shorter = [" with ", " using "].into_iter().filter_map(|clause| Some(choice.command.split_once(clause)?.0));
        shorter.into_iter().find(|line| means(line) == means(&choice.command)).unwrap_or(&choice.command)
    }
}

fn odds_of(scene: Scene<'_>, who: Who, action: &Action) -> Option<(f64, f64)> {
    let odds = match action {
        Action::Strike(strike) => Odds::of_strike(scene, who, strike),
        Action::Cast(cast) => Odds::of_cast(scene, who, cast),
        _ => return None,
    };
    Some((odds.hit(), odds.mean_damage()))
}

impl Choice {
    /// Whether it is worth a button: the rules allow a blow at a friend or at the fallen, but few want one.
    pub fn is_usual(&self, scene: Scene<'_>, who: Who) -> bool {
        let is_foe = |target: Who| scene.roster.are_foes(who, target);
        match (&self.action, self.target) {
            (Some(Action::Cast(cast)), Some(target)) if !cast.casting.is_hostile() => !is_foe(target),
            (Some(Action::Strike(_) | Action::Cast(_)), Some(target)) => {
                is_foe(target) && scene.state[target].is_standing()
            }
            (Some(Action::Move(stride)), Some(target)) => {
                scene.state[who].at.is_some()
                    && stride.pace != crate::fight::Pace::Sprint
                    && scene.state[target].is_standing()
                    && is_foe(target)
            }
            (Some(Action::FirstAid { .. }), Some(target)) => !is_foe(target),
            _ => true,
        }
    }
}

impl Sight<'_> {
    /// The words that single a technique out.
    fn technique_words(self, who: Who, technique: Technique, target: Option<Who>, loads: bool) -> String {
        let profile = self.scene.roster.profile(who);
        let (attack, it) = profile.technique(technique);
        let arm = profile.arsenal.arm_of(attack);
        let is_plain = attack.moves[0] == technique.with && attack.usage != Usage::Unarmed;
        let verb = match (attack.is_second_weapon(), loads, is_plain) {
            (true, ..) => format!("second {}", it.id),
            (_, true, true) => "shoot".into(),
            (_, true, false) => format!("shoot {}", it.id),
            (_, false, true) => "attack".into(),
            (_, false, false) => it.id.to_string(),
        };
        let thrown =
            (attack.usage == Usage::Ranged && arm.is_some_and(|arm| arm.launcher.is_none())).then(|| "thrown".into());
        let weapon = format!("with {}", arm.map_or(attack.id.clone(), |arm| Id::new(&arm.name)));
        let skill = (!attack.skill.is_empty()).then(|| format!("using {}", attack.skill));
        [verb]
            .into_iter()
            .chain(target.map(|it| self.word_for(it)))
            .chain(thrown)
            .chain([weapon])
            .chain(skill)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn choice(self, who: Who, action: &Action, loads: bool) -> Choice {
        let (scene, profile, word) = (self.scene, self.scene.roster.profile(who), |it: Who| self.word_for(it));
        let arm = |arm: &u8| Id::new(&profile.arsenal.arms[usize::from(*arm)].name);
        let (mut label, mut note) = (scene.describe(who, action), String::new());
        let (group, command, target) = match action {
            Action::Strike(strike) => {
                let (attack, it) = profile.technique(strike.technique);
                label = format!("{}{}", if loads { "Load, then " } else { "" }, scene.describe_strike(who, strike));
                note = format!(", AB {:+}", attack.ab.total() + if it.steadies { 0 } else { it.ab });
                note.extend((it.def != 0).then(|| format!(", DEF {:+}", it.def)));
                (
                    Group::Attack,
                    self.technique_words(who, strike.technique, Some(strike.target), loads),
                    Some(strike.target),
                )
            }
            Action::Defend(Defence { technique, .. }) | Action::BreakFree(Some(technique)) => {
                note = format!(", DEF {:+}", profile.technique(*technique).1.def);
                (Group::Defence, self.technique_words(who, *technique, None, false), None)
            }
            Action::BreakFree(None) => (Group::Defence, "break".into(), None),
            Action::KeepHold => (Group::Attack, "keep".into(), None),
            Action::Cast(cast) => {
                let (casting, target) = (&cast.casting, cast.targets.first().copied());
                (label, note) = (casting.label(), format!(", CTN {}, {} SP", casting.ctn.total(), casting.sp));
                let on = target.map_or(String::new(), |it| format!(" {}", word(it)));
                (
                    Group::Spell,
                    format!("{} {}{on}", if casting.scroll.is_some() { "read" } else { "cast" }, casting.id),
                    target,
                )
            }
            Action::Use { supply, target } => {
                let name = &profile.arsenal.supplies[usize::from(*supply)].name;
                label = format!("use {name}");
                (Group::Other, format!("use {} on {}", Id::new(name), word(*target)), Some(*target))
            }
            Action::Move(stride) => {
                let (way, target) = match stride.goal {
                    Goal::Away(other) => ("away from", other),
                    Goal::Toward(other) => ("toward", other),
                    Goal::To(_) | Goal::Anywhere => ("toward", who),
                };
                label = format!("{} {way}", stride.pace);
                (Group::Movement, format!("{} {} {way} {}", stride.pace, stride.ap, word(target)), Some(target))
            }
            Action::Stand => (Group::Movement, "stand".into(), None),
            Action::Draw { arm: index, off_hand } => {
                (Group::Other, format!("draw {}{}", arm(index), if *off_hand { " off-hand" } else { "" }), None)
            }
            Action::PickUp { arm: index } => (Group::Other, format!("pickup {}", arm(index)), None),
            Action::Load { arm: index, volley } => {
                let volley = volley
                    .map_or(String::new(), |with| format!(" for {}", profile.arsenal.moves[usize::from(with)].id));
                (Group::Other, format!("load {}{volley}", arm(index)), None)
            }
            Action::FirstAid { target, care } => {
                label = format!("First Aid ({care})");
                (Group::Other, format!("aid {care} {}", word(*target)), Some(*target))
            }
            Action::Skill { skill, tn } => {
                (Group::Other, format!("skill {} {tn}", profile.skills[usize::from(*skill)].id), None)
            }
            Action::Other { ap } => (Group::Other, format!("other {ap}"), None),
        };
        Choice { group, command, label, target, note, odds: None, carries_over: false, action: Some(action.clone()) }
    }

    fn reaction(self, threat: &Threat, defence: Defence) -> Choice {
        let (scene, (_, it)) = (self.scene, self.scene.roster.profile(threat.target).technique(defence.technique));
        let is_known = it.purpose == Purpose::Block && self.voice.sees_figures(self.controls, threat.attacker);
        let stops =
            is_known.then(|| TWO_D10.at_least(scene.block_tn(threat) - scene.block_bonus::<i32>(threat, defence)));
        let note = format!(
            "DEF {:+}{}",
            it.def,
            stops.map_or(String::new(), |chance| format!(", stops it {:.0}% of the time", chance * 100.0))
        );
        Choice { note, ..Choice::answer(&*it.id, &*it.name) }
    }

    fn answers(self, question: Question) -> Vec<Choice> {
        let (scene, no) = (self.scene, |label: &str| Choice::answer("no", label));
        match question {
            Question::Die { .. } => vec![Choice::answer("roll", "Roll it for me")],
            Question::Fate { .. } | Question::Counter { .. } => vec![Choice::answer("yes", "Yes"), no("No")],
            Question::React(threat) => scene
                .legal_reactions(&threat)
                .into_iter()
                .map(|it| self.reaction(&threat, it))
                .chain([no("Keep my action")])
                .collect(),
            Question::Aim(aim) => {
                let targets = self.visible().filter(|&it| scene.can_aim(&aim, it));
                targets
                    .map(|it| Choice::answer(self.word_for(it), scene.roster.name(it)))
                    .chain([no("Nobody")])
                    .collect()
            }
            Question::Spend(offer) => {
                let pick = |(_, boon): (u8, &crate::rules::Boon)| {
                    let note = format!(
                        "{}{}: {}",
                        boon.cost,
                        if boon.scales { "+" } else { "" },
                        scene.describe_boon(&offer, boon)
                    );
                    Choice { note, ..Choice::answer(&*boon.id, &*boon.name) }
                };
                [Choice::answer("best", "Pick the best for me")]
                    .into_iter()
                    .chain(scene.affordable(&offer).map(pick))
                    .chain(self.may_decline(question).then(|| no("None")))
                    .collect()
            }
        }
    }
}
