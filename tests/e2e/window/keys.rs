//! Real key events, sent with xdotool.

use std::io::Write;
use std::process::Stdio;

use super::*;
use crate::support::shared;

/// Shows the half-rows with CAPS SHIFT, 5 and 8, and says if it ever sees a digit with no shift.
const MATRIX: &str = "10 LET k$=INKEY$: IF k$>=\"0\" AND k$<=\"9\" THEN PRINT AT 2,0;\"bare\"
20 PRINT AT 0,0;IN 65278;\" \";IN 63486;\" \";IN 61438: GO TO 10";
const NONE_DOWN: &str = "191 191 191";

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_arrow_moves_a_tile_of_the_puzzle() {
    let (screen, sandbox) = (Screen::start(), Sandbox::new());
    let playing = Playing::start(&screen, &sandbox, &["puzzle", "--set", "S=1", "--seed", "1", "--skip-intro"]);
    let board = |text: String| text.lines().take(21).collect::<String>();
    let before = board(playing.shows("Moves: 0").text());
    // One shuffle move leaves the gap with a tile above it, wherever it went.
    playing.xdo("key Down").shows("Moves: 1");
    assert_ne!(board(playing.text()), before);
    playing.xdo("key --delay 0 shift+7").shows("Moves: 2");
    assert_eq!(board(playing.text()), before);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_program_is_typed_on_any_layout() {
    let screen = Screen::start();
    for (layout, signs) in [("us", "@#"), ("it", "@#£"), ("fr", "@#£")] {
        let sandbox = Sandbox::new();
        // The server takes up the layout of whichever keyboard was used last.
        screen.run("xdotool", &["key", "shift"]);
        screen.run("setxkbmap", &[layout]);
        let playing = Playing::start(&screen, &sandbox, &["basic", "--text"]);
        let program = format!("10 INPUT a: PRINT \"HI: [{signs}]\";(a+5)*2/4<>0;'a-1\nrun\n3*(7+8)\n");
        playing.shows("1982").type_text(&program).shows(&format!("HI: [{signs}]1\n44"));
        playing.quit().prints("0 OK, 10:2");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn overlapping_arrows_keep_caps_shift_down() {
    let (screen, sandbox) = (Screen::start(), with_game(MATRIX));
    let playing = Playing::start(&screen, &sandbox, &["game.bas"]);
    playing.shows(NONE_DOWN).xdo("keydown Left").shows("190 175 191").xdo("keydown Right").shows("190 175 187");
    playing.xdo("keyup Left").shows("190 191 187").xdo("keyup Right").shows(NONE_DOWN);
    assert!(!playing.text().contains("bare"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclock"]
fn losing_the_focus_lets_go_of_a_key() {
    let (screen, sandbox) = (Screen::start(), with_game(MATRIX));
    let _other = Process::spawn(screen.command("xclock").args(["-geometry", "50x50+0+0"]).stderr(Stdio::null()));
    let playing = Playing::start(&screen, &sandbox, &["game.bas"]);
    playing.shows(NONE_DOWN).xdo("keydown Left").shows("190 175 191");
    playing.xdo("search --sync --onlyvisible --name xclock windowfocus --sync").xdo("keyup Left").shows(NONE_DOWN);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_shortest_taps_and_clicks_arrive() {
    let source = "10 PRINT \"go\": FOR i=1 TO 4: PAUSE 0: PRINT PEEK 23560;: NEXT i
20 IF IN 64223=255 THEN GO TO 20\n30 PRINT '\"at \";IN 64479;\",\";IN 65503";
    let (screen, sandbox) = (Screen::start(), with_game(source));
    let playing = Playing::start(&screen, &sandbox, &["game.bas"]);
    playing.shows("go").xdo("key --delay 0 Left Left a shift+8").shows("88979");
    playing.xdo("mousemove --window ID 132 74 click --delay 0 1").shows("at 100,141");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_listing_is_pasted() {
    let (screen, sandbox) = (Screen::start(), Sandbox::new());
    let mut xclip = screen.command("xclip");
    let mut xclip =
        Process::spawn(xclip.args(["-quiet", "-selection", "clipboard"]).stdin(Stdio::piped()).stderr(Stdio::null()));
    xclip.0.stdin.take().unwrap().write_all(b"10 let a=6\n20 print \"pasted \";a*7\nrun\n").unwrap();
    assert!(until(|| screen
        .command("xclip")
        .args(["-o", "-selection", "clipboard"])
        .output()
        .unwrap()
        .status
        .success()));
    Playing::start(&screen, &sandbox, &["basic"]).shows("1982").xdo("key ctrl+v").shows("pasted 42");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ../shared"]
fn five_quick_arrows_make_five_moves_of_the_original_with_buffer_keys() {
    let (screen, sandbox) = (Screen::start(), Sandbox::new());
    let keys = std::fs::read_to_string(shared("puzzle/4x4.keys")).unwrap();
    let keys: Vec<_> = keys.split_whitespace().take(5).map(|key| key[..1].to_uppercase() + &key[1..]).collect();
    let original = shared("puzzle/man1cpuzzle.bas");
    let playing = Playing::start(&screen, &sandbox, &[&original, "--buffer-keys", "--skip-intro", "--speed", "4"]);
    playing.shows("Retrobits").xdo(&format!("key {}", keys.join(" "))).shows("Moves:    5");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ../shared"]
fn the_original_is_stopped_changed_played_and_exported() {
    let (screen, sandbox) = (Screen::start(), Sandbox::new());
    let playing = Playing::start(&screen, &sandbox, &[&shared("puzzle/man1cpuzzle.bas"), "--speed", "20"]);
    playing.shows("Retrobits").xdo("key Escape").shows("BREAK into program").type_text("edit 1\n");
    playing.xdo("key Right Right Right Right BackSpace 3 Return").shows("LET M=3").type_text("RUN\n");
    playing.shows("Moves:    0\nMaN1cPuzzle");
    assert!(!playing.text().contains("15"));
    let mut keys = ["key Down", "key Up"].into_iter().cycle();
    let has_moved = |text: String| (1..10).any(|moves| text.contains(&format!("Moves:    {moves}")));
    assert!(until(|| has_moved(playing.xdo(keys.next().unwrap()).text())));
    playing.xdo("key F4").says("man1cpuzzle.bas");
    assert!(sandbox.read("man1cpuzzle.bas").starts_with(b"1 LET M=3:"));
}
