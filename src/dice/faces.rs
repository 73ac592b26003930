//! The dice of a roll, each with the part that it played.

use super::{Die, Roll};

/// How a die counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Counted {
    Plainly,
    /// It is one of the 1 and the 10 that make a Nova.
    Nova,
    /// It is a 10, and the next die of its chain is added.
    Explodes,
    /// It is a 1, and the next die of its chain is taken off.
    Implodes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Face {
    pub sides: u8,
    pub shows: u8,
    pub is_taken_off: bool,
    pub counted: Counted,
}

/// The dice in the order that they are read: each is followed by those of its chain.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Faces {
    pub dice: Vec<Face>,
    /// With the bonus. None while the roll is unfinished.
    pub total: Option<i32>,
}

impl Face {
    pub fn plain(sides: u8, shows: u8) -> Self {
        Self { sides, shows, is_taken_off: false, counted: Counted::Plainly }
    }
}

impl Faces {
    /// Those of a 2d10 roll, as far as it has got. They are played through the roll itself, which has the rule.
    pub fn of_2d10(faces: &[u8], total: Option<i32>) -> Self {
        let mut chains: [Vec<Face>; 2] = Default::default();
        let mut left = faces.iter();
        let roll = Roll::from_faces(|die| {
            let is_first = matches!(die, Die::First | Die::FirstExploding | Die::FirstImploding);
            let is_taken_off = matches!(die, Die::FirstImploding | Die::SecondImploding);
            let chain = &mut chains[usize::from(!is_first)];
            if let Some(before) = chain.last_mut() {
                before.counted = if is_taken_off { Counted::Implodes } else { Counted::Explodes };
            }
            let &shows = left.next().ok_or(())?;
            chain.push(Face { is_taken_off, ..Face::plain(die.sides(), shows) });
            Ok::<_, ()>(shows)
        });
        let mut dice = chains.concat();
        if roll.is_ok_and(Roll::is_nova) {
            dice.iter_mut().for_each(|face| face.counted = Counted::Nova);
        }
        Self { dice, total }
    }

    pub fn has(&self, counted: Counted) -> bool {
        self.dice.iter().any(|face| face.counted == counted)
    }
}

#[cfg(test)]
mod tests {
    use super::{Counted::*, *};

    fn read(faces: &[u8]) -> Vec<(i32, Counted)> {
        let signed = |face: &Face| if face.is_taken_off { -i32::from(face.shows) } else { face.shows.into() };
        Faces::of_2d10(faces, None).dice.iter().map(|face| (signed(face), face.counted)).collect()
    }

    #[test]
    fn each_die_is_followed_by_its_chain() {
        assert_eq!(read(&[7, 4]), [(7, Plainly), (4, Plainly)]);
        assert_eq!(read(&[10, 4, 10, 3]), [(10, Explodes), (10, Explodes), (3, Plainly), (4, Plainly)]);
        assert_eq!(read(&[6, 1, 5]), [(6, Plainly), (1, Implodes), (-5, Plainly)]);
        assert_eq!(read(&[1, 10]), [(1, Nova), (10, Nova)]);
        assert_eq!(read(&[10, 4]), [(10, Explodes), (4, Plainly)], "the next die has yet to be rolled");
    }
}
