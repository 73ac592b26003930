//! The form for how an action is done. Each change is kept with the draft, so the odds that are shown follow it.

use maud::{Markup, html};

use super::{button::Button, declaring::Declaring, presses::Press, spell};
use crate::{
    app::{
        Result,
        web::pages::parts::{check, hidden, numbers_or, select},
    },
    fight::{Location, MOST_TARGETS, Who},
    play::{Command, Draft, Manner, Row, bounds},
};

const MOST_AB_SHIFTED: i32 = 15;
/// In feet, for a table that keeps no positions.
const RANGES: [i32; 14] = [10, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 500];

pub(super) fn form(declaring: Declaring<'_>, prompt_id: &str, rows: &[Row]) -> Markup {
    let Declaring { view, who, draft, .. } = declaring;
    let (scene, manner) = (view.fight().scene(), &draft.manner);
    let profile = scene.roster.profile(who);
    let is_caster = !profile.spellbook.skills.is_empty();
    let places = [("", "none")].into_iter().chain(Location::ALL.iter().map(|place| (place.id(), place.words())));
    let shown = |figure: Option<i32>| figure.map(|figure| figure.to_string()).unwrap_or_default();
    html! {
        details id={ "manner-" (prompt_id) } {
            summary { "How it is done" @if *manner != Manner::default() { " " span.tag { "changed" } } }
            form.stack.tight method="post" data-auto {
                (hidden("do", Button::Manner))
                (hidden("prompt", prompt_id))
                div.row.fields {
                    (select("Called Shot", "called", places, manner.called.map_or("", Location::id)))
                    @let shifted = shown(manner.defensive.map(i32::from));
                    (select("AB to DEF", "defensive", numbers_or("none", 1..=MOST_AB_SHIFTED), &shifted))
                    (select("Act", "hold", later_moments(who, rows), &shown(manner.hold)))
                    @if scene.state[who].at.is_none() {
                        @let feet = shown(manner.range.map(i32::from));
                        (select("Range, feet", "range", numbers_or("near", RANGES), &feet))
                    }
                }
                div.row {
                    (check("From behind", "behind", 1, manner.behind))
                    (check("Unnoticed", "sneak", 1, manner.sneak))
                    (check("Off hand", "off-hand", 1, manner.off_hand))
                    @if profile.waylay.is_some() { (check("Waylay", "waylay", 1, manner.waylay)) }
                    @if is_caster { (check("Fast Cast", "fast", 1, manner.fast)) }
                }
            }
            @if spell::most_targets(view, who) <= 1 { (further_targets(declaring)) }
        }
    }
}

/// For a `select`: each initiative that he could hold until, by whom he would then follow.
fn later_moments(who: Who, rows: &[Row]) -> Vec<(String, String)> {
    let slower = rows.iter().skip_while(|row| row.who != who).skip(1);
    let mut moments: Vec<_> =
        slower.filter_map(|row| Some(((row.initiative? - 1).to_string(), format!("after {}", row.name)))).collect();
    moments.dedup_by(|one, other| one.0 == other.0);
    moments.insert(0, (String::new(), "in turn".into()));
    moments
}

pub(super) fn further_targets(Declaring { view, who, draft, target }: Declaring<'_>) -> Markup {
    let scene = view.fight().scene();
    let profile = scene.roster.profile(who);
    let can_reach_several = !profile.spellbook.skills.is_empty()
        || profile.arsenal.moves.iter().any(|with| with.volley.is_some())
        || profile.arsenal.attacks.iter().any(|attack| attack.area.is_some());
    let is_like_target = |other| scene.roster.are_foes(who, other) == scene.roster.are_foes(who, target);
    let is_ticked = |other| draft.manner.further_targets.contains(&other);
    let mut others: Vec<_> = view.present().filter(|&other| other != target).collect();
    others.sort_by_key(|&other| (!is_like_target(other), scene.distance(target, other)));
    let nearest = others.iter().enumerate().filter(|&(nth, &other)| nth < 2 * MOST_TARGETS || is_ticked(other));
    html! {
        @if can_reach_several {
            form #further-targets method="post" data-auto {
                (hidden("do", Button::FurtherTargets))
                (hidden("prompt", view.fight().prompt_id().unwrap_or_default()))
                fieldset.row {
                    legend { small { "Further targets, for a spell or a volley" } }
                    @for (_, &other) in nearest {
                        (check(scene.roster.name(other), "also", view.token(other), is_ticked(other)))
                    }
                }
            }
        }
    }
}

impl Press<'_> {
    pub fn manner(&self) -> Result<Command> {
        let (who, form) = (self.asked()?, self.form);
        let draft = self.view.fight().draft(who);
        let manner = Manner {
            defensive: self.optional_number("defensive", &bounds::AB_SHIFT)?.map(|ab| ab as u16),
            hold: form.optional_number("hold", bounds::HOLD.range())?,
            called: form.optional("called")?,
            off_hand: form.has("off-hand"),
            behind: form.has("behind"),
            sneak: form.has("sneak"),
            waylay: form.has("waylay"),
            fast: form.has("fast"),
            range: self.optional_number("range", &bounds::RANGE)?.map(|feet| feet as u16),
            further_targets: draft.manner.further_targets,
        };
        Ok(Command::Draft(who, Draft { manner, ..draft }))
    }

    pub fn further_targets(&self) -> Result<Command> {
        let who = self.asked()?;
        let mut draft = self.view.fight().draft(who);
        draft.manner.further_targets = self.form.all("also").map(|token| self.fighter(token)).collect::<Result<_>>()?;
        Ok(Command::Draft(who, draft))
    }
}
