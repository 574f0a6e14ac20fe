//! The matches and legal swaps of any board.

use serde::Serialize;
use utoipa::ToSchema;

use super::games::Hint;
use super::replays::in_lane;
use crate::engine::{SpecialFamily, notation, on_board};
use crate::http::extract::Json;
use crate::http::gate::Visit;
use crate::http::reply::Reply;
use crate::share::Resource;
use crate::wire::Error;
use crate::wire::board::{Match, PlacedSpecial, Rows, set_up};
use crate::wire::json::strict_object;
use crate::wire::level::read_allowed;

strict_object! {
    /// A board, with or without matches standing. A game's `board` can be sent as it is.
    #[schema(as = AnalyzeRequest)]
    pub struct BoardQuestion {
        /// One string a row. One string with line breaks is read too.
        #[schema(value_type = Vec<String>)]
        tiles: Rows,
        specials: Option<Vec<PlacedSpecial>>,
        #[schema(value_type = Option<Vec<String>>)]
        jelly: Option<Rows>,
        #[schema(value_type = Option<Vec<String>>)]
        locks: Option<Rows>,
        #[schema(value_type = Option<Vec<String>>)]
        crates: Option<Rows>,
        /// As in a level. With `seeker`, a 2 x 2 is a match.
        #[schema(value_type = Option<Vec<String>>)]
        allow_specials: Option<Vec<SpecialFamily>>,
    }
}

#[derive(Serialize, ToSchema)]
pub struct Analysis {
    pub matches: Vec<Match>,
    /// In the order of hints.
    pub swaps: Vec<Hint>,
    /// As they were read, in output notation.
    #[serde(skip)]
    pub tiles: Rows,
}

impl BoardQuestion {
    pub fn of_tiles(tiles: Rows) -> Self {
        Self { tiles, specials: None, jelly: None, locks: None, crates: None, allow_specials: None }
    }

    pub fn answer(self) -> Result<Analysis, Error> {
        let (tiles, allowed) =
            (self.tiles.read("tiles", notation::tiles)?, read_allowed(self.allow_specials)?);
        let board = set_up(tiles, [self.jelly, self.locks, self.crates], self.specials, None)?
            .into_board(allowed);
        let swaps = board.hints_alone(allowed).into_iter().map(Hint::from).collect();
        Ok(on_board!(&board, board => Analysis {
            matches: Match::list(board, &board.matches()),
            swaps,
            tiles: Rows::written(board.size, |out| board.write_tiles(out)),
        }))
    }
}

/// Find a board's matches and legal swaps
///
/// Nothing is stored.
#[utoipa::path(
    post, path = "/analyze", tag = "games", request_body = BoardQuestion,
    responses((status = 200, description = "The matches and the swaps.", body = Analysis)),
)]
pub async fn analyze(visit: Visit, Json(question): Json<BoardQuestion>) -> Reply {
    in_lane(visit.share.charge(Resource::Checks), move || question.answer()).await
}
