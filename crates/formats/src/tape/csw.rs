//! Reads CSW 1.01 and 2.0: the number of samples between each edge and the next, perhaps compressed.

use flate2::read::ZlibDecoder;

use super::Tape;
use super::block::{Block, Recording};
use super::builder::Builder;
use crate::bytes::{Reader, UnpackError, unpack};
use crate::{Error, MAX_FILE_SIZE, Warning};

pub(crate) const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
const PLAIN: u8 = 1;
const ZLIB: u8 = 2;

pub(crate) fn read(bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<Tape, Error> {
    let mut file = Reader::new(bytes, "the CSW header");
    file.take(SIGNATURE.len())?;
    let (rate, promised, compression, flags) = match file.array()? {
        [1, _] => {
            let (rate, [compression, flags, _, _, _]) = (file.u16()?, file.array()?);
            (rate.into(), 0, compression, flags)
        }
        [2, _] => {
            let (rate, promised, [compression, flags, extension]) = (file.u32()?, file.u32()?, file.array()?);
            file.take(16 + usize::from(extension))?;
            (rate, promised, compression, flags)
        }
        [major, minor] => {
            let cause = format!("CSW version {major}.{minor} is not supported; versions 1 and 2 are");
            return Err(Error::unsupported(SIGNATURE.len(), cause));
        }
    };
    let offset = file.offset();
    let (recording, whole) = read_pulses(file.remaining(), rate, compression, SIGNATURE.len() + 2, MAX_FILE_SIZE)?;
    let (mut count, mut end) = (0, 0);
    while let Some((_, next)) = recording.pulse_at(end) {
        (count, end) = (count + 1, next);
    }
    // Some programs count bytes where the header should count pulses.
    let short = count < promised && compression == PLAIN && promised as usize != end;
    let cut = !whole || short || count == 0 || end < recording.lengths.len();
    let cause = format!("the recording is cut short or damaged after {count} pulses");
    let ending = if cut { Err(Error::truncated(bytes.len(), cause)) } else { Ok(()) };
    finish_recording(recording, flags & 1 != 0, offset, ending, warnings)
}

/// Makes a tape of one recording. One that is cut short plays only if a whole block can be heard before the cut.
pub(super) fn finish_recording(
    recording: Recording,
    starts_high: bool,
    offset: usize,
    ending: Result<(), Error>,
    warnings: &mut Vec<Warning>,
) -> Result<Tape, Error> {
    let mut tape = Builder::default();
    tape.push(offset, Some(starts_high), Block::Recording(recording))?;
    tape.finish(ending, warnings)
}

/// Reads the body of a TZX's CSW block, and takes what it unpacks to out of `room`.
pub(super) fn read_tzx_block(body: &mut Reader, offset: usize, room: &mut usize) -> Result<Recording, Error> {
    let (pause_ms, rate, compression, _pulse_count) = (body.u16()?, body.u24()?, body.u8()?, body.u32()?);
    let (recording, whole) = read_pulses(body.remaining(), rate, compression, offset, *room)?;
    if !whole {
        return Err(Error::damaged(offset, "the compressed pulses of a CSW block are damaged"));
    }
    // Starting the decompressor is work too, however little comes out.
    super::tzx::spend(room, recording.lengths.len() + 1024, offset)?;
    Ok(Recording { pause_ms, ..recording })
}

/// Returns the recording, and whether its compressed stream was whole.
fn read_pulses(
    data: &[u8],
    rate: u32,
    compression: u8,
    offset: usize,
    room: usize,
) -> Result<(Recording, bool), Error> {
    if rate == 0 {
        return Err(Error::damaged(offset, "the recording's sample rate is 0"));
    }
    let (lengths, whole) = match compression {
        PLAIN => (data.to_vec(), true),
        ZLIB => match unpack(ZlibDecoder::new(data), room) {
            Ok(lengths) => (lengths, true),
            Err(UnpackError::Broken(lengths, _)) => (lengths, false),
            Err(UnpackError::PastLimit) => {
                return Err(Error::too_large("the unpacked tape is", MAX_FILE_SIZE).at(offset));
            }
        },
        _ => return Err(Error::unsupported(offset, format!("CSW compression type {compression} is unknown"))),
    };
    Ok((Recording { rate, lengths, pause_ms: 0 }, whole))
}
