//! Runs a program in a real pseudo-terminal, and reads its screen as a person would.

use super::{PATIENCE, eventually};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{Receiver, channel};

pub struct Terminal {
    child: Child,
    keyboard: File,
    device: File,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// Every byte that the program has written so far.
    pub raw: Vec<u8>,
}

impl Terminal {
    pub fn run(command: &mut Command) -> Self {
        Self::run_with(command, 80, "")
    }

    /// The keys are pressed before the program starts.
    pub fn run_with(command: &mut Command, ws_col: u16, typed_ahead: &str) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap();
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let device = File::from(rustix::fs::open(name, flags, rustix::fs::Mode::empty()).unwrap());
        tcsetwinsize(&device, Winsize { ws_row: 60, ws_col, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        rustix::io::write(&master, typed_ahead.as_bytes()).unwrap();

        let end = || device.try_clone().unwrap();
        command.env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end());
        // SAFETY: between fork and exec it makes two system calls, and neither allocates nor locks.
        #[allow(unsafe_code)]
        unsafe {
            command.pre_exec(|| {
                rustix::process::setsid()?;
                Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
            });
        }
        let child =
            command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));

        let keyboard = File::from(master);
        let mut display = keyboard.try_clone().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = display.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        Self {
            child,
            keyboard,
            device,
            output,
            emulator: vt100::Parser::new(60, 80, 0),
            raw: Vec::new(),
        }
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// The screen, with no spaces at the ends of its lines.
    fn screen(&self) -> String {
        let contents = self.emulator.screen().contents();
        contents.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }

    /// Waits until the screen shows `part`. A final "$" stands for the end of the screen.
    #[track_caller]
    pub fn shows(&mut self, part: &str) -> String {
        while !(self.screen() + "$").contains(part) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("no {part:?} on the screen:\n{}", self.screen());
            };
            self.emulator.process(&bytes);
            self.raw.extend(bytes);
        }
        self.screen()
    }

    pub fn terminate(&self) {
        let child = rustix::process::Pid::from_child(&self.child);
        rustix::process::kill_process(child, rustix::process::Signal::TERM).unwrap();
    }

    pub fn wait(&mut self) -> ExitStatus {
        eventually("the program ends", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }

    pub fn is_in_line_mode(&self) -> bool {
        tcgetattr(&self.device).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
