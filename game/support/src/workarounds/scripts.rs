//! Prevents the engine's panics, warnings and lost subscriptions about scripts.

use fyrox::{
    core::{TypeUuidProvider, pool::Handle},
    engine::SerializationContext,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};

/// Registers a script type. A second call changes nothing, where the engine would panic.
pub fn register<T>(context: &SerializationContext, name: &str)
where
    T: ScriptTrait + TypeUuidProvider + Default,
{
    let scripts = &context.script_constructors;
    let known = scripts.map().contains_key(&T::type_uuid());
    if !known {
        scripts.add::<T>(name);
        super::hot_reload::adopt_scripts(context);
    }
}

/// Prevents the warning that the engine logs for every `T` sent while nobody listens.
pub fn allow_unheard<T: 'static>(ctx: &mut ScriptContext) {
    ctx.message_dispatcher
        .subscribe_to::<T>(Handle::<Node>::NONE);
}

/// Subscribes the script's node to `T`. Call it in every tick: when any script is removed from a
/// node, the engine drops the subscriptions of all the others.
pub fn stay_subscribed<T: 'static>(ctx: &mut ScriptContext) {
    ctx.message_dispatcher.subscribe_to::<T>(ctx.handle);
}
