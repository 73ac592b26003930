//! The list of a campaign's tables, besides its live one.

use axum::response::Response;
use maud::{Markup, html};

use crate::app::{
    Result,
    store::{Fights, ListedFight},
    web::{
        pages::parts::{Notice, Page, bin, primary, quiet},
        request::{Call, redirect, unknown_button},
    },
};

pub(super) fn page(call: &Call) -> Result<Response> {
    let mut notice = Notice::default();
    match call.form.pressed() {
        _ if !call.is_post => {}
        ["new", ..] => {
            let id = call.visit.open_table_to_play(None, |_| Ok(()))?;
            return Ok(redirect(&format!("/tables/{id}")));
        }
        ["delete", id, ..] => {
            call.visit.set_table_closed(id, true)?;
            notice = Notice::removed("The table is closed.", format!("undelete|{id}"));
        }
        ["undelete", id, ..] => call.visit.set_table_closed(id, false)?,
        _ => return unknown_button(),
    }
    let tables = call.visit.app.store.read(|db| Fights(db).list(call.visit.campaign.id()))?;
    let (closed, open): (Vec<_>, Vec<_>) = tables.into_iter().partition(|table| table.deleted);
    let content = html! {
        form.stack method="post" {
            div.row.between {
                h1 { "Other tables" }
                @if call.is_gm() { (primary("new", "Open an empty table")) }
            }
            p.soft {
                "The campaign is played at "
                a href={ "/tables/" (call.visit.campaign.live_table()) } { "its own table" }
                ". These are for a party that has split up, or for trying a fight out. "
                "What happens to a stored character at any table goes to his sheet."
            }
            ul.cards {
                @for table in &open { (card(call, table)) }
            }
        }
        @if call.is_gm() { (bin(closed.iter().map(|table| (&table.id, &table.name)))) }
    };
    Ok(Page::new("Tables", "/tables", notice).render(call, content))
}

fn card(call: &Call, table: &ListedFight) -> Markup {
    html! {
        li.card.row.between id={ "t" (table.id) } {
            div {
                h3 { a href={ "/tables/" (table.id) } { (call.visit.table_title(table.number, &table.name)) } }
                @if call.is_gm() { small { "Players know it as Table " (table.number) } }
            }
            @if call.is_gm() {
                (quiet(format!("delete|{}", table.id), "Close", format!("Close table {}", table.number)))
            }
        }
    }
}
