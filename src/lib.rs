//! x
mod dice; mod magic; mod odds; mod tactics; mod simulate; pub use simulate::*; pub use odds::*; mod fight; pub use fight::{Encounter,Event}; mod character; pub use character::{Character,Sheet,Problem};
mod rules;
mod text;
pub use dice::*;
pub use rules::{Rules,Pack};
pub use text::ReadError;
#[test] fn load(){ if let Err(e)=Rules::built_in(){panic!("{e}")} }
