use crate::document::{Standing, Surroundings};
use crate::revision::Revisions;
use crate::{Block, Error, Folio, Label, Provenance, Revision};
use hashbrown::HashSet;
use std::path::{Path, PathBuf};

/// The most blocks, or lines, that a page may have. A newspaper page cut into words has about 10,000.
pub const MAX_BLOCKS: usize = 50_000;

/// A page: its size, its blocks in the order of their source, and its class.
#[derive(Clone, Debug)]
pub struct Page {
    name: String,
    width: f64,
    height: f64,
    blocks: Vec<Block>,
    class: Label,
    folio: Option<Folio>,
    surroundings: Option<Surroundings>,
    file: Option<PathBuf>,
    image: Option<PathBuf>,
    provenance: Provenance,
    revisions: Revisions,
}

/// Its provenance, its revisions and its document do not count, so that a page equals itself in another format.
impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            name,
            width,
            height,
            blocks,
            class,
            file,
            image,
            provenance: _,
            revisions: _,
            folio: _,
            surroundings: _,
        } = self;
        (name, width, height, class) == (&other.name, &other.width, &other.height, &other.class)
            && (blocks, file, image) == (&other.blocks, &other.file, &other.image)
    }
}

impl Page {
    /// A page of no class. Without a `size` (width and height), it ends where its blocks do.
    pub fn new(name: impl Into<String>, size: Option<(f64, f64)>, blocks: Vec<Block>) -> Result<Self, Error> {
        check(&blocks)?;
        let reach = |edge: fn(&Block) -> f64| blocks.iter().map(edge).filter(|&at| at > 0.0).reduce(f64::max);
        let (width, height) = size.unwrap_or_else(|| {
            (reach(|block| block.rect().x1()).unwrap_or(1.0), reach(|block| block.rect().y1()).unwrap_or(1.0))
        });
        if ![width, height].iter().all(|side| side.is_finite() && *side > 0.0) {
            return Err(Error::PageSize(width, height));
        }
        let (name, provenance) = (name.into(), Provenance::default());
        Ok(Self {
            name,
            width,
            height,
            blocks,
            class: Label::Empty,
            folio: None,
            surroundings: None,
            file: None,
            image: None,
            provenance,
            revisions: Revisions::default(),
        })
    }

    /// Sets its name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets its class.
    pub fn with_class(self, class: impl Into<Label>) -> Self {
        Self { class: class.into(), ..self }
    }

    /// Sets its document and its place there.
    pub fn with_folio(self, folio: Folio) -> Self {
        Self { folio: Some(folio), surroundings: None, ..self }
    }

    /// Takes it out of its document.
    pub fn into_loose(self) -> Self {
        Self { folio: None, surroundings: None, ..self }
    }

    /// Replaces each block's label by what `label` makes of the block and its position.
    pub fn with_labels(mut self, mut label: impl FnMut(usize, &Block) -> Label) -> Self {
        for (index, block) in self.blocks.iter_mut().enumerate() {
            block.set_label(label(index, block));
        }
        self
    }

    /// Makes its class and every label [`Label::Unjudged`], and drops its links and its reading order, so that no
    /// answer is learned from it.
    pub fn without_answers(self) -> Self {
        let page = self.with_class(Label::Unjudged).with_labels(|_, _| Label::Unjudged);
        page.with_line_labels(|_, _| Label::Unjudged).without_links().with_reading_order([])
    }

    /// Empties the columns of the block table that `is_ignored` picks, among `text`, `font_size`, `bold` and the
    /// user's own.
    pub fn without_columns(mut self, mut is_ignored: impl FnMut(&str) -> bool) -> Self {
        for block in &mut self.blocks {
            block.clear_columns(&mut is_ignored);
        }
        for standing in self.surroundings.iter_mut().flat_map(|it| &mut it.standings) {
            standing.clear_columns(&mut is_ignored);
        }
        self
    }

    /// Records what its file says beside its blocks.
    pub fn with_provenance(self, provenance: Provenance) -> Self {
        Self { provenance, ..self }
    }

    /// Records that this part of it is a person's, and not its file's.
    pub fn with_revision(self, revision: Revision) -> Self {
        Self { revisions: self.revisions.with(revision), ..self }
    }

    /// Puts a person's blocks in place of its file's. It stays in its document, but must be set
    /// [among](Self::among) the other pages again.
    pub fn with_revised_blocks(self, blocks: Vec<Block>) -> Result<Self, Error> {
        check(&blocks)?;
        Ok(self.with_blocks(blocks).with_revision(Revision::Blocks))
    }

    /// Records the file that it was read from.
    pub fn with_file(self, file: impl Into<PathBuf>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// Records where its scan is said to be.
    pub fn with_image(self, image: impl Into<PathBuf>) -> Self {
        Self { image: Some(image.into()), ..self }
    }

    /// The table's `page`, or the file's path, with `#N` for page N of several.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its width, in the unit of its blocks.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// Its height, in the unit of its blocks.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// Its blocks.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Its class.
    pub fn class(&self) -> &Label {
        &self.class
    }

    /// Its document and its place there, unless it is a loose page.
    pub fn folio(&self) -> Option<&Folio> {
        self.folio.as_ref()
    }

    /// Whether it has been set [among](Self::among) the other pages of its document.
    pub fn knows_its_document(&self) -> bool {
        self.surroundings.is_some()
    }

    /// Whether its blocks without a label are counter-examples: some block has one, or a person has
    /// [said that none does](Revision::AbsentLabels).
    pub fn is_labelled(&self) -> bool {
        self.is_answered(self.blocks.iter(), Revision::AbsentLabels)
    }

    /// The file that it was read from.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// What its file says beside its blocks.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Whether this part of it is a person's, and not its file's.
    pub fn has_revision(&self, revision: Revision) -> bool {
        self.revisions.has(revision)
    }

    /// Where its scan is said to be. The file need not exist.
    pub fn image(&self) -> Option<&Path> {
        self.image.as_deref()
    }

    /// Whether any of these has a label or, after this revision, is judged at all.
    pub(crate) fn is_answered<'a>(&self, mut parts: impl Iterator<Item = &'a Block>, revision: Revision) -> bool {
        let is_revised = self.has_revision(revision);
        parts.any(|part| part.label().name().is_some() || is_revised && *part.label() == Label::Empty)
    }

    pub(crate) fn without_revision(self, revision: Revision) -> Self {
        Self { revisions: self.revisions.without(revision), ..self }
    }

    pub(crate) fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.blocks
    }

    /// The ids of `blocks` must be distinct.
    pub(crate) fn with_blocks(self, blocks: Vec<Block>) -> Self {
        Self { blocks, surroundings: None, ..self }
    }

    pub(crate) fn surroundings(&self) -> Option<&Surroundings> {
        self.surroundings.as_ref()
    }

    /// They must have a standing for each block.
    pub(crate) fn with_surroundings(self, surroundings: Option<Surroundings>) -> Self {
        Self { surroundings, ..self }
    }

    /// Takes the place of another page in its document, and its revisions. `standings` are those of its own blocks.
    pub(crate) fn in_place_of(self, other: &Self, standings: Vec<Standing>) -> Self {
        let surroundings = other.surroundings().map(|theirs| Surroundings { standings, ..*theirs });
        Self { folio: other.folio.clone(), surroundings, revisions: other.revisions, ..self }
    }
}

fn check(blocks: &[Block]) -> Result<(), Error> {
    let count = blocks.iter().map(|block| block.lines().len().max(1)).sum();
    if count > MAX_BLOCKS {
        return Err(Error::TooManyBlocks(count));
    }
    repeated_id(blocks).map_or(Ok(()), |id| Err(Error::DuplicateId(id.to_owned())))
}

/// An id that two blocks or lines share. Of several it is the least, which does not depend on the order of the blocks.
fn repeated_id(blocks: &[Block]) -> Option<&str> {
    let mut seen = HashSet::with_capacity(blocks.len());
    blocks.iter().chain(blocks.iter().flat_map(Block::lines)).map(Block::id).filter(|&id| !seen.insert(id)).min()
}
