#!/usr/bin/env bash
# Random programs compute the same once outlined, even through veneers that destroy r12.
#
# OUTLINE_SEEDS says how many to try.
# shellcheck source=tests/outline/common.sh
. "$SOURCE/tests/outline/common.sh"

arm-linux-gnueabihf-gcc -O1 -c "$data/call_all.c"
for state in thumb arm; do
    for seed in $(seq "${OUTLINE_SEEDS:-10}"); do
        "$BUILD/tests/outline/generate" $state "$seed" >plain.s
        outline
        arm-linux-gnueabihf-gcc -c plain.s small.s
        expect_same_behaviour "$state, seed $seed" call_all.o -Wl,--pic-veneer,-T,"$data/far.ld"
        cat small.s >>"all-$state.s"
    done
    expect_every_variant "all-$state.s" $'^\tbx\tr3' $'^\t(ldr|str)\tr[0-9], .sp, #1020'
done
