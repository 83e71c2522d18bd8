//! Asking for a file: a typed path always works, and the system's chooser where there is one.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use eframe::egui::{Button, Context, Key, TextEdit, Ui};
use starboard_table::{Aspect, Command, Field, path_in};

use crate::app::Desk;
use crate::dialogs::Dialog;
use crate::widgets;

/// Nobody cancels this fast, so there was no chooser to show.
const INSTANT: Duration = Duration::from_millis(400);

/// What a file is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Errand {
    Load,
    Import,
    Save,
    Analysis,
    Sheet,
    Picture,
    Export,
    Folder,
    Sprite,
}

impl Errand {
    /// A title, some advice, and the name to begin with.
    fn words(self) -> [&'static str; 3] {
        match self {
            Errand::Save => [
                "Save",
                "The ending picks the format: .pgn or .mov for the game, .fen or .dat for the position.",
                "game.pgn",
            ],
            Errand::Analysis => [
                "Save the analysis",
                "The ending picks the format: .pgn for every variation, .html for the review, .fen for the position.",
                "analysis.pgn",
            ],
            Errand::Sheet => {
                ["Save a sheet", "A page of puzzles to print, with the answers.", "puzzles.html"]
            }
            Errand::Picture => [
                "Save a picture",
                "The ending picks the format: .png or .svg for the position, .gif for the whole game.",
                "game.png",
            ],
            Errand::Export => [
                "Export",
                ".json has the current game, the last 10 saved and the win percentage. .pgn has every saved game.",
                "memory.json",
            ],
            Errand::Import => [
                "Import",
                "A memory.json or a PGN collection. Games that are here already are not added again.",
                "",
            ],
            _ => [
                "Load",
                "A game, a position, a PGN collection or a memory.json. You can also drop a file on the window.",
                "",
            ],
        }
    }

    /// The system's chooser has asked about replacing a file already.
    fn command(self, path: PathBuf, replace: bool) -> Command {
        match self {
            Errand::Load | Errand::Sprite => Command::Load(path),
            Errand::Import => Command::Import(path),
            Errand::Save | Errand::Analysis | Errand::Sheet | Errand::Picture => {
                Command::Save { path: Some(path), replace }
            }
            Errand::Export => Command::Export { path, replace },
            Errand::Folder => {
                Command::Type(Field::Picture(Aspect::Folder), path.to_string_lossy().into())
            }
        }
    }
}

/// The system's chooser, on a thread of its own.
#[derive(Default)]
pub(crate) struct Chooser(Option<(Errand, Instant, Receiver<Option<PathBuf>>)>);

impl Chooser {
    pub(crate) fn open(&mut self, context: &Context, errand: Errand) {
        let ((sender, receiver), context) = (mpsc::channel(), context.clone());
        self.0 = Some((errand, Instant::now(), receiver));
        std::thread::spawn(move || {
            let chosen = match (errand, errand.words()[2]) {
                (Errand::Folder, _) => rfd::FileDialog::new().pick_folder(),
                (_, "") => rfd::FileDialog::new().pick_file(),
                (_, name) => rfd::FileDialog::new().set_file_name(name).save_file(),
            };
            // Nobody may be waiting any more.
            sender.send(chosen).ok();
            context.request_repaint();
        });
    }
}

impl Desk {
    pub(crate) fn ask_for_file(&mut self, errand: Errand) {
        self.dialog = Some(Dialog::File(errand, errand.words()[2].into()));
    }

    pub(crate) fn take_chosen_file(&mut self) {
        let Some((errand, opened, receiver)) = &self.chooser.0 else { return };
        match receiver.try_recv() {
            Ok(Some(path)) => {
                self.dialog = None;
                self.send(errand.command(path, true));
            }
            Ok(None) if opened.elapsed() < INSTANT => {
                self.aside = Some("This system has no file chooser; type the path instead.")
            }
            Ok(None) => {}
            Err(_) => return,
        }
        self.chooser.0 = None;
    }
}

/// Returns whether the dialog is done with.
pub(crate) fn dialog(ui: &mut Ui, desk: &mut Desk, errand: Errand, text: &mut String) -> bool {
    let [title, advice, _] = errand.words();
    ui.heading(title);
    ui.weak(advice);
    let field = ui
        .add(TextEdit::singleline(text).desired_width(f32::INFINITY).margin(7.0))
        .accessible_name("File");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if !is_entered && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let path = path_in(text);
    if let Some(folder) =
        std::env::current_dir().ok().filter(|_| path.as_ref().is_none_or(|path| path.is_relative()))
    {
        ui.small(format!("In {}", folder.display()));
    }
    let buttons = vec![
        (Button::new("Browse…"), true),
        (Button::new("Cancel"), true),
        (widgets::primary("OK", desk.colours), path.is_some()),
    ];
    match (widgets::button_row(ui, buttons).or(is_entered.then_some(2)), path) {
        (Some(0), _) => desk.chooser.open(ui.ctx(), errand),
        (Some(1), _) => return true,
        (Some(_), Some(path)) => {
            desk.send(errand.command(path, false));
            return true;
        }
        _ => {}
    }
    false
}
