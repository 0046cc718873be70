// Ops whose syntax is simple enough to be written as a pattern.
//
//   "%element = op %memref[%indices]<attrs> : <type>"
//         %x = memref.load %m[%i] : memref<4xf32>
//
// From this one line follow the op's parser, its printer, how many operands and results it has, and
// the check of their types. Spaces are printed as they stand, and ignored when reading.
//
//   op                   the op's name; before it and `=` stands the role of its results, if any
//   %index, %condition   an operand of type `index`, or `i1`
//   %memref, %tensor     an operand of such a type; `%shaped` is that of the op's own dialect
//   %value               an operand of any type
//   %same, %element      an operand of the type that is written last, or of its element type
//   %indices, %values, %elements       none or more of them, with commas between
//   <type>               the types of the next role that leaves them open; the results come last
//   <signature>          all those types at once, as `(t, u) -> v`
//   <attrs>, <region>    the attributes that stand nowhere else, after a space; a region
//   $name                a property: a unit as its name after a space, an array as a mixed list
//   {...}                a part that is left out when its operands are
//
// If more than one role can vary in length, each role is a segment of the operands.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/op_definition.h"
#include "ir/op_registry.h"

namespace minir {

struct OpRow {
  std::string_view summary = {};
  std::string_view pattern = {};
  std::string_view resultName = {};  ///< The one that mlir-opt gives.
  Trait traits = Trait::None;
  std::vector<Property> properties = {};
  std::vector<std::string_view> parents = {};
};

/// The definition that a row makes. Derive from it for more rules, folding and interfaces.
class RowDef : public OpDefinition {
 public:
  /// `name` is a handle's `kName`, whose address identifies the op.
  void setRow(const std::string_view& name, OpRow row);

  std::string_view name() const final { return *name_; }
  const void* handleTag() const final { return name_; }
  OpSpec spec() const final;
  void parse(OpParser& parser, OpState& state) const final;
  void printOp(Operation& op, OpPrinter& printer) const final;
  void verifyOp(Operation& op, OpVerifier& check) const final;
  std::string suggestName(Operation& op, const Value& value) const final;

 protected:
  /// Checks what the pattern cannot say, and can rely on all that it does say.
  virtual void verify(Operation&, OpVerifier&) const {}
  virtual void printAttrs(Operation& op, OpPrinter& printer) const;

 private:
  /// The type of a role is written from `Value` on, and implied before.
  enum class Role : uint8_t { Index, Condition, Same, Element, Value, MemRef, Tensor };
  enum class Part : uint8_t { Text, Operands, Types, Signature, Attrs, Region, Property, Optional };

  /// The operands, or the results, that one role stands for.
  struct Group {
    Role role = Role::Value;
    bool isList = false;
    bool isOptional = false;
  };
  struct Piece {
    Part part = Part::Text;
    std::string_view text = {};   ///< What `Text` prints.
    std::string_view token = {};  ///< What it reads; or the bracket that opens `Operands`.
    unsigned group = 0;           ///< Whose operands or types; for `Optional`, whose absence.
    unsigned number = 0;          ///< The slot of a `Property`, or the pieces in an `Optional`.
  };
  struct Reading;

  Group takeGroup(std::string_view& pattern) const;
  Piece takePiece(std::string_view& pattern);
  void matchTypesWithGroups();
  ValueRange valuesOf(const Operation& op, unsigned group) const;
  static Type impliedType(Role role, Type lastWritten, Context& context);

  void parsePiece(const Piece& piece, Reading& reading) const;
  Attr parseProperty(const Piece& piece, Reading& reading) const;
  void resolveOperands(Reading& reading) const;
  void printPiece(const Piece& piece, Operation& op, OpPrinter& printer) const;
  void printProperty(const Piece& piece, Operation& op, OpPrinter& printer) const;

  const std::string_view* name_ = nullptr;
  OpRow row_;
  std::vector<Piece> pieces_;
  std::vector<Group> groups_;  // Those of the operands, and then that of the results, if any.
  std::vector<std::string_view> shownProperties_;
  unsigned numOperandGroups_ = 0;
  unsigned lastWritten_ = 0;    // The group whose type `Same` and `Element` refer to.
  unsigned numVariable_ = 0;    // The groups of operands that can vary in length,
  unsigned firstVariable_ = 0;  // and the first of them.
};

template <class Handle, class Definition = RowDef>
void addRow(OpRegistry& registry, OpRow row) {
  auto definition = std::make_unique<Definition>();
  definition->setRow(Handle::kName, std::move(row));
  registry.add(std::unique_ptr<OpDefinition>(std::move(definition)));
}

}  // namespace minir
