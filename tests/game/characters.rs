//! Building a character. Every stat is 10 unless a test sets it.

use novus::{Character, Rules, Sheet};
use serde_json::Value;

use crate::table::{RAGLIN, RULES, YSOLDE, house_rules};

pub fn sheet(text: &str) -> Sheet {
    text.parse::<Character>().unwrap().sheet(&RULES)
}

/// The top of a file, and what is bought at each level.
fn under(rules: &Rules, top: &str, levels: &[&str]) -> Sheet {
    let levels: String = levels.iter().map(|level| format!("\n[[level]]\n{level}")).collect();
    format!("format = 1\nname = 'Wat'\n{top}{levels}").parse::<Character>().unwrap().sheet(rules)
}

pub fn built(top: &str, levels: &[&str]) -> Sheet {
    under(&RULES, top, levels)
}

pub fn json(sheet: &Sheet) -> Value {
    serde_json::to_value(sheet).unwrap()
}

pub fn broken(sheet: &Sheet) -> String {
    sheet.problems().iter().map(|problem| problem.rule()).collect::<Vec<_>>().join(" ")
}

fn costs(sheet: &Sheet) -> Vec<i64> {
    json(sheet)["purchases"].as_array().unwrap().iter().map(|it| it["cost"].as_i64().unwrap()).collect()
}

fn bonus(sheet: &Sheet, skill: &str) -> i32 {
    sheet.skill(skill).unwrap().total()
}

fn is_open(sheet: &Sheet, choice: &str) -> bool {
    json(sheet)["open_choices"].as_array().unwrap().iter().any(|it| it["choice"] == choice)
}

const FIGHTER: &str = "class = 'fighter'";
const WIZARD: &str = "class = 'classic-mage'\nschools = ['wizardry']";

#[test]
fn raglin() {
    let raglin = sheet(RAGLIN);
    assert_eq!((&*broken(&raglin), raglin.cp_left(), costs(&raglin)), ("", 30 - 23, vec![8, 5, 4, 3, 3]));
    assert_eq!([raglin.hits(), raglin.ar(), raglin.initiative(), raglin.def()].map(|it| it.total()), [63, 7, 2, 23]);
    assert_eq!((bonus(&raglin, "heavy-blades"), is_open(&raglin, "combat-training")), (12, true));
}

#[test]
fn ysolde() {
    let ysolde = sheet(YSOLDE);
    assert_eq!((&*broken(&ysolde), ysolde.cp_left(), costs(&ysolde).pop()), ("", 45 - 35, Some(12)));
    assert_eq!([ysolde.spell_points().total(), ysolde.hits().total()], [22, 39]);
    assert!(json(&ysolde)["warnings"][0].to_string().contains("Spellcasting: Black"));
    let character: Character = YSOLDE.parse().unwrap();
    assert_eq!(character.sheet_at(&RULES, 1).unwrap().spell_points().total(), 20);
    assert!(character.sheet_at(&RULES, 3).is_none());
}

#[test]
fn the_first_level_gives_30_cp_and_each_later_one_15() {
    assert_eq!([&[""][..], &["", ""], &["", "", ""]].map(|levels| built("", levels).cp_left()), [30, 45, 60]);
    let thirty = "ranks = { riding = 5, stealth = 5, tracking = 5 }";
    assert_eq!(broken(&built("", &[thirty])), "");
    assert_eq!(broken(&built("", &[&format!("{thirty}\ntalents = ['armor-light']"), ""])), "cp-budget");
    assert_eq!(broken(&built("", &["", thirty])), "");
}

#[test]
fn a_ranks_price_follows_favor_and_the_ranks_already_held() {
    let (top, level) = ("class = 'fighter'\nstats.str = 20", "ranks = { axes = 4, athletics = 4 }");
    assert_eq!(costs(&built(top, &[level; 3])), [4, 8, 1 + 6, 2 + 9, 4 + 6, 6 + 8]);
    // A Villager starts with 2 ranks in Athletics.
    assert_eq!(costs(&built("background = 'villager'", &["ranks.athletics = 5"])), [3 * 2 + 2 * 3]);
}

#[test]
fn at_most_5_ranks_a_level_and_1_once_they_reach_the_stat() {
    for (ranks, rule) in [
        (&[5, 3][..], ""),
        (&[6], "ranks-per-level"),
        (&[5, 4], "ranks-per-level"),
        (&[5, 3, 1, 1], ""),
        (&[5, 3, 2], "ranks-per-level"),
    ] {
        let levels: Vec<_> = ranks.iter().map(|ranks| format!("ranks.athletics = {ranks}")).collect();
        let levels: Vec<_> = levels.iter().map(String::as_str).collect();
        assert_eq!(broken(&built("background = 'villager'", &levels)), rule, "{ranks:?}");
    }
}

#[test]
fn favored_skills_come_from_class_race_and_talent() {
    let favored = |top: &str, picks: &str| broken(&built(&format!("{top}\nchoices.favored = [{picks}]"), &[""]));
    assert_eq!(favored("race = 'half-elf'", "'riding', 'lore:tides'"), "");
    assert_eq!(favored("race = 'half-elf'", "'riding', 'tracking', 'stealth'"), "favored");
    assert_eq!(favored("class = 'thief'", "'riding', 'axes', 'bows', 'tracking'"), "");
    assert_eq!(favored("class = 'thief'", "'riding', 'tracking', 'survival'"), "favored");
    assert_eq!(favored("class = 'thief'", "'stealth'"), "favored");
    let level = "talents = ['skill-flexibility']\nranks = { 'lore:tides' = 1, 'lore:stars' = 1 }";
    assert_eq!(costs(&built("choices.favored = ['lore:tides']", &[level])), [6, 1, 2]);
}

#[test]
fn a_background_gives_20_ranks_with_at_most_3_in_one_specialisation() {
    for background in ["villager", "hill-dweller", "tribal", "townsfolk", "subterranean"] {
        let entry = serde_json::to_value(&RULES.search(background)[0]).unwrap();
        let ranks: i64 = entry["ranks"].as_object().unwrap().values().map(|it| it.as_i64().unwrap()).sum();
        assert_eq!(ranks + entry["combat_ranks"].as_i64().unwrap(), 20);
    }
    let tribal =
        |shared: &str| built(&format!("background = 'tribal'\nchoices.background_ranks = {{ {shared} }}"), &[""]);
    assert_eq!((bonus(&tribal("axes = 3, bows = 1"), "axes"), tribal("axes = 3, bows = 1").cp_left()), (3, 30));
    for shared in ["axes = 4", "axes = 3, bows = 2", "riding = 1"] {
        assert_eq!(broken(&tribal(shared)), "background-ranks");
    }
    assert!(is_open(&tribal("axes = 3"), "background-ranks"));
}

#[test]
fn a_stats_bonus_is_a_third_of_its_distance_from_10_and_its_save_5_more() {
    for (raw, value, bonus) in
        [(6, 2, -3), (10, 6, -2), (11, 7, -1), (13, 9, -1), (16, 12, 0), (17, 13, 1), (20, 16, 2)]
    {
        let stat = json(&built(&format!("race = 'halfling'\nstats.str = {raw}"), &[""]))["stats"]["str"].take();
        assert_eq!(["value", "bonus", "save", "maximum"].map(|key| stat[key].clone()), [value, bonus, bonus + 5, 16]);
    }
}

#[test]
fn raw_stats_are_6_to_20_and_rise_at_even_levels_up_to_the_maximum() {
    assert_eq!(broken(&built("stats = { str = 5, con = 21 }", &[""])), "stat-range stat-range");
    let dwarf = |con: i32, levels| built(&format!("race = 'dwarf'\nstats.con = {con}"), levels);
    assert_eq!(json(&dwarf(19, &["", "stat = 'con'"]))["stats"]["con"]["value"], 23);
    assert_eq!(
        [broken(&dwarf(20, &["", "stat = 'con'"])), broken(&dwarf(9, &["stat = 'con'"]))],
        ["stat-maximum", "stat-raise"]
    );
}

#[test]
fn hits_are_20_str_and_con_and_grow_only_by_talents_up_to_the_races_maximum() {
    assert_eq!(built("race = 'human'", &["", "", ""]).hits().total(), 40);
    let training = "talents = ['physical-training-major', 'physical-training-major']";
    assert_eq!([2, 4].map(|levels| built("race = 'human'", &vec![training; levels]).hits().total()), [80, 80 + 20]);
}

#[test]
fn def_counts_spd_the_best_melee_skill_and_the_shield() {
    let def = |top: &str, level| built(&format!("stats.spd = 16\n{top}"), &[level, level]).def().total();
    assert_eq!([def("", "ranks.bows = 5"), def("", "ranks = { axes = 5, boxing = 3 }")], [17, 19]);
    assert_eq!(
        ["small", "normal", "full"].map(|it| def(&format!("equipment.armor = ['{it}-shield']"), "")),
        [19, 20, 21]
    );
    // Combat Training I and Agile Defense, which heavier armor takes away.
    let artist =
        |armor: &str| def(&format!("class = 'martial-artist'\nequipment.armor = [{armor}]"), "ranks.boxing = 5");
    assert_eq!(["'soft-leather', 'skullcap', 'metal-bracers'", "'pot-helm'", "'chain'"].map(artist), [22, 20, 20]);
}

#[test]
fn armor_adds_up_and_hinders_more_if_untrained() {
    let figures = |class: &str| {
        let sheet = built(
            &format!("{class}\nequipment.armor = ['scale', 'pot-helm', 'metal-bracers', 'leather-greaves']"),
            &[""],
        );
        [sheet.ar().total(), bonus(&sheet, "stealth"), sheet.initiative().total(), sheet.save("spd").unwrap().total()]
    };
    assert_eq!([figures(FIGHTER), figures("")], [[13, -3, 0, 5], [13, -4, -4, 1]]);
    assert_eq!(broken(&built("equipment.armor = ['scale', 'chain']", &[""])), "armor-slot");
}

#[test]
fn equipment_and_money_are_listed_with_their_worth() {
    let sheet = json(&built("equipment = { weapons = ['long-bow'], gear = ['rope'], coins = { sp = 7 } }", &[""]));
    let listed: Vec<_> = sheet["equipment"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {} {}", it["id"], it["count"], it["worth"]))
        .collect();
    assert_eq!(listed, ["\"long-bow\" 1 1000", "\"rope\" 1 100", "\"arrows\" 20 100"]);
    assert_eq!(sheet["coins"]["sp"], 7);
}

#[test]
fn a_talent_held_through_race_or_class_cannot_be_bought() {
    for (top, talent) in [
        ("race = 'dwarf'", "darkvision"),
        ("class = 'thief'", "waylaying"),
        (FIGHTER, "armor-light"),
        (FIGHTER, "combat-training-i"),
    ] {
        assert_eq!(broken(&built(top, &[&format!("talents = ['{talent}']")])), "talent-held");
    }
    assert_eq!(broken(&built("", &["talents = ['stonecunning']"])), "talent-unavailable");
}

#[test]
fn after_the_first_level_only_trainable_talents_are_bought() {
    assert_eq!(broken(&built("", &["talents = ['ambidexterity']", "talents = ['agile-defense']"])), "");
    assert_eq!(broken(&built("", &["", "talents = ['ambidexterity']"])), "talent-trainable");
}

#[test]
fn a_greater_talent_costs_the_difference_and_some_need_another() {
    assert_eq!(costs(&built("class = 'thief'", &["talents = ['armor-heavy']"])), [9 - 3]);
    assert_eq!(broken(&built("", &["talents = ['weapon-focus:mace', 'weapon-specialty:club']"])), "talent-needs");
    assert_eq!(broken(&built("", &["talents = ['extra-school-of-magic']"])), "talent-needs");
    let level =
        "talents = ['weapon-focus:mace', 'weapon-specialty:mace', 'improved-save:con', 'natural-talent:riding']";
    let sheet = built("equipment.weapons = ['mace']", &[level]);
    assert!(json(&sheet)["attacks"][0]["ab"] == 1 && json(&sheet)["attacks"][0]["damage"] == 8 + 2);
    assert_eq!([sheet.save("con").unwrap().total(), bonus(&sheet, "riding")], [7, 2]);
}

#[test]
fn combat_training_adds_to_favored_combat_skills_def_and_hits() {
    let thief = built("class = 'thief'\nchoices = { favored = ['axes', 'bows'], combat_training = 'axes' }", &[""]);
    assert_eq!(["axes", "bows", "slings"].map(|skill| bonus(&thief, skill)), [2, 1, 0]);
    assert_eq!([thief.def().total(), thief.hits().total()], [16, 45]);
}

#[test]
fn combat_training_sets_how_many_moves_the_ranks_allow() {
    let moves = ["'jab'", "'hook'", "'cross'", "'haymaker'", "'knockout'", "'body-shift'"];
    for (class, allowed) in [("", 1), ("class = 'thief'", 2), (FIGHTER, 5)] {
        let ranks = if allowed == 5 { "" } else { "ranks.boxing = 1" };
        let with = |count: usize| {
            let bought = format!("{ranks}\nmoves.boxing = [{}, 'basic-kick']", moves[..count].join(", "));
            broken(&built(class, &["ranks.boxing = 5", &bought]))
        };
        assert_eq!([with(allowed), with(allowed + 1)], ["", "move-slots"]);
    }
}

#[test]
fn basic_moves_come_free_with_one_rank() {
    let moves = |level| {
        let attack = json(&built("equipment.weapons = ['mace']", &[level]))["attacks"][0].take();
        attack["moves"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(moves("ranks.bludgeons = 1"), ["basic-melee-attack", "basic-block", "basic-disarm", "basic-dodge"]);
    assert!(!moves("").contains(&"basic-block".into()));
}

#[test]
fn a_style_takes_2_off_its_moves_with_a_prerequisite_and_1_without() {
    let level =
        "moves = { basic-martial-arts = ['body-shift'], boxing = ['body-shift', 'slam'], sanju = ['body-shift'] }";
    assert_eq!(costs(&built("", &[level])), [4, 3, 5, 2]);
    assert_eq!(costs(&built(FIGHTER, &[level])), [4, 3, 5, 2]);
    let generous = house_rules("talents.combat-training-ii.gives.move-discount = 1");
    assert_eq!(costs(&under(&generous, FIGHTER, &[level])), [3, 2, 4, 1]);
}

#[test]
fn a_move_is_bought_once_and_under_a_skill_that_suits_it() {
    assert_eq!(broken(&built(FIGHTER, &["ranks.bows = 2\nmoves.bows = ['cut']"])), "move-skill");
    assert_eq!(broken(&built(FIGHTER, &["ranks.bows = 2\nmoves.bows = ['set', 'Set']"])), "move-known");
}

#[test]
fn a_style_cannot_pass_its_prerequisite() {
    for (style, needs) in [
        ("archery:long-bow", "bows"),
        ("sanju", "basic-martial-arts"),
        ("sword-and-board:broadsword", "heavy-blades"),
        ("sword-and-board:rapier", "light-blades"),
        ("two-weapon-combo:dagger+mace", "bludgeons"),
    ] {
        let with = |ranks: i32| broken(&built(FIGHTER, &[&format!("ranks = {{ '{style}' = 3, {needs} = {ranks} }}")]));
        assert_eq!([with(3), with(2)], ["", "style-ranks"]);
    }
    assert_eq!(broken(&built(FIGHTER, &["ranks = { boxing = 3, wrestling = 3 }"])), "");
}

#[test]
fn archery_and_sword_and_board_are_for_one_chosen_weapon() {
    for (style, rule) in [
        ("Archery (Compound)", ""),
        ("archery:short-bow", ""),
        ("archery", "style-weapon"),
        ("archery:sling", "style-weapon style-ranks"),
        ("sword-and-board:dagger", "style-weapon"),
    ] {
        assert_eq!(
            broken(&built(FIGHTER, &[&format!("ranks = {{ bows = 1, light-blades = 1, '{style}' = 1 }}")])),
            rule
        );
    }
}

#[test]
fn a_combo_pairs_tiny_or_small_weapons_or_a_medium_and_a_tiny() {
    let weapons = ["dagger", "scimitar", "rapier", "greatsword"];
    for (first, second) in (0..4).flat_map(|first| (0..4).map(move |second| (first, second))) {
        let pair = format!("{}+{}", weapons[first], weapons[second]);
        let level = format!("ranks = {{ light-blades = 1, heavy-blades = 1, 'two-weapon-combo:{pair}' = 1 }}");
        assert_eq!(broken(&built(FIGHTER, &[&level])), if first + second <= 2 { "" } else { "weapon-pair" }, "{pair}");
    }
}

#[test]
fn a_kata_is_bought_under_a_style_that_offers_it_and_takes_a_slot() {
    let with = |katas: &str| built(FIGHTER, &[&format!("ranks.boxing = 1\nmoves.boxing = [{katas}]")]);
    assert_eq!((costs(&with("'weapon-kata:cestus'")), &*broken(&with("'Weapon Kata: Cestus'"))), (vec![1, 2], ""));
    assert_eq!(
        [broken(&with("'weapon-kata:sai'")), broken(&with("'jab', 'weapon-kata:cestus'"))],
        ["kata", "move-slots"]
    );
}

#[test]
fn a_martial_artist_has_5_points_of_moves_and_two_tiny_katas_that_take_no_slot() {
    let artist = |katas: &str| {
        let level = "ranks = { basic-martial-arts = 1, sanju = 1 }\nmoves.sanju = ['snap-kick', 'stunning-kick']";
        built(&format!("class = 'martial-artist'\nchoices.katas = [{katas}]"), &[level])
    };
    let legal = artist("'sai', 'baton'");
    assert_eq!((&*broken(&legal), costs(&legal), legal.cp_left()), ("", vec![1, 1, 3, 4], 30 - 2 - (7 - 5)));
    assert_eq!([broken(&artist("'sai', 'quarterstaff'")), broken(&artist("'sai', 'baton', 'dart'"))], ["kata"; 2]);
    assert_eq!(broken(&built("class = 'martial-artist'", &["moves.sanju = ['shove']"])), "move-slots");
}

#[test]
fn adepts_pay_2_or_1_less_for_a_spell_and_start_with_15_or_10_sp() {
    for (talents, cost, points) in [("'major-adept'", 3, 15 + 2), ("'minor-adept'", 4, 10 + 2), ("", 5, 2)] {
        let sheet = built("", &[&format!("talents = [{talents}]\nranks.spellcasting = 2\nspells = ['count']")]);
        assert_eq!((&*broken(&sheet), costs(&sheet).pop(), sheet.spell_points().total()), ("", Some(cost), points));
    }
}

#[test]
fn spell_points_count_only_the_ranks_of_the_best_skill() {
    let top = "class = 'dual-mage'\nschools = ['high', 'black']\nstats.int = 19";
    assert_eq!(
        built(top, &["ranks = { 'spellcasting:high' = 2, 'spellcasting:black' = 4 }"]).spell_points().total(),
        14
    );
}

#[test]
fn spellcasting_rolls_on_the_primary_schools_stat_and_teaches_no_spell() {
    for (school, stat) in [("divine", 1), ("natural", 1), ("mysticism", 2), ("wizardry", 3), ("high", 3), ("black", 3)]
    {
        let top =
            format!("class = 'classic-mage'\nschools = ['{school}']\nstats = {{ wis = 13, will = 16, int = 19 }}");
        let sheet = built(&top, &["ranks.spellcasting = 2"]);
        assert_eq!(
            (bonus(&sheet, &format!("spellcasting:{school}")), json(&sheet)["spells"].take()),
            (2 + stat, Value::Array(vec![]))
        );
    }
}

#[test]
fn spells_known_are_magecraft_ranks_and_3_and_each_is_bought_once() {
    let with = |ranks: &str, last: &str| {
        broken(&built(WIZARD, &[&format!("{ranks}\nspells = ['clean', 'count', 'mend', '{last}']")]))
    };
    assert_eq!([with("", "alarum"), with("ranks.magecraft = 1", "alarum")], ["spells-known", ""]);
    assert_eq!(
        [with("ranks.'magecraft:alchemy' = 1", "alarum"), with("", "clean")],
        ["spells-known", "spell-repeated"]
    );
}

#[test]
fn another_schools_spell_costs_double_and_is_for_adepts_only() {
    let level = "spells = ['alarum', 'blessing']";
    assert_eq!((costs(&built(WIZARD, &[level])), &*broken(&built(WIZARD, &[level]))), (vec![4, 12], ""));
    assert_eq!(broken(&built("", &[level])), "spell-school spell-school");
    let open = under(&house_rules("magic.non_adepts_learn_schools = true"), "", &[level]);
    assert_eq!((costs(&open), &*broken(&open)), (vec![12, 12], ""));
}

#[test]
fn each_school_is_opened_by_a_talent() {
    let top = "class = 'classic-mage'\nschools = ['wizardry', 'divine']";
    assert_eq!(broken(&built(top, &[""])), "schools");
    let sheet = built(top, &["", "talents = ['extra-school-of-magic']\nspells = ['blessing']"]);
    assert_eq!((costs(&sheet), &*broken(&sheet)), (vec![10, 4], ""));
}

#[test]
fn spellcasting_with_no_school_becomes_the_skill_of_the_first_one_gained() {
    let top = "schools = ['divine']\nstats.wis = 13\nwaiver = [{ rule = 'talent-trainable' }]";
    assert_eq!(bonus(&built("", &["ranks.spellcasting = 3"]), "spellcasting"), 3);
    let convert = built(top, &["ranks.spellcasting = 3", "talents = ['minor-adept']"]);
    assert_eq!((bonus(&convert, "spellcasting:divine"), convert.skill("spellcasting").is_none()), (3 + 1, true));
}

#[test]
fn a_base_needs_an_adept_with_5_ranks_in_a_school_that_has_it() {
    for (top, ranks, base, rule) in [
        (WIZARD, 5, "attack", ""),
        (WIZARD, 4, "attack", "spell-base"),
        (WIZARD, 5, "aid", "spell-base"),
        ("", 5, "attack", "spell-base"),
    ] {
        let level = format!("ranks.spellcasting = {ranks}\nbases = ['{base}']\nspells = ['clean', 'count', 'mend']");
        assert_eq!(broken(&built(top, &[&level])), rule);
    }
    for (recipe, bases) in
        [("form = 'bolt'", ""), ("form = 'smite'", "'attack'"), ("form = 'smite', school = 'divine'", "'attack'")]
    {
        let top = format!("{WIZARD}\ncodified.zap = {{ base = 'attack', {recipe} }}");
        assert_eq!(
            broken(&built(&top, &[&format!("ranks.spellcasting = 5\nbases = [{bases}]\nspells = ['zap']")])),
            "spell-base"
        );
    }
}

#[test]
fn a_level_takes_200_xp_unless_it_is_granted() {
    assert_eq!([199, 200].map(|xp| broken(&built(&format!("xp = {xp}"), &["", ""]))), ["experience", ""]);
    assert_eq!(broken(&built("xp = 0", &["", "granted = true"])), "");
    assert!(is_open(&built("xp = 400", &["", ""]), "level-up"));
}

#[test]
fn what_a_change_undermines_stays_and_is_flagged() {
    let human = sheet(&YSOLDE.replace("half-elf", "human"));
    assert_eq!((&*broken(&human), json(&human)["languages"]["spoken"][2].take()), ("languages", "Halfling".into()));
    let rusty = sheet(&RAGLIN.replace("heavy-blades = 5", "heavy-blades = 1"));
    assert_eq!((&*broken(&rusty), bonus(&rusty, "sword-and-board:broadsword")), ("style-ranks", 5 + 2 + 2));
}

#[test]
fn a_waiver_covers_its_own_rule_only_and_shows_on_the_sheet() {
    let top = format!("{WIZARD}\nwaiver = [{{ rule = 'spells-known', for = 'Deflect', reason = 'a gift' }}]");
    let five = "ranks.magecraft = 1\nspells = ['clean', 'count', 'mend', 'alarum', 'deflect'";
    let sheet = built(&top, &[&format!("{five}]")]);
    assert_eq!((&*broken(&sheet), json(&sheet)["waived"][0]["reason"].take()), ("", "a gift".into()));
    assert_eq!(broken(&built(&top, &[&format!("{five}, 'bless-water-oil']")])), "cp-budget spells-known");
}

#[test]
fn every_problem_is_reported_at_once_with_its_line() {
    let text =
        RAGLIN.replace("\"fighter\"", "\"figther\"").replace("str = 17", "str = 27").replace("\"dagger\"", "\"dager\"");
    let problems = sheet(&text).problems().to_vec();
    assert_eq!(
        problems.iter().map(|it| (it.line(), it.rule())).collect::<Vec<_>>()[..3],
        [(4, "unknown-id"), (14, "stat-range"), (26, "unknown-id")]
    );
    assert!(problems[0].message().contains("did you mean") && problems[0].message().contains("fighter"));
}

#[test]
fn a_number_that_rests_on_a_stand_in_is_marked() {
    let raglin = sheet(RAGLIN);
    assert_eq!([raglin.ar().rests_on_stand_in(), raglin.def().rests_on_stand_in()], [false, true]);
}
