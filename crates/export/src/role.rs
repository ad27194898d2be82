//! What a label means for a document, and the names that are known without being told.

use hashbrown::HashMap;
use indubi_layout::{Block, Kind, Page};

/// The part that a block plays in its document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Running text, in which headings and lists are told by their looks. Any unknown label has this role.
    Body,
    /// Running text that is known to be no heading.
    Paragraph,
    /// The document's title.
    Title,
    /// A heading, whose level follows from its number or its type.
    Heading,
    /// A heading of the first level.
    Heading1,
    /// A heading of the second level.
    Heading2,
    /// A heading of the third level.
    Heading3,
    /// A heading of the fourth level.
    Heading4,
    /// A heading of the fifth level.
    Heading5,
    /// A heading of the sixth level.
    Heading6,
    /// A list, or one item of it.
    List,
    /// A quotation that is set off.
    Quote,
    /// Text whose line breaks matter, as in a poem or a table of contents.
    Verse,
    /// The caption of a figure or a table.
    Caption,
    /// A picture, chart or ornament.
    Figure,
    /// A table.
    Table,
    /// A displayed formula.
    Formula,
    /// Program text.
    Code,
    /// A large initial, which belongs to the word after it.
    DropCapital,
    /// One note or several at the foot of the page.
    Footnote,
    /// The rest of a note from the page before.
    FootnoteContinued,
    /// A note in the margin.
    Marginalia,
    /// A running head.
    Header,
    /// A running foot.
    Footer,
    /// The number of a page, a leaf or a line.
    PageNumber,
    /// The next page's first word, at the foot of this one.
    Catchword,
    /// The mark of a gathering, for the binder.
    SignatureMark,
}

/// A role's own name, and the labels that have it, in lower case and without what parts their words.
struct Names(Role, &'static str, &'static [&'static str]);

#[rustfmt::skip]
const NAMES: [Names; 27] = [
    Names(Role::Body, "body", &["mainzone", "maintext", "bodytext", "defaultline", "default"]),
    Names(Role::Paragraph, "paragraph", &["text", "p", "para", "plaintext"]),
    Names(Role::Title, "title", &["doctitle", "documenttitle", "maintitle"]),
    Names(Role::Heading, "heading", &[
        "sectionheader", "sectionheading", "sectiontitle", "section", "head", "headline", "headingline", "subtitle",
        "subheading", "chaptertitle", "chapterheading", "rubric",
    ]),
    Names(Role::Heading1, "heading1", &["h1"]),
    Names(Role::Heading2, "heading2", &["h2"]),
    Names(Role::Heading3, "heading3", &["h3"]),
    Names(Role::Heading4, "heading4", &["h4"]),
    Names(Role::Heading5, "heading5", &["h5"]),
    Names(Role::Heading6, "heading6", &["h6"]),
    Names(Role::List, "list", &["listitem", "listlabel", "bullet"]),
    Names(Role::Quote, "quote", &["quotation", "blockquote", "epigraph"]),
    Names(Role::Verse, "verse", &["poem", "stanza", "lg", "toc", "tocentry", "tableofcontents", "documentindex"]),
    Names(Role::Caption, "caption", &["figurecaption", "tablecaption", "imagecaption", "credit"]),
    Names(Role::Figure, "figure", &[
        "picture", "image", "graphic", "chart", "illustration", "photo", "graphiczone", "figurezone", "musiczone",
        "sealzone", "stampzone", "decorationzone",
    ]),
    Names(Role::Table, "table", &["tablezone"]),
    Names(Role::Formula, "formula", &["equation", "maths", "math"]),
    Names(Role::Code, "code", &["listing", "sourcecode"]),
    Names(Role::DropCapital, "drop_capital", &["dropcap", "initial", "dropcapitalzone", "dropcapitalline"]),
    Names(Role::Footnote, "footnote", &["footnotes", "note", "notes", "endnote", "criticalapparatus"]),
    Names(Role::FootnoteContinued, "footnote_continued", &[]),
    Names(Role::Marginalia, "marginalia", &["margintextzone", "marginnote", "marginalnote", "sidenote", "margin"]),
    Names(Role::Header, "header", &["pageheader", "runninghead", "runningheader", "runningtitle", "runningtitlezone"]),
    Names(Role::Footer, "footer", &["pagefooter", "runningfoot", "runningfooter", "digitizationartefactzone"]),
    Names(Role::PageNumber, "page_number", &["pagenum", "pageno", "folio", "linenumber", "numberingzone"]),
    Names(Role::Catchword, "catchword", &["catchwords"]),
    Names(Role::SignatureMark, "signature_mark", &["quiremark", "quiremarks", "quiremarkszone"]),
];

impl Role {
    /// Every role.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|names| names.0)
    }

    /// Its own name, such as `page_number`.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The role that a label is known to have: `Page-header`, `running head` or `MarginTextZone:footnote`.
    pub fn named(label: &str) -> Option<Self> {
        let mut parts = label.split([':', '#']).map(Self::of_plain_name);
        let (main, subtype) = (parts.next().flatten(), parts.next().flatten());
        match (main, subtype) {
            // Under a figure or in the margin, a subtype such as `head` or `note` does not move a zone into the text.
            (Some(Self::Figure | Self::Table), Some(Self::Heading | Self::Title)) => Some(Self::Caption),
            (Some(Self::Marginalia), Some(Self::Footnote)) if is_spelled(subtype_of(label), "note") => main,
            (None | Some(Self::Body), Some(_)) => subtype,
            (Some(_), Some(role)) if role.is_furniture() || role.is_note() || role == Self::Caption => subtype,
            _ => main,
        }
    }

    fn of_plain_name(name: &str) -> Option<Self> {
        let name: String = letters(name).collect();
        let has_it = |Names(_, own, others): &&Names| letters(own).eq(name.chars()) || others.contains(&&*name);
        NAMES.iter().find(has_it).map(|names| names.0)
    }

    /// Whether it belongs to the page and not to the text.
    pub(crate) fn is_furniture(self) -> bool {
        matches!(self, Self::Header | Self::Footer | Self::PageNumber | Self::Catchword | Self::SignatureMark)
    }

    pub(crate) fn is_note(self) -> bool {
        matches!(self, Self::Footnote | Self::FootnoteContinued | Self::Marginalia)
    }

    pub(crate) fn is_running_text(self) -> bool {
        matches!(self, Self::Body | Self::Paragraph)
    }

    /// Whether its text may go on in another block.
    pub(crate) fn is_prose(self) -> bool {
        self.is_running_text() || matches!(self, Self::List | Self::Quote)
    }

    pub(crate) fn is_heading(self) -> bool {
        matches!(self, Self::Title | Self::Heading) || self.level().is_some()
    }

    /// The level that the role itself gives a heading.
    pub(crate) fn level(self) -> Option<usize> {
        let levels = [Self::Heading1, Self::Heading2, Self::Heading3, Self::Heading4, Self::Heading5, Self::Heading6];
        levels.iter().position(|&it| it == self).map(|at| at + 1)
    }
}

/// The roles that the user has given to labels, over those that are known.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roles {
    given: Vec<(String, Role)>,
}

impl Roles {
    pub fn give(&mut self, label: String, role: Role) {
        self.given.push((label, role));
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.given.iter().map(|(label, _)| label.as_str())
    }

    /// Looks up each label of a page once.
    pub fn of_page<'a>(&self, page: &'a Page) -> PageRoles<'a> {
        let mut roles = HashMap::new();
        for label in page.blocks().iter().chain(page.lines()).filter_map(|block| block.label().name()) {
            let given = || self.given.iter().rev().find(|(name, _)| names_label(name, label)).map(|&(_, role)| role);
            roles.entry(label).or_insert_with(|| given().or_else(|| Role::named(label)).unwrap_or(Role::Body));
        }
        PageRoles(roles)
    }
}

/// The roles of the labels on one page.
pub(crate) struct PageRoles<'a>(HashMap<&'a str, Role>);

impl PageRoles<'_> {
    pub fn of(&self, block: &Block) -> Role {
        match (self.of_label(block), block.kind()) {
            // A model that knows only text calls a table text too.
            (Role::Body | Role::Paragraph, Kind::Image | Kind::Graphic) => Role::Figure,
            (Role::Body | Role::Paragraph, Kind::Table) => Role::Table,
            (role, _) => role,
        }
    }

    /// The role of a line within a block. A heading line in a note or a table is still a part of that.
    pub fn of_line(&self, line: &Block, of_block: Role) -> Role {
        match self.of_label(line) {
            role if role.is_running_text() || !of_block.is_prose() && of_block != Role::Verse => of_block,
            Role::Title => Role::Heading,
            role => role,
        }
    }

    fn of_label(&self, block: &Block) -> Role {
        self.0.get(block.label().as_str()).copied().unwrap_or(Role::Body)
    }
}

/// Whether a name that the user typed means this label: in any spelling, or as the type of which it is a subtype.
pub(crate) fn names_label(name: &str, label: &str) -> bool {
    is_spelled(label, name) || label.split_once([':', '#']).is_some_and(|(main, _)| is_spelled(main, name))
}

fn subtype_of(label: &str) -> &str {
    label.split([':', '#']).nth(1).unwrap_or_default()
}

fn is_spelled(label: &str, name: &str) -> bool {
    letters(label).eq(letters(name))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '-' | '_') && !c.is_whitespace()).flat_map(char::to_lowercase)
}
