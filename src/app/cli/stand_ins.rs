//! `novus rules --stand-ins --for FILE...`

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{
    Context,
    console::{say, table},
};
use crate::{
    Character, Encounter, RuleEntry,
    app::{
        Result,
        files::{self, MB},
    },
    editor::{Influences, Survey},
    text::{Id, Node, count},
};

#[derive(Serialize)]
struct Weighed {
    #[serde(flatten)]
    entry: RuleEntry,
    /// The heading of the form that it is checked on. The rows of one of the book's tables share a form.
    form: String,
    /// How many figures rest on that form.
    figures: usize,
}

/// Shows those of some `entries` that the files use.
pub(super) fn show_for(context: &Context, paths: &[PathBuf], entries: Vec<RuleEntry>) -> Result {
    let mut cast = Cast::default();
    paths.iter().try_for_each(|path| cast.add(context, path))?;
    let survey = Survey::new(&context.rules, &cast.heroes, &cast.creatures, &mut Influences::default());
    let mut weighed = Vec::new();
    for task in survey.tasks_left() {
        for topic in task.topics.iter().filter(|topic| !topic.left_to_check(&context.rules).is_empty()) {
            let entry = entries.iter().find(|entry| entry.subject == topic.subject()).cloned();
            weighed.extend(entry.map(|entry| Weighed { entry, form: task.title.clone(), figures: task.figures }));
        }
    }
    let forms = survey.tasks_left().count();
    context.show(&serde_json::json!({ "entries": weighed, "forms": forms }), || {
        let rows = weighed.iter().map(|Weighed { entry, form, figures }| {
            [form.clone(), figures.to_string(), entry.kind().into(), entry.id().into(), entry.stand_ins().join(", ")]
        });
        say(table(["Form", "Figures", "Kind", "Id", "Stand-ins"], rows))?;
        say(format!("{} to check, the weightiest first.", count(forms as i64, "form")))
    })
}

/// Everyone who is in some files.
#[derive(Default)]
struct Cast {
    heroes: Vec<Character>,
    creatures: Vec<Id>,
}

impl Cast {
    fn add(&mut self, context: &Context, path: &Path) -> Result {
        let text = files::read(path, MB)?;
        let tree = Node::parse(&text, 0, MB as usize).map_err(|error| error.in_file(&path.display().to_string()))?;
        let Some(sides) = tree.get("side") else { return self.add_hero(path) };
        context.scene(path)?;
        let members = sides.items().iter().filter_map(|side| side.get("members")).flat_map(Node::items);
        for who in members.filter_map(|member| member.get("who").unwrap_or(member).text()) {
            if Encounter::names_file(who) {
                self.add_hero(&Context::beside(path, who))?;
            } else {
                self.creatures.extend(context.rules.creature_called(who));
            }
        }
        Ok(())
    }

    fn add_hero(&mut self, path: &Path) -> Result {
        let hero = Context::character(path)?;
        if self.heroes.iter().all(|other| other.text() != hero.text()) {
            self.heroes.push(hero);
        }
        Ok(())
    }
}
