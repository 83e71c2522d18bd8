//! The form for a new game.

use starboard_catalog::{AnyPosition, GameKind, Options, TimeControl, Who};
use starboard_game::internal::{printable, quoted};
use starboard_game::{Game, History, Level, Seat};
use starboard_library::Library;

use crate::session::Session;
use crate::setup::check_name;
use crate::table::State;
use crate::view::{self, Board, Input, Question, Row, Topic};
use crate::{Command, Field, Preset, Refusal, Setup, Table};

const LONGEST_NAME: usize = 40;
const EARLIER_PLAYERS: u16 = 50;

pub(crate) struct Form {
    /// Each game and variant on offer, with its title.
    games: Vec<(GameKind, Options, String)>,
    game: usize,
    sizes: Vec<String>,
    size: usize,
    start: History<AnyPosition>,
    /// The kinds of player on offer, of which a person is the first.
    kinds: Vec<Who>,
    seats: [Entry; 4],
    earlier: Vec<String>,
    preset: Preset,
}

#[derive(Default)]
struct Entry {
    kind: usize,
    name: String,
    /// The earlier player whose name has been typed, and not yet agreed to.
    namesake: Option<String>,
    time: String,
}

impl Form {
    pub(crate) fn new(
        preset: &Preset,
        usual: Option<&AnyPosition>,
        library: &Library,
    ) -> Result<Form, Refusal> {
        let mut games = Vec::new();
        for kind in GameKind::ALL {
            for options in kind.rule_sets(&preset.options) {
                let title = start_of(kind, &options).map(|start| start.start().title());
                games.extend(title.map(|title| (kind, options, title)));
            }
        }
        let game = usual.and_then(|usual| games.iter().position(|game| game.2 == usual.title()));
        let (kind, options, _) =
            games.first().ok_or(Refusal::because("no game has these rules"))?;
        let levels = (1..).map_while(Level::new).map(Who::Level);
        let mut form = Form {
            start: start_of(*kind, options)?,
            games,
            game: 0,
            sizes: Vec::new(),
            size: 0,
            kinds: [Who::Human(None)]
                .into_iter()
                .chain(levels)
                .chain(preset.bots.iter().map(|bot| Who::Program(bot.name.clone())))
                .collect(),
            seats: Default::default(),
            earlier: library.players(EARLIER_PLAYERS)?,
            preset: preset.clone(),
        };
        for (index, who) in preset.seated(4).into_iter().enumerate() {
            form.seats[index] = Entry {
                kind: form.kinds.iter().position(|kind| *kind == who).unwrap_or(0),
                name: who.name().filter(|_| who.is_human()).unwrap_or_default(),
                namesake: None,
                time: match preset.times[index] {
                    time if index > 0 && time == preset.times[0] => String::new(),
                    None if index >= 2 && preset.seats[index].is_none() => String::new(),
                    Some(time) => time.to_string(),
                    None => if index == 0 { "" } else { "none" }.into(),
                },
            };
        }
        form.choose(Field::Game, game.unwrap_or(0))?;
        Ok(form)
    }

    pub(crate) fn choose(&mut self, field: Field, index: usize) -> Result<(), Refusal> {
        match field {
            Field::Game if index < self.games.len() => {
                let (kind, options, _) = &self.games[index];
                self.sizes =
                    options.size.clone().map_or_else(|| kind.sizes(options), |size| vec![size]);
                (self.game, self.size) = (index, 0);
            }
            Field::Size if index < self.sizes.len() => self.size = index,
            Field::Player(seat) if index < self.kinds.len() => {
                self.seats[seat.index()].kind = index
            }
            _ => return Err(Refusal::because("that is not one of the choices")),
        }
        self.start = start_of(self.games[self.game].0, &self.options())?;
        Ok(())
    }

    fn options(&self) -> Options {
        Options { size: self.sizes.get(self.size).cloned(), ..self.games[self.game].1.clone() }
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.start.start().seats())
    }

    fn players(&self) -> Vec<Who> {
        let who = |seat: Seat| match &self.seats[seat.index()] {
            Entry { kind: 0, name, .. } if !name.trim().is_empty() => {
                Who::Human(Some(name.trim().into()))
            }
            entry => self.kinds[entry.kind].clone(),
        };
        self.seats().map(who).collect()
    }

    fn time(&self, seat: Seat) -> Result<Option<TimeControl>, starboard_catalog::Error> {
        match self.seats[seat.index()].time.trim() {
            "" if seat != Seat::FIRST => Ok(self.time(Seat::FIRST).unwrap_or(None)),
            text if text.is_empty() || text.eq_ignore_ascii_case("none") => Ok(None),
            text => text.parse().map(Some),
        }
    }

    fn setup(&self) -> Result<Setup, Refusal> {
        let mut preset =
            Preset { options: self.options(), seats: Default::default(), ..self.preset.clone() };
        for (seat, who) in self.seats().zip(self.players()) {
            (preset.seats[seat.index()], preset.times[seat.index()]) =
                (Some(who), self.time(seat)?);
        }
        Ok(Setup { game: self.start.clone(), preset })
    }

    pub(crate) fn view(&self) -> view::Form {
        let titles = self.games.iter().map(|game| game.2.clone()).collect();
        let mut rows = vec![
            row(Field::Game, "Game", Input::Choice { options: titles, chosen: self.game }),
            row(
                Field::Size,
                "Board",
                Input::Choice { options: self.sizes.clone(), chosen: self.size },
            ),
        ];
        rows.extend(self.seats().flat_map(|seat| self.rows_of(seat)));
        view::Form { rows, board: Board::still(self.start.clone(), self.options().diagram()) }
    }

    fn rows_of(&self, seat: Seat) -> Vec<Row> {
        let (entry, start) = (&self.seats[seat.index()], self.start.start());
        let (colour, first) = (start.seat_name(seat), start.seat_name(Seat::FIRST));
        let text = |text: &str, placeholder: &str, earlier: &[String]| Input::Text {
            text: printable(text),
            placeholder: placeholder.into(),
            earlier: earlier.iter().map(|name| printable(name)).collect(),
        };
        let options =
            self.kinds.iter().map(|who| printable(&who.name().unwrap_or("Person".into())));
        let player = Input::Choice { options: options.collect(), chosen: entry.kind };
        let name = Row {
            error: check_name(&self.players(), seat.index()).err().map(|fault| fault.to_string()),
            warning: entry
                .namesake
                .as_ref()
                .map(|name| format!("{} has played here before", quoted(name))),
            ..row(
                Field::Name(seat),
                &format!("{colour}'s name"),
                text(&entry.name, "no name", &self.earlier),
            )
        };
        let usual =
            if seat == Seat::FIRST { "no clock".into() } else { format!("same as {first}") };
        let time = Row {
            error: self.time(seat).err().map(|fault| fault.to_string()),
            ..row(Field::Time(seat), &format!("{colour}'s time"), text(&entry.time, &usual, &[]))
        };
        let rows = [
            Some(row(Field::Player(seat), colour, player)),
            (entry.kind == 0).then_some(name),
            Some(time),
        ];
        rows.into_iter().flatten().collect()
    }
}

fn row(field: Field, label: &str, input: Input) -> Row {
    Row { field, label: label.into(), input, error: None, warning: None }
}

fn start_of(kind: GameKind, options: &Options) -> Result<History<AnyPosition>, Refusal> {
    Ok(starboard_catalog::read(kind, "", options)?.record.history())
}

impl Table {
    pub(crate) fn form(&mut self) -> Result<&mut Form, Refusal> {
        match &mut self.state {
            State::Form(form) => Ok(form),
            _ => Err(Refusal::because("no new game is being set up")),
        }
    }

    pub(crate) fn type_in(&mut self, field: Field, text: String) -> Result<(), Refusal> {
        let text: String = text.chars().filter(|c| !c.is_control()).collect();
        match field {
            Field::Name(_) if text.chars().count() > LONGEST_NAME => {
                return Err(Refusal::because(format!(
                    "a name may have {LONGEST_NAME} characters at most"
                )));
            }
            Field::Name(seat) => {
                let namesake = self.keeper.library.player_called(&text)?;
                let entry = &mut self.form()?.seats[seat.index()];
                (entry.name, entry.namesake) = (text, namesake);
            }
            Field::Time(seat) => self.form()?.seats[seat.index()].time = text,
            _ => return Err(Refusal::because("that field takes one of its choices")),
        }
        Ok(())
    }

    /// `name` is as the view gave it.
    pub(crate) fn pick_player(&mut self, seat: Seat, name: &str) -> Result<(), Refusal> {
        let listed = self.form()?.earlier.iter().find(|known| printable(known) == name).cloned();
        let known = listed.or(self.keeper.library.player_called(name)?);
        let name = known.ok_or_else(|| starboard_library::Error::NoSuchPlayer(quoted(name)))?;
        let entry = &mut self.form()?.seats[seat.index()];
        (entry.kind, entry.name, entry.namesake) = (0, name, None);
        Ok(())
    }

    pub(crate) fn submit_form(&mut self) -> Result<(), Refusal> {
        let form = self.form()?;
        let session = Session::new(form.setup()?)?;
        let people = form.seats().zip(&form.seats).filter(|(_, entry)| entry.kind == 0);
        match people.filter_map(|(seat, entry)| Some((seat, entry.namesake.clone()?))).next() {
            Some((seat, name)) => {
                let text = format!("{} has played here before. Use that player?", quoted(&name));
                let labels = ["Use that player", "Change the name"];
                let yes = vec![Command::PickPlayer(seat, name), Command::Ready];
                self.question = Some(Question::yes_or_no(Topic::Other, text, labels, yes));
            }
            None => self.bring(session),
        }
        Ok(())
    }
}
