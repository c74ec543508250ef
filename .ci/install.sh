# Installs what a stage needs, unless it is there already.

# Where the tools go that are not installed system-wide.
declare -r toolchains="${SPOROS_TOOLCHAINS:-$PWD/build/toolchains}"

install_debian() {
  dpkg --status "$@" > /dev/null 2>&1 && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Unpacks Debian packages into $toolchains/$1. It is for those whose install would remove another version.
unpack_debian() {
  local -r folder="$toolchains/$1"
  [[ -e "$folder/.complete" ]] && return
  mkdir -p "$folder"
  apt-get update -qq
  (cd "$folder" && apt-get download -qq "${@:2}" && for deb in *.deb; do dpkg -x "$deb" . && rm "$deb"; done)
  touch "$folder/.complete"
}

# Installs conda-forge packages into $toolchains/$1.
install_conda() {
  local -r folder="$toolchains/$1"
  [[ -e "$folder/.complete" ]] && return
  if ! command -v micromamba > /dev/null; then
    echo "This stage takes its tools from conda-forge. Install micromamba." >&2
    return 1
  fi
  micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "${@:2}"
  touch "$folder/.complete"
}
