//! A relay between a node and PostgreSQL, which can cut a connection at its commit.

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
}

/// It lasts as long as the test's runtime.
pub struct Proxy {
    pub url: String,
    next_loss: Arc<Mutex<Option<Loss>>>,
}

impl Proxy {
    pub async fn to(database_url: &str) -> Self {
        let mut url = Url::parse(database_url).unwrap();
        let target = format!("{}:{}", url.host_str().unwrap(), url.port().unwrap_or(5432));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        url.set_query(Some("sslmode=disable"));

        let proxy = Self { url: url.into(), next_loss: Arc::default() };
        let next_loss = Arc::clone(&proxy.next_loss);
        tokio::spawn(async move {
            while let Ok((node, _)) = listener.accept().await {
                let database = TcpStream::connect(&target).await.unwrap();
                tokio::spawn(relay(node, database, Arc::clone(&next_loss)));
            }
        });
        proxy
    }

    pub fn lose_next(&self, loss: Loss) {
        *self.next_loss.lock().unwrap() = Some(loss);
    }
}

async fn relay(
    mut node: TcpStream,
    mut database: TcpStream,
    next_loss: Arc<Mutex<Option<Loss>>>,
) -> io::Result<()> {
    node.set_nodelay(true)?;
    database.set_nodelay(true)?;
    let (mut asked, mut answered) = ([0; 8192], [0; 8192]);
    loop {
        tokio::select! {
            length = node.read(&mut asked) => {
                let bytes = &asked[..length?];
                // A node sends this alone, once it has every earlier answer.
                let commits = bytes.ends_with(b"COMMIT\0");
                let loss = next_loss.lock().unwrap().take_if(|_| commits);
                if bytes.is_empty() || loss == Some(Loss::Commit) {
                    return Ok(());
                }
                database.write_all(bytes).await?;
                if loss == Some(Loss::Acknowledgement) {
                    return database.read_u8().await.map(drop);
                }
            }
            length = database.read(&mut answered) => match length? {
                0 => return Ok(()),
                length => node.write_all(&answered[..length]).await?,
            },
        }
    }
}
