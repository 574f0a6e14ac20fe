//! HTTP through reqwest, with the few moves that most tests need.

use std::time::Duration;

use reqwest::header::HeaderMap;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Client {
    /// Such as `http://127.0.0.1:41234`.
    pub url: String,
    http: reqwest::Client,
    credential: Option<String>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null if the text is not JSON.
    pub json: Value,
}

impl Client {
    pub fn new(url: &str) -> Self {
        let http =
            reqwest::Client::builder().no_proxy().no_gzip().timeout(Duration::from_secs(120));
        Self { url: url.into(), http: http.build().unwrap(), credential: None }
    }

    /// The same server, called with this key or token.
    pub fn using(&self, credential: &str) -> Self {
        Self { credential: Some(credential.into()), ..self.clone() }
    }

    /// For a raw socket.
    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.url));
        self.credential.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub async fn get(&self, path: &str) -> Answer {
        Answer::to(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: &Value) -> Answer {
        Answer::to(self.request(Method::POST, path).json(body)).await
    }

    pub async fn put(&self, path: &str, body: &Value) -> Answer {
        Answer::to(self.request(Method::PUT, path).json(body)).await
    }

    pub async fn delete(&self, path: &str) -> Answer {
        Answer::to(self.request(Method::DELETE, path)).await
    }

    /// Creates a game, and returns its path and the game.
    pub async fn create(&self, level: &Value) -> (String, Value) {
        let game = self.post("/games", level).await.ok();
        (format!("/games/{}", game["id"].as_str().unwrap()), game)
    }

    /// The body that plays the game's first hint from `turn`.
    pub async fn first_hint(&self, game: &str, turn: u64) -> Value {
        let hint = &self.get(&format!("{game}/hints")).await.ok()["swaps"][0];
        json!({"from": hint["from"], "to": hint["to"], "expected_turn": turn})
    }

    /// Plays the first hint from `turn`, and returns the answer.
    pub async fn play_hint(&self, game: &str, turn: u64) -> Value {
        self.post(&format!("{game}/swap"), &self.first_hint(game, turn).await).await.ok()
    }

    /// The value of one series of `/metrics`, named without its prefix.
    pub async fn metric(&self, series: &str) -> Option<f64> {
        let metrics = self.using(super::API_KEY).get("/metrics").await.text;
        let start = format!("match3_{series} ");
        metrics.lines().find_map(|line| line.strip_prefix(&start)?.parse().ok())
    }
}

impl Answer {
    pub async fn to(request: RequestBuilder) -> Self {
        Self::try_to(request).await.unwrap()
    }

    /// For a request that may get no answer.
    pub async fn try_to(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = request.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = response.text().await?;
        Ok(Self { status, headers, json: serde_json::from_str(&text).unwrap_or_default(), text })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    /// The JSON of an answer that must be a success.
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{}: {}", self.status, self.text);
        self.json
    }

    /// The JSON of an answer that must be this problem document.
    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Value {
        assert_eq!(
            (self.status, self.json["code"].as_str()),
            (status, Some(code)),
            "{}",
            self.text
        );
        assert_eq!(self.header("content-type"), Some("application/problem+json"));
        assert_eq!(self.json["status"], status);
        assert!(self.json["detail"].as_str().is_some_and(|detail| !detail.is_empty()));
        assert_eq!(self.header("retry-after").is_some(), matches!(status, 429 | 503));
        self.json
    }
}
