//! Who may do what.

use axum::http::Uri;
use uuid::Uuid;

use super::problem::{Code, Problem};
use crate::server::error::GameError;
use crate::server::games::{Viewer, is_trial, numbered};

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
    Designer,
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

/// A kind of credential, other than an API key, which may do everything.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Player,
    Watcher,
    Pass,
    Designer,
    Auditor,
}

impl Role {
    fn credential(self, in_a_game: bool) -> &'static str {
        match self {
            Self::Player => "the game's token",
            Self::Watcher => "a token that watches it",
            Self::Pass if in_a_game => "its pass's token",
            Self::Pass => "a pass's token",
            Self::Designer if in_a_game => "a designer's key if it is a trial",
            Self::Designer => "a designer's key",
            Self::Auditor => "an audit key",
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
    /// A pass creates only its own next game, and a designer only a trial.
    Create,
    /// Storing a level.
    Publish,
    Manage,
    Administer,
    /// Work on what the request itself holds: a level, a board or a record.
    Check,
    /// Reading the catalogue.
    Browse,
    ListLevels,
    /// Reading any games.
    List,
    /// The route checks that the pass is the caller's own.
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

    /// Whether a server with no keys lets nobody do it.
    pub fn needs_keys(self) -> bool {
        matches!(self, Self::Administer | Self::List | Self::ReadPass)
    }

    /// Whether the route is about the one game in its path.
    fn is_in_a_game(self) -> bool {
        matches!(self, Self::Read | Self::Play)
    }

    fn roles(self) -> &'static [Role] {
        use Role::*;
        match self {
            Self::Probe | Self::Public | Self::Manage | Self::Administer => &[],
            Self::Read => &[Player, Watcher, Pass, Designer, Auditor],
            Self::Play => &[Player, Pass, Designer],
            Self::Create => &[Pass, Designer],
            Self::Publish => &[Designer],
            Self::Check | Self::Browse => &[Designer, Auditor],
            Self::ListLevels => &[Pass, Designer, Auditor],
            Self::Metrics | Self::List => &[Auditor],
            Self::ReadPass => &[Pass, Auditor],
        }
    }

    /// `game` is the one in the request's path.
    pub fn admit(self, caller: Caller, game: Option<Uuid>) -> Result<(), Problem> {
        // `is_own` says which games the role is good for.
        let as_role = |role, is_own: &dyn Fn(Uuid) -> bool| match game {
            _ if !self.is_in_a_game() => Ok(self.roles().contains(&role)),
            Some(game) => Ok(self.roles().contains(&role) && is_own(game)),
            // A path whose id is malformed names no game, whoever asks.
            None => Err(GameError::NotFound),
        };
        let allowed = match caller {
            _ if !self.needs_credential() => true,
            Caller::Stranger => {
                let detail = "send a valid key, or this game's token, as Authorization: Bearer";
                return Err(Problem::new(Code::Unauthorized, detail));
            }
            Caller::Backend => true,
            Caller::Anyone => !self.needs_keys(),
            Caller::Player(own) => as_role(Role::Player, &|game| game == own)?,
            Caller::Watcher(own) => as_role(Role::Watcher, &|game| game == own)?,
            Caller::Pass(own) => as_role(Role::Pass, &|game| numbered(game, 0) == own)?,
            Caller::Designer => as_role(Role::Designer, &is_trial)?,
            Caller::Auditor => as_role(Role::Auditor, &|_| true)?,
        };
        if allowed { Ok(()) } else { Err(Problem::new(Code::Forbidden, self.who())) }
    }

    /// Says who may call such a route, in errors and in the API reference.
    pub fn who(self) -> String {
        let roles = self.roles().iter().map(|role| role.credential(self.is_in_a_game()));
        let mut any = Vec::from_iter(roles).join(", ");
        any += if any.is_empty() { "an API key" } else { " or an API key" };
        match (self.needs_credential(), self.needs_keys()) {
            (false, _) => "This needs no credential.".into(),
            (true, false) => format!("On a server with keys, this needs {any}."),
            (true, true) => format!("This needs {any}, and so a server with MATCH3_API_KEYS set."),
        }
    }
}
