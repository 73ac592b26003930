//! Separate runs of dice, so that what one roller does cannot change another's luck.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::{Die, face_of};

#[derive(Debug, Clone)]
pub(crate) struct Streams {
    /// What sets each apart from the others, whatever the seed.
    offsets: Vec<u64>,
    generators: Vec<SplitMix64>,
}

fn scrambled(number: u64) -> u64 {
    SplitMix64::seed_from_u64(number).next_u64()
}

impl Streams {
    /// A stream for each key. Its faces depend only on that key and the seed.
    pub fn new(keys: impl Iterator<Item = u64>, seed: u64) -> Self {
        let offsets: Vec<u64> = keys.map(|key| scrambled(!key)).collect();
        let mut streams = Self { generators: vec![SplitMix64::seed_from_u64(0); offsets.len()], offsets };
        streams.reseed(seed);
        streams
    }

    #[inline]
    pub fn reseed(&mut self, seed: u64) {
        let start = scrambled(seed);
        for (generator, offset) in self.generators.iter_mut().zip(&self.offsets) {
            *generator = SplitMix64::seed_from_u64(start.wrapping_add(*offset));
        }
    }

    /// A place past the last stream means the last.
    #[inline]
    pub fn face(&mut self, place: usize, die: Die) -> u8 {
        let last = self.generators.len().saturating_sub(1);
        self.generators.get_mut(place.min(last)).map_or(1, |generator| face_of(generator, die.sides()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faces(streams: &mut Streams, place: usize) -> Vec<u8> {
        (0..40).map(|_| streams.face(place, Die::First)).collect()
    }

    #[test]
    fn a_stream_goes_by_its_key_and_the_seed_alone() {
        let (mut few, mut more) = (Streams::new([7].into_iter(), 1), Streams::new([3, 7].into_iter(), 1));
        let (own, neighbours) = (faces(&mut few, 0), faces(&mut more, 0));
        assert_eq!(faces(&mut more, 1), own);
        assert_ne!(neighbours, own);
        few.reseed(2);
        assert_ne!(faces(&mut few, 0), own);
    }
}
