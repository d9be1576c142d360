# shellcheck shell=bash
# scripts/install-service without systemd, on the folder $FAKE. The unit's command really runs.
# shellcheck source=scripts/install-service
source "$(dirname "$0")/../../scripts/install-service"

UNIT=$FAKE/unit
START_SECONDS=${PATIENCE:-$START_SECONDS}

need_systemd() { :; }
sound_libraries() { :; }
python_packages() { :; }
sync() { :; }
as_root() { "$@"; }
journalctl() { cat "$FAKE/journal"; }

pid() { cat "$FAKE/pid" 2>/dev/null; }
is_running() { pid >/dev/null && grep -qa as-service "/proc/$(pid)/cmdline" 2>/dev/null; }

stop() {
  ! is_running || kill "$(pid)"
  while is_running; do sleep 0.05; done
}

start() {
  local command
  eval "command=($(sed -n 's/^ExecStart=//p' "$UNIT"))"
  "${command[@]}" </dev/null &>"$FAKE/journal" &
  echo $! >"$FAKE/pid"
}

systemctl() {
  case " $* " in
    *" restart "*) stop && start ;;
    *" enable "*) touch "$FAKE/enabled" ;;
    *" disable --now "*) [ -e "$UNIT" ] && stop && rm -f "$FAKE/enabled" ;;
    *" is-active "*) is_running ;;
    *" InvocationID "*) pid ;;
    *" daemon-reload "* | *" reset-failed "*) ;;
    *) fail "The stand-in has no: systemctl $*" ;;
  esac
}

main "$@"
