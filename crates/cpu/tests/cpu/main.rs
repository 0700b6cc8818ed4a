mod disassembly;
mod flat;
mod fuse_vectors;
mod interrupts;
mod lock_step;
mod single_step;

fn shared(name: &str) -> Vec<u8> {
    let path = format!("{}/../../../shared/z80/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}
