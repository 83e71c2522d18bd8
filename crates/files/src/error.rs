use std::io;

/// Why a file could not be read or written. Names are already safe to print.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each variant means")]
pub enum Error {
    #[error("cannot read {name}: {}", plainly(cause))]
    Read { name: String, cause: io::Error },
    #[error("cannot write {name}: {}", plainly(cause))]
    Write { name: String, cause: io::Error },
    #[error("{name} already exists")]
    Exists { name: String },
    #[error("{name} is an input too, and would be lost; name another output")]
    Input { name: String },
    #[error("cannot write in {name}: {}", plainly(cause))]
    Folder { name: String, cause: io::Error },
    #[error("{name} is larger than the limit of {} MiB", crate::FILE_LIMIT >> 20)]
    Large { name: String },
    #[error("line {line} is longer than the limit of {} MiB", limit >> 20)]
    LongLine { line: u64, limit: usize },
    #[error("{name} is not text: line {line} has a zero byte (UTF-16 needs its byte-order mark)")]
    Binary { name: String, line: u64 },
}

fn plainly(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::NotADirectory => "a file is where a folder should be".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        io::ErrorKind::StorageFull => "the disk is full".into(),
        io::ErrorKind::ReadOnlyFilesystem => "the folder is read-only".into(),
        _ => cause.to_string(),
    }
}
