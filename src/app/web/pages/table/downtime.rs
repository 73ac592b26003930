//! Rest, travel, and the rolls that the whole party is asked for.

use maud::{Markup, html};

use super::{
    button::Button,
    presses::{Press, no_longer_offered},
    view::View,
};
use crate::{
    app::{
        Result,
        web::{
            pages::parts::{button, chosen_check, number, primary, select, time_span},
            services::tables::Deed,
        },
    },
    campaign::{Date, Journey},
    fight::Who,
    play::{Directive, bounds},
    rules::{Activity, Time},
    text::list,
};

pub(super) fn pass_time(time: Time, activity: Activity) -> Deed {
    Directive::PassTime { time, activity, except: Vec::new() }.into()
}

pub(super) fn card(view: View<'_>) -> Markup {
    let fight = view.fight();
    html! {
        details #time.card {
            summary { "Rest and travel" }
            div.stack {
                form #rests.row method="post" {
                    (button(Button::Rest, &format!("Rest {}", fight.roster.combat.rest)))
                    @if view.seated.is_live() {
                        (button(Button::Sleep, "Sleep until morning"))
                        (button(Button::Camp, "Camp until morning"))
                        small {
                            "It is now " (Date::of(fight)) ". "
                            "Camping and travelling check for encounters, and stop at the first."
                        }
                    }
                }
                form #travel.row.fields method="post" {
                    (time_span("A journey of", "4 hours"))
                    (select("Spent", "camp", [("", "on the road"), ("1", "in camp")], ""))
                    (number("Added to each check", "modifier", ""))
                    (button(Button::Travel, "Travel"))
                }
                form #pass-time.row.fields method="post" {
                    (time_span("Or, with no checks", "8 hours"))
                    (select("Spent", "activity", Activity::ALL.iter().map(|it| (it, it)), Activity::Resting.id()))
                    (button(Button::PassTime, "Pass time"))
                }
            }
        }
    }
}

/// Those whom the viewer can roll for, of those who have been asked and have yet to.
fn yet_to_roll(view: View<'_>) -> Vec<Who> {
    let asked = view.fight().situation().group_roll.iter().flat_map(|asked| &asked.yet_to_roll).copied();
    asked.filter(|&who| view.viewer.plays(who) && view.present().any(|other| other == who)).collect()
}

pub(super) fn asked_roll(view: View<'_>) -> Markup {
    let fight = view.fight();
    let Some(asked) = &fight.situation().group_roll else { return html! {} };
    let seen = asked.yet_to_roll.iter().filter(|&&who| fight.is_seen(who, view.viewer));
    let names: Vec<&str> = seen.map(|&who| fight.roster.name(who)).collect();
    html! {
        form #asked.stack.tight method="post" {
            p {
                b { "Roll " (asked.what) " against TN " (asked.tn) ". " }
                @if !names.is_empty() { small { "Still to roll: " (list(names, "and")) "." } }
            }
            div.row {
                @for who in yet_to_roll(view) {
                    @let action = Button::MakeRoll.on(&view.token(who));
                    @let label = format!("Roll for {}", fight.roster.name(who));
                    @if view.is_gm() { (button(action, &label)) } @else { (primary(action, &label)) }
                }
                @if view.is_gm() {
                    (button(Button::MakeRoll, "Roll for the rest"))
                    (button(Button::WithdrawRoll, "Never mind"))
                }
            }
        }
    }
}

impl Press<'_> {
    pub fn travel(&self) -> Result<Deed> {
        let modifier = self.optional_number("modifier", &bounds::MODIFIER)?.unwrap_or(0);
        Ok(Deed::Travel(Journey { time: self.form.value("time")?, in_camp: self.form.has("camp"), modifier }))
    }

    pub fn ask_for_roll(&self) -> Result<Directive> {
        let (check, tn) = (chosen_check(self.form.get("test"))?, self.number("tn", &bounds::TN)?);
        Ok(Directive::AskForRoll { fighters: self.rollers_for(&check)?, check, tn })
    }

    pub fn make_roll(&self) -> Result<Directive> {
        let fighters = if self.subject.is_empty() { yet_to_roll(self.view) } else { vec![self.fighter(self.subject)?] };
        if fighters.is_empty() { Err(no_longer_offered()) } else { Ok(Directive::MakeAskedRoll(fighters)) }
    }
}
