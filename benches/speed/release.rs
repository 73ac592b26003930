//! The simulator beside that of an earlier release, whose binary is named in `NOVUS_RELEASE`.

use std::{path::Path, process::Command};

use novus::{Rules, Simulation};

use crate::{
    Result,
    fights::{encounter, sample},
    measure::{pairs, timed},
};

/// So many that starting a process is a small part of the time.
const FIGHTS: u64 = 100_000;

/// The seconds that it takes for each attack roll, and for each fight.
fn of_release(binary: &Path) -> Result<[f64; 2]> {
    let mut command = Command::new(binary);
    command.args(["simulate", "orc-raid.toml", "--threads", "1", "--json", "-n", &FIGHTS.to_string()]);
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples"));
    let (output, seconds) = timed(|| command.output());
    let report: serde_json::Value = serde_json::from_slice(&output?.stdout)?;
    Ok([seconds / report["attacks"].as_f64().ok_or("the release gave no report")?, seconds / FIGHTS as f64])
}

pub fn beside_this() -> Result {
    let Some(binary) = std::env::var_os("NOVUS_RELEASE") else {
        println!("release: set NOVUS_RELEASE to the path of an earlier release's binary");
        return Ok(());
    };
    let binary = std::fs::canonicalize(binary)?;
    let raid = encounter(&sample("orc-raid.toml")?, &Rules::built_in()?)?;
    let own = || {
        let (report, seconds) = timed(|| Simulation::new(FIGHTS).run(&raid));
        [seconds / report.attacks() as f64, seconds / FIGHTS as f64]
    };
    for (place, unit) in ["an attack roll", "a fight"].into_iter().enumerate() {
        let [own, theirs, ratio] = pairs(|| own()[place], || of_release(&binary).map_or(f64::NAN, |it| it[place]));
        println!("release: {:.0} ns {unit}, and {:.0} in the release: {ratio:.2} times", own * 1e9, theirs * 1e9);
    }
    Ok(())
}
