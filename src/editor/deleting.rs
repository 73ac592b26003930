//! Deleting an entry, and hiding all that we invented.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::{Adding, Body, Form, Menu, Topic};
use crate::{
    rules::{Amendment, KATA, Kind, Rules},
    text::{Id, list},
};

/// A message names no more than this of what still uses an entry.
const MOST_USERS_NAMED: usize = 8;

/// # Errors
/// Other entries or the general rules name it. The message says which.
pub(crate) fn deletion(rules: &Rules, topic: &Topic) -> Result<Amendment, String> {
    let name = topic.name(rules);
    if !topic.can_be_deleted() {
        return Err(format!("{name} can be changed, but not deleted"));
    }
    let users = Topic::all(rules).filter(|other| other != topic && named_by(rules, other).contains(topic));
    let users: Vec<String> = users.take(MOST_USERS_NAMED).map(|user| user.name(rules)).collect();
    if !users.is_empty() {
        return Err(format!("{name} is used by {}; take it out there first", list(users, "and")));
    }
    let mut amendment = Amendment::default();
    amendment.delete(&topic.path());
    Ok(amendment)
}

/// The entries that are chosen on a topic's menus.
pub(crate) fn named_by(rules: &Rules, topic: &Topic) -> IndexSet<Topic> {
    let Some(form) = Form::of(rules, topic) else { return IndexSet::new() };
    let mut chosen: Vec<(&Menu, &str)> = Vec::new();
    for control in form.root.all() {
        match &control.body {
            Body::Menu { menu, given, .. } => chosen.push((menu, given)),
            Body::Rows(list) => {
                if let Adding::Choice(menu) = list.adding {
                    chosen.extend(list.rows.iter().map(|row| (menu, row.token.as_str())));
                }
            }
            _ => {}
        }
    }
    let entries = chosen.into_iter().flat_map(|(menu, choice)| {
        menu.kinds().iter().map(move |&kind| match Id::new(choice).split() {
            (KATA, Some(weapon)) => Topic::Entry(Kind::Weapon, Id::new(weapon)),
            (id, _) => Topic::Entry(kind, Id::new(id)),
        })
    });
    entries.filter(|entry| entry.is_in(rules)).collect()
}

/// The entries that we made up, and that the GM has not confirmed or pasted over.
#[derive(Debug, Default)]
pub(crate) struct Inventions {
    pub spare: IndexMap<Kind, Vec<Topic>>,
    /// Those that have to stay, since something uses them.
    pub in_use: Vec<Topic>,
}

impl Inventions {
    pub const KINDS: [Kind; 3] = [Kind::Spell, Kind::Talent, Kind::Creature];

    /// `held` are the entries that heroes and scenes have.
    pub fn new(rules: &Rules, held: &HashSet<Topic>) -> Self {
        let of_those_kinds = Self::KINDS.into_iter().flat_map(|kind| Topic::all_of(rules, kind));
        let mut spare: IndexSet<Topic> = of_those_kinds.filter(|topic| topic.is_invented(rules)).collect();
        let invented = spare.clone();
        spare.retain(|topic| !held.contains(topic));

        // Only these kinds can name a spell, a Talent or a creature.
        let namers = [Kind::Race, Kind::Class, Kind::Talent, Kind::Creature];
        let staying = namers.into_iter().flat_map(|kind| Topic::all_of(rules, kind));
        let mut unread: Vec<Topic> = staying.filter(|topic| !spare.contains(topic)).collect();
        while let Some(topic) = unread.pop() {
            unread.extend(named_by(rules, &topic).into_iter().filter(|named| spare.shift_remove(named)));
        }

        let mut inventions = Self::default();
        for topic in invented {
            match topic.kind().filter(|_| spare.contains(&topic)) {
                Some(kind) => inventions.spare.entry(kind).or_default().push(topic),
                None => inventions.in_use.push(topic),
            }
        }
        inventions
    }

    /// Takes away the spare ones of some kinds.
    pub fn hiding(&self, kinds: &[Kind]) -> Amendment {
        let mut amendment = Amendment::default();
        let topics = kinds.iter().filter_map(|kind| self.spare.get(kind)).flatten();
        topics.for_each(|topic| amendment.delete(&topic.path()));
        amendment
    }
}
