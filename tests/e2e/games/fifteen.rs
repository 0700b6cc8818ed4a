//! Fifteen's shuffle, mouse and pictures.

use zx48_files::LoadOptions;
use zx48_formats::Screen;
use zx48_machine::Key;
use zx48_session::Event;

use super::player::{Player, READY_FRAMES};
use super::sliding::{ARROWS, Board};

/// The top left pixel of the board, and the size of a piece.
type Layout = ((u8, u8), (u8, u8));
const TILES: Layout = ((48, 8), (40, 40));
const PICTURE: Layout = ((0, 0), (64, 48));

/// Solves the board that `FIXED=1` deals: each letter is the way that a tile goes.
const SOLUTION: &str = "DRDLUURDDRURDDLLURULDRRULLLDRDLURRDLULUURRDLURRDLLUL";

fn ready(set: &[&str]) -> Player {
    let mut player = Player::open("fifteen", set, 3);
    player.settle(READY_FRAMES);
    player
}

#[test]
fn the_shuffle_makes_legal_moves_on_screen_and_never_undoes_one() {
    for seed in 0..5 {
        let mut player = Player::open("fifteen", &[], seed);
        player.run_until(READY_FRAMES, |player| player.shows("Shuffling"));
        player.session.watch_statements(true);
        let mut seen = vec![(Board::of(&player, 4), player.session.machine().screen())];
        while !player.shows("Moves") {
            let Event::Statement(_) = player.session.run() else { continue };
            let board = Board::of(&player, 4);
            if board.tiles.contains(&b' ') && board != seen[seen.len() - 1].0 {
                seen.push((board, player.session.machine().screen()));
            }
        }
        assert!(seen.len() > 70);
        for [(before, picture), (after, next_picture), (later, _)] in seen.array_windows() {
            let leads_there = |arrow| {
                let mut board = before.clone();
                board.slide(arrow) && board == *after
            };
            assert!(ARROWS.into_iter().any(leads_there) && later != before && picture != next_picture);
        }
    }
}

#[test]
fn only_a_click_on_a_tile_beside_the_gap_slides_it() {
    let mut random = fastrand::Rng::with_seed(3);
    for (set, ((left, top), (width, height))) in [("PICTURE=0", TILES), ("PICTURE=1", PICTURE)] {
        let mut player = ready(&[set]);
        let (mut board, mut moves, mut slowest) = (Board::of(&player, 4), 0, 0);
        while moves < 100 {
            // The first or last pixel of a cell: the edges are where a mistake would be.
            let [x, y] = [32, 24].map(|cells| random.u8(..cells) * 8 + 7 * random.u8(..2));
            let along = |pixel: u8, start, size| Some(usize::from(pixel.checked_sub(start)? / size)).filter(|&n| n < 4);
            if let (Some(column), Some(row), gap) = (along(x, left, width), along(y, top, height), board.gap())
                && column.abs_diff(gap % 4) + row.abs_diff(gap / 4) == 1
            {
                board.tiles.swap(gap, 4 * row + column);
                moves += 1;
            }
            slowest = slowest.max(player.frames_to_show(19, |player, down| player.set_mouse((x, y), down)));
            assert_eq!(Board::of(&player, 4), board, "{set}: click at {x}, {y}");
        }
        println!("fifteen {set}: a click within {slowest} frames");

        // Clicks that come faster than the tiles move wait their turn.
        for _ in 0..40 {
            if board.slide(random.choice(ARROWS).unwrap()) {
                player.click((left + board.gap() as u8 % 4 * width, top + board.gap() as u8 / 4 * height));
            }
        }
        player.settle(READY_FRAMES);
        assert_eq!(Board::of(&player, 4), board);
    }
}

#[test]
fn without_a_mouse_nothing_that_its_ports_read_counts_as_a_click() {
    // With no joystick the ports float. A screen full of 253 then looks most like the left button.
    for joystick in [false, true] {
        let mut player = ready(&[]);
        let board = player.board();
        player.session.change_settings(|settings| (settings.mouse, settings.joystick) = (false, joystick));
        player.session.machine_mut().poke_bytes(0x4000, &[253; 6912]);
        player.session.watch_statements(true);
        let mut lines = std::collections::HashSet::new();
        while player.session.frames() < 2 * READY_FRAMES {
            if let Event::Statement(place) = player.session.run() {
                lines.insert(place.line);
            }
        }
        assert_eq!(lines.len(), 3, "it left the three lines that wait for input");
        assert_eq!(player.board(), board);
    }
}

fn with_picture(bytes: &[u8], set: &[&str]) -> Player {
    let mut options = LoadOptions::default();
    options.listing.set = set.iter().map(|setting| setting.parse().unwrap()).collect();
    options.picture = Some(Screen::from_bytes(bytes.try_into().unwrap()));
    let mut player = Player::open_with("fifteen", &options, 3);
    println!("fifteen with a picture on tape: ready in {} frames", player.settle(READY_FRAMES));
    player
}

/// The pixels and colours of a piece of a screen, leaving out the screen's top row, where the question goes.
fn piece(screen: &[u8], place: usize, from_row: usize) -> Vec<u8> {
    let rows = (from_row..6).map(|row| place / 4 * 6 + row);
    let lines =
        |row: usize| (0..8).map(move |line| row / 8 * 2048 + line * 256 + row % 8 * 32).chain([6144 + row * 32]);
    rows.flat_map(lines).flat_map(|start| &screen[start + place % 4 * 8..][..8]).copied().collect()
}

#[test]
fn a_picture_is_cut_up_made_whole_by_the_win_and_cut_again() {
    let mut random = fastrand::Rng::with_seed(4);
    let picture: Vec<u8> = (0..6912).map(|_| random.u8(..)).collect();
    let check = |player: &Player| {
        let screen = player.session.machine().screen();
        for (place, tile) in player.board().into_iter().enumerate() {
            match tile {
                b' ' => assert_ne!(piece(screen.bytes(), place, 0), piece(&picture, 15, 0)),
                _ => assert_eq!(piece(screen.bytes(), place, 0), piece(&picture, usize::from(tile - b'A'), 0)),
            }
        }
    };
    let mut player = with_picture(&picture, &["FIXED=1", "PICTURE=1"]);
    let first = player.board();
    for way in SOLUTION.chars() {
        check(&player);
        player.press(ARROWS["LRUD".find(way).unwrap()]);
        player.settle(100);
    }
    assert!(player.shows(&format!("{} moves", SOLUTION.len())) && player.shows("Play again?"));
    let screen = player.session.machine().screen();
    for place in 0..16 {
        let from_row = usize::from(place < 4);
        assert_eq!(piece(screen.bytes(), place, from_row), piece(&picture, place, from_row));
    }
    player.press(Key::Y);
    player.settle(READY_FRAMES);
    check(&player);
    assert_ne!(player.board(), first);
}

#[test]
fn pieces_that_look_alike_are_numbered_until_h_is_pressed() {
    // The search for two alike is longest when they are the last two.
    let mut picture = [0; 6912];
    (0..13).for_each(|place| picture[6144 + (place / 4 * 6 + 5) * 32 + place % 4 * 8] = 1 + place as u8);
    let mut player = with_picture(&picture, &[]);
    assert!((1..16).all(|number| player.shows(&number.to_string())));
    player.press(Key::H);
    player.settle(100);
    assert!(!player.shows("15"));
}
