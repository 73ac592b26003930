//! The workshop's view of a simulation.

use axum::response::Response;
use maud::{Markup, html};

use super::readiness::Readiness;
use crate::{
    Report, Rules,
    app::{
        Result,
        store::StoredEncounter,
        web::{
            pages::parts::{editor_of, sentence},
            request::{Call, follow_estimates},
            services::lineup::Lineup,
        },
        words::{bands, percent, seen, thousands},
    },
    editor::{Topic, figure_in_words},
};

// A chart is drawn in these units, and the page scales it.
const CHART_WIDTH: f64 = 420.0;
const CHART_HEIGHT: f64 = 128.0;
const BASELINE: f64 = 110.0;
const TALLEST_BAR: f64 = 92.0;
/// A chart with fewer bars is laid out as if it had so many.
const FEWEST_BARS: usize = 6;

/// The stream fills it in. If there is no fight to simulate, it says why.
pub(super) fn card(call: &Call, stored: &StoredEncounter, lineup: &Lineup) -> Markup {
    let has_foes = lineup.foes().is_some_and(|foes| !lineup.sides[foes].members.is_empty());
    let text = call.visit.without_the_missing(&stored.text);
    let is_peaceful = !has_foes && call.visit.read_scene(&text).is_ok();
    html! {
        @if is_peaceful {
            p #unfinished.card.hint { "There is nobody to fight here. Add foes to see how a fight would go." }
        } @else if let Err(fault) = call.visit.read_encounter(&text) {
            p #unfinished.card.hint { (sentence(fault.cause().to_owned())) }
        } @else {
            @let readiness = Readiness::of(call);
            @let stream = format!("/encounters/{}/estimate?revision={}&party={readiness}", call.id, stored.revision);
            section #estimate.card.stack aria-label="Estimate" data-stream=(stream) data-dims {}
        }
    }
}

pub(super) fn stream(call: &Call) -> Result<Response> {
    let stored = call.visit.stored_encounter(&call.id)?;
    let encounter = Readiness::of(call).apply(call.visit.encounter(&call.visit.without_the_missing(&stored.text))?);
    follow_estimates(call, encounter.into(), |rules, report, is_last| render(rules, report, is_last).into_string())
}

fn render(rules: &Rules, report: &Report, is_last: bool) -> Markup {
    let rounds: Vec<f64> = report.counts.rounds.iter().map(|&fights| report.mean(fights)).collect();
    let rounds_title = format!("Rounds: {:.1} on average", report.mean_rounds());
    let losses_title = format!("Damage to {}, as a percentage of its hits", report.cast.sides[report.cast.party]);
    html! {
        (verdict(report, is_last))
        (heroes(report))
        (chart(&rounds_title, &bands(&rounds, 10)))
        (chart(&losses_title, &losses(report)))
        (giving_up(report))
        (stand_ins(rules, report))
    }
}

pub(super) fn stand_ins(rules: &Rules, report: &Report) -> Markup {
    // What is not an entry's is a figure of someone's sheet, which has its words already.
    let in_words = |path: &String| match Topic::of_path(path) {
        Some(topic) => html! {
            a href=(editor_of(&topic)) data-corrects-figure data-at=(path) {
                (figure_in_words(rules, path).unwrap_or_else(|| topic.name(rules)))
            }
        },
        None => html! { (path.trim_start_matches("figures.")) },
    };
    html! {
        details {
            summary { small { "This rests on " (report.stand_ins.len()) " stand-ins" } }
            ul { @for path in &report.stand_ins { li { small { (in_words(path)) } } } }
        }
    }
}

fn giving_up(report: &Report) -> Markup {
    let fled = report.mean(report.counts.fighters.iter().map(|it| it.fled).sum());
    let surrendered = report.mean(report.counts.fighters.iter().map(|it| it.surrendered).sum());
    html! {
        @if fled + surrendered > 0.0 {
            small #giving-up { (format!("On average {fled:.1} flee and {surrendered:.1} surrender.")) }
        }
    }
}

pub(super) fn verdict(report: &Report, is_last: bool) -> Markup {
    let wins = &report.counts.wins;
    html! {
        div {
            p {
                span #verdict.verdict { (percent(report.mean(report.party_wins()))) }
                " "
                b {
                    (report.cast.sides[report.cast.party]) " wins"
                    @if report.scenes().next().is_some() { " them all" }
                }
            }
            p #deaths { "A hero dies: " b { (risk(report, report.counts.deaths)) } }
            small #fights data-fights=(report.fights()) {
                (thousands(report.fights())) @if report.scenes().next().is_some() { " runs" } @else { " fights" }
                @if !is_last { ", and sharpening" }
                ". "
            }
            small {
                @for (side, &wins) in report.cast.sides.iter().zip(wins) {
                    (side) ": " (seen(report, wins)) ". "
                }
                "Draws: " (seen(report, report.draws())) ". Brackets hold the 95% interval."
            }
            @if report.mean(report.draws()) > 0.5 {
                p.bad { "Most fights have no winner. The sides may be unable to reach or to hurt each other." }
            }
        }
    }
}

pub(super) fn heroes(report: &Report) -> Markup {
    let fighters = report.cast.fighters.iter().zip(&report.counts.fighters);
    let heroes = fighters.filter(|(role, _)| role.side == report.cast.party);
    html! {
        table {
            thead {
                tr {
                    @for heading in ["Hero", "Drops", "Dies", "Deals", "SP"] {
                        th { (heading) }
                    }
                }
            }
            tbody {
                @for (role, counts) in heroes {
                    tr {
                        th scope="row" { (role.name) }
                        td { (risk(report, counts.dropped)) }
                        td { (risk(report, counts.died)) }
                        td { (format!("{:.0}", report.mean(counts.damage))) }
                        td { (format!("{:.1}", report.mean(counts.spell_points))) }
                    }
                }
            }
        }
    }
}

fn risk(report: &Report, fights: u64) -> Markup {
    let chance = if fights == 0 { "none seen".into() } else { percent(report.mean(fights)) };
    html! { span title=(seen(report, fights)) { (chance) } }
}

/// How often the party loses each tenth of its hits.
fn losses(report: &Report) -> Vec<(String, f64)> {
    let label = |tenths: usize| if tenths == 10 { "all".into() } else { format!("{}+", tenths * 10) };
    let by_tenth = report.counts.losses[report.cast.party].iter().enumerate();
    by_tenth.map(|(tenths, &fights)| (label(tenths), report.mean(fights))).collect()
}

fn chart(title: &str, bars: &[(String, f64)]) -> Markup {
    let likeliest = bars.iter().map(|(_, chance)| *chance).fold(f64::MIN_POSITIVE, f64::max);
    let width = CHART_WIDTH / bars.len().max(FEWEST_BARS) as f64;
    let in_words: Vec<String> = bars.iter().map(|(label, chance)| format!("{label}: {}", percent(*chance))).collect();
    let view_box = format!("0 0 {CHART_WIDTH} {CHART_HEIGHT}");
    html! {
        div {
            h3 { (title) }
            svg.chart viewBox=(view_box) role="img" aria-label={ (title) ". " (in_words.join(", ")) } {
                @for (place, (label, chance)) in (0..).zip(bars) {
                    @let left = f64::from(place) * width;
                    @let middle = left + width / 2.0;
                    @let height = (chance / likeliest * TALLEST_BAR).round();
                    @let top = BASELINE - height;
                    rect x=(left + 2.0) y=(top) width=(width - 4.0) height=(height) rx="2" {}
                    text x=(middle) y=(top - 5.0) {
                        @if *chance >= 0.005 { (format!("{:.0}%", chance * 100.0)) }
                    }
                    text x=(middle) y=(CHART_HEIGHT - 4.0) { (label) }
                }
            }
        }
    }
}
