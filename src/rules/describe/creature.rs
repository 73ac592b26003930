//! A creature as a stat block.

use super::{Description, Wording, Writer, capitalised, names_in};
use crate::{
    rules::{Book, Creature, CreatureAttack, Deals, Kind, Known, Regeneration, Resistance, Rules, Stat, Takes, Temper},
    text::{Id, count, list},
};

impl Creature {
    /// Its stat bonuses: as printed, or else by the formula.
    pub fn stat_bonuses(&self, book: &Book) -> [i32; 8] {
        std::array::from_fn(|index| {
            let stat = Stat::ALL[index];
            let by_formula = || book.rolls.stat_bonus(self.stats.get(&stat).copied().unwrap_or(0));
            self.bonuses.get(&stat).copied().unwrap_or_else(by_formula)
        })
    }
}

impl Rules {
    pub(super) fn describe_creature(&self, creature: &Creature) -> Description {
        let mut writer = Writer::new(self, Kind::Creature, &creature.id, &creature.text);
        let book = writer.book;
        let bonuses = creature.stat_bonuses(book);
        let figures = [
            ("Level", "level", creature.level),
            ("Hits", "hits", creature.hits),
            ("DEF", "def", creature.def),
            ("AR", "ar", creature.ar),
        ];
        for (label, key, value) in figures {
            writer.figure(label, writer.own(key, value));
        }
        let initiative = Stat::IN_INITIATIVE.iter().map(|&stat| bonuses[stat as usize]).sum();
        writer.figure("Initiative", writer.signed("stats.spd", initiative));
        writer.figure("Movement", writer.own("movement", format_args!("{}'", creature.movement)));
        if let Some(feet) = creature.flight {
            writer.figure("Flies", writer.own("flight", format_args!("{feet}'")));
        }

        let wording = Wording { known: Known::of(bonuses), is_creature: true, book: Some(book), ..Wording::default() };
        for (id, attack) in &creature.attacks {
            writer.detail(attack.name.as_str(), writer.creature_attack(creature, id, attack, wording));
        }
        for (id, power) in &creature.powers {
            let name = if power.name.is_empty() { Id::title(id) } else { power.name.to_string() };
            writer.detail(name, writer.power(&format!("powers.{id}"), power, wording).join(" "));
        }
        if !creature.spells.is_empty() {
            let spells = writer.own("spells", names_in(&book.spells, &creature.spells, "and"));
            writer.detail("Spells", format!("{spells}, with {} SP", creature.spell_points(self)));
        }
        writer.creature_numbers(creature, bonuses);
        writer.creature_nature(creature);
        writer.written
    }
}

impl Writer<'_> {
    fn creature_attack(&self, creature: &Creature, id: &Id, attack: &CreatureAttack, wording: Wording<'_>) -> String {
        let own = |key: &str, value: &dyn std::fmt::Display| self.own(&format!("attacks.{id}.{key}"), value);
        let weapon = attack.weapon.as_ref().and_then(|id| self.book.weapons.get(id));
        let mut figures = vec![format!("AB {}", own("ab", &format_args!("{:+}", attack.ab)))];
        let kind = match (attack.kind, weapon) {
            (Some(kind), _) => own("kind", &list(kind.iter(), "and")),
            (None, Some(weapon)) => own("weapon", &list(weapon.damage.iter(), "or")),
            (None, None) => own("kind", &"bashing"),
        };
        figures.push(match attack.deals {
            Deals::Both => format!("Base Damage {}, {kind}", own("damage", &attack.damage)),
            Deals::BaseOnly => {
                format!("Base Damage {}, {kind}, {}", own("damage", &attack.damage), own("deals", &"no Scaled Damage"))
            }
            Deals::ScaledOnly => format!("{}, {kind}", own("deals", &"only Scaled Damage")),
            Deals::Nothing => own("deals", &"no damage"),
        });
        let increment = attack.range_increment.or(weapon.and_then(|weapon| weapon.range_increment));
        figures.extend(increment.map(|feet| format!("range increment {} feet", own("range_increment", &feet))));
        if let Some(area) = attack.area {
            let shape = if area.cone { "cone" } else { "line" };
            figures.push(format!(
                "a {shape} {} feet long and {} wide",
                own("area.length", &area.length),
                own("area.width", &area.width)
            ));
        }
        figures.extend(attack.per_day.map(|times| format!("{} a day", own("per_day", &count(times, "time")))));
        figures.extend(attack.recharge.map(|time| format!("ready again after {}", own("recharge", &time))));
        let shared = attack.shares.as_ref().and_then(|other| creature.attacks.get(other));
        figures.extend(shared.map(|other| format!("counts as a use of {}", other.name)));

        let mut sentences = vec![format!("{}.", figures.join(", "))];
        sentences.extend(Wording { on_hit: true, ..wording }.all(&attack.effects));
        if !attack.moves.is_empty() {
            sentences.push(format!("It knows {}.", own("moves", &names_in(&self.book.moves, &attack.moves, "and"))));
        }
        sentences.join(" ")
    }

    fn creature_numbers(&mut self, creature: &Creature, bonuses: [i32; 8]) {
        let (mut stats, mut saves) = (Vec::new(), Vec::new());
        for (stat, bonus) in Stat::ALL.iter().zip(bonuses) {
            let key = format!("stats.{stat}");
            let value = creature.stats.get(stat).copied().unwrap_or(0);
            stats.push(format!("{} {} ({bonus:+})", stat.short(), self.own(&key, value)));
            saves.push(format!("{} {}", stat.short(), self.signed(&key, self.book.rolls.save_base + bonus)));
        }
        self.detail("Stats", stats.join(", "));
        self.detail("Saves", saves.join(", "));
        let skill = |(id, &bonus): (&Id, &i32)| {
            format!("{} {}", self.skill_name(id), self.signed(&format!("skills.{id}"), bonus))
        };
        self.detail("Skills", creature.skills.iter().map(skill).collect::<Vec<_>>().join(", "));
        let rows = [
            ("Wears", "wears", names_in(&self.book.armor, &creature.wears, "and")),
            ("Size", "size", creature.size.clone()),
            ("Number met", "encountered", creature.encountered.clone()),
        ];
        for (label, key, value) in rows.into_iter().filter(|(.., value)| !value.is_empty()) {
            self.detail(label, self.own(key, value));
        }
    }

    fn creature_nature(&mut self, creature: &Creature) {
        self.say_if(creature.unholy, "unholy", "It is unholy, so holy damage harms it");
        self.say_if(creature.undead, "undead", "It is undead, so it never loses heart");
        for resistance in &creature.resists {
            self.say_if(true, "resists", &capitalised(&resistance.words()));
        }
        let immunities = list(creature.immune.iter().map(|condition| condition.words()), "or");
        self.say_if(!creature.immune.is_empty(), "immune", &format!("It cannot be {immunities}"));
        if let Some(Regeneration { every, when_down, except }) = creature.regenerates {
            let mut sentence = format!("It regenerates one hit in {}", self.own("regenerates.every", every));
            sentence.extend(
                when_down.map(|time| format!(", or in {} when it is down", self.own("regenerates.when_down", time))),
            );
            if except.iter().next().is_some() {
                sentence += &format!(
                    ", but not those lost to {} damage",
                    self.own("regenerates.except", list(except.iter(), "or"))
                );
            }
            self.say(sentence + ".");
        }
        self.say(format!("Played by tactics, {}.", creature.temper().in_play()));
        self.written.sentences.extend(creature.notes.iter().cloned());
    }
}

impl Temper {
    fn in_play(self) -> &'static str {
        match self {
            Self::Mindless => "it is mindless: it batters whoever is nearest, and never defends itself or loses heart",
            Self::Beast => "it is a beast: it joins its pack against the weakest prey, with its own teeth and claws",
            Self::Brute => "it is a brute: it wades in at whoever is nearest, and never backs off or defends itself",
            Self::Cunning => "it is cunning: it goes for the most dangerous foe that it can soon drop, by any means",
        }
    }
}

impl Resistance {
    pub fn words(&self) -> String {
        let takes = match self.takes {
            Takes::Nothing => "no",
            Takes::Half => "half",
        };
        let words = format!("it takes {takes} damage from {} attacks", list(self.from.iter(), "or"));
        match list(self.unless.iter(), "or") {
            always if always.is_empty() => words,
            unless => format!("{words}, unless they are {unless}"),
        }
    }
}
