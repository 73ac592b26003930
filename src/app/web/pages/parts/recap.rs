//! One evening of the journal, as it is read.

use maud::{Markup, html};

use super::markdown;
use crate::app::web::services::journal::Recap;

/// As in "Evening 3, 12 March 2027".
pub fn recap_title(recap: &Recap) -> String {
    let date = recap.date.parse::<jiff::civil::Date>().map(|date| date.strftime("%-d %B %Y").to_string());
    format!("Evening {}, {}", recap.number, date.as_deref().unwrap_or(&recap.date))
}

/// The GM's own words, and at most so many of the last events that they leave out.
pub fn recap(recap: &Recap, most_events: usize) -> Markup {
    let untold: Vec<_> = recap.events.iter().filter(|event| !event.is_retold || event.public.is_none()).collect();
    let left_out = untold.len().saturating_sub(most_events);
    html! {
        @if !recap.written.is_empty() { (markdown(&recap.written)) }
        ul.recap {
            @if left_out > 0 { li.soft { "…" } }
            @for event in &untold[left_out..] {
                li class=(event.kind) {
                    (event.text())
                    @if event.public.is_none() { " " span.tag { "secret" } }
                }
            }
        }
    }
}
