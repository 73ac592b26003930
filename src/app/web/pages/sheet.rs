//! The character sheet: on screen, on paper, and as a file of its own.

use std::cell::Cell;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::frame::{credit, mark, number, select, sentence};
use crate::{
    CheckOdds, Sheet, Sum,
    app::words,
    character::Attack,
    magic::KnownSpell,
    rules::{STAND_INS, Stat},
};

pub(super) struct View<'a> {
    sheet: &'a Sheet,
    /// The TN or DEF that its buttons roll against; none for a sheet with no buttons.
    against: Option<i32>,
    /// Whether casting from it spends Spell Points.
    casts: bool,
    popovers: Cell<usize>,
}

/// One file with its style inside, and no script.
pub(in crate::app) fn standalone(sheet: &Sheet) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; meta name="viewport" content="width=device-width, initial-scale=1"; title { (sheet.name) } style { (PreEscaped(super::STYLE)) } }
            body { main.stack { (heading(sheet)) @for it in &sheet.problems { p.card.alert { (sentence(it.message())) } } (View::new(sheet, None, false).render()) } (credit()) }
        }
    };
    page.into_string()
}

pub(super) fn heading(sheet: &Sheet) -> Markup {
    html! { div {
        h1 { (sheet.name) }
        p.soft {
            (words::about(sheet))
            @for part in [&sheet.lineage[2], &sheet.player].into_iter().filter(|it| !it.is_empty()) { " · " (part) }
            @if let Some(xp) = sheet.xp { " · " (xp) " XP" }
        }
    } }
}

impl<'a> View<'a> {
    pub fn new(sheet: &'a Sheet, against: Option<i32>, casts: bool) -> Self {
        Self { sheet, against, casts, popovers: Cell::new(0) }
    }

    /// A number that shows its terms when it is tapped.
    fn figure(&self, name: &str, sum: &Sum, is_signed: bool) -> Markup {
        let id = format!("terms-{}", self.popovers.replace(self.popovers.get() + 1));
        let total = if is_signed { format!("{:+}", sum.total()) } else { sum.total().to_string() };
        html! {
            button.figure type="button" popovertarget=(id) aria-label={ (name) " " (total) ": show its terms" } { (total) (mark(sum.rests_on_stand_in())) }
            div popover id=(id) { h3 { (name) " " (total) } ul.list { @for term in sum.terms() {
                li.row.between { span { (term.label()) (mark(term.origin() == STAND_INS)) } b { (format!("{:+}", term.value())) } }
            } } }
        }
    }

    fn chance(&self, bonus: i32, tn: i32) -> String {
        words::rough_percent(CheckOdds::new(&self.sheet.rules, bonus, tn).success())
    }

    fn roll(&self, order: String, name: &str, bonus: i32) -> Markup {
        html! { @if let Some(tn) = self.against {
            button.roll form="rolls" name="do" value=(order) aria-label={ "Roll " (name) ", " (self.chance(bonus, tn)) } { (self.chance(bonus, tn)) }
        } }
    }

    pub fn render(&self) -> Markup {
        let sheet = self.sheet;
        let now = |now: Option<i32>| html! { dd.now.print-only[now.is_none()] { small { "now " @if let Some(now) = now { (now) } } } };
        html! { div.sheet.stack {
            @if self.against.is_some() { form #rolls method="post" hidden {} }
            dl.vitals {
                div { dt { "Hits" } dd #hits { (self.figure("Hits", &sheet.hits, false)) } (now(sheet.current.hits)) }
                @for (name, sum, is_signed) in [("DEF", sheet.def(), false), ("AR", sheet.ar(), false), ("Initiative", &sheet.initiative, true), ("Move", &sheet.movement, false)] {
                    div { dt { (name) } dd { (self.figure(name, sum, is_signed)) } }
                }
                div { dt { "SP" } dd { (self.figure("Spell Points", &sheet.spell_points, false)) } (now(sheet.current.spell_points.map(i32::from))) }
                div { dt { "Fate" } dd { (sheet.fate_points()) } }
                div { dt { "CP spent" } dd { (self.figure("CP spent", &sheet.cp_spent, false)) } dd { small { "of " (sheet.cp_earned.total()) } } }
            }
            dl.vitals { @for (&stat, it) in Stat::ALL.iter().zip(&sheet.stats) { div {
                dt { (stat.short()) " " (format!("{:+}", it.bonus)) }
                dd { (self.figure(stat.short(), &it.value, false)) }
                dd.save { small { "Save" } (self.figure(&format!("{} Save", stat.short()), &it.save, true)) }
                @if self.against.is_some() { dd { (self.roll(format!("roll|save|{stat}"), &format!("the {} Save", stat.short()), it.save.total())) } }
            } } }
            div.split.wide {
                div.stack { (self.attacks()) (self.magic()) (self.moves()) }
                div.stack { (self.skills()) (self.belongings()) }
            }
        } }
    }

    fn attack(&self, index: usize, attack: &Attack) -> Markup {
        let label = attack.label();
        html! { @for (nth, it) in self.sheet.move_lines(attack).enumerate().filter(|(nth, it)| *nth == 0 || !it.basic) {
            tr.attack[nth == 0].move[nth > 0] {
                th scope="row" {
                    @if nth > 0 { (it.name) (mark(it.stand_in)) } @else {
                        (attack.name)
                        small { (attack.skill_name) @if attack.is_second_weapon() { ", second weapon" } @if let Some(feet) = attack.range_increment { ", " (feet) "' increments" } }
                    }
                }
                td { @if nth == 0 && it.ab == Some(attack.ab.total()) { (self.figure(&format!("{label} AB"), &attack.ab, true)) } @else if let Some(ab) = it.ab { (format!("{ab:+}")) (mark(attack.ab.rests_on_stand_in())) } }
                td { @if nth == 0 && it.damage == Some(attack.damage.total()) { (self.figure(&format!("{label} Base Damage"), &attack.damage, false)) } @else if let Some(damage) = it.damage { (damage) (mark(attack.damage.rests_on_stand_in())) } }
                td { (format!("{:+}", it.def)) }
                td { (it.ap) }
                td { @if let Some(ab) = it.ab { (self.roll(format!("roll|attack|{index}|{nth}"), &format!("{} with {label}", it.name), ab)) } }
            }
        } }
    }

    fn attacks(&self) -> Markup {
        html! { section #attacks.card { h2 { "Attacks" } table {
            thead { tr { th { span.unseen { "Attack" } } th { "AB" } th { abbr title="Base Damage" { "Dmg" } } th { "DEF" } th { "AP" } th { span.unseen { "Roll" } } } }
            tbody { @for (index, attack) in self.sheet.arsenal.attacks.iter().enumerate() { (self.attack(index, attack)) } }
        } } }
    }

    fn moves(&self) -> Markup {
        let lines = self.sheet.arsenal.attacks.iter().flat_map(|attack| self.sheet.move_lines(attack));
        let mut moves = indexmap::IndexMap::new();
        for it in lines {
            moves.entry(it.id.clone()).or_insert(it);
        }
        moves.sort_by_key(|_, it| it.basic);
        html! { section #moves.card { h2 { "Moves" } ul.list.columns { @for it in moves.values() {
            li { b { (it.name) (mark(it.stand_in)) } " " small { (it.ap) " AP, DEF " (format!("{:+}", it.def)) } " " (it.text) }
        } } } }
    }

    fn spell(&self, known: &KnownSpell) -> Markup {
        let (spell, casting) = (&known.spell, self.sheet.casting(&known.spell.id));
        let focus = self.sheet.spellbook.focus_penalty(self.sheet.current.focus);
        html! { li id={ "spell-" (spell.id) } { form method="post" {
            div.row.between {
                b { (spell.name) }
                @match &casting {
                    Ok(it) => div.row {
                        span { "Roll " (self.figure(&format!("{} roll", spell.name), &it.skill.bonus, true)) " CTN " (self.figure(&format!("{} CTN", spell.name), &it.ctn, false)) " " (it.sp) " SP" }
                        @if self.casts { button.roll name="do" value={ "cast|" (spell.id) } aria-label={ "Cast " (spell.name) } { (self.chance(it.skill.bonus.total() + focus, it.ctn.total())) } }
                    },
                    Err(reason) => small.bad { "CTN " (spell.ctn) ", " (spell.sp) " SP. " (sentence(reason)) },
                }
            }
            p { (self.sheet.spell_summary(spell)) }
            @if !spell.options.is_empty() {
                small.print-only[self.casts] { @for it in spell.options.values() { (it.label()) ": CTN +" (it.ctn) ", SP +" (it.sp) ". " } }
                @if self.casts { details.screen-only { summary { small { "Casting Options" } } (options(known, "")) } }
            }
        } } }
    }

    fn magic(&self) -> Markup {
        let (sheet, book) = (self.sheet, &self.sheet.spellbook);
        html! { @if !book.spells.is_empty() || book.school.is_some() { section #magic.card.stack.tight {
            h2 { "Magic" }
            @if let Some(it) = &book.school { dl.keys {
                dt { "School" } dd { (it.name) " (" (it.title) "), " (sheet.caster) }
                dt { "Mana" } dd { (it.mana_source) }
                dt { "Style" } dd { (it.casting_style) }
                dt { "Focus" } dd { (sentence(format!("{}, {}; {} without it", it.focus, sheet.current.focus, it.without_focus))) " " (it.regain.text) }
                @for known in &book.bases { dt { (known.base.name) " Base" (mark(known.origin == STAND_INS)) } dd { (crate::text::list(known.base.forms.values().map(|it| &it.name), "and")) } }
            } }
            ul.list { @for known in &book.spells { (self.spell(known)) } }
        } } }
    }

    fn skills(&self) -> Markup {
        html! { section #skills.card { h2 { "Skills" } div.columns { table {
            thead { tr { th { "Skill (◆ Favored)" } th { "Ranks" } th { "Bonus" } th { span.unseen { "Roll" } } } }
            tbody { @for (id, it) in &self.sheet.skills { tr {
                th scope="row" { @if it.ranks > 0 { b { (it.name) } } @else { (it.name) } @if it.favored { " " small title="Favored" { "◆" } } }
                td { @if it.ranks > 0 { (it.ranks) } }
                td { (self.figure(&it.name, &it.bonus, true)) }
                td { (self.roll(format!("roll|skill|{id}"), &it.name, it.bonus.total())) }
            } } }
        } } } }
    }

    fn belongings(&self) -> Markup {
        let sheet = self.sheet;
        let carried = sheet
            .equipment
            .iter()
            .map(|it| if it.count == 1 { it.name.clone() } else { format!("{} ×{}", it.name, it.count) });
        let rows = [
            ("Carries", carried.collect::<Vec<_>>().join(", ")),
            (
                "Coins",
                sheet.coins.iter().map(|(coin, number)| format!("{number} {coin}")).collect::<Vec<_>>().join(", "),
            ),
            ("Speaks", sheet.languages[0].join(", ")),
            ("Writes", sheet.languages[1].join(", ")),
            ("Notes", sheet.notes.clone()),
        ];
        html! {
            section #talents.card { h2 { "Talents" } ul.list.columns { @for it in &sheet.talents { li { b { (it.name) (mark(it.stand_in)) } " " (it.text) } } } }
            section #belongings.card.stack.tight { h2 { "Kit and notes" } dl.keys {
                @for (key, value) in rows.iter().filter(|(_, value)| !value.is_empty()) { dt { (key) } dd.lines { (value) } }
                @for it in &sheet.waived { dt { "GM waiver" } dd { (sentence(it.message())) " " (it.reason().unwrap_or_default()) } }
            } }
        }
    }
}

/// A field for each Casting Option, named `PREFIXoption.ID`, and one for the element if there is a choice.
pub(super) fn options(known: &KnownSpell, prefix: &str) -> Markup {
    html! { div.row.fields {
        @for (id, it) in &known.spell.options {
            @let (label, name) = (format!("{}: CTN +{}, SP +{}", it.label(), it.ctn, it.sp), format!("{prefix}option.{id}"));
            @if it.per.is_some() { (number(&label, &name, "")) } @else { (super::frame::check(&label, &name, 1, false)) }
        }
        @if known.spell.elements.len() > 1 { (select("Element", &format!("{prefix}element"), known.spell.elements.iter().map(|it| (it, it)), "")) }
    } }
}

/// The words of a `cast` command for the fields of [`options`].
pub(super) fn option_words(form: &crate::app::web::call::Fields, prefix: &str) -> String {
    let own = form.0.iter().filter_map(|(name, value)| Some((name.strip_prefix(prefix)?, value.trim())));
    let word = |(name, value): (&str, &str)| match name.strip_prefix("option.") {
        _ if ["", "0"].contains(&value) => None,
        Some(id) => Some(format!(" with {id}={value}")),
        None => (name == "element").then(|| format!(" {value}")),
    };
    own.filter_map(word).collect()
}
