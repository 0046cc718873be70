// Running another program, with no shell. This too is implemented in posix.cpp.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace minir::platform {

struct Child {
  /// The program, which is looked for along `$PATH`, and its arguments.
  std::vector<std::string> command;
  /// `NAME=VALUE`, for what differs from our own environment.
  std::vector<std::string> environment;
  std::string_view input;
  /// These are given what it writes to its descriptors 1, 2 and 3, as it does so.
  std::array<std::function<void(std::string_view)>, 3> readers;
  /// Is called several times a second once it has started. To say no kills the child.
  std::function<bool()> mayGoOn;
  /// Whether it starts programs in turn, which have to be killed with it.
  bool hasChildren = false;
};

struct ChildEnd {
  enum Kind { Succeeded, Failed, NotStarted, Killed, Interrupted };
  Kind kind = Succeeded;
  std::string reason;  ///< "exit status 1", "Segmentation fault", "No such file or directory"
};

/// Waits for the child to end. Under `HeldInterrupts`, one of those signals kills it instead of us.
ChildEnd runChild(const Child& child);

/// A new directory that only this user can enter, whose name begins so. Nothing on failure.
std::optional<std::string> makePrivateDirectory(const std::string& prefix);

}  // namespace minir::platform
