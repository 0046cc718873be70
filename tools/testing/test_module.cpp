#include "tools/testing/test_module.h"

#include <stdexcept>

#include "ir/verifier.h"
#include "parser/parser.h"
#include "parser/printer.h"
#include "tools/commands/command_line.h"
#include "tools/lookup.h"

namespace minir {
namespace {

std::string describeFault(Context& context, const Diagnostic& fault) {
  SourcePosition position = context.sources().position(fault.loc).value_or(SourcePosition());
  return fmt::format("{}:{}: {}", position.line, position.column, fault.message);
}

class StringConsole final : public Console {
 public:
  StringConsole(std::string_view input, CommandResult& result) : input_(input), result_(result) {}
  void out(std::string_view text) override { result_.out += text; }
  void err(std::string_view text) override { result_.err += text; }
  std::string readStandardInput() override { return std::string(input_); }

 private:
  std::string_view input_;
  CommandResult& result_;
};

}  // namespace

const Registry& testRegistry() {
  static const Registry registry = builtinRegistry();
  return registry;
}

TestModule::TestModule(std::string_view text, const Registry& registry) : context_(registry.ops) {
  OrError<ParsedModule> parsed = parseSource(context_, "test.mlir", std::string(text));
  if (!parsed) throw std::runtime_error(describeFault(context_, parsed.failure()));
  root_ = parsed->module;
}

Value* TestModule::value(std::string_view name) const { return findValue(*root_, name); }

Operation& TestModule::loop(std::string_view inductionVariable) const {
  return *findLoop(*root_, inductionVariable);
}

Operation& TestModule::function(std::string_view name) const { return *findFunction(*root_, name); }

int TestModule::count(std::string_view opName) const {
  int found = 0;
  walk(*root_, [&](Operation& op) { found += op.name() == opName ? 1 : 0; });
  return found;
}

std::string TestModule::text() const {
  if (std::optional<Diagnostic> fault = verify(*root_))
    throw std::runtime_error(describeFault(root_->context(), *fault));
  return toString(*root_, {.localScope = true});
}

std::string errorOf(std::string_view text, const Registry& registry) {
  Context context(registry.ops);
  OrError<ParsedModule> parsed = parseSource(context, "test.mlir", std::string(text));
  return parsed ? "" : describeFault(context, parsed.failure());
}

CommandResult runCommand(const std::vector<std::string>& arguments, std::string_view input,
                         const Registry& registry) {
  CommandResult result;
  StringConsole console(input, result);
  result.status = runCommandLine(registry, arguments, console);
  return result;
}

}  // namespace minir
