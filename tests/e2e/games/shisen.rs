//! Shisen-sho, against a path finder that works another way: it tries every pair of corners.

use std::collections::HashSet;

use zx48_machine::{Key, Keys};

use super::player::{Player, READY_FRAMES, TAP_FRAMES};

/// A column and a row. The tiles start at 0, so the margin is at -1.
pub type Cell = (i32, i32);

const EMPTY: u8 = b' ';
const SECOND: u64 = 50;

/// The game's `b$`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub Vec<u8>);

fn cells() -> impl Iterator<Item = Cell> + Clone {
    (0..8).flat_map(|row| (0..18).map(move |column| (column, row)))
}

fn index((column, row): Cell) -> usize {
    (21 * (row + 2) + column + 1) as usize
}

fn centre((column, row): Cell) -> (u8, u8) {
    ((8 + 14 * column) as u8, (22 + 20 * row) as u8)
}

impl Board {
    fn at(&self, cell: Cell) -> u8 {
        if (0..18).contains(&cell.0) && (0..8).contains(&cell.1) { self.0[index(cell)] } else { EMPTY }
    }

    fn tiles(&self) -> Vec<Cell> {
        cells().filter(|&cell| self.at(cell) != EMPTY).collect()
    }

    /// Every two tiles of one kind.
    fn pairs(&self) -> Vec<[Cell; 2]> {
        let tiles = self.tiles();
        let all = tiles.iter().flat_map(|&a| tiles.iter().map(move |&b| [a, b]));
        all.filter(|&[a, b]| a < b && self.at(a) == self.at(b)).collect()
    }

    fn joins(&self, [a, b]: [Cell; 2]) -> bool {
        let clear = |from: Cell, to: Cell| {
            let rows = from.1.min(to.1)..=from.1.max(to.1);
            let mut span = rows.flat_map(|row| (from.0.min(to.0)..=from.0.max(to.0)).map(move |column| (column, row)));
            span.all(|cell| cell == a || cell == b || self.at(cell) == EMPTY)
        };
        let by_column = (-1..=18).map(|column| ((column, a.1), (column, b.1)));
        let by_row = (-1..=8).map(|row| ((a.0, row), (b.0, row)));
        self.at(a) == self.at(b) && by_column.chain(by_row).any(|(p, q)| clear(a, p) && clear(p, q) && clear(q, b))
    }

    pub fn moves(&self) -> Vec<[Cell; 2]> {
        self.pairs().into_iter().filter(|&pair| self.joins(pair)).collect()
    }

    fn without(&self, pair: [Cell; 2]) -> Self {
        let mut board = self.clone();
        pair.into_iter().for_each(|cell| board.0[index(cell)] = EMPTY);
        board
    }
}

fn ready(seed: u16) -> Player {
    let mut player = Player::open("shisen", &[], seed);
    player.settle(READY_FRAMES);
    player
}

/// Clicks both tiles, checks all that the game makes of them, and returns the frames from the second click.
#[track_caller]
fn try_pair(player: &mut Player, pair: [Cell; 2]) -> u64 {
    let board = Board(player.board());
    player.click(centre(pair[0]));
    // After `set_board`, every tile is drawn again.
    player.settle(3 * SECOND);
    player.click(centre(pair[1]));
    let expected = if board.joins(pair) { board.without(pair) } else { board.clone() };
    let left = expected.tiles().len();
    let frames = 2 * TAP_FRAMES + player.settle(if left == 0 { 3 * SECOND } else { SECOND - 2 * TAP_FRAMES });
    assert_eq!(Board(player.board()), expected, "{pair:?}");
    if expected == board {
        assert!(player.shows(if board.at(pair[0]) == board.at(pair[1]) { "No path" } else { "not alike" }));
    } else {
        assert_eq!(player.shows("Dead end"), left > 0 && expected.moves().is_empty());
    }
    frames
}

#[test]
fn each_of_200_deals_has_four_of_every_kind_and_favours_no_cell() {
    let mut counts = [[0_u32; 36]; 144];
    let (mut boards, mut slowest) = (HashSet::new(), 0);
    for seed in 0..200 {
        let mut player = Player::open("shisen", &[], seed);
        slowest = slowest.max(player.settle(READY_FRAMES));
        let board = Board(player.board());
        let mut kinds: Vec<u8> = cells().map(|cell| board.at(cell) - b'0').collect();
        kinds.iter().zip(&mut counts).for_each(|(&kind, counts)| counts[usize::from(kind)] += 1);
        kinds.sort_unstable();
        assert!(kinds.into_iter().eq((0..144).map(|tile| tile / 4)), "seed {seed}");
        assert_eq!(player.shows("Dead end"), board.moves().is_empty());
        boards.insert(board);
    }
    println!("shisen: ready within {slowest} frames");
    assert_eq!(boards.len(), 200);
    // With 35 degrees of freedom, a fair cell's chi-squared passes 85 about five times in a million.
    let even = 200.0 / 36.0;
    for (cell, counts) in counts.iter().enumerate() {
        let chi_squared: f64 = counts.iter().map(|&count| (f64::from(count) - even).powi(2) / even).sum();
        assert!(chi_squared < 85.0, "cell {cell}: {counts:?}");
    }
}

#[test]
fn verdicts_agree_with_the_path_finder_through_whole_games() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut slowest, mut tried) = (0, 0);
    for seed in 0..6 {
        let mut player = ready(seed);
        loop {
            let board = Board(player.board());
            let Some(mut legal) = random.choice(board.moves()) else { break };
            let tiles = board.tiles();
            let any = [0; 2].map(|_| *random.choice(&tiles).unwrap());
            for pair in [random.choice(board.pairs()).unwrap(), any] {
                if pair[0] != pair[1] && !board.joins(pair) {
                    slowest = slowest.max(try_pair(&mut player, pair));
                    tried += 1;
                }
            }
            random.shuffle(&mut legal);
            let frames = try_pair(&mut player, legal);
            tried += 1;
            assert!(player.shows(&format!("Tiles left: {}", tiles.len() - 2)));
            assert_eq!(player.shows("BRAVO"), tiles.len() == 2);
            slowest = slowest.max(if tiles.len() > 2 { frames } else { 0 });
        }
    }
    println!("shisen: {tried} pairs, each judged within {slowest} frames");
}

#[test]
fn verdicts_agree_with_the_path_finder_on_200_part_cleared_boards() {
    let mut random = fastrand::Rng::with_seed(6);
    let start = ready(1);
    let (mut verdicts, mut slowest) = ([0, 0], 0);
    for round in 0..200 {
        let mut board = Board(start.board());
        let mut tiles: Vec<u8> =
            (0..144).map(|tile| if tile < 144 - round % 70 * 2 { b'0' + tile / 4 } else { EMPTY }).collect();
        random.shuffle(&mut tiles);
        cells().zip(tiles).for_each(|(cell, tile)| board.0[index(cell)] = tile);
        let (legal, illegal): (Vec<_>, Vec<_>) = board.pairs().into_iter().partition(|&pair| board.joins(pair));
        for (pairs, count) in [legal, illegal].into_iter().zip(&mut verdicts) {
            for mut pair in random.choose_multiple(pairs, 3) {
                let mut player = start.clone();
                player.set_board(&board.0);
                random.shuffle(&mut pair);
                slowest = slowest.max(try_pair(&mut player, pair));
                *count += 1;
            }
        }
    }
    println!("shisen: {verdicts:?} pairs joined and refused, each within {slowest} frames");
    assert!(verdicts.iter().all(|&count| count > 400));
}

#[test]
fn a_dead_end_on_an_open_board_is_noticed_within_a_second() {
    // The search has most ground to cover when a crossed block of four is all that is left.
    let start = ready(1);
    for (column, row) in [(0, 0), (8, 3), (16, 6)] {
        let mut board = Board(start.board());
        cells().for_each(|cell| board.0[index(cell)] = EMPTY);
        for ((across, down), &kind) in [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().zip(b"0110") {
            board.0[index((column + across, row + down))] = kind;
        }
        let pair = [(3, 7), (17, 0)];
        pair.into_iter().for_each(|cell| board.0[index(cell)] = b'2');
        let mut player = start.clone();
        player.set_board(&board.0);
        println!("shisen: dead end within {} frames", try_pair(&mut player, pair));
        assert!(player.shows("Dead end"));
    }
}

#[test]
fn a_hint_is_a_legal_pair_and_undo_takes_every_pair_back() {
    let mut player = ready(2);
    let mut boards = vec![Board(player.board())];
    let press = |player: &mut Player, key: Key| {
        player.press(key);
        player.settle(3 * SECOND);
        Board(player.board())
    };
    while boards.len() < 30 {
        let before = press(&mut player, Key::H);
        let after = press(&mut player, Key::Enter);
        assert!(before.moves().into_iter().any(|pair| before.without(pair) == after));
        boards.push(after);
    }
    for board in boards.iter().rev().skip(1).chain(&boards[..1]) {
        assert_eq!(press(&mut player, Key::U), *board);
    }
    assert!(player.shows("Tiles left: 144"));
}

#[test]
fn the_cursor_wraps_round_the_board_and_misses_no_press() {
    let mut player = ready(3);
    let board = Board(player.board());
    let pair = board.moves()[0];
    for (column, row) in pair {
        // A whole turn the long way, and then back to the corner.
        let there = [(Keys::LEFT, 18 - column), (Keys::UP, 8 - row), (Key::Enter.into(), 1)];
        let back = [(Keys::RIGHT, 18 - column), (Keys::DOWN, 8 - row)];
        for (keys, count) in there.into_iter().chain(back) {
            (0..count).for_each(|_| player.press(keys));
            player.settle(SECOND);
        }
    }
    assert_eq!(Board(player.board()), board.without(pair));
}

#[test]
fn each_kind_has_a_picture_unlike_the_others() {
    let player = ready(4);
    let (board, screen) = (Board(player.board()), player.session.machine().screen());
    let pixel = |x: i32, y: i32| {
        screen.bytes()[(y / 64 * 2048 + y % 8 * 256 + y / 8 % 8 * 32 + x / 8) as usize] >> (7 - x % 8) & 1
    };
    let face =
        |(column, row): Cell| (0..13 * 19).map(move |at| pixel(2 + 14 * column + at % 13, 13 + 20 * row + at / 13));
    // The cursor is on the first cell.
    for a in cells().skip(1) {
        for b in cells().skip(1) {
            let differences = face(a).zip(face(b)).filter(|(a, b)| a != b).count();
            assert!(if board.at(a) == board.at(b) { differences == 0 } else { differences >= 15 }, "{a:?} {b:?}");
        }
    }
}
