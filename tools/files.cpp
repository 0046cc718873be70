#include "tools/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>
#include <optional>

#include "ir/diagnostic.h"
#include "ir/limits.h"
#include "ir/platform/posix.h"

namespace minir {
namespace {

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using OpenStream = std::unique_ptr<std::FILE, CloseStream>;

/// Where a name leads, once its symbolic links have been followed, also those that dangle.
struct Destination {
  explicit Destination(const std::string& name) : path(name) {
    constexpr int kMostLinks = 40;
    std::error_code fault;
    std::filesystem::path descriptors = std::filesystem::canonical("/dev/fd", fault);
    for (int links = 0; links < kMostLinks; ++links) {
      std::filesystem::path folder =
          std::filesystem::canonical(path.has_parent_path() ? path.parent_path() : ".", fault);
      if (fault) return;
      path = folder / path.filename();
      std::string last = path.filename().string();
      if (folder == descriptors && !last.empty() && last.size() < 9 &&
          last.find_first_not_of("0123456789") == std::string::npos) {
        descriptor = std::stoi(last);
        return;
      }
      std::filesystem::path next = std::filesystem::read_symlink(path, fault);
      if (fault) return;
      path = folder / next;
    }
  }

  std::filesystem::path path;
  std::optional<int> descriptor;  ///< For `/dev/stdout` and its like.
};

/// A name beside the file that is to be replaced. Whatever has that name goes away with this
/// object, and interrupts wait until then, so that nothing is left behind.
class TemporaryName {
 public:
  explicit TemporaryName(const std::string& target)
      : path(fmt::format("{}.{}.tmp", target, platform::processId())) {}
  ~TemporaryName() { std::remove(path.c_str()); }

  const std::string path;

 private:
  platform::HeldInterrupts held_;
};

class FileWriter {
 public:
  FileWriter(const std::string& path, TextSource source) : path_(path), source_(source) {}

  void write() const {
    Destination destination(path_);
    if (destination.descriptor) {
      std::fflush(stdout);
      return fill(OpenStream(platform::openDescriptor(*destination.descriptor)));
    }
    std::error_code fault;
    std::filesystem::file_status old = std::filesystem::status(path_, fault);
    if (old.type() == std::filesystem::file_type::not_found) return replace(destination.path, old);
    // A rename would replace a device or a pipe itself.
    if (!is_regular_file(old)) return fill(open(path_, "wb"));
    open(path_, "ab");  // A rename would not ask whether the file may be written.
    if (std::filesystem::hard_link_count(path_, fault) > 1) return overwrite();
    replace(destination.path, old);
  }

 private:
  void check(bool hasWorked) const {
    if (!hasWorked) fail({}, "cannot write {}: {}", path_, std::strerror(errno));
  }
  OpenStream open(const std::string& name, const char* mode) const {
    OpenStream stream(std::fopen(name.c_str(), mode));
    check(stream != nullptr);
    return stream;
  }
  void put(const OpenStream& stream, std::string_view text) const {
    check(std::fwrite(text.data(), 1, text.size(), stream.get()) == text.size());
  }
  void close(OpenStream stream) const { check(std::fclose(stream.release()) == 0); }
  void fill(OpenStream stream) const {
    check(stream != nullptr);
    source_([&](std::string_view text) { put(stream, text); });
    close(std::move(stream));
  }

  void replace(const std::filesystem::path& target, std::filesystem::file_status old) const {
    TemporaryName temporary(target.string());
    OpenStream stream = open(temporary.path, "wbx");
    std::error_code fault;
    if (exists(old)) std::filesystem::permissions(temporary.path, old.permissions(), fault);
    fill(std::move(stream));
    check(std::rename(temporary.path.c_str(), target.c_str()) == 0);
  }

  /// For a file with several names, which a rename would part. Its new end is written first: if the
  /// disk has no room for that, cutting it off again gives the old file.
  void overwrite() const {
    std::string text;
    source_([&](std::string_view piece) { text += piece; });
    platform::HeldInterrupts held;
    std::error_code fault;
    uintmax_t oldSize = std::filesystem::file_size(path_, fault);
    size_t shared = static_cast<size_t>(std::min<uintmax_t>(oldSize, text.size()));
    auto writePart = [&](const char* mode, std::string_view part) {
      OpenStream stream = open(path_, mode);
      put(stream, part);
      close(std::move(stream));
    };
    try {
      writePart("ab", std::string_view(text).substr(shared));
    } catch (const Error&) {
      std::filesystem::resize_file(path_, oldSize, fault);
      throw;
    }
    writePart("r+b", std::string_view(text).substr(0, shared));
    std::filesystem::resize_file(path_, text.size(), fault);
    check(!fault);
  }

  const std::string& path_;
  TextSource source_;
};

}  // namespace

bool isSameFile(const std::string& a, const std::string& b) {
  std::error_code fault;
  if (std::filesystem::exists(a, fault)) {
    std::optional<platform::FileIdentity> identity = platform::identityOf(a);
    return identity && identity == platform::identityOf(b);
  }
  return Destination(a).path == Destination(b).path;
}

bool namesOpenStream(const std::string& path) { return Destination(path).descriptor.has_value(); }

std::string readStream(std::FILE* stream, const std::string& name) {
  auto checkSize = [&](uint64_t bytes) {
    if (bytes >= kMaxSourceBytes) fail({}, "{} passes the limit on source size, 2 GiB", name);
  };
  std::string text;
  checkSize(platform::sizeOf(stream));
  text.reserve(platform::sizeOf(stream));
  platform::populatePages(text.data(), text.capacity());
  std::array<char, 1 << 16> piece;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  while (size_t bytes = std::fread(piece.data(), 1, piece.size(), stream)) {
    checkSize(text.size() + bytes);
    text.append(piece.data(), bytes);
  }
  if (std::ferror(stream) != 0) fail({}, "cannot read {}: {}", name, std::strerror(errno));
  return text;
}

std::string readFile(const std::string& path) {
  OpenStream stream(std::fopen(path.c_str(), "rb"));
  if (!stream) fail({}, "cannot read {}: {}", path, std::strerror(errno));
  return readStream(stream.get(), path);
}

void writeFile(const std::string& path, TextSource source) { FileWriter(path, source).write(); }

void writeFile(const std::string& path, std::string_view text) {
  writeFile(path, [&](TextSink write) { write(text); });
}

}  // namespace minir
