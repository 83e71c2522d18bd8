//! What each key does on each screen. The hints and the help are made from the same list.

use crossterm::event::KeyCode::{
    self, BackTab, Char, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use starboard_table::view::{
    Card, Form, Game, Hand, Input, Page, Question, Saving, Screen, Stage, Study, Subject,
};
use starboard_table::{
    Command, Deed, Direction, Field, GameKey, Gesture, Place, Seek, Settings, View,
};

use super::app::{Action, Purpose, Ui, text_in_focus};
use super::{menus, shelves};

/// One hint, and the keys that it stands for.
pub(super) struct Binding {
    /// The keys as they are shown. With none, there is no hint.
    pub(super) shown: String,
    pub(super) label: String,
    pub(super) keys: Vec<(KeyCode, Action)>,
    /// Whether only the help has room for it.
    pub(super) is_minor: bool,
}

#[derive(Default)]
struct Bindings(Vec<Binding>);

impl Bindings {
    fn many(
        &mut self,
        shown: &str,
        label: &str,
        keys: impl IntoIterator<Item = (KeyCode, Action)>,
    ) {
        self.0.push(Binding {
            shown: shown.into(),
            label: label.to_lowercase(),
            keys: keys.into_iter().collect(),
            is_minor: false,
        });
    }

    /// Leaves the bindings that `add` makes to the help.
    fn minor(&mut self, add: impl FnOnce(&mut Bindings)) {
        let first = self.0.len();
        add(self);
        self.0[first..].iter_mut().for_each(|binding| binding.is_minor = true);
    }

    fn deed(&mut self, deed: Deed) {
        self.send(Char(deed.label().1), deed.label().0, Command::Do(deed));
    }

    fn one(&mut self, key: KeyCode, label: &str, action: Action) {
        let shown = if key == Enter { "Enter".into() } else { key.to_string() };
        self.many(&shown, label, [(key, action)]);
    }

    fn send(&mut self, key: KeyCode, label: &str, command: Command) {
        self.one(key, label, Action::Send(command));
    }

    /// Up and down go round `count` things.
    fn ring(&mut self, label: &str, focus: usize, count: usize) {
        let (before, after) =
            (Action::Focus((focus + count - 1) % count), Action::Focus((focus + 1) % count));
        self.many(
            "↑↓",
            label,
            [(Up, before.clone()), (BackTab, before), (Down, after.clone()), (Tab, after)],
        );
    }

    fn scroll(&mut self, focus: usize, forward: [KeyCode; 2], backward: [KeyCode; 2]) {
        let by = |keys: [KeyCode; 2], sign: isize| {
            keys.into_iter()
                .zip([1, 15])
                .map(move |(key, by)| (key, Action::Focus(focus.saturating_add_signed(sign * by))))
        };
        self.many("↑↓", "scroll", by(forward, 1).chain(by(backward, -1)));
    }
}

pub(super) fn action_for(key: KeyCode, view: &View, ui: &Ui) -> Option<Action> {
    let mut keys = bindings(view, ui).into_iter().flat_map(|binding| binding.keys);
    keys.find(|(other, _)| *other == key).map(|(_, action)| action)
}

pub(super) fn bindings(view: &View, ui: &Ui) -> Vec<Binding> {
    let mut all = Bindings::default();
    if let Some((purpose, _)) = &ui.prompt {
        all.one(Enter, "ok", Action::Submit);
        if *purpose != Purpose::Move {
            all.one(Tab, "complete the name", Action::Complete);
        }
        all.one(Esc, "cancel", Action::Close);
    } else if let Some(question) = &view.question {
        answer(&mut all, question, ui.choice);
    } else {
        screen(&mut all, view, ui);
        let is_typing = text_in_focus(view, ui).is_some();
        all.many(
            if is_typing { "F1" } else { "?" },
            "help",
            [(Char('?'), Action::Help), (F(1), Action::Help)],
        );
        if !is_typing {
            all.one(Char('q'), "quit", Action::Quit);
        }
        let settings = Settings { motion: !view.settings.motion, ..view.settings };
        all.many("", "", [(Char('a'), Action::Send(Command::Set(settings)))]);
    }
    all.0
}

fn answer(all: &mut Bindings, question: &Question, choice: usize) {
    let (count, pick) = (question.choices.len(), |index| Action::Send(Command::Answer(index)));
    let (before, after) =
        (Action::Focus((choice + count - 1) % count), Action::Focus((choice + 1) % count));
    all.many("←→", "choose", [(Left, before), (Right, after.clone()), (Tab, after)]);
    all.one(Enter, "ok", pick(choice));
    if question.choices[0].board.is_none() {
        all.many("y/n", "yes or no", [(Char('y'), pick(0)), (Char('n'), pick(1))]);
    }
    all.send(Esc, "cancel", Command::Back);
}

fn screen(all: &mut Bindings, view: &View, ui: &Ui) {
    match &view.screen {
        Screen::Home(_) => {
            let items = menus::items();
            all.ring("choose", ui.focus, items.len());
            all.one(Enter, "open", items[ui.focus % items.len()].2.clone());
            all.many("", "", items.map(|(key, _, action)| (Char(key), action)));
            return all.send(Char('e'), "event log", Command::Show(Place::Log));
        }
        Screen::Game(game) => return play(all, game),
        Screen::NewGame(form) => fill(all, form, ui.focus),
        Screen::Continue(page) => {
            browse(all, &page.cards, ui.focus, ("continue", Command::Continue));
            turn(all, page);
        }
        Screen::Analyses(page) => {
            browse(all, &page.cards, ui.focus, ("open", Command::open_analysis));
            turn(all, page);
        }
        Screen::Stats(stats) => {
            let (next, last) = (
                (ui.tab + 1) % shelves::TABS.len(),
                (ui.tab + shelves::TABS.len() - 1) % shelves::TABS.len(),
            );
            all.many(
                "Tab",
                shelves::TABS[next],
                [(Tab, Action::Tab(next)), (BackTab, Action::Tab(last))],
            );
            match shelves::cards_of(stats, ui.tab) {
                Some(cards) => browse(all, cards, ui.focus, ("replay", Command::Replay)),
                None => all.scroll(ui.focus, [Down, PageDown], [Up, PageUp]),
            }
            if ui.tab == shelves::SAVED {
                turn(all, &stats.saved);
            }
            all.one(Char('x'), "export", Action::Prompt(Purpose::Export));
            all.one(Char('l'), "load", Action::Prompt(Purpose::Load));
        }
        Screen::Replay(_) => {
            let seek = |(key, to)| (key, Action::Send(Command::Seek(to)));
            all.many(
                "←→",
                "step",
                [
                    (Left, Seek::Previous),
                    (Up, Seek::Previous),
                    (Right, Seek::Next),
                    (Down, Seek::Next),
                ]
                .map(seek),
            );
            all.send(Home, "start", Command::Seek(Seek::Start));
            all.send(End, "end", Command::Seek(Seek::End));
            all.send(Enter, "play on from here", Command::PlayOn);
            all.deed(Deed::Review);
            all.deed(Deed::Analyse);
            all.one(Char('s'), "save", Action::Prompt(Purpose::Save));
        }
        Screen::Subjects(subjects) => choose_study(all, subjects, ui.focus),
        Screen::Study(shown) => study(all, shown, ui.focus == 1),
        Screen::Picture(_) => {}
        Screen::Log(_) => all.scroll(ui.focus, [Up, PageUp], [Down, PageDown]),
    }
    all.send(Esc, "back", Command::Back);
}

fn fill(all: &mut Bindings, form: &Form, focus: usize) {
    all.ring("field", focus, form.rows.len());
    if let Some(row) = form.rows.get(focus) {
        let label = if let Input::Choice { .. } = row.input { "change" } else { "earlier players" };
        if let [Some(before), Some(after)] =
            [false, true].map(|forward| neighbour(row.field, &row.input, forward))
        {
            all.many("←→", label, [(Left, before), (Right, after)]);
        }
    }
    all.send(Enter, "set up the board", Command::Ready);
}

/// Picks a field's next or last option.
pub(super) fn neighbour(field: Field, input: &Input, forward: bool) -> Option<Action> {
    let beside = |at: usize, count: usize| {
        (if forward { at + 1 } else { at + count.checked_sub(1)? }).checked_rem(count)
    };
    Some(Action::Send(match (field, input) {
        (_, Input::Choice { options, chosen }) => {
            Command::Choose(field, beside(*chosen, options.len())?)
        }
        (Field::Name(seat), Input::Text { text, earlier, .. }) => {
            let at = earlier
                .iter()
                .position(|name| name == text)
                .and_then(|at| beside(at, earlier.len()));
            Command::PickPlayer(seat, earlier.get(at.unwrap_or(0))?.clone())
        }
        _ => return None,
    }))
}

fn browse(
    all: &mut Bindings,
    cards: &[Card],
    focus: usize,
    (verb, open): (&str, fn(GameKey) -> Command),
) {
    let Some(card) = cards.get(focus) else { return };
    let across = shelves::ACROSS as isize;
    let step = |(key, by)| {
        (key, Action::Focus(focus.checked_add_signed(by).unwrap_or(focus).min(cards.len() - 1)))
    };
    all.many("←↑↓→", "choose", [(Left, -1), (Right, 1), (Up, -across), (Down, across)].map(step));
    all.send(Enter, verb, open(card.key));
    if let GameKey::Stored(id) = card.key {
        all.send(Char('d'), "delete", Command::AskFirst(Box::new(Command::Delete(id))));
    }
}

fn turn(all: &mut Bindings, page: &Page) {
    let to = |number| Action::Send(Command::Page(number));
    if page.has_older {
        all.many("o", "older", [Char('o'), PageDown].map(|key| (key, to(page.number + 1))));
    }
    if let Some(number) = page.number.checked_sub(1) {
        all.many("n", "newer", [Char('n'), PageUp].map(|key| (key, to(number))));
    }
}

fn gesture(gesture: Gesture) -> Action {
    Action::Send(Command::Gesture(gesture))
}

fn aim(all: &mut Bindings) {
    let ways = [
        (Left, Direction::Left),
        (Up, Direction::Up),
        (Down, Direction::Down),
        (Right, Direction::Right),
    ];
    all.many("←↑↓→", "aim", ways.map(|(key, way)| (key, gesture(Gesture::Step(way)))));
    all.many("Enter", "play", [Enter, Char(' ')].map(|key| (key, gesture(Gesture::Drop))));
}

fn digits(all: &mut Bindings, hand: &Hand) {
    let digits = ('1'..='9').filter(|_| hand.takes_digits);
    all.many("", "", digits.map(|digit| (Char(digit), Action::Send(Command::Move(digit.into())))));
}

fn hand(all: &mut Bindings, hand: &Hand) {
    for (action, label) in &hand.actions {
        all.one(key_of(*action), label, gesture(*action));
    }
}

fn choose_study(all: &mut Bindings, subjects: &[Subject], focus: usize) {
    let offers: Vec<_> = subjects.iter().flat_map(|subject| &subject.offers).collect();
    let first = subjects[0].offers.len();
    let beside = focus.checked_sub(first).unwrap_or((focus + first).min(offers.len() - 1));
    all.ring("choose", focus, offers.len());
    all.many("←→", "game", [Left, Right].map(|key| (key, Action::Focus(beside))));
    all.send(Enter, "open", offers[focus % offers.len()].command.clone());
}

/// On an analysis board the arrows step through the moves, unless they have been told to aim.
fn study(all: &mut Bindings, study: &Study, aims: bool) {
    let seek = |(key, to)| (key, Action::Send(Command::Seek(to)));
    if study.steps() && !aims {
        all.many("←→", "step", [(Left, Seek::Previous), (Right, Seek::Next)].map(seek));
        all.many("↑↓", "variation", [(Up, Seek::Variation), (Down, Seek::Variation)].map(seek));
    } else if study.awaits_person {
        aim(all);
    } else if let Some(&deed) =
        study.deeds.first().filter(|deed| matches!(deed, Deed::Next | Deed::PlayOn))
    {
        all.many("", "", [(Enter, Action::Send(Command::Do(deed)))]);
    }
    digits(all, &study.hand);
    if study.tree.is_some() {
        all.one(Char('k'), if aims { "step" } else { "aim" }, Action::Focus((!aims).into()));
        all.many(
            "",
            "",
            [
                (PageUp, Seek::Previous),
                (PageDown, Seek::Next),
                (Home, Seek::Start),
                (End, Seek::End),
            ]
            .map(seek),
        );
    }
    study.deeds.iter().for_each(|&deed| all.deed(deed));
    match study.saving {
        Some(Saving::Analysis) => all.one(Char('s'), "save", Action::Prompt(Purpose::SaveAnalysis)),
        Some(Saving::Sheet) => all.one(Char('s'), "sheet", Action::Prompt(Purpose::SaveSheet)),
        None => {}
    }
    if study.steps() {
        all.minor(|all| hand(all, &study.hand))
    } else {
        hand(all, &study.hand)
    }
    all.minor(|all| {
        all.one(Char(':'), "type a move", Action::Prompt(Purpose::Move));
        study.tree.iter().for_each(|_| all.one(Char('l'), "load", Action::Prompt(Purpose::Load)));
    });
}

fn play(all: &mut Bindings, game: &Game) {
    match game.stage {
        Stage::Running => {
            aim(all);
            digits(all, &game.hand);
        }
        Stage::Over => {
            all.send(Char('y'), "save the game", Command::Keep(true));
            all.send(Char('n'), "don't", Command::Keep(false));
        }
        Stage::PutAway => all.send(Enter, "play again", Command::PlayAgain),
        _ => all.many(
            "Enter",
            "play",
            [Enter, Char(' '), Char('p')].map(|key| (key, Action::Send(Command::Begin))),
        ),
    }
    if matches!(game.stage, Stage::Over | Stage::PutAway) {
        all.deed(Deed::Review);
    }
    hand(all, &game.hand);
    if game.can_undo {
        all.send(Char('u'), "undo", Command::Undo);
    }
    if game.can_redo {
        all.send(Char('y'), "redo", Command::Redo);
    }
    if game.stage == Stage::Running {
        all.send(Char('h'), "hint", Command::Hint);
        all.send(Char('p'), "pause", Command::Pause);
        all.send(Char('x'), "resign", Command::AskFirst(Box::new(Command::Resign)));
        all.many("", "", [Char(':'), Char('/')].map(|key| (key, Action::Prompt(Purpose::Move))));
    }
    all.one(Char('s'), "save", Action::Prompt(Purpose::Save));
    all.one(Char('l'), "load", Action::Prompt(Purpose::Load));
    all.send(Char('m'), "menu", Command::Show(Place::Home));
    let leave = if game.hand.held.is_some() {
        gesture(Gesture::PutBack)
    } else {
        Action::Send(Command::Show(Place::Home))
    };
    all.many("", "", [(Esc, leave), (Char('e'), Action::Send(Command::Show(Place::Log)))]);
}

fn key_of(gesture: Gesture) -> KeyCode {
    match gesture {
        Gesture::Grab => Char('w'),
        Gesture::Rotate => Char('r'),
        Gesture::Pop => Char('o'),
        Gesture::NextSpecial => Tab,
        Gesture::Pass => Char('c'),
        Gesture::Flip => Char('f'),
        Gesture::Paths => Char('t'),
        _ => Esc,
    }
}
