//! The log on the table's page: a card for each thing that was done, with the newest last.

use maud::{Markup, html};

use super::{fighter, view::View};
use crate::{
    Event,
    app::web::{
        pages::parts::{Icon, dice_of, icon, markdown},
        request::piece,
    },
    fight::EventKind,
    play::{Card, Prompt, Question, Secrecy},
};

/// How many cards a phone repeats under the prompt.
const CARDS_REPEATED: usize = 4;

/// A longer card, as for forty orcs who join, shows only its first few.
const MOST_LINES_UNFOLDED: usize = 14;
const LINES_OF_A_LONG_CARD: usize = 4;

/// How a card looks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    /// A declaration or an initiative, which is one short line.
    Slight,
    /// The start of a round, or of a scene.
    Heading,
    Talk,
    ByTheGm,
    Action,
}

impl Look {
    fn of(card: &Card) -> Self {
        let are_all = |kinds: &[EventKind]| card.events.iter().all(|event| kinds.contains(&event.kind));
        match card.events.first().map(|event| event.kind) {
            _ if card.is_override => Self::ByTheGm,
            _ if are_all(&[EventKind::Round, EventKind::Scene]) => Self::Heading,
            _ if are_all(&[EventKind::Declare, EventKind::Initiative]) => Self::Slight,
            Some(EventKind::Say | EventKind::Whisper) => Self::Talk,
            Some(EventKind::Override | EventKind::Handout | EventKind::Note) if card.by.is_none() => Self::ByTheGm,
            Some(EventKind::Override) => Self::ByTheGm,
            _ => Self::Action,
        }
    }

    fn class(self) -> &'static str {
        match self {
            Self::Slight => "slight",
            Self::Heading => "heading",
            Self::Talk => "talk",
            Self::ByTheGm => "by-gm",
            Self::Action => "action",
        }
    }
}

/// `cards` are newest first.
pub(super) fn whole(view: View<'_>, cards: &[Card]) -> Markup {
    let log = html! {
        div #entries.entries tabindex="0" role="log" aria-label="What has happened" {
            (list(view, "log", cards.iter().rev()))
        }
    };
    piece("entries", log)
}

/// A phone shows the log in another tab, so the roll that has earned him Boons is repeated above that question.
pub(super) fn roll_in_question(view: View<'_>, cards: &[Card]) -> Markup {
    repeated(view, "in-question", results(cards).take(usize::from(is_asked_about_a_roll(view))).collect())
}

fn is_asked_about_a_roll(view: View<'_>) -> bool {
    view.asked().is_some() && matches!(view.fight().waits_for(), Prompt::Ask(Question::Spend(_)))
}

/// The latest results, after the player's own last one. Several fighters may have acted in the instant since his.
pub(super) fn just_now(view: View<'_>, cards: &[Card]) -> Markup {
    if view.fight().round() == 0 || is_asked_about_a_roll(view) {
        return html! {};
    }
    let own = results(cards).find(|card| card.by.is_some() && card.by == view.hero() && !card.is_override);
    let others = results(cards).filter(|card| own.is_none_or(|own| own.place != card.place));
    repeated(view, "latest", others.take(CARDS_REPEATED - 1).chain(own).collect())
}

/// What has been done since the scene or the fight began, newest first.
fn results(cards: &[Card]) -> impl Iterator<Item = &Card> {
    let starts_afresh =
        |event: &Event| event.kind == EventKind::Scene || (event.kind == EventKind::Round && event.round == 0);
    let since = cards.iter().take_while(move |card| !card.events.iter().any(starts_afresh));
    since.filter(|card| matches!(Look::of(card), Look::Action | Look::ByTheGm))
}

fn repeated(view: View<'_>, id: &str, newest_first: Vec<&Card>) -> Markup {
    let latest = html! {
        @if !newest_first.is_empty() {
            div.latest id=(id) { (list(view, id, newest_first.into_iter().rev())) }
        }
    };
    piece(id, latest)
}

fn list<'a>(view: View<'_>, name: &str, cards: impl Iterator<Item = &'a Card>) -> Markup {
    html! {
        ol.log {
            @for card in cards {
                // Its place would tell a player how much he has not seen.
                @let id = view.seated.token(&(name, view.table().chapter(), card.place));
                @for (id, part) in with_round_apart(id, card) { (piece(&id, draw(view, &id, &part))) }
            }
        }
    }
}

/// The step that ends a round also starts the next, whose heading belongs on no card.
fn with_round_apart(id: String, card: &Card) -> Vec<(String, Card)> {
    let (mut own, id_of_heading) = (card.clone(), format!("{id}-round"));
    let has_several = own.events.len() > 1;
    let Some(round) = own.events.pop_if(|last| has_several && last.kind == EventKind::Round) else {
        return vec![(id, own)];
    };
    let heading = Card { events: vec![round], secrecy: Secrecy::Open, is_override: false, ..own.clone() };
    vec![(id, own), (id_of_heading, heading)]
}

fn draw(view: View<'_>, id: &str, card: &Card) -> Markup {
    let look = Look::of(card);
    let has_working = look != Look::Slight && card.events.iter().any(has_arithmetic);
    let is_long = card.events.len() > MOST_LINES_UNFOLDED;
    let (shown, folded) = card.events.split_at(if is_long { LINES_OF_A_LONG_CARD } else { card.events.len() });
    html! {
        li.entry.(look.class()).secret[card.secrecy == Secrecy::Wholly] id=(id) {
            @match (look, card.by) {
                (Look::Slight | Look::Heading, _) => {}
                (Look::ByTheGm, _) | (Look::Talk, None) => span.portrait.gm { (icon(Icon::Crown)) },
                (_, Some(who)) => (fighter::portrait(view, who)),
                (Look::Action, None) => {}
            }
            div.lines-of-entry {
                @match card.secrecy {
                    Secrecy::Open => {}
                    Secrecy::Partly => small.secrecy { (icon(Icon::Unseen)) "Partly secret" },
                    Secrecy::Wholly => small.secrecy { (icon(Icon::Unseen)) "Secret" },
                }
                @for event in shown { (line(view, event, look)) }
                @if !folded.is_empty() {
                    details.further-lines {
                        summary { (folded.len()) " more lines" }
                        @for event in folded { (line(view, event, look)) }
                    }
                }
                @if has_working { (arithmetic(view, card)) }
            }
        }
    }
}

fn line(view: View<'_>, event: &Event, look: Look) -> Markup {
    if event.kind == EventKind::Handout {
        return markdown(event.text());
    }
    let is_typed = matches!(event.kind, EventKind::Say | EventKind::Whisper);
    let is_plain = is_typed || matches!(look, Look::Slight | Look::Heading);
    html! {
        div.line.{ "of-" (event.kind()) } {
            p {
                @if is_plain { (event.text()) } @else { (view.terms().text(event.text())) }
                @if event.kind == EventKind::Declare { " " small { (event.working()) } }
            }
            (dice_of(event))
        }
    }
}

fn has_arithmetic(event: &Event) -> bool {
    event.working().contains(|letter: char| letter.is_ascii_digit())
}

fn arithmetic(view: View<'_>, card: &Card) -> Markup {
    html! {
        details.working {
            summary { "Arithmetic" }
            @for event in card.events.iter().filter(|event| has_arithmetic(event)) {
                p { small { (view.terms().text(event.working())) } }
            }
        }
    }
}
