//! What has been entered on a picture's page, and the picture that it asks for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use starboard_files::display_path;
use starboard_game::internal::printable;
use starboard_pictures::Image;
use starboard_pictures::galaxy::{self, Palette, Style};
use starboard_pictures::internal::{FileKind, check_name, read_seed, read_size};
use starboard_pictures::scene::{self, Scene, Sprite, Theme};

use crate::view::{Input, Row};
use crate::{Aspect, Field, Refusal};

/// A larger galaxy is previewed at this size. Its composition is the same.
const PREVIEW_SIDE: u32 = 1000;

#[derive(Clone)]
pub(super) struct Commission {
    pub(super) is_galaxy: bool,
    pub(super) texts: HashMap<Aspect, String>,
    pub(super) choices: HashMap<Aspect, usize>,
}

impl Commission {
    pub(super) fn new(is_galaxy: bool, seed: u64) -> Commission {
        let folder = std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned();
        let (name, size) = if is_galaxy { ("galaxy", "500x500") } else { ("scene", "80x24") };
        let texts = [
            (Aspect::Name, name.into()),
            (Aspect::Folder, folder),
            (Aspect::Seed, seed.to_string()),
            (Aspect::Size, size.into()),
            (Aspect::Copies, "3".into()),
            (Aspect::Barnacles, "20".into()),
        ];
        Commission { is_galaxy, texts: texts.into(), choices: HashMap::new() }
    }

    fn text(&self, aspect: Aspect) -> &str {
        self.texts.get(&aspect).map_or("", |text| text.trim())
    }

    fn choice(&self, aspect: Aspect) -> usize {
        self.choices.get(&aspect).copied().unwrap_or(0)
    }

    /// None for a field that takes text.
    pub(super) fn options(&self, aspect: Aspect) -> Vec<&'static str> {
        match aspect {
            Aspect::Style if self.is_galaxy => {
                Style::ALL.iter().map(|style| style.name()).collect()
            }
            Aspect::Style => Theme::ALL.iter().map(|theme| theme.name()).collect(),
            Aspect::Palette => ["by the seed"].into_iter().chain(Palette::names()).collect(),
            Aspect::Format => FileKind::OF_SCENE.map(FileKind::extension).into(),
            _ => Vec::new(),
        }
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        use Aspect::{
            Barnacles, Copies, Folder, Format, Name, Palette, Seed, Size, Sprites, Style,
        };
        let aspects: &[_] = match self.is_galaxy {
            true => &[Style, Palette, Seed, Size, Name, Folder],
            false => &[Style, Sprites, Seed, Size, Copies, Barnacles, Name, Format, Folder],
        };
        let row = |&aspect: &Aspect| {
            let options: Vec<_> = self.options(aspect).into_iter().map(String::from).collect();
            let placeholder =
                if aspect == Sprites { "your own files, parted by ;" } else { "" }.into();
            let text = printable(self.texts.get(&aspect).map_or("", String::as_str));
            let input = match options.is_empty() {
                true => Input::Text { text, placeholder, earlier: Vec::new() },
                false => Input::Choice { options, chosen: self.choice(aspect) },
            };
            let label = format!("{aspect:?}");
            Row {
                field: Field::Picture(aspect),
                label,
                input,
                error: self.fault(aspect),
                warning: None,
            }
        };
        aspects.iter().map(row).collect()
    }

    fn fault(&self, aspect: Aspect) -> Option<String> {
        match aspect {
            Aspect::Name => check_name(self.text(aspect)).err(),
            Aspect::Seed => read_seed(self.text(aspect)).err().map(String::from),
            Aspect::Size => read_size(self.text(aspect)).err(),
            Aspect::Copies | Aspect::Barnacles => {
                self.count(aspect).err().map(|fault| fault.to_string())
            }
            _ => None,
        }
    }

    fn count(&self, aspect: Aspect) -> Result<usize, Refusal> {
        self.text(aspect).parse().map_err(|_| Refusal::because("a count is a whole number"))
    }

    fn seed_and_size(&self) -> Result<(u64, (u32, u32)), Refusal> {
        let seed = read_seed(self.text(Aspect::Seed)).map_err(Refusal::because)?;
        Ok((seed, read_size(self.text(Aspect::Size)).map_err(Refusal::Because)?))
    }

    fn galaxy(&self) -> Result<galaxy::Options, Refusal> {
        let (seed, size) = self.seed_and_size()?;
        let mut options = galaxy::Options::new(seed);
        (options.width, options.height) = size;
        options.style = Style::ALL[self.choice(Aspect::Style)];
        options.palette =
            Palette::named(self.options(Aspect::Palette)[self.choice(Aspect::Palette)]).ok();
        options.check()?;
        Ok(options)
    }

    fn sprite_files(&self) -> impl Iterator<Item = &Path> {
        self.text(Aspect::Sprites)
            .split(';')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(Path::new)
    }

    fn scene(&self) -> Result<Scene, Refusal> {
        let (seed, (columns, rows)) = self.seed_and_size()?;
        let mut options = scene::Options::new(seed);
        (options.columns, options.rows) = (columns as usize, rows as usize);
        (options.copies, options.barnacles) =
            (self.count(Aspect::Copies)?, self.count(Aspect::Barnacles)?);
        let read = |path: &Path| {
            let bytes = starboard_files::read_bytes(crate::storage::not_standard_input(path))?;
            Ok(Sprite::parse(&display_path(path), &bytes)?)
        };
        let mut sprites = self.sprite_files().map(read).collect::<Result<Vec<_>, Refusal>>()?;
        if sprites.is_empty() {
            sprites = Theme::ALL[self.choice(Aspect::Style)].sprites(options.columns, options.rows);
        }
        Ok(Scene::compose(sprites, &options)?)
    }

    /// The picture, no larger than a screen needs, and any warning about it.
    pub(super) fn preview(&self) -> Result<(Image, Option<String>), Refusal> {
        if !self.is_galaxy {
            let scene = self.scene()?;
            let warning =
                scene.copies().iter().find_map(|copy| copy.sprite.warning().map(String::from));
            return Ok((
                starboard_pictures::internal::within(&scene.figure()?, 2 * PREVIEW_SIDE).to_image(),
                warning,
            ));
        }
        let mut options = self.galaxy()?;
        let longer = options.width.max(options.height).max(PREVIEW_SIDE);
        let shrunk = |side: u32| (side * PREVIEW_SIDE / longer).max(1);
        (options.width, options.height) = (shrunk(options.width), shrunk(options.height));
        Ok((galaxy::draw(&options)?, None))
    }

    /// Where the file goes, once that is known to be possible.
    pub(super) fn destination(&self) -> Result<PathBuf, Refusal> {
        let name = self.text(Aspect::Name);
        check_name(name).map_err(Refusal::Because)?;
        let ending = format!(".{}", self.file_kind().extension());
        let path = Path::new(self.text(Aspect::Folder))
            .join(format!("{}{ending}", name.strip_suffix(&ending).unwrap_or(name)));
        for sprite in self.sprite_files() {
            starboard_files::check_not_input(&path, crate::storage::not_standard_input(sprite))?;
        }
        starboard_files::check_folder(&path)?;
        Ok(path)
    }

    fn file_kind(&self) -> FileKind {
        FileKind::OF_SCENE[self.choice(Aspect::Format)]
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>, Refusal> {
        Ok(match self.is_galaxy {
            true => galaxy::draw(&self.galaxy()?)?.to_png(),
            false => self.file_kind().of_scene(&self.scene()?)?,
        })
    }
}
