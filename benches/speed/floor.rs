//! The floor for the simulator: roll Novus 2d10 and subtract damage.

use std::{hint::black_box, time::Instant};

struct Xoshiro([u64; 4]);

impl Xoshiro {
    fn d10(&mut self) -> i32 {
        let s = &mut self.0;
        let (out, t) = (s[0].wrapping_add(s[3]).rotate_left(23).wrapping_add(s[0]), s[1] << 17);
        s[2] ^= s[0];
        s[3] ^= s[1];
        s[1] ^= s[2];
        s[0] ^= s[3];
        s[2] ^= t;
        s[3] = s[3].rotate_left(45);
        ((u128::from(out) * 10) >> 64) as i32 + 1
    }

    fn chain(&mut self, face: i32) -> i32 {
        let sign = match face {
            10 => 1,
            1 => -1,
            _ => return face,
        };
        let mut total = face;
        loop {
            let next = self.d10();
            total += sign * next;
            if next != face {
                return total;
            }
        }
    }
}

pub fn seconds_per_attack() -> f64 {
    const ATTACKS: u32 = 20_000_000;
    let mut dice = Xoshiro(black_box([0x9e37_79b9_7f4a_7c15, 7, 0xbf58_476d_1ce4_e5b9, 11]));
    let (mut hits, start) = (0_i64, Instant::now());
    for _ in 0..ATTACKS {
        let (a, b) = (dice.d10(), dice.d10());
        let roll = if a.min(b) == 1 && a.max(b) == 10 { 11 } else { dice.chain(a) + dice.chain(b) };
        let margin = roll + 16 - 23;
        hits -= i64::from(if margin >= 0 { (margin + 2).max(0) } else { 0 });
    }
    black_box(hits);
    start.elapsed().as_secs_f64() / f64::from(ATTACKS)
}
