//! Who may give which command. It is decided on the command itself, however that was made.

use super::{
    Adjustment, Answer, Audience, Command, Destination, Directive, Fight, Matter, Prompt, Question, Setting, Standing,
    Viewer,
    verb::{GivenBy, Verb},
};
use crate::fight::{
    Action, Cast, Goal, Offer, Plan, Refused, Stride, Who,
    log::{Holder, Trade},
};

/// Why a player may not give a command.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Forbidden {
    #[error("`{}` is for the GM", .0.word())]
    ForTheGm(Verb),
    #[error("{name} is not yours to play")]
    NotYours { name: String },
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("there is no such fighter")]
    Unseen,
    #[error("there is no such door")]
    UnknownDoor,
    #[error("the party has not seen that spot; go to the edge of the fog, or open a door")]
    UnderFog,
    #[error("only the GM can let Snag Points go unspent")]
    SnagsUnspent,
    #[error("a player can only `regain` a focus")]
    SettingFocus,
    #[error("only the GM can do that with what is not yours")]
    NotYourGoods,
}

impl From<Forbidden> for Refused {
    fn from(forbidden: Forbidden) -> Self {
        forbidden.to_string().into()
    }
}

impl Viewer {
    pub(super) fn may_give(&self, verb: Verb) -> Result<(), Forbidden> {
        if self.is_gm() || verb.entry().given_by == GivenBy::Anyone { Ok(()) } else { Err(Forbidden::ForTheGm(verb)) }
    }

    /// Whether he may answer a question with "no".
    pub(crate) fn may_decline(&self, question: Question) -> bool {
        self.is_gm() || !matches!(question, Question::Spend(Offer { are_snags: true, .. }))
    }

    pub(crate) fn may_set(&self, matter: Matter, standing: Standing) -> bool {
        self.is_gm() || (matter, standing) != (Matter::Boons, Standing::Never)
    }
}

impl Fight {
    pub(super) fn permit(&self, command: &Command, viewer: &Viewer) -> Result<(), Forbidden> {
        if viewer.is_gm() {
            return Ok(());
        }
        if let Some(verb) = command.verb() {
            viewer.may_give(verb)?;
        }
        for &who in command.subjects() {
            self.permit_playing(who, viewer)?;
        }
        match command {
            Command::Set(_, Setting::Standing(matter, standing)) if !viewer.may_set(*matter, *standing) => {
                Err(Forbidden::SnagsUnspent)
            }
            Command::Answer(_, answer) if self.leaves_snags_unspent(answer) => Err(Forbidden::SnagsUnspent),
            Command::Answer(_, Answer::Target(target)) | Command::Talk(_, Audience::Fighter(target)) => {
                self.permit_naming(*target, viewer)
            }
            Command::Direct(Directive::Adjust(_, Adjustment::Focus(_))) => Err(Forbidden::SettingFocus),
            Command::Direct(Directive::Declare(who, plan)) => self.permit_plan(*who, plan, viewer),
            Command::Direct(Directive::Walk(_, destination)) => self.permit_going(*destination, viewer),
            Command::Direct(Directive::Trade(trade)) => self.permit_trade(trade, viewer),
            Command::Draft(who, draft) => self.permit_plan(*who, &draft.plan, viewer),
            _ => Ok(()),
        }
    }

    pub(super) fn permit_playing(&self, who: Who, viewer: &Viewer) -> Result<(), Forbidden> {
        self.permit_naming(who, viewer)?;
        if viewer.plays(who) { Ok(()) } else { Err(Forbidden::NotYours { name: self.roster.name(who).into() }) }
    }

    fn permit_naming(&self, who: Who, viewer: &Viewer) -> Result<(), Forbidden> {
        if self.is_seen(who, viewer) { Ok(()) } else { Err(Forbidden::Unseen) }
    }

    /// A player deals in what is his own, and takes from the stash for a hero of his in the party.
    fn permit_trade(&self, trade: &Trade, viewer: &Viewer) -> Result<(), Forbidden> {
        let permit_own = |holder: &Holder| match *holder {
            Holder::Fighter(who) => self.permit_playing(who, viewer),
            Holder::Stash => Err(Forbidden::NotYourGoods),
        };
        match trade {
            Trade::Gift { from: Holder::Stash, to: to @ Holder::Fighter(who), .. } if self.roster.is_hero(*who) => {
                permit_own(to)
            }
            Trade::Gift { from, to: Holder::Fighter(who), .. } => {
                permit_own(from).and(self.permit_naming(*who, viewer))
            }
            Trade::Gift { from: owner, .. }
            | Trade::Purchase { buyer: owner, .. }
            | Trade::Sale { seller: owner, .. }
            | Trade::Discard { owner, .. } => permit_own(owner),
            Trade::Split { .. } | Trade::Find { .. } | Trade::Loot { .. } | Trade::Identification { .. } => {
                Err(Forbidden::NotYourGoods)
            }
        }
    }

    /// An action that carried over may go on, though its target has since been hidden.
    fn permit_plan(&self, who: Who, plan: &Plan, viewer: &Viewer) -> Result<(), Forbidden> {
        let carried = self.settled_scene().plan_so_far(who).actions;
        for action in plan.actions.iter().filter(|action| !carried.contains(action)) {
            action.named().into_iter().try_for_each(|target| self.permit_naming(target, viewer))?;
            match *action {
                Action::Door { door, .. } => self.permit_going(Destination::Door(door), viewer)?,
                Action::Move(Stride { goal: Goal::To(spot), .. }) | Action::Cast(Cast { at: Some(spot), .. }) => {
                    self.permit_going(Destination::Spot(spot), viewer)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether there is a way into the fog, and how long it is, would tell him what lies there.
    pub(super) fn permit_going(&self, destination: Destination, viewer: &Viewer) -> Result<(), Forbidden> {
        match destination {
            Destination::Spot(spot) if !self.is_explored(spot, viewer) => Err(Forbidden::UnderFog),
            Destination::Door(door) if self.known_door(door, viewer).is_none() => Err(Forbidden::UnknownDoor),
            Destination::Fighter(other) => self.permit_naming(other, viewer),
            Destination::Spot(_) | Destination::Door(_) => Ok(()),
        }
    }

    fn leaves_snags_unspent(&self, answer: &Answer) -> bool {
        let Prompt::Ask(Question::Spend(offer @ Offer { are_snags: true, .. })) = self.waits_for() else {
            return false;
        };
        match answer {
            Answer::No => true,
            Answer::Picks(picks) => {
                self.scene().check_picks(&offer, picks).is_ok() && self.scene().can_add_to(&offer, picks)
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dice, Encounter, Rules, play::Response};

    #[test]
    fn only_the_gm_lets_snag_points_go_unspent() {
        let text = "format = 1\nside = [{ name = 'A', members = ['ogre'] }, { name = 'B', members = ['wolf'] }]";
        let encounter = Encounter::parse(text, &Rules::built_in().unwrap(), |_| Err("none".into())).unwrap();
        let mut fight = Fight::new(&encounter, Dice::typed([2, 2]));
        let player = Viewer::Player(vec![Who(0)]);
        fight.command("check ogre perception 35").unwrap();
        assert!(fight.prompt().contains("2 Snag Points"), "{}", fight.prompt());
        for line in ["no", "ask ogre boons never", "muscle-strain"] {
            let command = fight.read(line, &player).unwrap();
            assert_eq!(fight.permit(&command, &player), Err(Forbidden::SnagsUnspent), "{line}");
        }
        assert!(fight.choices_for(&player, false).iter().all(|choice| choice.response != Response::Answer(Answer::No)));
        assert!(fight.command("no").is_ok());
    }
}
