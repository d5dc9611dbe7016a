#!/bin/bash
# Installs the committed project outside the checkout, from a packed tarball and from its git URL, and uses each.
set -euo pipefail

checkout=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

check() {
  local name=$1 source=$2
  mkdir "$scratch/$name"
  (cd "$scratch/$name" && npm init -y >/dev/null && npm install --omit=dev "$source")
  (cd "$checkout" && npx tsx scripts/use-install.ts "$scratch/$name")
  echo "Installing from $name works."
}

for way in ${*:-tarball git}; do
  case $way in
    tarball)
      (cd "$checkout" && npm pack --silent --pack-destination "$scratch" >/dev/null)
      check tarball "$scratch"/harvest-manager-*.tgz
      ;;
    git) check git "git+file://$checkout" ;;
    *) echo "Name tarball or git, not $way." >&2 && exit 1 ;;
  esac
done
