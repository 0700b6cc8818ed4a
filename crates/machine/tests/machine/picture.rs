//! What the beam draws.

use zx48_formats::Frame;
use zx48_machine::{Display, Machine, View};

use crate::{machine_at, random_machine, run_frames};

const HALT: u8 = 0x76;

/// By its place on the paper.
fn pixel(machine: &Machine, view: View, x: isize, y: isize) -> u8 {
    let (x, y) = (Frame::PAPER_X.wrapping_add_signed(x), Frame::PAPER_Y.wrapping_add_signed(y));
    machine.picture(view).pixels()[y * Frame::WIDTH + x]
}

#[test]
fn attribute_gives_ink_paper_bright_and_flash() {
    let mut machine = machine_at(0, 0x8000, &[HALT]);
    machine.poke_bytes(0x4000, &[0x80; 3]);
    machine.poke_bytes(0x5800, &[0o21, 0o121, 0o221]);
    let mut after = |frames| {
        run_frames(&mut machine, frames);
        [0, 1, 8, 9, 16, 17].map(|x| pixel(&machine, View::Beam, x, 0))
    };
    assert_eq!(
        [after(16), after(1), after(15), after(1)],
        [[1, 2], [2, 1], [2, 1], [1, 2]].map(|[a, b]| [1, 2, 9, 10, a, b])
    );
}

#[test]
fn attribute_written_under_the_beam_splits_its_cell() {
    let mut machine = machine_at(14_336 + 2 * 224 + 150, 0x8000, &[0x3E, 0o20, 0x32, 0x00, 0x58, HALT]);
    run_frames(&mut machine, 1);
    assert_eq!([0, 2, 3, 7].map(|y| pixel(&machine, View::Beam, 0, y)), [0, 0, 2, 2]);
    assert_eq!(pixel(&machine, View::Memory, 0, 0), 2);
}

#[test]
fn quickest_writes_of_a_whole_frame_are_all_noted() {
    // LD SP,0x5B00; INC H; INC L; and then PUSH HL over the last eight rows of attributes.
    let round = [&[0x31, 0x00, 0x5B, 0x24, 0x2C][..], &[0xE5; 128]].concat();
    let mut machine = machine_at(0, 0x8000, &round.repeat(100));
    let before = machine.picture(View::Memory);
    run_frames(&mut machine, 1);
    let mut stepped = machine_at(0, 0x8000, &round.repeat(100));
    while stepped.step().is_none() {}
    assert!(machine.picture(View::Beam) == stepped.picture(View::Beam) && machine.picture(View::Beam) != before);
}

#[test]
fn border_changes_in_cells_of_eight_pixels() {
    // The OUT's second T-state is 15 after the start, in the second cell of the line above the paper.
    let mut machine = machine_at(14_336 - 224 + 5 - 15, 0x8000, &[0x3E, 5, 0xD3, 0xFE, HALT]);
    run_frames(&mut machine, 1);
    assert_eq!([(8, -2), (7, -1), (8, -1), (-1, 0)].map(|(x, y)| pixel(&machine, View::Beam, x, y)), [0, 0, 5, 5]);
}

#[test]
fn display_that_follows_a_machine_shows_what_a_new_one_would() {
    let mut display = Display::default();
    for seed in 0..12 {
        let mut machine = random_machine(seed);
        for frame in 0..20 {
            run_frames(&mut machine, 1);
            let view = if frame % 5 == 4 { View::Memory } else { View::Beam };
            let before = display.frame().clone();
            let changed = display.update(&machine, view);
            assert!(*display.frame() == machine.picture(view), "seed {seed}, frame {frame}");
            assert!(changed || *display.frame() == before);
        }
    }
}
