"""Shows Views in gdb, and lets `p v(1, 2)` index them. Load it with `source sporos_gdb.py`.

It only reads the program's memory and calls none of its functions. The system lets a debugger read closed pages, so
the emulated GPU's memory needs nothing special.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import gdb
import gdb.xmethod

MAX_RANK = 8
REFERENCES = (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
ARRAY_TYPE = re.compile(r"Kokkos::(?:Experimental::)?(View|OffsetView|DynRankView|DualView)<.*>")
BUILT_IN_MAPPING = re.compile(r"Kokkos::Impl::Mapping<Kokkos::(Layout\w+), Kokkos::Impl::Extents<([^>]*)>")


def plain(value: gdb.Value) -> gdb.Value:
    """What a reference refers to, or else the value itself."""
    return value.referenced_value() if value.type.strip_typedefs().code in REFERENCES else value


def kind_of(type_: gdb.Type) -> str | None:
    type_ = type_.strip_typedefs()
    if type_.code in REFERENCES:
        return kind_of(type_.target())
    match = ARRAY_TYPE.fullmatch(type_.unqualified().tag or "")
    return match[1] if match else None


def in_brackets(numbers: Sequence[int]) -> str:
    return "(" + ", ".join(map(str, numbers)) + ")"


def text_at(address: int) -> str:
    """A C string, with control characters and bad UTF-8 escaped so that it cannot drive the terminal."""
    found = b""
    while len(found) < 512 and not found.endswith(b"\0"):
        found += bytes(gdb.selected_inferior().read_memory(address + len(found), 1))
    text = found.rstrip(b"\0").decode("utf-8", "backslashreplace")
    text = "".join(c if c.isprintable() else "".join(f"\\x{byte:02x}" for byte in c.encode()) for c in text)
    return text.encode(gdb.target_charset(), "backslashreplace").decode(gdb.target_charset())


def characters_of(string: gdb.Value) -> int:
    """Where a std::string keeps them. clang leaves the members of that type out of its debug information."""
    words = string.address.cast(gdb.lookup_type("char").pointer().pointer())
    if "std::__1::" not in str(string.type.strip_typedefs()):
        return int(words[0])
    is_long = int(words[0]) & 1  # in libc++
    return int(words[2]) if is_long else int(words) + 1


def quoted_label(handle: gdb.Value) -> str:
    try:
        allocation = int(handle["m_bits"]) & ~1
        if allocation:
            record = gdb.Value(allocation).cast(gdb.lookup_type("Kokkos::Impl::Allocation").pointer())
            return f'"{text_at(characters_of(record["label"]))}"'
        # A checked build knows the allocation of an unmanaged View too.
        return text_at(int(handle["m_origin"]["name"])).partition("View ")[2]
    except gdb.error:
        return ""


def read_mapping(mapping: gdb.Value) -> tuple[str, list[int], list[int]]:
    """The layout, extents and strides, as view/mapping.hpp stores them."""
    match = BUILT_IN_MAPPING.match(mapping.type.strip_typedefs().unqualified().tag or "")
    if not match:
        raise gdb.GdbError("This View has a layout of the program's own, whose mapping gdb cannot follow.")
    layout = match[1]
    fixed = [int(number) for number in re.findall(r"\d+", match[2])]
    stored = mapping["m_values"]
    values = [int(stored[k]) for k in range(stored.type.strip_typedefs().range()[1] + 1)]
    extents = [extent or values[r] for r, extent in enumerate(fixed)]
    stored_strides = values[fixed.count(0) :]
    if layout == "LayoutStride":
        return layout, extents, stored_strides[: len(fixed)]
    by_speed = extents[::-1] if layout == "LayoutRight" else extents
    strides = [math.prod(by_speed[:k]) for k in range(len(fixed))]
    if 0 in fixed and stored_strides:
        strides[1:] = stored_strides
    return layout, extents, strides[::-1] if layout == "LayoutRight" else strides


@dataclass
class Array:
    """A View, an OffsetView or a DynRankView."""

    name: str
    layout: str
    data: gdb.Value
    begins: list[int]
    extents: list[int]
    strides: list[int]

    @staticmethod
    def read(value: gdb.Value) -> Array:
        value = plain(value)
        kind = kind_of(value.type)
        if kind is None or kind == "DualView":
            raise gdb.GdbError("Index a View, an OffsetView, a DynRankView, or the h_view or d_view of a DualView.")
        view = value if kind == "View" else value["m_view"]
        layout, extents, strides = read_mapping(view["m_mapping"])
        begins = [0] * len(extents)
        if kind == "DynRankView":
            rank = int(value["m_rank"])
            layout, begins, extents, strides = "", begins[:rank], extents[:rank], strides[:rank]
        elif kind == "OffsetView":
            begins = [int(value["m_begins"]["impl_elements"][r]) for r in range(len(extents))]
        data = view["m_data"]
        if data.type.strip_typedefs().code != gdb.TYPE_CODE_PTR:
            data = data["m_pointer"]  # beside a program's own accessor
        label = quoted_label(view["m_handle"])
        name = f"{kind} {label}" if label else f"{'unmanaged' if int(data) else 'empty'} {kind}"
        return Array(name, layout, data, begins, extents, strides)

    def size(self) -> int:
        return math.prod(self.extents)

    def extent(self, r: int) -> int:
        return self.extents[r] if 0 <= r < len(self.extents) else 1

    def indices_of(self, number: int) -> list[int]:
        """The last index runs fastest, whatever the layout."""
        indices: list[int] = []
        for begin, extent in zip(self.begins[::-1], self.extents[::-1]):
            number, index = divmod(number, extent)
            indices.insert(0, begin + index)
        return indices

    def element(self, indices: Sequence[int]) -> gdb.Value:
        rank = len(self.extents)
        if len(indices) != rank:
            raise gdb.GdbError(f"The {self.name} has rank {rank}, but was indexed at {in_brackets(indices)}.")
        for r, (index, begin, extent) in enumerate(zip(indices, self.begins, self.extents)):
            if not begin <= index < begin + extent:
                raise gdb.GdbError(
                    f"The {self.name} has extents {in_brackets(self.extents)}, but was indexed at "
                    f"{in_brackets(indices)}. Keep index {r} within [{begin}, {begin + extent})."
                )
        if not int(self.data):
            raise gdb.GdbError(f"The {self.name} has no memory.")
        offset = sum((index - begin) * stride for index, begin, stride in zip(indices, self.begins, self.strides))
        return (self.data + offset).dereference()


class ArrayPrinter:
    def __init__(self, array: Array) -> None:
        self.array = array
        self.count = array.size() if int(array.data) else 0
        self.remark = ""
        if not all(0 <= number < 1 << 48 for number in array.extents + array.strides):
            self.count, self.remark = 0, "perhaps not constructed yet"
        try:
            if self.count:
                gdb.selected_inferior().read_memory(array.data, 1)
        except gdb.error:
            self.count, self.remark = 0, "in memory that gdb cannot read"

    def to_string(self) -> str:
        array = self.array
        start = f"from {in_brackets(array.begins)}" if any(array.begins) else ""
        parts = [array.name, f"extents {in_brackets(array.extents)}", start, array.layout, self.remark]
        return ", ".join(filter(None, parts))

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        for number in range(self.count):
            indices = self.array.indices_of(number)
            yield in_brackets(indices), self.array.element(indices)

    def display_hint(self) -> str | None:
        return "array" if self.array.begins in ([], [0]) else None


class DualViewPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value
        marks = value["modified_flags"]["m_data"]
        self.marks = [int(marks[side]) for side in range(2)] if int(marks) else [0, 0]

    def to_string(self) -> str:
        host, device = self.marks
        presumed = 1 << 30  # as in containers/dual_marks.hpp
        ahead = ["the host"] * bool(host) + ["the device"] * bool(device and not (host and device == presumed))
        return "DualView, " + ("modified on " + " and ".join(ahead) if ahead else "not marked as modified")

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        return ((side, self.value[side]) for side in ("h_view", "d_view"))


def find_printer(value: gdb.Value) -> ArrayPrinter | DualViewPrinter | None:
    """gdb shows the members of what this cannot read, such as a View that is partly optimised out."""
    kind = kind_of(value.type)
    try:
        if kind == "DualView":
            return DualViewPrinter(plain(value))
        return ArrayPrinter(Array.read(value)) if kind else None
    except (gdb.error, gdb.GdbError):
        return None


def integers(values: Sequence[gdb.Value]) -> list[int]:
    integer_codes = (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_ENUM, gdb.TYPE_CODE_CHAR, gdb.TYPE_CODE_BOOL)
    if any(plain(value).type.strip_typedefs().code not in integer_codes for value in values):
        raise gdb.GdbError("A View's indices must be integers.")
    return [int(plain(value)) for value in values]


class Method(gdb.xmethod.XMethodWorker):
    """Stands in for a member function of `count` integers, which the compiler has inlined or left out."""

    def __init__(self, count: int, compute: Callable[[Array, list[int]], gdb.Value]) -> None:
        self.count = count
        self.compute = compute

    def get_arg_types(self) -> list[gdb.Type]:
        return [gdb.lookup_type("long")] * self.count

    def get_result_type(self, this: gdb.Value, *arguments: gdb.Value) -> gdb.Type:
        if self.compute is Array.element:
            return Array.read(this.dereference()).data.type.strip_typedefs().target()
        return gdb.Value(0).type

    def __call__(self, this: gdb.Value, *arguments: gdb.Value) -> gdb.Value:
        return self.compute(Array.read(this.dereference()), integers(arguments))


class Methods:
    name = "sporos"
    enabled = True
    methods = None
    workers = {
        "operator()": [Method(count, Array.element) for count in range(MAX_RANK + 1)],
        "operator[]": [Method(1, Array.element)],
        "extent": [Method(1, lambda array, r: gdb.Value(array.extent(r[0])))],
        "size": [Method(0, lambda array, _: gdb.Value(array.size()))],
    }

    def match(self, class_type: gdb.Type, method_name: str) -> list[Method] | None:
        return self.workers.get(method_name) if kind_of(class_type) not in (None, "DualView") else None


class At(gdb.Function):
    """$at(VIEW, INDEX...) is that element of a View, in any command."""

    def invoke(self, *arguments: gdb.Value) -> gdb.Value:
        if not arguments:
            raise gdb.GdbError("Give $at a View and its indices.")
        try:
            return Array.read(arguments[0]).element(integers(arguments[1:]))
        except gdb.error as error:
            raise gdb.GdbError(f"gdb cannot index this View: {error}. Compile with -O0 -g.") from None


class Print(gdb.Command):
    """Print the value of an expression, as `print` does. A View may be indexed, as in `p v(1, 2)`."""

    # A quoted text, or else a callee such as `a.b[i]` or `(*a)`. Evaluating that changes nothing in the program.
    PATH = r"[$\w]+(?:(?:\.|->|::)\w+|\[(?:(?!\+\+|--)[^][()=])*\])*"
    CALL = re.compile(rf"""("(?:\\.|[^"])*"|'(?:\\.|[^'])*')|(?<![\w.>:])({PATH}|\(\*{PATH}\))\s*\((\s*\))?""")

    @staticmethod
    def rewrite(call: re.Match[str]) -> str:
        try:
            if call[2] and kind_of(gdb.parse_and_eval(call[2]).type):
                return f"$at({call[2]})" if call[3] else f"$at({call[2]}, "
        except gdb.error:
            pass  # a keyword or an overloaded function, which `print` knows what to do with
        return call[0]

    def invoke(self, argument: str, from_tty: bool) -> None:
        try:
            gdb.execute("print " + self.CALL.sub(self.rewrite, argument), from_tty)
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None


def register() -> None:
    matcher: Any = Methods()  # the stubs of gdb's module allow a matcher only one worker for a name
    gdb.xmethod.register_xmethod_matcher(None, matcher, replace=True)
    gdb.pretty_printers.insert(0, find_printer)
    At("at")
    # gdb 13 does not look for the operator() of an object that is called, so `p` does. `print` stays gdb's own.
    Print("p", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)


register()
