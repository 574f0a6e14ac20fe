//! A relay between a node and PostgreSQL, which can cut connections, silence them, or lead elsewhere.

use std::future::pending;
use std::io;
use std::sync::{Arc, Mutex};

use reqwest::Url;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    /// PostgreSQL never hears of the commit.
    Commit,
    /// PostgreSQL commits, and the node never hears of it.
    Acknowledgement,
    /// PostgreSQL commits, and the connection stays open and says no more.
    Voice,
}

/// It lasts as long as the test's runtime.
pub struct Proxy {
    pub url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    target: String,
    next_loss: Option<Loss>,
    /// Connections are numbered from 1, and those up to `silenced` pass nothing on.
    opened: usize,
    silenced: usize,
}

impl Proxy {
    pub async fn to(database_url: &str) -> Self {
        let mut url = Url::parse(database_url).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        url.set_query(Some("sslmode=disable"));

        let proxy = Self { url: url.into(), state: Arc::default() };
        proxy.point_at(database_url);
        let state = Arc::clone(&proxy.state);
        tokio::spawn(async move {
            while let Ok((node, _)) = listener.accept().await {
                tokio::spawn(relay(node, Arc::clone(&state)));
            }
        });
        proxy
    }

    /// For new connections.
    pub fn point_at(&self, database_url: &str) {
        let url = Url::parse(database_url).unwrap();
        let target = format!("{}:{}", url.host_str().unwrap(), url.port().unwrap_or(5432));
        self.state.lock().unwrap().target = target;
    }

    pub fn lose_next(&self, loss: Loss) {
        self.state.lock().unwrap().next_loss = Some(loss);
    }

    pub fn opened(&self) -> usize {
        self.state.lock().unwrap().opened
    }

    /// As a firewall does when it forgets them. New ones work.
    pub fn silence_open_connections(&self) {
        let mut state = self.state.lock().unwrap();
        state.silenced = state.opened;
    }
}

async fn relay(mut node: TcpStream, state: Arc<Mutex<State>>) -> io::Result<()> {
    let (number, target) = {
        let mut state = state.lock().unwrap();
        state.opened += 1;
        (state.opened, state.target.clone())
    };
    let mut database = TcpStream::connect(target).await?;
    node.set_nodelay(true)?;
    database.set_nodelay(true)?;
    let (mut asked, mut answered) = ([0; 8192], [0; 8192]);
    loop {
        tokio::select! {
            length = node.read(&mut asked) => {
                let bytes = &asked[..length?];
                if number <= state.lock().unwrap().silenced {
                    return pending().await;
                }
                // A node sends this alone, once it has every earlier answer.
                let commits = bytes.ends_with(b"COMMIT\0");
                let loss = state.lock().unwrap().next_loss.take_if(|_| commits);
                if bytes.is_empty() || loss == Some(Loss::Commit) {
                    return Ok(());
                }
                database.write_all(bytes).await?;
                match loss {
                    Some(Loss::Acknowledgement) => return database.read_u8().await.map(drop),
                    Some(Loss::Voice) => return pending().await,
                    _ => {}
                }
            }
            length = database.read(&mut answered) => match length? {
                0 => return Ok(()),
                length => node.write_all(&answered[..length]).await?,
            },
        }
    }
}
