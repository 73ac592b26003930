//! Whether the Moves, spells and Talents that are being typed have fair prices.

use std::collections::HashSet;

use axum::response::Response;
use maud::{Markup, html};

use crate::{
    Appraisal, Rules, Verdict,
    advice::{Market, priced_entries},
    app::{
        Error, Result,
        web::{
            pages::parts::mark,
            request::{Call, Listener, argument, follow_work},
            services::{Errand, advice::TIME_TO_PRICE, editing::Draft},
        },
        words,
    },
    rules::Kind,
    text::Id,
};

/// A whole book would keep the players waiting for their advice.
const MOST_PRICED: usize = 8;

/// The stream fills it in, for those of the `entries` that are bought. `draft` tells these rules from others.
pub(super) fn card(call: &Call, draft: i64, rules: &Rules, entries: impl IntoIterator<Item = (Kind, Id)>) -> Markup {
    let priced: HashSet<(Kind, Id)> = priced_entries(rules).collect();
    let to_price: Vec<_> = entries.into_iter().filter(|entry| priced.contains(entry)).collect();
    if to_price.is_empty() {
        return Markup::default();
    }
    call.visit.app.keep_draft(draft, Draft { rules: rules.clone(), to_price });
    let stream = call.link(&format!("/prices?draft={draft}"));
    html! { section #prices.card aria-label="Fair prices" data-stream=(stream) data-dims data-plain-marks {} }
}

pub(super) fn stream(call: &Call) -> Result<Response> {
    follow_work(call, |call: &Call, listener: &Listener| {
        let draft = call.visit.app.draft(argument(call.query.get("draft"))?);
        let Draft { rules, to_price: entries } = draft.ok_or(Error::Missing("draft"))?;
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
            h2 { @if entries == 1 { "Is the price fair?" } @else { "Are the prices fair?" } }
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
