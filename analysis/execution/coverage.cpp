#include "analysis/execution/coverage.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/execution/machine.h"

namespace minir::execution {
namespace {

template <class Number>
Relation relationOf(Number a, Number b) {
  return a < b ? kLess : a == b ? kEqual : a > b ? kGreater : kUnordered;
}

/// A range that is uninitialised, or has a step below 1, traps in the next instruction.
template <class Integer>
const Instruction* countTrips(const Instruction& instruction, Machine& machine) {
  auto lower = static_cast<Integer>(machine[instruction.a].bits);
  auto upper = static_cast<Integer>(machine[instruction.b].bits);
  NumberType type = instruction.type;
  bool repeats = type.toUnsigned(static_cast<uint64_t>(upper) - lower) >
                 type.toUnsigned(machine[instruction.c].bits);
  Site& site = machine.program().coverage->touch(instruction.immediate);
  if (lower < upper) site.reachOfRun = std::max<int64_t>(site.reachOfRun, repeats ? 2 : 1);
  return &instruction + 1;
}

}  // namespace

size_t Coverage::add(Site site) {
  sitesOfOp_[site.op].push_back(sites_.size());
  sites_.push_back(std::move(site));
  return sites_.size() - 1;
}

int64_t Coverage::find(const Operation& op, Site::Kind kind, unsigned index) const {
  if (const std::vector<size_t>* candidates = sitesOfOp_.find(&op))
    for (size_t site : *candidates)
      if (sites_[site].kind == kind && sites_[site].index == index)
        return static_cast<int64_t>(site);
  return -1;
}

Site& Coverage::touch(size_t site) {
  if (!sites_[site].isTouched) touched_.push_back(site);
  sites_[site].isTouched = true;
  return sites_[site];
}

bool Coverage::hasWorked(const Site& site) const {
  auto wasReached = [&](size_t worker) { return sites_[worker].reachOfRun > 0; };
  return site.reachOfRun > 0 &&
         (site.workers.empty() || std::ranges::any_of(site.workers, wasReached));
}

bool Coverage::wereAllLoopsEmpty() const {
  bool hasLoops = false;
  for (size_t site : touched_) {
    if (sites_[site].kind != Site::Kind::Loop) continue;
    if (hasWorked(sites_[site])) return false;
    hasLoops = true;
  }
  return hasLoops;
}

bool Coverage::endRun(bool isAccepted) {
  bool isNew = false;
  for (size_t index : touched_) {
    Site& site = sites_[index];
    if (!isAccepted || !hasWorked(site)) continue;
    // Nothing is asked of a site beyond a second time.
    int64_t reach = site.kind == Site::Kind::Comparison
                        ? site.reach | site.reachOfRun
                        : std::max(site.reach, std::min<int64_t>(site.reachOfRun, 2));
    isNew |= std::exchange(site.reach, reach) != reach;
  }
  for (size_t index : std::exchange(touched_, {})) {
    Site& site = sites_[index];
    site.reachOfRun = site.inARow = 0;
    site.isTouched = false;
  }
  return isNew;
}

const Instruction* runVisit(const Instruction& instruction, Machine& machine) {
  Site& site = machine.program().coverage->touch(instruction.immediate);
  site.reachOfRun = std::max(site.reachOfRun, ++site.inARow);
  return &instruction + 1;
}

const Instruction* runRestart(const Instruction& instruction, Machine& machine) {
  machine.program().coverage->touch(instruction.immediate).inARow = 0;
  return &instruction + 1;
}

const Instruction* runCountTrips(const Instruction& instruction, Machine& machine) {
  return countTrips<int64_t>(instruction, machine);
}

const Instruction* runCountUnsignedTrips(const Instruction& instruction, Machine& machine) {
  return countTrips<uint64_t>(instruction, machine);
}

const Instruction* runRelate(const Instruction& instruction, Machine& machine) {
  const Datum &a = machine[instruction.a], &b = machine[instruction.b];
  NumberType type = instruction.type;
  // Two NaNs do not show which operand wins.
  bool areBothNaN = type.isFloat() && instruction.a != instruction.b &&
                    std::isnan(type.toDouble(a.bits)) && std::isnan(type.toDouble(b.bits));
  if (a.isDefined && b.isDefined && !areBothNaN)
    machine.program().coverage->touch(instruction.immediate).reachOfRun |=
        type.isFloat() ? relationOf(type.toDouble(a.bits), type.toDouble(b.bits))
                       : relationOf(a.bits, b.bits);
  return &instruction + 1;
}

}  // namespace minir::execution
