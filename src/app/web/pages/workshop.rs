//! The encounter workshop.

use std::time::{Duration, Instant};

use maud::{Markup, html};

use super::frame::{
    Notice, Page, bin, button, check, instant, line, number, primary, quiet, select, sentence, unknown_order, upload,
};
use crate::{
    Encounter, Simulation,
    app::{
        Error, Result, samples,
        store::{Encounters, StoredEncounter},
        web::{
            call::{Answer, Call, download, go, read},
            encounters::{Draft, DraftMember, DraftSide},
        },
        words::{about, percent},
    },
    fight::Order,
    simulate::{Balance, Vary},
    text::Id,
};

const LONGEST_SEARCH: Duration = Duration::from_secs(30);

fn create(call: &Call, text: String) -> Answer {
    let name = Draft::read(&text)?.name;
    go(&format!("/encounters/{}", call.app.store.write(move |db| Encounters(db).create(&name, &text))?))
}

pub(super) fn list(call: &Call) -> Answer {
    match call.form.order() {
        _ if !call.is_post => {}
        ["new", ..] => return create(call, Draft::blank().text()),
        ["sample", file, ..] => {
            return create(
                call,
                samples::ENCOUNTERS.iter().find(|it| it.0 == file).ok_or(Error::Missing("encounter"))?.1.into(),
            );
        }
        ["import", ..] => {
            return call.encounter(call.form.get("text")).and_then(|_| create(call, call.form.get("text").into()));
        }
        [verb @ ("delete" | "undelete"), id, ..] => {
            let (id, deleted) = (id.to_owned(), verb == "delete");
            call.app
                .store
                .write(move |db| Encounters(db).save(&StoredEncounter { deleted, ..Encounters(db).get(&id)? }))?;
        }
        _ => return unknown_order(),
    }
    let (deleted, kept): (Vec<_>, Vec<_>) =
        call.app.store.read(|db| Encounters(db).list(None))?.into_iter().partition(|it| it.deleted);
    Page::new("Encounters", "/encounters", Notice::default()).with(call, html! {
        div.row.between { h1 { "Encounters" } div.row { form method="post" { (primary("new", "New encounter")) } (upload("import", "Import a file")) } }
        p.soft { "Pick the sides, and see how the fight goes over thousands of plays before you run it once." }
        form.stack method="post" {
            ul.cards { @for it in &kept { li.card.row.between {
                h3 { a href={ "/encounters/" (it.id) } { @if it.name.is_empty() { "Unnamed" } (it.name) } }
                (quiet(format!("delete|{}", it.id), "Delete", format!("Delete {}", it.name)))
            } } }
            h2 { "Start from a sample" }
            div.row { @for (file, text) in samples::ENCOUNTERS { (button(format!("sample|{file}"), &Draft::read(text)?.name)) } }
        }
        (bin(deleted.iter().map(|it| (&it.id, &it.name))))
    })
}

fn stored(call: &Call) -> Result<StoredEncounter> {
    call.app.store.read(|db| Encounters(db).get(&call.id))
}

/// Stored characters are named as their own exports are, so that the files work together in one folder.
pub(super) fn export(call: &Call) -> Answer {
    let StoredEncounter { name, mut text, .. } = stored(call)?;
    for it in call.characters()? {
        text =
            text.replace(&format!("{}.toml", it.id), &format!("{}.toml", crate::app::web::call::file_stem(&it.name)));
    }
    download(&name, "toml", text)
}

fn change(call: &Call, change: impl FnOnce(&mut Draft) -> Result<Notice>) -> Result<Notice> {
    let old = stored(call)?;
    let mut draft = Draft::read(&old.text)?;
    let (notice, revision) = (change(&mut draft)?, read(call.form.get("revision"))?);
    let new = StoredEncounter { revision, name: draft.name.clone(), text: draft.text(), ..old };
    call.app.store.write(move |db| Encounters(db).save(&new)).and(Ok(notice))
}

fn edit(call: &Call, draft: &mut Draft) -> Result<Notice> {
    let (form, [verb, side, member, _]) = (&call.form, call.form.order());
    match verb {
        "rename" => draft.name = form.get("name").trim().into(),
        "add-side" => draft.sides.push(DraftSide {
            name: format!("Side {}", draft.sides.len() + 1),
            at: draft.sides.first().and_then(|it| it.at).map(|[x, y]| [x, y + 60.0]),
            ..DraftSide::default()
        }),
        "apart" => {
            let feet = form.has("feet").then(|| read::<u16>(form.get("feet"))).transpose()?;
            for (index, side) in (0..).zip(&mut draft.sides) {
                side.at =
                    feet.map(|feet| [f64::from(feet) * f64::from(index % 2), f64::from(feet) * f64::from(index / 2)]);
                side.members.iter_mut().for_each(|member| member.at = None);
            }
        }
        _ => {
            let index =
                Some(read::<usize>(side)?).filter(|&index| index < draft.sides.len()).ok_or(Error::Missing("side"))?;
            let side = &mut draft.sides[index];
            let place = || {
                member.parse().ok().filter(|&place: &usize| place < side.members.len()).ok_or(Error::Missing("member"))
            };
            match verb {
                "side" => {
                    (side.name, side.order, side.surprised) = (
                        form.get("name").trim().into(),
                        Some(read::<Order>(form.get("order"))?.to_string()),
                        form.has("surprised"),
                    )
                }
                "drop-side" => drop(draft.sides.remove(index)),
                "add" => {
                    let who = call.combatant(form.get("who")).and(Ok(form.get("who")))?;
                    match side.members.iter_mut().find(|it| it.who == who && !Encounter::names_file(who)) {
                        Some(alike) => alike.count = Some(alike.count.unwrap_or(1).saturating_add(1)),
                        None => side.members.push(DraftMember {
                            who: who.into(),
                            at: side.members.iter().rev().find_map(|it| it.at).map(|[x, y]| [x - 5.0, y]),
                            ..DraftMember::default()
                        }),
                    }
                }
                "member" => {
                    let (place, level) = (place()?, form.has("level").then(|| read(form.get("level"))).transpose()?);
                    (side.members[place].count, side.members[place].level) = (Some(read(form.get("count"))?), level);
                }
                "drop" => drop(side.members.remove(place()?)),
                _ => return unknown_order(),
            }
        }
    }
    Ok(Notice::default())
}

pub(super) fn page(call: &Call) -> Answer {
    if call.form.get("do") == "run" {
        let (text, mut first) = (stored(call)?.text, Vec::new());
        for side in Draft::read(&text)?.sides.iter().skip(1) {
            first.extend(call.form.all("first").map(|verb| format!("{verb} {}", Id::new(&side.name))));
        }
        return go(&format!("/tables/{}", call.open_table(Some(&text), &first)?));
    }
    show(call, if call.is_post { change(call, |draft| edit(call, draft)).into() } else { Notice::default() })
}

/// "Make it this hard"
pub(super) fn balance(call: &Call) -> Answer {
    let (form, start) = (&call.form, Instant::now());
    let fit = |draft: &mut Draft| {
        let (creature, vary, chance) = (
            form.get("creature"),
            read::<Vary>(form.get("vary"))?,
            f64::from(read::<u8>(form.get("chance"))?.clamp(1, 99)) / 100.0,
        );
        let is_it =
            |it: &DraftMember| call.rules.book().creatures.named(&it.who).is_some_and(|found| *found.id == *creature);
        let foes = draft.sides.get_mut(1).ok_or(Error::Refused("add a second side first".into()))?;
        let old = foes.members.iter().find(|it| is_it(it)).cloned().unwrap_or_default();
        let count = foes
            .members
            .iter()
            .filter(|it| is_it(it))
            .fold(0_u16, |sum, it| sum.saturating_add(it.count.unwrap_or(1)))
            .clamp(1, 100);
        foes.members.retain(|it| !is_it(it));
        foes.members.push(DraftMember { who: creature.into(), count: None, ..old.clone() });
        let encounter = call.encounter(&draft.text())?;
        let search = Balance {
            encounter: &encounter,
            creature,
            vary,
            count,
            level: old.level,
            chance,
            simulation: Simulation::new(2_000),
        };
        let balanced =
            search.search(&|| call.is_awaited() && start.elapsed() < LONGEST_SEARCH).map_err(Error::Refused)?;
        let found = balanced.found.ok_or_else(|| {
            let nearest =
                balanced.trials.iter().min_by(|a, b| (a.chance - chance).abs().total_cmp(&(b.chance - chance).abs()));
            let nearest = nearest.map_or(String::new(), |it| {
                format!("; the nearest is {} at level {}, with {}", it.count, it.level, percent(it.chance))
            });
            Error::Refused(format!("no {vary} of {} gives about {}{nearest}", balanced.creature, percent(chance)))
        })?;
        if let Some(member) = draft.sides[1].members.last_mut() {
            (member.count, member.level) =
                (Some(found.count), if vary == Vary::Level { found.level.try_into().ok() } else { old.level });
        }
        Ok(Notice::text(format!(
            "{} × {} at level {} gives about {}.",
            found.count,
            balanced.creature,
            found.level,
            percent(found.chance)
        )))
    };
    if call.is_post { show(call, change(call, fit).into()) } else { go(&format!("/encounters/{}", call.id)) }
}

pub(super) fn creatures(call: &Call) -> Vec<(String, String)> {
    let mut all: Vec<_> = call.rules.book().creatures.iter().collect();
    all.sort_by_key(|it| (it.level, &it.name));
    all.into_iter().map(|it| (it.id.to_string(), format!("{} (level {})", it.name, it.level))).collect()
}

fn side(call: &Call, index: usize, side: &DraftSide, anyone: &[(&str, Vec<(String, String)>)]) -> Markup {
    let orders = Order::ALL.iter().map(|it| (it, Id::title(it.id())));
    let first = anyone
        .iter()
        .filter(|(group, _)| (*group == "Creatures") == (index > 0))
        .find_map(|(_, options)| options.first());
    html! { section.card.stack.tight id={ "side-" (index) } {
        (instant(format!("side|{index}"), html! { (line("Side", "name", &side.name)) (select("Order", "order", orders, side.order.as_deref().unwrap_or_default())) (check("Surprised", "surprised", 1, side.surprised)) }))
        ul.list { @for (place, it) in side.members.iter().enumerate() {
            @let found = call.combatant(&it.who).ok();
            @let name = it.name.as_deref().or(found.as_ref().map(crate::Combatant::name)).unwrap_or(&it.who);
            li.row.fields id={ "member-" (index) "-" (place) "-" (Id::new(&it.who)) } {
                div.grow { b { (name) } @if let Some(profile) = found.as_ref().map(|it| &it.profile).filter(|_| it.level.is_none()) { br; small { (profile.hits) " hits, DEF " (profile.protection.def.total()) ", AR " (profile.protection.ar.total()) } } }
                (instant(format!("member|{index}|{place}"), html! {
                    (number("How many", "count", it.count.unwrap_or(1)))
                    label { "Level" input type="number" min="1" name="level" value=[it.level] placeholder=[found.as_ref().map(|it| it.profile.level)]; }
                }))
                form method="post" { (quiet(format!("drop|{index}|{place}"), "✕", format!("Take {name} out"))) }
            }
        } }
        form.row.fields method="post" data-keep {
            label.grow { "Add to " (side.name) select name="who" { @for (group, options) in anyone { optgroup label=(group) {
                @for it in options { option value=(it.0) selected[Some(it) == first] { (it.1) } }
            } } } }
            (button(format!("add|{index}"), "Add"))
            @if index > 1 { (button(format!("drop-side|{index}"), "Remove the side")) }
        }
    } }
}

fn show(call: &Call, notice: Notice) -> Answer {
    let stored = stored(call)?;
    let (draft, whole) = (Draft::read(&stored.text)?, call.encounter(&stored.text));
    let own = call
        .characters()?
        .into_iter()
        .filter(|it| !it.deleted)
        .map(|it| (format!("{}.toml", it.id), format!("{} ({})", it.name, it.about)));
    let ready = samples::CHARACTERS
        .iter()
        .filter_map(|(file, text)| Some((file, text.parse::<crate::Character>().ok()?.sheet(&call.rules))));
    let ready = ready.map(|(file, sheet)| ((*file).to_owned(), format!("{} ({})", sheet.name, about(&sheet))));
    let anyone = [("Your characters", own.collect()), ("Ready-made", ready.collect()), ("Creatures", creatures(call))];
    let start = |side: &DraftSide| side.at.or(side.members.first().and_then(|it| it.at)).map(crate::fight::Point::from);
    let apart = draft
        .sides
        .first()
        .and_then(start)
        .zip(draft.sides.get(1).and_then(start))
        .map(|(one, other)| one.feet_to(other).to_string());
    let foe = draft
        .sides
        .get(1)
        .and_then(|it| it.members.iter().rfind(|it| !Encounter::names_file(&it.who)))
        .map_or("", |it| &it.who);
    let content = html! {
        div.row.between { h1 { (draft.name) } a.button href={ "/encounters/" (call.id) "/export" } download { "Export" } }
        div.split {
            div.stack {
                div.card.row.fields { (instant("rename", line("Name", "name", &draft.name))) (instant("apart", number("Feet apart", "feet", apart.unwrap_or_default()))) small { "Blank: no positions." } }
                @for (index, it) in draft.sides.iter().enumerate() { (side(call, index, it, &anyone)) }
                form method="post" { (button("add-side", "Add a side")) }
            }
            div.stack {
                @match &whole {
                    Ok(_) => section #estimate.card.stack aria-label="Estimate" data-stream={ "/encounters/" (call.id) "/estimate?revision=" (stored.revision) } {},
                    Err(error) => p #unfinished.card.hint { (sentence(error.to_string().split_once(": ").map_or(error.to_string(), |(_, cause)| cause.into()))) },
                }
                form #balance.card.stack.tight method="post" action={ "/encounters/" (call.id) "/balance" } data-keep {
                    h2 { "Make it this hard" }
                    div.row.fields { (number("Party wins, %", "chance", 70)) (select("By changing the", "vary", [("count", "number"), ("level", "level*")], "")) (select("Of", "creature", creatures(call), foe)) (button("balance", "Find it")) }
                }
                form #run.card.stack.tight method="post" {
                    h2 { "Run it" }
                    div.row { (check("Tactics play the foes", "first", "auto", false)) (check("Foes start hidden", "first", "hide", false)) (check("Withhold their figures", "first", "withhold", false)) }
                    div { button.primary name="do" value="run" disabled[whole.is_err()] { "Open a table" } }
                }
            }
        }
    };
    Page { title: &draft.name, section: "/encounters", revision: stored.revision, notice }.with(call, content)
}
