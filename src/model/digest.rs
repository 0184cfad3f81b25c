use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use sha2::{Digest as _, Sha256};
use subtle::ConstantTimeEq;
use uuid::Uuid;

pub type TokenHash = Digest<32>;
pub type KeyHash = Digest<16>;

/// The first `N` bytes of a SHA-256 hash. Compared in constant time, and written in hexadecimal.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Digest<const N: usize>(pub [u8; N]);

impl<const N: usize> Digest<N> {
    /// Each part goes in after its length, so no two lists hash alike. Stored hashes depend on this layout.
    pub fn of(parts: &[&[u8]]) -> Self {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update((part.len() as u32).to_be_bytes());
            hasher.update(part);
        }
        let hash = hasher.finalize();
        Digest(std::array::from_fn(|index| hash[index]))
    }

    /// Its first 128 bits, for where an id is wanted.
    pub fn as_id(self) -> Uuid {
        Uuid::from_bytes(std::array::from_fn(|index| self.0[index]))
    }
}

impl<const N: usize> PartialEq for Digest<N> {
    fn eq(&self, other: &Self) -> bool {
        const { assert!(N.is_multiple_of(16)) };
        let pairs = self.0.as_chunks().0.iter().zip(other.0.as_chunks().0);
        pairs
            .fold(0, |all, (&ours, &theirs)| all | u128::from_ne_bytes(ours) ^ u128::from_ne_bytes(theirs))
            .ct_eq(&0)
            .into()
    }
}

impl<const N: usize> Serialize for Digest<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut digits = [0; 64];
        hex::encode_to_slice(self.0, &mut digits[..N * 2]).map_err(ser::Error::custom)?;
        serializer.serialize_str(str::from_utf8(&digits[..N * 2]).map_err(ser::Error::custom)?)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Digest<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut bytes = [0; N];
        hex::decode_to_slice(<&str>::deserialize(deserializer)?, &mut bytes).map_err(de::Error::custom)?;
        Ok(Digest(bytes))
    }
}
