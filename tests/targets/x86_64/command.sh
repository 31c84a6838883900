#!/usr/bin/env bash
# The attributes that choose a convention, and the refusal by name of those that are not modelled.
source "$SOURCE/tests/support/script.sh"
need jq

# registers TRIPLE DECLARATION
registers() {
    expect_status 0 "$CCSTATE" explain -t "$1" --json -e "$2"
    jq -r '.functions[0].args[].pieces[].reg' out | xargs
}
expect_equal "$(registers x86_64-linux-gnu '__attribute__((ms_abi)) void f(int, double);')" 'rcx xmm1'
expect_equal "$(registers x86_64-w64-mingw32 '__attribute__((sysv_abi)) void f(int, double);')" 'rdi xmm0'
expect_equal "$(registers x86_64-windows-msvc 'void __stdcall f(int, double);')" 'rcx xmm1'

for name in vectorcall regcall; do
    expect_status 1 "$CCSTATE" explain -t x86_64-windows-msvc -e "void __$name f(int);"
    expect_text err "$name"
done
for target in i386-linux-gnu x86_64-linux-gnux32 'x86_64-linux-gnu '-m{32,x32}; do
    read -ra words <<<"$target"
    expect_status 1 "$CCSTATE" explain -t "${words[@]}" -e 'void f(void);'
    expect_text err "${words[-1]}"
    expect_text err modelled
done
