//! A real `serve` process on loopback, and clients that a test steers.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use starboard_game::Game;
use starboard_native::Socket;
use starboard_protocol::{Channel, Link, Replica, Reply, Request, RoomClient, RoomEvent};
use tempfile::TempDir;

use crate::{Run, run};

/// Past this a test has hung.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(5);

/// A run of the program, which is killed if the test ends first.
pub(crate) struct Running(Option<Child>);

impl Running {
    /// `arguments` are split at spaces, and `_` stands for a space.
    pub(crate) fn start(folder: &TempDir, arguments: &str) -> Running {
        let mut command = Command::new(env!("CARGO_BIN_EXE_starboard"));
        command.args(arguments.split_whitespace().map(|word| word.replace('_', " ")));
        command.current_dir(folder).env("STARBOARD_HOME", folder.path().join("home"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Running(Some(command.spawn().unwrap()))
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    /// Sends it what Ctrl-C does.
    pub(crate) fn interrupt(&mut self) {
        let kill = format!("kill -INT {}", self.child().id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub(crate) fn finish(mut self) -> Run {
        let began = Instant::now();
        while self.child().try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "the program never ended");
            std::thread::sleep(POLL);
        }
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            child.kill().ok();
            child.wait().ok();
        }
    }
}

pub(crate) struct Served {
    process: Option<Running>,
    pub(crate) url: String,
    flags: String,
    pub(crate) folder: TempDir,
}

impl Served {
    pub(crate) fn new(flags: &str) -> Served {
        let folder = TempDir::new().unwrap();
        let url = "http://127.0.0.1:0".into();
        let mut served = Served { process: None, url, flags: flags.into(), folder };
        served.start();
        served
    }

    /// Its `HOST:PORT`.
    pub(crate) fn address(&self) -> &str {
        self.url.trim_start_matches("http://").trim_end_matches('/')
    }

    /// Starts it with the port and the data that it had.
    pub(crate) fn start(&mut self) {
        let arguments =
            format!("serve --listen {} --data data --json {}", self.address(), self.flags);
        let mut process = Running::start(&self.folder, &arguments);
        let mut line = String::new();
        BufReader::new(process.child().stdout.take().unwrap()).read_line(&mut line).unwrap();
        let Ok(printed) = serde_json::from_str::<Value>(&line) else {
            panic!("{}", process.finish().err);
        };
        // Its log is read, so that a full pipe never holds it up.
        let mut log = process.child().stderr.take().unwrap();
        std::thread::spawn(move || std::io::copy(&mut log, &mut std::io::sink()));
        self.url = printed["url"].as_str().unwrap().into();
        self.process = Some(process);
    }

    /// As `kill -9` does.
    pub(crate) fn kill(&mut self) {
        self.process = None;
    }

    /// Each seat's link, and then the one for watching.
    pub(crate) fn invite(&self, terms: &str) -> Vec<Link> {
        let printed = run(&format!("invite {terms} --server {} --json", self.url), "").json();
        let links = printed["links"].as_array().unwrap().iter().chain([&printed["watch"]]);
        links.map(|link| link.as_str().unwrap().parse().unwrap()).collect()
    }

    pub(crate) fn spawn(&self, arguments: &str) -> Running {
        Running::start(&self.folder, arguments)
    }
}

/// A player or a watcher in a room.
pub(crate) struct Visitor {
    pub(crate) client: RoomClient,
    socket: Socket,
    began: Instant,
}

impl Visitor {
    pub(crate) fn new(link: &Link) -> Visitor {
        let client = RoomClient::new(link.clone());
        Visitor { client, socket: Socket::new(|| {}), began: Instant::now() }
    }

    pub(crate) fn seated(link: &Link, name: &str) -> Visitor {
        let mut visitor = Visitor::new(link);
        visitor.ask(&Request::Sit { name: Some(name.into()), is_bot: false });
        visitor
    }

    pub(crate) fn now(&self) -> Duration {
        self.began.elapsed()
    }

    /// Lets time pass, and sends whatever is waiting to be sent.
    pub(crate) fn send(&mut self) {
        self.client.channel.tick(self.now());
        for order in self.client.channel.take_orders() {
            self.socket.order(order);
        }
    }

    /// Takes the socket's next event, if one comes `within` that time.
    pub(crate) fn receive(&mut self, within: Duration) -> Option<Option<RoomEvent>> {
        let event = self.socket.next(within)?;
        Some(self.client.take(event, self.now()))
    }

    /// The room, once it is live and `holds`.
    pub(crate) fn until(&mut self, holds: impl Fn(&Replica) -> bool) -> Replica {
        let began = Instant::now();
        loop {
            let is_current = self.client.is_live() && self.client.is_settled();
            if let Some(replica) = self.client.replica().filter(|it| is_current && holds(it)) {
                return replica.clone();
            }
            let client = &self.client;
            assert!(began.elapsed() < PATIENCE && !client.channel.has_ended(), "{client:?}");
            self.send();
            if let Some(Some(RoomEvent::Refused(refusal))) = self.receive(POLL) {
                panic!("{refusal:?}");
            }
        }
    }

    /// Sends `request`, and gives the room once the server has dealt with it.
    pub(crate) fn ask(&mut self, request: &Request) -> Replica {
        self.until(|_| true);
        assert!(self.client.ask(request, self.now()));
        self.until(|_| true)
    }

    /// Plays `text` when its turn comes.
    pub(crate) fn play(&mut self, text: &str) -> Replica {
        let replica = self.until(Replica::is_ours_to_move);
        self.client.play(replica.game.position().parse_move(text).unwrap(), self.now());
        self.until(|_| true)
    }
}

/// Takes a bot's challenge, once there is one, and gives the link to the seat.
pub(crate) fn challenge_bot(served: &Served) -> Link {
    let mut channel = Channel::new(served.url.parse().unwrap());
    let mut socket = Socket::new(|| {});
    let began = Instant::now();
    loop {
        let now = began.elapsed();
        assert!(now < PATIENCE, "no bot came to the lobby");
        channel.tick(now);
        for order in channel.take_orders() {
            socket.order(order);
        }
        match socket.next(POLL).and_then(|event| channel.take(event, now)) {
            Some(Reply::Welcome { .. }) => _ = channel.send(&Request::Lobby, now),
            Some(Reply::Lobby { challenges }) => {
                if let Some(challenge) = challenges.iter().find(|challenge| challenge.is_bot) {
                    let name = Some("Ada".into());
                    channel
                        .send(&Request::Take { challenge: challenge.id, name, clock: None }, now);
                }
            }
            Some(Reply::Paired { room, secret }) => {
                return Link { server: channel.server().clone(), room, secret: Some(secret) };
            }
            _ => {}
        }
    }
}
