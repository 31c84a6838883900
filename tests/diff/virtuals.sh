# shellcheck shell=bash
# A program calls a virtual function by its slot, which no symbol shows.
source "$SOURCE/tests/support/script.sh"
need jq aarch64-linux-gnu-g++ clang-22

# version NAME MEMBERS: writes the source, and its objects from both compilers.
version() {
    echo "struct Base { virtual ~Base(); virtual int id(); }; struct Shape : Base { $2 };
        void use(Shape *s) {}" >"$1.cpp"
    aarch64-linux-gnu-g++ -g -femit-class-debug-always -c "$1.cpp" -o "$1.gcc"
    clang-22 --target=aarch64-linux-gnu -g -fstandalone-debug -c "$1.cpp" -o "$1.clang"
}

# becomes MEMBERS WANTED: the path to the difference, and the last line of each side.
becomes() {
    local kind
    version new "$1"
    for kind in cpp:cpp gcc:gcc cpp:clang; do
        expect_status "$((${#2} > 0))" "$CCSTATE" diff --json -t aarch64-linux-gnu --function use \
            "old.${kind%:*}" --new "new.${kind#*:}"
        expect_equal "$(jq -r '.functions[].differences[].behind |
            "\(.path | sub("#2"; "by")): \(.left[-1]); \(.right[-1])"' out)" "$2"
    done
}

draw='virtual void draw(int by) = 0;' hide='virtual void hide() = 0;'
version old "$draw $hide"
becomes "int id() override; ~Shape(); $draw void plain(); virtual void conceal() = 0;" ''
becomes "$hide $draw" '->(virtual table): virtual draw; virtual hide'
becomes "$draw $hide virtual void show();" '->(virtual table): no more virtual functions; virtual show'
becomes "virtual void draw(double by) = 0; $hide" "->draw(by): x1; v0"
expect_status 0 "$CCSTATE" diff -t aarch64-linux-gnu --function use old.cpp --new new.cpp --ignore callback
