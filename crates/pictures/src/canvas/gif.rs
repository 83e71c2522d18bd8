//! Looping GIFs with one palette.

use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::Colour;

/// The palette index that lets what is behind show through.
pub(crate) const CLEAR: u8 = 0;

/// One compressed frame, which may cover only part of the picture.
pub(crate) struct Cel(Frame<'static>);

impl Cel {
    /// `area` is the left, top, width and height, which [`super::MAX_SIDE`] keeps within 16 bits.
    pub(crate) fn new(area: [u32; 4], indices: Vec<u8>, shown_for: Duration) -> Cel {
        let [left, top, width, height] = area.map(|number| number as u16);
        let mut frame = Frame::from_indexed_pixels(width, height, indices, Some(CLEAR));
        (frame.left, frame.top, frame.dispose) = (left, top, DisposalMethod::Keep);
        // Browsers show anything quicker than 20 ms for a tenth of a second.
        frame.delay = (shown_for.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        frame.make_lzw_pre_encoded();
        Cel(frame)
    }

    /// Makes it vanish before the next one, as it must if that one has holes.
    pub(crate) fn cleared_after(mut self) -> Cel {
        self.0.dispose = DisposalMethod::Background;
        self
    }
}

pub(crate) fn encode(width: u32, height: u32, palette: &[Colour], cels: &[Cel]) -> Vec<u8> {
    let palette: Vec<u8> = palette.iter().flat_map(|colour| colour.rgb()).collect();
    let write = || -> Result<Vec<u8>, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        cels.iter().try_for_each(|cel| encoder.write_lzw_pre_encoded_frame(&cel.0))?;
        encoder.into_inner()
    };
    write().expect("frames of a checked size encode into memory")
}
