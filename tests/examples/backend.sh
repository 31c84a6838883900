#!/usr/bin/env bash
# What examples/backend.c emits passes every value on, keeps the caller's registers, and runs on
# every family. BACKEND_CASES widens the run.
source "$SOURCE/tests/support/script.sh"
source "$SOURCE/tests/support/abis.sh"
need "$ABI_LINKER"

declare -A c_type=([w]=long [l]='long long' [f]=float [d]=double)
letters=({a..z})
state=1

# roll LIMIT: sets `rolled`.
roll() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    rolled=$((state / 65536 % $1))
}

# write_case NAME TYPES ORDER: a callee that checks its arguments, and a call that leads to it.
write_case() {
    local name=$1 types=$2 order=$3 i index parameters='' values='' received='' checks=1
    for ((i = 0; i < ${#types}; i++)); do
        parameters+=", ${c_type[${types:i:1}]}"
        values+=", VALUE(${c_type[${types:i:1}]}, $i)"
    done
    for ((i = 0; i < ${#order}; i++)); do
        printf -v index %d "'${order:i:1}"
        index=$((index - 97))
        received+=", ${c_type[${types:index:1}]} p$i"
        checks+=" && IS(p$i, ${c_type[${types:index:1}]}, $index)"
    done
    echo "static long ${name}_callee(${received#, }) { return $checks ? 42 : 0; }"
    echo "long $name(__typeof__(${name}_callee) *$parameters);"
    echo "static long ${name}_test(void) { return $name(${name}_callee$values); }"
}

functions=(swap:wdd:cba rotate:wwwww:bcdea interlock:ffddff:cdabfe grow:wl:abababababab
    shrink:wwwwwwwwwwww:l stack:dddddddddddd:lkjihgfedcba halves:dd:ba)
for ((n = 0; n < ${BACKEND_CASES:-30}; n++)); do
    kinds=wlfd types='' order=''
    roll 20
    for ((i = rolled; i >= 0; i--)); do
        roll 4
        types+=${kinds:rolled:1}
    done
    roll $((${#types} + 3))
    for ((i = rolled; i >= 0; i--)); do
        roll ${#types}
        order+=${letters[rolled]}
    done
    functions+=("f$n:$types:$order")
done

{
    echo '#include "backend_harness.h"'
    for function in "${functions[@]}"; do
        IFS=: read -r name types order <<<"$function"
        write_case "$name" "$types" "$order"
    done
    echo 'const struct test tests[] = {'
    for function in "${functions[@]}"; do
        printf '{"%s\\n", %s_test},\n' "$function" "${function%%:*}"
    done
    echo '{0}};'
} >harness.c

for abi in aarch64{,_be}-linux-gnu arm{,eb}-linux-gnueabi{,hf} mips{,el}-linux-gnu \
    mips64{,el}-linux-gnuabi64 riscv64-linux-gnu x86_64-{linux,windows}-gnu; do
    use_abi "$abi" gcc
    need "${abi_cc[0]}" "${abi_run[0]}"
    "$BUILD/examples/backend" "$abi" "${functions[@]}" >lowered.s
    expect_text lowered.s 'may jump'
    expect_text lowered.s 'more argument stack'
    [[ $abi != mips*-gnu ]] || expect_text lowered.s mthc1
    abi_build program -O0 "-I$SOURCE/tests/examples/data" harness.c lowered.s
    "${abi_run[@]}" ./program || fail "$abi"
done

# The guide shows the example's output as it is.
expect_equal "$("$BUILD/examples/backend" x86_64-linux-gnu swap:wdd:cba | sed -n '/^swap:/,$p')" \
    "$(sed -n '/^swap:/,/jmp/p' "$SOURCE/docs/backend-guide.md")"

expect_status 1 "$BUILD/examples/backend" arm-linux-gnueabi f:ww:ac
expect_text err 'no type'
expect_status 1 "$BUILD/examples/backend" arm-linux-gnueabi f:wq:a
expect_text err NAME:TYPES:ORDER
expect_status 1 "$BUILD/examples/backend" mips64-linux-gnuabin32 f:w:a
expect_text err 'no instruction'
