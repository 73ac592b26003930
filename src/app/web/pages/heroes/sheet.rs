//! The character sheet: on screen, on paper, and as a file of its own.

use std::cell::Cell;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{
    CheckOdds, Sheet, Sum,
    app::{
        web::pages::parts::{STYLE, casting_options, credit, mark, sentence},
        words,
    },
    character::{Attack, MoveLine, StatLine},
    magic::KnownSpell,
    odds::CastingOdds,
    rules::{STAND_INS, Stat},
    text::list,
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
                    (View::new(sheet, None, false).render())
                }
                (credit())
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
    pub fn new(sheet: &'a Sheet, against: Option<i32>, casts: bool) -> Self {
        Self { sheet, against, casts, popovers: Cell::new(0) }
    }

    pub fn render(&self) -> Markup {
        html! {
            div.sheet.stack {
                @if self.against.is_some() {
                    form #rolls method="post" hidden {}
                }
                (self.vitals())
                dl.vitals {
                    @for (&stat, line) in Stat::ALL.iter().zip(&self.sheet.stats) { (self.stat(stat, line)) }
                }
                div.split.wide {
                    div.stack { (self.attacks()) (self.magic()) (self.moves()) }
                    div.stack { (self.skills()) (self.talents()) (self.belongings()) }
                }
            }
        }
    }

    fn figure(&self, name: &str, sum: &Sum) -> Markup {
        self.with_terms(name, &sum.total().to_string(), sum)
    }

    fn bonus(&self, name: &str, sum: &Sum) -> Markup {
        self.with_terms(name, &signed(sum.total()), sum)
    }

    /// A number that shows its terms when it is tapped.
    fn with_terms(&self, name: &str, total: &str, sum: &Sum) -> Markup {
        let id = format!("terms-{}", self.popovers.replace(self.popovers.get() + 1));
        html! {
            button.figure type="button" popovertarget=(id) aria-label={ (name) " " (total) ": show its terms" } {
                (total) (mark(sum.rests_on_stand_in()))
            }
            div popover id=(id) {
                h3 { (name) " " (total) }
                ul.list {
                    @for term in sum.terms() {
                        li.row.between {
                            span { (term.label()) (mark(term.origin() == STAND_INS)) }
                            b { (signed(term.value())) }
                        }
                    }
                }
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
        let sheet = self.sheet;
        html! {
            dl.vitals {
                div {
                    dt { "Hits" }
                    dd #hits { (self.figure("Hits", &sheet.hits)) }
                    (now(sheet.current.hits))
                }
                div { dt { "DEF" } dd { (self.figure("DEF", sheet.def())) } }
                div { dt { "AR" } dd { (self.figure("AR", sheet.ar())) } }
                div { dt { "Initiative" } dd { (self.bonus("Initiative", &sheet.initiative)) } }
                div { dt { "Move" } dd { (self.figure("Move", &sheet.movement)) } }
                div {
                    dt { "SP" }
                    dd { (self.figure("Spell Points", &sheet.spell_points)) }
                    (now(sheet.current.spell_points.map(i32::from)))
                }
                div { dt { "Fate" } dd { (sheet.fate_points()) } }
                div {
                    dt { "CP spent" }
                    dd { (self.figure("CP spent", &sheet.cp_spent)) }
                    dd { small { "of " (sheet.cp_earned.total()) } }
                }
            }
        }
    }

    fn stat(&self, stat: Stat, line: &StatLine) -> Markup {
        let save = format!("{} Save", stat.short());
        html! {
            div {
                dt { (stat.short()) " " (signed(line.bonus)) }
                dd { (self.figure(stat.short(), &line.value)) }
                dd.save { small { "Save" } (self.bonus(&save, &line.save)) }
                @if self.against.is_some() {
                    dd { (self.roll(format!("roll|save|{stat}"), &format!("the {save}"), line.save.total())) }
                }
            }
        }
    }

    fn attacks(&self) -> Markup {
        html! {
            section #attacks.card {
                h2 { "Attacks" }
                table {
                    thead {
                        tr {
                            th { span.unseen { "Attack" } }
                            th { "AB" }
                            th { abbr title="Base Damage" { "Dmg" } }
                            th { "DEF" }
                            th { "AP" }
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
            }
        }
    }

    /// An attack's first row is its plain blow, and the rest are the Moves that have been learned for it.
    fn attack_row(&self, attack: &Attack, with: &MoveLine, is_first: bool, action: String) -> Markup {
        let label = attack.label();
        let shows_terms = |figure: i32, sum: &Sum| is_first && figure == sum.total();
        html! {
            tr.attack[is_first].move[!is_first] {
                th scope="row" {
                    @if is_first {
                        (attack.name)
                        small {
                            (attack.skill_name)
                            @if attack.is_second_weapon() { ", second weapon" }
                            @if let Some(feet) = attack.range_increment { ", " (feet) "' increments" }
                        }
                    } @else {
                        (with.name) (mark(with.stand_in))
                    }
                }
                td {
                    @match with.ab {
                        Some(ab) if shows_terms(ab, &attack.ab) => (self.bonus(&format!("{label} AB"), &attack.ab)),
                        Some(ab) => { (signed(ab)) (mark(attack.ab.rests_on_stand_in())) }
                        None => {}
                    }
                }
                td {
                    @match with.damage {
                        Some(damage) if shows_terms(damage, &attack.damage) => {
                            (self.figure(&format!("{label} Base Damage"), &attack.damage))
                        }
                        Some(damage) => { (damage) (mark(attack.damage.rests_on_stand_in())) }
                        None => {}
                    }
                }
                td { (signed(with.def)) }
                td { (with.ap) }
                td {
                    @if let Some(ab) = with.ab { (self.roll(action, &format!("{} with {label}", with.name), ab)) }
                }
            }
        }
    }

    fn moves(&self) -> Markup {
        let mut moves = indexmap::IndexMap::new();
        for line in self.sheet.arsenal.attacks.iter().flat_map(|attack| self.sheet.move_lines(attack)) {
            moves.entry(line.id.clone()).or_insert(line);
        }
        moves.sort_by_key(|_, line| line.basic);
        html! {
            section #moves.card {
                h2 { "Moves" }
                ul.list.columns {
                    @for line in moves.values() {
                        li {
                            b { (line.name) (mark(line.stand_in)) } " "
                            small { (line.ap) " AP, DEF " (signed(line.def)) } " "
                            (line.text)
                        }
                    }
                }
            }
        }
    }

    fn magic(&self) -> Markup {
        let sheet = self.sheet;
        let spellbook = &sheet.spellbook;
        if spellbook.spells.is_empty() && spellbook.school.is_none() {
            return Markup::default();
        }
        let odds = self.casts.then(|| CastingOdds::new(sheet));
        html! {
            section #magic.card.stack.tight {
                h2 { "Magic" }
                @if let Some(school) = &spellbook.school {
                    @let focus = format!("{}, {}; {} without it", school.focus, sheet.current.focus, school.without_focus);
                    dl.keys {
                        dt { "School" }
                        dd { (school.name) " (" (school.title) "), " (sheet.caster) }
                        dt { "Mana" }
                        dd { (school.mana_source) }
                        dt { "Style" }
                        dd { (school.casting_style) }
                        dt { "Focus" }
                        dd { (sentence(focus)) " " (school.regain.text) }
                        @for known in &spellbook.bases {
                            dt { (known.base.name) " Base" (mark(known.origin == STAND_INS)) }
                            dd { (list(known.base.forms.values().map(|form| &form.name), "and")) }
                        }
                    }
                }
                ul.list {
                    @for known in &spellbook.spells {
                        li id={ "spell-" (known.spell.id) } {
                            form method="post" { (self.spell(known, odds.as_ref())) }
                        }
                    }
                }
            }
        }
    }

    /// With `odds`, it has a button that casts it.
    fn spell(&self, known: &KnownSpell, odds: Option<&CastingOdds>) -> Markup {
        let spell = &known.spell;
        html! {
            div.row.between {
                b { (spell.name) }
                @match self.sheet.casting(&spell.id) {
                    Ok(casting) => div.row {
                        span {
                            "Roll " (self.bonus(&format!("{} roll", spell.name), &casting.skill.bonus))
                            " CTN " (self.figure(&format!("{} CTN", spell.name), &casting.ctn))
                            " " (casting.sp) " SP"
                        }
                        @if let Some(odds) = odds {
                            button.roll name="do" value={ "cast|" (spell.id) } aria-label={ "Cast " (spell.name) } {
                                (words::rough_percent(odds.of(&casting).success()))
                            }
                        }
                    },
                    Err(reason) => small.bad { "CTN " (spell.ctn) ", " (spell.sp) " SP. " (sentence(reason)) },
                }
            }
            p { (self.sheet.spell_summary(spell)) }
            @if !spell.options.is_empty() {
                small.print-only[self.casts] {
                    @for option in spell.options.values() {
                        (option.label()) ": CTN +" (option.ctn) ", SP +" (option.sp) ". "
                    }
                }
                @if self.casts {
                    details.screen-only {
                        summary { small { "Casting Options" } }
                        (casting_options(known, ""))
                    }
                }
            }
        }
    }

    fn skills(&self) -> Markup {
        let rows = html! {
            @for (id, skill) in &self.sheet.skills {
                tr {
                    th scope="row" {
                        @if skill.ranks > 0 { b { (skill.name) } } @else { (skill.name) }
                        @if skill.favored { " " small title="Favored" { "◆" } }
                    }
                    td { @if skill.ranks > 0 { (skill.ranks) } }
                    td { (self.bonus(&skill.name, &skill.bonus)) }
                    td { (self.roll(format!("roll|skill|{id}"), &skill.name, skill.bonus.total())) }
                }
            }
        };
        html! {
            section #skills.card {
                h2 { "Skills" }
                div.columns {
                    table {
                        thead {
                            tr {
                                th { "Skill (◆ Favored)" }
                                th { "Ranks" }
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
            section #talents.card {
                h2 { "Talents" }
                ul.list.columns {
                    @for talent in &self.sheet.talents {
                        li { b { (talent.name) (mark(talent.stand_in)) } " " (talent.text) }
                    }
                }
            }
        }
    }

    fn belongings(&self) -> Markup {
        let sheet = self.sheet;
        let carried = sheet.equipment.iter().map(|item| match item.count {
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
            section #belongings.card.stack.tight {
                h2 { "Kit and notes" }
                dl.keys {
                    @for (key, value) in rows.iter().filter(|(_, value)| !value.is_empty()) {
                        dt { (key) }
                        dd.lines { (value) }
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
