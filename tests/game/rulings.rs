//! The rulings where the rules are silent, and the stand-ins that must not spoil play.

use novus::{Character, Simulation};
use serde_json::{Value, json};

use crate::{
    casting::mage,
    table::{RULES, Table, ana, bo, encounter, fighter, house_rules},
};

fn sheet(text: &str) -> Value {
    json!(text.parse::<Character>().unwrap().sheet(&RULES))
}

/// Ana knocks Bo out for so many rounds. He has yet to act in the first.
fn knocked_out(rounds: u8) -> Table {
    let mut table = Table::duel(&ana(""), &bo());
    table.say(&format!("wait | knockout | 9 9 | 2 2 | {rounds}"));
    table
}

#[test]
fn a_foe_who_will_soon_wake_fights_on() {
    let mut table = knocked_out(2);
    table.asks("Ana declares").say("wait").told("Bo is no longer unconscious").asks("Bo declares");
    assert_eq!((table.fight.round(), table.fight.winner()), (3, None));
}

#[test]
fn a_foe_who_is_out_for_longer_than_ten_rounds_has_lost() {
    let mut table = Table::duel(&ana(""), &bo());
    assert_eq!(table.say("condition bo unconscious for 10 rounds").fight.winner(), None);
    assert_eq!(table.say("condition bo unconscious for 11 rounds").fight.winner(), Some("Us"));
}

#[test]
fn tactics_finish_off_a_foe_who_is_out_cold() {
    let mut table = knocked_out(9);
    table.say("damage bo 38 | auto ana | 7 7");
    assert_eq!(table.told("Bo drops").fight.winner(), Some("Us"));
}

#[test]
fn a_knockout_does_not_win_simulated_fights_by_itself() {
    let rules = house_rules("creatures.orc = { hits = 10000, bonuses = { con = -20 }, attacks.falchion.ab = 60 }");
    let report = Simulation::new(50).seed(1).run(&encounter(&rules, &[&ana("")], &["orc"]));
    assert_eq!(json!(report)["wins"]["Us"], 0);
}

#[test]
fn a_fight_that_is_ended_leaves_a_condition_the_turns_that_it_had_left() {
    let mut table = Table::duel(&bo(), &ana(""));
    table.say("pace turns | knockout | wait | next | 9 9 | 2 2 | 1");
    assert_eq!(table.conditions("Bo"), "unconscious (1 round)");
    assert_eq!(table.say("end").conditions("Bo"), "unconscious (1 round)");
    assert_eq!(table.say("pass 1 round").conditions("Bo"), "");
}

#[test]
fn the_winners_pick_up_what_they_dropped() {
    let mut table = Table::duel(&bo(), &ana(crate::table::SWORD));
    table.say("condition bo disarmed | condition ana disarmed | damage ana 46");
    assert_eq!([table.conditions("Bo"), table.conditions("Ana")], ["", "down; Broadsword on the ground"]);
}

/// What Mia's casting roll comes to on dice of 8.
fn casting_total(table: &mut Table) -> i64 {
    table.say("mia: cast deflect | 4 4").last("cast", ["total"])[0]
}

#[test]
fn a_disarm_takes_a_focus_that_is_held_until_it_is_picked_up() {
    let mut table = Table::new(&[&mage("wizardry", "'deflect'")], &[&bo()]);
    let with_focus = casting_total(&mut table);
    assert_eq!(casting_total(table.say("condition mia disarmed").told("the wand, rod or staff falls")), with_focus - 4);
    assert_eq!(casting_total(table.restart().say("mia: pickup")), with_focus);

    let mut mystic = Table::new(&[&mage("mysticism", "'deflect'")], &[&bo()]);
    mystic.say("condition mia disarmed").told("nothing in hand to lose");
}

#[test]
fn a_pinned_caster_has_no_use_of_his_focus() {
    let mut table = Table::new(&[&mage("wizardry", "'deflect'")], &[&bo()]);
    let free = casting_total(&mut table);
    assert_eq!(casting_total(table.say("condition mia pinned")), free - 4);
}

#[test]
fn a_dancing_dodge_that_cannot_move_gives_its_listed_def_alone() {
    let mut table = Table::duel(&ana(""), &bo());
    table.say("condition bo pinned | dancing-dodge | basic-punch | 4 4");
    assert_eq!(table.attack(), [15, 16 + 5]);
    assert!(!table.log().contains("Acrobatics"));
}

#[test]
fn a_declared_dancing_dodge_is_danced_though_nobody_attacks() {
    // Acrobatics is +1, so 22 is 7 over: two steps.
    let mut table = Table::apart("", 5);
    table.say("dancing-dodge to 5,100 | wait | 10 9 2");
    assert_eq!(table.at("Bo"), [5, 10]);
}

#[test]
fn naming_a_move_keeps_the_kata_weapon_in_hand() {
    let monk = "format = 1\nname = 'Ana'\nrace = 'human'\nclass = 'martial-artist'
        choices.katas = ['sai']\nequipment.weapons = ['sai']
        [[level]]\nranks = { basic-martial-arts = 3, sanju = 3 }\nmoves.sanju = ['stunning-strike']";
    // The Sai's DR 4 and the Kata's 3, or the Move's own DR 4.
    for (declaration, base) in [("stunning-strike", 4 + 3), ("stunning-strike with unarmed", 4)] {
        let mut table = Table::duel(monk, &bo());
        table.say("wait").say(declaration).say("9 9 | 9 9");
        assert_eq!(table.last("damage", ["base"]), [base], "{declaration}");
    }
}

#[test]
fn two_chokers_force_one_save_a_round() {
    let mut table = Table::new(&[&ana(""), &fighter("Cy", "", "")], &[&bo()]);
    table.say("go | 9 9 | 8 8 | 2 2 | wait | choke-hold | choke-hold | 7 7 | 2 2 | 7 7");
    assert!(table.conditions("Bo").contains("-2 from choking"), "{}", table.log());
    table.say("wait | keep | keep | 2 2");
    assert!(table.conditions("Bo").contains("-4 from choking"), "{}", table.log());
}

#[test]
fn a_longer_condition_that_stands_is_told() {
    let mut table = Table::duel(&ana(""), &bo());
    table.say("condition bo stunned for 5 rounds | condition bo stunned for 1 round");
    table.told("Bo is stunned already, and stays so for 5 rounds");
}

#[test]
fn a_two_weapon_combo_tells_its_penalty_and_the_def_that_is_not_used() {
    let duelist = fighter(
        "Ana",
        "weapons = ['short-sword', 'dagger']\narmor = ['small-shield']",
        "ranks = { 'two-weapon-combo:short-sword+dagger' = 5 }",
    );
    let mut table = Table::duel(&duelist, &bo());
    table.say("wait | cut bo; second stab bo | 4 4 | 4 4");
    table
        .told("the -1 to DEF of Stab is not used")
        .told("the shield's +3 to DEF is not in use")
        .told("- 3 second weapon");
}

#[test]
fn improvising_costs_more_than_the_listed_spell_with_options_and_keeps_its_limit() {
    let wizard = mage("wizardry", "'arcane-bolt'") + "bases = ['attack']";
    let mut table = Table::new(&[&wizard], &[&bo()]);
    // Arcane Bolt at Base Damage 7 takes 1 + 3 x 2 SP.
    assert_eq!(table.say("mia: improvise attack bolt power=3 bo | 4 4").last("cast", ["ctn", "sp"]), [28 + 5, 7 + 1]);

    let priest = mage("divine", "'bless-water-oil'") + "bases = ['transform']";
    let mut table = Table::new(&[&priest], &[&bo()]);
    table.say("mia: cast bless-water-oil | 4 4").refuses("mia: improvise transform consecrate", "again today");
}

#[test]
fn bless_water_takes_its_time_and_makes_its_item() {
    let mut table = Table::new(&[&mage("divine", "'bless-water-oil'")], &["zombie"]);
    table.refuses("mia: use holy-water-vial on zombie", "none left").say("condition zombie dazed for 1 minute");
    table.say("mia: cast bless-water-oil with extra-ounce | 10 10 9 9").told("Time passes: 2 minutes");
    table.told("Zombie is no longer dazed").told("Mia gains 5 × Holy Water Vial");
    assert_eq!(table.restart().say("mia: use holy-water-vial on zombie | 3").hits("Zombie"), 40 - (5 + 3));

    table.say("pass 1 day | mia: cast bless-water-oil with oil | 10 10 9 9").told("Mia gains 1 × Holy Oil");
}

#[test]
fn increased_range_is_offered_only_to_reach_an_extra_target() {
    // 43 on the dice and +7 earn 3 Boon Points against DEF 19.
    let cast = |feet_to_the_other: i32| {
        let mut table = Table::new(&[&mage("wizardry", "'arcane-bolt'")], &["orc", "ogre"]);
        table.say(&format!("place mia 0,0 | place orc 50,0 | place ogre {feet_to_the_other},0"));
        table.say("ask mia boons ask | mia: cast arcane-bolt orc | 10 10 10 9 4");
        table
    };
    let mut table = cast(90);
    table
        .refuses("increased-range", "take that too")
        .say("increased-range extra-target | ogre")
        .told("Arcane Bolt hits Ogre");
    cast(40).refuses("increased-range extra-target", "Increased Range is for");
    cast(500).asks("No fight is on");
}

#[test]
fn a_boon_that_would_change_nothing_is_not_offered() {
    // Ana's Will bonus is 0, and Bo is down already and wears no armor.
    let mut table = Table::duel(&ana(crate::table::SWORD), &fighter("Bo", "", ""));
    table.say("ask ana boons ask | condition bo prone | wait | attack | 10 9 9");
    let offered = table.fight.command("actions").unwrap().text().to_owned();
    assert!(offered.contains("strong-attack"), "{offered}");
    for idle in ["adrenal-surge", "knock-prone", "pierce-armor", "inspiring-attack"] {
        assert!(!offered.contains(idle), "{offered}");
    }
}

#[test]
fn stat_damage_lowers_hits_attacks_skills_and_def() {
    // Str 16 falls to 12, which is 2 off the bonus; Spd 10 falls to 9, which is 1.
    let mut table = Table::new(&[&ana(crate::table::SWORD)], &[&bo()]);
    table.say("poison ana save con 99 drain str 4 | 2 2 | poison ana save con 99 drain spd 1 | 2 2");
    assert_eq!([table.hits("Ana"), table.figure("Ana", "full_hits"), table.def("Ana")], [46 - 4, 46 - 4, 16 - 1]);
    table.say("ana: attack bo | 7 7");
    assert_eq!((table.attack()[0], table.last("damage", ["base"])), (14 + 7 - 2, [10 - 2]));
    table.say("ana: skill athletics | 7 7").told("14 = 14 dice (7+7, typed) + 2 Str* - 2 Str damage");
    table.say("pass 4 days sleeping");
    assert_eq!([table.hits("Ana"), table.figure("Ana", "full_hits"), table.def("Ana")], [46, 46, 16]);
}

#[test]
fn effects_work_on_a_move_as_they_do_on_a_boon() {
    let rules = house_rules(
        "moves.hand-strike.effects = [{ does = [{ add_damage = 3 }, { multiply_base = 2 }, { extra_attack = -2 }] }]",
    );
    let mut table = Table::of(&encounter(&rules, &[&ana("")], &[&bo()])).started();
    table.say("wait | hand-strike | 7 7 | bo | 2 2");
    assert_eq!(table.hits("Bo"), 46 - (2 * (4 + 2) + 5 + 3 - 4));
    assert_eq!(table.all("attack", ["total"]), [[21], [4 + 7 - 2]]);
}

#[test]
fn the_log_marks_each_figure_that_is_ours() {
    let mut table = Table::duel(&ana(crate::table::SWORD), &bo());
    table.say("wait | feint | 7 7 | 2 2").told("TN 20*").told("-5* to DEF (Feint)");
    let mut table = Table::duel(&ana(""), &bo());
    table.say("wait | choke-hold | 7 7 | 2 2").told("TN 17* to break free").told("TN 17; missed by 8");
    let mut table = Table::new(&[&mage("mysticism", "'mind-spike'")], &[&bo()]);
    table.say("mia: cast mind-spike bo | 9 9 | 2 2 | 5").told("TN 18*").told("Mind Spike*");
}

#[test]
fn the_sheet_gives_the_def_that_each_attack_leaves() {
    let sheet = sheet(&ana("weapons = ['battle-axe', 'broadsword']\narmor = ['normal-shield']"));
    let [axe, sword] = [0, 1].map(|place| &sheet["attacks"][place]);
    assert_eq!([&sheet["def"], &axe["moves"][0]["total_def"], &sword["moves"][0]["total_def"]], [16 + 4, 16, 16 + 4]);
    assert_eq!(axe["notes"], json!(["both hands, so no shield"]));
}

fn speaker(spoken: &str, talents_at_1: &str, talents_at_2: &str) -> Value {
    sheet(&format!(
        "format = 1\nname = 'T'\nrace = 'human'\nlanguages.spoken = [{spoken}]
        [[level]]\ntalents = [{talents_at_1}]\n[[level]]\ntalents = [{talents_at_2}]"
    ))
}

#[test]
fn the_trade_tongue_is_a_starting_language() {
    let (spoken, talent) = ("'elvish', 'orcish', 'common'", "'spoken-language'");
    assert!(speaker(spoken, "", talent)["problems"][0]["message"].to_string().contains("trade tongue"));
    assert_eq!(speaker(spoken, talent, "")["problems"], json!([]));
}

#[test]
fn a_language_may_have_a_dialect() {
    for dialect in ["'elvish:jungle'", "'Elvish (Jungle)'"] {
        let sheet = speaker(&format!("'common', {dialect}"), "", "");
        assert_eq!((&sheet["problems"], &sheet["languages"]["spoken"][1]), (&json!([]), &json!("Elvish (Jungle)")));
    }
}

#[test]
fn further_foes_cost_a_spell_more_to_cast_but_no_more_to_buy() {
    let codified = "bases = ['attack']\n[codified.volley]\nbase = 'attack'\nform = 'bolt'\ntargets = 3";
    let sheet = sheet(&(mage("wizardry", "'volley'") + codified));
    let paid = sheet["purchases"].as_array().unwrap().iter().find(|it| it["id"] == "volley").unwrap();
    // Two more targets weigh 4 + 5 each. The price is that of CTN 16 + 2 x 4: 3 SP + 3, less a Major Adept's 2.
    assert_eq!([&sheet["spells"][0]["ctn"], &sheet["spells"][0]["sp"], &paid["cost"]], [16 + 18, 7, 4]);
}

#[test]
fn no_move_of_a_style_is_better_in_every_way_than_one_that_costs_as_much_or_more() {
    let entries: Vec<Value> = RULES.search("").iter().map(|entry| json!(entry)).collect();
    let number = |entry: &Value, key: &str| entry[key].as_i64().or(entry[key].as_str().and_then(|it| it.parse().ok()));
    // Each is better when it is higher. A point of AB is also a point of Scaled Damage.
    let merits = |it: &Value| {
        let [ab, def, dr] = ["ab", "def", "dr"].map(|key| number(it, key).unwrap_or(0));
        Some([ab, def, ab + dr, -number(it, "ap")?, -number(it, "cost")?])
    };
    // Moves can be compared only if the one that has more to it is the other.
    let plain_keys = ["id", "name", "aliases", "text", "ab", "def", "dr", "ap", "cost", "kick", "tumble"];
    let nature = |it: &Value| {
        let mut keys = it.as_object().unwrap().clone();
        keys.retain(|key, _| {
            !plain_keys.contains(&&**key) && !["styles", "origins", "stand_ins", "description"].contains(&&**key)
        });
        keys
    };
    for style in entries.iter().filter(|entry| entry["kind"] == "style") {
        let is_in_style = |it: &&Value| it["kind"] == "move" && it["styles"].as_array().unwrap().contains(&style["id"]);
        for one in entries.iter().filter(is_in_style) {
            for other in
                entries.iter().filter(is_in_style).filter(|other| *other != one && nature(other) == nature(one))
            {
                let Some((mine, its)) = merits(one).zip(merits(other)) else { continue };
                // A Dancing Dodge's roll is a merit only if it is no worse without it.
                let compared = if other["tumble"].is_null() { 5 } else { 4 };
                let is_better =
                    mine.iter().zip(its).all(|(mine, its)| *mine >= its) && mine[..compared] != its[..compared];
                assert!(!is_better, "{} beats {} in {}", one["name"], other["name"], style["name"]);
            }
        }
    }
}

#[test]
fn a_gm_who_looks_at_a_fighter_sees_his_attacks_after_stat_damage() {
    let mut table = Table::new(&[&ana(crate::table::SWORD)], &[&bo()]);
    table.say("poison ana save con 99 drain str 4 | 2 2");
    let shown = table.fight.command("look ana").unwrap().text().to_owned();
    assert!(shown.contains("Broadsword (Heavy Blades): AB +5, Base Damage 8"), "{shown}");
}

#[test]
fn a_move_can_break_the_foes_weapon() {
    let rules = house_rules("moves.hand-strike.effects = [{ does = 'break_weapon' }]");
    let mut table = Table::of(&encounter(&rules, &[&ana("")], &["orc"]));
    table.say("ana: hand-strike orc | 7 7").told("Orc's Falchion breaks");
}

#[test]
fn a_blow_with_the_shield_draws_no_blood() {
    let kit = "weapons = ['broadsword']\narmor = ['normal-shield']";
    let mut table = Table::new(&[&ana(kit)], &[&bo()]);
    table.say("ask ana boons ask | ana: shield-bash bo | 10 10 5 5").refuses("bleeder", "slashing or piercing");
}

#[test]
fn a_pack_that_restates_an_option_or_removes_a_holy_item_still_loads() {
    let rules = house_rules(
        "gear.holy-oil.removed = true
        gear.holy-water-vial.removed = true
        [spells.bless-water-oil.options]
        extra-ounce = { per = { other = 'ounces' }, ctn = 3, sp = 1 }
        for-a-weapon = { name = 'A Bucket', per = { other = 'buckets' }, ctn = 9, sp = 3 }",
    );
    let mut table = Table::of(&encounter(&rules, &[&mage("divine", "'bless-water-oil'")], &["zombie"]));
    table.say("mia: cast bless-water-oil with extra-ounce | 10 10 9 9").told("Mia gains 4");
}
