//! The choices at a prompt, as the lines that a person or a program would type for them.

use indexmap::{IndexMap, IndexSet};

use super::{declare::Declaration, names::Names};
use crate::{
    fight::{Action, Defence, Goal, Profile, Technique, Who},
    play::{Answer, Choice, Fight, Prompt, Question, Response, Viewer},
    rules::Usage,
    text::{Id, list},
};

/// Prints the choices of one prompt.
struct Printer<'a> {
    fight: &'a Fight,
    names: Names<'a>,
    /// Each fighter's word, by seat. It is made once, since a large fight has thousands of choices.
    handles: Vec<String>,
    who: Who,
}

impl Fight {
    /// Every line that the prompt would accept now, in its simplest form; commands such as `undo` are not listed.
    pub fn choices(&self) -> Vec<String> {
        let mut lines = self.choice_lines(&Viewer::Gm);
        lines.extend(self.ways_to_add_nothing(&Viewer::Gm).iter().map(|&word| word.to_owned()));
        lines
    }

    /// The line for each of [`Self::choices_for`], in the same order.
    pub(crate) fn choice_lines(&self, viewer: &Viewer) -> Vec<String> {
        let Some(printer) = self.printer(viewer) else { return Vec::new() };
        self.choices_for(viewer, false).iter().map(|choice| printer.line(choice)).collect()
    }

    /// The declarations that hold no new action.
    fn ways_to_add_nothing(&self, viewer: &Viewer) -> &'static [&'static str] {
        match self.waits_for() {
            Prompt::Declare(who) if !viewer.plays(who) => &[],
            Prompt::Declare(who) if self.scene().state[who].carried.is_some() => &["continue", "abandon"],
            Prompt::Declare(_) => &["wait"],
            _ => &[],
        }
    }

    /// The choices for people to read: one line for each thing to do, with its targets.
    pub(in crate::play) fn list_choices(&self, viewer: &Viewer) -> String {
        let Some(printer) = self.printer(viewer) else { return String::new() };
        let mut choices = self.choices_for(viewer, true);
        choices.retain(|choice| choice.is_usual(self.scene(), printer.who));
        choices.sort_by_key(|choice| choice.group);
        let mut alike: IndexMap<(&str, &str), Vec<&Choice>> = IndexMap::new();
        for choice in &choices {
            alike.entry((&choice.label, &choice.note)).or_default().push(choice);
        }
        let mut lines: Vec<String> = alike.values().filter_map(|alike| printer.listing(alike)).collect();
        lines.extend(self.ways_to_add_nothing(viewer).iter().map(|&word| word.to_owned()));
        lines.iter().map(|line| format!("  {}\n", line.trim_end())).collect()
    }

    fn printer(&self, viewer: &Viewer) -> Option<Printer<'_>> {
        let who = self.waits_for().who().filter(|&who| viewer.plays(who))?;
        let names = self.names(viewer);
        let handle = |other: Who| {
            let can_be_named = self.scene().state[other].is_present() && self.is_seen(other, viewer);
            if can_be_named { names.handle(other) } else { String::new() }
        };
        let handles = self.roster.everyone().map(handle).collect();
        Some(Printer { fight: self, names, handles, who })
    }
}

impl Printer<'_> {
    fn profile(&self) -> &Profile {
        self.fight.roster.profile(self.who)
    }

    fn handle(&self, who: Who) -> &str {
        &self.handles[who.index()]
    }

    /// The first of some choices that differ only in their target, with its odds and the other targets.
    fn listing(&self, alike: &[&Choice]) -> Option<String> {
        let first = alike.first()?;
        let mut listing = format!("{:38}  {}", self.shortest(&self.line(first)), first.note);
        if let Some(odds) = first.odds {
            listing += &format!("  {:.0}%", odds.chance * 100.0);
            if odds.mean_damage > 0.0 {
                listing += &format!(", {:.1} damage", odds.mean_damage);
            }
        }
        let others: IndexSet<Who> =
            alike.iter().filter_map(|it| it.target).filter(|&it| Some(it) != first.target).collect();
        if !others.is_empty() {
            listing += &format!("  (or {})", list(others.iter().map(|&who| self.fight.roster.name(who)), "or"));
        }
        Some(listing)
    }

    /// A line, without the weapon and skill where they go without saying.
    fn shortest<'l>(&self, line: &'l str) -> &'l str {
        let scene = self.fight.scene();
        let means =
            |line: &str| Declaration::read(scene, &self.names, self.who, scene.plan_so_far(self.who), line).ok();
        let mut shorter = [" with ", " using "].into_iter().filter_map(|clause| Some(line.split_once(clause)?.0));
        shorter.find(|shorter| means(shorter) == means(line)).unwrap_or(line)
    }

    fn line(&self, choice: &Choice) -> String {
        match &choice.response {
            Response::Act { first, action } => self.action(action, first.is_some()),
            Response::Answer(answer) => self.answer(answer),
        }
    }

    fn answer(&self, answer: &Answer) -> String {
        match (answer, self.fight.waits_for()) {
            (Answer::Yes, _) => "yes".into(),
            (Answer::No, _) => "no".into(),
            (Answer::Rolled(face) | Answer::Typed(face), _) => face.to_string(),
            (Answer::Defend(defence), _) => self.profile().technique(defence.technique).1.id.to_string(),
            (Answer::Target(target), _) => self.handle(*target).into(),
            (Answer::Picks(picks), Prompt::Ask(Question::Spend(offer))) => {
                let on_offer = offer.list(&self.fight.roster);
                picks.iter().map(|pick| &*on_offer[usize::from(pick.index)].id).collect::<Vec<_>>().join(" ")
            }
            (Answer::Auto, Prompt::Ask(Question::Die { .. })) => "roll".into(),
            (Answer::Auto | Answer::Picks(_), _) => "best".into(),
        }
    }

    fn action(&self, action: &Action, loads: bool) -> String {
        let arsenal = &self.profile().arsenal;
        let weapon = |arm: &u8| Id::new(&arsenal.arms[usize::from(*arm)].name);
        match action {
            Action::Strike(strike) => self.technique(strike.technique, Some(strike.target), loads),
            Action::Defend(Defence { technique, .. }) | Action::BreakFree(Some(technique)) => {
                self.technique(*technique, None, false)
            }
            Action::BreakFree(None) => "break".into(),
            Action::KeepHold => "keep".into(),
            Action::Cast(cast) => {
                let verb = if cast.casting.scroll.is_some() { "read" } else { "cast" };
                let targets: String = cast.targets.iter().map(|&target| format!(" {}", self.handle(target))).collect();
                format!("{verb} {}{targets}", cast.casting.id)
            }
            Action::Use { supply, target } => {
                format!("use {} on {}", Id::new(&arsenal.supplies[usize::from(*supply)].name), self.handle(*target))
            }
            Action::Move(stride) => {
                let goal = match stride.goal {
                    Goal::Toward(other) => format!(" toward {}", self.handle(other)),
                    Goal::Away(other) => format!(" away from {}", self.handle(other)),
                    Goal::To(point) => format!(" to {point}"),
                    Goal::Anywhere => String::new(),
                };
                format!("{} {}{goal}", stride.pace, stride.ap)
            }
            Action::Flee { .. } => "flee".into(),
            Action::Surrender => "surrender".into(),
            Action::Stand => "stand".into(),
            // With no name before it, the GM's `door` would be done at once.
            Action::Door { door, opens } => {
                format!("{}: door {door} {}", self.handle(self.who), if *opens { "open" } else { "close" })
            }
            Action::Draw { arm, off_hand: false } => format!("draw {}", weapon(arm)),
            Action::Draw { arm, off_hand: true } => format!("draw {} off-hand", weapon(arm)),
            Action::PickUpFocus => "pickup focus".into(),
            Action::PickUp { arm } => format!("pickup {}", weapon(arm)),
            Action::Load { arm, volley: None } => format!("load {}", weapon(arm)),
            Action::Load { arm, volley: Some(with) } => {
                format!("load {} for {}", weapon(arm), arsenal.moves[usize::from(*with)].id)
            }
            Action::FirstAid { target, care } => format!("aid {care} {}", self.handle(*target)),
            Action::Skill { skill, tn } => format!("skill {} {tn}", self.profile().skills[usize::from(*skill)].id),
            Action::Other { ap } => format!("other {ap}"),
        }
    }

    /// The words that single a technique out.
    fn technique(&self, technique: Technique, target: Option<Who>, loads: bool) -> String {
        let (attack, with) = self.profile().technique(technique);
        let arm = self.profile().arsenal.arm_of(attack);
        let is_plain = attack.moves[0] == technique.with && attack.usage != Usage::Unarmed;
        let mut words = vec![match (loads, is_plain) {
            _ if attack.is_second_weapon() => format!("second {}", with.id),
            (true, true) => "shoot".into(),
            (true, false) => format!("shoot {}", with.id),
            (false, true) => "attack".into(),
            (false, false) => with.id.to_string(),
        }];
        words.extend(target.map(|target| self.handle(target).to_owned()));
        if attack.usage == Usage::Ranged && arm.is_some_and(|arm| arm.launcher.is_none()) {
            words.push("thrown".into());
        }
        words.push(format!("with {}", arm.map_or(attack.id.clone(), |arm| Id::new(&arm.name))));
        if !attack.skill.is_empty() {
            words.push(format!("using {}", attack.skill));
        }
        words.join(" ")
    }
}
