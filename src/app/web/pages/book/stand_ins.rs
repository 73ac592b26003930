//! The checklist of stand-ins, on which a GM corrects the rules from his book without writing TOML.

use std::collections::HashSet;

use axum::response::Response;
use indexmap::{IndexMap, IndexSet};
use maud::{Markup, html};

use super::{
    proposal::{OWN_PACK, SAVED_TO_OWN_PACK, propose},
    values::{TypedValue, with_values},
};
use crate::{
    Character, Pack, Rules,
    app::{
        Result,
        web::{
            pages::parts::{Notice, Page, button},
            request::Call,
        },
    },
    rules::Kind,
    text::Id,
};

/// The list of what the stored characters use.
const USED: &str = "used";
/// The list of the figures that belong to no entry.
const GENERAL: &str = "rules";
/// The sections of general figures that every character uses.
const ALWAYS_USED: [&str; 2] = ["character", "rolls"];
/// A value longer than this is edited in a box of several lines.
const LONGEST_ON_A_LINE: usize = 50;

/// A value that is ours and not the book's.
struct StandIn {
    /// Such as `weapons.dagger.damage`.
    path: String,
    toml: String,
}

/// Stand-ins by what they belong to: an entry such as `weapons.dagger`, or a section such as `rolls`.
type Groups = IndexMap<String, Vec<StandIn>>;

pub(super) fn page(call: &Call) -> Result<Response> {
    let mut notice = Notice::default();
    if call.is_post {
        let done = Notice::text(SAVED_TO_OWN_PACK);
        notice = propose(call, done, |shelf| shelf.rewrite(OWN_PACK, |pack| confirm(call, &pack)));
    }
    let call = &call.afresh();
    let groups = groups(call.rules());
    let left: usize = groups.values().map(Vec::len).sum();
    let used = groups_in_use(call)?;

    let mut lists = IndexSet::new();
    if !used.is_empty() {
        lists.insert(USED);
    }
    lists.extend(groups.keys().map(|group| list_of(group)));
    let chosen = match call.query.get("list") {
        "" if used.is_empty() => GENERAL,
        "" => USED,
        asked_for => asked_for,
    };
    let is_shown = |group: &str| if chosen == USED { used.contains(group) } else { list_of(group) == chosen };

    let content = html! {
        h1 { "Stand-in checklist" }
        p {
            b #left { (left) } " values are still ours and not the book's. "
            "Look each up: correct it if it differs, then confirm it. It goes into your pack, and loses its mark."
        }
        nav.row aria-label="Lists" {
            @for list in lists {
                a.button.primary[list == chosen] href={ "?list=" (list) } {
                    @if list == USED { "Your characters use these" } @else { (Id::title(list)) }
                }
            }
        }
        div.split {
            @for (group, stand_ins) in &groups {
                @if is_shown(group) { (group_card(call.rules(), group, stand_ins)) }
            }
        }
    };
    Ok(Page::new("Stand-ins", "/settings", notice).render(call, content))
}

fn groups(rules: &Rules) -> Groups {
    let mut groups = Groups::new();
    for (path, toml) in rules.stand_in_values() {
        let keys: Vec<&str> = path.split('.').collect();
        let group = match keys[..] {
            [table, id, ..] if Kind::ALL.iter().any(|kind| kind.key() == table) => format!("{table}.{id}"),
            [section, ..] => section.to_owned(),
            [] => continue,
        };
        groups.entry(group).or_default().push(StandIn { path, toml });
    }
    groups
}

fn list_of(group: &str) -> &str {
    group.split_once('.').map_or(GENERAL, |(table, _)| table)
}

fn groups_in_use(call: &Call) -> Result<HashSet<String>> {
    let mut used = HashSet::new();
    for listed in call.visit.characters()?.iter().filter(|listed| !listed.deleted) {
        // One that cannot be read uses nothing.
        let Ok(character) = call.visit.stored(&listed.id, None).and_then(|stored| stored.character()) else { continue };
        used.extend(entries_used_by(&character, call.rules()));
        used.extend(ALWAYS_USED.map(str::to_owned));
    }
    Ok(used)
}

fn entries_used_by(character: &Character, rules: &Rules) -> Vec<String> {
    let sheet = character.sheet(rules);
    let shop = character.shop(rules, 1);

    let mut entries: Vec<(Kind, &Id)> = Vec::new();
    entries.extend(shop.race().map(|race| (Kind::Race, &race.id)));
    entries.extend(shop.class().map(|class| (Kind::Class, &class.id)));
    entries.extend(shop.background().map(|background| (Kind::Background, &background.id)));
    for (id, _) in sheet.skills.iter().filter(|(_, skill)| skill.ranks > 0) {
        entries.extend([(Kind::Skill, id), (Kind::Style, id)]);
    }
    entries.extend(sheet.talents.iter().map(|talent| (Kind::Talent, &talent.id)));
    entries.extend(sheet.arsenal.moves.iter().map(|known| (Kind::Move, &known.id)));
    entries.extend(sheet.purchases.iter().map(|purchase| (purchase.kind, &purchase.id)));
    entries.extend(sheet.schools.iter().map(|school| (Kind::School, school)));
    entries.extend(sheet.equipment.iter().map(|item| (item.kind, &item.id)));

    let group_of = |(kind, id): (Kind, &Id)| {
        let (entry, _speciality) = id.split();
        format!("{}.{entry}", kind.key())
    };
    entries.into_iter().map(group_of).collect()
}

/// The pack's text, with the value whose button was pressed, or else with all the values of the form.
fn confirm(call: &Call, pack: &Pack) -> Result<String> {
    let [_, pressed_path, ..] = call.form.pressed();
    let mut values = Vec::new();
    for (path, typed) in call.form.with_prefix("value.") {
        if !pressed_path.is_empty() && path != pressed_path {
            continue;
        }
        let field = format!("value.{path}");
        let was_blank = call.rules().value_at(path).and_then(|old| unquoted(&old)).is_some_and(|old| old.is_empty());
        if !was_blank {
            call.form.filled(&field)?;
        }
        values.push(TypedValue { field, path: path.into(), toml: as_toml(call.rules(), path, typed) });
    }
    Ok(with_values(call.rules(), pack, &values)?.text().to_owned())
}

/// Text is shown and typed without its quotes, so they are put back.
fn as_toml(rules: &Rules, path: &str, typed: &str) -> String {
    let holds_text = rules.value_at(path).is_some_and(|old| unquoted(&old).is_some());
    if holds_text && unquoted(typed).is_none() {
        toml_edit::Value::from(typed.trim()).to_string()
    } else {
        typed.to_owned()
    }
}

/// The text in a TOML value, if it is text.
fn unquoted(toml: &str) -> Option<String> {
    let value: toml_edit::Value = toml.trim().parse().ok()?;
    value.as_str().map(str::to_owned)
}

fn group_card(rules: &Rules, group: &str, stand_ins: &[StandIn]) -> Markup {
    let name = rules.value_at(&format!("{group}.name")).and_then(|toml| unquoted(&toml));
    let table = Id::title(group.split('.').next().unwrap_or_default());
    html! {
        details.card id={ "s-" (group) } {
            summary {
                (name.as_ref().unwrap_or(&table)) " "
                span.tag {
                    @if name.is_some() { (table) ": " }
                    (stand_ins.len()) " to check"
                }
            }
            form.stack.tight method="post" id={ "check-" (group) } data-stored {
                @for stand_in in stand_ins { (value_row(group, stand_in)) }
                div { (button("confirm", "Confirm all of these")) }
            }
        }
    }
}

fn value_row(group: &str, StandIn { path, toml }: &StandIn) -> Markup {
    let key = path.strip_prefix(group).unwrap_or(path).trim_start_matches('.');
    let label = key.replace('_', " ").replace('.', ": ");
    let value = unquoted(toml).unwrap_or_else(|| toml.trim().replace("}, {", "},\n {"));
    let field = format!("value.{path}");
    html! {
        div.row.fields id={ "v-" (path) } data-group {
            label.grow {
                (label)
                @if value.len() > LONGEST_ON_A_LINE {
                    textarea.code name=(field) rows=(value.lines().count().max(3)) { (value) }
                } @else {
                    input.code name=(field) value=(value);
                }
            }
            button name="do" value={ "confirm|" (path) } aria-label={ "Confirm " (path) } { "Confirm" }
        }
    }
}
