//! What the CPU is wired to.

/// One call for each kind of machine cycle. The bus keeps the time: each call says how long it lasts without waits.
pub trait Bus {
    /// Starts an instruction with an opcode fetch (4 T-states), or returns `None` to stop before it.
    fn begin(&mut self, address: u16) -> Option<u8>;

    /// Fetches the opcode after a prefix (4 T-states).
    fn fetch(&mut self, address: u16) -> u8;

    /// Reads memory (3 T-states).
    fn read(&mut self, address: u16) -> u8;

    /// Writes memory (3 T-states).
    fn write(&mut self, address: u16, value: u8);

    /// Works inside the CPU for `t_states`, with `address` left on the address lines.
    fn idle(&mut self, address: u16, t_states: u8);

    /// Reads a port (4 T-states).
    fn input(&mut self, port: u16) -> u8;

    /// Writes a port (4 T-states).
    fn output(&mut self, port: u16, value: u8);

    /// Acknowledges an interrupt (6 T-states) and returns the byte on the data lines.
    fn acknowledge(&mut self) -> u8;

    /// Looks at memory, taking no time and having no effect.
    fn peek(&self, address: u16) -> u8;
}
