//! Writing JSON in WebAssembly, where a copy of any length is a call out of the module, and most writes are one mark.

use std::io;

pub fn to_string(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let mut text = Text(Vec::with_capacity(1024));
    serde_json::to_writer(&mut text, value)?;
    Ok(String::from_utf8(text.0).expect("JSON is UTF-8"))
}

struct Text(Vec<u8>);

impl Text {
    #[inline(never)]
    fn append(&mut self, bytes: &[u8]) {
        match bytes {
            &[mark] => self.0.push(mark),
            _ => self.0.extend_from_slice(bytes),
        }
    }
}

impl io::Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes);
        Ok(bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.append(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
