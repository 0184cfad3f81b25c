//! What only some games have. It is boxed apart, so that a plain game does not pay for it.

use uuid::Uuid;

use super::{Bank, Chat, Game, Member, RematchOffers, Seat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Extras {
    pub start_seconds: Option<u32>,
    pub bank: Option<Bank>,
    pub terms: Terms,
    /// By seat.
    pub members: [Member; 2],
    pub chat: Chat,
    pub rematch_offers: RematchOffers,
}

/// What a game is played for, and by whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub rated: bool,
    /// Whether it may be analysed before its end.
    pub hints: bool,
    /// The account for which the open seat is kept, while it is.
    pub opponent: Option<Uuid>,
    pub tournament: Option<Uuid>,
}

impl Terms {
    pub const CASUAL: Terms = Terms { rated: false, hints: true, opponent: None, tournament: None };
}

impl Extras {
    pub const NONE: Extras = Extras {
        start_seconds: None,
        bank: None,
        terms: Terms::CASUAL,
        members: [Member::NONE; 2],
        chat: Chat::EMPTY,
        rematch_offers: RematchOffers::NONE,
    };
}

impl Game {
    pub fn extras(&self) -> &Extras {
        static NONE: Extras = Extras::NONE;
        self.0.extras.as_deref().unwrap_or(&NONE)
    }

    pub(super) fn extras_mut(&mut self) -> &mut Extras {
        self.0.extras.get_or_insert_with(|| Box::new(Extras::NONE))
    }

    pub fn terms(&self) -> Terms {
        self.extras().terms
    }

    pub fn member(&self, seat: Seat) -> Member {
        self.extras().members[seat.index()]
    }
}
