//! Several apps round the real server's hub, with no socket between them.

use std::net::Ipv4Addr;
use std::time::Duration;

use starboard_app::view::{Action, Game, Input as RowInput, Online, Screen};
use starboard_app::{Command, Input, Moment, SocketEvent, SocketOrder};
use starboard_server::{ConnectionId, Hub, Output};

use crate::world::Studio;

pub(crate) const SERVER: &str = "https://games.example/";

pub(crate) struct Network {
    hub: Hub,
    pub(crate) devices: Vec<Studio>,
    sockets: Vec<Option<ConnectionId>>,
    /// The device whose connections fail, if one has lost the network.
    offline: Option<usize>,
    now: Moment,
}

impl Network {
    /// Each device has the server's own page open.
    pub(crate) fn of(count: usize) -> Network {
        let mut network = Network {
            hub: Hub::in_memory(),
            devices: (0..count).map(|_| Studio::new()).collect(),
            sockets: vec![None; count],
            offline: None,
            now: Moment::ZERO,
        };
        for device in &mut network.devices {
            device.update(Input::Page { url: SERVER.into(), is_server: true });
        }
        network
    }

    /// Delivers messages and runs searches, until there are none.
    fn settle(&mut self) {
        self.deliver();
        while let Some(device) = self.devices.iter_mut().find(|device| device.has_tasks()) {
            device.run_latest_task();
            self.deliver();
        }
    }

    /// Delivers messages, until there are none.
    pub(crate) fn deliver(&mut self) {
        loop {
            let mut is_quiet = true;
            for who in 0..self.devices.len() {
                for order in std::mem::take(&mut self.devices[who].orders) {
                    is_quiet = false;
                    self.carry_out(who, order);
                }
            }
            self.hub.tick(self.now);
            for (id, output) in self.hub.commit(self.now) {
                is_quiet = false;
                let Some(who) = self.sockets.iter().position(|socket| *socket == Some(id)) else {
                    continue;
                };
                let event = match output {
                    Output::Text(text) => SocketEvent::Message(text.to_string()),
                    Output::Close => SocketEvent::Closed("it closed the connection".into()),
                };
                self.devices[who].update(Input::Socket(event));
            }
            if is_quiet {
                return;
            }
        }
    }

    fn carry_out(&mut self, who: usize, order: SocketOrder) {
        if let SocketOrder::Send(text) = &order {
            if let Some(id) = self.sockets[who] {
                self.hub.receive(id, text, self.now);
            }
            return;
        }
        self.disconnect(who);
        if let SocketOrder::Open(url) = order {
            let mut event = SocketEvent::Closed("nothing is there".into());
            if self.offline != Some(who) && url == "wss://games.example/socket" {
                self.sockets[who] = Some(self.hub.connect(Ipv4Addr::LOCALHOST.into(), self.now));
                event = SocketEvent::Opened;
            }
            self.devices[who].update(Input::Socket(event));
        }
    }

    fn disconnect(&mut self, who: usize) {
        if let Some(id) = self.sockets[who].take() {
            self.hub.disconnect(id, self.now);
        }
    }

    /// Takes the network from one device without a word, or gives it back to all.
    pub(crate) fn cut(&mut self, who: Option<usize>) {
        self.offline = who;
        if let Some(who) = who {
            self.disconnect(who);
        }
        self.settle();
    }

    pub(crate) fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.now += Duration::from_secs(1);
            for device in &mut self.devices {
                device.now = self.now;
                device.update(Input::Tick);
            }
            self.settle();
        }
    }

    /// Gives the refusal, if there is one.
    pub(crate) fn attempt(&mut self, who: usize, command: Command) -> Option<String> {
        self.devices[who].send(command);
        self.settle();
        self.devices[who].refusal.take()
    }

    pub(crate) fn send(&mut self, who: usize, command: Command) {
        assert_eq!(self.attempt(who, command), None);
    }

    pub(crate) fn press(&mut self, who: usize, label: &str) {
        let actions = self.devices[who].view().actions;
        let action = actions.iter().find(|action| action.label == label && action.is_enabled);
        let command =
            action.and_then(Action::command).unwrap_or_else(|| panic!("{label}: {actions:?}"));
        self.send(who, command.clone());
    }

    /// Picks or types `value` in a row.
    pub(crate) fn fill(&mut self, who: usize, label: &str, value: &str) {
        let row = self.online(who).rows.into_iter().find(|row| row.label == label).unwrap();
        let command = match row.input {
            RowInput::Text { .. } => Command::Type(row.field, value.into()),
            RowInput::Choice { options, .. } => Command::Choose(
                row.field,
                options.iter().position(|option| option == value).unwrap(),
            ),
        };
        self.send(who, command);
    }

    /// Each move is made on the device that is waiting for one.
    pub(crate) fn play(&mut self, moves: &str) {
        for m in moves.split(' ') {
            let is_to_move = |device: &Studio| matches!(device.view().screen, Screen::Game(game) if game.awaits_person);
            let who = self.devices.iter().position(is_to_move).unwrap();
            self.send(who, Command::Move(m.into()));
        }
    }

    /// Starts the app anew at `address`, with the same library.
    pub(crate) fn open(&mut self, who: usize, address: &str) {
        self.disconnect(who);
        self.devices[who].restart();
        self.devices[who].update(Input::Page { url: SERVER.into(), is_server: true });
        self.send(
            who,
            Command::Visit(address.trim_start_matches(SERVER).trim_start_matches("#/").into()),
        );
    }

    pub(crate) fn address(&self, who: usize) -> String {
        self.devices[who].app.location().address
    }

    pub(crate) fn game(&self, who: usize) -> Game {
        self.devices[who].game()
    }

    pub(crate) fn online(&self, who: usize) -> Online {
        match self.devices[who].view().screen {
            Screen::Online(online) => *online,
            other => panic!("{}", serde_json::to_string(&other).unwrap()),
        }
    }

    pub(crate) fn notice(&self, who: usize) -> String {
        self.devices[who].view().notice.map(|notice| notice.text).unwrap_or_default()
    }
}
