# What `outside-project` and `hot-reload` share: a new fyrox-template project outside this checkout,
# made by the manuals' own lines, with the last commit as a git dependency and a lock file of its own.
#
# It is built without optimisation, which takes a fifth of the time. KNOCKABOUT_OUTSIDE may name a
# folder to work in, which keeps the builds for the next run, and the logs.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
model=$(realpath "${1:-$root/data/models/player.glb}")
work=$(realpath -m "${KNOCKABOUT_OUTSIDE:-$(mktemp -d)}")
started=()
clean_up() {
  [ ${#started[@]} = 0 ] || kill "${started[@]}" 2>/dev/null || true
  [ -n "${KNOCKABOUT_OUTSIDE:-}" ] || rm -rf "$work"
}
trap clean_up EXIT
export CARGO_TARGET_DIR=$work/target CARGO_INSTALL_ROOT=$work/tools PATH=$work/tools/bin:$PATH

say() { echo "${0##*/}: $*" >&2; }
fail() {
  say "$*"
  exit 1
}

# The first line of a manual that matches, with our URL for its example.
from() {
  local line
  line=$(grep -m1 -E "$2" "$root/docs/$1.md") || fail "docs/$1.md has no line like $2"
  sed 's/^ *//' <<<"${line//'file:///path/to/knockabout'/file://$root}"
}

# Puts a line after (a) or before (i) the one in a file that matches.
put() {
  grep -q "$3" "$2" || fail "the template's $2 has no line like $3"
  sed -i "/$3/$1 $4" "$2"
}

# Waits until a log has COUNT lines that match, for as long as the program that was started last runs.
await() {
  local log=$1 pattern=$2 count=${3:-1}
  for _ in $(seq 1500); do
    [ "$(grep -cE "$pattern" "$log")" -lt "$count" ] || return 0
    kill -0 "${started[-1]}" 2>/dev/null || break
    sleep 0.2
  done
  [ "$(grep -cE "$pattern" "$log")" -ge "$count" ] || fail "$log never said \"$pattern\" $count times:"$'\n'"$(tail "$log")"
}

# Starts a command in the background, with its output in a log.
start() {
  : >"$1"
  "${@:2}" >>"$1" 2>&1 &
  started+=($!)
}

# Waits for the program that was started last to end by itself, and judges it by its status and its log.
finish() {
  wait "${started[-1]}" || fail "it ended with status $?:"$'\n'"$(tail "$1")"
  unset 'started[-1]'
  if grep -E '^\[ERROR\]' "$1" | grep -vi 'sound\|audio' >&2; then fail "$1 has errors"; fi
}

"$root/run" setup
mkdir -p "$work"
cd "$work"
start display.log Xvfb -displayfd 1 -screen 0 800x600x24
await display.log '^[0-9]+$'
DISPLAY=:$(grep -m1 -E '^[0-9]+$' display.log)
export DISPLAY
start openbox.log openbox

say "making the project"
read -ra install <<<"$(from platforms '^cargo install fyrox-template')"
[ -x tools/bin/fyrox-template ] || "${install[@]}" --debug
rm -rf my_game
read -ra init <<<"$(from platforms '^fyrox-template init')"
"${init[@]}" --vcs none
cd my_game
sed -i "s/^resolver = .*/$(from platforms '^resolver = ')/; s/^opt-level = 3/opt-level = 0\ndebug = false/" Cargo.toml

put a game/Cargo.toml '^\[dependencies\]' "$(from no-code '^ *knockabout-scripts = ')"
put a editor/Cargo.toml '^\[dependencies\]' "$(from editor '^knockabout-editor = ')"
sed -i '/fn register(/s/_context/context/' game/src/lib.rs
put a game/src/lib.rs 'Register your scripts' "$(from no-code '^ *knockabout_scripts::register')"
put i editor/src/main.rs 'editor.run(' "$(from editor '^editor.add_editor_plugin')"

# These two stand for the person at the editor and at the game. Neither names our crates.
cp "$root/.ci/outside/designer.rs" editor/src
put i editor/src/main.rs 'editor.run(' 'editor.add_editor_plugin(designer::Designer::default());'
echo $'\nmod designer;' >>editor/src/main.rs
cp "$root/.ci/outside/witness.rs" executor/src
put i executor/src/main.rs 'executor.run()' 'executor.add_plugin(witness::Witness::default());'
# On a slow machine, the engine would make one long step of a whole frame.
put i executor/src/main.rs 'executor.run()' 'executor.set_throttle_threshold(f32::MAX);'
echo $'\nmod witness;' >>executor/src/main.rs
cp "$model" "data/hero.${model##*.}"

# Moves the mouse until the player looks so many degrees down. X servers differ in how far a move counts.
look_down() {
  local gap
  while gap=$(($2 - $(sed -n 's/^witness: pitch //p' "$1" | tail -1))) && [ "${gap#-}" -gt 1 ]; do
    local said=$(grep -c '^witness: pitch' "$1")
    xdotool mousemove_relative -- 0 $((gap * 4))
    await "$1" '^witness: pitch' $((said + 1))
    sleep 1
  done
}

# Takes the cursor of a game that has started, and pulls the crate in.
pull_crate() {
  await "$1" '^witness: ready'
  xdotool mousemove 400 300 click 1 sleep 2
  look_down "$1" 34
  xdotool mousedown 3
  await "$1" '^witness: the crate has moved'
  look_down "$1" 4
  await "$1" '^witness: the crate is up'
  xdotool sleep 3 mouseup 3
}
