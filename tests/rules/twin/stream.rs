//! "The stream".

use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};

use super::digest::{Hash, sha256};
use super::positions::{Pos, refill_order};

pub struct Stream {
    key: Hash,
    cipher: ChaCha20,
}

impl Stream {
    /// Its purpose is `stream`, `deal` or `secret`.
    pub fn new(purpose: &str, text: &str) -> Self {
        Self::with_key(sha256(format!("match3/{purpose}/1:{text}").as_bytes()))
    }

    fn with_key(key: Hash) -> Self {
        Self { key, cipher: ChaCha20::new(&key.into(), &[0; 12].into()) }
    }

    fn next_word(&mut self) -> usize {
        let mut bytes = [0; 2];
        self.cipher.apply_keystream(&mut bytes);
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

    pub fn pick(&mut self, mut cells: Vec<Pos>) -> Option<Pos> {
        cells.sort_by_key(refill_order);
        (!cells.is_empty()).then(|| cells[self.draw(cells.len())])
    }

    /// The index of a weight. If they sum to 0, nothing is drawn.
    pub fn draw_weighted(&mut self, weights: &[usize]) -> Option<usize> {
        let sum = weights.iter().sum();
        let drawn = (sum > 0).then(|| self.draw(sum))?;
        (0..weights.len()).find(|&last| drawn < weights[..=last].iter().sum())
    }
}

impl Clone for Stream {
    fn clone(&self) -> Self {
        let mut copy = Self::with_key(self.key);
        copy.cipher.seek(self.cipher.current_pos::<u64>());
        copy
    }
}
