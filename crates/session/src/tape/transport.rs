//! Starts the tape when a loader listens, and stops it when none does.
//!
//! A loader may look away for a while and count on the tape running on, so the tape is not stopped at once. When it
//! is, it is wound back to where the loader left it, and nothing is lost.

use zx48_formats::Playhead;
use zx48_machine::Machine;

use super::listener::{Listener, listens_soon, polls};

/// Frames for which the tape runs on with nobody listening. The ROM's loader sits out 50 of each leader.
const PATIENCE: u16 = 60;
/// The same for a loader that has only just heard a signal, and may sit out more of the leader than the ROM's.
const LEADER_PATIENCE: u16 = 300;
const LEADER_FRAMES: u16 = 10;
/// The same once interrupts are on again, which shows that the loader has finished.
const FINISHED_PATIENCE: u16 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Control {
    #[default]
    Automatic,
    PlayedByHand,
    StoppedByHand,
}

#[derive(Clone, Debug, Default)]
pub struct Transport {
    control: Control,
    listener: Listener,
    /// Set from when a loader listens until the tape stops.
    attention: Option<Attention>,
}

#[derive(Clone, Debug)]
struct Attention {
    /// Where the tape was when it was last listened to.
    place: Playhead,
    /// Frames of signal that had been listened to by then, without a break.
    heard: u16,
    /// Frames since then.
    ignored: u16,
    /// Whether the port has been read in those, too briefly to tell why.
    glanced: bool,
}

impl Attention {
    fn new(machine: &Machine, heard: u16) -> Self {
        Self { place: machine.deck().head().clone(), heard, ignored: 0, glanced: false }
    }

    fn patience(&self, machine: &Machine) -> u16 {
        let is_spent = || machine.deck().tape().is_some_and(|tape| self.place.silence_ahead(tape).is_none());
        match (self.may_be_in_leader(), machine.cpu().iff1) {
            _ if !polls(machine) && is_spent() => 0,
            (true, false) => LEADER_PATIENCE,
            (false, true) => FINISHED_PATIENCE,
            _ => PATIENCE,
        }
    }

    fn may_be_in_leader(&self) -> bool {
        self.heard < LEADER_FRAMES
    }
}

impl Transport {
    pub fn played_by_hand() -> Self {
        Self { control: Control::PlayedByHand, ..Self::default() }
    }

    pub fn stopped_by_hand() -> Self {
        Self { control: Control::StoppedByHand, ..Self::default() }
    }

    /// As if a loader had listened to a whole block, up to where the tape is now.
    pub fn after_block(machine: &Machine) -> Self {
        Self { attention: Some(Attention::new(machine, LEADER_FRAMES)), ..Self::default() }
    }

    /// Whether the tape is listened to, or was until a loader began to sit out the leader.
    pub fn has_listener(&self) -> bool {
        self.attention.as_ref().is_some_and(|attention| attention.ignored == 0 || attention.may_be_in_leader())
    }

    #[inline]
    pub fn end_frame(&mut self, machine: &mut Machine) {
        if self.attention.is_some() || !machine.deck().has_run_out() {
            self.follow(machine);
        }
    }

    fn follow(&mut self, machine: &mut Machine) {
        let playing = machine.deck().is_playing();
        let listening = self.listener.is_listening(machine);
        match (self.control, playing, listening) {
            (Control::StoppedByHand, _, true) => {}
            (Control::PlayedByHand, true, false) => self.attention = None,
            (Control::StoppedByHand | Control::PlayedByHand, false, _) => self.control = Control::Automatic,
            (_, _, true) => self.attend(machine),
            (_, _, false) => self.ignore(machine),
        }
    }

    fn attend(&mut self, machine: &mut Machine) {
        let (first, edges) = machine.sound();
        let has_signal = edges.iter().any(|edge| edge.levels.tape != first.tape);
        let before = self.attention.take().filter(|before| before.ignored == 0).map_or(0, |before| before.heard);
        if !machine.deck().has_run_out() {
            self.attention = Some(Attention::new(machine, if has_signal { before.saturating_add(1) } else { 0 }));
            machine.play_tape();
        }
    }

    fn ignore(&mut self, machine: &mut Machine) {
        let Some(attention) = &mut self.attention else { return };
        if attention.ignored == 0 {
            // The loader may have taken its last few bits in this frame.
            attention.place = machine.deck().head().clone();
        } else {
            attention.glanced |= machine.port_reads() > 0;
        }
        attention.ignored += 1;
        if attention.ignored < attention.patience(machine) {
            return;
        }
        // On noise, or on a block that it does not want, the ROM's loader listens for only a moment each second.
        if attention.glanced && !machine.cpu().iff1 && listens_soon(machine) {
            *attention = Attention::new(machine, 1);
        } else if let Some(attention) = self.attention.take() {
            stop_at(machine, attention.place);
        }
    }
}

/// Stops the tape at a place. If only silence is left it runs out instead, so that nothing has to be watched for.
pub fn stop_at(machine: &mut Machine, mut place: Playhead) {
    let Some(tape) = machine.deck().tape().cloned() else { return };
    let is_spent = place.silence_ahead(&tape).is_none();
    if is_spent {
        place = Playhead::at_block(tape.len());
    }
    machine.deck_mut().wind_to(place);
    if is_spent {
        machine.play_tape();
        // The deck finds the end when it is next brought up to date.
        machine.deck_mut();
    }
}
