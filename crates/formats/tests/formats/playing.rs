//! The pulses that each kind of block makes, and the order in which blocks play.

use std::time::Duration;

use zx48_formats::{ErrorKind, Playhead, Tape, TapeEvent};

use crate::build::*;

const ROM: [u16; 6] = [2168, 667, 735, 855, 1710, 3223];

#[test]
fn a_standard_block_has_the_roms_timings() {
    let lengths = lengths(&Tape::from_blocks([vec![0xFF, 0x40]]));
    assert_eq!(lengths[..3223], [2168; 3223]);
    assert_eq!(lengths[3223..3225], [667, 735]);
    assert_eq!(lengths[3225..3241], [1710; 16]);
    assert_eq!(lengths[3241..3247], [855, 855, 1710, 1710, 855, 855]);
    assert_eq!(lengths[3257..], [MS, 999 * MS]);
}

#[test]
fn a_header_has_the_longer_pilot_tone() {
    let lengths = lengths(&Tape::from_blocks([vec![0x7F]]));
    assert_eq!(lengths.iter().take_while(|&&length| length == 2168).count(), 8063);
}

#[test]
fn only_the_used_bits_of_the_last_byte_play() {
    assert_eq!(lengths(&tape(&tzx(&[data(&[10, 20], 2, 0, &[0x7F])]))), [10, 10, 20, 20, MS]);
}

#[test]
fn the_last_pulse_gets_a_closing_edge_before_a_stop_or_the_end() {
    let pulse = |level, length| TapeEvent::Pulse { level, length };
    let tape = tape(&tzx(&[tone(9, 1), block(0x20, &[0], &[]), tone(8, 1), block(0x2A, &[0, 0], &[]), tone(7, 1)]));
    let closed = |length| [pulse(false, length), pulse(true, MS)];
    let expected = [&closed(9)[..], &[TapeEvent::Stop], &closed(8), &[TapeEvent::Stop], &closed(7)].concat();
    assert_eq!(events_from(Playhead::default(), &tape), expected);
}

#[test]
fn a_pause_finishes_the_pulse_then_goes_low_and_the_next_pulse_makes_no_edge() {
    let tape = tape(&tzx(&[tone(9, 1), block(0x20, &[3], &[]), tone(8, 2)]));
    assert_eq!(signal(&tape), [(false, 9), (true, MS), (false, 2 * MS + 8), (true, 8), (false, MS)]);
}

#[test]
fn set_level_picks_the_level_of_the_next_pulse() {
    assert_eq!(signal(&tape(&tzx(&[block(0x2B, &[1, 0], &[1]), tone(9, 1)]))), [(true, 9), (false, MS)]);
}

#[test]
fn a_direct_recording_leaves_its_last_level() {
    let tape = tape(&tzx(&[block(0x15, &[79, 0], &[3, 2, 0, 0, 0xF0, 0xBF]), tone(5, 1)]));
    assert_eq!(signal(&tape), [(true, 316), (false, 316), (true, 79), (false, 79), (true, 84), (false, MS)]);
}

#[test]
fn generalized_symbols_follow_their_polarity_flags() {
    let pilot = [(false, 100), (true, 100), (false, 100), (true, 20)];
    let data = [(false, 30 + 5), (true, 6 + 8), (false, 9 + 7 + 7), (true, MS)];
    assert_eq!(signal(&tape(&tzx(&[generalized()]))), [pilot, data].concat());
}

#[test]
fn csw_rounding_does_not_build_up() {
    let tape = tape(&csw(1, false, &[1; 44_100]));
    assert_eq!(lengths(&tape)[..44_100].iter().sum::<u32>(), 3_500_000);
}

#[test]
fn pzx_pulses_take_counts_long_lengths_and_zeros() {
    let tape = tape(&pzx(&[chunk(b"PULS", &words(&[0, 0x8002, 7, 0x8000, 0x9000, 0x8001, 0x8002, 1, 0x8002, 0, 5]))]));
    assert_eq!(signal(&tape), [(true, 7), (false, 7), (true, 0x9000), (false, 0x2_0001), (true, 5), (false, MS)]);
}

#[test]
fn pzx_data_can_be_a_direct_recording() {
    let tape = tape(&pzx(&[pzx_data(5, false, 0, &[79, 0], &[0, 79], &[0b1100_1000])]));
    assert_eq!(signal(&tape), [(true, 158), (false, 158), (true, 79), (false, MS)]);
}

#[test]
fn pzx_pilot_and_data_keep_their_levels_when_joined() {
    let lead = chunk(b"PULS", &words(&[50, 0x8002, 9, 3, 4]));
    let tape = tape(&pzx(&[lead, pzx_data(1, true, 6, &[1, 1], &[2, 2], &[0x80])]));
    let expected =
        [50, 9, 9, 3, 4, 2, 2, 6, MS].into_iter().enumerate().map(|(index, length)| (index % 2 == 1, length));
    assert_eq!(signal(&tape), expected.collect::<Vec<_>>());
}

#[test]
fn loops_jumps_and_calls_set_the_order() {
    let back = (-3i16) as u16;
    let tape = tape(&tzx(&[
        block(0x23, &[3], &[]),
        tone(2, 1),
        block(0x27, &[], &[]),
        block(0x24, &[2], &[]),
        block(0x26, &[2, 3, back], &[]),
        block(0x25, &[], &[]),
        block(0x23, &[3], &[]),
        tone(1, 1),
        block(0x27, &[], &[]),
        tone(3, 1),
    ]));
    assert_eq!(lengths(&tape), [1, 2, 1, 2, 3, MS]);
    assert_eq!(tape.playing_time(), Some(Duration::from_nanos(9 * 2000 / 7)));
}

#[test]
fn appending_keeps_the_second_tapes_jumps() {
    let mut first = tape(&tzx(&[tone(1, 1)]));
    first.append(tape(&tzx(&[block(0x23, &[2], &[]), tone(2, 1), tone(3, 1)])));
    assert_eq!(lengths(&first), [1, 3, MS]);
}

#[test]
fn a_loop_for_ever_without_a_pulse_is_refused_with_its_offset() {
    let back = |distance: i16| block(0x23, &[(-distance) as u16], &[]);
    for (before, distance) in [(tone(9, 9), 0), (block(0x20, &[5], &[]), 1), (tone(0, 9), 1), (tone(9, 0), 1)] {
        let error = refusal(&tzx(&[before.clone(), back(distance)]), "");
        assert!(error.to_string().contains("loops for ever"), "{error}");
        assert_eq!(error.offset(), Some(10 + before.len()));
    }
    assert!(refusal(&tzx(&[block(0x26, &[1, 0], &[])]), "").to_string().contains("loops for ever"));
}

#[test]
fn a_loop_for_ever_with_pulses_plays_and_is_listed_once() {
    let blocks = demo_blocks();
    let tape = tape(&tzx(&[standard(&blocks[0], 9), standard(&blocks[1], 9), block(0x23, &[0xFFFE], &[])]));
    assert_eq!(tape.playing_time(), None);
    assert_eq!(tape.rom_blocks().collect::<Vec<_>>(), blocks);
    let mut playhead = Playhead::default();
    assert_eq!([(); 3].map(|()| playhead.take_rom_block(&tape).unwrap().len()), [19, 42, 19]);
}

#[test]
fn calls_that_multiply_past_the_limit_are_refused() {
    let calls = block(0x26, &[&[1000][..], &[3; 1000]].concat(), &[]);
    let blocks = [block(0x24, &[65535], &[]), calls, block(0x25, &[], &[]), block(0x23, &[2], &[]), vec![0x27]];
    assert_eq!(refusal(&tzx(&blocks), "").kind(), ErrorKind::TooLarge);
}

#[test]
fn a_jump_outside_the_tape_is_refused() {
    for distance in [2, 0xFFFE] {
        assert_eq!(refusal(&tzx(&[tone(9, 9), block(0x23, &[distance], &[])]), "").offset(), Some(15));
    }
}

#[test]
fn time_moves_on_through_any_number_of_empty_pulses() {
    let tape = tape(&tzx(&[block(0x24, &[65535], &[]), tone(0, 65535), block(0x25, &[], &[])]));
    assert!(matches!(Playhead::default().next(&tape), TapeEvent::Pulse { length: 1, .. }));
}

#[test]
fn taking_a_rom_block_leaves_the_playhead_as_playing_it_would() {
    let bytes = &demo_blocks()[1];
    let even_pilot = data(&[2168, 667, 735, 855, 1710, 3224], 8, 0, bytes);
    let files = [tap(&demo_blocks()[1..]), tzx(&[even_pilot]), pzx(&[pzx_rom_block(bytes)])];
    for (tape, pilot) in files.iter().map(|file| tape(file)).zip([3223, 3224, 3223]) {
        let rest = events_from(Playhead::default(), &tape).split_off(pilot + 2 + 16 * bytes.len());
        for played in [0, 1, 2, pilot] {
            let mut playhead = Playhead::default();
            (0..played).for_each(|_| _ = playhead.next(&tape));
            assert_eq!(playhead.take_rom_block(&tape).as_ref(), Some(bytes));
            assert_eq!(events_from(playhead, &tape), rest);
        }
    }
}

#[test]
fn taking_a_rom_block_passes_pauses_stops_notes_and_empty_blocks() {
    let [header, body] = &demo_blocks()[..] else { unreachable!() };
    let between = [block(0x20, &[0], &[]), block(0x30, &[], &[0]), standard(&[], 5), block(0x20, &[5], &[])].concat();
    let files =
        [tzx(&[standard(header, 0), between, data(&ROM, 8, 0, body)]), pzx(&[header, body].map(|b| pzx_rom_block(b)))];
    for tape in files.map(|file| tape(&file)) {
        let mut playhead = Playhead::default();
        assert_eq!([(); 3].map(|()| playhead.take_rom_block(&tape)), [Some(header.clone()), Some(body.clone()), None]);
    }
}

#[test]
fn a_block_that_the_rom_could_not_read_whole_is_not_taken() {
    let bytes = [0xFF, 1, 0xFE];
    let files = [
        vec![data(&[1600, 400, 400, 450, 900, 3223], 8, 9, &bytes)],
        vec![data(&[2168, 667, 735, 855, 1710, 500], 8, 9, &bytes)],
        vec![data(&ROM, 7, 9, &bytes)],
        vec![data(&ROM, 8, 0, &bytes), data(&[855, 1710], 8, 9, &bytes)],
        vec![tone(500, 500), standard(&bytes, 9)],
    ];
    for blocks in files {
        let mut playhead = Playhead::default();
        assert_eq!(playhead.take_rom_block(&tape(&tzx(&blocks))), None);
        assert_eq!(playhead, Playhead::default());
    }
}

#[test]
fn a_block_is_passed_over_once_its_sync_has_begun() {
    let (tape, mut playhead) = (Tape::from_blocks([vec![0xFF, 0xFF], vec![1, 1]]), Playhead::default());
    (0..3224).for_each(|_| _ = playhead.next(&tape));
    assert_eq!(playhead.take_rom_block(&tape), Some(vec![1, 1]));
}

#[test]
fn bytes_given_back_play_as_they_would_have() {
    let tape = Tape::from_blocks([vec![0xFF, 0x12, 0x34, 0xD9]]);
    let (mut played, mut taken) = (Playhead::default(), Playhead::default());
    (0..3223 + 2 + 2 * 16).for_each(|_| _ = played.next(&tape));
    taken.take_rom_block(&tape);
    taken.give_back(&tape, 2);
    assert_eq!(taken, played);
}

#[test]
fn the_silence_ahead_reaches_to_the_next_signal() {
    let pause = |ms| block(0x20, &[ms], &[]);
    let ahead = |between: Vec<u8>, last: Vec<u8>| {
        let (tape, mut playhead) = (tape(&tzx(&[tone(500, 1), between, last])), Playhead::default());
        playhead.next(&tape);
        playhead.silence_ahead(&tape)
    };
    assert_eq!(ahead(vec![], tone(500, 1)), Some(0));
    assert_eq!(ahead(pause(7), tone(500, 1)), Some(7 * MS));
    assert_eq!(ahead(pause(0), tone(500, 1)), Some(u32::MAX));
    assert_eq!(ahead(pause(7), pause(0)), None);
}

#[test]
fn progress_rises_from_nothing_to_all() {
    let (tape, mut playhead) = (Tape::from_blocks(demo_blocks()), Playhead::default());
    let mut last = playhead.progress(&tape);
    assert_eq!(last, 0.0);
    while playhead.next(&tape) != TapeEvent::End {
        assert!(playhead.progress(&tape) >= last);
        last = playhead.progress(&tape);
    }
    assert_eq!((last, playhead.block_index()), (1.0, 2));
}
