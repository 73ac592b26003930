//! `novus import`

use std::path::PathBuf;

use clap::Args;

use super::{
    Context,
    console::{say, table, warn},
};
use crate::{
    Pack, Rules,
    app::{Error, Result, files, packs::LARGEST_PACK, words},
    import::Import,
};

#[derive(Debug, Args)]
pub(super) struct Paste {
    /// A file of text copied from the book or the publisher's site
    text: PathBuf,
    /// The pack to add to, or to make. Without it, nothing is saved
    #[arg(long, value_name = "PACK")]
    out: Option<PathBuf>,
    /// The School of spells whose text names none
    #[arg(long, value_name = "ID")]
    school: Option<String>,
}

impl Paste {
    pub fn run(self, context: &Context) -> Result {
        let existing = self
            .out
            .as_ref()
            .filter(|path| path.exists())
            .map(|path| files::read(path, LARGEST_PACK).map(|text| (path, text)))
            .transpose()?;
        // What the pack already holds counts as known, so that pasting again updates it.
        let own = existing.iter().map(|(path, text)| Pack::new(path.display().to_string(), text));
        let rules = Rules::with_packs(&context.rules.packs().iter().cloned().chain(own).collect::<Vec<_>>())?;
        let import = Import::read(&files::read(&self.text, LARGEST_PACK)?, &rules, self.school.as_deref());
        let import = import.map_err(|error| error.in_file(&self.text.display().to_string()))?;
        if let Some(caution) = import.caution() {
            warn(caution);
        }
        let out = self.out.as_ref().filter(|_| !import.entries.is_empty());
        if let Some(path) = out {
            files::write(path, import.onto(existing.as_ref().map(|(_, text)| &**text))?)?;
        }
        context.show(&import, || {
            for it in &import.entries {
                let changes =
                    it.changes.iter().map(|it| [it.key.clone(), words::change(it.from.as_deref(), it.to.as_deref())]);
                let parts = it
                    .automated
                    .iter()
                    .map(|it| ["automated".into(), it.clone()])
                    .chain(it.notes.iter().map(|it| ["for the GM".into(), it.clone()]));
                let state = it.outcome();
                say(format!(
                    "{} ({} `{}`, {state})\n{}",
                    it.name,
                    it.kind,
                    it.id,
                    table(["", ""], changes.chain(parts))
                ))?;
            }
            import.skipped.iter().try_for_each(|it| say(format!("Skipped line {}: {}", it.line, it.reason)))?;
            say(out.map_or("Nothing was saved.".into(), |path| format!("Saved to {}.", path.display())))
        })?;
        if import.entries.is_empty() { Err(Error::Unreadable("no entry or table was found".into())) } else { Ok(()) }
    }
}
