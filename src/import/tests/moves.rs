use super::*;
use crate::rules::{Ap, Deals, Move, Purpose, Usage};

fn with_effects(effects: &str) -> (Imported, Move) {
    let mut import = read(&format!("Rib Tap (2)\nAB: +0 DEF: +0 AP: BMA\nEffects: {effects}"));
    let it = load(&import.onto(None).unwrap()).book().moves.get("rib-tap").unwrap().clone();
    (import.entries.remove(0), it)
}

#[test]
fn the_sample_moves_have_their_figures() {
    let rules = saved(MOVES);
    let [rap, shot] = ["pommel-rap", "lofted-shot"].map(|id| rules.book().moves.get(id).unwrap());
    assert_eq!((rap.cost, rap.ab, rap.def, rap.ap, &rap.with[..]), (3, 1, -1, Ap::Basic(-1), &[Usage::Melee][..]));
    assert_eq!((rap.dr, rap.deals), (Some(3), Deals::BaseOnly));
    assert_eq!(
        rap.effects[0].to_string(),
        "The target must make a Con Save (TN 16 + your Str bonus) or be stunned for 1 round."
    );
    assert_eq!((shot.ab, shot.ap, shot.range, &shot.with[..]), (-2, Ap::Fixed(3), 10, &[Usage::Ranged][..]));
    assert_eq!(
        rules.describe_move(shot, &Default::default()).prose(),
        "The arrow drops behind low cover. The range increment is 10 feet longer."
    );
}

#[test]
fn a_pasted_effect_replaces_the_whole_stand_in() {
    let import = read(MOVES);
    let deals = import.entries[1].changes.iter().find(|change| change.key == "deals").unwrap();
    assert_eq!((deals.from.as_deref(), &deals.to, deals.was_stand_in), (Some("\"base-only\""), &None, true));
    let rules = saved(&format!("{MOVES}\nRiposte (5)\nAB: +0 DEF: +0 AP: 5\nEffects: It ignores armor."));
    assert_eq!(rules.book().moves.get("feint").unwrap().effects[0].save, None);
    let riposte = rules.book().moves.get("riposte").unwrap();
    assert_eq!((riposte.purpose, riposte.counters), (Purpose::Attack, false));
    for name in ["Feint", "Riposte"] {
        assert_eq!(rules.search(name)[0].stand_ins(), [""; 0]);
    }
    assert_eq!(rules.origin("moves.feint.cost"), "core", "a figure that agrees with the book stays the book's");
}

#[test]
fn a_stand_in_that_the_paste_leaves_standing_is_listed() {
    let entry = read("Slash (3)\nAB: +2 DEF: +0 AP: BMA").entries.remove(0);
    assert!(
        entry
            .automated
            .contains(&"If the attack does damage, the target bleeds 1 hit a round. (kept from stand-ins)".into())
    );
}

#[test]
fn what_core_automates_is_not_lost_to_a_note() {
    let rules = saved("Hold\nEffects: The target must make a Save vs. Str (TN 22 + attacker's Str Bonus) or sulk.");
    assert_eq!(rules.value_at("moves.hold.effects"), built_in().value_at("moves.hold.effects"));
}

#[test]
fn stock_phrases_become_effects() {
    let save = "The foe must make a Save vs.";
    for (text, effect) in [
        (
            format!("{save} Speed (TN 14) or be knocked prone."),
            "The target must make a Spd Save (TN 14) or fall prone.",
        ),
        (
            format!("{save} Con (TN 9 + attacker's Dex Bonus) or be knocked unconscious for 2-20 minutes."),
            "The target must make a Con Save (TN 9 + your Dex bonus) or be unconscious for 2d10 minutes.",
        ),
        (
            format!(
                "{save} Will (TN 11) or be stunned for 2 rounds plus 1 round for every 4 points that the Save is failed by."
            ),
            "The target must make a Will Save (TN 11) or be stunned for 2 rounds, plus 1 for every 4 points by which \
             the Save failed.",
        ),
        (
            format!("{save} Str (TN 12) or be pushed back 1'-6' and fall prone."),
            "The target must make a Str Save (TN 12) or be pushed back 1d6 feet and fall prone.",
        ),
        (
            format!(
                "{save} Dex or her weapon will go flying 5'. The TN of the Save is 9 + 1 for every 2 points the roll is over the foe's DEF."
            ),
            "The target must make a Dex Save (TN 9, plus 1 for every 2 points by which the roll succeeded) or lose \
             what is in hand, which flies 5 feet.",
        ),
        ("If it is successful, the foe is dazed for 2 rounds.".into(), "The target is dazed for 2 rounds."),
        (
            format!("{save} Wis (TN 8 + character’s Chr Bonus) or fall prone."),
            "The target must make a Wis Save (TN 8 + your Chr bonus) or fall prone.",
        ),
        (
            "If it does damage, the foe is dazed for 1d4 rounds.".into(),
            "If the attack does damage, the target is dazed for 1d4 rounds.",
        ),
    ] {
        let (entry, it) = with_effects(&text);
        assert_eq!((it.effects[0].to_string().as_str(), it.effects.len()), (effect, 1), "{text}");
        assert_eq!((entry.automated, entry.notes), (vec![effect.to_owned()], vec![]));
    }
    let (_, it) = with_effects(
        "It has a Damage Rating (DR) of 7, does no Base Damage, and does an extra 3 points of Scaled Dam-\nage.",
    );
    assert_eq!((it.dr, it.deals, it.extra_scaled), (Some(7), Deals::ScaledOnly, 3));
}

#[test]
fn a_sentence_that_says_more_than_the_phrase_is_only_a_note() {
    for text in [
        "Against the Undead it has a DR of 8.",
        "It has a DR of 8 in the dark.",
        "It has a DR of 2.5.",
        "It has a DR of 5000000000.",
        "It never does an extra 10 points of Scaled Damage.",
        "The foe does no Scaled Damage.",
        "The character is stunned for 1 round.",
        "The foe is not knocked prone.",
        "The foe must make a Save vs. Con or be stunned for 1 round.",
        "The foe must make a Save vs. Con (TN 15 + ranks) or be stunned for 1 round.",
        "A flying foe must make a Save vs. Spd (TN 15) or be knocked prone.",
    ] {
        let (entry, _) = with_effects(text);
        assert_eq!((entry.automated, entry.notes), (vec![], vec![text.to_owned()]));
    }
}

#[test]
fn a_save_is_rolled_even_when_the_gm_judges_what_follows() {
    let text = "The foe must make a Save vs. Will (TN 13) or be stunned for 1 round if he is a goblin.";
    let (entry, it) = with_effects(text);
    assert_eq!(it.effects[0].to_string(), format!("The target makes a Will Save (TN 13). On a failure: {text}"));
    assert_eq!((entry.automated, entry.notes), (vec!["Will Save, TN 13".to_owned()], vec![text.to_owned()]));
}

#[test]
fn a_page_break_inside_an_entry_is_reported_and_stepped_over() {
    let text = "Rib Tap (2)\nAB: +1 DEF: +0 AP: 3\n47\nEffects: It has a DR\n\n48\n\nChapter Five\n\nof 6.\nNovus 1st Edition\nArmor\nSome prose.";
    assert_eq!(skipped_lines(&read(text)), [3, 6, 8, 11, 12, 13]);
    assert_eq!(saved(text).book().moves.get("rib-tap").unwrap().text, "It has a DR of 6.");
}

#[test]
fn a_heading_says_what_a_move_is_made_with() {
    let entry = "Rib Tap (2) AB: +0 DEF: +0 AP: 3";
    let with = |text: &str| saved(text).book().moves.get("rib-tap").unwrap().with.clone();
    assert_eq!(with(&format!("Unarmed Combat Moves\n{entry}")), [Usage::Unarmed]);
    assert_eq!(with(&format!("Melee Moves\nRanged Moves\n{entry}")), [Usage::Melee, Usage::Unarmed]);
    assert!(read(entry).entries[0].notes[0].contains("does not say what it is made with"));
}

#[test]
fn a_move_that_cannot_be_read_is_left_out_with_its_reason() {
    assert_refused("Rib Tap\nEffects: It has a DR of 3.", "a new Move needs its cost");
    assert_refused("Rib Tap (2)\nAB: +0 DEF: +0 AP: 0", "1 to 100 AP");
    assert_refused("Rib Tap (2)\nAB: varies DEF: +0 AP: 3", "`AB:` cannot be read from `varies`");
    assert_refused("Rib Tap (2)\nAB: +5000000000 DEF: +0 AP: 3", "`AB:` cannot be read");
    assert_refused("Rib Tap (2/4)\nAB: +0 DEF: +0 AP: 3", "its cost cannot be read");
    assert_refused("Rib Tap (2)\nAB: +0 AP: 3", "no `DEF:`");
    assert_refused("AB: +0 DEF: +0 AP: 3", "no name");
    let twice = read("Jab (4)\nAB: +1 DEF: +0 AP: 2\nJab (4)\nAB: +2 DEF: +0 AP: 2");
    assert!(twice.skipped[0].line == 3 && twice.skipped[0].reason.contains("on line 1 too"));
}
