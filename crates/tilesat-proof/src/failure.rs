//! Why the check of a certificate ends early.

pub(crate) enum AuditFailure {
    Invalid(String),
    Stopped,
}

pub(crate) fn invalid(reason: impl ToString) -> AuditFailure {
    AuditFailure::Invalid(reason.to_string())
}
