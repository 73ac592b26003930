//! A Style: its name, a description, and a table of Moves with their prices.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde_json::{Value as Json, from_value};

use super::{
    Context, Imported,
    block::Block,
    cutting::is_price_header,
    lines::{Line, sentences},
    patch::Patch,
    words::{Words, cell},
};
use crate::{
    rules::{Book, KATA, Kind, Rules, Stat, Usage},
    text::Id,
};

const MOST_ROWS: usize = 100;

/// What a Style needs to know of a Move.
#[derive(Debug, Clone)]
pub(super) struct Listable {
    cost: i32,
    with: Vec<Usage>,
}

pub(super) type PastedMoves = HashMap<Id, Listable>;

impl Listable {
    /// The Move that an entry makes, once it is saved.
    pub fn pasted(entry: &Imported, rules: &Rules) -> Option<(Id, Self)> {
        let known = rules.book().moves.get(&entry.id);
        let edit = |key: &str| entry.edits.get(key).cloned().flatten().unwrap_or(Json::Null);
        let cost = from_value(edit("cost")).ok().or(known.map(|it| it.cost.into()))?;
        let with = from_value(edit("with")).ok().or(known.map(|it| it.with.clone()))?;
        (entry.kind.entry() == Some(Kind::Move)).then(|| (entry.id.clone(), Self { cost, with }))
    }

    fn named(name: &str, book: &Book, pasted: &PastedMoves) -> Option<(Id, Self)> {
        let typed = Id::new(name);
        if let (KATA, Some(weapon)) = typed.split() {
            let id = Id::new(KATA).specialised(&book.weapons.named(weapon)?.id);
            return Some((id.clone(), Self { cost: book.base_price(&id)?, with: vec![Usage::Unarmed] }));
        }
        let known = book.moves.named(name);
        let id = known.map_or(typed, |it| it.id.clone());
        let listed =
            pasted.get(&id).cloned().or(known.map(|it| Self { cost: it.cost.into(), with: it.with.clone() }))?;
        Some((id, listed))
    }
}

struct Row {
    name: String,
    price: u16,
    of: Listable,
}

pub(super) fn read<'a>(
    block: &mut Block<'_>,
    context: &'a Context<'a>,
    pasted: &PastedMoves,
) -> Result<Patch<'a>, String> {
    let book = context.rules.book();
    let text = block.prose(String::new(), |_, line| is_price_header(line))?;
    while block.peek(0).is_some_and(|line| !is_price_header(line)) {
        block.pass();
    }
    let (rows, unknown) = rows(block, book, pasted);
    let name = block.title()?;
    let known = book.styles.named(name);
    let mut patch = Patch::new(context, Kind::Style, block.line, name, known.map(|style| &style.id))?;

    let katas = rows.keys().filter(|id| id.split().0 == KATA).count();
    let (fewest, most) = (book.character.fewest_style_moves, book.character.most_style_moves);
    let counted = rows.len() - katas + katas.min(1);
    if !(fewest.into()..=most.into()).contains(&counted) {
        let unknown = if unknown.is_empty() { String::new() } else { format!("; paste {} too", unknown.join(", ")) };
        return Err(format!("a Style has {fewest} to {most} Moves, and {counted} known ones were found{unknown}"));
    }
    let has_prerequisite = match known {
        Some(style) => style.has_prerequisite(),
        None => found(&mut patch, book, &text, &rows)?,
    };
    let discount = if has_prerequisite { book.character.prerequisite_discount } else { book.character.style_discount };
    for (id, Row { name, price, of }) in &rows {
        let usual = (of.cost - i32::from(discount)).max(0);
        let own_price = Some(price).filter(|&&price| i32::from(price) != usual);
        patch.set(&format!("moves.{id}"), true);
        patch.put(&format!("prices.{id}"), own_price);
        let remark = own_price.map(|_| format!(" (a price of its own: the Move's cost less the discount is {usual})"));
        patch.entry.automated.push(format!("{name}: {price} CP{}", remark.unwrap_or_default()));
    }
    // A row that was not understood may be a Move that the Style has already.
    if unknown.is_empty() {
        [patch.keys_of("moves"), patch.keys_of("prices")].concat().iter().for_each(|key| patch.unset(key));
    }
    if !text.is_empty() {
        patch.entry.notes.extend(sentences(&text).into_iter().map(String::from));
        patch.set("text", text);
    }
    Ok(patch)
}

/// Sets what a new Style fights with and rests on, and says whether that is a prerequisite.
fn found(patch: &mut Patch<'_>, book: &Book, text: &str, rows: &IndexMap<Id, Row>) -> Result<bool, String> {
    let lower = text.to_lowercase();
    let prerequisite = lower.split("ranks in ").skip(1).find_map(|rest| {
        let words: Vec<&str> = rest.split(' ').skip_while(|&word| word == "the").take(6).collect();
        let name = words[..words.iter().position(|it| it.starts_with("skill") || it.starts_with("style"))?].join(" ");
        let name = name.trim_end_matches("combat");
        let skill = book.skills.named(name).and_then(|skill| Some((&skill.id, &skill.name, skill.combat?)));
        skill.or(book.styles.named(name).filter(|it| it.choose.is_none()).map(|it| (&it.id, &it.name, it.combat)))
    });
    let suits = |usage: &&Usage| rows.values().all(|row| row.of.with.contains(usage));
    let usage = match (prerequisite, &Usage::ALL.iter().filter(suits).collect::<Vec<_>>()[..]) {
        (Some((.., usage)), _) | (None, &[&usage]) => usage,
        _ => return Err("its Moves do not show whether it is a melee, ranged or unarmed Style".into()),
    };
    patch.set("combat", usage);
    if let Some((id, name, _)) = prerequisite {
        patch.set("prerequisite", id);
        patch.entry.automated.push(format!("needs as many ranks in {name}"));
        return Ok(true);
    }
    let stated: Option<Stat> = Words::of(text).seek(|words| words.take("stat is?").and_then(|_| words.parsed()));
    let like = book.skills.iter().find(|skill| skill.combat == Some(usage));
    let stat = stated.or(like.map(|skill| skill.stat)).ok_or("it names no stat; add a line such as `Stat: Str.`")?;
    patch.set("stat", stat);
    if let Some(like) = like.filter(|_| stated.is_none()) {
        patch.note(format!(
            "The text names no stat or known prerequisite, so it uses {} as {} does.",
            stat.short(),
            like.name
        ));
    }
    Ok(false)
}

/// The table's rows, and the names in it that are no known Move.
fn rows(block: &mut Block<'_>, book: &Book, pasted: &PastedMoves) -> (IndexMap<Id, Row>, Vec<String>) {
    let (mut rows, mut unknown) = (IndexMap::new(), Vec::new());
    while let Some(line) = block.peek(0).filter(|_| rows.len() + unknown.len() < MOST_ROWS) {
        if is_price_header(line) || line.text.chars().all(|c| "|-: ".contains(c)) {
            block.advance(1);
        } else if let Some((name, price)) = row(line) {
            match Listable::named(&name, book, pasted) {
                Some((id, _)) if rows.contains_key(&id) => block.skip(line.skipped("is in this Style twice")),
                Some((id, of)) => drop(rows.insert(id, Row { name, price, of })),
                None => {
                    block.skip(line.skipped("is no known Move: paste the Move's own entry with the Style"));
                    unknown.push(name);
                }
            }
            block.advance(1);
        } else if line.text.starts_with('|') || (1..=3).any(|ahead| block.peek(ahead).and_then(row).is_some()) {
            if !line.is_furniture && !line.is_number() {
                unknown.push(super::lines::quoted(&line.text));
            }
            block.skip(line.skipped("is not a Move with its price"));
            block.advance(1);
        } else {
            break;
        }
    }
    (rows, unknown)
}

fn row(line: &Line) -> Option<(String, u16)> {
    let text = Some(&line.text).filter(|text| text.len() < 100 && !line.is_furniture)?.replace('|', " ");
    let (name, price) = text.trim().rsplit_once(' ')?;
    let price = cell(price)?;
    name.contains(char::is_alphabetic).then(|| (name.trim().to_owned(), price))
}
