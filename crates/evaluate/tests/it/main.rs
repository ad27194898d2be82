//! Tests of the public interface.

mod calibration;
mod confusion;
mod folds;
mod wilcoxon;
