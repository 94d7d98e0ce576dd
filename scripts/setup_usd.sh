#!/usr/bin/env bash
# Builds the OpenUSD converter, build/bin/spindrift-usd, and fetches OpenUSD for it if need be.
#
#   setup_usd.sh           stays quiet, and tries no more once it has failed
#   setup_usd.sh --again   tries afresh after a failure, and says why if it cannot be done
#   setup_usd.sh --viewer  prints the folder of a whole OpenUSD, with usdrecord, fetched if need be
#
# $SPINDRIFT_USD_ROOT names a studio's own build: the folder that holds pxrConfig.cmake.
# As "none", it leaves USD out. Otherwise OpenUSD comes from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."

version=25.11
home=${XDG_DATA_HOME:-$HOME/.local/share}/spindrift
tree=$PWD/build/usd
log=$PWD/build/usd.log
failed=$PWD/build/usd.failed
converter=$PWD/build/bin/spindrift-usd
conda=$(command -v micromamba || command -v mamba || command -v conda || true)

from_forge() { "$conda" "$1" --yes --quiet --override-channels --channel conda-forge --prefix "${@:2}"; }

# OpenUSD with no Qt is a tenth of the download. Where that cannot be had, the whole package serves.
light() {
  from_forge create "$1" python=3.11 tbb=2021.13 tbb-devel=2021.13 libopensubdiv=3.6.1 &&
    from_forge install "$1" --no-deps "openusd=$version=py311h489d9f8_1" && return
  rm -rf "$1"
  whole "$1"
}

whole() { from_forge create "$1" python=3.11 "openusd=$version"; }

# fetch light|whole FOLDER. Checkouts share the folder, and take turns to fill it.
fetch() {
  mkdir -p "$home" || return
  (
    flock 9
    [[ -e $2/.complete ]] && exit
    rm -rf "$2"
    "$1" "$2" && [[ -e $2/pxrConfig.cmake ]] && touch "$2/.complete"
  ) 9>"$2.lock"
}

build() {
  local usd=$1 options=()
  if [[ $(readlink "$tree/openusd") != "$usd" || ! -e $tree/build.ninja ]]; then
    rm -rf "$tree"
    # Another version's headers may have warnings of their own.
    [[ -z ${SPINDRIFT_USD_ROOT-} ]] || options+=(-DSPINDRIFT_WERROR=OFF)
    [[ ! -x $usd/bin/python3 ]] || options+=("-DPython3_ROOT_DIR=$usd")
    cmake -S app/usd -B "$tree" -G Ninja -DCMAKE_BUILD_TYPE=None "-Dpxr_DIR=$usd" \
      "-DCMAKE_PREFIX_PATH=$usd" "${options[@]}" || return
    ln -s "$usd" "$tree/openusd"
  fi
  ninja -C "$tree" && "$tree/spindrift-usd" --version &&
    ln -sfn ../usd/spindrift-usd "$converter"
}

if [[ ${1-} == --viewer ]]; then
  usd=${SPINDRIFT_USD_ROOT:-$home/openusd-$version-whole}
  [[ -n ${SPINDRIFT_USD_ROOT-} ]] || { [[ -n $conda ]] && fetch whole "$usd" >&2; }
  echo "$usd"
  exit
fi

mkdir -p build/bin
exec 8>"$PWD/build/usd.lock"
flock 8
usd=${SPINDRIFT_USD_ROOT:-$home/openusd-$version}
# A studio's build that was named once is kept until another is.
if [[ -z ${SPINDRIFT_USD_ROOT-} && -e $tree/openusd/pxrConfig.cmake && -e $tree/studio ]]; then
  usd=$(readlink "$tree/openusd")
  SPINDRIFT_USD_ROOT=$usd
fi
if [[ $usd == none ]]; then
  rm -f "$converter"
  exit
fi
[[ $usd == /* ]] || usd=$OLDPWD/$usd
[[ ${1-} != --again && $(cat "$failed" 2>/dev/null) == "$usd" ]] && exit 1
rm -f "$failed"

fetches=false
[[ -n ${SPINDRIFT_USD_ROOT-} || -e $usd/.complete ]] || fetches=true
if $fetches && [[ -z $conda ]]; then
  [[ ${1-} != --again ]] ||
    echo "USD is left out: it needs micromamba, mamba or conda, or SPINDRIFT_USD_ROOT." >&2
  exit 1
fi

[[ -e $converter ]] || echo "Setting up the USD converter, with the OpenUSD in $usd" >&2
if ! { { ! $fetches || fetch light "$usd"; } && build "$usd"; } >"$log" 2>&1; then
  rm -f "$converter"
  echo "$usd" >"$failed"
  echo "USD is left out, since its set-up failed: see $log. './run usd' tries again." >&2
  exit 1
fi
[[ -z ${SPINDRIFT_USD_ROOT-} ]] || touch "$tree/studio"
