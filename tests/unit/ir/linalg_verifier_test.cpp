// What the named linalg ops, and the tensor ops that change shapes, reject.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "tests/support/test_module.h"

namespace minir {
namespace {

constexpr std::pair<std::string_view, std::string_view> kBadLinalgOps[] = {
    {"linalg.exp ins(%n : !n) outs(%n : !n) -> !n", "cannot compute `exp` on elements of `i32`"},
    {"linalg.add ins(%a, %n : !a, !n) outs(%a : !a) -> !a", "of two types"},
    {"linalg.add ins(%a : !a) outs(%a : !a) -> !a", "needs 2 inputs and 1 output"},
    {"linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%c, %c : !c, !c) "
     "outs(%c : !c) -> !c",
     "needs `strides` of type `tensor<1xi64>`"},
    {"linalg.conv_1d_nwc_wcf ins(%c, %c : !c, !c) outs(%c : !c) -> !c", "visits indices 0 to 2"},
    {"linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (i, b, k)>, "
     "affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>] "
     "ins(%c, %c : !c, !c) outs(%c : !c) -> !c",
     "its transpose or a broadcast"},
    {"linalg.contract ins(%a, %a : !a, !a) outs(%a : !a) -> !a", "needs 3 indexing maps"},
    {"linalg.contract indexing_maps = [#id, #id, #id] ins(%a, %a : !a, !a) outs(%a : !a) -> !a",
     "needs a loop to sum over"},
    {"linalg.elementwise kind=#linalg.elementwise_kind<cube> ins(%a : !a) outs(%a : !a) -> !a",
     "needs a kind such as"},
    {"linalg.transpose ins(%a : !a) outs(%a : !a) permutation = [0, 0]", "has 0 twice"},
    {"linalg.transpose ins(%a : !a) outs(%a : !a) permutation = [1]", "all 2 dimensions"},
    {"linalg.broadcast ins(%v : !v) outs(%a : !a) dimensions = [2]", "but only 2 dimensions"},
    {"linalg.reduce { arith.addf } ins(%c : !c) outs(%v : !v) dimensions = [2, 1]", "increasing"},
    {"linalg.map { math.exp } ins(%d : !d) outs(%a : !a)", "to be the same as dimension 0"},
    {"linalg.map { math.exp } ins(%a : !a)", "cannot have 1 input and 0 outputs"},
    {"linalg.map { exp } ins(%a : !a) outs(%a : !a)", "an op with its dialect"},
    {"linalg.softmax dimension(2) ins(%a : !a) outs(%a : !a) -> !a", "asks for dimension 2"},
    {"linalg.softmax dimension(0) ins(%n : !n) outs(%n : !n) -> !n", "needs elements of f16"},
    {"tensor.concat dim(0) %a, %a : (!a, !a) -> !a", "gives dimension 0 the size 4"},
    {"tensor.concat dim(0) %a, %v : (!a, !v) -> !d", "cannot change the rank"},
    {"tensor.reshape %a(%v) : (!a, !v) -> !d", "a list of integers"},
    {"tensor.bitcast %a : !a to tensor<2x2xi64>", "cannot turn"},
};

}  // namespace

TEST_CASE("malformed named linalg ops are rejected, each with its reason") {
  for (auto [op, reason] : kBadLinalgOps) {
    std::string message = errorOf(fmt::format(R"(
      !a = tensor<2x2xf32>
      !n = tensor<2x2xi32>
      !d = tensor<?x2xf32>
      !c = tensor<2x2x2xf32>
      !v = tensor<2xf32>
      #id = affine_map<(i, j) -> (i, j)>
      func.func @f(%a: !a, %n: !n, %d: !d, %c: !c, %v: !v) {{
        {}
        return
      }})",
                                              op));
    CHECK_MESSAGE(message.find(reason) != std::string::npos, op, " gave: ", message);
  }
}

}  // namespace minir
