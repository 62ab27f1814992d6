# shellcheck shell=bash
# Sourced by the other scripts. Installs programs from conda-forge into a cache, once.

# install_tools PACKAGE... prints the bin folder of an environment that has the packages.
install_tools() {
  local prefix client
  prefix="${XDG_CACHE_HOME:-$HOME/.cache}/darn-tools/$(echo "$*" | cksum | cut -d' ' -f1)"
  if [ ! -e "$prefix/complete" ]; then
    if ! client=$(command -v micromamba || command -v mamba || command -v conda); then
      echo "Install micromamba, mamba or conda, which is needed to fetch: $*" >&2
      return 1
    fi
    echo "Installing $* into $prefix" >&2
    rm -rf "$prefix"
    "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return
    touch "$prefix/complete"
  fi
  echo "$prefix/bin"
}

# need PROGRAM PACKAGE... adds the packages to the end of the PATH, unless it has the program already.
need() {
  if ! command -v "$1" >/dev/null; then
    PATH="$PATH:$(install_tools "${@:2}")"
  fi
}

# go_linter prints the bin folder of golangci-lint.
go_linter() {
  install_tools golangci-lint=2.12.2
}

# python_tools prints the bin folder of the Python that fits and checks the heads.
python_tools() {
  install_tools python=3.12 'pytorch-cpu=2.10.*' scikit-learn safetensors onnx matplotlib-base pytest ruff mypy
}

# need_debian FILE-OR-PROGRAM PACKAGE... installs Debian's packages, unless the file or program is there already.
need_debian() {
  if [ ! -e "$1" ] && ! command -v "$1" >/dev/null; then
    # Steps that run at once take turns, since "apt-get update" does not wait for its own lock.
    local alone=(flock /var/lib/apt)
    [ "$(id -u)" = 0 ] || alone=(sudo "${alone[@]}")
    echo "Installing ${*:2}" >&2
    "${alone[@]}" apt-get update -qq >&2
    "${alone[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -qq --yes --no-install-recommends "${@:2}" >/dev/null
  fi
}
