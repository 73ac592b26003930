//! One person's view of a table, which the page is made from and his presses are read against.

use serde::Serialize;

use crate::{
    Fight,
    app::web::{pages::parts::Terms, request::Call, services::tables::Seated},
    campaign::Table,
    fight::{Action, Goal, Pace, Plan, Stride, Who},
    play::{Response, Viewer},
};

/// The most foes that get a button to close on them.
const FOES_TO_CLOSE_ON: usize = 4;
const LINES_IN_A_MOMENT: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub call: &'a Call,
    pub seated: &'a Seated,
    pub viewer: &'a Viewer,
}

/// Whom a roll is called for.
#[derive(Debug, Clone, Copy, Serialize)]
pub(super) enum Rollers {
    Side(usize),
    Fighter(Who),
}

/// A move that takes one tap.
pub(super) struct Footwork {
    pub label: String,
    pub response: Response,
}

impl<'a> View<'a> {
    pub fn fight(self) -> &'a Fight {
        self.seated.fight()
    }

    pub fn table(self) -> &'a Table {
        &self.seated.table
    }

    pub fn terms(self) -> Terms<'a> {
        Terms::new(self.call.rules())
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

    /// An undo can free a seat for someone else, so the token is of his name too.
    pub fn token(self, who: Who) -> String {
        self.seated.token(&(who, self.fight().roster.name(who)))
    }

    /// Stands for how far the fight has come. An undo and a new step give the same count, so it is of the log too.
    pub fn moment(self) -> String {
        let latest = self.fight().log(self.viewer, LINES_IN_A_MOMENT);
        let lines: Vec<&str> = latest.iter().map(|event| event.text()).collect();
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

    /// With positions: closing in on one of the nearest foes, or backing off from the nearest of all.
    pub fn footwork(self, who: Who, plan: &Plan) -> Vec<Footwork> {
        let scene = self.fight().scene();
        let foes = self.present().filter(|&foe| scene.roster.are_foes(who, foe) && scene.state[foe].is_standing());
        let mut foes: Vec<(i32, Who)> = foes.filter_map(|foe| Some((scene.distance(who, foe)?, foe))).collect();
        foes.sort_unstable();

        let out_of_reach = foes.iter().filter(|(feet, _)| *feet > scene.roster.combat.reach.into());
        let mut strides = Vec::new();
        for &(feet, foe) in out_of_reach.take(FOES_TO_CLOSE_ON) {
            let label = format!("Close on {} ({feet}')", scene.roster.name(foe));
            strides.push((label, scene.closing_stride(who, plan, foe)));
        }
        if let Some(&(_, nearest)) = foes.first() {
            strides.push(("Back off".into(), Stride { pace: Pace::Walk, ap: 1, goal: Goal::Away(nearest) }));
        }

        let if_legal = |(label, stride)| {
            let action = Action::Move(stride);
            let mut longer = plan.clone();
            longer.actions.push(action.clone());
            scene.check(who, &longer).ok()?;
            Some(Footwork { label, response: Response::Act { load: None, action } })
        };
        strides.into_iter().filter_map(if_legal).collect()
    }
}
