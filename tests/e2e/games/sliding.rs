//! What the puzzle, fifteen and taquin have in common.

use std::collections::HashSet;

use zx48_machine::{Key, Keys};

use super::player::{Player, READY_FRAMES, TAP_FRAMES};

pub const ARROWS: [Keys; 4] = [Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN];
const SIZES: [(usize, usize); 8] = [(3, 3), (3, 4), (3, 5), (3, 6), (4, 3), (4, 4), (4, 5), (4, 6)];

/// Tiles row by row, as letters from `A`, with a space for the gap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub tiles: Vec<u8>,
    pub columns: usize,
}

impl Board {
    pub fn of(player: &Player, columns: usize) -> Self {
        Self { tiles: player.board().into_iter().filter(|&cell| cell != b'#').collect(), columns }
    }

    pub fn gap(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == b' ').unwrap()
    }

    fn letters(&self) -> Vec<u8> {
        self.tiles.iter().copied().filter(|&tile| tile != b' ').collect()
    }

    fn is_solved(&self) -> bool {
        self.gap() == self.tiles.len() - 1 && self.letters().is_sorted()
    }

    /// A move up or down carries a tile past `columns - 1` others, and a move across past none.
    fn is_solvable(&self) -> bool {
        let mut letters = self.letters();
        let inversions: usize =
            (0..letters.len()).map(|i| letters[..i].iter().filter(|&&t| t > letters[i]).count()).sum();
        let rows_to_go = (self.tiles.len() - 1 - self.gap()) / self.columns;
        letters.sort_unstable();
        letters.into_iter().eq((b'A'..).take(self.tiles.len() - 1))
            && (inversions + rows_to_go * (self.columns - 1)).is_multiple_of(2)
    }

    /// Slides a tile that way into the gap, if there is one to slide.
    pub fn slide(&mut self, arrow: Keys) -> bool {
        let (gap, columns) = (self.gap(), self.columns);
        let from = match arrow {
            Keys::LEFT => Some(gap + 1).filter(|from| from % columns != 0),
            Keys::RIGHT => gap.checked_sub(1).filter(|_| gap % columns != 0),
            Keys::UP => Some(gap + columns).filter(|&from| from < self.tiles.len()),
            _ => gap.checked_sub(columns),
        };
        from.inspect(|&from| self.tiles.swap(gap, from)).is_some()
    }
}

fn puzzle((rows, columns): (usize, usize), more: &[&str], seed: u16) -> Player {
    Player::open("puzzle", &[&[&*format!("M={rows}"), &format!("N={columns}")], more].concat(), seed)
}

#[track_caller]
fn dealt(player: &mut Player, columns: usize, limit: u64) -> (Board, u64) {
    let frames = player.settle(limit);
    let board = Board::of(player, columns);
    assert!(board.is_solvable() && !board.is_solved(), "{board:?}");
    assert!(player.shows("Moves:"));
    (board, frames)
}

/// Deals 200 boards, and checks that few are the same.
fn deal_many(name: &str, limit: u64, open: impl Fn(u16) -> (Player, usize)) {
    let (boards, frames): (HashSet<Board>, Vec<u64>) = (0..200)
        .map(|seed| {
            let (mut player, columns) = open(seed);
            dealt(&mut player, columns, limit)
        })
        .unzip();
    println!("{name}: ready within {} frames", frames.iter().max().unwrap());
    assert_eq!(boards.len(), 200);
}

#[test]
fn the_puzzle_deals_200_different_solvable_boards_within_450_frames() {
    deal_many("puzzle", 450, |seed| {
        let size = SIZES[usize::from(seed) % SIZES.len()];
        (puzzle(size, &[], seed), size.1)
    });
}

#[test]
fn fifteen_deals_200_different_solvable_boards_within_15_seconds() {
    deal_many("fifteen", READY_FRAMES, |seed| (Player::open("fifteen", &[&format!("PICTURE={}", seed % 2)], seed), 4));
}

#[test]
fn taquin_deals_200_different_solvable_boards_within_15_seconds() {
    deal_many("taquin", READY_FRAMES, |seed| (Player::open("taquin", &[], seed), 4));
}

#[test]
fn the_puzzle_is_not_solved_however_short_the_shuffle() {
    for shuffle in ["S=-1", "S=0", "S=0.5", "S=1", "S=2"] {
        for seed in 0..4 {
            dealt(&mut puzzle((3, 3), &[shuffle], seed * 1000), 3, 450);
        }
    }
}

#[test]
fn the_puzzle_shuffles_on_when_its_moves_happen_to_solve_it() {
    // Twelve moves round a block of four bring it back to the start. A thirteenth leaves one tile out of place.
    let one_move_away = |board: &Board| {
        ARROWS.into_iter().any(|arrow| {
            let mut board = board.clone();
            board.slide(arrow) && board.is_solved()
        })
    };
    assert!((0..2000).any(|seed| one_move_away(&dealt(&mut puzzle((3, 3), &["S=12"], seed), 3, 450).0)));
}

#[test]
fn the_puzzle_refuses_a_size_that_does_not_fit() {
    for size in [(2, 4), (5, 4), (4, 2), (4, 7)] {
        let mut player = puzzle(size, &[], 0);
        player.run_until(50, |player| player.shows("M must be 3 or 4, and N 3 to 6"));
    }
}

/// Each game, ready to play, with its number of columns and the most frames that a move may take.
fn games() -> Vec<(String, Player, usize, u64)> {
    let puzzles = SIZES.map(|size| (format!("puzzle {size:?}"), puzzle(size, &[], 7), size.1, 15));
    let others = [("fifteen", &[][..]), ("fifteen", &["PICTURE=1"]), ("taquin", &[])]
        .map(|(game, set)| (format!("{game} {set:?}"), Player::open(game, set, 7), 4, 19));
    let mut games: Vec<_> = puzzles.into_iter().chain(others).collect();
    games.iter_mut().for_each(|(_, player, ..)| _ = player.settle(READY_FRAMES));
    games
}

#[test]
fn an_arrow_slides_one_tile_in_time_or_does_nothing() {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, mut player, columns, limit) in games() {
        let (mut board, mut slowest) = (Board::of(&player, columns), 0);
        for _ in 0..60 {
            let arrow = random.choice(ARROWS).unwrap();
            board.slide(arrow);
            slowest =
                slowest.max(player.frames_to_show(limit, |player, down| {
                    player.session.hold_keys(if down { arrow } else { Keys::NONE })
                }));
            assert_eq!(Board::of(&player, columns), board, "{name}");
        }
        println!("{name}: a move within {slowest} frames");
    }
}

/// Makes `count` legal moves in each game that is `wanted`, without a wait, holding each key for `hold` frames.
fn assert_presses_count(count: u32, hold: u64, wanted: fn(&str) -> bool) {
    let mut random = fastrand::Rng::with_seed(2);
    for (name, mut player, columns, _) in games().into_iter().filter(|game| wanted(&game.0)) {
        let (mut board, mut moves) = (Board::of(&player, columns), 0);
        while moves < count {
            let arrow = random.choice(ARROWS).unwrap();
            if board.slide(arrow) {
                moves += 1;
                player.press_for(arrow, hold);
            }
        }
        player.settle(READY_FRAMES);
        assert_eq!(Board::of(&player, columns), board, "{name}");
        assert!(player.shows(&count.to_string()), "{name}");
    }
}

#[test]
fn presses_one_straight_after_another_each_count_once() {
    assert_presses_count(120, TAP_FRAMES, |_| true);
}

#[test]
fn fifteen_and_taquin_count_presses_that_are_eight_frames_apart() {
    assert_presses_count(80, 3, |name| !name.starts_with("puzzle"));
}

#[test]
fn a_held_arrow_slides_one_tile_and_other_keys_none() {
    for (name, mut player, columns, limit) in games() {
        let mut board = Board::of(&player, columns);
        for keys in [Key::A.into(), Key::Enter.into(), Key::Space.into(), Key::N9.into(), Keys::DELETE, Keys::EDIT] {
            player.press(keys);
        }
        for arrow in ARROWS {
            board.slide(arrow);
            player.session.hold_keys(arrow);
            player.session.run_frames(150);
        }
        player.settle(limit);
        assert_eq!(Board::of(&player, columns), board, "{name}");
    }
}
