use std::{collections::VecDeque, fmt};

use rand::{Rng, SeedableRng, rngs::StdRng};

use super::{Die, Roll, Streams};

/// The generator of seeded runs: fast, and the same on every platform.
pub(crate) type Seeded = rand_xoshiro::Xoshiro256PlusPlus;

/// One face of a die. Scaling 64 random bits is uneven by less than one part in 10^17.
#[inline]
pub(crate) fn face_of(rng: &mut impl Rng, sides: u8) -> u8 {
    ((u128::from(rng.next_u64()) * u128::from(sides)) >> 64) as u8 + 1
}

/// A supply of die faces: random, seeded, or typed in from real dice.
///
/// ```
/// let mut dice = novus::Dice::typed([10, 4, 10, 3]);
/// assert_eq!(dice.roll()?.roll().total(), 27);
/// # Ok::<(), novus::DiceError>(())
/// ```
#[derive(Debug)]
pub struct Dice(Source);

#[derive(Debug)]
enum Source {
    Random(Box<StdRng>),
    Seeded(Seeded),
    Streams(Streams),
    Typed(VecDeque<u8>),
}

/// Typed dice that do not fit the roll.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DiceError(String);

impl DiceError {
    pub(crate) fn no_such_face(face: impl fmt::Display, die: Die) -> Self {
        let advice =
            if face.to_string() == "0" && die.sides() == 10 { " (type 10 for a die that shows 0)" } else { "" };
        Self(format!("{face} is not a face of a d{}{advice}; wanted {die}", die.sides()))
    }

    pub(crate) fn during(self, purpose: &str) -> Self {
        Self(format!("{} of {purpose}", self.0))
    }
}

impl Dice {
    /// Dice that nobody can predict.
    pub fn random() -> Self {
        Self(Source::Random(Box::new(rand::make_rng())))
    }

    /// Dice that repeat exactly for the same seed, within one version of novus.
    pub fn seeded(seed: u64) -> Self {
        Self(Source::Seeded(Seeded::seed_from_u64(seed)))
    }

    /// Real dice, in the order rolled: the two dice, the first die's chain, the second die's chain, the next roll.
    pub fn typed(faces: impl IntoIterator<Item = u8>) -> Self {
        Self(Source::Typed(faces.into_iter().collect()))
    }

    /// The typed faces that no roll has used.
    pub fn left_over(&self) -> Vec<u8> {
        match &self.0 {
            Source::Typed(faces) => faces.iter().copied().collect(),
            _ => Vec::new(),
        }
    }

    /// Makes one 2d10 roll.
    ///
    /// # Errors
    /// Typed dice ran out, or held a number that is not on the die.
    pub fn roll(&mut self) -> Result<Throw, DiceError> {
        let mut faces = Vec::new();
        let roll = Roll::from_faces(|die| self.face(die).inspect(|&face| faces.push(face)))?;
        Ok(Throw { roll, faces, typed: self.is_typed() })
    }

    pub(crate) fn is_typed(&self) -> bool {
        matches!(self.0, Source::Typed(_))
    }

    pub(crate) fn of_streams(streams: Streams) -> Self {
        Self(Source::Streams(streams))
    }

    pub(crate) fn face(&mut self, die: Die) -> Result<u8, DiceError> {
        self.face_from(0, die)
    }

    /// Most dice have only one stream, and pay no heed to which is asked for.
    pub(crate) fn face_from(&mut self, stream: usize, die: Die) -> Result<u8, DiceError> {
        match &mut self.0 {
            Source::Streams(streams) => Ok(streams.face(stream, die)),
            Source::Random(rng) => Ok(face_of(rng, die.sides())),
            Source::Seeded(rng) => Ok(face_of(rng, die.sides())),
            Source::Typed(faces) => match faces.pop_front() {
                Some(face) if (1..=die.sides()).contains(&face) => Ok(face),
                Some(face) => Err(DiceError::no_such_face(face, die)),
                None => Err(DiceError(format!("too few dice: wanted {die}"))),
            },
        }
    }
}

/// A roll with the faces that made it. It displays as its arithmetic: `10+4+10+3`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Throw {
    pub(crate) roll: Roll,
    pub(crate) faces: Vec<u8>,
    pub(crate) typed: bool,
}

impl Throw {
    /// The throw that these faces made; none if they are too few for one.
    pub(crate) fn replay(faces: &[u8], typed: bool) -> Option<Self> {
        let mut left = faces.iter().copied();
        let roll = Roll::from_faces(|_| left.next().ok_or(())).ok()?;
        Some(Self { roll, faces: faces.to_vec(), typed })
    }

    /// What the faces come to.
    pub fn roll(&self) -> Roll {
        self.roll
    }

    /// Every face, in the order rolled.
    pub fn faces(&self) -> &[u8] {
        &self.faces
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut faces = self.faces.iter();
        // Replaying the roll tells which faces were taken off.
        Roll::from_faces(|die| {
            let face = *faces.next().ok_or(fmt::Error)?;
            let sign = match die {
                Die::First => "",
                Die::FirstImploding | Die::SecondImploding => "-",
                _ => "+",
            };
            write!(f, "{sign}{face}").map(|()| face)
        })?;
        f.write_str(if self.typed { ", typed" } else { "" })
    }
}
