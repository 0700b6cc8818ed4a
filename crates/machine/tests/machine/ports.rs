//! The keyboard, EAR, the speaker, the floating bus and what is plugged in.

use zx48_machine::{Board, Joystick, Key, Keys, Machine, Mouse};

use crate::machine_at;

const IN_A_C: [u8; 2] = [0xED, 0x78];

fn read(t_state: u32, port: u16, prepare: impl FnOnce(&mut Machine)) -> u8 {
    let mut machine = machine_at(t_state, 0x8000, &IN_A_C);
    machine.cpu_mut().bc = port;
    prepare(&mut machine);
    machine.step();
    machine.cpu().a
}

#[test]
fn arrow_key_presses_caps_shift_and_digit() {
    let rows = |keys| [0xFEFE, 0xF7FE, 0xEFFE].map(|port| !read(100, port, |machine| machine.set_keys(keys)) & 0x1F);
    let arrows = [Keys::LEFT, Keys::DOWN, Keys::UP, Keys::RIGHT];
    assert_eq!(arrows.map(rows), [[1, 0x10, 0], [1, 0, 0x10], [1, 0, 0x08], [1, 0, 0x04]]);
}

#[test]
fn several_rows_are_read_at_once() {
    let keys = Keys::of(Key::A) | Keys::of(Key::W) | Keys::of(Key::B);
    let lines = [0xFDFE, 0xF9FE, 0x00FE, 0xFFFE].map(|port| read(100, port, |machine| machine.set_keys(keys)));
    assert_eq!(lines, [0xBE, 0xBC, 0xAC, 0xBF]);
}

#[test]
fn ear_follows_the_speaker_on_issue_3_and_mic_too_on_issue_2() {
    let after_out = |board, value| {
        let mut machine = machine_at(100, 0x8000, &[0x3E, value, 0xD3, 0xFE, 0xDB, 0xFE]);
        machine.set_board(board);
        (0..3).for_each(|_| _ = machine.step());
        machine.cpu().a
    };
    assert_eq!([7, 15, 23].map(|value| after_out(Board::Issue3, value)), [191, 191, 255]);
    assert_eq!([7, 15, 23].map(|value| after_out(Board::Issue2, value)), [191, 255, 255]);
}

#[test]
fn unanswered_port_reads_what_the_ula_is_fetching() {
    let paint = |machine: &mut Machine| {
        machine.poke_bytes(0x4000, &[1, 3]);
        machine.poke_bytes(0x5800, &[2, 4]);
    };
    let bytes: Vec<_> = (14_326..14_333).map(|t_state| read(t_state, 0x00FF, paint)).collect();
    assert_eq!(bytes, [0xFF, 1, 2, 3, 4, 0xFF, 0xFF]);
}

#[test]
fn idle_kempston_reads_0_and_an_absent_one_floats() {
    let mut pushed = Joystick::default();
    (pushed.left, pushed.fire) = (true, true);
    let joysticks = [None, Some(Joystick::default()), Some(pushed)];
    assert_eq!(joysticks.map(|joystick| read(100, 31, |m| m.peripherals_mut().joystick = joystick)), [0xFF, 0, 0x12]);
    assert_eq!(
        [0x3F, 0x5F, 0x9F].map(|port| read(100, port, |m| m.peripherals_mut().joystick = Some(pushed))),
        [0xFF; 3]
    );
}

#[test]
fn mouse_counts_up_from_the_bottom_left() {
    let mut mouse = Mouse::default();
    (mouse.x, mouse.y, mouse.left) = (200, 11, true);
    let ports = [0xFBDF, 0xFFDF, 0xFADF].map(|port| read(100, port, |m| m.peripherals_mut().mouse = Some(mouse)));
    assert_eq!(ports, [200, 180, 0xFD]);
}

#[test]
fn speaker_edge_past_the_end_of_a_frame_is_heard_in_the_next() {
    let mut machine = machine_at(69_865, 0x8000, &[0x3E, 0x10, 0xD3, 0xFE, 0xAF, 0xD3, 0xFE, 0x76]);
    let mut edges = || {
        machine.run();
        let (first, edges) = machine.sound();
        (first.speaker, edges.iter().map(|edge| (edge.time.0, edge.levels.speaker)).collect::<Vec<_>>())
    };
    assert_eq!([edges(), edges()], [(false, vec![(69_880, true)]), (true, vec![(7, false)])]);
}
