//! What the interface itself remembers, and how it answers an event.

use std::mem::{Discriminant, discriminant};
use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use starboard_table::view::{Input, Screen};
use starboard_table::{Command, Field, Gesture, Table, View, path_in};

use super::canvas::{Canvas, Spots};
use super::{frame, keys};
use crate::drift::TICK;
use crate::paths::completed;

/// What a key or a click asks for.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Send(Command),
    Focus(usize),
    Tab(usize),
    Prompt(Purpose),
    Submit,
    Complete,
    Close,
    Help,
    Quit,
}

/// What a typed line is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Move,
    Save,
    SaveAnalysis,
    SaveSheet,
    Load,
    Export,
}

/// Where the person is within a screen.
#[derive(Debug, Default)]
pub(super) struct Ui {
    pub(super) focus: usize,
    pub(super) tab: usize,
    /// The focus within a question.
    pub(super) choice: usize,
    pub(super) prompt: Option<(Purpose, String)>,
    pub(super) shows_help: bool,
}

pub(super) struct App<'a> {
    table: &'a mut Table,
    ui: Ui,
    /// The screen that `ui` belongs to.
    screen: Option<Discriminant<Screen>>,
    spots: Spots,
    seed: u64,
    colour: bool,
    began: Instant,
    is_drifting: bool,
    pub(super) has_quit: bool,
}

impl<'a> App<'a> {
    pub(super) fn new(table: &'a mut Table, seed: u64, colour: bool, began: Instant) -> App<'a> {
        table.animate();
        let (ui, spots) = Default::default();
        App {
            table,
            ui,
            screen: None,
            spots,
            seed,
            colour,
            began,
            is_drifting: false,
            has_quit: false,
        }
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        self.table.next_tick().into_iter().chain(self.is_drifting.then_some(TICK)).min()
    }

    pub(super) fn paint(&mut self, buffer: &mut Buffer, now: Instant) {
        self.table.tick(now);
        let view = self.view();
        let ticks = view.settings.motion.then(|| (now - self.began).div_duration_f64(TICK) as u64);
        let mut canvas = Canvas::new(buffer, self.colour, self.seed, ticks);
        frame::paint(&mut canvas, &view, &mut self.ui);
        (self.spots, self.is_drifting) = canvas.finish();
    }

    fn view(&mut self) -> View {
        let view = self.table.view();
        let screen = Some(discriminant(&view.screen));
        if std::mem::replace(&mut self.screen, screen) != screen {
            // Coming back from a replay finds the same tab.
            self.ui = Ui { tab: self.ui.tab, ..Ui::default() };
        }
        if view.question.is_none() {
            self.ui.choice = 0;
        }
        view
    }

    pub(super) fn handle(&mut self, event: &Event, now: Instant) {
        let view = self.view();
        let action = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(*key, &view),
            Event::Mouse(mouse) => self.mouse(*mouse, &view),
            Event::Paste(text) => self.paste(text, &view),
            _ => None,
        };
        match action {
            Some(Action::Send(command)) => self.send(command, now),
            Some(Action::Focus(index)) if view.question.is_some() => self.ui.choice = index,
            Some(Action::Focus(index)) => self.ui.focus = index,
            Some(Action::Tab(index)) => (self.ui.tab, self.ui.focus) = (index, 0),
            Some(Action::Prompt(purpose)) => {
                let usual = if purpose == Purpose::Export { "memory.json" } else { "" };
                self.ui.prompt = Some((purpose, usual.into()));
            }
            Some(Action::Submit) => self.submit(now),
            Some(Action::Complete) => {
                self.ui
                    .prompt
                    .iter_mut()
                    .for_each(|(_, text)| *text = completed(text).unwrap_or(text.clone()));
            }
            Some(Action::Close) => (self.ui.prompt, self.ui.shows_help) = (None, false),
            Some(Action::Help) => self.ui.shows_help = true,
            Some(Action::Quit) => self.has_quit = true,
            None => {}
        }
    }

    fn send(&mut self, command: Command, now: Instant) {
        // A refusal is in the next view.
        self.table.apply(command, now).ok();
    }

    fn key(&mut self, key: KeyEvent, view: &View) -> Option<Action> {
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        let edited = match (key.code, is_control) {
            (KeyCode::Char('c'), true) => return Some(Action::Quit),
            _ if self.ui.shows_help => return Some(Action::Close),
            (KeyCode::Char('u'), true) => self.edit(view, String::clear),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => {
                self.edit(view, |text| _ = text.pop())
            }
            (KeyCode::Char(_), true) => return None,
            (KeyCode::Char(c), false) => self.edit(view, |text| text.push(c)),
            _ => None,
        };
        let code = if let KeyCode::Char(c) = key.code {
            KeyCode::Char(c.to_ascii_lowercase())
        } else {
            key.code
        };
        edited.unwrap_or_else(|| keys::action_for(code, view, &self.ui))
    }

    fn paste(&mut self, pasted: &str, view: &View) -> Option<Action> {
        self.edit(view, |text| text.extend(pasted.trim().chars().take(4096))).unwrap_or_else(|| {
            let file = path_in(pasted).filter(|path| path.is_file());
            Some(Action::Send(file.map_or_else(|| Command::Paste(pasted.into()), Command::Load)))
        })
    }

    /// Changes the text that has the focus, if one has.
    fn edit(&mut self, view: &View, change: impl FnOnce(&mut String)) -> Option<Option<Action>> {
        if let Some((_, text)) = &mut self.ui.prompt {
            change(text);
            return Some(None);
        }
        let (field, mut text) = text_in_focus(view, &self.ui)?;
        change(&mut text);
        Some(Some(Action::Send(Command::Type(field, text))))
    }

    fn submit(&mut self, now: Instant) {
        let Some((purpose, text)) = self.ui.prompt.take() else { return };
        let command = match (purpose, path_in(&text)) {
            (Purpose::Save | Purpose::SaveAnalysis | Purpose::SaveSheet, path) => {
                Command::Save { path, replace: false }
            }
            (_, None) => return,
            (Purpose::Move, _) => Command::Move(text.trim().into()),
            (Purpose::Load, Some(path)) => Command::Load(path),
            (Purpose::Export, Some(path)) => Command::Export { path, replace: false },
        };
        self.send(command, now);
    }

    fn mouse(&mut self, mouse: MouseEvent, view: &View) -> Option<Action> {
        let at = Position::new(mouse.column, mouse.row);
        let gesture = |gesture| Some(Action::Send(Command::Gesture(gesture)));
        let is_live = match &view.screen {
            Screen::Game(game) => game.awaits_person,
            Screen::Study(study) => study.awaits_person,
            _ => false,
        };
        match mouse.kind {
            MouseEventKind::Down(_) if self.ui.shows_help => Some(Action::Close),
            MouseEventKind::Down(MouseButton::Left) => self
                .spots
                .action_at(at)
                .or_else(|| gesture(Gesture::Press(self.spots.target_at(at)?))),
            MouseEventKind::Down(MouseButton::Right) => {
                keys::action_for(KeyCode::Char('r'), view, &self.ui).filter(|_| is_live)
            }
            MouseEventKind::Moved if is_live => gesture(Gesture::Hover(self.spots.target_at(at))),
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown
                if matches!(view.screen, Screen::Study(_)) =>
            {
                let key = if mouse.kind == MouseEventKind::ScrollUp {
                    KeyCode::PageUp
                } else {
                    KeyCode::PageDown
                };
                keys::action_for(key, view, &self.ui)
            }
            MouseEventKind::ScrollUp if !is_live => keys::action_for(KeyCode::Up, view, &self.ui),
            MouseEventKind::ScrollDown if !is_live => {
                keys::action_for(KeyCode::Down, view, &self.ui)
            }
            _ => None,
        }
    }
}

/// The form's field that typing goes to, with its text.
pub(super) fn text_in_focus(view: &View, ui: &Ui) -> Option<(Field, String)> {
    let (Screen::NewGame(form), None) = (&view.screen, &view.question) else { return None };
    let row = form.rows.get(ui.focus)?;
    if let Input::Text { text, .. } = &row.input { Some((row.field, text.clone())) } else { None }
}
