use std::collections::HashSet;

use serde_json::json;

use super::{
    labels::{LABELS, Labels},
    shape::{BOOK, Shape},
    *,
};
use crate::{
    Character, Dice, Encounter, Fight, Pack, Rules,
    rules::{Amendment, Kind, SCHEMA},
    text::Id,
};

const PARTY: [&str; 4] = [
    include_str!("../../samples/fighter-1.toml"),
    include_str!("../../samples/thief-1.toml"),
    include_str!("../../samples/archer-1.toml"),
    include_str!("../../samples/dual-mage-1.toml"),
];

fn built_in() -> Rules {
    Rules::built_in().unwrap()
}

fn topic(address: &str) -> Topic {
    address.parse().unwrap()
}

fn party() -> Vec<Character> {
    PARTY.iter().map(|text| text.parse().unwrap()).collect()
}

/// Each name is what follows the form's own.
fn filled<'a>(rules: &'a Rules, start: &Start, fields: &[(&str, &str)]) -> Form<'a> {
    let root = Form::new(rules, start, &Typed::new()).unwrap().root.name;
    let typed = fields.iter().map(|(name, value)| (format!("{root}.{name}"), value.to_string())).collect();
    Form::new(rules, start, &typed).unwrap()
}

fn amended(rules: &Rules, amendment: &Amendment) -> Rules {
    let pack = rules.packs().first().cloned().unwrap_or(Pack::new("ours.toml", ""));
    rules.amended(&pack, amendment).unwrap().1
}

fn saved(start: &Start, fields: &[(&str, &str)]) -> Rules {
    let rules = built_in();
    amended(&rules, &filled(&rules, start, fields).amendment(&[]).unwrap())
}

fn edited(address: &str, fields: &[(&str, &str)]) -> Rules {
    saved(&Start::of(&built_in(), &topic(address)).unwrap(), fields)
}

/// All that its form shows.
fn shown(rules: &Rules, topic: &Topic) -> Vec<(String, String)> {
    Form::of(rules, topic).unwrap().lines().into_values().map(|line| (line.label, line.words)).collect()
}

#[test]
fn every_key_has_a_label() {
    toml::from_str::<Labels>(include_str!("labels.toml")).unwrap();
    fn unlabelled(shape: &Shape, path: &str, found: &mut Vec<String>) {
        let fields = match shape {
            Shape::Record(record) => &record.fields,
            Shape::OneOf(fields) | Shape::Written(_, fields) => fields,
            Shape::List(inner) | Shape::Table(_, inner) => return unlabelled(inner, path, found),
            _ => return,
        };
        let is_written = |field: &Field| {
            let words = LABELS.words.values().any(|words| words.contains_key(&field.key));
            words
                || LABELS.keys.values().any(|keys| keys.get(&field.key).is_some_and(|it| it.words == field.label.words))
        };
        for field in fields {
            let path = format!("{path}.{}", field.key);
            found.extend((!is_written(field)).then(|| path.clone()));
            unlabelled(&field.shape, &path, found);
        }
    }
    let mut found = Vec::new();
    BOOK.iter().for_each(|field| unlabelled(&field.shape, &field.key, &mut found));
    assert_eq!(found, [""; 0]);
}

#[test]
fn no_label_outlives_its_key_and_no_menu_lacks_a_keyword() {
    for (owner, keys) in &LABELS.keys {
        let Some(properties) = SCHEMA["$defs"][owner]["properties"].as_object() else { continue };
        keys.keys().for_each(|key| assert!(properties.contains_key(key), "{owner}.{key}"));
    }
    macro_rules! menus {
        ($($keywords:ident),+) => {$(
            for keyword in crate::rules::$keywords::ALL {
                assert!(LABELS.words[stringify!($keywords)].contains_key(keyword.id()), "{keyword:?}");
            }
        )+};
    }
    menus!(Stat, Size, Coin, Usage, Slot, StyleChoice, TalentChoice, Purpose, Deals, ArmorCounts, Whom, Part);
    menus!(RollKind, Takes, Knack, Aspect, Limit, Need, Benefit, Loot);
}

#[test]
fn a_form_that_is_left_alone_changes_nothing() {
    let rules = built_in();
    for topic in Topic::all(&rules) {
        let amendment = Form::of(&rules, &topic).unwrap().amendment(&[]);
        assert!(amendment.as_ref().is_ok_and(Amendment::is_empty), "{topic}: {amendment:?}");
    }
}

#[test]
fn confirming_everything_takes_every_mark_and_changes_no_figure() {
    let rules = built_in();
    let mut amendment = Amendment::default();
    for form in Topic::all(&rules).map(|topic| Form::of(&rules, &topic).unwrap()) {
        amendment.extend(form.amendment(&form.stand_ins()).unwrap());
    }
    let confirmed = amended(&rules, &amendment);
    for topic in Topic::all(&rules) {
        assert_eq!(confirmed.stand_ins_at(&topic.path()), [""; 0], "{topic}");
        assert_eq!(shown(&confirmed, &topic), shown(&rules, &topic), "{topic}");
    }
    for hero in party() {
        let sheet = hero.sheet(&confirmed);
        assert_eq!(sheet.named_figures(), hero.sheet(&rules).named_figures());
        assert!(sheet.sums().iter().all(|(_, sum)| !sum.rests_on_stand_in()), "{}", hero.name());
    }
}

#[test]
fn a_copy_shows_all_that_its_original_does() {
    let rules = built_in();
    let originals: Vec<Topic> = Topic::all(&rules).filter(|it| it.kind().is_some_and(Kind::is_open)).collect();
    let (mut amendment, mut copies) = (Amendment::default(), Vec::new());
    for original in &originals {
        let start = Start::of(&rules, original).unwrap().copied().unwrap();
        let form = filled(&rules, &start, &[("name", &format!("Other {} {}", original.noun(), original.id()))]);
        amendment.extend(form.amendment(&[]).unwrap());
        copies.push(form.topic);
    }
    let rules = amended(&rules, &amendment);
    for (original, copy) in originals.iter().zip(&copies) {
        let without_names = |topic| {
            let mut lines = shown(&rules, topic);
            lines.retain(|(label, _)| !["Name", "Other names"].contains(&label.as_str()));
            lines
        };
        assert_eq!(without_names(copy), without_names(original), "{original}");
    }
}

#[test]
fn a_hag_made_from_a_vampire_can_be_rid_of_all_that_she_inherited() {
    let rules = built_in();
    let start = Start::of(&rules, &topic("creature.vampire-spawn")).unwrap().copied().unwrap();
    let form = filled(&rules, &start, &[]);
    let unholy = form.root.nearest("creatures._.unholy");
    assert!(unholy.was_said, "it is not folded away");
    let fields = [
        ("name", "Marsh Hag"),
        ("unholy", ""),
        ("undead", ""),
        ("attacks", "bite"),
        ("attacks.bite.deals", "both"),
        ("attacks.bite.damage", "6"),
    ];
    let hag = saved(&start, &fields).book().as_json(Kind::Creature, "marsh-hag");
    assert_eq!([&hag["unholy"], &hag["undead"]], [false, false]);
    assert_eq!(hag["attacks"].as_object().unwrap().len(), 1);
    assert_eq!((&hag["attacks"]["bite"]["deals"], &hag["attacks"]["bite"]["damage"]), (&json!("both"), &json!(6)));
}

#[test]
fn a_creature_made_from_nothing_bites_and_casts() {
    let fields = [
        ("name", "Fen Witch"),
        ("hits", "40"),
        ("def", "15"),
        ("attacks", "_1"),
        ("attacks._1.name", "Claw"),
        ("attacks._1.ab", "6"),
        ("attacks._1.damage", "4"),
        ("skills", "spellcasting"),
        ("skills.spellcasting", "9"),
        ("spells", "elemental-bolt"),
    ];
    let rules = saved(&Start::blank(Kind::Creature), &fields);
    let sides = "format = 1\nside = [{ name = 'A', members = ['fen-witch'] }, { name = 'B', members = ['ogre'] }]";
    let encounter = Encounter::parse(sides, &rules, |_| unreachable!()).unwrap();
    let mut fight = Fight::new(&encounter, Dice::typed([7, 8, 7, 8]));
    fight.command("ask all fate never").unwrap();
    let mut total = |line: &str| json!(fight.command(line).unwrap().events()).to_string();
    assert!(total("fen: cast elemental-bolt ogre").contains("\"total\":24"), "7 + 8 + 9");
    assert!(total("fen: attack ogre").contains("\"total\":21"), "7 + 8 + 6");
}

#[test]
fn a_classs_lists_are_replaced_and_not_added_to() {
    let rules = edited("class.thief", &[("favored", "riding stealth"), ("talents", "agile-defense")]);
    let thief = rules.book().classes.get("thief").unwrap();
    let sorted = |ids: Vec<&Id>| ids.into_iter().map(|id| id.to_string()).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(sorted(thief.favored.iter().collect()), ["riding", "stealth"].map(String::from).into());
    assert_eq!(sorted(thief.talents.iter().collect()), ["agile-defense"].map(String::from).into());
}

#[test]
fn an_effect_is_put_together_from_menus() {
    let fields = [
        ("effects", "_1"),
        ("effects._1.save", "on"),
        ("effects._1.save.stat", "will"),
        ("effects._1.save.tn.number", "16"),
        ("effects._1.save.tn.plus", "str"),
        ("effects._1.does.0", "condition"),
        ("effects._1.does.0.condition", "stunned"),
        ("effects._1.lasts.number", "1d4"),
        ("effects._1.lasts.unit", "rounds"),
    ];
    let rules = edited("move.jab", &fields);
    assert_eq!(
        rules.book().moves.get("jab").unwrap().effects[0].to_string(),
        "The target must make a Will Save (TN 16 + your Str bonus) or be stunned for 1d4 rounds."
    );
}

#[test]
fn a_row_is_added_to_the_grid_of_rank_prices() {
    let fields = [
        ("rank_prices", "0 _1"),
        ("rank_prices._1.from", "4"),
        ("rank_prices._1.favored", "2"),
        ("rank_prices._1.standard", "5"),
    ];
    let prices = edited("rule.character", &fields).book().section_as_json("character")["rank_prices"].clone();
    assert_eq!(prices, json!([{ "from": 1, "favored": 1, "standard": 2 }, { "from": 4, "favored": 2, "standard": 5 }]));
}

#[test]
fn one_figure_of_a_spell_changes_alone() {
    let rules = built_in();
    for spell in Topic::all_of(&rules, Kind::Spell) {
        let before = Form::of(&rules, &spell).unwrap();
        let ctn = (before.root.value["ctn"].as_i64().unwrap() + 3).to_string();
        let start = Start::of(&rules, &spell).unwrap();
        let after = amended(&rules, &filled(&rules, &start, &[("ctn", &ctn)]).amendment(&[]).unwrap());
        let changes = alterations(&spell, &rules, &after);
        assert_eq!(changes.iter().map(|it| (&*it.label, &it.after)).collect::<Vec<_>>(), [("CTN", &ctn)], "{spell}");
    }
}

#[test]
fn what_is_wrong_is_said_of_its_own_field() {
    let rules = built_in();
    let fault = |start: &Start, fields: &[(&str, &str)]| {
        let form = filled(&rules, start, fields);
        let refusal = |amendment| rules.amended(&Pack::new("ours.toml", ""), &amendment).unwrap_err();
        let fault = form.amendment(&[]).map(|it| Fault::blaming(std::slice::from_ref(&form), &refusal(it)));
        let Fault { field, cause, .. } = fault.unwrap_or_else(|fault| fault);
        format!("{}: {cause}", field.unwrap_or_default())
    };
    let jab = Start::of(&rules, &topic("move.jab")).unwrap();
    assert_eq!(fault(&jab, &[("ab", "lots")]), "moves.jab.ab: type a whole number from -10000 to 10000");
    assert_eq!(fault(&jab, &[("name", "Hook")]), "moves.jab.name: that name leads to the Move Hook; choose another");
    assert_eq!(fault(&Start::blank(Kind::Talent), &[]), "talents._.name: fill this in first");
    let vampire = Start::of(&rules, &topic("creature.vampire-spawn")).unwrap();
    let harmless = fault(&vampire, &[("attacks.bite.damage", "8")]);
    assert!(harmless.starts_with("creatures.vampire-spawn.attacks.bite.deals: this would keep its Base Damage from"));
    let character = Start::of(&rules, &topic("rule.character")).unwrap();
    assert!(fault(&character, &[("rank_prices", "1 2")]).starts_with("character.rank_prices: this must start"));
}

#[test]
fn what_another_entry_uses_is_not_deleted() {
    let rules = built_in();
    assert_eq!(
        deletion(&rules, &topic("talent.darkvision")).unwrap_err().split(" is used by ").next(),
        Some("Darkvision")
    );
    assert!(deletion(&rules, &topic("condition.prone")).is_err());
    let without = amended(&rules, &deletion(&rules, &topic("creature.ogre")).unwrap());
    assert!(!without.has(Kind::Creature, "ogre"));
}

#[test]
fn a_condition_that_a_pack_adds_is_on_the_menus_and_stays_while_a_move_inflicts_it() {
    let text = "format = 1\n[conditions.chilled]\nname = 'Chilled'\nmodifiers = { actions = -2 }\n\
        [moves.feint]\neffects = [{ does = { condition = 'chilled' } }]";
    let rules = Rules::with_packs(&[Pack::new("cold.toml", text)]).unwrap();
    assert!(rules.describe(Kind::Move, "feint").prose().contains("is chilled"));
    let refusal = deletion(&rules, &topic("condition.chilled")).unwrap_err();
    assert_eq!(refusal, "Chilled is used by Feint; take it out there first");
}

#[test]
fn hiding_our_inventions_keeps_what_heroes_have_and_all_of_the_books() {
    let rules = built_in();
    let held: HashSet<Topic> = party().iter().flat_map(|hero| entries_of(hero, &rules)).collect();
    let inventions = Inventions::new(&rules, &held);
    let hidden = amended(&rules, &inventions.hiding(&Inventions::KINDS));
    assert!(hidden.spells().iter().count() < rules.spells().iter().count() / 2);
    assert!(held.iter().all(|topic| topic.is_in(&hidden)));
    assert!(topic("creature.orc").is_in(&hidden) && topic("talent.agile-defense").is_in(&hidden));
    assert!(party().iter().all(|hero| hero.sheet(&hidden).problems().is_empty()));
    assert!(Inventions::new(&hidden, &held).spare.is_empty());
}

#[test]
fn the_sample_party_needs_at_most_40_forms_and_they_settle_every_figure() {
    let (mut rules, heroes, mut influences) = (built_in(), party(), Influences::default());
    let survey = Survey::new(&rules, &heroes, &[], &mut influences);
    assert!(survey.tasks.len() <= 40, "{}", survey.tasks.len());
    assert_eq!(survey.figures_settled, 0);
    // Every skill's bonus rests on its stat, so nothing else bears on as many figures.
    assert_eq!(survey.tasks[0].title, "Skills");
    for topic in survey.tasks.iter().flat_map(|task| &task.topics) {
        let form = Form::of(&rules, topic).unwrap();
        let amendment = form.amendment(&form.stand_ins()).unwrap();
        rules = amended(&rules, &amendment);
    }
    let after = Survey::new(&rules, &heroes, &[], &mut influences);
    assert_eq!((after.figures_settled, after.tasks_left().count()), (survey.figures, 0));
    for hero in &heroes {
        let sheet = hero.sheet(&rules);
        let marked: Vec<_> = sheet.sums().into_iter().filter(|(_, sum)| sum.rests_on_stand_in()).collect();
        assert!(marked.is_empty(), "{}: {marked:?}", hero.name());
    }
}

#[test]
fn a_figure_leads_to_the_stand_ins_that_move_it() {
    let hero = &party()[0];
    assert!(stand_ins_behind(&built_in(), hero, &["Perception"]).contains(&"skills.perception.stat".to_owned()));
    assert!(!stand_ins_behind(&built_in(), hero, &["Perception"]).contains(&"skills.stealth.stat".to_owned()));
}
