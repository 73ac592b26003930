//! Why the rules lack an entry that a file names, where a pack is the reason.

use std::collections::HashMap;

use super::{Kind, Pack, layers::Layers};
use crate::text::{Id, Node};

/// For each name that leads to no entry for such a reason, the reason.
pub(super) type Absences = HashMap<Id, String>;

/// The title and the contents of each pack that is switched off.
#[derive(Debug)]
pub(super) struct SwitchedOff(Vec<(String, Node)>);

impl SwitchedOff {
    /// One that cannot be read explains nothing.
    pub fn read(packs: &[Pack]) -> Self {
        Self(packs.iter().filter_map(|pack| Some((pack.title(), pack.tree().ok()?))).collect())
    }

    /// The title of one that has an entry with this id.
    pub fn holder_of(&self, kind: Kind, id: &Id) -> Option<&str> {
        let holds = |tree: &Node| tree.get(kind.key()).and_then(|entries| entries.get(id)?.get("name")).is_some();
        self.0.iter().find(|(_, tree)| holds(tree)).map(|(title, _)| title.as_str())
    }
}

pub(super) fn absences(kind: Kind, layers: &Layers, switched_off: &SwitchedOff) -> Absences {
    let noun = kind.noun();
    let mut absences = Absences::new();
    for (name, id) in layers.owners.names(kind) {
        if let Some(pack) = layers.remover_of(kind, id) {
            absences.insert(name.clone(), format!("the {noun} {} has been deleted, in the pack {pack}", Id::title(id)));
        }
    }
    for (pack, tree) in &switched_off.0 {
        for (id, entry) in tree.get(kind.key()).and_then(Node::table).into_iter().flatten() {
            let Some(name) = entry.get("name").and_then(Node::text) else { continue };
            let reason = format!("the {noun} {name} is in the pack {pack}, which is switched off");
            absences.extend([(id.clone(), reason.clone()), (Id::new(name), reason)]);
        }
    }
    absences
}
