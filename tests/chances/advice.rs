//! What to buy, building by itself, and fair prices, through the library.

use std::num::NonZeroUsize;

use novus::{Advice, Adviser, Character, Combatant, Leaning, Pack, Rules, Simulation, Suggestion, Verdict, Wish};
use serde_json::{Value, json};

use crate::{RULES, assert_near, encounter_with, sample, sides};

const HEART_SEEKER: &str = include_str!("../fixtures/cases/fights/heart-seeker-pack.toml");
const CLASSES: [&str; 8] =
    ["archer", "classic-mage", "dual-mage", "fighter", "martial-artist", "minstrel", "scout", "thief"];

/// He plays no fights, so what he gives follows from the rules alone.
fn hasty(rules: &Rules) -> Adviser {
    Adviser::new(rules).until(|| true)
}

fn creature(name: &str) -> Combatant {
    Combatant::creature(&RULES, name).unwrap()
}

fn find<'a>(advice: &'a Advice, kind: &str, id: &str) -> Option<&'a Suggestion> {
    advice.suggestions().iter().find(|it| (it.kind(), it.id()) == (kind, id))
}

fn sheet(character: &Character, rules: &Rules) -> Value {
    json!(character.sheet(rules))
}

/// A thief who has spent all but 3 CP, and has room for two Moves.
const THIEF: &str = "format = 1\nname = 'Wat'\nrace = 'human'\nclass = 'thief'
    stats = { dex = 17, spd = 16, str = 12, con = 13 }
    choices = { favored = ['light-blades'] }
    equipment = { weapons = ['short-sword'], armor = ['soft-leather'] }
    [[level]]
    talents = ['darkvision', 'nightvision-greater', 'noble']
    ranks = { light-blades = 5, stealth = 2, trickery = 3 }\n";

fn wins(own: &str, foe: &str, fights: u64) -> f64 {
    let duel = encounter_with(&sides("members = ['own.toml']", &format!("members = ['{foe}']")), own);
    Simulation::new(fights).seed(77).run(&duel).wins("A").unwrap() as f64 / fights as f64
}

#[test]
fn a_gain_is_what_plain_simulations_show() {
    let advice = Adviser::new(&RULES).against(&creature("orc@2")).fights(6_000).advise(&THIEF.parse().unwrap());
    let slash = find(&advice, "move", "slash").unwrap();
    let with_slash = format!("{THIEF}moves = {{ light-blades = ['slash'] }}");
    let (before, after) = (wins(THIEF, "orc@2", 4_000), wins(&with_slash, "orc@2", 4_000));
    let (low, high) = slash.interval();
    assert!(slash.rank().is_some() && low > 0.0, "{slash:?}");
    // The plain runs have a margin of their own, of about 2 points.
    assert_near(slash.gain(), after - before, (high - low) / 2.0 + 0.02);
    assert_near(advice.chance().unwrap(), before, 0.05);

    let rates: Vec<f64> = advice
        .suggestions()
        .iter()
        .filter(|it| it.rank().is_some())
        .map(|it| it.gain() / f64::from(it.cost()))
        .collect();
    assert!(rates.is_sorted_by(|one, next| one >= next), "{rates:?}");
    assert!(advice.suggestions().iter().all(|it| it.rank().is_none() || it.interval().0 > 0.0));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let adviser = Adviser::new(&RULES).seed(5).fights(500);
    let nearly_spent: Character = THIEF.replace("stealth = 2", "stealth = 4").parse().unwrap();
    assert_eq!(
        adviser.advise(&nearly_spent),
        adviser.clone().threads(NonZeroUsize::new(3).unwrap()).advise(&nearly_spent)
    );
}

#[test]
fn what_is_listed_is_what_he_may_buy() {
    let advice = hasty(&RULES).advise(&THIEF.parse().unwrap());
    let cost = |kind, id| find(&advice, kind, id).map(Suggestion::cost);
    // A Favored rank costs 1 and another 2. Slash and Weapon Focus cost 3.
    assert_eq!(
        [cost("skill", "stealth"), cost("skill", "axes"), cost("skill", "craft:cooking")],
        [Some(1), Some(2), Some(2)]
    );
    assert_eq!([cost("move", "slash"), cost("talent", "weapon-focus:mace")], [Some(3), Some(3)]);
    // He has this level's five ranks of the first, Cut costs 5, and the Talent needs Weapon Focus.
    assert_eq!(
        [cost("skill", "light-blades"), cost("move", "cut"), cost("talent", "weapon-specialty:mace")],
        [None; 3]
    );
}

#[test]
fn a_skill_that_wins_no_fights_shows_its_chances() {
    let advice = hasty(&RULES).advise(&THIEF.replace("dex = 17", "dex = 11").parse().unwrap());
    let trickery = json!(find(&advice, "skill", "trickery").unwrap());
    assert_eq!(
        (&trickery["gain"], &trickery["interval"], &trickery["rank"]),
        (&json!(0.0), &json!([0.0, 0.0]), &Value::Null)
    );
    assert_eq!(trickery["changes"], json!([{ "figure": "Trickery", "from": 3, "to": 4 }]));
    // +4 against TN 15 needs 11 from the dice, and +3 needs 12.
    let [average, hard] = [&trickery["chances"][0], &trickery["chances"][1]];
    assert_eq!([&average["tn"], &hard["tn"]], [15, 20]);
    assert_near(average["from"].as_f64().unwrap(), 0.45, 1e-9);
    assert_near(average["to"].as_f64().unwrap(), 0.55, 1e-9);
}

#[test]
fn a_style_is_judged_with_its_ranks_and_moves() {
    let boxer = "format = 1\nname = 'Wat'\nrace = 'human'\nclass = 'fighter'\nstats = { str = 17 }
        [[level]]\ntalents = ['darkvision', 'nightvision-greater', 'noble']";
    let advice = Adviser::new(&RULES).against(&creature("goblin")).fights(0).advise(&boxer.parse().unwrap());
    let (whole, one_rank) = (find(&advice, "style", "boxing").unwrap(), find(&advice, "skill", "boxing").unwrap());
    let includes = json!(whole)["includes"].clone();
    assert!(includes[0] == "5 ranks of Boxing" && includes[1].is_string(), "{includes}");
    assert!(whole.cost() <= 13 && whole.interval().0 > one_rank.gain(), "{whole:?}");
}

#[test]
fn a_healer_counts_for_his_friends() {
    // He cannot be hurt and does not fight, so all that the spell gains comes through the others.
    let pack = "format = 1\n[spells.faith-healing]\nrange = 100\nctn = 5\nsp = 1\ncost = 3
        effects = [{ does = { heal = { hits = 40 } } }]";
    let rules = Rules::with_packs(&[Pack::new("healing.toml", pack)]).unwrap();
    let priest = "format = 1\nname = 'Wat'\nrace = 'human'\nclass = 'classic-mage'\nschools = ['divine']
        [[level]]\nranks = { spellcasting = 5 }\ntalents = ['darkvision', 'nightvision-greater', 'noble', 'waylaying']";
    let text = sides("members = ['orc', 'orc']", "members = [{ who = 'orc', count = 3 }]");
    let encounter = novus::Encounter::parse(&text, &rules, |_| Err("no files".into())).unwrap();
    let advice = Adviser::new(&rules).in_encounter(&encounter).fights(1_500).advise(&priest.parse().unwrap());
    assert!(find(&advice, "spell", "faith-healing").unwrap().rank().is_some());
}

#[test]
fn every_class_is_built_legal_and_whole_even_with_no_time_for_fights() {
    let races = ["human", "dwarf", "elf", "half-elf", "half-orc", "halfling"].into_iter().cycle();
    let leanings = [Leaning::Balanced, Leaning::Sturdy, Leaning::Deadly, Leaning::Skilled].into_iter().cycle();
    for (seed, ((class, race), leaning)) in (0..).zip(CLASSES.into_iter().zip(races).zip(leanings)) {
        let built = hasty(&RULES).seed(seed).build(&Wish::new(race, class).leaning(leaning).level(2)).unwrap();
        let sheet = sheet(built.character(), &RULES);
        for key in ["problems", "open_choices", "warnings"] {
            assert_eq!(sheet[key], json!([]), "{race} {class}: {key}");
        }
        assert!((0..=1).contains(&built.character().sheet(&RULES).cp_left()), "{race} {class}");
        assert_eq!(built.reasons().iter().map(|reason| reason.cost()).sum::<i32>(), sheet["cp"]["spent"]);
        assert!(sheet["level"] == 2 && sheet["name"] != "Nameless");
    }
}

#[test]
fn a_favourite_weapon_is_in_his_hand_and_has_his_ranks() {
    let wish = Wish::new("dwarf", "fighter").weapon("Hand Axe").name("Borin");
    let sheet = sheet(hasty(&RULES).build(&wish).unwrap().character(), &RULES);
    // Three ranks come from the Background, and five are bought.
    assert_eq!((&sheet["name"], &sheet["skills"]["axes"]["ranks"]), (&json!("Borin"), &json!(8)));
    assert!(
        sheet["attacks"][0].to_string().contains("Hand Axe") && !sheet["attacks"].to_string().contains("Broadsword")
    );
}

#[test]
fn a_wish_that_the_rules_refuse_says_why() {
    let refusal = |wish: Wish| hasty(&RULES).build(&wish).unwrap_err().to_string();
    assert!(refusal(Wish::new("elf", "archr")).contains("`archer`"));
    assert!(refusal(Wish::new("elf", "archer").school("wizardry")).contains("no Talent opens Wizardry"));
    assert!(refusal(Wish::new("elf", "archer").level(21)).contains("1 to 20"));
}

#[test]
fn spending_keeps_what_was_chosen_and_leaves_a_share_for_life() {
    let text = format!("{}\n# His second level.\n[[level]]\nranks = {{ riding = 1 }}\n", sample("thief-1.toml"));
    let begun: Character = text.parse().unwrap();
    let spent = hasty(&RULES).spend(&begun, 0.0).unwrap();
    let (before, after) = (sheet(&begun, &RULES), sheet(spent.character(), &RULES));
    let purchases = after["purchases"].as_array().unwrap();
    assert!(before["purchases"].as_array().unwrap().iter().all(|own| purchases.contains(own)));
    assert!(spent.character().text().contains("# His second level."));
    assert_eq!((&after["attacks"][0]["ranks"], &after["problems"]), (&before["attacks"][0]["ranks"], &json!([])));
    assert!(spent.reasons().iter().all(|reason| reason.level() == 2 && !reason.why().is_empty()));
    assert!(hasty(&RULES).spend(&begun, 1.5).is_err());
}

/// A ready-made hero under another name, with nothing bought.
fn unspent(file: &str) -> Character {
    let text = sample(file).replacen("name = \"", "name = \"New ", 1);
    text.split("[[level]]").next().unwrap().parse().unwrap()
}

#[test]
fn a_hero_built_for_combat_beats_the_ready_made_one() {
    let spent = Adviser::new(&RULES).fights(5_000).spend(&unspent("scout-1.toml"), 1.0).unwrap();
    assert!(wins(spent.character().text(), "scout-1.toml", 1_000) > 0.55);
}

fn with_heart_seeker(changed: impl Fn(&str) -> String) -> Rules {
    Rules::with_packs(&[Pack::new("homebrew.toml", changed(HEART_SEEKER))]).unwrap()
}

#[test]
fn building_follows_the_packs() {
    let rules = with_heart_seeker(str::to_owned);
    let nearly_spent: Character = sample("archer-1.toml")
        .replace(r#"["double-shot"]"#, "[]")
        .replace("bows = 3, \"archery", "bows = 5, \"archery")
        .replace(", tracking = 3", "")
        .parse()
        .unwrap();
    let spent = Adviser::new(&rules).fights(0).spend(&nearly_spent, 1.0).unwrap();
    assert_eq!(spent.reasons()[0].what(), "Heart Seeker", "{:?}", spent.reasons());
}

#[test]
fn a_price_is_judged_by_what_the_entry_gives() {
    let price = |rules: &Rules, id: &str| Adviser::new(rules).fights(20_000).price(id).unwrap();
    let bargain = price(&with_heart_seeker(str::to_owned), "Heart Seeker");
    // The dearest of the book's Moves cost 6, and this one is better than any.
    assert!(bargain.verdict() == Verdict::Cheap && *bargain.fair().end() > 6, "{bargain:?}");

    let feeble = |pack: &str| pack.replace("cost = 1", "cost = 12").replace("= 10", "= -5").replace("= 8", "= -9");
    assert_eq!(price(&with_heart_seeker(feeble), "heart-seeker").verdict(), Verdict::Dear);
    assert_eq!(price(&RULES, "talent:darkvision").verdict(), Verdict::Fair);
}

#[test]
fn what_has_no_price_is_refused() {
    let refusal = |id| hasty(&RULES).price(id).unwrap_err().to_string();
    assert!(refusal("fient").contains("`feint`"));
    assert!(refusal("basic-block").contains("no price") && refusal("eagle-eye").contains("no price"));
}

#[test]
fn what_a_later_level_has_bought_is_not_bought_at_an_earlier_one() {
    // The Move would be his best buy at level 1 by far.
    let rules = with_heart_seeker(str::to_owned);
    let text =
        format!("{}\n[[level]]\n[[level]]\nmoves = {{ bows = ['heart-seeker'] }}", unspent("archer-1.toml").text());
    let spent = Adviser::new(&rules).fights(0).spend(&text.parse().unwrap(), 0.4).unwrap();
    assert_eq!(spent.character().text().matches("heart-seeker").count(), 1);
}

#[test]
fn too_many_levels_at_once_are_refused() {
    let text = format!("{THIEF}{}", "[[level]]\n".repeat(21));
    assert!(hasty(&RULES).spend(&text.parse().unwrap(), 0.7).unwrap_err().to_string().contains("at most 20 levels"));
}

#[test]
fn a_mage_is_built_as_a_caster_however_strong_he_is() {
    let strong = "format = 1\nname = 'Wat'\nrace = 'human'\nclass = 'classic-mage'\nschools = ['wizardry']
        stats = { str = 20, int = 14 }";
    let sheet = sheet(Adviser::new(&RULES).fights(0).spend(&strong.parse().unwrap(), 0.5).unwrap().character(), &RULES);
    let bought: Vec<&str> =
        sheet["purchases"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect();
    assert!(bought.contains(&"spellcasting:wizardry") && bought.iter().any(|id| id.ends_with("bolt")), "{bought:?}");
    assert!(!bought.contains(&"bludgeons"), "{bought:?}");
    // Combat Training would leave him a bonus to give, and no Favored Combat Skill to give it to.
    assert_eq!(sheet["open_choices"], json!([]));
}

#[test]
fn a_spell_that_he_cannot_yet_cast_is_also_judged_with_its_ranks() {
    let novice = "format = 1\nname = 'Wat'\nrace = 'human'\nclass = 'classic-mage'\nschools = ['wizardry']";
    let advice = hasty(&RULES).advise(&novice.parse().unwrap());
    let together = find(&advice, "school", "arcane-bolt").unwrap();
    // A Major Adept pays 2 for the spell, and 1 for each Favored rank.
    assert_eq!((together.cost(), &json!(together)["includes"][1]), (7, &json!("5 ranks of Spellcasting: Wizardry")));
}
