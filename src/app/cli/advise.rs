//! `novus advise`

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    Context,
    balance::share,
    console::{say, table},
};
use crate::{
    Advice, Adviser, Encounter, Spending, Suggestion,
    advice::{Sureness, USUAL_COMBAT_SHARE, USUAL_FIGHTS},
    app::{
        Result,
        files::{self, MB},
        words::{self, STAND_IN_NOTE},
    },
    rules::{Kind, mark},
    text::{Node, list},
};

#[derive(Debug, Args)]
pub(super) struct Effort {
    /// About how many fights go to telling close purchases apart. Default: 120,000
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(0..=100_000_000))]
    fights: Option<u64>,
    /// Default: one for each core
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Effort {
    pub fn adviser(&self, context: &Context) -> Adviser {
        let threads = self.threads.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let adviser = Adviser::new(&context.rules).threads(threads).seed(context.seed.unwrap_or_else(rand::random));
        adviser.fights(self.fights.unwrap_or(USUAL_FIGHTS))
    }
}

#[derive(Debug, Args)]
pub(super) struct Advise {
    file: PathBuf,
    /// A creature or a character to duel, or an encounter. Default: a spread of foes of his strength
    #[arg(long, value_name = "WHO|ENCOUNTER")]
    against: Option<String>,
    /// Make his open choices and spend his CP
    #[arg(long, requires = "out")]
    spend: bool,
    /// The share of the CP that goes to fighting. Default: 70%
    #[arg(long, value_name = "70%", requires = "spend", value_parser = combat_share)]
    combat: Option<f64>,
    /// Where the character is written. It may be his own file, and otherwise has to be a new one
    #[arg(short, long, value_name = "FILE", requires = "spend")]
    out: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

fn combat_share(typed: &str) -> std::result::Result<f64, &'static str> {
    share(typed).filter(|share| (0.0..=1.0).contains(share)).ok_or("give a share from 0% to 100%")
}

impl Advise {
    pub fn run(self, context: &Context) -> Result {
        let character = Context::character(&self.file)?;
        Context::warn_of_problems(&self.file, &character.sheet(&context.rules));
        let adviser = match &self.against {
            Some(who) if is_an_encounter(who) => {
                self.effort.adviser(context).in_encounter(&context.encounter(Path::new(who))?)
            }
            Some(who) => self.effort.adviser(context).against(&context.combatant(who)?),
            None => self.effort.adviser(context),
        };
        let Some(out) = &self.out else {
            let advice = adviser.advise(&character);
            return context.show(&advice, || say(describe(character.name(), &advice)));
        };
        let is_his_own = out.canonicalize().ok() == self.file.canonicalize().ok();
        if out.exists() && !is_his_own {
            return Err(files::fault(out, "that file is there already; name a new one, or the character's own"));
        }
        let spending = adviser.spend(&character, self.combat.unwrap_or(USUAL_COMBAT_SHARE))?;
        if !is_his_own {
            files::create(out, spending.character().text())?;
        } else if Context::character(out)?.text() == character.text() {
            files::write(out, spending.character().text())?;
        } else {
            return Err(files::fault(out, "it was changed while the fights were played, so it is left as it is"));
        }
        context.show(&spending, || say(format!("{}\nWrote {}.", reasons(&spending), out.display())))
    }
}

/// Whatever is wrong with the file is told when it is read as the one or the other.
fn is_an_encounter(who: &str) -> bool {
    let text = Encounter::names_file(who).then(|| files::read(Path::new(who), MB).ok()).flatten();
    text.is_some_and(|text| Node::parse(&text, 0, MB as usize).is_ok_and(|file| file.get("side").is_some()))
}

pub(super) fn reasons(spending: &Spending) -> String {
    if spending.reasons().is_empty() {
        return "There was nothing left to choose or to buy.".into();
    }
    let rows = spending.reasons().iter().map(|it| {
        let cost = if it.cost > 0 { it.cost.to_string() } else { String::new() };
        [it.level.to_string(), cost, it.what.clone(), format!("{}\n{}", it.why, it.changes).trim_end().to_owned()]
    });
    table([">Level", ">CP", "", "Why"], rows)
}

fn title(suggestion: &Suggestion) -> String {
    let name = format!("{}{}", suggestion.name, mark(suggestion.stand_in));
    match (suggestion.kind, &suggestion.skill) {
        (Kind::Skill, _) => format!("A rank of {name}"),
        (Kind::Style | Kind::School, _) => list(&suggestion.includes, "and"),
        (_, Some(skill)) => format!("{name}, under {skill}"),
        _ => name,
    }
}

fn describe(name: &str, advice: &Advice) -> String {
    if advice.options.is_empty() {
        return format!("{name} has {} CP left, which buy nothing. Add a `[[level]]` to give him more.", advice.cp);
    }
    let mut parts = vec![format!("{name} has {} CP. {}", advice.cp, words::footing(advice))];
    let ranked = advice.ranked().map(|it| {
        let place = it.rank.unwrap_or_default().to_string();
        [place, title(it), it.cost.to_string(), words::worth(it), it.changes.to_string()]
    });
    parts.push(match advice.ranked().next() {
        Some(_) => table([">", "Best for each CP", ">CP", "In fights (95%)", "On the sheet"], ranked),
        None => "Nothing that he can buy clearly wins more fights.".into(),
    });

    let unranked = advice.options.iter().filter(|it| it.rank.is_none());
    let mut skills: Vec<_> = unranked.clone().filter(|it| !it.changes.chances.is_empty()).collect();
    skills.sort_by_key(|it| (it.cost, &it.name));
    let rows = skills.iter().map(|it| [title(it), it.cost.to_string(), it.changes.to_string()]);
    parts.extend((!skills.is_empty()).then(|| table(["Outside fights", ">CP", ""], rows)));
    for (sureness, heading) in [(Sureness::Unclear, "No clear change"), (Sureness::Loses, "Worse, as tactics play it")]
    {
        let mut names: Vec<String> = unranked.clone().filter(|it| it.sureness == sureness).map(title).collect();
        names.sort();
        parts.extend((!names.is_empty()).then(|| table([heading], [[names.join("; ")]])));
    }
    let mut notes = vec!["Those that share a place are too close to call. `--json` lists every purchase.".to_owned()];
    if !advice.stand_ins.is_empty() {
        notes.push(format!("This rests on stand-ins: {}.\n{STAND_IN_NOTE}", advice.stand_ins.join(", ")));
    }
    parts.push(notes.join("\n"));
    parts.join("\n\n")
}
