//! The parts of the library that only the server and the command line use. Naming them here keeps them
//! in every build, so that no module below needs the feature, and whatever else is unused is reported.

pub use crate::anticheat::{Batch, Job, Meta, history};
pub use crate::game::standing::Standing;
pub use crate::lab::analyze::BoardQuestion;
pub use crate::lab::generate::request::VariationsRequest;
pub use crate::lab::generate::style::Example;
pub use crate::lab::generate::{Generated, Generator};
pub use crate::lab::job::SimulationRequest;
pub use crate::lab::lint::check_goals;
pub use crate::lab::run::Run;
pub use crate::lab::runner::Job as LabJob;
pub use crate::lab::tuning::reshape::Reshaping;
pub use crate::lab::tuning::{Tuning, calibrate, ladder};
pub use crate::wire::goods::Goods;
pub use crate::wire::level::NewGame;
