//! Spending a pass's allowance.

use uuid::Uuid;

use crate::engine::Action;
use crate::server::error::{GameError, Result};
use crate::server::store::{Pass, PassUpdate, Store};
use crate::wire::goods::Goods;
use crate::wire::moves::Move;
use crate::wire::{Code, json};

/// Reads a pass's `allowance` or `spent`.
fn stored_goods(text: &str) -> Result<Goods> {
    json::parse(text.as_bytes())
        .map_err(|error| GameError::unreadable("its pass cannot be read", &error))
}

/// What a pass has spent, and what is left, for the wallet. What games spent before a restore lost them stays spent.
pub fn balance(pass: &Pass) -> Result<(Goods, Goods)> {
    let (allowance, mut left) =
        (stored_goods(&pass.allowance)?, left_after(pass, &pass.state.spent)?);
    for spent in pass.spent_before.split_whitespace() {
        left = left.least(&left_after(pass, spent)?);
    }
    Ok((allowance.without(&left).unwrap_or_default(), left))
}

fn left_after(pass: &Pass, spent: &str) -> Result<Goods> {
    Ok(stored_goods(&pass.allowance)?.without(&stored_goods(spent)?).unwrap_or_default())
}

pub async fn read_pass(store: &Store, id: Uuid) -> Result<Pass> {
    let detail = "no pass has this id; it may have been erased, or lost in a restore. Ask your backend for a new one";
    store.pass(id).await?.ok_or_else(|| GameError::new(Code::PassNotFound, detail))
}

/// The pass once it has paid for the grants among these moves, each of which has its index in a batch.
pub fn spend<'a>(
    pass: &Pass,
    moves: impl Iterator<Item = (usize, &'a Move)>,
) -> Result<PassUpdate> {
    let mut left = left_after(pass, &pass.state.spent)?;
    for (index, played) in moves {
        let Move(Action::Grant(grant)) = played else { continue };
        let after = left.clone().without(&Goods::of(grant)).filter(|_| !pass.closed);
        left = after.ok_or_else(|| {
            let left =
                if pass.closed { "nothing, as it is closed".into() } else { json::write(&left) };
            let detail = format!("this grant is more than the pass has left, which is {left}");
            GameError::new(Code::OverAllowance, detail).at_move(index)
        })?;
    }
    let spent = stored_goods(&pass.allowance)?.without(&left).unwrap_or_default();
    Ok(PassUpdate { spent: json::write(&spent), ..pass.state.clone() })
}
