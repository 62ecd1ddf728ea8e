#!/bin/bash
# Builds hanoi from the source beside this script, and installs the assignment's languages.
set -euo pipefail
cd "$(dirname "$0")"

mkdir -p hanoi
tar -xzf hanoi.tar.gz -C hanoi
HANOI_BUILD_DIR=$PWD/build sh hanoi/run --version
python3 -I autograder.py prepare
