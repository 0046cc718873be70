#include "tools/playground/edited_program.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "ir/containers/hash_map.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "parser/printer.h"
#include "tools/commands/command_line.h"
#include "tools/html/json.h"
#include "tools/lookup.h"
#include "tools/names.h"
#include "tools/pipeline.h"
#include "tools/playground/loop_steps.h"

namespace minir {
namespace {

constexpr size_t kMostProblems = 100;
constexpr size_t kMostListed = 2000;
/// To find what a step should call a loop takes a walk over the program.
constexpr size_t kMostLoopsNamed = 40;

const Command& opt() { return *findRow(commands(), "opt"); }

}  // namespace

EditedProgram::EditedProgram(const Registry& registry, const std::string& programPath,
                             const std::string& scriptPath, Span<std::string> flags)
    : context_(registry.ops), invocation_{registry, context_, *this, {opt().flags, "minir opt"}} {
  std::optional<Diagnostic> stop;
  try {
    for (CommandItem item : itemsOf(opt(), flags))
      if (item.name && findRow(opt().flags, *item.name))
        invocation_.flags.set(*item.name, item.value.value_or(""));
    readScript(scriptPath);
    module_ = invocation_.load(programPath).module;
    walk(*module_, [&](Operation& op) {
      if (Value* index = indexOfCountedLoop(op); index && writtenLoops_.size() < kMostListed)
        writtenLoops_.push_back(
            jsonObject({{"name", jsonString(index->label())}, {"place", placeToJson(op.loc())}}));
    });
    takeSteps();
  } catch (const UsageError& wrong) {
    if (step_.isKnown()) malformed_ = step_;
    stop = {.message = wrong.what()};
  } catch (const Error& fault) {
    stop = fault.diagnostic();
  }
  if (stop) problems_.insert(problems_.begin(), problemToJson(*stop));
  if (!module_) return;
  adoptPrintedNames(*module_);
  try {
    scope_ = &invocation_.scope(*module_);
  } catch (const Error& fault) {
    if (!stop) invocation_.report(fault.diagnostic());
  }
}

/// A step that is only half typed does not hide those before it.
void EditedProgram::readScript(const std::string& path) {
  script_ = &invocation_.read(path);
  std::string_view text = script_->text;
  try {
    invocation_.stages = parseSteps(invocation_.registry, text, script_);
  } catch (const UsageError& wrong) {
    step_ = malformed_ = wrong.loc;
    invocation_.report({.message = wrong.what()});
    step_ = {};
    size_t length = wrong.loc.number() - script_->locationOf(text.data()).number();
    invocation_.stages = parseSteps(invocation_.registry, text.substr(0, length), script_);
  }
}

void EditedProgram::takeSteps() {
  Pipeline pipeline(invocation_);
  for (Stage& stage : invocation_.stages) {
    step_ = std::exchange(stage.loc, {});
    // A pass that fails may leave its work half done.
    Operation& module = *std::exchange(module_, &snapshot(*module_));
    pipeline.run(stage, module);
    std::exchange(module_, &module)->erase();
  }
  step_ = {};
}

void EditedProgram::report(const Sources&, const Diagnostic& diagnostic) {
  if (problems_.size() < kMostProblems) problems_.push_back(problemToJson(diagnostic));
}

std::string EditedProgram::placeToJson(Location loc) {
  std::optional<SourcePosition> place = context_.sources().position(loc);
  return place ? fmt::format("[{},{}]", place->line, place->column) : "null";
}

std::string EditedProgram::problemToJson(const Diagnostic& diagnostic) {
  auto note = [&](const Note& each) {
    return jsonObject({{"place", placeToJson(each.loc)}, {"message", jsonString(each.message)}});
  };
  return jsonObject({{"isError", fmt::to_string(diagnostic.severity == Severity::Error)},
                     {"place", placeToJson(diagnostic.loc)},
                     {"step", placeToJson(step_)},
                     {"message", jsonString(diagnostic.message)},
                     {"notes", jsonArray(mapToVector(diagnostic.notes, note))},
                     {"help", jsonString(diagnostic.help)}});
}

std::string EditedProgram::describe() {
  std::vector<std::string> loops, values;
  HashMap<std::string, bool> seen;
  auto addValues = [&](ValueRange more) {
    for (Value* value : more)
      if (values.size() < kMostListed && value->name() && seen.insert(value->label()).second)
        values.push_back(jsonString(value->label()));
  };
  if (scope_)
    walk(*scope_, [&](Operation& op) {
      addValues(op.results());
      for (Region& region : op.regions())
        for (Block& block : region.blocks()) addValues(block.arguments());
      if (Value* index = indexOfCountedLoop(op); index && loops.size() < kMostLoopsNamed)
        loops.push_back(jsonObject(
            {{"name", jsonString(referenceTo(*scope_, index))}, {"place", placeToJson(op.loc())}}));
    });
  return jsonObject({{"problems", jsonArray(problems_)},
                     {"failed", placeToJson(step_.isKnown() ? step_ : malformed_)},
                     {"malformed", placeToJson(malformed_)},
                     {"writtenLoops", jsonArray(writtenLoops_)},
                     {"loops", jsonArray(loops)},
                     {"values", jsonArray(values)}});
}

std::string EditedProgram::offer(const std::string& name, const std::string& line) {
  if (!scope_) return "null";
  Operation* loop = nullptr;
  try {
    loop = findLoop(*scope_, name.find('@') == std::string::npos ? name + "@" + line : name);
  } catch (const Error&) {
    walk(*scope_, [&](Operation& op) {
      if (!loop && indexOfCountedLoop(op) &&
          std::to_string(context_.sources().line(op.loc())) == line)
        loop = &op;
    });
  }
  if (!loop || !indexOfCountedLoop(*loop)) return "null";

  invocation_.flags.set("force", "false");
  std::string unchanged = toString(*module_);
  auto offers = mapToVector(stepsForLoop(invocation_.registry, *scope_, *loop),
                            [&](const std::string& step) { return tryStep(step, unchanged); });
  return jsonObject({{"loop", jsonString(referenceTo(*scope_, indexOfCountedLoop(*loop)))},
                     {"offers", jsonArray(offers)}});
}

std::string EditedProgram::tryStep(const std::string& step, const std::string& unchanged) {
  Stage stage = parseSteps(invocation_.registry, step).front();
  Operation& copy = snapshot(*module_);
  std::string refusal = "null";
  try {
    Pipeline(invocation_).run(stage, copy);
  } catch (const Error& fault) {
    refusal = problemToJson(fault.diagnostic());
  }
  bool changes = toString(copy) != unchanged;
  copy.erase();
  return jsonObject({{"step", jsonString(step)},
                     {"summary", jsonString(stage.step->summary)},
                     {"changes", fmt::to_string(changes)},
                     {"refusal", refusal}});
}

}  // namespace minir
