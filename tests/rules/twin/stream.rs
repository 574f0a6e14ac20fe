//! "The stream".

use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher};

use super::digest::sha256;

pub struct Stream(ChaCha20);

impl Stream {
    pub fn new(seed: &str) -> Self {
        let key = sha256(format!("match3/stream/1:{seed}").as_bytes());
        Self(ChaCha20::new(&key.into(), &[0; 12].into()))
    }

    fn next_word(&mut self) -> usize {
        let mut bytes = [0; 2];
        self.0.apply_keystream(&mut bytes);
        u16::from_le_bytes(bytes).into()
    }

    pub fn draw(&mut self, n: usize) -> usize {
        for _ in 0..63 {
            let product = self.next_word() * n;
            if product % 65536 >= 65536 % n {
                return product / 65536;
            }
        }
        self.next_word() * n / 65536
    }
}
