//! Races, classes and Talents: a name, perhaps a description, and then labelled figures and lists.

use indexmap::{IndexMap, IndexSet};

use super::{
    Context,
    block::{Block, Figures},
    lines::{Line, quoted, sentences},
    patch::Patch,
    words::Words,
};
use crate::{
    rules::{Benefit, Book, Effect, Kind, Outcome, Size, Stat},
    text::Id,
};

pub(super) const RACE_OPENS: [&str; 3] = ["Stat Modifiers", "Stat Modifier", "Stat Mods"];
pub(super) const CLASS_OPENS: [&str; 2] = ["Prime Stats", "Prime Stat"];
const ABILITIES: [&str; 4] = ["Racial Abilities", "Class Abilities", "Special Abilities", "Abilities"];
/// Of skills, and of abilities.
const MOST_LISTED: usize = 60;

/// The ids of the Talents that the same paste makes.
pub(super) type PastedTalents = IndexSet<Id>;

/// The description that comes before the figures, the figures, and the list of abilities that follows them.
fn parts(
    block: &mut Block<'_>,
    opens: &[&'static str],
    others: &[&'static str],
) -> Result<(String, Figures, Option<String>), String> {
    let is_first_figure = |line: &Line| line.opens(opens);
    let text = block.prose(String::new(), |_, line| is_first_figure(line))?;
    while block.peek(0).is_some_and(|line| !is_first_figure(line)) {
        block.pass();
    }
    let (figures, abilities) = block.figures(&[opens, others].concat(), &ABILITIES)?;
    Ok((text, figures, abilities.map(|start| block.list(start)).transpose()?))
}

/// A figure that is blank, or is a question mark, is left as the rules have it.
fn stated<'a>(figures: &Figures, labels: &[&'a str]) -> Option<&'a str> {
    labels.iter().copied().find(|label| figures.get(label).is_some_and(|value| !["", "?"].contains(&value)))
}

pub(super) fn read_race<'a>(
    block: &mut Block<'_>,
    context: &'a Context<'a>,
    pasted: &PastedTalents,
) -> Result<Patch<'a>, String> {
    const MOVEMENT: [&str; 2] = ["Base Movement", "Movement"];
    const MAX_HITS: [&str; 2] = ["Racial Max Base", "Max Hits"];
    let (text, figures, abilities) = parts(block, &RACE_OPENS, &[&["Size"][..], &MOVEMENT, &MAX_HITS].concat())?;
    let (name, book) = (block.title()?, context.rules.book());
    let mut patch = Patch::new(context, Kind::Race, block.line, name, book.races.named(name).map(|it| &it.id))?;
    if let Some(label) = stated(&figures, &RACE_OPENS) {
        for (stat, by) in figures.need(label, stat_modifiers)? {
            patch.set(&format!("stats.{stat}"), by);
        }
        patch.keys_of("stats").iter().for_each(|key| patch.unset(key));
    }
    let labels = [&["Size"][..], &MOVEMENT, &MAX_HITS].map(|labels| stated(&figures, labels));
    if patch.entry.new && labels.contains(&None) {
        return Err("a new race needs its Size, Base Movement and Racial Max Base".into());
    }
    let [size, movement, max_hits] = labels;
    if let Some(label) = size {
        patch.set("size", figures.need(label, Words::parsed::<Size>)?);
    }
    for (key, label, pattern) in [("movement", movement, "# feet|ft? per? ap?"), ("max_hits", max_hits, "# hits?")] {
        if let Some(label) = label {
            patch.set(key, figures.need(label, |words| words.number(pattern).filter(|&number| number > 0))?);
        }
    }
    describe(&mut patch, text, abilities, book, pasted)?;
    Ok(patch)
}

/// "Con +3, Dex -2", or "+3 Con".
fn stat_modifiers(words: &mut Words) -> Option<IndexMap<Stat, i32>> {
    let mut modifiers = IndexMap::new();
    while !words.skip("none") && !words.is_done() {
        let stat_first = words.attempt(|words| Some((words.parsed()?, words.signed()?)));
        let (stat, by) = stat_first.or_else(|| words.signed().and_then(|by| Some((words.parsed()?, by))))?;
        if modifiers.insert(stat, by).is_some() {
            return None;
        }
    }
    Some(modifiers)
}

pub(super) fn read_class<'a>(
    block: &mut Block<'_>,
    context: &'a Context<'a>,
    pasted: &PastedTalents,
) -> Result<Patch<'a>, String> {
    let (text, figures, abilities) = parts(block, &CLASS_OPENS, &["Favored Skills"])?;
    let (name, book) = (block.title()?, context.rules.book());
    let favored = figures.get("Favored Skills").ok_or("it has no `Favored Skills:`")?;
    let mut patch = Patch::new(context, Kind::Class, block.line, name, book.classes.named(name).map(|it| &it.id))?;
    if let Some(label) = stated(&figures, &CLASS_OPENS) {
        let stat = |words: &mut Words| words.take("and?").and_then(|_| words.parsed::<Stat>());
        match figures.need(label, |words| Some(std::iter::from_fn(|| stat(words)).collect::<IndexSet<_>>())) {
            Ok(stats) => patch.set("prime_stats", stats),
            Err(_) => patch.leave_unread(format!("Prime Stats: {}", figures.get(label).unwrap_or_default())),
        }
    } else if patch.entry.new {
        patch.leave_unread("Its Prime Stats are not given.".into());
    }
    if stated(&figures, &["Favored Skills"]).is_some() {
        read_favored(&mut patch, favored, book)?;
    }
    describe(&mut patch, text, abilities, book, pasted)?;
    Ok(patch)
}

fn items(list: &str) -> Result<Vec<&str>, String> {
    let mut is_in_brackets = false;
    let divides = |letter| {
        is_in_brackets = letter == '(' || (is_in_brackets && letter != ')');
        letter == '•' || (!is_in_brackets && [';', ','].contains(&letter))
    };
    let pieces = list.split(divides).map(|it| it.trim().trim_start_matches("and ").trim_end_matches('.'));
    let items: Vec<&str> = pieces.filter(|item| !item.is_empty()).collect();
    Some(items).filter(|items| items.len() <= MOST_LISTED).ok_or(format!("it lists over {MOST_LISTED} things"))
}

fn read_favored(patch: &mut Patch<'_>, list: &str, book: &Book) -> Result<(), String> {
    let mut is_whole = true;
    for item in items(&list.replace(" + ", ", + "))? {
        let picks = |pattern| Words::of(item).whole(|words| words.number(pattern));
        if let Some(picks) = picks("+|plus? any # combat skill|skills") {
            patch.set("combat_picks", picks);
        } else if let Some(picks) = picks("+|plus? any # other? skill|skills?") {
            patch.set("free_picks", picks);
        } else if Words::of(item).is_any(&["all combat skills", "combat skills all"]) {
            patch.set_flag("all_combat_favored", true);
        } else if let Some(skills) = skills_called(item, book) {
            skills.iter().for_each(|skill| patch.set(&format!("favored.{skill}"), true));
        } else if item != "+" {
            patch.leave_unread(format!("No skill is called {}.", quoted(item)));
            is_whole = false;
        }
    }
    // An item that was not understood may be something that the class has already.
    if is_whole {
        let others = ["combat_picks", "free_picks", "all_combat_favored"].map(String::from);
        patch.keys_of("favored").iter().chain(&others).for_each(|key| patch.unset(key));
    }
    Ok(())
}

/// "Stealth", "Combat Skill (Sanju)", "Magecraft (all)" or "Lore (Rivers, Lakes)".
fn skills_called(item: &str, book: &Book) -> Option<Vec<Id>> {
    let named = |name: &str| book.skills.named(name).map(|it| &it.id).or(book.styles.named(name).map(|it| &it.id));
    let Some((head, within)) = item.trim_end_matches(')').split_once(['(', ':']) else {
        return Some(vec![named(item)?.clone()]);
    };
    let one_of_them = |within: &str| match Id::new(within) {
        _ if Id::new(head).starts_with("combat-s") => named(within).cloned(),
        within if ["all", "any"].contains(&&*within) => named(head).cloned(),
        within => {
            let skill = book.skills.named(head).filter(|skill| skill.specialised_by.is_some())?;
            within.can_name_an_entry().then(|| skill.id.specialised(&within))
        }
    };
    within.split(',').take(MOST_LISTED).map(one_of_them).collect()
}

/// Takes a race's or a class's description and abilities.
fn describe(
    patch: &mut Patch<'_>,
    text: String,
    abilities: Option<String>,
    book: &Book,
    pasted: &PastedTalents,
) -> Result<(), String> {
    if !text.is_empty() {
        patch.set("text", text);
    }
    let Some(abilities) = abilities.filter(|list| !["", "?"].contains(&list.as_str())) else { return Ok(()) };
    let talent_called = |name: &str| {
        // A range, a level or an explanation may follow the name.
        let name = name.split(|letter: char| letter.is_numeric() || "(:".contains(letter)).next()?;
        let name = name.split(" - ").next()?;
        book.talents.named(name).map(|it| it.id.clone()).or_else(|| pasted.get(&Id::new(name)).cloned())
    };
    let mut is_whole = true;
    for ability in abilities.split([';', '•']).map(str::trim).filter(|ability| !ability.is_empty()) {
        if read_class_ability(patch, ability, book).is_some() {
            continue;
        }
        // Some names have a comma in them, as "Armor, Light" does.
        let names =
            if talent_called(ability).is_some() && ability.contains(':') { vec![ability] } else { items(ability)? };
        let mut rest = &names[..];
        while let [name, others @ ..] = rest {
            let with_next = others.first().filter(|_| !name.contains(char::is_numeric));
            let with_next = with_next.and_then(|next| talent_called(&format!("{name}, {next}")));
            rest = if with_next.is_some() { &others[1..] } else { others };
            if let Some(talent) = with_next.or_else(|| talent_called(name)) {
                patch.set(&format!("talents.{talent}"), true);
            } else if read_class_ability(patch, name, book).is_none() {
                patch.leave_unread(format!("No Talent is called {}. Paste its entry too, or make it.", quoted(name)));
                is_whole = false;
            }
        }
    }
    if is_whole {
        let others = ["extra_spoken", "katas", "move_points", "style"].map(String::from);
        let held: Vec<String> = others.into_iter().filter(|key| patch.current(key).is_some()).collect();
        patch.keys_of("talents").iter().chain(&held).for_each(|key| patch.unset(key));
    }
    Ok(())
}

/// An ability that is no Talent.
fn read_class_ability(patch: &mut Patch<'_>, ability: &str, book: &Book) -> Option<()> {
    let mut words = Words::of(ability);
    if patch.entry.kind.entry() == Some(Kind::Race) {
        return words.is_any(&["a? third spoken language"]).then(|| patch.set("extra_spoken", 1));
    }
    if let Some(katas) = words.whole(|words| words.number("weapon kata|katas for # tiny weapons")) {
        patch.set("katas", katas);
        return Some(());
    }
    patch.set("move_points", words.number("# points|cp of combat moves from")?);
    let style = book.styles.iter().find(|style| ability.contains(&*style.name));
    style.into_iter().for_each(|style| patch.set("style", &style.id));
    Some(())
}

pub(super) fn read_talent<'a>(block: &mut Block<'_>, context: &'a Context<'a>) -> Result<Patch<'a>, String> {
    const COST: [&str; 3] = ["CP Cost", "Cost", "CP"];
    let (figures, start) =
        block.figures(&[&COST[..], &["Trainable"]].concat(), &["Effects", "Effect", "Description"])?;
    let text = block.prose(start.unwrap_or_default(), |_, _| false)?;
    let (name, book) = (block.title()?, context.rules.book());
    let mut patch = Patch::new(context, Kind::Talent, block.line, name, book.talents.named(name).map(|it| &it.id))?;
    if let Some(label) = stated(&figures, &COST) {
        // A price may go on to say what comes off it.
        let first_number = |words: &mut Words| words.number("# cp|points?").inspect(|_| words.finish());
        patch.set("cost", figures.need(label, first_number)?);
        if figures.need(label, |words| words.number("# cp|points?")).is_err() {
            let whole = quoted(figures.get(label).unwrap_or_default());
            patch.leave_unread(format!("Only the first number of its cost, {whole}, was read."));
        }
    } else if patch.entry.new {
        patch.leave_unread("It has no cost, so it can come only from a race or a class.".into());
    }
    if let Some(label) = stated(&figures, &["Trainable"]) {
        let yes_or_no =
            |words: &mut Words| if words.skip("yes|y") { Some(true) } else { words.skip("no|n").then_some(false) };
        patch.set_flag("trainable", figures.need(label, yes_or_no)?);
    }
    if text.is_empty() {
        return Ok(patch);
    }
    for sentence in sentences(&text) {
        // A clause that is not understood may be the condition for the others.
        let bonuses: Option<Vec<_>> = sentence.split(';').map(|clause| bonus(clause.trim(), book)).collect();
        match bonuses {
            Some(bonuses) => {
                patch.entry.automated.push(sentence.to_owned());
                bonuses.into_iter().for_each(|(key, by)| patch.set(&key, by));
            }
            None => patch.note(sentence),
        }
    }
    let old_bonuses = [patch.keys_of("gives"), patch.keys_of("skills")].concat();
    patch.replace_behaviour(&Vec::from_iter(old_bonuses.iter().map(String::as_str)), &["power", "power.recharge"]);
    if patch.is_stand_in("power.effects") && patch.is_printed("power") {
        // The book does give it a power, so using that tells the table what the book says.
        patch.set("power.effects", [Effect { does: vec![Outcome::Note(text.clone())], ..Effect::default() }]);
    }
    patch.list_kept(&["gives", "skills", "power", "allows", "waylay", "trains", "caster", "ranks_per_move"]);
    patch.set("text", text);
    Ok(patch)
}

/// The key that a clause such as "+1 to Perception rolls" sets, and to what.
fn bonus(clause: &str, book: &Book) -> Option<(String, i32)> {
    let (lead, rest) = clause.split_at(clause.find('+')?);
    let is_plain = Words::of(lead).is_any(&["the? character|he|she|you? gain|gains|get|gets|receive|receives? a|an?"]);
    let (number, to) = rest.split_once(' ').filter(|_| is_plain)?;
    let by = number.parse::<i8>().ok()?.into();
    let benefits = [
        (Benefit::Hits, "hit|hits points|point?"),
        (Benefit::Def, "def"),
        (Benefit::Initiative, "initiative rolls?"),
        (Benefit::FavoredCombat, "every|all favored combat skill|skills"),
        (Benefit::ChosenCombat, "more to one of them"),
    ];
    let is_to = |pattern: &str| Words::of(to).is_any(&[&format!("bonus? to? his|her|their? {pattern}")]);
    if let Some((benefit, _)) = benefits.into_iter().find(|(_, pattern)| is_to(pattern)) {
        return Some((format!("gives.{benefit}"), by));
    }
    let skill = book.skills.iter().find(|skill| is_to(&format!("all? {} skill? rolls?", skill.name.to_lowercase())))?;
    Some((format!("skills.{}", skill.id), by))
}
