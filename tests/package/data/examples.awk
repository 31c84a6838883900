# Writes the examples of an mdoc or Markdown page to files that start with `name` and a number:
#   .c      a program: a block that starts with #include, or a ```c block
#   .sh     commands: a block that starts with "$ " or "ccstate "
#   .out    what they print: the lines between "$ " commands, or a block after "It prints:"
function open_block() {
    kind = ""
    if (language == "c" || /^#include/)
        kind = "c"
    else if (/^\$ /)
        kind = "transcript"
    else if (/^ccstate /)
        kind = "sh"
    if (kind)
        stem = name "_" ++count
    else if (introduction == "It prints:")
        kind = "out"
}

function transcribe() {
    if (!goes_on && !/^\$ /) {
        print >(stem ".out")
        return
    }
    sub(/^[$>] /, "")
    print >(stem ".sh")
    quotes += gsub(/'/, "'")
    goes_on = quotes % 2 || /[\\|]$/
}

inside && (/^```/ || $1 == ".Ed") { inside = 0; next }
/^```/ || $1 == ".Bd" { inside = first = 1; is_mdoc = $1 == ".Bd"; language = substr($0, 4); next }
!inside { if (NF) introduction = $0; next }
is_mdoc { gsub(/\\&/, ""); gsub(/\\-/, "-"); gsub(/\\\(aq/, "'"); gsub(/\\e/, "\\") }
first { first = 0; open_block() }
kind == "transcript" { transcribe(); next }
kind { print >(stem "." kind) }
