//! Tells Linux's scheduler what kind of work a thread does. Elsewhere it does nothing.

#[derive(Debug, Clone, Copy)]
pub enum Class {
    /// On waking, it takes a free core or waits its turn, and does not interrupt a running thread.
    /// With a thread for each player, those interruptions cost a busy server more than its guesses.
    Player,
    /// Gives way at once to any other thread.
    Background,
}

/// Applies to this thread and to those that it starts. A refusal costs only speed.
pub fn join(class: Class) {
    #[cfg(target_os = "linux")]
    {
        let policy = match class {
            Class::Player => libc::SCHED_BATCH,
            Class::Background => libc::SCHED_IDLE,
        };
        // SAFETY: all zeros is a valid `sched_param`, and the call only reads it.
        #[allow(unsafe_code)]
        unsafe {
            libc::sched_setscheduler(0, policy, &std::mem::zeroed());
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = class;
}
