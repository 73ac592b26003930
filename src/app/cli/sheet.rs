//! `novus new`, `novus check` and `novus sheet`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::{
    Context, advise,
    console::{self, say, table},
};
use crate::{
    Leaning, Sheet, Sum, Wish,
    app::{Error, Result, files, words::STAND_IN_NOTE},
    character::Starter,
    rules::{STAND_INS, Stat, mark},
    text::{count, name},
};

#[derive(Debug, Args)]
pub(super) struct New {
    /// Such as `human`; `novus rules races` lists them
    race: String,
    /// Such as `fighter`; `novus rules classes` lists them
    class: String,
    /// Default: Nameless, or with --build an invented one
    #[arg(long)]
    name: Option<String>,
    #[arg(long, value_name = "ID")]
    background: Option<String>,
    /// A School of magic, the primary one first; may be repeated
    #[arg(long, value_name = "ID")]
    school: Vec<String>,
    /// Write a new file here, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Make every choice and spend the CP too
    #[arg(long)]
    build: bool,
    /// What he should be good at: balanced, sturdy, deadly or skilled
    #[arg(long, requires = "build")]
    leaning: Option<Leaning>,
    /// His favourite weapon
    #[arg(long, value_name = "ID", requires = "build")]
    weapon: Option<String>,
    /// From 1 to 20
    #[arg(long, value_name = "N", requires = "build")]
    level: Option<usize>,
    #[command(flatten)]
    effort: advise::Effort,
}

impl New {
    fn build(self, context: &Context) -> Result {
        let Self { race, class, name, background, school: schools, weapon, .. } = self;
        let (leaning, level) = (self.leaning.unwrap_or_default(), self.level.unwrap_or(1));
        let wish = Wish { race, class, name, background, weapon, schools, leaning, level };
        let built = self.effort.adviser(context).build(&wish).map_err(|it| Error::Unreadable(it.to_string()))?;
        if let Some(path) = &self.out {
            files::create(path, built.character().text())?;
        }
        context.show(&built, || match &self.out {
            Some(path) => {
                say(format!("{}\nWrote {} to {}.", advise::reasons(&built), built.character().name(), path.display()))
            }
            None => say(built.character().text()),
        })
    }

    pub fn run(self, context: &mut Context) -> Result {
        if self.build {
            return self.build(context);
        }
        let name = self.name.as_deref().unwrap_or("Nameless");
        name::check(name).map_err(|limit| Error::Unreadable(limit.to_string()))?;
        let book = context.rules.book();
        let starter = || {
            Ok(Starter {
                name,
                race: book.races.find(&self.race)?,
                class: book.classes.find(&self.class)?,
                background: self.background.as_ref().map(|it| book.backgrounds.find(it)).transpose()?,
                schools: self.school.iter().map(|it| book.schools.find(it)).collect::<std::result::Result<_, _>>()?,
            })
        };
        let text = starter().map_err(Error::Unreadable)?.write(&context.rules, &mut context.dice)?;
        if let Some(path) = &self.out {
            files::create(path, &text)?;
        }
        context.show(&json!({ "text": text }), || match &self.out {
            Some(path) => say(format!("Wrote {0}. Edit it, then run: novus check {0}", path.display())),
            None => say(&text),
        })
    }
}

pub(super) fn check(context: &Context, path: &Path) -> Result {
    let character = Context::character(path)?;
    let sheet = character.sheet(&context.rules);
    sheet.warnings.iter().for_each(console::warn);
    let report = json!({
        "problems": sheet.problems,
        "open_choices": sheet.open_choices,
        "waived": sheet.waived,
        "warnings": sheet.warnings,
    });
    context.show(&report, || {
        for it in sheet.problems() {
            let source = character.text().lines().nth((it.line() as usize).saturating_sub(1)).unwrap_or_default();
            let source: String = source.trim().replace('\t', " ").chars().take(150).collect();
            say(format!("{}:{}: {} [{}]\n    {source}", path.display(), it.line(), it.message(), it.rule()))?;
        }
        notes(&sheet).iter().try_for_each(say)?;
        if sheet.problems.is_empty() {
            say(format!("{} is legal at level {}, with {} CP left.", sheet.name, sheet.level, sheet.cp_left()))
        } else {
            Ok(())
        }
    })?;
    match sheet.problems.len() {
        0 => Ok(()),
        found => Err(Error::Refused(format!("{} has {}", sheet.name, count(found as i64, "problem")))),
    }
}

fn notes(sheet: &Sheet) -> Vec<String> {
    let reason =
        |it: &crate::Problem| it.reason().filter(|it| !it.is_empty()).map_or(String::new(), |it| format!(" ({it})"));
    let waived =
        sheet.waived.iter().map(|it| format!("Waived by the GM{}: {} [{}]", reason(it), it.message(), it.rule()));
    waived.chain(sheet.open_choices.iter().map(|it| format!("Still to choose: {}", it.message))).collect()
}

#[derive(Debug, Args)]
pub(super) struct Show {
    file: PathBuf,
    /// As it stood at this level
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Give the terms of every number, and what was bought at each level
    #[arg(long)]
    explain: bool,
    /// Write it as one web page, to print or to send
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Show {
    pub fn run(self, context: &Context) -> Result {
        let character = Context::character(&self.file)?;
        let level = self.level.unwrap_or(character.level());
        let no_such_level =
            || Error::Refused(format!("{} has no level {level}, only 1 to {}", character.name(), character.level()));
        let sheet = character.sheet_at(&context.rules, level).ok_or_else(no_such_level)?;
        Context::warn_of_problems(&self.file, &sheet);
        sheet.warnings.iter().for_each(console::warn);
        if let Some(out) = &self.html {
            if out.canonicalize().ok() == self.file.canonicalize().ok() {
                return Err(files::fault(out, "that is the character's own file"));
            }
            let is_page =
                || files::read_bytes(out, files::MB).is_ok_and(|old| old.starts_with(maud::DOCTYPE.0.as_bytes()));
            if out.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) && !is_page() {
                let aside = files::set_aside(out)?;
                console::warn(format!("{} was not a sheet, and is kept as {}", out.display(), aside.display()));
            }
            files::write(out, crate::app::web::standalone_sheet(&sheet))?;
            return context.show(&sheet, || say(format!("Wrote {}.", out.display())));
        }
        context.show(&sheet, || {
            let mut parts = vec![
                heading(&sheet),
                stats(&sheet),
                attacks(&sheet),
                magic(&sheet),
                skills(&sheet),
                belongings(&sheet),
            ];
            parts.extend(self.explain.then(|| explanation(&sheet)));
            parts.extend([notes(&sheet).join("\n"), STAND_IN_NOTE.into()]);
            parts.retain(|part| !part.is_empty());
            say(parts.join("\n\n"))
        })
    }
}

fn marked(sum: &Sum) -> String {
    format!("{}{}", sum.total(), sum.mark())
}

fn signed(sum: &Sum) -> String {
    format!("{:+}{}", sum.total(), sum.mark())
}

fn heading(sheet: &Sheet) -> String {
    let [race, class, background] = &sheet.lineage;
    let of = |now: Option<i32>, full: &Sum| now.map_or(marked(full), |now| format!("{now} of {}", marked(full)));
    let mut figures = vec![
        format!("Hits {}", of(sheet.current.hits, &sheet.hits)),
        format!("DEF {}", marked(sheet.def())),
        format!("AR {}", marked(sheet.ar())),
        format!("Initiative {}", signed(&sheet.initiative)),
        format!("Move {}'{}", sheet.movement.total(), sheet.movement.mark()),
        format!("Fate Points {}", sheet.fate_points()),
        format!("SP {}", of(sheet.current.spell_points.map(i32::from), &sheet.spell_points)),
        format!("CP {} of {} spent", marked(&sheet.cp_spent), marked(&sheet.cp_earned)),
    ];
    figures.extend(sheet.xp.map(|xp| format!("XP {xp}")));
    let states = sheet.states();
    let now = if states.is_empty() { String::new() } else { format!("\n  Now: {}", states.join("; ")) };
    format!("{}: level {} {race} {class}, {background}\n  {}{now}", sheet.name, sheet.level, figures.join("   "))
}

fn stats(sheet: &Sheet) -> String {
    let row = |label: &str, cell: fn(&crate::character::StatLine) -> String| {
        std::array::from_fn(|at| at.checked_sub(1).map_or(label.to_owned(), |at| cell(&sheet.stats[at])))
    };
    let headings: [String; 9] =
        std::array::from_fn(|at| at.checked_sub(1).map_or(String::new(), |at| format!(">{}", Stat::ALL[at].short())));
    table(
        headings.each_ref().map(String::as_str),
        [
            row("Value", |it| marked(&it.value)),
            row("Bonus", |it| format!("{:+}", it.bonus)),
            row("Save", |it| signed(&it.save)),
        ],
    )
}

fn attacks(sheet: &Sheet) -> String {
    let mut rows = Vec::new();
    for attack in &sheet.arsenal.attacks {
        for (index, line) in sheet.move_lines(attack).enumerate().filter(|(index, line)| *index == 0 || !line.basic) {
            let marks = line.marks;
            rows.push([
                if index == 0 { attack.label() } else { format!("  {}", line.name) },
                line.ab.map_or(String::new(), |ab| format!("{ab:+}{}", mark(marks.ab))),
                line.damage.map_or(String::new(), |damage| format!("{damage}{}", mark(marks.damage))),
                format!("{}{}", line.total_def, mark(marks.def)),
                format!("{}{}", line.ap, mark(marks.ap)),
                if index == 0 { sheet.attack_notes(attack).join("; ") } else { String::new() },
            ]);
        }
    }
    let called = crate::app::words::called_ar(sheet);
    let moves = sheet.move_summaries();
    let moves = moves.iter().map(|it| [it.name.to_string(), format!("{}. {}", it.figures, it.description.prose())]);
    format!(
        "Attacks, each with the DEF that it leaves\n{}\n  {called}\n\nMoves\n{}",
        table(["", ">AB", ">Base Damage", ">DEF", ">AP", ""], rows),
        table(["", ""], moves)
    )
}

fn magic(sheet: &Sheet) -> String {
    let book = &sheet.spellbook;
    if book.spells.is_empty() && book.school.is_none() {
        return String::new();
    }
    let mut lines =
        vec![format!("Magic: {}, {} of {} spells known", sheet.caster, book.spells.len(), sheet.most_spells)];
    lines.extend(book.school.iter().map(|it| {
        let rows = [
            ("School", format!("{} ({})", it.name, it.title)),
            ("Mana", it.mana_source.clone()),
            ("Style", it.casting_style.clone()),
        ];
        let focus =
            format!("{}, {}; {} without it. {}", it.focus, sheet.current.focus, it.without_focus, it.regain.text);
        table(["", ""], rows.into_iter().chain([("Focus", focus)]).map(|(key, value)| [key.into(), value]))
    }));
    let spells = book.spells.iter().map(|known| {
        let (spell, skill) = (&known.spell, book.skill_for(&known.spell).ok());
        let ctn = format!(
            "{}{}",
            spell.ctn + book.impedance.total(),
            mark(known.ctn_origin == STAND_INS || book.impedance.rests_on_stand_in())
        );
        let described = sheet.describe_spell(known);
        let mut about = described.without_price();
        for (id, option) in &spell.options {
            about += &format!("\n{} (`{id}`)", known.option_with_price(id, option));
        }
        [
            spell.name.to_string(),
            skill.map_or("none".into(), |it| signed(&it.bonus)),
            ctn,
            described.figure("SP").to_owned(),
            about,
        ]
    });
    lines.extend((!book.spells.is_empty()).then(|| table(["Spell", ">Roll", ">CTN", ">SP", ""], spells)));
    lines.extend(book.bases.iter().map(|it| {
        format!("  {} Base*: {}", it.base.name, crate::text::list(it.forms().map(|(_, form)| &form.name), "and"))
    }));
    lines.join("\n")
}

fn skills(sheet: &Sheet) -> String {
    let cells = |it: &crate::character::SkillLine| {
        [
            format!("{}{}", it.name, if it.favored { " (F)" } else { "" }),
            if it.ranks > 0 { it.ranks.to_string() } else { String::new() },
            signed(&it.bonus),
        ]
    };
    let all: Vec<_> = sheet.skills.values().map(cells).collect();
    let (left, right) = all.split_at(all.len().div_ceil(2));
    let rows = left.iter().enumerate().map(|(at, [name, ranks, bonus])| {
        let [other, its_ranks, its_bonus] = right.get(at).cloned().unwrap_or_default();
        [name.clone(), ranks.clone(), bonus.clone(), format!("  {other}"), its_ranks, its_bonus]
    });
    format!("Skills (F is Favored)\n{}", table(["", ">Ranks", ">Bonus", "", ">Ranks", ">Bonus"], rows))
}

fn belongings(sheet: &Sheet) -> String {
    let talents = sheet.talents.iter().map(|it| {
        [
            format!("{}{}", it.name, mark(it.stand_in)),
            it.text.clone() + &it.from.as_ref().map_or(String::new(), |from| format!(" ({from})")),
        ]
    });
    let carried = sheet
        .equipment
        .iter()
        .map(|it| if it.count == 1 { it.name.clone() } else { format!("{} x{}", it.name, it.count) });
    let rows = [
        ("Speaks", sheet.languages[0].join(", ")),
        ("Writes", sheet.languages[1].join(", ")),
        ("Carries", carried.collect::<Vec<_>>().join(", ")),
        ("Coins", sheet.coins.iter().map(|(coin, number)| format!("{number} {coin}")).collect::<Vec<_>>().join(", ")),
        ("Player", sheet.player.clone()),
        ("Notes", sheet.notes.replace('\r', "")),
    ];
    let rows = rows.into_iter().filter(|(_, value)| !value.is_empty()).map(|(key, value)| [key.into(), value]);
    format!("Talents\n{}\n\n{}", table(["", ""], talents), table(["", ""], rows))
}

fn explanation(sheet: &Sheet) -> String {
    let name = |key: &str| match key.split('.').collect::<Vec<_>>()[..] {
        ["attacks", index, figure] => index
            .parse()
            .ok()
            .and_then(|at: usize| sheet.arsenal.attacks.get(at))
            .map(|it| format!("{} {figure}", it.label())),
        _ => None,
    };
    let sums = sheet.sums().into_iter().map(|(key, sum)| [name(&key).unwrap_or(key), marked(sum), format!("= {sum}")]);
    let bought = sheet.purchases.iter().map(|it| {
        let ranks = it.ranks.map(|ranks| format!(", {}", count(ranks, "rank")));
        let extra = ranks
            .or(it
                .skill
                .as_ref()
                .map(|skill| format!(", under {}", sheet.skills.get(skill).map_or(&**skill, |line| &line.name))))
            .unwrap_or_default();
        let paid = it.allowance.map_or(String::new(), |paid| format!(" (the class paid {paid})"));
        [
            it.level.to_string(),
            format!("{}{}", it.cost, mark(it.origin == STAND_INS)),
            format!("{}{extra}{paid}", it.name),
        ]
    });
    format!(
        "How each number is made\n{}\n\nPurchases\n{}",
        table(["", ">", ""], sums),
        table([">Level", ">CP", ""], bought)
    )
}
