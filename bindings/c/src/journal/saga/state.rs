//! A saga's journal: a line for its passes and reports, and then a line for each game. Damage costs only its own line.

use match3::Game;

use super::pass::Pass;
use crate::failure::Failure;
use crate::journal::ledger::{FORMAT, Ledger, Version, later_format};
use crate::journal::report::Report;
use crate::json::{object, one_line, parse, write};

/// Games that have landed are kept, up to these limits, so that a server that is restored can be sent them again.
const GAMES_KEPT: usize = 50;
const BYTES_KEPT: usize = 1 << 20;

object! {
    pub struct Saga requiring "format passes dropped best lines" {
        format: u32,
        /// Oldest first.
        pub passes: Vec<Pass>,
        pub dropped: Vec<Report>,
        /// The best win on each level, among the games that are no longer kept.
        best: Vec<Win>,
        /// The id of the game that was started last.
        pub current: Option<String>,
        /// How many lines follow, which tells if the end is torn off.
        lines: u32,
        /// Oldest first.
        #[serde(skip_serializing)]
        pub games: Vec<Entry>,
    }
}

object! {
    #[derive(Clone)]
    pub struct Win requiring "level score" {
        level: String,
        score: i64,
        stars: Option<u32>,
    }
}

object! {
    /// A game. All but its ledger is read for every operation, and the ledger only when it is needed.
    pub struct Entry requiring "summary pass number level_hash known" {
        pub summary: Summary,
        pub pass: String,
        pub number: u32,
        pub level_hash: String,
        /// Whether the server's game of this number has been seen to be this one.
        pub known: bool,
        /// Its JSON, which follows the rest after a tab.
        #[serde(skip_serializing)]
        pub ledger: String,
    }
}

object! {
    /// What an app is told of a game.
    pub struct Summary requiring "id level status synced" {
        pub id: String,
        pub level: String,
        status: String,
        pub end_reason: Option<String>,
        score: i64,
        stars: Option<u32>,
        pub synced: bool,
    }
}

impl Summary {
    pub fn new(id: String, level: String) -> Self {
        Self { id, level, ..Self::default() }
    }

    fn note_win(&self, best: &mut Vec<Win>) {
        if self.status != "won" {
            return;
        }
        let win = Win { level: self.level.clone(), score: self.score, stars: self.stars };
        match best.iter_mut().find(|earlier| earlier.level == self.level) {
            Some(earlier) if earlier.score < win.score => *earlier = win,
            Some(_) => {}
            None => best.push(win),
        }
    }
}

impl Saga {
    /// What cannot be read goes into a report, whole, so that the player can go on.
    pub fn read(save: &str) -> Result<Self, Failure> {
        let mut lines = save.split_terminator('\n');
        let head = lines.next().unwrap_or("");
        if parse(head).is_ok_and(|it: Version| it.format > Some(FORMAT)) {
            return Err(later_format());
        }
        let mut saga = parse(head).unwrap_or_else(|_| {
            let mut saga = Self::default();
            saga.report_damage(None, Some(head));
            saga
        });
        for line in lines {
            saga.lines = saga.lines.saturating_sub(1);
            match line.split_once('\t').map(|(entry, ledger)| (parse(entry), ledger)) {
                Some((Ok(entry), ledger)) => {
                    saga.games.push(Entry { ledger: ledger.into(), ..entry })
                }
                _ => saga.report_damage(Some(1), Some(line)),
            }
        }
        if saga.lines > 0 {
            saga.report_damage(Some(saga.lines), None);
        }
        Ok(saga)
    }

    fn report_damage(&mut self, games: Option<u32>, text: Option<&str>) {
        let report = Report::new("game_damaged", Vec::new());
        Report { games, text: text.map(String::from), ..report }.add_to(&mut self.dropped);
    }

    pub fn write(mut self) -> String {
        (self.format, self.lines) = (FORMAT, self.games.len() as u32);
        let mut save = write(&self) + "\n";
        for entry in &self.games {
            save.extend([&write(entry), "\t", &entry.ledger, "\n"]);
        }
        save
    }

    pub fn pass_index(&self, id: &str) -> Option<usize> {
        self.passes.iter().position(|pass| pass.id == id)
    }

    pub fn game_index(&self, id: &str) -> Option<usize> {
        self.games.iter().position(|entry| entry.summary.id == id)
    }

    /// A game that cannot be played again is lost.
    pub fn open(&mut self, index: usize) -> Option<(Ledger, Game)> {
        let opened = parse(&self.games[index].ledger).and_then(|ledger: Ledger| {
            let game = ledger.replay()?;
            Ok((ledger, game))
        });
        opened.map_err(|_| self.lose(index, "game_damaged")).ok()
    }

    /// Puts back a ledger that has changed.
    pub fn keep(&mut self, index: usize, mut ledger: Ledger) -> Result<(), Failure> {
        let (game, Entry { summary, known, .. }) = (ledger.replay()?, &mut self.games[index]);
        summary.status = game.status().name().into();
        summary.end_reason = game.view().end_reason().map(|reason| reason.name().into());
        (summary.score, summary.stars) = (game.score() as i64, game.view().stars().map(u32::from));
        summary.synced = *known && !ledger.has_news();
        for report in std::mem::take(&mut ledger.dropped) {
            let (id, level) = (Some(summary.id.clone()), Some(summary.level.clone()));
            Report { id, level, ..report }.add_to(&mut self.dropped);
        }
        self.games[index].ledger = one_line(write(&ledger));
        Ok(())
    }

    /// Takes a game out of the saga, and tells the app.
    pub fn lose(&mut self, index: usize, code: &str) {
        let Entry { summary, ledger, .. } = self.games.remove(index);
        let moves = parse(&ledger).map(|ledger: Ledger| ledger.line());
        let report = Report {
            id: Some(summary.id),
            level: Some(summary.level),
            games: Some(1),
            text: (code == "game_damaged").then_some(ledger),
            ..Report::new(code, moves.unwrap_or_default())
        };
        report.add_to(&mut self.dropped);
    }

    pub fn lose_all(&mut self, code: &str, is_lost: &dyn Fn(&Self, &Entry) -> bool) {
        while let Some(index) = self.games.iter().position(|entry| is_lost(self, entry)) {
            self.lose(index, code);
        }
    }

    /// Forgets the oldest games that have landed, and the passes that nothing needs.
    pub fn tidy(&mut self) {
        self.lose_all("pass_not_found", &|saga, entry| {
            !entry.summary.synced && saga.pass_index(&entry.pass).is_none()
        });
        let (mut landed, mut bytes) = (0, 0);
        for index in (0..self.games.len()).rev() {
            if self.games[index].summary.synced {
                if landed >= GAMES_KEPT || bytes >= BYTES_KEPT {
                    self.games.remove(index).summary.note_win(&mut self.best);
                } else {
                    (landed, bytes) = (landed + 1, bytes + self.games[index].ledger.len());
                }
            }
        }
        // The newest pass stays.
        for index in (0..self.passes.len().saturating_sub(1)).rev() {
            let pass = &self.passes[index];
            if !pass.owes_games() && self.games.iter().all(|entry| entry.pass != pass.id) {
                self.passes.remove(index);
            }
        }
    }

    /// The best win on each level.
    pub fn best(&self) -> Vec<Win> {
        let mut best = self.best.clone();
        self.games.iter().for_each(|entry| entry.summary.note_win(&mut best));
        best
    }
}
