#include "transforms/schedule/kernel.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/dependence/access.h"
#include "analysis/memory/effects.h"
#include "ir/walk.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/schedule/estimates.h"
#include "transforms/support/commit.h"

namespace minir::schedule {
namespace {

/// The stride of a subscript that cannot be followed: far enough to reach another cache line.
constexpr double kScatteredStride = 1021;
/// The cycles to fetch a line from the second level of cache, and from further away, where the
/// processor sees the fetch coming. It does not if each iteration jumps to a far line.
constexpr double kCyclesFromCache2 = 2, kCyclesFromMemory = 12, kPenaltyOfJumps = 2;
constexpr double kCyclesToEnterLoop = 4;

/// How much `expr` grows when the variable of `loop` grows by 1.
double slopeOf(const LinearExpr& expr, const Domain& domain, const DomainLoop& loop) {
  const AffineSystem& system = domain.system;
  double slope = 0;
  for (auto [variable, coefficient] : expr.terms()) {
    auto factor = static_cast<double>(coefficient);
    if (variable == loop.variable) {
      slope += factor;
    } else if (const Polyhedron::Division* division = system.set.division(variable)) {
      slope += factor * slopeOf(division->dividend, domain, loop) /
               static_cast<double>(division->divisor);
    } else if (const AffineSystem::SemiAffineTerm* term = system.termOf(variable)) {
      if (slopeOf(term->lhs, domain, loop) != 0 || slopeOf(term->rhs, domain, loop) != 0)
        slope += kScatteredStride;
    } else if (const AffineSystem::Binding* binding = system.bindingOf(variable)) {
      if (binding->isOpaque && loop.op->encloses(binding->value)) slope += kScatteredStride;
    }
  }
  return slope;
}

/// Also lowers the guessed trip count of a loop that walks along a dimension of known size.
Reference describe(const Access& access, Span<AffineForOp> loops, std::vector<TripCount>& trips) {
  auto type = access.base->type().as<MemRefType>();
  Reference reference{access.op, access.base, access.bufferLabel(), access.isWrite,
                      static_cast<double>(sizeInBytes(type.elementType()).value_or(8))};
  reference.strides.assign(loops.size(), access.element ? 0 : kScatteredStride);
  if (!access.element) return reference;
  double pitch = reference.elementBytes;
  for (size_t dim = access.element->size(); dim-- > 0;) {
    const LinearExpr& subscript = (*access.element)[dim];
    bool isKnown = access.element->size() == type.rank() && !type.isDynamicDim(dim);
    double size = isKnown ? static_cast<double>(type.shape()[dim]) : kGuessedSize;
    for (const DomainLoop& loop : access.domain.loops) {
      auto found = std::ranges::find(loops, loop.op, &AffineForOp::op);
      if (found == loops.end()) continue;
      double slope = slopeOf(subscript, access.domain, loop) * static_cast<double>(found->step());
      reference.strides[found - loops.begin()] += slope * pitch;
      if (TripCount& count = trips[found - loops.begin()];
          isKnown && !count.isExact && subscript.coefficient(loop.variable) != 0 && slope != 0)
        count.average = std::min(count.average, std::ceil(size / std::abs(slope)));
    }
    reference.offset += static_cast<double>(subscript.constant()) * pitch;
    pitch *= size;
  }
  return reference;
}

}  // namespace

bool Reference::staysCloseIn(Depth loop) const { return std::abs(strides[loop]) <= elementBytes; }

bool Reference::isScalar() const {
  return std::ranges::all_of(strides, [](double stride) { return stride == 0; });
}

std::vector<AffineForOp> loopsDownTo(AffineForOp loop) {
  std::vector<AffineForOp> loops;
  for (Operation* op = loop.op; op->is<AffineForOp>() || op->is<AffineIfOp>(); op = op->parentOp())
    if (auto around = op->as<AffineForOp>()) loops.insert(loops.begin(), around);
  return loops;
}

Kernel::Kernel(AffineForOp innermost, const ScheduleOptions& machine, PassContext& context)
    : loops(loopsDownTo(innermost)), trips(mapToVector(loops, estimateTrips)), machine_(machine) {
  std::vector<Access> accesses = withoutRelying(
      context, [&] { return collectAccessesIn(context.memory(), *loops.front(), *innermost); });
  for (const Access& access : accesses) {
    if (!access.base || !access.base->type().is<MemRefType>()) continue;
    references.push_back(describe(access, loops, trips));
    auto leads = [&](size_t leader) { return references[leader].movesWith(references.back()); };
    if (std::ranges::none_of(leaders_, leads)) leaders_.push_back(references.size() - 1);
  }
  walk(innermost.body(), [&](Operation& op) {
    OpCost cost = costOf(op);
    arithmetic += cost.cycles;
    isPlain &= cost.isPlain;
  });
}

LoopOrder Kernel::presentOrder() const {
  LoopOrder order(loops.size());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

double Kernel::iterations(Depth from) const {
  double count = 1;
  for (Depth loop = from; loop < loops.size(); ++loop) count *= trips[loop].average;
  return count;
}

int64_t Kernel::lanes() const {
  double widest = 1;
  for (const Reference& reference : references) widest = std::max(widest, reference.elementBytes);
  return std::max<int64_t>(1, machine_.vectorBytes / static_cast<int64_t>(widest));
}

double Kernel::work() const {
  auto moving = std::ranges::count_if(
      references, [&](const Reference& each) { return each.variesWith(innermost()); });
  return std::max({arithmetic, static_cast<double>(moving) / 2, 0.5});
}

bool Kernel::isReduction(Depth loop) const {
  if (loops[loop]->numResults() > 0) return true;
  bool writes = false, moves = false;
  for (const Reference& reference : references) {
    if (reference.isWrite && reference.variesWith(loop)) return false;
    writes |= reference.isWrite;
    moves |= reference.variesWith(loop);
  }
  return writes && moves;
}

Depth Kernel::firstOfInnerReductions() const {
  Depth first = loops.size();
  while (first > 0 && isReduction(first - 1)) --first;
  return first;
}

bool Kernel::rewrites(Depth loop) const {
  return std::ranges::any_of(references, [&](const Reference& reference) {
    return reference.isWrite && !reference.isScalar() && !reference.variesWith(loop);
  });
}

bool Kernel::areEntangled(Depth a, Depth b) const {
  AffineForOp inner = loops[std::max(a, b)];
  Value* outer = index(std::min(a, b));
  return usesAnyOf(composeAffineMapAndOperands(inner.lowerBound()), {outer}) ||
         usesAnyOf(composeAffineMapAndOperands(inner.upperBound()), {outer});
}

bool Kernel::feedsNextIteration(const Reference& load, Depth loop) const {
  // A local variable is set afresh before the innermost loop, so outer loops can each have their
  // own.
  if (load.isWrite || (load.isScalar() && loop != innermost())) return false;
  return std::ranges::any_of(references, [&](const Reference& store) {
    double gap = store.offset - load.offset, stride = load.strides[loop];
    return store.isWrite && store.movesWith(load) && (gap == stride || gap == 2 * stride);
  });
}

double Kernel::chainLatency(Depth loop) const {
  // The cycles after which each value is ready, if it waits for the iteration before.
  ValueMap<double> readyAfter;
  if (loops[loop]->numResults() > 0)
    for (Value* carried : loops.back().carriedArguments()) readyAfter[carried] = 0;
  for (const Reference& reference : references)
    if (reference.op->numResults() == 1 && feedsNextIteration(reference, loop))
      readyAfter[reference.op->result()] = 0;
  double longest = 0;
  walk(loops.back().body(), [&](Operation& op) {
    double start = -1;
    for (Value* operand : op.operands()) start = std::max(start, readyAfter.lookup(operand, -1));
    if (start < 0) return;
    if (op.numResults() == 0) longest = std::max({longest, start, 1.0});
    for (Value* result : op.results()) readyAfter[result] = start + costOf(op).latency;
  });
  return longest;
}

bool Kernel::suitsVectors(Depth loop) const {
  return isPlain && chainLatency(loop) == 0 &&
         std::ranges::all_of(
             references, [&](const Reference& reference) { return reference.staysCloseIn(loop); });
}

// From the smallest stride up, a loop either lengthens a contiguous run, or repeats it further on.
double Kernel::footprint(const Reference& reference, Span<Depth> inner) const {
  std::vector<std::pair<double, double>> moves;
  for (Depth loop : inner)
    if (reference.variesWith(loop))
      moves.emplace_back(std::abs(reference.strides[loop]), trips[loop].average);
  std::ranges::sort(moves);
  auto line = static_cast<double>(machine_.cache.lineBytes);
  double run = reference.elementBytes, runs = 1;
  for (size_t next = 0; next < moves.size();) {
    auto [stride, count] = moves[next++];
    // As in A[i + k], loops of one stride cover the same ground.
    for (; next < moves.size() && moves[next].first == stride; ++next)
      count += moves[next].second - 1;
    if (stride <= std::max(run, line))
      run += stride * (count - 1);
    else
      runs *= count;
  }
  return runs * std::ceil(run / line) * line;
}

double Kernel::footprint(Span<Depth> inner) const {
  double bytes = 0;
  for (size_t leader : leaders_) bytes += footprint(references[leader], inner);
  return bytes;
}

double Kernel::footprintFrom(const Reference& reference, Depth from) const {
  LoopOrder order = presentOrder();
  return footprint(reference, Span<Depth>(order).dropFront(from));
}

double Kernel::footprintFrom(Depth from) const {
  LoopOrder order = presentOrder();
  return footprint(Span<Depth>(order).dropFront(from));
}

// A loop finds its lines again if what one of its iterations touches stays in the cache. The
// outermost such loop fetches its footprint once each time that it runs.
double Kernel::missesOfEachIteration(const LoopOrder& order, const CacheLevel& cache) const {
  Span<Depth> reusing = order;
  while (reusing.size() > 1 && footprint(reusing.dropFront()) > cache.room())
    reusing = reusing.dropFront();
  auto line = static_cast<double>(cache.lineBytes);
  double misses = 0;
  for (size_t leader : leaders_) {
    const Reference& reference = references[leader];
    bool jumps = std::abs(reference.strides[order.back()]) > line;
    misses += footprint(reference, reusing) / line * (jumps ? kPenaltyOfJumps : 1);
  }
  for (Depth loop : reusing) misses /= trips[loop].average;
  return misses;
}

double Kernel::cycles(const LoopOrder& order) const {
  Depth inner = order.back();
  double count = trips[inner].average;
  double compute = std::max(work(), chainLatency(inner));
  if (suitsVectors(inner)) {
    double vectors = std::floor(count / static_cast<double>(lanes()));
    compute *= (vectors + (count - vectors * static_cast<double>(lanes())) / 2) / count;
  }
  return compute + kCyclesToEnterLoop / count +
         missesOfEachIteration(order, machine_.cache) * kCyclesFromCache2 +
         missesOfEachIteration(order, machine_.cache2) * kCyclesFromMemory;
}

std::string Kernel::buffersWhere(FunctionRef<bool(const Reference&)> isMeant) const {
  std::vector<std::string> labels;
  for (const Reference& reference : references)
    if (isMeant(reference) && !contains(labels, reference.label)) labels.push_back(reference.label);
  if (labels.size() < 2) return labels.empty() ? "memory" : labels.front();
  return joined(Span<std::string>(labels).dropBack()) + " and " + labels.back();
}

}  // namespace minir::schedule
