//! Looking up what an order paid for.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::engine::Action;
use crate::server::error::Result;
use crate::server::store::{Store, Time};
use crate::wire::goods::Goods;
use crate::wire::hash::Hash;
use crate::wire::moves::Move;

/// Whether an order has paid. Once its game is deleted or erased, that is all that is known.
#[serde_with::skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
#[schema(as = Order)]
pub struct OrderView {
    paid: bool,
    /// The game that it paid.
    #[schema(value_type = Option<String>, format = "uuid")]
    game: Option<Uuid>,
    /// The game's `reference`.
    reference: Option<String>,
    /// The game's turn after the grant.
    turn: Option<u32>,
    #[schema(value_type = Option<String>, format = DateTime)]
    paid_at: Option<Time>,
    granted: Option<Goods>,
    /// Only `true`, if a restore has taken the grant away. Send it to the same game again, or refund it.
    lost: Option<bool>,
}

pub async fn look_up(store: &Store, order_id: &str) -> Result<OrderView> {
    let Some((order, turn)) = store.order(Hash::of(order_id)).await? else {
        return Ok(OrderView::default());
    };
    let mut view = OrderView { paid: true, lost: turn.is_none().then_some(true), ..<_>::default() };
    // Format 2 did not store an order's game, but by default the order's id is its grant's too.
    let game = match (order.game, turn) {
        (None, Some(turn)) => store.game_with_grant(order_id, turn).await?,
        (game, _) => game,
    };
    let Some(id) = game else { return Ok(view) };
    let Some(key) = store.key(id).await? else { return Ok(view) };
    view.reference = store.game_row(key).await?.and_then(|row| row.details.reference.clone());
    (view.game, view.turn) = (Some(id), turn);
    let turns = turn.map_or(0..0, |turn| turn - 1..turn);
    if let Some(stored) = store.moves(key, turns).await?.first()
        && let Ok(Move(Action::Grant(grant))) = Move::from_json(&stored.json)
    {
        (view.paid_at, view.granted) = (Some(stored.played_at), Some(Goods::of(&grant)));
    }
    Ok(view)
}
