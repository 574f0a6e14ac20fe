//! A player who runs the rules too, and so knows what the server must hold.

use futures_util::future::join_all;
use match3::{Game, Level, Move, Swap};
use reqwest::Method;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::support::{Answer, Client};

#[derive(Clone)]
pub struct Player {
    pub id: String,
    pub token: String,
    /// As far as the server has acknowledged.
    pub game: Game,
    /// Of every acknowledged turn.
    digests: Vec<String>,
    /// Whether the next swap has been sent, with no word of how it went.
    pub in_doubt: bool,
}

impl Player {
    /// On a server with keys, with a seed of its own and no limit on moves.
    pub async fn join(client: &Client) -> Self {
        Self::with(client, &json!({}), &Uuid::new_v4().to_string()).await
    }

    pub async fn many(client: &Client, count: usize) -> Vec<Self> {
        join_all((0..count).map(|_| Self::join(client))).await
    }

    pub async fn with(client: &Client, level: &Value, seed: &str) -> Self {
        let game = Game::new(&Level::from_json(level.to_string()).unwrap(), seed).unwrap();
        let mut request = level.clone();
        request["seed"] = seed.into();
        let created = client.post("/games", &request).await.ok();
        assert_eq!(created["digest"], game.digest());
        let text = |field: &str| created[field].as_str().unwrap().to_owned();
        Self { id: text("id"), token: text("token"), game, digests: Vec::new(), in_doubt: false }
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/games/{}{rest}", self.id)
    }

    /// The request that plays this swap from the acknowledged turn.
    pub fn request(&self, swap: Swap) -> Value {
        let swap: Value = serde_json::from_str(&Move::from(swap).to_json()).unwrap();
        json!({"from": swap["from"], "to": swap["to"], "expected_turn": self.game.turn()})
    }

    /// The same until it is acknowledged, so that sending it again is a retry.
    pub fn next_swap(&self) -> Swap {
        self.game.hints()[0]
    }

    /// Sends a swap, and checks a success against the rules.
    pub async fn try_swap(&mut self, client: &Client, swap: Swap) -> reqwest::Result<Answer> {
        let request = client.request(Method::POST, &self.path("/swap")).json(&self.request(swap));
        let answer = Answer::try_to(request).await.inspect_err(|_| self.in_doubt = true)?;
        if answer.status == 200 {
            self.game.play(swap).unwrap();
            assert_eq!(answer.json["game"]["digest"], self.game.digest(), "{}", self.id);
            self.digests.push(self.game.digest());
            self.in_doubt = false;
        }
        self.in_doubt |= answer.json["code"] == "outcome_unknown";
        Ok(answer)
    }

    pub async fn send(&mut self, client: &Client) -> Answer {
        self.try_swap(client, self.next_swap()).await.unwrap()
    }

    pub async fn play(&mut self, client: &Client, turns: u32) {
        for _ in 0..turns {
            self.send(client).await.ok();
        }
    }

    /// The digests of the turns in storage, which a record is read from.
    pub async fn stored(&self, client: &Client) -> Vec<String> {
        let record = client.get(&self.path("/record")).await.ok();
        let moves = record["moves"].as_array().unwrap();
        moves.iter().map(|played| played["digest"].as_str().unwrap().into()).collect()
    }

    pub fn acknowledged(&self) -> &[String] {
        &self.digests
    }

    /// Checks that every acknowledged turn is stored once, with nothing more but the one in doubt;
    /// and that the next swap, or the retry of that one, lands once.
    pub async fn audit(&mut self, client: &Client) {
        let stored = self.stored(client).await;
        assert!(stored.starts_with(&self.digests), "{} lost an acknowledged turn", self.id);
        let more = stored.len() - self.digests.len();
        assert!(more <= self.in_doubt.into(), "{} has {more} turns too many", self.id);

        let answer = self.send(client).await;
        if more == 1 {
            assert_eq!(answer.header("idempotent-replayed"), Some("true"));
        }
        answer.ok();
        assert_eq!(self.stored(client).await, self.digests);
        assert_eq!(client.get(&self.path("")).await.ok()["digest"], self.game.digest());
    }
}

pub async fn audit_all(players: &mut [Player], client: &Client) {
    join_all(players.iter_mut().map(|player| player.audit(client))).await;
}
