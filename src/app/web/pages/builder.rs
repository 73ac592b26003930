//! The builder's frame, and its steps for the choices that cost no CP.

use maud::{Markup, html};

use super::{
    changes,
    frame::{Notice, Page, button, instant, line, mark, number, primary, quiet, select, sentence},
    kit, levels, shop,
};
use crate::{
    Character, Sheet,
    app::{
        store::Stored,
        web::call::{Answer, Call, go},
        words,
    },
    character::{List, Shop},
    rules::{Class, Kind, Race, Size, Stat},
    text::{Id, list},
};

/// A character at one level, with all that the steps need.
pub(super) struct Bench<'a> {
    pub call: &'a Call,
    pub stored: &'a Stored,
    pub character: &'a Character,
    pub sheet: &'a Sheet,
    pub shop: Shop<'a>,
}

/// Its id, its title, the open choices that it settles, and what it shows.
type Step = (&'static str, &'static str, &'static [&'static str], fn(&Bench<'_>) -> Markup);

const STEPS: [Step; 13] = [
    ("race", "Race", &["race"], race),
    ("background", "Background", &["background"], background),
    ("class", "Class", &["class", "schools"], class),
    ("stats", "Stats", &["stats", "stat-raise"], stats),
    ("languages", "Languages", &["languages"], languages),
    ("training", "Training", &["favored", "combat-training", "background-ranks", "katas"], training),
    ("skills", "Skills", &[], shop::skills),
    ("talents", "Talents", &[], shop::talents),
    ("moves", "Moves", &["class-moves"], shop::moves),
    ("magic", "Magic", &[], shop::magic),
    ("kit", "Kit", &[], kit::step),
    ("levels", "Levels", &["level-up"], levels::step),
    ("file", "File", &[], levels::file),
];

impl Bench<'_> {
    pub fn link(&self, step: &str) -> String {
        let level = Some(self.sheet.level).filter(|&level| level < self.character.level());
        format!("?step={step}{}", level.map_or(String::new(), |level| format!("&level={level}")))
    }

    fn stand_in(&self, kind: Kind, id: &str) -> Markup {
        mark(self.call.rules.rests_on_stand_in(kind, id))
    }

    /// A large button that chooses one of a few.
    fn card(
        &self,
        order: String,
        is_chosen: bool,
        (kind, id, name): (Kind, &str, &str),
        text: &str,
        facts: &[String],
    ) -> Markup {
        html! { button.card name="do" value=(order) aria-pressed=(is_chosen) {
            b { (name) (self.stand_in(kind, id)) }
            span { (text) }
            @for fact in facts.iter().filter(|it| !it.is_empty()) { small { (fact) } }
        } }
    }

    /// Buttons that put things into a list and take them out, with whatever unknown ones the file has.
    fn toggles(&self, list: List, options: impl IntoIterator<Item = (Id, String)>) -> Markup {
        let (chosen, mut options) = (self.shop.chosen(list), options.into_iter().collect::<indexmap::IndexMap<_, _>>());
        for id in &chosen {
            options.entry(id.clone()).or_insert_with(|| Id::title(id));
        }
        html! { form.row method="post" { @for (id, name) in options {
            @let is_on = chosen.contains(&id);
            button name="do" value={ (if is_on { "remove" } else { "add" }) "|" (list) "|" (id) } aria-pressed=(is_on) { (name) }
        } } }
    }

    fn talent_names<'t>(&self, ids: impl Iterator<Item = &'t Id>) -> String {
        let talents = ids.filter_map(|id| self.call.rules.book().talents.get(id.split().0));
        talents.map(|it| &*it.name).collect::<Vec<_>>().join("; ")
    }
}

pub(super) fn page(call: &Call) -> Answer {
    let is_change = call.is_post && call.form.has("do");
    let notice: Notice =
        if is_change { changes::apply(call).map(|()| Notice::default()).into() } else { Notice::default() };
    let stored = call.own()?;
    let character = match stored.character() {
        Ok(character) => character,
        Err(error) => return levels::unreadable(call, &stored, &error, notice),
    };
    let level = call.query.parsed("level").unwrap_or(character.level());
    let Some(sheet) = character.sheet_at(&call.rules, level) else {
        return go(&format!("/characters/{}/build?step=levels", call.id));
    };
    let bench =
        Bench { call, stored: &stored, character: &character, sheet: &sheet, shop: character.shop(&call.rules, level) };
    let place = STEPS.iter().position(|(id, ..)| *id == call.query.get("step")).unwrap_or(0);
    let (id, title, settles, step) = STEPS[place];
    let open = |settles: &'static [&str]| sheet.open_choices.iter().filter(move |it| settles.contains(&it.choice));
    let content = html! {
        header.card.purse.row {
            div.grow { h1 { (sheet.name) } small { (words::about(&sheet)) @if level < character.level() { ", looking back" } } }
            div.cp aria-live="polite" { b #cp.bad[sheet.cp_left() < 0] { (sheet.cp_left()) } small { "CP left" } }
            form method="post" { button name="do" value="undo" disabled[stored.parent.is_none()] { "Undo" } }
            a.button href={ "/characters/" (call.id) } { "Sheet" }
        }
        div.split.side {
            nav.steps aria-label="Steps" { @for (other, title, settles, _) in STEPS {
                a href=(bench.link(other)) aria-current=[(other == id).then_some("step")] {
                    (title) @if open(settles).next().is_some() { i role="img" aria-label="choices left" { "●" } }
                }
            } }
            section #step.stack {
                (problems(call, &sheet, true))
                div { h2 { (title) } @for it in open(settles) { p.soft { (sentence(for_page(&it.message))) } } }
                div.stack id={ "step-" (id) } { (step(&bench)) }
                @if let Some((next, title, ..)) = STEPS.get(place + 1).filter(|(next, ..)| *next != "file") {
                    div.row { a.button.primary href=(bench.link(next)) { "Next: " (title) } }
                }
            }
        }
    };
    Page { title: &sheet.name, section: "/", revision: stored.listed.revision, notice }.with(call, content)
}

/// An open choice without the advice on where it goes in the file.
pub(super) fn for_page(message: &str) -> String {
    let cut = [" in `", " to `", ": add a `", ": give it a `"].into_iter().filter_map(|it| message.find(it)).min();
    message[..cut.unwrap_or(message.len())].replace('`', "")
}

pub(super) fn problems(call: &Call, sheet: &Sheet, may_waive: bool) -> Markup {
    html! { @if !sheet.problems.is_empty() || !sheet.warnings.is_empty() {
        form #problems.card.alert.list method="post" aria-label="Problems" {
            @for it in &sheet.problems { div.offer {
                span { (sentence(it.message())) " " span.tag { (it.rule()) } }
                @if may_waive && call.is_gm() { (quiet(format!("waive|{}|{}", it.rule(), it.subject()), "Allow", format!("Waive: {}", it.message()))) }
            } }
            @for it in &sheet.warnings { div.soft { (sentence(it)) } }
        }
    } }
}

fn race(bench: &Bench<'_>) -> Markup {
    let card = |it: &Race| {
        let stats: Vec<_> = it.stats.iter().map(|(stat, by)| format!("{} {by:+}", stat.short())).collect();
        let facts = [
            stats.join(", "),
            bench.talent_names(it.talents.iter()),
            format!("{}, moves {}'", Id::title(it.size.id()), it.movement),
        ];
        bench.card(
            format!("set|race|{}", it.id),
            bench.shop.lineage()[0] == Some(&it.id),
            (Kind::Race, &it.id, &it.name),
            &it.text,
            &facts,
        )
    };
    html! {
        div.split { (instant("set|name", line("Name", "value", &bench.sheet.name))) (instant("set|player", line("Player", "value", &bench.sheet.player))) }
        form.cards method="post" { @for it in bench.call.rules.book().races.iter() { (card(it)) } }
    }
}

fn background(bench: &Bench<'_>) -> Markup {
    html! { form.cards method="post" { @for it in bench.call.rules.book().backgrounds.iter() {
        @let ranks = it.ranks.iter().map(|(id, ranks)| format!("{} {ranks}", Id::title(&id.replace(':', ":-")))).collect::<Vec<_>>();
        @let facts = [ranks.join(", "), format!("{} ranks to share among Combat Skills", it.combat_ranks)];
        (bench.card(format!("set|background|{}", it.id), bench.shop.lineage()[2] == Some(&it.id), (Kind::Background, &it.id, &it.name), &it.text, &facts))
    } } }
}

fn class(bench: &Bench<'_>) -> Markup {
    let card = |it: &Class| {
        let labelled = |label: &str, text: String| if text.is_empty() { text } else { format!("{label}: {text}") };
        let favored =
            it.favored.iter().map(|id| Id::title(id)).chain(it.all_combat_favored.then(|| "every Combat Skill".into()));
        let facts = [
            labelled("Prime Stats", list(it.prime_stats.iter().map(|stat| stat.short()), "and")),
            labelled("Favored", list(favored, "and")),
            labelled("Talents", bench.talent_names(it.talents.iter())),
        ];
        bench.card(
            format!("set|class|{}", it.id),
            bench.shop.lineage()[1] == Some(&it.id),
            (Kind::Class, &it.id, &it.name),
            &it.text,
            &facts,
        )
    };
    html! { form.cards method="post" { @for it in bench.call.rules.book().classes.iter() { (card(it)) } } (schools(bench)) }
}

fn schools(bench: &Bench<'_>) -> Markup {
    let chosen = bench.shop.chosen(List::Schools);
    html! { @if bench.shop.has_schools() {
        h3 { "Schools of magic" }
        p.soft { "The first that you choose is the primary one." }
        form.cards method="post" { @for it in bench.call.rules.book().schools.iter() {
            @let place = chosen.iter().position(|id| *id == it.id);
            @let facts = [format!("{}Casts with {}. Focus: {}.", if place == Some(0) { "Primary. " } else { "" }, it.stat.short(), it.focus), it.mana_source.clone()];
            (bench.card(format!("{}|schools|{}", if place.is_some() { "remove" } else { "add" }, it.id), place.is_some(), (Kind::School, &it.id, &it.name), &it.casting_style, &facts))
        } }
    } }
}

fn stats(bench: &Bench<'_>) -> Markup {
    let (book, names) = (bench.call.rules.book(), || Stat::ALL.iter().map(|it| (it.id(), it.short())));
    html! {
        form.row method="post" { (primary("roll-stats", "Roll all eight")) small { "2d10 each, rolling 1s and 2s again; the best go where your class needs them. Or type your own." } }
        div.cards { @for (&stat, it) in Stat::ALL.iter().zip(&bench.sheet.stats) { div.card.offer {
            div {
                b { (book.stats.get(stat.id()).map_or(stat.short(), |it| &it.name)) " " (it.value.total()) }
                small { "Bonus " (format!("{:+}", it.bonus)) ", Save " (format!("{:+}", it.save.total())) ", at most " (it.maximum) }
                small { (book.stats.get(stat.id()).map_or("", |it| &it.text)) }
            }
            (instant(format!("set|stats.{stat}"), number(&format!("Raw {}", stat.short()), "value", bench.shop.raw_stat(stat).map_or(String::new(), |it| it.to_string()))))
        } } }
        form.row.fields method="post" { (select("Swap", "one", names(), "")) (select("with", "other", names(), "con")) (button("swap", "Swap")) }
        @if let Some(raised) = bench.shop.raised_stat() {
            (instant("raise", select(&format!("The stat that rises at level {}", bench.sheet.level), "value", [("", "None yet")].into_iter().chain(names()), raised.map_or("", Stat::id))))
        }
    }
}

fn languages(bench: &Bench<'_>) -> Markup {
    let all = || bench.call.rules.book().languages.iter().map(|it| (it.id.clone(), it.name.to_string()));
    html! {
        p { "One spoken language must be a trade tongue. The one that you write is your native one. More are bought as Talents." }
        div #spoken.card.stack.tight { h3 { "Spoken" } (bench.toggles(List::Spoken, all())) }
        div #written.card.stack.tight { h3 { "Written" } (bench.toggles(List::Written, all())) }
    }
}

fn training(bench: &Bench<'_>) -> Markup {
    let (book, shop, all) = (bench.call.rules.book(), &bench.shop, bench.shop.skill_names(false));
    let (picks, name) = (shop.chosen(List::Favored), |id: &Id| all.get(id).cloned().unwrap_or_else(|| Id::title(id)));
    let styles = book.styles.iter().map(|it| (it.id.clone(), it.name.to_string()));
    let (given, open): (Vec<_>, Vec<_>) = shop
        .skill_names(true)
        .into_iter()
        .filter(|(id, _)| book.styles.get(id.split().0).is_none())
        .chain(styles)
        .partition(|(id, _)| shop.is_favored(id) && !picks.contains(id));
    let shared = all.iter().filter(|(id, _)| shop.is_combat_skill(id) || id.starts_with("craft:"));
    let class = shop.lineage()[1].and_then(|id| book.classes.get(id));
    html! {
        div #favored.card.stack.tight {
            h3 { "Favored skills" }
            p.soft { "Their ranks cost less. " @if !given.is_empty() { "Your class favors " (list(given.iter().map(|(_, name)| name), "and")) "." } }
            (bench.toggles(List::Favored, open))
            form.row.fields method="post" { (line("Another, such as Lore: History", "value", "")) (button("add|favored", "Favor it")) }
        }
        div #background-ranks.card.stack.tight {
            h3 { "Background ranks" }
            form.list method="post" { @for (id, ranks) in shop.background_ranks() { div.offer {
                b { (name(&id)) }
                div.row { (quiet(format!("rank|-1|{id}"), "−", format!("One rank fewer in {}", name(&id)))) span.count { (ranks) } (quiet(format!("rank|1|{id}"), "+", format!("One more rank in {}", name(&id)))) }
            } } }
            form.row.fields method="post" data-keep { (select("A Combat Skill or Craft", "value", shared, "")) (button("rank|1", "Add a rank")) }
        }
        @if let Some(chosen) = shop.trained_skill() {
            @let favored = all.iter().filter(|(id, _)| shop.is_combat_skill(id) && shop.is_favored(id)).map(|(id, name)| (&**id, &**name));
            div.card { (instant("set|choices.combat_training", select("Combat Training's further +1 goes to", "value", [("", "None yet")].into_iter().chain(favored), chosen.as_deref().unwrap_or_default()))) }
        }
        @if let Some(style) = shop.class_style() {
            div.card { (instant("set|choices.class_style", select("The Style of the class's free Moves", "value", all.iter().filter(|(id, _)| book.styles.get(id.split().0).is_some()), style))) }
        }
        @if class.is_some_and(|class| class.katas > 0) || !shop.chosen(List::Katas).is_empty() { div #katas.card.stack.tight {
            h3 { "Weapon Katas" }
            (bench.toggles(List::Katas, book.weapons.iter().filter(|it| it.size == Size::Tiny).map(|it| (it.id.clone(), it.name.to_string()))))
        } }
    }
}
