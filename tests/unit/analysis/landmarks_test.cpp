// Pairs of programs in which all code runs on the usual inputs, and which still differ.
#include <doctest/doctest.h>

#include <string>

#include "analysis/execution/equivalence.h"
#include "tests/support/test_module.h"

namespace minir::execution {
namespace {

/// Compares a program with itself after a piece of its text is replaced everywhere.
Verdict verdictOnEditingAll(const std::string& before, const std::string& piece,
                            const std::string& by) {
  std::string after = before;
  for (size_t at = after.find(piece); at != std::string::npos;
       at = after.find(piece, at + by.size()))
    after.replace(at, piece.size(), by);
  REQUIRE(after != before);
  TestModule old(before), changed(after);
  return compareModules(old.root(), changed.root(), {}).back().verdict;
}

TEST_CASE("a loop is run past a distance that both programs have") {
  std::string copy = R"(
    func.func @f(%A: memref<?xf32>, %n: index) {
      affine.for %i = 0 to %n {
        %v = affine.load %A[%i] : memref<?xf32>
        affine.store %v, %A[%i + 1000] : memref<?xf32>
      }
      return
    })";
  CHECK(verdictOnEditingAll(copy, "for %i = 0 to %n", "parallel (%i) = (0) to (symbol(%n))") ==
        Verdict::Different);
}

TEST_CASE("a loop is run past the end of a narrow type") {
  std::string count = R"(
    func.func @f(%A: memref<?xi32>, %n: index) {
      affine.for %i = 0 to %n {
        %narrow = arith.index_cast %i : index to i8
        %wide = arith.extsi %narrow : i8 to i32
        affine.store %wide, %A[%i] : memref<?xi32>
      }
      return
    })";
  CHECK(verdictOnEditingAll(count, "i8", "i16") == Verdict::Different);
}

TEST_CASE("a select on several comparisons takes both of its values") {
  std::string choice = R"(
    func.func @f(%x: i32, %y: i32) -> i32 {
      %j = arith.constant 555 : i32
      %k = arith.constant 7919 : i32
      %a = arith.cmpi eq, %x, %j : i32
      %b = arith.cmpi eq, %y, %k : i32
      %both = arith.andi %a, %b : i1
      %r = arith.select %both, %k, %x : i32
      return %r : i32
    })";
  CHECK(verdictOnEditingAll(choice, "%both, %k", "%both, %j") == Verdict::Different);
}

TEST_CASE("ties, and the lanes of a constant, are thresholds") {
  std::string round = R"(
    func.func @f(%x: f32) -> f32 {
      %r = math.round %x : f32
      return %r : f32
    })";
  CHECK(verdictOnEditingAll(round, "round", "roundeven") == Verdict::Different);
  std::string clamp = R"(
    func.func @f(%x: vector<4xi32>) -> vector<4xi32> {
      %limits = arith.constant dense<[5, 6, 70001, 8]> : vector<4xi32>
      %r = arith.minsi %x, %limits : vector<4xi32>
      return %r : vector<4xi32>
    })";
  CHECK(verdictOnEditingAll(clamp, "70001", "70002") == Verdict::Different);
}

TEST_CASE("a NaN meets a number, whatever the seed") {
  auto program = [](const std::string& op) {
    return R"(
      func.func @f(%A: memref<4xf32>) -> f32 {
        %x = affine.load %A[0] : memref<4xf32>
        %y = affine.load %A[1] : memref<4xf32>
        %r = )" +
           op + R"( %x, %y : f32
        return %r : f32
      })";
  };
  TestModule before(program("arith.maximumf")), after(program("arith.maxnumf"));
  ComparisonOptions options;
  for (options.seed = 0; options.seed < 10; ++options.seed)
    CHECK(compareModules(before.root(), after.root(), options).back().verdict ==
          Verdict::Different);
}

TEST_CASE("the element of a table that has changed is read") {
  std::string elements;
  for (int index = 0; index < 200; ++index) elements += index == 150 ? ", 77" : ", 1";
  std::string lookup = R"(
    memref.global "private" constant @table : memref<200xi32> = dense<[)" +
                       elements.substr(2) + R"(]>
    func.func @f(%i: index) -> i32 {
      %table = memref.get_global @table : memref<200xi32>
      %v = memref.load %table[%i] : memref<200xi32>
      return %v : i32
    })";
  CHECK(verdictOnEditingAll(lookup, "77", "78") == Verdict::Different);
}

TEST_CASE("a caller sees visibility and spaces, but not the name of a private constant") {
  std::string greet = R"(
    memref.global "private" constant @one : memref<i32> = dense<1>
    func.func @f() -> memref<i32> {
      vector.print str "a b"
      %g = memref.get_global @one : memref<i32>
      return %g : memref<i32>
    })";
  CHECK(verdictOnEditingAll(greet, "func @f", "func private @f") == Verdict::Different);
  CHECK(verdictOnEditingAll(greet, "a b", "a  b") == Verdict::Different);
  CHECK(verdictOnEditingAll(greet, "@one", "@unit") == Verdict::Same);
}

}  // namespace
}  // namespace minir::execution
