//! Each flow, by the names that a screen reader has for things.

mod feel;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui;
use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, OutputCommand, Pos2, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use starboard_app::view::{Board, Game, Screen};
use starboard_app::{Config, PlayerKind, Preset, Theme};
use starboard_figures::{Target, Theme as BoardTheme};
use starboard_game::{Game as _, Seat};
use starboard_native::Host;
use tempfile::TempDir;

use crate::app::App;
use crate::shapes;

/// The smallest window, on which each frame is a quarter of a second after the last.
struct Window {
    harness: Harness<'static, (App, Host)>,
    home: Arc<TempDir>,
}

impl Window {
    fn new() -> Window {
        Window::open(Arc::new(TempDir::new().unwrap()))
    }

    /// With two people on its form.
    fn open(home: Arc<TempDir>) -> Window {
        let preset = Preset {
            seats: [Some(PlayerKind::Human(None)), Some(PlayerKind::Human(None)), None, None],
            ..Preset::default()
        };
        Window::with_preset(home, preset)
    }

    fn with_preset(home: Arc<TempDir>, preset: Preset) -> Window {
        let now = Rc::new(Cell::new(Duration::ZERO));
        let clock = now.clone();
        let config = Config { preset, ..Config::default() };
        let mut host = Host::with_clock(Some(home.path()), config, move || clock.get()).unwrap();
        let paint = move |ui: &mut egui::Ui, (app, host): &mut (App, Host)| {
            now.set(now.get() + Duration::from_millis(250));
            app.paint(ui, host);
        };
        let harness = Harness::builder().with_size([800.0, 600.0]).with_step_dt(0.01);
        let app = App::new(&mut host, 1, home.path().into());
        Window { harness: harness.build_ui_state(paint, (app, host)), home }
    }

    /// A server is given up on by the clock, which must then not outrun it.
    fn in_real_time() -> Window {
        let home = Arc::new(TempDir::new().unwrap());
        let mut host = Host::open(Some(home.path()), Config::default()).unwrap();
        let paint = |ui: &mut egui::Ui, (app, host): &mut (App, Host)| app.paint(ui, host);
        let harness = Harness::builder().with_size([800.0, 600.0]);
        let app = App::new(&mut host, 1, home.path().into());
        Window { harness: harness.build_ui_state(paint, (app, host)), home }
    }

    /// Waits for what a server has yet to send.
    fn waits_for(&mut self, text: &str) -> &mut Window {
        for _ in 0..6000 {
            if self.settle().harness.query_all_by_label_contains(text).next().is_some() {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        self.sees(text)
    }

    /// With two people at a game.
    fn playing(title: &str) -> Window {
        let mut window = Window::new();
        window.click("Start Game").choose("Game", title).click("Start");
        window
    }

    fn settle(&mut self) -> &mut Window {
        self.harness.run_steps(3);
        while self.harness.state().1.is_busy() {
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
        self.harness.run_steps(3);
        self
    }

    fn click(&mut self, label: &str) -> &mut Window {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle()
    }

    fn scroll_to(&mut self, label: &str) -> &mut Window {
        self.harness.get_by_label(label).scroll_to_me();
        self.harness.run_steps(40);
        self
    }

    fn choose(&mut self, label: &str, option: &str) -> &mut Window {
        self.harness.get_by_role_and_label(Role::ComboBox, label).click();
        self.settle().click(option)
    }

    fn fill(&mut self, label: &str, text: &str) -> &mut Window {
        let is_input = |role| matches!(role, Role::TextInput | Role::MultilineTextInput);
        self.harness
            .get_by(|node| is_input(node.role()) && node.label().as_deref() == Some(label))
            .focus();
        self.settle().harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.settle()
    }

    fn name_file(&mut self, name: &str) -> &mut Window {
        let path = self.path(name);
        self.fill("File", path.to_str().unwrap()).keys(&[Key::Enter])
    }

    fn keys(&mut self, keys: &[Key]) -> &mut Window {
        for &key in keys {
            self.harness.key_press(key);
        }
        self.settle()
    }

    fn place_of(&self, target: Target) -> Pos2 {
        let (sketch, targets) = self.board().shapes(BoardTheme::Dark, false);
        let (area, _) = targets.all().iter().find(|(_, other)| *other == target).unwrap();
        // Two grooves cross at their middles.
        let middle = pos2(0.7 * area.min.x + 0.3 * area.max.x, 0.7 * area.min.y + 0.3 * area.max.y);
        shapes::screen_transform(&sketch, self.harness.get_by_label(&sketch.title).rect()) * middle
    }

    fn groove(&self, name: &str) -> Target {
        let targets = self.board().cells(None).1;
        let mut all = targets.all().iter().map(|(_, target)| *target);
        all.find(|at| matches!(at, Target::Groove(wall) if wall.to_string() == name)).unwrap()
    }

    fn drag(&mut self, from: Target, to: Target) -> &mut Window {
        let from = self.place_of(from);
        let to = self.place_of(to);
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(to);
        self.harness.drop_at(to);
        self.settle()
    }

    fn press(&mut self, target: Target) -> &mut Window {
        self.drag(target, target)
    }

    fn drop_file(&mut self, name: &str, text: &str) -> &mut Window {
        std::fs::write(self.path(name), text).unwrap();
        let file = Arc::new(Dropped(self.path(name)));
        self.harness.input_mut().dropped_files.push(file);
        self.settle()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn game(&self) -> Game {
        let Screen::Game(game) = self.harness.state().1.view().screen else {
            panic!("no game is on show")
        };
        *game
    }

    fn board(&self) -> Board {
        if let Screen::Study(study) = self.harness.state().1.view().screen {
            study.board
        } else {
            self.game().board
        }
    }

    fn moves(&self) -> String {
        self.game().moves.into_iter().map(|m| m.text).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Window {
        assert!(
            self.harness.query_all_by_label_contains(text).next().is_some(),
            "{text} in {:#?}",
            self.harness.root()
        );
        self
    }

    fn win(&mut self) -> &mut Window {
        [0, 1, 0, 1, 0, 1, 0]
            .into_iter()
            .fold(self, |window, column| window.press(Target::Column(column)))
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn one_click_starts_a_game_and_the_engine_replies() {
    let mut window = Window::new();
    window.click("Play Connect Four").press(Target::Column(3)).sees("Red to move");
    assert_eq!(window.game().moves.len(), 2);
    window.click("Undo").click("Redo").click("Hint").sees("Hint: ");
    window
        .click("Resign")
        .click("Play on")
        .click("Resign")
        .click("Resign")
        .sees("wins by resignation");
    window
        .click("Don't save")
        .click("Home")
        .click("Stats")
        .sees("0 played: 0 won, 0 drawn, 0 lost")
        .sees("Set-up, hints or undo")
        .sees("This run");
}

#[test]
fn the_form_checks_names_and_times() {
    let mut window = Window::new();
    window
        .click("Start Game")
        .fill("Red's name", "Ada")
        .fill("Yellow's name", "ada")
        .sees("cannot share the name");
    window
        .fill("Yellow's name", "Bo")
        .fill("Red's time", "1:99")
        .sees("is not a time")
        .click("Start")
        .sees("New game");
    window
        .fill("Red's time", "90")
        .click("Start")
        .click("Start the clocks")
        .keys(&[Key::Num4])
        .sees("Yellow (Bo) to move");
    window.click("Pause").sees("Paused").click("Resume").sees("1:29:5");

    let mut later = Window::open(window.home);
    later.click("Start Game").fill("Red's name", "ADA").sees("`Ada` has played here before");
    later
        .click("Pick Yellow's name")
        .click("Bo")
        .click("Start")
        .click("Use that player")
        .sees("Red (Ada) to move");
}

#[test]
fn a_finished_game_is_saved_replayed_played_on_from_and_deleted() {
    let mut window = Window::playing("Connect Four");
    window.win().sees("Red wins").click("Save it").click("Rematch").click("Home").click("Stats");
    window.scroll_to("Delete game 1");
    window.harness.get_all_by_label_contains("Red v Yellow").next().unwrap().click();
    window
        .settle()
        .click("Start")
        .keys(&[Key::ArrowRight])
        .click("Next")
        .sees("move 1 of 4")
        .click("Play on from here");
    assert_eq!(window.moves(), "1 2");
    window
        .click("Home")
        .click("Stats")
        .scroll_to("Export")
        .click("Export")
        .name_file("memory.json")
        .sees("Exported 2 games");
    window
        .scroll_to("Delete game 1")
        .click("Delete game 1")
        .click("Delete")
        .sees("There is no game here yet.");
    window
        .scroll_to("Import")
        .click("Import")
        .name_file("memory.json")
        .sees("Imported 1 game")
        .click("Log")
        .sees("Deleted game 1.");
}

#[test]
fn discs_are_popped_and_special_ones_played() {
    let mut window = Window::playing("Connect Four PopOut");
    window.keys(&[Key::Enter, Key::ArrowLeft, Key::Space]).press(Target::Square(3, 0));
    assert_eq!(window.moves(), "4 3 p4");

    let mut window = Window::playing("Connect Four Power Up");
    let tray = window.game().board.shapes(BoardTheme::Dark, false).1;
    let anvil =
        tray.all().iter().find(|(_, at)| matches!(at, Target::Special(Seat::FIRST, _))).unwrap().1;
    window.drag(anvil, Target::Column(0)).click("Special disc").press(Target::Column(1));
    assert_eq!(window.moves(), "anvil1 anvil2");
}

#[test]
fn pawns_and_walls_go_by_click_drag_or_key() {
    let mut window = Window::playing("Quoridor");
    let a1h = window.groove("a1h");
    let a1v = window.groove("a1v");
    let c3h = window.groove("c3h");
    window.press(Target::Square(4, 1)).drag(Target::Square(4, 8), Target::Square(4, 7));
    window.drag(Target::Square(4, 1), c3h).drag(Target::Stock(Seat::FIRST), c3h);
    window
        .keys(&[Key::W, Key::ArrowUp, Key::R, Key::Enter])
        .fill("Type a move", "a1h")
        .keys(&[Key::Enter]);
    assert_eq!(window.moves(), "e2 e8 c3h e6v a1h");
    window.harness.hover_at(window.place_of(a1v));
    window.settle().sees("a1v crosses a1h");
    let before = window.place_of(a1h);
    assert!(window.click("Flip").click("Paths").sees("Hide paths").place_of(a1h).y < before.y);
}

#[test]
fn files_are_saved_loaded_and_dropped() {
    let mut window = Window::playing("Connect Four");
    window.keys(&[Key::Num4]).click("Save").name_file("a.pgn").sees("Saved ").keys(&[Key::Num5]);
    window.harness.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.settle().name_file("a.pgn").sees("already exists").click("Cancel");
    window.click("Picture").name_file("a.gif").click("Load").name_file("a.pgn").sees("Loaded ");
    assert!(
        window.moves() == "4" && std::fs::read(window.path("a.gif")).unwrap().starts_with(b"GIF")
    );
    window.drop_file("bad", "4444444").sees("column 4 is full");
    window
        .drop_file("walls.mov", "1. a1h c3v")
        .sees("Which board is meant?")
        .click("White from e1");
    assert_eq!(window.moves(), "a1h c3v");
    window
        .click("Events")
        .sees("Started Quoridor")
        .click("Home")
        .click("Continue")
        .sees("Yellow to move");
}

#[test]
fn a_copied_position_is_pasted_with_its_rules() {
    let mut window = Window::playing("Connect Four PopOut");
    window.keys(&[Key::Num4]).harness.event(Event::Copy);
    window.harness.step();
    let [OutputCommand::CopyText(text)] = &window.harness.output().platform_output.commands[..]
    else {
        panic!()
    };
    let mut other = Window::new();
    other.harness.event(Event::Paste(text.clone()));
    assert_eq!(other.settle().game().board.position(), window.game().board.position());
    assert_eq!(other.click("Paste").fill("Position", "e2 e8").click("Open").moves(), "e2 e8");
}

#[test]
fn pictures_are_previewed_and_generated() {
    let mut window = Window::new();
    let folder = window.path("").to_str().unwrap().to_owned();
    window.click("Pictures").sees("Preview").choose("Style", "nebula").click("Shuffle");
    window
        .fill("Seed", "12abc")
        .sees("digits only")
        .fill("Seed", "7")
        .fill("Size", "99999")
        .sees("limit")
        .fill("Size", "64x48");
    window.fill("Folder", &format!("{folder}/no")).click("Generate").sees("no such file or folder");
    window.fill("Folder", &folder).click("Generate").sees("Saved ");
    let options = starboard_pictures::galaxy::Options::from_png(
        &std::fs::read(window.path("galaxy.png")).unwrap(),
    )
    .unwrap();
    assert_eq!((options.seed, options.style.name(), options.width), (7, "nebula", 64));

    window
        .click("Scene")
        .drop_file("own", "<own>")
        .fill("Folder", &folder)
        .choose("Format", "txt")
        .click("Generate");
    assert!(std::fs::read_to_string(window.path("scene.txt")).unwrap().contains("<own>"));
}

#[test]
fn a_planet_and_a_diagram_follow_their_forms() {
    let mut window = Window::new();
    let folder = window.path("").to_str().unwrap().to_owned();
    window.click("Pictures").click("Planet").choose("Kind", "ice").fill("Size", "32");
    window.drop_file("two.hex", "102030\nc0ffee\n").choose("Format", "png");
    window.fill("Folder", &folder).click("Generate").sees("Saved ");
    let png = std::fs::read(window.path("planet.png")).unwrap();
    let options = starboard_pictures::planet::Options::from_png(&png).unwrap();
    assert_eq!((options.drawn_kind().name(), options.size), ("ice", 32));
    assert_eq!(options.palette, starboard_pictures::planet::Palette::parse("102030 c0ffee").ok());

    window.click("Diagram").fill("Caption", "Diagram 7").scroll_to("Side to move");
    window.click("Side to move").scroll_to("Flip").scroll_to("Choose…").choose("Format", "svg");
    window.fill("Folder", &folder).click("Generate");
    let svg = std::fs::read_to_string(window.path("diagram.svg")).unwrap();
    assert!(svg.contains(">Diagram 7<") && svg.contains(">Yellow to move<"));
}

#[test]
fn settings_are_remembered_and_dialogs_close() {
    let mut window = Window::new();
    window
        .click("Help")
        .sees("four in a line")
        .keys(&[Key::Escape])
        .click("About")
        .sees("Apache")
        .click("Close");
    window.click("Settings").click("Light").click("Less motion");
    let settings = Window::open(window.home).harness.state().1.view().settings;
    assert_eq!((settings.theme, settings.motion), (Theme::Light, false));
}

#[test]
fn a_window_in_which_nothing_moves_asks_for_no_frame() {
    let mut window = Window::playing("Quoridor");
    window.fill("Type a move", "e").harness.run_steps(100);
    assert_eq!(
        window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay,
        Duration::MAX
    );
}

#[test]
fn a_lost_game_is_reviewed_and_its_mistakes_are_retried() {
    let mut window = Window::playing("Connect Four");
    window.win().click("Review").sees("Turning point").sees("The chances, move by move");
    window.click("Next mistake").click("Start").keys(&[Key::ArrowRight]).sees("Column 4 was best");
    window
        .click("Retry")
        .sees("Find a better move for Red")
        .keys(&[Key::Num4])
        .sees("That is the best move.");
    window.click("Back").click("Save").name_file("review.html").sees("Saved");
    window.click("Back").sees("Save this game?");
}

#[test]
fn the_study_menu_leads_to_lessons_puzzles_and_a_board_to_set_up() {
    let mut window = Window::new();
    window
        .click("Study")
        .click("Quoridor: First lesson")
        .press(Target::Square(4, 1))
        .sees("racing the other way");
    window.keys(&[Key::Enter]).sees("Jump").click("Back");
    window
        .click("Connect Four: Puzzles")
        .sees("to move and")
        .click("Hint")
        .sees("Hint: look at")
        .click("Back");
    window
        .click("Quoridor: Analysis board")
        .click("Set up")
        .press(Target::Square(0, 7))
        .click("Done");
    assert_eq!(window.board().position().fen(), "- / - / a8 e9 / 10 10 / 1");
    window.press(Target::Square(0, 8)).sees("White wins");
}

#[test]
fn a_friend_is_invited_and_joins_by_pasting_the_link() {
    let data = TempDir::new().unwrap();
    let config = starboard_server::Config {
        listen: Some("127.0.0.1:0".into()),
        ..starboard_server::Config::new(data.path().into())
    };
    let server = starboard_server::Server::start(config).unwrap();
    let mut ada = Window::in_real_time();
    ada.click("Play a friend").sees("Host on this network").fill("Name", "Ada");
    ada.fill("Server", &server.url().to_string())
        .click("Get a link")
        .sees("For the friend who plays Yellow");
    let Screen::Online(room) = ada.harness.state().1.view().screen else {
        panic!("no room is on show")
    };

    let mut bo = Window::in_real_time();
    bo.harness.event(Event::Paste(room.invitations[0].text.clone()));
    bo.settle().sees("Ada invites you to play").click("Join the game").sees("Red (Ada) to move");
    ada.waits_for("Your move").press(Target::Column(3));
    bo.waits_for("Your move").click("Say…").click("Good luck");
    ada.waits_for("Yellow: Good luck!");
    assert_eq!(bo.moves(), "4");
}
