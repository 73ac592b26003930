//! The command line.

mod actions;
mod advise;
mod balance;
mod console;
mod context;
mod double_click;
mod import;
mod map;
mod odds;
mod play;
mod price;
mod rules;
mod save_file;
mod serve;
mod sheet;
mod simulate;
mod stand_ins;

use std::{path::PathBuf, process::ExitCode};

use clap::{Args, CommandFactory, Parser, Subcommand};

use self::{console::say, context::Context};
use super::{Error, Result, files, samples};

/// An unofficial companion for the tabletop game Novus 1st Edition: characters, fights, magic and odds.
#[derive(Debug, Parser)]
#[command(name = "novus", version, after_help = "Exit status: 0 done, 1 the rules say no, 2 the input cannot be read.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "For every command")]
struct Common {
    /// Print one JSON document
    #[arg(long, global = true)]
    json: bool,
    /// Use these faces of real dice, in the order rolled
    #[arg(long, global = true, value_name = "10,4,7", conflicts_with = "seed")]
    dice: Option<String>,
    /// Repeat a random run exactly
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Lay a pack over the built-in rules; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pack: Vec<PathBuf>,
    /// The data folder, whose packs apply to every command
    #[arg(long, global = true, env = "NOVUS_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Start the app in the browser; `novus` alone does too, or opens the one that is running
    Serve(serve::Serve),
    /// Write a commented starter file for a character, or build a whole one
    New(sheet::New),
    /// Report every rule that a character breaks
    Check { file: PathBuf },
    /// Show a character's sheet
    Sheet(sheet::Show),
    /// Write the ready-made characters and encounters into a folder
    Samples { dir: PathBuf },
    /// Look anything up in the rules
    Rules(rules::Search),
    /// Roll 2d10
    Roll(actions::Roll),
    /// Make one attack
    Attack(actions::Attack),
    /// Cast one spell
    Cast(actions::Cast),
    /// Build and price a spell from a Spell Base, and codify it
    Spell(actions::Design),
    /// The Spell Points that time gives back
    Recover(actions::Recover),
    /// Run a fight, at a prompt or by tactics
    Play(play::Play),
    /// A map's size and doors, and sight and the way between two points
    Map(map::Survey),
    /// Exact chances
    #[command(subcommand)]
    Odds(odds::Question),
    /// Play an encounter thousands of times
    Simulate(simulate::Simulate),
    /// Find the foes that give a party a chosen chance of winning
    Balance(balance::Find),
    /// What a character should buy next, or spend his CP for him
    Advise(advise::Advise),
    /// Whether a Move, spell or Talent has a fair price
    Price(price::Price),
    /// Read text pasted from the book into a pack
    Import(import::Paste),
    /// Print the JSON Schema of a file format: character, encounter or pack
    Schema { format: crate::schema::Format },
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
}

/// Runs the program with the arguments of the process.
pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let is_double_click = std::env::args_os().len() == 1;
    match run(command, common) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::complain("error", &error);
            if is_double_click {
                double_click::keep_on_screen(&error);
            }
            ExitCode::from(if matches!(error, Error::Refused(_)) { 1 } else { 2 })
        }
    }
}

fn run(command: Option<Command>, common: Common) -> Result {
    let context = &mut Context::new(common)?;
    let Some(command) = command else { return double_click::start(context) };
    match command {
        Command::Serve(serve) => serve.run(context),
        Command::Import(paste) => paste.run(context),
        Command::New(new) => new.run(context),
        Command::Check { file } => sheet::check(context, &file),
        Command::Sheet(show) => show.run(context),
        Command::Samples { dir } => write_samples(context, &dir),
        Command::Rules(search) => search.run(context),
        Command::Roll(roll) => roll.run(context),
        Command::Attack(attack) => attack.run(context),
        Command::Cast(cast) => cast.run(context),
        Command::Spell(design) => design.run(context),
        Command::Recover(recover) => recover.run(context),
        Command::Play(play) => play.run(context),
        Command::Map(survey) => survey.run(context),
        Command::Odds(question) => question.run(context),
        Command::Simulate(simulate) => simulate.run(context),
        Command::Balance(find) => find.run(context),
        Command::Advise(advise) => advise.run(context),
        Command::Price(price) => price.run(context),
        Command::Schema { format } => console::json(&crate::schema::of(format)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "novus", &mut script);
            console::raw(&script)
        }
    }?;
    context.warn_of_spare_dice();
    Ok(())
}

fn write_samples(context: &Context, dir: &std::path::Path) -> Result {
    std::fs::create_dir_all(dir).map_err(|error| files::fault(dir, error))?;
    let mut written = Vec::new();
    for (name, text) in samples::CHARACTERS.iter().chain(samples::ENCOUNTERS) {
        let path = dir.join(name);
        if path.exists() && files::read(&path, files::MB).ok().as_deref() != Some(text) {
            console::warn(format!("{} has been changed, and is left as it is", path.display()));
        } else {
            files::write(&path, text)?;
            written.push(*name);
        }
    }
    context.show(&serde_json::json!({ "files": written }), || {
        say(format!("Wrote {} files. Try: novus play {} --auto", written.len(), dir.join("ambush.toml").display()))
    })
}
