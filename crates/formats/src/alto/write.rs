use super::Level;
use crate::pixels::Scale;
use crate::xml::remarks::{Links, Remarks, is_written_as_text};
use crate::xml::write::{Ids, escape, image_name};
use indubi_layout::{Block, Kind, Page, Point, Unit};
use std::collections::BTreeMap;

/// A page as ALTO 4.4, with its labels as tags and its class as `PAGECLASS`. It keeps its lines, outlines,
/// baselines and reading order, and its links in a comment.
///
/// The boxes are in the pixels of the page's scan if that is there, and otherwise keep their unit as far as ALTO has it.
/// An id that XML forbids is respelled. Only text blocks, tables and blocks of mixed or unknown kind keep their text.
pub fn to_alto(page: &Page) -> String {
    let (tags, styles) = Default::default();
    let mut writer = Writer { ids: Ids::of_page(page), measure: Measure::of(page), tags, styles };
    let remarks = Remarks::comment(page, &writer.ids, Links::InRemarks);
    let blocks: String = page.blocks().iter().map(|block| format!("        {}\n", writer.block(block))).collect();
    let order = writer.reading_order(page);
    let Writer { mut ids, measure, tags, styles } = writer;
    let styles = section("Styles", styles.iter().map(|(font, id)| format!(r#"<TextStyle ID="{id}"{font}/>"#)));
    let tags = section(
        "Tags",
        tags.iter().map(|((level, label), id)| format!("<OtherTag {}/>", level.tag_attributes(id, label))),
    );
    let class = page.class().name().map_or_else(String::new, |class| format!(r#" PAGECLASS="{}""#, escape(class)));
    let (id, image, unit) = (ids.fresh("page"), image_name(page), measure.unit);
    let (width, height) = (scaled(page.width(), measure.scale.across), scaled(page.height(), measure.scale.down));
    let whole = measure.place(0.0, 0.0, page.width(), page.height());
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
      xsi:schemaLocation="http://www.loc.gov/standards/alto/ns-v4# http://www.loc.gov/standards/alto/v4/alto-4-4.xsd">
  <Description>
    <MeasurementUnit>{unit}</MeasurementUnit>
    <sourceImageInformation><fileName>{image}</fileName></sourceImageInformation>
  </Description>
{styles}{tags}{order}  <Layout>
    <Page ID="{id}" PHYSICAL_IMG_NR="1" WIDTH="{width}" HEIGHT="{height}"{class}>
      <PrintSpace {whole}>
{blocks}      </PrintSpace>
    </Page>
  </Layout>
</alto>
{remarks}"#
    )
}

/// Writes blocks, and gathers the ids of the tags and the styles that they refer to.
struct Writer<'a> {
    ids: Ids,
    measure: Measure,
    tags: BTreeMap<(Level, &'a str), String>,
    styles: BTreeMap<String, String>,
}

impl<'a> Writer<'a> {
    fn block(&mut self, block: &'a Block) -> String {
        let (attributes, shape) = (self.attributes(block, Level::Block), self.shape(block));
        let element = |name: &str, kind: &str, inside: &str| match (&*shape, inside) {
            ("", "") => format!("<{name} {attributes}{kind}/>"),
            _ => format!("<{name} {attributes}{kind}>{shape}{inside}</{name}>"),
        };
        match block.kind() {
            kind if is_written_as_text(kind) => {
                format!("<TextBlock {attributes}>{shape}{}</TextBlock>", self.lines(block))
            }
            Kind::Image => element("Illustration", "", ""),
            Kind::Graphic => element("Illustration", r#" TYPE="graphic""#, ""),
            Kind::HorLine | Kind::VerLine => element("GraphicalElement", "", ""),
            kind => {
                let mut text = self.lines(block);
                if !text.is_empty() {
                    let (id, place) = (self.ids.fresh("text"), self.measure.place_of(block));
                    text = format!(r#"<TextBlock ID="{id}" {place}>{text}</TextBlock>"#);
                }
                element("ComposedBlock", &format!(r#" TYPE="{}""#, kind.name()), &text)
            }
        }
    }

    fn attributes(&mut self, block: &'a Block, level: Level) -> String {
        let mut attributes = format!(r#"ID="{}" {}"#, self.ids.valid(block.id()), self.measure.place_of(block));
        if let Some(label) = block.label().name() {
            let tag = self.tags.entry((level, label)).or_insert_with(|| self.ids.fresh(level.prefix()));
            attributes += &format!(r#" TAGREFS="{tag}""#);
        }
        if let Some(font) = font(block) {
            let style = self.styles.entry(font).or_insert_with(|| self.ids.fresh("TS"));
            attributes += &format!(r#" STYLEREFS="{style}""#);
        }
        attributes
    }

    fn shape(&self, block: &Block) -> String {
        match block.outline() {
            [] => String::new(),
            outline => format!(r#"<Shape><Polygon POINTS="{}"/></Shape>"#, self.measure.points(outline)),
        }
    }

    /// ALTO has text in lines only, so a text that no line has gets one as large as its block.
    fn lines(&mut self, block: &'a Block) -> String {
        let mut lines: String = block.lines().iter().map(|line| self.line(line)).collect();
        if !lines.is_empty() {
            lines += "\n        ";
        }
        if !block.text().is_empty() && block.lines().iter().all(|line| line.text().is_empty()) {
            lines += &format!("<TextLine {}>{}</TextLine>", self.measure.place_of(block), self.string(block));
        }
        lines
    }

    fn line(&mut self, line: &'a Block) -> String {
        let mut attributes = self.attributes(line, Level::Line);
        if !line.baseline().is_empty() {
            attributes += &format!(r#" BASELINE="{}""#, self.measure.points(line.baseline()));
        }
        format!("\n          <TextLine {attributes}>{}{}</TextLine>", self.shape(line), self.string(line))
    }

    fn string(&self, line: &Block) -> String {
        format!(r#"<String CONTENT="{}" {}/>"#, escape(line.text()), self.measure.place_of(line))
    }

    fn reading_order(&mut self, page: &Page) -> String {
        let member = |at: usize| {
            let id = self.ids.fresh("ref");
            format!("      <ElementRef ID=\"{id}\" REF=\"{}\"/>\n", self.ids.valid(page.blocks()[at].id()))
        };
        let members: String = page.reading_order().into_iter().map(member).collect();
        let group = (!members.is_empty())
            .then(|| format!("<OrderedGroup ID=\"{}\">\n{members}    </OrderedGroup>", self.ids.fresh("order")));
        section("ReadingOrder", group.into_iter())
    }
}

/// A `MeasurementUnit`, and how the page's boxes get there.
struct Measure {
    unit: &'static str,
    scale: Scale,
}

impl Measure {
    fn of(page: &Page) -> Self {
        let unit = page.provenance().unit();
        match (Scale::to_scan(page), unit.per_inch()) {
            (Some(scale), _) => Self { unit: "pixel", scale },
            (None, _) if unit == Unit::TenthOfMillimetre => Self { unit: "mm10", scale: Scale::even(1.0) },
            (None, Some(per_inch)) => Self { unit: "inch1200", scale: Scale::even(1200.0 / per_inch) },
            (None, None) => Self { unit: "pixel", scale: Scale::even(1.0) },
        }
    }

    fn points(&self, points: &[Point]) -> String {
        let spell = |it: &Point| format!("{} {}", scaled(it.x(), self.scale.across), scaled(it.y(), self.scale.down));
        points.iter().map(spell).collect::<Vec<_>>().join(" ")
    }

    fn place_of(&self, block: &Block) -> String {
        let rect = block.rect();
        self.place(rect.x0(), rect.y0(), rect.width(), rect.height())
    }

    fn place(&self, x: f64, y: f64, width: f64, height: f64) -> String {
        let [x, width] = [x, width].map(|length| scaled(length, self.scale.across));
        let [y, height] = [y, height].map(|length| scaled(length, self.scale.down));
        format!(r#"HPOS="{x}" VPOS="{y}" WIDTH="{width}" HEIGHT="{height}""#)
    }
}

/// Far past any page, and short enough that a position and a length still add up to a number.
const LONGEST: f64 = 1e300;

/// A length that changes its unit is kept to two decimals.
fn scaled(length: f64, factor: f64) -> f64 {
    if factor == 1.0 { length } else { ((length * factor * 100.0).round() / 100.0).clamp(-LONGEST, LONGEST) }
}

/// The attributes of a block's `TextStyle`, if its font is known.
fn font(block: &Block) -> Option<String> {
    let size = block.font_size().map(|size| format!(r#" FONTSIZE="{size}""#));
    let bold = block.bold().map(|bold| if bold { r#" FONTSTYLE="bold""# } else { "" }.to_owned());
    size.into_iter().chain(bold).reduce(|size, bold| size + &bold)
}

fn section(name: &str, elements: impl Iterator<Item = String>) -> String {
    let lines: String = elements.map(|element| format!("    {element}\n")).collect();
    if lines.is_empty() { lines } else { format!("  <{name}>\n{lines}  </{name}>\n") }
}
