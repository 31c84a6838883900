# shellcheck shell=bash disable=SC2154
# Holds the answers from DWARF against those from the header, on the ABI that use_abi has chosen.

# define_functions HEADER: prints it with a body for each prototype. Each is on a line of its own,
# and its parameters are a1, a2 and so on.
define_functions() {
    awk '/^(typedef|struct [^(]*\{|union [^(]*\{|enum [^(]*\{)|\{/ || !/\);/ { print; next }
        { sub(/; *(\/\/.*)?$/, ""); body = ""
          for (i = 1; $0 ~ "[ *]a" i "[,)]"; i++) body = body " use(&a" i ");"
          print $0 " {" body " __builtin_trap(); }" }
        BEGIN { print "void (use)(const volatile void *);" }' "$1"
}

# compare_with_header HEADER FLAG...: prints "right", "refused" or "wrong", then the function's name
# and any error, for each function that the header has an answer for.
compare_with_header() {
    define_functions "$1" >defined.c
    "${abi_cc[@]}" -w -Wno-psabi "${@:2}" -c defined.c -o defined.o || return
    "$CCSTATE" explain "${abi_target[@]}" --json "$1" >header.json 2>/dev/null || true
    "$CCSTATE" explain --json defined.o >dwarf.json 2>dwarf.err || true
    jq -r --slurpfile dwarf dwarf.json '
        # A piece of padding, or a cut into other pieces, moves no byte.
        def places: [.return, .args[] | [.size, .pass, [.pieces[] | del(.members, .size)]]];
        ($dwarf[0].functions // [] | INDEX(.name)) as $read | .functions[] | select(.error | not) |
        ($read[.name] // {error: "missing"}) as $other |
        if $other.error then "refused \(.name) \($other.error)"
        elif places == ($other | places) then "right \(.name)" else "wrong \(.name)" end' header.json
}
