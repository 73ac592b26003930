//! The character sheet: on screen, on paper, and as a file of its own.

use std::cell::Cell;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::rolling::Seat;
use crate::{
    CheckOdds, Sheet, Sum,
    app::{
        web::pages::parts::{STYLE, Terms, about, credit, filter, mark, sentence, with_marks},
        web::request::Fields,
        words,
    },
    character::{Attack, MoveLine, StatLine},
    rules::{Kind, STAND_INS, Stat},
};

pub(super) struct View<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) terms: Terms<'a>,
    /// The TN or DEF that its buttons roll against; none for a sheet with no buttons.
    against: Option<i32>,
    /// None unless spells can be cast from it.
    pub(super) caster: Option<Caster<'a>>,
    sums: Cell<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Caster<'a> {
    /// What has just been sent, which may hold Casting Options.
    pub form: &'a Fields,
    pub seat: Option<&'a Seat>,
}

/// One file with its style inside, and no script.
pub fn standalone(sheet: &Sheet) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (sheet.name) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                main.stack {
                    (heading(sheet))
                    @for problem in &sheet.problems {
                        p.card.alert { (sentence(problem.message())) }
                    }
                    (View::new(sheet, None, None).render())
                }
                (credit(html! {}))
            }
        }
    };
    page.into_string()
}

pub(super) fn heading(sheet: &Sheet) -> Markup {
    let [_, _, background] = &sheet.lineage;
    html! {
        div {
            h1 { (sheet.name) }
            p.soft {
                (words::about(sheet))
                @for part in [background, &sheet.player] {
                    @if !part.is_empty() { " · " (part) }
                }
                @if let Some(xp) = sheet.xp { " · " (xp) " XP" }
            }
        }
    }
}

fn signed(number: i32) -> String {
    format!("{number:+}")
}

/// A figure's present value. On paper there is always room to write it.
fn now(value: Option<i32>) -> Markup {
    html! {
        dd.now.print-only[value.is_none()] {
            small { "now " @if let Some(value) = value { (value) } }
        }
    }
}

impl<'a> View<'a> {
    pub fn new(sheet: &'a Sheet, against: Option<i32>, caster: Option<Caster<'a>>) -> Self {
        let terms = if against.is_some() { Terms::new(&sheet.rules) } else { Terms::unlinked() };
        Self { sheet, terms, against, caster, sums: Cell::new(0) }
    }

    pub fn render(&self) -> Markup {
        html! {
            div #sheet.sheet.stack {
                @if self.against.is_some() {
                    form #rolls method="post" hidden {}
                }
                (self.vitals())
                @if self.against.is_some() {
                    div.row data-panel="rolls" { (filter("Find a skill or a Save", "sheet")) }
                }
                dl #stats.vitals data-panel="rolls" {
                    @for (&stat, line) in Stat::ALL.iter().zip(&self.sheet.stats) { (self.stat(stat, line)) }
                }
                div.split.wide {
                    div.stack { (self.attacks()) (self.magic()) (self.moves()) }
                    div.stack { (self.skills()) (self.talents()) (self.belongings()) }
                }
            }
        }
    }

    pub(super) fn figure(&self, name: &str, sum: &Sum) -> Markup {
        self.with_terms(name, &sum.total().to_string(), sum)
    }

    pub(super) fn bonus(&self, name: &str, sum: &Sum) -> Markup {
        self.with_terms(name, &signed(sum.total()), sum)
    }

    /// A number that shows its terms when it is tapped. `sums.js` opens the dialog.
    fn with_terms(&self, name: &str, total: &str, sum: &Sum) -> Markup {
        let id = format!("terms-{}", self.sums.replace(self.sums.get() + 1));
        let title = format!("{name} {total}");
        let figure = html! { (total) (mark(sum.rests_on_stand_in())) };
        let has_script = self.against.is_some();
        html! {
            @if has_script {
                button.figure type="button" aria-label={ (title) ": show its terms" } data-plain-marks { (figure) }
            } @else {
                // The stylesheet goes by the focus, which Safari does not give to a button that is tapped.
                span.figure tabindex="0" { (figure) }
            }
            dialog.over.sum id=(id) tabindex="-1" aria-label=(title) data-figure=(name) {
                div {
                    h3 { (title) }
                    ul.list {
                        @for term in sum.terms() {
                            li.row.between {
                                span { (term.label()) (mark(term.origin() == STAND_INS)) }
                                b { (signed(term.value())) }
                            }
                        }
                    }
                    @if sum.rests_on_stand_in() && has_script {
                        button type="button" data-corrects-figure { "Correct it from my book" }
                    }
                }
                button type="button" { "Close" }
            }
        }
    }

    /// A button that shows the chance of success, and rolls.
    fn roll(&self, action: String, name: &str, bonus: i32) -> Markup {
        let Some(tn) = self.against else { return Markup::default() };
        let chance = words::rough_percent(CheckOdds::new(&self.sheet.rules, bonus, tn).success());
        html! {
            button.roll form="rolls" name="do" value=(action) aria-label={ "Roll " (name) ", " (chance) } { (chance) }
        }
    }

    fn vitals(&self) -> Markup {
        let (sheet, terms) = (self.sheet, self.terms);
        let shield = sheet.protection.shield;
        let seat = self.caster.and_then(|caster| caster.seat);
        let def_now = seat.map(|seat| seat.def).filter(|&def| def != sheet.def().total());
        html! {
            dl #figures.vitals data-panel="play" {
                div.first {
                    dt { (terms.text("Hits")) }
                    dd #hits { (self.figure("Hits", &sheet.hits)) }
                    (now(sheet.current.hits))
                }
                div.first {
                    dt { (terms.text("DEF")) }
                    dd { (self.figure("DEF", sheet.def())) }
                    @if def_now.is_some() { (now(def_now)) }
                    @else if shield != 0 { dd { small { (sheet.def().total() - shield) " without the shield" } } }
                }
                div.first { dt { (terms.text("AR")) } dd { (self.figure("AR", sheet.ar())) } }
                div { dt { (terms.text("Initiative")) } dd { (self.bonus("Initiative", &sheet.initiative)) } }
                div { dt { (terms.term("movement", "Move")) } dd { (self.figure("Move", &sheet.movement)) } }
                div.first {
                    dt { (terms.text("SP")) }
                    dd { (self.figure("Spell Points", &sheet.spell_points)) }
                    (now(sheet.current.spell_points.map(i32::from)))
                }
                div { dt { (terms.text("Fate")) } dd { (sheet.fate_points()) } }
                div {
                    dt { (terms.text("CP spent")) }
                    dd { (self.figure("CP spent", &sheet.cp_spent)) }
                    dd { small { "of " (sheet.cp_earned.total()) } }
                }
            }
        }
    }

    fn stat(&self, stat: Stat, line: &StatLine) -> Markup {
        let save = format!("{} Save", stat.short());
        html! {
            div data-name=(save) {
                dt { (self.terms.text(stat.short())) " " (signed(line.bonus)) }
                dd { (self.figure(stat.short(), &line.value)) }
                dd.save { small { (self.terms.text("Save")) } (self.bonus(&save, &line.save)) }
                @if self.against.is_some() {
                    dd { (self.roll(format!("roll|save|{stat}"), &format!("the {save}"), line.save.total())) }
                }
            }
        }
    }

    fn attacks(&self) -> Markup {
        let footnote = format!("DEF is yours in a round of that attack. {}.", words::called_ar(self.sheet));
        html! {
            section #attacks.card data-panel="play" {
                h2 { "Attacks" }
                table {
                    thead {
                        tr {
                            th { span.unseen { "Attack" } }
                            th { (self.terms.text("AB")) }
                            th { (self.terms.term("base-damage", "Dmg")) }
                            th { (self.terms.text("DEF")) }
                            th { (self.terms.text("AP")) }
                            th { span.unseen { "Roll" } }
                        }
                    }
                    tbody {
                        @for (index, attack) in self.sheet.arsenal.attacks.iter().enumerate() {
                            @for (nth, with) in self.sheet.move_lines(attack).enumerate() {
                                @if nth == 0 || !with.basic {
                                    (self.attack_row(attack, &with, nth == 0, format!("roll|attack|{index}|{nth}")))
                                }
                            }
                        }
                    }
                }
                small { (self.terms.text(&footnote)) }
            }
        }
    }

    /// An attack's first row is its plain blow, and the rest are the Moves that have been learned for it.
    fn attack_row(&self, attack: &Attack, with: &MoveLine, is_first: bool, action: String) -> Markup {
        let label = attack.label();
        let shows_terms = |figure: i32, sum: &Sum| is_first && figure == sum.total();
        let marked = |figure: &str, stands_in: bool| {
            html! { @if stands_in { span data-figure={ (with.name) " " (figure) } { (mark(true)) } } }
        };
        html! {
            tr.attack[is_first].move[!is_first] {
                th scope="row" {
                    @if is_first {
                        (self.terms.name(Kind::Weapon, &attack.id, &attack.name))
                        small {
                            (self.terms.name(Kind::Skill, &attack.skill, &attack.skill_name))
                            span.notes {
                                @for note in self.sheet.attack_notes(attack) { "; " (self.terms.text(&note)) }
                            }
                        }
                    } @else {
                        (self.terms.name(Kind::Move, &with.id, &with.name))
                    }
                }
                td {
                    @match with.ab {
                        Some(ab) if shows_terms(ab, &attack.ab) => (self.bonus(&format!("{label} AB"), &attack.ab)),
                        Some(ab) => { (signed(ab)) (marked("AB", with.marks.ab)) }
                        None => {}
                    }
                }
                td {
                    @match with.damage {
                        Some(damage) if shows_terms(damage, &attack.damage) => {
                            (self.figure(&format!("{label} Base Damage"), &attack.damage))
                        }
                        Some(damage) => { (damage) (marked("Base Damage", with.marks.damage)) }
                        None => {}
                    }
                }
                td data-figure="DEF" { (with.total_def) (marked("DEF", with.marks.def)) }
                td { (with.ap) (marked("AP", with.marks.ap)) }
                td {
                    @if let Some(ab) = with.ab { (self.roll(action, &format!("{} with {label}", with.name), ab)) }
                }
            }
        }
    }

    fn moves(&self) -> Markup {
        html! {
            section #moves.card data-panel="moves" {
                h2 { (self.terms.text("Moves")) }
                ul.list.columns {
                    @for it in self.sheet.move_summaries() {
                        li data-about=(about(Kind::Move, &it.id)) {
                            b { (self.terms.name(Kind::Move, &it.id, &it.name)) } " "
                            small { "(" (with_marks(&it.figures)) ")" } " "
                            (self.terms.text(&if it.basic { it.description.gist() } else { it.description.prose() }))
                        }
                    }
                }
            }
        }
    }

    fn skills(&self) -> Markup {
        let rows = html! {
            @for (id, skill) in &self.sheet.skills {
                tr data-name=(skill.name) {
                    th scope="row" {
                        @let name = self.terms.name(Kind::Skill, id, &skill.name);
                        @if skill.ranks > 0 { b { (name) } } @else { (name) }
                        @if skill.favored { " " small title="Favored" { "◆" } }
                    }
                    td { @if skill.ranks > 0 { (skill.ranks) } }
                    td { (self.bonus(&skill.name, &skill.bonus)) }
                    td { (self.roll(format!("roll|skill|{id}"), &skill.name, skill.bonus.total())) }
                }
            }
        };
        html! {
            section #skills.card data-panel="rolls" {
                h2 { "Skills" }
                div.columns {
                    table {
                        thead {
                            tr {
                                th { (self.terms.text("Skill (◆ Favored)")) }
                                th { (self.terms.text("Ranks")) }
                                th { "Bonus" }
                                th { span.unseen { "Roll" } }
                            }
                        }
                        tbody { (rows) }
                    }
                }
            }
        }
    }

    fn talents(&self) -> Markup {
        html! {
            section #talents.card data-panel="moves" {
                h2 { "Talents" }
                ul.list.columns {
                    @for talent in &self.sheet.talents {
                        li {
                            b { (self.terms.name(Kind::Talent, &talent.id, &talent.name)) (mark(talent.marks_name)) }
                            " "
                            (self.terms.text(&talent.text))
                        }
                    }
                }
            }
        }
    }

    fn belongings(&self) -> Markup {
        let sheet = self.sheet;
        let carried = sheet.equipment.iter().filter(|item| item.count > 0).map(|item| match item.count {
            1 => item.name.clone(),
            count => format!("{} ×{count}", item.name),
        });
        let coins = sheet.coins.iter().map(|(coin, number)| format!("{number} {coin}"));
        let [spoken, written] = &sheet.languages;
        let rows = [
            ("Carries", carried.collect::<Vec<_>>().join(", ")),
            ("Coins", coins.collect::<Vec<_>>().join(", ")),
            ("Speaks", spoken.join(", ")),
            ("Writes", written.join(", ")),
            ("Notes", sheet.notes.clone()),
        ];
        html! {
            section #belongings.card.stack.tight data-panel="kit" {
                h2 { "Kit and notes" }
                dl.keys {
                    @for (key, value) in rows.iter().filter(|(_, value)| !value.is_empty()) {
                        dt { (key) }
                        dd.lines { @if *key == "Notes" { (value) } @else { (self.terms.text(value)) } }
                    }
                    @for waived in &sheet.waived {
                        dt { "GM waiver" }
                        dd { (sentence(waived.message())) " " (waived.reason().unwrap_or_default()) }
                    }
                }
            }
        }
    }
}
