//! "Can they get through?": several scenes in a row, with one party.

use axum::response::Response;
use maud::{Markup, html};

use super::{estimate, readiness::Readiness};
use crate::{
    Encounter, Report, Rules,
    app::{
        Error, Result,
        store::StoredEncounter,
        web::{
            pages::parts::{Notice, Page, check, select, sentence},
            request::{Call, follow_estimates},
            services::lineup::Lineup,
        },
        words::{self, percent},
    },
    simulate::{SHORTEST_REST, Series},
};

const RESTS: [&str; 5] = ["1 minute", "10 minutes", "1 hour", "4 hours", "8 hours"];

pub(super) fn page(call: &Call) -> Result<Response> {
    let scenes = scenes_with_foes(call)?;
    let chosen = chosen(call, &scenes);
    let rest = Some(call.query.get("rest")).filter(|rest| !rest.is_empty()).unwrap_or(RESTS[1]);
    let readiness = Readiness::of(call);
    let mut query = form_urlencoded::Serializer::new(String::new());
    let query = query.extend_pairs(chosen.iter().map(|it| ("scene", &it.id))).append_pair("rest", rest).finish();
    let content = html! {
        div.row.between {
            h1 { "Can they get through?" }
            a.button href=(call.link("/encounters")) { "Back to the scenes" }
        }
        p.soft {
            "The party fights the scenes that you tick, in this order, and carries its wounds, SP and supplies from "
            "each to the next. In between it stops any bleeding, heals and rests. Traps are left out."
        }
        div.split {
            form #scenes.card.stack.tight method="get" data-auto {
                input type="hidden" name="party" value=(readiness);
                @for scene in &scenes {
                    (check(super::list::name_of(scene), "scene", &scene.id, chosen.iter().any(|it| it.id == scene.id)))
                }
                @if scenes.len() < 2 { p.hint { "This takes two or more scenes that have foes in them." } }
                (select("Rest between them", "rest", RESTS.map(|rest| (rest, rest)), rest))
            }
            div.stack {
                @match series(call, &chosen, Readiness::AsItIs) {
                    Ok(series) => {
                        @if let Some(first) = series.encounters().first() {
                            (readiness.choice(first, &format!("/in-a-row?{query}&")))
                        }
                        @let stream = format!("/in-a-row/estimate?{query}&party={readiness}");
                        section #estimate.card.stack aria-label="Estimate" data-stream=(stream) data-dims {}
                    }
                    Err(fault) => p #unfinished.card.hint { (sentence(fault)) },
                }
            }
        }
    };
    Ok(Page::new("Scenes in a row", "/encounters", Notice::default()).render(call, content))
}

pub(super) fn stream(call: &Call) -> Result<Response> {
    let scenes = scenes_with_foes(call)?;
    let series = series(call, &chosen(call, &scenes), Readiness::of(call))?;
    follow_estimates(call, series, |rules, report, is_last| render(rules, report, is_last).into_string())
}

fn scenes_with_foes(call: &Call) -> Result<Vec<StoredEncounter>> {
    let has_foes = |lineup: Lineup| lineup.foes().is_some_and(|foes| !lineup.sides[foes].members.is_empty());
    let mut scenes = call.visit.stored_encounters()?;
    scenes.retain(|scene| !scene.deleted && Lineup::read(&scene.text).is_ok_and(has_foes));
    Ok(scenes)
}

fn chosen<'a>(call: &Call, scenes: &'a [StoredEncounter]) -> Vec<&'a StoredEncounter> {
    scenes.iter().filter(|scene| call.query.all("scene").any(|id| id == scene.id)).collect()
}

/// With the campaign's party, or with the first scene's heroes if it has none.
fn series(call: &Call, scenes: &[&StoredEncounter], readiness: Readiness) -> Result<Series> {
    let [first, later @ ..] = scenes else { return Err(too_few()) };
    if later.is_empty() {
        return Err(too_few());
    }
    let in_scene =
        |scene: &StoredEncounter, cause: &str| Error::Refused(format!("in {}, {cause}", super::list::name_of(scene)));
    let named = |scene: &StoredEncounter, read: std::result::Result<Encounter, crate::ReadError>| {
        let name = super::list::name_of(scene).into();
        read.map(|encounter| Encounter { name, ..encounter }).map_err(|fault| in_scene(scene, fault.cause()))
    };
    let mut lineup = Lineup::read(&first.text)?;
    call.visit.cast_party(&mut lineup)?;
    let first =
        readiness.apply(named(first, call.visit.read_encounter(&call.visit.without_the_missing(&lineup.text())))?);
    let later = later
        .iter()
        .map(|scene| named(scene, call.visit.read_scene(&call.visit.without_the_missing(&scene.text))))
        .collect::<Result<_>>()?;
    Series::new(first, later, call.query.optional("rest")?.unwrap_or(SHORTEST_REST)).map_err(Error::Refused)
}

fn too_few() -> Error {
    Error::Refused("tick two or more scenes".into())
}

fn render(rules: &Rules, report: &Report, is_last: bool) -> Markup {
    html! {
        (estimate::verdict(report, is_last))
        @for sentence in words::running_out(report) { p { (sentence) } }
        ol #stages.list {
            @for (name, scene) in report.scenes() {
                @let [hits, points, remedies, missiles] = words::arriving_with(scene);
                li {
                    div.row.between { h3 { (name) } b { (percent(report.mean(scene.won))) " get past it" } }
                    @if scene.reached > 0 {
                        small {
                            "They come in with " (hits) " hits, " (points) " SP, " (remedies) " remedies and "
                            (missiles) " missiles. It lasts " (format!("{:.1}", scene.mean(scene.rounds))) " rounds."
                        }
                    }
                }
            }
        }
        (estimate::heroes(report))
        (estimate::stand_ins(rules, report))
    }
}
