#include "analysis/execution/models/models.h"

namespace minir {

void registerExecutionModels(OpRegistry& registry) {
  registry.declare<Executable>();
  execution::attachScalarModels(registry);
  execution::attachControlModels(registry);
  execution::attachAffineModels(registry);
  execution::attachMemRefModels(registry);
  execution::attachTensorModels(registry);
  execution::attachLinalgModels(registry);
}

namespace execution {

void appendParallelLoops(Decoder& decoder, Span<Range> ranges, Block& body,
                         FunctionRef<void()> appendIteration) {
  decoder.compute({}, {}, [](RunningOp& op) { op.machine().enterParallelLoop(); });
  for (Value* variable : body.arguments())
    decoder.beginLoop(ranges[variable->index()], decoder.of(variable));
  decoder.compute({}, {}, [](RunningOp& op) { op.machine().races().startIteration(); });
  appendIteration();
  for (size_t loop = 0; loop < ranges.size(); ++loop) decoder.endLoop();
  decoder.compute({}, {}, [](RunningOp& op) { op.machine().leaveParallelLoop(); });
}

void appendBoxLoops(Decoder& decoder, Span<Register> sizes, Span<Register> variables,
                    FunctionRef<void()> appendIteration) {
  for (size_t loop = 0; loop < sizes.size(); ++loop)
    decoder.beginLoop({decoder.constant(0), sizes[loop], decoder.constant(1)}, variables[loop]);
  appendIteration();
  for (size_t loop = 0; loop < sizes.size(); ++loop) decoder.endLoop();
}

void appendElementLoops(Decoder& decoder, Register shaped, Span<Register> variables,
                        FunctionRef<void()> appendIteration) {
  Registers sizes = indexTemporaries(decoder, variables.size());
  decoder.compute({shaped}, sizes, [](RunningOp& op) {
    const View& view = op.view(0);
    for (unsigned dim = 0; dim < view.rank(); ++dim) op.set(dim, Datum::ofBits(view.sizes[dim]));
  });
  appendBoxLoops(decoder, sizes, variables, appendIteration);
}

Registers indexTemporaries(Decoder& decoder, size_t count) {
  Registers temporaries(count);
  for (Register& temporary : temporaries) temporary = decoder.temporary();
  return temporaries;
}

Registers sizeRegisters(Decoder& decoder, Type type, ValueRange dynamicSizes) {
  size_t next = 0;
  return mapToVector(type.as<ShapedType>().shape(), [&](int64_t size) {
    return size == kDynamic ? decoder.of(dynamicSizes[next++]) : decoder.constant(size);
  });
}

}  // namespace execution
}  // namespace minir
