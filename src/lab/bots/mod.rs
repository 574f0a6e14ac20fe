//! The programs that play levels. None of them sees a game's stream, or knows any goal by its kind.

mod bot;
mod casual;
mod effects;
mod greedy;
mod guess;
mod least_squares;
mod lesson;
mod planner;
mod player;
mod skill;
mod study;
mod survey;

pub(super) use bot::move_of;
pub use bot::{Bot, RandomBot};
pub use greedy::GreedyBot;
pub(super) use lesson::Lesson;
pub(super) use player::Player;
pub use skill::{Skill, SkilledBot};
pub(super) use study::lesson_of;
