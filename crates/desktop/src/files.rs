//! Asking for a file: a typed path always works, and the system's chooser where there is one.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditState;
use eframe::egui::{Button, Context, Id, Key, TextEdit, Ui};
use starboard_app::view::FilePurpose;
use starboard_native::path_in;

use crate::app::UiState;
use crate::dialogs::Dialog;
use crate::load::Offers;
use crate::widgets;

/// A chooser that returns nothing sooner than this was never shown, as nobody cancels so fast.
const MIN_CANCEL_TIME: Duration = Duration::from_millis(400);

/// A dialog's title, and its advice.
fn words(purpose: FilePurpose) -> [&'static str; 2] {
    match purpose {
        FilePurpose::SaveGame => [
            "Save",
            "The ending picks the format: .pgn or .mov for the game, .fen or .dat for the position.",
        ],
        FilePurpose::SaveAnalysis => [
            "Save the analysis",
            "The ending picks the format: .pgn for every variation, .html for the review, .fen for the position.",
        ],
        FilePurpose::SaveSheet => ["Save a sheet", "A page of puzzles to print, with the answers."],
        FilePurpose::SavePicture => [
            "Save a picture",
            "The ending picks the format: .png, .svg or .pdf for the position, .gif for the whole game.",
        ],
        FilePurpose::Export => [
            "Export",
            "The ending picks the format: .pgn for every saved game, .sqlite for the whole library, .json for the last 10 and the win percentage.",
        ],
        FilePurpose::Import => [
            "Import",
            "A library (.sqlite), a PGN collection or a memory.json. Games that are here already are not added again.",
        ],
        FilePurpose::Load | FilePurpose::Folder | FilePurpose::Sprite | FilePurpose::Palette => [
            "Load",
            "A game, a position, a PGN collection or a memory.json. You can also drop a file on the window.",
        ],
    }
}

/// The system's chooser, on a thread of its own.
#[derive(Default)]
pub(crate) struct FileChooser(Option<(FilePurpose, Instant, Receiver<Option<PathBuf>>)>);

impl FileChooser {
    pub(crate) fn open(&mut self, context: &Context, purpose: FilePurpose) {
        let (sender, receiver) = mpsc::channel();
        let context = context.clone();
        self.0 = Some((purpose, Instant::now(), receiver));
        std::thread::spawn(move || {
            let chosen = match (purpose, purpose.usual_name()) {
                (FilePurpose::Folder, _) => rfd::FileDialog::new().pick_folder(),
                (_, None) => rfd::FileDialog::new().pick_file(),
                (_, Some(name)) => rfd::FileDialog::new().set_file_name(name).save_file(),
            };
            // Nobody may be waiting any more.
            sender.send(chosen).ok();
            context.request_repaint();
        });
    }
}

impl UiState {
    pub(crate) fn ask_for_file(&mut self, purpose: FilePurpose) {
        let text = purpose.usual_name().unwrap_or_default().into();
        self.dialog = Some(Dialog::File(FileDialog { purpose, text, is_new: true, offers: None }));
    }

    pub(crate) fn take_chosen_file(&mut self) {
        let Some((purpose, opened, receiver)) = &self.chooser.0 else { return };
        match receiver.try_recv() {
            Ok(Some(path)) => {
                self.dialog = None;
                // The system's chooser has asked about replacing a file already.
                self.send(purpose.command(path, true));
            }
            Ok(None) if opened.elapsed() < MIN_CANCEL_TIME => {
                self.local_notice = Some("This system has no file chooser; type the path instead.")
            }
            Ok(None) => {}
            Err(_) => return,
        }
        self.chooser.0 = None;
    }
}

/// The dialog that asks for a path.
pub(crate) struct FileDialog {
    pub(crate) purpose: FilePurpose,
    text: String,
    /// Whether its field has yet to take the focus.
    is_new: bool,
    /// What there is to load, once that has been read.
    pub(crate) offers: Option<Offers>,
}

/// Selects a name without its extension, so that typing replaces just that. The toolkit would
/// otherwise keep the caret from the last time.
fn select_stem(context: &Context, field: Id, name: &str) {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let mut editor = TextEditState::default();
    let ends = CCursorRange::two(CCursor::new(0), CCursor::new(stem.chars().count()));
    editor.cursor.set_char_range(Some(ends));
    editor.store(context, field);
}

/// Paints the dialog, and returns whether it should close.
pub(crate) fn dialog(ui: &mut Ui, state: &mut UiState, dialog: &mut FileDialog) -> bool {
    let purpose = dialog.purpose;
    let text = &mut dialog.text;
    let [title, advice] = words(purpose);
    ui.heading(title);
    if dialog.offers.as_ref().is_some_and(|offers| offers.paint(ui, state)) {
        return true;
    }
    ui.weak(advice);
    let id = Id::unique("file name");
    let field = ui
        .add(TextEdit::singleline(text).id(id).desired_width(f32::INFINITY).margin(7.0))
        .accessible_name("File");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if !is_entered && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    if dialog.is_new && field.has_focus() {
        dialog.is_new = false;
        select_stem(ui.ctx(), id, text);
    }
    let path = path_in(text);
    if path.as_ref().is_none_or(|path| path.is_relative()) {
        ui.small(format!("In {}", state.folder.display()));
    }
    let buttons = vec![
        (Button::new("Browse…"), true),
        (Button::new("Cancel"), true),
        (widgets::primary("OK", state.colours), path.is_some()),
    ];
    match (widgets::button_row(ui, buttons).or(is_entered.then_some(2)), path) {
        (Some(0), _) => state.chooser.open(ui.ctx(), purpose),
        (Some(1), _) => return true,
        (Some(_), Some(path)) => {
            state.send(purpose.command(path, false));
            return true;
        }
        _ => {}
    }
    false
}
