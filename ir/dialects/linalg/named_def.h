// The definition that a row of named_linalg.h makes. Derive from it for an op with more rules.
#pragma once

#include <string_view>
#include <vector>

#include "ir/dialects/named_linalg.h"
#include "ir/dialects/shaped/structured_def.h"

namespace minir {

struct NamedLinalgDef : StructuredDef {
  explicit NamedLinalgDef(const NamedLinalgRow& row) : row(row) {}
  NamedLinalgRow row;

  std::string_view name() const final { return row.name; }
  const void* handleTag() const final { return row.handleTag; }
  OpSpec spec() const override;
  void parse(OpParser& parser, OpState& state) const override;
  void printOp(Operation& op, OpPrinter& printer) const override;
  void verifyOp(Operation& op, OpVerifier& check) const override;
  void verifyForm(Operation& op, OpVerifier& check) const override;
  std::vector<AffineMap> indexingMaps(Operation& op) const override;
  std::vector<IteratorType> iteratorTypes(Operation& op) const override;

 protected:
  int64_t numInputs() const;
  /// The row's maps. A window has stride and dilation 1 unless those properties are given.
  std::vector<AffineMap> mapsOfRow(Context& context, Attr strides = {}, Attr dilations = {}) const;
  /// `{attrs} ins(...) outs(...) -> type`, and then the body that `formula` stands for.
  void parseOperandsAndBody(OpParser& parser, OpState& state, int64_t numInputs,
                            std::string_view formula) const;
  static void verifyOperandCounts(Operation& op, int64_t numInputs, const OpVerifier& check);
};

/// The ops of user_maps.cpp, dimension_ops.cpp and softmax.cpp.
void registerLinalgOpsWithMaps(OpRegistry& registry);
void registerLinalgDimensionOps(OpRegistry& registry);
void registerSoftmaxOp(OpRegistry& registry);

}  // namespace minir
