//! The workshop's view of a simulation.

use maud::{Markup, html};

use crate::{
    Report,
    app::{
        store::Encounters,
        web::{
            call::{Answer, Call},
            stream::follow_estimates,
        },
        words::{bands, percent, seen, thousands},
    },
};

pub(super) fn stream(call: &Call) -> Answer {
    let stored = call.app.store.read(|db| Encounters(db).get(&call.id))?;
    follow_estimates(call, call.encounter(&stored.text)?, |report, is_last| render(report, is_last).into_string())
}

fn chart(title: &str, rows: &[(String, f64)]) -> Markup {
    let (most, width) =
        (rows.iter().map(|(_, chance)| *chance).fold(f64::MIN_POSITIVE, f64::max), 420.0 / rows.len().max(6) as f64);
    let words =
        rows.iter().map(|(label, chance)| format!("{label}: {}", percent(*chance))).collect::<Vec<_>>().join(", ");
    html! { div { h3 { (title) } svg.chart viewBox="0 0 420 128" role="img" aria-label={ (title) ". " (words) } {
        @for (place, (label, chance)) in (0..).zip(rows) {
            @let (left, height) = (f64::from(place) * width, (chance / most * 92.0).round());
            rect x=(left + 2.0) y=(110.0 - height) width=(width - 4.0) height=(height) rx="2" {}
            text x=(left + width / 2.0) y=(105.0 - height) { @if *chance >= 0.005 { (format!("{:.0}%", chance * 100.0)) } }
            text x=(left + width / 2.0) y="124" { (label) }
        }
    } } }
}

fn render(report: &Report, is_last: bool) -> Markup {
    let counts = &report.counts;
    let rounds: Vec<f64> = counts.rounds.iter().map(|&fights| report.mean(fights)).collect();
    let losses = (0..).zip(counts.losses[0]).map(|(tenth, fights): (u8, _)| {
        (if tenth == 10 { "all".into() } else { format!("{}+", tenth * 10) }, report.mean(fights))
    });
    let risk = |count: u64| html! { span title=(seen(report, count)) { @if count == 0 { "none seen" } @else { (percent(report.mean(count))) } } };
    html! {
        div {
            p { span #verdict.verdict { (percent(report.mean(counts.wins[0]))) } " " b { (report.sides[0]) " wins" } }
            small #fights data-fights=(report.fights()) { (thousands(report.fights())) " fights" @if !is_last { ", and sharpening" } ". " }
            small {
                @for (side, &wins) in report.sides.iter().zip(&counts.wins) { (side) ": " (seen(report, wins)) ". " }
                "Draws: " (seen(report, report.draws())) ". Brackets hold the 95% interval."
            }
        }
        table {
            thead { tr { th { "Hero" } th { "Drops" } th { "Dies" } th { "Deals" } th { "SP" } } }
            tbody { @for ((name, _), it) in report.fighters.iter().zip(&counts.fighters).filter(|((_, side), _)| *side == 0) { tr {
                th scope="row" { (name) } td { (risk(it.dropped)) } td { (risk(it.died)) }
                td { (format!("{:.0}", report.mean(it.damage))) } td { (format!("{:.1}", report.mean(it.spell_points))) }
            } } }
        }
        (chart(&format!("Rounds: {:.1} on average", report.mean_rounds()), &bands(&rounds, 10)))
        (chart(&format!("Damage to {}, as a percentage of its hits", report.sides[0]), &losses.collect::<Vec<_>>()))
        details { summary { small { "This rests on " (report.stand_ins.len()) " stand-ins" } } small { (report.stand_ins.join(", ")) } }
    }
}
