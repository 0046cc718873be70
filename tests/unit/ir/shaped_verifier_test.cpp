// What the verifiers of memref, tensor, bufferization and linalg reject, and how they say so.
#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "tests/support/test_module.h"

namespace minir {
namespace {

struct ShapedFault {
  std::string_view op;
  std::string_view message;
};

void checkShapedFaults(Span<ShapedFault> faults) {
  for (const ShapedFault& fault : faults) {
    std::string error = errorOf(R"(
      memref.global @g : memref<2xf32>
      func.func @f(%i: index, %x: f32, %m: memref<4x6xf32>, %row: memref<6xf32>, %t: tensor<4x6xf32>,
                   %d: tensor<?xf32>, %gaps: memref<4x6xf32, strided<[8, 1]>>) {
      )" + std::string(fault.op) +
                                "\n return }");
    INFO(fault.op, " gave: ", error);
    CHECK(error.find(fault.message) != std::string::npos);
  }
}

// clang-format off
TEST_CASE("allocations, globals and accesses are checked against their types") {
  checkShapedFaults({
    {"memref.alloc() : memref<?xf32>", "needs 1 size, one for each `?`"},
    {"memref.alloc() : memref<2xf32, strided<[?]>>", "needs 1 symbol"},
    {"memref.alloca() {alignment = 12} : memref<f32>", "power of two"},
    {"memref.alloc() : memref<*xf32>", "known rank"},
    {"memref.get_global @h : memref<2xf32>", "finds no `memref.global` named `@h`"},
    {"memref.get_global @g : memref<3xf32>", "to be `memref<2xf32>`"},
    {"memref.load %m[%i] : memref<4x6xf32>", "needs 2 indices"},
    {R"("memref.store"(%i, %row, %i) : (index, memref<6xf32>, index) -> ())", "to be `f32`"},
    {R"("tensor.extract"(%row, %i) : (memref<6xf32>, index) -> f32)", "needs a tensor"},
    {"memref.load %row[0] : memref<6xf32>", "expected a value"},
    {R"("memref.load"(%row, %x) : (memref<6xf32>, f32) -> f32)", "needs an index"},
    {R"("tensor.insert"(%x, %d, %i) : (f32, tensor<?xf32>, index) -> tensor<2xf32>)", "result to be"},
    {R"("bufferization.alloc_tensor"(%d, %d) <{operandSegmentSizes = array<i32: 0, 2, 0>}>
        : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>)", "at most one operand in segment 1"},
    {R"("memref.subview"(%i) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, static_offsets = array<i64>,
        static_sizes = array<i64>, static_strides = array<i64>}> : (index) -> memref<f32>)",
     "needs one operand in segment 0"},
    {"builtin.unrealized_conversion_cast %i, %x : index to f32", "found 2 operands but 1 type"},
    {"memref.copy %m, %row : memref<4x6xf32> to memref<6xf32>", "needs one shape"},
    {"memref.cast %gaps : memref<4x6xf32, strided<[8, 1]>> to memref<4x6xf32>", "cannot turn"},
    {"memref.dma_wait %m[%i], %i : memref<4x6xf32>", "needs 2 indices"},
    {R"("memref.dma_start"(%row, %i, %row, %i) : (memref<6xf32>, index, memref<6xf32>, index) -> ())",
     "has no number of elements"},
  });
  CHECK(errorOf("memref.global @g : memref<?xf32>").find("static shape") != std::string::npos);
  CHECK(errorOf("memref.alloca() : memref<f32>").find("needs a function") != std::string::npos);
}

TEST_CASE("a slice has to lie inside its source, and have the type that follows") {
  checkShapedFaults({
    {"tensor.extract_slice %t[0] [1] [1] : tensor<4x6xf32> to tensor<1xf32>", "needs 2 offsets"},
    {"tensor.extract_slice %t[4, 0] [1, 1] [1, 1] : tensor<4x6xf32> to tensor<f32>", "starts at index 4"},
    {"tensor.extract_slice %t[0, 0] [1, 4] [1, 2] : tensor<4x6xf32> to tensor<4xf32>", "past the end"},
    {"tensor.extract_slice %t[0, 0] [1, 3] [1, 9223372036854775807] : tensor<4x6xf32> to tensor<3xf32>",
     "past the end"},
    {"tensor.extract_slice %d[0] [-2] [1] : tensor<?xf32> to tensor<2xf32>", "negative size"},
    {"tensor.extract_slice %t[0, 0] [2, 3] [1, 1] : tensor<4x6xf32> to tensor<3xf32>",
     "selects `tensor<2x3xf32>`"},
    {"memref.subview %m[1, 0] [1, 6] [1, 1] : memref<4x6xf32> to memref<6xf32>", "another offset"},
    {"memref.subview %m[0, 0] [4, 1] [1, 1] : memref<4x6xf32> to memref<4xf32>", "strided<[6, 1]>"},
  });
}

TEST_CASE("a reshape keeps its elements and their order") {
  checkShapedFaults({
    {"tensor.collapse_shape %t [[1, 0]] : tensor<4x6xf32> into tensor<24xf32>", "in order"},
    {"tensor.collapse_shape %t [[0]] : tensor<4x6xf32> into tensor<4xf32>", "groups 1 dimension"},
    {"tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<25xf32>", "`tensor<24xf32>`"},
    {"tensor.collapse_shape %t [] : tensor<4x6xf32> into tensor<f32>", "has one element"},
    {"memref.expand_shape %row [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>",
     "output shape that differs"},
    {"memref.collapse_shape %gaps [[0, 1]] : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32>",
     "not contiguous"},
  });
}

TEST_CASE("a new tensor gets the sizes and elements that its type asks for") {
  checkShapedFaults({
    {"tensor.empty(%i) : tensor<2xf32>", "needs 0 sizes"},
    {"tensor.from_elements %x : tensor<2xf32>", "from 1 element"},
    {"tensor.generate { tensor.yield %x : f32 } : tensor<2xf32>", "needs 1 body argument"},
    {"tensor.generate { tensor.yield %i : index } : tensor<f32>", "yielded element to be `f32`"},
    {"tensor.pad %t low[1, 0] high[0, 0] { ^b(%p: index, %q: index): tensor.yield %x : f32 }"
     " : tensor<4x6xf32> to tensor<4x6xf32>", "the size 5"},
    {"bufferization.alloc_tensor(%i) copy(%d) : tensor<?xf32>", "not both"},
    {"bufferization.to_buffer %d : tensor<?xf32> to memref<6xf32>", "needs one shape"},
    {"bufferization.materialize_in_destination %d in %row : (tensor<?xf32>, memref<6xf32>) -> ()",
     "needs `writable`"},
  });
}

TEST_CASE("the operands, maps and body of a structured op have to agree") {
  checkShapedFaults({
    {"linalg.matmul ins(%m, %m : memref<4x6xf32>, memref<4x6xf32>) outs(%m : memref<4x6xf32>)",
     "indices 0 to 5 in dimension 0 of operand 1, which has size 4"},
    {"linalg.copy ins(%t : tensor<4x6xf32>) outs(%m : memref<4x6xf32>)", "cannot mix"},
    {"linalg.copy ins(%i : index) outs(%row : memref<6xf32>)", "cannot convert elements"},
    {"linalg.fill ins(%x : f32) outs(%d : tensor<?xf32>)", "needs 1 result"},
    {"linalg.fill outs(%row : memref<6xf32>)", "needs 1 input and 1 output"},
    {"linalg.index 0 : index", "inside a structured op"},
    {R"(linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]}
        outs(%row : memref<6xf32>) { ^b(%o: f32): linalg.yield %o : f32 })", "for its trip count"},
    {R"(linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["serial"]}
        outs(%row : memref<6xf32>) { ^b(%o: f32): linalg.yield %o : f32 })", "`parallel` or `reduction`"},
    {R"("linalg.fill"(%x, %row) <{operandSegmentSizes = array<i32: 1, 1>}> ({
        ^b(%v: f32, %o: f32): linalg.yield %o : f32 }) : (f32, memref<6xf32>) -> ())", "another body"},
  });
}
// clang-format on

}  // namespace
}  // namespace minir
