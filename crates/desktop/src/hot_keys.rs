//! The keys that work the emulator, not the Spectrum.

use crate::host::{HostKey, Press};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Help,
    SwitchTyping,
    NextJoystick,
    Open,
    Restart,
    Export,
    Quit,
    QuickSave,
    QuickLoad,
    Paste,
    Pause,
    Step,
    Rewind,
    FullSpeed,
    Reset,
    Nmi,
    PlayTape,
    RewindTape,
    NextBlock,
    Mute,
    Louder,
    Quieter,
    Screenshot,
    RecordGif,
}

/// An action, and what the help calls it.
pub(crate) type Binding = (Action, &'static str);

/// F1 to F12: alone, and with Shift.
pub(crate) const FUNCTION_KEYS: [(Binding, Option<Binding>); 12] = {
    use Action::*;
    [
        ((Help, "Help (click keys)"), None),
        ((SwitchTyping, "One-key keywords"), Some((NextJoystick, "Next joystick"))),
        ((Open, "Open a file"), Some((Restart, "Restart program"))),
        ((Export, "Export as .bas"), Some((Quit, "Quit"))),
        ((QuickSave, "Quick save"), Some((Paste, "Paste (or Ctrl+V)"))),
        ((Pause, "Pause"), Some((Step, "Step a frame"))),
        ((Rewind, "Rewind (hold)"), Some((RewindTape, "Rewind tape"))),
        ((FullSpeed, "Full speed (hold)"), Some((NextBlock, "Next tape block"))),
        ((QuickLoad, "Quick load"), Some((Reset, "Reset"))),
        ((PlayTape, "Play or stop tape"), Some((Nmi, "NMI"))),
        ((Mute, "Mute. PgUp and PgDn set the volume"), None),
        ((Screenshot, "Screenshot"), Some((RecordGif, "Record a GIF"))),
    ]
};

impl Action {
    /// `is_editing` is whether text is being typed as on a PC. Otherwise Ctrl+V is the Spectrum's `/`.
    pub fn for_press(press: &Press, is_editing: bool) -> Option<Self> {
        match press.key? {
            HostKey::Function(4) if press.alt => Some(Self::Quit),
            HostKey::Function(number) => {
                let (plain, shifted) = FUNCTION_KEYS.get(usize::from(number) - 1)?;
                Some(shifted.filter(|_| press.shift).unwrap_or(*plain).0)
            }
            HostKey::Pause => Some(Self::Pause),
            HostKey::PageUp => Some(Self::Louder),
            HostKey::PageDown => Some(Self::Quieter),
            HostKey::Insert if press.shift => Some(Self::Paste),
            HostKey::Shared(zx48_machine::Key::V) if press.ctrl && is_editing => Some(Self::Paste),
            _ => None,
        }
    }

    /// Whether holding its key does it over and over.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step | Self::Louder | Self::Quieter)
    }

    /// Whether it changes the machine in a way that a recorded script could not.
    pub fn escapes_journal(self) -> bool {
        use Action::*;
        matches!(self, NextJoystick | Open | Restart | QuickLoad | Reset | Nmi | PlayTape | RewindTape | NextBlock)
    }
}
