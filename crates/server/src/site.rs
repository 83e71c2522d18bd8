//! The site's files. They are all in memory, so no request's path reaches the file system.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use axum::body::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use tokio::sync::OnceCell;
use walkdir::WalkDir;

use crate::Error;

/// What to tell a host whose server has no site.
pub const HOW_TO_GET_THE_SITE: &str = "To get the site, install a release's archive or wheel, \
    which has it inside. Or run `web/make` in Starboard's source, and then build Starboard again \
    or give `starboard serve` the option `--site web/dist`.";

pub(crate) const INDEX: &str = "index.html";
/// The tag that is filled in to tell the page that its host is a game server.
const SERVER_TAG: &str = r#"name="starboard-server" content="""#;
const SERVER_TAG_FILLED: &str = r#"name="starboard-server" content=".""#;
/// A site is a few megabytes, so a folder with more than this is some other folder.
const MOST_BYTES: u64 = 256 << 20;

/// The kinds of file that are served. Any other, such as a key or a database, is left out.
const MEDIA_TYPES: [(&str, &str); 12] = [
    ("html", "text/html; charset=utf-8"),
    ("css", "text/css; charset=utf-8"),
    ("js", "text/javascript; charset=utf-8"),
    ("json", "application/json"),
    ("webmanifest", "application/manifest+json"),
    ("wasm", "application/wasm"),
    ("bin", "application/octet-stream"),
    ("txt", "text/plain; charset=utf-8"),
    ("png", "image/png"),
    ("svg", "image/svg+xml"),
    ("ico", "image/x-icon"),
    ("woff2", "font/woff2"),
];

#[derive(Debug)]
pub(crate) struct Asset {
    pub(crate) bytes: Bytes,
    pub(crate) media_type: &'static str,
    pub(crate) etag: String,
    /// Whether its name has a hash of its contents, so that it can be cached for ever.
    pub(crate) is_immutable: bool,
    gzipped: OnceCell<Option<Bytes>>,
}

impl Asset {
    /// Its bytes in gzip, if that makes them fewer. They are compressed once, on another thread.
    pub(crate) async fn gzipped(self: Arc<Asset>) -> Option<Bytes> {
        // In a task of its own, the work is not lost and begun again when a client hangs up.
        let task = tokio::spawn(async move {
            let bytes = self.bytes.clone();
            let compress =
                || async { tokio::task::spawn_blocking(move || gzip(&bytes)).await.ok()? };
            self.gzipped.get_or_init(compress).await.clone()
        });
        task.await.ok()?
    }
}

fn gzip(bytes: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).ok()?;
    encoder.finish().ok().filter(|packed| packed.len() < bytes.len()).map(Bytes::from)
}

#[derive(Debug, Default)]
pub(crate) struct Site {
    /// By their paths, which have no slash at the start.
    assets: HashMap<String, Arc<Asset>>,
}

impl Site {
    /// The site that was built before this program was.
    #[cfg(embedded_site)]
    pub(crate) fn embedded() -> Option<Site> {
        static ROOT: include_dir::Dir = include_dir::include_dir!("$STARBOARD_SITE");

        let mut site = Site::default();
        let mut folders = vec![&ROOT];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                let path = file.path().to_string_lossy();
                if let Some(media_type) = media_type(&path) {
                    site.add(&path, media_type, Bytes::from_static(file.contents()));
                }
            }
        }
        site.assets.contains_key(INDEX).then_some(site)
    }

    #[cfg(not(embedded_site))]
    pub(crate) fn embedded() -> Option<Site> {
        None
    }

    /// Reads a built site. Hidden files and symbolic links are left out.
    pub(crate) fn load(folder: &Path) -> Result<Site, Error> {
        if !folder.join(INDEX).symlink_metadata().is_ok_and(|index| index.is_file()) {
            return Err(Error::site(folder, "it has no index.html; `web/make` builds web/dist"));
        }
        let mut site = Site::default();
        let mut total = 0;
        let is_visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(folder).into_iter().filter_entry(is_visible) {
            let entry = entry.map_err(|cause| Error::site(folder, cause))?;
            let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            let Some(media_type) = media_type(&path) else { continue };
            if !entry.file_type().is_file() {
                continue;
            }
            total += entry.metadata().map_or(0, |file| file.len());
            if total > MOST_BYTES {
                return Err(Error::site(folder, "it is too large to be a built site"));
            }
            let bytes = std::fs::read(entry.path()).map_err(|cause| Error::site(folder, cause))?;
            site.add(&path, media_type, bytes.into());
        }
        Ok(site)
    }

    fn add(&mut self, path: &str, media_type: &'static str, mut bytes: Bytes) {
        if path == INDEX {
            bytes = String::from_utf8_lossy(&bytes).replace(SERVER_TAG, SERVER_TAG_FILLED).into();
        }
        let asset = Asset {
            // It is weak, since the plain and the compressed form share it.
            etag: format!("W/\"{}\"", hex::encode(&Sha256::digest(&bytes)[..12])),
            bytes,
            media_type,
            is_immutable: path.starts_with("assets/"),
            gzipped: OnceCell::new(),
        };
        self.assets.insert(path.into(), Arc::new(asset));
    }

    pub(crate) fn get(&self, path: &str) -> Option<&Arc<Asset>> {
        self.assets.get(path)
    }
}

fn media_type(path: &str) -> Option<&'static str> {
    let (_, extension) = path.rsplit_once('.')?;
    MEDIA_TYPES.iter().find(|(known, _)| *known == extension).map(|&(_, media_type)| media_type)
}
