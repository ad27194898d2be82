//! All examples in these tests are generated or made up for them.

mod again;
mod agreement;
mod bounds;
mod characteristic;
mod covering;
mod weighted;
mod worlds;
