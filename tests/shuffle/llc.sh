#!/usr/bin/env bash
# No shuffle of a seeded sample costs more than llc's. bench/shuffles takes larger samples.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
need llc-22 jq

masks() {
    "$BUILD/tests/shuffle/print_masks" "${SHUFFLE_SEED:-1}" "$@"
}

compare() {
    bash "$SOURCE/tests/shuffle/compare_llc" "$CCSTATE" "$@"
}

{
    masks 0 2d 2s
    masks 200 4s 4h 8h 8b 16b
} | compare
masks 20 4s 16b | compare 128 128 sve2
masks 20 4d 8s 32b | compare 256 256 sve
masks 20 4d 8s 16h | compare 256 256 sve2p1
masks 20 4d 8s 32b | compare 256 2048 sve2

zero_masks() {
    "$BUILD/tests/shuffle/print_masks" -z "${SHUFFLE_SEED:-1}" "$@"
}

zero_masks 80 2s 2d 4s 4h 8h 8b 16b | compare
zero_masks 15 4s 16b | compare 128 128 sve2
zero_masks 15 4d 8s 32b | compare 256 256 sve
zero_masks 15 4d 16h 32b | compare 256 2048 sve2
