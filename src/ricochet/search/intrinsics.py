"""Processor operations that Numba lacks: vectors, bit scans, prefetch and compare-and-swap.

All are portable LLVM, which picks the widest instructions that the machine has. A vector is
64 bytes of unsigned lanes. It has `+`, `-` and `*`, which wrap, and comparisons, which give an
integer with one bit a lane. A number beside a vector stands for that number in every lane.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils, imputils
from numba.extending import intrinsic, models, overload, register_model

Vector = Any
Memory = Any  # A flat array, or what `unchecked` makes of one.
Site = tuple[Any, ...]  # What a code generator is given: context, builder, signature, arguments.
Lowering = tuple[Any, Callable[..., Any]]

VECTOR_BYTES = 64
STRIP_BYTES = 256
_I32, _I64 = ir.IntType(32), ir.IntType(64)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, size: int = VECTOR_BYTES) -> None:
        self.bits = bits
        self.size = size
        self.count = size * 8 // bits
        super().__init__(name=f"Vector{self.count}x{bits}")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.count)


register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def _operation(define: Callable[..., Lowering]) -> Callable[..., Any]:
    """`define` takes the argument types, and gives the signature and the code generator."""
    return intrinsic(define)  # type: ignore[no-any-return]


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(order))(order))


def _repeat(builder: Any, value: Any, count: int) -> Any:
    single = builder.insert_element(ir.VectorType(value.type, 1)(None), value, _I32(0))
    return _shuffle(builder, single, [0] * count)


def _as_vectors(context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
    vector = next(kind for kind in kinds if isinstance(kind, _Vector))
    lane = types.Integer.from_bitwidth(vector.bits, signed=False)
    return [
        value
        if kind == vector
        else _repeat(builder, context.cast(builder, value, kind, lane), vector.count)
        for kind, value in zip(kinds, values, strict=True)
    ]


def _address(site: Site, llvm: Any, size: int) -> Any:
    """A pointer to `size` bytes at `args[0][args[1]]`, under Numba's bounds checks if on."""
    context, builder, signature, args = site
    memory, data = signature.args[0], args[0]
    index = context.cast(builder, args[1], signature.args[1], types.int64)
    if isinstance(memory, types.Array):
        array = context.make_array(memory)(context, builder, data)
        data = array.data
        if config.BOUNDSCHECK:
            for offset in (0, size * 8 // memory.dtype.bitwidth - 1):
                cgutils.do_boundscheck(
                    context, builder, builder.add(index, _I64(offset)), array.nitems
                )
    return builder.bitcast(builder.gep(data, [index]), llvm.as_pointer())


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


@_operation
def unchecked(_: Any, array: Any) -> Lowering:
    """The array's memory, indexed without a test for negative indices."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if config.BOUNDSCHECK:
            return imputils.impl_ret_borrowed(context, builder, array, args[0])
        return context.make_array(array)(context, builder, args[0]).data

    return (array if config.BOUNDSCHECK else types.CPointer(array.dtype))(array), generate


@_operation
def load(_: Any, memory: Any, index: Any) -> Lowering:
    """The vector that starts at `memory[index]`."""
    vector = _Vector(memory.dtype.bitwidth)

    def generate(*site: Any) -> Any:
        return site[1].load(_address(site, vector.llvm, VECTOR_BYTES), align=1)

    return vector(memory, index), generate


@_operation
def load_strip(_: Any, memory: Any, index: Any) -> Lowering:
    """The long vector of bytes that starts at `memory[index]`. Compare it only by `differ`."""
    vector = _Vector(8, STRIP_BYTES)

    def generate(*site: Any) -> Any:
        return site[1].load(_address(site, vector.llvm, STRIP_BYTES), align=1)

    return vector(memory, index), generate


@_operation
def differ(_: Any, left: Any, right: Any) -> Lowering:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = builder.bitcast(builder.xor(*args), ir.VectorType(_I64, left.size // 8))
        bits = _call(builder, f"llvm.vector.reduce.or.v{left.size // 8}i64", _I64, words)
        return builder.icmp_unsigned("!=", bits, _I64(0))

    return types.boolean(left, right), generate


@_operation
def store(_: Any, memory: Any, index: Any, vector: Any) -> Lowering:
    def generate(*site: Any) -> None:
        site[1].store(site[3][2], _address(site, vector.llvm, vector.size), align=1)

    return types.none(memory, index, vector), generate


@_operation
def load_word(_: Any, memory: Any, index: Any) -> Lowering:
    """The eight bytes that start at `memory[index]`, as one little-endian integer."""

    def generate(*site: Any) -> Any:
        return site[1].load(_address(site, _I64, 8), align=1)

    return types.int64(memory, index), generate


@_operation
def store_word(_: Any, memory: Any, index: Any, word: Any) -> Lowering:
    def generate(*site: Any) -> None:
        site[1].store(site[3][2], _address(site, _I64, 8), align=1)

    return types.none(memory, index, types.int64), generate


@_operation
def load_fours(_: Any, memory: Any, index: Any) -> Lowering:
    """Four 16-bit values from `memory[index]` on, repeated to fill a vector."""
    vector = _Vector(16)

    def generate(*site: Any) -> Any:
        word = site[1].load(_address(site, _I64, 8), align=1)
        return site[1].bitcast(_repeat(site[1], word, 8), vector.llvm)

    return vector(memory, index), generate


@_operation
def pick_of_fours(_: Any, vector: Any, which: Any) -> Lowering:
    """Fill each group of four 16-bit lanes with its lane number `which`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = builder.bitcast(args[0], ir.VectorType(_I64, 8))
        shifted = builder.lshr(words, _repeat(builder, builder.mul(args[1], _I64(16)), 8))
        firsts = [lane & ~3 for lane in range(32)]
        return _shuffle(builder, builder.bitcast(shifted, vector.llvm), firsts)

    return vector(vector, types.int64), generate


@_operation
def blend(_: Any, mask: Any, chosen: Any, other: Any) -> Lowering:
    """The lanes of `chosen` where `mask` has a bit, and those of `other` elsewhere."""
    vector = chosen if isinstance(chosen, _Vector) else other

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.trunc(args[0], ir.IntType(vector.count))
        flags = builder.bitcast(bits, ir.VectorType(ir.IntType(1), vector.count))
        return builder.select(flags, *_as_vectors(context, builder, (chosen, other), args[1:]))

    return vector(types.int64, chosen, other), generate


def _lanewise(function: Any, emit: Callable[..., Any], gives_mask: bool = False) -> None:
    @_operation
    def lowered(_: Any, left: Any, right: Any) -> Lowering:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            result = emit(builder, *_as_vectors(context, builder, (left, right), args))
            if gives_mask:
                return builder.zext(builder.bitcast(result, ir.IntType(left.count)), _I64)
            return result

        return (types.int64 if gives_mask else left)(left, right), generate

    def choose(left: Any, right: Any) -> Any:
        def implementation(left: Any, right: Any) -> Any:
            return lowered(left, right)

        return implementation if isinstance(left, _Vector) else None

    options = {"forceinline": True, "_nrt": False, "no_cfunc_wrapper": True}
    overload(function, jit_options=options)(choose)


def _compare(sign: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.icmp_unsigned(sign, left, right)


def _keep(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.icmp_unsigned(sign, a, b), a, b)


_lanewise(operator.add, ir.IRBuilder.add)
_lanewise(operator.sub, ir.IRBuilder.sub)
_lanewise(operator.mul, ir.IRBuilder.mul)
_lanewise(operator.and_, ir.IRBuilder.and_)
_lanewise(operator.eq, _compare("=="), gives_mask=True)
_lanewise(operator.ne, _compare("!="), gives_mask=True)
_lanewise(operator.lt, _compare("<"), gives_mask=True)
_lanewise(operator.gt, _compare(">"), gives_mask=True)
_lanewise(min, _keep("<"))
_lanewise(max, _keep(">"))


@_operation
def lowest_bit(_: Any, word: Any) -> Lowering:
    """The number of zeros below the lowest one: 64 if there is none."""
    return types.int64(types.int64), lambda _, b, __, args: b.cttz(args[0], cgutils.false_bit)


@_operation
def zeros_on_top(_: Any, word: Any) -> Lowering:
    """The number of zeros above the highest one: 64 if there is none."""
    return types.int64(types.int64), lambda _, b, __, args: b.ctlz(args[0], cgutils.false_bit)


@_operation
def count_bits(_: Any, word: Any) -> Lowering:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


@_operation
def prefetch(_: Any, memory: Any, index: Any) -> Lowering:
    """Start to bring `memory[index]` into the cache."""

    def generate(*site: Any) -> None:
        address = _address(site, ir.IntType(8), memory.dtype.bitwidth // 8)
        _call(site[1], "llvm.prefetch.p0", ir.VoidType(), address, _I32(0), _I32(3), _I32(1))

    return types.none(memory, index), generate


@_operation
def swap_if(_: Any, memory: Any, index: Any, old: Any, new: Any) -> Lowering:
    """Atomically set `memory[index]` to `new` if it holds `old`, and say whether it did."""

    def generate(*site: Any) -> Any:
        builder, (_, _, expected, wanted) = site[1], site[3]
        outcome = builder.cmpxchg(_address(site, _I64, 8), expected, wanted, "acq_rel", "acquire")
        return builder.extract_value(outcome, 1)

    return types.boolean(memory, index, types.int64, types.int64), generate
