//! Decides whether the site is embedded, and from which folder.

use std::env;
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(embedded_site)");
    println!("cargo::rerun-if-changed=build.rs");
    let Some(site) = site_folder() else { return };
    if site.exists() {
        println!("cargo::rerun-if-changed={}", site.display());
    }
    if site.join("index.html").exists() {
        println!("cargo::rustc-cfg=embedded_site");
        println!("cargo::rustc-env=STARBOARD_SITE={}", site.display());
    }
}

/// Where the site is, if it has been built.
fn site_folder() -> Option<PathBuf> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR")?);
    // `scripts/crates.py` puts a copy in the packaged crate, which has no checkout round it.
    if package.join("Cargo.toml.orig").exists() {
        return Some(package.join("site"));
    }
    let web = package.parent()?.parent()?.join("web");
    if !web.join("make").exists() {
        return None;
    }
    // Cargo rebuilds every time for a watched path that is missing, or newer than this run.
    let site = web.join("dist");
    if fs::create_dir(&site).is_ok() {
        let _ = File::open(&site).and_then(|folder| folder.set_modified(SystemTime::UNIX_EPOCH));
    }
    Some(site)
}
