use rand::{RngExt, SeedableRng};

use super::*;
use crate::dice::Seeded;

const SPLINTERS: [&str; 41] = [
    "\n",
    "\n\n",
    " ",
    ":",
    ";",
    "(",
    ")",
    "|",
    "+",
    "-",
    ".",
    "*",
    "0",
    "10000",
    "99999999999",
    "é",
    "İ",
    "美",
    "²",
    "\u{1b}[2J",
    "\"\"\"",
    "\\",
    "\nAB:",
    "\nEffects:",
    "\nLvl:",
    "\nCombat Move Cost\n",
    "\nCasting Options\n",
    "\nCost Mj",
    "\nRemoved\n",
    "\nFeint\n",
    "\nOrc\n",
    "\nKobold\n",
    "\nBlessing\n",
    "\nWither\n",
    "\nSanju\n",
    ") AB:",
    "\u{c}",
    "\u{ad}\n",
    "\t",
    "\nThief\n",
    "\nLong Bow ",
];

fn mangle(text: &str, rng: &mut Seeded) -> String {
    let mut pieces: Vec<&str> = text.split_inclusive([' ', '\n', '(', ':']).collect();
    for _ in 0..rng.random_range(1..30) {
        let (at, other) = (rng.random_range(0..pieces.len()), rng.random_range(0..pieces.len()));
        let splinter = SPLINTERS[rng.random_range(0..SPLINTERS.len())];
        match rng.random_range(0..5) {
            0 => pieces[at] = "",
            1 => pieces[at] = splinter,
            2 => pieces.insert(at, splinter),
            3 => pieces.swap(at, other),
            _ => drop(pieces.splice(at..at, pieces[other..pieces.len().min(other + 12)].to_vec())),
        }
    }
    pieces.concat()
}

/// `NOVUS_FUZZ=20000` makes a long run of it.
#[test]
fn whatever_is_read_from_a_mangled_paste_loads() {
    let cases = std::env::var("NOVUS_FUZZ").map_or(40, |cases| cases.parse().unwrap());
    let (rules, text) = (built_in(), [&everything(), PEOPLE, TABLES].join("\n"));
    let renamed = text
        .replace("Ember Dart", "Elemental Bolt")
        .replace("Dry Boots", "Dark Omen")
        .replace("Bog Lurker", "Ancient Dragon");
    let pack = read(&text).onto(None).unwrap();
    let with_pack = load(&pack);
    for seed in 0..cases {
        let paste = mangle(if seed % 3 == 0 { &renamed } else { &text }, &mut Seeded::seed_from_u64(seed));
        let (rules, pack) = if seed % 2 == 0 { (&rules, None) } else { (&with_pack, Some(pack.as_str())) };
        let import = Import::read(&paste, rules, None).unwrap();
        import.onto(pack).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{paste}"));
    }
}
