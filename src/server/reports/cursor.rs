//! Places in a list, as text that a client keeps and does not read.

use crate::server::store::Time;
use crate::wire::Error;

#[derive(Clone, Copy)]
pub struct ListPosition {
    pub position: i64,
    /// In the feed, when the game there ended, which tells it from a game of another database.
    /// In a search, when the game there was created.
    pub time: Option<Time>,
}

impl ListPosition {
    pub fn at(position: i64) -> Self {
        Self { position, time: None }
    }
}

#[derive(Clone, Copy)]
pub enum Cursor {
    /// In the feed of ended games, oldest first.
    Feed,
    /// In a list of games, newest first.
    Games,
    /// In an export, oldest first.
    Export,
}

impl Cursor {
    /// The prefix keeps one list's cursor from being taken for a place in another.
    fn prefix_and_start(self) -> (char, i64) {
        match self {
            Self::Feed => ('r', 0),
            Self::Games => ('g', i64::MAX),
            Self::Export => ('x', 0),
        }
    }

    pub fn write(self, ListPosition { position, time }: ListPosition) -> String {
        let time = time.map(|time| format!("{:x}", time.0.max(0))).unwrap_or_default();
        format!("{}{position:016x}{time}", self.prefix_and_start().0)
    }

    /// No cursor, or an empty one, is the start.
    pub fn read(self, text: Option<&str>) -> Result<ListPosition, Error> {
        let (prefix, start) = self.prefix_and_start();
        let Some(text) = text.filter(|text| !text.is_empty()) else {
            return Ok(ListPosition::at(start));
        };
        let number = |digits| i64::from_str_radix(digits, 16).ok();
        let place = |(position, time)| {
            Some(ListPosition { position: number(position)?, time: number(time).map(Time) })
        };
        text.strip_prefix(prefix)
            .and_then(|digits| digits.split_at_checked(16))
            .and_then(place)
            .filter(|&place| place.position >= 0 && self.write(place) == text)
            .ok_or_else(|| {
                Error::request(
                    "cursor",
                    "is not a next_cursor of this list; leave it out to start at the beginning",
                )
            })
    }
}
