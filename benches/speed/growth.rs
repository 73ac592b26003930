//! The command line as a whole process: a veteran's sheet, and each kind of input at ten times the size.

use std::{
    fs,
    process::{Command, Stdio},
};

use crate::{
    Result,
    fights::sample,
    measure::{command_alone, median, pairs, timed, verdict},
};

/// A sample mage who has spent every later level's CP on ranks.
fn veteran(levels: usize) -> Result<String> {
    let level = "\n[[level]]\nranks = { \"spellcasting:wizardry\" = 1, magecraft = 1, perception = 1, riding = 1 }\n";
    Ok(sample("classic-mage-5.toml")? + &level.repeat(levels - 5))
}

fn pack(creatures: usize) -> Result<String> {
    let creature = |nth| {
        format!(
            "[creatures.beast-{nth}]\nname = 'Beast {nth}'\nlevel = 2\nhits = 30\ndef = 17\nar = 2\nmovement = 10\n\
             stats = {{ chr = 9, con = 9, dex = 9, int = 9, spd = 9, str = 9, will = 9, wis = 9 }}\n\
             attacks.bite = {{ name = 'Bite', ab = 6, damage = 5 }}\n"
        )
    };
    Ok(format!("format = 1\nname = 'Beasts'\n{}", String::from_iter((0..creatures).map(creature))))
}

fn paste(moves: usize) -> Result<String> {
    let entry = |nth: usize| {
        let name = String::from_iter(nth.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')));
        format!("Rap{name} (3)\nAB: +1 DEF: -1 AP: 3\nEffects: This attack has a DR of 3. It startles the foe.\n")
    };
    Ok((0..moves).map(entry).collect())
}

fn script(steps: usize) -> Result<String> {
    Ok(format!("hits all 10000\ngo\n{}", "auto\n".repeat(steps)))
}

pub fn sheet() -> Result {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("veteran.toml"), veteran(20)?)?;
    let run = |arguments: &[&str]| {
        let mut novus = Command::new(env!("CARGO_BIN_EXE_novus"));
        novus.args(arguments).current_dir(&folder).env("NOVUS_DATA", "data").stdout(Stdio::null());
        let (status, seconds) = timed(|| novus.status());
        if status.is_ok_and(|it| it.success()) { seconds * 1e3 } else { f64::NAN }
    };
    let [own, floor, ratio] = pairs(|| run(&["sheet", "veteran.toml"]), || run(&["--version"]));
    let verdict = verdict(own <= 30.0);
    println!("sheet: {own:.1} ms at level 20, `--version` {floor:.1} ms: {ratio:.1} times (at most 30 ms: {verdict})");
    Ok(())
}

pub fn tenfold() -> Result {
    type Make = fn(usize) -> Result<String>;
    const INPUTS: [(&str, usize, Make, &str); 4] = [
        ("levels of a character", 10, veteran, "sheet input"),
        ("creatures in a pack", 1_000, pack, "rules orc --pack input"),
        ("Moves in a paste", 400, paste, "import input --out pack.toml"),
        ("commands in a script", 300, script, "play ambush.toml --script input --seed 1 --save fight.json"),
    ];
    for (name, usual, make, command) in INPUTS {
        let measure = |size: usize| -> Result<(f64, f64)> {
            let run = |_| {
                let folder = tempfile::tempdir()?;
                fs::write(folder.path().join("input"), make(size)?)?;
                command_alone(folder.path(), "samples .")?;
                command_alone(folder.path(), command)
            };
            let runs = (0..5).map(run).collect::<Result<Vec<_>>>()?;
            Ok((median(runs.iter().map(|it| it.0)), median(runs.iter().map(|it| it.1))))
        };
        let (small, large) = (measure(usual)?, measure(usual * 10)?);
        let (time, memory) = (large.0 / small.0, large.1 / small.1);
        println!(
            "growth: {} {name} take {:.0} ms and {:.0} MB: {time:.1} and {memory:.1} times {usual} (at most 12: {})",
            usual * 10,
            large.0 * 1e3,
            large.1,
            verdict(time.max(memory) <= 12.0)
        );
    }
    Ok(())
}
