#include "tools/passes/schedule_passes.h"

#include "tools/passes/all.h"
#include "tools/run/flags.h"
#include "tools/step_runner.h"
#include "transforms/schedule/schedule.h"

namespace minir {
namespace {

TakeStep takeStepBy(StepRunner& steps) {
  return [&steps](std::string_view text, ValueRange values, std::string_view reason,
                  PassContext& context) {
    return reason.empty() ? steps.attempt(text, values, context)
                          : steps.apply(text, values, reason);
  };
}

Option cacheLevelOption(std::string_view name, std::string_view help, std::string_view byDefault) {
  Option option = textOption(name, "SIZE,WAYS,LINE", help);
  option.defaultValue = byDefault;
  return option;
}

CacheLevel cacheLevelOf(const OptionValues& given, std::string_view option) {
  execution::CacheShape shape = parseCacheShape(given.text(option));
  return {shape.bytes, shape.ways, shape.lineBytes};
}

void runSchedulePass(Operation& root, const OptionValues& given, PassContext& context,
                     StepRunner& steps) {
  ScheduleOptions options{.vectorBytes = given.integer("vector-bytes"),
                          .parallel = given.flag("parallel")};
  options.cache = cacheLevelOf(given, "cache");
  options.cache2 = cacheLevelOf(given, "cache2");
  scheduleLoops(root, options, takeStepBy(steps), context);
}

std::optional<Refusal> runScheduleStep(StepArguments& arguments, PassContext& context) {
  Operation& loop = *arguments.loop();
  ScheduleOptions options{.parallel = arguments.accept("parallel")};
  return scheduleNest(loop, options, takeStepBy(arguments.runner()), context);
}

}  // namespace

void registerSchedulePasses(Registry& registry) {
  registry.passes.push_back(
      {.name = "affine-loop-schedule",
       .summary = "choose steps that make each nest fast, and take them",
       .options = {cacheLevelOption("cache", "the first level of cache", "32K,8,64"),
                   cacheLevelOption("cache2", "the second level", "1M,16,64"),
                   integerOption("vector-bytes", "the size of a vector register", "64", 1, 256),
                   flagOption("parallel", "also mark the outermost loop that is worth threads")},
       .runWithSteps = runSchedulePass});
  registry.steps.push_back({"schedule", "%i [parallel]",
                            "choose steps that make this nest fast, and take them",
                            runScheduleStep});
}

}  // namespace minir
