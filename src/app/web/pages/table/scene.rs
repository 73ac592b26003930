//! The scene that the party is in, and moving on to the next.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use maud::{Markup, html};

use super::{
    aid,
    button::Button,
    presses::{Press, no_longer_offered},
    view::View,
};
use crate::{
    app::{
        Error, Result,
        web::{
            pages::parts::{button, check, markdown, select},
            request::{Call, piece},
            services::tables::Deed,
        },
    },
    fight::{Staging, TrapEntry},
    play::{Directive, RollCall},
};

/// A picture's name is never given to another.
const KEEP_PRIVATELY: &str = "private, max-age=31536000, immutable";

pub(super) fn picture(call: &Call) -> Result<Response> {
    let picture = call.visit.picture(&call.id, call.query.has("table").then(|| call.query.get("table")))?;
    Ok(([(header::CONTENT_TYPE, picture.media_type), (header::CACHE_CONTROL, KEEP_PRIVATELY)], picture.bytes)
        .into_response())
}

/// None if there is no such picture. It names the table, at which a player has to be able to see it.
pub(super) fn address_of_picture(view: View<'_>, name: Option<&str>) -> Option<String> {
    let name = name.filter(|name| view.call.visit.has_picture(name))?;
    Some(format!("/pictures/{name}?table={}", view.call.id))
}

pub(super) fn cards(view: View<'_>, staging: &Staging) -> Markup {
    piece("scenery", html! { div #scenery.stack { (words_and_notes(view, staging)) } })
}

fn words_and_notes(view: View<'_>, staging: &Staging) -> Markup {
    let picture = address_of_picture(view, staging.picture.as_deref());
    let id = view.fight().situation().scene.as_deref().unwrap_or_default();
    html! {
        @if picture.is_some() || !staging.read_aloud.is_empty() {
            section #scene.card.stack.tight aria-label="The scene" {
                @if let Some(address) = picture {
                    img.scene src=(address) alt="The GM's picture of the scene";
                }
                div.read-aloud { (markdown(&staging.read_aloud)) }
            }
        }
        @if view.is_gm() {
            section.card.secret.stack.tight id={ "notes-" (id) } {
                div.row.between {
                    h2 { "For you alone" }
                    a href={ "/encounters/" (id) } { "Edit the scene" }
                }
                (markdown(&staging.notes))
                @for trap in &staging.traps { (trap_form(view, trap)) }
                (treasure(view, staging))
            }
        }
    }
}

fn trap_form(view: View<'_>, trap: &TrapEntry) -> Markup {
    let token = view.seated.token(trap);
    let rollers = view.rollers().into_iter().map(|(rollers, name)| (view.seated.token(&rollers), name));
    let victims = [(String::new(), "choose whom".to_owned())].into_iter().chain(rollers);
    html! {
        form.row.fields method="post" id={ "trap-" (token) } {
            p.whole { b { "Trap: " (trap.name) } " " small { (trap.summary()) } }
            (select("On", "who", victims, ""))
            (button(Button::SpringTrap.on(&token), "Spring it"))
        }
    }
}

fn treasure(view: View<'_>, staging: &Staging) -> Markup {
    html! {
        @if staging.has_treasure() {
            form #scene-treasure.row method="post" {
                p.whole {
                    b { "Treasure: " }
                    @if !staging.treasure.is_empty() { (staging.treasure) ". " }
                    @if let Some(level) = staging.treasure_level { "A roll for level " (level) "." }
                }
                @if view.fight().situation().is_treasure_taken {
                    small { "The party has found it." }
                } @else {
                    (button(Button::SceneTreasure, "They find it"))
                }
            }
        }
    }
}

/// Offers the GM the scene after this one, and any other.
pub(super) fn next(view: View<'_>) -> Markup {
    let mut scenes = view.call.visit.stored_encounters().unwrap_or_default();
    let current = view.fight().situation().scene.as_ref();
    let after_current = scenes.iter().position(|scene| Some(&scene.id) == current).map_or(0, |place| place + 1);
    let next = scenes[after_current..].iter().find(|scene| !scene.deleted).cloned();
    scenes.retain(|scene| !scene.deleted);
    let has_business_here = view.fight().scene().can_start().is_ok()
        || view.table().award_due().is_some()
        || aid::in_need(view).next().is_some();
    let has_treasure = view.call.visit.scene_at(view.seated).is_some_and(|staging| staging.has_treasure());
    let leaves_treasure = has_treasure && !view.fight().situation().is_treasure_taken;
    let question = leaves_treasure.then_some("The party has not found this scene's treasure. Go on without it?");
    html! {
        @if scenes.is_empty() {
            p.soft {
                a href=(view.call.link("/encounters")) { "Prepare a scene" } " to bring here, or add fighters."
            }
        } @else {
            form #next-scene.stack.tight method="post" data-keep {
                @if let Some(next) = next {
                    div {
                        button.primary[!has_business_here] name="do" value=(Button::BringIn.on(&next.id))
                            data-confirm=[question] { "Next scene: " (next.name) }
                    }
                }
                details #other-scenes {
                    summary { small { "Another scene" } }
                    div.row.fields {
                        (select("Scene", "scene", scenes.iter().map(|scene| (&scene.id, &scene.name)), ""))
                        button name="do" value=(Button::BringIn) data-confirm=[question] { "Go there" }
                        (check("I play the foes by hand", "by-hand", 1, false))
                    }
                }
            }
        }
    }
}

impl Press<'_> {
    pub fn bring_in(&self) -> Deed {
        let scene = if self.subject.is_empty() { self.form.get("scene") } else { self.subject };
        Deed::BringIn { scene: scene.into(), foes_play_themselves: !self.form.has("by-hand") }
    }

    fn staging(&self) -> Result<Staging> {
        self.view.call.visit.scene_at(self.view.seated).ok_or_else(no_longer_offered)
    }

    pub fn spring_trap(&self) -> Result<Directive> {
        let entry = self.staging()?.traps.into_iter().find(|trap| self.view.seated.token(trap) == self.subject);
        let trap = entry.ok_or_else(no_longer_offered)?.trap().map_err(|cause| Error::Refused(cause.into()))?;
        if !self.form.has("who") {
            return Err(Error::Refused("choose whom it catches".into()).in_field("who"));
        }
        Ok(Directive::CallRoll(self.rollers()?, RollCall::Trap(trap)))
    }

    pub fn scene_treasure(&self) -> Result<Directive> {
        let staging = self.staging()?;
        Ok(Directive::SceneTreasure { goods: staging.treasure, level: staging.treasure_level.map(i32::from) })
    }
}
