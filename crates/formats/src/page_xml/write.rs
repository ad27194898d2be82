use super::{custom, is_text_type};
use crate::xml::write::{Ids, escape, image_name};
use indubi_layout::{Block, Kind, Label, Page};

/// A page as PAGE 2019, with its labels and its class in `custom`, and in `type` too where the schema allows.
///
/// PAGE has only whole, positive coordinates: they are rounded, after scaling by a power of ten if the unit is too
/// coarse for that (inches, or fractions of the page). An id that XML forbids is respelled. Only text blocks and
/// tables keep their text. The dates are fixed, so that the same page gives the same file.
pub fn to_page_xml(page: &Page) -> String {
    let scale = scale(page);
    let whole = |value: f64| (value * scale).round().clamp(0.0, i32::MAX.into()) as u32;
    let (mut ids, block_ids) = Ids::of_blocks(page);
    let mut regions = String::new();
    for (block, id) in page.blocks().iter().zip(block_ids) {
        let rect = block.rect();
        let [x0, y0, x1, y1] = [rect.x0(), rect.y0(), rect.x1(), rect.y1()].map(whole);
        let coords = format!(r#"<Coords points="{x0},{y0} {x1},{y0} {x1},{y1} {x0},{y1}"/>"#);
        let (element, inside) = match block.kind() {
            Kind::Text => ("TextRegion", text(block)),
            Kind::Table if block.text().is_empty() => ("TableRegion", String::new()),
            Kind::Table => {
                let cell = format!(r#"<TextRegion id="{}">{coords}{}</TextRegion>"#, ids.fresh("text"), text(block));
                ("TableRegion", cell)
            }
            Kind::Image => ("ImageRegion", String::new()),
            Kind::Graphic => ("GraphicRegion", String::new()),
            Kind::HorLine | Kind::VerLine => ("SeparatorRegion", String::new()),
            _ => ("UnknownRegion", String::new()),
        };
        let mut label = custom_attribute(block.label());
        if block.kind() == Kind::Text && is_text_type(block.label().as_str(), 2019) {
            label += &format!(r#" type="{}""#, block.label().as_str());
        }
        regions += &format!("    <{element} id=\"{id}\"{label}>{coords}{inside}</{element}>\n");
    }
    let [width, height] = [page.width(), page.height()].map(|side| whole(side).max(1));
    let (image, class) = (image_name(page), custom_attribute(page.class()));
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
  <Page imageFilename="{image}" imageWidth="{width}" imageHeight="{height}"{class}>
{regions}  </Page>
</PcGts>
"#
    )
}

/// The factor that lets whole numbers hold the page's boxes.
fn scale(page: &Page) -> f64 {
    let side = page.width().max(page.height());
    let mut edges = page.blocks().iter().map(Block::rect).flat_map(|rect| [rect.x0(), rect.y0(), rect.x1(), rect.y1()]);
    let is_coarse = side < 400.0 && edges.any(|edge| edge.fract() != 0.0);
    if is_coarse || side > 1e9 { 10f64.powf(3.0 - side.log10().floor()).min(f64::MAX) } else { 1.0 }
}

fn custom_attribute(label: &Label) -> String {
    match label.as_str() {
        "" => String::new(),
        label => format!(r#" custom="{}""#, escape(&custom::with_label("", label))),
    }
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
