//! The parts of the library that only the server and the command line use. Naming them here keeps them
//! in every build, so that no module below needs the feature, and whatever else is unused is reported.

pub use crate::anticheat::{Batch, Job, Meta, history};
pub use crate::game::standing::Standing;
pub use crate::lab::analyze::BoardQuestion;
pub use crate::lab::job::{SimulationJob, SimulationRequest};
pub use crate::lab::lint::check_goals;
pub use crate::lab::run::Run;
pub use crate::lab::tuning::{Tuning, calibrate, ladder};
pub use crate::wire::goods::Goods;
pub use crate::wire::level::NewGame;
