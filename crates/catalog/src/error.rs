/// Why a text could not be read or written. It displays as a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl ToString) -> Error {
        Error(message.to_string())
    }
}
