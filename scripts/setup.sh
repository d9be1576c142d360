# shellcheck shell=bash
# Set-up shared by the scripts beside this file, which source it. Each step is skipped once it has
# been done. All of it reports on standard error, as standard output may be carrying events.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=$ROOT/.venv

# Importing voicecaller sets this too, but a script may import onnxruntime first.
export ORT_DISABLE_TELEMETRY=1

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "$*"
  exit 2
}

has() { command -v "$1" >/dev/null; }

may_administer() {
  [ "$(id -u)" = 0 ] || { has sudo && { sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }; }; }
}

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# debian_packages PACKAGE...: install those that are missing, or else name the command and fail.
debian_packages() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *ii* ]] ||
      missing+=("$package")
  done
  [ ${#missing[@]} = 0 ] && return
  if may_administer; then
    say "Installing ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    as_root "${apt[@]}" update </dev/null >&2 || true
    as_root "${apt[@]}" install --no-install-recommends "${missing[@]}" </dev/null >/dev/null &&
      return
  fi
  say "Some system packages are missing. Install them with:"
  say "  sudo apt-get update && sudo apt-get install ${missing[*]}"
  return 1
}

has_library() { [[ $(PATH=$PATH:/sbin ldconfig -p 2>/dev/null) == *"$1.so"* ]]; }

# On macOS the Python packages bring their own.
sound_libraries() {
  if has apt-get; then
    debian_packages libportaudio2 libatomic1
  elif [ "$(uname)" = Linux ] && ! { has_library libportaudio && has_library libatomic; }; then
    local command="your package manager"
    has dnf && command="sudo dnf install portaudio libatomic"
    has pacman && command="sudo pacman -S portaudio gcc-libs"
    say "Install PortAudio and libatomic with: $command"
    return 1
  fi
}

# A Python that has every wheel is preferred. A newer one is the last resort, as wheels come late:
# onnxruntime has none for 3.15, nor for 3.14 on an Intel Mac or before macOS 14.
suitable_python() {
  local name newest limits=(14 99)
  [ "$(uname)" != Darwin ] || limits=(13 14 99)
  for newest in "${limits[@]}"; do
    for name in python3 python3.{14,13,12,11}; do
      "$name" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))" \
        2>/dev/null && echo "$name" && return
    done
  done
  return 1
}

# virtual_environment FOLDER: make one, unless a working one is there.
virtual_environment() {
  [ -x "$1/bin/python" ] && [ -e "$1/bin/pip" ] && return
  has python3 || { has apt-get && debian_packages python3; } || true
  local python
  python=$(suitable_python) || fail "voicecaller needs Python 3.11 to 3.14: see python.org."
  if ! "$python" -c 'import ensurepip' 2>/dev/null && has apt-get; then
    debian_packages "$python-venv" || exit 2
  fi
  "$python" -m venv --clear "$1" >&2
}

# pip_install FOLDER ARGUMENT...: an older wheel is preferred to a release that needs a compiler.
pip_install() {
  local log status=0
  log=$("$1/bin/python" -m pip install --quiet --disable-pip-version-check --prefer-binary \
    "${@:2}" </dev/null 2>&1) || status=$?
  [ -z "$log" ] || say "$log"
  [ "$status" = 0 ] || fail "Could not install the Python packages. $(pip_remedy "$1" "$log")"
}

# pip_remedy FOLDER LOG. pip exits 1 whatever went wrong. Offline it also says that nothing matches
# and that a build failed, and a retry that worked leaves a warning, so the order matters.
pip_remedy() {
  local system other
  local unbuilt='(Failed building wheel|Building wheel|build wheel did not|metadata-generation-failed)'
  local offline='(Retry\(total=0|retrying 1 last time|Max retries|ReadTimeout|incomplete-download)'
  local unmatched='No matching distribution found for ([[:alnum:]._-]+)'
  system="$("$1/bin/python" -V) on $(uname -m)"
  other="Use a 64-bit system and Python 3.11 to 3.14: python3.13 -m venv --clear $1, then try again."
  if [[ $2 == *"No space left on device"* ]]; then
    echo "The disk is full. Free some space, then try again."
  elif [[ $2 =~ $unbuilt ]]; then
    echo "One has no wheel for $system, and building it failed. $other"
  elif [[ $2 =~ $offline ]]; then
    echo "Check the connection, then try again."
  elif [[ $2 =~ $unmatched ]]; then
    echo "The package index offered no wheel of ${BASH_REMATCH[1]} for $system. $other"
  else
    echo "pip gives the reason above."
  fi
}

# python_packages EXTRA: install the project into .venv, again only if pyproject.toml changes.
python_packages() {
  local extra=$1 stamp wanted
  stamp=$VENV/installed${extra:+-$extra}
  wanted="$ROOT $(cksum <"$ROOT/pyproject.toml")"
  virtual_environment "$VENV"
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  say "Installing Python packages into $VENV"
  pip_install "$VENV" --editable "$ROOT${extra:+[$extra]}"
  printf '%s\n' "$wanted" | tee "$VENV/installed" >"$stamp"
}

# The voices and the Vosk model that tests and benchmarks use.
testing_models() {
  VOICECALLER_VOSK_MODEL=$("$VENV/bin/python" "$ROOT/scripts/testing_models.py") || exit 2
  export VOICECALLER_VOSK_MODEL
}
