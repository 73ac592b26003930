//! `novus rules`

use clap::Args;

use super::{
    Context,
    console::{say, table},
};
use crate::{
    RuleEntry,
    app::{
        Error, Result,
        words::{self, STAND_IN_NOTE},
    },
    rules::STAND_INS,
};

#[derive(Debug, Args)]
pub(super) struct Search {
    /// A name, part of one, a kind such as `moves`, or a School
    query: Vec<String>,
    /// Only what rests on a stand-in, with the keys that do
    #[arg(long)]
    stand_ins: bool,
}

/// More matches than this are listed a line each.
const IN_FULL: usize = 4;

impl Search {
    pub fn run(self, context: &Context) -> Result {
        let query = self.query.join(" ");
        let mut entries = context.rules.search(&query);
        entries.retain(|entry| !self.stand_ins || !entry.stand_ins().is_empty());
        context.show(&serde_json::json!({ "entries": entries }), || {
            let exact = entries.iter().filter(|entry| {
                [entry.id(), entry.name()].iter().any(|it| crate::text::Id::new(it) == crate::text::Id::new(&query))
            });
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
            match entries.iter().any(|entry| !entry.stand_ins().is_empty()) {
                _ if entries.is_empty() => Err(Error::Refused(format!("nothing in the rules matches `{query}`"))),
                true => say(STAND_IN_NOTE),
                false => Ok(()),
            }
        })
    }

    fn line(&self, entry: &RuleEntry) -> [String; 4] {
        let about = match entry.origin() {
            _ if !self.stand_ins => words::text_of(entry).to_owned(),
            STAND_INS => "all of it".into(),
            _ => entry.stand_ins().join(", "),
        };
        let mark = if entry.stand_ins().is_empty() { "" } else { "*" };
        [entry.kind().into(), entry.id().into(), format!("{}{mark}", entry.name()), about]
    }
}

fn describe(entry: &RuleEntry) -> String {
    let rows =
        words::fields(entry).map(|field| [field.key + if field.stand_in { "*" } else { "" }, field.lines.join("\n")]);
    let title = format!("{} ({} `{}`, from {})", entry.name(), entry.kind(), entry.id(), entry.origin());
    [title, words::text_of(entry).to_owned(), table(["", ""], rows)]
        .into_iter()
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}
