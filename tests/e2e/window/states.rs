//! Rewinding, saving and resuming.

use super::*;

const ECHO: &str = "10 PRINT \"keys \";\n20 PAUSE 0: PRINT CHR$ PEEK 23560;: GO TO 20";

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn holding_f7_goes_back_and_play_goes_on_from_there() {
    let (screen, sandbox) = (Screen::start(), with_game(&format!("5 PAUSE 10\n{ECHO}")));
    let playing = Playing::start(&screen, &sandbox, &["game.bas"]);
    playing.shows("keys").xdo("key a").shows("keys a").xdo("keydown F7");
    assert!(until(|| !playing.text().contains("keys")));
    playing.xdo("keyup F7").shows("keys").xdo("key b").shows("keys b");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn every_way_of_closing_can_be_resumed() {
    let (screen, sandbox) = (Screen::start(), with_game(ECHO));
    let playing = Playing::start(&screen, &sandbox, &["game.bas"]);
    playing.shows("keys").xdo("key a").shows("keys a");
    playing.quit();

    let playing = Playing::start(&screen, &sandbox, &["--resume"]);
    playing.shows("keys a").xdo("key b").shows("keys ab").process.signal("INT");
    playing.end().exits(0);

    let playing = Playing::start(&screen, &sandbox, &["game.bas", "--resume"]);
    playing.shows("keys ab").xdo("key c").shows("keys abc").xdo("windowclose ID");
    playing.end().exits(0);

    let resume = |flag| sandbox.zx48(&[flag, "--headless", "--frames", "1", "--text"]);
    resume("--resume").exits(0).prints("keys abc\n");
    resume("--resume=3").exits(0).prints("keys a\n");
    resume("--resume=4").exits(2).says("--resume=3");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_quick_save_outlasts_the_window_and_a_reset_loses_nothing() {
    let (screen, sandbox) = (Screen::start(), with_game(ECHO));
    let playing = Playing::start(&screen, &sandbox, &["game.bas"]);
    playing
        .shows("keys")
        .xdo("key a")
        .shows("keys a")
        .xdo("key F5 b")
        .shows("keys ab")
        .xdo("key shift+F9")
        .shows("1982");
    playing.quit();
    let playing = Playing::start(&screen, &sandbox, &["--resume"]);
    playing.shows("keys ab").xdo("key F9").shows("keys a\n");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_file_resumes_only_its_own_states_and_says_when_they_hide_a_change() {
    let (screen, sandbox) = (Screen::start(), Sandbox::new());
    sandbox.write("a/game.bas", "10 LET n=1: PRINT \"first\"").write("b/game.bas", "10 PRINT \"second\"");
    let play = |file| Run::of(sandbox.command(&[file, "--mute", "--frames", "9"]).env("DISPLAY", &screen.display));
    let resume = |args: &[&str]| sandbox.zx48(&[args, &["--resume", "--headless", "--frames", "1", "--text"]].concat());
    play("a/game.bas").exits(0);
    resume(&["b/game.bas"]).exits(2).says("no window has kept a state of b/game.bas");
    play("b/game.bas").exits(0);
    assert_eq!(resume(&["b/../a/game.bas"]).exits(0).prints("first").stderr, "");
    resume(&["a/game.bas", "--set", "n=2"]).exits(0).says("--set has not changed the program");

    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(60);
    File::options().write(true).open(sandbox.path("a/game.bas")).unwrap().set_modified(later).unwrap();
    resume(&["a/game.bas"]).exits(0).says("uses the kept state, and not a/game.bas, which is newer");
}
