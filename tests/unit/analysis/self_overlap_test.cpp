#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "analysis/memory/memory_model.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

/// `origin` defines `%made`, which goes to a kernel that is only right to transform if no two of
/// its elements have one address. `%s` is 0 or 1.
std::string kernelOnView(std::string_view origin) {
  return fmt::format(R"(!v = memref<8xi32, strided<[?], offset: ?>>
    func.func @main(%A: memref<64xi32>, %out: memref<8xi32>, %outside: !v, %c: i1) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %s = arith.select %c, %c0, %c1 : index
      %plain = memref.subview %A[%s] [8] [%c1] : memref<64xi32> to !v
      %risky = memref.subview %A[%c1] [8] [%s] : memref<64xi32> to !v
      {}
      call @kernel(%made, %out) : (!v, memref<8xi32>) -> ()
      return
    }}
    func.func private @same(%given: !v) -> !v {{ return %given : !v }}
    func.func private @every(%whole: memref<64xi32>, %n: index) -> !v {{
      %part = memref.subview %whole[%n] [8] [%n] : memref<64xi32> to !v
      return %part : !v
    }}
    func.func private @kernel(%v: !v, %B: memref<8xi32>) {{
      affine.for %i = 0 to 8 {{
        %x = affine.load %v[%i] : !v
        %y = arith.addi %x, %x : i32
        affine.store %y, %v[%i] : !v
      }}
      affine.for %j = 0 to 8 {{
        %x = affine.load %v[%j] : !v
        affine.store %x, %B[%j] : memref<8xi32>
      }}
      %seven = arith.constant 7 : i32
      %nine = arith.constant 9 : i32
      affine.store %seven, %v[0] : !v
      affine.store %nine, %v[1] : !v
      %first = affine.load %v[0] : !v
      affine.store %first, %B[0] : memref<8xi32>
      return
    }})",
                     origin);
}

bool kernelMayGetOverlap(std::string_view origin, bool argumentsMayAlias = false) {
  TestModule module(kernelOnView(origin));
  return MemoryModel(argumentsMayAlias).mayOverlapItself(module.value("%v"));
}

TEST_CASE("a memref made in the module may overlap itself, however it is handed on") {
  for (std::string_view origin :
       {"%made = arith.select %c, %plain, %risky : !v", "%made = call @same(%risky) : (!v) -> !v",
        "%made = call @every(%A, %s) : (memref<64xi32>, index) -> !v",
        "%made = memref.subview %risky[0] [8] [1] : !v to !v",
        "%made = memref.alloc()[%c0, %s] : !v",
        R"(%made = "memref.reshape"(%A, %s) : (memref<64xi32>, index) -> !v)",
        R"(%zero = memref.subview %A[0] [8] [0] : memref<64xi32> to memref<8xi32, strided<[0]>>
              %any = memref.cast %zero : memref<8xi32, strided<[0]>> to memref<*xi32>
              %made = memref.cast %any : memref<*xi32> to !v)",
        R"(%c4 = arith.constant 4 : index
              %width = arith.addi %s, %c4 : index
              %rows = memref.alloc(%width) : memref<8x?xi32, strided<[4, 1]>>
              %any = memref.cast %rows : memref<8x?xi32, strided<[4, 1]>> to memref<*xi32>
              %made = memref.cast %any : memref<*xi32> to !v)",
        R"(%cell = memref.alloca() : memref<!v>
              memref.store %risky, %cell[] : memref<!v>
              %made = memref.load %cell[] : memref<!v>)",
        R"(%made = scf.for %k = %c0 to %s step %c1 iter_args(%old = %plain) -> !v {
                scf.yield %risky : !v
              })"}) {
    CAPTURE(origin);
    CHECK(kernelMayGetOverlap(origin));
  }
}

TEST_CASE("ordinary views and arguments from outside do not overlap themselves") {
  std::string_view fromOutside = "%made = arith.select %c, %plain, %outside : !v";
  CHECK(!kernelMayGetOverlap(fromOutside));
  CHECK(kernelMayGetOverlap(fromOutside, /*argumentsMayAlias=*/true));
  CHECK(!kernelMayGetOverlap("%made = memref.cast %out : memref<8xi32> to !v"));
  CHECK(!kernelMayGetOverlap(R"(%other = call @same(%risky) : (!v) -> !v
                                %made = call @same(%plain) : (!v) -> !v)"));
}

TEST_CASE("transforms respect a stride that may be zero, and still take an ordinary view") {
  for (std::string pass : {"--affine-parallelize", "--affine-scalrep", "--affine-loop-fusion",
                           "--affine-data-copy-generate"}) {
    CAPTURE(pass);
    CommandResult risky = runCommand({"opt", "-", "--check", pass},
                                     kernelOnView("%made = call @same(%risky) : (!v) -> !v"));
    CHECK_MESSAGE(risky.status == 0, risky.err);
    std::string plain = kernelOnView("%made = call @same(%plain) : (!v) -> !v");
    CommandResult changed = runCommand({"opt", "-", "--check", pass}, plain);
    CHECK_MESSAGE(changed.status == 0, changed.err);
    CHECK(changed.out != runCommand({"opt", "-"}, plain).out);
  }
}

TEST_CASE("a tensor is not updated in a buffer that may overlap itself") {
  CommandResult result = runCommand({"opt", "-", "--check", "--one-shot-bufferize"}, R"(
    !v = memref<4xi32, strided<[?]>>
    func.func @f(%m: memref<4xi32>, %x: i32, %c: i1) -> i32 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %s = arith.select %c, %c0, %c1 : index
      %v = memref.subview %m[0] [4] [%s] : memref<4xi32> to !v
      %t = bufferization.to_tensor %v restrict writable : !v to tensor<4xi32>
      %u = tensor.insert %x into %t[%c0] : tensor<4xi32>
      %second = tensor.extract %u[%c1] : tensor<4xi32>
      return %second : i32
    })");
  CHECK_MESSAGE(result.status == 0, result.err);
  CHECK(result.out.find("memref.copy") != std::string::npos);
}

}  // namespace
}  // namespace minir
