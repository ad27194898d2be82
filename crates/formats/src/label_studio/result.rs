//! One result: what a control says of an image, or of a region of it.

use super::list;
use crate::Error;
use crate::raw::bounds;
use indubi_layout::{Point, Rect};
use serde_json::{Value, json};

/// Where a result's `value` keeps its labels, by the control that made it.
pub(super) const LABEL_KEYS: [&str; 6] =
    ["rectanglelabels", "polygonlabels", "ellipselabels", "vectorlabels", "ocrlabels", "labels"];
/// The controls that classify a page, or a region that has no labels.
pub(super) const CHOICE_KEYS: [&str; 2] = ["choices", "taxonomy"];
/// What joins the steps of a taxonomy's path into one name.
const STEP: &str = " > ";

/// Whether a result's `value` has an area. Key points, brushes and relations have none.
pub(super) fn has_area(value: &Value) -> bool {
    ["height", "points", "vertices", "radiusX"].iter().any(|key| !value[key].is_null())
}

/// The first of `keys` that a result has.
pub(super) fn key_among(result: &Value, keys: &[&'static str]) -> Option<&'static str> {
    keys.iter().copied().find(|key| result["value"][key].is_array())
}

/// The first name under that key, or nothing.
pub(super) fn name(result: &Value, keys: &[&'static str]) -> String {
    let first = key_among(result, keys).map_or(&Value::Null, |key| &result["value"][key][0]);
    list(first).iter().chain([first]).filter_map(Value::as_str).collect::<Vec<_>>().join(STEP)
}

/// A name as it stands under `key`.
pub(super) fn spelled(name: &str, key: &str) -> Value {
    if key == "taxonomy" { json!([name.split(STEP).collect::<Vec<_>>()]) } else { json!([name]) }
}

/// The upright box around a shape; none for a polygon without points.
pub(super) fn rect(shape: &Value, size: (f64, f64)) -> Result<Option<Rect>, Error> {
    bounds(points(shape, size)?)
}

/// The corners of a polygon or a rectangle.
pub(super) fn outline(shape: &Value, size: (f64, f64)) -> Vec<Point> {
    points(shape, size).unwrap_or_default().into_iter().map(|(x, y)| Point::new(x, y)).collect()
}

/// The corners of a shape that is turned clockwise about its `x` and `y`. Of an ellipse, they are two of its box.
fn points(shape: &Value, (width, height): (f64, f64)) -> Result<Vec<(f64, f64)>, Error> {
    // Shapes on an image are in percent, and those on a PDF in fractions.
    let whole = if shape["ocrlabels"].is_null() { 100.0 } else { 1.0 };
    let missing = || Error::invalid("a coordinate is missing or not a number; export the project again as JSON");
    let point = |x: &Value, y: &Value| {
        x.as_f64().zip(y.as_f64()).map(|(x, y)| (x * width / whole, y * height / whole)).ok_or_else(missing)
    };
    let (sin, cos) = shape["rotation"].as_f64().unwrap_or(0.0).to_radians().sin_cos();
    let points = if let Some(points) = shape["points"].as_array() {
        points.iter().map(|pair| point(&pair[0], &pair[1])).collect::<Result<_, _>>()?
    } else if let Some(vertices) = shape["vertices"].as_array() {
        vertices.iter().map(|vertex| point(&vertex["x"], &vertex["y"])).collect::<Result<_, _>>()?
    } else if shape["radiusX"].is_null() {
        let ((x, y), (across, down)) = (point(&shape["x"], &shape["y"])?, point(&shape["width"], &shape["height"])?);
        let corners = [(0.0, 0.0), (across, 0.0), (across, down), (0.0, down)];
        corners.map(|(dx, dy)| (x + dx * cos - dy * sin, y + dx * sin + dy * cos)).to_vec()
    } else {
        let ((x, y), (a, b)) = (point(&shape["x"], &shape["y"])?, point(&shape["radiusX"], &shape["radiusY"])?);
        let (dx, dy) = ((a * cos).hypot(b * sin), (a * sin).hypot(b * cos));
        vec![(x - dx, y - dy), (x + dx, y + dy)]
    };
    Ok(points)
}
