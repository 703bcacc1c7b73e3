"""Quicker code for two things that LLVM compiles badly for WebAssembly.

It would take wide vectors apart lane by lane. Each replacement computes what the original does.
"""

import re

from llvmlite import ir

_REGISTER = 128  # bits
_I8, _I16, _I32 = ir.IntType(8), ir.IntType(16), ir.IntType(32)
_LANES = {"i16": _I16, "float": _I32}  # as a comparison of such numbers leaves them

_COMPARISON_AS_BITS = re.compile(
    r"(?P<comparison>cmp \w+ <\d+ x (?P<lane>i16|float)> .*\n)"
    r" +(?P<result>\S+) = bitcast (?P<truths><(?P<count>64|128) x i1> \S+) to (?P<type>.*)"
)
_SHORTS_AS_FLOATS = re.compile(r"sitofp (?P<shorts><(?P<count>\d+) x i16> \S+) to .*")


def with_shortcuts(code: str) -> tuple[str, list[str]]:
    """LLVM's text of an optimised module, with calls to new functions that are to be inlined.

    With it come the names of the shortcuts whose pattern was not found.
    """
    added, unused = ir.Module(), []

    def as_bits(found: re.Match[str]) -> str:
        count, result = int(found["count"]), found["result"]
        function = _bits(added, _LANES[found["lane"]], count)
        bits = f"%bits.{found.start()}"
        return (
            f"{found['comparison']}  {bits} = call i{count} @{function}({found['truths']})\n"
            f"  {result} = bitcast i{count} {bits} to {found['type']}"
        )

    def as_floats(found: re.Match[str]) -> str:
        function = _floats(added, int(found["count"]))
        return f"call <{found['count']} x float> @{function}({found['shorts']})"

    for pattern, shortcut in ((_COMPARISON_AS_BITS, as_bits), (_SHORTS_AS_FLOATS, as_floats)):
        code, replaced = pattern.subn(shortcut, code)
        if not replaced:
            unused.append(shortcut.__name__)
    return "\n".join([code, *map(str, added.functions)]), unused


def _bits(module: ir.Module, lane: ir.IntType, count: int) -> str:
    """A function from truths to a bit for each. It squeezes them into bytes, 16 to a register."""
    builder, truths = _function(module, ir.IntType(count), ir.VectorType(ir.IntType(1), count))
    registers = _registers(builder, builder.sext(truths, ir.VectorType(lane, count)))
    while (wide := registers[0].type).element != _I8:
        narrow = ir.VectorType(ir.IntType(wide.element.width // 2), 2 * wide.count)
        name = f"narrow.signed.{_suffix(narrow)}.{_suffix(wide)}"
        pairs = zip(registers[::2], registers[1::2], strict=True)
        registers = [_instruction(builder, name, narrow, *pair) for pair in pairs]
    masks = ir.VectorType(_I16, len(registers))(None)
    for place, register in enumerate(registers):
        mask = _instruction(builder, "bitmask.v16i8", _I32, register)
        masks = builder.insert_element(masks, builder.trunc(mask, _I16), _I32(place))
    builder.ret(builder.bitcast(masks, ir.IntType(count)))
    return str(builder.function.name)


def _floats(module: ir.Module, count: int) -> str:
    """A function from 16-bit numbers to floats, by way of 32 bits, for which there is SIMD."""
    floats = ir.VectorType(ir.FloatType(), count)
    builder, shorts = _function(module, floats, ir.VectorType(_I16, count))
    builder.ret(builder.sitofp(builder.sext(shorts, ir.VectorType(_I32, count)), floats))
    return str(builder.function.name)


def _function(
    module: ir.Module, result: ir.Type, argument: ir.Type
) -> tuple[ir.IRBuilder, ir.Value]:
    name = module.get_unique_name("shortcut")
    function = ir.Function(module, ir.FunctionType(result, [argument]), name)
    function.linkage = "internal"
    function.attributes.add("alwaysinline")
    return ir.IRBuilder(function.append_basic_block()), function.args[0]


def _registers(builder: ir.IRBuilder, vector: ir.Value) -> list[ir.Value]:
    size = _REGISTER // vector.type.element.width
    places = ir.VectorType(_I32, size)
    return [
        builder.shuffle_vector(vector, vector, places(list(range(first, first + size))))
        for first in range(0, vector.type.count, size)
    ]


def _instruction(builder: ir.IRBuilder, name: str, result: ir.Type, *values: ir.Value) -> ir.Value:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(builder.module.declare_intrinsic(f"llvm.wasm.{name}", fnty=kind), values)


def _suffix(vector: ir.VectorType) -> str:
    return f"v{vector.count}{vector.element}"
