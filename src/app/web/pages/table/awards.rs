//! Wrapping a fight up, and XP.

use maud::{Markup, html};

use super::{button::Button, presses::Press, view::View};
use crate::{
    app::{
        Error, Result,
        web::pages::parts::{button, check, number, primary, select},
    },
    campaign::Awards,
    character::NextLevel,
    fight::Who,
    play::{Directive, bounds},
    text::{Id, list},
};

/// What the GM is offered when a fight has ended.
pub(super) fn wrap_up(view: View<'_>) -> Markup {
    let fight = view.fight();
    let award = view.table().award_due();
    let has_fallen = fight.scene().fallen().next().is_some();
    let is_sheetless = |who: &Who| fight.roster.is_hero(*who) && view.table().character(*who).is_none();
    let sheetless: Vec<&str> = view.present().filter(is_sheetless).map(|who| fight.roster.name(who)).collect();
    let is_npc = |who: &Who| fight.roster.is_hero(*who) && !fight.is_hero(*who);
    let npcs: Vec<&str> = view.present().filter(is_npc).map(|who| fight.roster.name(who)).collect();
    let gave_up = |who: &Who| fight.roster.is_hero(*who) && fight.scene().state[*who].record.gave_up_last_fight;
    let quitters: Vec<&str> = view.present().filter(gave_up).map(|who| fight.roster.name(who)).collect();
    html! {
        @if award.is_some() && !quitters.is_empty() && !fight.scene().does_party_hold_the_field() {
            p #gave-up { (list(quitters, "and")) " fled or surrendered. What comes of that is for you to say." }
        }
        @if award.is_some() || has_fallen {
            form #wrap-up.row.fields method="post" {
                @if let Some(award) = &award { (number("XP for each", "xp", award.xp(view.call.rules()))) }
                (primary(Button::WrapUp, "Wrap up the fight"))
                @if has_fallen && fight.scene().does_party_hold_the_field() {
                    small { "The fallen and any prisoners leave the board, and their gear goes to the stash." }
                }
            }
        }
        @if fight.round() > 0 && !npcs.is_empty() {
            p.soft {
                "No XP or coins go to your own characters: " (list(npcs, "and")) ". The "
                a href=(view.call.link("/")) { "Home page" } " adds one to the party."
            }
        }
        @if fight.round() > 0 && !sheetless.is_empty() {
            p.soft {
                "No XP can go to " (list(sheetless, "or")) ": this table has only copies, with no sheets of their own. "
                "Take heroes on the " a href=(view.call.link("/")) { "Home page" } ", and they keep what they earn."
            }
        }
    }
}

/// Tells the viewer of each hero of his who can level.
pub(super) fn levels_due(view: View<'_>) -> Markup {
    let is_due = |who: &Who| view.table().next_level(*who) == Some(NextLevel::Earned);
    let due = view.heroes().filter(|&who| view.viewer.plays(who) && !view.fight().is_fighting()).filter(is_due);
    html! {
        @for who in due {
            p.row.between id={ "level-" (view.token(who)) } {
                b.good { (view.fight().roster.name(who)) " has the XP for a new level." }
                @let id = view.seated.character_of(who).unwrap_or_default();
                a.button href={ "/characters/" (id) "/build?step=levels" } { "Level up" }
            }
        }
    }
}

pub(super) fn card(view: View<'_>) -> Markup {
    let everyone = [(String::new(), "Every hero".to_owned())];
    html! {
        @if view.heroes().next().is_some() {
            details #awards.card {
                summary { "Award XP" }
                form.stack.tight method="post" {
                    div.ticks {
                        @for award in view.call.rules().book().awards.iter() {
                            (check(&format!("{} ({})", award.name, award.xp), "award", &award.id, false))
                        }
                    }
                    div.row.fields {
                        (number("And more", "extra", ""))
                        (select("To", "who", everyone.into_iter().chain(view.options(view.heroes())), ""))
                        (button(Button::AwardByTable, "Award"))
                    }
                }
            }
        }
    }
}

impl Press<'_> {
    pub fn award_by_table(&self) -> Result<Directive> {
        let rules = self.view.call.rules();
        let extra = self.optional_number("extra", &bounds::XP)?.unwrap_or(0);
        let awards = Awards { ids: self.form.all("award").map(Id::new).collect(), extra };
        let xp = awards.xp(rules);
        if xp == 0 {
            return Err(Error::Refused("that comes to no XP; tick an award, or type a number".into()));
        }
        let heroes =
            if self.form.has("who") { vec![self.fighter(self.form.get("who"))?] } else { self.view.heroes().collect() };
        let is_for_fight = awards.is_for_a_fight() && !self.form.has("who");
        Ok(Directive::Award { heroes, xp, reason: awards.reason(rules), is_for_fight })
    }
}
