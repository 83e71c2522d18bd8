use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, display_path};

/// The most bytes in a game or position file.
pub const FILE_LIMIT: usize = 16 << 20;
/// The most bytes in one line of a batch file, or from a person or a bot.
pub const LINE_LIMIT: usize = 1 << 20;

/// The lines of a text, as they arrive, in whatever form people have saved it.
///
/// It takes UTF-8, UTF-16 with a byte-order mark, and Windows-1252, with any kind of line end.
/// After [`Error::LongLine`] it goes on with the next line; after any other error it ends.
pub struct Lines {
    name: String,
    /// `None` once the text has ended or failed.
    reader: Option<Box<dyn BufRead + Send>>,
    limit: usize,
    number: u64,
    /// The last line ended in a carriage return, whose line feed may be still to come.
    after_return: bool,
    /// The rest of a line that was too long is still to be skipped.
    in_long_line: bool,
    ends_at_binary: bool,
}

impl Lines {
    /// The lines of the file at `path`, or of standard input for `-`, each up to `limit` bytes.
    pub fn open(path: &Path, limit: usize) -> Result<Lines, Error> {
        if path == Path::new("-") {
            return Ok(Lines::new("standard input", BufReader::new(io::stdin()), limit));
        }
        let name = display_path(path);
        match File::open(path) {
            Ok(file) => Ok(Lines::new(&name, BufReader::new(file), limit)),
            Err(cause) => Err(Error::Read { name, cause }),
        }
    }

    /// The lines of `reader`, which messages call `name`. Nothing is read until one is asked for.
    pub fn new(name: &str, reader: impl BufRead + Send + 'static, limit: usize) -> Lines {
        Lines {
            name: name.into(),
            reader: Some(Box::new(reader)),
            limit,
            number: 0,
            after_return: false,
            in_long_line: false,
            ends_at_binary: true,
        }
    }

    /// Makes it go on after [`Error::Binary`] too, as a dialogue must.
    #[must_use]
    pub fn past_binary_lines(self) -> Lines {
        Lines { ends_at_binary: false, ..self }
    }

    /// What messages call the text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line last returned, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The bytes up to the next line end, or just over `limit` of them.
    fn read_line(&mut self, reader: &mut dyn BufRead) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let available = match reader.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                Ok(available) => available,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if std::mem::take(&mut self.after_return) && available[0] == b'\n' {
                reader.consume(1);
                continue;
            }
            let end = available.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let skipped = self.in_long_line;
            if !skipped {
                line.extend_from_slice(&available[..end.unwrap_or(available.len())]);
            }
            self.after_return = end.is_some_and(|end| available[end] == b'\r');
            self.in_long_line = end.is_none() && (skipped || line.len() > self.limit);
            let used = end.map_or(available.len(), |end| end + 1);
            reader.consume(used);
            if !skipped && (end.is_some() || self.in_long_line) {
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut reader = self.reader.take()?;
        if self.number == 0 {
            reader = without_utf16(reader);
        }
        let bytes = match self.read_line(&mut reader) {
            Ok(bytes) => bytes?,
            Err(cause) => return Some(Err(Error::Read { name: self.name.clone(), cause })),
        };
        self.number += 1;
        self.reader = Some(reader);
        if bytes.contains(&0) {
            self.reader.take_if(|_| self.ends_at_binary);
            return Some(Err(Error::Binary { name: self.name.clone(), line: self.number }));
        }
        if bytes.len() > self.limit {
            return Some(Err(Error::LongLine { line: self.number, limit: self.limit }));
        }
        Some(Ok(decode(&bytes)))
    }
}

/// Turns UTF-16 into UTF-8. It looks at one byte only, since a person may have typed no more.
pub fn without_utf16(mut reader: Box<dyn BufRead + Send>) -> Box<dyn BufRead + Send> {
    match reader.fill_buf() {
        Ok([0xFE | 0xFF, ..]) => {
            Box::new(BufReader::new(DecodeReaderBytesBuilder::new().build(reader)))
        }
        _ => reader,
    }
}

fn decode(line: &[u8]) -> String {
    // Files that were joined end to end have marks in the middle too.
    let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
    match std::str::from_utf8(line) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(line).0.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads in pieces of `piece` bytes, as from a slow pipe.
    fn read(bytes: &[u8], piece: usize) -> Vec<String> {
        let reader = BufReader::with_capacity(piece, io::Cursor::new(bytes.to_vec()));
        Lines::new("text", reader, 8)
            .map(|line| line.unwrap_or_else(|e| format!("{e:?}")))
            .collect()
    }

    #[test]
    fn every_saved_form_reads_alike() {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            "\u{FEFF}4 é\r\n\r\n5".encode_utf16().flat_map(to_bytes).collect()
        };
        let forms = [
            "4 é\n\n5\n".into(),
            "\u{FEFF}4 é\r\n\r\n5".into(),
            "4 é\r\r5\r".into(),
            b"4 \xE9\n\n5".into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for (form, piece) in forms.iter().flat_map(|form| [(form, 1), (form, 64)]) {
            assert_eq!(read(form, piece), ["4 é", "", "5"], "{form:?}");
        }
    }

    #[test]
    fn a_long_line_is_reported_and_the_rest_still_read() {
        for piece in [1, 3, 64] {
            let lines = read(b"12345678\n123456789abcdef\r\nok", piece);
            assert_eq!(lines, ["12345678", "LongLine { line: 2, limit: 8 }", "ok"]);
        }
    }

    #[test]
    fn an_endless_line_is_refused_at_the_limit() {
        let mut lines = Lines::new("text", BufReader::new(io::repeat(b'4')), LINE_LIMIT);
        assert!(matches!(lines.next(), Some(Err(Error::LongLine { line: 1, .. }))));
    }

    #[test]
    fn binary_data_ends_the_text() {
        assert_eq!(read(b"4\x004\x00\n5", 64), [r#"Binary { name: "text", line: 1 }"#]);
    }
}
