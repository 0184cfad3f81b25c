use super::{Seat, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OfferKind {
    Draw,
    Undo,
    Rematch,
}

impl Word for OfferKind {
    const WORDS: &[(Self, &str)] = &[(Self::Draw, "draw"), (Self::Undo, "undo"), (Self::Rematch, "rematch")];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    pub kind: OfferKind,
    pub by: Seat,
}

/// The offer that stands, and all those made since the board last changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Offers {
    standing: Option<Offer>,
    made: u8,
}

impl Offer {
    fn bit(self) -> u8 {
        1 << (self.kind as usize * 2 + self.by.index())
    }
}

impl Offers {
    pub fn restore(standing: Option<Offer>, made: impl IntoIterator<Item = Offer>) -> Offers {
        Offers { standing, made: made.into_iter().chain(standing).fold(0, |bits, offer| bits | offer.bit()) }
    }

    pub fn standing(self) -> Option<Offer> {
        self.standing
    }

    pub fn made(self) -> impl Iterator<Item = Offer> {
        let every = OfferKind::WORDS.iter().flat_map(|&(kind, _)| Seat::BOTH.map(|by| Offer { kind, by }));
        every.filter(move |&offer| self.was_made(offer))
    }

    pub(super) fn was_made(self, offer: Offer) -> bool {
        self.made & offer.bit() != 0
    }

    pub(super) fn make(&mut self, offer: Offer) {
        self.standing = Some(offer);
        self.made |= offer.bit();
    }

    pub(super) fn withdraw(&mut self) -> Option<Offer> {
        self.standing.take()
    }
}
