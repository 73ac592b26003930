//! One person's view of a table, which the page is made from and his presses are read against.

use serde::Serialize;

use crate::{
    Fight,
    app::{
        Result,
        web::{
            pages::parts::{Terms, about},
            request::Call,
            services::{
                pictures::Portraits,
                tables::{Ping, Seated, Selection},
            },
        },
    },
    campaign::Table,
    fight::Action,
    fight::{Plan, Presence, Who},
    play::{LogPlace, Prompt, Response, Viewer},
    rules::Kind,
};

const LINES_IN_A_MOMENT: usize = 20;

/// What a page needs besides the table.
pub(super) struct Screen {
    pub selection: Selection,
    pub portraits: Portraits,
    pub ping: Option<Ping>,
    pub is_tv: bool,
}

impl Screen {
    pub fn of(call: &Call) -> Result<Self> {
        Ok(Self {
            selection: call.visit.selection(&call.id)?,
            portraits: call.visit.portraits()?,
            ping: call.visit.latest_ping(&call.id)?,
            is_tv: false,
        })
    }

    pub fn for_tv(call: &Call) -> Result<Self> {
        Ok(Self { selection: Selection::default(), is_tv: true, ..Self::of(call)? })
    }
}

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub call: &'a Call,
    pub seated: &'a Seated,
    pub viewer: &'a Viewer,
    pub screen: &'a Screen,
}

/// Whom a roll is called for.
#[derive(Debug, Clone, Copy, Serialize)]
pub(super) enum Rollers {
    Side(usize),
    Fighter(Who),
}

impl<'a> View<'a> {
    pub fn fight(self) -> &'a Fight {
        self.seated.fight()
    }

    pub fn table(self) -> &'a Table {
        &self.seated.table
    }

    /// The Move or the spell that the marks in an action's words are about.
    pub fn about(self, who: Who, action: &Action) -> Option<String> {
        let technique = match action {
            Action::Cast(cast) => return Some(about(Kind::Spell, &cast.casting.id)),
            Action::Strike(strike) => strike.technique,
            Action::Defend(defence) => defence.technique,
            Action::BreakFree(technique) => (*technique)?,
            _ => return None,
        };
        let (_, with) = self.fight().roster.profile(who).technique(technique);
        Some(about(Kind::Move, &with.id))
    }

    pub fn terms(self) -> Terms<'a> {
        if self.screen.is_tv { Terms::unlinked() } else { Terms::new(self.call.rules()) }
    }

    pub fn is_gm(self) -> bool {
        self.viewer.is_gm()
    }

    /// Those whom he can see, and who are neither dead nor gone.
    pub fn present(self) -> impl Iterator<Item = Who> {
        let state = self.fight().scene().state;
        self.fight().seen_by(self.viewer).filter(move |&who| state[who].is_present())
    }

    /// The party's heroes who have sheets, and are neither dead nor gone.
    pub fn heroes(self) -> impl Iterator<Item = Who> {
        self.present().filter(move |&who| self.table().heroes().any(|hero| hero == who))
    }

    /// All on the party's side who are neither dead nor gone.
    pub fn party(self) -> impl Iterator<Item = Who> {
        self.present().filter(move |&who| !self.fight().roster.opposes_party(who))
    }

    /// For a `select`: each one's token and name.
    pub fn options(self, fighters: impl Iterator<Item = Who>) -> impl Iterator<Item = (String, String)> {
        fighters.map(move |who| (self.token(who), self.told_apart(who)))
    }

    /// Those whom the GM has hidden, and who are neither dead nor gone.
    pub fn hidden(self) -> Vec<Who> {
        self.present().filter(|&who| self.fight().control(who).hidden).collect()
    }

    pub fn token(self, who: Who) -> String {
        self.seated.token_of(who)
    }

    /// Stands for how far the fight has come. An undo and a new step give the same count, so it is of the log too.
    pub fn moment(self) -> String {
        let steps = self.fight().cards(self.viewer).filter(|card| matches!(card.place, LogPlace::Step(_)));
        let latest = steps.flat_map(|card| card.events).take(LINES_IN_A_MOMENT);
        let lines: Vec<String> = latest.map(|event| event.text).collect();
        self.seated.token(&(self.fight().steps(), lines))
    }

    /// A choice's token holds only until the plan grows, so a second tap cannot add it again.
    pub fn choice_token(self, plan: &Plan, response: &Response) -> String {
        self.seated.token(&(plan.actions.len(), response))
    }

    /// The sides, for the GM, and the fighters that he plays, each with its name.
    pub fn rollers(self) -> Vec<(Rollers, String)> {
        let roster = &self.fight().roster;
        let has_anyone = |side: usize| self.present().any(|who| roster.side_of(who) == side);
        let sides = roster.sides.iter().enumerate().filter(|&(side, _)| self.is_gm() && has_anyone(side));
        let own = self.present().filter(|&who| self.viewer.plays(who));
        let sides = sides.map(|(side, name)| (Rollers::Side(side), name.clone()));
        sides.chain(own.map(|who| (Rollers::Fighter(who), self.told_apart(who)))).collect()
    }

    /// His name, with his side if someone else in view has that name too.
    fn told_apart(self, who: Who) -> String {
        let roster = &self.fight().roster;
        let name = roster.name(who);
        let has_namesake = self.present().any(|other| other != who && roster.name(other) == name);
        if has_namesake { format!("{name} ({})", roster.sides[roster.side_of(who)]) } else { name.to_owned() }
    }

    /// The party's foes who have yet to declare by hand in this round.
    pub fn undeclared_foes(self) -> Vec<Who> {
        let fight = self.fight();
        let is_by_hand = |who: Who| !fight.control(who).auto && !fight.control(who).auto_once;
        let to_declare = fight.scene().state.to_declare.iter().copied();
        to_declare.filter(|&who| fight.roster.opposes_party(who) && is_by_hand(who)).collect()
    }

    /// The fighter whom the prompt is for, if the viewer may answer for him.
    pub fn asked(self) -> Option<Who> {
        self.fight().waits_for().who().filter(|&who| self.viewer.plays(who))
    }

    /// A token for what the table is waiting for from this viewer. The GM may answer for a hero, but is not called to.
    pub fn call_to_act(self) -> Option<String> {
        let is_his = |&who: &Who| self.viewer.plays(who) && !(self.is_gm() && self.fight().is_hero(who));
        if self.asked().as_ref().is_some_and(is_his) {
            return Some(self.seated.token(&self.fight().prompt_id()));
        }
        let group_roll = self.fight().situation().group_roll.as_ref()?;
        group_roll.yet_to_roll.iter().any(is_his).then(|| self.seated.token(&(&group_roll.check, group_roll.tn)))
    }

    /// The player's own fighter: the one who is asked, or else the one whom he speaks as.
    pub fn hero(self) -> Option<Who> {
        let Viewer::Player(own) = self.viewer else { return None };
        self.asked().or_else(|| self.fight().foremost_among(own.iter().copied()))
    }

    /// Those on the board whom the GM has selected.
    pub fn selected(self) -> Vec<Who> {
        let state = self.fight().scene().state;
        let tokens = &self.screen.selection.fighters;
        let is_selected = |&who: &Who| state[who].presence != Presence::Left && tokens.contains(&self.token(who));
        self.fight().seen_by(self.viewer).filter(is_selected).collect()
    }

    pub fn token_of_all(self, fighters: &[Who]) -> String {
        match fighters {
            &[only] => self.token(only),
            _ => self.seated.token(&fighters.iter().map(|&who| self.token(who)).collect::<Vec<_>>()),
        }
    }

    /// A friend who is chosen as the target of a declaration is so for that one alone.
    pub fn occasion_to_aim(self) -> String {
        let is_declaring = matches!(self.fight().waits_for(), Prompt::Declare(who) if self.viewer.plays(who));
        self.seated.token(&self.fight().prompt_id().filter(|_| is_declaring))
    }

    /// A spell is put together for one place in one plan, or else for the time between fights.
    pub fn occasion_to_cast(self, who: Who) -> String {
        let fight = self.fight();
        let place = fight.is_fighting().then(|| (fight.prompt_id(), fight.draft(who).plan.actions.len()));
        self.seated.token(&(self.token(who), place))
    }

    /// Whom a declaration is aimed at: the one chosen for it, or a foe picked out earlier, or else the likeliest.
    pub fn target_of(self, who: Who) -> Who {
        let fight = self.fight();
        let selection = &self.screen.selection;
        let foes = fight.foes_of(who, self.viewer);
        let approached = fight.foe_approached(who).filter(|foe| foes.contains(foe));
        let chosen = selection.target.as_ref().and_then(|target| {
            let chosen = self.present().find(|&it| self.token(it) == target.chosen)?;
            let player_keeps_his_foe = !self.is_gm() && foes.contains(&chosen) && approached.is_none();
            (target.occasion == self.occasion_to_aim() || player_keeps_his_foe).then_some(chosen)
        });
        let selected = || match self.selected()[..] {
            [only] if foes.contains(&only) => Some(only),
            _ => None,
        };
        chosen.or(approached).or_else(selected).or_else(|| fight.likeliest_target(who, self.viewer)).unwrap_or(who)
    }
}
