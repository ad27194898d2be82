//! The long work. Each function reads its keywords under the GIL, and does the rest without it.

mod deciding;
mod evaluating;
mod exporting;
mod learning;
mod reading;

pub use deciding::{apply, explain, label, probabilities};
pub use evaluating::{evaluate, test};
pub use exporting::export;
pub use learning::{fit, learn};
pub use reading::read;
