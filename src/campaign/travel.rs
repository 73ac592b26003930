//! Travelling and camping, with their checks for encounters.

use super::Table;
use crate::{
    fight::{Refused, log::News},
    play::{Command, Directive, Viewer},
    rules::{Activity, Meeting, Time},
};

const LONGEST_JOURNEY: Time = Time(30 * Time::DAY.0);

#[derive(Debug, Clone, Copy)]
pub(crate) struct Journey {
    pub time: Time,
    /// The party sleeps where it is, and does not march.
    pub in_camp: bool,
    /// To each check.
    pub modifier: i32,
}

impl Table {
    /// Time passes until the journey is over, or until a check finds something. Gives what to tell the GM.
    pub fn travel(&mut self, journey: Journey) -> Result<String, Refused> {
        let Journey { time, in_camp, modifier } = journey;
        if !(Time(1)..=LONGEST_JOURNEY).contains(&time) {
            return Err(format!("give a time from 1 round to {LONGEST_JOURNEY}").into());
        }
        self.fight.settled_scene().check_time_can_pass()?;
        let checks = &self.fight.rules().book().encounters;
        let period = if in_camp { checks.camp_every } else { checks.travel_every };
        self.as_one_step(|table| {
            let (mut passed, mut meeting) = (0, Meeting::Quiet);
            while passed < time.0 && meeting == Meeting::Quiet {
                let stretch = Time(period.0.clamp(1, time.0 - passed));
                table.obey(
                    Command::Secretly(Directive::EncounterChecks { time: stretch, in_camp, modifier }),
                    &Viewer::Gm,
                )?;
                passed += stretch.0;
                meeting = table.last_meeting();
            }
            let activity = if in_camp { Activity::Sleeping } else { Activity::Active };
            table.direct(Directive::PassTime { time: Time(passed), activity, except: Vec::new() })?;
            let left =
                if passed < time.0 { format!(" Still to go: {}.", Time(time.0 - passed)) } else { String::new() };
            let advice =
                if meeting == Meeting::Quiet { "" } else { " You choose what it is, and add it if it fights." };
            Ok(format!("After {}, {}.{advice}{left}", Time(passed), meeting.words()))
        })
    }

    fn last_meeting(&self) -> Meeting {
        let result = |news: &News| if let News::EncounterCheck(check) = news { Some(check.result) } else { None };
        self.fight.news().rev().find_map(result).unwrap_or(Meeting::Quiet)
    }
}
