//! Who may do what.

use axum::http::Uri;
use uuid::Uuid;

use super::problem::{Code, Problem};
use crate::server::error::GameError;
use crate::server::games::{Viewer, numbered};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    /// Whoever calls a server that has no keys.
    Anyone,
    /// No credential, or one that is not valid.
    Stranger,
    /// The token of this game.
    Player(Uuid),
    /// The token that only reads this game.
    Watcher(Uuid),
    /// The token of this pass.
    Pass(Uuid),
    Auditor,
    /// An API key.
    Backend,
}

impl Caller {
    pub fn viewer(self) -> Viewer {
        match self {
            Self::Backend | Self::Auditor => Viewer::Operator,
            _ => Viewer::Player,
        }
    }
}

/// What a route does, as far as access goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// For the platform: no credential, no rate limit, and no log line on success.
    Probe,
    /// The same, but a server with keys wants one.
    Metrics,
    Public,
    Read,
    Play,
    /// As `Manage`, or with a pass.
    Create,
    Manage,
    /// Needs an API key, so a server with no keys lets nobody do it.
    Administer,
    Check,
    /// Reading the catalogue.
    Browse,
    /// As `Browse`, or with a pass.
    ListLevels,
    List,
    /// As `List`, or with a pass. The route checks that the pass is the caller's own.
    ReadPass,
}

/// The `{id}` of a route under `/games`, with or without its dashes.
pub fn game_in_path(uri: &Uri) -> Option<Uuid> {
    Uuid::try_parse(uri.path().strip_prefix("/games/")?.split('/').next()?).ok()
}

impl Rule {
    /// Whether the route is answered past the rate limit and the cap on connections.
    pub fn is_probe(self) -> bool {
        matches!(self, Self::Probe | Self::Metrics)
    }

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
            Caller::Anyone => !matches!(self, Self::Administer | Self::List | Self::ReadPass),
            // A path whose id is malformed names no game, whoever asks.
            Caller::Player(_) | Caller::Watcher(_) | Caller::Pass(_)
                if matches!(self, Self::Read | Self::Play) && game.is_none() =>
            {
                return Err(GameError::NotFound.into());
            }
            Caller::Player(own) => matches!(self, Self::Read | Self::Play) && game == Some(own),
            Caller::Watcher(own) => self == Self::Read && game == Some(own),
            Caller::Pass(own) => match self {
                Self::Read | Self::Play => game.is_some_and(|game| numbered(game, 0) == own),
                _ => matches!(self, Self::Create | Self::ListLevels | Self::ReadPass),
            },
            Caller::Auditor => {
                !matches!(self, Self::Play | Self::Create | Self::Manage | Self::Administer)
            }
        };
        if allowed { Ok(()) } else { Err(Problem::new(Code::Forbidden, self.who())) }
    }

    /// Says who may call such a route, in errors and in the API reference.
    pub fn who(self) -> &'static str {
        match self {
            Self::Probe | Self::Public => "This needs no credential.",
            Self::Read => {
                "On a server with keys, this needs a token of the game or of its pass, an audit key or an API key."
            }
            Self::Play => {
                "On a server with keys, this needs the game's own token, its pass's token or an API key."
            }
            Self::Create => "On a server with keys, this needs an API key or a pass's token.",
            Self::ListLevels => {
                "On a server with keys, this needs an audit key, an API key or a pass's token."
            }
            Self::ReadPass => "This needs the pass's own token, an audit key or an API key.",
            Self::Manage => "On a server with keys, this needs an API key.",
            Self::Check | Self::Browse | Self::Metrics => {
                "On a server with keys, this needs an audit key or an API key."
            }
            Self::Administer => "This needs an API key, and so a server with MATCH3_API_KEYS set.",
            Self::List => {
                "This needs an audit key or an API key, and so a server with MATCH3_API_KEYS set."
            }
        }
    }
}
