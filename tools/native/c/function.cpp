#include "tools/native/c/function.h"

#include <utility>

#include "analysis/memory/effects.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/dominance.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/scalar_op.h"

namespace minir::native {
namespace {

constexpr size_t kLongestInlinedText = 64;
constexpr int kFarthestInlinedUse = 24;

bool isElementAccess(const Operation& op) {
  return op.is<IndexedAccess>() || op.is<AffineLoadOp>() || op.is<AffineStoreOp>();
}

/// Whether the user computes this operand once, before anything else that it does. Compilers warn
/// of a comparison whose answer they can see, so comparisons take only loads, and go only to
/// choices.
bool takesExpression(Use& use) {
  Operation& user = *use.owner();
  Value* value = use.get();
  if (user.numResults() > 0 && user.result()->type().is<VectorType>()) return false;
  if (isBool(value->type()))
    return user.is<IfOp>() || (opcodeOf(&user) == Opcode::Select && use.index() == 0);
  if (opcodeOf(&user) == Opcode::CmpI) return isElementAccess(*value->definingOp());
  return user.is<ScalarOp>() || isElementAccess(user) || user.is<AffineApplyOp>() ||
         (user.has(Trait::Terminator) && user.numOperands() == 1 && user.numRegions() == 0 &&
          user.successors().empty() && !user.parentOp()->is<AffineParallelOp>());
}

bool mayComputeAtUse(Value* value) {
  std::string_view name = value->name().text();
  Operation* op = value->definingOp();
  if ((!name.empty() && (name[0] < '0' || name[0] > '9')) || !op || op->is<CallLike>() ||
      value->type().is<ShapedType>() || !value->hasOneUse())
    return false;
  Use& use = *value->uses().begin();
  for (int distance = 0; (op = op->next()) != use.owner(); ++distance)
    if (!op || distance == kFarthestInlinedUse || op->numRegions() > 0 ||
        mayHaveEffect(*op, EffectKind::Write) || mayHaveEffect(*op, EffectKind::Free))
      return false;
  return takesExpression(use);
}

/// GCC warns if a parameter that is written as an array is freed.
bool isFreedHere(Value* memref) {
  return anyUserOfViews(memref, [](Operation& user) { return user.is<DeallocOp>(); });
}

bool isUsedInOtherBlock(Value* value) {
  for (Use& use : value->uses())
    if (!value->parentBlock()->ancestorOf(use.owner())) return true;
  return false;
}

}  // namespace

std::vector<std::string> Function::parameters() {
  std::vector<std::string> parameters;
  std::vector<std::pair<Expr, Expr>> restrictedData;
  Span<Type> types = function_.as<FunctionLike>()->functionType(function_).inputs();
  for (unsigned index = 0; index < types.size(); ++index) {
    Value* argument = function_.region().empty() ? nullptr : function_.region().arguments()[index];
    std::string name = argument ? newNameFor(argument) : newName(fmt::format("arg{}", index));
    auto memref = types[index].as<MemRefType>();
    bool isAlone = isRestricted(function_, index);
    declare(name, "", static_cast<bool>(memref));
    if (argument) values_[argument] = Expr(name);
    // Compilers heed `restrict` only on a parameter, so a descriptor's pointer is passed again.
    if (isAlone && formOf(memref) >= MemRefForm::Descriptor) {
      std::string data = newName(name + "_data");
      parameters.push_back(elementDeclaration(file, memref.elementType(), "*restrict " + data));
      restrictedData.emplace_back(member(Expr(name), "data"), Expr(data));
      isAlone = false;
    }
    if (memref && formOf(memref) == MemRefForm::Array && !(argument && isFreedHere(argument)))
      parameters.push_back(arrayDeclaration(file, memref, name, isAlone ? "restrict " : ""));
    else
      parameters.push_back(declaration(file, types[index], isAlone ? "restrict " + name : name));
  }
  for (const auto& [field, data] : restrictedData) assign(field, data);
  return parameters;
}

std::string Function::write() {
  writeRegion(function_.region(), [&](Operation& exit) { writeReturn(exit); });
  return text();
}

void Function::writeReturn(Operation& exit) {
  if (exit.numOperands() == 1) return line(fmt::format("return {};", of(exit.operand(0))));
  if (exit.numOperands() > 1)
    return line(fmt::format("return ({}){{{}}};", program.resultDeclaration(function_),
                            joined(of(exit.operands()))));
  if (!function_.region().hasOneBlock()) line("return;");
}

std::vector<Expr> Function::of(ValueRange values) const {
  return mapToVector(values, [&](Value* value) { return of(value); });
}

std::vector<Expr> Function::of(const MixedList& indices) const {
  return mapToVector(indices, [&](MixedIndex index) { return of(index); });
}

std::vector<Expr> Function::sizesFrom(Span<int64_t> shape, ValueRange dynamicSizes) const {
  size_t next = 0;
  return mapToVector(shape, [&](int64_t size) {
    return size == kDynamic ? of(dynamicSizes[next++]) : Expr(size);
  });
}

std::vector<Expr> Function::apply(AffineMap map, ValueRange operands) {
  std::vector<Expr> inputs = of(operands);
  if (!map) return inputs;
  AppliedMap applied{map, toVector(operands)};
  return mapToVector(map.results(), [&](AffineExpr result) {
    bool mayOverflow = result.isBinary() && ranges_.of(result, applied).mayOverflow;
    return affineExpression(file, result, map.numDims(), inputs, mayOverflow);
  });
}

Expr Function::extremeOf(const AppliedMap& applied, bool isLargest) {
  std::vector<Expr> results = apply(applied);
  Expr extreme = results.empty() ? 0 : results.front();
  for (size_t index = 1; index < results.size(); ++index)
    extreme = file.call(isLargest ? "max" : "min", {extreme, results[index]});
  return extreme;
}

void Function::define(Value* value, const Expr& expr) {
  if (expr.text.size() <= kLongestInlinedText && mayComputeAtUse(value))
    values_[value] = expr;
  else if (value->hasUses())
    variableFor(value, expr);
}

void Function::alias(Value* value, const Expr& expr) {
  if (isDeclaredAhead(value))
    assign(of(value), expr);
  else
    values_[value] = expr;
}

Expr Function::variableFor(Value* value, const Expr& start) {
  if (!isDeclaredAhead(value)) {
    std::string_view name = value->name().text();
    // Lanes are set one by one, which compilers take for a read of the others.
    Expr made =
        variable(value->type(), name,
                 start.text.empty() && value->type().is<VectorType>() ? Expr("{0}") : start);
    return values_[value] = made;
  }
  if (!start.text.empty()) assign(of(value), start);
  return of(value);
}

std::string Function::newNameFor(const Value* value, std::string_view suffix) {
  return newName(fmt::format("{}{}", value->name().text(), suffix));
}

void Function::assignAll(ValueRange targets, ValueRange sources) {
  std::vector<Expr> values = of(sources);
  NameSet overwritten;
  for (size_t index = 0; index < targets.size(); ++index) {
    std::string target = of(targets[index]).text;
    if (values[index].text == target) continue;
    if (overwritten.contains(values[index].text))
      values[index] = variable(sources[index]->type(), "old_" + values[index].text, values[index]);
    overwritten.insert(target);
  }
  for (size_t index = 0; index < targets.size(); ++index) assign(of(targets[index]), values[index]);
}

void Function::writeOp(Operation& op) {
  file.loc = op.loc();
  for (auto writeIfOfGroup :
       {writeScalarOp, writeLoop, writePrintingOp, writeControlOp, writeBufferOp, writeAccess,
        writeViewOp, writeVectorAccess, writeVectorOp})
    if (writeIfOfGroup(op, *this)) return;
  file.refuse(fmt::format(fmt::runtime(op.isKnown() ? "`{}`" : "`{}`, which minir does not know,"),
                          op.name()));
}

void Function::writeOps(Block& block) {
  for (Operation& op : block.ops())
    if (!op.has(Trait::Terminator)) writeOp(op);
  file.loc = block.back()->loc();
}

/// Each later block is in braces, so what one passes to another needs a variable outside them.
void Function::declareSharedValues(Span<Block*> blocks) {
  for (Block* block : blocks) {
    labels_[block] = newLabel(block->name() ? block->name().text() : "block");
    for (Value* argument : block->arguments()) variableFor(argument);
    for (Operation& op : block->ops())
      for (Value* result : op.results()) {
        file.loc = op.loc();
        bool isLiteral = op.has(Trait::Constant) && !result->type().is<ShapedType>();
        if (!isLiteral && isUsedInOtherBlock(result)) variableFor(result);
      }
  }
}

void Function::writeRegion(Region& region, FunctionRef<void(Operation&)> leave) {
  if (region.empty()) return;
  std::vector<Block*> blocks = reversePostOrder(region);
  declareSharedValues(Span<Block*>(blocks).dropFront());
  for (Block* block : blocks) {
    if (!block->isEntry()) open(labels_[block] + ':');
    writeOps(*block);
    if (block->successors().empty())
      leave(*block->back());
    else
      writeBranch(*block->back(), *this);
    if (!block->isEntry()) close();
  }
}

void Function::jump(Block& target, ValueRange arguments) {
  assignAll(target.arguments(), arguments);
  line(fmt::format("goto {};", labels_[&target]));
}

}  // namespace minir::native
