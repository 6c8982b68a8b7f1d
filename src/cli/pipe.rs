//! Reads a pipe or a terminal so that the reader can notice when it falls quiet.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::time::Duration;

use crossbeam::channel::{Receiver, RecvTimeoutError, Sender, bounded};

use crate::input::{Feed, Text, text_of};

/// Text that a thread of its own reads. A read that outlasts `patience` gives `WouldBlock`.
struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    patience: Duration,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.fill_buf()?.is_empty() {
            match self.chunks.recv_timeout(self.patience) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => {}
            }
        }
        self.chunk.read(buffer)
    }
}

impl Text for BufReader<Pipe> {
    fn set_patience(&mut self, patience: Duration) {
        self.get_mut().patience = patience;
    }

    /// A pipe says for itself when it falls quiet.
    fn is_drained(&self) -> bool {
        false
    }
}

impl Feed<'_> {
    /// A pipe or a terminal.
    pub fn live(bytes: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, chunks) = bounded(32);
        // Never joined: a read of standard input cannot be interrupted.
        std::thread::Builder::new().spawn(move || pump(bytes, &sender))?;
        let pipe = Pipe { chunks, chunk: Cursor::default(), patience: Duration::ZERO };
        Ok(Self(Box::new(BufReader::new(pipe))))
    }
}

/// Sends text as it comes, until it ends or fails, or is no longer wanted.
fn pump(bytes: impl Read, chunks: &Sender<io::Result<Vec<u8>>>) {
    let mut text = BufReader::new(text_of(BufReader::with_capacity(1 << 16, bytes)));
    loop {
        let chunk = match text.fill_buf() {
            Ok([]) => return,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            chunk => chunk.map(<[u8]>::to_vec),
        };
        let count = chunk.as_ref().map_or(0, Vec::len);
        text.consume(count);
        if chunks.send(chunk).is_err() || count == 0 {
            return;
        }
    }
}
