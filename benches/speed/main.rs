//! The benchmarks of the engine and the command line. Each is a ratio within one run; docs/performance.md gives the method and the figures.
//!
//! `cargo bench --bench speed -- NAME...` runs those named, or all of them.

mod advice;
mod dungeon;
mod fights;
mod floor;
mod growth;
mod measure;
mod odds;
mod release;
mod tactics;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Benchmark = fn() -> Result;

const BENCHMARKS: [(&str, Benchmark); 14] = [
    ("attack", fights::attack),
    ("release", release::beside_this),
    ("threads", fights::threads),
    ("crowd", fights::crowd),
    ("dungeon", dungeon::against_the_plane),
    ("careful", tactics::careful),
    ("reach", tactics::reach),
    ("advice", advice::speed),
    ("agreement", advice::agreement),
    ("builds", advice::builds),
    ("memory", fights::memory),
    ("odds", odds::against_icepool),
    ("sheet", growth::sheet),
    ("growth", growth::tenfold),
];

fn main() -> Result {
    if std::env::var_os(measure::AS_NOVUS).is_some() {
        let (status, seconds) = measure::timed(novus::main);
        return if status == ExitCode::SUCCESS { measure::report(seconds) } else { Err("the command failed".into()) };
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = arguments.iter().map(String::as_str).filter(|it| !it.starts_with('-')).collect();
    match names[..] {
        ["job", job, size] => return job_alone(job, size.parse()?),
        // `cargo test --all-targets` runs this too, unoptimised and without the flag.
        _ if !arguments.iter().any(|it| it == "--bench") => return Ok(()),
        _ => {}
    }
    if let Some(unknown) = names.iter().find(|name| BENCHMARKS.iter().all(|(known, _)| known != *name)) {
        return Err(format!("there is no benchmark `{unknown}`, only {:?}", BENCHMARKS.map(|it| it.0)).into());
    }
    BENCHMARKS.iter().filter(|(name, _)| names.is_empty() || names.contains(name)).try_for_each(|(_, run)| run())
}

/// One job with the process to itself, for its peak memory or for a profiler.
fn job_alone(job: &str, size: usize) -> Result {
    let seconds = match job {
        "raid" => fights::raid(size)?,
        "duel" => fights::duel(size)?,
        _ => return Err(format!("there is no job `{job}`, only `raid` and `duel`").into()),
    };
    measure::report(seconds)
}
