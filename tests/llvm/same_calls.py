"""same_calls.py CLANG.ll OURS.ll SOURCE: each callee is declared alike, and called alike."""
import re
import sys

IDLE = (r"noundef|nonnull|noalias|writable|dead_on_\w+|dso_local|internal|returned|undef|poison"
        r"|(?:dereferenceable|nofpclass|captures|range)\([^()]*\)|#\d+")


def normal(text, types):
    text = re.sub(rf"(?<!\w)(?:{IDLE})(?!\w)", "", text)
    text = re.sub(r"(byval|sret)\([^()]*\)", r"\1", text)
    text = re.sub(r"(?<!byval)(?<!sret) +align \d+", "", re.sub(" +", " ", text))
    while any(name in types for name in re.findall(r"%[\w.]+", text)):
        text = re.sub(r"%[\w.]+", lambda name: types.get(name[0], name[0]), text)
    # Clang may put an integer's attribute on a transparent union, which LLVM refuses.
    text = re.sub(r"named{ (i\d+) }(?= (sign|zero)ext)", r"\1", text)
    return re.sub(r"[%@][\w.]+| ", "", text)


def read(path):
    module = open(path).read()
    named = re.findall(r"^(%\S+) = type (.*)", module, re.M)
    types = {name: f"named{body}" for name, body in named}
    found = {}
    for head, case, rest in re.findall(r"^de\w+ (.*) @(c\d+)_callee(\(.*\))", module, re.M):
        found[case, "declared"] = normal(head + rest, types)
    callers = (r"^define .*@(?:ccs_call_)?(c\d+)_calle(?:r|e(?:_1)?(?=\(ptr %fn))\(.*\n"
               r"(?:[^}].*\n|\n)*")
    for body in re.finditer(callers, module, re.M):
        head, rest = re.search(r"call (.*) %(?:fn|\d+)(\(.*\))", body[0]).groups()
        head = re.sub(r" \([^()]*\)$", "", head)
        found[body[1], "called"] = normal(head + rest, types)
    return found


clang, ours = map(read, sys.argv[1:3])
different = [key for key in clang if ours.get(key) != clang[key]]
for key in different:
    print(*key, f"\n  Clang: {clang[key]}\n  ours:  {ours.get(key)}")
    print(*(line.strip() for line in open(sys.argv[3]) if re.search(rf"\b{key[0]}_", line)))
sys.exit(bool(different) or not clang)
