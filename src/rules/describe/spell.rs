//! Spells, Spell Bases, Schools and kinds of caster in words.

use super::{Description, Wording, Writer, name_in, names_in};
use crate::{
    rules::{
        Base, Caster, CastingOption, Change, Form, Kind, Known, Outcome, Range, Rules, STAND_INS, School, Spell,
        SpellEntry, UNIVERSAL, mark,
    },
    text::{Id, count, list},
};

impl Rules {
    /// A spell of the packs.
    pub(crate) fn describe_spell(&self, spell: &Spell, known: &Known) -> Description {
        self.spell_in_words(spell, known, &|key| mark(self.origin_in_spell(spell, key) == STAND_INS))
    }

    /// A spell of the packs that options of ours have changed, so that whatever differs from `listed` is a stand-in.
    pub(crate) fn describe_changed_spell(&self, spell: &Spell, listed: &Spell, known: &Known) -> Description {
        let (changed, plain) = (spell.empowered(), listed.empowered());
        let differences = [
            ("ctn", changed.ctn != plain.ctn),
            ("sp", changed.sp != plain.sp),
            ("damage", changed.damage != plain.damage),
            ("range", changed.shape.range != plain.shape.range),
            ("radius", changed.shape.radius != plain.shape.radius),
            ("targets", changed.shape.targets != plain.shape.targets),
            ("duration", changed.shape.duration != plain.shape.duration),
        ];
        let is_ours = |key: &str| differences.contains(&(key, true)) || self.origin_in_spell(spell, key) == STAND_INS;
        self.spell_in_words(spell, known, &|key| mark(is_ours(key)))
    }

    /// A spell that has been built from a Base, whose every figure has the Base's origin.
    pub(crate) fn describe_built_spell(&self, spell: &Spell, known: &Known, origin: &str) -> Description {
        self.spell_in_words(spell, known, &|_| mark(origin == STAND_INS))
    }

    /// `mark_of` gives the mark for one of the spell's keys.
    fn spell_in_words(&self, spell: &Spell, known: &Known, mark_of: &dyn Fn(&str) -> &'static str) -> Description {
        let spell = &spell.empowered();
        let mut writer = Writer::new(self, Kind::Spell, &spell.id, &spell.text);
        let book = writer.book;
        let shape = spell.shape;
        let marked = |key: &str, value: &dyn std::fmt::Display| format!("{value}{}", mark_of(key));

        writer.figure("CTN", marked("ctn", &spell.ctn));
        writer.figure("SP", marked("sp", &spell.sp));
        writer.figure("Range", marked("range", &shape.range));
        let duration = (shape.duration.0 > 0).then(|| marked("duration", &shape.duration));
        let optional = [
            ("Radius", (shape.radius > 0).then(|| marked("radius", &format_args!("{}'", shape.radius)))),
            ("Targets", (shape.targets > 1).then(|| marked("targets", &shape.targets))),
            ("Lasts", duration.clone()),
            ("Takes", spell.casting_time.map(|time| marked("casting_time", &time))),
            ("Limit", spell.per_day.map(|times| format!("{} a day", marked("per_day", &times)))),
        ];
        for (label, value) in optional {
            value.into_iter().for_each(|value| writer.figure(label, value));
        }

        let wording = Wording {
            known: *known,
            is_spell: true,
            on_hit: spell.damage.is_some(),
            is_on_self: shape.range == Range::Caster,
            duration: duration.as_deref(),
            save: spell.save.map(|save| (save, mark_of("save"))),
            book: Some(book),
            ..Wording::default()
        };
        if let Some(damage) = spell.damage {
            let base = wording.formula(damage, mark_of("damage")).number();
            let kind = match list(&spell.elements, "or") {
                none if none.is_empty() => none,
                kinds => format!(" The damage is {}.", marked("elements", &kinds)),
            };
            writer.say(format!("The casting roll is also an attack against DEF, with Base Damage {base}.{kind}"));
        }
        writer.say_effects(&spell.effects, wording);

        let school_name = |id: &Id| if &**id == UNIVERSAL { "Universal".into() } else { name_in(&book.schools, id) };
        writer.detail("School", marked("schools", &list(spell.schools.iter().map(school_name), "or")));
        if let Some(base) = &spell.base {
            writer.detail("Spell Base", marked("base", &name_in(&book.bases, base)));
        }
        let price = |caster: &Caster| format!("{} CP ({})", marked("cost", &caster.price_of(spell.cost)), caster.name);
        writer.detail("Cost", book.casters.iter().map(price).collect::<Vec<_>>().join(", "));
        for (id, option) in &spell.options {
            let key = |key: &str| mark_of(&format!("options.{id}.{key}"));
            let change_mark = key(if option.per.is_some() { "per" } else { "to" });
            let does = option_in_words(spell, option, wording, change_mark);
            let price = format!("CTN +{}{}, SP +{}{}", option.ctn, key("ctn"), option.sp, key("sp"));
            writer.detail(format!("Option: {}", option.name), format!("{does}{price}."));
        }
        writer.written
    }

    pub(super) fn describe_base(&self, base: &Base) -> Description {
        let mut writer = Writer::new(self, Kind::Base, &base.id, &base.text);
        writer.figure("Cost", self.fill("{magic.base_cost} CP, less an Adept's discount"));
        let schools = writer.own("schools", names_in(&writer.book.schools, &base.schools, "or"));
        writer.say(self.fill("It is for an Adept with {magic.base_ranks} ranks of Spellcasting in ") + &schools + ".");
        writer.say(
            "With it you can alter your spells of this Base as you cast them, improvise its forms, and codify them.",
        );
        for (id, form) in &base.forms {
            writer.detail(form.name.as_str(), self.form_in_words(base, id, form));
        }
        writer.written
    }

    /// A form, as the smallest spell that can be built from it.
    fn form_in_words(&self, base: &Base, id: &Id, form: &Form) -> String {
        let Ok(spell) = SpellEntry::of_form(base, id).settle(&self.book().magic, Some(base)) else {
            return form.text.clone();
        };
        let origin = self.origin_of(Kind::Base, &base.id, &format!("forms.{id}.weight"));
        let described = self.describe_built_spell(&spell, &Known::default(), origin);
        let only = match names_in(&self.book().schools, &form.schools, "or") {
            any if any.is_empty() => any,
            schools => format!(" Only in {schools}."),
        };
        format!("{} ({}){only}", described.prose(), described.figures_without(&[]))
    }

    pub(super) fn describe_school(&self, school: &School) -> Description {
        let mut writer = Writer::new(self, Kind::School, &school.id, &school.text);
        writer.figure("Title", writer.own("title", &school.title));
        writer.figure("Magic Stat", writer.own("stat", school.stat.short()));
        let penalty = writer.signed("without_focus", school.without_focus);
        writer.say(format!("Without your {}, you cast at {penalty}.", school.focus));
        if let Some(penalty) = school.improper_focus {
            writer.say(format!("With a makeshift one, you cast at {}.", writer.signed("improper_focus", penalty)));
        }
        writer.say_if(school.held_focus, "held_focus", "The focus is held in the hand, so a disarm can take it");
        writer.detail("Mana", &school.mana_source);
        writer.detail("Casting", &school.casting_style);
        let mut regain = school.regain.text.clone();
        regain.extend(school.regain.time.map(|time| format!(" It takes {}.", writer.own("regain.time", time))));
        let roll = school.regain.magecraft_tn.map(|tn| writer.own("regain.magecraft_tn", tn));
        regain.extend(roll.map(|tn| format!(" It takes a Magecraft roll (TN {tn}).")));
        writer.detail("A lost focus", regain.trim());
        let spells = self.spells().iter().filter(|spell| spell.schools.contains(&school.id));
        writer.detail("Spells", list(spells.map(|spell| &spell.name), "and"));
        writer.written
    }

    pub(super) fn describe_caster(&self, caster: &Caster) -> Description {
        let mut writer = Writer::new(self, Kind::Caster, &caster.id, &caster.text);
        writer.caster(caster);
        writer.written
    }
}

impl Writer<'_> {
    pub(super) fn caster(&mut self, caster: &Caster) {
        let marked =
            |key: &str, value: u16| format!("{value}{}", self.mark_at(&format!("casters.{}.{key}", caster.id)));
        let (base_sp, discount) = (marked("base_sp", caster.base_sp), marked("discount", caster.discount));
        self.say(format!("You have {base_sp} Spell Points, plus 1 for each rank in your best Spellcasting skill."));
        if caster.discount > 0 {
            self.say(format!("Universal spells and those of your own Schools cost {discount} CP less."));
        }
    }
}

/// What an option changes, as the start of a sentence; nothing if only its name tells that.
fn option_in_words(spell: &Spell, option: &CastingOption, wording: Wording<'_>, mark: &'static str) -> String {
    let needs = option.needs.as_ref().and_then(|id| spell.options.get(id));
    let needs = needs.map(|other| format!("Only with {}. ", other.name)).unwrap_or_default();

    let mut outcomes = spell.effects.iter().flat_map(|effect| &effect.does);
    let made = outcomes.find_map(|it| if let Outcome::Make { amount, .. } = it { Some(*amount) } else { None });
    let main_number = match (spell.damage, made) {
        (Some(_), _) => "Base Damage",
        (None, Some(_)) => "the amount that it makes",
        (None, None) => "its effect",
    };
    let does = match (&option.per, &option.to) {
        (Some(Change::Power(by)), _) => format!("+{by}{mark} to {main_number}. Each time: "),
        (Some(Change::Range(feet)), _) => format!("{feet}{mark} feet more range. Each time: "),
        (Some(Change::Radius(feet)), _) => format!("{feet}{mark} feet more radius. Each time: "),
        (Some(Change::Duration(time)), _) => format!("It lasts {time}{mark} longer. Each time: "),
        (Some(Change::Targets(more)), _) => format!("{}{mark}. Each time: ", count(*more, "more target")),
        (Some(Change::Item(_) | Change::Other(_)), _) => "Each time: ".into(),
        (None, Some(Change::Power(by))) => format!("+{by}{mark} to {main_number}. "),
        (None, Some(Change::Range(feet))) => format!("Its range is {feet}{mark} feet. "),
        (None, Some(Change::Radius(feet))) => format!("It fills a radius of {feet}{mark} feet. "),
        (None, Some(Change::Duration(time))) => format!("It lasts {time}{mark}. "),
        (None, Some(Change::Targets(targets))) => format!("It has {}{mark}. ", count(*targets, "target")),
        (None, Some(Change::Item(item))) => {
            format!("It makes {} instead. ", wording.product(item, made.unwrap_or_default(), mark))
        }
        (None, Some(Change::Other(_)) | None) => String::new(),
    };
    needs + &does
}
