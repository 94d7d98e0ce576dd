#!/usr/bin/env bash
# Installs what is missing from sections of packaging/packages.txt: install_packages.sh SECTION...
set -euo pipefail
cd "$(dirname "$0")/.."

mapfile -t wanted < <(awk -v sections=" $* " '
  /^\[/ { on = index(sections, " " substr($1, 2, length($1) - 2) " "); next }
  on && $1 !~ /^#/ && NF { print $1 }' packaging/packages.txt | sort -u)

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
  if [[ ! -e build/build.ninja ]]; then
    echo "This is not Debian, so nothing is installed for you. Spindrift needs the equivalents of:" >&2
    echo "  ${wanted[*]}" >&2
  fi
  exit 0
fi

mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}") <(
  dpkg-query -W -f '${db:Status-Status} ${Package}\n' | awk '$1 == "installed" { print $2 }' | sort -u))
((${#missing[@]})) || exit 0

as_root=()
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "These packages are missing, and there is no sudo. As root, run:" >&2
    echo "  apt-get install --no-install-recommends ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo)
fi

echo "Installing ${missing[*]}" >&2
apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
"${apt[@]}" update >&2 || echo "Some package lists could not be updated; going on." >&2
if ! "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2; then
  echo "Could not install these packages: ${missing[*]}" >&2
  exit 1
fi
