#include "transforms/deallocation/held_buffers.h"

namespace minir {

std::vector<BufferNode*> HeldBuffers::withLenders(Span<BufferNode*> live, const Region* home) {
  std::vector<BufferNode*> found;
  clearMarks();
  auto add = [&](Span<BufferNode*> nodes) {
    for (BufferNode* node : nodes)
      if ((*this)[node].home == home && mark(node)) found.push_back(node);
  };
  add(live);
  for (size_t next = 0; next < found.size(); ++next) add((*this)[found[next]].lenders);
  return found;
}

void HeldBuffers::hold(Span<BufferNode*> nodes) {
  for (BufferNode* node : nodes) {
    State& state = (*this)[node];
    state.isHeld = true;
    state.isLive = false;
    state.borrowers = 0;
  }
  for (BufferNode* node : nodes)
    for (BufferNode* lender : (*this)[node].lenders)
      if ((*this)[lender].home == (*this)[node].home) ++(*this)[lender].borrowers;
}

std::vector<BufferNode*> HeldBuffers::release(Span<BufferNode*> dead, const Region* home) {
  std::vector<BufferNode*> released;
  auto releaseIfFree = [&](BufferNode* node) {
    State& state = (*this)[node];
    if (!state.isLive && state.borrowers == 0 && std::exchange(state.isHeld, false))
      released.push_back(node);
  };
  for (BufferNode* node : dead) {
    if (!isHeldIn(node, home)) continue;
    (*this)[node].isLive = false;
    releaseIfFree(node);
  }
  for (size_t next = 0; next < released.size(); ++next) {
    for (BufferNode* lender : (*this)[released[next]].lenders) {
      if ((*this)[lender].home != home) continue;
      --(*this)[lender].borrowers;
      releaseIfFree(lender);
    }
  }
  return released;
}

std::vector<BufferNode*> HeldBuffers::wouldRelease(Span<BufferNode*> dead, const Region* home) {
  std::vector<BufferNode*> released = release(dead, home);
  for (BufferNode* node : released) {
    (*this)[node].isHeld = true;
    for (BufferNode* lender : (*this)[node].lenders)
      if ((*this)[lender].home == home) ++(*this)[lender].borrowers;
  }
  for (BufferNode* node : dead)
    if (isHeldIn(node, home)) (*this)[node].isLive = true;
  return released;
}

}  // namespace minir
