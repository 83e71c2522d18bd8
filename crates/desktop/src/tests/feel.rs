//! What makes a game pleasant in the window, and the slips that it forgives.

use eframe::egui::{PointerButton, vec2};
use starboard_figures::{Colour, Shape};

use super::*;

impl Window {
    /// A click that leaves the pointer where it is.
    fn click_at(&mut self, pos: Pos2) -> &mut Window {
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            let button = PointerButton::Primary;
            self.harness.event(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.settle()
    }

    fn type_text(&mut self, text: &str) -> &mut Window {
        self.harness.event(Event::Text(text.into()));
        self.settle()
    }

    fn file_name(&self) -> String {
        self.harness.get_by_role_and_label(Role::TextInput, "File").value().unwrap()
    }

    fn is_animating(&self) -> bool {
        self.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay.is_zero()
    }
}

#[test]
fn a_wall_just_placed_is_no_foul_under_the_resting_pointer() {
    let mut window = Window::playing("Quoridor");
    let game = window.click_at(window.place_of(window.groove("c3h"))).game();
    assert_eq!((game.moves.len(), game.board.overlay.held, game.remark()), (1, None, None));
}

#[test]
fn a_double_click_on_a_button_plays_no_move() {
    let mut window = Window::playing("Quoridor");
    let grooves =
        ["e6h", "e7h", "d6h", "d7h", "c6h"].map(|name| window.place_of(window.groove(name)));
    let button = window.click("Home").harness.get_by_label("Play Quoridor").rect();
    let spot = grooves.into_iter().find(|spot| button.contains(*spot)).unwrap();
    assert_eq!(window.click_at(spot).click_at(spot).moves(), "");
    window.harness.run_steps(100);
    assert!(window.click_at(spot).moves().contains('h'));
}

#[test]
fn a_second_grab_of_a_wall_is_answered() {
    Window::playing("Quoridor").keys(&[Key::W]).keys(&[Key::W]).sees("a wall is already in hand");
}

#[test]
fn typing_in_the_save_box_replaces_the_name_and_keeps_its_extension() {
    let mut window = Window::playing("Connect Four");
    assert_eq!(window.click("Save").type_text("first one").file_name(), "first one.pgn");
    window.keys(&[Key::End, Key::ArrowLeft]).click("Cancel");
    assert_eq!(window.click("Save").type_text("mine").file_name(), "mine.pgn");
    window.click("Cancel").click("Home").click("Stats").click("Export");
    assert_eq!(window.file_name(), "games.pgn");
}

#[test]
fn a_follow_up_is_listed_under_its_own_colour() {
    let mut window = Window::playing("Connect Four Power Up");
    for text in ["double4", "5", "6", "7", "1"] {
        window.fill("Type a move", text).keys(&[Key::Enter]);
    }
    let left = |text| window.harness.get_by_label(text).rect().left();
    assert!(left("double4") == left("7") && left("6") == left("1") && left("5") < left("1"));
}

#[test]
fn the_form_has_presets_and_planets_and_a_move_starts_the_clocks() {
    let mut window = Window::with_preset(Arc::new(TempDir::new().unwrap()), Preset::default());
    window.click("Start Game").fill("Red's name", "Ada").click("3+2").click("Mars");
    window.sees("Takes a win and blocks yours").click("Start").sees("Your move starts the clocks");
    assert_eq!(window.press(Target::Column(3)).game().moves.len(), 2);
    window.click("Resign").click("Resign").sees("Game over").sees("Rating").click("Don't save");

    let mut later = Window::with_preset(window.home, Preset::default());
    later.click("Start Game").click("Start").sees("Red (Ada) begins").sees("Mars, level 2");
    later.click("Home").click("Stats").sees("Provisional, after 1 game");
    later.click("Play Mars at Quoridor").sees("Mars, level 2");
}

#[test]
fn earlier_moves_are_looked_at_in_a_live_game() {
    let mut window = Window::playing("Connect Four");
    window.keys(&[Key::Num4, Key::Num5, Key::Num6]).click("4").sees("You are looking back");
    assert_eq!(window.keys(&[Key::ArrowRight]).game().ply, Some(2));
    assert_eq!(window.keys(&[Key::Escape, Key::Comma, Key::Comma]).game().ply, Some(1));
    assert_eq!(window.keys(&[Key::End]).game().ply, None);
}

#[test]
fn a_win_is_celebrated_once_and_not_at_all_with_less_motion() {
    let mut window = Window::playing("Connect Four");
    assert!(window.win().sees("Victory!").is_animating());
    window.harness.run_steps(300);
    assert!(!window.is_animating());
    window
        .click("Don't save")
        .click("Rematch")
        .click("Settings")
        .click("Less motion")
        .click("Close");
    window.win().harness.run_steps(60);
    assert!(!window.sees("Victory!").is_animating());
}

#[test]
fn load_lists_saved_games_and_the_folders_files() {
    let mut window = Window::playing("Connect Four");
    window
        .win()
        .click("Save it")
        .click("Home")
        .click("Stats")
        .click("Export")
        .name_file("memory.json");
    std::fs::write(window.path("walls.pgn"), "1. e2 e8 2. a1h").unwrap();
    window.click("Back").click("Load").click("memory.json").sees("Imported 0 games");
    window.click("Back").click("Load").harness.get_by_label_contains("Red v Yellow").click();
    window.settle().sees("move 4 of 4").click("Back").click("Load").click("walls.pgn");
    assert_eq!(window.moves(), "e2 e8 a1h");
}

#[test]
fn everything_grows_with_the_window() {
    let mut window = Window::new();
    window.harness.set_size(vec2(2560.0, 1440.0));
    window.harness.run_steps(2);
    assert_eq!(window.harness.ctx.zoom_factor(), 1.8);
}

/// The contrast between two colours, as WCAG defines it.
fn contrast(one: Colour, other: Colour) -> f32 {
    let luminance = |colour: Colour| {
        let linear = egui::Rgba::from(shapes::colour(colour));
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    (luminance(one) / luminance(other)).max(luminance(other) / luminance(one))
}

#[test]
fn walls_have_their_owners_colour_and_both_pawns_stand_out_in_the_dark() {
    let mut window = Window::playing("Quoridor");
    let walls = [window.groove("a1h"), window.groove("g8h")];
    let (sketch, targets) =
        window.press(walls[0]).press(walls[1]).board().shapes(BoardTheme::Dark, false);
    let colour_at = |target| {
        let (area, _) = targets.all().iter().find(|(_, other)| *other == target).unwrap();
        let spot = starboard_figures::Rect { min: area.centre(), max: area.centre() };
        let covers = |shape: &Shape| match shape {
            Shape::Box { rect, .. } => rect.meets(spot),
            Shape::Disc { centre, .. } => {
                area.meets(starboard_figures::Rect { min: *centre, max: *centre })
            }
            _ => false,
        };
        sketch.shapes.iter().rfind(|(shape, _)| covers(shape)).unwrap().1
    };
    let pawns = [Target::Square(4, 0), Target::Square(4, 8)].map(colour_at);
    assert_eq!(walls.map(colour_at), pawns);
    for pawn in pawns {
        assert!(contrast(pawn, colour_at(Target::Square(0, 4))) > 3.0);
    }
}
