//! What every command starts from: the rules, the dice, and the files that it is given.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Common, console};
use crate::{
    Character, Combatant, Dice, Encounter, Pack, Rules, Sheet,
    app::{
        Error, Result,
        files::{self, MB},
        maps::{LARGEST_MAP, MapFile},
        packs::{LARGEST_PACK, Shelf},
    },
    field::Layout,
    fight::Use,
    text::list,
};

pub(super) struct Context {
    pub rules: Rules,
    pub dice: Dice,
    pub seed: Option<u64>,
    pub json: bool,
    pub data: Option<PathBuf>,
    /// Those named on the command line.
    pub packs: Vec<Pack>,
}

impl Context {
    pub fn new(Common { json, dice, seed, pack, data }: Common) -> Result<Self> {
        let data = data.or_else(|| Some(directories::ProjectDirs::from("", "", "novus")?.data_dir().to_owned()));
        let mut shelf = data.as_deref().map_or(Ok(Shelf::default()), Shelf::read)?;
        let read = |path: &PathBuf| Ok(Pack::new(path.display().to_string(), files::read(path, LARGEST_PACK)?));
        let packs: Vec<Pack> = pack.iter().map(read).collect::<Result<_>>()?;
        let rules = shelf.rules(&packs)?;
        shelf.faults().for_each(console::warn);
        rules.warnings().into_iter().for_each(console::warn);
        let face = |typed: &str| {
            typed.parse::<u8>().map_err(|_| Error::Unreadable(format!("--dice: `{typed}` is not a face of a die")))
        };
        let dice = match (dice, seed) {
            (Some(faces), _) => {
                Dice::typed(faces.split([',', ' ']).filter(|it| !it.is_empty()).map(face).collect::<Result<Vec<_>>>()?)
            }
            (_, Some(seed)) => Dice::seeded(seed),
            _ => Dice::random(),
        };
        Ok(Self { rules, dice, seed, json, data, packs })
    }

    /// Prints the JSON if that was asked for, and otherwise leaves it to `for_people`.
    pub fn show(&self, value: &impl Serialize, for_people: impl FnOnce() -> Result) -> Result {
        if self.json { console::json(value) } else { for_people() }
    }

    pub fn warn_of_spare_dice(&self) {
        if let spare @ [_, ..] = &self.dice.left_over()[..] {
            console::warn(format!("dice left over, and not used: {}", list(spare, "and")));
        }
    }

    pub fn character(path: &Path) -> Result<Character> {
        Ok(files::read(path, MB)?.parse::<Character>().map_err(|error| error.in_file(&path.display().to_string()))?)
    }

    /// A character that breaks rules can still be used, with a warning for each.
    pub fn warn_of_problems(path: &Path, sheet: &Sheet) {
        sheet.problems().iter().for_each(|it| {
            console::warn(format!("{}:{}: {} [{}]", path.display(), it.line(), it.message(), it.rule()))
        });
    }

    pub fn sheet(&self, path: &Path) -> Result<Sheet> {
        let sheet = Self::character(path)?.sheet(&self.rules);
        Self::warn_of_problems(path, &sheet);
        Ok(sheet)
    }

    /// A character's file, or a creature.
    pub fn combatant(&self, who: &str) -> Result<Combatant> {
        match Combatant::creature(&self.rules, who) {
            creature if !Encounter::names_file(who) && (creature.is_ok() || !Path::new(who).is_file()) => Ok(creature?),
            _ => Ok(Combatant::from(&self.sheet(Path::new(who))?)),
        }
    }

    pub fn encounter(&self, path: &Path) -> Result<Encounter> {
        self.read_encounter(path, &files::read(path, MB)?)
    }

    pub fn read_encounter(&self, path: &Path, text: &str) -> Result<Encounter> {
        self.read_for(Use::Fight, path, text)
    }

    /// An encounter in which there need be nobody to fight.
    pub fn scene(&self, path: &Path) -> Result<Encounter> {
        self.read_for(Use::Scene, path, &files::read(path, MB)?)
    }

    /// The file that another names. One that was written on Windows may name it with backslashes.
    pub fn beside(path: &Path, name: &str) -> PathBuf {
        path.with_file_name(name.replace('\\', "/"))
    }

    fn read_for(&self, purpose: Use, path: &Path, text: &str) -> Result<Encounter> {
        let beside = |name: &str| Self::beside(path, name);
        let member = |name: &str| {
            let character = Self::character(&beside(name))?;
            Self::warn_of_problems(&beside(name), &character.sheet(&self.rules));
            Ok(character)
        };
        let map = |name: &str| self.layout(&beside(name)).map_err(|error| error.to_string());
        let encounter = Encounter::read(text, &self.rules, purpose, member, map);
        Ok(encounter.map_err(|error| error.in_file(&path.display().to_string()))?)
    }

    /// Of a Universal VTT file, or of a picture.
    pub fn layout(&self, path: &Path) -> Result<Layout> {
        let bytes = files::read_bytes(path, LARGEST_MAP)?;
        let layout = MapFile::read(&bytes).and_then(|file| file.layout(self.rules.book().map.square));
        layout.map_err(|error| files::fault(path, error))
    }
}
