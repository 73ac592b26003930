//! A new character from a few taps. The choices so far are in the address, and nothing is stored until the last.

use axum::response::Response;
use maud::{Markup, html};

use super::{
    automatic::in_words,
    bench::{about_entry, more_about},
    steps::BEST_BUYS,
};
use crate::{
    Character, Leaning, Wish,
    advice::{HIGHEST_LEVEL_BUILT, invent_name, lives_by_magic},
    app::{
        Error, Result,
        store::Membership,
        web::{
            pages::parts::{Notice, Page, button, check, filter, line, primary, quiet},
            request::{Call, redirect, unknown_button},
        },
    },
    character::{Choice, Edit, List},
    rules::{Class, Kind, Race, School, Weapon},
    text::Id,
};

pub(super) const PATH: &str = "/new-character";

/// What the address says, as far as the rules have it.
#[derive(Clone)]
struct Answers<'a> {
    call: &'a Call,
    class: Option<&'a Class>,
    race: Option<&'a Race>,
    schools: Vec<&'a School>,
    weapon: Option<&'a Weapon>,
    leaning: Option<Leaning>,
}

pub(super) fn page(call: &Call) -> Result<Response> {
    let answers = Answers::of(call);
    let notice = match call.is_post.then(|| answers.build()) {
        Some(Ok(id)) => return Ok(redirect(&format!("/characters/{id}/build?step={BEST_BUYS}"))),
        Some(Err(error)) => error.into(),
        None => Notice::default(),
    };
    let (title, question) = answers.next_question()?;
    let content = html! {
        div.stack.tight {
            h1 { (title) }
            (answers.so_far())
        }
        (question)
        @if answers.class.is_none() {
            form method="post" action=(call.link("/")) {
                (quiet("new", "Or start from a blank sheet", "Or start from a blank sheet"))
            }
        }
    };
    Ok(Page::new("A new character", "/", notice).render(call, content))
}

impl<'a> Answers<'a> {
    fn of(call: &'a Call) -> Self {
        let (book, query) = (call.rules().book(), &call.query);
        Self {
            call,
            class: book.classes.get(query.get("class")),
            race: book.races.get(query.get("race")),
            schools: query
                .all("school")
                .filter_map(|id| book.schools.get(id))
                .take(book.schools.ids().count())
                .collect(),
            weapon: book.weapons.get(query.get("weapon")),
            leaning: query.parsed("leaning"),
        }
    }

    /// Each one's field, value and name.
    fn given(&self) -> Vec<(&'static str, &'a str, &'a str)> {
        let mut given = Vec::new();
        given.extend(self.class.map(|it| ("class", &*it.id, &*it.name)));
        given.extend(self.race.map(|it| ("race", &*it.id, &*it.name)));
        given.extend(self.schools.iter().map(|it| ("school", &*it.id, &*it.name)));
        given.extend(self.weapon.map(|it| ("weapon", &*it.id, &*it.name)));
        given.extend(self.leaning.map(|it| ("leaning", it.id(), in_words(it).0)));
        given
    }

    /// With only the first so many answers, and perhaps a new one.
    fn address(&self, kept: usize, new: Option<(&str, &str)>) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(self.given().into_iter().take(kept).map(|(field, value, _)| (field, value)));
        query.extend_pairs(new.into_iter().chain(self.call.query.has("npc").then_some(("npc", "1"))));
        self.call.link(format!("{PATH}?{}", query.finish()).trim_end_matches('?'))
    }

    fn so_far(&self) -> Markup {
        html! {
            nav.row aria-label="Chosen so far" {
                @for (place, (.., name)) in self.given().into_iter().enumerate() {
                    a.button href=(self.address(place, None)) aria-label={ "Change " (name) } { (name) }
                }
                @if self.class.is_none() { span.soft { "A few taps, and the rest is done for you." } }
            }
        }
    }

    fn lacks_a_school(&self, race: &Race, class: &Class) -> Result<bool> {
        let rules = self.call.rules();
        let bare = Character::blank()?.with_values([("race", race.id.to_string()), ("class", class.id.to_string())]);
        let add = |character: Character, school: &&School| {
            character.edit(rules, &Edit::Add(List::Schools, school.id.to_string()))
        };
        let character = bare.and_then(|bare| self.schools.iter().try_fold(bare, add)).map_err(Error::Refused)?;
        Ok(character.sheet(rules).open_choices.iter().any(|open| open.choice == Choice::Schools))
    }

    fn next_question(&self) -> Result<(&'static str, Markup)> {
        let book = self.call.rules().book();
        let Some(class) = self.class else {
            return Ok((
                "Choose a class",
                self.entries(Kind::Class, book.classes.iter().map(|it| (&it.id, &*it.name))),
            ));
        };
        let Some(race) = self.race else {
            return Ok(("Choose a race", self.entries(Kind::Race, book.races.iter().map(|it| (&it.id, &*it.name)))));
        };
        if self.lacks_a_school(race, class)? {
            let title = if self.schools.is_empty() { "Choose a School of magic" } else { "Choose another School" };
            let open = book.schools.iter().filter(|school| !self.schools.contains(school));
            return Ok((title, self.entries(Kind::School, open.map(|it| (&it.id, &*it.name)))));
        }
        Ok(match (self.weapon, self.leaning) {
            (None, None) if !lives_by_magic(class) => ("Choose a favourite weapon", self.weapons(class)),
            (_, None) => ("What should he be good at?", self.leanings()),
            _ => ("Give him a name", self.last_form()?),
        })
    }

    fn link_to(&self, field: &str, value: &str, content: Markup) -> Markup {
        html! { a.card href=(self.address(usize::MAX, Some((field, value)))) { (content) } }
    }

    fn entries(&self, kind: Kind, entries: impl Iterator<Item = (&'a Id, &'a str)>) -> Markup {
        html! {
            div.cards {
                @for (id, name) in entries {
                    div.pick {
                        (self.link_to(kind.id(), id, about_entry(self.call, kind, id, name, "")))
                        (more_about(kind, id, name))
                    }
                }
            }
        }
    }

    fn weapons(&self, class: &Class) -> Markup {
        let book = self.call.rules().book();
        let mut weapons: Vec<&Weapon> = book.weapons.iter().collect();
        let usual = |weapon: &Weapon| class.weapons.iter().position(|id| *id == weapon.id);
        weapons.sort_by_key(|it| (usual(it).unwrap_or(usize::MAX), !class.favored.has(&it.group), &it.group, -it.dr));
        let about = |weapon: &Weapon| {
            let skill = book.skills.get(&weapon.group).map_or(&*weapon.group, |skill| &skill.name);
            format!("{skill} · damage {}{}", weapon.dr, if weapon.two_handed { " · both hands" } else { "" })
        };
        let content = |weapon: &Weapon| {
            html! {
                b { (weapon.name) @if usual(weapon).is_some() { " " span.tag { "Usual for the class" } } }
                small { (about(weapon)) }
            }
        };
        html! {
            div.row { (filter("Find a weapon", "weapons")) }
            div #weapons.cards {
                @for weapon in weapons {
                    div.pick data-name={ (weapon.name) " " (about(weapon)) } {
                        (self.link_to("weapon", &weapon.id, content(weapon)))
                    }
                }
            }
        }
    }

    fn leanings(&self) -> Markup {
        html! {
            div.cards {
                @for &leaning in Leaning::ALL {
                    @let (name, about) = in_words(leaning);
                    div.pick { (self.link_to("leaning", leaning.id(), html! { b { (name) } span { (about) } })) }
                }
            }
        }
    }

    fn last_form(&self) -> Result<Markup> {
        let name = invent_name(&mut self.call.visit.app.dice())?;
        Ok(html! {
            form #build.card.stack method="post" data-keep {
                div.row.fields {
                    (line("Name", "name", &name))
                    @if self.call.is_gm() {
                        label {
                            "Level"
                            input type="number" name="level" value="1" min="1" max=(HIGHEST_LEVEL_BUILT) required;
                        }
                    }
                }
                @if self.call.is_gm() {
                    (check("An NPC, whom the players cannot see", "npc", 1, self.call.query.has("npc")))
                }
                div.row { (primary("build", "Build it for me")) (button("begin", "Let me spend the CP")) }
                small {
                    "His stats are rolled and his kit is packed either way. Building tries each purchase in fights, "
                    "which takes a few seconds for each level. You can change anything afterwards."
                }
            }
        })
    }

    /// Gives the new character's id.
    fn build(&self) -> Result<String> {
        let form = &self.call.form;
        let (Some(class), Some(race), [verb @ ("build" | "begin"), ..]) = (self.class, self.race, form.pressed())
        else {
            return unknown_button();
        };
        form.read_with("name", crate::text::name::check)?;
        let wish = Wish {
            name: Some(form.filled("name")?.into()),
            weapon: self.weapon.map(|weapon| weapon.id.to_string()),
            schools: self.schools.iter().map(|school| school.id.to_string()).collect(),
            leaning: self.leaning.unwrap_or_default(),
            level: form.optional_number("level", 1..=HIGHEST_LEVEL_BUILT)?.unwrap_or(1),
            ..Wish::new(&race.id, &class.id)
        };
        let membership = if form.has("npc") { Membership::Npc } else { Membership::Party };
        self.call.visit.build(&wish, verb == "build", membership)
    }
}
