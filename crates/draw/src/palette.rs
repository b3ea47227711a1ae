//! The colours of every drawing. The accents follow Okabe and Ito, whose set stays distinct to
//! colour-blind readers.

use crate::Colour;

/// The page.
pub const PAPER: Colour = Colour(0xfb, 0xf9, 0xf4);
/// Text and filled cells.
pub const INK: Colour = Colour(0x22, 0x26, 0x2b);
/// Text that only labels.
pub const MUTED: Colour = Colour(0x66, 0x6c, 0x75);
/// Thin lines and undecided cells.
pub const RULE: Colour = Colour(0xcf, 0xcb, 0xc2);
/// Thin lines that must survive a printer.
pub const PRINTED_RULE: Colour = Colour(0x8c, 0x90, 0x96);
/// Light pieces, and text on dark ones.
pub const WHITE: Colour = Colour(0xff, 0xff, 0xff);
/// A wooden board.
pub const WOOD: Colour = Colour(0xe2, 0xc4, 0x95);
/// A frame or a hole in wood.
pub const DARK_WOOD: Colour = Colour(0x7a, 0x56, 0x34);
/// The first accent.
pub const BLUE: Colour = Colour(0x00, 0x72, 0xb2);
/// What is wrong or lost.
pub const RED: Colour = Colour(0xd5, 0x5e, 0x00);
/// What is right or won.
pub const GREEN: Colour = Colour(0x00, 0x9e, 0x73);
/// A further accent.
pub const PURPLE: Colour = Colour(0xb0, 0x55, 0x8c);
/// What is picked out.
pub const YELLOW: Colour = Colour(0xf0, 0xe4, 0x42);
