# shellcheck shell=bash
# `ccstate args` in GDB shows the bytes that the caller passed.
source "$SOURCE/tests/support/script.sh"
need gdb-multiarch {aarch64,mips,riscv64,x86_64}-linux-gnu-gcc arm-linux-gnueabihf-gcc \
    qemu-{aarch64,arm,mips,riscv64,x86_64}

cat >program.c <<'END'
struct point { float x, y; };
struct large { char text[17]; };
void move(double by, short id, struct point to, struct large name) {}
int main(void) { move(1.5, 0x102, (struct point){1, 2}, (struct large){"abcdefghijklmnop"}); }
END

# shows TRIPLE [FLAG]... <WANTED
shows() {
    cat >wanted
    "$1-gcc" "${@:2}" -g -static program.c -o program
    rm -f socket
    timeout 60 "qemu-${1%%-*}" -g "$PWD/socket" ./program &
    for _ in $(seq 300); do [ -S socket ] || sleep 0.1; done
    timeout 60 gdb-multiarch -nx -batch -iex 'set debuginfod enabled off' program \
        -ex "source $SOURCE/gdb/ccstate.py" -ex "target remote $PWD/socket" -ex 'break *move' \
        -ex continue -ex 'echo <\n' -ex 'ccstate args' -ex 'echo >\n' -ex stepi -ex 'ccstate args' \
        -ex continue >out 2>err || true
    wait
    sed -n '/^<$/,/^>$/{ /^[<>]$/d; s/0x[0-9a-f]*/ADDRESS/; s/  */ /g; p }' out | diff -u wanted - ||
        fail "$1: $(cat err)"
    expect_text err "break *'move'"
}

shows aarch64-linux-gnu <<'END'
by double v0 00 00 00 00 00 00 f8 3f
id short int x0 02 01
to struct point v1 .x 00 00 80 3f
 v2 .y 00 00 00 40
name struct large x1 -> ADDRESS 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 00
END
shows mips-linux-gnu -mfp32 <<'END'
by double f12 3f f8 00 00 00 00 00 00
id short int a2 01 02
to struct point a3 .x 3f 80 00 00
 sp+16 .y 40 00 00 00
name struct large sp+20 .text 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 00
END
shows arm-linux-gnueabihf <<'END'
by double d0 00 00 00 00 00 00 f8 3f
id short int r0 02 01
to struct point s2 .x 00 00 80 3f
 s3 .y 00 00 00 40
name struct large r1 .text[0..3] 61 62 63 64
 r2 .text[4..7] 65 66 67 68
 r3 .text[8..11] 69 6a 6b 6c
 sp+0 .text[12..16] 6d 6e 6f 70 00
END
shows x86_64-linux-gnu <<'END'
by double xmm0 00 00 00 00 00 00 f8 3f
id short int rdi 02 01
to struct point xmm1 .x .y 00 00 80 3f 00 00 00 40
name struct large sp+0 .text 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 00
END
shows riscv64-linux-gnu <<'END'
by double fa0 00 00 00 00 00 00 f8 3f
id short int a0 02 01
to struct point fa1 .x 00 00 80 3f
 fa2 .y 00 00 00 40
name struct large a1 -> ADDRESS 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 00
END
