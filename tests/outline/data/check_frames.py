"""For GDB. Steps through the first call of each of the generated functions, and keeps a list of the
calls that have not returned. At every instruction, unwinding must give exactly that list."""
import gdb

CALLEE_SAVED = ["r4", "r5", "r6", "r7", "r8"]


def read(frame, names):
    return {name: int(frame.read_register(name)) & 0xFFFFFFFF for name in names}


def in_body(frame):
    return frame.name().startswith("OUTLINED_FUNCTION_")


def call_of(frame):
    """What the caller's frame holds. A body keeps to no convention, and may change any register."""
    caller = read(frame, ["sp"] if in_body(frame) else ["sp"] + CALLEE_SAVED)
    return {"pc": int(frame.read_register("lr")) & 0xFFFFFFFE, **caller}


def check_function():
    frame = gdb.newest_frame()
    calls = [call_of(frame)]
    steps_in_bodies = 0
    while calls:
        pc, older = frame.pc(), frame
        steps_in_bodies += in_body(frame)
        for call in reversed(calls):
            older = older.older()
            if not older or read(older, call) != call:
                gdb.execute("x/i $pc")
                gdb.execute("backtrace 10")
                raise gdb.GdbError(f"wrong frame: the caller was {call}")
        gdb.execute("stepi", to_string=True)
        frame = gdb.newest_frame()
        if frame.pc() == calls[-1]["pc"]:
            calls.pop()
        elif (call := call_of(frame))["pc"] in (pc + 2, pc + 4) and frame.pc() != call["pc"]:
            calls.append(call)
    return steps_in_bodies


gdb.execute("set suppress-cli-notifications on")
total = number = 0
while address := int(gdb.parse_and_eval(f"((unsigned *)&functions)[{number}]")):
    gdb.execute(f"tbreak *{address & ~1}", to_string=True)
    gdb.execute("continue", to_string=True)
    total += check_function()
    number += 1
print(f"every frame was right, at {total} steps in bodies")
