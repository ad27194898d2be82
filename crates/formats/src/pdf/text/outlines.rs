//! What the shapes of glyphs show: whether they are bold, and whether a digit is a superscript.

use hashbrown::HashMap;
use hayro_interpret::font::{Glyph, GlyphIdentifier, GlyphRun, OutlineGlyph};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::kurbo::{Line, ParamCurve, Shape};

/// How many letters of a run are asked.
const VOTERS: usize = 5;
/// The least height of a superscript's foot, in thousandths of an em.
const SUPERIOR: f64 = 200.0;

/// What the glyphs of a file have said so far.
#[derive(Default)]
pub(in crate::pdf) struct Outlines(HashMap<GlyphIdentifier, Evidence>);

#[derive(Clone, Copy)]
struct Evidence {
    by_name: Option<bool>,
    by_stem: Option<bool>,
    is_superior: bool,
}

impl Outlines {
    fn evidence(&mut self, glyph: &OutlineGlyph) -> Evidence {
        *self.0.entry(glyph.identifier()).or_insert_with(|| Evidence {
            by_name: has_bold_name(glyph),
            by_stem: has_bold_stem(glyph),
            is_superior: glyph.outline().bounding_box().y0 > SUPERIOR,
        })
    }

    /// Whether a glyph stands high above the baseline by design. Fonts often call such a digit a plain one.
    pub(super) fn is_superior(&mut self, glyph: &Glyph) -> bool {
        matches!(glyph, Glyph::Outline(glyph) if self.evidence(glyph).is_superior)
    }

    /// By the name of the font, or else by the stems of its letters: not all fonts tell a name.
    pub(super) fn is_bold(&mut self, run: &GlyphRun) -> Option<bool> {
        let (mut by_name, mut votes, mut bold_votes) = (None, 0, 0);
        for glyph in run.glyphs() {
            let Glyph::Outline(glyph) = &**glyph else { return None };
            let evidence = self.evidence(glyph);
            by_name = evidence.by_name;
            votes += usize::from(evidence.by_stem.is_some());
            bold_votes += usize::from(evidence.by_stem == Some(true));
            if by_name == Some(true) || votes == VOTERS {
                break;
            }
        }
        if by_name == Some(true) || votes == 0 { by_name } else { Some(2 * bold_votes > votes) }
    }
}

fn has_bold_name(glyph: &OutlineGlyph) -> Option<bool> {
    let name = glyph.font_data()?.postscript_name.unwrap_or_default().to_ascii_lowercase();
    Some(["bold", "black", "heavy", "demi"].iter().any(|weight| name.contains(weight)))
}

/// Whether the first upright stroke of a letter is as thick as in bold type. Unknown for a letter without one.
fn has_bold_stem(glyph: &OutlineGlyph) -> Option<bool> {
    // In thousandths of an em, Times and Helvetica have stems of 84 and, in bold, 140; capitals are a little heavier.
    let least = match glyph.as_unicode()? {
        BfString::Char('h' | 'i' | 'l' | 'm' | 'n' | 'r' | 't' | 'u') => 104.0,
        BfString::Char('B' | 'D' | 'E' | 'F' | 'H' | 'I' | 'L' | 'P' | 'R' | 'T') => 120.0,
        _ => return None,
    };
    let cut = Line::new((-1000.0, 230.0), (2000.0, 230.0));
    let outline = glyph.outline();
    let mut edges: Vec<f64> =
        outline.segments().flat_map(|part| part.intersect_line(cut)).map(|hit| cut.eval(hit.line_t).x).collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup_by(|a, b| *a - *b < 1.0);
    Some(edges.get(1)? - edges[0] > least)
}
