//! Asks the engine's `ResourceIo` for something, and never waits for the answer.
//!
//! A disk and an Android package answer at once. A browser answers only after the tick has ended.

use fyrox::{
    asset::manager::ResourceManager,
    core::{
        futures::{FutureExt, executor::block_on},
        parking_lot::Mutex,
        task::AsyncTask,
    },
};
use std::{ops::Deref, sync::Arc};

/// An answer that has come, or is on its way.
#[derive(Clone, Debug)]
pub struct Answer<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Answer<T> {
    /// Runs `question` as far as it goes now, and leaves the rest to the engine's task pool.
    pub fn to(resources: &ResourceManager, question: impl AsyncTask<T>) -> Self {
        let mut question = Box::pin(question);
        let answer = Arc::new(Mutex::new(question.as_mut().now_or_never()));
        if answer.lock().is_none() {
            let answer = answer.clone();
            resources.task_pool().spawn_task(async move {
                let value = question.await;
                *answer.lock() = Some(value);
            });
        }
        Self(answer)
    }

    /// The answer, once.
    pub fn take(&self) -> Option<T> {
        self.0.lock().take()
    }
}

/// Whether the project's files are in a file system, which can be watched and waited for.
pub fn is_on_disk(resources: &ResourceManager) -> bool {
    resources.resource_io().can_read_directories()
}

/// What a load ends in. Off a disk, where waiting may never end, `None` until it has ended.
pub fn wait_if_on_disk<F: Future>(resources: &ResourceManager, load: F) -> Option<F::Output> {
    if is_on_disk(resources) {
        Some(block_on(load))
    } else {
        load.now_or_never()
    }
}

/// A `ResourceManager` that a script can keep. In a browser, which has one thread, it is not `Send`.
pub struct Resources(
    #[cfg(not(target_arch = "wasm32"))] ResourceManager,
    #[cfg(target_arch = "wasm32")] send_wrapper::SendWrapper<ResourceManager>,
);

impl From<&ResourceManager> for Resources {
    fn from(resources: &ResourceManager) -> Self {
        let resources = resources.clone();
        #[cfg(target_arch = "wasm32")]
        let resources = send_wrapper::SendWrapper::new(resources);
        Self(resources)
    }
}

impl Deref for Resources {
    type Target = ResourceManager;

    fn deref(&self) -> &ResourceManager {
        &self.0
    }
}
