use std::io::{self, Read};

use starboard_pictures::grid::Grid;

/// A stream that arrives so many bytes at a time.
struct Pieces<'a>(&'a [u8], u64);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1).read(buffer)
    }
}

fn read(text: &str) -> Result<Grid, String> {
    let whole = Grid::read(text.as_bytes());
    for piece in [1, 2, 7] {
        assert_eq!(Grid::read(Pieces(text.as_bytes(), piece)), whole);
    }
    whole.map_err(|error| error.to_string())
}

const RED: &str = r#"{"x":0,"y":2,"color":"red"}"#;

#[test]
fn every_way_of_writing_a_stream_reads_alike() {
    let plain = read(&format!(r#"{RED} {{"x":0,"y":2,"color":"blue"}}"#)).unwrap();
    assert_eq!((plain.disk(0, 2), plain.disk(2, 0)), (Some("blue"), None));
    assert_eq!(plain.counts().collect::<Vec<_>>(), [("blue", 1), ("red", 1)]);
    let fancy = "{\r\n \"Color\": \"BL\\u0055E\", \"é\": [\"}\", {}],\r\n \"\\u0079\": 2.0, \"x\": 0e1 }\n\n";
    assert_eq!(read(&format!("\u{FEFF}{RED}\u{FEFF}{fancy}")), Ok(plain));
    assert_eq!(read(" \n"), Ok(Grid::default()));
}

#[test]
fn a_fault_is_named_with_its_object_and_line() {
    for (object, cause) in [
        (r#"{"x":3,"y":0,"color":"red"}"#, "expected 0, 1 or 2 for x, not 3"),
        (r#"{"x":0,"y":-1,"color":"red"}"#, "for y, not -1"),
        (r#"{"x":0.5,"y":0,"color":"red"}"#, "not 0.5"),
        (r#"{"x":"0","y":0,"color":"red"}"#, "expected 0, 1 or 2 for x"),
        (r#"{"x":0,"y":0,"color":"\u001b"}"#, "for color, not `\\u{1b}`"),
        (r#"{"x":0,"y":0,"color":[114,101,100]}"#, "for color"),
        (r#"{"x":0,"y":0}"#, "it has no color"),
        (r#"{"x":0,"y":0,"#, "the stream ends in the middle"),
        (r#"[0,0,"red"]"#, "not an array"),
    ] {
        let error = read(&format!("{RED}{RED}\n\n{object}")).unwrap_err();
        assert!(error.starts_with("object 3, line 3: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn the_limits_are_exact() {
    let with = |extra: String| read(&RED.replace('}', &format!(r#","z":{extra}}}"#)));
    let nested = |depth: usize| with("[".repeat(depth - 1) + &"]".repeat(depth - 1));
    assert!(nested(128).is_ok() && nested(129).unwrap_err().contains("limit of 128"));
    let long = |bytes: usize| with(format!("\"{}\"", "a".repeat(bytes - RED.len() - 7)));
    assert!(long(1 << 20).is_ok() && long((1 << 20) + 1).unwrap_err().contains("1 MiB"));
    assert!(Grid::read(b"{\"".chain(io::repeat(b'a'))).unwrap_err().to_string().contains("1 MiB"));
}

#[test]
fn each_disk_is_drawn_on_its_square() {
    let stream = format!(r#"{RED}{{"x":2,"y":0,"color":"white"}}"#);
    let pixels = read(&stream).unwrap().figure().to_image().to_rgba();
    let at = |x: usize, y: usize| &pixels[4 * ((140 + 160 * y) * 600 + 140 + 160 * x)..][..3];
    assert_eq!([at(0, 2), at(2, 0), at(1, 1)], [[230, 30, 30], [255, 255, 255], [185, 192, 202]]);
}
