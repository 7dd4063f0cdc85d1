#!/bin/sh
# Makes the two networks in ../bots/master/. Needs gcc or clang, and about an hour and a half of two cores.
# Rounding differs between compilers and processors, so the bytes will differ too.
set -e
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
train=$scratch/train play=$scratch/play.bin worth=$scratch/worth.bin
${CC:-cc} -O3 -march=native -ffast-math train.c -o "$train" -lm

"$train" play - "$play" 1 56000 .0007 .00002 .012 .004
"$train" harden "$play" "$play" 3 112000 .0002 .000005 .005 .004
"$train" harden "$play" "$play" 4 40000 .00015 .000005 .005 .004
"$train" harden "$play" "$play" 5 48000 .00015 .00001 .005 .004
"$train" worth "$play" "$play" "$worth" 2 10000 .0006 .00003
cp "$play" "$worth" ../bots/master/
for seats in 2 3 5; do "$train" hunt "$play" $seats 6 4000000; done
