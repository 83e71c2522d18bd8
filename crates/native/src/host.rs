//! Feeds the app its inputs, and carries out its effects.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use jiff::Zoned;
use starboard_app::tasks::{Engines, Runner, Task, TaskId};
use starboard_app::view::Card;
use starboard_app::{
    App, Command, Config, Effect, Error, Event, FrontEnd, Input, Moment, Now, SocketOrder, View,
};
use starboard_game::Stop;
use starboard_library::Library;
use starboard_server::Server;

use crate::bots::Bots;
use crate::resources::NativeResources;
use crate::{Socket, hosting, paths};

/// The most that one search's table grows to.
const MEMORY_MIB: usize = 256;
/// How often a front end should look in on work that the person is waiting for.
const BUSY_POLL: Duration = Duration::from_millis(15);
/// How often it should look in on a search that is only being watched.
const IDLE_POLL: Duration = Duration::from_millis(80);
/// How often it should look in on an open socket, if it cannot be woken.
const SOCKET_POLL: Duration = Duration::from_millis(30);

/// Past this many, threads on one table gain little.
const MOST_SEARCH_THREADS: usize = 16;

/// The threads for a search that may have the whole machine.
pub fn search_threads() -> usize {
    thread::available_parallelism().map_or(1, usize::from).min(MOST_SEARCH_THREADS)
}

type Waker = Box<dyn Fn() + Send + Sync>;

/// The app, with a thread for each of its tasks.
pub struct Host {
    app: App,
    clock: Box<dyn Fn() -> Moment>,
    runner: Runner,
    bots: Bots,
    running: HashMap<TaskId, Stop>,
    /// The threads that use the library. They are waited for at the end, so that it closes cleanly.
    library_threads: Vec<JoinHandle<()>>,
    /// What the threads have to report, or how one of them panicked.
    sender: Sender<thread::Result<Input>>,
    receiver: Receiver<thread::Result<Input>>,
    socket: Socket,
    is_socket_open: bool,
    /// What wakes the front end when the socket has something.
    waker: Arc<OnceLock<Waker>>,
    /// The library's folder, unless it is the usual one.
    folder: Option<PathBuf>,
    /// The server for the local network, while one runs.
    server: Option<Server>,
    /// When the app wants its next tick.
    wake_at: Option<Moment>,
    /// What has been announced. A front end that paints has no use for it, so then there is no list.
    events: Option<Vec<Event>>,
}

impl Host {
    /// An app at the start menu, with its library in `folder` or else in the usual place.
    pub fn open(folder: Option<&Path>, config: Config) -> Result<Host, Error> {
        let began = Instant::now();
        Host::with_clock(folder, config, move || began.elapsed())
    }

    /// The same, with `clock` in place of the system's monotonic clock.
    pub fn with_clock(
        folder: Option<&Path>,
        config: Config,
        clock: impl Fn() -> Moment + 'static,
    ) -> Result<Host, Error> {
        let folder = folder.map(Path::to_path_buf);
        let library_folder = folder.clone();
        let open_library = move |timeout| match &library_folder {
            Some(folder) => Library::open_to_play(folder, timeout),
            None => Library::open_to_play(&starboard_library::usual_folder()?, timeout),
        };
        let config = Config {
            folder: Some(std::env::current_dir().unwrap_or_default()),
            can_host: true,
            ..config
        };
        let now = Now { moment: clock(), wall: Zoned::now() };
        let (sender, receiver) = mpsc::channel();
        let waker = Arc::new(OnceLock::<Waker>::new());
        let wake = {
            let sender = sender.clone();
            let waker = waker.clone();
            move || {
                // Any report ends a wait, after which the socket is read.
                sender.send(Ok(Input::Tick)).ok();
                if let Some(wake) = waker.get() {
                    wake();
                }
            }
        };
        Ok(Host {
            app: App::new(config, Box::new(open_library), now)?,
            clock: Box::new(clock),
            runner: Runner::new(MEMORY_MIB).with_threads(search_threads()),
            bots: Bots::default(),
            running: HashMap::new(),
            library_threads: Vec::new(),
            sender,
            receiver,
            socket: Socket::new(wake),
            is_socket_open: false,
            waker,
            folder,
            server: None,
            wake_at: None,
            events: Some(Vec::new()),
        })
    }

    /// Says which front end is in use from now on.
    pub fn attach(&mut self, front_end: FrontEnd) {
        if front_end.animates {
            self.events = None;
        }
        self.update(Input::Attach(front_end));
    }

    /// Has `wake` called, on another thread, whenever a server has sent something to be polled for.
    pub fn set_waker(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.waker.set(Box::new(wake)).ok();
    }

    /// Carries out `command`, or says why not, both here and in the view.
    pub fn send(&mut self, command: Command) -> Result<(), Error> {
        self.update(Input::Command(command)).map_or(Ok(()), Err)
    }

    /// Gives the app whatever its tasks have reported, and a tick if one is due.
    pub fn poll(&mut self) {
        while let Ok(report) = self.receiver.try_recv() {
            self.take(report);
        }
        if self.until_wake() == Some(Duration::ZERO) {
            self.update(Input::Tick);
        }
    }

    /// Blocks until a task or the socket reports or a tick is due, and passes that on. The app must
    /// be [busy](Host::is_busy) or online, or nothing may ever come.
    pub fn wait(&mut self) {
        if let Ok(report) = self.receiver.recv_timeout(self.until_wake().unwrap_or(Duration::MAX)) {
            self.take(report);
        } else {
            self.update(Input::Tick);
        }
    }

    /// How soon to [poll](Host::poll) again. With nothing going on, there is no need until a command.
    pub fn next_poll(&self) -> Option<Duration> {
        let for_tasks = if self.is_busy() {
            Some(BUSY_POLL)
        } else {
            (!self.running.is_empty()).then_some(IDLE_POLL)
        };
        let for_socket = (self.is_socket_open && self.waker.get().is_none()).then_some(SOCKET_POLL);
        [for_tasks, for_socket, self.until_wake()].into_iter().flatten().min()
    }

    /// The time on the host's monotonic clock.
    pub fn now(&self) -> Moment {
        (self.clock)()
    }

    /// What is on show.
    pub fn view(&self) -> View {
        self.app.view(self.now())
    }

    /// The latest saved games.
    pub fn saved_games(&self, most: usize) -> Vec<Card> {
        self.app.saved_games(most)
    }

    /// Whether an engine, a file or a picture is being waited for.
    pub fn is_busy(&self) -> bool {
        self.app.is_busy()
    }

    /// Why games are not being saved, for as long as they are not.
    pub fn warning(&self) -> Option<String> {
        self.app.warning()
    }

    /// Whether there are events to take.
    pub fn has_events(&self) -> bool {
        self.events.as_ref().is_some_and(|events| !events.is_empty())
    }

    /// What has been announced since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Stops the game's clock and stores it, and lets a file that is being saved be finished.
    pub fn close(&mut self) {
        self.update(Input::Close);
        while self.app.is_working() {
            self.wait();
        }
        for thread in self.library_threads.drain(..) {
            thread.join().ok();
        }
    }

    fn until_wake(&self) -> Option<Duration> {
        Some(self.wake_at?.saturating_sub(self.now()))
    }

    fn take(&mut self, report: thread::Result<Input>) {
        let input = report.unwrap_or_else(|cause| panic::resume_unwind(cause));
        if let Input::Done(id, _) = &input {
            self.running.remove(id);
        }
        // The socket sends one tick for each of its events, so each tick takes one event.
        if let Input::Tick = input
            && let Some(event) = self.socket.try_next()
        {
            self.update(Input::Socket(event));
        } else {
            self.update(input);
        }
    }

    /// Gives the app an input, and then tells it how long that took.
    fn update(&mut self, input: Input) -> Option<Error> {
        let began = self.now();
        let update = self.app.update(input, Now { moment: began, wall: Zoned::now() });
        let ended = self.now();
        let after = self
            .app
            .update(Input::Stalled(ended - began), Now { moment: ended, wall: Zoned::now() });
        self.carry_out(update.effects, began);
        self.carry_out(after.effects, ended);
        update.refusal
    }

    fn carry_out(&mut self, effects: Vec<Effect>, now: Moment) {
        self.wake_at = None;
        for effect in effects {
            match effect {
                Effect::Run(id, task) => self.run(id, *task),
                Effect::Cancel(id) => {
                    if let Some(stop) = self.running.remove(&id) {
                        stop.request();
                    }
                }
                Effect::Release(engines) => {
                    self.runner.release(engines);
                    if engines == Engines::Players {
                        self.bots = Bots::default();
                    }
                }
                Effect::Save(request) => _ = self.spawn(|_| Input::Saved(paths::save(request))),
                Effect::Socket(order) => {
                    self.is_socket_open = !matches!(order, SocketOrder::Close);
                    self.socket.order(order);
                }
                Effect::Host(is_on) => self.host(is_on),
                Effect::Announce(event) => {
                    if let Some(events) = &mut self.events {
                        events.push(event);
                    }
                }
                Effect::WakeAfter(delay) => self.wake_at = Some(now + delay),
            }
        }
    }

    fn host(&mut self, is_on: bool) {
        self.server = None;
        if is_on {
            let started = hosting::start(self.folder.as_deref());
            let url = started.map(|server| self.server.insert(server).local_url().clone());
            self.sender.send(Ok(Input::Hosting(url))).ok();
        }
    }

    fn run(&mut self, id: TaskId, task: Task) {
        let stop = Stop::new();
        self.running.insert(id, stop.clone());
        let needs_library = matches!(task, Task::Library(_));
        let resources = NativeResources {
            library: needs_library.then(|| self.app.library().clone()),
            bots: self.bots.clone(),
        };
        let runner = self.runner.clone();
        let thread = self.spawn(move |report| {
            let mut progress = |output| report(Input::Progress(id, output));
            Input::Done(id, runner.run(task, &resources, &stop, &mut progress))
        });
        if needs_library {
            self.library_threads.retain(|thread| !thread.is_finished());
            self.library_threads.push(thread);
        }
    }

    /// Runs `work` on a thread. What it reports on the way, and then what it returns, become inputs.
    fn spawn(&self, work: impl FnOnce(&dyn Fn(Input)) -> Input + Send + 'static) -> JoinHandle<()> {
        let sender = self.sender.clone();
        thread::spawn(move || {
            // Once the host has gone, nobody is waiting for these.
            let report = |input| _ = sender.send(Ok(input));
            sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(&report)))).ok();
        })
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.running.values().for_each(Stop::request);
    }
}
