//! The sheet as it is used between games: rolls, rest, and the figures that change.

use maud::{Markup, html};

use super::{
    builder::{for_page, problems},
    changes,
    frame::{Notice, Page, button, hidden, instant, number, select, sentence},
    kit, levels,
    sheet::{self, View},
};
use crate::{
    Character, Combatant, Encounter, Fight, Sheet,
    app::{
        Error, Result,
        store::Stored,
        web::call::{Answer, Call, read},
    },
    fight::{Member, Side, Who},
    magic::Focus,
    play::Rolled,
    rules::{Activity, Stat},
};

fn against(call: &Call) -> i32 {
    call.query.parsed::<i16>("tn").map_or(call.rules.book().rolls.average_tn, i32::from)
}

fn sheet_of(call: &Call, character: &Character) -> Result<Sheet> {
    character
        .sheet_at(&call.rules, call.query.parsed("level").unwrap_or(character.level()))
        .ok_or(Error::Missing("level"))
}

fn roll(call: &Call) -> Result<Notice> {
    let (stored, [_, kind, id, nth]) = (call.stored(&call.id, None)?, call.form.order());
    let character = stored.character()?;
    let (sheet, tn) = (sheet_of(call, &character)?, against(call));
    let (name, bonus, damage) = match kind {
        "save" => read::<Stat>(id)
            .map(|stat| (format!("{} Save", stat.short()), sheet.stats[stat as usize].save.total(), None))?,
        "skill" => sheet
            .skills
            .get(id)
            .map(|it| (it.name.to_string(), it.bonus.total(), None))
            .ok_or(Error::Missing("skill"))?,
        _ => {
            let attack = sheet.arsenal.attacks.get(read::<usize>(id)?).ok_or(Error::Missing("attack"))?;
            let it = sheet.move_lines(attack).nth(read(nth)?).ok_or(Error::Missing("Move"))?;
            (format!("{} ({})", it.name, attack.name), it.ab.unwrap_or(0), it.damage)
        }
    };
    let rolled = Rolled::new(&call.rules, &call.app.dice().roll()?, bonus, Some(tn), kind == "save");
    if rolled.nova && call.may_change(&stored.listed) {
        let lucky = character
            .with_values([("current.fate_points", (character.sheet(&call.rules).fate_points() + 1).to_string())]);
        call.save(&stored, Some(stored.listed.revision), &lucky.map_err(Error::Refused)?, "A Nova Roll".into())?;
    }
    Ok(Notice::of(html! {
        span.total { (rolled.total) } b { (name) }
        small { (rolled.text) @if let Some(damage) = damage.filter(|_| rolled.total >= tn) { " Base Damage " (damage) ", and " (rolled.total - tn) " over." } }
    }))
}

/// Gives a command to the character alone at a table, so that the same rules apply, and saves what it does to him.
fn play(call: &Call, command: &str, note: &str) -> Result<Notice> {
    let stored = call.own()?;
    let character = stored.character()?;
    let member = Member { combatant: Combatant::from(&character.sheet(&call.rules)), name: None, at: None };
    let side = Side { name: String::new(), order: Default::default(), surprised: false, members: vec![member] };
    let mut fight =
        Fight::new(&Encounter { rules: call.rules.clone(), name: String::new(), sides: vec![side] }, call.app.dice());
    let (who, before) = (
        fight.standings(&crate::play::Voice::Gm).0.first().map(|row| row.word.clone()).unwrap_or_default(),
        fight.current(Who(0)),
    );
    ["ask all boons never", "ask all fate never"].into_iter().try_for_each(|line| fight.command(line).map(drop))?;
    let reply = fight.command(&command.replacen("WHO", &who, 1))?;
    let played = character.after_play(&call.rules, before, fight.current(Who(0))).map_err(Error::Refused)?;
    call.save(&stored, Some(stored.listed.revision), &played, note.into())?;
    Ok(Notice::of(html! { @for event in reply.events() { p { (event.text()) small { (event.working()) } } } }))
}

pub(super) fn page(call: &Call) -> Answer {
    let form = &call.form;
    let notice: Notice = match form.order() {
        _ if !call.is_post => Ok(Notice::default()),
        ["roll", ..] => roll(call),
        ["cast", spell, ..] => {
            play(call, &format!("WHO: cast {spell}{}", sheet::option_words(form, "")), "Cast a spell")
        }
        ["rest", ..] => play(call, &format!("pass {} {}", form.get("time"), form.get("activity")), "Rested"),
        ["regain", ..] => play(call, "focus WHO regain", "Sought a new focus"),
        ["release", ..] => call.hand_over(false).map(|()| Notice::text("Anyone may now take this character.")),
        _ => changes::apply(call).map(|()| Notice::default()),
    }
    .into();
    let stored = call.stored(&call.id, None)?;
    let character = match stored.character() {
        Ok(character) => character,
        Err(error) => return levels::unreadable(call, &stored, &error, notice),
    };
    let (sheet, is_own) = (sheet_of(call, &character)?, call.may_change(&stored.listed));
    let is_current = is_own && sheet.level == character.level();
    let content = html! {
        div.row.between {
            (sheet::heading(&sheet))
            div.row.screen-only {
                @if is_own { a.button.primary href={ "/characters/" (call.id) "/build" } { "Build" } }
                button type="button" data-print { "Print" }
                a.button href={ "/characters/" (call.id) "/export" } download { "Export" }
            }
        }
        @if stored.listed.deleted { p.card.alert { "This character is deleted. It can be brought back from the Heroes page." } }
        (problems(call, &sheet, is_own))
        @if !sheet.open_choices.is_empty() { details #open.card.hint.screen-only { summary { (crate::text::count(sheet.open_choices.len() as i64, "choice")) " still to make" }
            @for it in &sheet.open_choices { p { (sentence(for_page(&it.message))) } }
        } }
        section #tracker.card.row.fields.screen-only aria-label="Between games" {
            @if is_current { (figures(call, &sheet, &character)) }
            form.row.fields data-auto {
                (number("Roll against", "tn", against(call)))
                @if character.level() > 1 { (select("Level", "level", (1..=character.level()).map(|it| (it, it)), &sheet.level.to_string())) }
            }
        }
        (View::new(&sheet, Some(against(call)), is_current).render())
        @if is_current { (belongings(call, &stored, &character, &sheet)) }
    };
    Page { title: &sheet.name, section: "/", revision: stored.listed.revision, notice }.with(call, content)
}

fn figures(call: &Call, sheet: &Sheet, character: &Character) -> Markup {
    let (current, full) = (sheet.current, sheet.spell_points.total());
    html! {
        (instant("set|current.hits", number("Hits now", "value", current.hits.unwrap_or(sheet.hits.total()))))
        @if full > 0 { (instant("set|current.spell_points", number("SP now", "value", current.spell_points.map_or(full, i32::from)))) }
        (instant("set|current.fate_points", number("Fate Points", "value", sheet.fate_points())))
        @if call.is_gm() { (instant("set|xp", number("XP", "value", character.value("xp")))) }
        @if sheet.spellbook.school.is_some() {
            (instant("set|current.focus", select("Focus", "value", Focus::ALL.iter().map(|it| (it, it)), current.focus.id())))
            @if current.focus != Focus::Held { form method="post" { (button("regain", "Regain it")) } }
        }
        form #rest.row.fields method="post" {
            label { "Time" input.short name="time" value="8 hours" required; }
            (select("Spent", "activity", Activity::ALL.iter().map(|it| (it, it)), "sleeping"))
            (button("rest", "Rest"))
        }
    }
}

fn belongings(call: &Call, stored: &Stored, character: &Character, sheet: &Sheet) -> Markup {
    html! { div #between-games.stack.screen-only {
        form.card.stack method="post" data-auto { (hidden("do", "set|notes")) label { "Notes" textarea name="value" rows="5" { "\n" (sheet.notes) } } }
        details #gear-editor.card { summary { "Change gear and money" } div.stack { (kit::editor(&call.rules, character, &character.shop(&call.rules, sheet.level))) } }
        @if stored.listed.owner.is_some() { form method="post" { (button("release", "Free this character for another player")) } }
    } }
}
