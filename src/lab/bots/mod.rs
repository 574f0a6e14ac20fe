//! The programs that play levels. None of them sees a game's stream.

mod bot;
mod casual;
mod distance;
mod greedy;
mod guess;
mod planner;
mod player;
mod skill;

pub use bot::{Bot, RandomBot};
pub(super) use distance::Distance;
pub use greedy::GreedyBot;
pub(super) use player::Player;
pub use skill::{Skill, SkilledBot};
