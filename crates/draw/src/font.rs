//! The one font of printed pages: DejaVu Sans, which has Latin, Greek, Cyrillic and more.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};
use unriddle_platform::IS_SITE;
use unriddle_platform::javascript::part;

/// The font's file.
pub fn embedded_font() -> &'static [u8] {
    dejavu::sans::regular()
}

/// The font's tables. Parsing them only finds where they lie.
pub(crate) struct Font(pub Face<'static>);

impl Font {
    pub fn new() -> Self {
        Self(Face::parse(Self::file(), 0).expect("the embedded font is sound"))
    }

    pub fn file() -> &'static [u8] {
        static PART: LazyLock<Vec<u8>> = LazyLock::new(|| part("font", &[]));
        if IS_SITE { &PART } else { embedded_font() }
    }

    /// The glyph of `character`, or the font's box for one that it lacks.
    pub fn glyph(&self, character: char) -> GlyphId {
        self.0.glyph_index(character).unwrap_or_default()
    }

    /// A length in the font's own units, as a share of its size.
    pub fn share(&self, units: impl Into<f64>) -> f64 {
        units.into() / f64::from(self.0.units_per_em())
    }

    /// The width of `character` at size 1.
    pub fn advance(&self, character: char) -> f64 {
        self.share(self.0.glyph_hor_advance(self.glyph(character)).unwrap_or(0))
    }

    /// The width of `text` at size 1.
    pub fn width(&self, text: &str) -> f64 {
        text.chars().map(|character| self.advance(character)).sum()
    }
}

/// The first character of `text` that a PDF would show as an empty box.
pub fn unprintable(text: &str) -> Option<char> {
    let font = Font::new();
    text.chars().find(|&it| !it.is_control() && font.0.glyph_index(it).is_none())
}
