# shellcheck shell=bash
# Each change between two versions of a compiler starts at the right one.
source "$SOURCE/tests/support/script.sh"
need jq
data=$SOURCE/tests/conform/data

# expect_places COMPILER PLACES, for the row that was read.
expect_places() {
    "$CCSTATE" explain -t "${target[@]}" --compiler "$1" --json --function "$function" \
        "${input[@]}" >out 2>err || expect_text err 'not supported'
    expect_equal "$function $1 $(jq -r --argjson n "$argument" '.functions[0] |
        if .error then "refused"
        else .args[$n - 1] | "\(.align):" + ([.pieces[] | .reg // "sp+\(.stack)"] | join(","))
        end' out)" "$function $1 $2"
}

input=("$data/versions.h")
while read -r function argument old before new after rest; do
    read -ra target <<<"$rest"
    expect_places "$old" "$before"
    expect_places "$new" "$after"
done < <(grep -v '^#' "$data/versions.txt")

# An empty C++ class moves the argument after it.
input=(-x c++ -e 'struct alignas(16) Empty {}; void f(Empty, int);') function=f argument=2
target=(aarch64-linux-gnu)
expect_places clang-21 4:x1
expect_places clang-22 4:x2
target=(arm-linux-gnueabi)
expect_places clang-19 4:r0
expect_places clang-20 4:r1

# What an upgrade breaks.
expect_status 1 "$CCSTATE" diff -t aarch64-linux-gnu --compiler gcc-11 --against '--compiler gcc-15' \
    -e 'struct s { int : 0; float f; }; void changed(struct s); void same(float);'
expect_text out changed
expect_text out '1 of 2'
