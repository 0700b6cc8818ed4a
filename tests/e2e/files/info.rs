//! `zx48 info`

use zx48_formats::{Snapshot, SnapshotFormat};

use super::build::*;
use crate::support::{Run, Sandbox};

fn info(name: &str, content: &[u8]) -> Run {
    Sandbox::new().write(name, content).zx48(&["info", name]).exits(0)
}

#[test]
fn a_tape_shows_its_blocks_names_lengths_checksums_autostart_and_time() {
    let mut bytes = code("bytes\x1B", TARGET, &[0; 100]);
    bytes[1][5] = 1;
    let file = tzx(&[standard(&[basic("10 CLS"), bytes].concat(), 1000), pause(0), turbo(500, &[1; 9], 0)]);
    let expected = r#"a.tap: TZX tape, 6 blocks, playing time 0:18.9
   #  Kind             Length  Checksum    Time  Contents
   1  Standard data        19  ok        0:06.1  Program: "test" LINE 0, 6 bytes
   2  Standard data         8  ok        0:03.0  6 bytes, flag 255
   3  Standard data        19  ok        0:06.1  Bytes: "bytes?" CODE 40000,100
   4  Standard data       102  BAD       0:03.4  100 bytes, flag 255
   5  Stop the tape
   6  Turbo data            9            0:00.3  pilot 500 x 1600 T, sync 400/400 T, bits 500/1000 T
"#;
    assert_eq!(info("a.tap", &file).stdout, expected);
}

#[test]
fn a_recording_shows_the_blocks_that_can_be_heard_in_it() {
    let wav = tape_in(&tap(&[basic(ANSWER)])).write(zx48_formats::TapeFormat::Wav).unwrap();
    info("a.wav", &wav).prints("WAV tape, 1 block").prints("heard in it").prints("Program: \"test\" LINE 0");
}

#[test]
fn a_snapshot_shows_its_registers() {
    let mut snapshot = Snapshot::default();
    let r = &mut snapshot.registers;
    (r.pc, r.sp, r.af, r.hl_alt, r.i, r.iff1) = (0x8001, 0xFF4A, 0x1241, 0x2758, 0x3F, true);
    let run = info("a", &snapshot.write(SnapshotFormat::Szx).unwrap()).prints("SZX snapshot of a 48K Spectrum");
    for text in ["PC  8001", "SP  FF4A", "AF  1241", "HL' 2758", "I   3F", "Flags -Z-----C", "interrupts on"] {
        assert!(run.stdout.contains(text), "no {text} in\n{}", run.stdout);
    }
}

#[test]
fn a_listing_shows_its_size_and_the_tape_that_it_makes() {
    info("a.bas", b"5 CLS").prints("1 line, 6 bytes, starts at line 5").prints("Program: \"a\" LINE 5");
}

#[test]
fn a_name_on_tape_cannot_steer_the_terminal() {
    let header = zx48_formats::rom_block(0, b"\x03\x1B[2J\x9B\x07    \x01\0\0\x80\0\x80");
    let run = info("a.tap", &tap(&[vec![header]])).prints(r"\{27}[2J\{155}\{7}");
    assert!(!run.stdout.contains(|c: char| c.is_control() && c != '\n'));
}
