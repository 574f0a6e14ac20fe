//! How far an upgrade, and the work in the background, have come.

use std::sync::atomic::Ordering::Relaxed;

use super::value::{Row, unreadable};
use super::{GameKey, Store, StoreError};
use crate::engine::named;

named! {
    pub enum Watermark {
        Unlisted = "unlisted",
        Packed = "packed",
    }
}

#[derive(Clone, Copy)]
pub struct Watermarks {
    /// Nodes of format 1 may be running. They keep no listing, and would take a packed game for damaged.
    pub upgrading: bool,
    /// Games up to this key may have no listing, or a stale one.
    pub unlisted: GameKey,
    /// The feed has been packed up to this position.
    pub packed: i64,
}

impl Store {
    pub async fn watermarks(&self) -> Result<Watermarks, StoreError> {
        let sql = "SELECT upgrading.value, unlisted.value, packed.value FROM marks upgrading, marks unlisted, marks packed
            WHERE upgrading.name = 'upgrading' AND unlisted.name = 'unlisted' AND packed.name = 'packed'";
        let read = |row: &mut Row| {
            Ok(Watermarks {
                upgrading: row.take::<i64>()? != 0,
                unlisted: row.take()?,
                packed: row.take()?,
            })
        };
        let marks = self.one(sql, Vec::new(), read).await?.ok_or_else(unreadable)?;
        self.upgrading.store(marks.upgrading, Relaxed);
        Ok(marks)
    }

    /// As of the latest [`Self::marks`].
    pub fn is_upgrading(&self) -> bool {
        self.upgrading.load(Relaxed)
    }
}
