use zx48_cpu::{Cpu, disassemble};

use crate::flat::{Cycle, Flat};

#[test]
fn each_kind_of_operand_reads_as_zilog_wrote_it() {
    let cases: [(&[u8], &str); 16] = [
        (&[0x21, 0x00, 0x40], "LD HL,$4000"),
        (&[0x32, 0x78, 0x5C], "LD ($5C78),A"),
        (&[0x1A], "LD A,(DE)"),
        (&[0x20, 0xFE], "JR NZ,$8000"),
        (&[0xF5], "PUSH AF"),
        (&[0xFF], "RST $38"),
        (&[0xCB, 0x7E], "BIT 7,(HL)"),
        (&[0xDD, 0x36, 0xFB, 0x07], "LD (IX-$05),$07"),
        (&[0xDD, 0x66, 0x01], "LD H,(IX+$01)"),
        (&[0xFD, 0x65], "LD IYH,IYL"),
        (&[0xFD, 0xCB, 0x01, 0xEE], "SET 5,(IY+$01)"),
        (&[0xDD, 0xCB, 0x02, 0x30], "SLL (IX+$02),B"),
        (&[0xED, 0x7B, 0x3D, 0x5C], "LD SP,($5C3D)"),
        (&[0xED, 0xB8], "LDDR"),
        (&[0xED, 0x00], "DEFB $ED,$00"),
        (&[0xDD], "DEFB $DD"),
    ];
    for (code, text) in cases {
        let instruction = disassemble(0x8000, |address| code.get(address as usize - 0x8000).copied().unwrap_or(0));
        assert_eq!((instruction.text.as_str(), instruction.length as usize), (text, code.len()));
    }
}

#[test]
fn every_length_is_the_number_of_bytes_that_the_cpu_reads() {
    for prefix in [&[][..], &[0xCB], &[0xED], &[0xDD], &[0xFD, 0xCB, 0x10]] {
        for opcode in 0..=255 {
            let mut bus = Flat::with_code(&[prefix, &[opcode, 0x80, 0x80, 0x80]].concat());
            let instruction = disassemble(0, |address| bus.memory[address as usize]);
            let mut cpu = Cpu::default();
            [cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy, cpu.sp] = [0x9000; 6];
            bus.step_once(&mut cpu);
            let read = bus.cycles.iter().filter(|cycle| matches!(cycle, Cycle::Fetch(0..8, _) | Cycle::Read(0..8, _)));
            assert_eq!(read.count(), instruction.length as usize, "{}", instruction.text);
        }
    }
}
