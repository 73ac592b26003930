//! Asking several heroes for a roll, which each then makes in his own time.

use super::{
    Check, GroupRoll, RollCall,
    perform::{Performed, Performer},
};
use crate::fight::{Who, log::News};

const NOT_ASKED: &str = "that roll has been made already";

impl Performer<'_, '_> {
    pub(super) fn ask_for_roll(&mut self, fighters: &[Who], check: &Check, tn: i32) -> Performed {
        let &first = fighters.first().ok_or("there is nobody to ask")?;
        let what = match check {
            Check::Save(stat) => format!("a {} Save", stat.short()),
            Check::Skill(id) => self.resolver.roster.profile(first).skill(id).map_or(&**id, |it| &it.name).to_owned(),
        };
        for &who in fighters {
            self.test(who, check)?;
        }
        self.resolver.announce(News::RollAsked { what: what.clone(), tn });
        self.situation.group_roll = Some(GroupRoll { check: check.clone(), tn, what, yet_to_roll: fighters.to_vec() });
        Ok(())
    }

    pub(super) fn make_asked_roll(&mut self, fighters: &[Who]) -> Performed {
        let mut asked = self.situation.group_roll.take().ok_or(NOT_ASKED)?;
        for &who in fighters {
            let place = asked.yet_to_roll.iter().position(|&other| other == who).ok_or(NOT_ASKED)?;
            asked.yet_to_roll.remove(place);
            self.roll(who, &RollCall::Check { check: asked.check.clone(), tn: asked.tn })?;
        }
        self.situation.group_roll = Some(asked).filter(|asked| !asked.yet_to_roll.is_empty());
        Ok(())
    }
}
