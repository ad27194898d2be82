//! Pages that have been read.

use crate::errors::Failure;
use crate::table::Table;
use indubi::layout::{Block, Page};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use serde_json::{Value, json};
use std::sync::Arc;

#[pyclass(frozen, module = "indubi._indubi")]
pub struct Pages(Arc<[Page]>);

/// A reduced scan, and the width and height that it covers on its page.
#[derive(IntoPyObject)]
pub struct Preview {
    bytes: Vec<u8>,
    mime_type: &'static str,
    width: f64,
    height: f64,
}

impl Pages {
    pub fn all(&self) -> &Arc<[Page]> {
        &self.0
    }

    fn at(&self, position: usize) -> PyResult<&Page> {
        self.0.get(position).ok_or_else(|| PyIndexError::new_err("there is no page at this position"))
    }
}

impl From<Vec<Page>> for Pages {
    fn from(pages: Vec<Page>) -> Self {
        Self(pages.into())
    }
}

#[pymethods]
impl Pages {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn take(&self, positions: Vec<usize>) -> PyResult<Self> {
        positions.into_iter().map(|position| self.at(position).cloned()).collect::<PyResult<_>>().map(Self)
    }

    /// The fields of one page, as JSON.
    fn fields(&self, position: usize) -> PyResult<String> {
        let page = self.at(position)?;
        let fields = json!({
            "name": page.name(),
            "width": page.width(),
            "height": page.height(),
            "page_class": page.class().as_str(),
            "document": page.folio().map(|folio| folio.document()),
            "number": page.folio().map(|folio| folio.number()),
            "blocks": Value::from_iter(page.blocks().iter().map(block_fields)),
        });
        Ok(fields.to_string())
    }

    /// With no side longer than so many pixels. There is none without a scan or PDF that can be read.
    fn preview(&self, py: Python<'_>, position: usize, side: u32) -> PyResult<Option<Preview>> {
        let page = self.at(position)?;
        Ok(py.detach(|| indubi::formats::preview(page, side)).ok().flatten().map(|preview| {
            let (width, height) = preview.extent();
            Preview { bytes: preview.bytes().to_vec(), mime_type: preview.mime_type(), width, height }
        }))
    }

    fn to_table(&self, py: Python<'_>) -> Result<Table, Failure> {
        Ok(py.detach(|| indubi::formats::to_frame("pages", &self.0))?.into())
    }
}

fn block_fields(block: &Block) -> Value {
    let rect = block.rect();
    json!({
        "id": block.id(),
        "box": [rect.x0(), rect.y0(), rect.x1(), rect.y1()],
        "kind": block.kind().name(),
        "text": block.text(),
        "label": block.label().as_str(),
        "links": block.links(),
        "lines": Value::from_iter(block.lines().iter().map(block_fields)),
    })
}
