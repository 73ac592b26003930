//! What a chat bot would do with the library: read a character, roll for it, give its odds, and play a fight.
//!
//! Run it with `cargo run --example bot --no-default-features`.

use novus::{AttackChoice, Character, Combatant, Dice, Encounter, Fight, Odds, Rules, Simulation};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::built_in()?;
    let character: Character = include_str!("../samples/raglin.toml").parse()?;
    let sheet = character.sheet(&rules);
    println!("{} has {} hits: {}", sheet.name(), sheet.hits().total(), sheet.hits());

    let (throw, perception) = (Dice::random().roll()?, sheet.skill("perception").ok_or("no such skill")?);
    println!("Perception: {} ({throw}, and {perception})", throw.roll().total() + perception.total());

    let orc = Combatant::creature(&rules, "orc")?;
    let odds = Odds::of_attack(&Combatant::from(&sheet), &orc, &AttackChoice::default().with_move("cut"))?;
    println!("A Cut hits an orc {:.0}% of the time, for {:.1} on average", odds.hit() * 100.0, odds.mean_damage());

    let duel = "format = 1\nside = [{ name = 'Us', members = ['hero.toml'] }, { name = 'Them', members = ['orc'] }]";
    let encounter = Encounter::parse(duel, &rules, |_file| Ok(character.clone()))?;
    println!("He wins {} duels of 1,000", Simulation::new(1_000).run(&encounter).wins("Us").unwrap_or(0));

    let mut fight = Fight::new(&encounter, Dice::seeded(7));
    for command in ["auto Them", "go", "cut orc"] {
        fight.command(command)?.events().iter().for_each(|event| println!("{event}"));
    }
    println!("{} {:?}", fight.prompt(), fight.choices().first());
    Ok(())
}
