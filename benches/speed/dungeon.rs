//! The simulator on a map, against the same fight on the open plane.

use novus::{Encounter, Rules, Simulation};

use crate::{
    Result,
    fights::encounter,
    measure::{pairs, timed, verdict},
};

/// In feet.
const ROOM: usize = 30;
const FIGHTS: u64 = 10_000;

/// So many rooms by so many. Each has a pillar, a door to the east and an archway to the south, and some have a table
/// or rubble. Gives its `[ground]`, and how many pieces of wall that has.
fn dungeon(rooms: usize) -> (String, usize) {
    let (mut walls, mut doors, mut tables, mut rubble) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (column, row) in (0..rooms).flat_map(|row| (0..rooms).map(move |column| (column, row))) {
        let line = |points: &[(usize, usize)]| {
            let points: Vec<_> =
                points.iter().map(|(x, y)| format!("{},{}", column * ROOM + x, row * ROOM + y)).collect();
            points.join(" ")
        };
        // The openings of neighbouring rooms do not line up.
        let gap = 5 + 5 * ((column + 2 * row) % 4);
        walls.extend([line(&[(30, 0), (30, gap)]), line(&[(30, gap + 5), (30, 30)])]);
        walls.extend([line(&[(0, 30), (gap, 30)]), line(&[(gap + 5, 30), (30, 30)])]);
        walls.push(line(&[(19, 19), (21, 19), (21, 21), (19, 21), (19, 19)]));
        doors.push(format!("{{ from = [{}], to = [{}] }}", line(&[(30, gap)]), line(&[(30, gap + 5)])));
        tables.extend(((column + row) % 2 == 0).then(|| line(&[(10, 20), (10, 25)])));
        rubble.extend(((column + row) % 3 == 0).then(|| line(&[(20, 5), (25, 15)])));
    }
    let (side, doors) = (rooms * ROOM, doors.join(", "));
    let ground = format!(
        "[ground]\nsize = [{side}, {side}]\nwalls = {walls:?}\ndoors = [{doors}]\nobstacles = {tables:?}\nrough = {rubble:?}"
    );
    (ground, rooms * rooms * 8)
}

/// The orc raid, with the orcs one room to the east and one to the south.
fn raid(ground: &str, rules: &Rules) -> Result<Encounter> {
    let party = "['fighter-5.toml', 'thief-5.toml', 'archer-5.toml', 'dual-mage-5.toml']";
    let sides = format!(
        "[[side]]\nname = 'Party'\nat = [102.5, 102.5]\nmembers = {party}\n\
         [[side]]\nname = 'Orcs'\nat = [132.5, 132.5]\nmembers = [{{ who = 'orc', count = 4 }}]"
    );
    encounter(&format!("format = 1\n{sides}\n{ground}"), rules)
}

pub fn against_the_plane() -> Result {
    let rules = Rules::built_in()?;
    let ((small, small_walls), (large, large_walls)) = (dungeon(8), dungeon(25));
    // Each run reads the encounter afresh, so that it pays for the map's indexes too.
    let per_fight = |ground: &str, fights: u64| {
        let run = |raid: Encounter| timed(|| Simulation::new(fights).run(&raid)).1 / fights as f64;
        raid(ground, &rules).map_or(f64::NAN, run)
    };
    for ground in ["", &small, &large] {
        let report = Simulation::new(FIGHTS).run(&raid(ground, &rules)?);
        let (attacks, wins) = (report.attacks() / FIGHTS, report.wins("Party").unwrap_or(0));
        println!("dungeon: {attacks} attack rolls a fight, and the party wins {wins} of {FIGHTS}");
    }
    for fights in [FIGHTS, FIGHTS / 10] {
        for (walls, ground, other, against) in
            [(small_walls, &small, "", "the open plane"), (large_walls, &large, &small, "the smaller")]
        {
            let [own, theirs, ratio] = pairs(|| per_fight(ground, fights), || per_fight(other, fights));
            let (own, theirs, verdict) = (own * 1e6, theirs * 1e6, verdict(ratio <= 3.0));
            println!(
                "dungeon: over {fights} fights, {own:.0} µs a fight among {walls} walls, {theirs:.0} µs on {against}: \
                 {ratio:.2} times (at most 3: {verdict})"
            );
        }
    }
    Ok(())
}
