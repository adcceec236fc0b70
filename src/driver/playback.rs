//! Loading saved playback, with the writes that that takes.

use super::Driver;
use super::serve::serve;
use crate::error::Result;
use crate::persist::Playback;
use crate::tree::NodeId;

pub fn load(driver: &mut Driver, root: NodeId, bytes: &[u8]) -> Result {
    let playback = Playback::admit(driver.world(), root, bytes)?;
    driver.world().scratch.is_loading_playback = true;
    let outcome = play_there(driver, root, &playback);
    driver.world().scratch.is_loading_playback = false;
    outcome
}

fn play_there(driver: &mut Driver, root: NodeId, playback: &Playback) -> Result {
    let key = driver.world().tree.key(root);
    // A getter or a setter may end the root.
    let find_after_serving = |driver: &mut Driver| {
        serve(driver);
        driver.world().tree.find(key)
    };
    playback.set_out(driver.world(), root)?;
    let Some(root) = find_after_serving(driver) else { return Ok(()) };
    playback.arrive(driver.world(), root)?;
    find_after_serving(driver).into_iter().for_each(|root| playback.release(driver.world(), root));
    Ok(())
}
