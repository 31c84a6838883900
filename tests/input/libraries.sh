# shellcheck shell=bash
# Real headers: all that they declare is explained, under the names that their libraries have.
source "$SOURCE/tests/input/data/common.sh"
need gcc g++ nm x86_64-linux-gnu-gcc riscv64-linux-gnu-gcc

# The functions are those that GCC lists for the same text. With no -t, the headers are this machine's.
printf '#include <%s.h>\n' stdio stdlib unistd string wchar search math complex fenv signal pthread \
    threads link dlfcn netdb regex obstack argp ucontext inttypes sys/{socket,stat,wait,epoll} arpa/inet >libc.h
check_libc() {
    local flags=(-O2 -D_GNU_SOURCE -D_FORTIFY_SOURCE=2)
    "$1" "${flags[@]}" -fsyntax-only -aux-info listed.txt libc.h
    sed -n '1d; s,^/\*[^*]*\*/ ,,; s/ ([^*].*//; s/.*[ *(]//p' listed.txt | sort -u >wanted
    expect_status 0 "$CCSTATE" explain --json --all libc.h "${flags[@]}" "${@:2}"
    jq -r '.functions[].name' out | sort | diff - wanted || fail "$1 declares other functions"
}
check_libc gcc
check_libc riscv64-linux-gnu-gcc -t riscv64-linux-gnu

# Each callback and table, in generated code too.
sqlite=(-t arm-linux-gnueabihf /usr/include/sqlite3.h)
expect_status 0 "$CCSTATE" explain "${sqlite[@]}" --callbacks
places 'r0 r0 r1 r2 sp+0' "${sqlite[@]}" --function sqlite3_io_methods.xRead
expect_status 0 "$CCSTATE" llvm "${sqlite[@]}" --function 'sqlite3_vfs.*' --function sqlite3_callback
expect_text out 'sqlite3_vfs.xOpen: call i32 (ptr, ptr, ptr, i32, ptr)'
expect_status 0 "$CCSTATE" conform --cc gcc /usr/include/sqlite3.h --function 'sqlite3_io_methods.*'
query '.[0].args[].name' 'instance pName' -t mips-linux-gnu -DVK_NO_PROTOTYPES /usr/include/vulkan/vulkan.h \
    --function PFN_vkGetInstanceProcAddr

# Each function that a C++ library defines for its public classes.
expect_status 0 "$CCSTATE" explain --json -x c++ /usr/include/tinyxml2.h
nm -D --defined-only "$(g++ -print-file-name=libtinyxml2.so)" |
    awk '$2 == "T" && $3 ~ /^_ZN/ && $3 !~ /(C2|D[02])E/ { print $3 }' | sort >defined
[ "$(wc -l <defined)" -gt 100 ] || fail 'too few symbols'
expect_equal "$(jq -r '.functions[].link_name' out | sort | comm -13 - defined)" ''
expect_status 0 "$CCSTATE" conform --cc g++ -x c++ /usr/include/tinyxml2.h --function '*::XMLHandle::*'
