#include "tools/native/c/program.h"

#include <algorithm>
#include <utility>

#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/vector.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"
#include "tools/native/c/function.h"
#include "tools/native/c/numbers.h"

namespace minir::native {
namespace {

constexpr size_t kLongestHead = 96;
constexpr std::string_view kAllowSharedReads =
    "// A buffer that is only read may be passed twice, even as `restrict`.\n"
    "#ifndef __clang__\n#pragma GCC diagnostic ignored \"-Wrestrict\"\n#endif";

FunctionType signatureOf(Operation& function) {
  return function.as<FunctionLike>()->functionType(function);
}

/// Long parameter lists go on several lines.
std::string parameterList(Span<std::string> parameters) {
  if (parameters.empty()) return "void";
  std::string text;
  size_t column = 24;
  for (const std::string& parameter : parameters) {
    bool breaks = column + parameter.size() > kLongestHead;
    if (!text.empty()) text += breaks ? ",\n    " : ", ";
    column = (breaks ? 4 : column + 2) + parameter.size();
    text += parameter;
  }
  return text;
}

}  // namespace

Program::Program(Operation& module, const WriteOptions& options, NameSet reserved)
    : file(std::move(reserved)), options(options), tracksBuffers(mayFreeShiftedPointer(module)) {
  walk(module, [&](Operation& op) {
    file.punsTypes |= op.is<MemRefViewOp>();
    prints |= op.is<VectorPrintOp>();
    auto noteRanks = [&](ValueRange values) {
      for (Value* value : values)
        if (auto memref = value->type().as<MemRefType>())
          file.mostDims = std::max(file.mostDims, memref.rank());
    };
    noteRanks(op.results());
    noteRanks(op.operands());
    if (!op.is<FunctionLike>() && !op.is<GlobalOp>()) return;
    std::string name = symbolName(op) ? std::string(symbolName(op).value()) : "function";
    // A harness includes headers of its own, which may declare anything.
    names_[&op] = file.nameSymbol(options.isHarnessed ? "user_" + name : name);
    if (!op.is<FunctionLike>()) return;
    prints |= op.region().empty() && name.starts_with("print");
    if (signatureOf(op).results().size() > 1)
      resultTypes_[&op] = "struct " + names_[&op] + "_results";
  });
}

std::string Program::nameOf(Operation& symbol) {
  std::string name = names_[&symbol];
  if (has(symbol)) return name;
  Symbol written = {&symbol};
  if (auto global = symbol.as<GlobalOp>()) {
    Location user = std::exchange(file.loc, symbol.loc());
    if (formOf(global.type()) != MemRefForm::Array) file.refuse("a global with a layout");
    written.head = arrayDeclaration(file, global.type(), name);
    if (auto alignment = symbol.property(GlobalOp::kAlignment).as<IntegerAttr>())
      written.head.insert(0, alignmentSpecifier(alignment.value()));
    if (global.initialValue() || options.isHarnessed)
      written.rest = initialiserOf(file, symbol) + ';';
    file.loc = user;
  }
  positions_[&symbol] = symbols_.size();
  symbols_.push_back(std::move(written));
  return name;
}

std::string Program::resultDeclaration(Operation& function, const std::string& declarator) {
  Span<Type> results = signatureOf(function).results();
  if (results.size() == 1) return declaration(file, results[0], declarator);
  std::string type = results.empty() ? "void" : resultTypes_[&function];
  if (!results.empty())
    file.define(type, [&] {
      std::string fields;
      for (size_t index = 0; index < results.size(); ++index)
        fields += declaration(file, results[index], fmt::format("r{}", index)) + "; ";
      return fmt::format("{} {{ {}}};", type, fields);
    });
  return declarator.empty() ? type : type + ' ' + declarator;
}

Expr Program::callOf(Operation& function, const std::string& name, Span<Expr> arguments) {
  std::vector<Expr> passed;
  for (unsigned index = 0; Type type : signatureOf(function).inputs()) {
    if (isRestricted(function, index) && formOf(type.as<MemRefType>()) >= MemRefForm::Descriptor)
      passed.push_back(member(arguments[index], "data"));
    if (isRestricted(function, index) &&
        std::ranges::count(arguments, arguments[index].text, &Expr::text) > 1)
      file.addPragma(kAllowSharedReads);
    passed.push_back(arguments[index++]);
  }
  return native::callOf(name, passed);
}

Expr Program::stopWith(Diagnostic diagnostic) {
  stops.push_back(std::move(diagnostic));
  return native::callOf("minir_stop", {stops.size() - 1});
}

void Program::writeFunction(size_t position) {
  Operation& op = *symbols_[position].op;
  file.loc = op.loc();
  Function function(*this, op);
  std::string head = resultDeclaration(
                  op, fmt::format("{}({})", names_[&op], parameterList(function.parameters()))),
              body;
  try {
    if (op.region().empty() && options.isHarnessed)
      fail(op.loc(), "@{} has no body, so compiled code cannot call it", symbolName(op).value());
    if (!op.region().empty()) body = fmt::format(" {{\n{}}}", function.write());
  } catch (const Error& error) {
    if (!options.isHarnessed) throw;
    body = fmt::format(" {{ {}; }}", stopWith(error.diagnostic()));
  }
  symbols_[position] = {&op, head, body};
}

void Program::writePending() {
  for (; numWritten_ < symbols_.size(); ++numWritten_)
    if (symbols_[numWritten_].op->is<FunctionLike>()) writeFunction(numWritten_);
}

std::string Program::text() const {
  // For each name, the first other symbol that mentions it.
  HashMap<std::string_view, size_t> firstUsers;
  for (size_t position = 0; position < symbols_.size(); ++position)
    if (const Symbol& symbol = symbols_[position]; symbol.op->is<FunctionLike>())
      forEachIdentifier(symbol.rest, [&](std::string_view word, bool) {
        if (word != *names_.find(symbol.op)) firstUsers.insert(word, position);
      });
  std::string globals, prototypes, functions;
  for (size_t position = 0; const auto& [op, head, rest] : symbols_) {
    const size_t* user = firstUsers.find(*names_.find(op));
    bool isLocal = options.isHarnessed || (!isPublicSymbol(*op) && !rest.empty());
    std::string declared =
        (isLocal ? user ? "static " : "static __attribute__((unused)) " : "") + head;
    if (op->is<GlobalOp>()) {
      globals += rest.empty() ? "extern " + head + ";\n" : declared + rest + '\n';
    } else {
      if (rest.empty() || (user && *user < position)) prototypes += declared + ";\n";
      if (!rest.empty()) functions += '\n' + declared + rest + '\n';
    }
    ++position;
  }
  std::string text = file.text();
  for (const std::string& part : {globals, prototypes})
    if (!part.empty()) text += '\n' + part;
  return text + functions;
}

Source writeProgram(Operation& module, const WriteOptions& options,
                    FunctionRef<std::string(Program&)> frame) {
  for (NameSet reserved;;) {
    Program program(module, options, reserved);
    Source source = {.text = frame(program),
                     .isParallel = program.isParallel,
                     .stops = std::move(program.stops)};
    if (program.file.hasClash()) {
      reserved = program.file.ownNames();
      continue;
    }
    for (const std::string& name : program.file.ownNames())
      if (isInexactFunction(name)) source.inexactFunctions.push_back(name);
    return source;
  }
}

bool isRestricted(Operation& function, unsigned argument) {
  DictionaryAttr attrs = function.as<FunctionLike>()->argumentAttrs(function, argument);
  return attrs && attrs.lookup("llvm.noalias") &&
         signatureOf(function).inputs()[argument].is<MemRefType>();
}

}  // namespace minir::native
