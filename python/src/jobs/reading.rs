use crate::errors::Failure;
use crate::inputs::{OnError, Sources, Truth};
use crate::options::Options;
use crate::pages::Pages;
use crate::work::{Runner, Watch};
use indubi::Inputs;
use indubi::layout::{Description, Page};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// Pages with all that a model may ask of them: their documents, lines, links and order.
#[pyfunction]
pub fn read(py: Python<'_>, sources: Sources, options: Bound<'_, PyDict>) -> PyResult<Pages> {
    let (truth, on_error, runner) =
        Options::read(options, |it| Ok((Truth::of(it, &sources)?, OnError::of(it)?, Runner::of(it)?)))?;
    runner.run(py, move |watch| {
        let inputs = truth.add_to(sources.inputs(watch, "Reading pages"))?.for_description(Description::Plain);
        pages(&inputs, &Ok, on_error, watch)
    })
}

/// What `work` makes of each page.
pub fn pages(
    inputs: &Inputs,
    work: &(impl Fn(Page) -> Result<Page, indubi::Error> + Sync),
    on_error: OnError,
    watch: &Watch,
) -> Result<Pages, Failure> {
    require_pages(inputs)?;
    let pages = inputs.map_pages(work).filter_map(|page| on_error.screen(page, watch).transpose());
    Ok(pages.collect::<Result<Vec<_>, _>>()?.into())
}

pub fn require_pages(inputs: &Inputs) -> Result<(), Failure> {
    let refusal = "this is for pages, and the input or the model is of a table, a task or examples";
    if inputs.are_pages() { Ok(()) } else { Err(Failure::of_input(refusal)) }
}
