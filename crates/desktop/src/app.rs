//! One frame: the view is painted, and what the person did goes back as commands.

use std::sync::Arc;
use std::time::Instant;

use eframe::egui::{
    self, Align, CentralPanel, Event, Frame, Key, Layout, Margin, Modifiers, Panel, RichText,
    TextureHandle, Ui,
};
use starboard_table::view::{Preview, Screen};
use starboard_table::{Command, Look, Place, Settings, Table, View};

use crate::board::Pointing;
use crate::dialogs::Dialog;
use crate::files::{Chooser, Errand};
use crate::look::{self, Colours};
use crate::{dialogs, screens, widgets};

/// What the window itself remembers, and the commands of this frame.
pub(crate) struct Desk {
    pub(crate) colours: Colours,
    pub(crate) seed: u64,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) chooser: Chooser,
    pub(crate) pointing: Pointing,
    /// Whether keys are the screen's, as no dialog or widget has them.
    pub(crate) has_keys: bool,
    pub(crate) shows_events: bool,
    pub(crate) typed_move: String,
    /// The length of the list that was last scrolled to.
    pub(crate) scrolled_to: usize,
    pub(crate) backdrop: Option<TextureHandle>,
    pub(crate) preview: Option<(Arc<Preview>, TextureHandle)>,
    /// Something to say that the table does not know of.
    pub(crate) aside: Option<&'static str>,
    commands: Vec<Command>,
}

impl Desk {
    pub(crate) fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Whether `key` was pressed for the screen. It then goes no further.
    pub(crate) fn pressed(&self, ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
        self.has_keys && ui.input_mut(|input| input.consume_key(modifiers, key))
    }
}

pub(crate) struct App {
    desk: Desk,
    applied: Option<Settings>,
    /// Escape takes the focus away before a frame begins, and should do no more than that.
    had_focus: bool,
}

impl App {
    pub(crate) fn new(seed: u64) -> App {
        let desk = Desk {
            colours: Colours::of(Look::Dark),
            seed,
            dialog: None,
            chooser: Chooser::default(),
            pointing: Pointing::default(),
            has_keys: true,
            shows_events: false,
            typed_move: String::new(),
            scrolled_to: 0,
            backdrop: None,
            preview: None,
            aside: None,
            commands: Vec::new(),
        };
        App { desk, applied: None, had_focus: false }
    }

    pub(crate) fn paint(&mut self, ui: &mut Ui, table: &mut Table, now: Instant) {
        table.animate();
        table.tick(now);
        let (view, context, desk) = (table.view(), ui.ctx().clone(), &mut self.desk);
        if self.applied.replace(view.settings) != Some(view.settings) {
            look::apply(&context, view.settings.look, view.settings.motion);
            desk.colours = Colours::of(view.settings.look);
            ui.set_style(context.global_style());
        }
        let is_asking =
            desk.dialog.is_some() || view.question.is_some() || egui::Popup::is_any_open(&context);
        desk.has_keys = !is_asking && !self.had_focus;
        desk.take_chosen_file();
        take_global_input(ui, desk, is_asking);

        let bar = Frame::new().fill(desk.colours.panel).inner_margin(Margin::symmetric(14, 8));
        Panel::top("bar").frame(bar).show(ui, |ui| top_bar(ui, desk, &view));
        Panel::bottom("status")
            .frame(bar.inner_margin(Margin::symmetric(14, 6)))
            .show(ui, |ui| status_line(ui, desk, &view));
        CentralPanel::default()
            .frame(Frame::new().fill(desk.colours.page))
            .show(ui, |ui| screens::paint(ui, desk, &view));
        dialogs::paint(&context, desk, &view);
        if desk.pressed(ui, Modifiers::NONE, Key::Escape) {
            desk.send(Command::Back);
        }
        self.had_focus = context.memory(|memory| memory.focused().is_some());

        for command in std::mem::take(&mut desk.commands) {
            desk.aside = desk.aside.filter(|_| matches!(command, Command::Gesture(_)));
            // A refusal is in the next view.
            table.apply(command, now).ok();
            context.request_repaint();
        }
        if let Some(wait) = table.next_tick() {
            // The toolkit wakes a frame early, and would then spin until the time had come.
            context.request_repaint_after(
                wait + std::time::Duration::from_secs_f32(
                    context.input(|input| input.predicted_dt),
                ),
            );
        }
    }
}

fn take_global_input(ui: &Ui, desk: &mut Desk, is_asking: bool) {
    let is_typing = ui.ctx().text_edit_focused();
    ui.input(|input| {
        if let Some(file) = input.raw.dropped_files.first() {
            desk.dialog = None;
            desk.send(Command::Load(file.path().into()));
        }
        for event in input.events.iter().filter(|_| !is_typing && !is_asking) {
            if let Event::Paste(text) = event {
                desk.send(Command::Paste(text.clone()));
            }
        }
    });
    if desk.pressed(ui, Modifiers::COMMAND, Key::O) {
        desk.ask_for_file(Errand::Load);
    } else if desk.pressed(ui, Modifiers::COMMAND, Key::N) {
        desk.send(Command::Show(Place::NewGame));
    } else if desk.pressed(ui, Modifiers::NONE, Key::F1) {
        desk.dialog = Some(Dialog::Help);
    }
}

fn top_bar(ui: &mut Ui, desk: &mut Desk, view: &View) {
    ui.horizontal(|ui| {
        match &view.screen {
            Screen::Home(_) => {}
            Screen::Game(_) => desk.button(ui, "Home", Command::Show(Place::Home)),
            _ => desk.button(ui, "Back", Command::Back),
        }
        ui.add_space(4.0);
        ui.heading(view.title());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (label, dialog) in
                [("About", Dialog::About), ("Help", Dialog::Help), ("Settings", Dialog::Settings)]
            {
                if ui.add(egui::Button::new(label).frame_when_inactive(false)).clicked() {
                    desk.dialog = Some(dialog);
                }
            }
        });
    });
}

fn status_line(ui: &mut Ui, desk: &Desk, view: &View) {
    ui.set_min_height(20.0);
    let (colours, remark) = (desk.colours, screens::remark(view));
    if let Some(warning) = &view.warning {
        widgets::announce(ui, RichText::new(warning).color(colours.wrong));
    }
    match (view.notice.as_ref().or(remark.as_ref()), desk.aside) {
        _ if view.is_working => _ = ui.weak("Working…"),
        (_, Some(aside)) => widgets::announce(ui, aside.into()),
        (Some(notice), _) => {
            let text: String = notice.text.chars().take(600).collect();
            widgets::announce(
                ui,
                RichText::new(text).color(if notice.is_error {
                    colours.wrong
                } else {
                    colours.ink
                }),
            );
        }
        (None, None) => {}
    }
}
