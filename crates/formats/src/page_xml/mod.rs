//! PAGE XML, 2010 to 2019. A label is the structure type in a region's `custom`, or else a text region's `type`.

mod custom;
mod read;

pub(crate) use read::read;
