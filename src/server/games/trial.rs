//! Trials: the games in which designers try levels. They count in no statistics, and are in no list.

use uuid::{Builder, Uuid, Version};

/// A trial's id is a UUID of version 8, where other games have version 4. So access can be decided
/// before anything is read, and no table needs a column for it.
pub(super) fn new_id() -> Uuid {
    Builder::from_custom_bytes(Uuid::new_v4().into_bytes()).into_uuid()
}

pub fn is_trial(id: Uuid) -> bool {
    id.get_version() == Some(Version::Custom)
}

/// A trial's `version_key`. No version has it, so the trial adds to no counter.
pub(super) const NO_VERSION: i64 = 0;
