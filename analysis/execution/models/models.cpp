#include "analysis/execution/models/models.h"

#include <utility>

#include "analysis/execution/models/layouts.h"
#include "analysis/execution/models/vector.h"

namespace minir {

void registerExecutionModels(OpRegistry& registry) {
  using namespace execution;
  registry.declare<Executable>();
  for (const OpKind& kind : registry.kinds())
    if (FamilyModel* model = familyModelOf(kind); model && !kind.interfaces[Executable::kSlot])
      ModelTable{registry}.attach({kind.name}, model);
  for (auto add :
       {addScalarModels, addControlModels, addAffineModels, addMemRefModels, addViewModels,
        addLayoutModels, addDmaModels, addTensorModels, addTensorShapeModels, addLinalgModels})
    add({registry});
  addVectorModels({registry});
}

namespace execution {

void ModelTable::attach(Span<std::string_view> names, const Decode& decode) {
  struct Model final : Executable {
    explicit Model(Decode function) : function(std::move(function)) {}
    void decode(Operation& op, Decoder& decoder) const override {
      function(op, static_cast<CodeBuilder&>(decoder));  // There is no other decoder.
    }
    Decode function;
  };
  for (std::string_view name : names) registry.attach<Executable, Model>(name, decode);
}

void ModelTable::add(Span<std::string_view> names, void (*action)(MachineOp&)) {
  attach(names,
         [=](Operation& op, CodeBuilder& code) { code.perform(code.of(op.operands()), action); });
}

void appendParallelLoops(CodeBuilder& code, Span<Range> ranges, Span<Register> variables,
                         FunctionRef<void()> appendBody) {
  code.perform({}, {}, [](MachineOp& op) {
    op.machine.races.enterLoop();
    op.machine.updateWatcher();
  });
  code.loops(ranges, variables, [&] {
    code.perform({}, {}, [](MachineOp& op) { op.machine.races.startIteration(); });
    appendBody();
  });
  code.perform({}, {}, [](MachineOp& op) {
    op.machine.races.leaveLoop();
    op.machine.updateWatcher();
  });
}

void appendBoxLoops(CodeBuilder& code, Span<Register> sizes, Span<Register> variables,
                    FunctionRef<void()> appendBody) {
  auto upTo = [&](Register size) { return Range{code.constant(0), size, code.constant(1)}; };
  code.loops(mapToVector(sizes, upTo), variables, appendBody);
}

void appendElementLoops(CodeBuilder& code, Register shaped, Span<Register> variables,
                        FunctionRef<void()> appendBody) {
  Registers sizes = code.newIndices(variables.size());
  code.perform({shaped}, sizes, [](MachineOp& op) {
    const View& view = op.view(0);
    for (unsigned dim = 0; dim < view.rank(); ++dim) op.set(dim, Datum::ofBits(view.sizes[dim]));
  });
  appendBoxLoops(code, sizes, variables, appendBody);
}

Registers sizeRegisters(CodeBuilder& code, Type type, ValueRange dynamicSizes) {
  size_t next = 0;
  return mapToVector(type.as<ShapedType>().shape(), [&](int64_t size) {
    return size == kDynamic ? code.of(dynamicSizes[next++]) : code.constant(size);
  });
}

}  // namespace execution
}  // namespace minir
