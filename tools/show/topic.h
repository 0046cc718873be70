// A topic of `minir show` is a function, declared here, and a row of the table in show.cpp.
//
// A `describe` function gives the text for one function of the program, indented by two spaces, or
// "" if there is nothing to say. A `draw` function adds that function's part to a graph.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/command.h"
#include "tools/module_facts.h"
#include "tools/render/dot.h"
#include "tools/render/labels.h"
#include "tools/render/table.h"

namespace minir {

/// `options` are those of `--one-shot-bufferize`.
OpMap<std::vector<ExplainedCopy>> copiesByFunction(Operation& module, std::string_view options,
                                                   bool argumentsMayAlias);

std::string describeRegions(Operation& function, ModuleFacts&);
std::string describeDominance(Operation& function, ModuleFacts&);
std::string describeLiveness(Operation& function, ModuleFacts&);
std::string describeAliases(Operation& function, ModuleFacts& facts);
std::string describeLoops(Operation& function, ModuleFacts&);
std::string describeReductions(Operation& function, ModuleFacts& facts);
std::string describeBounds(Operation& function, ModuleFacts&);
std::string describeCopies(Operation& function, ModuleFacts& facts);
std::string describeDeps(Operation& function, ModuleFacts& facts);
std::string describeFootprints(Operation& function, ModuleFacts& facts);

void drawRegions(Operation& function, ModuleFacts&, DotGraph& graph);
void drawDominance(Operation& function, ModuleFacts&, DotGraph& graph);
void drawAliases(Operation& function, ModuleFacts& facts, DotGraph& graph);

/// `original` is the program as it was read, and `transformed` what the pipeline made of it.
void writeDepsPicture(const Invocation& invocation, Operation& original, Operation& transformed);

}  // namespace minir
