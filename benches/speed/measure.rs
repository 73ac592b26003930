//! Clocks, medians and peak memory.

use std::{hint::black_box, path::Path, process::Command, time::Instant};

use crate::Result;

/// The variable that makes this program run as the command line.
pub const AS_NOVUS: &str = "BENCH_AS_NOVUS";

/// What `work` gives, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The medians of two measurements and of their ratio. They are taken in turn, so that drift falls on both alike.
pub fn pairs(mut one: impl FnMut() -> f64, mut other: impl FnMut() -> f64) -> [f64; 3] {
    let pairs: Vec<_> = (0..11).map(|_| (one(), other())).map(|(one, other)| [one, other, one / other]).collect();
    [0, 1, 2].map(|column| median(pairs.iter().map(|pair| pair[column])))
}

pub fn verdict(holds: bool) -> &'static str {
    if holds { "met" } else { "MISSED" }
}

/// The seconds and the peak megabytes of a job, run in a process of its own.
pub fn alone(job: &str, size: usize) -> Result<(f64, f64)> {
    figures_of(Command::new(std::env::current_exe()?).args(["job", job, &size.to_string()]))
}

/// The same for a command of `novus`. This program plays the part, so that it can read its own peak memory.
pub fn command_alone(folder: &Path, line: &str) -> Result<(f64, f64)> {
    let mut command = Command::new(std::env::current_exe()?);
    figures_of(command.args(line.split(' ')).current_dir(folder).env(AS_NOVUS, "1").env("NOVUS_DATA", "data"))
}

fn figures_of(command: &mut Command) -> Result<(f64, f64)> {
    let output = command.output()?;
    let text = String::from_utf8(output.stdout)?;
    let figures = text.lines().last().filter(|_| output.status.success()).and_then(|line| line.split_once(' '));
    let (seconds, megabytes) = figures.ok_or_else(|| String::from_utf8_lossy(&output.stderr))?;
    Ok((seconds.parse()?, megabytes.parse()?))
}

/// The other end of [`alone`].
pub fn report(seconds: f64) -> Result {
    let status = std::fs::read_to_string("/proc/self/status").map_err(|_| "peak memory is measured only on Linux")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no peak memory is reported")?;
    println!("{seconds} {}", peak.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0);
    Ok(())
}
