//! The calls that record a simulation.

use super::file::seal;
use crate::sim::Sim;
use crate::sim::commands::{Entry, Journal, Wire};
use crate::{LOCKSTEP_VERSION, VERSION};

impl Sim {
    /// Begins a recording, in place of any that is running: a snapshot of now, and from here on every call that changes
    /// the simulation, every posted command and every tick. `warpath play` and [`Recording`](crate::Recording) play it.
    ///
    /// The checksum is recorded at each tick that is a multiple of `checksum_interval`, or at none with 0. That costs a
    /// [`checksum`](Self::checksum), and tells when the game went otherwise than its playback does.
    ///
    /// A clone goes on with the recording so far. So after a rollback by `clone_from`, it holds only the ticks that count.
    pub fn start_recording(&mut self, checksum_interval: u32) {
        // What waits in the inbox is recorded when it applies.
        let (mut opening, snapshot) = (Vec::new(), self.save_with(&[]));
        ((LOCKSTEP_VERSION, VERSION.to_owned()), snapshot.len()).write(&mut opening);
        opening.extend(snapshot);
        self.journal = Some(Journal::new(opening, checksum_interval));
    }

    /// The recording so far, which ends with the present checksum, if one is running. It goes on.
    pub fn recording(&self) -> Option<Vec<u8>> {
        let mut body = self.journal.as_ref()?.bytes();
        Entry::Checksum(self.checksum().to_le_bytes()).write(&mut body);
        Some(seal(&body))
    }

    /// Ends the [`recording`](Self::recording), and gives it.
    pub fn stop_recording(&mut self) -> Option<Vec<u8>> {
        let recording = self.recording();
        self.journal = None;
        recording
    }
}
