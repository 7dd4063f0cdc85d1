#!/bin/sh
# Makes the two networks in sabacc_tui/games/sabacc/bots/master/. Needs gcc or clang, and about 12 minutes of one core.
# Rounding differs between compilers and processors, so expect a master as strong, and not the same bytes.
set -e
cd "$(dirname "$0")"
master=../sabacc_tui/games/sabacc/bots/master
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
${CC:-cc} -O3 -march=native -ffast-math train.c -o "$scratch/train" -lm

"$scratch/train" - "$scratch/play.bin" 1 39000 .0007 .00005 .015 .007
# With no entropy, play stands still and a copy learns what each move is worth.
"$scratch/train" "$scratch/play.bin" "$scratch/worth.bin" 2 7500 .0006 .00003 0 0
"$scratch/train" hunt "$scratch/play.bin" 30
cp "$scratch/play.bin" "$scratch/worth.bin" "$master"
