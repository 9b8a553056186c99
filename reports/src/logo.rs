//! What a lab's logo may be.

use imagesize::ImageType;

use crate::Error;

/// Every report carries a copy of the logo, and holds it decoded while it is made.
pub(crate) const MAX_BYTES: usize = 2_000_000;
pub(crate) const MAX_SIDE: usize = 4000;

/// Checks format and size without decoding. Typst alone would also take SVG and PDF, at any size.
pub(crate) fn check_header(bytes: &[u8]) -> Result<(), Error> {
    let format = imagesize::image_type(bytes).map_err(|_| Error::LogoFormat)?;
    if !matches!(format, ImageType::Png | ImageType::Jpeg) {
        return Err(Error::LogoFormat);
    }
    let size = imagesize::blob_size(bytes).map_err(|_| Error::LogoDamaged)?;
    if bytes.len() > MAX_BYTES || size.width.max(size.height) > MAX_SIDE {
        return Err(Error::LogoTooLarge);
    }
    if format == ImageType::Jpeg && is_cut_short(bytes) {
        return Err(Error::LogoDamaged);
    }
    Ok(())
}

/// The JPEG decoder fills in a missing end with grey, so look for the end marker after the last scan's start.
fn is_cut_short(jpeg: &[u8]) -> bool {
    let last = |marker| jpeg.windows(2).rposition(|pair| pair == [0xFF, marker]);
    last(0xD9) <= last(0xDA)
}
