//! The pages that make galaxies and scenes.

use std::path::Path;
use std::sync::Arc;

use starboard_files::display_path;
use starboard_game::internal::Rng;
use starboard_pictures::Image;

use super::commission::Commission;
use crate::job::Job;
use crate::table::State;
use crate::view::{self, Preview};
use crate::{Aspect, Command, Refusal, Table, storage};

type Drawn = Result<(Image, Option<String>), Refusal>;

pub(crate) struct Easel {
    commission: Commission,
    dice: Rng,
    /// A picture cannot be stopped, so only one is drawn at a time.
    job: Option<Job<Drawn>>,
    is_stale: bool,
    preview: Option<Arc<Preview>>,
    remark: Option<view::Notice>,
}

impl Easel {
    pub(crate) fn new(is_galaxy: bool, seed: u64) -> Easel {
        let (commission, dice) = (Commission::new(is_galaxy, seed), Rng::new(seed));
        Easel { commission, dice, job: None, is_stale: true, preview: None, remark: None }
    }

    pub(crate) fn choose(&mut self, aspect: Aspect, index: usize) -> Result<(), Refusal> {
        if index >= self.commission.options(aspect).len()
            || (self.commission.is_galaxy && aspect == Aspect::Format)
        {
            return Err(Refusal::because("that is not one of the choices"));
        }
        self.commission.choices.insert(aspect, index);
        self.is_stale = true;
        Ok(())
    }

    pub(crate) fn type_in(&mut self, aspect: Aspect, text: String) {
        self.commission.texts.insert(aspect, text);
        self.is_stale |= !matches!(aspect, Aspect::Name | Aspect::Folder);
    }

    pub(crate) fn shuffle(&mut self) {
        let seed = self.dice.next_u64() >> 32;
        self.type_in(Aspect::Seed, seed.to_string());
    }

    /// Adds a sprite's file, and says whether this page takes any.
    pub(crate) fn add_sprite(&mut self, path: &Path) -> bool {
        let old = self.commission.texts.get(&Aspect::Sprites).filter(|old| !old.trim().is_empty());
        let text =
            format!("{}{}", old.map(|old| format!("{old}; ")).unwrap_or_default(), path.display());
        if !self.commission.is_galaxy {
            self.type_in(Aspect::Sprites, text);
        }
        !self.commission.is_galaxy
    }

    pub(crate) fn is_drawing(&self) -> bool {
        self.is_stale || self.job.is_some()
    }

    pub(crate) fn tick(&mut self) {
        match Job::finished(&mut self.job) {
            Some(Ok((image, warning))) => {
                let size = [image.width(), image.height()].map(|side| side as usize);
                self.preview = Some(Arc::new(Preview {
                    size,
                    rgba: image.to_rgba(),
                    is_pixel_art: self.commission.is_galaxy,
                }));
                self.remark = warning.map(|text| view::Notice { text, is_error: false });
            }
            Some(Err(fault)) => {
                self.remark =
                    Some(view::Notice { text: format!("Sorry, {fault}."), is_error: true })
            }
            None => {}
        }
        if self.job.is_none() && std::mem::take(&mut self.is_stale) {
            let commission = self.commission.clone();
            self.job = Some(Job::start(move |_| commission.preview()));
        }
    }

    pub(crate) fn view(&self) -> view::Picture {
        let (is_galaxy, rows) = (self.commission.is_galaxy, self.commission.rows());
        view::Picture {
            is_galaxy,
            rows,
            preview: self.preview.clone(),
            remark: self.remark.clone(),
        }
    }
}

impl Table {
    pub(crate) fn easel(&mut self) -> Result<&mut Easel, Refusal> {
        match &mut self.state {
            State::Easel(easel) => Ok(easel),
            _ => Err(Refusal::because("no picture is being made")),
        }
    }

    pub(crate) fn generate(&mut self, replace: bool) -> Result<(), Refusal> {
        let commission = self.easel()?.commission.clone();
        self.work(move |_| {
            let path = commission.destination()?;
            let written =
                starboard_files::write(&path, &commission.bytes()?, storage::existing(replace));
            let told = written.map(|()| vec![format!("Saved {}.", display_path(&path))]);
            storage::or_ask(told.map_err(Refusal::from), Command::Generate { replace: true })
        })
    }
}
