//! The small things that show a fighter, wherever he is on the page.

use maud::{Markup, html};

use super::view::View;
use crate::{
    app::web::{
        pages::parts::{Icon, Portrait, icon},
        services::pictures::Sitter,
    },
    fight::Who,
    play::{Figures, Mark, MarkKind, Row, is_near_falling},
    rules::Condition,
    text::Id,
};

/// Whom an uploaded portrait of him would be of. A copy of a character, with no sheet, can have none.
pub(super) fn sitter(view: View<'_>, who: Who) -> Option<Sitter> {
    let stored = view.seated.link_of(who).map(|id| Sitter::Stored(id.into()));
    stored.or_else(|| view.fight().roster.profile(who).creature.clone().map(Sitter::Creature))
}

pub(super) fn portrait(view: View<'_>, who: Who) -> Markup {
    likeness(view, who).render()
}

pub(super) fn likeness(view: View<'_>, who: Who) -> Portrait<'_> {
    let profile = view.fight().roster.profile(who);
    let of_kind = profile.creature.clone().map(Sitter::Creature);
    let picture = sitter(view, who).iter().chain(&of_kind).find_map(|sitter| view.screen.portraits.of(sitter));
    let true_kind = profile.creature.clone().or_else(|| view.table().character(who)?.class()).unwrap_or_default();
    // An emblem would tell the players that the "Old woman" is a vampire.
    let is_withheld = view.fight().control(who).withheld;
    let kind = if is_withheld { Id::new(view.fight().roster.name(who)) } else { true_kind };
    Portrait { name: &profile.name, kind, is_creature: of_kind.is_some() && !is_withheld, picture }
}

pub(super) fn hits(row: &Row) -> Markup {
    html! {
        @if let Some(figures) = &row.figures { span.hits { b { (figures.hits) } small { " / " (figures.full_hits) } } }
    }
}

/// The bar of his hits. `effects.js` shows on it each change of `data-hits`.
pub(super) fn gauge(row: &Row) -> Markup {
    let Some(Figures { hits, full_hits, .. }) = row.figures else { return html! {} };
    let percent = (i64::from(hits) * 100 / i64::from(full_hits.max(1))).clamp(0, 100);
    html! {
        span.gauge.low[is_near_falling(hits, full_hits)] data-of=(row.handle) data-hits=(hits) {
            svg role="img" aria-label={ (hits) " of " (full_hits) " hits" } {
                rect.lost width={ (percent) "%" } height="100%" {}
                rect.left width={ (percent) "%" } height="100%" {}
            }
        }
    }
}

/// His conditions with their time left, and whom he holds.
pub(super) fn marks(view: View<'_>, row: &Row) -> Markup {
    let fight = view.fight();
    let held = fight.scene().state[row.who].holds.filter(|&held| fight.is_seen(held, view.viewer));
    html! {
        @if !row.conditions.is_empty() || held.is_some() {
            ul.marks {
                @for it in &row.conditions { (mark(view, it)) }
                @if let Some(held) = held { li.chip.good { (icon(Icon::Fist)) "holds " (fight.roster.name(held)) } }
            }
        }
    }
}

fn mark(view: View<'_>, mark: &Mark) -> Markup {
    let is_good = matches!(
        mark.kind,
        MarkKind::Bonus | MarkKind::Condition(Condition::HalfCover | Condition::FullCover | Condition::Invisible)
    );
    html! {
        li.chip.good[is_good].bad[!is_good].secret[mark.is_secret] {
            (icon(icon_of(mark.kind)))
            span {
                @if mark.kind == MarkKind::Down { (view.terms().term("hits", &mark.words)) }
                @else { (view.terms().text(&mark.words)) }
                @if let Some(time_left) = &mark.time_left { " " small { (time_left) } }
                @if mark.is_secret { " " small { "in secret" } }
            }
        }
    }
}

pub(super) fn icon_of(kind: MarkKind) -> Icon {
    use Condition as C;
    match kind {
        MarkKind::Dead => Icon::Skull,
        MarkKind::Down => Icon::HeartCrack,
        MarkKind::Bonus => Icon::Up,
        MarkKind::Penalty => Icon::Down,
        MarkKind::Bleeding => Icon::Drop,
        MarkKind::Wound => Icon::Bandage,
        MarkKind::Dropped | MarkKind::Condition(C::Disarmed | C::Fumbling) => Icon::Hand,
        MarkKind::Condition(C::Prone) => Icon::Fall,
        MarkKind::Condition(C::Stunned) => Icon::Zap,
        MarkKind::Condition(C::Dazed) => Icon::Orbit,
        MarkKind::Condition(C::Unconscious | C::Asleep | C::Lycanthropy) => Icon::Moon,
        MarkKind::Condition(C::Grappled | C::Held) => Icon::Fist,
        MarkKind::Condition(C::Pinned) => Icon::Lock,
        MarkKind::Condition(C::Choked) => Icon::Wind,
        MarkKind::Condition(C::Afraid) => Icon::Ghost,
        MarkKind::Condition(C::Surrendered) => Icon::Flag,
        MarkKind::Condition(C::Entangled) => Icon::Link,
        MarkKind::Condition(C::Paralysed) => Icon::Snow,
        MarkKind::Condition(C::Blind | C::Invisible | C::Unaware) => Icon::Unseen,
        MarkKind::Condition(C::Enthralled) => Icon::Heart,
        MarkKind::Condition(C::Poisoned) => Icon::Flask,
        MarkKind::Condition(C::Diseased) => Icon::Plague,
        MarkKind::Condition(C::Surprised) => Icon::Alarm,
        MarkKind::Condition(C::Behind | C::Fleeing) => Icon::Footprints,
        MarkKind::Condition(C::HalfCover) => Icon::Shield,
        MarkKind::Condition(C::FullCover) => Icon::Wall,
        MarkKind::Condition(C::Added(_)) => Icon::Alarm,
    }
}
