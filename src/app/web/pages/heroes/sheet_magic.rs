//! The part of the sheet that holds a caster's School and spells.

use maud::{Markup, html};

use super::sheet::View;
use crate::{
    app::{
        web::pages::parts::{casting_options, casting_request, mark, select, sentence, with_marks},
        words,
    },
    magic::{Casting, KnownSpell, Request},
    odds::CastingOdds,
    rules::{Kind, Known, STAND_INS, School},
    text::{Id, list},
};

/// What the names of a spell's fields begin with, so that options chosen for one are not taken for another's.
pub(super) fn field_prefix(spell: &str) -> String {
    format!("{spell}.")
}

impl View<'_> {
    pub(super) fn magic(&self) -> Markup {
        let spellbook = &self.sheet.spellbook;
        if spellbook.spells.is_empty() && spellbook.school.is_none() {
            return Markup::default();
        }
        let odds = self.caster.map(|_| CastingOdds::new(self.sheet));
        html! {
            section #magic.card.stack.tight data-panel="play" {
                h2 { "Magic" }
                @if let Some(school) = &spellbook.school { (self.school(school)) }
                // One form holds every spell's options, so that all of them are priced whenever one is changed.
                form #casting method="post" data-live data-keep {
                    ul.list.columns {
                        @for known in &spellbook.spells {
                            li id={ "spell-" (known.spell.id) } data-group { (self.spell(known, odds.as_ref())) }
                        }
                    }
                }
            }
        }
    }

    fn school(&self, school: &School) -> Markup {
        let (sheet, terms) = (self.sheet, self.terms);
        let focus =
            format!("{}, {}; {:+} to casting without it", school.focus, sheet.current.focus, school.without_focus);
        html! {
            dl.keys {
                dt { "School" }
                dd {
                    (terms.name(Kind::School, &school.id, &school.name)) " (" (school.title) "), "
                    (terms.text(&sheet.caster))
                }
                dt.screen-only { "Mana" }
                dd.screen-only { (school.mana_source) }
                dt { "Style" }
                dd { (school.casting_style) }
                dt { (terms.text("Focus")) }
                dd { (sentence(focus)) " " (school.regain.text) }
                @for known in &sheet.spellbook.bases {
                    @let name = format!("{} Base", known.base.name);
                    dt { (terms.name(Kind::Base, &known.base.id, &name)) (mark(known.origin == STAND_INS)) }
                    dd { (list(known.forms().map(|(_, form)| &form.name), "and")) }
                }
            }
        }
    }

    /// A spell with whatever Casting Options have been chosen for it.
    fn casting(&self, spell: &Id) -> Result<Casting, String> {
        let Some(caster) = self.caster else { return self.sheet.casting(spell) };
        let request = casting_request(caster.form, Request::known(spell), &field_prefix(spell));
        let request = request.map_err(|error| error.to_string())?;
        self.sheet.spellbook.prepare(&request, &self.sheet.rules.book().magic)
    }

    /// Away from the table, there is nobody to aim at but himself.
    fn target_picker(&self, casting: &Casting) -> Markup {
        let seat = self.caster.and_then(|caster| caster.seat).filter(|_| casting.affects_fighters());
        let Some(seat) = seat else { return html! {} };
        let likeliest = seat.first_foe.as_deref().filter(|_| casting.is_hostile());
        let nobody = (casting.is_hostile() && likeliest.is_none()).then(|| (String::new(), "nobody".into()));
        let targets = nobody.into_iter().chain(seat.targets.iter().cloned());
        let name = format!("{}target", field_prefix(&casting.id));
        html! { span.on-target.screen-only { (select("On", &name, targets, likeliest.unwrap_or_default())) } }
    }

    /// With `odds`, it has a button that casts it.
    fn spell(&self, known: &KnownSpell, odds: Option<&CastingOdds>) -> Markup {
        let (spell, terms) = (&known.spell, self.terms);
        let casting = self.casting(&spell.id);
        let described = match &casting {
            Ok(casting) if !casting.extras.is_empty() => {
                casting.describe(&self.sheet.rules, Known::of(self.sheet.bonuses()))
            }
            _ => self.sheet.describe_spell(known),
        };
        let has_choices = !spell.options.is_empty() || spell.elements.len() > 1;
        html! {
            div.row.between {
                b { (terms.name(Kind::Spell, &spell.id, &spell.name)) }
                div.row aria-live="polite" {
                    @match &casting {
                        Ok(casting) => span {
                            "Roll " (self.bonus(&format!("{} roll", spell.name), &casting.skill.bonus)) " · "
                            (terms.text("CTN")) " " (self.figure(&format!("{} CTN", spell.name), &casting.ctn)) " · "
                            (with_marks(described.figure("SP"))) " " (terms.text("SP"))
                        },
                        Err(reason) => small.bad { (sentence(reason)) },
                    }
                    @if let Some((odds, plain)) = odds.zip(self.sheet.casting(&spell.id).ok()) {
                        (self.target_picker(&plain))
                        button.cast.screen-only name="do" value={ "cast|" (spell.id) }
                            aria-label={ "Cast " (spell.name) }
                        {
                            "Cast"
                            @if let Ok(casting) = &casting {
                                small { (words::rough_percent(odds.of(casting).success())) }
                            }
                        }
                    }
                }
            }
            small { (with_marks(&described.figures_without(if casting.is_ok() { &["CTN", "SP"] } else { &[] }))) }
            p { (terms.text(&described.prose())) }
            small.print-only[odds.is_some()] {
                @for (id, option) in &spell.options { (with_marks(&known.option_with_price(id, option))) ". " }
            }
            @if has_choices && odds.is_some() {
                details.screen-only {
                    summary { small { "Casting Options" } }
                    (casting_options(known, &field_prefix(&spell.id), None))
                }
            }
        }
    }
}
