//! What a game is made with besides its document, which a replica on schema 2 would refuse if it held more. This
//! reader ignores a field that it does not know.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::values::Checked;
use crate::game::{Game, Metadata, Opening, Parts, Slot, Strength};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredAdditions<'a> {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    metadata: Cow<'a, BTreeMap<String, String>>,
    /// Its cells' numbers, and whether it is being played for the second time.
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<(Vec<u16>, bool)>,
    /// The round, and each seat's place among the entrants.
    #[serde(skip_serializing_if = "Option::is_none")]
    slot: Option<(u16, [u16; 2])>,
    /// The computer's, where the document has only the nearest word.
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
}

/// `None` if there are none.
pub fn encode(game: &Game) -> Option<String> {
    let number = |&cell| game.position().rules().index(cell) as u16 + 1;
    let additions = StoredAdditions {
        metadata: Cow::Borrowed(game.metadata().entries()),
        opening: game.opening().map(|opening| (opening.cells.iter().map(number).collect(), opening.is_return)),
        slot: game.extras().slot.map(|slot| (slot.round, slot.places)),
        strength: game.players().find_map(|(_, player)| player.computer?.between_words()),
    };
    (additions != StoredAdditions::default()).then(|| serde_json::to_string(&additions).expect("they are plain data"))
}

impl StoredAdditions<'_> {
    pub fn add_to(self, parts: &mut Parts) -> Checked<()> {
        let opening = |(numbers, is_return): (Vec<u16>, bool)| -> Checked<Opening> {
            let cells = numbers.into_iter().map(|number| parts.position.rules().numbered_cell(number.into()));
            Ok(Opening { cells: cells.collect::<Option<_>>().ok_or("its opening is off the board")?, is_return })
        };
        // A replica on schema 2 lets a second player join without placing it.
        let is_kept = |opening: &Opening| parts.guest.is_none() || parts.position.moves().starts_with(&opening.cells);
        let opening = self.opening.map(opening).transpose()?.filter(is_kept);
        if let Some(number) = self.strength {
            let strength = Strength::new(number.into()).ok_or("its computer's strength is out of range")?;
            for player in [&mut parts.host].into_iter().chain(&mut parts.guest) {
                player.computer = player.computer.and(Some(strength));
            }
        }
        parts.add(
            Metadata::new(self.metadata.into_owned()),
            opening,
            self.slot.map(|(round, places)| Slot { round, places }),
        );
        Ok(())
    }
}
