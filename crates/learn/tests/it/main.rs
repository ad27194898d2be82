//! All examples in these tests are generated or made up for them.

mod again;
mod agreement;
mod beam;
mod bounds;
mod characteristic;
mod covering;
mod order;
mod smallest;
mod teaching;
mod weighted;
mod worlds;
