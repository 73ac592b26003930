//! A commented file for a new character.

use std::fmt::Write;

use super::{
    Character, List,
    outfit::{StartingKit, roll_silver},
};
use crate::{
    dice::{Dice, DiceError, Die},
    rules::{Background, Benefit, Class, Race, Rules, SPELLCASTING, School, Stat, Talent},
    text::{Id, list},
};

pub(crate) struct Starter<'a> {
    pub name: &'a str,
    pub race: &'a Race,
    pub class: &'a Class,
    pub background: Option<&'a Background>,
    pub schools: Vec<&'a School>,
}

fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

fn array<'a>(ids: impl IntoIterator<Item = &'a Id>) -> String {
    format!("[{}]", ids.into_iter().map(|id| quoted(id)).collect::<Vec<_>>().join(", "))
}

impl Starter<'_> {
    /// Method 1: 2d10 for each stat, with every 1 and 2 rolled again.
    pub fn roll_stats(dice: &mut Dice) -> Result<[i32; 8], DiceError> {
        let mut rolled = [0; 8];
        for total in &mut rolled {
            for _ in 0..2 {
                *total += loop {
                    if let face @ 3.. = dice.face(Die::Plain(10)).map_err(|error| error.during("the stats"))? {
                        break i32::from(face);
                    }
                };
            }
        }
        Ok(rolled)
    }

    pub fn assign(&self, rolled: [i32; 8]) -> [i32; 8] {
        let casts_with = self.schools.first().map(|school| school.stat);
        let casts_with = casts_with.or(self.class.favored.has(SPELLCASTING).then_some(Stat::Int));
        Self::in_order(self.class.prime_stats.iter().copied().chain(casts_with), rolled)
    }

    /// Puts the best rolls in the stats that are wanted most, then in those that keep anyone alive.
    pub fn in_order(wanted: impl Iterator<Item = Stat>, mut rolled: [i32; 8]) -> [i32; 8] {
        rolled.sort_by(|a, b| b.cmp(a));
        let rest = [Stat::Con, Stat::Spd, Stat::Str, Stat::Dex, Stat::Wis, Stat::Will, Stat::Int, Stat::Chr];
        let order: indexmap::IndexSet<Stat> = wanted.chain(rest).collect();
        let mut stats = [0; 8];
        order.into_iter().zip(rolled).for_each(|(stat, roll)| stats[stat as usize] = roll);
        stats
    }

    pub fn write(&self, rules: &Rules, dice: &mut Dice) -> Result<String, DiceError> {
        let Self { name, race, class, background, schools } = self;
        let book = rules.book();
        let stats = self.assign(Self::roll_stats(dice)?);
        let silver = roll_silver(rules, dice)?;
        let held: Vec<&Talent> =
            race.talents.iter().chain(class.talents.iter()).filter_map(|id| book.talents.get(id)).collect();
        let given = |benefit| held.iter().filter_map(|talent| talent.gives.get(&benefit)).sum::<i32>();
        let background = background.or(book.backgrounds.iter().next());

        let mut file = String::new();
        let mut line = |text: std::fmt::Arguments<'_>| writeln!(file, "{text}").unwrap_or_default();
        macro_rules! say { ($($text:tt)*) => { line(format_args!($($text)*)) } }
        say!(
            "# `novus check` lists what is left to choose, `novus sheet` shows the result, `novus rules` finds any id."
        );
        say!("format = 1\nname = {}\nrace = {}\nclass = {}", quoted(name), quoted(&race.id), quoted(&class.id));
        if let Some(background) = background {
            say!("background = {} # {}", quoted(&background.id), list(book.backgrounds.ids(), "or"));
        }
        if let open @ 1.. = given(Benefit::Schools) {
            let schools = array(schools.iter().map(|school| &school.id));
            say!("schools = {schools} # {open} of {}; the primary School comes first", list(book.schools.ids(), "and"));
        }
        say!("# xp = 0 # if XP are tracked, each level after the first takes {}", book.character.xp_per_level);
        say!("\n# Raw Stats, before the race's modifiers. They were rolled, and may be swapped freely.\n[stats]");
        Stat::ALL.iter().zip(stats).for_each(|(stat, raw)| say!("{stat} = {raw}"));

        say!("\n[choices]");
        let combat_ranks = background.map_or(0, |background| background.combat_ranks);
        say!(
            "# The Background's {combat_ranks} ranks of Combat Skills, and any of Craft: {{ axes = 2, \"craft:cooking\" = 2 }}"
        );
        say!("background_ranks = {{}}");
        let (combat, free) = (class.combat_picks, i32::from(class.free_picks) + given(Benefit::FavoredPicks));
        let all_combat = class.all_combat_favored.then(|| "every Combat Skill".to_owned());
        say!("# Favored already: {}.", list(class.favored.iter().map(Id::to_string).chain(all_combat), "and"));
        say!(
            "favored = [] # {free} more of any kind{}",
            if combat > 0 { format!(", and {combat} for combat") } else { String::new() }
        );
        if given(Benefit::ChosenCombat) > 0 {
            say!("# combat_training = \"...\" # the Favored Combat Skill that gets a further bonus");
        }
        if let Some(style) = class.style.as_ref().filter(|_| class.move_points > 0) {
            say!(
                "class_style = {} # the class pays for {} CP of Moves in this Style",
                quoted(style),
                class.move_points
            );
        }
        if class.katas > 0 {
            say!("katas = {} # {} Tiny weapons", array(class.weapons.iter().take(class.katas.into())), class.katas);
        }

        let trade = book.languages.iter().find(|language| language.trade).map(|language| &language.id);
        let spoken = array(trade.into_iter().chain(&race.language));
        say!(
            "\n[languages]\nspoken = {spoken} # {}, one of them a trade tongue",
            book.character.spoken + race.extra_spoken
        );
        say!("written = {} # the native one", array(trade));

        let kit = StartingKit::of(book, class);
        say!(
            "\n# The class's kit, and any 2 weapons. An item may be a table: {{ id = \"dagger\", count = 2, bonus = 1 }}"
        );
        say!("[equipment]\nweapons = {}\narmor = {}", array(kit.weapons), array(kit.armor));
        say!("gear = {}\ncoins = {{ sp = {} }}", array(kit.gear), silver + given(Benefit::Money));

        let (first, later) = (book.character.first_level_cp, book.character.cp_per_level);
        say!("\n# One table for each level, in order: {first} CP for the first and {later} for each one after.");
        say!("# Held already: {}.", list(held.iter().map(|talent| &talent.name), "and"));
        say!(
            "[[level]]\nranks = {{}} # up to {} in a skill: {{ stealth = 3, \"lore:history\" = 1 }}",
            book.character.ranks_per_level
        );
        say!(
            "talents = []\nmoves = {{}} # under the skill they are bought for: {{ heavy-blades = [\"cut\"] }}\nspells = []"
        );
        Ok(file)
    }
}

impl Character {
    /// The character with newly rolled Raw Stats. Once he has a race and a class, the best go where he needs them.
    pub(crate) fn with_rolled_stats(&self, rules: &Rules, rolled: [i32; 8]) -> Result<Self, String> {
        let shop = self.shop(rules, 1);
        let schools = shop.chosen(List::Schools).iter().filter_map(|id| rules.book().schools.get(id)).collect();
        let stats = match shop.race().zip(shop.class()) {
            Some((race, class)) => Starter { name: self.name(), race, class, background: None, schools }.assign(rolled),
            None => rolled,
        };
        self.with_values(Stat::ALL.iter().zip(stats).map(|(stat, raw)| (format!("stats.{stat}"), raw.to_string())))
    }

    /// The character with two Raw Stats exchanged.
    pub(crate) fn with_stats_swapped(&self, one: Stat, other: Stat) -> Result<Self, String> {
        let [one, other] = [one, other].map(|stat| format!("stats.{stat}"));
        self.with_values([(&one, self.value(&other)), (&other, self.value(&one))])
    }
}
