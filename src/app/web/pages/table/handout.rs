//! A picture or a note that the GM shows everyone.

use axum::response::Response;
use maud::{Markup, html};

use super::{button::Button, presses::Press, scene::address_of_picture, view::View};
use crate::{
    app::{
        Result,
        web::{
            pages::parts::{Notice, button, hidden, markdown, notice_alone, paragraphs, upload_picture},
            request::{Call, piece, redirect},
            services::tables::Safeguards,
        },
    },
    play::{Directive, Handout},
};

/// `alerts.js` brings each new `data-shown-to-all` to the front.
pub(super) fn on_show(view: View<'_>) -> Markup {
    let Some(handout) = &view.fight().situation().handout else { return html! {} };
    let card = html! {
        section #handout.card.handout.stack.tight aria-label="The GM shows you"
            data-shown-to-all=(view.seated.token(handout))
        {
            @if let Some(address) = address_of_picture(view, handout.picture.as_deref()) {
                a href=(address) target="_blank" { img.scene src=(address) alt="The picture that the GM is showing"; }
            }
            div.read-aloud { (markdown(&handout.note)) }
            @if view.is_gm() { form method="post" { (button(Button::PutAway, "Put it away")) } }
        }
    };
    piece("handout", card)
}

pub(super) fn controls(view: View<'_>) -> Markup {
    let address = format!("/tables/{}/handout", view.call.id);
    html! {
        details #showing.card {
            summary { "Show everyone a picture or a note" }
            div.stack.tight {
                (upload_picture(&address, "Choose a picture to show", hidden("do", "picture")))
                form #note.stack.tight method="post" {
                    (paragraphs("A note", "note", "", 3))
                    div { (button(Button::ShowNote, "Show the note")) }
                }
            }
        }
    }
}

pub(super) fn upload(call: &Call) -> Result<Response> {
    if !call.is_post {
        return Ok(redirect(&format!("/tables/{}", call.id)));
    }
    let handout = Handout { note: String::new(), picture: Some(call.visit.keep_picture(&call.body)?) };
    let safeguards = Safeguards { request_id: call.form.get("request"), ..Safeguards::default() };
    call.visit.act(&call.id, safeguards, |_, _| Ok(Directive::Show(Some(handout.clone())).into()))?;
    Ok(notice_alone(&Notice::default()))
}

impl Press<'_> {
    pub fn show_note(&self) -> Result<Directive> {
        self.form.filled("note")?;
        Ok(Directive::Show(Some(Handout { note: self.form.paragraphs("note").trim().into(), picture: None })))
    }
}
