//! The load generator. It sends a fixed list of requests to loopback, and checks every answer.
//!
//! It shares the machine with the server, so it is one thread on bare sockets, and its games are
//! played beforehand.

use std::io::{Read, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;
use match3::Level;
use memchr::memmem;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::shared::{median, play_randomly};

pub const CONNECTIONS: usize = 64;
pub const KEY: &str = "a-key-for-the-benchmark";
const DEADLINE: Duration = Duration::from_secs(600);

pub struct Exchange {
    pub request: Vec<u8>,
    /// Something that the answer must contain.
    pub proof: String,
}

impl Exchange {
    pub fn new(method_and_path: &str, body: &str, proof: &str) -> Self {
        let request = format!(
            "{method_and_path} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        );
        Self { request: request.into(), proof: proof.into() }
    }

    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        let end_of_line = memmem::find(&self.request, b"\r\n").unwrap();
        self.request.splice(end_of_line..end_of_line, format!("\r\n{name}: {value}").bytes());
        self
    }

    fn check(&self, status: u16, body: &[u8]) {
        let is_proved = memmem::find(body, self.proof.as_bytes()).is_some();
        assert!(
            matches!(status, 200 | 201) && is_proved,
            "{status} {}",
            String::from_utf8_lossy(body)
        );
    }

    /// For a node that was started with [`KEY`].
    pub fn with_key(self) -> Self {
        self.with_token(KEY)
    }

    pub fn with_token(self, token: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {token}"))
    }
}

/// A game that has been played locally, so that its swaps are legal and its digests known.
pub struct Plan {
    create: String,
    swaps: Vec<(String, String)>,
}

impl Plan {
    pub fn new(level_json: &str, number: usize) -> Self {
        Self::with_seed(level_json, &format!("{number:064x}"), number)
    }

    /// `number` decides the swaps.
    pub fn with_seed(level_json: &str, seed: &str, number: usize) -> Self {
        let (level, mut swaps) = (Level::from_json(level_json).unwrap(), Vec::new());
        play_randomly(&level, seed, &mut fastrand::Rng::with_seed(number as u64), |swap, game| {
            let [from, to] = [swap.from, swap.to]
                .map(|pos| format!(r#"{{"row":{},"col":{}}}"#, pos.row, pos.col));
            swaps.push((
                format!(r#"{{"from":{from},"to":{to},"expected_turn":{}}}"#, game.turn() - 1),
                game.digest(),
            ));
        });
        Self { create: format!(r#"{{"seed":"{seed}",{}"#, &level_json[1..]), swaps }
    }

    pub fn create(&self) -> Exchange {
        Exchange::new("POST /games", &self.create, r#""turn":0"#)
    }

    /// With more fields, such as `"offline":true`.
    pub fn create_with(&self, fields: &str) -> Exchange {
        Exchange::new("POST /games", &format!("{{{fields},{}", &self.create[1..]), r#""turn":0"#)
    }

    /// On a level of the catalogue that is the same as its own.
    pub fn create_on(&self, name: &str) -> Exchange {
        let seed = self.create.split(',').next().unwrap();
        Exchange::new("POST /games", &format!(r#"{seed},"level":"{name}"}}"#), name)
    }

    pub fn create_offline(&self) -> Exchange {
        self.create_with(r#""offline":true"#)
    }

    /// All of its swaps, each with its digest.
    pub fn claimed_moves(&self) -> String {
        let claimed = |(swap, digest): &(String, String)| {
            format!(r#"{}"digest":"{digest}"}}"#, swap.split(r#""expected_turn""#).next().unwrap())
        };
        Vec::from_iter(self.swaps.iter().map(claimed)).join(",")
    }

    pub fn batch(&self, id: &str) -> Exchange {
        let body = format!(r#"{{"expected_turn":0,"moves":[{}]}}"#, self.claimed_moves());
        Exchange::new(&format!("POST /games/{id}/moves"), &body, self.last_digest())
    }

    pub fn swaps(&self, id: &str) -> impl Iterator<Item = Exchange> {
        (0..self.swaps.len()).map(move |turn| self.swap(id, turn))
    }

    pub fn swap(&self, id: &str, turn: usize) -> Exchange {
        let (body, digest) = &self.swaps[turn];
        Exchange::new(&format!("POST /games/{id}/swap"), body, digest)
    }

    pub fn last_digest(&self) -> &str {
        &self.swaps.last().unwrap().1
    }
}

pub fn swaps(plans: &[Plan], ids: &[String]) -> Vec<Vec<Exchange>> {
    interleave(plans, CONNECTIONS, |game, turn| plans[game].swap(&ids[game], turn))
}

/// For each connection, the swaps of its share of the games, one turn of each game after another.
pub fn interleave(
    plans: &[Plan],
    connections: usize,
    swap: impl Fn(usize, usize) -> Exchange,
) -> Vec<Vec<Exchange>> {
    let script = |connection| {
        let games = (connection..plans.len()).step_by(connections);
        let turns = |game: usize| (0..plans[game].swaps.len()).map(move |turn| (turn, game));
        let mut turns = Vec::from_iter(games.flat_map(turns));
        turns.sort();
        turns.into_iter().map(|(turn, game)| swap(game, turn)).collect()
    };
    (0..connections).map(script).collect()
}

/// Deals requests out to the connections in turn.
pub fn spread(exchanges: impl Iterator<Item = Exchange>) -> Vec<Vec<Exchange>> {
    let mut scripts: Vec<_> = (0..CONNECTIONS).map(|_| Vec::new()).collect();
    exchanges.enumerate().for_each(|(index, exchange)| scripts[index % CONNECTIONS].push(exchange));
    scripts
}

pub struct Measured {
    pub per_second: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
    /// Of the games created, in the order that [`spread`] was given them.
    pub ids: Vec<String>,
    /// Of the same games, if the node has keys.
    pub tokens: Vec<String>,
    /// The mean length of an answer's body, as it was sent.
    pub body_bytes: f64,
    pub median_body_bytes: f64,
}

/// Runs one script a connection. Each connection keeps to one of the nodes.
pub fn run(nodes: &[SocketAddr], scripts: Vec<Vec<Exchange>>) -> Measured {
    assert!(nodes.iter().all(|node| node.ip().is_loopback()));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let began = Instant::now();
    let tasks: Vec<_> = scripts
        .into_iter()
        .zip(nodes.iter().cycle())
        .map(|(script, &node)| runtime.spawn(converse(node, script)))
        .collect();
    let all =
        async { tokio::time::timeout(DEADLINE, futures_util::future::try_join_all(tasks)).await };
    let results = runtime.block_on(all).expect("the load ran past its deadline").unwrap();
    let took = began.elapsed();

    let mut latencies: Vec<_> = results.iter().flat_map(|result| &result.latencies).collect();
    latencies.sort();
    let percentile =
        |percent: usize| latencies[latencies.len() * percent / 100].as_secs_f64() * 1e3;
    let created = Vec::from_iter(results.iter().map(Conversation::check_kept));
    let in_order =
        (0..).map_while(|index| created[index % created.len()].get(index / created.len()));
    let field =
        |name| in_order.clone().filter_map(move |game| Some(game[name].as_str()?.to_owned()));
    let lengths = Vec::from_iter(results.iter().flat_map(|result| result.body_bytes.clone()));
    Measured {
        per_second: latencies.len() as f64 / took.as_secs_f64(),
        median_ms: percentile(50),
        p99_ms: percentile(99),
        ids: field("id").collect(),
        tokens: field("token").collect(),
        body_bytes: lengths.iter().sum::<f64>() / lengths.len() as f64,
        median_body_bytes: median(lengths),
    }
}

/// A request whose answer is read later.
pub struct Talk(std::net::TcpStream);

impl Talk {
    pub fn send(node: SocketAddr, exchange: &Exchange) -> Self {
        assert!(node.ip().is_loopback());
        let stream = std::net::TcpStream::connect(node).unwrap();
        stream.set_read_timeout(Some(DEADLINE)).unwrap();
        let mut talk = Self(stream);
        talk.send_next(exchange);
        talk
    }

    pub fn send_next(&mut self, exchange: &Exchange) {
        self.0.write_all(&exchange.request).unwrap();
    }

    /// Hangs up in the way that a server notices at its first look.
    pub fn reset(self) {
        socket2::SockRef::from(&self.0).set_linger(Some(Duration::ZERO)).unwrap();
    }

    pub fn answer(&mut self) -> String {
        let (mut answer, mut piece) = (Vec::new(), [0; 1 << 14]);
        loop {
            let length = self.0.read(&mut piece).unwrap();
            assert!(length > 0, "the server hung up");
            answer.extend_from_slice(&piece[..length]);
            if let Some((status, body)) = parse(&answer) {
                assert!(matches!(status, 200 | 201), "{}", String::from_utf8_lossy(body));
                return String::from_utf8_lossy(body).into_owned();
            }
        }
    }
}

/// The median time of a swap, in milliseconds, for a lone client that plays these games.
pub fn lone_swap(node: SocketAddr, plans: &[Plan]) -> f64 {
    let game = |plan: &Plan| {
        let id = run(&[node], vec![vec![plan.create()]]).ids.remove(0);
        run(&[node], vec![plan.swaps(&id).collect()]).median_ms
    };
    median(plans.iter().map(game).collect())
}

struct Conversation {
    script: Vec<Exchange>,
    latencies: Vec<Duration>,
    body_bytes: Vec<f64>,
    /// The place in the script, the status and the body of each answer that is read after the timing.
    kept: Vec<(usize, u16, Vec<u8>)>,
}

impl Conversation {
    /// Checks the answers that were kept, and returns those of creates.
    fn check_kept(&self) -> Vec<Value> {
        let check = |(place, status, body): &(usize, u16, Vec<u8>)| {
            let mut plain = Vec::new();
            match is_gzip(body) {
                true => GzDecoder::new(&body[..]).read_to_end(&mut plain).map(drop).unwrap(),
                false => plain.clone_from(body),
            }
            self.script[*place].check(*status, &plain);
            (*status == 201).then(|| serde_json::from_slice(&plain).unwrap())
        };
        self.kept.iter().filter_map(check).collect()
    }
}

fn is_gzip(body: &[u8]) -> bool {
    body.starts_with(&[0x1f, 0x8b])
}

async fn converse(node: SocketAddr, script: Vec<Exchange>) -> Conversation {
    let mut stream = TcpStream::connect(node).await.unwrap();
    stream.set_nodelay(true).unwrap();
    let (mut answer, mut latencies) =
        (Vec::with_capacity(1 << 16), Vec::with_capacity(script.len()));
    let (mut kept, mut body_bytes) = (Vec::new(), Vec::with_capacity(script.len()));
    for (place, exchange) in script.iter().enumerate() {
        let began = Instant::now();
        stream.write_all(&exchange.request).await.unwrap();
        answer.clear();
        let (status, body) = loop {
            assert!(stream.read_buf(&mut answer).await.unwrap() > 0, "the server hung up");
            if let Some(whole) = parse(&answer) {
                break whole;
            }
        };
        latencies.push(began.elapsed());
        body_bytes.push(body.len() as f64);
        // Unpacking and parsing are a phone's work, and would take the processor from the server.
        if status == 201 || is_gzip(body) {
            kept.push((place, status, body.to_vec()));
        } else {
            exchange.check(status, body);
        }
    }
    Conversation { script, latencies, body_bytes, kept }
}

/// The status and the body, once all of it has arrived.
fn parse(answer: &[u8]) -> Option<(u16, &[u8])> {
    let mut headers = [httparse::EMPTY_HEADER; 16];
    let mut response = httparse::Response::new(&mut headers);
    let httparse::Status::Complete(start) = response.parse(answer).unwrap() else { return None };
    let length =
        response.headers.iter().find(|header| header.name == "content-length").unwrap().value;
    let length: usize = str::from_utf8(length).unwrap().parse().unwrap();
    Some((response.code?, answer.get(start..start + length)?))
}
