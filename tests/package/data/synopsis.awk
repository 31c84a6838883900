# Turns the SYNOPSIS of an mdoc page into C.
function parameters(text) {
    sub(/^ */, "", text)
    gsub(/" +"/, ", ", text)
    gsub(/"/, "", text)
    return text
}
$1 == ".Sh" { inside = $2 == "SYNOPSIS" }
!inside { next }
$1 == ".In" { print "#include <" $2 ">" }
$1 == ".Ft" { printf "%s", parameters(substr($0, 4)) }
$1 == ".Fn" { name = $2; $1 = $2 = ""; print " " name "(" parameters($0) ");" }
$1 == ".Fo" { printf " %s(", $2; comma = "" }
$1 == ".Fa" { printf "%s%s", comma, parameters(substr($0, 4)); comma = ", " }
$1 == ".Fc" { print ");" }
