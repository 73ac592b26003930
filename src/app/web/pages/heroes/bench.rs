//! What every step of the builder works from.

use maud::{Markup, html};

use crate::{
    Character, Sheet,
    app::{
        store::Stored,
        web::{pages::parts::mark, request::Call},
    },
    character::{List, Options, Shop},
    rules::Kind,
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
    pub text: &'a str,
    /// Those that are empty are left out.
    pub facts: Vec<String>,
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

    /// A large button that chooses one of a few.
    pub fn card(&self, card: &Card<'_>) -> Markup {
        let is_stand_in = self.call.rules().rests_on_stand_in(card.kind, card.id);
        html! {
            button.card name="do" value=(card.action) aria-pressed=(card.is_chosen) {
                b { (card.name) (mark(is_stand_in)) }
                span { (card.text) }
                @for fact in card.facts.iter().filter(|fact| !fact.is_empty()) {
                    small { (fact) }
                }
            }
        }
    }

    /// Buttons that put things into a list and take them out, with whatever unknown ones the file has.
    pub fn toggles(&self, list: List, mut options: Options) -> Markup {
        let chosen = self.shop.chosen(list);
        for id in &chosen {
            options.entry(id.clone()).or_insert_with(|| Id::title(id));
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
        talents.map(|it| &*it.name).collect::<Vec<_>>().join("; ")
    }
}
