use std::fmt;

/// Red, green, blue and opacity. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub(crate) const CLEAR: Colour = Colour([0; 4]);
    pub(crate) const BLACK: Colour = Colour::hex(0);
    pub(crate) const WHITE: Colour = Colour::hex(0xFF_FFFF);

    pub(crate) const fn hex(rgb: u32) -> Colour {
        Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    pub(crate) const fn rgb(self) -> [u8; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }

    /// The colour `percent` of the way to `other`.
    pub(crate) fn mix(self, other: Colour, percent: u32) -> Colour {
        let blend = |a: u8, b: u8| (u32::from(a) * (100 - percent) + u32::from(b) * percent) / 100;
        Colour(std::array::from_fn(|channel| blend(self.0[channel], other.0[channel]) as u8))
    }

    /// Mixed with white.
    pub(crate) fn tint(self, percent: u32) -> Colour {
        self.mix(Colour::WHITE, percent)
    }

    /// Mixed with black.
    pub(crate) fn shade(self, percent: u32) -> Colour {
        self.mix(Colour::BLACK, percent)
    }

    pub(crate) const fn with_opacity(self, percent: u32) -> Colour {
        Colour([self.0[0], self.0[1], self.0[2], (255 * percent / 100) as u8])
    }

    /// How bright it looks, from 0 to 255.
    pub(crate) fn brightness(self) -> u32 {
        let [r, g, b] = self.rgb().map(u32::from);
        (299 * r + 587 * g + 114 * b) / 1000
    }

    /// How different two colours look, as a square.
    pub(crate) fn distance(self, other: Colour) -> u32 {
        let square = |channel: usize| u32::from(self.0[channel].abs_diff(other.0[channel])).pow(2);
        3 * square(0) + 5 * square(1) + 2 * square(2)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.rgb();
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}
