//! A system on which no bot can be confined. No sandbox is ever made.

use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use super::Purpose;
use crate::scratch::Scratch;
use crate::{Entrant, Forfeit};

pub(crate) enum Sandbox {}

pub(crate) enum Watch {}

pub(crate) fn check_support() -> Result<(), String> {
    Err("only Linux on x86-64 or ARM64 can confine a bot".into())
}

impl Sandbox {
    pub(crate) fn new(_: &Entrant, _: Option<u64>, _: Purpose) -> io::Result<Sandbox> {
        Err(io::Error::other(check_support().err().unwrap_or_default()))
    }

    pub(crate) fn working_copy(&self) -> &Path {
        match *self {}
    }

    pub(crate) fn scratch(&self) -> Arc<Scratch> {
        match *self {}
    }

    pub(crate) fn command(&self, _: &[String]) -> io::Result<Command> {
        match *self {}
    }

    pub(crate) fn watch(&self, _: u32) -> Watch {
        match *self {}
    }

    pub(crate) fn breach(&self) -> Option<Forfeit> {
        match *self {}
    }
}

impl Watch {
    pub(crate) fn breach(&self) -> Option<Forfeit> {
        match *self {}
    }
}
