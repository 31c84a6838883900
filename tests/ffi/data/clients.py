"""Uses cffi and GObject, and prints which libffi served them."""
import cffi
from gi.repository import GLib, GObject, Gio

ffi = cffi.FFI()
ffi.cdef("""
    typedef struct { long long quot, rem; } lldiv_t;
    lldiv_t lldiv(long long, long long);
    int snprintf(char *, size_t, const char *, ...);
    void qsort(void *, size_t, size_t, int (*)(int *, int *));
""")
libc = ffi.dlopen(None)
division = libc.lldiv(10**12, 7)
assert (division.quot, division.rem) == divmod(10**12, 7)

text = ffi.new("char[40]")
libc.snprintf(text, 40, b"%d %.2f", ffi.cast("int", -4), ffi.cast("double", 2.5))
assert ffi.string(text) == b"-4 2.50"

numbers = ffi.new("int[]", [3, -1, 4, 1, -5])
compare = ffi.callback("int(int *, int *)", lambda a, b: a[0] - b[0])
libc.qsort(numbers, 5, ffi.sizeof("int"), compare)
assert list(numbers) == [-5, -1, 1, 3, 4]

swap = ffi.callback("lldiv_t(lldiv_t, float)", lambda pair, more: (pair.rem, pair.quot + int(more)))
swapped = swap((1, 2), 40.0)
assert (swapped.quot, swapped.rem) == (2, 41)


class Source(GObject.Object):
    __gsignals__ = {"scaled": (GObject.SignalFlags.RUN_LAST, float, (int, float, str))}


source = Source()
source.connect("scaled", lambda _, count, scale, name: count * scale + len(name))
assert source.emit("scaled", 3, 1.5, "ab") == 6.5

loop = GLib.MainLoop()
seen = []
GLib.idle_add(lambda: seen.append("idle"))
GLib.idle_add(loop.quit, priority=GLib.PRIORITY_LOW)
loop.run()
assert seen == ["idle"]

store = Gio.ListStore(item_type=Gio.SimpleAction)
for name in "cab":
    store.append(Gio.SimpleAction(name=name))
store.sort(lambda a, b: (a.props.name > b.props.name) - (a.props.name < b.props.name))
assert [action.props.name for action in store] == ["a", "b", "c"]
assert GLib.DateTime.new_utc(2000, 2, 28, 23, 59, 59.5).add_seconds(0.5).get_day_of_month() == 29

with open("/proc/self/maps") as maps:
    print(*{line.split()[-1] for line in maps if "libffi" in line})
