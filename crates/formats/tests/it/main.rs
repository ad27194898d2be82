//! Tests of the public interface. Every file that they read is made here.

mod pdf;
mod scan;
