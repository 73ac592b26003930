//! The commands that are steps: declarations, the GM's overrides, and what happens outside the round.

use super::{
    Outcome, Voice,
    declare::Declaration,
    people::{People, Stop},
    words::{LARGEST, Sight, Words, after_verb},
};
use crate::{
    fight::{Action, Event, EventKind, Next, Point, Presence, Resolver, Scene, StatusKind, Test, Trap, Who},
    magic::{Focus, Mana},
    rules::{self, Activity, Amount, Aspect, CORE, Condition, Effect, Lasts, Qualities, Rules, Save, Time},
    text::{Id, count, list},
};

type Table<'r, 'p> = Resolver<'r, People<'p>>;

/// The speaker's view of the fight as it is before a step changes it.
macro_rules! sight {
    ($table:ident, $voice:expr) => {
        Sight { scene: $table.scene(), controls: $table.table.controls, voice: $voice }
    };
}

pub(super) fn perform(table: &mut Table<'_, '_>, line: &str, voice: &Voice, rules: &Rules) -> Outcome {
    if let Some((who, rest)) = sight!(table, voice).speaker(line) {
        return declare(table, who, rest, voice).and(Ok(Some(who)));
    }
    let mut words = Words::new(line);
    let verb = Id::new(words.word().unwrap_or_default());
    match &*verb {
        "start" => {
            table.scene().can_start()?;
            table.start();
            table.table.tactics.reset();
            note(table, EventKind::Round, None, "Roll initiative.".into());
        }
        "end" => {
            if !table.state.is_fighting {
                return Err("no fight is on".into());
            }
            let winner = words.peek().map(|_| sight!(table, voice).fighters(&mut words)).transpose()?;
            table.end(winner.and_then(|named| Some(table.roster.side_of(*named.first()?))));
        }
        "note" => {
            note(table, EventKind::Note, None, after_verb(line).into());
            return Ok(None);
        }
        "add" => return Err("to add someone unseen, end the `add` command with `hidden`".into()),
        "pass" => pass_time(table, &mut words)?,
        "encounters" => check_for_encounters(table, &mut words, rules)?,
        "treasure" => {
            let level = words.number("the foe's level", 1..=100)?;
            let treasure = rules.roll_treasure(level, table.table.dice).map_err(|error| error.to_string())?;
            note(table, EventKind::Note, None, format!("Treasure for level {level}: {treasure}"));
        }
        "oppose" => {
            let sight = sight!(table, voice);
            let mut party = || {
                words.keyword(&["against", "vs"]);
                let who = sight.fighter(&mut words)?;
                sight.test(who, &mut words).map(|test| (who, test))
            };
            let (first, second) = (party()?, party()?);
            table.oppose(first, second)?;
        }
        "hits" | "damage" | "heal" | "sp" | "fate" | "bleed" | "init" | "ap" | "fall" => {
            return set_figure(table, &verb, words);
        }
        _ => {
            let place = if &*verb == "place" { Some(words.last().unwrap_or_default().parse::<Point>()?) } else { None };
            let named = sight!(table, voice).fighters(&mut words)?;
            for (nth, &who) in (0..).zip(&named) {
                let mut words = words.clone();
                if !voice.speaks_for(who) {
                    return Err(format!("{} is not yours to play", table.roster.name(who)).into());
                }
                present(table, who)?;
                match place {
                    Some(at) => table.place(who, Point { y: at.y + 5.0 * f64::from(nth), ..at }),
                    None => act_on(table, &verb, who, &mut words, voice, rules)?,
                }
                words.keyword(&["at"]);
                words.end()?;
            }
            return Ok(named.first().copied().filter(|_| named.len() == 1));
        }
    }
    words.end()?;
    Ok(None)
}

fn note(table: &mut Table<'_, '_>, kind: EventKind, who: Option<Who>, text: String) {
    table.tell(|_| Event::new(kind, who, text));
}

fn present(table: &Table<'_, '_>, who: Who) -> Result<(), Stop> {
    if table.state[who].is_present() {
        Ok(())
    } else {
        Err(format!("{} is dead or gone", table.roster.name(who)).into())
    }
}

fn declare(table: &mut Table<'_, '_>, who: Who, line: &str, voice: &Voice) -> Result<(), Stop> {
    let (next, mut words) = (table.scene().next(), Words::new(line));
    let may_jump = table.table.controls[who.index()].hidden && *voice == Voice::Gm;
    if next != Next::Start && next != Next::Declare(who) && !may_jump {
        if !words.keyword(&["hold"]) {
            return Err(format!("it is not {}'s turn to declare", table.roster.name(who)).into());
        }
        words.keyword(&["until"]);
        let ip = words.number("the initiative to act at", -LARGEST..=LARGEST)?;
        return Ok(words.end().map(|()| table.hold(who, ip))??);
    }
    let plan = Declaration::read(sight!(table, voice), who, line)?;
    if next == Next::Start {
        if plan.actions.iter().all(|action| matches!(action, Action::Defend(_))) {
            return Err("name an action; waiting and defending are for a fight".into());
        }
        return Ok(table.act(who, &plan)??);
    }
    // Tactics weigh a cancel against what the action is worth, so they rate his turn even when he chooses it.
    if table.table.controls[who.index()].standing(super::Matter::Cancel) == super::Standing::Auto
        && table.state[who].can_act()
    {
        table.table.tactics.declare(Scene { roster: table.roster, state: table.state }, who);
    }
    Ok(if next == Next::Declare(who) { table.declare(who, plan) } else { table.redeclare(who, plan) }?)
}

fn set_figure(table: &mut Table<'_, '_>, verb: &str, mut words: Words<'_>) -> Outcome {
    let quality = words.clone().last().and_then(|word| word.parse().ok()).filter(|_| verb == "damage");
    quality.and_then(|_| words.last());
    let least = if matches!(verb, "hits" | "init") { -LARGEST } else { 0 };
    let figure = words.last_number(if verb == "fall" { "the feet" } else { "the figure" }, least..=LARGEST)?;
    let named = sight!(table, &Voice::Gm).fighters(&mut words)?;
    words.end()?;
    for who in named {
        let (roster, name) = (table.roster, table.roster.name(who));
        if verb != "hits" {
            present(table, who)?;
        }
        let qualities = quality.map(Qualities::of).unwrap_or_default();
        match verb {
            "hits" => table.set_hits(who, figure),
            "damage" => table.hurt(None, who, figure, qualities, |event| event.worked("by the GM".into())),
            "heal" => table.heal(who, figure, None, "the GM"),
            "init" => table.set_initiative(who, figure)?,
            "fall" => table.fall(who, figure)?,
            "ap" if !table.state.is_fighting => return Err("AP are counted only in a fight".into()),
            _ => {
                let fighter = &mut table.state[who];
                let has = match verb {
                    "sp" => {
                        fighter.mana = Mana::new(figure.min(roster.profile(who).spell_points));
                        format!("has {} SP", fighter.mana.points)
                    }
                    "fate" => {
                        fighter.fate = figure;
                        format!("has {}", count(figure, "Fate Point"))
                    }
                    "ap" => {
                        fighter.turn.ap = figure.min(100);
                        format!("has {} AP for this round", fighter.turn.ap)
                    }
                    _ => {
                        fighter.bleeding = figure;
                        format!("is bleeding {figure} a round")
                    }
                };
                note(table, EventKind::Override, Some(who), format!("{name} {has}."));
            }
        }
    }
    Ok(None)
}

/// `[for TIME]`, where a bare number is rounds.
fn duration(words: &mut Words<'_>) -> Result<Option<i32>, String> {
    let Some(text) = words.after("for").map(|mut rest| rest.text()) else { return Ok(None) };
    let Time(rounds) = text.parse().or_else(|cause| format!("{text} rounds").parse().or(Err(cause)))?;
    if rounds > 0 { Ok(Some(rounds)) } else { Err("that lasts at least 1 round".into()) }
}

fn act_on(
    table: &mut Table<'_, '_>,
    verb: &str,
    who: Who,
    words: &mut Words<'_>,
    voice: &Voice,
    rules: &Rules,
) -> Result<(), Stop> {
    let (roster, name) = (table.roster, table.roster.name(who));
    match verb {
        "remove" => {
            note(table, EventKind::Override, Some(who), format!("{name} leaves."));
            table.remove(who, Presence::Left);
        }
        "condition" => {
            let rounds = duration(words)?;
            table.impose(who, words.text().parse()?, rounds)?;
        }
        "lift" => {
            let typed = words.text();
            match typed.parse::<Condition>() {
                Ok(condition) if table.state[who].totals.has(condition) => table.lift(who, condition),
                _ if table.lift_modifiers(who, |label| {
                    ["mod", "mods"].contains(&&*typed) || Id::new(label) == Id::new(&typed)
                }) => {}
                _ => return Err(format!("{name} has no condition or modifier `{typed}`").into()),
            }
        }
        "mod" => {
            words.keyword(&["by"]);
            let (once, by) = (words.flag(&["once"]), words.number("the modifier", -100..=100)?);
            let mut label = None;
            let mut rounds = None;
            while let Some((keyword, mut rest)) = words.last_clause(&["as", "for"]) {
                match keyword {
                    "as" => label = Some(rest.text()),
                    _ => rounds = duration(&mut Words::new(&format!("for {}", rest.text())))?,
                }
            }
            words.keyword(&["to"]);
            let to = words.word().map_or(Ok(Aspect::Actions), str::parse)?;
            let label = label.unwrap_or_else(|| "GM".into());
            let source = Id::new(&format!("gm {label}"));
            // The GM's word replaces his last, weaker or not.
            table.state[who].statuses.retain(|it| !matches!(&it.kind, StatusKind::Modifier { to: old, source: from, .. } if *old == to && *from == source));
            let kind = StatusKind::Modifier {
                to,
                by,
                label: label.into(),
                source,
                origin: CORE.into(),
                magical: false,
                skill: None,
                next_roll_only: once,
            };
            table.modify(who, kind, table.span(who, rounds));
        }
        "focus" if words.keyword(&["regain"]) => table.regain_focus(who)??,
        "focus" if *voice != Voice::Gm => return Err("a player can only `regain` a focus".into()),
        "focus" => {
            let school =
                roster.profile(who).spellbook.school.as_ref().ok_or("a caster with no School needs no focus")?;
            let focus: Focus = words.text().parse()?;
            table.state[who].focus = focus;
            note(table, EventKind::Override, Some(who), format!("{name}'s {} is {focus}.", school.focus));
        }
        "check" => {
            let sight = sight!(table, voice);
            let (test, tn) = (sight.test(who, words)?, sight.tn(words)?);
            table.test(who, test, tn)?;
        }
        "identify" | "attune" => {
            let magecraft = roster
                .profile(who)
                .skills
                .iter()
                .position(|skill| &*skill.id == "magecraft")
                .ok_or("that takes Magecraft")?;
            let magic = &roster.magic;
            let tn = match (verb, words.peek().map(str::parse::<i64>)) {
                ("attune", None) => magic.attune_tn,
                ("attune", _) => {
                    magic.attune_tn + magic.attune_per_ability * (words.number("its abilities", 1..=100)? - 1)
                }
                (_, Some(Err(_))) => magic.identify_tn + rules.spells().find(&words.text())?.sp,
                _ => magic.identify_tn + words.number("the spell's SP", 0..=LARGEST)?,
            };
            table.test(who, Test::Skill(magecraft), tn)?;
        }
        "trap" => table.spring(who, &hazard(words)?)?,
        "poison" => match hazard(words)? {
            Trap { attack: None, effects, .. } => table.afflict(who, &effects, "the poison", 0)?,
            _ => return Err("a poison makes no attack; use `trap`".into()),
        },
        _ => return Err(format!("`{verb}` cannot be done in secret").into()),
    }
    Ok(())
}

/// `[attack AB DAMAGE] [save STAT TN] [hits N] [CONDITION] [drain STAT N] [unaware] [for TIME]`
fn hazard(words: &mut Words<'_>) -> Result<Trap, String> {
    let lasts = words.after("for").map(|mut rest| rest.text().parse::<Lasts>()).transpose()?;
    let (mut trap, mut effect) = (Trap::default(), Effect { lasts, ..Effect::default() });
    while let Some(word) = words.word() {
        let mut next = || words.word().unwrap_or_default();
        match &*Id::new(word) {
            "attack" => {
                trap.attack =
                    Some((words.number("its AB", -100..=1_000)?, words.number("its Base Damage", 0..=LARGEST)?))
            }
            "save" => {
                effect.save = Some(Save { stat: next().parse()?, tn: Amount::flat(words.number("the TN", 0..=1_000)?) })
            }
            "hits" => effect.does.push(rules::Outcome::Harm {
                hits: next().parse()?,
                kind: Qualities::of(rules::Quality::Venom),
                ignores_armor: true,
            }),
            "drain" => effect.does.push(rules::Outcome::Drain { stat: next().parse()?, by: next().parse()? }),
            "unaware" => trap.unaware = true,
            "or" | "and" => {}
            _ => effect.does.push(rules::Outcome::Condition(word.parse()?)),
        }
    }
    if effect.save.is_some() || !effect.does.is_empty() {
        trap.effects.push(effect);
    }
    if trap.attack.is_none() && trap.effects.is_empty() {
        Err("say what it does; see `help trap`".into())
    } else {
        Ok(trap)
    }
}

/// `TIME [ACTIVITY] [except FIGHTERS ACTIVITY]`
fn pass_time(table: &mut Table<'_, '_>, words: &mut Words<'_>) -> Result<(), Stop> {
    let bleeding = Vec::from_iter(table.state.present().filter(|&who| table.state[who].bleeding > 0));
    table.scene().can_pass_time().map_err(|refusal| match bleeding.first().filter(|_| !table.state.is_fighting) {
        Some(&who) => {
            let (names, word) =
                (bleeding.iter().map(|&it| table.roster.name(it)), sight!(table, &Voice::Gm).word_for(who));
            format!(
                "{} would bleed to death: give First Aid, or use `bleed {word} 0` or `remove {word}`",
                list(names, "and")
            )
        }
        None => refusal.to_string(),
    })?;
    let mut others = (Vec::new(), Activity::Active);
    if let Some(mut rest) = words.after("except") {
        others =
            (sight!(table, &Voice::Gm).fighters(&mut rest)?, rest.word().map_or(Ok(Activity::Active), str::parse)?);
        rest.end()?;
    }
    let activity = words.clone().last().and_then(|word| word.parse().ok()).inspect(|_| words.last().map_or((), drop));
    let (activity, time): (Activity, Time) = (activity.unwrap_or(Activity::Active), words.text().parse()?);
    note(table, EventKind::Time, None, format!("Time passes: {time}, {activity}."));
    table.pass_time(time, |who| if others.0.contains(&who) { others.1 } else { activity });
    Ok(())
}

/// `TIME [camp] [+N]`
fn check_for_encounters(table: &mut Table<'_, '_>, words: &mut Words<'_>, rules: &Rules) -> Result<(), Stop> {
    let in_camp = words.flag(&["camp"]);
    let is_modified = words.clone().last().is_some_and(|word| word.starts_with(['+', '-']));
    let modifier = if is_modified { words.last_number("the modifier", -100..=100)? } else { 0 };
    let checks = rules.encounter_checks(words.text().parse()?, in_camp, modifier, table.table.dice);
    for check in checks.map_err(|error| error.to_string())? {
        note(table, EventKind::Check, None, check.to_string());
    }
    Ok(())
}
