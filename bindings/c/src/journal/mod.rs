//! Every decision of keeping games on a device and syncing them. Nothing here stores, sends or waits: an operation takes
//! the save and gives the next, with any request that the host should make.

mod answer;
mod exchange;
pub mod game;
mod ledger;
mod operation;
mod report;
pub mod saga;

use crate::failure::Failure;
use crate::json::{one_line, parse, write};
use operation::{Operation, Told};

type Runner = fn(Operation, Option<&str>) -> Result<(Told, String), Failure>;

/// Gives a line of JSON for the host, and then the next save.
pub fn run(runner: Runner, operation: &str, save: Option<&[u8]>) -> Result<String, Failure> {
    // A save that is not UTF-8 is damaged, like any other that cannot be read.
    let save = save.map(String::from_utf8_lossy);
    let (told, save) = runner(parse(operation)?, save.as_deref())?;
    Ok(one_line(write(&told)) + "\n" + &save)
}
