#!/usr/bin/env python3
"""Print a generated MLIR benchmark program: workloads.py NAME SIZE [SEED].

The same name, size and seed always give the same text. `workloads.py --list` names them all.
"""
import random
import sys
from collections.abc import Callable, Iterator

Workload = Callable[[int, random.Random], Iterator[str]]
WORKLOADS: dict[str, Workload] = {}


def workload(generate: Workload) -> Workload:
    WORKLOADS[generate.__name__.replace("_", "-")] = generate
    return generate


@workload
def kernels(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE functions, each a matrix product and a stencil (about 25 ops)."""
    for k in range(size):
        n = rng.choice([30, 48, 64, 100])
        t = f"memref<{n}x{n}xf32>"
        yield f"""func.func @kernel{k}(%A: {t}, %B: {t}) -> {t} {{
  %C = memref.alloc() : {t}
  %D = memref.alloc() : {t}
  %w = arith.constant {rng.randrange(1, 99)}.5 : f32
  affine.for %i = 0 to {n} {{
    affine.for %j = 0 to {n} {{
      affine.for %k = 0 to {n} {{
        %a = affine.load %A[%i, %k] : {t}
        %b = affine.load %B[%k, %j] : {t}
        %c = affine.load %C[%i, %j] : {t}
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %C[%i, %j] : {t}
      }}
    }}
  }}
  affine.for %i = 1 to {n - 1} {{
    affine.for %j = 1 to {n - 1} {{
      %up = affine.load %C[%i - 1, %j] : {t}
      %right = affine.load %C[%i, %j + 1] : {t}
      %sum = arith.addf %up, %right : f32
      %scaled = arith.mulf %sum, %w : f32
      affine.store %scaled, %D[%i, %j] : {t}
    }}
  }}
  return %D : {t}
}}"""


@workload
def straight(size: int, rng: random.Random) -> Iterator[str]:
    """One block of SIZE integer ops on recent values; one in eight is a repeat or adds zero."""
    yield "func.func @straight(%v0: i32, %v1: i32) -> i32 {"
    yield "  %zero = arith.constant 0 : i32"
    op = "arith.addi %v0, %v1"
    for k in range(2, size + 2):
        dice = rng.randrange(16)
        if dice == 0:
            op = f"arith.addi %v{k - 1}, %zero"
        elif dice > 1:
            name = rng.choice(["addi", "muli"])
            op = f"arith.{name} %v{k - 1}, %v{rng.randrange(max(0, k - 20), k - 1)}"
        yield f"  %v{k} = {op} : i32"
    yield f"  return %v{size + 1} : i32\n}}"


@workload
def diamonds(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE fork-and-join diamonds in a row: 2^SIZE paths from the argument to %result."""
    yield "func.func @diamonds(%v0: i32) -> i32 {"
    for k in range(size):
        yield f"  %l{k} = arith.addi %v{k}, %v{k} : i32"
        yield f"  %r{k} = arith.muli %v{k}, %v{k} : i32"
        yield f"  %v{k + 1} = arith.xori %l{k}, %r{k} : i32"
    yield f"  %result = arith.addi %v{size}, %v{size} : i32\n  return %result : i32\n}}"


def tensor_updates(count: int, rng: random.Random) -> Iterator[str]:
    """%t0 -> %t<count>, one insert a step; one step in 16 also reads the older tensor."""
    t = "tensor<64xf32>"
    for k in range(count):
        yield f"  %t{k + 1} = tensor.insert %x{k} into %t{k}[%i] : {t}"
        source = k if rng.randrange(16) == 0 else k + 1
        yield f"  %x{k + 1} = tensor.extract %t{source}[%j] : {t}"


TENSOR_ARGS = "%t0: tensor<64xf32>, %x0: f32, %i: index, %j: index"


@workload
def tensor_chain(size: int, rng: random.Random) -> Iterator[str]:
    """One function that updates one tensor SIZE times."""
    yield f"func.func @chain({TENSOR_ARGS}) -> (tensor<64xf32>, f32) {{"
    yield from tensor_updates(size, rng)
    yield f"  return %t{size}, %x{size} : tensor<64xf32>, f32\n}}"


@workload
def tensor_fill(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE inserts into one tensor with no conflict, so one alias set grows to hold them all."""
    t = "tensor<64xf32>"
    yield f"func.func @fill(%t0: {t}, %x: f32, %i: index) -> {t} {{"
    for k in range(size):
        yield f"  %t{k + 1} = tensor.insert %x into %t{k}[%i] : {t}"
    yield f"  return %t{size} : {t}\n}}"


@workload
def tensor_slices(size: int, rng: random.Random) -> Iterator[str]:
    """One tensor assembled from SIZE slices."""
    t, part = f"tensor<{4 * size}xf32>", "tensor<4xf32>"
    yield f"func.func @slices(%t0: {t}, %part: {part}) -> {t} {{"
    for k in range(size):
        yield f"  %t{k + 1} = tensor.insert_slice %part into %t{k}[{4 * k}] [4] [1] : {part} into {t}"
    yield f"  return %t{size} : {t}\n}}"


@workload
def tensor_deep(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE tensor updates inside one loop, under 100 nested conditionals."""
    yield f"func.func @deep({TENSOR_ARGS}, %c: i1, %out: memref<f32>) {{"
    yield "  scf.for %n = %i to %j step %j {"
    yield from ["  scf.if %c {"] * 100
    yield from tensor_updates(size, rng)
    yield f"  memref.store %x{size}, %out[] : memref<f32>"
    yield from ["  }"] * 101
    yield "  return\n}"


@workload
def tensor_tiles(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE loops in a row, each updating one tensor tile by tile."""
    t, tile = "tensor<1024xf32>", "tensor<8xf32>"
    yield f"func.func @tiles(%t0: {t}, %x: f32) -> {t} {{"
    for n in (0, 8, 1024):
        yield f"  %c{n} = arith.constant {n} : index"
    for k in range(size):
        yield f"""  %t{k + 1} = scf.for %i = %c0 to %c1024 step %c8 iter_args(%t = %t{k}) -> ({t}) {{
    %old = tensor.extract_slice %t[%i] [8] [1] : {t} to {tile}
    %new = tensor.insert %x into %old[%c0] : {tile}
    %next = tensor.insert_slice %new into %t[%i] [8] [1] : {tile} into {t}
    scf.yield %next : {t}
  }}"""
    yield f"  return %t{size} : {t}\n}}"


@workload
def stages(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE elementwise loop nests, each consuming the temporary of the one before."""
    t = "memref<128x128xf32>"
    yield f"func.func @stages(%m0: {t}, %w: f32) -> {t} {{"
    for k in range(size):
        yield f"""  %m{k + 1} = memref.alloc() : {t}
  affine.for %i = 0 to 128 {{
    affine.for %j = 0 to 128 {{
      %x = affine.load %m{k}[%i, %j] : {t}
      %y = arith.{rng.choice(["addf", "mulf"])} %x, %w : f32
      affine.store %y, %m{k + 1}[%i, %j] : {t}
    }}
  }}"""
    yield f"  return %m{size} : {t}\n}}"


@workload
def allocs(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE two-deep loop nests, each with a scratch allocation in its inner body."""
    yield "func.func @allocs(%lo: index, %hi: index, %step: index, %x: f32, %out: memref<?xf32>) {"
    for _ in range(size):
        t = f"memref<{rng.randrange(4, 64)}xf32>"
        yield f"""  scf.for %i = %lo to %hi step %step {{
    scf.for %j = %lo to %hi step %step {{
      %m = memref.alloc() : {t}
      memref.store %x, %m[%lo] : {t}
      %y = memref.load %m[%lo] : {t}
      memref.store %y, %out[%j] : memref<?xf32>
    }}
  }}"""
    yield "  return\n}"


@workload
def buffers(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE buffers that nothing frees: temporaries, results of conditionals, and carried ones."""
    t = "memref<16xf32>"
    yield f"func.func @buffers(%b0: {t}, %c: i1, %n: index) {{"
    for k in range(size):
        name, old, kind = f"%b{k + 1}", f"%b{k}", rng.randrange(4)
        source = "%old" if kind == 1 else old
        made = name if kind > 1 else "%new"
        fill = f"  {made} = memref.alloc() : {t}\n  memref.copy {source}, {made} : {t} to {t}"
        if kind == 0:
            yield f"  {name} = scf.if %c -> ({t}) {{\n{fill}\n  scf.yield %new : {t}"
            yield f"  }} else {{\n  scf.yield {old} : {t}\n  }}"
        elif kind == 1:
            yield f"  {name} = scf.for %i = %n to %n step %n iter_args(%old = {old}) -> ({t}) {{"
            yield f"{fill}\n  scf.yield %new : {t}\n  }}"
        else:
            yield fill
    yield f"  memref.copy %b{size}, %b0 : {t} to {t}\n  return\n}}"


@workload
def matmul(size: int, rng: random.Random) -> Iterator[str]:
    """A runnable program: @main squares a SIZE x SIZE matrix and returns the sum of the result."""
    t = f"memref<{size}x{size}xi64>"
    yield f"""func.func @main() -> i64 {{
  %zero = arith.constant 0 : i64
  %A = memref.alloc() : {t}
  %C = memref.alloc() : {t}
  affine.for %r = 0 to {size} {{
    affine.for %s = 0 to {size} {{
      %n = affine.apply affine_map<(r, s) -> ((r * 3 + s) mod {rng.randrange(5, 50)})>(%r, %s)
      %v = arith.index_cast %n : index to i64
      affine.store %v, %A[%r, %s] : {t}
      affine.store %zero, %C[%r, %s] : {t}
    }}
  }}
  affine.for %i = 0 to {size} {{
    affine.for %j = 0 to {size} {{
      affine.for %k = 0 to {size} {{
        %a = affine.load %A[%i, %k] : {t}
        %b = affine.load %A[%k, %j] : {t}
        %c = affine.load %C[%i, %j] : {t}
        %p = arith.muli %a, %b : i64
        %q = arith.addi %c, %p : i64
        affine.store %q, %C[%i, %j] : {t}
      }}
    }}
  }}
  %sum = affine.for %x = 0 to {size * size} iter_args(%total = %zero) -> (i64) {{
    %e = affine.load %C[%x floordiv {size}, %x mod {size}] : {t}
    %next = arith.addi %total, %e : i64
    affine.yield %next : i64
  }}
  return %sum : i64
}}"""


@workload
def blocks(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE blocks in a row, each of which may also leave for a common exit."""
    yield "func.func @blocks(%x0: i32, %c: i1) -> i32 {\n  cf.br ^b0"
    for k in range(size):
        yield f"^b{k}:\n  %x{k + 1} = arith.muli %x{k}, %x0 : i32"
        yield f"  cf.cond_br %c, ^b{k + 1}, ^exit(%x{k + 1} : i32)"
    yield f"^b{size}:\n  cf.br ^exit(%x0 : i32)\n^exit(%r: i32):\n  return %r : i32\n}}"


@workload
def uses(size: int, rng: random.Random) -> Iterator[str]:
    """One value with SIZE uses, which folds to another."""
    yield "func.func @uses(%x: i32, %v0: i32) -> i32 {"
    yield "  %zero = arith.constant 0 : i32\n  %y = arith.addi %x, %zero : i32"
    for k in range(size):
        yield f"  %v{k + 1} = arith.muli %v{k}, %y : i32"
    yield f"  return %v{size} : i32\n}}"


@workload
def calls(size: int, rng: random.Random) -> Iterator[str]:
    """A loop that calls into a chain of SIZE functions, of which the last writes a buffer."""
    t = "memref<8xf32>"
    for k in range(size):
        yield f"func.func private @f{k}(%m: {t}, %x: f32) {{"
        yield f"  func.call @f{k + 1}(%m, %x) : ({t}, f32) -> ()\n  return\n}}"
    yield f"""func.func private @f{size}(%m: {t}, %x: f32) {{
  affine.store %x, %m[0] : {t}
  return
}}
func.func @top(%A: {t}, %B: {t}) {{
  affine.for %i = 0 to 8 {{
    %x = affine.load %A[0] : {t}
    func.call @f0(%B, %x) : ({t}, f32) -> ()
  }}
  return
}}"""


@workload
def accesses(size: int, rng: random.Random) -> Iterator[str]:
    """One two-deep nest with SIZE accesses to two buffers."""
    t = "memref<?x?xf32>"
    yield f"func.func @accesses(%A: {t}, %B: {t}, %n: index) {{"
    yield "  affine.for %i = 0 to %n {\n    affine.for %j = 0 to %n {"
    for k in range(size // 2):
        yield f"      %x{k} = affine.load %A[%i + {rng.randrange(9)}, %j + {k}] : {t}"
        yield f"      affine.store %x{k}, %B[%i, %j * {size} + {k}] : {t}"
    yield "    }\n  }\n  return\n}"


@workload
def disjoint(size: int, rng: random.Random) -> Iterator[str]:
    """One nest that updates SIZE parts of three buffers: rows, interleaved columns, and ranges."""
    t = "memref<?x?xf32>"
    yield f"func.func @disjoint(%A: {t}, %B: {t}, %C: {t}, %n: index) {{"
    yield "  affine.for %i = 0 to %n {\n    affine.for %j = 0 to 64 {"
    for k in range(size):
        parts = [f"%A[{k}, %i * 64 + %j]", f"%B[%i, %j * {size} + {k}]", f"%C[%i, %j + {64 * k}]"]
        yield f"      %x{k} = affine.load {parts[k % 3]} : {t}"
        yield f"      affine.store %x{k}, {parts[k % 3]} : {t}"
    yield "    }\n  }\n  return\n}"


@workload
def waits(size: int, rng: random.Random) -> Iterator[str]:
    """A loop with SIZE transfers, and as many waits that match none of them for certain."""
    slow, fast, tags = "memref<64xf32>", "memref<64xf32, 1>", f"memref<{size}xi32>"
    yield f"func.func @waits(%A: {slow}, %n: index) {{\n  affine.for %i = 0 to %n {{"
    yield f"    %tags = memref.alloc() : {tags}"
    for k in range(size):
        yield f"    %m{k} = memref.alloc() : {fast}"
        yield f"    affine.dma_start %A[0], %m{k}[0], %tags[{k}], %n : {slow}, {fast}, {tags}"
    yield from [f"    affine.dma_wait %tags[%i], %n : {tags}"] * size
    yield "  }\n  return\n}"


def small_nest(source: str, target: str, t: str, end: str = "%n") -> str:
    return f"""  affine.for %i = 0 to {end} {{
    affine.for %j = 0 to {end} {{
      %x = affine.load {source}[%i, %j] : {t}
      affine.store %x, {target}[%i, %j] : {t}
    }}
  }}"""


@workload
def memref_chain(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE conditionals and loops that each may renew a memref, and a nest that reads each."""
    t = "memref<64x64xf32>"
    renew = f"    %new = memref.alloc() : {t}\n    scf.yield %new : {t}\n  }}"
    yield f"func.func @chain(%m0: {t}, %c: i1, %n: index) {{\n  %out = memref.alloc() : {t}"
    for k in range(size):
        if rng.randrange(2):
            yield f"  %m{k + 1} = scf.if %c -> ({t}) {{\n{renew} else {{"
            yield f"    scf.yield %m{k} : {t}\n  }}"
        else:
            yield f"  %m{k + 1} = scf.for %i = %n to %n step %n iter_args(%old = %m{k}) -> ({t}) {{"
            yield renew
        yield small_nest(f"%m{k + 1}", "%out", t, "64")
    yield "  return\n}"


@workload
def block_nests(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE nests of dynamic size, each in a block of its own."""
    t = "memref<?x?xf32>"
    yield f"func.func @nests(%rows: index, %columns: index, %A: {t}, %B: {t}, %n: index) {{"
    for k in range(size):
        yield f"  cf.br ^b{k}\n^b{k}:\n" + small_nest("%A", "%B", t)
    yield "  return\n}"


@workload
def dynamic_nests(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE nests of dynamic size in a row, which all read one buffer and write another."""
    t = "memref<?x?xf32>"
    yield f"func.func @nests(%A: {t}, %B: {t}, %n: index) {{"
    yield from [small_nest("%A", "%B", t)] * size
    yield "  return\n}"


@workload
def index_loops(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE nests, each of which adds to an index that it takes from the one before."""
    t = "memref<64x64xf32>"
    yield f"func.func @counts(%r0: index, %A: {t}, %x: f32) -> index {{"
    for k in range(size):
        yield f"""  %r{k + 1} = affine.for %i = 0 to 64 iter_args(%sum = %r{k}) -> (index) {{
    affine.for %j = 0 to 64 {{
      affine.store %x, %A[%i, %j] : {t}
    }}
    %next = arith.addi %sum, %i : index
    affine.yield %next : index
  }}"""
    yield f"  return %r{size} : index\n}}"


@workload
def elementwise(size: int, rng: random.Random) -> Iterator[str]:
    """A chain of SIZE elementwise linalg ops on tensors, which ends in %last."""
    t = "tensor<64x64xf32>"
    yield f"func.func @chain(%t0: {t}) -> {t} {{"
    for k in range(size):
        yield f"  %e{k} = tensor.empty() : {t}"
        yield f"  %t{k + 1} = linalg.add ins(%t{k}, %t0 : {t}, {t}) outs(%e{k} : {t}) -> {t}"
    yield f"  %last = linalg.exp ins(%t{size} : {t}) outs(%t0 : {t}) -> {t}"
    yield f"  return %last : {t}\n}}"


@workload
def deep_nests(size: int, rng: random.Random) -> Iterator[str]:
    """SIZE functions, each a nest 12 deep that updates an array in place."""
    t = "memref<" + "9x" * 12 + "f32>"
    here = ", ".join(f"%i{d}" for d in range(12))
    for k in range(size):
        yield f"func.func @deep{k}(%A: {t}) {{"
        yield from (f"affine.for %i{d} = 1 to 9 {{" for d in range(12))
        yield f"%x = affine.load %A[{here} - 1] : {t}\naffine.store %x, %A[{here}] : {t}"
        yield "}" * 12 + "\nreturn\n}"


@workload
def constant(size: int, rng: random.Random) -> Iterator[str]:
    """A global whose constant takes SIZE megabytes of text."""
    count = size * 1_000_000 // 8
    digits = rng.randbytes(4 * count).hex()
    yield f'memref.global constant @table : memref<{count}xi32> = dense<"0x{digits}">'


def main(args: list[str]) -> int:
    if args == ["--list"]:
        for name, generate in WORKLOADS.items():
            print(f"{name:15}{generate.__doc__}")
        return 0
    if len(args) not in (2, 3) or args[0] not in WORKLOADS:
        print(__doc__, file=sys.stderr)
        return 2
    rng = random.Random(int(args[2]) if len(args) == 3 else 0)
    print("\n".join(WORKLOADS[args[0]](int(args[1]), rng)))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
