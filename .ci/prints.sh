# shellcheck shell=bash
# Sourced by the scripts that try an installed darn.

# prints PATTERN COMMAND... fails unless the command passes and prints a line that matches.
prints() {
  local output
  if ! output=$("${@:2}" 2>&1) || ! grep -qE -- "$1" <<<"$output"; then
    printf '%s\n%s failed, or did not print %s\n' "$output" "${*:2}" "$1" >&2
    return 1
  fi
}
