//! Image files, decoded under limits. Each format has a file that opens a [`Decoder`].

mod exif;
mod gif;
mod jpeg;
mod netpbm;
mod png;
mod polled;
mod remote;
#[cfg(test)]
mod tests;

use unriddle_platform::IS_SITE;
use unriddle_search::{Limits, Meter, Reservation, Stop};
use unriddle_text::{InputError, grouped};

pub use self::remote::decode_for_engine;

const MOST_PIXELS: u64 = 100_000_000;

/// How the files of the formats that are refused begin, after so many bytes of any value.
const OTHER_FORMATS: [(usize, &[u8], &str); 11] = [
    (8, b"WEBP", "WEBP"),
    (4, b"ftypavif", "AVIF"),
    (0, b"MM\0*", "TIFF"),
    (0, b"II*\0", "TIFF"),
    (0, b"BM", "BMP"),
    (0, b"\0\0\x01\0", "ICO"),
    (0, b"DDS ", "DDS"),
    (0, b"#?RADIANCE", "HDR"),
    (0, b"v/1\x01", "EXR"),
    (0, b"qoif", "QOI"),
    (0, b"farbfeld", "FF"),
];

/// A format that can be read.
#[derive(Clone, Copy, Debug)]
pub(super) enum Format {
    Png,
    Jpeg,
    Gif,
    Netpbm,
}

impl Format {
    /// The format of an image whose header is sound. `None` if `file` is no image.
    pub fn of(file: &[u8]) -> Option<Result<Self, InputError>> {
        // Many a title begins as some format does, but no text holds a zero.
        let is_binary = file.iter().take(64).any(|&byte| byte == 0);
        let format = match *file {
            [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Gif,
            [b'P', b'1'..=b'7', next, ..] if is_binary || next.is_ascii_whitespace() => {
                Self::Netpbm
            }
            _ if is_binary => {
                let (.., found) = OTHER_FORMATS.iter().find(|(skipped, signature, _)| {
                    file.get(*skipped..).is_some_and(|rest| rest.starts_with(signature))
                })?;
                return Some(Err(InputError::new(format!(
                    "found a picture in {found}; expected PNG, JPEG, GIF or PBM"
                ))));
            }
            _ => return None,
        };
        if matches!(format, Self::Jpeg) && jpeg::is_cut_short(file) {
            return Some(Err(cut_short()));
        }
        Some(format.open(file, &mut Meter::start(&Limits::new())).map(|_| format))
    }

    /// The pixels of `file`, with the room that they hold. The inner error is the limit that came first.
    pub fn decode(
        self,
        file: &[u8],
        meter: &mut Meter,
    ) -> Result<Result<(Image, Reservation), Stop>, InputError> {
        let memory = meter.memory().clone();
        let decoded = self.open(file, meter).and_then(|mut decoder| {
            let layout = decoder.layout();
            match Reservation::new(&memory, layout.bytes() + decoder.working_bytes()) {
                Ok(room) => {
                    let mut samples = vec![0; layout.bytes() as usize];
                    decoder.read(&mut samples)?;
                    Ok(Ok((Image { layout, samples }, room)))
                }
                Err(stop) => Ok(Err(stop)),
            }
        });
        // A decoder that a limit has stopped only says that it could not read on.
        meter.poll().map_or_else(|stop| Ok(Err(stop)), |()| decoded)
    }

    /// A decoder that has read only the header, and found the size within the limit. `meter` stops it.
    fn open<'a>(
        self,
        file: &'a [u8],
        meter: &'a mut Meter,
    ) -> Result<Box<dyn Decoder + 'a>, InputError> {
        if IS_SITE {
            Ok(Box::new(remote::Remote::open(file, self)?))
        } else {
            self.open_here(file, meter)
        }
    }

    /// The same, with the decoders of this program.
    fn open_here<'a>(
        self,
        file: &'a [u8],
        meter: &'a mut Meter,
    ) -> Result<Box<dyn Decoder + 'a>, InputError> {
        let decoder: Box<dyn Decoder> = match self {
            Self::Png => Box::new(png::Png::open(file, meter)?),
            Self::Jpeg => Box::new(jpeg::Jpeg::open(file, &meter.limits_left())?),
            Self::Gif => Box::new(gif::Gif::open(file, meter)?),
            Self::Netpbm => Box::new(netpbm::Netpbm::open(file, meter)?),
        };
        let Layout { width, height, .. } = decoder.layout();
        check_size(width, height).map(|()| decoder)
    }
}

fn check_size(width: u32, height: u32) -> Result<(), InputError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(damaged("it has no pixels")),
        1..=MOST_PIXELS => Ok(()),
        _ => Err(InputError::new(format!(
            "this picture is {} x {}, which is past the limit of 100 megapixels",
            grouped(width),
            grouped(height)
        ))),
    }
}

fn damaged(error: impl ToString) -> InputError {
    InputError::new(format!("this picture cannot be read: {}", error.to_string()))
}

fn cut_short() -> InputError {
    damaged("the file ends in the middle")
}

/// A file whose header has been read.
trait Decoder {
    fn layout(&self) -> Layout;

    /// The memory that reading takes besides the samples.
    fn working_bytes(&self) -> u64 {
        0
    }

    /// Fills `samples`, which are zeroes, and as many as the layout has.
    fn read(&mut self, samples: &mut [u8]) -> Result<(), InputError>;
}

/// How an image's samples are stored: row by row, and a pixel's channels together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub width: u32,
    pub height: u32,
    /// 1 for grey and 3 for red, green and blue; one more if alpha follows.
    channels: usize,
    /// Whether a sample has two bytes, the high one first.
    is_16_bit: bool,
    /// How it must be turned to be seen, from 1 to 8 as Exif numbers the ways.
    pub orientation: u8,
}

impl Layout {
    fn new(width: u32, height: u32, channels: usize) -> Self {
        Self { width, height, channels, is_16_bit: false, orientation: exif::UPRIGHT }
    }

    fn bytes(self) -> u64 {
        (u64::from(self.width) * u64::from(self.height) * self.channels as u64)
            << u8::from(self.is_16_bit)
    }
}

/// A decoded image.
pub(super) struct Image {
    pub layout: Layout,
    samples: Vec<u8>,
}

impl Image {
    /// An opaque image of these colours, row by row.
    pub fn from_colours(width: u32, height: u32, colours: Vec<[u8; 3]>) -> Self {
        Self { layout: Layout::new(width, height, 3), samples: colours.into_flattened() }
    }

    /// The red, green, blue and alpha of a pixel, as it is stored and not as it is turned.
    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 4] {
        let Layout { width, channels, is_16_bit, .. } = self.layout;
        let first = (y * width as usize + x) * channels;
        let mut narrowed = [0; 4];
        let samples = if is_16_bit {
            let (pairs, _) = self.samples[2 * first..][..2 * channels].as_chunks();
            for (narrow, &pair) in narrowed.iter_mut().zip(pairs) {
                *narrow = to_8_bits(u16::from_be_bytes(pair).into(), u16::MAX.into());
            }
            &narrowed[..channels]
        } else {
            &self.samples[first..][..channels]
        };
        match *samples {
            [grey] => [grey, grey, grey, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => [0; 4],
        }
    }
}

/// A sample that runs from 0 to `full`, as the nearest from 0 to 255.
fn to_8_bits(sample: u32, full: u32) -> u8 {
    ((sample.min(full) * 255 + full / 2) / full) as u8
}
