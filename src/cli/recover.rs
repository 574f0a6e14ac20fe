//! `match3 recover`

use std::process::ExitCode;
use std::sync::Arc;

use super::Failure;
use super::settings::Database;
use crate::server::games::Games;
use crate::server::store::{Location, Store, StoreError, Writer};
use crate::server::upkeep::{self, Recovered};

const CACHE_BYTES: usize = 16 << 20;
const MAX_REQUESTS: usize = 4096;

#[derive(clap::Args)]
pub struct Arguments {
    /// The URL of the database that the restored one replaces, if it can still be read. Its paid orders and erased players carry over
    #[arg(long, env = "MATCH3_OLD_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    old: Option<String>,
    #[command(flatten)]
    database: Database,
}

pub fn run(Arguments { old, database }: &Arguments) -> Result<ExitCode, Failure> {
    tokio::runtime::Runtime::new()?.block_on(async {
        let about_old = |cause: String| format!("--old: {cause}");
        let old = match old.as_deref().map(str::parse::<Location>).transpose().map_err(about_old)? {
            Some(old) => {
                Some(Store::open(&old, 1).await.map_err(|error| about_old(error.to_string()))?)
            }
            None => None,
        };
        recover(database.open(4).await?, old.map(Ok), false).await?;
        Ok(ExitCode::SUCCESS)
    })
}

/// Recovers a restored database, says what that did, and closes both databases.
pub async fn recover(
    (store, writer): (Store, Writer),
    old: Option<Result<(Store, Writer), StoreError>>,
    nothing_lost: bool,
) -> Result<(), Failure> {
    let (old, unopened) =
        old.transpose().map_or_else(|error| (None, Some(error)), |old| (old, None));
    let games = Arc::new(Games::new(store, CACHE_BYTES, MAX_REQUESTS));
    let recovered = upkeep::recover(&games, old.as_ref().map(|(old, _)| old), nothing_lost).await;
    games.drain().await;
    drop(games);
    writer.await?;
    let had_old = old.is_some();
    if let Some((old, writer)) = old {
        drop(old);
        writer.await?;
    }
    let Recovered { not_carried, erased_games, void_games } =
        recovered.map_err(|error| format!("the database cannot be recovered: {error:?}"))?;
    match unopened.or(not_carried) {
        Some(cause) => eprintln!(
            "warning: the old database cannot be read ({cause}), so the orders paid since the backup can pay again, and the players erased since may be back"
        ),
        None if had_old => eprintln!(
            "paid orders and erased players carried over; games erased again: {erased_games}"
        ),
        None if nothing_lost => {}
        None => eprintln!(
            "warning: with no old database, the orders paid since the backup can pay again, and the players erased since are back; erase them again"
        ),
    }
    if !nothing_lost {
        eprintln!("live games with a hidden seed that ended as void: {void_games}");
    }
    Ok(())
}
