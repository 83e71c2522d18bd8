//! What the app's worker calls.

use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use serde::Serialize;
use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_vfs::sahpool::{OpfsSAHPoolCfgBuilder, install};
use starboard_app::tasks::{Task, TaskId};
use starboard_app::view::FilePurpose;
use starboard_app::{
    App, Config, Effect, Event, FrontEnd, Input, Now, OpenLibrary, Preset, SaveRequest, SocketOrder,
};
use starboard_browser::{HeldFiles, Job};
use starboard_game::Stop;
use starboard_library::{Error, Library};
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// What messages call the library.
const LIBRARY_NAME: &str = "in this browser";
const FRONT_END: FrontEnd = FrontEnd {
    animates: true,
    has_pointer: true,
    starts_from_form: true,
    saves_unasked: true,
    is_scripted: false,
};

/// An effect, as the worker's script carries it out.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Order {
    /// Give `job` to a search worker, or to [`Studio::run_here`] if it `needs_library`.
    Run {
        id: TaskId,
        job: String,
        needs_library: bool,
        needs_book: bool,
    },
    Cancel {
        id: TaskId,
    },
    /// End the idle search worker, and with it every engine that it has kept.
    Release,
    Save(SaveRequest),
    Socket {
        order: SocketOrder,
    },
    Announce {
        event: Event,
    },
    WakeAfter {
        milliseconds: f64,
    },
}

/// The app, with the files that it has been given.
#[wasm_bindgen]
pub struct Studio {
    app: App,
    began: Instant,
    files: HeldFiles,
}

#[wasm_bindgen]
impl Studio {
    /// With the library in `folder` of the origin's private file system. It fails while another
    /// worker has that open.
    #[wasm_bindgen(js_name = onFileSystem)]
    pub async fn on_file_system(folder: String, seed: u32) -> Result<Studio, JsError> {
        let pool = OpfsSAHPoolCfgBuilder::new().directory(&folder).build();
        install::<WasmOsCallback>(&pool, true).await?;
        let open =
            |_| Library::on_connection(rusqlite::Connection::open("library.sqlite"), LIBRARY_NAME);
        Studio::new(Box::new(open), seed)
    }

    /// With the library in memory, starting from an `image` of its file, which may be empty.
    #[wasm_bindgen(js_name = onImage)]
    pub fn on_image(image: Vec<u8>, seed: u32) -> Result<Studio, JsError> {
        Studio::new(Box::new(move |_| Library::from_image(&image, LIBRARY_NAME)), seed)
    }

    /// With no library, for this `reason`. Play goes on, and the view says so.
    #[wasm_bindgen(js_name = withoutStorage)]
    pub fn without_storage(reason: String, seed: u32) -> Result<Studio, JsError> {
        Studio::new(Box::new(move |_| Err(Error::Refused(reason.clone()))), seed)
    }

    fn new(open_library: OpenLibrary, seed: u32) -> Result<Studio, JsError> {
        let began = Instant::now();
        let config = Config {
            preset: Preset { seed: seed.into(), ..Preset::default() },
            ..Config::default()
        };
        let mut studio = Studio {
            app: App::new(config, open_library, now(began))?,
            began,
            files: HeldFiles::new(),
        };
        studio.take(Input::Attach(FRONT_END))?;
        Ok(studio)
    }

    /// Takes an input, and gives the list of orders that follow. Both are JSON.
    pub fn update(&mut self, input: &str) -> Result<String, JsError> {
        self.take(serde_json::from_str(input)?)
    }

    /// Takes the file that a person has chosen for `purpose`, with its `bytes` if it is to be read.
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file(
        &mut self,
        purpose: &str,
        name: &str,
        bytes: Option<Vec<u8>>,
    ) -> Result<String, JsError> {
        let purpose: FilePurpose = serde_json::from_value(purpose.into())?;
        let path = PathBuf::from(name);
        if let Some(bytes) = bytes {
            // Sprites are small, and may be wanted again. Of any larger file only the last is kept.
            self.files.retain(|_, bytes| bytes.len() <= 1 << 20);
            self.files.insert(path.clone(), bytes.into());
        }
        // A browser finds a free name for a download by itself.
        self.take(Input::Command(purpose.command(path, true)))
    }

    /// Runs a job that needs the library, and gives the orders that follow from its result.
    #[wasm_bindgen(js_name = runHere)]
    pub fn run_here(&mut self, job: &str) -> Result<String, JsError> {
        let Job { id, task: Task::Library(task), .. } = serde_json::from_str(job)? else {
            return Err(JsError::new("that job is for a search worker"));
        };
        let result = task.run(
            self.app.library(),
            &self.files,
            now(self.began).wall.timestamp(),
            &Stop::new(),
        );
        self.take(Input::Done(id, result.map_err(|error| error.to_string())))
    }

    /// The view and the location, as JSON.
    pub fn view(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&(self.app.view(self.began.elapsed()), self.app.location()))?)
    }

    /// A number that grows whenever the library changes. It stays 0 while the library is unusable.
    pub fn changes(&self) -> f64 {
        if self.app.warning().is_some() { 0.0 } else { self.app.library().changes() as f64 }
    }

    /// The library's file, for a worker that keeps it in IndexedDB.
    pub fn image(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.app.library().image()?)
    }

    fn take(&mut self, input: Input) -> Result<String, JsError> {
        let before = now(self.began);
        let moment = before.moment;
        let mut effects = self.app.update(input, before).effects;
        let after = now(self.began);
        effects.extend(self.app.update(Input::Stalled(after.moment - moment), after).effects);
        let orders: Result<Vec<_>, _> =
            effects.into_iter().filter_map(|effect| self.order(effect).transpose()).collect();
        Ok(serde_json::to_string(&orders?)?)
    }

    fn order(&self, effect: Effect) -> serde_json::Result<Option<Order>> {
        Ok(Some(match effect {
            Effect::Run(id, task) => {
                let needs_library = matches!(*task, Task::Library(_));
                let needs_book = task.needs_book();
                let mut files = HeldFiles::new();
                if !needs_library {
                    let wanted = task.files();
                    files = self.files.clone();
                    files.retain(|path, _| wanted.contains(&path.as_path()));
                }
                Order::Run {
                    id,
                    job: serde_json::to_string(&Job { id, task: *task, files })?,
                    needs_library,
                    needs_book,
                }
            }
            Effect::Cancel(id) => Order::Cancel { id },
            Effect::Release(_) => Order::Release,
            Effect::Save(request) => Order::Save(request),
            Effect::Socket(order) => Order::Socket { order },
            // The app has been told that a page cannot host.
            Effect::Host(_) => return Ok(None),
            Effect::Announce(event) => Order::Announce { event },
            Effect::WakeAfter(delay) => Order::WakeAfter {
                milliseconds: delay.div_duration_f64(Duration::from_millis(1)).ceil(),
            },
        }))
    }
}

/// The time zone is the present offset from UTC, which spares the module a database of zones.
fn now(began: Instant) -> Now {
    let date = js_sys::Date::new_0();
    let offset =
        Offset::from_seconds(-60 * date.get_timezone_offset() as i32).unwrap_or(Offset::UTC);
    let time = Timestamp::from_millisecond(date.get_time() as i64).unwrap_or_default();
    Now { moment: began.elapsed(), wall: time.to_zoned(TimeZone::fixed(offset)) }
}
