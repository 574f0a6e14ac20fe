//! The one source of chance in a game.

use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use sha2::{Digest, Sha256};

use crate::engine::grid::{Bitboard, Pos};

const MAX_WORDS_A_DRAW: u32 = 64;
/// Four blocks, which is what vector code makes in the time of one.
const BUFFER_BYTES: usize = 256;

/// A sequence of random words. It has no `Debug`, since its key tells the future.
#[derive(Clone)]
pub struct Stream {
    key: [u8; 32],
    /// How many bytes have been read.
    position: u64,
    /// The stretch of the stream that `position` is in, if it is at hand.
    buffer: Option<Box<[u8; BUFFER_BYTES]>>,
}

impl Stream {
    pub fn new(seed: &str) -> Self {
        Self::keyed("match3/stream/1:", seed)
    }

    /// The stream of the first board, for a game that has a `deal`.
    pub fn of_deal(deal: &str) -> Self {
        Self::keyed("match3/deal/1:", deal)
    }

    /// The stream that buries secrets. It is apart so that their places have no say in any refill.
    pub fn of_secrets(seed: &str) -> Self {
        Self::keyed("match3/secret/1:", seed)
    }

    fn keyed(label: &str, text: &str) -> Self {
        let key = Sha256::new_with_prefix(label).chain_update(text).finalize().into();
        Self { key, position: 0, buffer: None }
    }

    /// A number below `n`, each as likely as any other. `n` is from 1 to 65,536.
    #[inline]
    pub fn draw(&mut self, n: u32) -> u32 {
        let mut product = self.next_word() * n;
        for _ in 1..MAX_WORDS_A_DRAW {
            let low = product & 0xFFFF;
            // The first test implies the second, and nearly always spares its division.
            if low >= n || low >= 0x1_0000 % n {
                break;
            }
            product = self.next_word() * n;
        }
        product >> 16
    }

    /// One of `cells`, each as likely as any other. It draws nothing if there are none.
    pub fn pick(&mut self, cells: impl Bitboard) -> Option<Pos> {
        (!cells.is_empty()).then(|| cells.nth(self.draw(cells.count())))?
    }

    /// An index into `weights`, each as likely as its weight. It draws nothing if they sum to 0.
    #[inline]
    pub fn weighted(&mut self, mut weights: impl Iterator<Item = u32> + Clone) -> Option<usize> {
        let total = weights.clone().sum();
        let (drawn, mut passed) = ((total > 0).then(|| self.draw(total))?, 0);
        weights.position(|weight| {
            passed += weight;
            drawn < passed
        })
    }

    #[inline]
    fn next_word(&mut self) -> u32 {
        let offset = (self.position as usize % BUFFER_BYTES) & !1;
        let buffer = match &self.buffer {
            Some(buffer) if offset != 0 => buffer,
            _ => self.fill_buffer(),
        };
        let word = u16::from_le_bytes([buffer[offset], buffer[offset + 1]]);
        self.position += 2;
        word.into()
    }

    #[cold]
    fn fill_buffer(&mut self) -> &[u8; BUFFER_BYTES] {
        let mut cipher = ChaCha20::new(&self.key.into(), &[0; 12].into());
        cipher.seek(self.position - self.position % BUFFER_BYTES as u64);
        let buffer = self.buffer.get_or_insert_with(|| Box::new([0; BUFFER_BYTES]));
        cipher.write_keystream(&mut buffer[..]);
        buffer
    }

    /// Another stream, keyed by what this one gives next.
    pub fn branch(&mut self) -> Self {
        let key = [(); 16].map(|()| (self.next_word() as u16).to_le_bytes());
        let mut branch = Self {
            key: *key.as_flattened().as_array().expect("32 bytes"),
            position: 0,
            buffer: None,
        };
        // Its copies then start with a full buffer.
        branch.next_word();
        branch
    }

    /// How much has been read.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Whether [`Stream::up_to`] has room for all the words.
    pub fn fits_up_to(&self, later: &Self) -> bool {
        later.position - self.position < BUFFER_BYTES as u64
    }

    /// The words that this stream gave before it became `later`, as many as fit, and then those of a new `branch`.
    pub fn up_to(&self, later: &Self, mut branch: Self) -> Self {
        let (mut real, buffer) = (self.clone(), branch.buffer.as_mut().expect("a branch has one"));
        for word in
            buffer[2..].chunks_exact_mut(2).take((later.position - self.position) as usize / 2)
        {
            word.copy_from_slice(&(real.next_word() as u16).to_le_bytes());
        }
        branch
    }

    /// Frees the buffer of a game that waits for its player.
    pub fn pack(&mut self) {
        self.buffer = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_the_key_stream_of_rfc_8439() {
        // Appendix A.1, vectors 1 and 2: a key and a nonce of zeros, blocks 0 and 1.
        let mut stream = Stream { key: [0; 32], position: 0, buffer: None };
        let words: Vec<u32> = (0..34).map(|_| stream.next_word()).collect();
        assert_eq!(words[..2], [0xb876, 0xade0]);
        assert_eq!(words[32..], [0x079f, 0xbee7]);
    }

    #[test]
    fn a_stream_up_to_a_point_tells_nothing_of_what_follows_it() {
        let words = |mut stream: Stream| Vec::from_iter((0..200).map(|_| stream.next_word()));
        let mut before = Stream::new("real");
        (0..125).for_each(|_| _ = before.next_word());
        let (mut after, branch) = (before.clone(), Stream::new("dice").branch());
        (0..7).for_each(|_| _ = after.next_word());
        let spliced = words(before.up_to(&after, branch.clone()));
        assert_eq!((&spliced[..7], &spliced[7..]), (&words(before)[..7], &words(branch)[7..]));
    }

    #[test]
    fn a_stream_without_its_buffer_goes_on_where_it_was() {
        let (mut kept, mut dropped) = (Stream::new("a"), Stream::new("a"));
        for n in 1..1000 {
            dropped.buffer = None;
            assert_eq!(kept.draw(n), dropped.draw(n));
        }
    }
}
