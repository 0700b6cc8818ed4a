//! Ways of getting to one state that must agree: with and without a snapshot, and instant and real loading.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zx48_formats::{Media, Snapshot, SnapshotFormat, rom_block};
use zx48_machine::{Machine, Stop, View};
use zx48_session::{Content, Event, TapeMode};

use super::build::*;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(48), failure_persistence: None, ..ProptestConfig::default() }
}

const BUSY_BASIC: &str = "10 FLASH RND: BORDER RND*7: PRINT AT RND*20,0;RND: BEEP .01,RND*20: PAUSE 2: GO TO 10";

/// A machine that runs BASIC, or else random code in which the instructions that leave hidden state are common.
fn busy_machine(seed: u64) -> Machine {
    let listing = zx48_basic::compile(BUSY_BASIC.as_bytes(), &Default::default()).unwrap();
    let mut machine = session_with(Content::Listing(listing.into()), TapeMode::Fast).machine().clone();
    if !seed.is_multiple_of(4) {
        // EI; EI, HALT; LD A,I; LD A,R; BIT 0,(HL); SCF; PUSH AF; OUT (254),A; IN A,(255); two prefixes; LD A,(nn).
        let pieces: [&[u8]; 12] = [
            &[0xFB],
            &[0xFB, 0x76],
            &[0xED, 0x57],
            &[0xED, 0x5F],
            &[0xCB, 0x46],
            &[0x37],
            &[0xF5, 0xC1],
            &[0xD3, 0xFE],
            &[0xDB, 0xFF],
            &[0xDD, 0xDD, 0x00],
            &[0x3A, 0x28, 0x68],
            &[0x86, 0x77, 0x2C],
        ];
        let mut random = fastrand::Rng::with_seed(seed);
        let start = if random.bool() { 0x7000 } else { ORIGIN };
        let mut program = vec![0x21, 0x00, 0x58];
        (0..60).for_each(|_| program.extend(pieces[random.usize(..pieces.len())]));
        if random.bool() {
            program.iter_mut().filter(|byte| **byte == 0x76).for_each(|halt| *halt = 0);
        }
        machine.poke_bytes(start, &[&program[..], &[0xC3], &start.to_le_bytes()].concat());
        machine.cpu_mut().pc = start;
    }
    machine
}

fn run_frame(machine: &mut Machine) {
    while machine.run() != Stop::FrameEnd {}
}

/// A machine stopped at some instruction. With few `steps` it is at or near the interrupt, where state matters most.
fn stopped_machine() -> impl Strategy<Value = Machine> {
    (any::<u64>(), 0..40, prop_oneof![0..4, 0..12_000]).prop_map(|(seed, frames, steps)| {
        let mut machine = busy_machine(seed);
        (0..frames).for_each(|_| run_frame(&mut machine));
        (0..steps).for_each(|_| _ = machine.step());
        machine
    })
}

fn through(snapshot: &Snapshot, format: SnapshotFormat) -> Snapshot {
    let name = format!("a.{format:?}");
    match zx48_formats::read(&snapshot.write(format).unwrap(), &name).unwrap().media {
        Media::Snapshot(snapshot) => snapshot,
        other => panic!("{other:?}"),
    }
}

fn resumed(like: &Machine, snapshot: &Snapshot) -> Machine {
    let mut machine = Machine::new(zx48_roms::SPECTRUM_48K);
    *machine.peripherals_mut() = *like.peripherals();
    machine.load_snapshot(snapshot);
    machine
}

fn assert_same_future(mut one: Machine, mut other: Machine) {
    for frame in 0..=100 {
        run_frame(&mut one);
        run_frame(&mut other);
        assert_eq!((one.cpu(), one.time_in_frame()), (other.cpu(), other.time_in_frame()), "frame {frame}");
        assert!(one.memory() == other.memory(), "memory differs in frame {frame}");
        // A snapshot does not hold what the beam had drawn, or the speaker had played, of the frame that it cut.
        if frame > 0 {
            assert_eq!(one.sound(), other.sound(), "frame {frame}");
            assert_eq!(one.picture(View::Beam), other.picture(View::Beam), "frame {frame}");
        }
    }
}

/// Takes from a machine the state that the Z80 format has no place for.
fn as_z80_holds_it(mut snapshot: Snapshot) -> Snapshot {
    let r = &mut snapshot.registers;
    let is_woken = r.iff1 && snapshot.t_state < 32;
    r.pc -= u16::from(r.halted && !is_woken);
    (r.memptr, r.halted, r.after_ei, r.flags_set, r.after_ld_a_ir) = (0, false, false, false, false);
    (snapshot.speaker, snapshot.mic, snapshot.flash_counter) = (false, false, 0);
    snapshot
}

fn as_sna_holds_it(mut snapshot: Snapshot) -> Snapshot {
    (snapshot.t_state, snapshot.registers.iff1) = (0, snapshot.registers.iff2);
    let mut snapshot = as_z80_holds_it(snapshot);
    let below_stack = usize::from(snapshot.registers.sp) - 2 - 0x4000;
    snapshot.ram[below_stack..][..2].copy_from_slice(&snapshot.registers.pc.to_le_bytes());
    snapshot
}

/// Machine code that calls LD-BYTES and keeps AF, DE, HL and IX at [`RESULTS`].
fn call_to_rom(flag: u8, length: u16, loads: bool) -> Vec<u8> {
    let set_carry = if loads { 0x37 } else { 0xA7 };
    let at = |offset: u16| (RESULTS + offset).to_le_bytes();
    let call =
        [&[0xDD, 0x21][..], &words(&[TARGET]), &[0x11], &words(&[length]), &[0x3E, flag, set_carry, 0xCD, 0x56, 5]];
    let keep =
        [&[0x22][..], &at(0), &[0xED, 0x53], &at(2), &[0xDD, 0x22], &at(4), &[0xF5, 0xE1, 0x22], &at(6), &[0xC9]];
    [call.concat(), keep.concat()].concat()
}

const RESULTS: u16 = 33_000;

/// The program, variables, screen and the memory above RAMTOP that was never stack, once BASIC has stopped.
fn loaded_state(file: &[u8], mode: TapeMode) -> impl PartialEq + use<> {
    let mut session = playing(file, mode);
    let report = (0..20_000).find_map(|_| if let Event::Report(report) = session.run() { Some(report) } else { None });
    let parts = [session.program_bytes(), session.variable_bytes(), memory(&session, ORIGIN, 32_000)];
    (report.expect("BASIC should stop"), parts.map(<[u8]>::to_vec), session.machine().screen())
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn szx_saved_at_any_instruction_gives_the_same_next_100_frames(machine in stopped_machine()) {
        let again = resumed(&machine, &through(&machine.snapshot(), SnapshotFormat::Szx));
        assert_same_future(machine, again);
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn z80_and_sna_lose_only_what_they_have_no_place_for(machine in stopped_machine()) {
        let state = machine.snapshot();
        let held = [(SnapshotFormat::Z80, as_z80_holds_it(state.clone())), (SnapshotFormat::Sna, as_sna_holds_it(state.clone()))];
        for (format, held) in held {
            assert_same_future(resumed(&machine, &held), resumed(&machine, &through(&state, format)));
        }
    }

    #[test]
    fn instant_and_real_loading_leave_the_same_files(seed: u64, length in 1..200usize, spoilt in 0..6usize) {
        let numbers = zx48_basic::compile(format!("30 LET v={}: DIM a(3): LET a$=\"x\": STOP", seed % 9999).as_bytes(), &Default::default());
        let merged = zx48_formats::Tape::program("more", numbers.unwrap().program(), b"\x61\0\0\x07\0\0", None).unwrap();
        let program = basic("10 CLEAR 32767: LOAD \"b\"CODE : VERIFY \"\"CODE : MERGE \"\"");
        let bytes = code("b", TARGET, &noise(seed, length));
        let mut files = [program, code("a", TARGET + 9, b"unwanted"), bytes.clone(), bytes, merged.rom_blocks().collect()];
        if let Some(file) = files.get_mut(spoilt + 2) {
            let place = 1 + seed as usize % (file[1].len() - 1);
            file[1][place] ^= 0x10;
        }
        let file = tap(&files);
        prop_assert!(loaded_state(&file, TapeMode::Fast) == loaded_state(&file, TapeMode::Real));
    }
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn instant_and_real_loading_return_the_same_registers(
        seed: u64,
        flags in (prop_oneof![Just(255u8), 0..2u8], prop_oneof![4 => Just(0u8), 1 => any::<u8>()]),
        lengths in (0..20usize, prop_oneof![3 => Just(0i16), 1 => -3..4i16]),
        loads in prop::bool::weighted(0.7),
    ) {
        let caller = call_to_rom(flags.0 ^ flags.1, (lengths.0 as u16).saturating_add_signed(lengths.1), loads);
        let data = if seed.is_multiple_of(2) { noise(seed, lengths.0) } else { vec![0; lengths.0] };
        let program = basic("10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR 32768");
        let file = tap(&[program, code("call", ORIGIN, &caller), vec![rom_block(flags.0, &data)]]);
        let [fast, real] = MODES.map(|mode| {
            let mut session = playing(&file, mode);
            run_to_text(&mut session, "0 OK");
            [memory(&session, RESULTS, 8), memory(&session, TARGET, 24)].concat()
        });
        prop_assert_eq!(fast, real);
    }
}
