//! Keeps the cursor in the window while the mouse turns the view.

use fyrox::window::{CursorGrabMode, Window};

/// Takes or frees the cursor. Returns whether it is now ours. A browser answers later, and only soon
/// after a click or a key: see [`is_cursor_locked`].
pub fn capture_cursor(window: &Window, capture: bool) -> bool {
    // X11 cannot lock the cursor, and macOS cannot confine it.
    let modes = match capture {
        true => [CursorGrabMode::Locked, CursorGrabMode::Confined],
        false => [CursorGrabMode::None; 2],
    };
    let captured = modes
        .into_iter()
        .any(|mode| window.set_cursor_grab(mode).is_ok())
        && capture;
    // A browser hides a locked cursor itself, and may refuse the lock.
    window.set_cursor_visible(!captured || cfg!(target_arch = "wasm32"));
    captured
}

/// Whether a browser has locked the cursor. It frees it on Escape, and sends no event. `None` elsewhere.
pub fn is_cursor_locked() -> Option<bool> {
    #[cfg(target_arch = "wasm32")]
    return Some(
        web_sys::window()?
            .document()?
            .pointer_lock_element()
            .is_some(),
    );
    #[cfg(not(target_arch = "wasm32"))]
    None
}
