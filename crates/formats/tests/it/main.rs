//! Tests of the public interface. Every file that they read is made here.

mod alto;
mod atomic;
mod convert;
mod damage;
mod discover;
mod json;
mod label_studio;
mod lines;
mod links;
mod ocr;
mod order;
mod page_xml;
mod pdf;
mod pdf_frames;
mod pdf_tables;
mod pdf_text;
mod picture;
mod round_trip;
mod scan;
mod support;
mod table;
mod table_structure;
mod table_write;
mod typesetting;
