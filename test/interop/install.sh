#!/bin/bash
# Installs the third-party servers and clients that `npm run test:interop` runs, on Debian 12.
# Needs root for Debian's packages, and micromamba for pygeoapi. What is there already is left alone.
set -euo pipefail

prefix="${HARVEST_INTEROP_DIR:-$HOME/.cache/harvest-manager-interop}"
packages=(
  pycsw python3-pycsw python3-sqlalchemy mapserver-bin virtuoso-opensource-7-bin
  gdal-bin libhttp-oai-perl python3-rdflib python3-owslib exim4-daemon-light squid
  # What pygeoapi imports.
  python3-{babel,click,dateparser,filelock,flask,jsonschema,lark,pydantic,pyproj,rasterio,requests,shapely,tz,yaml}
)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"

install_debian_packages() {
  local missing=()
  for name in "${packages[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0

  # pycsw is in non-free. A private copy of the machine's sources turns that on for this run alone.
  mkdir -p "$scratch"/{sources,lists/partial,cache}
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ -f $file ]] || continue
    sed -E '/^(deb |Components:).* main( |$)/ { / non-free( |$)/! s/$/ non-free/ }' "$file" >"$scratch/sources/${file##*/}"
  done
  local apt=(
    apt-get -q -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$scratch/sources"
    -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch/cache" -o DPkg::Lock::Timeout=300
  )
  "${apt[@]}" update
  DEBIAN_FRONTEND=noninteractive "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# pygeoapi's compiled dependencies are not built for every platform, so its pure-Python parts are taken
# from conda-forge and run on Debian's Python with Debian's builds of the rest.
install_pygeoapi() {
  [[ -d $prefix/python ]] && return
  command -v micromamba >/dev/null || {
    echo "pygeoapi is installed with micromamba, which is not on PATH." >&2
    exit 1
  }
  local archive
  archive=$(micromamba search -c conda-forge --json pygeoapi=0.23.0 | node -p 'JSON.parse(fs.readFileSync(0)).result.pkgs[0].url')
  micromamba create -y -q -p "$scratch/server" "$archive"
  micromamba create -y -q -p "$scratch/libraries" -c conda-forge pygeofilter=0.3.3 tinydb=4.8.2

  mkdir -p "$scratch/python" "$prefix"
  find "$scratch"/{server,libraries} -maxdepth 5 ! -path '*/bin/*' ! -path '*/conda-meta/*' \
    \( -name 'pygeo*' -o -name tinydb -o -name typing_extensions.py \) -prune -exec cp -rL {} "$scratch/python/" \;
  mv "$scratch/python" "$prefix/python"
}

install_debian_packages
install_pygeoapi
