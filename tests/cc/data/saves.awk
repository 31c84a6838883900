# Reads the output of frame_facts, then the assembly of functions named clobber_CLASS_NUMBER, and
# complains unless each stores as much of its register as the library says is preserved, under the
# DWARF number that the library gives. Set `family`.
function stored(class, size) { if (class == wanted_class && size > widest) widest = size }

function finish(    expected) {
    if (!key) return
    expected = use[key] == "link" ? size[key] : preserved[key]
    if (widest > size[key]) widest = size[key] # an odd MIPS register goes with its pair
    if (widest != expected) complain("stores " widest " bytes, not " expected)
    if (numbers && index(numbers, " " dwarf[key] " ") == 0 && !legacy_numbers())
        complain("is described as" numbers "not " dwarf[key])
    seen++
}

# GCC describes ARM's d8 to d15 as pairs of s registers, and an FP32 double by its halves.
function legacy_numbers() {
    return family == "arm" && wanted_class == "d" && index(numbers, " " dwarf["f_" 2 * number[key]] " ")
}

function complain(what) { print name[key] " " what; bad = 1 }

FNR == NR {
    id = $2 "_" $3
    name[id] = $1; number[id] = $3; dwarf[id] = $4; size[id] = $5; preserved[id] = $7; use[id] = $8
    if ($6 == "several") { print $1 " is in two sets"; bad = 1 }
    next
}
match($1, /clobber_[a-z]_[0-9]+:/) {
    finish()
    key = substr($1, RSTART + 8, RLENGTH - 9); wanted_class = substr(key, 1, 1)
    widest = 0; numbers = ""
}
$1 == "other:" || $1 == "_other:" { finish(); key = "" }
$1 == ".cfi_offset" && $2 ~ /^[0-9]/ && wanted_class !~ /[zp]/ { numbers = (numbers ? numbers : " ") ($2 + 0) " " }
family == "aarch64" && $1 ~ /^st[rp]$/ {
    letter = substr($2, 1, 1)
    if (letter == "x") stored("g", 8)
    if (letter == "d") stored("f", 8)
    if (letter == "q" || letter == "z") stored("f", 16)
    if (letter == "z") stored("z", 16)
    if (letter == "p") stored("p", 2)
}
family == "arm" && $1 ~ /^(push|str)/ { stored("g", 4) }
family == "arm" && $1 ~ /^(vpush|vst)/ { stored("f", 4); stored("d", 8) }
family == "mips" && $1 ~ /^s[wd]$/ { stored("g", $1 == "sd" ? 8 : 4) }
family == "mips" && $1 ~ /^s[wd]c1$/ { stored("f", $1 == "sdc1" ? 8 : 4) }
family == "riscv" && $1 ~ /^f?s[wd]$/ { stored($1 ~ /^f/ ? "f" : "g", $1 ~ /d$/ ? 8 : 4) }
family == "x86_64" && $1 ~ /^push/ { stored("g", 8) }
family == "x86_64" && $1 ~ /^v?mov[au]ps$/ && $2 ~ /^%xmm/ { stored("f", 16) }
END {
    finish()
    if (seen < 12) { print "only " seen " functions were found"; bad = 1 }
    exit bad
}
