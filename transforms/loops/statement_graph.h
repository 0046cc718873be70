// The dependence graph of a loop's body: which of its statements have to run before which.
//
//   affine.for %i = 1 to 8 {
//     A[i] = B[i - 1]          S1          S1 <-> S2 -> S3
//     B[i] = A[i] + 1          S2
//     C[i] = B[i]              S3          S1 and S2 form a cycle, and have to share a loop
//
// A node is an op of the body, or a value that the loop carries. An op whose result can be computed
// again at any time, such as `%i + 1` or a load that no store in the loop disturbs, is no node.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "ir/containers/id_map.h"

namespace minir {

struct Statement {
  uint32_t position = 0;  ///< In the order of the text; carried values come last.
  /// The op, or else the loop's argument for the carried value.
  Operation* op = nullptr;
  Value* carried = nullptr;
  /// Whether it is worth a loop of its own: it writes memory, or is a carried value.
  bool hasOutcome = false;
  std::vector<Statement*> predecessors;

  uint32_t id() const { return position; }
};

class StatementGraph {
 public:
  /// On average. Where each op has to follow all earlier ones, there are quadratically many.
  static constexpr size_t kMostEdgesOfOp = 128;

  /// `canPass` says whether a value may be handed from one loop to a later one; if not, it ties its
  /// users to its definition. `counts` says whether a dependence makes an edge, and is told whether
  /// that would go against the text.
  StatementGraph(AffineForOp loop, const Dependences& dependences,
                 FunctionRef<bool(Value*)> canPass,
                 FunctionRef<bool(const Dependence&, bool isBackward)> counts);
  StatementGraph(const StatementGraph&) = delete;

  /// False if the work ran out before all dependences were found.
  bool isComplete() const { return isComplete_; }
  Span<Statement*> statements() const { return statements_; }
  /// The node that is or holds `op`; null for an op that can be recomputed.
  Statement* statementOf(const Operation& op) const;
  /// The node that defines `value`; null if it comes from outside, or can be recomputed.
  Statement* definerOf(Value* value) const;

  /// Ties each node that only computes a value to its first user, so that they stay together.
  void tieValuesToUsers();
  /// The strongly connected components, each after those that it depends on, and otherwise in the
  /// order of the text.
  std::vector<std::vector<Statement*>> components() const;

 private:
  void addValueEdges(Statement& user, Value* value, FunctionRef<bool(Value*)> canPass);

  AffineForOp loop_;
  std::vector<Statement> nodes_;
  std::vector<Statement*> statements_;
  OpMap<Statement*> ofOp_;
  /// For each node, the first that uses a value of it.
  std::vector<Statement*> firstUsers_;
  bool isComplete_ = true;
};

/// Visits the values that `op`, or an op in it, takes from outside `op`.
void forEachInput(Operation& op, FunctionRef<void(Use&)> visit);

}  // namespace minir
