#!/usr/bin/env bash
# The table of NEON moves that is checked in is the one that its generator writes.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

"$BUILD/tests/shuffle/generate_neon_moves" >table.c
diff "$SOURCE/lib/targets/aarch64/shuffle/neon/moves.c" table.c || fail "run 'make neon-moves'"
