use serde_json::json;

use super::*;

fn entry(effects: &str) -> String {
    format!("Eel Trick (3)\nAB: +0 DEF: +0 AP: 5\nEffects: {effects}")
}

#[track_caller]
fn keys<const N: usize>(effects: &str, keys: [&str; N]) -> serde_json::Value {
    let text = format!("Unarmed Moves\n{}", entry(effects));
    assert_eq!(read(&text).entries[0].notes, [""; 0]);
    values(&text, Kind::Move, "eel-trick", keys)
}

fn effect(effects: &str) -> serde_json::Value {
    let effect = keys(effects, ["effects"])[0][0].clone();
    json!([effect["save"]["tn"], effect["does"][0]])
}

#[test]
fn escapes_and_resists() {
    let resist = "A character may cancel a declared action to perform this Move. \
        He gets +3 to all Saves against Shoves and similar Moves.";
    assert_eq!(keys(resist, ["purpose", "save_bonus"]), json!(["resist", 3]));
    let escape = "She gets a +4 bonus to her Save vs. Str when trying to get out of a grapple or hold. \
        It takes the place of an attack.";
    assert_eq!(keys(escape, ["purpose", "save_bonus", "counters"]), json!(["escape", 4, false]));
    let reversal = "She gets +2 to her Save vs. Str to escape a grapple or hold, \
        and if she breaks free she may make a Basic Grapple against the foe.";
    assert_eq!(keys(reversal, ["purpose", "save_bonus", "counters"]), json!(["escape", 2, true]));
}

#[test]
fn holds() {
    for (ending, grip) in [
        ("to break free of the grapple", "grappled"),
        ("to escape the hold", "held"),
        ("or be put in a hold that pins her arms", "pinned"),
    ] {
        let text = format!("The target must make a Save vs. Str (TN 19) {ending}.");
        assert_eq!(effect(&text), json!(["19", { "condition": grip }]));
    }
}

#[test]
fn a_choke_needs_both_its_save_and_its_end() {
    let save = "The target must make a Save vs. Con (TN 14) or take a -3 penalty to all actions except Saves.";
    let rest = "Each round the character keeps it up, \
        the target must make another Save vs. Con or take an extra -3 penalty. \
        The round after the target has a total of -9 penalty, \
        if she fails that Save she goes unconscious for 1-4 minutes. \
        The penalties fade at 3 points per round once the hold is released.";
    let choke = effect(&format!("{save} {rest}"));
    assert_eq!([&choke[1]["choke"]["step"], &choke[1]["choke"]["limit"]], [-3, -9]);
    assert_eq!(choke[1]["choke"]["out_for"], "1d4 minutes");
    assert_eq!(read(&entry(save)).entries[0].notes.last().unwrap(), save);
}

#[test]
fn tumbles_and_charges() {
    let tumble = "She makes an Acrobatics roll (TN 12) and gets +1 DEF for every 4 points over the TN. \
        She moves 3’ for each +1 DEF.";
    assert_eq!(keys(tumble, ["tumble"]), json!([{ "skill": "acrobatics", "tn": 12, "per": 4, "feet": 3 }]));
    let charge =
        "He must run at least 12’ and leaps for the last 4’. It has a DR of 5. He can spend 2 of the 5 AP on running.";
    assert_eq!(keys(charge, ["charge", "dr"]), json!([{ "needs": 16, "ap": 2, "leap": 4 }, 5]));
}
