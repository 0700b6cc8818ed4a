use serde_json::Value;

use super::manual_example;
use crate::support::{Sandbox, shared};

const LOOP: &str = "10 FOR i=1 TO 25: GO SUB 100: NEXT i\n20 STOP\n100 LET r=SQR i: RETURN\n";
const GAME: &str = "10 FOR i=1 TO 500: NEXT i\n20 IF INKEY$=\"\" THEN GO TO 20\n30 PAUSE 1: BEEP .3,0: GO TO 20\n";
const MARKUP: &str =
    "10 PRINT \"</script><script>document.title='x'</script> &amp; \"\"q\"\" <!--\": REM \"><img src=x> ]]>";

fn sandbox(source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", source);
    sandbox
}

fn json(sandbox: &Sandbox, args: &[&str]) -> Value {
    serde_json::from_str(&sandbox.zx48(&[&["profile"], args].concat()).exits(0).stdout).unwrap()
}

fn lines(profile: &Value) -> &[Value] {
    profile["lines"].as_array().unwrap()
}

/// Each line's number and runs, in the profile's order.
fn runs(profile: &Value) -> Vec<(u64, u64)> {
    lines(profile).iter().map(|line| (line["line"].as_u64().unwrap(), line["runs"].as_u64().unwrap())).collect()
}

#[test]
fn the_table_has_the_slowest_line_first_beside_its_source() {
    let run = sandbox(LOOP).zx48(&["profile", "p.bas"]).exits(0);
    let rows: Vec<Vec<&str>> = run.stdout.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[2], ["Line", "Share", "T-states", "Runs", "T/run", "Source"]);
    assert_eq!((rows[3][0], rows[3][3], &rows[3][5..]), ("100", "25", &["LET", "r=SQR", "i:", "RETURN"][..]));
    assert_eq!((rows[4][0], rows[4][3], &rows[4][5..]), ("100:1", "25", &["LET", "r=SQR", "i"][..]));
    assert_eq!(run.stderr, "");
}

#[test]
fn the_manuals_profile_is_what_comes_out() {
    let [listing, table] = manual_example("Profiling");
    let run = Sandbox::new().write("primes.bas", listing).zx48(&["profile", "primes.bas", "--top", "3"]);
    assert_eq!(run.exits(0).stdout, table);
}

#[test]
fn the_json_adds_up_to_the_frames_that_were_run() {
    let profile = json(&sandbox(LOOP), &["p.bas", "--do", "wait 100", "--frames", "200", "--json"]);
    let time = |part: &Value| part["t_states"].as_u64().unwrap();
    let statements = lines(&profile).iter().flat_map(|line| line["statements"].as_array().unwrap());
    let (total, outside) = (profile["total_t_states"].as_u64().unwrap(), profile["outside_t_states"].as_u64().unwrap());
    assert_eq!(statements.map(time).sum::<u64>() + outside, total);
    assert_eq!(lines(&profile).iter().map(time).sum::<u64>() + outside, total);
    // The program starts inside its first frame.
    assert!((299 * 69_888..=300 * 69_888).contains(&total), "{total}");
    assert_eq!(runs(&profile), [(100, 25), (10, 1), (20, 1)]);
}

#[test]
fn a_profiled_run_ends_in_the_same_snapshot_as_a_plain_one() {
    let sandbox = sandbox(GAME);
    let script = |name| format!("wait input; press a; wait 33; save {name}.szx");
    sandbox.zx48(&["run", "p.bas", "--headless", "--seed", "7", "--do", &script("plain")]).exits(0);
    sandbox.zx48(&["profile", "p.bas", "--headless", "--seed", "7", "--do", &script("profiled")]).exits(0);
    assert!(sandbox.read("plain.szx") == sandbox.read("profiled.szx"));
}

#[test]
fn the_intro_can_be_left_out() {
    let (sandbox, one_move) = (sandbox(GAME), "wait input; press a; wait input");
    sandbox.zx48(&["profile", "p.bas", "--do", one_move]).exits(0).says("--skip-intro leaves that out");
    for start in [&["--skip-intro"][..], &["--after", "wait line 20"]] {
        let profile = json(&sandbox, &[&["p.bas", "--do", one_move, "--json"], start].concat());
        assert_eq!((runs(&profile)[0], &lines(&profile)[2]["t_states"]), ((30, 1), &0.into()));
    }
}

#[test]
fn a_run_with_nothing_to_end_it_ends_and_says_why() {
    sandbox(GAME).zx48(&["profile", "p.bas"]).exits(0).says("wait for a key in an INKEY$ loop");
    sandbox("10 INPUT a").zx48(&["profile", "p.bas"]).exits(0).says("wait for a key in INPUT");
    sandbox("10 PAUSE 60000").zx48(&["profile", "p.bas"]).exits(0).says("still running after 30000 frames");
    sandbox(LOOP).zx48(&["profile", "p.bas", "--skip-intro"]).exits(0).says("never read the keyboard");
    let scrolling = json(&sandbox("10 FOR i=1 TO 60\n20 PRINT i: NEXT i"), &["p.bas", "--json"]);
    assert_eq!(runs(&scrolling)[0], (20, 60));
}

#[test]
fn tapes_snapshots_and_settings_are_profiled_too() {
    let sandbox = sandbox("10 LET n=3\n20 FOR i=1 TO n\n30 NEXT i");
    sandbox.zx48(&["convert", "p.bas", "p.tap", "--set", "n=7"]).exits(0);
    sandbox.zx48(&["run", "p.bas", "--headless", "--do", "wait line 20; save p.szx"]).exits(0);
    sandbox.write("open.zxtest", "wait 20\nopen p.bas n=5\nwait 20\n");
    let cases = [
        (&["p.bas", "--set", "n=9"][..], 9),
        (&["p.tap"], 7),
        (&["p.szx"], 3),
        (&["p.bas", "--script", "open.zxtest"], 8),
    ];
    for (args, count) in cases {
        let profile = json(&sandbox, &[args, &["--json", "--sort", "runs"]].concat());
        assert_eq!(
            (runs(&profile)[0], lines(&profile)[0]["source"].as_str()),
            ((30, count), Some("30 NEXT i")),
            "{args:?}"
        );
    }
}

#[test]
fn a_program_that_does_not_start_by_itself_is_run() {
    let sandbox = sandbox(&format!("# zx48: autostart none\n{LOOP}"));
    sandbox.zx48(&["convert", "p.bas", "p.tap"]).exits(0);
    sandbox.zx48(&["run", "p.tap", "--headless", "--frames", "50", "--save", "p.z80"]).exits(0);
    for file in ["p.tap", "p.z80"] {
        assert_eq!(runs(&json(&sandbox, &[file, "--json"]))[0], (100, 25), "{file}");
        sandbox.zx48(&["profile", file, "--frames", "50"]).exits(0).says("no BASIC line ran; --do");
    }
}

#[test]
fn a_failed_run_exits_with_1_and_still_has_its_profile() {
    sandbox("10 PRINT 1/0").zx48(&["profile", "p.bas"]).exits(1).says("6 Number too big, 10:1").prints("PRINT 1/0");
    sandbox(LOOP).zx48(&["profile", "p.bas", "--do", "expect text \"no\""]).exits(1);
    sandbox("10 PRINT (").zx48(&["profile", "p.bas"]).exits(1).says("p.bas:1:");
}

#[test]
fn bad_usage_exits_with_2() {
    let sandbox = sandbox(LOOP);
    sandbox.zx48(&["profile"]).exits(2).says("give a FILE");
    sandbox.zx48(&["profile", "missing.bas"]).exits(2).says("missing.bas");
    sandbox.zx48(&["profile", "p.bas", "--do", "jump"]).exits(2).says("--do:1:1");
    sandbox.zx48(&["profile", "p.bas", "--json", "--html"]).exits(2).says("the same place");
    sandbox.zx48(&["profile", "p.bas", "--html", "no/such/folder.html"]).exits(2).says("folder.html");
}

#[test]
fn outputs_go_to_files_or_in_place_of_the_table() {
    let sandbox = sandbox(LOOP);
    sandbox.zx48(&["profile", "p.bas", "--json", "p.json", "--html", "p.html"]).exits(0).prints("T-states");
    assert_eq!(sandbox.zx48(&["profile", "p.bas", "--json"]).exits(0).stdout.as_bytes(), sandbox.read("p.json"));
    assert_eq!(sandbox.zx48(&["profile", "--html", "p.bas"]).exits(0).stdout.as_bytes(), sandbox.read("p.html"));
    assert_eq!(sandbox.read("p.bas"), LOOP.as_bytes());
}

#[test]
fn no_input_is_written_over() {
    let sandbox = sandbox(LOOP);
    sandbox.write("p.txt", LOOP).write("s.txt", "wait 1");
    sandbox.zx48(&["profile", "p.txt", "--json", "./p.txt"]).exits(2).says("also an input");
    sandbox.zx48(&["profile", "p.txt", "--script", "s.txt", "--html", "s.txt"]).exits(2).says("also an input");
    sandbox.zx48(&["profile", "--json", "p.bas", "p.txt"]).exits(2).says("will not be written");
    assert_eq!([sandbox.read("p.bas"), sandbox.read("p.txt")], [LOOP.as_bytes(); 2]);
}

#[test]
fn a_listing_stays_text_in_json_and_html() {
    let sandbox = sandbox(MARKUP);
    assert_eq!(lines(&json(&sandbox, &["p.bas", "--json"]))[0]["source"], MARKUP);
    sandbox.write("<b>&.bas", MARKUP);
    let run = sandbox.zx48(&["profile", "<b>&.bas", "--html"]).exits(0);
    for markup in ["<script", "</script", "<img", "<!--", "<b>"] {
        assert!(!run.stdout.contains(markup), "{markup} is in\n{}", run.stdout);
    }
    run.prints("&lt;/script&gt; &amp;amp; &quot;&quot;q&quot;&quot;").prints("<h1>&lt;b&gt;&amp;.bas</h1>");
}

#[test]
#[cfg(unix)]
#[ignore = "needs chromium"]
fn a_browser_reads_the_listing_as_text() {
    use std::os::unix::fs::MetadataExt;
    use std::process::Command;

    use crate::support::Run;

    let sandbox = sandbox(MARKUP);
    sandbox.zx48(&["profile", "p.bas", "--html", "p.html"]).exits(0);
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--dump-dom"]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    // It will not start as root with its sandbox.
    if sandbox.path("p.html").metadata().unwrap().uid() == 0 {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--user-data-dir={}", sandbox.path("browser").display())).arg(sandbox.path("p.html"));
    let run = Run::of(&mut chromium).exits(0).prints("<title>Profile of p.bas</title>");
    run.prints(
        ">PRINT \"&lt;/script&gt;&lt;script&gt;document.title='x'&lt;/script&gt; &amp;amp; \"\"q\"\" &lt;!--\"</span>",
    );
}

#[test]
#[ignore = "needs ../shared"]
fn a_move_of_the_original_puzzle_goes_to_redrawing_and_checking_the_board() {
    let puzzle = shared("puzzle/man1cpuzzle.bas");
    let profile = json(&Sandbox::new(), &[&puzzle, "--skip-intro", "--do", "press left; wait input", "--json"]);
    assert_eq!(runs(&profile)[..4], [(31, 16), (30, 1), (16, 1), (32, 16)]);
    assert!((88.0..91.0).contains(&profile["frames"].as_f64().unwrap()), "{}", profile["frames"]);
    assert_eq!((&profile["subroutines"][0]["line"], &profile["outside_t_states"]), (&30.into(), &0.into()));
}
