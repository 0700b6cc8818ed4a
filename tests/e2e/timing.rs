//! Programs that count T-states.

use zx48_formats::{Frame, Media};

use crate::support::{Sandbox, shared};

#[test]
#[ignore = "needs ../shared"]
fn timing_probes_print_the_reference_tables() {
    for probe in ["memory-contention", "io-contention", "floating-bus", "interrupt-length"] {
        let expected = std::fs::read_to_string(shared(&format!("timing/{probe}.txt"))).unwrap();
        for (mode, frames) in [("fast", "1700"), ("real", "3000")] {
            let tape = shared(&format!("timing/{probe}.tap"));
            let run =
                Sandbox::new().zx48(&[&tape, "--headless", "--tape", mode, "--frames", frames, "--text"]).exits(0);
            let rows: Vec<_> = run.stdout.lines().take(expected.lines().count()).collect();
            assert_eq!(rows, expected.lines().collect::<Vec<_>>(), "{probe}, {mode}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn beam_probes_draw_the_reference_pictures() {
    for probe in ["border-stripes", "multicolour"] {
        let expected = Frame::from_png(&std::fs::read(shared(&format!("timing/{probe}.png"))).unwrap()).unwrap();
        for frames in ["100", "101"] {
            let (sandbox, tape) = (Sandbox::new(), shared(&format!("timing/{probe}.tap")));
            sandbox.zx48(&[&tape, "--headless", "--frames", frames, "--screenshot", "out.png"]).exits(0);
            let difference = Frame::from_png(&sandbox.read("out.png")).unwrap().difference(&expected);
            assert_eq!(difference.map(|(count, first, _)| (count, first)), None, "{probe}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn benchmark_workloads_reach_their_checksums() {
    let workloads =
        [("basic", 5103, 149, 0x9ce19a3f), ("screen", 5100, 951, 0xd7b2b968), ("idle", 5100, 0, 0x64a60ede)];
    for (name, frames, counter, crc) in workloads {
        for format in ["z80", "sna"] {
            let (sandbox, workload) = (Sandbox::new(), shared(&format!("bench/{name}.{format}")));
            sandbox.zx48(&[&workload, "--headless", "--frames", "5000", "--save", "end.szx"]).exits(0);
            let Media::Snapshot(end) = zx48_formats::read(&sandbox.read("end.szx"), "").unwrap().media else {
                panic!()
            };
            let word = |address: usize| u16::from_le_bytes([end.ram[address - 0x4000], end.ram[address - 0x3FFF]]);
            assert_eq!((word(23672), word(23728), crc32fast::hash(&end.ram[..6912])), (frames, counter, crc), "{name}");
        }
    }
}
