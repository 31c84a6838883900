#!/usr/bin/env bash
# What was written for release 1.0 works with this one. The archive's README says what it holds.
# tests/conform checks the names of cases, and so the files of --expect.
# shellcheck source=tests/package/stage.sh
source "$SOURCE/tests/package/stage.sh"
need jq xz qemu-arm {aarch64-linux-gnu,arm-linux-gnueabi{,hf},arm-none-eabi}-gcc
tar -xf "$SOURCE/tests/package/data/release-1.0.tar.xz" --strip-components=1

read -ra compile <<<"$CC $CFLAGS -Iinclude"
for program in programs/*.c; do
    [ "$program" = programs/backend.c ] || run_example "$program"
done
expect_status 0 "${compile[@]}" -o backend programs/backend.c "${libraries[@]}"
expect_status 0 ./backend arm-linux-gnueabihf swap:wdd:cba

mkdir scripts
ln -s "$bindir/ccstate" scripts/run
cp api.h callbacks.h
echo 'int main(void) { return 0; }' >main.c
for commands in commands/*.sh; do
    # Only `ccstate diff` fails without a complaint, and that is its answer.
    bash -eo pipefail "$commands" >printed 2>complaints </dev/null || [ ! -s complaints ] ||
        fail "$(cat "$commands" complaints)"
done

# Each key is still there with its value, but for prose, which may be reworded.
# shellcheck disable=SC2016 # jq's variables
lost='["why", "text", "clause", "reason", "reproduce", "warning", "found", "expected"] as $prose
    | $old[0] as $before | . as $after | $before | paths(type != "object" and type != "array")
    | . as $path | ($before | getpath($path)) as $was | ($after | getpath($path)) as $is
    | select($is != $was and ((($prose | index($path[-1])) and ($is | type) == "string") | not))
    | "\($path | join(".")) was \($was), and is \($is)"'
number=0
while read -r command; do
    number=$((number + 1))
    eval "ccstate $command" >new.json </dev/null || [ $? = 1 ] || fail "ccstate $command"
    [ -s new.json ] || fail "ccstate $command printed nothing"
    jq -r --slurpfile old "json/$number.json" "$lost" new.json >differences
    [ ! -s differences ] || fail "ccstate $command"$'\n'"$(cat differences)"
done <json/commands.txt
