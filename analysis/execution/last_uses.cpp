// Finds the uses after which a tensor is not needed again. There its register gives the tensor up,
// and if nothing else refers to it, an update needs no copy.
//
//   %u = scf.if %c {
//     %new = tensor.insert %x into %t[%i]      last on this path, so in place
//     scf.yield %new
//   } else { scf.yield %t }                    last on this one
//
// A register is live wherever one can get by walking back from its uses without crossing a write.
// That costs the sum of the live ranges, so it has a budget; past it, tensors are just copied.
#include <cstdint>
#include <vector>

#include "analysis/execution/code.h"

namespace minir::execution {
namespace {

class LastUseFinder {
 public:
  explicit LastUseFinder(Code& code)
      : instructions_(code.instructions),
        predecessors_(instructions_.size()),
        liveAfter_(instructions_.size()),
        budget_(10'000'000 + 100 * static_cast<int64_t>(instructions_.size())) {
    for (uint32_t at = 0; at < instructions_.size(); ++at) {
      Flow flow = instructions_[at].flow;
      if (flow == Flow::Continues || flow == Flow::MayJump) predecessors_[at + 1].push_back(at);
      if (flow == Flow::Jumps || flow == Flow::MayJump)
        predecessors_[at + instructions_[at].target].push_back(at);
    }
  }

  void mark(Register tensor, const std::vector<uint32_t>& users) {
    if (budget_ < 0) return;
    markLive(tensor, users);
    for (uint32_t at : users) {
      LongOperands* operands = instructions_[at].more.get();
      if (!operands || (liveAfter_[at] == tensor && !writes(at, tensor))) continue;
      // An op that has the tensor twice may still read it after taking it.
      if (std::ranges::count(operands->inputs, tensor) != 1) continue;
      operands->isLastUse[std::ranges::find(operands->inputs, tensor) - operands->inputs.begin()] =
          true;
    }
  }

 private:
  bool writes(uint32_t at, Register tensor) const {
    const Instruction& instruction = instructions_[at];
    return instruction.result == tensor ||
           (instruction.more && contains(instruction.more->outputs, tensor));
  }

  void markLive(Register tensor, std::vector<uint32_t> pending) {
    while (!pending.empty()) {
      uint32_t at = pending.back();
      pending.pop_back();
      --budget_;
      for (uint32_t before : predecessors_[at])
        if (std::exchange(liveAfter_[before], tensor) != tensor && !writes(before, tensor))
          pending.push_back(before);
    }
  }

  std::vector<Instruction>& instructions_;
  std::vector<std::vector<uint32_t>> predecessors_;
  std::vector<Register> liveAfter_;  // The register that was last found live after each.
  int64_t budget_;
};

}  // namespace

void markLastUses(Code& code) {
  std::vector<std::vector<uint32_t>> users(code.registers.size());
  bool hasTensors = false;
  for (uint32_t at = 0; at < code.instructions.size(); ++at) {
    const Instruction& instruction = code.instructions[at];
    auto noteUse = [&](Register used) {
      Type type = code.registers[used].type;
      if (!type.is<TensorType>() && !type.is<VectorType>()) return;
      users[used].push_back(at);
      hasTensors = true;
    };
    noteUse(instruction.a);
    noteUse(instruction.b);
    if (instruction.more) std::ranges::for_each(instruction.more->inputs, noteUse);
  }
  if (!hasTensors) return;
  LastUseFinder finder(code);
  for (Register tensor = 0; tensor < users.size(); ++tensor) finder.mark(tensor, users[tensor]);
}

}  // namespace minir::execution
