//! The rules that the twin has applied, for a test's coverage. A step does not say why it went as it
//! did, so only the twin can tell. Nothing here changes a game.

use std::cell::RefCell;
use std::collections::BTreeSet;

thread_local! {
    static REACHED: RefCell<BTreeSet<(&'static str, String)>> = RefCell::default();
}

/// Notes the rule if it applies, and gives whether it does.
pub fn reached(applies: bool, subject: &'static str, rule: &str) -> bool {
    if applies {
        REACHED.with_borrow_mut(|all| all.insert((subject, rule.into())));
    }
    applies
}

/// All that has been noted on this thread since the last call.
pub fn take_reached() -> BTreeSet<(&'static str, String)> {
    REACHED.take()
}
