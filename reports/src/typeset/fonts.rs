//! The fonts in the binary, and the system's for scripts that those lack.

use std::{
    fs,
    path::PathBuf,
    sync::{LazyLock, OnceLock},
};

use typst::{
    foundations::Bytes,
    text::{Font, FontBook, FontInfo},
    utils::LazyHash,
};

pub(super) struct Fonts {
    book: LazyHash<FontBook>,
    /// In the book's order.
    faces: Vec<Face>,
}

enum Face {
    Embedded(Font),
    System { path: PathBuf, index: u32, loaded: OnceLock<Option<Font>> },
}

/// Noto Sans for the text; DejaVu Sans adds Arabic, Hebrew, Armenian, Georgian and symbols.
static EMBEDDED: LazyLock<Vec<Font>> = LazyLock::new(|| {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF, dejavu::sans::regular()]
        .into_iter()
        .filter_map(|bytes| Font::new(Bytes::new(bytes), 0))
        .collect()
});

impl Fonts {
    pub(super) fn embedded() -> &'static Self {
        static FONTS: LazyLock<Fonts> = LazyLock::new(|| Fonts::new(Vec::new()));
        &FONTS
    }

    /// Scans the system's fonts at the first call, which most processes never make.
    pub(super) fn with_system() -> &'static Self {
        static FONTS: LazyLock<Fonts> = LazyLock::new(|| Fonts::new(system_faces()));
        &FONTS
    }

    fn new(system: Vec<(FontInfo, Face)>) -> Self {
        let embedded = EMBEDDED.iter().map(|font| (font.info().clone(), Face::Embedded(font.clone())));
        let (infos, faces): (Vec<_>, Vec<_>) = embedded.chain(system).unzip();
        Self { book: LazyHash::new(FontBook::from_infos(infos)), faces }
    }

    pub(super) fn book(&self) -> &LazyHash<FontBook> {
        &self.book
    }

    pub(super) fn get(&self, index: usize) -> Option<Font> {
        match self.faces.get(index)? {
            Face::Embedded(font) => Some(font.clone()),
            Face::System { path, index, loaded } => {
                loaded.get_or_init(|| Font::new(Bytes::new(fs::read(path).ok()?), *index)).clone()
            }
        }
    }

    pub(super) fn covers(&self, character: char) -> bool {
        (0..self.faces.len())
            .filter_map(|index| self.book.info(index))
            .any(|info| info.coverage.contains(character.into()))
    }
}

fn system_faces() -> Vec<(FontInfo, Face)> {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut found: Vec<_> = database
        .faces()
        .filter_map(|face| {
            let fontdb::Source::File(path) = &face.source else { return None };
            Some((path.clone(), face.index, database.with_face_data(face.id, FontInfo::new)??))
        })
        // A last-resort font draws a box for anything, and a namesake could displace an embedded font.
        .filter(|(.., info)| !info.is_last_resort() && EMBEDDED.iter().all(|font| font.info().family != info.family))
        .collect();
    // Typst takes the first of equally good fonts, and folders list their files in no fixed order.
    found.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
    found.into_iter().map(|(path, index, info)| (info, Face::System { path, index, loaded: OnceLock::new() })).collect()
}
