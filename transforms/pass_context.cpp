#include "transforms/pass_context.h"

namespace minir {

void Remarks::refused(std::string_view action, const Refusal& refusal) {
  if (wantsRefusal()) kept_.push_back(refusal.toDiagnostic(action, Severity::Remark));
  ++refusals_;
}

size_t Remarks::hiddenRefusals() const {
  bool hidesSome = level_ == RemarkLevel::FirstRefusals && refusals_ > kRefusalsShown;
  return hidesSome ? refusals_ - kRefusalsShown : 0;
}

}  // namespace minir
