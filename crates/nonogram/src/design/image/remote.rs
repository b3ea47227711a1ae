//! The decoders as a WebAssembly module of their own, which a browser fetches with its first picture.
//!
//! A question is the file, its [`Format`], and whether its samples are wanted. The answer is the samples, if
//! they are, and a header. If the file is flawed, it is the error's message and a header of zeroes.

use bytemuck::{bytes_of, pod_read_unaligned};
use unriddle_platform::javascript::part;
use unriddle_search::{Limits, Meter};
use unriddle_text::InputError;

use super::{Decoder, Format, Layout};

const FORMATS: [Format; 4] = [Format::Png, Format::Jpeg, Format::Gif, Format::Netpbm];

/// The fields of a [`Layout`], and the working bytes.
type Header = [u64; 6];

/// The engine's side.
pub(super) struct Remote<'a> {
    file: &'a [u8],
    format: Format,
    header: Header,
}

impl<'a> Remote<'a> {
    pub(super) fn open(file: &'a [u8], format: Format) -> Result<Self, InputError> {
        ask(file, format, false).map(|(_, header)| Self { file, format, header })
    }
}

fn ask(file: &[u8], format: Format, wants_samples: bool) -> Result<(Vec<u8>, Header), InputError> {
    let mut answer = part("pictures", &[file, &[format as u8, wants_samples.into()]].concat());
    match pod_read_unaligned::<Header>(&answer.split_off(answer.len() - size_of::<Header>())) {
        [0, ..] => Err(InputError::new(String::from_utf8_lossy(&answer))),
        header => Ok((answer, header)),
    }
}

impl Decoder for Remote<'_> {
    fn layout(&self) -> Layout {
        let [width, height, channels, is_16_bit, orientation, _] = self.header;
        let layout = Layout::new(width as u32, height as u32, channels as usize);
        Layout { is_16_bit: is_16_bit == 1, orientation: orientation as u8, ..layout }
    }

    /// The samples are also held by the other module, and on their way from it.
    fn working_bytes(&self) -> u64 {
        self.header[5] + 3 * self.layout().bytes()
    }

    fn read(&mut self, samples: &mut [u8]) -> Result<(), InputError> {
        ask(self.file, self.format, true).map(|(read, _)| samples.copy_from_slice(&read))
    }
}

/// The decoders' side.
#[doc(hidden)]
pub fn decode_for_engine(question: &[u8]) -> Vec<u8> {
    let [file @ .., format, wants_samples] = question else { return Vec::new() };
    let mut meter = Meter::start(&Limits::new());
    let decoded =
        FORMATS[usize::from(*format)].open_here(file, &mut meter).and_then(|mut decoder| {
            let Layout { width, height, channels, is_16_bit, orientation } = decoder.layout();
            let header: Header = [
                width.into(),
                height.into(),
                channels as u64,
                is_16_bit.into(),
                orientation.into(),
                decoder.working_bytes(),
            ];
            let mut samples = Vec::new();
            if *wants_samples == 1 {
                let bytes = decoder.layout().bytes() as usize;
                samples.reserve_exact(bytes + size_of::<Header>());
                samples.resize(bytes, 0);
                decoder.read(&mut samples)?;
            }
            Ok((samples, header))
        });
    let (mut answer, header) =
        decoded.unwrap_or_else(|error| (error.message().into(), Header::default()));
    answer.extend(bytes_of(&header));
    answer
}
