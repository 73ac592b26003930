//! `novus rules`

use std::path::PathBuf;

use clap::Args;

use super::{
    Context,
    console::{say, table},
    stand_ins,
};
use crate::{
    RuleEntry,
    app::{
        Error, Result,
        words::{self, STAND_IN_NOTE},
    },
    rules::{CORE, STAND_INS, Subject, mark},
};

#[derive(Debug, Args)]
pub(super) struct Search {
    /// A name, part of one, a game term, a kind such as `moves`, a School, or `guide` for how to play
    query: Vec<String>,
    /// Only what rests on a stand-in, with the keys that do
    #[arg(long)]
    stand_ins: bool,
    /// With --stand-ins: only what these characters and encounters use, the weightiest first
    #[arg(long = "for", value_name = "FILE", num_args = 1.., requires = "stand_ins")]
    users: Vec<PathBuf>,
}

/// More matches than this are listed a line each.
const IN_FULL: usize = 4;

impl Search {
    pub fn run(self, context: &Context) -> Result {
        let query = self.query.join(" ");
        let mut entries = context.rules.search(&query);
        entries.retain(|entry| !self.stand_ins || !entry.stand_ins().is_empty());
        if !self.users.is_empty() {
            return stand_ins::show_for(context, &self.users, entries);
        }
        context.show(&serde_json::json!({ "entries": entries }), || {
            if entries.first().is_some_and(|entry| entry.is_a_guess) {
                say(format!("Nothing is called `{query}`. This is what is spelled most like it.\n "))?;
            }
            let exact = entries.iter().filter(|entry| entry.is_called(&query));
            let full: Vec<&RuleEntry> =
                if entries.len() <= IN_FULL { entries.iter().collect() } else { exact.collect() };
            full.iter().try_for_each(|entry| say(describe(entry) + "\n "))?;
            let rest: Vec<_> = entries
                .iter()
                .filter(|entry| !full.iter().any(|it| std::ptr::eq(*it, *entry)))
                .map(|entry| self.line(entry))
                .collect();
            if !rest.is_empty() {
                say(table(["Kind", "Id", "Name", if self.stand_ins { "Stand-ins" } else { "" }], rest))?;
            }
            match entries.iter().any(|entry| entry.is_marked() || entry.description.has_stand_in()) {
                _ if entries.is_empty() => Err(Error::Refused(format!("nothing in the rules matches `{query}`"))),
                true => say(STAND_IN_NOTE),
                false => Ok(()),
            }
        })
    }

    fn line(&self, entry: &RuleEntry) -> [String; 4] {
        let about = match entry.origin() {
            _ if !self.stand_ins => entry.description.prose(),
            STAND_INS => "all of it".into(),
            _ => entry.stand_ins().join(", "),
        };
        let name = format!("{}{}", entry.name(), mark(entry.is_marked() || self.stand_ins));
        [entry.kind().into(), entry.id().into(), name, about]
    }
}

fn describe(entry: &RuleEntry) -> String {
    let description = &entry.description;
    let from = if entry.origin() == CORE { String::new() } else { format!(", from {}", entry.origin()) };
    let is_typed_in_files = matches!(entry.subject, Subject::Entry(..) | Subject::Section(_));
    let id = if is_typed_in_files { format!(" `{}`", entry.id()) } else { String::new() };
    let own_mark = mark(entry.origin() == STAND_INS);
    let mut parts = vec![format!("{}{own_mark} ({}{id}{from})", entry.name(), words::kind_of(entry))];
    let paragraphs = [description.figures_without(&[]), description.prose()];
    parts.extend(paragraphs.into_iter().filter(|words| !words.is_empty()).map(|words| table([""], [[words]])));
    if !description.details.is_empty() {
        parts.push(table(["", ""], description.details.iter().map(|line| [line.label.clone(), line.value.clone()])));
    }
    parts.join("\n")
}
