//! Whether the Moves, spells and Talents of the pack that is being typed have fair prices.

use axum::response::Response;
use maud::{Markup, html};

use super::packs::{address_of, read_pack};
use crate::{
    Appraisal, Rules, Verdict,
    advice::{Market, priced_entries},
    app::{
        Error, Result,
        packs::Shelved,
        web::{
            pages::parts::mark,
            request::{Call, Listener, argument, follow_work},
            services::{Errand, advice::TIME_TO_PRICE},
        },
        words,
    },
    rules::Kind,
    text::Id,
};

/// A whole book would keep the players waiting for their advice.
const MOST_PRICED: usize = 8;

/// Those that are being typed come first: the ones that differ from the saved rules.
fn entries_of(call: &Call, pack: &Shelved, rules: &Rules) -> Vec<(Kind, Id)> {
    let file = pack.file_name();
    let is_of_the_pack = |(kind, id): &(Kind, Id)| rules.users_files_behind(*kind, id).contains(&file.as_str());
    let mut entries: Vec<_> = priced_entries(rules).filter(is_of_the_pack).collect();
    entries.sort_by_cached_key(|(kind, id)| rules.entry_is_as_in(call.rules(), *kind, id));
    entries
}

/// The stream fills it in. `draft` tells this text of the pack from others.
pub(super) fn card(call: &Call, pack: &Shelved, draft: i64, rules: Rules) -> Markup {
    if entries_of(call, pack, &rules).is_empty() {
        return Markup::default();
    }
    call.visit.app.keep_draft(draft, rules);
    let stream = format!("{}/prices?draft={draft}", address_of(pack));
    html! { section #prices.card aria-label="Fair prices" data-stream=(stream) data-dims {} }
}

pub(super) fn stream(call: &Call) -> Result<Response> {
    follow_work(call, |call: &Call, listener: &Listener| {
        let rules = call.visit.app.draft(argument(call.query.get("draft"))?).ok_or(Error::Missing("draft"))?;
        let entries = entries_of(call, &read_pack(call)?, &rules);
        let own_listener = listener.clone();
        let request = call.visit.request_advice(Errand::Page, move || own_listener.is_there()).under(&rules);
        let mut appraisals = Vec::new();
        listener.show(render(&appraisals, entries.len(), false).into_string())?;
        // Each has a turn of its own, so that nobody waits for them all.
        for (kind, id) in entries.iter().take(MOST_PRICED) {
            let appraisal = request.take_turn(TIME_TO_PRICE, |adviser| Market::new(&adviser).appraise(*kind, id))?;
            appraisals.extend(appraisal);
            listener.show(render(&appraisals, entries.len(), false).into_string())?;
        }
        listener.show(render(&appraisals, entries.len(), true).into_string())
    })
}

fn render(appraisals: &[Appraisal], entries: usize, is_last: bool) -> Markup {
    html! {
        div.stack.tight {
            h2 { "Are the prices fair?" }
            ul.list {
                @for it in appraisals {
                    li id={ "price-" (it.kind) "-" (it.id) } {
                        b { (it.name) } ", " (it.cost) " CP: "
                        b.bad[it.verdict != Verdict::Fair] { (words::verdict(it)) }
                        ". A fair price is " (words::fair_price(it)) (mark(it.stand_in)) "."
                        div { small { (words::grounds(it)) } }
                    }
                }
            }
            @if !is_last {
                p.soft role="status" { "Trying them in fights…" }
            } @else if appraisals.len() < entries {
                small { (entries - appraisals.len()) " more were not tried. Those that you change are tried first." }
            }
        }
    }
}
