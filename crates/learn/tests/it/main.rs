//! All examples in these tests are generated or made up for them.

mod agreement;
mod characteristic;
mod covering;
mod weighted;
mod worlds;
