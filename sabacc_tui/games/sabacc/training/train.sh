#!/bin/sh
# Makes the two networks in ../bots/master/. Needs gcc or clang, and about 25 minutes of one core.
# Rounding differs between compilers and processors, so the bytes will differ too.
set -e
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
train=$scratch/train play=$scratch/play.bin worth=$scratch/worth.bin
${CC:-cc} -O3 -march=native -ffast-math train.c -o "$train" -lm

"$train" play - "$play" 1 50000 .0007 .00005 .015 .006
"$train" worth "$play" "$play" "$worth" 2 7500 .0006 .00003
for seats in 2 3 5; do "$train" hunt "$play" $seats 20; done
cp "$play" "$worth" ../bots/master/
