/// Why a match could not be set up or kept. Every text in it is safe to print.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each variant means")]
pub enum Error {
    /// The request makes no sense.
    #[error("{0}")]
    WrongCall(String),
    #[error("{0}")]
    Input(String),
    /// A match is in this folder already.
    #[error("{0} already holds a match")]
    Occupied(String),
    #[error(transparent)]
    Text(#[from] starboard_catalog::Error),
    #[error(transparent)]
    File(#[from] starboard_files::Error),
}
