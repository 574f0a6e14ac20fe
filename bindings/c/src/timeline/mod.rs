//! Turns as flat lists of timed events on things with stable ids, so that a renderer needs no rule.
//!
//! A scene is plain JSON that the caller keeps. A timeline takes one and gives the next.

mod clearing;
mod events;
mod filling;
mod scene;
mod stage;
mod steps;
mod things;

use serde::Serialize;

use crate::json::{object, write};
use events::{Change, Event, How};
pub use scene::Scene;
use scene::Terrain;
use stage::Stage;
use steps::{Played, Step, Turn};

/// How long a step's points show, in milliseconds.
const SCORE: u32 = 600;

object! {
    /// As `match3_timeline` describes.
    pub struct Request requiring "scene" {
        scene: Scene,
        played as "move": Option<Played>,
        preview: Option<Step>,
        turns: Vec<Turn>,
        target: Option<Scene>,
    }
}

#[derive(Serialize)]
pub struct Timeline {
    events: Vec<Event>,
    duration: u32,
    scene: Scene,
}

pub fn timeline(Request { mut scene, played, preview, turns, target }: Request) -> Timeline {
    let (played, terrain) = (played.unwrap_or_default(), Terrain::of(&scene));
    let mut stage = Stage::of(&scene);
    stage.swap(&played);
    stage.clear(&preview.unwrap_or_default(), &played);

    let mut since = 0;
    if !turns.is_empty() || target.is_some() {
        let (mut whole, shown) = (Stage::of(&scene), stage.events.len());
        whole.play(&turns, &terrain);
        if whole.events.get(..shown).is_some_and(|start| write(&start) == write(&&*stage.events)) {
            whole.events.drain(..shown);
            since = whole.events.first().map_or(whole.end, |next| next.time.min(stage.end));
            stage = whole;
        } else {
            // The move did not go as it was shown, so it is taken back first.
            (stage.events, stage.end) = (Vec::new(), 0);
            stage.swap(&played);
            stage.redraw(&scene.things);
            stage.play(&turns, &terrain);
        }
        if let Some(target) = &target {
            stage.redraw(&target.things);
        }
    }
    stage.events.iter_mut().for_each(|event| event.time -= since);
    let duration = stage.events.iter().map(|event| event.time + event.duration).max().unwrap_or(0);
    (scene.things, scene.next_id) = (stage.things, stage.next_id);
    Timeline { events: stage.events, duration, scene }
}

impl Stage {
    /// Exchanges the things of a swap. Doing it twice puts them back.
    fn swap(&mut self, played: &Played) {
        if let (Some(from), Some(to)) = (played.from, played.to) {
            self.exchange(from, to, How::Swap, self.end);
        }
    }

    fn play(&mut self, turns: &[Turn], terrain: &Terrain) {
        let no_move = Played::default();
        for turn in turns {
            self.swap(&turn.played);
            for (index, step) in (0..).zip(&turn.steps) {
                self.clear(step, if index == 0 { &turn.played } else { &no_move });
                self.score(step, index);
                self.reveal(step);
                self.fill(step, terrain);
            }
            self.shuffle(&turn.shuffle);
        }
    }

    fn score(&mut self, step: &Step, index: u32) {
        let score = Change::Score {
            step: index,
            at: step.cleared.get(step.cleared.len() / 2).copied(),
            points: step.points,
            goals: step.goals.clone(),
            phase: step.phase,
            added: step.added.clone(),
        };
        // The points show while the step goes on.
        let time = self.end;
        self.emit(time, if step.points > 0 { SCORE } else { 0 }, score);
        self.end = time;
    }
}
