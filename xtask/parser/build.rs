//! Runs LALRPOP here, where Cargo builds it without optimisation, which is much the quicker in all.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut lalrpop = lalrpop::Configuration::new();
    lalrpop.set_out_dir(std::env::var("OUT_DIR")?).emit_rerun_directives(true);
    lalrpop.process_dir("../../crates/logic/src/syntax")
}
