//! Pasting from the book. The text is read as it is typed, so what is saved is what is on the screen.

use std::collections::HashSet;

use axum::response::Response;
use maud::{Markup, html};

use super::{
    own_book::alterations_list,
    proposal::{chosen_pack, pack_picker, propose, title_of_pack, undo},
};
use crate::{
    Pack, Rules,
    app::{
        Error, Result,
        web::{
            pages::parts::{Notice, Page, Terms, code_box, editor_of, fingerprint, select, sentence, with_quotes},
            request::{Call, unknown_button},
            services::editing::Clipping,
        },
    },
    editor::{Start, Topic, alterations, named_by},
    import::{Import, Imported, Salvage, Unread},
    rules::Amendment,
    text::{Id, count, list},
};

/// A paste of the wrong thing may have thousands of lines to skip.
const MOST_SKIPPED_SHOWN: usize = 500;
/// Of those that are read, and of those that are not. A whole book has more than anyone would look through.
const MOST_ENTRIES_SHOWN: usize = 150;

pub(super) fn page(call: &Call) -> Result<Response> {
    let notice = match call.form.pressed() {
        ["", ..] => Ok(Notice::default()),
        ["clear" | "read-all", ..] => {
            call.visit.app.forget_finished_clippings();
            Ok(Notice::default())
        }
        ["read", ..] => read(call).map(|_| Notice::default()),
        ["save", ..] => save(call),
        ["undo", change, ..] => undo(call, change),
        _ => return unknown_button(),
    };
    let notice = Notice::from(notice);
    let call = &call.afresh();
    let import = (call.form.has("text") && call.form.get("do") != "clear").then(|| read(call));
    // The text stays in its box for as long as there is something in it to finish.
    let needs_finishing = import.iter().flatten().any(Import::needs_finishing);
    let is_spent = call.form.get("do") == "save" && notice.is_done() && !needs_finishing;
    if is_spent {
        call.visit.app.forget_finished_clippings();
    }
    let import = import.filter(|_| !is_spent);
    let content = html! {
        h1 { "Paste from your book" }
        (paste_form(call, import.iter().flatten().next(), needs_finishing))
        @match &import {
            Some(Ok(import)) => (review(call, import)),
            Some(Err(error)) => p.card.alert { (sentence(error)) },
            None => {},
        }
    };
    Ok(Page::new("Paste from your book", "/settings", notice).render(call, content))
}

/// Without the entries that have been finished in their forms.
fn read(call: &Call) -> Result<Import> {
    let school = Some(call.form.get("school")).filter(|school| !school.is_empty());
    let mut import = call.form.read_with("text", |_| Import::read(call.form.get("text"), call.rules(), school))?;
    import.leave_out(|text| call.visit.app.is_finished(fingerprint(text)));
    Ok(import)
}

fn save(call: &Call) -> Result<Notice> {
    let import = read(call)?;
    if import.entries.is_empty() {
        return Err(Error::Refused("nothing more in this text could be read, so there is nothing to save".into()));
    }
    let done = format!("Saved to the pack {}.", title_of_pack(call, chosen_pack(call)));
    Ok(propose(call, done, |shelf| shelf.amend(chosen_pack(call), &import.amendment()).map(Some)))
}

fn paste_form(call: &Call, import: Option<&Import>, needs_finishing: bool) -> Markup {
    let schools = call.rules().book().schools.iter().map(|school| (&*school.id, &*school.name));
    let options = [("", "None"), ("universal", "Universal")].into_iter().chain(schools);
    html! {
        form #paste.card.stack.tight method="post" data-live {
            label {
                "Races, classes, Talents, Styles, Moves, spells, creatures, or the tables of weapons, armor and "
                "rank prices, copied from the PDF or the site. The whole book at once is fine."
                (code_box("", 10))
            }
            div.row.fields {
                (select("School, for spells whose text names none", "school", options, ""))
                (pack_picker(call, None))
                button name="do" value="read" data-keep { "Read it" }
                @if import.is_some_and(|import| !import.entries.is_empty()) {
                    button.primary name="do" value="save" data-keep[needs_finishing] { "Save these to my pack" }
                }
                @if import.is_some() { button.quiet name="do" value="clear" { "Empty the box" } }
            }
            @if let Some(finished) = import.map(|import| &import.dealt_with).filter(|names| !names.is_empty()) {
                div #finished.row {
                    span.good { "Saved from a form, and so left out below: " (finished.join(", ")) "." }
                    button.quiet name="do" value="read-all" data-keep { "Read those again too" }
                }
            }
            small { "Nothing is saved until you say so. The text stays on this computer, in your own pack." }
        }
    }
}

/// Draws the entries, and keeps the text of each for its form.
struct Review<'a> {
    call: &'a Call,
    /// With the paste saved.
    after: &'a Rules,
    /// With what could be read of the other entries, too.
    with_salvage: &'a Rules,
}

fn review(call: &Call, import: &Import) -> Markup {
    let last = Pack::new("the paste", "");
    let after = match call.rules().amended(&last, &import.amendment()) {
        Ok((_, after)) => after,
        Err(error) => return html! { p.card.alert { (sentence(with_quotes(error.cause()))) } },
    };
    let mut salvaged = Amendment::default();
    import.unread.iter().flat_map(|entry| &entry.salvage).for_each(|it| salvaged.extend(it.entry.amendment()));
    let with_salvage = (!salvaged.is_empty()).then(|| after.amended(&Pack::new("the rest", ""), &salvaged).ok());
    let with_salvage = with_salvage.flatten().map_or_else(|| after.clone(), |(_, rules)| rules);
    let review = Review { call, after: &after, with_salvage: &with_salvage };
    let mut entries: Vec<&Imported> = import.entries.iter().collect();
    entries.sort_by_key(|entry| (!entry.is_unfinished, !entry.new && entry.changes.is_empty()));
    html! {
        @if let Some(caution) = import.caution() { p #mixed.card.alert { (sentence(caution)) } }
        @if !import.unread.is_empty() {
            section #unread.card.hint.stack.tight {
                h2 { (import.unread.len()) " not understood" }
                ul.list { @for unread in import.unread.iter().take(MOST_ENTRIES_SHOWN) { (review.unread(unread)) } }
            }
        }
        h2 #understood {
            (entries.len()) " understood"
            @if entries.len() > MOST_ENTRIES_SHOWN { "; the first " (MOST_ENTRIES_SHOWN) " are shown" }
        }
        div.split data-plain-marks { @for entry in entries.iter().take(MOST_ENTRIES_SHOWN) { (review.entry(entry)) } }
        (skipped_lines(import))
    }
}

impl Review<'_> {
    /// A link to a form with the pasted text beside it. `page` is where that form is without it.
    fn link_to_form(&self, page: &str, name: &str, clipping: Option<Clipping>) -> Markup {
        let Some(clipping) = clipping else { return Markup::default() };
        let key = fingerprint(&clipping.text);
        self.call.visit.app.keep_clipping(key, clipping);
        let address = self.call.link(&format!("{page}?clipping={key}"));
        html! { a.button href=(address) aria-label={ "Finish it in a form: " (name) } { "Finish it in a form" } }
    }

    /// Where the form for an entry that could not be read is, and what it starts with.
    fn form_for(&self, unread: &Unread) -> (String, Option<Clipping>) {
        let (text, mut doubts) = (unread.text.clone(), vec![unread.cause.clone()]);
        if let Some(Salvage { entry, doubted }) = &unread.salvage
            && let Some(start) = Start::of(self.with_salvage, &entry.topic())
        {
            doubts.extend(self.what_to_save_first(entry));
            let start = doubted.iter().fold(start, |start, key| start.doubting(key));
            return (page_for(entry), Some(Clipping { text, start, paths_read: paths_of(entry), doubts }));
        }

        let rules = self.call.rules();
        let owner = unread.sort.entry().and_then(|kind| rules.owner_of(kind, &Id::new(&unread.name)));
        let known = owner.filter(|(kind, _)| Some(*kind) == unread.sort.entry());
        let (page, start) = match (unread.sort.entry(), known) {
            (Some(kind), None) => (format!("/entries/{kind}"), Some(Start::blank(kind).named(&unread.name))),
            _ => {
                let topic = unread.sort.topic(&known.map(|(_, id)| id.clone()).unwrap_or_default());
                (editor_of(&topic), Start::of(rules, &topic))
            }
        };
        doubts.push("none of its figures is in the form yet, so check them all".into());
        (page, start.map(|start| Clipping { text, start, paths_read: Vec::new(), doubts }))
    }

    fn unread(&self, unread: &Unread) -> Markup {
        let (page, clipping) = self.form_for(unread);
        html! {
            li.row.between {
                div.grow {
                    b { (unread.name) } " " span.tag { (unread.sort.noun()) } br;
                    small { "Line " (unread.line) ". " (sentence(with_quotes(&unread.cause))) }
                }
                (self.link_to_form(&page, &unread.name, clipping))
            }
        }
    }

    /// An entry cannot be saved from its form while something that it names is only in the paste.
    fn what_to_save_first(&self, entry: &Imported) -> Option<String> {
        let named = named_by(self.with_salvage, &entry.topic());
        let unsaved = named.iter().filter(|topic| !topic.is_in(self.call.rules()));
        let names: Vec<String> = unsaved.map(|topic| topic.name(self.with_salvage)).collect();
        (!names.is_empty()).then(|| format!("it needs {}, so go back and save the paste first", list(names, "and")))
    }

    fn way_to_finish(&self, entry: &Imported) -> Markup {
        let (text, paths_read) = (entry.text.clone(), paths_of(entry));
        let doubts = self.what_to_save_first(entry).into_iter().chain(entry.notes.clone()).collect();
        let clipping = Start::of(self.after, &entry.topic()).map(|start| Clipping { text, start, paths_read, doubts });
        self.link_to_form(&page_for(entry), &entry.name, clipping)
    }

    fn entry(&self, entry: &Imported) -> Markup {
        let (topic, after) = (entry.topic(), self.after);
        let described = after.look_up(&topic.subject()).filter(|_| matches!(topic, Topic::Entry(..)));
        let changes = if entry.new { Vec::new() } else { alterations(&topic, self.call.rules(), after) };
        html! {
            section.card.entry.stack.tight.hint[entry.is_unfinished] id={ "pasted-" (topic) } {
                h3 { (entry.name) " " span.tag { (entry.kind.noun()) } " " span.tag { (entry.outcome()) } }
                @if let Some(it) = described { (Terms::unlinked().entry(Some(&it.subject), &it.description)) }
                (alterations_list(&changes))
                @if !entry.notes.is_empty() {
                    details open[entry.is_unfinished] {
                        summary { small { "Left to you (" (entry.notes.len()) ")" } }
                        ul { @for note in &entry.notes { li { small { (with_quotes(note)) } } } }
                    }
                    div { (self.way_to_finish(entry)) }
                }
            }
        }
    }
}

/// A new entry has no address of its own until it is saved.
fn page_for(entry: &Imported) -> String {
    match entry.kind.entry() {
        Some(kind) if entry.new => format!("/entries/{kind}"),
        _ => editor_of(&entry.topic()),
    }
}

fn paths_of(entry: &Imported) -> Vec<String> {
    entry.amendment().paths().map(str::to_owned).collect()
}

/// But for the entries that were not understood, which have a list of their own.
fn skipped_lines(import: &Import) -> Markup {
    let unread: HashSet<u32> = import.unread.iter().map(|entry| entry.line).collect();
    let lines: Vec<_> = import.skipped.iter().filter(|skipped| !unread.contains(&skipped.line)).collect();
    html! {
        @if !lines.is_empty() {
            details #skipped.card {
                summary { (count(lines.len() as i64, "line")) " skipped" }
                dl.keys {
                    @for skipped in lines.iter().take(MOST_SKIPPED_SHOWN) {
                        dt { "Line " (skipped.line) }
                        dd { (sentence(with_quotes(&skipped.reason))) }
                    }
                }
            }
        }
    }
}
