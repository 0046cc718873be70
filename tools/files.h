// Reading a file, and replacing one only when its new contents are complete.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "ir/containers/function_ref.h"

namespace minir {

/// Throws `Error`, naming the cause.
std::string readFile(const std::string& path);
std::string readStream(std::FILE* stream, const std::string& name);

/// Whether writing one would change the other: they are one regular file, or would be if it
/// existed.
bool isSameFile(const std::string& a, const std::string& b);
/// Whether it is `/dev/stdout`, `/dev/fd/3` or the like.
bool namesOpenStream(const std::string& path);

/// A long text is not built whole: its source hands it to a sink, piece by piece.
using TextSink = FunctionRef<void(std::string_view)>;
using TextSource = FunctionRef<void(TextSink)>;

/// Writes beside `path`, and renames when all is written: after any failure, a file that was there
/// is as it was. Interrupts wait for that, so `source` should do no more than print. As with the
/// shell's `>`, all links to the file see the new text. An open stream is written from where it
/// stands.
void writeFile(const std::string& path, TextSource source);
void writeFile(const std::string& path, std::string_view text);

}  // namespace minir
