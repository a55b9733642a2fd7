//! What a world was run under, and the check that a peer runs the same.

use serde::{Deserialize, Serialize};

use super::SaveError;
use super::error::{invalid, require};
use super::file::Body;
use crate::simulation::settings::SettingsRecord;
use crate::simulation::state::State;
use crate::{BakedDatabase, FileKind, RULES_VERSION, SubstanceId};

/// What two peers must agree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub rules_version: u32,
    pub fingerprint: u64,
}

impl Terms {
    pub fn of(database: &BakedDatabase) -> Self {
        Self { rules_version: RULES_VERSION, fingerprint: database.fingerprint() }
    }

    pub fn check(self, database: &BakedDatabase, kind: FileKind) -> Result<(), SaveError> {
        check_rules(self.rules_version, kind)?;
        if self.fingerprint != database.fingerprint() {
            return Err(SaveError::OtherDatabase {
                kind,
                theirs: self.fingerprint,
                own: database.fingerprint(),
            });
        }
        Ok(())
    }
}

pub(super) fn check_rules(version: u32, kind: FileKind) -> Result<(), SaveError> {
    if version == RULES_VERSION { Ok(()) } else { Err(SaveError::OtherRules { kind, version }) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Header {
    pub terms: Terms,
    pub tick: u64,
    pub seed: u64,
    pub settings: SettingsRecord,
}

impl Header {
    pub fn of(state: &State, database: &BakedDatabase) -> Self {
        Self { terms: Terms::of(database), tick: state.tick, seed: state.seed, settings: state.settings }
    }
}

impl BakedDatabase {
    /// Bytes that tell a peer the rules version, and this database's fingerprint and names.
    pub fn handshake(&self) -> Vec<u8> {
        let names: Vec<&str> = self.names().map(|(_, name)| name).collect();
        FileKind::Handshake.seal(&(Terms::of(self), names))
    }

    /// Checks a peer's [`handshake`](Self::handshake) before a lockstep game.
    ///
    /// Substances may have other names there, but a name that both sides have must have one ID.
    ///
    /// # Errors
    /// With the reason, if the peer would not get the same cells from the same commands.
    pub fn check_handshake(&self, bytes: &[u8]) -> Result<(), SaveError> {
        let mut body = Body::open(bytes, &[FileKind::Handshake])?;
        body.take::<Terms>()?.check(self, body.kind)?;
        let names: Vec<&str> = body.take()?;
        require(names.len() == self.id_count(), "it does not name each ID").map_err(invalid(body.kind))?;
        // Substances with equal records can swap places under one fingerprint, and stamps go by name.
        for (theirs, name) in (0..=u16::MAX).zip(names) {
            if let Some(SubstanceId(own)) = self.id(name).filter(|own| own.0 != theirs) {
                return Err(SaveError::OtherOrder { name: name.into(), theirs, own });
            }
        }
        Ok(())
    }
}
