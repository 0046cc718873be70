// The ops that minir knows.
#pragma once

namespace minir {

class OpRegistry;

/// Declares the interfaces of `ir`, and adds the ops of all its dialects.
void registerBuiltinOps(OpRegistry& registry);

void registerBuiltinDialect(OpRegistry& registry);
void registerFuncDialect(OpRegistry& registry);
void registerArithDialect(OpRegistry& registry);
void registerMathDialect(OpRegistry& registry);
void registerCfDialect(OpRegistry& registry);
void registerScfDialect(OpRegistry& registry);
void registerAffineDialect(OpRegistry& registry);
/// `memref`, `tensor`, `bufferization` and `linalg`, which share their definitions.
void registerShapedDialects(OpRegistry& registry);

}  // namespace minir
