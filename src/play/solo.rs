//! A character on his own between games, so that his sheet follows the same rules as the table.

use super::{Command, Directive, Fight, Matter, Reply, RollCall, Standing, Viewer};
use crate::{
    character::Character,
    dice::Dice,
    fight::{Action, Cast, Combatant, Encounter, Member, Order, Plan, Refused, Side, Targets, Who},
    magic::Request,
    rules::{Activity, Rules, Time},
};

const HERO: Who = Who(0);

/// What a character can do from his sheet.
pub(crate) enum Solo {
    Cast(Box<Request>),
    Rest(Time, Activity),
    RegainFocus,
}

impl Solo {
    /// Plays it out, and gives the character as it leaves him, with what happened.
    pub fn play(&self, character: &Character, rules: &Rules, dice: Dice) -> Result<(Character, Reply), Refused> {
        let mut fight = alone(character, rules, dice);
        let before = fight.current(HERO);
        let reply = fight.obey(Command::Direct(self.directive(&fight)?), &Viewer::Gm)?;
        let mut after = character.after_play(rules, before, fight.current(HERO))?;
        // What a spell has made goes into his gear.
        for (supply, stock) in fight.roster.profile(HERO).arsenal.supplies.iter().zip(&fight.scene().state[HERO].stocks)
        {
            if let Ok(made @ 1..) = u16::try_from(stock.left.saturating_sub(supply.count)) {
                after = after.with_more_gear(rules, &supply.id, made)?;
            }
        }
        Ok((after, reply))
    }

    fn directive(&self, fight: &Fight) -> Result<Directive, Refused> {
        Ok(match self {
            Self::Cast(request) => {
                let casting = fight.scene().casting(HERO, request)?;
                let cast = Cast { casting, targets: Targets::new(), at: None, fast: false, range: None };
                Directive::Declare(HERO, Plan::of(Action::Cast(cast)))
            }
            &Self::Rest(time, activity) => Directive::PassTime { time, activity, except: Vec::new() },
            Self::RegainFocus => Directive::CallRoll(vec![HERO], RollCall::RegainFocus),
        })
    }
}

fn alone(character: &Character, rules: &Rules, dice: Dice) -> Fight {
    let member = Member { combatant: Combatant::from(&character.sheet(rules)), name: None, at: None };
    let side = Side { name: String::new(), order: Order::default(), surprised: false, members: vec![member] };
    let mut fight = Fight::new(&Encounter { rules: rules.clone(), name: String::new(), sides: vec![side] }, dice);
    // A sheet has no way to ask a question.
    for control in &mut fight.live.controls {
        control.standing.extend([(Matter::Boons, Standing::Never), (Matter::Fate, Standing::Never)]);
    }
    fight
}
