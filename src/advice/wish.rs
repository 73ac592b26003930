//! A whole character from a few words.

use super::{Adviser, Chooser, Spending, USUAL_COMBAT_SHARE, names::invent_name};
use crate::{
    character::{Character, Choice, Edit, List},
    dice::Dice,
    fight::Refused,
    rules::Rules,
    text::{keywords, name},
};

pub(crate) const HIGHEST_LEVEL_BUILT: usize = 20;

keywords! {
    /// What a character should be good at.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Leaning {
        /// Whatever wins the most fights, and some skills besides.
        #[default]
        Balanced = "balanced",
        /// Hard to hit and hard to drop.
        Sturdy = "sturdy",
        /// Hitting often and hard.
        Deadly = "deadly",
        /// Much to do outside fights.
        Skilled = "skilled",
    }
}

impl Leaning {
    /// Of his CP.
    pub(crate) fn combat_share(self) -> f64 {
        match self {
            Self::Balanced => USUAL_COMBAT_SHARE,
            Self::Sturdy | Self::Deadly => 0.85,
            Self::Skilled => 0.45,
        }
    }
}

/// A character to be [built](Adviser::build). Whatever is not said is chosen for him.
#[derive(Debug, Clone, Default)]
pub struct Wish {
    pub(crate) race: String,
    pub(crate) class: String,
    pub(crate) name: Option<String>,
    pub(crate) background: Option<String>,
    pub(crate) weapon: Option<String>,
    pub(crate) schools: Vec<String>,
    pub(crate) leaning: Leaning,
    pub(crate) level: usize,
}

impl Wish {
    /// For level 1. Each is an id or a printed name.
    pub fn new(race: &str, class: &str) -> Self {
        Self { race: race.into(), class: class.into(), level: 1, ..Self::default() }
    }

    /// In place of an invented one.
    #[must_use]
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// His favourite weapon.
    #[must_use]
    pub fn weapon(self, weapon: &str) -> Self {
        Self { weapon: Some(weapon.into()), ..self }
    }

    /// Adds a School of magic. The first is the primary one.
    #[must_use]
    pub fn school(mut self, school: &str) -> Self {
        self.schools.push(school.into());
        self
    }

    /// What he should be good at.
    #[must_use]
    pub fn leaning(self, leaning: Leaning) -> Self {
        Self { leaning, ..self }
    }

    /// From 1 to 20.
    #[must_use]
    pub fn level(self, level: usize) -> Self {
        Self { level, ..self }
    }

    /// The character with every choice made that costs no CP, and nothing bought.
    pub(crate) fn begin<'a>(&self, rules: &'a Rules, mut dice: Dice) -> Result<Chooser<'a>, Refused> {
        let book = rules.book();
        if !(1..=HIGHEST_LEVEL_BUILT).contains(&self.level) {
            return Err(format!("a character is built to a level from 1 to {HIGHEST_LEVEL_BUILT}").into());
        }
        let name = match &self.name {
            Some(name) => name::check(name).map(|()| name.clone())?,
            None => invent_name(&mut dice).map_err(|error| Refused::for_dice(&error))?,
        };
        let (race, class) = (book.races.find(&self.race)?, book.classes.find(&self.class)?);
        let mut values = vec![("name", name), ("race", race.id.to_string()), ("class", class.id.to_string())];
        if let Some(background) = &self.background {
            values.push(("background", book.backgrounds.find(background)?.id.to_string()));
        }
        let mut character = Character::blank().map_err(|error| error.to_string())?.with_values(values)?;
        for school in &self.schools {
            character = character.edit(rules, &Edit::Add(List::Schools, book.schools.find(school)?.id.to_string()))?;
        }
        for _ in 1..self.level {
            character = character.edit(rules, &Edit::LevelUp { granted: false })?;
        }

        let favourite = self.weapon.as_ref().map(|weapon| book.weapons.find(weapon)).transpose()?;
        let mut weapons = class.weapons.clone();
        if let Some(favourite) = favourite {
            // It takes the place of the class's first weapon, unless it is one of the class's own.
            let replaced = weapons.iter().position(|usual| *usual == favourite.id).unwrap_or(0);
            weapons =
                weapons.into_iter().enumerate().filter(|(place, _)| *place != replaced).map(|(_, id)| id).collect();
            weapons.insert(0, favourite.id.clone());
        }
        let mut chooser = Chooser::new(rules, &character, self.leaning, dice);
        chooser.choose(Choice::Schools)?;
        chooser.take_kit(&weapons)?;
        chooser.choose_all()?;
        Ok(chooser)
    }
}

impl Adviser {
    /// Makes a whole legal character. The seed rolls his stats too.
    ///
    /// ```no_run
    /// let rules = novus::Rules::built_in()?;
    /// let wish = novus::Wish::new("elf", "archer").leaning(novus::Leaning::Deadly);
    /// let built = novus::Adviser::new(&rules).seed(7).build(&wish)?;
    /// assert!(built.character().sheet(&rules).problems().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The wish names something that the rules do not have or do not allow.
    pub fn build(&self, wish: &Wish) -> Result<Spending, Refused> {
        self.spend_with(wish.begin(&self.rules, Dice::seeded(self.seed))?, wish.leaning.combat_share())
    }
}
