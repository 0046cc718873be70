#include "tests/support/user_function.h"

#include "ir/interfaces/function_like.h"

namespace minir {
namespace {

struct UserKernelOp : OpHandle {
  static constexpr std::string_view kName = "user.kernel";
};

struct UserKernelDef final : OpDef<UserKernelOp>, FunctionLike {
  OpSpec spec() const override {
    return {.regions = 1,
            .traits = Trait::IsolatedFromAbove | Trait::AffineScope | Trait::AllocationScope,
            .properties = {requiredProperty("function_type", NodeKind::TypeAttr),
                           requiredProperty("sym_name", NodeKind::StringAttr)}};
  }
  FunctionType functionType(Operation& op) const override {
    return op.property(0).as<TypeAttr>().value().as<FunctionType>();
  }
  void setFunctionType(Operation& op, FunctionType type) const override {
    op.setProperty(0, TypeAttr::get(type));
  }
  // The attributes of each argument are an attribute of the op.
  DictionaryAttr argumentAttrs(Operation& op, unsigned index) const override {
    return op.attr(fmt::format("user.argument{}", index)).as<DictionaryAttr>();
  }
  bool holdsArgumentAttrs() const override { return true; }
  void setArgumentAttrs(Operation& op, unsigned index, DictionaryAttr attrs) const override {
    op.setAttr(fmt::format("user.argument{}", index), attrs);
  }
};

struct UserDoneOp : OpHandle {
  static constexpr std::string_view kName = "user.done";
};

struct UserDoneDef final : OpDef<UserDoneOp> {
  OpSpec spec() const override {
    return {.operands = atLeast(0), .traits = Trait::Terminator | Trait::Pure};
  }
};

}  // namespace

const Registry& userFunctionRegistry() {
  static const Registry registry = [] {
    Registry extended = builtinRegistry();
    extended.ops.add<UserKernelDef>();
    extended.ops.add<UserDoneDef>();
    return extended;
  }();
  return registry;
}

std::string inUserFunction(std::string_view arguments, std::string_view body) {
  // A comma separates arguments only if a `%` follows it.
  std::vector<std::string_view> types = split(arguments, "%");
  for (std::string_view& type : types) {
    type.remove_prefix(type.find(':') + 1);
    if (type.ends_with(',')) type.remove_suffix(1);
  }
  return fmt::format(
      "\"user.kernel\"() <{{sym_name = \"kernel\", function_type = ({}) -> ()}}> ({{\n"
      "^bb0({}):\n{}\n\"user.done\"() : () -> ()\n}}) : () -> ()\n",
      joined(types), arguments, body);
}

}  // namespace minir
