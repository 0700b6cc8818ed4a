//! The real sound stream, through a real sound server.

use super::servers::SoundServer;
use super::*;

/// The frequency of a square wave, if there are a hundred cycles of it. Gaps, as on a busy machine, do not count.
pub fn pitch(samples: &[i16], rate: f64) -> Option<f64> {
    let (mut is_high, mut rises) = (true, Vec::new());
    for (at, &sample) in samples.iter().enumerate().filter(|(_, sample)| sample.unsigned_abs() > 1000) {
        rises.extend((!std::mem::replace(&mut is_high, sample > 0) && is_high).then_some(at));
    }
    let mut periods: Vec<usize> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
    periods.sort_unstable();
    let middle = periods.get(periods.len() / 4..periods.len() * 3 / 4).filter(|middle| middle.len() >= 50)?;
    Some(rate * middle.len() as f64 / middle.iter().sum::<usize>() as f64)
}

fn with_sound<'a>(screen: &'a Screen, sandbox: &'a Sandbox, alsa_config: &std::path::Path) -> Playing<'a> {
    Playing::of(screen, sandbox, sandbox.command(&["game.bas", "--scale", "1"]).env("ALSA_CONFIG_PATH", alsa_config))
}

/// Records what the server plays until there is a tone in it.
#[track_caller]
fn hear_middle_c(server: &SoundServer, sandbox: &Sandbox) {
    let options = ["--device=null.monitor", "--format=s16le", "--rate=48000", "--channels=1", "--latency-msec=50"];
    let _parec =
        Process::spawn(server.client("parec").args(options).stdout(File::create(sandbox.path("heard")).unwrap()));
    let heard = || {
        let samples: Vec<i16> = sandbox.read("heard").as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        pitch(&samples, 48_000.0)
    };
    assert!(until(|| heard().is_some()), "nothing was heard");
    assert!((heard().unwrap() / 261.6 - 1.0).abs() < 0.01, "{:?}", heard());
}

const BEEPING: &str = "10 BEEP 1,0: PRINT AT 0,0;\"key \";CHR$ PEEK 23560: PAUSE 50: GO TO 10";

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn beep_is_heard_at_middle_c_and_again_after_the_sound_server_has_been_killed() {
    let (screen, sandbox) = (Screen::start(), with_game(BEEPING));
    let server = SoundServer::start(&sandbox.path(""));
    let playing = with_sound(&screen, &sandbox, &server.alsa_config);
    hear_middle_c(&server, &sandbox);

    drop(server);
    playing.says("sound device has gone").xdo("keydown x").shows("key x").xdo("keyup x");
    hear_middle_c(&SoundServer::start(&sandbox.path("")), &sandbox);
    let said = playing.quit().stderr;
    assert_eq!(said.lines().count(), 1, "{said}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_no_sound_device_there_is_one_line_of_notice() {
    let (screen, sandbox) = (Screen::start(), with_game("10 BEEP .1,0: PRINT \"played on\""));
    sandbox.write("alsa.conf", "");
    let playing = with_sound(&screen, &sandbox, &sandbox.path("alsa.conf"));
    playing.shows("played on").says("no sound device");
    assert_eq!(playing.quit().stderr, "no sound device: playing on in silence\n");
}
