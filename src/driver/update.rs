//! An update from start to end, and a restore, which ends as an update does.

use super::Driver;
use crate::engine::Engine;
use crate::error::{Result, ensure};
use crate::handle::Key;

impl Driver<'_> {
    pub fn update(&mut self, simulation_dt: f64, wall_dt: f64) -> Result {
        let engine = self.engine();
        ensure!(engine.desk.depth == 0, TWEEN_BUSY, "cannot update a manager from one of its own host functions");
        ensure!(!engine.updating, TWEEN_BUSY, "another thread's update of the manager is under way");
        if engine.is_paused() {
            return Ok(());
        }
        engine.begin_update(simulation_dt, wall_dt);
        engine.layers_lifted = true;
        self.check_owners(None);
        if self.engine().has_layers() {
            self.lift_listed(Engine::list_layers);
        }
        while !self.engine().sweep() {
            self.serve();
        }
        self.write_running();
        self.engine().fire_updates();
        self.serve();
        self.engine().end_update();
        Ok(())
    }

    pub fn restore(&mut self, snapshot: Key) -> Result {
        let engine = self.engine();
        engine.restore_snapshot(snapshot)?;
        (engine.updating, engine.layers_lifted) = (true, true);
        self.write_running();
        self.engine().end_restore(snapshot);
        Ok(())
    }

    /// Writes the rows, and puts the layers back on top.
    #[inline]
    fn write_running(&mut self) {
        self.serve();
        if self.engine().has_hosted_tweens() {
            self.sample_hosted_rows();
        }
        self.engine().write_rows();
        self.do_jobs();
        let engine = self.engine();
        engine.layers_lifted = false;
        if engine.has_layers() {
            let mut layers = std::mem::take(&mut engine.desk.unapplied);
            engine.list_layers(&mut layers);
            engine.desk.unapplied = layers;
            self.apply_layers();
        }
    }

    fn sample_hosted_rows(&mut self) {
        let mut hosted = std::mem::take(&mut self.desk().keys);
        self.engine().list_hosted_rows(&mut hosted);
        for tween in hosted.drain(..) {
            if let Some(id) = self.engine().find(tween) {
                let moment = self.engine().moment(id);
                self.sample(tween, moment);
            }
        }
        self.desk().keys = hosted;
        self.serve();
    }
}
