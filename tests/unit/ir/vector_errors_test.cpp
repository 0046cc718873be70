// Each rule of the vector ops and of `scf.forall`, broken once.
#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "tests/support/test_module.h"

namespace minir {
namespace {

void checkVectorOpRejected(std::string_view text, std::string_view message) {
  std::string found = errorOf(fmt::format(
      "func.func @f(%i: index, %x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>, %k: vector<2xi1>, "
      "%m: memref<8xf32>, %s: memref<8xf32, strided<[2]>>, %t: tensor<8xf32>) {{ {} return }}",
      text));
  INFO(std::string(text), " gave: ", found);
  CHECK(found.find(message) != std::string::npos);
}

TEST_CASE("malformed ops on vector values are rejected, with the reason") {
  auto rejects = checkVectorOpRejected;
  rejects("vector.broadcast %x : f32 to vector<4xf64>", "element type");
  rejects("vector.broadcast %w : vector<2x4xf32> to vector<4xf32>", "lower the rank");
  rejects("vector.broadcast %v : vector<4xf32> to vector<8xf32>", "only dimensions of size 1");
  rejects("vector.extract %v[0, 0] : f32 from vector<4xf32>", "2 subscripts");
  rejects("vector.extract %v[4] : f32 from vector<4xf32>", "which has size 4");
  rejects("vector.extract %w[0] : f32 from vector<2x4xf32>", "result to be `vector<4xf32>`");
  rejects("vector.insert %x, %w[0] : f32 into vector<2x4xf32>", "inserted value");
  rejects("vector.from_elements %x : vector<2xf32>", "1 element");
  rejects("vector.step : vector<4xi32>", "gives indices");
  rejects("vector.shape_cast %w : vector<2x4xf32> to vector<4xf32>", "number of lanes");
  rejects("vector.transpose %w, [0, 0] : vector<2x4xf32> to vector<2x2xf32>", "twice");
  rejects("vector.transpose %w, [%i, 0] : vector<2x4xf32> to vector<4x2xf32>", "as a number");
  rejects("vector.create_mask %i : vector<2x4xi1>", "2 sizes");
  rejects("vector.constant_mask [5] : vector<4xi1>", "sets 5 lanes");
  rejects("vector.constant_mask [0, 1] : vector<2x4xi1>", "every size to be 0");
  rejects("vector.print %t : tensor<8xf32>", "prints numbers");
  rejects("vector.print %x : f32 str \"a\"", "a string alone");
}

TEST_CASE("malformed arithmetic on vectors is rejected, with the reason") {
  auto rejects = checkVectorOpRejected;
  rejects("vector.fma %k, %k, %k : vector<2xi1>", "vectors of floats");
  rejects("vector.reduction <sum>, %v : vector<4xf32> into f32", "expected a kind");
  rejects("vector.reduction <xor>, %v : vector<4xf32> into f32", "cannot combine `f32` by `xor`");
  rejects("vector.reduction <add>, %w : vector<2x4xf32> into f32", "multi_reduction");
  rejects("vector.multi_reduction <add>, %w, %v [1] : vector<2x4xf32> to vector<4xf32>",
          "result to be `vector<2xf32>`");
  rejects("vector.outerproduct %w, %v : vector<2x4xf32>, vector<4xf32>", "cannot multiply");
  auto contract = [](std::string_view first, std::string_view iterators) {
    return fmt::format(
        "vector.contract {{indexing_maps = [affine_map<(i, j) -> ({})>, affine_map<(i, j) -> (j)>, "
        "affine_map<(i, j) -> ()>], iterator_types = [{}]}} %w, %v, %x "
        ": vector<2x4xf32>, vector<4xf32> into f32",
        first, iterators);
  };
  rejects(contract("j, i", R"("reduction", "reduction")"), "it has 2 iterations");
  rejects(contract("i, i", R"("reduction", "reduction")"), "distinct dimensions");
  rejects(contract("i, j", R"("reduction", "parallel")"), "along both factors");
  rejects(contract("i, j", R"("reduction", "window")"), "unknown iterator type");
}

TEST_CASE("malformed vector loads and stores are rejected, with the reason") {
  auto rejects = checkVectorOpRejected;
  rejects("vector.load %m[%i] : memref<8xf32>, vector<4xf64>", "the elements are `f32`");
  rejects("vector.load %s[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>", "stride of 1");
  rejects("vector.store %w, %m[%i] : memref<8xf32>, vector<2x4xf32>", "with the dimensions of");
  rejects("affine.vector_load %m[0, 0] : memref<8xf32>, vector<4xf32>", "2 subscripts");
  rejects("vector.maskedstore %m[%i], %k, %v : memref<8xf32>, vector<2xi1>, vector<4xf32>", "mask");
  rejects("vector.transfer_read %m[%i], %x : memref<8xf32>, vector<2x4xf32>", "permutation_map");
  rejects("vector.transfer_read %m[%i], %x {in_bounds = []} : memref<8xf32>, vector<4xf32>",
          "`in_bounds`");
  rejects("vector.transfer_read %m[%i], %x, %k : memref<8xf32>, vector<4xf32>", "vector<4xi1>");
  rejects(
      "vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>}"
      " : vector<4xf32>, memref<8xf32>",
      "several lanes to one element");
}

TEST_CASE("a malformed scf.forall is rejected, with the reason") {
  auto rejects = checkVectorOpRejected;
  rejects("scf.forall (%j) in (4, 4) {}", "upper bound");
  rejects("scf.forall (%j) = (0) to (4) step (0) {}", "positive step");
  rejects("scf.forall (%j) in (4) shared_outs(%o = %m) -> (memref<8xf32>) {}", "shares tensors");
  rejects("scf.forall (%j) in (4) { scf.forall.in_parallel { vector.print %x : f32 } }",
          "only inserts");
  rejects(
      "scf.forall (%j) in (1) { scf.forall.in_parallel { tensor.parallel_insert_slice %t into "
      "%t[0] [8] [1] : tensor<8xf32> into tensor<8xf32> } }",
      "not among the `shared_outs`");
}

}  // namespace
}  // namespace minir
