use super::custom::{self, Dialect};
use super::{allows_type, relations};
use crate::pixels::{ASSUMED_DPI, Scale};
use crate::structure::{Relation, corners};
use crate::xml::remarks::{Links, Remarks, is_written_as_text};
use crate::xml::write::{Ids, escape, image_name};
use indubi_layout::{Block, Kind, Label, Page, Point};

/// Of the schema that is written.
const YEAR: u16 = 2019;

/// A page as PAGE 2019, with its labels and its class in `custom`, and in `type` too where the schema allows. It
/// keeps its lines, outlines, baselines, links and reading order.
///
/// PAGE measures in whole pixels: those of the page's scan if it is there, or else of one at 300 dpi. Boxes in a unit
/// that is no length and too coarse to round, such as fractions of the page, are scaled by a power of ten. An id that XML
/// forbids is respelled. Pictures and rules lose their text. The dates are fixed, so that the same page gives the same
/// file.
pub fn to_page_xml(page: &Page) -> String {
    let (scale, resolution) = match (Scale::to_scan(page), page.provenance().unit().per_inch()) {
        (Some(scale), _) => (scale, String::new()),
        (None, Some(per_inch)) => (
            Scale::even(ASSUMED_DPI / per_inch),
            format!(r#" imageXResolution="{ASSUMED_DPI}" imageYResolution="{ASSUMED_DPI}" imageResolutionUnit="PPI""#),
        ),
        (None, None) => (Scale::even(power_of_ten(page)), String::new()),
    };
    let mut writer = Writer { scale, ids: Ids::of_page(page) };
    let remarks = Remarks::comment(page, &writer.ids, Links::Elsewhere);
    let regions: String = page.blocks().iter().map(|block| writer.region(block)).collect();
    let (order, relations) = (writer.reading_order(page), writer.relations(page));
    let [width, height] = [page.width() * scale.across, page.height() * scale.down].map(|side| whole(side).max(1));
    let (image, class) = (image_name(page), label_attributes("Page", page.class()));
    let namespace = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15";
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<PcGts xmlns="{namespace}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="{namespace} {namespace}/pagecontent.xsd">
  <Metadata>
    <Creator>indubi</Creator>
    <Created>1970-01-01T00:00:00Z</Created>
    <LastChange>1970-01-01T00:00:00Z</LastChange>
  </Metadata>
  <Page imageFilename="{image}" imageWidth="{width}" imageHeight="{height}"{resolution}{class}>
{order}{relations}{regions}  </Page>
</PcGts>
{remarks}"#
    )
}

struct Writer {
    scale: Scale,
    ids: Ids,
}

impl Writer {
    fn region(&mut self, block: &Block) -> String {
        let coords = self.coords(block);
        let (element, inside) = match block.kind() {
            kind if is_written_as_text(kind) => ("TextRegion", self.lines(block) + &text(block)),
            Kind::Table if block.text().is_empty() && block.lines().is_empty() => ("TableRegion", String::new()),
            Kind::Table => {
                let (id, lines) = (self.ids.fresh("text"), self.lines(block));
                ("TableRegion", format!(r#"<TextRegion id="{id}">{coords}{lines}{}</TextRegion>"#, text(block)))
            }
            Kind::Image => ("ImageRegion", String::new()),
            Kind::Graphic => ("GraphicRegion", String::new()),
            Kind::HorLine | Kind::VerLine => ("SeparatorRegion", String::new()),
            _ => ("UnknownRegion", String::new()),
        };
        let (id, label) = (self.ids.valid(block.id()), label_attributes(element, block.label()));
        format!("    <{element} id=\"{id}\"{label}>{coords}{inside}</{element}>\n")
    }

    fn lines(&self, block: &Block) -> String {
        let line = |line: &Block| {
            let (id, label) = (self.ids.valid(line.id()), label_attributes("TextLine", line.label()));
            let baseline = match line.baseline() {
                [] | [_] => String::new(),
                path => format!(r#"<Baseline points="{}"/>"#, self.points(path)),
            };
            format!("\n      <TextLine id=\"{id}\"{label}>{}{baseline}{}</TextLine>", self.coords(line), text(line))
        };
        let lines: String = block.lines().iter().map(line).collect();
        if lines.is_empty() { lines } else { lines + "\n    " }
    }

    fn coords(&self, block: &Block) -> String {
        let corners = corners(block.rect());
        let outline = if block.outline().len() < 3 { &corners } else { block.outline() };
        format!(r#"<Coords points="{}"/>"#, self.points(outline))
    }

    fn points(&self, points: &[Point]) -> String {
        let spell = |it: &Point| format!("{},{}", whole(it.x() * self.scale.across), whole(it.y() * self.scale.down));
        points.iter().map(spell).collect::<Vec<_>>().join(" ")
    }

    fn reading_order(&mut self, page: &Page) -> String {
        let member = |(index, at): (usize, usize)| {
            let id = self.ids.valid(page.blocks()[at].id());
            format!("        <RegionRefIndexed index=\"{index}\" regionRef=\"{id}\"/>\n")
        };
        let members: String = page.reading_order().into_iter().enumerate().map(member).collect();
        if members.is_empty() {
            return members;
        }
        let group =
            format!("      <OrderedGroup id=\"{}\">\n{members}      </OrderedGroup>\n", self.ids.fresh("order"));
        format!("    <ReadingOrder>\n{group}    </ReadingOrder>\n")
    }

    fn relations(&mut self, page: &Page) -> String {
        let relation = |link: Relation| {
            let [from, to] = [link.from, link.to].map(|id| self.ids.valid(id).to_owned());
            format!("      {}\n", relations::spelled(Relation { from: &from, to: &to }, YEAR, "", &mut self.ids))
        };
        let relations: String = Relation::all_of(page).into_iter().map(relation).collect();
        if relations.is_empty() { relations } else { format!("    <Relations>\n{relations}    </Relations>\n") }
    }
}

fn whole(pixels: f64) -> u32 {
    pixels.round().clamp(0.0, i32::MAX.into()) as u32
}

/// The factor that lets whole numbers hold the page's boxes.
fn power_of_ten(page: &Page) -> f64 {
    let side = page.width().max(page.height());
    let mut edges = page.blocks().iter().map(Block::rect).flat_map(|rect| [rect.x0(), rect.y0(), rect.x1(), rect.y1()]);
    let is_coarse = side < 400.0 && edges.any(|edge| edge.fract() != 0.0);
    if is_coarse || side > 1e9 { 10f64.powf(3.0 - side.log10().floor()).min(f64::MAX) } else { 1.0 }
}

fn label_attributes(element: &str, label: &Label) -> String {
    let Some(label) = label.name() else { return String::new() };
    let custom = format!(r#" custom="{}""#, escape(&custom::with_label("", label, Dialect::Plain)));
    if allows_type(element, label, YEAR) { format!(r#"{custom} type="{label}""#) } else { custom }
}

fn text(block: &Block) -> String {
    let size = block.font_size().map(|size| format!(r#" fontSize="{size}""#));
    let font: String = size.into_iter().chain(block.bold().map(|bold| format!(r#" bold="{bold}""#))).collect();
    let style = if font.is_empty() { font } else { format!("<TextStyle{font}/>") };
    match block.text() {
        "" => style,
        text => format!("<TextEquiv><Unicode>{}</Unicode></TextEquiv>{style}", escape(text)),
    }
}
