"""The GDB command `ccstate args`. Load it with `source`; docs/binaries.md describes it."""

import json
import os
import re
import subprocess
from typing import Any, Literal

import gdb

Json = dict[str, Any]
ByteOrder = Literal["little", "big"]

BYTES_SHOWN = 64
MIPS_WIDE_FLOAT_REGISTERS = 1 << 26  # Status.FR


def explain(function: gdb.Symbol) -> tuple[Json, ByteOrder]:
    """Ask the command about a function, in the file that defines it."""
    objfile = function.symtab.objfile
    path = (objfile.owner or objfile).filename.removeprefix("target:")
    name = re.sub(r"\([^()]*(\([^()]*\)[^()]*)*\)[ a-z&]*$", "", function.name)
    command = [os.environ.get("CCSTATE", "ccstate"), "explain", "--json", "--function", name, path]
    try:
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        raise gdb.GdbError(f"{command[0]}: {error.strerror}") from error
    if not run.stdout:
        raise gdb.GdbError(run.stderr.strip())
    report = json.loads(run.stdout)
    found = report["functions"]
    if len(found) > 1:
        found = [entry for entry in found if entry.get("link_name") == function.linkage_name]
    if len(found) > 1:
        found = [entry for entry in found if entry.get("line") == function.line]
    if len(found) != 1:
        raise gdb.GdbError(f"{name}: {path} has several functions of this name")
    if "error" in found[0]:
        raise gdb.GdbError(f"{name}: {found[0]['error']}")
    return found[0], "big" if report["big_endian"] else "little"


def register_bytes(frame: gdb.Frame, name: str) -> bytes:
    value = frame.read_register(name)
    size = value.type.sizeof
    array = value.cast(frame.architecture().integer_type(8, False).array(size - 1))
    return bytes(int(array[index]) for index in range(size))


def memory_bytes(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, min(size, BYTES_SHOWN)))


def piece_bytes(frame: gdb.Frame, piece: Json, order: ByteOrder) -> bytes:
    size: int = piece["size"]
    if "stack" in piece:
        caller = frame.older()
        if caller is None:
            raise gdb.GdbError("the caller's stack pointer is not known")
        return memory_bytes(int(caller.read_register("sp")) + piece["stack"], size)
    held = register_bytes(frame, piece["reg"])
    number = int.from_bytes(held, order)
    if len(held) < size:  # a MIPS double in two 32-bit registers
        if int(frame.read_register("sr")) & MIPS_WIDE_FLOAT_REGISTERS:
            return b""  # no pair, and the stub hides the upper half
        high = register_bytes(frame, f"f{int(piece['reg'][1:]) + 1}")
        number |= int.from_bytes(high, order) << 8 * len(held)
    number = (number >> piece["shift"]) % (1 << 8 * size)
    return number.to_bytes(size, order)


def argument_rows(frame: gdb.Frame, label: str, value: Json, order: ByteOrder) -> list[list[str]]:
    rows = []
    for piece in value["pieces"]:
        place = piece.get("reg") or f"sp+{piece['stack']}"
        held, size = piece_bytes(frame, piece, order), piece["size"]
        if value["pass"] == "indirect":
            address, size = int.from_bytes(held, order), value["size"]
            place, held = f"{place} -> {address:#x}", memory_bytes(address, size)
        text = held.hex(" ") + (" ..." if len(held) < size else "") if held else "<unavailable>"
        rows.append(["", "", place, " ".join(piece.get("members", [])), text])
    rows = rows or [["", "", "none", "", ""]]
    rows[0][:2] = [label, value["type"]]
    return rows


class Arguments(gdb.Command):
    """Show the place and the bytes of each argument.

    Stop at the first instruction of the function, as `break *NAME` does."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        if argument:
            raise gdb.GdbError("ccstate args takes no operand")
        frame = gdb.newest_frame()
        while frame.type() == gdb.INLINE_FRAME:
            frame = frame.older()
        function = frame.function()
        if function is None:
            raise gdb.GdbError("this function has no debug information")
        if int(function.value().address) | 1 != frame.pc() | 1:
            raise gdb.GdbError(
                f"the arguments may have moved; stop at the entry with: break *'{function.name}'"
            )
        entry, order = explain(function)
        rows = []
        for number, value in enumerate(entry["args"], 1):
            rows += argument_rows(frame, value["name"] or f"#{number}", value, order)
        widths = [max(map(len, column)) for column in zip(*rows)]
        for row in rows:
            cells = [cell.ljust(width) for cell, width in zip(row, widths) if width]
            print("  ".join(cells).rstrip())
        if not rows:
            print("No arguments.")


class Prefix(gdb.Command):
    """Commands that show where a call puts its values."""


Prefix("ccstate", gdb.COMMAND_DATA, prefix=True)
Arguments("ccstate args", gdb.COMMAND_DATA, gdb.COMPLETE_NONE)
