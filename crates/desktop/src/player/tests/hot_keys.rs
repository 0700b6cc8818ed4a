//! The hot keys, and the options that work without one.

use std::fs;

use super::*;
use crate::states::Shelf;

const COUNT: &str = "10 LET n=0\n20 LET n=n+1: PRINT AT 0,0;n: GO TO 20";

impl Rig {
    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(name)).unwrap()
    }

    fn status(&self) -> Status {
        self.player.status(&self.session)
    }

    fn kept(&self) -> Vec<String> {
        Shelf::kept(self.folder.path()).states(None).into_iter().map(|state| state.program).collect()
    }

    /// The frames that run in this much of the host's time.
    fn frames_in(&mut self, millis: u64) -> usize {
        let end = self.player.host.now + Duration::from_millis(millis);
        std::iter::repeat_with(|| self.run(1).player.host.now).take_while(|&now| now <= end).count()
    }
}

#[test]
fn the_help_comes_and_goes_and_its_esc_is_not_break() {
    let mut rig = Rig::new(COUNT);
    rig.then(function(1)).run(2);
    assert_ne!(rig.player.host.shown, *rig.player.display.frame());
    rig.then(tap(&[HostKey::Escape])).run(10);
    assert_eq!((&rig.player.host.shown, rig.session.report()), (rig.player.display.frame(), None));
    assert_eq!(rig.player.host.title, "game - zx48 (F1 for help)");
}

#[test]
fn pause_stops_the_machine_and_each_step_is_one_frame() {
    let mut rig = Rig::new(COUNT);
    let start = rig.player.host.now;
    rig.then(function(6)).then(text("x")).wait(50).then(shifted(function(6))).wait(50).then(function(6));
    assert_eq!(rig.matrix(1).concat().replace("caps", ""), "");
    assert!((rig.player.host.now - start).as_millis() > 1000 && rig.player.is_paused);
    assert!((rig.run(1).player.host.now - start).as_millis() > 2000 && !rig.player.is_paused);
    assert_eq!(rig.frames_in(1000), 50);
}

#[test]
fn a_tap_straight_after_a_pause_or_a_rewind_is_played() {
    assert_eq!(Rig::new(COUNT).then(function(6)).then([function(6), tap(&[LEFT])].concat()).matrix(1), ["caps+5"]);
    assert_eq!(Rig::new(COUNT).then([function(7), tap(&[LEFT])].concat()).matrix(1), ["caps+5"]);
}

#[test]
fn full_speed_lasts_while_its_key_is_held_and_is_silent() {
    let mut rig = Rig::new(COUNT);
    assert!(rig.then([down(HostKey::Function(8))]).frames_in(200) > 150 && rig.player.host.gain.is_none());
    rig.then([HostEvent::FocusLost]).run(20);
    assert!(rig.frames_in(1000) == 50 && rig.player.host.gain.is_some());
}

#[test]
fn mute_and_volume_set_the_gain() {
    let mut rig = Rig::with(COUNT, |options| options.volume = 60);
    assert_eq!(rig.then(function(11)).run(2).player.host.gain, None);
    assert_eq!(rig.then(tap(&[HostKey::PageDown])).run(2).player.host.gain, Some(0.25));
}

#[test]
fn rewind_goes_back_over_a_minute_and_lets_go_of_the_keys_of_the_past() {
    let mut rig = Rig::new("10 PAUSE 0: GO TO 10");
    rig.then([down(LEFT)]).wait(200).then([up(LEFT)]).run(3200);
    rig.then([down(HostKey::Function(7))]).wait(570).then([up(HostKey::Function(7))]).run(1);
    assert!((20..190).contains(&rig.session.frames()), "{}", rig.session.frames());
    assert_eq!(rig.matrix(1), [""]);
}

#[test]
fn a_reset_keeps_the_state_and_can_be_rewound() {
    let mut rig = Rig::new(COUNT);
    rig.run(20).then(shifted(function(9))).run(5);
    assert_eq!((rig.session.program_bytes().len(), rig.kept().len()), (0, 1));
    rig.player.close(&rig.session);
    assert_eq!(rig.kept().len(), 1, "the empty machine would hide it");
    rig.then([down(HostKey::Function(7))]).wait(8).then([up(HostKey::Function(7))]).run(1);
    assert!(rig.listing().contains("LET n=n+1"));
}

#[test]
fn quick_load_comes_back_to_the_quick_save_and_keeps_what_it_replaces() {
    let mut rig = Rig::new(COUNT);
    assert!(rig.then(function(9)).run(1).notice().contains("no quick save"));
    let saved = *rig.then(function(5)).run(1).session.machine().memory();
    rig.run(50).then(function(9)).run(1);
    assert!(*rig.session.machine().memory() == saved && rig.session.listing().is_some());
    assert_eq!(rig.kept(), ["game"]);
}

#[test]
fn a_quick_save_belongs_to_its_file_and_to_the_states_that_were_kept_of_that() {
    let mut rig = Rig::new(COUNT);
    fs::create_dir(rig.folder.path().join("other")).unwrap();
    fs::write(rig.folder.path().join("other/game.bas"), "10 PRINT 2").unwrap();
    rig.then(function(5)).then([function(3), text("other\ngame\n")].concat()).run(9);
    assert!(rig.then(function(9)).run(1).notice().contains("no quick save") && rig.listing() == "10 PRINT 2\n");
    rig.then([function(3), text("kept s\n"), text("game\n")].concat()).run(1);
    assert!(rig.then(function(9)).run(1).notice().starts_with("Loaded the quick save"));
}

#[test]
fn no_capture_or_export_overwrites_another() {
    let source = "10 DEF FN f(x)=x\n20 PRINT FN f(7)\n";
    let mut rig = Rig::new(source);
    for _ in 0..2 {
        rig.then(shifted(function(12)))
            .wait(5)
            .then([function(4), function(12), shifted(function(12))].concat())
            .run(9);
    }
    assert!(rig.notice().ends_with("game-2.gif"), "{}", rig.notice());
    assert!(["game.bas", "game-2.bas", "game-3.bas"].iter().all(|name| rig.read(name) == source.as_bytes()));
    assert!(["game.gif", "game-2.gif"].iter().all(|name| rig.read(name).starts_with(b"GIF89a")));
    for name in ["game.png", "game-2.png"] {
        assert_eq!(Frame::from_png(&rig.read(name)).unwrap(), rig.session.machine().picture(View::Beam));
    }
}

#[test]
fn a_file_is_opened_by_a_part_of_its_name_and_a_bad_one_changes_nothing() {
    let mut rig = Rig::new(COUNT);
    fs::write(rig.folder.path().join("Another one.bas"), "10 PRINT \"other\"").unwrap();
    fs::write(rig.folder.path().join("bad.tap"), "").unwrap();
    rig.then([function(3), text("bad\n"), tap(&[HostKey::Escape])].concat()).run(2);
    assert!(rig.notice().contains("bad.tap") && rig.kept().is_empty() && rig.session.report().is_none());
    assert_eq!(rig.then([function(3), text("other\n")].concat()).run(10).row(0), "other");
    assert_eq!((rig.player.host.title.as_str(), rig.kept()), ("Another one - zx48 (F1 for help)", vec!["game".into()]));
    rig.then([function(3), text("kept s\n"), text("game\n")].concat()).run(1);
    assert!(rig.player.host.title == "game - zx48 (F1 for help)" && rig.listing().contains("LET n=n+1"));
}

#[test]
fn the_tape_keys_work_the_deck_and_a_playing_tape_shows_its_progress() {
    let mut rig = Rig::new(COUNT);
    assert_eq!(rig.then(shifted(function(7))).run(1).notice(), "Block 1 of 2, stopped");
    assert_eq!(rig.then(shifted(function(8))).run(1).notice(), "Block 2 of 2, stopped");
    assert_eq!(rig.then(function(10)).run(1).notice(), "Block 2 of 2, playing");
    let [early, late] = [(); 2].map(|()| rig.run(20).status().tape.unwrap().1);
    assert!(0.5 < early && early < late && late < 1.0, "{early} {late}");
    assert_eq!(rig.then(function(10)).run(1).status().tape, None);
}

#[test]
fn nmi_goes_to_its_vector() {
    assert_eq!(Rig::new(COUNT).then(shifted(function(10))).run(1).session.machine().cpu().pc, 0x66);
}

#[test]
fn a_saved_listing_is_reloaded_at_once_unless_it_is_wrong() {
    let mut rig = Rig::with(COUNT, |options| options.watch = true);
    let (path, spare) = (rig.folder.path().join("game.bas"), rig.folder.path().join("spare"));
    fs::write(&path, "10 PRINT (").unwrap();
    assert!(rig.run(6).notice().contains("game.bas:1:") && rig.listing().contains("LET n"));
    fs::remove_file(&path).unwrap();
    rig.run(10);
    fs::write(&spare, "10 PRINT 1").unwrap();
    fs::rename(&spare, &path).unwrap();
    assert_eq!(rig.run(6).listing(), "10 PRINT 1\n");
}

#[test]
fn an_intro_is_skipped_up_to_the_first_read_of_the_keyboard() {
    // The second pokes in DI; IN A,(254); JR -4.
    let code = "DATA 243,219,254,24,252: FOR a=32768 TO 32772: READ b: POKE a,b: NEXT a: RANDOMIZE USR 32768";
    for game in ["IF INKEY$=\"\" THEN GO TO 20", code] {
        let mut rig = Rig::with(&format!("10 PAUSE 500\n20 {game}"), |options| options.skip_intro = true);
        assert!((515..545).contains(&rig.frames_in(1000)), "{game}");
        assert_eq!(rig.frames_in(1000), 50);
    }
}

#[test]
fn a_journal_forgets_what_was_rewound_and_refuses_a_reset() {
    let mut rig = Rig::with(COUNT, |options| options.journal = true);
    rig.then(text("a")).wait(40).then(text("b")).run(50);
    assert_eq!(rig.player.journal().unwrap().inputs().len(), 4);
    rig.then([down(HostKey::Function(7))]).wait(8).then([up(HostKey::Function(7))]).run(1);
    assert_eq!(rig.player.journal().unwrap().inputs().iter().map(|(frame, _)| *frame).collect::<Vec<_>>(), [6, 10]);
    assert!(rig.then(shifted(function(9))).run(1).notice().starts_with("Not while") && rig.listing().contains("LET"));
}
