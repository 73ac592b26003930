//! What every step of the builder works from.

use maud::{Markup, html};

use crate::{
    Character, Sheet,
    app::{
        store::Stored,
        web::{
            pages::parts::{address_of, with_marks},
            request::Call,
        },
    },
    character::{List, Options, Shop},
    rules::{Kind, Subject},
    text::Id,
};

/// A character at one level, with all that the steps need.
pub(super) struct Bench<'a> {
    pub call: &'a Call,
    pub stored: &'a Stored,
    pub character: &'a Character,
    pub sheet: &'a Sheet,
    pub shop: Shop<'a>,
}

/// An entry of the rules that can be chosen.
pub(super) struct Card<'a> {
    /// What pressing it does.
    pub action: String,
    pub is_chosen: bool,
    pub kind: Kind,
    pub id: &'a str,
    pub name: &'a str,
    /// What is added to the entry's own words.
    pub note: String,
}

/// The action that takes an entry out of a list if it is there, and otherwise puts it in.
pub(super) fn toggle(list: List, id: &Id, is_on: bool) -> String {
    format!("{}|{list}|{id}", if is_on { "remove" } else { "add" })
}

impl Bench<'_> {
    pub fn link(&self, step: &str) -> String {
        let level = Some(self.sheet.level).filter(|&level| level < self.character.level());
        format!("?step={step}{}", level.map_or(String::new(), |level| format!("&level={level}")))
    }

    /// A large button that chooses one of a few, with a link to all that there is to say of it.
    pub fn card(&self, card: &Card<'_>) -> Markup {
        let description = self.call.rules().describe(card.kind, card.id);
        let facts = [description.figures_without(&[]), description.sentences.join(" "), card.note.clone()];
        html! {
            div.pick {
                button.card name="do" value=(card.action) aria-pressed=(card.is_chosen) {
                    b { (card.name) }
                    span { (description.text) }
                    @for fact in facts.iter().filter(|fact| !fact.is_empty()) { small { (with_marks(fact)) } }
                }
                @let subject = Subject::Entry(card.kind, Id::new(card.id));
                a.term href=(address_of(&subject)) aria-label={ "More about " (card.name) } { "More" }
            }
        }
    }

    /// Buttons that put things into a list and take them out, with whatever unknown ones the file has.
    pub fn toggles(&self, list: List, mut options: Options) -> Markup {
        let chosen = self.shop.chosen(list);
        for id in &chosen {
            options.entry(id.clone()).or_insert_with(|| Id::title(&id.replace(':', ":-")));
        }
        html! {
            form.row method="post" {
                @for (id, name) in options {
                    @let is_on = chosen.contains(&id);
                    button name="do" value=(toggle(list, &id, is_on)) aria-pressed=(is_on) { (name) }
                }
            }
        }
    }

    pub fn talent_names<'t>(&self, ids: impl Iterator<Item = &'t Id>) -> String {
        let talents = ids.filter_map(|id| self.call.rules().book().talents.get(id.split().0));
        let names: Vec<&str> = talents.map(|talent| &*talent.name).collect();
        if names.is_empty() { String::new() } else { format!("Talents: {}.", names.join("; ")) }
    }
}
