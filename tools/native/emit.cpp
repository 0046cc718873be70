#include "tools/native/emit.h"

#include "ir/dialects/builtin.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"
#include "tools/native/c/program.h"
#include "tools/native/lower.h"
#include "tools/pipeline.h"

namespace minir::native {
namespace {

void askForAllSymbols(Operation& module, Program& program) {
  walk(module, [&](Operation& op) {
    if (op.is<ModuleOp>()) return WalkAction::Continue;
    program.file.loc = op.loc();
    if (!op.is<FunctionLike>() && !op.is<GlobalOp>())
      program.file.refuse(fmt::format("`{}` outside a function", op.name()));
    // The runner's printing functions become statements, and need no prototype.
    if (op.is<GlobalOp>() || !op.region().empty() || !symbolName(op).value().starts_with("print"))
      program.nameOf(op);
    return WalkAction::Skip;
  });
}

ExitStatus runEmit(const Invocation& invocation) {
  const OptionValues& flags = invocation.flags;
  Operation& module = *invocation.load(invocation.arguments.front()).module;
  Pipeline pipeline(invocation);
  for (const Stage& stage : invocation.stages) pipeline.run(stage, module);
  pipeline.finish();
  invocation.write(flags.has("o") ? flags.text("o") : "-",
                   emitC(module, flags.has("f") ? &invocation.scope(module) : nullptr));
  return kDone;
}

}  // namespace

std::string emitC(Operation& module, Operation* function) {
  LoweredModule lowered(module);
  return writeProgram(lowered.module(), {},
                      [&](Program& program) {
                        if (function)
                          program.nameOf(lowered.copyOf(*function));
                        else
                          askForAllSymbols(lowered.module(), program);
                        program.writePending();
                        return "// Written by `minir emit`. It is C11, for GCC and Clang; link it "
                               "with -lm.\n" +
                               program.text();
                      })
      .text;
}

Command emitCommand() {
  std::vector<Option> flags{
      outputFileOption("o", "write here; on any failure, the file stays as it was"),
      textOption("f", "NAME", "transform only this function, and write only it and what it calls"),
  };
  return {.name = "emit",
          .usage = "FILE [passes] [-e STEPS]",
          .summary = "write the program as C",
          .details =
              "Writes one C11 file that needs nothing else. Tensors and linalg ops are lowered "
              "first.\n\n"
              "  minir emit mm.mlir -e 'tile %i,%j 32,32' -o mm.c\n",
          .flags = joinFlags({flags, pipelineFlags()}),
          .takesStages = true,
          .run = runEmit};
}

}  // namespace minir::native
