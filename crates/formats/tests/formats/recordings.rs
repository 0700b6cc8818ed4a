//! WAVs as cassettes make them, and the WAV and GIF that record a run.

use std::f64::consts::TAU;
use std::io::Cursor;

use hound::{SampleFormat, WavSpec};
use zx48_formats::{ErrorKind, Frame, GifWriter, Tape, TapeFormat, WavWriter, read};

use crate::build::*;

/// How a tape was played and recorded. Levels are fractions of full scale.
#[derive(Clone, Copy, Debug)]
struct Deck {
    rate: u32,
    bits: u16,
    float: bool,
    /// The gain of each channel.
    channels: &'static [f64],
    hiss: f64,
    hum: f64,
    offset: f64,
    speed: f64,
    /// How much the speed and the volume wander.
    wow: f64,
    /// The corners of the deck's response, in hertz.
    band: (f64, f64),
}

const GOOD: Deck = Deck {
    rate: 44_100,
    bits: 16,
    float: false,
    channels: &[0.5],
    hiss: 0.01,
    hum: 0.0,
    offset: 0.0,
    speed: 1.0,
    wow: 0.0,
    band: (60.0, 6000.0),
};

fn record(tape: &Tape, deck: Deck) -> Vec<u8> {
    const OVERSAMPLE: usize = 4;
    let sample_format = if deck.float { SampleFormat::Float } else { SampleFormat::Int };
    let channels = deck.channels.len() as u16;
    let mut file = Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate: deck.rate, bits_per_sample: deck.bits, sample_format };
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    let tick = 1.0 / f64::from(deck.rate) / OVERSAMPLE as f64;
    let [slow_gain, fast_gain] = [deck.band.0, deck.band.1].map(|corner| 1.0 - (-TAU * corner * tick).exp());
    let (mut random, mut ticks, mut left, mut slow, mut fast) = (fastrand::Rng::with_seed(3), 0, 0.0, 0.0, 0.0);
    for (level, length) in signal(tape) {
        // A closing edge and a pause are silence on a cassette. Pauses are shortened to keep the test quick.
        let input = if length >= MS { 0.0 } else { f64::from(level) * 2.0 - 1.0 };
        left += f64::from(length.min(200 * MS)) / 3.5e6;
        while left > 0.0 {
            let time = ticks as f64 * tick;
            let wander = deck.wow * (TAU * 3.0 * time).sin();
            (left, ticks) = (left - tick * deck.speed * (1.0 + wander), ticks + 1);
            fast += (input - fast) * fast_gain;
            slow += (fast - slow) * slow_gain;
            for gain in deck.channels.iter().filter(|_| ticks % OVERSAMPLE == 0) {
                let hiss = (random.f64() + random.f64() + random.f64() - 1.5) * 2.0 * deck.hiss;
                let clean = (fast - slow) * gain * (1.0 + 15.0 * wander);
                let value = (clean + hiss + deck.hum * (TAU * 50.0 * time).sin() + deck.offset).clamp(-0.99, 0.99);
                match sample_format {
                    SampleFormat::Float => writer.write_sample(value as f32).unwrap(),
                    SampleFormat::Int => {
                        writer.write_sample((value * 2f64.powi(i32::from(deck.bits) - 1)) as i32).unwrap()
                    }
                }
            }
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

#[test]
fn recordings_of_every_shape_and_fault_give_their_blocks() {
    let decks = [
        GOOD,
        Deck { bits: 8, rate: 22_050, ..GOOD },
        Deck { bits: 8, rate: 11_025, channels: &[-0.6], ..GOOD },
        Deck { rate: 8000, band: (60.0, 3000.0), ..GOOD },
        Deck { bits: 24, rate: 96_000, channels: &[0.0, 0.4], ..GOOD },
        Deck { bits: 32, float: true, rate: 48_000, channels: &[0.5, -0.5], ..GOOD },
        Deck { bits: 32, channels: &[0.004], hiss: 0.0002, offset: 0.3, ..GOOD },
        Deck { hiss: 0.12, ..GOOD },
        Deck { hum: 0.3, offset: -0.2, channels: &[0.3], ..GOOD },
        Deck { hum: 0.6, channels: &[0.2], ..GOOD },
        Deck { speed: 1.06, wow: 0.03, ..GOOD },
        Deck { speed: 0.93, band: (300.0, 2500.0), hiss: 0.03, ..GOOD },
        Deck { channels: &[8.0], hiss: 0.03, ..GOOD },
        Deck { hiss: 0.0, band: (0.0, 1e9), ..GOOD },
    ];
    let original = Tape::from_blocks(demo_blocks());
    let loads = |deck: &Deck| tape(&record(&original, *deck)).write(TapeFormat::Tap) == Ok(tap(&demo_blocks()));
    let failures: Vec<_> = decks.into_iter().filter(|deck| !loads(deck)).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn our_wav_is_within_a_sample_of_every_edge() {
    let original = Tape::from_blocks(demo_blocks());
    let file = original.write(TapeFormat::Wav).unwrap();
    let reader = hound::WavReader::new(&file[..]).unwrap();
    assert_eq!((reader.spec().sample_rate, reader.len() as usize), (44_100, file.len() - 44));
    let (ours, heard) = (lengths(&original), lengths(&tape(&file)));
    assert!(ours[1..ours.len() - 1].iter().zip(&heard[1..]).all(|(ours, heard)| ours.abs_diff(*heard) < 90));
}

#[test]
fn a_cut_recording_plays_only_if_a_whole_block_comes_before_the_cut() {
    let original = Tape::from_blocks(demo_blocks());
    for file in [original.write(TapeFormat::Wav).unwrap(), csw(2, true, &csw_pulses(&original))] {
        assert_eq!(refusal(&file[..file.len() / 5], "").kind(), ErrorKind::Truncated);
        assert_eq!(read(&file[..file.len() - 9], "").unwrap().warnings[0].offset(), Some(file.len() - 9));
    }
}

#[test]
fn the_start_of_a_block_does_not_pass_for_a_whole_one() {
    // A program's header starts 00 00, which has a good checksum.
    let pulses = csw_pulses(&Tape::program("a", &[], &[], None).unwrap());
    let cut_after = |bytes: usize| csw(1, false, &[&pulses[..8065 + 16 * bytes], &[0]].concat());
    assert_eq!(refusal(&cut_after(2), "").kind(), ErrorKind::Truncated);
    assert_eq!(read(&cut_after(19), "").unwrap().warnings.len(), 1);
}

#[test]
fn a_plain_tone_is_left_out_of_a_tap_with_a_warning() {
    let blocks = demo_blocks().iter().flat_map(|bytes| standard(bytes, 1000)).collect::<Vec<_>>();
    for length in [400, 1750, 2168, 3000] {
        let stored = tape(&tzx(&[tone(length, 1000), block(0x20, &[200], &[]), blocks.clone()]));
        for tape in [tape(&record(&stored, GOOD)), stored] {
            assert_eq!(
                written(&tape, TapeFormat::Tap),
                (tap(&demo_blocks()), vec!["a tone with no data after it is left out".into()]),
                "{length}"
            );
        }
    }
}

#[test]
fn a_wav_whose_length_was_never_filled_in_is_read_to_its_end() {
    let mut file = Tape::from_blocks(demo_blocks()).write(TapeFormat::Wav).unwrap();
    for filler in [0, 0xFF] {
        file[40..44].fill(filler);
        assert_eq!(tape(&file).rom_blocks().collect::<Vec<_>>(), demo_blocks());
    }
}

fn wav_of(parts: &[&[i16]]) -> Vec<u8> {
    let mut writer = WavWriter::new(Cursor::new(Vec::new()), 48_000).unwrap();
    parts.iter().for_each(|part| writer.push(part).unwrap());
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_silent_or_compressed_wav_is_refused() {
    let mut file = wav_of(&[&[7; 1000]]);
    assert!(refusal(&file, "").to_string().contains("silent"));
    file[20] = 0x55;
    assert_eq!(refusal(&file, "").kind(), ErrorKind::Unsupported);
}

#[test]
fn recorded_sound_reads_back() {
    let file = wav_of(&[&[1, -2], &[], &[i16::MIN]]);
    let reader = hound::WavReader::new(&file[..]).unwrap();
    assert_eq!(reader.spec().sample_rate, 48_000);
    assert_eq!(reader.into_samples().collect::<Result<Vec<i16>, _>>().unwrap(), [1, -2, i16::MIN]);
}

/// Each picture that a viewer would show, with its delay.
fn play_gif(frames: impl Iterator<Item = Frame>) -> (Vec<(Frame, u16)>, usize) {
    let mut writer = GifWriter::new(Vec::new()).unwrap();
    frames.for_each(|frame| writer.push(&frame).unwrap());
    let file = writer.finish().unwrap();
    let (mut decoder, mut canvas, mut shown) = (gif::Decoder::new(&file[..]).unwrap(), Frame::default(), Vec::new());
    while let Some(image) = decoder.read_next_frame().unwrap() {
        for (index, &colour) in image.buffer.iter().enumerate().filter(|&(_, &c)| Some(c) != image.transparent) {
            let (x, y) = (index % usize::from(image.width), index / usize::from(image.width));
            canvas.pixels_mut()[(usize::from(image.top) + y) * Frame::WIDTH + usize::from(image.left) + x] = colour;
        }
        shown.push((canvas.clone(), image.delay));
    }
    (shown, file.len())
}

fn dot(place: usize) -> Frame {
    let mut frame = Frame::default();
    frame.pixels_mut()[place] = 15;
    frame
}

#[test]
fn a_gif_holds_a_still_picture_instead_of_repeating_it() {
    let (shown, _) = play_gif((0..150).map(|frame| dot(frame / 50 * 1000)));
    assert_eq!(shown, [(dot(0), 100), (dot(1000), 100), (dot(2000), 100)]);
}

#[test]
fn a_gif_keeps_the_machines_time_and_stores_only_changes() {
    let (shown, size) = play_gif((0..1250).map(dot));
    assert!(shown.iter().all(|&(_, delay)| delay >= 2));
    // 1,250 frames are 24.96 s, and the last is always shown for the shortest delay.
    assert_eq!(shown.iter().map(|&(_, delay)| delay).sum::<u16>(), 2497);
    assert_eq!(shown.last().unwrap().0, dot(1249));
    assert!(size < 1250 * 30, "{size}");
}
