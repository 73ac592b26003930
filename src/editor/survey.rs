//! Which stand-ins a campaign rests on, and how heavily. Each is nudged in turn, to see what moves on the sheets.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value as Json, json};

use super::{Body, Form, Topic, deleting::named_by, entries_of};
use crate::{
    character::{Character, NamedFigure},
    rules::{Kind, Rules, Subject},
    text::Id,
};

/// A figure that moves by more than this counts for no more, or one price in CP would outweigh a dozen bonuses.
const MOST_WEIGHT_OF_A_FIGURE: i32 = 5;
/// The book has no counterpart of these keys to check them against.
const OUR_OWN_KEYS: [&str; 5] = ["name", "text", "aliases", "weapons", "language"];
/// Another choice from a menu may happen to change nothing, so up to this many are tried.
const MOST_CHOICES_TRIED: usize = 3;

/// A figure of one hero's sheet that a stand-in moves, and by how much.
#[derive(Debug, Clone)]
struct Shift {
    hero: usize,
    figure: NamedFigure,
    by: i32,
}

/// What each stand-in moves, by its path. It is slow to find, and holds for as long as the heroes are the same.
#[derive(Debug, Clone, Default)]
pub(crate) struct Influences(HashMap<String, Vec<Shift>>);

/// One form to go through: an entry, or some entries that the book prints as one table.
#[derive(Debug, Clone)]
pub(crate) struct Task {
    pub title: String,
    pub topics: Vec<Topic>,
    /// The stand-ins that are yet to be checked.
    pub left: Vec<String>,
    /// How many of the campaign's figures rest on it.
    pub figures: usize,
    /// How far those move in all, when it is a little off.
    pub weight: i32,
    /// The names of the heroes whose sheets it changes.
    pub heroes: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Survey {
    /// The weightiest first, with those that are done.
    pub tasks: Vec<Task>,
    /// How many figures rested on a stand-in to begin with.
    pub figures: usize,
    /// How many of them no longer do.
    pub figures_settled: usize,
}

/// A figure of a sheet, or else a stand-in that shows on no sheet and is its own one figure.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Figure {
    OnSheet(usize, String),
    InPlay(String),
}

impl Topic {
    /// Its stand-ins that there is something in the book to check against.
    pub fn left_to_check(&self, rules: &Rules) -> Vec<String> {
        worth_checking(rules.stand_ins_at(&self.path()))
    }

    /// The same, and then those of other entries and sections that its description puts a mark on.
    pub fn stand_ins_shown(&self, rules: &Rules) -> Vec<String> {
        let paths = self.left_to_check(rules).into_iter().chain(stand_ins_in_the_words_for(rules, &self.subject()));
        paths.collect::<IndexSet<_>>().into_iter().collect()
    }

    /// Those that were left to check when the program came.
    pub fn first_to_check(&self) -> Vec<String> {
        worth_checking(Rules::first_stand_ins_at(&self.path()))
    }

    /// The heading of the book's table that it is a row of.
    fn table(&self, rules: &Rules) -> Option<&'static str> {
        match self {
            Self::Entry(Kind::Skill, _) => Some("Skills"),
            Self::Entry(Kind::Weapon, _) => Some("Weapons"),
            Self::Entry(Kind::Armor, _) => Some("Armor"),
            Self::Entry(Kind::Gear | Kind::Remedy, _) => Some("Gear"),
            Self::Entry(Kind::Move, id) => rules.book().moves.get(id)?.is_basic().then_some("Basic Moves"),
            _ => None,
        }
    }
}

/// The stand-ins that the look-up puts a mark on, where it describes something.
pub(crate) fn stand_ins_in_the_words_for(rules: &Rules, subject: &Subject) -> Vec<String> {
    let mut marked = rules.stand_ins_marked_by(|rules| rules.look_up(subject));
    marked.retain(|path| rules.node_at(path).is_some_and(|node| node.table().is_none()));
    worth_checking(marked)
}

fn worth_checking(mut paths: Vec<String>) -> Vec<String> {
    paths.retain(|path| path.rsplit('.').next().is_none_or(|key| !OUR_OWN_KEYS.contains(&key)));
    paths
}

impl Survey {
    pub fn new(rules: &Rules, heroes: &[Character], creatures: &[Id], influences: &mut Influences) -> Self {
        let party = Party::new(rules, heroes);
        let mut topics: IndexSet<Topic> = party.uses.iter().flatten().cloned().collect();
        for creature in creatures.iter().map(|id| Topic::Entry(Kind::Creature, id.clone())) {
            let gives_it_figures = |it: &Topic| !matches!(it.kind(), Some(Kind::Skill | Kind::Condition));
            topics.extend(named_by(rules, &creature).into_iter().filter(gives_it_figures));
            topics.insert(creature);
        }
        let mut groups: IndexMap<(String, Option<Kind>), Vec<Topic>> = IndexMap::new();
        for topic in topics {
            let group = topic.table(rules).map_or_else(|| (topic.name(rules), topic.kind()), |it| (it.into(), None));
            groups.entry(group).or_default().push(topic);
        }

        let mut survey = Self::default();
        let mut is_settled: HashMap<Figure, bool> = HashMap::new();
        for ((title, _), mut topics) in groups {
            topics.retain(|topic| !topic.first_to_check().is_empty());
            let left: Vec<String> = topics.iter().flat_map(|topic| topic.left_to_check(rules)).collect();
            let mut weights: IndexMap<Figure, i32> = IndexMap::new();
            for path in topics.iter().flat_map(Topic::first_to_check) {
                for (figure, weight) in party.figures_resting_on(&path, influences) {
                    *is_settled.entry(figure.clone()).or_insert(true) &= !left.contains(&path);
                    let most = weights.entry(figure).or_default();
                    *most = weight.max(*most);
                }
            }
            let has_hero = |hero: &usize| weights.keys().any(|it| matches!(it, Figure::OnSheet(of, _) if of == hero));
            let names = (0..heroes.len()).filter(has_hero).map(|hero| heroes[hero].name().to_owned()).collect();
            let (figures, weight) = (weights.len(), weights.values().sum());
            survey.tasks.extend((figures > 0).then_some(Task { title, topics, left, figures, weight, heroes: names }));
        }
        survey.tasks.sort_by_key(|task| std::cmp::Reverse(task.weight));
        survey.figures = is_settled.len();
        survey.figures_settled = is_settled.values().filter(|&&is_settled| is_settled).count();
        survey
    }

    pub fn tasks_left(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| !task.left.is_empty())
    }
}

/// The stand-ins that some figures of a hero's sheet rest on.
pub(crate) fn stand_ins_behind(rules: &Rules, hero: &Character, figures: &[&str]) -> Vec<String> {
    let party = Party::new(rules, std::slice::from_ref(hero));
    let mut paths = rules.stand_ins_marked_by(|rules| hero.sheet(rules));
    paths.extend(party.uses.iter().flatten().flat_map(|topic| topic.left_to_check(rules)));
    let paths: IndexSet<String> = paths.iter().flat_map(|path| rules.stand_ins_at(path)).collect();
    let is_one_of_them = |shift: &Shift| figures.contains(&shift.figure.name.as_str());
    paths.into_iter().filter(|path| party.shifts(path, true).iter().any(is_one_of_them)).collect()
}

/// Some heroes, with what each uses and what his figures are.
struct Party<'a> {
    rules: &'a Rules,
    heroes: &'a [Character],
    uses: Vec<IndexSet<Topic>>,
    figures: Vec<Vec<NamedFigure>>,
}

impl<'a> Party<'a> {
    fn new(rules: &'a Rules, heroes: &'a [Character]) -> Self {
        let uses = heroes.iter().map(|hero| entries_of(hero, rules)).collect();
        let figures = heroes.iter().map(|hero| hero.sheet(rules).named_figures()).collect();
        Self { rules, heroes, uses, figures }
    }

    /// Each with its weight.
    fn figures_resting_on(&self, path: &str, influences: &mut Influences) -> Vec<(Figure, i32)> {
        let shifts = influences.0.entry(path.to_owned()).or_insert_with(|| self.shifts(path, false));
        let weighed = |shift: &Shift| {
            (Figure::OnSheet(shift.hero, shift.figure.name.clone()), shift.by.abs().min(MOST_WEIGHT_OF_A_FIGURE))
        };
        let on_sheets: Vec<_> = shifts.iter().filter(|shift| !shift.figure.is_minor).map(weighed).collect();
        if on_sheets.is_empty() { vec![(Figure::InPlay(path.to_owned()), 1)] } else { on_sheets }
    }

    /// `tries_everyone` looks at the sheets of those who do not use its entry, too.
    fn shifts(&self, path: &str, tries_everyone: bool) -> Vec<Shift> {
        let Some(topic) = Topic::of_path(path) else { return Vec::new() };
        let users = (0..self.heroes.len()).filter(|&hero| tries_everyone || self.uses[hero].contains(&topic));
        let users: Vec<usize> = users.collect();
        let nudges = if users.is_empty() { Vec::new() } else { nudges(self.rules, &topic, path) };
        let mut shifts: Vec<Shift> = Vec::new();
        let mut shifted = HashSet::new();
        for nudged in nudges.into_iter().filter_map(|value| self.rules.supposing(path, &value).ok()) {
            let found = users.iter().flat_map(|&hero| self.shifts_of(hero, &nudged));
            shifts.extend(found.filter(|shift| shifted.insert((shift.hero, shift.figure.name.clone()))));
            if !shifts.is_empty() && !tries_everyone {
                break;
            }
        }
        shifts
    }

    fn shifts_of(&self, hero: usize, nudged: &Rules) -> Vec<Shift> {
        let after = self.heroes[hero].sheet(nudged).named_figures();
        let shift = |figure: &NamedFigure| {
            let by = after.iter().find(|it| it.name == figure.name)?.value - figure.value;
            (by != 0).then(|| Shift { hero, figure: figure.clone(), by })
        };
        self.figures[hero].iter().filter_map(shift).collect()
    }
}

/// Values that the book might plausibly have in place of the one at a path.
fn nudges(rules: &Rules, topic: &Topic, path: &str) -> Vec<Json> {
    let Some(value) = rules.node_at(path).map(|node| node.to_json()) else { return Vec::new() };
    match value {
        Json::Bool(flag) => vec![json!(!flag)],
        // A stat's bonus moves only with a whole step of its Value.
        Json::Number(_) if path.contains(".stats.") => vec![raised(&value, rules.book().rolls.stat_step.into())],
        Json::Number(_) => vec![raised(&value, 1)],
        Json::Array(_) if path == "character.rank_prices" => vec![raised(&value, 1)],
        Json::String(_) => other_choices(rules, topic, path),
        _ => Vec::new(),
    }
}

/// With more added to each of its numbers, but for those that say where a row of a table begins.
fn raised(value: &Json, more: i64) -> Json {
    match value {
        Json::Array(items) => items.iter().map(|item| raised(item, more)).collect(),
        Json::Object(keys) => {
            keys.iter().map(|(key, it)| (key.clone(), raised(it, if key == "from" { 0 } else { more }))).collect()
        }
        _ => value.as_i64().map_or(value.clone(), |number| json!(number + more)),
    }
}

fn other_choices(rules: &Rules, topic: &Topic, path: &str) -> Vec<Json> {
    let Some(form) = Form::of(rules, topic) else { return Vec::new() };
    let Body::Menu { menu, given, .. } = &form.root.nearest(path).body else { return Vec::new() };
    let others = menu.choices(rules, &form.root.value).into_iter().filter(|(choice, _)| choice != given);
    others.take(MOST_CHOICES_TRIED).map(|(choice, _)| json!(choice)).collect()
}
