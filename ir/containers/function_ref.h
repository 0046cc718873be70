// A borrowed callback: two words, no allocation, valid only while the callable is.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace minir {

template <class Signature>
class FunctionRef;

/// For parameters only. Storing one that was made from a temporary lambda leaves it dangling.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  FunctionRef() = default;

  template <class Callable>
    requires(!std::is_same_v<Callable, FunctionRef> &&
             std::is_invocable_r_v<Result, const Callable&, Args...>)
  FunctionRef(const Callable& callable)
      : callable_(std::addressof(callable)), call_([](const void* stored, Args... args) {
          return static_cast<Result>(
              (*static_cast<const Callable*>(stored))(std::forward<Args>(args)...));
        }) {}

  Result operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }
  explicit operator bool() const { return call_ != nullptr; }

 private:
  const void* callable_ = nullptr;
  Result (*call_)(const void*, Args...) = nullptr;
};

}  // namespace minir
