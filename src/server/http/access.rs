//! Who may do what.

use uuid::Uuid;

use super::problem::{Code, Problem};
use crate::server::error::GameError;
use crate::server::games::Viewer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    /// Whoever calls a server that has no keys.
    Anyone,
    /// No credential, or one that is not valid.
    Stranger,
    /// The token of this game.
    Player(Uuid),
    Auditor,
    /// An API key.
    Backend,
}

impl Caller {
    pub fn viewer(self) -> Viewer {
        match self {
            Self::Backend | Self::Auditor => Viewer::Operator,
            Self::Anyone | Self::Stranger | Self::Player(_) => Viewer::Player,
        }
    }
}

/// What a route does, as far as access goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// For the platform: no credential, no rate limit, and no log line on success.
    Probe,
    Public,
    Read,
    Play,
    Manage,
    /// What an open server lets nobody do.
    Administer,
    Check,
    /// Reading the catalogue.
    Browse,
    List,
}

impl Rule {
    pub fn needs_credential(self) -> bool {
        !matches!(self, Self::Probe | Self::Public)
    }

    /// `game` is the one in the request's path.
    pub fn admit(self, caller: Caller, game: Option<Uuid>) -> Result<(), Problem> {
        let allowed = match caller {
            _ if !self.needs_credential() => true,
            Caller::Stranger => {
                let detail = "send a valid key, or this game's token, as Authorization: Bearer";
                return Err(Problem::new(Code::Unauthorized, detail));
            }
            Caller::Backend => true,
            Caller::Anyone => {
                matches!(self, Self::Read | Self::Play | Self::Manage | Self::Check | Self::Browse)
            }
            // What is not an id names no game, whoever asks.
            Caller::Player(_) if matches!(self, Self::Read | Self::Play) && game.is_none() => {
                return Err(GameError::NotFound.into());
            }
            Caller::Player(own) => matches!(self, Self::Read | Self::Play) && game == Some(own),
            Caller::Auditor => matches!(self, Self::Read | Self::Check | Self::Browse | Self::List),
        };
        if allowed { Ok(()) } else { Err(Problem::new(Code::Forbidden, self.who())) }
    }

    /// For errors and for the API reference.
    pub fn who(self) -> &'static str {
        match self {
            Self::Probe | Self::Public => "This needs no credential.",
            Self::Read => {
                "On a server with keys, this needs the game's own token, an audit key or an API key."
            }
            Self::Play => "On a server with keys, this needs the game's own token or an API key.",
            Self::Manage => "On a server with keys, this needs an API key.",
            Self::Check | Self::Browse => {
                "On a server with keys, this needs an audit key or an API key."
            }
            Self::Administer => "This needs an API key, and so a server with MATCH3_API_KEYS set.",
            Self::List => {
                "This needs an audit key or an API key, and so a server with MATCH3_API_KEYS set."
            }
        }
    }
}
