use starboard_catalog::{GameKind, Options};
use starboard_table::{Command, Event, Phase, Refusal, Setup, Table};

fn table(players: [&str; 2], from: &str) -> Table {
    let options = Options::default();
    let game =
        starboard_catalog::read(GameKind::Connect4, from, &options).unwrap().record.history();
    let seats = [players[0].parse().ok(), players[1].parse().ok(), None, None];
    let mut table = Table::default();
    table.apply(Command::Start(Box::new(Setup { game, seats, seed: 1, options }))).unwrap();
    table
}

fn board(table: &Table) -> String {
    table.view(false).unwrap().board.to_string()
}

fn phase(table: &Table) -> Phase {
    table.view(false).unwrap().phase
}

fn play(table: &mut Table, text: &str) -> Result<(), Refusal> {
    table.apply(Command::Move(text.into()))
}

#[test]
fn a_command_in_the_wrong_state_is_refused() {
    assert!(matches!(Table::default().apply(Command::Hint), Err(Refusal::NoGame)));
    assert!(matches!(
        play(&mut table(["level:1", "human"], ""), "4"),
        Err(Refusal::NotYourTurn(_))
    ));
    assert!(matches!(play(&mut table(["human", "human"], "1212121"), "4"), Err(Refusal::GameOver)));
    assert!(matches!(
        table(["level:1", "human"], "4").apply(Command::Undo),
        Err(Refusal::NothingToUndo)
    ));
}

#[test]
fn a_person_takes_the_first_open_seat() {
    let players = |given| table(given, "").view(false).unwrap().players;
    assert_eq!(players(["", ""]), ["Red (X) is a person", "Yellow (O) is Level 4"]);
    assert_eq!(players(["level:2", ""]), ["Red (X) is Level 2", "Yellow (O) is a person"]);
    assert_eq!(players(["", "human:Ada\x1b"]), ["Red (X) is a person", "Yellow (O) is Ada\\u{1b}"]);
}

#[test]
fn undo_returns_to_the_persons_turn_and_drops_a_stale_reply() {
    let mut table = table(["human", "level:8"], "");
    let empty = board(&table);
    play(&mut table, "4").unwrap();
    assert_eq!(phase(&table), Phase::Thinking);
    table.apply(Command::Undo).unwrap();
    table.wait().unwrap();
    assert_eq!(board(&table), empty);

    let mut table = self::table(["human", "level:3"], "");
    play(&mut table, "4").unwrap();
    table.wait().unwrap();
    table.apply(Command::Undo).unwrap();
    assert_eq!(table.take_events().last(), Some(&Event::Changed("Took back 2 moves.".into())));
    assert_eq!(board(&table), empty);
}

#[test]
fn a_hint_names_a_forced_win() {
    let mut table = table(["human", "human"], "121212");
    table.apply(Command::Hint).unwrap();
    table.wait().unwrap();
    assert_eq!(
        table.take_events().last(),
        Some(&Event::Said("Hint: 1, which forces a win in 1 ply.".into()))
    );
}

#[test]
fn a_resigned_game_is_saved_and_loaded_as_it_ended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let save = || Command::Save { path: Some(path.clone()), replace: false };
    let mut first = table(["human", "human"], "4453");
    first.apply(Command::Resign).unwrap();
    first.apply(save()).unwrap();
    assert!(matches!(first.apply(save()), Err(Refusal::FileExists(_))));

    let mut second = table(["human", "human"], "");
    second.apply(Command::Load(path)).unwrap();
    assert_eq!(board(&second), board(&first));
    assert_eq!(phase(&second), Phase::Over { result: "Yellow wins by resignation".into() });
}

#[test]
fn a_bad_file_leaves_the_game_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.txt");
    std::fs::write(&path, "4444444").unwrap();
    let mut table = table(["human", "human"], "12");
    let before = board(&table);
    assert!(table.apply(Command::Load(path)).unwrap_err().to_string().contains("column 4 is full"));
    assert_eq!(board(&table), before);
}
