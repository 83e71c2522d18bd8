//! The library's file, beside other programs and after damage.

use std::fs;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use starboard_catalog::GameKind;
use starboard_game::History;
use starboard_table::view::{Screen, Stage};
use starboard_table::{Command, Preset, Setup, Table};

use crate::home::Home;

fn connect(home: &Home) -> Connection {
    Connection::open(home.path("home/library.sqlite")).unwrap()
}

/// A table with a game between two people, who have five seconds each.
fn timed_game(home: &Home, now: Instant) -> Table {
    let preset = Preset {
        seats: ["human".parse().ok(), "human".parse().ok(), None, None],
        times: ["0:05".parse().ok(); 4],
        ..Preset::default()
    };
    let mut table = Table::open(Some(&home.path("home")), Preset::default(), now).unwrap();
    let setup = Setup { game: History::new(GameKind::Connect4.start()), preset };
    table.apply(Command::Start(Box::new(setup)), now).unwrap();
    table
}

#[test]
fn a_reader_blocks_no_move() {
    let home = Home::lived_in();
    let reader = connect(&home);
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    let played = home.play("connect4 --p2 human", "1\n2\n1\n2\n1\n2\n1\ny\n").out;
    assert!(played.contains("Saved as game 5") && !played.contains("not being saved"), "{played}");
}

#[test]
fn time_spent_storing_is_no_player_s() {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    static SECONDS: AtomicU64 = AtomicU64::new(0);
    let now = || *START + Duration::from_secs(SECONDS.load(Ordering::Relaxed));
    let home = Home::new();
    let mut table = timed_game(&home, now());
    // By this watch, which is read before and after it, each write takes ten seconds.
    table.time_storing_with(|| {
        static READINGS: AtomicU64 = AtomicU64::new(0);
        let step = 10 * (READINGS.fetch_add(1, Ordering::Relaxed) % 2);
        *START + Duration::from_secs(SECONDS.fetch_add(step, Ordering::Relaxed) + step)
    });
    for column in ["1", "2", "3"] {
        table.apply(Command::Move(column.into()), now()).unwrap();
        SECONDS.fetch_add(1, Ordering::Relaxed);
        table.tick(now());
    }
    let Screen::Game(game) = table.view().screen else { panic!("no game is on show") };
    assert!(now() - *START > Duration::from_secs(60) && game.stage == Stage::Running);
    assert!(game.seats.iter().map(|seat| seat.clock.unwrap().as_secs()).eq([4, 3]));
}

#[test]
fn a_game_is_stored_once_an_older_library_is_let_go() {
    let home = Home::from_fixture(include_bytes!("../fixtures/library-2.sqlite"));
    let (reader, now) = (connect(&home), Instant::now());
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    let mut table = timed_game(&home, now);
    table.apply(Command::Move("1".into()), now).unwrap();
    assert!(table.warning().unwrap().contains("locked"));
    drop(reader);
    table.apply(Command::Move("2".into()), now).unwrap();
    assert_eq!(table.warning(), None);
    assert_eq!(home.run("convert connect4 --game last --to moves").out, "12\n");
}

/// Takes one saved game out of the index, and leaves it in the table.
fn damage_the_index(home: &Home) {
    let set_definition = |sql: &str| {
        let db = connect(home);
        db.execute_batch("PRAGMA writable_schema = ON").unwrap();
        db.execute("UPDATE sqlite_schema SET sql = ?1 WHERE name = 'games_by_shelf'", [sql])
            .unwrap();
    };
    let whole = "CREATE INDEX games_by_shelf ON games (shelf, updated)";
    // The entry stays, under another key. A quick check counts the entries and no more.
    connect(home).execute("UPDATE games SET shelf = 'counted' WHERE id = 1", []).unwrap();
    set_definition(&format!("{whole} WHERE id != 1"));
    connect(home).execute("UPDATE games SET shelf = 'saved' WHERE id = 1", []).unwrap();
    set_definition(whole);
}

#[test]
fn a_damaged_index_is_reported_and_left_alone() {
    let current = Home::lived_in();
    damage_the_index(&current);
    for home in [Home::from_fixture(include_bytes!("../fixtures/index-damaged.sqlite")), current] {
        let before = fs::read(home.path("home/library.sqlite")).unwrap();
        home.write("new", "4");
        for command in ["list", "export a.pgn", "export a.json", "import new", "delete 3"] {
            let run = home.run(&format!("games {command}"));
            assert!(run.status == 1 && run.err.contains("is damaged"), "{command}: {}", run.err);
        }
        assert!(home.play("connect4 --p2 human", "4\n").out.contains("is damaged"));
        assert!(fs::read(home.path("home/library.sqlite")).unwrap() == before);
    }
}

#[test]
fn a_large_library_is_checked_in_the_background() {
    let (home, now) = (Home::lived_in(), Instant::now());
    connect(&home)
        .execute_batch("INSERT INTO settings VALUES ('x', hex(zeroblob(2000000)))")
        .unwrap();
    damage_the_index(&home);
    let mut table = timed_game(&home, now);
    while table.warning().is_none() {
        assert!(now.elapsed() < Duration::from_secs(120), "the damage was not found");
        std::thread::sleep(Duration::from_millis(5));
    }
    table.apply(Command::Move("4".into()), now).unwrap();
    assert!(table.warning().unwrap().contains("is damaged"));
    let count = connect(&home).query_row("SELECT max(id) FROM games", [], |row| row.get(0));
    assert_eq!(count, Ok(4));
}

#[test]
#[cfg(unix)]
fn a_library_is_read_where_no_file_can_be_made_beside_it() {
    let older = Home::from_fixture(include_bytes!("../fixtures/library-2.sqlite"));
    for home in [Home::lived_in(), older] {
        // SQLite follows no link here, which stands for a read-only folder even for root.
        for ending in ["wal", "shm", "journal"] {
            let link = home.path(&format!("home/library.sqlite-{ending}"));
            std::os::unix::fs::symlink("nowhere/at/all", link).unwrap();
        }
        let listed = home.run("games list");
        assert_eq!(listed.out.lines().count(), 2, "{}", listed.err);
    }
}

#[test]
#[cfg(unix)]
fn a_folder_that_cannot_share_a_log_keeps_the_journal() {
    let home = Home::new();
    fs::create_dir_all(home.path("home/library.sqlite-shm")).unwrap();
    assert!(!home.play("connect4 --p2 human", "4\n").out.contains("not being saved"));
    assert_eq!(home.run("convert connect4 --game last --to moves").out, "4\n");
}
