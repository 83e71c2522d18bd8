//! The mark by which Starboard knows a picture or a page that it made and nobody has changed.
//!
//! The mark is a comment at the end of the file. It holds the SHA-256 of the file without it.

use sha2::{Digest, Sha256};

/// The keyword of a PNG's text chunk, and the start of any other comment.
const KEYWORD: &str = "Starboard SHA-256";
/// A PNG's last chunk, `IEND`, is always these bytes.
const PNG_END: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";
const GIF_END: &[u8] = b";";

/// A format that can carry a mark.
#[derive(Clone, Copy)]
pub(crate) enum Carrier {
    Png,
    Gif,
    /// SVG or HTML.
    Markup,
}

impl Carrier {
    /// The format of a file that starts with `bytes`, as Starboard writes it.
    pub(crate) fn of(bytes: &[u8]) -> Option<Carrier> {
        let signatures: [(&[u8], Carrier); 4] = [
            (b"\x89PNG\r\n\x1A\n", Carrier::Png),
            (b"GIF89a", Carrier::Gif),
            (b"<svg xmlns=", Carrier::Markup),
            (b"<!doctype html>", Carrier::Markup),
        ];
        let found = signatures.into_iter().find(|(signature, _)| bytes.starts_with(signature));
        found.map(|(_, carrier)| carrier)
    }

    /// The bytes that must stay last in the file. The mark goes before them.
    fn trailer(self) -> &'static [u8] {
        match self {
            Carrier::Png => PNG_END,
            Carrier::Gif => GIF_END,
            Carrier::Markup => b"",
        }
    }

    /// The comment for a file that is `body` and then the trailer. Its length is always the same.
    fn mark(self, body: &[u8]) -> Vec<u8> {
        let hash = Sha256::new().chain_update(body).chain_update(self.trailer()).finalize();
        match self {
            Carrier::Png => {
                let data = format!("{KEYWORD}\0{hash:x}");
                let chunk = [b"tEXt", data.as_bytes()].concat();
                let length = (data.len() as u32).to_be_bytes();
                [&length[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
            }
            Carrier::Gif => {
                // A comment extension with one sub-block.
                let text = format!("{KEYWORD} {hash:x}");
                [&[0x21, 0xFE, text.len() as u8], text.as_bytes(), &[0]].concat()
            }
            Carrier::Markup => format!("<!-- {KEYWORD} {hash:x} -->\n").into(),
        }
    }
}

/// A PNG, a GIF, an SVG or a web page with the mark. Anything else comes back as it is.
pub fn marked(bytes: &[u8]) -> Vec<u8> {
    if let Some(carrier) = Carrier::of(bytes)
        && let Some(body) = bytes.strip_suffix(carrier.trailer())
        && !is_marked(bytes)
    {
        return [body, &carrier.mark(body), carrier.trailer()].concat();
    }
    bytes.into()
}

/// Whether `bytes` end in the mark of all the rest.
pub(crate) fn is_marked(bytes: &[u8]) -> bool {
    let Some(carrier) = Carrier::of(bytes) else { return false };
    let Some(rest) = bytes.strip_suffix(carrier.trailer()) else { return false };
    let Some(length) = rest.len().checked_sub(carrier.mark(b"").len()) else { return false };
    let (body, mark) = rest.split_at(length);
    mark == carrier.mark(body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_any_byte_spoils_the_mark() {
        let png = [b"\x89PNG\r\n\x1A\npixels", PNG_END].concat();
        for file in [&png[..], b"GIF89a;", b"<svg xmlns=\"\"/>\n", b"<!doctype html>\n"] {
            let whole = marked(file);
            assert!(is_marked(&whole) && !is_marked(file));
            assert_eq!(marked(&whole), whole);
            assert!(!is_marked(&[&whole[..], b"\n"].concat()));
            for index in 0..whole.len() {
                let mut changed = whole.clone();
                changed[index] ^= 1;
                assert!(!is_marked(&changed), "{index}");
            }
        }
        assert_eq!(marked(b"text"), b"text");
    }
}
