//! The library, as another program sees it.

mod first_release;
mod layout;
mod typed;
