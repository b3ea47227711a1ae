//! JPEG files. The decoder is the one that `image` uses, called directly since only then can it be stopped.

use std::sync::{Mutex, PoisonError};

use image::error::{DecodingError, ImageError, ImageResult};
use image::metadata::Orientation;
use image::{ColorType, ImageDecoder, ImageFormat};
use unriddle_search::{Limits, Meter};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// A file whose headers have been read.
pub(super) struct Jpeg<'a> {
    decoder: JpegDecoder<ZCursor<&'a [u8]>>,
    is_grey: bool,
}

impl<'a> Jpeg<'a> {
    /// Its decoding fails once `limits` have come.
    pub(super) fn open(file: &'a [u8], limits: &Limits) -> ImageResult<Self> {
        let headed = |colours| {
            let options =
                DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(colours);
            let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
            let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
            decoder.decode_headers().map(|()| decoder).map_err(failure)
        };
        let is_grey = headed(ColorSpace::RGB)?.input_colorspace() == Some(ColorSpace::Luma);
        let mut decoder = headed(if is_grey { ColorSpace::Luma } else { ColorSpace::RGB })?;
        let meter = Mutex::new(Meter::start(limits));
        decoder.set_cancel(move || {
            meter.lock().unwrap_or_else(PoisonError::into_inner).poll().is_err()
        });
        Ok(Self { decoder, is_grey })
    }
}

fn failure(error: DecodeErrors) -> ImageError {
    ImageError::Decoding(DecodingError::new(ImageFormat::Jpeg.into(), error))
}

impl ImageDecoder for Jpeg<'_> {
    fn dimensions(&self) -> (u32, u32) {
        self.decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()))
    }

    fn color_type(&self) -> ColorType {
        if self.is_grey { ColorType::L8 } else { ColorType::Rgb8 }
    }

    fn orientation(&mut self) -> ImageResult<Orientation> {
        let stated = self.decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
        Ok(stated.unwrap_or(Orientation::NoTransforms))
    }

    fn read_image(mut self, pixels: &mut [u8]) -> ImageResult<()> {
        self.decoder.decode_into(pixels).map_err(failure)
    }

    fn read_image_boxed(self: Box<Self>, pixels: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(pixels)
    }
}

/// The rest of a JPEG from each of its segments on, up to the first scan.
fn segments(jpeg: &[u8]) -> impl Iterator<Item = &[u8]> {
    const START_OF_SCAN: u8 = 0xda;
    std::iter::successors(jpeg.get(2..), |rest| match **rest {
        // Any marker may have fill bytes before it.
        [0xff, 0xff, ..] => Some(&rest[1..]),
        [0xff, marker, high, low, ..] if marker != START_OF_SCAN => {
            Some(rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default())
        }
        _ => None,
    })
}

/// Whether a JPEG lacks the marker that ends its image. The decoder would make up what is missing.
pub(super) fn is_cut_short(jpeg: &[u8]) -> bool {
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The segments before the first scan are skipped, since one may hold a whole thumbnail.
    !segments(jpeg).last().unwrap_or_default().windows(2).rev().any(|pair| pair == END_OF_IMAGE)
}

/// The bytes that decoding takes for each byte of the pixels. A progressive JPEG comes in several
/// passes, so all its coefficients are held, of two bytes each.
pub(super) fn bytes_per_sample(file: &[u8]) -> u64 {
    const PROGRESSIVE_FRAME: [u8; 2] = [0xff, 0xc2];
    if segments(file).any(|rest| rest.starts_with(&PROGRESSIVE_FRAME)) { 3 } else { 1 }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::DynamicImage;
    use unriddle_search::Cancel;

    use super::*;

    #[test]
    fn a_limit_stops_the_decoding() {
        let (mut file, cancel) = (Cursor::new(Vec::new()), Cancel::new());
        DynamicImage::new_rgb8(400, 400).write_to(&mut file, ImageFormat::Jpeg).unwrap();
        let limits = Limits::new().with_cancel(cancel.clone());
        let [whole, stopped] = [(); 2].map(|()| Jpeg::open(file.get_ref(), &limits).unwrap());
        assert!(DynamicImage::from_decoder(whole).is_ok());
        cancel.cancel();
        assert!(DynamicImage::from_decoder(stopped).is_err());
    }
}
