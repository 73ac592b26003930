//! The log on the table's page.

use maud::{Markup, html};

use crate::{Event, app::web::pages::parts::Terms, fight::EventKind};

/// The results that are repeated above the prompt.
const LATEST_RESULTS: usize = 4;

/// On a narrow screen the log is far down, so this fight's last few results are also shown above the prompt.
pub(super) fn latest(terms: Terms<'_>, events: &[Event]) -> Markup {
    let this_fight =
        events.iter().rev().take_while(|event| !matches!(event.kind, EventKind::Initiative | EventKind::Scene));
    let results = this_fight.filter(|event| !matches!(event.kind, EventKind::Declare | EventKind::Round));
    let newest_first: Vec<&Event> = results.take(LATEST_RESULTS).collect();
    html! {
        @if !newest_first.is_empty() {
            ol #latest.card.log {
                @for event in newest_first.iter().rev() {
                    li class=(event.kind()) { span { (terms.text(event.text())) } }
                }
            }
        }
    }
}

/// The newest action first, with its consequences under it in order.
pub(super) fn whole(terms: Terms<'_>, events: &[Event]) -> Markup {
    html! {
        ol.log tabindex="0" aria-label="What has happened, newest first" {
            @for action in events.chunk_by(follows_from).rev() {
                @for (nth, event) in action.iter().enumerate() {
                    li.(event.kind()).starts[nth == 0] {
                        span { (terms.text(event.text())) }
                        @if !event.working().is_empty() { small { (terms.text(event.working())) } }
                    }
                }
            }
        }
    }
}

/// Whether a line is the consequence of the one before, and does not begin something new.
fn follows_from(one: &Event, next: &Event) -> bool {
    use EventKind::{
        Action, Attack, Cancel, Cast, Check, Declare, End, Fate, Goods, Initiative, Note, Override, Round, Scene, Time,
        Xp,
    };
    match (one.kind, next.kind) {
        (Round | Declare | Initiative, _) | (_, Round) => false,
        (_, Scene | Goods | Xp) => false,
        (_, Note) if next.actor.is_none() => false,
        (Fate | Cancel, _) | (Cast, Attack) => true,
        (_, Attack | Cast | Declare | Initiative | Action | Check | Cancel | Override | Time | End | Fate) => false,
        _ => true,
    }
}
