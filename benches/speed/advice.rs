//! How soon advice comes, how often it is right, and how good the characters are that build themselves.

use novus::{Adviser, Character, Encounter, Rules, Simulation, Suggestion};
use toml::{Table, Value};

use crate::{
    Result,
    fights::{TWO, sample},
    measure::{timed, verdict},
};

const CLASSES: [&str; 8] =
    ["archer", "classic-mage", "dual-mage", "fighter", "martial-artist", "minstrel", "scout", "thief"];
/// For each purchase in a plain simulation. That puts its chance within 0.7 points.
const LONG_RUN: u64 = 20_000;
const DUELS: u64 = 10_000;

/// A ready-made hero under another name, with nothing bought from one of his levels on.
fn unspent_from(file: &str, first_unspent: usize) -> Result<Table> {
    let mut hero: Table = sample(file)?.parse()?;
    hero.insert("name".into(), "Newcomer".into());
    let levels = hero["level"].as_array_mut().ok_or("the hero has no levels")?;
    levels[first_unspent - 1..].fill(Table::new().into());
    Ok(hero)
}

fn against(hero: &str, foes: &str, rules: &Rules) -> Result<Encounter> {
    let text =
        format!("format = 1\nside = [{{ name = 'A', members = ['own.toml'] }}, {{ name = 'B', members = {foes} }}]");
    let read = |file: &str| Ok(if file == "own.toml" { hero.to_owned() } else { sample(file)? }.parse::<Character>()?);
    Ok(Encounter::parse(&text, rules, read)?)
}

fn chance(encounter: &Encounter, fights: u64) -> f64 {
    let report = Simulation::new(fights).seed(1_000).threads(TWO).run(encounter);
    report.wins("A").unwrap_or(0) as f64 / fights as f64
}

/// Each class at level 5, with that level's CP to spend.
pub fn speed() -> Result {
    let rules = Rules::built_in()?;
    let adviser = Adviser::new(&rules).threads(TWO);
    let (mut slowest_first, mut slowest_settled, mut widest) = (0.0_f64, 0.0_f64, 0.0_f64);
    for class in CLASSES {
        let hero: Character = unspent_from(&format!("{class}-5.toml"), 5)?.to_string().parse()?;
        let (_, first) = timed(|| adviser.clone().fights(0).advise(&hero));
        let (advice, settled) = timed(|| adviser.advise(&hero));
        let margin = |it: &Suggestion| (it.interval().1 - it.interval().0) * 50.0;
        let margin = advice.suggestions().iter().take(5).map(margin).fold(0.0, f64::max);
        let purchases = advice.suggestions().len();
        println!(
            "advice, {class}: {purchases} purchases in {first:.2} s; the top five to ±{margin:.2} in {settled:.2} s"
        );
        (slowest_first, slowest_settled) = (slowest_first.max(first), slowest_settled.max(settled));
        widest = widest.max(margin);
    }
    println!("A first ranking in 1 s: {}", verdict(slowest_first <= 1.0));
    println!("The top five to ±1 in 5 s: {}", verdict(slowest_settled <= 5.0 && widest <= 1.0));
    Ok(())
}

/// The hero with one purchase written into his last level, which has nothing else.
fn after_buying(hero: &Table, purchase: &Suggestion) -> Result<String> {
    let id = purchase.id();
    let line = match (purchase.kind(), purchase.skill()) {
        ("skill", _) => format!("ranks = {{ '{id}' = 1 }}"),
        (_, Some(skill)) => format!("moves = {{ '{skill}' = ['{id}'] }}"),
        (kind, _) => format!("{kind}s = ['{id}']"),
    };
    let mut hero = hero.clone();
    let last_level = hero["level"].as_array_mut().and_then(|levels| levels.last_mut()).ok_or("he has no levels")?;
    *last_level = Value::Table(line.parse()?);
    Ok(hero.to_string())
}

/// The orc who gives the hero the most even fight, where a purchase has the most room to show.
fn matched_orc(hero: &str, rules: &Rules) -> Result<String> {
    let (mut nearest, mut least_gap) = (String::new(), f64::INFINITY);
    for level in 1..=15 {
        let orc = format!("['orc@{level}']");
        let gap = (chance(&against(hero, &orc, rules)?, 1_000) - 0.5).abs();
        if gap < least_gap {
            (nearest, least_gap) = (orc, gap);
        }
    }
    Ok(nearest)
}

/// The top pick beside that of a plain long simulation of every purchase, on other dice.
pub fn agreement() -> Result {
    let rules = Rules::built_in()?;
    let (mut cases, mut agreed, mut worst_loss) = (0, 0, 0.0_f64);
    for class in CLASSES {
        let hero = unspent_from(&format!("{class}-5.toml"), 5)?;
        let twin = format!("['{class}-5.toml']");
        for foes in [twin, "['orc@7']".into(), matched_orc(&hero.to_string(), &rules)?] {
            let encounter = against(&hero.to_string(), &foes, &rules)?;
            let advice = Adviser::new(&rules).threads(TWO).in_encounter(&encounter).advise(&hero.to_string().parse()?);
            let before = chance(&encounter, 5 * LONG_RUN);
            let is_played =
                |it: &&Suggestion| !["style", "school"].contains(&it.kind()) && it.interval().0 < it.interval().1;
            let mut rates = Vec::new();
            for purchase in advice.suggestions().iter().filter(is_played) {
                let after = chance(&against(&after_buying(&hero, purchase)?, &foes, &rules)?, LONG_RUN);
                rates.push(((after - before) / f64::from(purchase.cost().max(1)), purchase.id()));
            }
            let picked = *rates.first().ok_or("nothing was played")?;
            let best = rates.into_iter().fold(picked, |best, other| if other.0 > best.0 { other } else { best });
            println!("{class} against {foes} ({:.0}%): {} beside {}", before * 100.0, picked.1, best.1);
            cases += 1;
            agreed += usize::from(picked.1 == best.1);
            worst_loss = worst_loss.max((best.0 - picked.0) * 100.0);
        }
    }
    println!("The top pick agrees in {agreed} of {cases}, and at worst gains {worst_loss:.2} points less for each CP");
    Ok(())
}

/// Each ready-made hero against one with his race, Background, stats and kit, whose CP all go to combat.
pub fn builds() -> Result {
    let rules = Rules::built_in()?;
    let (mut least, mut slowest) = (1.0_f64, 0.0_f64);
    for (class, level) in CLASSES.into_iter().flat_map(|class| [(class, 1), (class, 5)]) {
        let file = format!("{class}-{level}.toml");
        let mut bare = unspent_from(&file, 1)?;
        bare.remove("choices");
        let bare: Character = bare.to_string().parse()?;
        let (spent, seconds) = timed(|| Adviser::new(&rules).threads(TWO).spend(&bare, 1.0));
        let wins = chance(&against(spent?.character().text(), &format!("['{file}']"), &rules)?, DUELS);
        println!("builds, {class} {level}: wins {:.1}%, built in {seconds:.1} s", wins * 100.0);
        (least, slowest) = (least.min(wins), slowest.max(seconds / f64::from(level)));
    }
    println!("Each wins 55%: {}. A level in 10 s: {}", verdict(least >= 0.55), verdict(slowest <= 10.0));
    Ok(())
}
