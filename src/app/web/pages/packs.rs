//! The user's packs. Every change to them comes through [`propose`], which first shows what it does to characters.

use maud::{Markup, html};

use super::frame::{Notice, Page, button, hidden, line, primary, quiet, sentence, unknown_order, upload};
use crate::{
    Pack, Rules, Sheet,
    app::{
        Error, Result,
        packs::{Shelf, Shelved, is_file_name},
        web::{
            call::{Answer, Call, download, file_stem, go},
            lock,
        },
    },
};

/// Where corrections and pasted text go.
pub(super) const OWN: &str = "my-book";

/// What came of a change to the packs.
#[derive(Default)]
pub(super) struct Proposal {
    pub notice: Notice,
    /// Shown in place of the change, until it is confirmed.
    pub preview: Option<Markup>,
}

impl Shelf {
    /// Changes a pack's text, making the pack if it is new, and switches it on.
    pub(super) fn rewrite(
        &mut self,
        name: &str,
        change: impl FnOnce(Pack) -> std::result::Result<String, crate::ReadError>,
    ) -> Result {
        if !is_file_name(name) {
            return Err(Error::Unreadable("a pack's name needs some letters or digits".into()));
        }
        let place = self.packs.iter().position(|it| it.name == name).unwrap_or_else(|| {
            self.packs.push(Shelved { name: name.into(), text: "format = 1\n".into(), on: true, fault: None });
            self.packs.len() - 1
        });
        let pack = &mut self.packs[place];
        (pack.text, pack.on, pack.fault) = (change(Pack::new(format!("{name}.toml"), &*pack.text))?, true, None);
        Ok(())
    }
}

/// How a sheet differs under other rules, in words.
fn differences(old: &Sheet, new: &Sheet) -> Vec<String> {
    let (before, after) = (old.sums(), new.sums());
    let name = |key: &str| match key.split('.').collect::<Vec<_>>()[..] {
        ["attacks", index, figure] => index
            .parse()
            .ok()
            .and_then(|at: usize| new.arsenal.attacks.get(at))
            .map(|it| format!("{} {figure}", it.label())),
        _ => None,
    };
    let changed = after.iter().filter_map(|(key, sum)| {
        let was = before.iter().find(|(other, _)| other == key)?.1.total();
        (was != sum.total())
            .then(|| format!("{}: {was} → {}", name(key).unwrap_or_else(|| key.replace(['.', '_'], " ")), sum.total()))
    });
    let is_new = |it: &&crate::Problem| !old.problems.contains(it);
    let mut all: Vec<String> =
        new.problems.iter().filter(is_new).map(|it| sentence(it.message())).chain(changed).collect();
    let moves = new
        .arsenal
        .moves
        .iter()
        .filter(|it| !it.is_basic() && old.arsenal.moves.iter().any(|was| was.id == it.id && was != *it))
        .map(|it| &it.name);
    let spells = new
        .spellbook
        .spells
        .iter()
        .map(|it| &it.spell)
        .filter(|it| old.spellbook.spells.iter().any(|was| was.spell.id == it.id && was.spell != **it));
    all.extend(moves.chain(spells.map(|it| &it.name)).map(|name| format!("{name} changes")));
    all
}

fn affected(call: &Call, rules: &Rules) -> Result<Vec<(String, Vec<String>)>> {
    let characters = call
        .characters()?
        .into_iter()
        .filter(|it| !it.deleted)
        .filter_map(|it| call.stored(&it.id, None).ok()?.character().ok());
    let changes = characters.map(|it| (it.name().to_owned(), differences(&it.sheet(&call.rules), &it.sheet(rules))));
    Ok(changes.filter(|(_, changes)| !changes.is_empty()).collect())
}

/// The shelf as it is on the disk, and as a change leaves it, with its rules. No pack may be newly broken.
fn try_out(call: &Call, change: impl FnOnce(&mut Shelf) -> Result) -> Result<(Shelf, Shelf, Rules)> {
    let old = Shelf::read(&call.app.options.data)?;
    let (mut was, mut new) = (old.clone(), old.clone());
    change(&mut new)?;
    let rules = new.rules(&call.app.options.packs)?;
    if new.packs.iter().any(|it| it.on && it.fault.is_some()) {
        was.rules(&[])?;
    }
    let was_broken = |pack: &Shelved| was.packs.iter().any(|it| it == pack);
    match new.packs.iter().find(|it| it.on && !was_broken(it) && it.fault.is_some()).and_then(|it| it.fault.clone()) {
        Some(fault) => Err(Error::Unreadable(fault)),
        None => Ok((old, new, rules)),
    }
}

/// Makes a change, unless it alters a stored character and has not been confirmed.
pub(super) fn propose(call: &Call, done: &str, change: impl FnOnce(&mut Shelf) -> Result) -> Proposal {
    let attempt = || {
        let mut shelf = lock(&call.app.shelf);
        let (old, new, rules) = try_out(call, change)?;
        let affected = if call.form.has("confirmed") { Vec::new() } else { affected(call, &rules)? };
        if !affected.is_empty() {
            return Ok(Proposal {
                notice: Notice::text("Not applied yet: see what it changes first."),
                preview: Some(preview(call, &affected)),
            });
        }
        new.write(&old)?;
        (*shelf, *lock(&call.app.rules)) = (new, rules);
        Ok(Proposal { notice: Notice::text(done), preview: None })
    };
    attempt().unwrap_or_else(|error: Error| Proposal { notice: Err(error).into(), preview: None })
}

fn preview(call: &Call, affected: &[(String, Vec<String>)]) -> Markup {
    html! { form #preview.card.hint.pinned.stack.tight method="post" {
        h2 { "This changes " (crate::text::count(affected.len() as i64, "character")) }
        dl.keys { @for (name, changes) in affected { dt { (name) } dd { (changes[..changes.len().min(8)].join("; ")) @if changes.len() > 8 { "; and " (changes.len() - 8) " more" } } } }
        p.soft { "Nothing that they have bought is removed." }
        @for (name, value) in call.form.0.iter().filter(|(name, _)| name != "request") { (hidden(name, value)) }
        div.row { button.primary name="confirmed" value="1" { "Apply it" } a.button href="" { "Leave things as they are" } }
    } }
}

fn place(shelf: &Shelf, name: &str) -> Result<usize> {
    shelf.packs.iter().position(|it| it.name == name).ok_or(Error::Missing("pack"))
}

fn address(name: &str, page: &str) -> String {
    format!(
        "/packs/{}/{page}",
        form_urlencoded::byte_serialize(name.as_bytes()).collect::<String>().replace('+', "%20")
    )
}

pub(super) fn list(call: &Call) -> Answer {
    let (form, [verb, name, ..]) = (&call.form, call.form.order());
    let change = |shelf: &mut Shelf| match verb {
        "on" | "off" => place(shelf, name).map(|place| shelf.packs[place].on = verb == "on"),
        "later" => place(shelf, name)
            .map(|place| {
                shelf.packs[place..].iter_mut().take(2).reduce(|one, next| {
                    std::mem::swap(one, next);
                    next
                })
            })
            .map(drop),
        "upload" | "new" => {
            let stem =
                file_stem(if verb == "new" { form.get("name") } else { form.get("file").trim_end_matches(".toml") });
            // One of the same name is never written over.
            let free = (1..)
                .map(|nth| if nth == 1 { stem.clone() } else { format!("{stem}-{nth}") })
                .find(|it| place(shelf, it).is_err());
            shelf.rewrite(&free.unwrap_or_default(), |blank| {
                Ok(if verb == "new" { blank.text() } else { form.get("text") }.to_owned())
            })
        }
        "reload" => Ok(()),
        _ => unknown_order(),
    };
    let Proposal { notice, preview } =
        if call.is_post { propose(call, "The rules are up to date.", change) } else { Proposal::default() };
    let packs = lock(&call.app.shelf).packs.clone();
    Page::new("Packs", "/settings", notice).with(call, html! {
        h1 { "Packs" }
        (preview.unwrap_or_default())
        p.soft { "Your packs lie over the built-in rules, value by value. Where two differ, the later one wins." }
        form #shelf.card.list method="post" {
            div { b { "core" } " and " b { "stand-ins" } " " small { "are built in, and always on." } }
            @for (index, it) in packs.iter().enumerate() { div.row.between id={ "pack-" (it.name) } {
                div.grow { b { (it.name) } @if let Some(fault) = it.fault.as_ref().filter(|_| it.on) { p.bad { "Left out, since it cannot be read: " (fault) } } }
                div.row {
                    button name="do" value={ (if it.on { "off" } else { "on" }) "|" (it.name) } aria-pressed=(it.on) aria-label={ "Use " (it.name) } { @if it.on { "On" } @else { "Off" } }
                    @if index + 1 < packs.len() { (quiet(format!("later|{}", it.name), "↓", format!("Move {} later", it.name))) }
                    a.button href=(address(&it.name, "edit")) { "Edit" }
                    a.button href=(address(&it.name, "export")) download { "Export" }
                }
            } }
        }
        div.row.fields {
            form.row.fields method="post" { (line("A new pack's name", "name", "")) (button("new", "Make it")) }
            (upload("upload", "Add a pack's file"))
            form method="post" { (button("reload", "Read the folder again")) }
        }
    })
}

fn read_pack(call: &Call) -> Result<Shelved> {
    let mut shelf = Shelf::read(&call.app.options.data)?;
    Ok(shelf.packs.swap_remove(place(&shelf, &call.id)?))
}

pub(super) fn export(call: &Call) -> Answer {
    download(&call.id, "toml", read_pack(call)?.text)
}

/// Stands for a text, so that a save can tell whether the file is still the one that was opened.
fn fingerprint(text: &str) -> i64 {
    std::hash::BuildHasher::hash_one(&std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default(), text) as i64
}

pub(super) fn editor(call: &Call) -> Answer {
    let Ok(old) = read_pack(call) else { return go("/packs") };
    let typed = call.form.get("text").replace("\r\n", "\n");
    let change = |shelf: &mut Shelf| shelf.rewrite(&call.id, |_| Ok(typed.clone()));
    let (is_saving, seen) = (call.form.has("do"), call.form.parsed("revision").unwrap_or(fingerprint(&old.text)));
    let Proposal { notice, preview } = match is_saving {
        true if seen != fingerprint(&old.text) => {
            let overtaken =
                "the pack has been changed elsewhere since you opened it; save again to write over that".into();
            Proposal { notice: Err(Error::Conflict(overtaken)).into(), preview: None }
        }
        true => propose(call, "Saved.", change),
        false => Proposal::default(),
    };
    let text = if call.is_post { &typed } else { &old.text };
    let checked = try_out(call, |shelf| shelf.rewrite(&call.id, |_| Ok(text.clone())));
    let content = html! {
        h1 { (old.name) }
        (preview.unwrap_or_default())
        form #editor.card.stack.tight method="post" data-live data-keep {
            p #checked aria-live="polite" { @match checked { Ok(_) => span.good { "This pack loads." }, Err(error) => span.bad { (error) } } }
            label { "The pack, as TOML. It is checked as you type." textarea.code name="text" rows="26" spellcheck="false" { "\n" (text) } }
            div.row { (primary("save", "Save")) a.button href="/packs" { "Back to the packs" } }
        }
    };
    Page {
        title: &old.name,
        section: "/settings",
        revision: if is_saving { fingerprint(&read_pack(call)?.text) } else { seen },
        notice,
    }
    .with(call, content)
}
