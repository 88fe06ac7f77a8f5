#!/usr/bin/env bash
# Installs the programs that `npm run test:services` starts into $TOOLRAIL_SERVICES. Does nothing if they are there.
set -euo pipefail

packages=("etcd=3.4" "gitea=1.25" "kubernetes-server=1.34" "nodejs=22" "postgresql=18" "temporalio-cli=1.7" "vault=2.0")

npm_packages=("postgraphile@4.14.1")

# Outside the checkout and readable by all, because tests that run as root start services as another user.
# testing/src/service-binary.ts has the same default.
folder="${TOOLRAIL_SERVICES:-${TMPDIR:-/tmp}/toolrail-services-$(id -u)}"
stamp="$folder/.installed"
npm_stamp="$folder/npm/.installed"
umask 022

fail() {
  echo "$1" >&2
  exit 1
}

install_from_npm() {
  [[ -f $npm_stamp && $(<"$npm_stamp") == "${npm_packages[*]}" ]] && return
  npm install --prefix "$folder/npm" --save-exact --ignore-scripts --no-audit --no-fund "${npm_packages[@]}"
  echo "${npm_packages[*]}" >"$npm_stamp"
}

if [[ -e $folder && ! -O $folder ]]; then
  fail "$folder belongs to another user. Set TOOLRAIL_SERVICES to a folder of your own."
fi
if [[ -f $stamp && $(<"$stamp") == "${packages[*]}" ]]; then
  install_from_npm
  echo "Already installed in $folder: ${packages[*]}"
  exit 0
fi
command -v micromamba >/dev/null ||
  fail "micromamba is needed to install ${packages[*]} from conda-forge. Install it (https://mamba.readthedocs.io) and run this again."

if [[ -d $folder/conda-meta ]]; then
  action=install
elif [[ ! -e $folder ]] || rmdir "$folder" 2>/dev/null; then
  action=create
else
  fail "$folder holds other files. Set TOOLRAIL_SERVICES to a new or empty folder."
fi
# An absolute prefix, since micromamba takes a bare name for one of its own environments.
[[ $folder == /* ]] || folder="$PWD/$folder"
micromamba "$action" --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "${packages[@]}"
echo "${packages[*]}" >"$stamp"
install_from_npm
echo "Installed in $folder: ${packages[*]}"
