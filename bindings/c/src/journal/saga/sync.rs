//! Lands a saga's games in order, pass by pass, and then fetches its levels.

use match3::internal::device::{goods_of, move_of};

use super::pass::Pass;
use super::state::Saga;
use crate::failure::Failure;
use crate::journal::answer::{Answer, Refusal, Served};
use crate::journal::exchange::{Asked, Cursor, Next};
use crate::journal::operation::{Operation, Told};
use crate::journal::report::Report;
use crate::json::{Raw, object, parse, write};

/// Enough for a pass of 1,000 games, each of which needs its record.
const MAX_ROUNDS: u32 = 5000;
const LEVELS_A_PAGE: u32 = 200;

object! {
    struct LevelPage requiring "levels next_cursor has_more" {
        levels: Raw,
        next_cursor: String,
        has_more: bool,
    }
}

impl Saga {
    pub fn sync(&mut self, operation: Operation, told: &mut Told) -> Result<(), Failure> {
        let Operation { mut cursor, answer, now, levels_of, .. } = operation;
        cursor.count_round(MAX_ROUNDS)?;
        let mut next = match (self.pass_index(&cursor.pass), answer) {
            (Some(pass), Some(answer)) => match self.hear(&mut cursor, pass, &answer, told) {
                Ok(next) => next,
                Err(refusal) => self.hear_refusal(&mut cursor, pass, refusal, &now),
            },
            _ => Next::Choose,
        };
        if matches!(next, Next::Choose) {
            next = self.choose(&mut cursor, levels_of);
        }
        let token = self.pass_index(&cursor.pass).and_then(|pass| self.passes[pass].token.clone());
        told.go_on(next, cursor, token);
        Ok(())
    }

    fn choose(&mut self, cursor: &mut Cursor, levels_of: Option<String>) -> Next {
        for index in 0..self.passes.len() {
            let id = self.passes[index].id.clone();
            if cursor.done.contains(&id) {
                continue;
            }
            if cursor.pass != id {
                return self.ask_for_pass(cursor, index);
            }
            if let Some(request) = self.choose_in(cursor, index) {
                return request;
            }
            cursor.done.push(id);
        }
        match self.passes.last() {
            Some(newest) if !cursor.has_levels && levels_of.as_ref() != Some(&newest.id) => {
                cursor.pass = newest.id.clone();
                // The server's cursor is a level's name, which needs no escaping.
                let after = cursor.after.as_ref().map(|name| format!("&cursor={name}"));
                let path =
                    format!("levels?full=true&limit={LEVELS_A_PAGE}{}", after.unwrap_or_default());
                cursor.ask(Asked::Levels, path, None)
            }
            _ => cursor.failure.take().map_or(Next::Choose, Next::Fail),
        }
    }

    fn choose_in(&mut self, cursor: &mut Cursor, pass: usize) -> Option<Next> {
        let next = self.passes[pass].next;
        cursor.next = next;
        while let Some((index, asked)) = self.first_in_need(cursor, next) {
            let Some((ledger, _)) = self.open(index) else { continue };
            let entry = &self.games[index];
            cursor.game = entry.summary.id.clone();
            cursor.done.push(cursor.game.clone());
            cursor.has_spent |=
                ledger.unsent.iter().any(|it| move_of(it).is_ok_and(|it| it.grant_id().is_some()));
            if asked != Asked::Create {
                return Some(cursor.ask_of(&ledger, asked));
            }
            let (level, hash) = (write(&entry.summary.level), write(&entry.level_hash));
            let fields = format!(r#""number":{next},"level":{level},"level_hash":{hash}"#);
            let body = cursor.batch(&ledger, &fields);
            return Some(cursor.ask(asked, "games".into(), Some(body)));
        }
        if self.passes[pass].owes_games() {
            return Some(cursor.ask(
                Asked::Skip,
                "games".into(),
                Some(format!(r#"{{"number":{next}}}"#)),
            ));
        }
        std::mem::take(&mut cursor.has_spent).then(|| self.ask_for_pass(cursor, pass))
    }

    /// The first game of the cursor's pass that needs a request, and which one.
    fn first_in_need(&self, cursor: &Cursor, next: u32) -> Option<(usize, Asked)> {
        self.games.iter().enumerate().find_map(|(index, entry)| {
            let id = &entry.summary.id;
            // A game ends when the next lands, so only these two can differ from the server's unseen.
            let may_differ = entry.number + 1 == next
                || (Some(id) == self.current.as_ref() && entry.summary.end_reason.is_none());
            let asked = match entry {
                _ if entry.pass != cursor.pass || entry.number > next => return None,
                _ if entry.number == next => Asked::Create,
                _ if !entry.known => Asked::Record,
                _ if !entry.summary.synced => Asked::Moves,
                _ if may_differ && !cursor.done.contains(id) => Asked::Game,
                _ => return None,
            };
            Some((index, asked))
        })
    }

    fn ask_for_pass(&self, cursor: &mut Cursor, pass: usize) -> Next {
        let Pass { id, next, .. } = &self.passes[pass];
        (cursor.pass, cursor.next) = (id.clone(), *next);
        cursor.ask(Asked::Pass, format!("passes/{id}"), None)
    }

    fn hear(
        &mut self,
        cursor: &mut Cursor,
        pass: usize,
        answer: &Answer,
        told: &mut Told,
    ) -> Result<Next, Refusal> {
        match cursor.asked {
            Asked::Pass => {
                let served: Pass = parse(answer.body()?).map_err(|_| Refusal::default())?;
                // Another tab has landed a game since, and this answer would look like a restore.
                if self.passes[pass].next != cursor.next {
                    return Ok(self.ask_for_pass(cursor, pass));
                }
                self.learn(pass, served);
            }
            Asked::Levels => {
                let page: LevelPage = parse(answer.body()?).map_err(|_| Refusal::default())?;
                (cursor.after, cursor.has_levels) = (Some(page.next_cursor), !page.has_more);
                told.levels = Some(page.levels);
                told.levels_of = cursor.has_levels.then(|| cursor.pass.clone());
            }
            Asked::Skip => self.note_landed(pass, answer.served()?.number),
            _ => return Ok(self.hear_of_game(cursor, pass, &answer.served()?)),
        }
        Ok(Next::Choose)
    }

    fn hear_of_game(&mut self, cursor: &mut Cursor, pass: usize, served: &Served) -> Next {
        let Some(index) = self.game_index(&cursor.game) else { return Next::Choose };
        self.note_landed(pass, served.number);
        let entry = &mut self.games[index];
        if served.level_name != entry.summary.level || served.level_hash != entry.level_hash {
            self.lose(index, "wrong_number");
            return Next::Choose;
        }
        entry.known = true;
        let Some((mut ledger, _)) = self.open(index) else { return Next::Choose };
        let heard = cursor.hear(&mut ledger, served);
        heard.and_then(|next| self.keep(index, ledger).map(|()| next)).unwrap_or_else(|_| {
            self.lose(index, "game_damaged");
            Next::Choose
        })
    }

    fn hear_refusal(
        &mut self,
        cursor: &mut Cursor,
        pass: usize,
        refusal: Refusal,
        now: &str,
    ) -> Next {
        let (id, next) = (cursor.pass.clone(), self.passes[pass].next);
        match (refusal.code(), cursor.asked) {
            ("pass_not_found", _) => {
                // A server deletes passes that have expired, and keeps their results.
                if !self.passes.remove(pass).has_expired(now) {
                    self.lose_all("pass_not_found", &|_, entry| entry.pass == id);
                }
            }
            ("pass_closed", Asked::Create | Asked::Skip) => {
                self.lose_all("pass_closed", &|_, entry| entry.pass == id && entry.number >= next);
                (self.passes[pass].closed, self.passes[pass].dealt) =
                    (true, next.saturating_sub(1));
            }
            // A token that has been voided must not hold up the passes after it.
            ("unauthorized", _) => {
                let is_newest = pass + 1 == self.passes.len();
                if is_newest || self.games.iter().any(|it| it.pass == id && !it.summary.synced) {
                    cursor.failure = Some(refusal);
                }
                cursor.has_levels |= is_newest;
                cursor.done.push(id);
            }
            ("wrong_number", _) => return self.ask_for_pass(cursor, pass),
            (_, Asked::Pass | Asked::Skip | Asked::Levels) => return Next::Fail(refusal),
            _ => return self.hear_refusal_of_game(cursor, pass, refusal),
        }
        Next::Choose
    }

    fn hear_refusal_of_game(&mut self, cursor: &mut Cursor, pass: usize, refusal: Refusal) -> Next {
        let Some(index) = self.game_index(&cursor.game) else { return Next::Choose };
        let Some((mut ledger, _)) = self.open(index) else { return Next::Choose };
        let (code, creates) = (refusal.code(), cursor.asked == Asked::Create);
        let is_unfit = matches!(code, "level_not_found" | "forbidden")
            || (refusal.status == 422 && !code.is_empty());
        if matches!(code, "game_not_found" | "game_damaged") {
            // The server may have been restored since the pass was read. If not, its game is gone for good.
            if !cursor.missing.contains(&cursor.game) {
                cursor.missing.push(cursor.game.clone());
                cursor.done.retain(|id| *id != cursor.game);
                return self.ask_for_pass(cursor, pass);
            }
            if !self.games[index].summary.synced || ledger.end_reason.is_none() {
                self.lose(index, code);
            }
        } else if let Some(digest) = cursor.refused_move(&refusal).filter(|_| creates) {
            ledger.drop_from(digest, code);
            if self.keep(index, ledger).is_err() {
                self.lose(index, "game_damaged");
            }
        } else if creates && is_unfit {
            self.lose(index, code);
        } else {
            return cursor.hear_refusal(&ledger, refusal);
        }
        Next::Choose
    }

    fn note_landed(&mut self, pass: usize, number: u32) {
        self.passes[pass].next = self.passes[pass].next.max(number.saturating_add(1));
    }

    /// Takes in the server's pass. If that has gone back, a restore has lost games, which are then sent again.
    fn learn(&mut self, pass: usize, Pass { id, next, mut left, closed, .. }: Pass) {
        let before = self.passes[pass].next;
        let mut gone = before.saturating_sub(next);
        for index in (0..self.games.len()).rev() {
            let entry = &mut self.games[index];
            let is_lost = (next..before).contains(&entry.number);
            if entry.pass != id || (entry.summary.synced && !is_lost) {
                continue;
            }
            if is_lost {
                (entry.known, gone) = (false, gone.saturating_sub(1));
            }
            let Some((mut ledger, _)) = self.open(index) else { continue };
            let is_whole = !is_lost || ledger.rebase(&Served::default()).is_ok();
            for goods in ledger.unsent.iter().filter_map(|it| goods_of(&move_of(it).ok()?)) {
                let held = left.clone().least(&goods);
                left = left.without(&held).unwrap_or_default();
            }
            if is_lost && !(is_whole && self.keep(index, ledger).is_ok()) {
                self.lose(index, "game_damaged");
            }
        }
        if gone > 0 {
            Report { games: Some(gone), ..Report::new("games_lost", Vec::new()) }
                .add_to(&mut self.dropped);
        }
        let pass = &mut self.passes[pass];
        pass.dealt = pass.dealt.max(next.saturating_sub(1));
        (pass.next, pass.left, pass.closed) = (next, left, closed);
    }
}
