//! What a character could buy or choose next. Each price and refusal comes from making the purchase on a copy.

use indexmap::{IndexMap, IndexSet};

use super::{
    Character, List, Problem,
    build::Build,
    equipment::{SCROLL, scroll_spell},
    moves::{LearnedMove, kata_weapon},
    problem::Rule,
};
use crate::{
    rules::{
        Description, KATA, Kind, Rules, SPELLCASTING, STAND_INS, Stat, StyleChoice, Talent, TalentChoice,
        split_specialisation,
    },
    text::{Id, Located},
};

/// A line that no file has, so that a trial's problems are told from the old ones.
const TRIAL: u32 = u32::MAX;

/// Something that CP can buy. A skill is bought a rank at a time.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Ware {
    pub kind: Kind,
    pub id: String,
    /// The skill that a Move is bought under.
    pub skill: String,
}

impl Ware {
    /// Anything but a Move.
    pub fn new(kind: Kind, id: &str) -> Self {
        Self { kind, id: id.into(), skill: String::new() }
    }

    pub fn rank(skill: &str) -> Self {
        Self::new(Kind::Skill, skill)
    }

    pub fn move_under(skill: &str, id: &str) -> Self {
        Self { kind: Kind::Move, id: id.into(), skill: skill.into() }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Offer {
    pub ware: Ware,
    pub name: String,
    pub description: Description,
    /// In CP, after any class allowance, and whether that rests on a stand-in.
    pub price: (i32, bool),
    pub refusal: Option<Problem>,
    /// How many are held in all, and how many of them were bought at this level.
    pub held: i32,
    pub bought_here: i32,
    /// What it may be bought for, where that has to be chosen.
    pub variants: Vec<(Id, String)>,
    /// For a Move that he has under another skill, from which it works with this one too: that skill's name.
    pub known_through: Option<String>,
}

impl Offer {
    /// Whether it cannot be bought. The refusal is of the first variant, so where there are others one may be allowed.
    pub fn is_barred(&self) -> bool {
        self.refusal.is_some() && self.variants.is_empty()
    }

    /// Whether the character has it, and can have no more. A skill always has a next rank.
    pub fn is_complete(&self) -> bool {
        self.known_through.is_some() || (self.held > 0 && self.is_barred() && self.ware.kind != Kind::Skill)
    }

    /// The rule that buying it would break, unless that is only that the character has it already.
    pub fn obstacle(&self) -> Option<&Problem> {
        let refusal = self.refusal.as_ref().filter(|_| !self.is_complete())?;
        let is_repeat = matches!(refusal.rule, Rule::TalentHeld | Rule::MoveKnown | Rule::SpellRepeated);
        (!is_repeat || self.held == 0).then_some(refusal)
    }
}

/// A character at one level, as a builder needs to know it.
pub(crate) struct Shop<'a>(pub(super) Build<'a>);

impl Character {
    pub(crate) fn shop<'a>(&'a self, rules: &'a Rules, level: usize) -> Shop<'a> {
        Shop(Build::to_level(rules, &self.ledger, level.clamp(1, self.level())))
    }
}

impl Build<'_> {
    /// The id that a name in the file stands for; for one that is unknown, the name itself.
    pub fn id_of(&self, kind: Kind, typed: &str) -> Id {
        let book = self.rules.book();
        let (head, choice) = split_specialisation(typed);
        let folded = match choice {
            Some(choice) => Id::new(head).specialised(&Id::new(choice)),
            None => Id::new(typed),
        };
        let found = match kind {
            Kind::Skill => self.skill(typed).ok().map(|skill| skill.id),
            Kind::Talent => book.talents.named(head).map(|talent| match choice {
                Some(choice) => talent.id.specialised(&Id::new(choice)),
                None => talent.id.clone(),
            }),
            Kind::Move => match kata_weapon(typed) {
                Some(weapon) => book.weapons.named(weapon).map(|weapon| Id::new(KATA).specialised(&weapon.id)),
                None => book.moves.named(typed).map(|it| it.id.clone()),
            },
            Kind::Spell => {
                let codified = self.codified(typed).map(|(id, _)| id);
                codified.or(book.spells.named(typed).map(|spell| &spell.id)).cloned()
            }
            Kind::Base => book.bases.named(typed).map(|base| base.id.clone()),
            Kind::School => book.schools.named(typed).map(|school| school.id.clone()),
            Kind::Language => self.language(typed).ok().map(|(language, dialect)| {
                dialect.map_or_else(|| language.id.clone(), |dialect| language.id.specialised(&dialect))
            }),
            Kind::Weapon => book.weapons.named(kata_weapon(typed).unwrap_or(typed)).map(|weapon| weapon.id.clone()),
            Kind::Armor => book.armor.named(typed).map(|piece| piece.id.clone()),
            Kind::Gear => match scroll_spell(typed) {
                Some(spell) => book.spells.named(spell).map(|spell| Id::new(SCROLL).specialised(&spell.id)),
                None => book.find_gear(typed).ok().map(|(_, gear)| gear.id.clone()),
            },
            _ => None,
        };
        found.unwrap_or(folded)
    }

    /// The price of one more, and the first rule that buying it would break.
    pub fn try_buying(&self, ware: &Ware) -> ((i32, bool), Option<Problem>) {
        let (mut trial, typed) = (self.clone(), Located { line: TRIAL, value: ware.id.clone() });
        match ware.kind {
            Kind::Skill => trial.buy_ranks(&ware.id, &Located { line: TRIAL, value: 1 }),
            Kind::Move => trial.buy_moves(&Located { line: TRIAL, value: ware.skill.clone() }, &[typed]),
            Kind::Spell => trial.buy_spell(&typed),
            Kind::Base => trial.buy_base(&typed),
            _ => {
                trial.buy_talent(&typed);
                trial.check_talent_needs(self.talents.len());
            }
        }
        trial.check_level(TRIAL);
        let bought = trial.purchases.get(self.purchases.len());
        let price = bought.map_or((0, false), |it| (it.cost - it.allowance.unwrap_or(0), it.origin == STAND_INS));
        let is_broken =
            |it: &Problem| it.reason.is_none() && it.line == TRIAL && (price.0 > 0 || it.rule != Rule::CpBudget);
        (price, trial.problems.drain(self.problems.len()..).find(is_broken))
    }
}

impl Shop<'_> {
    fn offer(&self, kind: Kind, id: &Id, skill: &str, (name, description): (&str, Description)) -> Offer {
        let (build, ware) = (&self.0, Ware { kind, id: id.to_string(), skill: skill.into() });
        let (price, refusal) = build.try_buying(&ware);
        let bought = build
            .purchases
            .iter()
            .filter(|it| it.kind == kind && it.id == *id && it.skill.as_deref().unwrap_or_default() == skill);
        let count = |it: &super::build::Purchase| it.ranks.unwrap_or(1);
        let held = match kind {
            Kind::Skill => build.ranks(id),
            Kind::Talent => build.talents.iter().filter(|it| it.id == *id).count() as i32,
            _ => bought.clone().map(count).sum(),
        };
        let bought_here = bought.filter(|it| it.level == build.level).map(count).sum();
        let serves = |it: &&LearnedMove| it.id == *id && *it.skill != *skill && build.moves_travel_from(&it.skill);
        let is_a_new_move = kind == Kind::Move && held == 0 && id.split().0 != KATA;
        let known_through = build.moves.iter().filter(|_| is_a_new_move).find(serves);
        let known_through = known_through.and_then(|it| build.skill(&it.skill).ok()).map(|it| it.name.to_string());
        let (name, variants) = (name.into(), Vec::new());
        Offer { ware, name, description, price, refusal, held, bought_here, variants, known_through }
    }

    /// Every skill that can be named without making anything up. With `carried`, a Style only for weapons at hand.
    pub fn skill_names(&self, carried: bool) -> IndexMap<Id, String> {
        let (build, book) = (&self.0, self.0.rules.book());
        let own: IndexSet<Id> =
            build.ledger.equipment.weapons.iter().map(|it| build.id_of(Kind::Weapon, &it.id)).collect();
        let weapons: Vec<&str> = book.weapons.ids().filter(|id| !carried || own.contains(*id)).collect();
        let mut ids: Vec<String> = book
            .skills
            .ids()
            .chain(book.styles.ids())
            .chain(build.skills.keys().map(|id| &**id))
            .map(str::to_owned)
            .collect();
        for skill in book.skills.iter().filter(|_| !carried) {
            ids.extend(skill.specialisations.keys().map(|it| format!("{}:{it}", skill.id)));
        }
        let schools = book.schools.iter().filter(|it| !carried || build.schools().contains(it));
        ids.extend(schools.map(|school| format!("{SPELLCASTING}:{}", school.id)));
        for style in book.styles.iter() {
            // Every pair of all the weapons would be a list that nobody reads.
            let pairs = own.iter().flat_map(|first| own.iter().map(move |second| format!("{first}+{second}")));
            let choices: Vec<String> = match style.choose {
                Some(StyleChoice::Weapon) => weapons.iter().map(|it| (*it).to_owned()).collect(),
                Some(StyleChoice::Pair) => pairs.collect(),
                None => Vec::new(),
            };
            ids.extend(choices.iter().map(|choice| format!("{}:{choice}", style.id)));
        }
        let skills = ids
            .iter()
            .filter_map(|id| build.skill(id).ok())
            .filter(|it| it.fault.is_none() || build.skills.contains_key(&it.id));
        let mut names: IndexMap<_, _> = skills.map(|it| (it.id, it.name.to_string())).collect();
        names.sort_by(|_, one, _, other| one.cmp(other));
        names
    }

    /// All that there is to buy, whether or not he may.
    pub fn wares(&self) -> Vec<Ware> {
        let rules = self.0.rules;
        let mut wares: Vec<Ware> = self.skill_names(false).keys().map(|id| Ware::rank(id)).collect();
        for talent in rules.book().talents.iter().filter(|talent| talent.cost.is_some()) {
            match talent.choose {
                Some(_) => wares.extend(self.variants(talent).iter().map(|(id, _)| Ware::new(Kind::Talent, id))),
                None => wares.push(Ware::new(Kind::Talent, &talent.id)),
            }
        }
        wares.extend(self.move_skills().iter().flat_map(|(skill, _)| self.moves(skill)).map(|offer| offer.ware));
        let spells = rules.spells().ids().chain(self.0.ledger.codified.keys().map(|id| &**id));
        wares.extend(spells.collect::<IndexSet<_>>().into_iter().map(|id| Ware::new(Kind::Spell, id)));
        wares.extend(rules.book().bases.ids().map(|id| Ware::new(Kind::Base, id)));
        wares
    }

    pub fn is_combat_skill(&self, id: &str) -> bool {
        self.0.skill(id).is_ok_and(|skill| skill.combat.is_some())
    }

    pub fn is_favored(&self, id: &str) -> bool {
        self.0.skill(id).is_ok_and(|skill| self.0.favor(&skill).is_some())
    }

    pub fn skills(&self) -> Vec<Offer> {
        let offer = |(id, name): (&Id, &String)| self.offer(Kind::Skill, id, "", (name, self.about_skill(id)));
        self.skill_names(true).iter().map(offer).collect()
    }

    fn variants(&self, talent: &Talent) -> Vec<(Id, String)> {
        let all: Vec<(Id, String)> = match talent.choose {
            None => Vec::new(),
            Some(TalentChoice::Stat) => Stat::ALL.iter().map(|it| (Id::new(it.id()), it.short().into())).collect(),
            Some(TalentChoice::Weapon) => {
                self.0.rules.book().weapons.iter().map(|it| (it.id.clone(), it.name.to_string())).collect()
            }
            Some(TalentChoice::Skill) => {
                self.skill_names(true).into_iter().filter(|(id, _)| !self.is_for_fights(id)).collect()
            }
        };
        let mut all: Vec<_> = all.into_iter().map(|(id, name)| (talent.id.specialised(&id), name)).collect();
        all.retain(|(id, _)| self.0.talents.iter().all(|held| held.id != *id));
        // The likeliest come first: what another Talent was bought for, then what is carried.
        let carried = self.chosen(List::Weapons);
        let place = |id: &Id| carried.iter().position(|weapon| Some(&**weapon) == id.split().1).unwrap_or(usize::MAX);
        all.sort_by_cached_key(|(id, _)| {
            (!self.0.talents.iter().any(|held| held.id.split().1 == id.split().1), place(id))
        });
        all
    }

    pub fn talents(&self) -> Vec<Offer> {
        let about = |talent: &Talent| self.0.rules.describe_talent(talent, &self.0.known());
        let chosen = self.0.talents.iter().filter(|held| held.id != held.talent.id);
        let mut offers: Vec<_> =
            chosen.map(|held| self.offer(Kind::Talent, &held.id, "", (&held.name, about(held.talent)))).collect();
        for talent in self.0.rules.book().talents.iter() {
            let variants = self.variants(talent);
            let offer = self.offer(
                Kind::Talent,
                variants.first().map_or(&talent.id, |(id, _)| id),
                "",
                (&talent.name, about(talent)),
            );
            offers.extend((talent.cost.is_some() || offer.held > 0).then_some(Offer { variants, ..offer }));
        }
        offers.sort_by(|a, b| a.name.cmp(&b.name));
        offers
    }

    /// The Combat Skills that Moves could be bought under, the class's Style and then the best first.
    pub fn move_skills(&self) -> Vec<(Id, String)> {
        let build = &self.0;
        let ids = build
            .allowance
            .1
            .iter()
            .filter(|_| build.class.is_some_and(|it| it.move_points > 0))
            .chain(build.skills.keys())
            .chain(build.moves.iter().map(|it| &it.skill));
        let skills = ids
            .collect::<IndexSet<_>>()
            .into_iter()
            .filter_map(|id| build.skill(id).ok())
            .filter(|it| it.combat.is_some());
        let mut skills: Vec<_> = skills.collect();
        skills.sort_by_key(|it| (it.style.is_none(), -build.ranks(&it.id)));
        skills.into_iter().map(|it| (it.id, it.name.to_string())).collect()
    }

    pub fn moves(&self, skill: &str) -> Vec<Offer> {
        let (book, Ok(skill)) = (self.0.rules.book(), self.0.skill(skill)) else { return Vec::new() };
        let suits =
            book.moves.iter().filter(|it| !it.is_basic() && skill.combat.is_some_and(|usage| it.with.contains(&usage)));
        let figures = |it: &crate::rules::Move| self.0.rules.describe_move(it, &self.0.known());
        let mut offers: Vec<_> =
            suits.map(|it| self.offer(Kind::Move, &it.id, &skill.id, (&it.name, figures(it)))).collect();
        for weapon in book.weapons.iter() {
            let (id, is_carried) =
                (Id::new(KATA).specialised(&weapon.id), self.chosen(List::Weapons).contains(&weapon.id));
            let is_taught = skill.style.is_some_and(|style| {
                style.moves.has(&id) || (style.any_kata && is_carried && weapon.launcher.is_none())
            });
            if (is_taught && !self.chosen(List::Katas).contains(&weapon.id))
                || self.0.purchases.iter().any(|it| it.id == id)
            {
                let does =
                    "You may use this weapon with the skill and its Moves, at {+combat.kata_damage} to Base Damage.";
                let description = Description { sentences: vec![self.0.rules.fill(does)], ..Description::default() };
                let about = (&*format!("Weapon Kata: {}", weapon.name), description);
                offers.push(self.offer(Kind::Move, &id, &skill.id, about));
            }
        }
        offers.sort_by_key(|it| !skill.style.is_some_and(|style| style.moves.has(&it.ware.id)));
        offers
    }

    /// The character's own Schools and Universal; or, with `school`, that one's list.
    pub fn spells(&self, school: Option<&str>) -> Vec<Offer> {
        let own = self.0.schools();
        let is_listed = |it: &&crate::rules::Spell| match school {
            Some(school) => it.schools.iter().any(|id| &**id == school),
            None => it.is_universal() || own.iter().any(|school| it.schools.contains(&school.id)),
        };
        // A spell of his own making stays on offer after it has been refunded.
        let mut with_own = self.0.clone();
        for id in self.0.ledger.codified.keys() {
            with_own.buy_spell(&Located { line: TRIAL, value: id.to_string() });
        }
        let rules = self.0.rules;
        let mut spells: IndexMap<_, _> =
            rules.spells().iter().filter(is_listed).map(|it| (&it.id, (it, None))).collect();
        for (known, _) in with_own.spells.iter().filter(|_| school.is_none()) {
            let is_built = self.0.ledger.codified.contains_key(&known.spell.id);
            spells.insert(&known.spell.id, (&known.spell, is_built.then_some(&known.ctn_origin)));
        }
        let offer = |(spell, built_from): (&crate::rules::Spell, Option<&smol_str::SmolStr>)| {
            let description = match built_from {
                Some(origin) => rules.describe_built_spell(spell, &self.0.known(), origin),
                None => rules.describe_spell(spell, &self.0.known()),
            };
            self.offer(Kind::Spell, &spell.id, "", (&spell.name, description))
        };
        spells.into_values().map(offer).collect()
    }

    /// Each lists the forms that are open to the character's own Schools.
    pub fn bases(&self) -> Vec<Offer> {
        let own = self.0.schools();
        let offer = |base: &crate::rules::Base| {
            let open = base.forms.values().filter(|form| own.iter().any(|school| base.is_open_to(form, &school.id)));
            let names = crate::text::list(open.map(|form| &form.name), "and");
            let sentences = Vec::from_iter((!names.is_empty()).then(|| format!("Your forms: {names}.")));
            let description = Description { text: base.text.clone(), sentences, ..Description::default() };
            self.offer(Kind::Base, &base.id, "", (&base.name, description))
        };
        self.0.rules.book().bases.iter().map(offer).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::character::Edit;

    const YSOLDE: &str = include_str!("../../samples/ysolde.toml");
    const RAGLIN: &str = include_str!("../../samples/raglin.toml");

    fn offers(character: &Character, rules: &Rules) -> Vec<Offer> {
        let shop = character.shop(rules, character.level());
        let moves: Vec<_> = shop.move_skills().iter().flat_map(|(skill, _)| shop.moves(skill)).collect();
        [shop.skills(), shop.talents(), shop.spells(None), shop.bases(), moves].concat()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 24,
            rng_seed: RngSeed::Fixed(2),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_price_shown_is_paid_and_a_refund_changes_nothing(
            caster: bool,
            picks in prop::collection::vec(any::<prop::sample::Index>(), 6),
        ) {
            let rules = Rules::built_in().unwrap();
            let text = if caster { YSOLDE } else { RAGLIN };
            let level_up = Edit::LevelUp { granted: true };
            let mut character = text.parse::<Character>().unwrap().edit(&rules, &level_up).unwrap();
            for pick in picks {
                let offer = pick.get(&offers(&character, &rules)).clone();
                let level = character.level();
                let before = character.sheet(&rules);
                let bought = character.edit(&rules, &Edit::Buy(level, offer.ware.clone()));
                let refusal = offer.refusal.as_ref().map(Problem::message);
                prop_assert_eq!(bought.as_ref().err().map(String::as_str), refusal);
                let Ok(bought) = bought else { continue };
                prop_assert_eq!(bought.sheet(&rules).cp_left(), before.cp_left() - offer.price.0);
                let refunded = bought.edit(&rules, &Edit::Refund(level, offer.ware)).unwrap();
                prop_assert_eq!(serde_json::json!(refunded.sheet(&rules)), serde_json::json!(before));
                let mut commented = text.lines().filter(|line| line.contains('#'));
                prop_assert!(commented.all(|line| refunded.text().contains(line)));
                character = bought;
            }
        }
    }

    #[test]
    fn edits_find_what_was_typed_under_a_printed_name_and_keep_its_comments() {
        let rules = Rules::built_in().unwrap();
        let text = r#"format = 1
Name = 'Wat' # the bold
[Stats]
Strength = 12
[[Level]]
Ranks = { 'Heavy Blades' = 2 }
Talents = [
  'Light Armor', # a gift
  'Darkvision',
]
"#;
        let ware = |kind, id: &str| Ware { kind, id: id.into(), skill: String::new() };
        let edits = [
            Edit::Set("name".into(), "Hob".into()),
            Edit::Set("stats.str".into(), "13".into()),
            Edit::Buy(1, ware(Kind::Skill, "heavy-blades")),
            Edit::Refund(1, ware(Kind::Talent, "armor-light")),
        ];
        let edited = edits.iter().fold(text.parse::<Character>().unwrap(), |it, edit| it.edit(&rules, edit).unwrap());
        let expected = r#"format = 1
Name = "Hob" # the bold
[Stats]
Strength = 13
[[Level]]
Ranks = { 'Heavy Blades' = 3 }
Talents = [ # a gift
  'Darkvision',
]
"#;
        assert_eq!(edited.text(), expected);
    }

    #[test]
    fn paying_gives_change() {
        let rules = Rules::built_in().unwrap();
        let purse: Character = "format = 1\nname = 'Wat'\nequipment.coins = { gp = 1, cp = 3 }".parse().unwrap();
        let left = purse.after_paying(&rules, 250).unwrap();
        assert_eq!(
            ["gp", "sp", "bp", "cp"].map(|coin| left.value(&format!("equipment.coins.{coin}"))),
            ["", "7", "5", "3"]
        );
        assert_eq!(
            purse.after_paying(&rules, 1_004).unwrap_err(),
            "that costs 1 gp and 4 cp, and the purse holds 1 gp and 3 cp"
        );
    }
}
