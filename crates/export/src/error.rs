/// A setting of the reading order that cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A model's setting has a value that it cannot have.
    #[error("the model's setting `{name}` cannot be `{value}`; give one of {}", known.join(", "))]
    #[non_exhaustive]
    Setting {
        /// The setting.
        name: String,
        /// The value that it was given.
        value: String,
        /// The values that it can have.
        known: Vec<&'static str>,
    },
}
