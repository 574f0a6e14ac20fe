//! What a handle holds. It knows its own kind, so one function frees them all, and a mix-up is an error.

use std::ffi::c_char;

use match3::{Level, Snapshot, View};

use crate::failure::Failure;
use crate::json::write;
use crate::saved_game::SavedGame;

/// A level, a game, a snapshot, a text or an error.
pub struct Match3Handle(pub(crate) Object);

impl Match3Handle {
    pub(crate) fn text(&self) -> Option<&Text> {
        match &self.0 {
            Object::Text(text) => Some(text),
            _ => self.error().map(|error| &error.json),
        }
    }

    pub(crate) fn error(&self) -> Option<&ErrorTexts> {
        match &self.0 {
            Object::Error(error) => Some(error),
            _ => None,
        }
    }
}

pub enum Object {
    Level(Level),
    Game(Box<SavedGame>),
    Snapshot(Box<Snapshot>),
    Text(Text),
    Error(Box<ErrorTexts>),
}

impl Object {
    pub fn level(&self) -> Result<&Level, Failure> {
        match self {
            Self::Level(level) => Ok(level),
            other => Err(other.instead_of("level", "a level")),
        }
    }

    pub fn game(&self) -> Result<&SavedGame, Failure> {
        match self {
            Self::Game(game) => Ok(game),
            other => Err(other.instead_of("game", "a game")),
        }
    }

    pub fn game_mut(&mut self) -> Result<&mut SavedGame, Failure> {
        match self {
            Self::Game(game) => Ok(game),
            other => Err(other.instead_of("game", "a game")),
        }
    }

    pub fn view(&self) -> Result<View<'_>, Failure> {
        match self {
            Self::Game(game) => Ok(game.view()),
            Self::Snapshot(snapshot) => Ok(snapshot.view()),
            other => Err(other.instead_of("position", "a game or a snapshot")),
        }
    }

    /// An error is passed on, so that a caller may check only the last of a chain of calls.
    fn instead_of(&self, argument: &str, wanted: &str) -> Failure {
        let kind = match self {
            Self::Level(_) => "level",
            Self::Game(_) => "game",
            Self::Snapshot(_) => "snapshot",
            Self::Text(_) => "text",
            Self::Error(error) => return error.failure.clone(),
        };
        Failure::invalid(argument, &format!("must be {wanted}, but this handle is a {kind}"))
    }
}

impl From<SavedGame> for Object {
    fn from(game: SavedGame) -> Self {
        Self::Game(Box::new(game))
    }
}

impl From<String> for Object {
    fn from(text: String) -> Self {
        Self::Text(Text::new(text))
    }
}

impl From<Failure> for Object {
    fn from(failure: Failure) -> Self {
        // An error may quote its input, where a zero byte would cut the string short.
        let plain = |text: &str| Text::new(text.replace('\0', "\u{FFFD}"));
        Self::Error(Box::new(ErrorTexts {
            json: Text::new(write(&*failure)),
            code: plain(&failure.code),
            detail: plain(&failure.detail),
            field: failure.field.as_deref().map(plain),
            failure,
        }))
    }
}

pub struct ErrorTexts {
    pub failure: Failure,
    pub json: Text,
    pub code: Text,
    pub detail: Text,
    pub field: Option<Text>,
}

/// Ends with a zero byte. It is no `String`, since a WebAssembly host may write anything into it.
pub struct Text(Vec<u8>);

impl Text {
    fn new(mut text: String) -> Self {
        text.push('\0');
        Self(text.into_bytes())
    }

    pub fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr().cast()
    }

    pub fn length(&self) -> usize {
        self.0.len() - 1
    }
}
