"""Explicit vector instructions for compiled code.

A vector is a whole row of a struct's matrix, held in registers. LLVM cuts it into the
widest pieces that the processor has: AVX-512, AVX2, SSE or NEON.
"""

import math
from typing import Any

from goldener_drache.engine.home import IN_BROWSER
from goldener_drache.engine.kernel.jit import operation

if not IN_BROWSER:  # only the compiler runs the definition of an operation
    from llvmlite import ir
    from numba.core import cgutils, types

    from goldener_drache.engine.native.compiler import Vector

    _FLOAT, _INT = ir.FloatType(), ir.IntType(32)

_MAX_SCORE = 50.0  # so that no share is subnormal, which is slow
_ROUNDER = 1.5 * 2**23
_POWER_SERIES = [math.log(2) ** order / math.factorial(order) for order in range(4, -1, -1)]


def _row_of(matrix: Any) -> "Vector":
    return Vector(matrix.dtype, matrix.shape[-1])


def _address(context: Any, builder: Any, matrix: Any, value: Any, row: Any) -> Any:
    data = context.make_array(matrix)(context, builder, value).data
    width = matrix.shape[-1]
    first = builder.gep(data, [builder.mul(row, row.type(width))])
    return builder.bitcast(first, context.get_value_type(_row_of(matrix)).as_pointer())


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(lanes))


@operation
def load(_: Any, matrix: Any, row: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *args), align=2)

    return _row_of(matrix)(matrix, types.intp), build


@operation
def store(_: Any, matrix: Any, row: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, matrix, *args[:2]), align=2)

    return types.void(matrix, types.intp, _row_of(matrix)), build


@operation
def zeros(_: Any, matrix: Any) -> Any:
    """A vector of zeros as wide as this matrix."""
    vector = _row_of(matrix)
    return vector(matrix), lambda context, *_: context.get_value_type(vector)(None)


@operation
def add(_: Any, left: Any, right: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return (builder.fadd if left.lane == types.float32 else builder.add)(*args)

    return left(left, left), build


@operation
def subtract(_: Any, left: Any, right: Any) -> Any:
    """For whole numbers."""
    return left(left, left), lambda context, builder, signature, args: builder.sub(*args)


@operation
def as_floats(_: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sitofp(args[0], ir.VectorType(_FLOAT, vector.width))

    return Vector(types.float32, vector.width)(vector), build


@operation
def add_scaled(_: Any, total: Any, factor: Any, vector: Any) -> Any:
    """`total + factor * vector`, fused where the processor can."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = args[0].type
        factors = builder.insert_element(kind(None), args[1], _INT(0))
        fused = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(kind, [kind] * 3), f"llvm.fmuladd.v{kind.count}f32"
        )
        return builder.call(fused, [_shuffle(builder, factors, [0] * kind.count), args[2], args[0]])

    return total(total, types.float32, total), build


@operation
def dot(_: Any, left: Any, right: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = builder.fmul(*args)
        while half := sums.type.count // 2:
            lanes = list(range(2 * half))
            sums = builder.fadd(
                _shuffle(builder, sums, lanes[:half]), _shuffle(builder, sums, lanes[half:])
            )
        return builder.extract_element(sums, _INT(0))

    return types.float32(left, left), build


@operation
def softmax(_: Any, scores: Any) -> Any:
    """Shares in proportion to 2 to the power of each score, within 0.01% of each."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        floats, whole = args[0].type, ir.VectorType(_INT, scores.width)
        power = args[0]
        for side, limit in (("<", floats(_MAX_SCORE)), (">", floats(-_MAX_SCORE))):
            power = builder.select(builder.fcmp_ordered(side, power, limit), power, limit)
        # Adding this number rounds to a whole one, and leaves that in the lowest bits.
        rounded = builder.fadd(power, floats(_ROUNDER))
        rest = builder.fsub(power, builder.fsub(rounded, floats(_ROUNDER)))
        odds = floats(_POWER_SERIES[0])
        for factor in _POWER_SERIES[1:]:
            odds = builder.fadd(builder.fmul(odds, rest), floats(factor))
        exponent = builder.shl(builder.bitcast(rounded, whole), whole(23))
        odds = builder.bitcast(builder.add(builder.bitcast(odds, whole), exponent), floats)
        total, lanes = odds, range(scores.width)
        for step in (1 << bit for bit in range(scores.width.bit_length() - 1)):
            total = builder.fadd(total, _shuffle(builder, total, [lane ^ step for lane in lanes]))
        return builder.fdiv(odds, total)

    return scores(scores), build


@operation
def where_positive(_: Any, gate: Any, vector: Any) -> Any:
    """`vector` in the lanes where `gate` is above zero, and zero in the others."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = args[0].type(None)
        return builder.select(builder.fcmp_ordered(">", args[0], zero), args[1], zero)

    return gate(gate, gate), build


@operation
def positive_lanes(_: Any, vector: Any, word: Any) -> Any:
    """A bit for each lane above zero, among the 64 lanes from `64 * word` on."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        positive = builder.fcmp_ordered(">", args[0], args[0].type(None))
        words = builder.bitcast(positive, ir.VectorType(ir.IntType(64), vector.width // 64))
        return builder.extract_element(words, args[1])

    return types.int64(vector, types.intp), build


@operation
def unequal_lanes(_: Any, left: Any, right: Any) -> Any:
    """A bit for each lane in which two vectors of 64 whole numbers differ."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.icmp_signed("!=", *args), ir.IntType(64))

    return types.int64(left, left), build
