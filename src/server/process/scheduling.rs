//! Tells Linux's scheduler what kind of work the server does. Elsewhere it does nothing.

/// On waking, a batch thread takes a free core or waits its turn, and does not interrupt a running
/// one. With a thread for each player, those interruptions cost a busy server more than its guesses.
///
/// Applies to this thread and to those that it starts. A refusal costs only speed.
pub fn join_batch_class() {
    // SAFETY: all zeros is a valid `sched_param`, and the call only reads it.
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    unsafe {
        libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed());
    }
}
