// The texts that a context has read. They stay loaded: locations and value names point into them,
// and lines are only counted when a message needs one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/attributes.h"
#include "ir/location.h"

namespace minir {

struct SourceFile {
  std::string name;
  std::string text;
  uint32_t firstOffset = 0;

  /// The location of a character of `text`, or of its end.
  Location locationOf(const char* character) const {
    return Location::atOffset(firstOffset + static_cast<uint32_t>(character - text.data()));
  }
};

/// A place as people name it. Lines and columns count from 1; a column counts bytes.
struct SourcePosition {
  std::string_view file;
  unsigned line = 0;
  unsigned column = 0;
  std::string_view lineText;  ///< Without its line ending.
};

/// The data of a `dense_resource`, from the section at the end of a file. It stays text until a
/// program runs, so reading and printing large weights costs no more than copying them.
struct ResourceBlob {
  /// Hexadecimal, without `0x`: four bytes of alignment, then the data. Empty if it was left out.
  std::string_view digits;
  Location loc;  ///< Of its entry in the section, or else of its first use.
};

class Sources {
 public:
  Sources();
  ~Sources();

  /// Throws `Error` if the sources together would pass `kMaxSourceBytes`.
  const SourceFile& add(std::string name, std::string text);

  /// A location that is reported at `place` and printed as the `loc(...)` that stood there.
  Location addWritten(Location place, LocationAttr written);
  /// Fills in a `loc(#alias)` whose alias was defined after its use.
  void setWritten(Location location, LocationAttr written);
  /// The `loc(...)` of a location, or null if the source had none.
  LocationAttr written(Location location) const;

  /// A blob is used before the text gives its data, so it starts empty. Returns its number.
  size_t addBlob(Location firstUse);
  ResourceBlob& blob(size_t number) { return blobs_[number]; }
  bool hasBlobs() const { return !blobs_.empty(); }

  std::optional<SourcePosition> position(Location location) const;
  /// 0 for an unknown location.
  unsigned line(Location location) const;

 private:
  struct Entry;
  struct Written {
    Location place;
    LocationAttr attr;
  };

  std::vector<std::unique_ptr<Entry>> entries_;
  std::vector<Written> written_;
  std::vector<ResourceBlob> blobs_;
};

}  // namespace minir
