//! `novus play`

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use clap::Args;
use rustyline::{CompletionType, Config, Editor, error::ReadlineError, history::DefaultHistory};

use super::{
    Context,
    console::{self, say},
    save_file::{LARGEST_SAVE, SaveFile, is_saved_fight},
};
use crate::{
    Dice, Encounter, Event, Fight, Refused, Reply,
    app::{
        Error, Result,
        files::{self, MB},
    },
    fight::EventKind,
    play::{Command, Inquiry, Prompt, Viewer},
};

const LARGEST_SCRIPT: u64 = 16 * MB;
const OWN_COMMANDS: &str = "This prompt\n  add FILE.toml [to SIDE]                     a character joins\n  \
    save [FILE] | quit                          once it has a file, the fight is saved after every command";

#[derive(Debug, Args)]
pub(super) struct Play {
    /// An encounter, or a saved fight to resume
    encounter: PathBuf,
    /// Take the commands from this file, one to a line
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Let tactics play everyone to the end, after any script
    #[arg(long)]
    auto: bool,
    /// Save the fight here after every command
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(super) fn narrate(event: &Event) -> Result {
    match (event.kind, event.working()) {
        (EventKind::Round, _) => say(format!("\n== {} ==", event.text().trim_end_matches('.'))),
        (_, "") => say(event.text()),
        (EventKind::Initiative | EventKind::Declare, _) => say(event),
        (_, working) => say(format!("{}\n    {working}", event.text())),
    }
}

struct Session<'a> {
    context: &'a Context,
    fight: Fight,
    /// Files that are added are looked for beside this one first.
    source: PathBuf,
    save: SaveFile,
}

impl Play {
    pub fn run(self, context: &mut Context) -> Result {
        let (text, dice) =
            (files::read(&self.encounter, LARGEST_SAVE)?, std::mem::replace(&mut context.dice, Dice::typed([])));
        let is_saved = is_saved_fight(&text);
        let fight = match is_saved {
            true => Fight::open(&text, &context.rules, dice).map_err(|error| files::fault(&self.encounter, error))?,
            false => Fight::new(&context.read_encounter(&self.encounter, &text)?, dice),
        };
        let mut session = Session { context, fight, source: self.encounter.clone(), save: SaveFile::opened_from(text) };
        let is_live = self.script.is_none() && !self.auto;
        // Only a fight that is played by hand is saved back unasked.
        if let Some(path) = self.save.as_ref().or((is_saved && is_live).then_some(&self.encounter)) {
            session.save.save_to(path, &session.fight)?;
        }
        // A script is saved once, however it ends: writing the whole fight after each line would be quadratic.
        let played = self.play(&mut session);
        played.and(session.keep())?;
        let mut fight = session.fight;
        context.show(&fight, || {
            say(format!(
                "\n{}{}",
                fight.standings(&Viewer::Gm),
                if fight.is_fighting() { fight.prompt() } else { String::new() }
            ))
        })?;
        std::mem::swap(&mut context.dice, fight.dice());
        Ok(())
    }

    fn play(&self, session: &mut Session<'_>) -> Result {
        match &self.script {
            Some(script) => session.follow(script, &files::read(script, LARGEST_SCRIPT)?)?,
            None if self.auto => {}
            None if std::io::stdin().is_terminal() => session.converse()?,
            None => {
                let name = Path::new("standard input");
                let script = files::read_from(name, std::io::stdin(), LARGEST_SCRIPT)?;
                session.follow(name, files::as_text(name, &script)?)?;
            }
        }
        if self.auto {
            let reply = session.fight.finish().map_err(|refused| session.classify(&refused))?;
            session.report(&reply)?;
        }
        Ok(())
    }
}

impl Session<'_> {
    /// Dice from the command line that do not fit are bad input, not a ruling.
    fn classify(&mut self, refused: &Refused) -> Error {
        let reason = refused.to_string();
        if refused.is_about_dice() && self.fight.dice().is_typed() {
            Error::Unreadable(reason)
        } else {
            Error::Refused(reason)
        }
    }

    fn report(&self, reply: &Reply) -> Result {
        if !self.context.json {
            reply.events().iter().try_for_each(narrate)?;
            Some(reply.text()).filter(|text| !text.is_empty()).map_or(Ok(()), say)?;
        }
        Ok(())
    }

    fn keep(&mut self) -> Result {
        self.save.save(&self.fight)
    }

    /// Carries out one line, and says whether to go on.
    fn take(&mut self, line: &str) -> Result<bool> {
        let (verb, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(verb, rest)| (verb, rest.trim()));
        let reply = match &*verb.to_lowercase() {
            "quit" | "exit" if rest.is_empty() => return Ok(false),
            "save" => {
                match rest {
                    "" if self.save.is_named() => self.keep()?,
                    "" => return Err(Error::Refused("name a file, as in `save ford.json`".into())),
                    path => self.save.save_to(path.as_ref(), &self.fight)?,
                }
                return Ok(true);
            }
            "add" if rest.split([' ', '"']).any(Encounter::names_file) => {
                let load = |name: &str| {
                    let beside = Some(self.source.with_file_name(name)).filter(|path| path.exists());
                    self.context
                        .combatant(beside.as_deref().and_then(Path::to_str).unwrap_or(name))
                        .map_err(|error| error.to_string())
                };
                self.fight.read_joining(rest, load).and_then(|joining| self.fight.obey(joining, &Viewer::Gm))
            }
            _ => self.fight.command(line),
        };
        let reply = reply.map_err(|refused| self.classify(&refused))?;
        self.report(&reply)?;
        if line.eq_ignore_ascii_case("help") && !self.context.json {
            say(OWN_COMMANDS)?;
        }
        Ok(true)
    }

    /// The first line that is refused stops a script, since those after it were written for another fight.
    fn follow(&mut self, path: &Path, script: &str) -> Result {
        let lines = (1..).zip(
            script
                .trim_start_matches('\u{feff}')
                .lines()
                .flat_map(|line| line.split('\r'))
                .map(|line| without_comment(line).trim()),
        );
        for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
            if !self.context.json {
                say(format!("> {line}"))?;
            }
            let placed = |reason: String| format!("{}:{number}: {reason}", path.display());
            match self.take(line) {
                Ok(true) => {}
                Ok(false) => break,
                Err(Error::Refused(reason)) => return Err(Error::Refused(placed(reason))),
                Err(error) => return Err(Error::Unreadable(placed(error.to_string()))),
            }
        }
        Ok(())
    }

    fn converse(&mut self) -> Result {
        let broken = |error: ReadlineError| Error::Unreadable(format!("the terminal cannot be read: {error}"));
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        let mut editor: Editor<Completer, DefaultHistory> = Editor::with_config(config).map_err(broken)?;
        say(format!(
            "{}\n{}`help` lists the commands, and Tab completes them.",
            self.fight.name(),
            self.fight.standings(&Viewer::Gm)
        ))?;
        let (mut round, mut asked, mut warned) = (self.fight.round(), None, false);
        loop {
            if std::mem::replace(&mut round, self.fight.round()) < round {
                say(self.fight.standings(&Viewer::Gm))?;
            }
            say(format!("\n{}", self.fight.prompt()))?;
            let prompt = self.fight.waits_for();
            if matches!(prompt, Prompt::Ask(_)) && asked.replace(prompt) != Some(prompt) {
                say(self.fight.obey(Command::Inquire(Inquiry::Actions), &Viewer::Gm)?.text())?;
            }
            editor.set_helper(Some(Completer(self.fight.vocabulary())));
            let line = match editor.readline("> ") {
                Ok(line) => line,
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => "quit".into(),
                Err(error) => return Err(broken(error)),
            };
            match self.take(line.trim()).and_then(|goes_on| self.keep().and(Ok(goes_on))) {
                Ok(false)
                    if !self.save.is_named() && self.fight.is_fighting() && !std::mem::replace(&mut warned, true) =>
                {
                    console::warn("the fight is not saved: `save FILE` keeps it, and `quit` again leaves it");
                }
                Ok(false) => return Ok(()),
                Ok(true) => warned = false,
                Err(error) => console::complain("refused", error),
            }
        }
    }
}

/// A comment starts at a `#` that starts a word.
fn without_comment(line: &str) -> &str {
    let starts_word = |&at: &usize| line[..at].chars().next_back().is_none_or(char::is_whitespace);
    line.match_indices('#').map(|(at, _)| at).find(starts_word).map_or(line, |at| &line[..at])
}

struct Completer(crate::play::Vocabulary);

impl rustyline::completion::Completer for Completer {
    type Candidate = String;

    fn complete(&self, line: &str, at: usize, _: &rustyline::Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line.get(..at).unwrap_or(line);
        let words = self.0.complete(typed).into_iter().map(|word| word + " ");
        Ok((typed.rfind([' ', ';']).map_or(0, |gap| gap + 1), words.collect()))
    }
}

impl rustyline::hint::Hinter for Completer {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completer {}
impl rustyline::validate::Validator for Completer {}
impl rustyline::Helper for Completer {}
