//! How a character's sheet would differ under other rules.

use indexmap::IndexMap;

use crate::{Problem, Sheet, editor::Topic, rules::Kind};

pub enum Difference {
    /// The character would break a rule that he now keeps.
    Problem(Problem),
    /// He would no longer have a Talent, a Move or a spell.
    Loses {
        name: String,
    },
    Gains {
        name: String,
    },
    /// A number on the sheet would change.
    Figure {
        name: String,
        before: i32,
        after: i32,
    },
    /// One of his Talents, Moves or spells would do something else.
    Entry {
        name: String,
        before: String,
        after: String,
    },
}

/// New problems come first, then what he has, then its figures.
pub(super) fn between(old: &Sheet, new: &Sheet) -> Vec<Difference> {
    let problems = new.problems.iter().filter(|problem| !old.problems.contains(problem));
    let mut differences: Vec<Difference> = problems.cloned().map(Difference::Problem).collect();

    let (had, has) = (held(old), held(new));
    let only_in = |one: &Held, other: &Held| -> Vec<String> {
        one.iter().filter(|(topic, _)| !other.contains_key(*topic)).map(|(_, name)| name.clone()).collect()
    };
    differences.extend(only_in(&had, &has).into_iter().map(|name| Difference::Loses { name }));
    differences.extend(only_in(&has, &had).into_iter().map(|name| Difference::Gains { name }));
    differences.extend(changed_figures(old, new));
    for (topic, name) in has.into_iter().filter(|(topic, _)| had.contains_key(topic)) {
        let is_the_same = topic.kind().is_some_and(|kind| old.rules.entry_is_as_in(&new.rules, kind, topic.id()));
        if !is_the_same {
            let [before, after] = [old, new].map(|sheet| workings(sheet, &topic));
            differences.extend((before != after).then_some(Difference::Entry { name, before, after }));
        }
    }
    differences
}

/// Talents, Moves and spells, each with its name.
type Held = IndexMap<Topic, String>;

fn held(sheet: &Sheet) -> Held {
    let talents = sheet.talents.iter().map(|it| (Kind::Talent, &it.id, it.name.to_string()));
    let moves = sheet.arsenal.moves.iter().map(|it| (Kind::Move, &it.id, it.name.to_string()));
    let spells = sheet.spellbook.spells.iter().map(|it| (Kind::Spell, &it.spell.id, it.spell.name.to_string()));
    talents.chain(moves).chain(spells).map(|(kind, id, name)| (Topic::Entry(kind, id.clone()), name)).collect()
}

fn changed_figures(old: &Sheet, new: &Sheet) -> impl Iterator<Item = Difference> {
    let old_figures = old.named_figures();
    let mut figures = new.named_figures();
    figures.sort_by_key(|figure| figure.is_minor);
    figures.into_iter().filter_map(move |figure| {
        let before = old_figures.iter().find(|old| old.name == figure.name)?.value;
        (before != figure.value).then_some(Difference::Figure { name: figure.name, before, after: figure.value })
    })
}

/// What an entry does, apart from the figures that a sheet has. Losing a mark changes nothing.
fn workings(sheet: &Sheet, topic: &Topic) -> String {
    let Some(entry) = sheet.rules.look_up(&topic.subject()) else { return String::new() };
    let described = &entry.description;
    let figures = described.figures_without(&["AB", "DEF", "AP", "CTN", "SP", "Cost"]);
    format!("{} {figures}", described.sentences.join(" ")).replace('*', "").trim().to_owned()
}
