//! Fights on a map of 100' by 60'. Ana is at 20,30 unless a test says otherwise, and goes 10' for an AP.

use novus::{Dice, Encounter, Fight, Simulation};

use crate::table::{BOW, RULES, SWORD, Table, YSOLDE, ana, bo, fighter};

/// From top to bottom at x = 30.
const WALL: &str = "walls = ['30,0 30,60']";

fn text(us: &str, them: &str, ground: &str) -> String {
    format!(
        "format = 1
        side = [{{ name = 'Us', at = [20, 30], members = [{us}] }}, {{ name = 'Them', members = [{them}] }}]
        [ground]
        size = [100, 60]
        {ground}"
    )
}

fn encounter(first: &str, them: &str, ground: &str) -> Encounter {
    let character = |file: &str| match file {
        "first.toml" => Ok(first.parse()?),
        _ => Ok(bo().parse()?),
    };
    Encounter::parse(&text("'first.toml'", them, ground), &RULES, character).unwrap()
}

/// Bo declares first, and Ana resolves first.
fn duel(equipment: &str, bo_at: &str, ground: &str) -> Table {
    Table::of(&encounter(&ana(equipment), &format!("{{ who = 'bo.toml', at = [{bo_at}] }}"), ground)).started()
}

fn with_door(state: &str) -> String {
    format!("{WALL}\ndoors = [{{ from = [30, 27.5], to = [30, 32.5], state = '{state}' }}]")
}

#[test]
fn a_move_goes_round_a_wall_and_pays_for_the_whole_way() {
    // Round the end at 30,45 it is twice the root of 10² + 15², or 36', and a step wide of the corner.
    let mut table = duel(SWORD, "90,5", "walls = ['30,0 30,45']");
    assert_eq!(table.say("pace turns | wait | move to 40,30").declared_ap(), 4);
    assert_eq!(table.say("pace choices").at("Ana"), [40, 30]);
    duel(SWORD, "90,5", WALL).say("wait").refuses("move to 40,30", "no way").refuses("move to 20,70", "no way");
}

#[test]
fn rough_ground_counts_double_and_an_obstacle_costs_an_ap() {
    for (ground, ap, with_two_ap) in [
        ("", 3, 40),
        // 5' of plain ground, and 15' for the first 7.5' of rough.
        ("rough = ['25,0 35,60']", 4, 33),
        ("obstacles = ['25,0 25,60']", 4, 30),
        // He gets to it, and has nothing left to cross it with.
        ("obstacles = ['35,0 35,60']", 4, 34),
    ] {
        assert_eq!(duel(SWORD, "90,5", ground).say("wait | move to 50,30").declared_ap(), ap, "{ground}");
        assert_eq!(duel(SWORD, "90,5", ground).say("wait | move 2 to 50,30").at("Ana"), [with_two_ap, 30], "{ground}");
    }
}

#[test]
fn a_door_takes_an_ap_and_has_to_be_within_reach() {
    let mut table = duel(BOW, "50,30", &with_door("closed"));
    table.say("wait").refuses("ana: door 1 open", "out of reach").refuses("ana: door 2 open", "no such door");
    table.refuses("move 1 to 27,30; door 1 open; attack bo", "can see the target");
    assert_eq!(table.say("move 1 to 27,30; door 1 open").declared_ap(), 2);
    table.told("Ana opens door 1").told("Now in sight: Bo").say("wait").refuses("ana: door 1 open", "already open");
    table.say("ana: door 1 close | wait").refuses("attack bo", "can see the target");

    let mut table = duel(SWORD, "90,5", &with_door("closed"));
    assert_eq!(table.say("wait | move to 40,30").told("opens door 1").declared_ap(), 2 + 1);
}

#[test]
fn only_the_gm_opens_a_locked_or_a_secret_door() {
    duel(SWORD, "90,5", &with_door("secret")).say("wait").refuses("move 1 to 27,30; door 1 open", "no such door");
    let mut table = duel(SWORD, "90,5", &with_door("locked"));
    assert_eq!(
        table.say("wait | move 1 to 27,30; door 1 open").told("tries door 1, and it is locked").declared_ap(),
        2
    );
    table.say("wait").refuses("move to 40,30", "no way");

    for state in ["locked", "secret"] {
        let mut table = duel(SWORD, "90,5", &with_door(state));
        table.say("wait").refuses("move to 40,30", "no way");
        assert_eq!(table.say("door 1 open").at("Ana"), [20, 30]);
        table.say("undo").refuses("ana: move to 40,30", "no way").say("redo").restart();
        assert_eq!(table.say("move to 40,30").at("Ana"), [40, 30]);
    }
}

#[test]
fn cover_is_judged_from_each_attacker() {
    // Bo's DEF is 16.
    for (ground, def, named) in [
        ("obstacles = ['46,20 46,40']", 18, "2 half cover*"),
        ("obstacles = ['40,20 40,40']", 16, ""),
        ("obstacles = ['54,20 54,40']", 16, ""),
        // The end of the wall hides his middle, and leaves one side of him showing.
        ("walls = ['48,0 48,30.5']", 20, "4 full cover*"),
        ("walls = ['48,0 48,29.5']", 16, ""),
        // It is she who is at the corner, and she leans out.
        ("walls = ['22,0 22,30.5']", 16, ""),
    ] {
        let mut table = duel(BOW, "50,30", ground);
        table.say("wait | attack | 7 7");
        assert_eq!(table.attack(), [20, def], "{ground}");
        assert!(
            table.fight.events().any(|event| event.kind() == "attack" && event.working().contains(named)),
            "{}",
            table.log()
        );
    }
}

#[test]
fn cover_set_by_hand_counts_if_it_is_better_and_ends_when_he_moves() {
    for (by_hand, ground, def) in [
        ("full-cover", "obstacles = ['46,20 46,40']", 20),
        ("half-cover", "obstacles = ['46,20 46,40']", 18),
        ("half-cover", "walls = ['48,0 48,30.5']", 20),
    ] {
        let mut table = duel(BOW, "50,30", ground);
        assert_eq!(table.say(&format!("condition bo {by_hand} | wait | attack | 7 7")).attack()[1], def);
    }
    let mut table = Table::apart(BOW, 40);
    assert_eq!(table.say("condition bo half-cover").def("Bo"), 18);
    assert_eq!(table.say("move 1 toward ana | wait").def("Bo"), 16);
}

#[test]
fn a_friends_eyes_let_him_plan_an_attack_but_it_still_needs_a_line() {
    let foes = "{ who = 'bo.toml', at = [40, 20] }";
    let both = text("'first.toml', { who = 'cy.toml', at = [40, 50] }", foes, "walls = ['30,0 30,32']");
    let character = |file: &str| Ok(if file == "bo.toml" { bo() } else { fighter(&file[..2], BOW, "") }.parse()?);
    let mut table = Table::of(&Encounter::parse(&both, &RULES, character).unwrap()).started();
    table.say("wait | wait").refuses("attack bo", "a wall or a closed door is in the way");
    assert_eq!(table.say("move to 30,38; attack bo | 7 7").attack(), [20, 16]);
}

#[test]
fn nobody_ends_a_move_on_top_of_another() {
    let mut table = duel(SWORD, "40,30", "");
    // A body takes 4'.
    assert_eq!(table.say("wait | move to 40,30").at("Ana"), [36, 30]);
    let [x, y] = table.say("place ana 40,30").at("Ana");
    assert!((4.0..9.0).contains(&((x - 40) as f64).hypot((y - 30) as f64)));
    table.refuses("place ana 101,30", "off the map").refuses("add goblin at 20,61", "off the map");
}

#[test]
fn those_who_share_a_position_gather_on_its_side_of_the_wall() {
    let table = Table::of(&encounter(&ana(SWORD), "{ who = 'goblin', count = 9, at = [32.5, 57.5] }", WALL));
    let mut spots: Vec<[i64; 2]> = (1..=9).map(|nth| table.at(&format!("Goblin {nth}"))).collect();
    assert!(spots.iter().all(|&[x, y]| (30..50).contains(&x) && (40..60).contains(&y)), "{spots:?}");
    spots.sort_unstable();
    spots.dedup();
    assert_eq!(spots.len(), 9);
}

#[test]
fn a_wall_stops_a_push_a_dance_and_a_charge() {
    let mut table = duel("", "25,30", "walls = ['28,0 28,60']");
    table.say("wait | shove | 7 7 | 2 2 | 9");
    assert_eq!(table.at("Bo"), [27, 30]);

    let mut table = duel("", "25,30", "walls = ['17,0 17,60']");
    assert!(table.say("wait | dancing-dodge | 10 9 9").told("dances").at("Ana")[0] >= 17);

    duel("", "45,30", "obstacles = ['30,0 30,60']").say("wait").refuses("flying-kick", "clear, straight run");
    assert_eq!(duel("", "45,30", "").say("wait | flying-kick | 2 3").at("Ana"), [40, 30]);
}

#[test]
fn a_wall_keeps_a_blast_from_those_behind_it() {
    let mage = format!("{YSOLDE}\n[[level]]\nspells = ['elemental-bolt']");
    let foes = "{ who = 'goblin', count = 3, spots = '50,30 50,37 56,30' }";
    let mut table = Table::of(&encounter(&mage, foes, "walls = ['53,0 53,60']"));
    table.refuses("ysolde: cast elemental-bolt at 56,30 with elemental-ball", "in the way");
    table.say("dice all rolled");
    let mut fight = Fight::open(&table.fight.save(), &RULES, Dice::typed([9, 10, 9, 5, 5, 5, 5])).unwrap();
    fight.command("ysolde: cast elemental-bolt goblin-1 with elemental-ball").unwrap();
    let log = Table { fight }.log();
    assert_eq!(["Goblin 1", "Goblin 2", "Goblin 3"].map(|name| log.contains(name)), [true, true, false], "{log}");
}

#[test]
fn tactics_find_the_door_and_the_simulator_fights_on_the_same_ground() {
    let foes = "{ who = 'goblin', at = [80, 5] }";
    let walls = "walls = ['30,0 30,60', '60,0 60,50']";
    for (state, decided) in [("closed", 50), ("locked", 0)] {
        let ground = format!("{walls}\ndoors = [{{ from = [30, 5], to = [30, 10], state = '{state}' }}]");
        let report = Simulation::new(50).run(&encounter(&ana(SWORD), foes, &ground));
        assert_eq!(report.wins("Us").unwrap() + report.wins("Them").unwrap(), decided, "{state}");
    }
}

#[test]
fn tactics_are_not_held_up_by_a_foe_whom_they_see_and_cannot_get_at() {
    // The zombie is walled in, with a slit to be seen through.
    let foes = "{ who = 'zombie', at = [32.5, 30] }, { who = 'goblin', at = [90, 55] }";
    let walls = "walls = ['30,29.5 30,20 40,20 40,40 30,40 30,30.5']";
    let mut fight = Fight::new(&encounter(&ana(SWORD), foes, walls), Dice::seeded(1));
    fight.finish().unwrap();
    assert!(fight.events().any(|event| event.kind() == "attack" && event.text().starts_with("Ana")));
}

#[test]
fn two_who_seek_each_other_round_a_block_do_meet() {
    let block = "walls = ['25,10 75,10 75,50 25,50 25,10']";
    let report = Simulation::new(50).run(&encounter(&ana(SWORD), "{ who = 'bo.toml', at = [80, 30] }", block));
    assert_eq!(report.wins("Us").unwrap() + report.wins("Them").unwrap(), 50);
}

#[test]
fn one_who_runs_away_in_a_corner_takes_the_way_out() {
    // She is at the closed end of a pocket, whose mouth is behind Bo.
    let mut table = duel(SWORD, "25,30", "walls = ['28,27 18,27 18,33 28,33']");
    let [x, y] = table.say("wait | move 4 away bo").at("Ana");
    assert!(((x - 25) as f64).hypot((y - 30) as f64) > 25.0, "{x},{y}");
}

#[test]
fn an_archer_under_tactics_takes_cover_from_another_and_looks_for_a_line() {
    let archers = |ground: &str| {
        let archer = include_str!("../../samples/archer-1.toml").replace("Ilweth Sarn", "Ana");
        let text = text("'a.toml'", "{ who = 'a.toml', name = 'Cy', at = [95, 30] }", ground);
        let mut table = Table::of(&Encounter::parse(&text, &RULES, |_| Ok(archer.parse()?)).unwrap()).started();
        table.say("wait | auto");
        table
    };
    let mut table = archers("obstacles = ['28,35 28,45']");
    let [x, y] = table.asks("attack").at("Ana");
    assert!((23..28).contains(&x) && (35..45).contains(&y), "{x},{y}");

    let mut table = archers("walls = ['30,0 30,38']");
    assert!(table.told("Now in sight: Cy").at("Ana")[0] < 35);
}

#[test]
fn a_map_that_is_wrong_is_refused_with_its_line() {
    let many = format!("walls = [{}]", "'0,0 1,1 2,0',".repeat(10_001));
    for (them, ground, reason) in [
        ("'goblin'", "", "line 2: there is a map, so this side needs an `at`"),
        ("{ who = 'goblin', at = [120, 5] }", "", "120,5 is off the map, which is 100 by 60"),
        ("'goblin'", "walls = ['0,0 5']", "line 5: in `walls`: `5` is not a position"),
        ("'goblin'", "walls = ['0,0']", "at least two points"),
        ("'goblin'", "doors = [{ from = [1, 1], to = [1, 1] }]", "in the same place"),
        ("'goblin'", &many, "at most 20000 pieces of wall, and this one has 20002"),
    ] {
        let error = Encounter::parse(&text("'ogre'", them, ground), &RULES, |_| Err("none".into())).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}
